//! The colours of tiles, as coarse as it takes for a painted tile to have only a few.

use std::collections::BTreeMap;

use super::labels::tally;
use crate::theme::{Picture, Pixel};

pub type Shade = [u8; 3];

pub fn shade(pixel: Pixel) -> Shade {
    [pixel[0] >> 4, pixel[1] >> 4, pixel[2] >> 4]
}

/// How many of the pixels that can be seen have each shade.
pub fn shades(picture: &Picture) -> BTreeMap<Shade, usize> {
    let seen = picture.pixels.iter().filter(|pixel| pixel[3] > 0);
    tally(seen.map(|&pixel| shade(pixel)))
}

/// The share of some pixels that have a wanted shade. Of no pixels, all have.
pub fn share(shades: &BTreeMap<Shade, usize>, is_wanted: impl Fn(&Shade) -> bool) -> f64 {
    let wanted = shades.iter().filter(|(shade, _)| is_wanted(shade));
    match shades.values().sum::<usize>() {
        0 => 1.0,
        all => wanted.map(|(_, count)| count).sum::<usize>() as f64 / all as f64,
    }
}
