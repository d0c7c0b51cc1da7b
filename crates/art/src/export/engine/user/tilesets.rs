//! The user's tilesets as the maps of one level list them, on every seed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::copy::{SheetCopy, scaled};
use super::{Dialect, TileData};
use crate::export::engine::marker_sheet::{FigureTile, MarkerSheet};
use crate::export::engine::sheet::Sheet;
use crate::rules::SetTile;
use crate::theme::{LoadedTileset, Picture, Theme};
use hedgerow_core::grid::{Cell, Size};
use hedgerow_core::level::{Flips, Tile, Tileset};
use hedgerow_core::store::{self, Error, Files, quoted};

/// Tiled keeps the bits above these for flips.
const NUMBER_BITS: u32 = (1 << 28) - 1;

pub struct UserTilesets {
    pub(super) theme: Arc<Theme>,
    pub(super) dialect: Dialect,
    pub(super) cell_px: i32,
    /// The sets are in the order of their tiles' numbers.
    pub(super) sets: Vec<MapTileset>,
    /// For each of the theme's tilesets, its place in `sets`. A turned copy follows the set that it is of.
    places: Vec<usize>,
    /// What was done to tilesets that the format cannot use as they are.
    pub(super) notes: Vec<String>,
}

#[derive(Clone)]
pub struct MapTileset {
    /// It has a `file` only if a map may refer to that in its place.
    pub tileset: Tileset,
    /// The number of its tile 0.
    pub first_number: u32,
    pub tiles: Arc<[TileData]>,
    /// Whether it stands in for the diagonal flips of the set before it. A map lists it only if it uses it.
    pub is_turned: bool,
    origin: Origin,
}

#[derive(Clone)]
enum Origin {
    /// The folder that its paths lead from.
    Folder(PathBuf),
    /// Its picture is written beside the map.
    Copy(SheetCopy),
}

/// A tile in a map's own terms.
#[derive(Clone, Copy)]
pub(super) struct Numbered {
    /// The place of its tileset.
    pub set: usize,
    pub number: u32,
    /// How far it must be moved from where the format draws it, to stand on the bottom left of its cell.
    pub anchor: Cell,
    /// Its pixels, from the top left of its cell.
    pub corner: Cell,
    pub size: Size,
}

impl MapTileset {
    /// The name of the picture that is to be written beside the map, if there is one.
    pub fn copied_file(&self) -> Option<&str> {
        let sheet = self.tileset.sheet.as_ref();
        let sheet = sheet.filter(|_| matches!(self.origin, Origin::Copy(_)))?;
        Some(&sheet.picture)
    }

    pub fn copied_picture(&self) -> Option<Picture> {
        match &self.origin {
            Origin::Copy(copy) => Some(copy.picture()),
            Origin::Folder(_) => None,
        }
    }

    pub fn data_of(&self, id: u32) -> Option<&TileData> {
        let place = self.tiles.binary_search_by_key(&id, |data| data.id).ok()?;
        Some(&self.tiles[place])
    }

    /// With paths that lead from the folder of a map.
    pub(super) fn seen_from(&self, files: &dyn Files, folder: &Path) -> Self {
        let mut seen = self.clone();
        if let Origin::Folder(home) = &self.origin {
            for path in seen.tileset.paths_mut() {
                *path = store::relative(files, &home.join(&**path), folder).into();
            }
        }
        seen
    }
}

impl UserTilesets {
    /// The size of a cell at which a theme's tilesets are as they were drawn. A level's own count before its theme's.
    pub fn own_cell_px(theme: &Theme) -> u32 {
        theme
            .tilesets
            .last()
            .map_or(theme.cell_px, |last| last.cell_px)
    }

