//! Makes a kit of imported maps, a prefab of each.
//!
//! Floor on the outer edge of a walled map is where its doors were, and becomes sockets. Floor that lies outside the
//! walls, as round a Sokoban level, is no part of the prefab.

use rustc_hash::FxHashSet;

use hedgerow_core::grid::{Area, Cell, Grid, Pieces};
use hedgerow_core::level::{
    Definitions, KitFile, Level, Marker, MarkerKind, Prefab, PrefabCell, PrefabPaint, Text,
};
use hedgerow_core::store::Error;

pub struct KitMaker {
    tags: Vec<Text>,
    prefabs: Vec<Prefab>,
    ids: FxHashSet<String>,
}

impl KitMaker {
    /// Every prefab gets these tags.
    pub fn new(tags: &[String]) -> Self {
        let mut seen = FxHashSet::default();
        let tags = tags.iter().filter(|tag| seen.insert(*tag));
        Self {
            tags: tags.map(|tag| tag.as_str().into()).collect(),
            prefabs: Vec::new(),
            ids: FxHashSet::default(),
        }
    }

    /// Gives the new prefab, whose id has a number after the name if that is taken, or says why there can be none.
    pub fn add(&mut self, name: &str, level: &Level) -> Result<&Prefab, String> {
        let paint = paint_of(level)?;
        let mut id = name.to_owned();
        let mut copies = 1;
        while !self.ids.insert(id.clone()) {
            copies += 1;
            id = format!("{name}-{copies}");
        }
        let stands_on_floor = |marker: &&Marker| {
            let cell = marker.place.cell();
            !marker.kind.is_single()
                && cell.is_some_and(|cell| paint.get(cell) == PrefabCell::Floor)
        };
        let markers = level
            .graph
            .markers
            .iter()
            .filter(stands_on_floor)
            .filter(|marker| marker.tile().is_none())
            .cloned()
            .collect();
        self.prefabs.push(Prefab {
            tags: self.tags.clone(),
            markers,
            ..Prefab::new(id.into(), paint)
        });
        Ok(&self.prefabs[self.prefabs.len() - 1])
    }

    pub fn finish(self, name: &str) -> Result<KitFile, Error> {
        if self.prefabs.is_empty() {
            return Err(Error::new("none of the maps can be a prefab"));
        }
        let kit = KitFile {
            name: name.into(),
            definitions: Definitions {
                prefabs: self.prefabs.into_iter().collect(),
                ..Definitions::default()
            },
            ..KitFile::default()
        };
        kit.validate().map_err(Error::new)?;
        Ok(kit)
    }
}

fn is_on_edge(area: Area, cell: Cell) -> bool {
    !area.grown(-1).contains(cell)
}

fn corners(area: Area) -> [Cell; 4] {
    let right = area.right - 1;
    let bottom = area.bottom - 1;
    [(0, 0), (right, 0), (0, bottom), (right, bottom)].map(Cell::from)
}

fn paint_of(level: &Level) -> Result<PrefabPaint, String> {
    let size = level.size();
    PrefabPaint::checked_size(size.width as usize, size.height as usize)?;
    let area = size.area();
    let cells = floor_and_walls(level).ok_or("it has no floor")?;
    let is_floor = |cell: Cell| cells.get(cell) == PrefabCell::Floor;
    let edge = area.cells().filter(|&cell| is_on_edge(area, cell));
    let open_count = edge.clone().filter(|&cell| is_floor(cell)).count();
    let is_walled = 2 * open_count <= edge.count() || !corners(area).into_iter().any(is_floor);
    let has_inside = area
        .cells()
        .any(|cell| is_floor(cell) && !is_on_edge(area, cell));
    PrefabPaint::from_fn(size, |cell| {
        if is_walled && has_inside && is_floor(cell) && is_on_edge(area, cell) {
            PrefabCell::Socket
        } else {
            cells.get(cell)
        }
    })
}

/// What is known of one connected piece of floor.
#[derive(Clone, Default)]
struct Piece {
    has_start: bool,
    inner_cells: usize,
    touches_edge: bool,
    has_corner: bool,
}

/// The cells of the level as it grows, without the floor outside its walls. A map with no floor gives `None`.
fn floor_and_walls(level: &Level) -> Option<Grid<PrefabCell>> {
    let layout = level.generate(level.settings.seed);
    let area = level.size().area();
    let mut walkable = Grid::new(level.size(), 0_u8);
    for cell in area.cells() {
        walkable.set(cell, layout.is_walkable(cell).into());
    }
    let start = level
        .graph
        .markers
        .iter()
        .find(|marker| marker.kind == MarkerKind::Start);
    let start = start.and_then(|marker| marker.place.cell());
    let found = Pieces::matching(&walkable, 1, 0);
    let mut pieces = vec![Piece::default(); found.count];
    for (run, number) in found.runs() {
        let piece = &mut pieces[number];
        for cell in run.map(|index| walkable.frame.cell(index)) {
            piece.has_start |= start == Some(cell);
            piece.inner_cells += usize::from(!is_on_edge(area, cell));
            piece.touches_edge |= is_on_edge(area, cell);
            piece.has_corner |= corners(area).contains(&cell);
        }
    }
    let rank = |&number: &usize| (pieces[number].has_start, pieces[number].inner_cells);
    let room = (0..pieces.len()).max_by_key(rank)?;
    // A room that the player cannot leave has no door on the edge, so all floor there is outside.
    let is_shut = pieces[room].has_start && !pieces[room].touches_edge;
    let mut cells = Grid::new(level.size(), PrefabCell::Wall);
    for (run, number) in found.runs() {
        let piece = &pieces[number];
        let is_outside = number != room
            && !pieces[room].has_corner
            && (piece.has_corner || is_shut && piece.touches_edge);
        cells.values[run].fill(if is_outside {
            PrefabCell::Nothing
        } else {
            PrefabCell::Floor
        });
    }
    Some(cells)
}
