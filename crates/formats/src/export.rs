//! Writes the seeds of one level in one format, each to a file or a stream.
//!
//! All that can be refused is refused before a byte is written. A map changes only once the pictures that it needs are
//! in place.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::ExportSettings;
use super::art::ExportArt;
use super::export_format::{DataFormat, PictureFormat};
use super::tile_art::MapTiles;
use super::write::{Cells, picture, plan, uvtt};
use super::{ExportFormat, outside_art, refuse_level_file, sources};
use hedgerow_art::export::SnapshotFile;
use hedgerow_art::scene::Tiles;
use hedgerow_art::theme::ThemeSource;
use hedgerow_core::grid::Size;
use hedgerow_core::level::{Fault, Level};
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{self, Error, FileKind, Files, Guard, MAX_BYTES, Output, Progress};
use hedgerow_core::words::listing;

pub struct Exporter {
    files: &'static dyn Files,
    format: ExportFormat,
    expand: bool,
    theme: ThemeSource,
    /// Where the level's paths lead from.
    folder: PathBuf,
    art: ExportArt,
    guard: Guard,
    outside_pictures: Vec<String>,
}

/// One seed on its way out.
struct Export<'a> {
    exporter: &'a Exporter,
    snapshot: &'a Snapshot,
    /// For the formats of tiles.
    tiles: Option<MapTiles<'a>>,
    progress: &'a Progress,
}

impl Exporter {
    /// `guard` has the files that the level was read from. Those of `theme` are added to it.
    pub fn new(
        files: &'static dyn Files,
        level: &Level,
        settings: ExportSettings,
        theme: &ThemeSource,
        folder: &Path,
        mut guard: Guard,
    ) -> Result<Self, Error> {
        let art = ExportArt::new(files, level, settings, theme, folder)?;
        sources::protect_theme(files, &mut guard, theme);
        let mut outside_pictures = Vec::new();
        if settings.format.is_drawn() {
            outside_pictures = outside_art::sheets_from_outside(files, theme, folder);
        }
        if art.has_markers() {
            outside_pictures.extend(outside_art::pictures_from_outside(files, level, folder));
        }
        outside_pictures.sort();
        outside_pictures.dedup();
        Ok(Self {
            files,
            format: settings.format,
            expand: settings.expand && settings.format.is_cells_only(),
            theme: theme.clone(),
            folder: folder.to_owned(),
            art,
            guard,
            outside_pictures,
        })
    }

    /// A clause that names the pictures which the export takes from outside the level's folder, if there are any.
    pub fn outside_note(&self) -> Option<String> {
        outside_art::outside_note(&self.outside_pictures)
    }

    /// Replaces the file whole, and returns warnings about what it does not hold.
    pub fn to_file(
        &self,
        snapshot: &Snapshot,
        path: &Path,
        progress: &Progress,
    ) -> Result<Vec<String>, Error> {
        let files = self.files;
        self.guard.check(files, path)?;
        refuse_level_file(files, path)?;
        // Nothing can lie beside a device or a pipe.
        let map = matches!(files.kind(path), Some(FileKind::File) | None).then_some(path);
        let export = self.prepare(snapshot, map, progress);
        let export = export.map_err(|error| error.in_file(path))?;
        let mut warnings = Vec::new();
        let mut beside = Ok(());
        let written = store::replace(files, path, &self.guard, |out| {
            warnings = export.write(store::folder_of(path), map.is_some(), out)?;
            // Only now, so that a map that fails or is cancelled leaves the old files as they were.
            if let (ExportArt::Tiles(art), Some(tiles), Some(map)) = (&self.art, &export.tiles, map)
            {
                out.flush()?;
                beside = art.write_beside(files, map, tiles, &self.guard);
            }
            beside.clone().map_err(io::Error::other)
        });
        beside.and(written).map(|()| warnings)
    }

    /// The files that it has written for all maps, and how many more it writes for each.
    pub fn files_beside(&self) -> (BTreeSet<PathBuf>, usize) {
        match &self.art {
            ExportArt::Tiles(art) => art.files_beside(),
            ExportArt::Nothing(_) | ExportArt::Picture(_) => Default::default(),
        }
    }

    /// The outer error is about the export, and the inner one about the stream.
    pub fn to_stream(
        &self,
        snapshot: &Snapshot,
        out: Output,
        progress: &Progress,
    ) -> Result<io::Result<Vec<String>>, Error> {
        let export = self.prepare(snapshot, None, progress)?;
        Ok(export.write(Path::new("."), false, out))
    }

