//! The seeds that were found, as cards.

use egui::{Align2, FontId, Rect, ScrollArea, TextureHandle, Ui, UiBuilder, Vec2, vec2};

use crate::condition::Metric;
use crate::editor::{Editor, View, icons, widgets};
use crate::level::Level;
use crate::live::{Row, Seeds, Thumbnails};
use crate::words::number;

const GAP: f32 = 6.0;
const CAPTION: f32 = 42.0;

#[derive(Clone, Copy, Default)]
pub struct Order {
    /// None goes by seed.
    pub metric: Option<Metric>,
    pub descending: bool,
}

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

/// Lays itself out from right to left.
pub fn order_ui(gallery: &mut Gallery, ui: &mut Ui) {
    ui.spacing_mut().slider_width = 80.0;
    let size = ui.add(egui::Slider::new(&mut gallery.card_width, 130.0..=420.0).show_value(false));
    size.labelled_by(ui.weak("Size").id)
        .on_hover_text("The size of the pictures.");
    ui.add_space(10.0);
    let order = &mut gallery.order;
    ui.checkbox(&mut order.descending, "Largest first")
        .on_hover_text("Turn the order round.");
    let name = |row: usize| {
        row.checked_sub(1)
            .map_or("seed", |metric| Metric::ALL[metric].name())
            .to_owned()
    };
    if let Some(row) = widgets::list(
        ui,
        "Sort by",
        Some(order.metric.map_or(0, |metric| metric as usize + 1)),
        Metric::ALL.len() + 1,
        name,
    ) {
        order.metric = row.checked_sub(1).map(|metric| Metric::ALL[metric]);
    }
    ui.weak("Sort by");
}

pub fn value_text(value: Option<u32>) -> String {
    value.map_or_else(|| "none".to_owned(), number)
}

pub fn grid_ui(editor: &mut Editor, ui: &mut Ui) {
    let (level, order) = (editor.level().clone(), editor.workbench.gallery.order);
    let mut rows: Vec<&Row> = editor.workbench.query.sifted().collect();
    rows.sort_by_key(|row| {
        let value = order
            .metric
            .map_or(Some(row.seed), |metric| row.metrics[metric])
            .map(i64::from);
        value.map_or(
            i64::MAX,
            |value| if order.descending { -value } else { value },
        )
    });
    if rows.is_empty() {
        let is_searching = editor.workbench.query.found.progress().is_some();
        ui.centered_and_justified(|ui| {
            ui.label(if is_searching {
                "Searching…"
            } else {
                "No seed matches."
            })
        });
        return;
    }
    let room = ui.available_rect_before_wrap().shrink(GAP);
    let columns = (((room.width() + GAP) / (editor.workbench.gallery.card_width + GAP)).round()
        as usize)
        .max(1);
    let width = ((room.width() - 6.0 + GAP) / columns as f32 - GAP).floor();
    let card = vec2(
        width,
        (width * level.size().height as f32 / level.size().width as f32)
            .clamp(40.0, 1.3 * width.max(40.0))
            .round()
            + CAPTION,
    );
    let order: Vec<u32> = rows.iter().map(|row| row.seed).collect();
    let mut ui = ui.new_child(UiBuilder::new().max_rect(room));
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    ScrollArea::vertical().auto_shrink(false).show_rows(
        &mut ui,
        card.y,
        order.len().div_ceil(columns),
        |ui, lines| {
            let shown = &order
                [(lines.start * columns).min(order.len())..(lines.end * columns).min(order.len())];
            super::refresh(
                &mut editor.workbench.gallery.thumbnails,
                ui,
                (&editor.live.crew, &editor.themes.theme),
                &level,
                card.max_elem(),
                shown,
            );
            for line in shown.chunks(columns) {
                ui.horizontal(|ui| {
                    for &seed in line {
                        let rows = editor.workbench.query.rows();
                        let row = rows[rows.partition_point(|row| row.seed < seed)].clone();
                        ui.push_id(seed, |ui| card_ui(editor, ui, &level, &row, card));
                    }
                });
            }
        },
    );
}

