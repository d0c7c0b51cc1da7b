use std::io::{self, Write};
use std::path::Path;

use super::{Format, baked_out, import, picture, plan};
use crate::baked::Baked;
use crate::scene::Tiles;
use crate::store::{self, Error, MAX_BYTES, Output, Progress};
use crate::theme::Source;

/// One level on its way out.
#[derive(Clone, Copy)]
pub struct Export<'a> {
    pub baked: &'a Baked,
    pub format: Format,
    pub theme: &'a Source,
    /// For the formats that are drawn.
    pub cell_px: u32,
    /// For the formats of cells only.
    pub expand: bool,
    pub progress: &'a Progress,
}

impl Export<'_> {
    /// Replaces the file whole, and returns warnings about what it does not hold.
    pub fn to_file(&self, path: &Path) -> Result<Vec<String>, Error> {
        spare_level(path)?;
        let (tiles, mut warnings) = (self.prepare()?, Vec::new());
        store::replace(path, |out| self.write(tiles, store::folder_of(path), out).map(|found| warnings = found))?;
        Ok(warnings)
    }

    /// The outer error is about the export, and the inner one about the stream.
    pub fn to_stream(&self, out: Output) -> Result<io::Result<Vec<String>>, Error> {
        Ok(self.write(self.prepare()?, Path::new("."), out))
    }

    /// All that can be refused before a byte is written.
    fn prepare(&self) -> Result<Option<Tiles>, Error> {
        if !self.format.is_drawn() {
            return Ok(None);
        }
        picture::check_size(self.baked.layout.size(), self.cell_px)?;
        Ok(Some(Tiles::new(self.theme.load()?)))
    }

    fn write(&self, tiles: Option<Tiles>, folder: &Path, out: Output) -> io::Result<Vec<String>> {
        let mut out = Counted { out, bytes: 0 };
        let file = baked_out::File { baked: self.baked, theme: &self.theme.name_from(folder), progress: self.progress };
        match (self.format, tiles) {
            (Format::Png, Some(mut tiles)) => {
                picture::write(self.baked, &mut tiles, self.cell_px, self.progress, &mut out)?
            }
            (Format::Plan, _) => plan::write(self.baked, self.progress, &mut out)?,
            (Format::Ron, _) => file.write_ron(&mut out)?,
            _ => file.write_json(&mut out)?,
        }
        let too_large = out.bytes > MAX_BYTES && matches!(self.format, Format::Json | Format::Ron);
        Ok(Vec::from_iter(
            too_large.then(|| "the export is past the limit of 256 MiB, so it is too large to import again".to_owned()),
        ))
    }
}

/// Refuses to write anything but a level over a level file.
pub fn spare_level(path: &Path) -> Result<(), Error> {
    if import::is_level_file(path) {
        return Err(Error::new("this is a level file, and an export never overwrites one").in_file(path));
    }
    Ok(())
}

struct Counted<'a> {
    out: Output<'a>,
    bytes: u64,
}

impl Write for Counted<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect(|&written| self.bytes += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
