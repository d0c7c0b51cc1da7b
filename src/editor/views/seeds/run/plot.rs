//! A metric by depth: a line for the level's seed, over the spread and the mean of a range of seeds.

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rangef, Rect, Sense, Shape, Ui, Vec2, pos2, vec2,
};

use crate::editor::widgets::{self, style, value_text};
use hedgerow_core::words::{count, number};
use hedgerow_document::live::{FloorFigures, Profile};

/// With less room than this for a floor, only some floors have their figures written.
const LABEL_WIDTH: f32 = 40.0;

pub struct Plot<'a> {
    pub metric: &'a str,
    pub seed: u32,
    pub first_depth: usize,
    pub floors: usize,
    pub of_seed: Option<&'a Profile>,
    pub of_range: Option<&'a Profile>,
}

/// Where depths and values lie on the screen. Values begin at 0.
struct Axes {
    rect: Rect,
    floors: usize,
    top: f32,
}

impl Axes {
    fn floor_width(&self) -> f32 {
        self.rect.width() / self.floors as f32
    }

    fn point(&self, floor: usize, value: f32) -> Pos2 {
        let x = self.rect.left() + (floor as f32 + 0.5) * self.floor_width();
        pos2(
            x,
            self.rect.bottom() - self.rect.height() * value / self.top,
        )
    }

    fn is_labelled(&self, floor: usize) -> bool {
        floor.is_multiple_of((LABEL_WIDTH / self.floor_width()).ceil().max(1.0) as usize)
    }

    /// The stretches of a line, which is broken where a floor has no value.
    fn stretches(&self, profile: Option<&Profile>) -> Vec<[Pos2; 2]> {
        let point = |(floor, figures): (usize, &FloorFigures)| {
            Some(self.point(floor, figures.mean()? as f32))
        };
        let points = Vec::from_iter(floors_of(profile).map(point));
        points
            .windows(2)
            .filter_map(|ends| Some([ends[0]?, ends[1]?]))
            .collect()
    }
}

fn floors_of(profile: Option<&Profile>) -> impl Iterator<Item = (usize, &FloorFigures)> {
    profile
        .into_iter()
        .flat_map(|profile| &profile.floors)
        .enumerate()
}

fn write(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: impl ToString,
    colour: Color32,
) -> Rect {
    painter.text(at, anchor, text, FontId::proportional(11.0), colour)
}

