//! Makes rooms and doors of a dungeon whose doors are whole cells. Ours stand on edges.

use std::collections::BTreeMap;

use hedgerow_core::grid::{Area, Cell, Edge, Grid, Pieces, Side, Size};
use hedgerow_core::layout::Node;
use hedgerow_core::level::{
    DoorKind, DoorOverride, DoorPlace, Fault, Level, Marker, MarkerKind, Paint, PaintMap, Room,
    Stencil,
};
use hedgerow_core::store::Error;

const FLOOR: u8 = 1;
const DOOR: u8 = 2;

pub struct Dungeon {
    cells: Grid<u8>,
    /// Each with the side that it opens to.
    doors: Vec<(Cell, Side, DoorKind)>,
    stairs: Vec<Marker>,
}

impl Dungeon {
    pub fn new(size: Size) -> Self {
        Self {
            cells: Grid::new(size, 0),
            doors: Vec::new(),
            stairs: Vec::new(),
        }
    }

    /// Takes an area that is on the map.
    pub fn dig(&mut self, area: Area) {
        for y in area.rows() {
            self.cells.row_mut(y)[area.left as usize..area.right as usize].fill(FLOOR);
        }
    }

    /// Takes a cell that is on the map.
    pub fn hang(&mut self, cell: Cell, side: Side, kind: DoorKind) -> Result<(), Error> {
        if self.cells.get(cell) != DOOR {
            self.cells.set(cell, DOOR);
            self.doors.push((cell, side, kind));
        }
        Fault::unless_few("doors", self.doors.len()).map_err(Error::new)
    }

    /// Only the first stairs of a kind count.
    pub fn add_stairs(&mut self, cell: Cell, kind: MarkerKind) {
        if self.stairs.iter().all(|known| known.kind != kind) {
            self.stairs.push(Marker::at(kind, cell));
        }
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.cells.get(cell) != 0
    }

    pub fn paint(&self) -> PaintMap {
        PaintMap::from_fn(self.cells.frame.size, |cell| {
            if self.is_open(cell) {
                Paint::Floor
            } else {
                Paint::Wall
            }
        })
    }

    /// Each piece of floor between doors is a room. A door's cell joins the room behind it, with the door at its front.
    pub fn furnish(&self, level: &mut Level) -> Result<(), Error> {
        let pieces = Pieces::matching(&self.cells, FLOOR, 0);
        let mut owners = Grid::new(level.size(), Node::WALL);
        for (run, piece) in pieces.runs() {
            owners.values[run].fill(Node::new(piece));
        }
        let mut rooms = pieces.count;
        let mut pins = BTreeMap::new();
        for (cell, side, kind) in &self.doors {
            let is_pinned =
                |pins: &BTreeMap<Edge, _>, side| pins.contains_key(&Edge::of(*cell, side));
            let sides = [*side, side.opposite()].into_iter().chain(Side::ALL);
            let free =
                sides.filter(|&side| self.is_open(cell.step(side)) && !is_pinned(&pins, side));
            let front = free.min_by_key(|side| !self.is_open(cell.step(side.opposite())));
            if let Some(front) = front {
                pins.insert(Edge::of(*cell, front), kind.clone());
            }
            let behind = owners.get(cell.step(front.unwrap_or(*side).opposite()));
            // A door needs two rooms, so where one room lies on both sides, the cell becomes a room itself.
            let is_beyond_door =
                |side: Side| is_pinned(&pins, side) && owners.get(cell.step(side)) == behind;
            let is_alone = behind == Node::WALL || Side::ALL.into_iter().any(is_beyond_door);
            owners.set(*cell, if is_alone { Node::new(rooms) } else { behind });
            rooms += usize::from(is_alone);
        }
        for &(cell, ..) in &self.doors {
            let is_border = |side: &Side| {
                ![Node::WALL, owners.get(cell)].contains(&owners.get(cell.step(*side)))
            };
            for side in Side::ALL.into_iter().filter(is_border) {
                pins.entry(Edge::of(cell, side))
                    .or_insert(DoorKind::Archway);
            }
        }
        Fault::unless_few("rooms", rooms).map_err(Error::new)?;
        level.graph.rooms = painted_rooms(&owners, rooms)?.collect();
        let pin = |(edge, kind)| DoorOverride::new(DoorPlace::pin(edge), kind);
        level.graph.doors = pins.into_iter().map(pin).collect();
        level.graph.markers.extend(self.stairs.iter().cloned());
        Ok(())
    }
}

/// `owners` numbers the rooms from 0.
pub fn painted_rooms(
    owners: &Grid<Node>,
    count: usize,
) -> Result<impl Iterator<Item = Room> + use<>, Error> {
    Stencil::unless_vast(owners.frame.size, count, |cell| owners.get(cell).index())
        .map_err(Error::new)?;
    let mut rooms = vec![Vec::new(); count];
    for cell in owners.frame.size.area().cells() {
        if let Some(cells) = rooms.get_mut(owners.get(cell).index()) {
            cells.push(cell);
        }
    }
    Ok(rooms
        .into_iter()
        .zip(1..)
        .map(|(cells, number)| Room::painted(format!("room-{number}").into(), &cells)))
}
