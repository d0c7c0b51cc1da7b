//! The pictures that a file's terrains lie on. One that cannot be read stands in the way of its own terrains only.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::set::{Look, Place};
use hedgerow_art::theme::Picture;
use hedgerow_core::level::Colour;
use hedgerow_core::store::{self, Error, Files, MAX_BYTES};

const MAX_PICTURES: usize = 10_000;

#[derive(Default)]
pub struct Pictures {
    all: Vec<(PathBuf, Result<Picture, Error>)>,
    places: BTreeMap<(PathBuf, Option<Colour>), usize>,
    bytes: u64,
}

impl Pictures {
    /// Reads a picture unless it is known, and gives its number. `clear` is the colour that stands for none.
    pub fn add(
        &mut self,
        files: &dyn Files,
        path: PathBuf,
        clear: Option<Colour>,
    ) -> Result<usize, Error> {
        let key = (path.clone(), clear);
        if let Some(&known) = self.places.get(&key) {
            return Ok(known);
        }
        if self.all.len() == MAX_PICTURES || self.bytes > MAX_BYTES {
            return Err(Error::new(
                "its terrains' pictures are more than the limit of 10,000, or of 256 MiB",
            ));
        }
        let mut picture = store::read_plain_file(files, &path).and_then(|bytes| {
            self.bytes += bytes.len() as u64;
            Picture::from_sheet(&bytes).map_err(|error| error.in_file(&path))
        });
        for pixel in picture.iter_mut().flat_map(|picture| &mut picture.pixels) {
            if clear == Some((pixel[0], pixel[1], pixel[2])) {
                *pixel = [0; 4];
            }
        }
        self.bytes += picture.as_ref().map_or(0, |own| own.bytes().len() as u64);
        self.all.push((path, picture));
        self.places.insert(key, self.all.len() - 1);
        Ok(self.all.len() - 1)
    }

    pub fn get(&self, number: usize) -> Result<&Picture, Error> {
        self.all[number].1.as_ref().map_err(Error::clone)
    }

    /// Zero for one that cannot be read.
    pub fn size(&self, number: usize) -> (u32, u32) {
        self.get(number)
            .map_or((0, 0), |own| (own.width, own.height))
    }

    pub fn check(
        &self,
        Place {
            picture,
            at: (x, y),
            size,
        }: Place,
    ) -> Result<(), Error> {
        let whole = self.get(picture)?;
        if x.saturating_add(size.0) > whole.width || y.saturating_add(size.1) > whole.height {
            let cause =
                format!("the tile at ({x}, {y}), counted in pixels, is not wholly on this picture");
            return Err(Error::new(cause).in_file(&self.all[picture].0));
        }
        Ok(())
    }

    pub fn cut(&self, Look { place, flips, tint }: Look) -> Result<Picture, Error> {
        self.check(place)?;
        let whole = self.get(place.picture)?;
        let mut tile = whole
            .cropped(place.at.0, place.at.1, place.size.0, place.size.1)
            .flipped(flips);
        for pixel in &mut tile.pixels {
            *pixel =
                std::array::from_fn(|i| (u16::from(pixel[i]) * u16::from(tint[i]) / 255) as u8);
        }
        Ok(tile)
    }
}
