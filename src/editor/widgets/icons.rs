//! Icons drawn as shapes, which are sharp at any scale and need no glyphs.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

/// Figures on a square of 16 by 16, parted by `|`. Each is a letter and numbers: `l` a line through points,
/// `p` a closed one, `f` a filled convex one, and `o` a ring or `d` a dot by its centre and radius.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Icon(&'static str);

pub const BRUSH: Icon = Icon("p 13 1 15 3 8.5 10 6 7.5|f 5 9 7 11 6 13.5 1 15 2.5 10.5");
pub const ERASER: Icon =
    Icon("p 9.5 2 15 7.5 8.5 14 5 14 1.5 10|f 5.5 6 11 11.5 8.5 14 5 14 1.5 10|l 8 14 15 14");
pub const LINE: Icon = Icon("l 3 13 13 3|d 3 13 2|d 13 3 2");
pub const SHAPE: Icon = Icon("p 1.5 1.5 10.5 1.5 10.5 10.5 1.5 10.5|d 10.5 10.5 4.7");
pub const FILL: Icon =
    Icon("p 7 2.5 12.5 8 6.5 14 1 8.5|f 1.5 8.5 12 8.5 6.5 14|l 4.5 0.5 8 4|d 14.3 13 1.7");
pub const PICK: Icon =
    Icon("l 9 4.5 2.5 11 1.5 14.5 5 13.5 11.5 7|l 7.5 3 13 8.5|f 12 0.8 15.2 4 12 7.2 8.8 4");
pub const SELECT: Icon = Icon(
    "l 1.5 4.5 1.5 1.5 4.5 1.5|l 11.5 1.5 14.5 1.5 14.5 4.5|l 14.5 11.5 14.5 14.5 11.5 14.5|l 4.5 14.5 1.5 14.5 1.5 11.5|\
     l 6.7 1.5 9.3 1.5|l 6.7 14.5 9.3 14.5|l 1.5 6.7 1.5 9.3|l 14.5 6.7 14.5 9.3",
);
pub const WAND: Icon =
    Icon("f 1 13.5 8 6.5 9.5 8 2.5 15|l 11.5 0.5 11.5 8|l 7.7 4.3 15.3 4.3|d 5 3 1|d 13 11.5 1");
pub const ROOM: Icon =
    Icon("p 5 1.5 11 1.5 11 5 14.5 5 14.5 14.5 6 14.5 6 11 1.5 11 1.5 5 5 5|d 8.5 8 1.8");
pub const LINK: Icon = Icon(
    "p 1 1.5 6.5 1.5 6.5 7 1 7|p 9.5 9 15 9 15 14.5 9.5 14.5|l 3.7 7 3.7 11.8 9 11.8|l 6.5 9.5 9 11.8 6.5 14",
);
pub const PIN: Icon = Icon("f 5 1 11 1 11 8 5 8|f 2.5 8 13.5 8 13.5 10 2.5 10|l 8 10 8 15.5");
pub const EYE: Icon = Icon("p 1 8 4.5 4.3 8 3.3 11.5 4.3 15 8 11.5 11.7 8 12.7 4.5 11.7|d 8 8 2.4");
pub const SHUT_EYE: Icon =
    Icon("l 1 7 4.5 10 8 11 11.5 10 15 7|l 4.5 10 3 13|l 8 11 8 14|l 11.5 10 13 13");
pub const LOCKED: Icon = Icon("f 3 7 13 7 13 15 3 15|l 5 7 5 4 6.3 2 9.7 2 11 4 11 7");
pub const UNLOCKED: Icon = Icon("p 3 7.5 13 7.5 13 14.5 3 14.5|l 5 7 5 4 6.3 2 9.7 2 11 3.8");
pub const FOLDED: Icon = Icon("f 5 3.5 12 8 5 12.5");
pub const UNFOLDED: Icon = Icon("f 3.5 5 12.5 5 8 12");
pub const RAISE: Icon = Icon("f 3.5 11 8 4 12.5 11");
pub const TILE: Icon = Icon(
    "p 1.5 1.5 14.5 1.5 14.5 14.5 1.5 14.5|f 1.5 1.5 8 1.5 8 8 1.5 8|f 8 8 14.5 8 14.5 14.5 8 14.5",
);
pub const DOOR: Icon = Icon("l 3.5 14.5 3.5 1.5 12.5 1.5 12.5 14.5|l 1 14.5 15 14.5|d 9.8 8.5 1.2");
pub const MARKER: Icon = Icon("l 3.5 1 3.5 15|f 3.5 1.5 14 5.2 3.5 9");
pub const ZONE: Icon =
    Icon("l 2.5 13 5 4 11 11 13.5 3|d 2.5 13 1.9|d 5 4 1.9|d 11 11 1.9|d 13.5 3 1.9");
