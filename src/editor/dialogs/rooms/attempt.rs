//! One try at importing some rooms, with a picture of each in its own art. It runs on a worker.

use std::sync::Arc;

use egui::{Context, TextureHandle};

use crate::editor::dialogs::import::TilePictures;
use crate::editor::widgets;
use hedgerow_art::scene::Tiles;
use hedgerow_art::theme::{LevelTilesets, Theme};
use hedgerow_core::level::Kit;
use hedgerow_core::store::{self, Files};
use hedgerow_core::words::{capitalised, count};
use hedgerow_document::document::prefab_draft;
use hedgerow_document::open_level::RoomRequest;
use hedgerow_formats::theme_from::is_ldtk_project;
use hedgerow_formats::{self as formats, Choices, Contents, KitImport, Refusal, thumbnail};

const PICTURE_PX: u32 = 256;
/// This many rooms are enough to see whether all are read rightly.
const MOST_SHOWN: usize = 60;

pub struct Attempt {
    /// The layers and the values that there are to choose from.
    pub contents: Contents,
    pub pictures: TilePictures,
    pub outcome: Result<(KitImport, Vec<Card>), Refusal>,
}

pub struct Card {
    pub name: String,
    /// None for a map that can be no room.
    pub picture: Option<TextureHandle>,
    /// What was found in it, or why it is left out.
    pub remark: String,
}

impl Attempt {
    pub fn make(files: &dyn Files, ctx: &Context, request: &RoomRequest) -> Self {
        let contents = contents_of(files, request);
        let upload = |(key, picture): (&String, _)| {
            (
                key.clone(),
                widgets::upload(ctx, None, widgets::image(picture)),
            )
        };
        let outcome = request.as_new_kit(files).map(|import| {
            let cards = cards_of(files, ctx, request, &import);
            (import, cards)
        });
        Self {
            pictures: contents.pictures.iter().map(upload).collect(),
            contents,
            outcome,
        }
    }
}

/// What the first maps offer together.
fn contents_of(files: &dyn Files, request: &RoomRequest) -> Contents {
    let paths = formats::room_files(files, &request.paths).unwrap_or_default();
    let each = paths.iter().take(MOST_SHOWN).map(|path| {
        let level = is_ldtk_project(path).then(|| "1".to_owned());
        formats::contents_of(
            files,
            path,
            &Choices {
                level,
                ..request.choices.clone()
            },
        )
    });
    let mut contents = each.reduce(Contents::joined).unwrap_or_default();
    contents.levels.clear();
    contents
}

fn cards_of(
    files: &dyn Files,
    ctx: &Context,
    request: &RoomRequest,
    import: &KitImport,
) -> Vec<Card> {
    let kit = Kit::of(&import.kit);
    let theme = match (&import.new_theme, &import.needs.theme) {
        (Some(Ok(made)), _) => made.load(files).map(Arc::new).ok(),
        (_, theme) => theme.as_ref().and_then(|theme| theme.load(files).ok()),
    };
    let tilesets = LevelTilesets::of_kit(&import.kit, &kit, store::folder_of(&request.kit));
    let (theme, _) = theme
        .unwrap_or_else(|| Theme::built_in(0))
        .with_tilesets(files, &tilesets);
    let mut tiles = Tiles::new(theme);
    let mut rooms = Vec::from_iter(&import.rooms);
    rooms.sort_by_key(|room| room.outcome.is_ok());
    let mut cards = Vec::new();
    for room in rooms.into_iter().take(MOST_SHOWN) {
        let (picture, remark) = match &room.outcome {
            Ok((place, _, entrances)) => {
                let prefab = &import.kit.definitions.prefabs[*place];
                let picture = thumbnail(
                    &prefab_draft::exhibit(prefab, &kit, 0).grown(),
                    &mut tiles,
                    PICTURE_PX,
                );
                let remark = format!(
                    "{}. {}.",
                    capitalised(entrances),
                    count(prefab.markers.len(), "object")
                );
                (
                    Some(widgets::upload(ctx, None, widgets::image(&picture))),
                    remark,
                )
            }
            Err(cause) => (None, format!("It is left out, as {cause}.")),
        };
        cards.push(Card {
            name: room.name.clone(),
            picture,
            remark,
        });
    }
    cards
}
