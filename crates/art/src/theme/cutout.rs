//! The pictures that marker types bring with them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Picture, Theme};
use hedgerow_core::store::{self, Error, Files, MAX_BYTES, quoted};

/// Where the picture of a marker type is to be found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cutout {
    pub name: String,
    pub file: PathBuf,
    /// In pixels: x, y, width and height.
    pub crop: Option<(u32, u32, u32, u32)>,
}

impl Cutout {
    /// `budget` is the bytes that pictures may still take.
    fn cut_from(&self, sheet: &Picture, budget: &mut u64) -> Result<Picture, Error> {
        let (x, y, width, height) = self.crop.unwrap_or((0, 0, sheet.width, sheet.height));
        let fits =
            |at: u32, length: u32, room: u32| length > 0 && at.saturating_add(length) <= room;
        if !fits(x, width, sheet.width) || !fits(y, height, sheet.height) {
            return Err(Error::new(format!(
                "the crop ({x}, {y}, {width}, {height}) is not wholly on the picture, which is {}×{}",
                sheet.width, sheet.height
            )));
        }
        *budget = budget
            .checked_sub(4 * u64::from(width) * u64::from(height))
            .ok_or_else(|| Error::new("the pictures add up to more than the limit of 256 MiB"))?;
        Ok(sheet.cropped(x, y, width, height))
    }
}

impl Theme {
    pub fn with_all_pictures(
        self: &Arc<Self>,
        files: &dyn Files,
        cutouts: &[Cutout],
    ) -> Result<Arc<Theme>, Error> {
        match self.with_pictures(files, cutouts) {
            (theme, None) => Ok(theme),
            (_, Some(error)) => Err(error),
        }
    }

    /// With the pictures that can be read, and why the first of the others cannot.
    pub fn with_pictures(
        self: &Arc<Self>,
        files: &dyn Files,
        cutouts: &[Cutout],
    ) -> (Arc<Theme>, Option<Error>) {
        if cutouts.is_empty() {
            return (self.clone(), None);
        }
        let mut by_file = BTreeMap::<&Path, Vec<&Cutout>>::new();
        for cutout in cutouts {
            by_file.entry(&cutout.file).or_default().push(cutout);
        }
        let mut theme = Theme::clone(self);
        let mut fault = None;
        let mut budget = MAX_BYTES;
        for (file, cutouts) in by_file {
            let sheet =
                store::read_plain_file(files, file).and_then(|bytes| Picture::from_png(&bytes));
            for cutout in cutouts {
                let cut = match &sheet {
                    Ok(sheet) => cutout.cut_from(sheet, &mut budget),
                    Err(error) => Err(error.clone()),
                };
                match cut {
                    Ok(picture) => {
                        theme.pictures.insert(cutout.name.clone(), picture.into());
                    }
                    Err(error) => {
                        fault.get_or_insert(Error::new(format!(
                            "cannot draw the marker type {}: {}",
                            quoted(&cutout.name),
                            error.in_file(file)
                        )));
                    }
                }
            }
        }
        (Arc::new(theme), fault)
    }
}