pub const WIRE: Icon = Icon("d 3 13 2.3|l 3 13 11 5|f 14.5 1.5 12.8 8.2 7.8 3.2");
pub const WHY: Icon =
    Icon("o 8 8 7|l 5.6 6.2 6.2 4.6 8 3.9 9.8 4.6 10.3 6.2 9.4 7.5 8 8.4 8 9.7|d 8 12 1");
pub const PREVIOUS: Icon = Icon("f 11 3 11 13 4 8");
pub const NEXT: Icon = Icon("f 5 3 12 8 5 13");
pub const PLAY: Icon = Icon("f 3.5 1.5 14 8 3.5 14.5");
pub const PAUSE: Icon = Icon("f 3 2 6.5 2 6.5 14 3 14|f 9.5 2 13 2 13 14 9.5 14");
pub const STEP_BACK: Icon = Icon("l 10.5 3 5.5 8 10.5 13");
pub const STEP_ON: Icon = Icon("l 5.5 3 10.5 8 5.5 13");
pub const ROOM_BACK: Icon = Icon("l 8 3 3 8 8 13|l 13 3 8 8 13 13");
pub const ROOM_ON: Icon = Icon("l 8 3 13 8 8 13|l 3 3 8 8 3 13");
pub const STAGE_BACK: Icon = Icon("f 13 3 13 13 5 8|l 3.5 3 3.5 13");
pub const STAGE_ON: Icon = Icon("f 3 3 11 8 3 13|l 12.5 3 12.5 13");
pub const DICE: Icon = Icon(
    "p 1.5 1.5 14.5 1.5 14.5 14.5 1.5 14.5|d 5 5 1.3|d 8 8 1.3|d 11 11 1.3|d 11 5 1.3|d 5 11 1.3",
);
pub const STAR: Icon =
    Icon("p 8 1.2 10 6 15 6.3 11.1 9.6 12.4 14.5 8 11.8 3.6 14.5 4.9 9.6 1 6.3 6 6");
pub const STARRED: Icon = Icon(
    "f 8 0.5 11.3 9.8 8 12 4.7 9.8|f 0.5 6 15.5 6 8 12|f 6 6 10 10.7 3.2 15|f 10 6 12.8 15 6 10.7",
);
pub const COMPARE: Icon = Icon("p 1.5 3 6.5 3 6.5 13 1.5 13|f 9 2.5 15 2.5 15 13.5 9 13.5");
pub const CROSS: Icon = Icon("l 3.5 3.5 12.5 12.5|l 12.5 3.5 3.5 12.5");
pub const TICK: Icon = Icon("l 2.5 8.5 6.5 12.5 13.5 3.5");
pub const PLUS: Icon = Icon("l 8 3 8 13|l 3 8 13 8");
pub const MINUS: Icon = Icon("l 3 8 13 8");
pub const WARNING: Icon = Icon("p 8 1.5 15 14 1 14|l 8 6 8 9.8|d 8 11.8 0.9");
pub const UNDO: Icon =
    Icon("l 3 6 10 6 12.7 7.2 13.7 9.5 12.7 11.8 10 13 6 13|l 6 2.5 2.5 6 6 9.5");
pub const REDO: Icon =
    Icon("l 13 6 6 6 3.3 7.2 2.3 9.5 3.3 11.8 6 13 10 13|l 10 2.5 13.5 6 10 9.5");
pub const LEFT_RIGHT: Icon = Icon("l 8 1 8 15|f 6 4 6 12 0.5 12|p 10.3 4.5 15 11.5 10.3 11.5");
pub const TOP_BOTTOM: Icon = Icon("l 1 8 15 8|f 4 6 12 0.5 12 6|p 4.5 10.3 11.5 10.3 11.5 15");
pub const ROTATE: Icon = Icon(
    "l 13 10.5 11 13 8 13.8 4.5 12.6 2.5 9.5 2.8 6 5 3.4 8.5 2.7 12.5 5.2|l 13.3 1.5 13.3 5.8 9 5.8",
);

impl Icon {
    pub fn paint(self, painter: &Painter, rect: Rect, colour: Color32) {
        let unit = rect.width() / 16.0;
        let stroke = Stroke::new(1.4 * unit.max(0.9), colour);
        for figure in self.0.split('|') {
            let numbers: Vec<f32> = figure[1..]
                .split_whitespace()
                .filter_map(|number| number.parse().ok())
                .collect();
            let points: Vec<Pos2> = numbers
                .chunks_exact(2)
                .map(|at| rect.min + unit * vec2(at[0], at[1]))
                .collect();
            painter.add(match &figure[..1] {
                "l" => Shape::line(points, stroke),
                "p" => Shape::closed_line(points, stroke),
                "f" => Shape::convex_polygon(points, colour, Stroke::NONE),
                "o" => Shape::circle_stroke(points[0], unit * numbers[2], stroke),
                _ => Shape::circle_filled(points[0], unit * numbers[2], colour),
            });
        }
    }
}
