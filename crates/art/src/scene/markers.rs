//! What a marker is drawn with, and where.
//!
//! A marker that is a tile has that. Another custom marker has its type's picture, or else the theme's thing of its name, or else a user's theme's own
//! `custom`, or else a badge. Art that was made for another size is shrunk or enlarged to stand within the marker's.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::path::Path;
use std::sync::Arc;

use super::badge::badge;
use super::tile_object::TileObject;
use crate::theme::{Cutout, LevelTilesets, Picture, Sprite, Theme, Thing, key_variant};
use hedgerow_core::chance::Key;
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::layout::Layout;
use hedgerow_core::layout::PlacedMarker;
use hedgerow_core::level::{Colour, MarkerKind, MarkerType};
use hedgerow_core::store::{Error, Files};

/// One picture. Equal looks in one theme have equal pictures, so a look is a key for textures.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Look {
    /// The place of a drawing in the theme.
    Drawing(usize),
    Picture {
        shared: Shared,
        is_turned: bool,
    },
    Badge {
        initial: char,
        colour: Colour,
        size: (i32, i32),
    },
    Tile(TileObject),
}

/// A picture that is equal only to itself.
#[derive(Clone, Debug)]
pub struct Shared(Arc<Picture>);

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Shared {}

impl Hash for Shared {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl Look {
    pub fn of_sprite(theme: &Theme, sprite: Sprite, variant: u8) -> Self {
        Look::Drawing(theme.drawing(sprite, variant, (0, 0)))
    }

    pub fn picture<'a>(&'a self, theme: &'a Theme) -> Cow<'a, Picture> {
        match self {
            Look::Drawing(drawing) => Cow::Borrowed(&theme.drawings[*drawing]),
            Look::Picture { shared, is_turned } if *is_turned => Cow::Owned(shared.0.turned()),
            Look::Tile(object) => Cow::Owned(object.picture(theme)),
            Look::Picture { shared, .. } => Cow::Borrowed(&shared.0),
            Look::Badge {
                initial,
                colour,
                size,
            } => Cow::Owned(badge(*initial, *colour, *size)),
        }
    }
}

/// A look, and the rectangle that it fills, in cells from the top left of the marker's cell.
#[derive(Clone, Debug, PartialEq)]
pub struct MarkerArt {
    pub look: Look,
    pub offset: (f32, f32),
    pub size: (f32, f32),
}

/// All that decides a marker's art.
struct Subject<'a> {
    kind: &'a MarkerKind,
    marker_type: Option<&'a MarkerType>,
    size: Size,
    variant: usize,
    frame: usize,
}

impl MarkerArt {
    /// How far art may reach past a marker's cells.
    const REACH: i32 = 2;

    /// Whether any of a marker's art may lie on some cells, for those who draw only what is in view.
    pub fn may_show(marker: &PlacedMarker, view: Area) -> bool {
        if !marker.has_picture() {
            return false;
        }
        let own = view.grown(Self::REACH).overlaps(marker.area());
        let figure = marker
            .listed
            .figure
            .as_ref()
            .filter(|figure| figure.tile.is_some());
        let from_its_cell = view.origin().moved(-marker.cell.x, -marker.cell.y);
        own || figure.is_some_and(|figure| {
            figure
                .bounds()
                .overlaps(Area::sized(from_its_cell, view.width(), view.height()))
        })
    }

    /// `frame` counts up to make things move.
    pub fn of(theme: &Theme, marker: &PlacedMarker, frame: u8) -> Self {
        if let Some(figure) = &marker.listed.figure
            && let Some(object) = TileObject::of(theme, figure)
        {
            let extent = object.extent();
            let corner = figure.pivot() - extent.scaled(0.5);
            return Self {
                look: Look::Tile(object),
                offset: (corner.x as f32, corner.y as f32),
                size: (extent.x as f32, extent.y as f32),
            };
        }
        let subject = Subject {
            kind: marker.kind(),
            marker_type: marker.marker_type.as_deref(),
            size: marker.size,
            variant: Key(0).at(marker.cell, (0, 0)).below(256) as usize,
            frame: frame.into(),
        };
        subject.art(theme)
    }