    /// Numbers the theme's tilesets after our own two sheets, and gives the markers that are figures their tiles.
    /// `current` gives a tileset as its file is now, and is told the folder that its paths lead from.
    pub fn new(
        files: &dyn Files,
        theme: Arc<Theme>,
        dialect: Dialect,
        (sheet, markers): (&Sheet, &mut MarkerSheet),
        current: &mut dyn FnMut(&Tileset, &Path) -> Tileset,
    ) -> Result<Self, Error> {
        let mut all = Self {
            theme: theme.clone(),
            dialect,
            cell_px: sheet.tile_px,
            sets: Vec::new(),
            places: Vec::new(),
            notes: Vec::new(),
        };
        for source in &theme.tilesets {
            all.add(files, source, current)?;
        }
        let mut next = sheet.grid().cells() as u32 + markers.tile_count() + 1;
        for set in &mut all.sets {
            set.first_number = next;
            next += set.tileset.id_count();
            if next > NUMBER_BITS {
                return Err(Error::new(
                    "the tilesets have more tiles than the limit of 2^28",
                ));
            }
        }
        markers.use_figures(|tile| all.figure(tile));
        Ok(all)
    }

    fn add(
        &mut self,
        files: &dyn Files,
        source: &Arc<LoadedTileset>,
        current: &mut dyn FnMut(&Tileset, &Path) -> Tileset,
    ) -> Result<(), Error> {
        self.places.push(self.sets.len());
        let name = quoted(&source.tileset.name);
        let tileset = match &source.folder {
            Some(folder) => current(&source.tileset, folder),
            None => source.tileset.clone(),
        };
        let (tiles, fault) = TileData::all_of(&tileset);
        if let Some(fault) = fault {
            let note = format!("left out what the tileset {name} says of some tiles: {fault}");
            self.notes.push(note);
        }
        let objection = self.objection_to(files, source);
        match (&source.folder, objection) {
            (Some(folder), None) => self.push(
                tileset,
                tiles.clone(),
                false,
                Origin::Folder(folder.clone()),
            ),
            (folder, _) => {
                if let Some(cause) = objection.filter(|_| folder.is_some()) {
                    let note = format!(
                        "the map has a copy of the tileset {name}, with the same ids, since {cause}"
                    );
                    self.notes.push(note);
                }
                self.push_copy(source, tiles, false)?;
            }
        }
        if self.dialect == Dialect::Ldtk {
            self.push_copy(source, self.sets[self.sets.len() - 1].tiles.to_vec(), true)?;
        }
        Ok(())
    }

