//! A theme whose rules are learnt from the rooms of a kit.

use std::collections::BTreeSet;
use std::path::Path;

use super::learnt::notes_on;
use super::made::MadeTheme;
use crate::rooms::OBSTACLE;
use hedgerow_art::learn::{
    self, Example, ExampleCell, ExampleLayer, Lesson, MAX_CELLS, Unlearnable,
};
use hedgerow_art::theme::{PictureReader, RuleTheme};
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{
    Definitions, Layer, Paint, Prefab, PrefabCell, TileLayer, TileLayers, TileStack,
};
use hedgerow_core::store::{Error, Files};
use hedgerow_core::words::count;

/// The paths of `kit` lead from `folder`. The first room with tiles gives the size of a cell, and others are passed over.
pub fn kit_rooms(
    files: &dyn Files,
    kit: &Definitions,
    folder: &Path,
    base: usize,
) -> Result<MadeTheme, Error> {
    let cell_px_of = |prefab: &Prefab| {
        let mut layers = prefab.layers.tiles.iter();
        Some(
            layers
                .find(|layer| layer.heading.look.shows_cells())?
                .heading
                .cell_px,
        )
    };
    let (cell_px, height) = kit
        .prefabs
        .iter()
        .find_map(cell_px_of)
        .ok_or_else(|| Error::new(Unlearnable::NoTiles))?;
    if cell_px != height {
        return Err(Error::new(format!(
            "the rooms' cells are {cell_px}×{height} pixels, and those of a theme are square"
        )));
    }
    let mut cells = 0;
    let alike = kit
        .prefabs
        .iter()
        .filter(|prefab| cell_px_of(prefab) == Some((cell_px, height)));
    let rooms: Vec<&Prefab> = alike
        .take_while(|prefab| {
            cells += prefab.paint.size().cells();
            cells <= MAX_CELLS
        })
        .collect();
    let shown = Vec::from_iter(rooms.iter().map(|room| room.layers.tiles.showing_cells()));
    let names: BTreeSet<_> = shown.iter().flat_map(TileLayers::tileset_names).collect();
    let mut pictures = PictureReader::new(files);
    let used = kit
        .tilesets
        .iter()
        .filter(|tileset| names.contains(&tileset.name));
    let tilesets: Vec<_> = used
        .map(|tileset| pictures.load(tileset, folder, cell_px))
        .collect::<Result<_, _>>()?;
    let grounds: Vec<_> = kit
        .grounds
        .iter()
        .filter(|ground| *ground.name != *OBSTACLE)
        .cloned()
        .collect();
    let learnt = learn::learn(&Lesson {
        examples: &Vec::from_iter(rooms.iter().copied().map(example_of)),
        cell_px,
        tilesets: &tilesets,
        grounds: &grounds,
        without: &BTreeSet::new(),
    })
    .map_err(Error::new)?;
    let background = rooms
        .iter()
        .find_map(|room| room.layers.drawn_for.background);
    let rules = count(learnt.book.rules().count(), "rule");
    Ok(MadeTheme {
        reading: format!(
            "learnt {rules} from {}{}",
            count(rooms.len(), "room"),
            notes_on(&learnt)
        ),
        theme: RuleTheme {
            fill: learnt.fill.or(background).unwrap_or((0, 0, 0)),
            book: learnt.book,
            base,
        },
        folder: folder.to_owned(),
    })
}

/// The room as its artist drew it, with its doorways open.
fn example_of(prefab: &Prefab) -> Example {
    let area = prefab.layers.drawn_for.bounds();
    let layers = prefab.layers.framed(area);
    let kind = |cell: Cell| match layers.drawn_for.get(cell) {
        None => ExampleCell::Outside,
        Some(_) if prefab.paint.get(cell.moved(area.left, area.top)) == PrefabCell::Nothing => {
            ExampleCell::Outside
        }
        Some(drawn) => match drawn.ground {
            Some(ground) if **ground == *OBSTACLE => ExampleCell::Unknown,
            Some(ground) => ExampleCell::Ground(ground.clone()),
            None if drawn.kind == Paint::Floor => ExampleCell::Floor,
            None => ExampleCell::Wall,
        },
    };
    let tiles = |stack: &TileStack| {
        stack
            .tiles
            .iter()
            .map(|own| (own.tile.clone(), Cell::from(own.offset)))
            .collect()
    };
    let layer = |layer: &TileLayer| ExampleLayer {
        look: layer.heading.look.clone(),
        stacks: layer
            .cells
            .cells()
            .map(|(cell, stack)| (cell, tiles(stack)))
            .collect(),
    };
    Example {
        size: area.size(),
        cells: area.size().area().cells().map(kind).collect(),
        layers: layers.tiles.showing_cells().iter().map(layer).collect(),
    }
}
