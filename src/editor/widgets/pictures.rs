//! Pictures as textures, and the thumbnails of seeds.

use std::sync::Arc;

use egui::{
    Color32, ColorImage, Context, Rect, StrokeKind, TextureFilter, TextureHandle, TextureOptions,
    Ui, Vec2,
};

use super::{icons, style};
use hedgerow_art::theme::{Picture, Theme};
use hedgerow_core::level::Level;
use hedgerow_document::live::{Thumbnails, Workers};

/// All of a texture.
pub const WHOLE: Rect = Rect {
    min: egui::Pos2::ZERO,
    max: egui::pos2(1.0, 1.0),
};

/// Pixels stay square when enlarged, and are averaged when shrunk.
const CRISP: TextureOptions = TextureOptions {
    minification: TextureFilter::Linear,
    ..TextureOptions::NEAREST
};

pub fn image(picture: &Picture) -> ColorImage {
    let pixels = picture.pixels.iter();
    // Most pictures are opaque, and then this is a plain copy.
    let colours = if is_opaque(picture) {
        pixels
            .map(|&[r, g, b, a]| Color32::from_rgba_premultiplied(r, g, b, a))
            .collect()
    } else {
        pixels
            .map(|&[r, g, b, a]| Color32::from_rgba_unmultiplied(r, g, b, a))
            .collect()
    };
    ColorImage::new([picture.width as usize, picture.height as usize], colours)
}

/// A loop without an early end, which the compiler runs on many pixels at once.
fn is_opaque(picture: &Picture) -> bool {
    let mut shared_bits = u32::MAX;
    for &pixel in picture.pixels.iter() {
        shared_bits &= u32::from_le_bytes(pixel);
    }
    let [.., alpha] = shared_bits.to_le_bytes();
    alpha == u8::MAX
}

/// Puts a picture into a texture, or into a new one.
pub fn upload(ctx: &Context, old: Option<TextureHandle>, image: ColorImage) -> TextureHandle {
    let Some(mut texture) = old else {
        return ctx.load_texture("map", image, CRISP);
    };
    texture.set(image, CRISP);
    texture
}

/// The largest rectangle of a shape that fits in the middle of another.
pub fn fitted(shape: Vec2, room: Rect) -> Rect {
    Rect::from_center_size(room.center(), shape * (room.size() / shape).min_elem())
}

/// Takes in the thumbnails that are ready, and asks for those of some seeds, about `side` points
/// large.
pub fn refresh_thumbnails(
    thumbnails: &mut Thumbnails<TextureHandle>,
    ui: &Ui,
    workers: &Workers,
    theme: &Arc<Theme>,
    level: &Level,
    side: f32,
    seeds: &[u32],
) {
    let ctx = ui.ctx().clone();
    let pixels = (side * ui.pixels_per_point() * 1.2) as u32;
    let pixels = pixels.next_power_of_two().clamp(64, 1024);
    thumbnails.want(workers, (level, theme), pixels, seeds, move |picture| {
        upload(&ctx, None, image(&picture))
    });
}

/// A seed's thumbnail, with a sign if a check fails on it.
pub fn picture(ui: &Ui, room: Rect, texture: Option<&TextureHandle>, fails: bool) {
    let painter = ui.painter();
    let Some(texture) = texture else {
        painter.rect_filled(room, 2, style::backdrop(ui));
        return;
    };
    let rect = fitted(texture.resolution_vec2(), room);
    painter.image(texture.id(), rect, WHOLE, Color32::WHITE);
    if fails {
        let sign = Rect::from_min_size(rect.min, Vec2::splat(20.0));
        painter.rect_stroke(rect, 0, (2.0, style::ROSE), StrokeKind::Inside);
        painter.rect_filled(sign, 0, style::ROSE);
        icons::WARNING.paint(painter, sign.shrink(3.0), style::INK);
    }
}
