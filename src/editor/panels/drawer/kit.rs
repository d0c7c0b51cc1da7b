//! The kit: the level's prefabs, grounds and marker types and those that it uses, as cards.
//!
//! A click on a card shows its form, and a drag takes it to the map or the graph. Only the cards in
//! view are drawn.

use egui::{
    Align2, DragAndDrop, FontId, Rect, Response, ScrollArea, Sense, TextEdit, Ui, Vec2, vec2,
};

use super::expansions;
use super::prefab_pictures::PrefabPictures;
use super::shares::Shares;
use crate::editor::commands::{Action, Command, KitCommand, PatternCommand, ViewContext};
use crate::editor::panels::kinds;
use crate::editor::panels::sources::{new_rooms_ui, open_source_ui, source_name};
use crate::editor::views::markers;
use crate::editor::widgets::{self, Labels, style};
use hedgerow_core::level::{Ground, MarkerKind, Pattern, Prefab, Table, Text};
use hedgerow_document::document::edits::kit::KitItem;
use hedgerow_document::document::{Picked, Region};

const CARD: Vec2 = vec2(86.0, 92.0);
const WIDE_CARD: Vec2 = vec2(128.0, 92.0);
const SMALL_CARD: Vec2 = vec2(70.0, 58.0);
const CAPTION_HEIGHT: f32 = 14.0;
/// In a narrower panel the shelves are a list, which leaves room for the search.
const WIDTH_FOR_SHELF_BUTTONS: f32 = 720.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum KitSection {
    #[default]
    Prefabs,
    Patterns,
    Grounds,
    MarkerTypes,
    Tables,
}

