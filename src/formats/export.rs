//! Writes one baked level in one format, to a file or a stream.
//!
//! All that can be refused is refused before a byte is written. A map and its tileset picture change together or not
//! at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::write::{Cells, Tileset, baked, ldtk, picture, plan, tmx, uvtt};
use super::{Format, import};
use crate::baked::Baked;
use crate::grid::Size;
use crate::level::Fault;
use crate::scene::{self, Tiles};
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
    /// For the formats that are one picture: whether the markers are in it.
    pub markers: bool,
    /// Where the level's paths lead from.
    pub folder: &'a Path,
    /// For the formats of cells only.
    pub expand: bool,
    pub progress: &'a Progress,
}

/// What a format is drawn with.
enum Art<'a> {
    Nothing,
    Picture(Tiles),
    Tileset(Tileset<'a>),
}

impl<'a> Export<'a> {
    /// Replaces the file whole, and returns warnings about what it does not hold.
    pub fn to_file(self, path: &Path) -> Result<Vec<String>, Error> {
        refuse_level_file(path)?;
        let mut art = self.prepare().map_err(|error| error.in_file(path))?;
        let mut warnings = Vec::new();
        let mut tileset_written = Ok(());
        // Nothing can lie beside a device or a pipe.
        let beside = (path.is_file() || !path.exists()).then(|| self.tileset_path(path));
        let written = store::replace(path, |out| {
            warnings = self.write(&mut art, store::folder_of(path), beside.as_deref(), out)?;
            // Only now, so that a map that fails or is cancelled leaves the old pair as it was.
            if let (Art::Tileset(tileset), Some(beside)) = (&art, &beside) {
                out.flush()?;
                tileset_written = refuse_level_file(beside)
                    .and_then(|()| store::replace(beside, |out| tileset.write_png(out)));
            }
            tileset_written.clone().map_err(io::Error::other)
        });
        tileset_written.and(written).map(|()| warnings)
    }

    /// The outer error is about the export, and the inner one about the stream.
    pub fn to_stream(self, out: Output) -> Result<io::Result<Vec<String>>, Error> {
        Ok(self.write(&mut self.prepare()?, Path::new("."), None, out))
    }

    /// The format is in the name because `maze.tmx` and `maze.ldtk` may be of different seeds.
    fn tileset_path(&self, map: &Path) -> PathBuf {
        let stem = map
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .replace(char::is_control, "_");
        map.with_file_name(format!("{stem}.{}-tiles.png", self.format.name()))
    }

    /// All that can be refused before a byte is written.
    fn prepare(&self) -> Result<Art<'a>, Error> {
        let tiles = || self.theme.load().map(Tiles::new);
        Ok(match self.format {
            Format::Png | Format::Uvtt => {
                picture::check_size(self.baked.layout.size(), self.cell_px)?;
                let mut theme = self.theme.load()?;
                if self.markers {
                    theme = scene::theme_for(&self.baked.layout, &theme, self.folder)?;
                }
                Art::Picture(Tiles::new(theme))
            }
            Format::Tmx | Format::Ldtk => Art::Tileset(Tileset::survey(
                self.baked,
                tiles()?,
                self.cell_px,
                self.progress,
            )?),
            _ => Art::Nothing,
        })
    }

    fn write(
        &self,
        art: &mut Art,
        folder: &Path,
        beside: Option<&Path>,
        out: Output,
    ) -> io::Result<Vec<String>> {
        let Self {
            baked,
            format,
            cell_px,
            progress,
            ..
        } = *self;
        let mut out = CountingWriter {
            out,
            bytes: 0,
            failure: None,
        };
        let file = baked::BakedFile {
            baked,
            theme: &self.theme.name_from(folder),
            picture_path: &|picture| store::relative(&self.folder.join(picture), folder),
            progress,
        };
        let image = beside
            .and_then(Path::file_name)
            .map_or("tiles.png".into(), |name| name.to_string_lossy());
        let written = match (format, &mut *art) {
            (Format::Uvtt, Art::Picture(tiles)) => {
                uvtt::write(baked, tiles, cell_px, self.markers, progress, &mut out)
            }
            (_, Art::Picture(tiles)) => {
                picture::write(baked, tiles, cell_px, self.markers, progress, &mut out)
            }
            (Format::Tmx, Art::Tileset(tileset)) => tmx::write(tileset, &image, &mut out),
            (_, Art::Tileset(tileset)) => ldtk::write(tileset, &image, &mut out),
            (Format::Json, _) => file.write_json(&mut out),
            (Format::Ron, _) => file.write_ron(&mut out),
            (Format::Plan, _) => plan::write(baked, progress, &mut out),
            _ => self.cells().write(format, progress, &mut out),
        };
        out.failure.map_or(written, Err)?;
        let mut warnings = if format.is_cells_only() {
            self.cells().losses(format)
        } else {
            Vec::new()
        };
        if matches!(art, Art::Tileset(_)) && beside.is_none() {
            warnings.push(format!(
                "a stream has no room for the tileset picture {image}; export to a file to get it"
            ));
        }
        warnings.extend(
            self.limit_passed(out.bytes)
                .map(|limit| format!("{limit}, so it is too large to import again")),
        );
        Ok(warnings)
    }

    fn cells(&self) -> Cells<'_> {
        Cells {
            layout: &self.baked.layout,
            expand: self.expand,
        }
    }

    fn limit_passed(&self, bytes: u64) -> Option<String> {
        let layout = &self.baked.layout;
        let size = self.cells().size();
        match self.format {
            format if !format.is_importable() => None,
            _ if bytes > MAX_BYTES => Some("the export is past the limit of 256 MiB".to_owned()),
            format if format.is_cells_only() => Size::checked(size.width, size.height).err(),
            Format::Json | Format::Ron => {
                let few = Fault::unless_few("rooms", layout.room_count());
                let few = few.and(Fault::unless_few("doors", layout.doors().len()));
                few.and(Fault::unless_few("warnings", self.baked.warnings.len()))
                    .err()
                    .map(|fault| fault.cause)
            }
            _ => None,
        }
    }
}

/// Refuses to write anything but a level over a level file.
pub fn refuse_level_file(path: &Path) -> Result<(), Error> {
    if import::is_level_file(path) {
        return Err(
            Error::new("this is a level file, and an export never overwrites one").in_file(path),
        );
    }
    Ok(())
}

/// Counts what is written, and keeps the stream's own error: `png` and `ron` turn it into text, and a closed
/// pipe must stay known for one.
struct CountingWriter<'a> {
    out: Output<'a>,
    bytes: u64,
    failure: Option<io::Error>,
}

impl CountingWriter<'_> {
    fn keep(&mut self, error: io::Error) -> io::Error {
        let kind = error.kind();
        if kind != io::ErrorKind::Interrupted {
            self.failure.get_or_insert(error);
        }
        kind.into()
    }
}

impl Write for CountingWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out
            .write(bytes)
            .inspect(|&written| self.bytes += written as u64)
            .map_err(|error| self.keep(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush().map_err(|error| self.keep(error))
    }
}
