//! The whole map in a corner, while only a part is in view.

use egui::{
    Align2, Color32, ColorImage, Order, Rect, Sense, StrokeKind, TextureHandle, Ui, Vec2, vec2,
};

use super::textures::upload;
use super::{Camera, Lens};
use crate::document::Spot;
use crate::editor::style::{CHALK, INK, rgb};
use crate::editor::widgets::{self, WHOLE};
use crate::layout::Layout;
use crate::theme::{Sprite, Theme};

const SIDE: f32 = 132.0;
const MOST_SAMPLES: i32 = 192;

#[derive(Default)]
pub struct Minimap {
    /// With the serial of the layout and the colours that it shows.
    picture: Option<((u64, [Color32; 3]), TextureHandle)>,
}

fn image(layout: &Layout, tones: [Color32; 3]) -> ColorImage {
    let (size, longest) = (layout.size(), layout.width().max(layout.height()));
    let samples = |side: i32| (side * longest.min(MOST_SAMPLES) / longest).max(1);
    let (width, height) = (samples(size.width), samples(size.height));
    let columns: Vec<usize> = (0..width)
        .map(|x| (x * size.width / width) as usize)
        .collect();
    let mut pixels = Vec::with_capacity((width * height) as usize);
    for row in (0..height).map(|y| layout.nodes.row(y * size.height / height)) {
        pixels.extend(
            columns
                .iter()
                .map(|&x| tones[layout.kind_of_node(row[x]) as usize]),
        );
    }
    ColorImage::new([width as usize, height as usize], pixels)
}

impl Minimap {
    pub fn ui(
        &mut self,
        ui: &Ui,
        camera: &mut Camera,
        lens: &Lens,
        (serial, layout): (u64, &Layout),
        theme: &Theme,
    ) {
        let [floor, wall] = [Sprite::Floor, Sprite::Grass]
            .map(|sprite| theme.tone(sprite))
            .map(|[r, g, b, _]| Color32::from_rgb(r, g, b));
        let key = (
            serial,
            [
                floor.lerp_to_gamma(CHALK, 0.25),
                wall.lerp_to_gamma(INK, 0.25),
                rgb(0x966838),
            ],
        );
        let kept = self.picture.take().filter(|(old, _)| *old == key);
        let (_, texture) = self
            .picture
            .insert(kept.unwrap_or_else(|| (key, upload(ui.ctx(), None, image(layout, key.1)))));
        let map = vec2(lens.size.width as f32, lens.size.height as f32);
        let size = widgets::fitted(
            map,
            Rect::from_min_size(egui::Pos2::ZERO, Vec2::splat(SIDE)),
        )
        .size()
        .max(Vec2::splat(10.0));
        let area = egui::Area::new(egui::Id::unique("minimap"))
            .order(Order::Middle)
            .fade_in(false)
            .pivot(Align2::RIGHT_BOTTOM);
        area.fixed_pos(lens.rect.max - Vec2::splat(10.0))
            .show(ui.ctx(), |ui| {
                let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
                response
                    .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Minimap"));
                ui.painter()
                    .image(texture.id(), rect, WHOLE, Color32::WHITE);
                ui.painter()
                    .rect_stroke(rect, 0, (2.0, INK), StrokeKind::Outside);
                let point = |x: i32, y: i32| rect.min + vec2(x as f32, y as f32) / map * size;
                let view = lens.view();
                let seen =
                    Rect::from_min_max(point(view.left, view.top), point(view.right, view.bottom));
                ui.painter()
                    .rect_stroke(seen.expand(1.0), 0, (1.5, CHALK), StrokeKind::Middle);
                if let Some(pointer) = response.interact_pointer_pos() {
                    let Vec2 { x, y } = (pointer - rect.min) / size * map;
                    camera.look_at(Spot { x, y });
                }
            });
    }
}
