//! All that the picture of a rectangle depends on. Equal windows give equal pictures.
//!
//! A window copies the kinds of its cells and what stands on their edges, with a rim of one cell, because a cell's art
//! depends on its neighbours. It knows no room and no theme.

use crate::grid::{Area, Cell, Edge, Side};
use crate::layout::{CellKind, DoorIndex, Layout};
use crate::level::{DoorKind, Paint, PaintMap};
use crate::theme::Sprite;
use crate::tiling::{Context, Decorator};

/// What stands on an edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fixture {
    #[default]
    Nothing,
    Partition,
    Archway,
    Door,
    OpenDoor,
    Locked,
    Secret,
    OpenSecret,
}

impl Fixture {
    fn of_door(kind: &DoorKind, open: bool) -> Self {
        match (kind, open) {
            (DoorKind::Archway | DoorKind::OneWay, _) => Fixture::Archway,
            (DoorKind::Secret, false) => Fixture::Secret,
            (DoorKind::Secret, true) => Fixture::OpenSecret,
            (DoorKind::Sealed, _) => Fixture::Partition,
            (_, true) => Fixture::OpenDoor,
            (DoorKind::Locked(_) | DoorKind::SmallLock, false) => Fixture::Locked,
            (DoorKind::Door | DoorKind::Shortcut, false) => Fixture::Door,
        }
    }

    pub fn sprite(self, edge: Edge) -> Option<Sprite> {
        let upright = match self {
            Fixture::Nothing => return None,
            Fixture::Partition | Fixture::Secret => Sprite::PartitionV,
            Fixture::Archway => Sprite::ArchwayV,
            Fixture::Door => Sprite::DoorV,
            Fixture::OpenDoor => Sprite::DoorOpenV,
            Fixture::Locked => Sprite::LockedV,
            Fixture::OpenSecret => Sprite::SecretOpenV,
        };
        Some(upright.turned(edge.below))
    }
}

#[derive(Clone, Debug)]
pub struct Window {
    pub area: Area,
    pub(super) decorator: Decorator,
    /// These three cover the area and one cell all round it.
    kinds: Vec<CellKind>,
    /// On the right and the lower edge of each cell.
    fixtures: Vec<[Fixture; 2]>,
    /// Empty unless hints are wanted.
    paints: Vec<Paint>,
}

/// Every window in view is compared on every dab. A loop without an early exit compares many cells at a time.
fn is_same<T: PartialEq>(ours: &[T], theirs: &[T]) -> bool {
    let mut is_same = ours.len() == theirs.len();
    for (a, b) in ours.iter().zip(theirs) {
        is_same &= a == b;
    }
    is_same
}

impl PartialEq for Window {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            area,
            decorator,
            kinds,
            fixtures,
            paints,
        } = other;
        self.area == *area
            && self.decorator == *decorator
            && is_same(&self.kinds, kinds)
            && is_same(self.fixtures.as_flattened(), fixtures.as_flattened())
            && is_same(&self.paints, paints)
    }
}

impl Window {
    /// With doors as they are when play begins.
    pub fn of(layout: &Layout, decorator: Decorator, area: Area) -> Self {
        Self::with_doors(layout, decorator, area, |door| layout.door(door).open)
    }

    pub fn with_doors(
        layout: &Layout,
        decorator: Decorator,
        area: Area,
        is_open: impl Fn(DoorIndex) -> bool,
    ) -> Self {
        let outer = area.grown(1);
        let first_tunnel = layout.first_tunnel();
        let mut window = Self::bare(decorator, area, vec![CellKind::Wall; outer.size().cells()]);
        let on_map = outer.intersection(layout.size().area());
        for y in on_map.rows() {
            let nodes = &layout.nodes.values[layout.nodes.frame.span(y, on_map.columns())];
            let kinds = &mut window.kinds[outer.position(Cell::new(on_map.left, y))..];
            for (kind, &node) in kinds.iter_mut().zip(nodes) {
                *kind = CellKind::of_node(node, first_tunnel);
            }
        }
        layout.for_each_border(outer, |edge| {
            let fixture = match layout.door_on(edge) {
                Some(door) => Fixture::of_door(&layout.door(door).kind, is_open(door)),
                None => Fixture::Partition,
            };
            window.set_fixture(edge, fixture);
        });
        window
    }

