//! The level as a PNG, written a band of rows at a time.
//!
//! Pixel art has few colours, and as a palette picture it is a quarter of the bytes to compress. Markers
//! are blended over its lines, which takes full colour.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use hedgerow_art::export::bands::{bands, window};
use hedgerow_art::export::{MAX_CELL_PX, MAX_PIXELS};
use hedgerow_art::scene::{Decal, Layer, Tile, Tiles, Window};
use hedgerow_core::grid::Size;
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

/// The map in bands of rows, from the top.
fn windows(snapshot: &Snapshot) -> impl Iterator<Item = Window> {
    bands(snapshot.layout.size()).map(|band| window(snapshot, band))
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
    let halves = [cell_px / 2, cell_px - cell_px / 2];
    let markers = if with_markers {
        snapshot.layout.markers()
    } else {
        &[]
    };
    let decals = Decal::of_markers(&tiles.theme, markers, cell_px);
    let mut inks = Inks::survey(snapshot, tiles, halves, decals.is_empty(), progress)?;
    let mut encoder = png::Encoder::new(
        out,
        size.width as u32 * cell_px,
        size.height as u32 * cell_px,
    );
    match inks.palette.take() {
        Some(palette) => {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(palette);
        }
        None => encoder.set_color(png::ColorType::Rgb),
    }
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    let mut line = Vec::new();
    let mut row = 0;
    let mut lines_done = 0;
    for band in windows(snapshot) {
        let band_end = band.area.bottom * cell_px as i32;
        let is_in_band =
            |decal: &&Decal| decal.rows().start < band_end && decal.rows().end > lines_done;
        let decals: Vec<&Decal> = decals.iter().filter(is_in_band).collect();
        for tiles in tiles.compose(&band, &Layer::PICTURE).rows() {
            progress.reach(row, 2 * size.height)?;
            let quarters: Vec<&[u8]> = tiles
                .iter()
                .zip(0..)
                .map(|(&tile, column)| &*inks.bytes[slot(tile, column, row)])
                .collect();
            let height = halves[row % 2] as usize;
            for y in 0..height {
                line.clear();
                let widths = halves
                    .map(|half| half as usize * inks.per_pixel)
                    .into_iter()
                    .cycle();
                for (bytes, width) in quarters.iter().zip(widths) {
                    line.extend_from_slice(&bytes[y * width..][..width]);
                }
                for decal in &decals {
                    decal.draw_on::<3>(lines_done, line.as_chunks_mut().0);
                }
                stream.write_all(&line)?;
                lines_done += 1;
            }
            row += 1;
        }
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

/// A cell of an odd size has quarters of four sizes, so a tile has a slot for each quarter that it can be.
fn slot(tile: Tile, column: usize, row: usize) -> usize {
    tile.0 as usize * 4 + row % 2 * 2 + column % 2
}

/// A tile with the width and height that it is drawn at.
type SizedTile = (Tile, u32, u32);

/// The bytes of the file's pixels for each slot that the map uses.
struct Inks {
    bytes: Vec<Vec<u8>>,
    per_pixel: usize,
    palette: Option<Vec<u8>>,
}

impl Inks {
    fn survey(
        snapshot: &Snapshot,
        tiles: &mut Tiles,
        halves: [u32; 2],
        allows_palette: bool,
        progress: &Progress,
    ) -> io::Result<Self> {
        let mut used = Vec::new();
        for band in windows(snapshot) {
            progress.reach(0, 1)?;
            let band = tiles.compose(&band, &Layer::PICTURE);
            used.resize(4 * tiles.count(), false);
            for (row, tiles) in band.rows().enumerate() {
                for (column, &tile) in tiles.iter().enumerate() {
                    used[slot(tile, column, row)] = true;
                }
            }
        }
        let mut slots = Vec::new();
        for (slot, &is_used) in used.iter().enumerate() {
            slots.push(is_used.then(|| {
                (
                    Tile(slot as u32 / 4),
                    halves[slot % 2],
                    halves[slot / 2 % 2],
                )
            }));
        }
        if allows_palette && let Some(inks) = Self::with_palette(tiles, &slots) {
            return Ok(inks);
        }
        Ok(Self::in_full_colour(tiles, &slots))
    }

    /// None if there are more than 256 colours.
    fn with_palette(tiles: &mut Tiles, slots: &[Option<SizedTile>]) -> Option<Self> {
        let mut numbers = FxHashMap::<u32, usize>::default();
        let mut palette = Vec::new();
        let mut bytes = vec![Vec::new(); slots.len()];
        for (bytes, slot) in bytes.iter_mut().zip(slots) {
            let Some((tile, width, height)) = *slot else {
                continue;
            };
            for pixel in &tiles.picture(tile, width, height).pixels {
                let number = numbers
                    .entry(u32::from_le_bytes(*pixel))
                    .or_insert_with(|| {
                        palette.extend_from_slice(&pixel[..3]);
                        palette.len() / 3 - 1
                    });
                bytes.push(u8::try_from(*number).ok()?);
            }
        }
        Some(Self {
            bytes,
            per_pixel: 1,
            palette: Some(palette),
        })
    }

    fn in_full_colour(tiles: &mut Tiles, slots: &[Option<SizedTile>]) -> Self {
        let mut bytes = vec![Vec::new(); slots.len()];
        for (bytes, slot) in bytes.iter_mut().zip(slots) {
            let Some((tile, width, height)) = *slot else {
                continue;
            };
            for pixel in &tiles.picture(tile, width, height).pixels {
                bytes.extend_from_slice(&pixel[..3]);
            }
        }
        Self {
            bytes,
            per_pixel: 3,
            palette: None,
        }
    }
}