enum Card<'a> {
    /// Any prefab with this tag.
    Tag(Text),
    Prefab(&'a Prefab),
    Pattern(&'a Pattern),
    Ground(&'a Ground),
    MarkerType(&'a Text),
    Table(&'a Table),
}

impl Card<'_> {
    fn item(&self) -> KitItem {
        match self {
            Card::Tag(tag) => KitItem::Prefab(tag.clone()),
            Card::Prefab(prefab) => KitItem::Prefab(prefab.id.clone()),
            Card::Pattern(pattern) => KitItem::Pattern(pattern.id.clone()),
            Card::Ground(ground) => KitItem::Ground(ground.name.clone()),
            Card::MarkerType(name) => KitItem::MarkerType(Text::clone(name)),
            Card::Table(table) => KitItem::Table(table.name.clone()),
        }
    }
}

#[derive(Default)]
pub struct KitPanel {
    shelf: KitSection,
    tag: Option<Text>,
    search: String,
    pictures: PrefabPictures,
    shares: Shares,
    /// What was picked when the panel last turned to it.
    shown: Picked,
}

impl KitPanel {
    pub fn rest(&mut self) {
        self.pictures = PrefabPictures::default();
        self.shares.rest();
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        self.follow_picked(cx);
        ui.horizontal(|ui| self.header_ui(ui, cx));
        new_rooms_ui(ui, cx);
        self.pictures.begin_frame(cx);
        self.shares.follow(cx);
        let cards = self.cards(cx);
        if cards.is_empty() {
            widgets::hint(ui, self.why_empty());
            return;
        }
        let size = match self.shelf {
            KitSection::Prefabs => CARD,
            KitSection::Patterns => WIDE_CARD,
            _ => SMALL_CARD,
        };
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        let columns = (((ui.available_width() - 8.0) / (size.x + 2.0)) as usize).max(1);
        let scroll = ScrollArea::vertical()
            .id_salt(self.shelf)
            .auto_shrink(false)
            .min_scrolled_height(0.0);
        scroll.show_rows(ui, size.y, cards.len().div_ceil(columns), |ui, rows| {
            for row in cards.chunks(columns).skip(rows.start).take(rows.len()) {
                ui.horizontal(|ui| {
                    for card in row {
                        self.card_ui(ui, cx, card, size);
                    }
                });
            }
        });
    }

    fn follow_picked(&mut self, cx: &ViewContext) {
        let picked = &cx.tools().picked;
        if self.shown != *picked {
            self.shown = picked.clone();
            match picked {
                Picked::Kit(KitItem::Prefab(_)) => self.shelf = KitSection::Prefabs,
                Picked::Kit(KitItem::Pattern(_)) => self.shelf = KitSection::Patterns,
                Picked::Kit(KitItem::Ground(_)) => self.shelf = KitSection::Grounds,
                Picked::Kit(KitItem::MarkerType(_)) => self.shelf = KitSection::MarkerTypes,
                Picked::Kit(KitItem::Table(_)) => self.shelf = KitSection::Tables,
                _ => {}
            }
        }
        if cx.is_draft() && matches!(self.shelf, KitSection::Prefabs | KitSection::Patterns) {
            self.shelf = KitSection::MarkerTypes;
        }
    }

    fn why_empty(&self) -> &'static str {
        match self.shelf {
            _ if !self.search.is_empty() => "Nothing here has that name.",
            KitSection::Prefabs => {
                "No prefabs yet. Paint a new one, make one of a room on the map, use a kit, or drop rooms from Tiled or LDtk here."
            }
            KitSection::Patterns => {
                "No patterns yet. Select some nodes in the Graph view and choose Make pattern, or draw a new one."
            }
            KitSection::Tables => {
                "No tables yet. A table lists kinds of marker with their weights and costs, and a rule spends a budget on it."
            }
            KitSection::Grounds | KitSection::MarkerTypes => {
                "None yet. Define a new one, or use a kit."
            }
        }
    }

    fn header_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let shelves = [
            (
                KitSection::Prefabs,
                "Prefabs",
                "Rooms that someone painted.",
            ),
            (
                KitSection::Patterns,
                "Patterns",
                "Small plans that stand in for a room.",
            ),
            (
                KitSection::Grounds,
                "Grounds",
                "Water, planks and the like.",
            ),
            (KitSection::MarkerTypes, "Markers", "Kinds of thing."),
            (
                KitSection::Tables,
                "Tables",
                "Markers with weights and costs, to spend a budget on.",
            ),
        ];
        let shelves = shelves.into_iter().skip(if cx.is_draft() { 2 } else { 0 });
        if ui.available_width() >= WIDTH_FOR_SHELF_BUTTONS {
            widgets::choice(ui, &mut self.shelf, shelves);
        } else {
            let options =
                Vec::from_iter(shelves.map(|(shelf, label, _)| (shelf, label.to_owned())));
            let chosen = widgets::column(ui, 100.0, |ui| {
                widgets::named(ui, "Part of the kit", &self.shelf, &options)
            });
            self.shelf = chosen.unwrap_or(self.shelf);
        }
        widgets::sides(ui, |ui| {
            if cx.open.drafted().is_none() {
                kinds::use_kit_ui(ui, cx);
            }
            let new = match self.shelf {
                KitSection::Prefabs => Command::Kit(KitCommand::NewPrefab),
                KitSection::Patterns => Command::Pattern(PatternCommand::New),
                KitSection::Grounds => Command::Kit(KitCommand::NewGround),
                KitSection::MarkerTypes => Command::Kit(KitCommand::NewMarkerType),
                KitSection::Tables => Command::Kit(KitCommand::NewTable),
            };
            if self.shelf == KitSection::Prefabs {
                cx.button_ui(ui, Command::Kit(KitCommand::ImportRooms), "Import…");
            }
            cx.button_ui(ui, new, "New");
            widgets::rest(ui, |ui| {
                if self.shelf == KitSection::Prefabs {
                    widgets::column(ui, 100.0, |ui| self.tag_ui(ui, cx));
                }
                let width = (ui.available_width() - 10.0).clamp(20.0, 140.0);
                let search = TextEdit::singleline(&mut self.search)
                    .hint_text("Search")
                    .desired_width(width);
                ui.add(search).accessible_name("Search the kit");
            });
        });
    }

    fn tag_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        self.tag.take_if(|tag| !cx.kit().has_prefab(tag));
        let mut options = vec![(None, "All tags".to_owned())];
        options.extend(
            widgets::prefab_tags(cx.kit())
                .into_iter()
                .map(|tag| (Some(tag.clone()), tag.to_string())),
        );
        if let Some(tag) = widgets::named(ui, "Tag to show", &self.tag, &options) {
            self.tag = tag;
        }
    }

    fn cards<'a>(&self, cx: &ViewContext<'a>) -> Vec<Card<'a>> {
        let kit = cx.kit();
        let mut cards: Vec<Card> = match self.shelf {
            KitSection::Prefabs => {
                let has_tag = |prefab: &&Prefab| {
                    self.tag
                        .as_ref()
                        .is_none_or(|tag| prefab.tags.contains(tag))
                };
                let prefabs = kit.prefabs().iter().filter(has_tag).map(Card::Prefab);
                self.tag
                    .clone()
                    .map(Card::Tag)
                    .into_iter()
                    .chain(prefabs)
                    .collect()
            }
            KitSection::Patterns => kit.patterns().iter().map(Card::Pattern).collect(),
            KitSection::Tables => kit.tables().iter().map(Card::Table).collect(),
            KitSection::Grounds => kit.grounds().iter().map(Card::Ground).collect(),
            KitSection::MarkerTypes => kit
                .marker_types()
                .iter()
                .map(|kind| Card::MarkerType(&kind.name))
                .collect(),
        };
        let search = self.search.trim().to_lowercase();
        if !search.is_empty() {
            cards.retain(|card| card.item().name().to_lowercase().contains(&search));
        }
        cards
    }

    fn card_ui(&mut self, ui: &mut Ui, cx: &ViewContext, card: &Card, size: Vec2) {
        let item = card.item();
        let label = match card {
            Card::Tag(tag) => format!("Any {}", widgets::brief(tag)),
            Card::Prefab(_)
            | Card::Pattern(_)
            | Card::Ground(_)
            | Card::MarkerType(_)
            | Card::Table(_) => widgets::brief(item.name()),
        };
        let is_picked = cx.tools().picked == Picked::Kit(item.clone());
        let response = widgets::area_button(ui, size, &format!("Card {label}"), is_picked)
            .interact(Sense::DRAG);
        let inside = response.rect.shrink(3.0);
        let (picture, caption) = inside.split_top_bottom_at_y(inside.bottom() - CAPTION_HEIGHT);
        self.paint_picture(ui, cx, card, picture);
        widgets::paint_line(
            ui.painter(),
            caption,
            Align2::CENTER_CENTER,
            &label,
            11.0,
            ui.visuals().text_color(),
        );
        if let Card::Prefab(prefab) = card
            && let Some(share) = self.shares.of(&prefab.id)
        {
            let mut labels = Labels::new(ui.painter());
            labels.place(
                picture.right_bottom(),
                Align2::RIGHT_BOTTOM,
                &format!("{:.0}%", (100.0 * share).ceil()),
            );
            labels.paint();
        }

        response.dnd_set_drag_payload(item.clone());
        if response.dragged() {
            self.paint_in_hand(ui, cx, card);
        }
        follow_clicks(cx, card, &response);
        if let Card::Prefab(prefab) = card
            && prefab.source.is_some()
        {
            response.context_menu(|ui| open_source_ui(ui, cx, prefab));
        }
        response.on_hover_ui(|ui| tip_ui(ui, card, &label, &mut self.shares));
    }

    fn paint_picture(&mut self, ui: &Ui, cx: &ViewContext, card: &Card, room: Rect) {
        let square = widgets::fitted(Vec2::splat(1.0), room);
        match card {
            Card::Tag(tag) => {
                ui.painter().rect_filled(square, 4, style::backdrop(ui));
                widgets::icons::DICE.paint(
                    ui.painter(),
                    square.shrink(0.3 * square.width()),
                    ui.visuals().text_color(),
                );
                let among = format!("of {}", cx.kit().named(tag).len());
                let at = square.center_bottom() - vec2(0.0, 3.0);
                ui.painter().text(
                    at,
                    Align2::CENTER_BOTTOM,
                    among,
                    FontId::proportional(11.0),
                    ui.visuals().weak_text_color(),
                );
            }
            Card::Prefab(prefab) => {
                widgets::picture(ui, room, self.pictures.get(ui, cx, prefab, 0, 0), false)
            }
            Card::Pattern(pattern) => expansions::paint_plan(ui, cx, pattern, room),
            Card::Ground(ground) => {
                cx.sprites
                    .paint_ground(ui.painter(), ground, square.shrink(2.0))
            }
            Card::Table(table) => {
                // Its first four entries share the square.
                for (place, entry) in table.entries.iter().take(4).enumerate() {
                    let corner = square.min
                        + square.size() / 2.0 * egui::vec2((place % 2) as f32, (place / 2) as f32);
                    let quarter = Rect::from_min_size(corner, square.size() / 2.0);
                    markers::paint_kind(ui.painter(), cx, &entry.kind, quarter.shrink(1.0));
                }
            }
            Card::MarkerType(name) => markers::paint_kind(
                ui.painter(),
                cx,
                &MarkerKind::Custom(Text::clone(name)),
                square,
            ),
        }
    }

    /// A small copy follows the pointer, over every panel.
    fn paint_in_hand(&mut self, ui: &mut Ui, cx: &ViewContext, card: &Card) {
        let Some(pointer) = ui
            .ctx()
            .pointer_latest_pos()
            .filter(|_| DragAndDrop::has_any_payload(ui.ctx()))
        else {
            return;
        };
        let layer = egui::LayerId::new(egui::Order::Tooltip, ui.scope_id().with("in hand"));
        let room = Rect::from_min_size(pointer + Vec2::splat(12.0), Vec2::splat(40.0));
        let mut over = ui.new_child(egui::UiBuilder::new().layer_id(layer).max_rect(room));
        over.set_clip_rect(room.expand(2.0));
        self.paint_picture(&over, cx, card, room);
    }
}

