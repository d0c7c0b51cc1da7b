//! A copy of the studio's folder, whose level a test can change and export.

use std::path::{Path, PathBuf};

use crate::{ExportFormat, ExportSettings, Exporter, TileMode, protect_sources};
use hedgerow_art::theme::ThemeSource;
use hedgerow_core::level::Level;
use hedgerow_core::store::{Error, Guard, Progress};
use hedgerow_testing::{FILES, snapshot};

pub struct Studio {
    folder: tempfile::TempDir,
    pub level: Level,
    pub cell_px: Option<u32>,
    pub tiles: TileMode,
}

impl Studio {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/studio");
        for part in ["art", "theme"] {
            std::fs::create_dir(folder.path().join(part)).unwrap();
            for file in source.join(part).read_dir().unwrap().map(Result::unwrap) {
                std::fs::copy(file.path(), folder.path().join(part).join(file.file_name()))
                    .unwrap();
            }
        }
        std::fs::create_dir(folder.path().join("maps")).unwrap();
        Self {
            level: Level::load(FILES, source.join("level.ron")).unwrap(),
            folder,
            cell_px: None,
            tiles: TileMode::Shared,
        }
    }

    /// Rooms with ground up to the map's edges, under a theme of whole tiles in which `on_corners` lies across the cells.
    pub fn with_terrain(on_corners: &str) -> Self {
        let mut studio = Self::new();
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/format-2/theme");
        std::fs::create_dir(studio.path("terrain")).unwrap();
        for file in source.read_dir().unwrap().map(Result::unwrap) {
            std::fs::copy(file.path(), studio.path("terrain").join(file.file_name())).unwrap();
        }
        studio.edit("terrain/terrains.ron", "slime", on_corners);
        let level = r#"(format: 3, size: (5, 3), theme: "terrain", grounds: [(name: "slime")],
            paint: [".....", "..#..", "....."], ground: (key: {"s": "slime"}, rows: ["s___s", "_____", "ss__s"]),
            rooms: [(id: "a", at: (0, 1), shape: Cave(cells: 6), gate: Locked("brass"))])"#;
        studio.level = level.parse().unwrap();
        studio
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old}");
        std::fs::write(self.path(name), text.replace(old, new)).unwrap();
    }

    /// Returns the warnings.
    pub fn export(&self, name: &str) -> Result<Vec<String>, Error> {
        let (folder, path) = (self.folder.path(), self.path(name));
        let settings = ExportSettings {
            format: ExportFormat::of_path(&path).map_or(ExportFormat::Tmx, |found| found.0),
            cell_px: self.cell_px,
            tiles: self.tiles,
            markers: false,
            expand: false,
        };
        let theme = ThemeSource::named(&self.level.settings.looks.theme, folder);
        let mut guard = Guard::default();
        protect_sources(FILES, &mut guard, &self.level, folder);
        let exporter = Exporter::new(FILES, &self.level, settings, &theme, folder, guard)?;
        exporter.to_file(&snapshot(&self.level), &path, &Progress::default())
    }
}
