//! Small pictures of many seeds.

use hedgerow_art::scene::{self, Layer, MarkerArt, Tiles, Window};
use hedgerow_art::theme::{LETTER_HEIGHT, LETTER_WIDTH, Picture};
use hedgerow_art::tiling::Decorator;
use hedgerow_core::layout::Generated;
use hedgerow_core::level::MarkerKind;

/// The most starts, exits and keys that are drawn on one seed.
const MOST_MARKERS: usize = 64;

/// With smaller quarters than this, only the start, the exit and keys are shown.
const LEAST_PX_FOR_MARKERS: u32 = 2;

/// A picture of all that is in a level, of at most `most` pixels each way.
pub fn thumbnail(generated: &Generated, tiles: &mut Tiles, most: u32) -> Picture {
    let layout = &*generated.layout;
    let size = layout.size();
    let window = Window::of(
        layout,
        Decorator::new(generated.level.settings.looks.decor, size),
        size.area(),
        &tiles.theme,
    );
    let side = size.width.max(size.height) as u32;
    let shown = layout.inhabited();
    // All of the map is drawn, so a small part of a large one is enlarged only so far.
    let shown_side = (shown.width().max(shown.height()) as u32)
        .max(side / 3)
        .max(1);
    if most < 2 * shown_side {
        return scene::overview(&window, &tiles.theme, side.div_ceil(most) as i32);
    }
    // A part of the map is drawn too large and shrunk, so that those of all seeds come out alike in size.
    let px = if shown == size.area() {
        most / (2 * shown_side)
    } else {
        most.div_ceil(2 * shown_side)
    }
    .min(tiles.theme.quarter_px());
    let mut picture = tiles.render(&window, &Layer::PICTURE, px);
    if px >= LEAST_PX_FOR_MARKERS {
        scene::draw_markers(&mut picture, &tiles.theme, layout.markers(), 2 * px);
    }
    let side = (2 * px).max(12);
    let inset = (side / 2 - px) as i32;
    let markers = layout.markers().iter();
    let essential = markers
        .filter(|marker| marker.kind().is_single() || matches!(marker.kind(), MarkerKind::Key(_)));
    for marker in essential.take(MOST_MARKERS) {
        let art = MarkerArt::of(&tiles.theme, marker, 0);
        let sprite = art.look.picture(&tiles.theme).resized(side, side);
        picture.draw(
            &sprite,
            marker.cell.x * 2 * px as i32 - inset,
            marker.cell.y * 2 * px as i32 - inset,
        );
    }
    if shown == size.area() {
        return picture;
    }
    let [x, y, width, height] =
        [shown.left, shown.top, shown.width(), shown.height()].map(|cells| cells as u32 * 2 * px);
    let longest = width.max(height).max(most);
    let [small_width, small_height] = [width, height].map(|side| (side * most / longest).max(1));
    picture
        .cropped(x, y, width, height)
        .shrunk(small_width, small_height)
}

/// Thumbnails in rows, each over a caption.
#[derive(Default)]
pub struct ContactSheet(pub Vec<(Picture, String)>);

impl ContactSheet {
    /// The most seeds on a sheet.
    pub const MOST: usize = 144;
    pub const THUMBNAIL_PX: u32 = 384;

    pub fn picture(&self) -> Picture {
        const GAP: u32 = 10;
        let widest = self.0.iter().map(|(picture, caption)| {
            picture
                .width
                .max(caption.chars().count() as u32 * LETTER_WIDTH)
        });
        let width = widest.max().unwrap_or(0) + GAP;
        let height = self
            .0
            .iter()
            .map(|(picture, _)| picture.height)
            .max()
            .unwrap_or(0)
            + LETTER_HEIGHT
            + 3
            + GAP;
        let count = self.0.len().max(1) as u32;
        let columns = (count - 1).isqrt() + 1;
        let mut sheet = Picture::filled(
            columns * width + GAP,
            count.div_ceil(columns) * height + GAP,
            [27, 29, 34, 255],
        );
        for (place, (picture, caption)) in (0..).zip(&self.0) {
            let x = (GAP + place % columns * width) as i32;
            let y = (GAP + place / columns * height) as i32;
            sheet.draw(picture, x, y);
            sheet.write(
                caption,
                x,
                y + picture.height as i32 + 3,
                [230, 230, 220, 255],
            );
        }
        sheet
    }
}
