//! The kit: the level's prefabs, grounds and marker types and those that it uses, as cards.
//!
//! A click on a card shows its form, and a drag takes it to the map or the graph. Only the cards in
//! view are drawn.

use egui::{ScrollArea, TextEdit, Ui, Vec2, vec2};

use super::kit_cards::{Card, CardPainter};
use crate::editor::commands::{Command, KitCommand, PatternCommand, ViewContext};
use crate::editor::panels::kinds;
use crate::editor::panels::sources::new_rooms_ui;
use crate::editor::widgets;
use hedgerow_core::level::{Prefab, Text};
use hedgerow_document::document::Picked;
use hedgerow_document::document::edits::kit::KitItem;

const CARD: Vec2 = vec2(86.0, 92.0);
const WIDE_CARD: Vec2 = vec2(128.0, 92.0);
const SMALL_CARD: Vec2 = vec2(70.0, 58.0);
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

#[derive(Default)]
pub struct KitPanel {
    shelf: KitSection,
    tag: Option<Text>,
    search: String,
    painter: CardPainter,
    /// What was picked when the panel last turned to it.
    shown: Picked,
}

impl KitPanel {
    pub fn rest(&mut self) {
        self.painter.rest();
    }

    /// Turns to the prefabs that have a tag, and to the card that stands for any of them.
    pub fn show_tag(&mut self, tag: Text) {
        self.shelf = KitSection::Prefabs;
        self.search.clear();
        self.tag = Some(tag);
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        self.follow_picked(cx);
        ui.horizontal(|ui| self.header_ui(ui, cx));
        new_rooms_ui(ui, cx);
        self.painter.begin_frame(cx);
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
                        self.painter.card_ui(ui, cx, card, size);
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
}