    fn objection_to(&self, files: &dyn Files, source: &LoadedTileset) -> Option<&'static str> {
        let folder = source.folder.as_ref();
        if [source.cell_px, source.cell_height_px] != [self.cell_px as u32; 2] {
            Some("it is drawn for another size of cell")
        } else if folder.is_some_and(|it| store::archive_of(files, &it.join("file")).is_some()) {
            Some("it lies in a zip")
        } else {
            self.dialect.objection_to(&source.tileset)
        }
    }

    fn push_copy(
        &mut self,
        source: &Arc<LoadedTileset>,
        mut tiles: Vec<TileData>,
        is_turned: bool,
    ) -> Result<(), Error> {
        let is_square = self.dialect == Dialect::Ldtk;
        let copy = SheetCopy::new(source, self.cell_px as u32, is_square, is_turned)?;
        if !is_turned {
            tiles.iter_mut().for_each(|data| copy.fit(data));
        }
        self.push(copy.tileset(), tiles, is_turned, Origin::Copy(copy));
        Ok(())
    }

    /// Loaders find a tileset by its name, so each gets one of its own.
    fn push(
        &mut self,
        mut tileset: Tileset,
        tiles: Vec<TileData>,
        is_turned: bool,
        origin: Origin,
    ) {
        if self.dialect == Dialect::Lua {
            tileset.object_alignment = None;
        }
        let wanted = format!("{}{}", tileset.name, if is_turned { "_turned" } else { "" });
        tileset.name = wanted.as_str().into();
        let mut number = 1;
        while self
            .sets
            .iter()
            .any(|other| other.tileset.name == tileset.name)
        {
            number += 1;
            tileset.name = format!("{wanted}_{number}").into();
        }
        if let (Origin::Copy(_), Some(sheet), 2..) = (&origin, &mut tileset.sheet, number) {
            sheet.picture =
                format!("{}-{number}.png", sheet.picture.trim_end_matches(".png")).into();
        }
        self.sets.push(MapTileset {
            tileset,
            first_number: 0,
            tiles: tiles.into(),
            is_turned,
            origin,
        });
    }

    /// A distance in the pixels of one of the theme's tilesets, in those of the map.
    pub(super) fn scaled(&self, set: u16, distance: Cell) -> Cell {
        let source = &self.theme.tilesets[usize::from(set)];
        scaled(source, self.cell_px as u32, distance)
    }

    /// None if its tileset has no such tile.
    pub(super) fn numbered(&self, tile: SetTile) -> Option<Numbered> {
        let needs_turned_copy = self.dialect == Dialect::Ldtk && tile.flips.diagonal;
        let place = self.places[usize::from(tile.set)] + usize::from(needs_turned_copy);
        let set = &self.sets[place];
        let slot = set.tileset.region(tile.id)?.1.size();
        let size = match &set.origin {
            Origin::Copy(copy) => copy.size_of(tile.id)?,
            Origin::Folder(_) => slot,
        };
        let inset = inset(slot, size, tile.flips);
        let (slot, size) = (turned(slot, tile.flips), turned(size, tile.flips));
        let corner = Cell::from(set.tileset.offset).moved(0, self.cell_px - size.height);
        let drawn = self.dialect.corner_of(&set.tileset, slot, self.cell_px);
        let flips = Flips {
            diagonal: tile.flips.diagonal && !needs_turned_copy,
            ..tile.flips
        };
        Some(Numbered {
            set: place,
            number: (set.first_number + tile.id) | flips.gid_bits(),
            anchor: corner.moved(-drawn.x - inset.x, -drawn.y - inset.y),
            corner,
            size,
        })
    }

    /// A tile of the theme's figures, if an object can show just that tile.
    pub(super) fn figure(&self, tile: &Tile) -> Option<FigureTile> {
        let set = self.theme.rules.as_ref()?.book().tileset_place(&tile.set)?;
        let numbered = self.numbered(SetTile {
            set: set as u16,
            id: tile.id,
            flips: tile.flips,
        })?;
        let tileset = &self.sets[numbered.set].tileset;
        let (_, region) = tileset.region(tile.id)?;
        let can_flip = self.dialect == Dialect::Tiled && !tile.flips.diagonal;
        let is_plain = tileset.offset == (0, 0) && region.size() == numbered.size;
        (is_plain && (can_flip || tile.flips == Flips::NONE)).then_some(FigureTile {
            number: numbered.number,
            set: numbered.set,
            region,
        })
    }

    /// A tile of the level's own tilesets, without its flips.
    pub(super) fn of_object(&self, tile: &Tile) -> Option<FigureTile> {
        let set = self.theme.level_tileset(&tile.set)? as u16;
        let numbered = self.numbered(SetTile {
            set,
            id: tile.id,
            flips: Flips::NONE,
        })?;
        let (_, region) = self.sets[numbered.set].tileset.region(tile.id)?;
        Some(FigureTile {
            number: numbered.number,
            set: numbered.set,
            region,
        })
    }

    /// The place of a number's tileset, and its id there. None for a tile of our own sheet.
    pub fn find(&self, number: u32) -> Option<(usize, u32)> {
        let number = number & NUMBER_BITS;
        let after = self.sets.partition_point(|set| set.first_number <= number);
        let place = after.checked_sub(1)?;
        Some((place, number - self.sets[place].first_number))
    }
}

fn turned(size: Size, flips: Flips) -> Size {
    if flips.diagonal {
        Size::new(size.height, size.width)
    } else {
        size
    }
}

/// Where the top left of a tile that stands on the bottom left of its slot comes to lie, when the slot is flipped.
fn inset(slot: Size, tile: Size, flips: Flips) -> Cell {
    let spare = Size::new(slot.width - tile.width, slot.height - tile.height);
    // Twice the step from the middle of the slot to that of the tile.
    let step = flips.step(Cell::new(-spare.width, spare.height));
    let spare = turned(spare, flips);
    Cell::new((spare.width + step.x) / 2, (spare.height + step.y) / 2)
}
