//! The formats that a level can be exported as, with their names and extensions.

use std::path::Path;

use serde::{Deserialize, Serialize};

use hedgerow_art::export::MAX_PIXELS;
use hedgerow_core::grid::Size;

/// Foundry's importer gives a scene squares of this size, whatever the file says.
pub const VTT_CELL_PX: u32 = 100;

/// What a level can be exported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ExportFormat {
    Json,
    Ron,
    Plan,
    Png,
    Tmx,
    Tmj,
    Lua,
    Ldtk,
    Godot,
    Uvtt,
    Txt,
    Csv,
    Matrix,
    Map,
}

/// Which tileset a map of tiles has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TileMode {
    #[default]
    Shared,
    /// Users know it as `baked`.
    #[serde(rename = "baked")]
    Blended,
}

impl TileMode {
    pub const ALL: &[TileMode] = &[TileMode::Shared, TileMode::Blended];

    /// As `--tiles` takes it.
    pub fn name(self) -> &'static str {
        match self {
            TileMode::Shared => "shared",
            TileMode::Blended => "baked",
        }
    }

    pub fn purpose(self) -> &'static str {
        match self {
            TileMode::Shared => {
                "One tileset for every level and seed of the theme, and a layer for each part"
            }
            TileMode::Blended => "A tileset for each map, with floor, shadow and wall blended",
        }
    }
}

/// The formats by what they are written from. Each writer is handed only a format that it knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Data(DataFormat),
    Picture(PictureFormat),
    Tiles(TileFormat),
}

/// The formats that need no art.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataFormat {
    Json,
    Ron,
    Plan,
    Cells(CellFormat),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellFormat {
    Txt,
    Csv,
    Matrix,
    Map,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    Png,
    Uvtt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileFormat {
    Tmx,
    Tmj,
    Lua,
    Ldtk,
    Godot,
}

struct Facts {
    name: &'static str,
    extensions: &'static [&'static str],
    purpose: &'static str,
}

impl ExportFormat {
    pub const ALL: &[ExportFormat] = &[
        ExportFormat::Json,
        ExportFormat::Ron,
        ExportFormat::Plan,
        ExportFormat::Png,
        ExportFormat::Tmx,
        ExportFormat::Tmj,
        ExportFormat::Lua,
        ExportFormat::Ldtk,
        ExportFormat::Godot,
        ExportFormat::Uvtt,
        ExportFormat::Txt,
        ExportFormat::Csv,
        ExportFormat::Matrix,
        ExportFormat::Map,
    ];

    fn facts(self) -> Facts {
        let (name, extensions, purpose): (_, &[_], _) = match self {
            ExportFormat::Json => ("json", &[".json"], "Any engine: the baked layout"),
            ExportFormat::Ron => ("ron", &[".baked.ron"], "The baked layout, for Rust games"),
            ExportFormat::Plan => (
                "plan",
                &[".plan.json"],
                "Which sprite goes where, to draw it yourself",
            ),
            ExportFormat::Png => ("png", &[".png"], "The picture"),
            ExportFormat::Tmx => ("tmx", &[".tmx"], "Tiled and every engine that reads it"),
            ExportFormat::Tmj => ("tmj", &[".tmj"], "The same map as JSON, for Phaser"),
            ExportFormat::Lua => ("lua", &[".lua"], "The same map as Lua, for LÖVE"),
            ExportFormat::Godot => ("godot", &[".tscn"], "A scene for Godot 4.3 and later"),
            ExportFormat::Ldtk => ("ldtk", &[".ldtk"], "LDtk and its loaders"),
            ExportFormat::Uvtt => (
                "uvtt",
                &[".dd2vtt", ".uvtt"],
                "Virtual tabletops: picture, walls and doors",
            ),
            ExportFormat::Txt => ("txt", &[".txt"], "Cells only, as . # ="),
            ExportFormat::Csv => ("csv", &[".csv"], "Cells only, as 0 1 2"),
            ExportFormat::Matrix => (
                "matrix",
                &[".matrix.json"],
                "Cells only, as JSON rows of 0 1 2",
            ),
            ExportFormat::Map => ("map", &[".map"], "Cells only, for Moving AI benchmarks"),
        };
        Facts {
            name,
            extensions,
            purpose,
        }
    }

