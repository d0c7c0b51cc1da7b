//! Pixels in memory, and PNG files.

use std::io::Cursor;
use std::io::{self};
use std::ops::Range;

use hedgerow_core::chance::Key;
use hedgerow_core::grid::{Area, Size};
use hedgerow_core::level::Flips;
use hedgerow_core::level::Rgba;
use hedgerow_core::store::{Error, MAX_BYTES};

/// Red, green, blue and alpha, not premultiplied.
pub type Pixel = [u8; 4];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<Pixel>,
}

impl Picture {
    /// Mixes the picture's width and pixels into `key`, so that different pictures give different keys.
    pub fn added_to(&self, key: Key) -> Key {
        key.with(self.width.into()).with_bytes(self.bytes())
    }

    pub fn filled(width: u32, height: u32, pixel: Pixel) -> Self {
        Self {
            width,
            height,
            pixels: vec![pixel; width as usize * height as usize],
        }
    }

    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> Pixel) -> Self {
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self {
            width,
            height,
            pixels,
        }
    }

    pub fn at(&self, x: u32, y: u32) -> Pixel {
        self.row(y)[x as usize]
    }

    pub fn row(&self, y: u32) -> &[Pixel] {
        &self.pixels[(y * self.width) as usize..][..self.width as usize]
    }

    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    pub fn cropped(&self, x: u32, y: u32, width: u32, height: u32) -> Picture {
        Picture::from_fn(width, height, |column, row| self.at(x + column, y + row))
    }

    /// The pixels of a rectangle, which are clear where it leaves the picture.
    pub fn part(&self, area: Area) -> Picture {
        let whole = Size::new(self.width as i32, self.height as i32);
        Picture::from_fn(area.width() as u32, area.height() as u32, |column, row| {
            let at = area.origin().moved(column as i32, row as i32);
            if whole.contains(at) {
                self.at(at.x as u32, at.y as u32)
            } else {
                [0; 4]
            }
        })
    }

    pub fn flipped(&self, flips: Flips) -> Picture {
        let (width, height) = if flips.diagonal {
            (self.height, self.width)
        } else {
            (self.width, self.height)
        };
        Picture::from_fn(width, height, |x, y| {
            let x = if flips.horizontal { width - 1 - x } else { x };
            let y = if flips.vertical { height - 1 - y } else { y };
            if flips.diagonal {
                self.at(y, x)
            } else {
                self.at(x, y)
            }
        })
    }

    /// Multiplies the alpha of each pixel by `alpha` / 255.
    pub fn faded(mut self, alpha: u8) -> Picture {
        for pixel in &mut self.pixels {
            pixel[3] = ((u32::from(pixel[3]) * u32::from(alpha) + 127) / 255) as u8;
        }
        self
    }

    /// Multiplies each pixel by a colour, as Tiled tints a layer.
    pub fn multiplied(mut self, tint: Rgba) -> Picture {
        if tint != Rgba::WHITE {
            for pixel in &mut self.pixels {
                *pixel = Rgba(*pixel).times(tint).0;
            }
        }
        self
    }

    /// Lays another picture over this one, with its top left at (`x`, `y`). What falls outside is cut off.
    pub fn draw(&mut self, top: &Picture, x: i32, y: i32) {
        let inside =
            |at: i32, length: u32, room: u32| at.max(0)..(at + length as i32).min(room as i32);
        for row in inside(y, top.height, self.height) {
            for column in inside(x, top.width, self.width) {
                let under = &mut self.pixels[row as usize * self.width as usize + column as usize];
                *under = over(top.at((column - x) as u32, (row - y) as u32), *under);
            }
        }
    }

    /// Shrinking averages, so that nothing shimmers; enlarging repeats pixels, so that they stay crisp.
    pub fn resized(&self, width: u32, height: u32) -> Picture {
        let source = |at: u32, new: u32, old: u32| -> Range<u32> {
            let scaled =
                |halves: u32| (u64::from(halves) * u64::from(old) / u64::from(2 * new)) as u32;
            if new >= old {
                scaled(2 * at + 1)..scaled(2 * at + 1) + 1
            } else {
                scaled(2 * at)..scaled(2 * at + 2)
            }
        };
        Picture::from_fn(width, height, |x, y| {
            let (columns, rows) = (source(x, width, self.width), source(y, height, self.height));
            let mut sums = [0_u64; 4];
            let count = (columns.len() * rows.len()) as u64;
            for pixel in
                rows.flat_map(|row| &self.row(row)[columns.start as usize..columns.end as usize])
            {
                let [red, green, blue, alpha] = pixel.map(u64::from);
                sums = [
                    sums[0] + red * alpha,
                    sums[1] + green * alpha,
                    sums[2] + blue * alpha,
                    sums[3] + alpha,
                ];
            }
            let mean =
                |sum: u64, weight: u64| (sum + weight / 2).checked_div(weight).unwrap_or(0) as u8;
            [
                mean(sums[0], sums[3]),
                mean(sums[1], sums[3]),
                mean(sums[2], sums[3]),
                mean(sums[3], count),
            ]
        })
    }

    /// A grey picture in a colour.
    pub fn tinted(&self, colour: [u8; 3]) -> Picture {
        Picture::from_fn(self.width, self.height, |x, y| tint(self.at(x, y), colour))
    }

    /// The picture of a user's tileset.
    pub fn from_sheet(bytes: &[u8]) -> Result<Picture, Error> {
        const ASEPRITE_MARK: [u8; 2] = [0xe0, 0xa5];
        if bytes.get(4..6) == Some(&ASEPRITE_MARK) {
            return Err(Error::new(
                "this is an Aseprite file; export it as a PNG, and give the tileset that picture",
            ));
        }
        Picture::from_png(bytes)
    }

    pub fn from_png(bytes: &[u8]) -> Result<Picture, Error> {
        let damaged = |error: png::DecodingError| {
            Error::new(format!("this is not a whole PNG picture: {error}"))
        };
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(
            png::Transformations::normalize_to_color8() | png::Transformations::ALPHA,
        );
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        if u64::from(width) * u64::from(height) > MAX_BYTES / 4 {
            return Err(Error::new(format!(
                "the picture is {width}×{height}, which unpacks to more than the limit of 256 MiB"
            )));
        }
        let mut reader = decoder.read_info().map_err(damaged)?;
        // `png` 0.18 panics on these.
        if reader
            .info()
            .palette
            .as_ref()
            .is_some_and(|palette| palette.len() % 3 != 0 || palette.len() > 3 * 256)
        {
            return Err(Error::new(
                "this is not a whole PNG picture: its palette is not 1 to 256 colours",
            ));
        }
        let mut picture = Picture::filled(width, height, [0; 4]);
        let frame = reader
            .next_frame(picture.pixels.as_flattened_mut())
            .map_err(damaged)?;
        if frame.color_type == png::ColorType::GrayscaleAlpha {
            for index in (0..picture.pixels.len()).rev() {
                let [grey, alpha] = picture.bytes().as_chunks().0[index];
                picture.pixels[index] = [grey, grey, grey, alpha];
            }
        }
        Ok(picture)
    }
}

