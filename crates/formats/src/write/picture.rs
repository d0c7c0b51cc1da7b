//! The level as a PNG, written a band of rows at a time.
//!
//! Pixel art has few colours, and as a palette picture it is a quarter of the bytes to compress. The palette
//! comes first in the file, so the lines that have markers are drawn once beforehand, to learn the colours of their blends.

use std::io;

use rustc_hash::FxHashMap;

use hedgerow_art::export::bands::{bands, window};
use hedgerow_art::export::{MAX_CELL_PX, MAX_PIXELS};
use hedgerow_art::scene::{Decal, Layer, Tile, TileMap, Tiles};
use hedgerow_art::theme::{Pixel, over};
use hedgerow_core::grid::{Area, Size};
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{Error, Output, Progress};

pub fn check_size(size: Size, cell_px: u32) -> Result<(), Error> {
    let [width, height] =
        [size.width, size.height].map(|cells| cells as u128 * u128::from(cell_px));
    let most = ((MAX_PIXELS / size.cells() as u128).isqrt() as u32).min(MAX_CELL_PX);
    match cell_px {
        _ if width * height > MAX_PIXELS => Err(Error::new(format!(
            "the picture would be {width}×{height}, and the limit is 2^30 pixels; pass --cell-px {most} or less"
        ))),
        1..=MAX_CELL_PX => Ok(()),
        _ => Err(Error::new(format!(
            "the limit for --cell-px is 1 to {MAX_CELL_PX}"
        ))),
    }
}

fn compose(snapshot: &Snapshot, tiles: &mut Tiles, area: Area) -> TileMap {
    tiles.compose(&window(snapshot, area, &tiles.theme), &Layer::PICTURE)
}

pub fn write(
    snapshot: &Snapshot,
    tiles: &mut Tiles,
    cell_px: u32,
    with_markers: bool,
    progress: &Progress,
    out: Output,
) -> io::Result<()> {
    let size = snapshot.layout.size();
    let markers = if with_markers {
        snapshot.layout.markers()
    } else {
        &[]
    };
    let mut painter = Painter {
        snapshot,
        decals: Decal::of_markers(&tiles.theme, markers, cell_px),
        tiles,
        cell_px,
        progress,
    };
    let mut inks = painter.choose_inks()?;
    let mut encoder = png::Encoder::new(
        out,
        size.width as u32 * cell_px,
        size.height as u32 * cell_px,
    );
    match &inks.palette {
        Some(palette) => {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(palette.colours.concat());
        }
        None => encoder.set_color(png::ColorType::Rgb),
    }
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    painter.draw_lines(&mut inks, Some(&mut stream))?;
    stream.finish()?;
    Ok(writer.finish()?)
}

/// A cell of an odd size has quarters of four sizes, so a tile has a slot for each quarter that it can be.
fn slot(tile: Tile, column: usize, row: usize) -> usize {
    tile.0 as usize * 4 + row % 2 * 2 + column % 2
}

/// A tile with the width and height that it is drawn at.
type SizedTile = (Tile, u32, u32);

struct Painter<'a> {
    snapshot: &'a Snapshot,
    tiles: &'a mut Tiles,
    decals: Vec<Decal>,
    cell_px: u32,
    progress: &'a Progress,
}

