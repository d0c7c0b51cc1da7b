//! The labels of one map in one frame, which never pile up.
//!
//! A label that would touch an earlier one is left out, so the most wanted are placed first. All
//! are painted together at the end, over whatever was drawn meanwhile.

use egui::{Align2, FontId, Painter, Pos2, Rect, Shape, vec2};

use super::brief;
use super::style::{CHALK, INK};

/// More could not be read, and each is compared with all before it.
const MOST_LABELS: usize = 600;

pub struct Labels {
    painter: Painter,
    taken: Vec<Rect>,
    shapes: Vec<Shape>,
}

impl Labels {
    /// The height of a label with the gap to the next, in points.
    pub const LINE: f32 = 18.0;

    pub fn new(painter: &Painter) -> Self {
        Self {
            painter: painter.clone(),
            taken: Vec::new(),
            shapes: Vec::new(),
        }
    }

    /// Keeps later labels off a part of the screen.
    pub fn keep_clear(&mut self, rect: Rect) {
        if self.taken.len() < MOST_LABELS / 2 {
            self.taken.push(rect);
        }
    }

    /// Text on a dark plate. Returns whether there was room for it.
    pub fn place(&mut self, at: Pos2, align: Align2, text: &str) -> bool {
        if self.taken.len() >= MOST_LABELS {
            return false;
        }
        let font = FontId::proportional(11.0);
        let galley = self.painter.layout_no_wrap(brief(text), font, CHALK);
        let plate = align.anchor_size(at, galley.size() + vec2(8.0, 3.0));
        if self.taken.iter().any(|other| other.intersects(plate)) {
            return false;
        }
        self.taken.push(plate);
        let corner = plate.center() - galley.size() / 2.0;
        self.shapes
            .push(Shape::rect_filled(plate, 3, INK.gamma_multiply(0.85)));
        self.shapes.push(Shape::galley(corner, galley, CHALK));
        true
    }

    /// Just over the middle of a rectangle's top.
    pub fn place_above(&mut self, rect: Rect, text: &str) {
        let at = rect.center_top() - vec2(0.0, 4.0);
        self.place(at, Align2::CENTER_BOTTOM, text);
    }

    pub fn paint(self) {
        self.painter.extend(self.shapes);
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;
    use egui_kittest::Harness;

    use super::*;

    #[test]
    fn a_label_gives_way_to_an_earlier_one() {
        let mut harness = Harness::new_ui(|ui| {
            let mut labels = Labels::new(ui.painter());
            labels.keep_clear(Rect::from_min_max(pos2(40.0, 190.0), pos2(60.0, 210.0)));
            let mut place = |x, y| labels.place(pos2(x, y), Align2::CENTER_CENTER, "Armoury");
            assert!(place(50.0, 50.0));
            assert!(!place(60.0, 55.0));
            assert!(place(50.0, 50.0 + Labels::LINE));
            assert!(!place(50.0, 200.0));
        });
        harness.step();
    }
}
