//! Takes what is dragged from the kit onto the map, and shows beforehand what that will do.

use egui::{DragAndDrop, Ui};

use super::{Canvas, picked};
use crate::editor::commands::ViewContext;
use crate::editor::views::kit_drop;
use crate::editor::widgets::style::SKY;
use crate::editor::widgets::{Labels, Pen};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_document::document::edits::kit::KitItem;
use hedgerow_document::document::edits::kit_drop::{Landing, effect, origin_around};

impl Canvas {
    pub(in crate::editor::views) fn follow_dragged_item(
        &self,
        ui: &Ui,
        pen: &Pen,
        labels: &mut Labels,
        cx: &ViewContext,
    ) {
        let Some(item) = DragAndDrop::payload::<KitItem>(ui.ctx()) else {
            return;
        };
        let Some(cell) = self
            .pointed_cell()
            .filter(|&cell| cx.level().size().contains(cell))
        else {
            return;
        };
        let landing = landing(cx, &item, cell, ui.input(|input| input.modifiers.shift));
        let Some(effect) = effect(cx.kit(), &item, &landing) else {
            return;
        };
        paint_landing(pen, cx, &item, &landing);
        labels.place_above(pen.rect(cell).expand(8.0), effect);
        if ui.input(|input| input.pointer.any_released()) {
            kit_drop::let_go(cx, KitItem::clone(&item), landing);
        }
    }
}

/// A prefab or a ground is for the room under it, and a marker for the cell. Shift swaps the two.
fn landing(cx: &ViewContext, item: &KitItem, cell: Cell, has_shift: bool) -> Landing {
    let is_for_room = match item {
        KitItem::MarkerType(_) => has_shift,
        KitItem::Pattern(_) | KitItem::Table(_) => !has_shift,
        KitItem::Tileset(_) => false,
        KitItem::Prefab(_) | KitItem::Ground(_) => !has_shift && !cx.is_draft(),
    };
    let derived = cx.derived();
    let source = derived.as_ref().and_then(|derived| {
        let generated = &derived.report.generated;
        let room = generated.layout.listed(generated.layout.node_at(cell))?;
        cx.level().room(&generated.source_of(room).id)
    });
    match source {
        Some(room) if is_for_room => Landing::Room(room.id.clone()),
        _ => Landing::Cell(cell),
    }
}

fn paint_landing(pen: &Pen, cx: &ViewContext, item: &KitItem, landing: &Landing) {
    match (item, landing) {
        (_, Landing::Room(id)) => {
            if let Some(derived) = cx.derived() {
                picked::outline_rooms(pen, &derived.report.generated, id, SKY);
            }
        }
        (KitItem::Prefab(name), &Landing::Cell(cell)) => {
            let origin = origin_around(cx.level(), cx.kit(), name, cell);
            if let Some(&first) = cx.kit().named(name).first() {
                let paint = &cx.kit().prefab(first).paint;
                let floor = paint
                    .size()
                    .area()
                    .cells()
                    .filter(|&cell| paint.get(cell).may_be_floor());
                pen.outline(
                    &floor.map(|cell| origin.moved(cell.x, cell.y)).collect(),
                    SKY,
                );
            }
        }
        (_, &Landing::Cell(cell)) => pen.frame(Area::of(cell), SKY),
        (_, Landing::Graph(_)) => {}
    }
}
