//! A card of the kit: its picture, its tip, and what a click or a drag does with it.

use egui::{Align2, DragAndDrop, FontId, Rect, Response, Sense, Ui, Vec2, vec2};

use super::expansions;
use super::prefab_pictures::PrefabPictures;
use super::shares::Shares;
use crate::editor::commands::{Action, ViewContext};
use crate::editor::panels::sources::{open_source_ui, source_name};
use crate::editor::views::markers;
use crate::editor::widgets::{self, Labels, style};
use hedgerow_core::level::{Ground, MarkerKind, Pattern, Prefab, Table, Text};
use hedgerow_document::document::edits::kit::KitItem;
use hedgerow_document::document::{Picked, Region};

const CAPTION_HEIGHT: f32 = 14.0;

pub enum Card<'a> {
    /// Any prefab with this tag.
    Tag(Text),
    Prefab(&'a Prefab),
    Pattern(&'a Pattern),
    Ground(&'a Ground),
    MarkerType(&'a Text),
    Table(&'a Table),
}

impl Card<'_> {
    pub fn item(&self) -> KitItem {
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

/// Draws cards, and keeps what is too slow to work out for them on every frame.
#[derive(Default)]
pub struct CardPainter {
    pictures: PrefabPictures,
    shares: Shares,
}

impl CardPainter {
    pub fn rest(&mut self) {
        self.pictures = PrefabPictures::default();
        self.shares.rest();
    }

    pub fn begin_frame(&mut self, cx: &ViewContext) {
        self.pictures.begin_frame(cx);
        self.shares.follow(cx);
    }

    pub fn card_ui(&mut self, ui: &mut Ui, cx: &ViewContext, card: &Card, size: Vec2) {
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
