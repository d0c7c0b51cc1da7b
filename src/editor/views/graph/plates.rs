//! The plates of the rooms' nodes. Copies are a stack of plates, a row has beads, and a pattern has a frame.

use egui::{Color32, Rect, Shape, Stroke, StrokeKind, Ui, pos2, vec2};

use crate::editor::widgets::style;
use hedgerow_core::level::{Amount, Room, RoomIndex};

/// How a drawn room stands in this frame.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub is_picked: bool,
    pub is_selected: bool,
    /// Whether this seed has none of the rooms that it stands for.
    pub is_absent: bool,
    /// Whether the picked `Any` could choose it, or one of the rooms that it stands for.
    pub could_be_chosen: bool,
    /// The first room of this seed that it stands for, whose colour it has in the table and on the map.
    pub first_made: Option<RoomIndex>,
}

pub struct Plate<'a> {
    pub room: &'a Room,
    pub rect: Rect,
    pub zoom: f32,
    pub hue: Color32,
    pub standing: Standing,
}

impl Plate<'_> {
    /// An optional room has a broken rim, and a room is hollow on a seed that leaves it out.
    pub fn paint(&self, ui: &Ui) {
        let Self { rect, standing, .. } = *self;
        let (painter, visuals) = (ui.painter(), ui.visuals());
        let mut fill = match (standing.is_absent, visuals.dark_mode) {
            (true, _) => style::backdrop(ui),
            (false, true) => visuals.widgets.inactive.bg_fill,
            (false, false) => visuals.extreme_bg_color,
        };
        if standing.could_be_chosen {
            fill = fill.lerp_to_gamma(style::LILAC, if visuals.dark_mode { 0.3 } else { 0.45 });
        }
        if self.room.count.is_some() {
            self.paint_stack(ui, fill);
        }
        if self.room.shape.pattern_name().is_some() {
            let frame = rect.expand((4.0 * self.zoom).max(2.0));
            painter.rect(
                frame,
                7,
                style::backdrop(ui),
                (1.5, self.hue_on_backdrop(ui)),
                StrokeKind::Middle,
            );
        }
        painter.rect_filled(rect, 4, fill);
        let (stripe, _) = rect.split_left_right_at_x(rect.left() + 4.0);
        painter.rect_filled(stripe, 2, self.hue);
        if self.room.chance.is_some() || standing.is_absent {
            // The dashes leave the left side open, because the stripe closes the frame there.
            let corners = [
                rect.left_top(),
                rect.right_top(),
                rect.right_bottom(),
                rect.left_bottom(),
            ];
            painter.extend(Shape::dashed_line(
                &corners,
                Stroke::new(1.0, visuals.text_color()),
                4.0,
                3.0,
            ));
        }
        let rims = [
            (standing.is_picked, style::picked(ui)),
            (standing.is_selected, style::SKY),
            (standing.could_be_chosen, style::chosen(ui)),
        ];
        if let Some((_, colour)) = rims.into_iter().find(|&(is_wanted, _)| is_wanted) {
            painter.rect_stroke(rect, 4, (2.0, colour), StrokeKind::Outside);
        }
        if let Some(row) = self.room.row {
            self.paint_beads(ui, row);
        }
    }

    fn hue_on_backdrop(&self, ui: &Ui) -> Color32 {
        if ui.visuals().dark_mode {
            self.hue
        } else {
            self.hue.lerp_to_gamma(style::INK, 0.4)
        }
    }

    fn paint_stack(&self, ui: &Ui, fill: Color32) {
        let step = (4.0 * self.zoom).max(2.0);
        let rim = (1.0, ui.visuals().weak_text_color().gamma_multiply(0.6));
        for layer in [2.0, 1.0] {
            let plate = self.rect.translate(vec2(step, step) * layer);
            let fill = fill.lerp_to_gamma(style::backdrop(ui), 0.2 * layer);
            ui.painter().rect(plate, 4, fill, rim, StrokeKind::Inside);
        }
        ui.painter()
            .rect_stroke(self.rect, 4, rim, StrokeKind::Outside);
    }

    /// Along its top edge. A bead is full for a room that every seed has, and hollow for one that some have.
    fn paint_beads(&self, ui: &Ui, row: Amount) {
        const MOST_BEADS: u32 = 4;
        let radius = (3.8 * self.zoom).max(2.2);
        let beads = row.max.clamp(1, MOST_BEADS);
        let full = if row.min < row.max {
            row.min.min(beads - 1)
        } else {
            row.min
        };
        let middle = |bead: u32| {
            pos2(
                self.rect.left() + 4.0 + radius * (1.6 + 3.0 * bead as f32),
                self.rect.top() - 0.3 * radius,
            )
        };
        let colour = self.hue_on_backdrop(ui);
        ui.painter()
            .line_segment([middle(0), middle(beads - 1)], (1.5, colour));
        for bead in 0..beads {
            let fill = if bead < full {
                colour
            } else {
                style::backdrop(ui)
            };
            ui.painter()
                .circle(middle(bead), radius - 0.6, fill, (1.3, colour));
        }
    }
}
