//! `terrains.ron`, which lies beside a `theme.ron` and lists the theme's blocks. Each has a sheet in the same folder.

use std::collections::BTreeMap;
use std::collections::BTreeSet;
use std::path::Path;
use std::path::PathBuf;

use serde::Deserialize;

use super::block::MAX_TILES;
use super::{Block, Joins, MAX_FRAMES, Role, SheetFrame, SheetTile};
use crate::theme::{Picture, Theme};
use hedgerow_core::store::{
    self, AtMost, Error, Files, MAX_BYTES, Notation, Version, quoted, read_path, unique_map, whole,
};

pub const TERRAINS_FILE: &str = "terrains.ron";
/// The newest version of the file, which added animations.
pub const TERRAINS_VERSION: u32 = 2;
const MAX_TERRAINS: usize = 1000;

#[derive(Deserialize)]
#[serde(rename = "Terrains", deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Version<TERRAINS_VERSION>,
    #[serde(deserialize_with = "unique_map")]
    terrains: ListedTerrains,
}

/// By the name of their role.
pub type ListedTerrains = BTreeMap<String, ListedTerrain>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListedTerrain {
    #[serde(deserialize_with = "read_path")]
    pub sheet: String,
    #[serde(deserialize_with = "whole")]
    pub tile_px: u32,
    pub joins: Joins,
    #[serde(default, deserialize_with = "whole")]
    pub backdrop: Option<(u8, u8, u8)>,
    pub tiles: AtMost<SheetTile, MAX_TILES>,
    #[serde(default)]
    pub animations: AtMost<ListedAnimation, MAX_TILES>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListedAnimation {
    /// The place of its tile.
    #[serde(deserialize_with = "whole")]
    pub at: (u32, u32),
    pub frames: AtMost<SheetFrame, MAX_FRAMES>,
}

impl ListedTerrain {
    fn into_block(self, sheet: Picture) -> Block {
        Block {
            sheet,
            tile_px: self.tile_px,
            joins: self.joins,
            tiles: self.tiles.0,
            backdrop: self.backdrop,
            animations: (self.animations.0.into_iter())
                .map(|own| (own.at, own.frames.0))
                .collect(),
        }
    }
}

pub fn parse(text: &str) -> Result<ListedTerrains, Error> {
    let file: File = store::from_ron(text)
        .map_err(|error| Notation::Ron.explain(text, error, TERRAINS_VERSION))?;
    if file.terrains.len() > MAX_TERRAINS {
        return Err(Error::new(
            "there are more terrains than the limit of 1,000",
        ));
    }
    Ok(file.terrains)
}

/// The text of a folder's terrains, if it has any.
pub fn read_text(files: &dyn Files, folder: &Path) -> Result<Option<String>, Error> {
    let path = folder.join(TERRAINS_FILE);
    if !store::exists(files, &path) {
        return Ok(None);
    }
    let text = store::read_plain_text(files, &path);
    text.map(Some).map_err(|error| error.in_file(&path))
}

/// Gives a theme the terrains that a text lists.
pub fn dress(
    theme: &mut Theme,
    text: &str,
    read_sheet: impl Fn(&str) -> Result<Picture, Error>,
) -> Result<(), Error> {
    let mut bytes = 0;
    for (role, entry) in parse(text)? {
        let sheet = read_sheet(&entry.sheet)?;
        let block = entry.into_block(sheet);
        let key = quoted(&role).to_string();
        let fault = |cause: String| {
            let error = Error::new(format!("terrain {key}: {cause}"));
            error.at_offset(text, text.find(&key).unwrap_or(0))
        };
        block.check().map_err(fault)?;
        bytes += block.bytes_at(theme.cell_px);
        if bytes > MAX_BYTES {
            return Err(fault(
                "the tiles add up to more than the limit of 256 MiB".to_owned(),
            ));
        }
        theme.set_terrain(&Role::named(&role), &block);
    }
    Ok(())
}

/// The blocks of the theme in a folder, as far as its sheets fit in the limit of one file together.
pub fn read_blocks(files: &dyn Files, folder: &Path) -> Result<BTreeMap<Role, Block>, Error> {
    let Some(text) = read_text(files, folder)? else {
        return Ok(BTreeMap::new());
    };
    let in_file = |error: Error| error.in_file(&folder.join(TERRAINS_FILE));
    let mut entries = Vec::from_iter(parse(&text).map_err(in_file)?);
    entries.sort_by_key(|(role, _)| Role::named(role));
    let (mut blocks, mut bytes) = (BTreeMap::new(), 0);
    for (role, entry) in entries {
        let path = folder.join(&entry.sheet);
        let sheet = Picture::from_png(&store::read_plain_file(files, &path)?);
        let block = entry.into_block(sheet.map_err(|error| error.in_file(&path))?);
        bytes += block.sheet.bytes().len() as u64;
        if bytes > MAX_BYTES {
            break;
        }
        // A block that is wrong is told of when the theme is loaded.
        if block.check().is_ok() {
            blocks.insert(Role::named(&role), block);
        }
    }
    Ok(blocks)
}

/// The files that a folder's terrains are read from, or would be.
pub fn paths(files: &dyn Files, folder: &Path) -> Vec<PathBuf> {
    let mut paths = vec![folder.join(TERRAINS_FILE)];
    if let Ok(Some(text)) = read_text(files, folder)
        && let Ok(sheets) = sheets(&text)
    {
        paths.extend(sheets.iter().map(|sheet| folder.join(sheet)));
    }
    paths
}

/// The sheets that the text of some terrains names.
pub fn sheets(text: &str) -> Result<BTreeSet<String>, Error> {
    Ok(parse(text)?
        .into_values()
        .map(|entry| entry.sheet)
        .collect())
}
