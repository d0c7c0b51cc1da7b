//! How each metric is spread over the seeds that were found.

use egui::{Rect, RichText, ScrollArea, Sense, Ui, vec2};

use super::query::{Band, band_text};
use crate::condition::Metric;
use crate::editor::{Editor, style, widgets};
use crate::live::Row;
use crate::words::{count, number};

const MOST_BARS: u32 = 20;

/// Bands of one width from the least value to the largest, and last that of no value, each with its seeds.
fn bars(rows: &[Row], metric: Metric) -> Vec<(Band, usize)> {
    let values = || rows.iter().filter_map(|row| row.metrics[metric]);
    let mut bars = Vec::new();
    if let (Some(least), Some(most)) = (values().min(), values().max()) {
        let width = (most - least) / MOST_BARS + 1;
        bars.extend(
            (least..=most)
                .step_by(width as usize)
                .map(|start| (Some(start..=most.min(start + width - 1)), 0)),
        );
        values().for_each(|value| bars[((value - least) / width) as usize].1 += 1);
    }
    bars.extend(Some((None, rows.len() - values().count())).filter(|bar| bar.1 > 0));
    bars
}

pub fn panel_ui(editor: &mut Editor, ui: &mut Ui) {
    let query = &mut editor.workbench.query;
    widgets::caption(ui, "Spread");
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.set_max_width(ui.available_width() - 4.0);
        (
            ui.spacing_mut().item_spacing.y,
            ui.spacing_mut().interact_size.y,
        ) = (2.0, 14.0);
        for metric in Metric::ALL {
            let chosen = query
                .bands
                .iter()
                .find(|band| band.0 == metric)
                .map(|band| band.1.clone());
            if let Some(band) =
                histogram_ui(ui, metric, &bars(query.rows(), metric), chosen.as_ref())
            {
                query.bands.retain(|band| band.0 != metric);
                query
                    .bands
                    .extend((Some(&band) != chosen.as_ref()).then_some((metric, band)));
            }
            ui.add_space(5.0);
        }
    });
}

/// Returns the band that is clicked.
fn histogram_ui(
    ui: &mut Ui,
    metric: Metric,
    bars: &[(Band, usize)],
    chosen: Option<&Band>,
) -> Option<Band> {
    let mut bands = bars.iter().filter_map(|bar| bar.0.as_ref());
    let span = bands
        .next()
        .map(|first| (*first.start(), *bands.next_back().unwrap_or(first).end()));
    ui.horizontal(|ui| {
        ui.label(metric.name()).on_hover_text(metric.meaning());
        let text = match span {
            Some((least, most)) if least == most && bars.len() == 1 => {
                format!("always {}", number(least))
            }
            Some((least, most)) => format!("{} to {}", number(least), number(most)),
            None => "none".to_owned(),
        };
        widgets::sides(ui, |ui| drop(ui.label(RichText::new(text).small().weak())));
    });
    let tallest = bars
        .iter()
        .map(|bar| bar.1)
        .max()
        .filter(|_| bars.len() > 1)?;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::hover());
    ui.painter()
        .rect_filled(rect, 2, ui.visuals().extreme_bg_color);
    let (width, mut clicked) = (rect.width() / bars.len() as f32, None);
    for (place, (band, seeds)) in bars.iter().enumerate().filter(|(_, bar)| bar.1 > 0) {
        let column = Rect::from_min_size(
            rect.min + vec2(place as f32 * width, 0.0),
            vec2(width, rect.height()),
        );
        let (response, name) = (
            ui.interact(column, ui.scope_id().with((metric, place)), Sense::CLICK),
            band_text(metric, band),
        );
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
        if chosen == Some(band) || response.hovered() {
            ui.painter()
                .rect_filled(column, 0, ui.visuals().widgets.hovered.bg_fill);
        }
        let colour = match band {
            _ if chosen == Some(band) => ui.visuals().strong_text_color(),
            None => ui.visuals().error_fg_color,
            Some(_) => style::good(ui).gamma_multiply(0.8),
        };
        // One seed in a thousand is what a tester looks for, so no bar is too low to see.
        let height = (*seeds as f32 / tallest as f32 * (rect.height() - 2.0)).max(3.0);
        ui.painter().rect_filled(
            column
                .with_min_y(rect.bottom() - height)
                .shrink2(vec2(0.5, 0.0)),
            0,
            colour,
        );
        if response
            .on_hover_text(format!(
                "{name} on {}. Click to filter.",
                count(*seeds, "seed")
            ))
            .clicked()
        {
            clicked = Some(band.clone());
        }
    }
    clicked
}
