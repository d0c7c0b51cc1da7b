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
            (DoorKind::Archway, _) => Fixture::Archway,
            (DoorKind::Secret, false) => Fixture::Secret,
            (DoorKind::Secret, true) => Fixture::OpenSecret,
            (DoorKind::Sealed, _) => Fixture::Partition,
            (_, true) => Fixture::OpenDoor,
            (DoorKind::Locked(_), false) => Fixture::Locked,
            (DoorKind::Door, false) => Fixture::Door,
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

/// All that the picture of a rectangle depends on. Equal windows give equal pictures.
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
    ours.len() == theirs.len()
        && ours
            .iter()
            .zip(theirs)
            .fold(true, |is_same, (a, b)| is_same & (a == b))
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
        (self.area, self.decorator) == (*area, *decorator)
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
        let (outer, first_tunnel) = (area.grown(1), layout.first_tunnel());
        let mut window = Self::bare(decorator, area, vec![CellKind::Wall; outer.size().cells()]);
        let on_map = outer.intersection(layout.size().area());
        for y in on_map.rows() {
            let nodes = &layout.nodes.values[layout.nodes.frame.span(y, on_map.columns())];
            let kinds = &mut window.kinds[outer.position(Cell::new(on_map.left, y))..];
            kinds
                .iter_mut()
                .zip(nodes)
                .for_each(|(kind, &node)| *kind = CellKind::of_node(node, first_tunnel));
        }
        layout.for_each_border(outer, |edge| {
            let door = layout
                .door_on(edge)
                .map(|door| Fixture::of_door(&layout.door(door).kind, is_open(door)));
            window.fixtures[outer.position(edge.cell)][usize::from(edge.below)] =
                door.unwrap_or(Fixture::Partition);
        });
        window
    }

    /// Cells without rooms or doors.
    pub fn of_kinds(decorator: Decorator, area: Area, kind: impl Fn(Cell) -> CellKind) -> Self {
        let mut kinds = Vec::with_capacity(area.grown(1).size().cells());
        area.grown(1)
            .cells()
            .for_each(|cell| kinds.push(kind(cell)));
        Self::bare(decorator, area, kinds)
    }

    fn bare(decorator: Decorator, area: Area, kinds: Vec<CellKind>) -> Self {
        Self {
            area,
            decorator,
            fixtures: vec![Default::default(); kinds.len()],
            kinds,
            paints: Vec::new(),
        }
    }

    /// Shows paint that the layout, which was made from `old`, does not have yet.
    pub fn repaint(&mut self, old: &PaintMap, new: &PaintMap) {
        let outer = self.area.grown(1);
        let on_map = outer.intersection(new.size().area());
        for y in on_map
            .rows()
            .filter(|&y| !std::ptr::eq(old.row(y), new.row(y)))
        {
            for x in on_map
                .columns()
                .filter(|&x| old.row(y)[x as usize] != new.row(y)[x as usize])
            {
                let (cell, kind) = (Cell::new(x, y), CellKind::of_paint(new.row(y)[x as usize]));
                self.kinds[outer.position(cell)] = kind;
                let edges = Side::ALL.map(|side| Edge::of(cell, side));
                for edge in edges
                    .into_iter()
                    .filter(|edge| kind != CellKind::Floor && outer.contains(edge.cell))
                {
                    self.fixtures[outer.position(edge.cell)][usize::from(edge.below)] =
                        Fixture::Nothing;
                }
            }
        }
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

    fn position(&self, cell: Cell) -> usize {
        (cell.y - self.area.top + 1) as usize * (self.area.right - self.area.left + 2) as usize
            + (cell.x - self.area.left + 1) as usize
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
        let (outer, occupied) = (
            self.area.grown(1),
            self.fixtures
                .iter()
                .zip(0..)
                .filter(|(both, _)| **both != [Fixture::Nothing; 2]),
        );
        occupied.flat_map(move |(both, place)| {
            let cell = outer
                .origin()
                .moved(place % outer.width(), place / outer.width());
            let edges = [false, true].map(|below| (Edge { cell, below }, both[usize::from(below)]));
            edges
                .into_iter()
                .filter(|&(_, fixture)| fixture != Fixture::Nothing)
        })
    }
}
