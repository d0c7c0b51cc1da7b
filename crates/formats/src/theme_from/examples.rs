//! Reads Tiled maps as examples to learn from.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::read::{self, Contents, ImportSource};
use crate::{Choices, Opened, Refusal};
use hedgerow_art::learn::{Example, ExampleCell, ExampleLayer, MAX_CELLS, Unlearnable};
use hedgerow_art::theme::{LoadedTileset, PictureReader};
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{Colour, Level, Paint, StackedTile, Text, Tile, Tileset};
use hedgerow_core::store::{self, Error, Files};

/// Some maps, with one list of tilesets for all of them.
#[derive(Default)]
pub struct Maps {
    pub examples: Vec<Example>,
    /// The folder of the first map, from which the paths of the tilesets lead.
    pub folder: PathBuf,
    pub tilesets: Vec<LoadedTileset>,
    /// The number that a map gives to the first tile of a tileset, with that tileset's name, map after map.
    pub first_numbers: Vec<(u32, Text)>,
    pub cell_px: u32,
    pub background: Option<Colour>,
    /// What was taken for wall in the first map.
    pub reading: String,
}

impl Maps {
    pub fn read(files: &dyn Files, paths: &[PathBuf], choices: &Choices) -> Result<Self, Refusal> {
        let first = paths
            .first()
            .ok_or_else(|| Error::new("there is no map to learn from"))?;
        let mut maps = Self {
            folder: store::folder_of(first).to_owned(),
            ..Self::default()
        };
        let mut pictures = PictureReader::new(files);
        for path in paths {
            let added = maps.add(files, path, choices, &mut pictures);
            added.map_err(|mut refusal| {
                // The reader's own words send the user to the import.
                if let Some(question) = &refusal.question {
                    refusal.error = Error::new(format!(
                        "{}; choose with --{}",
                        question.doubt,
                        question.flag.name()
                    ));
                }
                refusal.in_file(path)
            })?;
        }
        Ok(maps)
    }

    fn add(
        &mut self,
        files: &dyn Files,
        path: &Path,
        choices: &Choices,
        pictures: &mut PictureReader,
    ) -> Result<(), Refusal> {
        let (text, contents) = (
            store::read_text(files, path)?,
            RefCell::<Contents>::default(),
        );
        let opened = read::one(ImportSource {
            contents: Some(&contents),
            wants_exported_art: true,
            ..ImportSource::new(files, &text, path, choices)
        })?;
        let contents = contents.into_inner();
        let Opened::Foreign {
            mut level, reading, ..
        } = opened
        else {
            return Err(
                Error::new("this is not a Tiled map, so nothing can be learnt from it").into(),
            );
        };
        let shown = level.layers.list.tiles.showing_cells();
        let used = shown.tileset_names();
        level
            .definitions
            .tilesets
            .retain(|set| used.contains(&&set.name));
        level.layers.list.tiles = shown;
        let Some(layer) = level.layers.list.tiles.first() else {
            let fault = contents
                .art_fault
                .map(|fault| format!("it teaches nothing without its art: {fault}"));
            return Err(
                Error::new(fault.unwrap_or_else(|| Unlearnable::NoTiles.to_string())).into(),
            );
        };
        self.take_cell_size(layer.heading.cell_px)?;
        let cells = self
            .examples
            .iter()
            .map(|own| own.size.cells())
            .sum::<usize>()
            + level.size().cells();
        if cells > MAX_CELLS {
            return Err(Error::new(Unlearnable::TooManyCells(cells)).into());
        }
        let mut names = BTreeMap::new();
        for tileset in level.definitions.tilesets.iter() {
            let mut moved = tileset.clone();
            for own in moved.paths_mut() {
                *own = store::relative(files, &store::folder_of(path).join(&**own), &self.folder)
                    .into();
            }
            names.insert(tileset.name.clone(), self.name_for(moved, pictures)?);
        }
        let numbered = contents.first_numbers.into_iter();
        let renamed =
            numbered.filter_map(|(number, name)| Some((number, names.get(&name)?.clone())));
        self.first_numbers.extend(renamed);
        if self.examples.is_empty() {
            self.reading = reading.split("; ").next().unwrap_or_default().to_owned();
            self.background = level.layers.list.drawn_for.background;
        }
        self.examples.push(example_of(&level, &names));
        Ok(())
    }