    /// Cells without rooms or doors.
    pub fn of_kinds(decorator: Decorator, area: Area, kind: impl Fn(Cell) -> CellKind) -> Self {
        let outer = area.grown(1);
        let mut kinds = Vec::with_capacity(outer.size().cells());
        for y in outer.rows() {
            kinds.extend(outer.columns().map(|x| kind(Cell::new(x, y))));
        }
        Self::bare(decorator, area, kinds)
    }

    fn bare(decorator: Decorator, area: Area, kinds: Vec<CellKind>) -> Self {
        Self {
            area,
            decorator,
            fixtures: vec![[Fixture::Nothing; 2]; kinds.len()],
            kinds,
            paints: Vec::new(),
        }
    }

    /// Shows paint that the layout, which was made from `old`, does not have yet.
    pub fn repaint(&mut self, old: &PaintMap, new: &PaintMap) {
        let on_map = self.area.grown(1).intersection(new.size().area());
        for y in on_map.rows() {
            let old_row = old.row(y);
            let new_row = new.row(y);
            if std::ptr::eq(old_row, new_row) {
                continue;
            }
            for x in on_map.columns() {
                let paint = new_row[x as usize];
                if paint != old_row[x as usize] {
                    self.set_kind(Cell::new(x, y), CellKind::of_paint(paint));
                }
            }
        }
    }

    /// Only floor keeps the partitions and doors around it.
    fn set_kind(&mut self, cell: Cell, kind: CellKind) {
        let position = self.position(cell);
        self.kinds[position] = kind;
        if kind == CellKind::Floor {
            return;
        }
        for side in Side::ALL {
            let edge = Edge::of(cell, side);
            if self.area.grown(1).contains(edge.cell) {
                self.set_fixture(edge, Fixture::Nothing);
            }
        }
    }

    fn set_fixture(&mut self, edge: Edge, fixture: Fixture) {
        let position = self.position(edge.cell);
        self.fixtures[position][usize::from(edge.below)] = fixture;
    }

    /// Adds what the hints layer needs.
    pub fn hint(&mut self, paint: &PaintMap) {
        let outer = self.area.grown(1);
        let on_map = outer.intersection(paint.size().area());
        self.paints = vec![Paint::Blank; self.kinds.len()];
        for y in on_map.rows() {
            let row = &paint.row(y)[on_map.left as usize..on_map.right as usize];
            self.paints[outer.position(Cell::new(on_map.left, y))..][..row.len()]
                .copy_from_slice(row);
        }
    }

    pub(super) fn has_hints(&self) -> bool {
        !self.paints.is_empty()
    }

    /// Where a cell of the area or its rim is in the lists.
    fn position(&self, cell: Cell) -> usize {
        let stride = (self.area.right - self.area.left + 2) as usize;
        let row = (cell.y - self.area.top + 1) as usize;
        let column = (cell.x - self.area.left + 1) as usize;
        row * stride + column
    }

    pub(super) fn kind(&self, cell: Cell) -> CellKind {
        self.kinds[self.position(cell)]
    }

    pub(super) fn paint(&self, cell: Cell) -> Option<Paint> {
        self.paints.get(self.position(cell)).copied()
    }

    pub(super) fn context(&self, cell: Cell) -> Context {
        let row = |dy: i32| {
            let kinds = &self.kinds[self.position(cell.moved(-1, dy))..][..3];
            [kinds[0], kinds[1], kinds[2]]
        };
        Context {
            cell,
            kinds: [row(-1), row(0), row(1)],
        }
    }

    pub(super) fn fixture(&self, edge: Edge) -> Fixture {
        self.fixtures[self.position(edge.cell)][usize::from(edge.below)]
    }

    /// The edges with something on them, in order.
    pub(super) fn fixtures(&self) -> impl Iterator<Item = (Edge, Fixture)> {
        let outer = self.area.grown(1);
        let mut found = Vec::new();
        for (&[right, below], position) in self.fixtures.iter().zip(0..) {
            if right == Fixture::Nothing && below == Fixture::Nothing {
                continue;
            }
            let cell = outer
                .origin()
                .moved(position % outer.width(), position / outer.width());
            if right != Fixture::Nothing {
                found.push((Edge::of(cell, Side::Right), right));
            }
            if below != Fixture::Nothing {
                found.push((Edge::of(cell, Side::Down), below));
            }
        }
        found.into_iter()
    }
}