fn follow_clicks(cx: &ViewContext, card: &Card, response: &Response) {
    if let Card::Prefab(prefab) = card
        && response.double_clicked()
    {
        cx.send(Action::OpenPrefab(prefab.id.clone()));
    } else if let Card::Pattern(pattern) = card
        && response.double_clicked()
    {
        cx.send(Action::OpenPattern(pattern.id.clone()));
    } else if response.clicked() {
        let item = card.item();
        cx.send(Action::Pick(Picked::Kit(item.clone())));
        cx.change_tools(move |tools| {
            tools.selection = Region::default();
            match item {
                KitItem::Prefab(name) => tools.prefab = name,
                KitItem::Ground(name) => tools.take_ground(name),
                KitItem::Pattern(_) | KitItem::Tileset(_) => {}
                KitItem::Table(name) => tools.marker_kind = MarkerKind::Table(name),
                KitItem::MarkerType(name) => tools.marker_kind = MarkerKind::Custom(name),
            }
        });
    }
}

fn tip_ui(ui: &mut Ui, card: &Card, label: &str, shares: &mut Shares) {
    ui.strong(label);
    if let Card::Prefab(prefab) = card {
        ui.label(format!(
            "{}  {}",
            prefab.paint.size(),
            widgets::brief(&prefab.tags.join(", "))
        ));
        if let Some(name) = source_name(prefab) {
            ui.label(format!("It follows {name}. Right-click to open that."));
        }
        if let Some(sentence) = shares.sentence(&prefab.id) {
            ui.label(sentence);
        }
    }
    if let Card::Pattern(pattern) = card
        && !pattern.tags.is_empty()
    {
        ui.label(widgets::brief(&pattern.tags.join(", ")));
    }
    ui.weak(match card {
        Card::Tag(_) => "Drag it onto a room, and each seed draws one of these for it.",
        Card::Prefab(_) => {
            "Drag it onto the map, or onto a room to make it this. Double-click to paint it."
        }
        Card::Pattern(_) => {
            "Drag it onto the graph, or onto a room to take its place. Double-click to open it."
        }
        Card::Ground(_) => "Drag it onto a room, or click it and paint.",
        Card::Table(_) => "Drag it onto a room, and each seed spends a budget on it there.",
        Card::MarkerType(_) => "Drag it onto a cell. With Shift, each seed places it in the room.",
    });
}