impl Plot<'_> {
    pub fn ui(&self, ui: &mut Ui, size: Vec2) {
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, self.description()));
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 4, ui.visuals().panel_fill);
        let spans = floors_of(self.of_seed).chain(floors_of(self.of_range));
        let top = spans.filter_map(|(_, figures)| Some(figures.span?.1)).max();
        let axes = Axes {
            rect: rect
                .with_min_y(rect.top() + 46.0)
                .with_max_y(rect.bottom() - 20.0),
            floors: self.floors,
            top: top.unwrap_or(0).max(1) as f32,
        };
        self.paint_legend(ui, &painter, rect);
        self.paint_range(ui, &painter, &axes);
        self.paint_seed(ui, &painter, &axes);
        if let Some(pointer) = response.hover_pos() {
            let floor = ((pointer.x - rect.left()) / axes.floor_width()) as usize;
            response.on_hover_text_at_pointer(self.figures_of(floor.min(self.floors - 1)));
        }
    }

    /// Puts the plot into words for screen readers.
    fn description(&self) -> String {
        let values =
            floors_of(self.of_seed).map(|(_, figures)| value_text(figures.span.map(|span| span.0)));
        format!(
            "{} by depth: {}",
            self.metric,
            Vec::from_iter(values).join(", ")
        )
    }

    fn figures_of(&self, floor: usize) -> String {
        let mut text = format!("Depth {}", self.first_depth + floor);
        if let Some(own) = self.of_seed {
            let value = value_text(own.floors[floor].span.map(|span| span.0));
            text += &format!("\nSeed {}: {value}", self.seed);
        }
        if let Some(range) = self.of_range
            && let Some(((least, most), mean)) =
                range.floors[floor].span.zip(range.floors[floor].mean())
        {
            let seeds = count(range.tried, "seed");
            text += &format!(
                "\n{seeds}: {} to {}, and {mean:.1} on average",
                number(least),
                number(most)
            );
        }
        text
    }

    fn paint_legend(&self, ui: &Ui, painter: &Painter, rect: Rect) {
        let visuals = ui.visuals();
        let title = painter.text(
            rect.left_top() + vec2(8.0, 14.0),
            Align2::LEFT_CENTER,
            widgets::brief(self.metric),
            FontId::proportional(14.0),
            visuals.strong_text_color(),
        );
        let mut at = title.right_center() + vec2(16.0, 0.0);
        let mut entry = |text: &str, sign: &dyn Fn([Pos2; 2])| {
            sign([at, at + vec2(16.0, 0.0)]);
            let label = write(
                painter,
                at + vec2(21.0, 0.0),
                Align2::LEFT_CENTER,
                text,
                visuals.text_color(),
            );
            at.x = label.right() + 14.0;
        };
        entry(&format!("seed {}", self.seed), &|ends| {
            painter.line_segment(ends, (2.0, style::good(ui)));
            painter.circle_filled(ends[0].lerp(ends[1], 0.5), 3.5, style::good(ui));
        });
        entry("mean", &|ends| paint_mean(ui, painter, ends));
        entry("least to most", &|ends| {
            painter.rect_filled(
                Rect::from_two_pos(ends[0], ends[1]).expand2(vec2(0.0, 5.0)),
                2,
                spread_colour(ui),
            );
        });
    }

    fn paint_range(&self, ui: &Ui, painter: &Painter, axes: &Axes) {
        let faint = ui.visuals().weak_text_color();
        painter.hline(
            axes.rect.x_range().shrink(6.0),
            axes.rect.bottom(),
            ui.visuals().widgets.noninteractive.bg_stroke,
        );
        for floor in (0..self.floors).filter(|&floor| axes.is_labelled(floor)) {
            write(
                painter,
                axes.point(floor, 0.0) + vec2(0.0, 4.0),
                Align2::CENTER_TOP,
                self.first_depth + floor,
                faint,
            );
        }
        let half_width = (0.2 * axes.floor_width()).clamp(0.5, 14.0);
        for (floor, figures) in floors_of(self.of_range) {
            if let Some((least, most)) = figures.span {
                let [low, high] = [least, most].map(|value| axes.point(floor, value as f32));
                let bar = Rect::from_x_y_ranges(
                    Rangef::point(low.x).expand(half_width),
                    high.y - 1.0..=low.y + 1.0,
                );
                painter.rect_filled(bar, 2, spread_colour(ui));
            }
        }
        for ends in axes.stretches(self.of_range) {
            paint_mean(ui, painter, ends);
        }
    }

    fn paint_seed(&self, ui: &Ui, painter: &Painter, axes: &Axes) {
        for ends in axes.stretches(self.of_seed) {
            painter.line_segment(ends, (2.0, style::good(ui)));
        }
        for (floor, figures) in
            floors_of(self.of_seed).filter(|&(floor, _)| axes.is_labelled(floor))
        {
            if let Some((value, _)) = figures.span {
                let point = axes.point(floor, value as f32);
                painter.circle_filled(point, 3.5, style::good(ui));
                // The plate keeps the dashes of the mean from striking the number through.
                let colour = ui.visuals().strong_text_color();
                let text =
                    painter.layout_no_wrap(number(value), FontId::proportional(11.0), colour);
                let plate = Align2::CENTER_BOTTOM.anchor_size(point - vec2(0.0, 6.0), text.size());
                painter.rect_filled(plate.expand2(vec2(2.0, 0.0)), 2, ui.visuals().panel_fill);
                painter.galley(plate.min, text, colour);
            }
        }
    }
}

fn spread_colour(ui: &Ui) -> Color32 {
    ui.visuals().weak_text_color().gamma_multiply(0.25)
}

fn paint_mean(ui: &Ui, painter: &Painter, ends: [Pos2; 2]) {
    painter.extend(Shape::dashed_line(
        &ends,
        (1.0, ui.visuals().text_color()),
        4.0,
        3.0,
    ));
}
