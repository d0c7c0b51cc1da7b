//! Small text on pictures, for where there is no egui.

use std::convert::Infallible;

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::iso_8859_1::FONT_7X13_BOLD as FONT;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Point, Size};
use embedded_graphics::text::{Baseline, Text};

use super::{Picture, Pixel};

pub const LETTER_WIDTH: u32 = FONT.character_size.width;
pub const LETTER_HEIGHT: u32 = FONT.character_size.height;

impl Picture {
    /// Writes a line with its top left at (`x`, `y`).
    pub fn write(&mut self, text: &str, x: i32, y: i32, ink: Pixel) {
        let text = Text::with_baseline(
            text,
            Point::new(x, y),
            MonoTextStyle::new(&FONT, BinaryColor::On),
            Baseline::Top,
        );
        let Ok(_) = text.draw(&mut LetterCanvas { picture: self, ink });
    }
}

struct LetterCanvas<'a> {
    picture: &'a mut Picture,
    ink: Pixel,
}

impl OriginDimensions for LetterCanvas<'_> {
    fn size(&self) -> Size {
        Size::new(self.picture.width, self.picture.height)
    }
}

impl DrawTarget for LetterCanvas<'_> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = embedded_graphics::Pixel<BinaryColor>>>(
        &mut self,
        dots: I,
    ) -> Result<(), Infallible> {
        let Picture {
            width,
            height,
            pixels,
        } = &mut *self.picture;
        for dot in dots {
            let (x, y) = (dot.0.x as u32, dot.0.y as u32);
            if x < *width && y < *height {
                pixels[(y * *width + x) as usize] = self.ink;
            }
        }
        Ok(())
    }
}
