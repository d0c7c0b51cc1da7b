//! The pattern of the picked rule, large enough to click on.

use egui::{Sense, Ui, Vec2};

use crate::editor::commands::ViewContext;
use crate::editor::widgets;
use hedgerow_art::rules::{Demand, FLOOR, Pattern, Rulebook, TUNNEL, WALL};
use hedgerow_core::grid::Cell;
use hedgerow_core::level::Text;
use hedgerow_core::words::capitalised;
use hedgerow_document::document::theme::edits;

/// The grid takes half of its panel, between these sides.
const SIDES: (f32, f32) = (126.0, 180.0);

#[derive(Default)]
pub struct PatternEditor {
    /// How far the grid reaches past the middle, unless the pattern itself reaches further.
    pub reach: i32,
    /// What a click asks for, unless that is wall.
    value: Option<Text>,
}

/// All that a cell can be: its kinds, the theme's grounds, and then the level's.
pub fn values(cx: &ViewContext, book: &Rulebook) -> Vec<(Text, String)> {
    let mut values = Vec::from([WALL, FLOOR, TUNNEL].map(Text::from));
    let of_level = cx.kit().grounds().iter().map(|ground| ground.name.clone());
    for value in book.values().into_iter().chain(of_level) {
        if !values.contains(&value) {
            values.push(value);
        }
    }
    values
        .into_iter()
        .map(|value| (value.clone(), capitalised(&value)))
        .collect()
}

fn step_name(step: Cell) -> String {
    let way = |by: i32, less: &str, more: &str| {
        (by != 0).then(|| format!("{} {}", by.abs(), if by < 0 { less } else { more }))
    };
    let ways: Vec<String> = way(step.x, "left", "right")
        .into_iter()
        .chain(way(step.y, "up", "down"))
        .collect();
    match ways.is_empty() {
        true => "The cell itself".to_owned(),
        false => format!("The cell {}", ways.join(" and ")),
    }
}

impl PatternEditor {
    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext, book: &Rulebook, pattern: &mut Pattern) {
        // The grid stays as large when its outermost demand is taken away.
        self.reach = self.reach.max(pattern.reach()).max(1);
        let value = self.value.clone().unwrap_or(WALL.into());
        ui.horizontal_top(|ui| {
            self.grid_ui(ui, pattern, &value);
            ui.add_space(2.0);
            ui.vertical(|ui| {
                self.size_ui(ui, pattern);
                if let Some(value) =
                    widgets::named(ui, "A click asks for", &value, &values(cx, book))
                {
                    self.value = Some(value);
                }
                ui.spacing_mut().interact_size.y = 15.0;
                for demand in [Some(Demand::is(&value)), Some(Demand::is_not(&value)), None] {
                    ui.horizontal(|ui| {
                        let (rect, _) = ui.allocate_exact_size(Vec2::splat(13.0), Sense::hover());
                        widgets::paint_demand(ui, rect, demand.as_ref());
                        let text =
                            widgets::demand_text(demand.as_ref()).replace("Anything but", "Not");
                        widgets::line(ui, egui::RichText::new(text).weak());
                    });
                }
            });
        });
    }

    fn size_ui(&mut self, ui: &mut Ui, pattern: &mut Pattern) {
        let sizes: Vec<_> = (1..=Pattern::MAX_REACH)
            .map(|reach| (reach, format!("{0}×{0}", 2 * reach + 1)))
            .collect();
        if let Some(reach) = widgets::named(ui, "Size of the pattern", &self.reach, &sizes) {
            self.reach = reach;
            pattern
                .0
                .retain(|step, _| step.x.abs().max(step.y.abs()) <= reach);
        }
    }

    fn grid_ui(&self, ui: &mut Ui, pattern: &mut Pattern, value: &str) {
        let side = (ui.available_width() / 2.0).clamp(SIDES.0, SIDES.1);
        let (square, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        widgets::paint_pattern(ui, pattern, self.reach, square);
        for (step, rect) in widgets::pattern_cells(self.reach, square) {
            let cell = ui.interact(rect.expand(0.5), ui.scope_id().with(step), Sense::click());
            cell.widget_info(|| {
                egui::WidgetInfo::labeled(egui::Role::Button, true, step_name(step))
            });
            if cell.hovered() || cell.has_focus() {
                ui.painter().rect_stroke(
                    rect,
                    1,
                    (1.5, ui.visuals().strong_text_color()),
                    egui::StrokeKind::Inside,
                );
            }
            if cell.secondary_clicked() {
                pattern.0.remove(&step);
            } else if cell.clicked() && ui.input(|input| input.modifiers.shift) {
                edits::toggle_value(pattern, step, value);
            } else if cell.clicked() {
                edits::cycle(pattern, step, value);
            }
            cell.on_hover_ui(|ui| {
                ui.strong(widgets::demand_text(pattern.0.get(&step)));
                ui.label(
                    "Click to cycle, and right-click to clear. Shift-click allows one more value.",
                );
            });
        }
    }
}
