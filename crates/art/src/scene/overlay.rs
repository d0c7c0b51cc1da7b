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
    /// Makes the decals of some markers in drawing order, for a map whose cells have `cell_px` pixels each way.
    pub fn of_markers(theme: &Theme, markers: &[PlacedMarker], cell_px: u32) -> Vec<Decal> {
        let mut pictures = FxHashMap::default();
        let mut decals = Vec::new();
        for marker in back_to_front(markers.iter().filter(|marker| marker.has_picture())) {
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

    /// Its pixels on line `y` of a map that is so many pixels wide, each with its column.
    pub fn on_line(&self, y: i32, width: usize) -> impl Iterator<Item = (usize, Pixel)> {
        let Self { picture, place } = self;
        let source = |at: i32, stretched: i32, own: u32| {
            ((2 * i64::from(at) + 1) * i64::from(own) / (2 * i64::from(stretched))) as u32
        };
        let row = place
            .rows()
            .contains(&y)
            .then(|| picture.row(source(y - place.top, place.height(), picture.height)));
        row.into_iter().flat_map(move |row| {
            (place.left.max(0)..place.right.min(width as i32)).map(move |x| {
                let own_x = source(x - place.left, place.width(), picture.width);
                (x as usize, row[own_x as usize])
            })
        })
    }
}

/// Draws markers on a picture of a whole map.
pub fn draw_markers(picture: &mut Picture, theme: &Theme, markers: &[PlacedMarker], cell_px: u32) {
    let width = picture.width as usize;
    for decal in Decal::of_markers(theme, markers, cell_px) {
        let rows = decal.rows();
        for y in rows.start.max(0)..rows.end.min(picture.height as i32) {
            let line = &mut picture.pixels[y as usize * width..][..width];
            for (x, top) in decal.on_line(y, width) {
                line[x] = over(top, line[x]);
            }
        }
    }
}