    fn take_cell_size(&mut self, (width, height): (u32, u32)) -> Result<(), Error> {
        if width != height {
            let cause =
                format!("its cells are {width}×{height} pixels, and those of a theme are square");
            return Err(Error::new(cause));
        }
        if !self.examples.is_empty() && width != self.cell_px {
            let first = self.cell_px;
            let cause =
                format!("its cells are {width} pixels wide, and those of the first map {first}");
            return Err(Error::new(cause));
        }
        self.cell_px = width;
        Ok(())
    }

    /// The name that a tileset has here. One that is new is added.
    fn name_for(
        &mut self,
        mut tileset: Tileset,
        pictures: &mut PictureReader,
    ) -> Result<Text, Error> {
        let known = || self.tilesets.iter().map(|loaded| &loaded.tileset);
        if let Some(same) = known().find(|own| own.has_tiles_of(&tileset)) {
            return Ok(same.name.clone());
        }
        while known().any(|own| own.name == tileset.name) {
            tileset.name = format!("{}_{}", tileset.name, self.tilesets.len() + 1).into();
        }
        self.tilesets
            .push(pictures.load(&tileset, &self.folder, self.cell_px)?);
        Ok(tileset.name)
    }
}

/// `names` has the new name of each of the level's tilesets.
fn example_of(level: &Level, names: &BTreeMap<Text, Text>) -> Example {
    let size = level.size();
    let kind = |cell| match level.layers.paint.get(cell) {
        Some(Paint::Wall | Paint::Tunnel) => ExampleCell::Wall,
        _ => ExampleCell::Floor,
    };
    let renamed = |own: &StackedTile| {
        let set = names.get(&own.tile.set).unwrap_or(&own.tile.set).clone();
        (Tile { set, ..own.tile }, Cell::from(own.offset))
    };
    let layers = level.layers.list.tiles.iter().map(|layer| {
        let stacks = layer.cells.cells();
        ExampleLayer {
            look: layer.heading.look.clone(),
            stacks: stacks
                .map(|(cell, stack)| (cell, stack.tiles.iter().map(renamed).collect()))
                .collect(),
        }
    });
    let mut example = Example {
        size,
        cells: size.area().cells().map(kind).collect(),
        layers: layers.collect(),
    };
    mark_margin(&mut example);
    example
}

/// An import takes a cell without tiles for floor. Where the artist drew the floor, and walls part it from such cells,
/// those are the margin round the rooms.
fn mark_margin(example: &mut Example) {
    let area = example.size.area();
    let mut has_tile = vec![false; example.cells.len()];
    for (cell, _) in example.layers.iter().flat_map(|layer| &layer.stacks) {
        has_tile[area.position(*cell)] = true;
    }
    let floor_with_tile = |cell: Cell| {
        let place = area.contains(cell).then(|| area.position(cell))?;
        (example.cells[place] == ExampleCell::Floor).then_some(has_tile[place])
    };
    let is_drawn = |cell: Cell| floor_with_tile(cell) == Some(true);
    let bare: Vec<Cell> = area
        .cells()
        .filter(|&cell| floor_with_tile(cell) == Some(false))
        .collect();
    let amid_drawn = area
        .cells()
        .filter(|&cell| is_drawn(cell) && cell.neighbours().into_iter().all(is_drawn));
    let touching = bare
        .iter()
        .filter(|cell| cell.neighbours().into_iter().any(is_drawn));
    if 2 * touching.count() < amid_drawn.count() {
        for cell in bare {
            example.cells[area.position(cell)] = ExampleCell::Outside;
        }
    }
}