    /// For a marker that is not placed yet.
    pub fn of_kind(theme: &Theme, kind: &MarkerKind, marker_type: Option<&MarkerType>) -> Self {
        let subject = Subject {
            kind,
            marker_type,
            size: marker_type.map_or(Size::new(1, 1), |marker_type| marker_type.size),
            variant: 0,
            frame: 0,
        };
        subject.art(theme)
    }

    /// All that a marker of this kind and size can have in its first frame, wherever it is.
    pub fn variants(
        theme: &Theme,
        kind: &MarkerKind,
        marker_type: Option<&MarkerType>,
        size: Size,
    ) -> Vec<Self> {
        let thing = kind.name().and_then(|name| thing_named(theme, name));
        let count = thing.map_or(1, |thing| thing.drawings.len().max(thing.turned.len()));
        let subject = |variant| Subject {
            kind,
            marker_type,
            size,
            variant,
            frame: 0,
        };
        (0..count)
            .map(|variant| subject(variant).art(theme))
            .collect()
    }

    /// Its rectangle in pixels.
    pub fn pixels(&self, cell_px: u32) -> Area {
        let pixels = |cells: f32| (cells * cell_px as f32).round() as i32;
        let corner = Cell::new(pixels(self.offset.0), pixels(self.offset.1));
        Area::sized(
            corner,
            pixels(self.size.0).max(1),
            pixels(self.size.1).max(1),
        )
    }

    pub fn of_sprite(theme: &Theme, sprite: Sprite, variant: u8) -> Self {
        Self {
            look: Look::of_sprite(theme, sprite, variant),
            offset: (0.0, 0.0),
            size: (1.0, 1.0),
        }
    }

    /// Scales art of some proportions to stand in the middle of the bottom of `room`. A margin overflows.
    fn fitted(look: Look, (width, height): (f32, f32), margin: f32, room: Size) -> Self {
        let room_width = room.width as f32;
        let room_height = room.height as f32;
        let scale = (room_width / width).min(room_height / height);
        Self {
            look,
            offset: (
                (room_width - scale * width) / 2.0 - scale * margin,
                room_height - scale * (height + margin),
            ),
            size: (
                scale * (width + 2.0 * margin),
                scale * (height + 2.0 * margin),
            ),
        }
    }
}