impl Painter<'_> {
    /// The pixels of a cell's first and second half.
    fn halves(&self) -> [u32; 2] {
        [self.cell_px / 2, self.cell_px - self.cell_px / 2]
    }

    /// A palette if the whole picture fits one, and full colour if not.
    fn choose_inks(&mut self) -> io::Result<Inks> {
        let slots = self.used_slots()?;
        let mut inks = Inks::new(self.tiles, &slots, Some(Palette::default()));
        if inks.hold_all_colours() {
            // This adds the colours of the markers, which may overflow the palette.
            self.draw_lines(&mut inks, None)?;
        }
        if inks.hold_all_colours() {
            return Ok(inks);
        }
        Ok(Inks::new(self.tiles, &slots, None))
    }

    fn used_slots(&mut self) -> io::Result<Vec<Option<SizedTile>>> {
        let halves = self.halves();
        let mut slots = Vec::new();
        for area in bands(self.snapshot.layout.size()) {
            self.progress.reach(0, 1)?;
            let band = compose(self.snapshot, self.tiles, area);
            slots.resize(4 * self.tiles.count(), None);
            for (row, tiles) in band.rows().enumerate() {
                for (column, &tile) in tiles.iter().enumerate() {
                    slots[slot(tile, column, row)] =
                        Some((tile, halves[column % 2], halves[row % 2]));
                }
            }
        }
        Ok(slots)
    }

    /// Draws the lines into `file`. Without one, it draws only the lines that have markers, for their colours.
    fn draw_lines(&mut self, inks: &mut Inks, mut file: Option<Output>) -> io::Result<()> {
        let size = self.snapshot.layout.size();
        let (halves, cell_px) = (self.halves(), self.cell_px as i32);
        let mut line = Vec::new();
        for area in bands(size) {
            let lines = area.top * cell_px..area.bottom * cell_px;
            let is_in_band =
                |decal: &&Decal| decal.rows().start < lines.end && decal.rows().end > lines.start;
            let decals: Vec<&Decal> = self.decals.iter().filter(is_in_band).collect();
            if file.is_none() && decals.is_empty() {
                continue;
            }
            let band = compose(self.snapshot, self.tiles, area);
            let mut top = lines.start;
            for (tiles, row) in band.rows().zip(2 * area.top as usize..) {
                let rows_written = if file.is_some() { row } else { 0 };
                self.progress.reach(rows_written, 2 * size.height)?;
                let height = halves[row % 2] as i32;
                for y in top..top + height {
                    if file.is_none() && !decals.iter().any(|decal| decal.rows().contains(&y)) {
                        continue;
                    }
                    inks.fill_line(&mut line, tiles, row, (y - top) as usize, halves);
                    for decal in &decals {
                        inks.blend(decal, y, &mut line);
                    }
                    if let Some(file) = &mut file {
                        file.write_all(&line)?;
                    }
                }
                top += height;
            }
        }
        Ok(())
    }
}

type Colour = [u8; 3];

fn without_alpha([red, green, blue, _]: Pixel) -> Colour {
    [red, green, blue]
}

fn blended(top: Pixel, [red, green, blue]: Colour) -> Colour {
    without_alpha(over(top, [red, green, blue, 255]))
}

#[derive(Default)]
struct Palette {
    colours: Vec<Colour>,
    numbers: FxHashMap<Colour, u8>,
}

impl Palette {
    fn fits(&self) -> bool {
        self.colours.len() <= 256
    }

    /// Adds a colour that is new. The numbers mean nothing once the palette no longer fits.
    fn number(&mut self, colour: Colour) -> u8 {
        *self.numbers.entry(colour).or_insert_with(|| {
            self.colours.push(colour);
            (self.colours.len() - 1) as u8
        })
    }
}

/// The bytes of the file's pixels for each slot that the map uses.
struct Inks {
    bytes: Vec<Vec<u8>>,
    palette: Option<Palette>,
}

impl Inks {
    /// Without a palette, they are in full colour. With one, they are left unfinished as soon as it overflows.
    fn new(tiles: &mut Tiles, slots: &[Option<SizedTile>], palette: Option<Palette>) -> Self {
        let mut inks = Self {
            bytes: vec![Vec::new(); slots.len()],
            palette,
        };
        for (index, slot) in slots.iter().enumerate() {
            let Some((tile, width, height)) = *slot else {
                continue;
            };
            let bytes = &mut inks.bytes[index];
            for &pixel in &tiles.picture(tile, width, height).pixels {
                match &mut inks.palette {
                    Some(palette) => bytes.push(palette.number(without_alpha(pixel))),
                    None => bytes.extend(without_alpha(pixel)),
                }
            }
            if !inks.hold_all_colours() {
                break;
            }
        }
        inks
    }

    fn hold_all_colours(&self) -> bool {
        self.palette.as_ref().is_none_or(Palette::fits)
    }

    /// Makes `line` the line `y` of a row of tiles.
    fn fill_line(
        &self,
        line: &mut Vec<u8>,
        tiles: &[Tile],
        row: usize,
        y: usize,
        halves: [u32; 2],
    ) {
        let bytes_per_pixel = if self.palette.is_some() { 1 } else { 3 };
        line.clear();
        for (column, &tile) in tiles.iter().enumerate() {
            let width = halves[column % 2] as usize * bytes_per_pixel;
            line.extend_from_slice(&self.bytes[slot(tile, column, row)][y * width..][..width]);
        }
    }

    /// Draws a marker's part of line `y` of the map.
    fn blend(&mut self, decal: &Decal, y: i32, line: &mut [u8]) {
        match &mut self.palette {
            Some(palette) => {
                for (x, top) in decal.on_line(y, line.len()) {
                    let under = palette.colours[usize::from(line[x])];
                    line[x] = palette.number(blended(top, under));
                }
            }
            None => {
                let pixels: &mut [Colour] = line.as_chunks_mut().0;
                for (x, top) in decal.on_line(y, pixels.len()) {
                    pixels[x] = blended(top, pixels[x]);
                }
            }
        }
    }
}
