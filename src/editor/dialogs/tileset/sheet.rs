//! A tileset's sheet with a layout that is dragged over it, and the small pictures that layouts are picked by.

use egui::{
    Color32, Painter, Pos2, Rect, ScrollArea, Sense, StrokeKind, TextureHandle, Ui, Vec2, vec2,
};

use crate::editor::widgets::{self, style};
use hedgerow_art::theme::{Joins, Placing, TileLayout, mask_of};

/// Draws the parts of each tile that are terrain. `tile` is the side of one, in points.
fn paint_masks(painter: &Painter, layout: TileLayout, origin: Pos2, tile: f32, colour: Color32) {
    // Where the thirds of a tile begin and end. Tiles on corners have only halves.
    let cuts = if layout.joins == Joins::Corners {
        [0.0, 0.5, 0.5, 1.0]
    } else {
        [0.0, 0.28, 0.72, 1.0]
    };
    for ((x, y), mask) in layout.tiles() {
        let corner = origin + vec2(x as f32, y as f32) * tile;
        for (column, row) in (0..9).map(|part| (part % 3, part / 3)) {
            let bit = mask_of(|dx, dy| (dx + 1, dy + 1) == (column as i32, row as i32));
            if mask & bit == bit {
                let start = corner + vec2(cuts[column], cuts[row]) * tile;
                let end = corner + vec2(cuts[column + 1], cuts[row + 1]) * tile;
                painter.add(egui::epaint::RectShape::filled(
                    Rect::from_min_max(start, end),
                    0,
                    colour,
                ));
            }
        }
    }
}

fn extent(layout: TileLayout) -> Vec2 {
    let (columns, rows) = layout.size();
    vec2(columns as f32, rows as f32)
}

/// A row of pictures, of which one is chosen.
pub fn layouts_ui(ui: &mut Ui, chosen: &mut TileLayout) {
    const HEIGHT: f32 = 72.0;
    let count = TileLayout::ALL.len() as f32;
    let width = (ui.available_width() - (count - 1.0) * ui.spacing().item_spacing.x) / count;
    ui.horizontal(|ui| {
        for layout in TileLayout::ALL {
            let button =
                widgets::area_button(ui, vec2(width, HEIGHT), layout.name, layout == *chosen);
            let room = Rect::from_min_max(
                button.rect.min + Vec2::splat(5.0),
                button.rect.max - vec2(5.0, 20.0),
            );
            let tile = (room.size() / extent(layout)).min_elem().floor().min(12.0);
            let picture = Rect::from_center_size(room.center(), extent(layout) * tile);
            let painter = ui.painter();
            painter.rect_filled(picture, 0, ui.visuals().extreme_bg_color);
            paint_masks(
                painter,
                layout,
                picture.min,
                tile,
                ui.visuals().text_color(),
            );
            let font = egui::TextStyle::Small.resolve(ui.style());
            let foot = button.rect.center_bottom() - vec2(0.0, 4.0);
            painter.text(
                foot,
                egui::Align2::CENTER_BOTTOM,
                layout.name,
                font,
                ui.visuals().strong_text_color(),
            );
            if button
                .on_hover_text(format!("{}. {}.", layout.phrase(), layout.summary))
                .clicked()
            {
                *chosen = layout;
            }
        }
    });
}

/// The sheet, as large as fits. One whose tiles would then be too small to see scrolls.
pub fn sheet_ui(
    ui: &mut Ui,
    room: Vec2,
    texture: &TextureHandle,
    sheet_px: Vec2,
    placing: Option<&mut Placing>,
) {
    const LEAST_TILE: f32 = 12.0;
    let least_scale = placing.as_ref().map_or(0.0, |placing| {
        (LEAST_TILE / placing.tile_px as f32).min(1.0)
    });
    let scale = ((room - Vec2::splat(2.0)) / sheet_px)
        .min_elem()
        .max(least_scale);
    ui.allocate_ui(room, |ui| {
        ui.painter()
            .rect_filled(ui.max_rect(), 2, style::backdrop(ui));
        let scroll = ScrollArea::both()
            .id_salt("sheet")
            .auto_shrink(false)
            .min_scrolled_height(room.y)
            .max_height(room.y);
        scroll.show(ui, |ui| {
            let (rect, response) =
                ui.allocate_exact_size(sheet_px * scale, Sense::click_and_drag());
            response
                .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, "The sheet"));
            ui.painter()
                .image(texture.id(), rect, widgets::WHOLE, Color32::WHITE);
            if let Some(placing) = placing {
                let tile = placing.tile_px as f32 * scale;
                follow_pointer(ui, &response, tile, placing);
                paint_block(ui, rect, tile, *placing);
                response.on_hover_cursor(egui::CursorIcon::Move);
            }
        });
    });
}

fn corner_of(placing: Placing) -> Vec2 {
    vec2(placing.at.0 as f32, placing.at.1 as f32)
}

/// A press on the block holds it by that tile, and a press elsewhere brings its top left there.
fn follow_pointer(ui: &Ui, sheet: &egui::Response, tile: f32, placing: &mut Placing) {
    let held = ui.data_mut(|data| data.remove_temp::<Vec2>(sheet.id));
    let Some(pointer) = sheet.interact_pointer_pos() else {
        return;
    };
    let tile_at = |point: Pos2| ((point - sheet.rect.min) / tile).floor();
    let grip = held.unwrap_or_else(|| {
        let pressed = ui
            .input(|input| input.pointer.press_origin())
            .unwrap_or(pointer);
        let grip = tile_at(pressed) - corner_of(*placing);
        let is_on_block =
            grip.min_elem() >= 0.0 && (extent(placing.layout) - grip).min_elem() > 0.0;
        if is_on_block { grip } else { Vec2::ZERO }
    });
    ui.data_mut(|data| data.insert_temp(sheet.id, grip));
    let corner = tile_at(pointer) - grip;
    placing.at = (corner.x as u32, corner.y as u32);
}

fn paint_block(ui: &Ui, sheet: Rect, tile: f32, placing: Placing) {
    let painter = ui.painter();
    let block = Rect::from_min_size(
        sheet.min + corner_of(placing) * tile,
        extent(placing.layout) * tile,
    );
    paint_masks(
        painter,
        placing.layout,
        block.min,
        tile,
        style::ROSE.gamma_multiply(0.35),
    );
    for ((x, y), _) in placing.layout.tiles() {
        let rect = Rect::from_min_size(
            block.min + vec2(x as f32, y as f32) * tile,
            Vec2::splat(tile),
        );
        painter.rect_stroke(
            rect,
            0,
            (0.5, Color32::from_black_alpha(140)),
            StrokeKind::Inside,
        );
    }
    painter.rect_stroke(block, 0, (3.0, Color32::BLACK), StrokeKind::Inside);
    painter.rect_stroke(block, 0, (2.0, Color32::WHITE), StrokeKind::Inside);
}
