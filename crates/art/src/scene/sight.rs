//! What a theme's rules see of a layout: each cell's value, the doors, and the tags of rooms.

use std::sync::Arc;

use crate::rules::{DoorCell, DoorPart, DoorSort, Program, Surroundings, ValueIndex};
use crate::tiling::Decorator;
use hedgerow_core::grid::{Area, Cell, Edge, Side};
use hedgerow_core::layout::{CellKind, Door, DoorIndex, Layout, Node};
use hedgerow_core::level::{DoorKind, MAX_WIDTH};

/// A wall takes the tags of the nearest floor within this many cells, which covers a face and its cap.
const TAG_REACH: i32 = 3;
/// A window shows the posts of doors whose cells lie up to this far outside it.
const DOOR_REACH: i32 = 2;

#[derive(Clone, Debug)]
pub struct Sight {
    pub program: Arc<Program>,
    pub surroundings: Surroundings,
    /// The cells of shut secret passages, which rules take for wall, in row order.
    pub hidden: Vec<Cell>,
}

/// Windows are compared only under one theme.
impl PartialEq for Sight {
    fn eq(&self, other: &Self) -> bool {
        self.surroundings == other.surroundings && self.hidden == other.hidden
    }
}

/// How many cells round an area rules must be run on to draw it.
pub fn spill_of(program: &Program) -> i32 {
    program.spill().max(DOOR_REACH)
}

/// How many cells round an area can change what rules draw in it.
pub fn reach_of(program: &Program) -> i32 {
    program.reach() + DOOR_REACH
}

impl Sight {
    /// Cells without rooms or doors. `area` is the cells that rules are to be run on.
    pub fn of_kinds(
        program: &Arc<Program>,
        decorator: &Decorator,
        area: Area,
        kind: impl Fn(Cell) -> CellKind,
    ) -> Self {
        let known = seen_from(program, decorator, area);
        let value = |cell| value_of_kind(kind(cell), program.tunnel());
        Self::of_values(
            program,
            decorator,
            known,
            known.cells().map(value).collect(),
        )
    }

    fn of_values(
        program: &Arc<Program>,
        decorator: &Decorator,
        area: Area,
        values: Vec<ValueIndex>,
    ) -> Self {
        let decor = decorator.decor();
        Self {
            program: program.clone(),
            surroundings: Surroundings {
                map: decorator.size(),
                area,
                values,
                tags: Vec::new(),
                doors: Vec::new(),
                seed: decor.seed,
                offset: decor.offset,
            },
            hidden: Vec::new(),
        }
    }

    pub fn of(
        program: &Arc<Program>,
        layout: &Layout,
        decorator: &Decorator,
        area: Area,
        is_open: impl Fn(DoorIndex) -> bool,
    ) -> Self {
        let known = seen_from(program, decorator, area);
        let first_tunnel = layout.first_tunnel();
        let tunnel = program.tunnel();
        let value = |&node: &Node| value_of_kind(CellKind::of_node(node, first_tunnel), tunnel);
        let mut values = Vec::with_capacity(known.size().cells());
        for row in layout.nodes.frame.rows(known) {
            values.extend(layout.nodes.values[row].iter().map(value));
        }
        let mut sight = Self::of_values(program, decorator, known, values);
        if layout.is_furnished() {
            sight.add_grounds(layout);
        }
        sight.add_doors(layout, is_open);
        if !program.tags().is_empty() && !known.is_empty() {
            sight.add_tags(layout);
        }
        sight
    }

    fn add_grounds(&mut self, layout: &Layout) {
        let grounds = layout.grounds().iter();
        let values: Vec<ValueIndex> = grounds.map(|own| self.value_of_ground(&own.name)).collect();
        let Surroundings { area, .. } = self.surroundings;
        for (cell, value) in area.cells().zip(&mut self.surroundings.values) {
            match layout.ground_at(cell) {
                Some(ground) => *value = values[ground.index()],
                None if layout.is_obstacle(cell) => *value = ValueIndex::FLOOR,
                None => {}
            }
        }
    }

    pub fn value_of_ground(&self, name: &str) -> ValueIndex {
        self.program.ground(name).unwrap_or(ValueIndex::FLOOR)
    }

    fn add_doors(&mut self, layout: &Layout, is_open: impl Fn(DoorIndex) -> bool) {
        let near = self.surroundings.area.grown(1);
        let wants_all = self.program.has_door_rules();
        // Doors are in row order, and a wide one runs down from its first row.
        let first_row = near.top - MAX_WIDTH as i32;
        let above = layout
            .doors()
            .partition_point(|door| door.edge.cell.y < first_row);
        let doors = (above..).map(DoorIndex::new).zip(&layout.doors()[above..]);
        for (index, door) in doors.take_while(|(_, door)| door.edge.cell.y < near.bottom) {
            let is_wanted = wants_all || door.kind == DoorKind::Secret;
            if is_wanted && door.edges().any(|edge| near.contains(edge.cell)) {
                self.add_door(layout, door, is_open(index));
            }
        }
    }