impl Picture {
    /// No larger than this either way.
    pub fn shrunk(&self, width: u32, height: u32) -> Picture {
        self.resized(width.min(self.width), height.min(self.height))
    }

    /// A quarter turn clockwise.
    pub fn turned(&self) -> Picture {
        Picture::from_fn(self.height, self.width, |x, y| {
            self.at(y, self.height - 1 - x)
        })
    }

    pub fn write_png(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.bytes())?;
        Ok(writer.finish()?)
    }
}

/// A grey of 192 becomes the colour itself. Darker greys shade it, and lighter ones take it towards white.
pub(super) fn tint(grey: Pixel, colour: [u8; 3]) -> Pixel {
    let channel = |index: usize| {
        let level = u32::from(grey[index]);
        let full = u32::from(colour[index]);
        match level.checked_sub(192) {
            Some(light) => (full + (255 - full) * light / 110) as u8,
            None => (full * level / 192) as u8,
        }
    };
    [channel(0), channel(1), channel(2), grey[3]]
}

pub fn over(top: Pixel, under: Pixel) -> Pixel {
    let alpha = u32::from(top[3]) * 255;
    let beneath = u32::from(under[3]) * u32::from(255 - top[3]);
    match (top[3], alpha + beneath) {
        (0, _) => under,
        (255, _) => top,
        (_, total) => {
            let mix = |channel: usize| {
                ((u32::from(top[channel]) * alpha
                    + u32::from(under[channel]) * beneath
                    + total / 2)
                    / total) as u8
            };
            [mix(0), mix(1), mix(2), ((total + 127) / 255) as u8]
        }
    }
}
