//! How each metric is spread over the seeds that were found. A click on a bar sifts the gallery.

use egui::{Label, Rect, Response, RichText, ScrollArea, Sense, Ui, vec2};

use super::column::Column;
use super::query::{Band, Query};
use crate::editor::widgets::{self, style};
use hedgerow_core::words::{count, number};
use hedgerow_document::live::SeedRow;

const MOST_BARS: u32 = 20;

struct Bar {
    band: Band,
    seeds: usize,
}

/// Bars of one width from the least value to the largest, and last that of no value.
fn bars(rows: &[SeedRow], column: &Column) -> Vec<Bar> {
    let values: Vec<u32> = rows.iter().filter_map(|row| column.value(row)).collect();
    let bar = |values, seeds| Bar {
        band: Band {
            column: column.clone(),
            values,
        },
        seeds,
    };
    let mut bars: Vec<Bar> = Vec::new();
    if let (Some(&least), Some(&most)) = (values.iter().min(), values.iter().max()) {
        let width = (most - least) / MOST_BARS + 1;
        for start in (least..=most).step_by(width as usize) {
            bars.push(bar(Some(start..=most.min(start + width - 1)), 0));
        }
        for value in &values {
            bars[((value - least) / width) as usize].seeds += 1;
        }
    }
    if values.len() < rows.len() {
        bars.push(bar(None, rows.len() - values.len()));
    }
    bars
}

pub fn panel_ui(ui: &mut Ui, query: &mut Query) {
    widgets::caption(ui, "Spread");
    if query.rows().is_empty() {
        return widgets::hint(ui, "The figures of the seeds that are found show here.");
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.set_max_width(ui.available_width() - 4.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 14.0;
        for column in &query.columns().to_vec() {
            let bars = bars(query.rows(), column);
            ui.horizontal(|ui| heading_ui(ui, column, &bars));
            if bars.len() > 1 {
                histogram_ui(ui, query, &bars);
            }
            ui.add_space(5.0);
        }
    });
}

fn heading_ui(ui: &mut Ui, column: &Column, bars: &[Bar]) {
    let ranges = || bars.iter().filter_map(|bar| bar.band.values.as_ref());
    let least = ranges().next().map(|values| *values.start());
    let most = ranges().next_back().map(|values| *values.end());
    let text = match least.zip(most) {
        Some((least, _)) if bars.len() == 1 => format!("always {}", number(least)),
        Some((least, most)) => format!("{} to {}", number(least), number(most)),
        None => "none".to_owned(),
    };
    widgets::sides(ui, |ui| {
        ui.label(RichText::new(text).small().weak());
        widgets::rest(ui, |ui| {
            let name = Label::new(widgets::brief(column.label())).truncate();
            ui.add(name).on_hover_text(column.measure.meaning());
        });
    });
}

fn histogram_ui(ui: &mut Ui, query: &mut Query, bars: &[Bar]) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::hover());
    ui.painter()
        .rect_filled(rect, 2, ui.visuals().extreme_bg_color);
    let tallest = bars.iter().map(|bar| bar.seeds).max().unwrap_or(1);
    let size = vec2(rect.width() / bars.len() as f32, rect.height());
    for (place, bar) in bars.iter().enumerate() {
        if bar.seeds == 0 {
            continue;
        }
        let column = Rect::from_min_size(rect.min + vec2(place as f32 * size.x, 0.0), size);
        let id = ui.scope_id().with((&bar.band.column.name, place));
        let response = ui.interact(column, id, Sense::CLICK);
        let name = bar.band.text();
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
        paint_bar(ui, &response, bar, tallest, query.has_band(&bar.band));
        let tip = format!("{name} on {}. Click to filter.", count(bar.seeds, "seed"));
        if response.on_hover_text(tip).clicked() {
            query.toggle_band(bar.band.clone());
        }
    }
}

fn paint_bar(ui: &Ui, response: &Response, bar: &Bar, tallest: usize, is_chosen: bool) {
    let column = response.rect;
    let visuals = ui.visuals();
    if is_chosen || response.hovered() {
        ui.painter()
            .rect_filled(column, 0, visuals.widgets.hovered.bg_fill);
    }
    let colour = if is_chosen {
        visuals.strong_text_color()
    } else if bar.band.values.is_none() {
        visuals.error_fg_color
    } else {
        style::good(ui).gamma_multiply(0.8)
    };
    // One seed in a thousand is what a tester looks for, so no bar is too low to see.
    let height = (bar.seeds as f32 / tallest as f32 * (column.height() - 2.0)).max(3.0);
    let filled = column.with_min_y(column.bottom() - height);
    ui.painter()
        .rect_filled(filled.shrink2(vec2(0.5, 0.0)), 0, colour);
}