    /// As `--format` takes it.
    pub fn name(self) -> &'static str {
        self.facts().name
    }

    /// With its dot.
    pub fn extension(self) -> &'static str {
        self.facts().extensions[0]
    }

    pub fn purpose(self) -> &'static str {
        self.facts().purpose
    }

    /// The format with the longest extension that a file's name ends in, in any case, and that extension's length.
    pub fn of_path(path: &Path) -> Option<(ExportFormat, usize)> {
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        let known = ExportFormat::ALL.iter().flat_map(|&format| {
            format
                .facts()
                .extensions
                .iter()
                .map(move |extension| (format, extension))
        });
        known
            .filter(|(_, extension)| name.ends_with(**extension))
            .map(|(format, extension)| (format, extension.len()))
            .max_by_key(|found| found.1)
    }

    /// Whether it holds art, so that the theme and the size of a cell matter.
    pub fn is_drawn(self) -> bool {
        self.is_picture() || self.has_tiles()
    }

    pub(crate) fn family(self) -> Family {
        let cells = |format| Family::Data(DataFormat::Cells(format));
        match self {
            ExportFormat::Json => Family::Data(DataFormat::Json),
            ExportFormat::Ron => Family::Data(DataFormat::Ron),
            ExportFormat::Plan => Family::Data(DataFormat::Plan),
            ExportFormat::Png => Family::Picture(PictureFormat::Png),
            ExportFormat::Uvtt => Family::Picture(PictureFormat::Uvtt),
            ExportFormat::Tmx => Family::Tiles(TileFormat::Tmx),
            ExportFormat::Tmj => Family::Tiles(TileFormat::Tmj),
            ExportFormat::Lua => Family::Tiles(TileFormat::Lua),
            ExportFormat::Ldtk => Family::Tiles(TileFormat::Ldtk),
            ExportFormat::Godot => Family::Tiles(TileFormat::Godot),
            ExportFormat::Txt => cells(CellFormat::Txt),
            ExportFormat::Csv => cells(CellFormat::Csv),
            ExportFormat::Matrix => cells(CellFormat::Matrix),
            ExportFormat::Map => cells(CellFormat::Map),
        }
    }

    /// Whether it is a map of tiles, with their picture beside it.
    pub fn has_tiles(self) -> bool {
        matches!(self.family(), Family::Tiles(_))
    }

    /// Whether it holds the whole map as one picture.
    pub fn is_picture(self) -> bool {
        matches!(self.family(), Family::Picture(_))
    }

    /// The size of a cell that the format's loaders assume, if they assume one and a map of this size can have it.
    pub fn assumed_cell_px(self, map: Size) -> Option<u32> {
        let fits = map.cells() as u128 * u128::from(VTT_CELL_PX).pow(2) <= MAX_PIXELS;
        (self == ExportFormat::Uvtt && fits).then_some(VTT_CELL_PX)
    }

    /// Whether it holds nothing but cells, so that it can be expanded.
    pub fn is_cells_only(self) -> bool {
        matches!(self.family(), Family::Data(DataFormat::Cells(_)))
    }

    /// Whether Hedgerow reads it as well as writes it.
    pub fn is_importable(self) -> bool {
        !matches!(
            self,
            ExportFormat::Plan
                | ExportFormat::Png
                | ExportFormat::Lua
                | ExportFormat::Godot
                | ExportFormat::Uvtt
        )
    }
}

/// How to export.
#[derive(Clone, Copy)]
pub struct ExportSettings {
    pub format: ExportFormat,
    /// For the formats that are drawn. None stands for the size that loaders assume, or else the theme's own.
    pub cell_px: Option<u32>,
    /// For the formats of tiles.
    pub tiles: TileMode,
    /// For the formats that are one picture: whether the markers are in it.
    pub markers: bool,
    /// For the formats of cells only.
    pub expand: bool,
}
