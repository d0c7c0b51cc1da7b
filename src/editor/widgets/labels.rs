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
    /// What labels cover only if they have no other place.
    avoided: Vec<Rect>,
    shapes: Vec<Shape>,
}

impl Labels {
    /// The height of a label with the gap to the next, in points.
    pub const LINE: f32 = 18.0;

    pub fn new(painter: &Painter) -> Self {
        Self {
            painter: painter.clone(),
            taken: Vec::new(),
            avoided: Vec::new(),
            shapes: Vec::new(),
        }
    }

    /// Keeps later labels off a part of the screen.
    pub fn keep_clear(&mut self, rect: Rect) {
        if self.taken.len() < MOST_LABELS / 2 {
            self.taken.push(rect);
        }
    }

    /// Keeps later labels off a part of the screen, if they have another place to go.
    pub fn avoid(&mut self, rect: Rect) {
        if self.avoided.len() < MOST_LABELS {
            self.avoided.push(rect);
        }
    }

    /// Text on a dark plate. Returns whether there was room for it.
    pub fn place(&mut self, at: Pos2, align: Align2, text: &str) -> bool {
        self.place_at_best(&[at], align, text)
    }

    /// As [`Self::place`], at the first of the free places that covers the fewest of the things to avoid.
    pub fn place_at_best(&mut self, places: &[Pos2], align: Align2, text: &str) -> bool {
        if self.taken.len() >= MOST_LABELS {
            return false;
        }
        let font = FontId::proportional(11.0);
        let galley = self.painter.layout_no_wrap(brief(text), font, CHALK);
        let size = galley.size() + vec2(8.0, 3.0);
        let plates = places.iter().map(|&at| align.anchor_size(at, size));
        let free = plates.filter(|&plate| !self.taken.iter().any(|other| other.intersects(plate)));
        let covered = |plate: &Rect| {
            let avoided = self.avoided.iter();
            avoided.filter(|thing| thing.intersects(*plate)).count()
        };
        let Some(plate) = free.min_by_key(covered) else {
            return false;
        };
        self.taken.push(plate);
        let corner = plate.center() - galley.size() / 2.0;
        self.shapes.push(Shape::rect_filled(plate, 3, INK));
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

            labels.avoid(Rect::from_min_max(pos2(140.0, 40.0), pos2(160.0, 60.0)));
            let places = [pos2(150.0, 50.0), pos2(150.0, 100.0)];
            for expected in [places[1], places[0]] {
                assert!(labels.place_at_best(&places, Align2::CENTER_CENTER, "Shop"));
                assert!(labels.taken.last().unwrap().contains(expected));
            }
        });
        harness.step();
    }
}
