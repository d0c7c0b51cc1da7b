//! The seeds that were found, as a grid of cards. Only the cards in view get pictures.

use egui::{ScrollArea, Slider, TextureHandle, Ui, UiBuilder, Vec2, vec2};

use super::card::Card;
use super::column::Column;
use super::compare::Compare;
use super::plate::CAPTION_HEIGHT;
use super::query::{Order, Query};
use crate::editor::commands::ViewContext;
use crate::editor::widgets;
use hedgerow_core::grid::Size;
use hedgerow_document::live::{SeedRow, Thumbnails};

const GAP: f32 = 6.0;
const SCROLL_BAR: f32 = 6.0;

pub struct Gallery {
    pub order: Order,
    card_width: f32,
    thumbnails: Thumbnails<TextureHandle>,
}

impl Default for Gallery {
    fn default() -> Self {
        Self {
            order: Order::default(),
            card_width: 180.0,
            thumbnails: Thumbnails::default(),
        }
    }
}

impl Gallery {
    pub fn rest(&mut self) {
        self.thumbnails = Thumbnails::default();
    }

    /// Lays itself out from right to left.
    pub fn order_ui(&mut self, ui: &mut Ui, columns: &[Column]) {
        ui.spacing_mut().slider_width = 80.0;
        let size = ui.add(Slider::new(&mut self.card_width, 130.0..=420.0).show_value(false));
        size.labelled_by(ui.weak("Size").id)
            .on_hover_text("The size of the pictures.");
        ui.add_space(10.0);
        ui.checkbox(&mut self.order.descending, "Largest first")
            .on_hover_text("Turn the order round.");

        self.order.column = self
            .order
            .column
            .take()
            .and_then(|column| column.among(columns));
        let mut options = vec![None];
        options.extend(columns.iter().map(Some));
        let chosen = options
            .iter()
            .position(|&column| column == self.order.column.as_ref());
        let name = |row: usize| widgets::brief(options[row].map_or("seed", Column::label));
        if let Some(row) = widgets::list(ui, "Sort by", chosen, options.len(), name) {
            self.order.column = options[row].cloned();
        }
        ui.weak("Sort by");
    }

    pub fn grid_ui(&mut self, ui: &mut Ui, cx: &ViewContext, query: &Query, compare: &mut Compare) {
        let mut rows: Vec<&SeedRow> = query.sifted().collect();
        if rows.is_empty() {
            ui.centered_and_justified(|ui| ui.label(query.why_nothing_is_found(ui)));
            return;
        }
        rows.sort_by_key(|row| self.order.rank(row));

        let room = ui.available_rect_before_wrap().shrink(GAP);
        let columns = ((room.width() + GAP) / (self.card_width + GAP))
            .round()
            .max(1.0) as usize;
        let size = card_size(room.width(), columns, cx.level().size());
        let lines: Vec<&[&SeedRow]> = rows.chunks(columns).collect();
        let mut ui = ui.new_child(UiBuilder::new().max_rect(room));
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        let scroll = ScrollArea::vertical().auto_shrink(false);
        scroll.show_rows(&mut ui, size.y, lines.len(), |ui, in_view| {
            let lines = lines.get(in_view).unwrap_or_default();
            self.lines_ui(ui, cx, query, lines, size, compare);
        });
    }

    fn lines_ui(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        query: &Query,
        lines: &[&[&SeedRow]],
        size: Vec2,
        compare: &mut Compare,
    ) {
        let seeds: Vec<u32> = lines.concat().iter().map(|row| row.seed).collect();
        widgets::refresh_thumbnails(
            &mut self.thumbnails,
            ui,
            cx.workers(),
            cx.theme(),
            cx.level(),
            size.max_elem(),
            &seeds,
        );
        for &line in lines {
            ui.horizontal(|ui| {
                for &row in line {
                    let thumbnail = self.thumbnails.get(row.seed);
                    let card = Card {
                        row,
                        size,
                        texture: thumbnail.map(|thumbnail| &thumbnail.texture),
                        rooms: thumbnail.map(|thumbnail| thumbnail.rooms),
                        columns: query.columns(),
                        sorted_by: self.order.column.as_ref(),
                    };
                    ui.push_id(row.seed, |ui| card.ui(ui, cx, compare));
                }
            });
        }
    }
}

/// The picture has the map's shape, unless that is very flat or very tall.
fn card_size(room: f32, columns: usize, map: Size) -> Vec2 {
    let width = ((room - SCROLL_BAR + GAP) / columns as f32 - GAP).floor();
    let height = width * map.height as f32 / map.width as f32;
    let height = height.clamp(40.0, 1.3 * width.max(40.0)).round();
    vec2(width, height + CAPTION_HEIGHT)
}