    fn prepare<'a>(
        &'a self,
        snapshot: &'a Snapshot,
        map: Option<&Path>,
        progress: &'a Progress,
    ) -> Result<Export<'a>, Error> {
        let tiles = match &self.art {
            ExportArt::Tiles(art) => Some(art.tiles_for(self.files, snapshot, map, progress)?),
            ExportArt::Nothing(_) | ExportArt::Picture(_) => None,
        };
        Ok(Export {
            exporter: self,
            snapshot,
            tiles,
            progress,
        })
    }
}

impl Export<'_> {
    /// Returns the warnings. `folder` is where the file's paths are to lead from.
    fn write(&self, folder: &Path, has_files_beside: bool, out: Output) -> io::Result<Vec<String>> {
        let mut out = CountingWriter {
            out,
            bytes: 0,
            failure: None,
        };
        let written = self.write_format(folder, &mut out);
        out.failure.map_or(written, Err)?;
        let mut warnings = Vec::new();
        if self.exporter.format.is_cells_only() {
            warnings = self.cells().losses(self.exporter.format);
        }
        if let ExportArt::Picture(art) = &self.exporter.art
            && art.format == PictureFormat::Uvtt
        {
            warnings = uvtt::losses(&self.snapshot.layout, art.cell_px);
        }
        if let (ExportArt::Tiles(art), Some(tiles)) = (&self.exporter.art, &self.tiles) {
            warnings = art.losses(self.snapshot, tiles, self.progress);
            if !has_files_beside {
                let files = listing(art.files(tiles));
                warnings.push(format!(
                    "a stream has no room for the tileset ({files}); export to a file to get it"
                ));
            }
        }
        if let Some(limit) = self.limit_passed(out.bytes) {
            warnings.push(format!("{limit}, so it is too large to import again"));
        }
        Ok(warnings)
    }

    fn write_format(&self, folder: &Path, out: Output) -> io::Result<()> {
        let Self {
            exporter,
            snapshot,
            progress,
            ..
        } = *self;
        match (&exporter.art, &self.tiles) {
            (ExportArt::Tiles(art), Some(tiles)) => art.write_map(snapshot, tiles, progress, out),
            (ExportArt::Tiles(_), None) => {
                unreachable!("a map of tiles is prepared with its tiles")
            }
            (ExportArt::Picture(art), _) => {
                let write = match art.format {
                    PictureFormat::Png => picture::write,
                    PictureFormat::Uvtt => uvtt::write,
                };
                let mut tiles = Tiles::new(art.theme.clone());
                write(
                    snapshot,
                    &mut tiles,
                    art.cell_px,
                    art.has_markers,
                    progress,
                    out,
                )
            }
            (ExportArt::Nothing(format), _) => self.write_data(*format, folder, out),
        }
    }

    fn write_data(&self, format: DataFormat, folder: &Path, out: Output) -> io::Result<()> {
        let Self {
            exporter,
            snapshot,
            progress,
            ..
        } = *self;
        let files = exporter.files;
        let file = SnapshotFile {
            snapshot,
            theme: &exporter.theme.name_from(files, folder),
            picture_path: &|picture| store::relative(files, &exporter.folder.join(picture), folder),
            progress,
        };
        match format {
            DataFormat::Json => file.write_json(out),
            DataFormat::Ron => file.write_ron(out),
            DataFormat::Plan => plan::write(snapshot, progress, out),
            DataFormat::Cells(format) => self.cells().write(format, progress, out),
        }
    }

    fn cells(&self) -> Cells<'_> {
        Cells {
            layout: &self.snapshot.layout,
            expand: self.exporter.expand,
        }
    }

    fn limit_passed(&self, bytes: u64) -> Option<String> {
        let layout = &self.snapshot.layout;
        let size = self.cells().size();
        match self.exporter.format {
            format if !format.is_importable() => None,
            _ if bytes > MAX_BYTES => Some("the export is past the limit of 256 MiB".to_owned()),
            format if format.is_cells_only() => Size::checked(size.width, size.height).err(),
            ExportFormat::Json | ExportFormat::Ron => {
                let few = Fault::unless_few("rooms", layout.room_count())
                    .and(Fault::unless_few("doors", layout.doors().len()))
                    .and(Fault::unless_few("warnings", self.snapshot.warnings.len()));
                few.err().map(|fault| fault.cause)
            }
            _ => None,
        }
    }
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
