//! Markers as pixels over a picture of the map, which may be drawn a line at a time.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::markers::{MarkerArt, back_to_front};
use crate::theme::{Picture, Pixel, Theme, over};
use hedgerow_core::grid::{Area, Size};
use hedgerow_core::layout::PlacedMarker;

/// A picture, and the pixels of the map that it is stretched over.
pub struct Decal {
    picture: Rc<Picture>,
    place: Area,
}

impl Decal {
    /// Of markers on a map whose cells have `cell_px` pixels each way, in drawing order.
    pub fn of_markers(theme: &Theme, markers: &[PlacedMarker], cell_px: u32) -> Vec<Decal> {
        let mut pictures = FxHashMap::default();
        let mut decals = Vec::new();
        for marker in back_to_front(markers.iter()) {
            let art = MarkerArt::of(theme, marker, 0);
            let pixels = art.pixels(cell_px);
            let px = cell_px as i32;
            let corner = pixels
                .origin()
                .moved(marker.cell.x * px, marker.cell.y * px);
            let Size { width, height } = pixels.size();
            let picture = pictures.entry((art.look.clone(), width, height));
            let picture = picture.or_insert_with(|| {
                Rc::new(art.look.picture(theme).shrunk(width as u32, height as u32))
            });
            decals.push(Decal {
                picture: picture.clone(),
                place: Area::sized(corner, width, height),
            });
        }
        decals
    }

    pub fn rows(&self) -> Range<i32> {
        self.place.rows()
    }

    /// Draws its part of line `y` of the map, whose pixels have 3 or 4 channels.
    pub fn draw_on<const CHANNELS: usize>(&self, y: i32, line: &mut [[u8; CHANNELS]]) {
        let Self { picture, place } = self;
        if !place.rows().contains(&y) {
            return;
        }
        let source = |at: i32, stretched: i32, own: u32| {
            ((2 * i64::from(at) + 1) * i64::from(own) / (2 * i64::from(stretched))) as u32
        };
        let row = picture.row(source(y - place.top, place.height(), picture.height));
        for x in place.left.max(0)..place.right.min(line.len() as i32) {
            let top = row[source(x - place.left, place.width(), picture.width) as usize];
            let pixel = &mut line[x as usize];
            let mut under: Pixel = [255; 4];
            under[..CHANNELS].copy_from_slice(pixel);
            pixel.copy_from_slice(&over(top, under)[..CHANNELS]);
        }
    }
}

/// Draws markers on a picture of a whole map.
pub fn draw_markers(picture: &mut Picture, theme: &Theme, markers: &[PlacedMarker], cell_px: u32) {
    let width = picture.width as usize;
    for decal in Decal::of_markers(theme, markers, cell_px) {
        let rows = decal.rows();
        for y in rows.start.max(0)..rows.end.min(picture.height as i32) {
            decal.draw_on(y, &mut picture.pixels[y as usize * width..][..width]);
        }
    }
}
