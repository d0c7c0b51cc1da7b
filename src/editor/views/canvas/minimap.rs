//! The whole map in a corner, while only a part is in view.

use egui::{
    Align2, Color32, ColorImage, Order, Pos2, Rect, Sense, StrokeKind, TextureHandle, TextureId,
    Ui, Vec2, vec2,
};

use crate::editor::widgets::style::{CHALK, INK, rgb};
use crate::editor::widgets::{self, Lens, WHOLE};
use hedgerow_art::theme::{Sprite, Theme};
use hedgerow_core::layout::{CellKind, Layout};
use hedgerow_document::document::MapPoint;
use hedgerow_document::live::Derived;

const SIDE: f32 = 132.0;
const MOST_SAMPLES: i32 = 192;
const TUNNEL: Color32 = rgb(0x966838);

#[derive(Default)]
pub struct Minimap {
    /// The serial of the layout, and the colours that it is shown in.
    made_for: Option<(u64, Tones)>,
    texture: Option<TextureHandle>,
}

#[derive(Clone, Copy, PartialEq)]
struct Tones {
    floor: Color32,
    wall: Color32,
}

impl Tones {
    fn of(theme: &Theme) -> Self {
        let tone = |sprite: Sprite| {
            let [r, g, b, _] = theme.tone(sprite);
            Color32::from_rgb(r, g, b)
        };
        Self {
            floor: tone(Sprite::Floor).lerp_to_gamma(CHALK, 0.25),
            wall: tone(Sprite::Grass).lerp_to_gamma(INK, 0.25),
        }
    }

    fn colour(self, kind: CellKind) -> Color32 {
        match kind {
            CellKind::Floor => self.floor,
            CellKind::Wall => self.wall,
            CellKind::Tunnel => TUNNEL,
        }
    }
}

impl Minimap {
    /// Returns the spot of the map that is pressed.
    pub fn ui(
        &mut self,
        ui: &Ui,
        lens: &Lens,
        derived: &Derived,
        theme: &Theme,
    ) -> Option<MapPoint> {
        let tones = Tones::of(theme);
        if self.made_for != Some((derived.serial, tones)) {
            let image = image(derived.report.layout(), tones);
            self.texture = Some(widgets::upload(ui.ctx(), None, image));
            self.made_for = Some((derived.serial, tones));
        }
        let texture = self.texture.as_ref()?.id();
        let area = egui::Area::new(egui::Id::unique("minimap"))
            .order(Order::Middle)
            .fade_in(false)
            .pivot(Align2::RIGHT_BOTTOM)
            .fixed_pos(lens.rect.max - Vec2::splat(10.0));
        area.show(ui.ctx(), |ui| picture_ui(ui, lens, texture))
            .inner
    }
}

fn picture_ui(ui: &mut Ui, lens: &Lens, texture: TextureId) -> Option<MapPoint> {
    let map = vec2(lens.size.width as f32, lens.size.height as f32);
    let room = Rect::from_min_size(Pos2::ZERO, Vec2::splat(SIDE));
    let size = widgets::fitted(map, room).size().max(Vec2::splat(10.0));
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Minimap"));

    let point = |x: i32, y: i32| rect.min + vec2(x as f32, y as f32) / map * size;
    let view = lens.view();
    let seen = Rect::from_min_max(point(view.left, view.top), point(view.right, view.bottom));
    let painter = ui.painter();
    painter.image(texture, rect, WHOLE, Color32::WHITE);
    painter.rect_stroke(rect, 0, (2.0, INK), StrokeKind::Outside);
    painter.rect_stroke(seen.expand(1.0), 0, (1.5, CHALK), StrokeKind::Middle);

    let Vec2 { x, y } = (response.interact_pointer_pos()? - rect.min) / size * map;
    Some(MapPoint { x, y })
}

fn image(layout: &Layout, tones: Tones) -> ColorImage {
    let size = layout.size();
    let longest = size.width.max(size.height);
    let samples = |side: i32| (side * longest.min(MOST_SAMPLES) / longest).max(1);
    let width = samples(size.width);
    let height = samples(size.height);
    let columns: Vec<usize> = (0..width)
        .map(|x| (x * size.width / width) as usize)
        .collect();
    let mut pixels = Vec::with_capacity((width * height) as usize);
    for y in 0..height {
        let row = layout.nodes.row(y * size.height / height);
        for &x in &columns {
            pixels.push(tones.colour(layout.kind_of_node(row[x])));
        }
    }
    ColorImage::new([width as usize, height as usize], pixels)
}