    fn add_door(&mut self, layout: &Layout, door: &Door, is_open: bool) {
        let (is_in_wall, side) = corridor_side(layout, door);
        for (place, edge) in (0..).zip(door.edges()) {
            let cell = edge.cells()[usize::from(side != edge.side())];
            if door.kind == DoorKind::Secret && !is_open {
                if is_in_wall {
                    self.hide(cell);
                }
            } else if let Some(sort) = DoorSort::of(&door.kind)
                && (door.frame || sort != DoorSort::Archway)
            {
                let part = DoorPart::of(place, door.width as i32);
                self.surroundings.doors.push(DoorCell {
                    cell,
                    side,
                    sort,
                    part,
                    is_open,
                });
            }
        }
    }

    /// Walls up the corridor of each link whose secret door is shut when play begins.
    pub fn hide_secret_links(&mut self, layout: &Layout) {
        for link in layout.links() {
            let door = link.door.and_then(|edge| layout.door_at(edge));
            if door.is_some_and(|door| door.kind == DoorKind::Secret && !door.open) {
                for &cell in &link.cells {
                    self.hide(cell);
                }
            }
        }
        let hidden = &self.hidden;
        let doors = &mut self.surroundings.doors;
        doors.retain(|door| hidden.binary_search(&door.cell).is_err());
    }

    fn hide(&mut self, cell: Cell) {
        if self.surroundings.area.contains(cell)
            && let Err(place) = self.hidden.binary_search(&cell)
        {
            self.hidden.insert(place, cell);
            self.surroundings.set(cell, ValueIndex::WALL);
        }
    }

    pub fn hides(&self, cell: Cell) -> bool {
        self.hidden.binary_search(&cell).is_ok()
    }

    /// Whether an edge is one of a cell that is drawn as wall though it is none.
    pub fn hides_edge(&self, edge: Edge) -> bool {
        edge.cells().iter().any(|&cell| self.hides(cell))
    }

    fn add_tags(&mut self, layout: &Layout) {
        let area = self.surroundings.area;
        let around = area.grown(TAG_REACH).intersection(layout.size().area());
        let mut near_tags = Area::default();
        let mut own_tags = Vec::with_capacity(around.size().cells());
        for (row, y) in layout.nodes.frame.rows(around).zip(around.rows()) {
            let mut x = around.left;
            for run in layout.nodes.values[row].chunk_by(Node::eq) {
                let bits = self.tag_bits(layout, run[0]);
                own_tags.resize(own_tags.len() + run.len(), bits);
                if bits != 0 {
                    near_tags = near_tags
                        .union(Area::sized(Cell::new(x, y), run.len() as i32, 1).grown(TAG_REACH));
                }
                x += run.len() as i32;
            }
        }
        if !near_tags.overlaps(area) {
            return;
        }
        // Among equally near floors the lower comes first, since a wall's face belongs to the room before it.
        let mut steps = Vec::from_iter(Area::of(Cell::new(0, 0)).grown(TAG_REACH).cells());
        steps.sort_by_key(|step| (step.x * step.x + step.y * step.y, -step.y));
        let tags_at = |cell: Cell| {
            let mut near = steps.iter().map(|step| cell.moved(step.x, step.y));
            let nearest = near.find(|&near| around.contains(near) && layout.is_walkable(near));
            nearest.map_or(0, |near| own_tags[around.position(near)])
        };
        self.surroundings.tags = vec![0; area.size().cells()];
        for cell in near_tags.intersection(area).cells() {
            self.surroundings.tags[area.position(cell)] = tags_at(cell);
        }
    }

    fn tag_bits(&self, layout: &Layout, node: Node) -> u64 {
        let mut bits = 0;
        for tag in layout.room_of(node).iter().flat_map(|room| room.tags()) {
            if let Some(place) = self.program.tags().iter().position(|own| **own == *tag) {
                bits |= 1 << place;
            }
        }
        bits
    }
}

/// The cells of the map that patterns see from an area.
fn seen_from(program: &Program, decorator: &Decorator, area: Area) -> Area {
    let seen = area
        .grown(program.reach() - program.spill())
        .intersection(decorator.size().area());
    if seen.is_empty() {
        Area::default()
    } else {
        seen
    }
}

/// `tunnel` is the value that the rules have for a tunnel.
pub fn value_of_kind(kind: CellKind, tunnel: ValueIndex) -> ValueIndex {
    match kind {
        CellKind::Floor => ValueIndex::FLOOR,
        CellKind::Wall => ValueIndex::WALL,
        CellKind::Tunnel => tunnel,
    }
}

/// Which of a door's two rows of cells its tiles go on: that with wall at both ends, or else that of a hall. Gives
/// whether the row has such walls, and the side of its cells that the door is on.
fn corridor_side(layout: &Layout, door: &Door) -> (bool, Side) {
    let [before, after] = [-1, door.width as i32].map(|steps| door.edge.along(steps).cells());
    let fitness = |row: usize| {
        let is_in_wall = layout.is_wall(before[row]) && layout.is_wall(after[row]);
        (is_in_wall, layout.listed(door.rooms[row]).is_none())
    };
    if fitness(0) >= fitness(1) {
        (fitness(0).0, door.edge.side())
    } else {
        (fitness(1).0, door.edge.side().opposite())
    }
}
