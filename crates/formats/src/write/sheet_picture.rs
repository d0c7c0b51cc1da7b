//! A tileset as a PNG, written a row of tiles at a time.

use std::io::{self, Write};

use hedgerow_art::export::engine::{Sheet, Tileset};
use hedgerow_art::theme::Picture;
use hedgerow_core::store::Output;

pub fn write(tileset: &dyn Tileset, out: Output) -> io::Result<()> {
    let sheet = tileset.sheet();
    let px = sheet.tile_px as u32;
    let size = sheet.picture_size();
    let mut encoder = png::Encoder::new(out, size.width as u32, size.height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    let clear = || Picture::filled(px, px, [0; 4]);
    let kinds = Sheet::kinds().into_iter().map(|_| clear());
    let drawn = (Sheet::FIRST_DRAWN..=sheet.count()).map(|number| tileset.picture(number));
    let mut pictures = kinds
        .chain(drawn.map(|picture| picture.resized(px, px)))
        .chain(std::iter::repeat_with(clear));
    let grid = sheet.grid();
    for _ in 0..grid.height {
        let row: Vec<Picture> = pictures.by_ref().take(grid.width as usize).collect();
        for y in 0..px {
            let line: Vec<_> = row.iter().map(|picture| picture.row(y)).collect();
            stream.write_all(line.concat().as_flattened())?;
        }
    }
    stream.finish()?;
    Ok(writer.finish()?)
}