impl Subject<'_> {
    fn art(&self, theme: &Theme) -> MarkerArt {
        let (sprite, variant) = match self.kind {
            MarkerKind::Start => (Sprite::Start, 0),
            MarkerKind::Exit => (Sprite::Exit, 0),
            MarkerKind::Rat => (Sprite::RatRight, 0),
            MarkerKind::SmallKey => (Sprite::SmallKey, 0),
            MarkerKind::Key(name) if theme.colours_keys() => (Sprite::NamedKey, key_variant(name)),
            MarkerKind::Key(_) => (Sprite::Key, 0),
            MarkerKind::Custom(name) | MarkerKind::Table(name) => return self.custom(theme, name),
        };
        MarkerArt::of_sprite(theme, sprite, variant)
    }

    fn custom(&self, theme: &Theme, name: &str) -> MarkerArt {
        if let Some(picture) = theme.pictures.get(name) {
            return self.picture(picture);
        }
        let sprite = |sprite| {
            let look = Look::of_sprite(theme, sprite, 0);
            MarkerArt::fitted(look, (1.0, 1.0), 0.0, self.size)
        };
        // The first release knew no types and no things, and what was made for it looks as it did.
        let is_as_first_released = !theme.knows_things && self.marker_type.is_none();
        if !is_as_first_released && let Some(thing) = thing_named(theme, name) {
            return self.thing(thing);
        }
        let has = |sprite| is_as_first_released || theme.draws(sprite);
        if name.eq_ignore_ascii_case(Sprite::Chest.name()) && has(Sprite::Chest) {
            sprite(Sprite::Chest)
        } else if has(Sprite::Custom) {
            sprite(Sprite::Custom)
        } else {
            self.badge(name)
        }
    }

    fn picture(&self, picture: &Arc<Picture>) -> MarkerArt {
        let is_turned = self.marker_type.is_some_and(|own| own.size != self.size);
        let mut sides = (picture.width as f32, picture.height as f32);
        if is_turned {
            sides = (sides.1, sides.0);
        }
        let shared = Shared(picture.clone());
        MarkerArt::fitted(Look::Picture { shared, is_turned }, sides, 0.0, self.size)
    }

    fn thing(&self, thing: &Thing) -> MarkerArt {
        let lie = |size: Size| (size.width - size.height).signum();
        let lies_across = lie(thing.size) * lie(self.size) < 0;
        let mut sides = (thing.size.width as f32, thing.size.height as f32);
        let mut drawings = &thing.drawings;
        if lies_across {
            sides = (sides.1, sides.0);
        }
        if lies_across && !thing.turned.is_empty() {
            drawings = &thing.turned;
        }
        let frame = if thing.is_animated { self.frame } else { 0 };
        let look = Look::Picture {
            shared: Shared(drawings[(self.variant + frame) % drawings.len()].clone()),
            is_turned: lies_across && thing.turned.is_empty(),
        };
        MarkerArt::fitted(look, sides, thing.margin as f32 / 2.0, self.size)
    }

    fn badge(&self, name: &str) -> MarkerArt {
        const COLOURS: [Colour; 8] = [
            (200, 72, 64),
            (214, 132, 48),
            (196, 172, 56),
            (84, 160, 76),
            (52, 160, 160),
            (72, 120, 208),
            (140, 96, 200),
            (200, 92, 152),
        ];
        let by_name = COLOURS[Key(0).with_text(name).below(COLOURS.len() as u64) as usize];
        let initial = name.chars().flat_map(char::to_uppercase).next();
        let Size { width, height } = self.size;
        let look = Look::Badge {
            initial: initial.unwrap_or('?'),
            colour: self
                .marker_type
                .and_then(|own| own.colour)
                .unwrap_or(by_name),
            size: (width, height),
        };
        MarkerArt::fitted(look, (width as f32, height as f32), 0.0, self.size)
    }
}

fn thing_named<'a>(theme: &'a Theme, name: &str) -> Option<&'a Thing> {
    let things = &theme.things;
    things
        .get(name)
        .or_else(|| things.get(&name.to_lowercase()))
}

/// Markers from the back to the front, so that what is tall stands before what is behind it.
pub fn back_to_front<'a>(markers: impl Iterator<Item = &'a PlacedMarker>) -> Vec<&'a PlacedMarker> {
    let mut markers: Vec<&PlacedMarker> = markers.collect();
    markers.sort_by_key(|marker| marker.area().bottom);
    markers
}

/// The pictures that marker types ask for, whose paths lead from `folder`.
pub fn cutouts(marker_types: &[Arc<MarkerType>], folder: &Path) -> Vec<Cutout> {
    let mut cutouts = Vec::new();
    for marker_type in marker_types {
        if let Some(picture) = &marker_type.picture {
            cutouts.push(Cutout {
                name: marker_type.name.to_string(),
                file: folder.join(&**picture),
                crop: marker_type.crop,
            });
        }
    }
    cutouts
}

/// A theme with a layout's tilesets and the pictures of its marker types, all of which must be there.
pub fn theme_for(
    files: &dyn Files,
    layout: &Layout,
    theme: &Arc<Theme>,
    folder: &Path,
) -> Result<Arc<Theme>, Error> {
    let theme = theme.with_all_tilesets(files, &LevelTilesets::of_layout(layout, folder))?;
    theme.with_all_pictures(files, &cutouts(layout.marker_types(), folder))
}