fn card_ui(editor: &mut Editor, ui: &mut Ui, level: &Level, row: &Row, size: Vec2) {
    let (seed, gallery) = (row.seed, &editor.workbench.gallery);
    ui.painter().rect_filled(
        Rect::from_min_size(ui.cursor().min, size),
        4,
        ui.visuals().panel_fill,
    );
    let response = widgets::area_button(ui, size, &format!("Seed {seed}"), seed == level.seed);
    let (picture, caption) = response
        .rect
        .shrink(4.0)
        .split_top_bottom_at_y(response.rect.bottom() - CAPTION);
    super::picture(
        ui,
        picture,
        gallery
            .thumbnails
            .get(seed)
            .map(|thumbnail| &thumbnail.texture),
        !row.failed.is_empty(),
    );
    let (painter, visuals) = (ui.painter_at(caption), ui.visuals());
    painter.text(
        caption.min + vec2(2.0, 4.0),
        Align2::LEFT_TOP,
        seed,
        FontId::proportional(14.0),
        visuals.strong_text_color(),
    );
    let usual = [Metric::Path, Metric::Rooms, Metric::Doors]
        .into_iter()
        .filter(|&metric| Some(metric) != gallery.order.metric);
    let figures = gallery
        .order
        .metric
        .into_iter()
        .chain(usual)
        .take(if size.x < 165.0 { 2 } else { 3 });
    let figures: Vec<String> = figures
        .map(|metric| format!("{} {}", metric.name(), value_text(row.metrics[metric])))
        .collect();
    let (line, colour) = match row
        .failed
        .first()
        .and_then(|&check| level.checks.get(check))
    {
        Some(check) => (
            format!("fails {}", widgets::brief(check)),
            visuals.error_fg_color,
        ),
        None => (figures.join(" · "), visuals.text_color()),
    };
    painter.text(
        caption.left_bottom() + vec2(2.0, 0.0),
        Align2::LEFT_BOTTOM,
        line,
        FontId::proportional(11.0),
        colour,
    );

    let mut buttons = ui.new_child(
        UiBuilder::new()
            .max_rect(caption.with_max_y(caption.top() + 24.0))
            .layout(egui::Layout::right_to_left(egui::Align::Center)),
    );
    buttons.spacing_mut().item_spacing.x = 0.0;
    let is_starred = level.stars.iter().any(|star| star.seed == seed);
    let star = widgets::icon_button(
        &mut buttons,
        if is_starred {
            icons::STARRED
        } else {
            icons::STAR
        },
        &format!("Star seed {seed}"),
        21.0,
        false,
    );
    if star
        .on_hover_text("Keep this seed in the level, with a note.")
        .clicked()
    {
        editor.toggle_star(seed);
    }
    let (seeds, compare) = (
        Seeds {
            seed,
            ..Seeds::of(level)
        },
        &mut editor.workbench.compare,
    );
    let add = widgets::icon_button(
        &mut buttons,
        icons::COMPARE,
        &format!("Compare seed {seed}"),
        21.0,
        compare.has(seeds),
    );
    if add
        .on_hover_text("Add it to the seeds under Compare.")
        .clicked()
    {
        compare.toggle(seeds);
    }
    let response = response.on_hover_ui(|ui| details_ui(ui, level, row));
    if response.clicked() {
        editor.adopt(seed);
    }
    if response.double_clicked() {
        editor.show_view(View::Design);
    }
}

fn details_ui(ui: &mut Ui, level: &Level, row: &Row) {
    egui::Grid::new("metrics")
        .min_row_height(0.0)
        .show(ui, |ui| {
            for metric in Metric::ALL {
                ui.weak(metric.name());
                ui.label(value_text(row.metrics[metric]));
                ui.end_row();
            }
        });
    for check in row
        .failed
        .iter()
        .filter_map(|&check| level.checks.get(check))
        .take(8)
    {
        ui.colored_label(
            ui.visuals().error_fg_color,
            format!("fails {}", widgets::brief(check)),
        );
    }
}
