//! All that the picture of a rectangle depends on. Equal windows give equal pictures.
//!
//! A window copies the kinds and the ground of its cells and what stands on their edges, with a rim of one cell, because a cell's art
//! depends on its neighbours. It knows no room and no picture. For a theme of rules it also has all that those can see.

use std::sync::Arc;

use super::artwork::{Artwork, laid_layers};
use super::fixtures::{self, Fixture};
use super::sight::{self, Sight};
use crate::rules::{Surroundings, ValueIndex, is_same};
use crate::theme::Theme;
use crate::tiling::{Context, Decorator};
use hedgerow_core::grid::Side;
use hedgerow_core::grid::{Area, Cell, Edge};
use hedgerow_core::layout::{CellKind, DoorIndex, LaidArt, Layout};
use hedgerow_core::level::{Ground, GroundIndex, Paint};
use hedgerow_core::level::{GroundLayer, PaintMap, Text};

#[derive(Clone, Debug)]
pub struct Window {
    pub area: Area,
    pub(super) decorator: Decorator,
    /// These three cover the area and one cell all round it.
    kinds: Vec<CellKind>,
    /// Empty if the layout has no ground.
    ground: Vec<Option<GroundIndex>>,
    /// Empty unless hints are wanted.
    paints: Vec<Paint>,
    grounds: Arc<[Ground]>,
    /// On the right and lower edges of those cells, in order.
    pub(super) fixtures: Vec<(Edge, Fixture)>,
    /// None unless the theme has rules.
    pub(super) sight: Option<Sight>,
    /// None unless the layout has tiles of its own.
    pub(super) artwork: Option<Artwork>,
    /// The cells whose tiles can show in the area.
    pub(super) tile_area: Area,
}

impl PartialEq for Window {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            area,
            decorator,
            kinds,
            ground,
            paints,
            grounds,
            fixtures,
            sight,
            artwork,
            tile_area,
        } = other;
        self.area == *area
            && self.decorator == *decorator
            && is_same(&self.kinds, kinds)
            && self.fixtures == *fixtures
            && self.ground == *ground
            && self.grounds == *grounds
            && self.sight == *sight
            && self.artwork == *artwork
            && self.tile_area == *tile_area
            && is_same(&self.paints, paints)
    }
}

impl Window {
    /// A window on a layout as it is when play begins.
    pub fn of(layout: &Layout, decorator: Decorator, area: Area, theme: &Theme) -> Self {
        let mut window =
            Self::without_tiles(layout, decorator, area, |door| layout.door(door).open);
        window.add_sight(layout, theme, |door| layout.door(door).open);
        if let Some(sight) = &mut window.sight {
            sight.hide_secret_links(layout);
        }
        window.add_artwork(layout, theme);
        window
    }

    /// All that its theme's rules can see. None if the theme has none.
    pub fn surroundings(&self) -> Option<&Surroundings> {
        self.sight.as_ref().map(|sight| &sight.surroundings)
    }

    /// How many cells round a window can change its picture.
    pub fn reach(theme: &Theme) -> i32 {
        theme.rules.as_deref().map_or(1, sight::reach_of)
    }

    /// As it is in play, which walls up secret passages itself.
    pub fn with_doors(
        layout: &Layout,
        decorator: Decorator,
        area: Area,
        theme: &Theme,
        is_open: impl Fn(DoorIndex) -> bool,
    ) -> Self {
        let mut window = Self::without_tiles(layout, decorator, area, &is_open);
        window.add_sight(layout, theme, is_open);
        window.add_artwork(layout, theme);
        window
    }

    fn without_tiles(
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
        if layout.is_furnished() {
            window.furnish(layout);
        }
        window.fixtures = fixtures::within(layout, outer, is_open);
        window
    }

    fn add_sight(&mut self, layout: &Layout, theme: &Theme, is_open: impl Fn(DoorIndex) -> bool) {
        let of_rules = theme.rules.as_deref().map_or(0, sight::spill_of);
        self.tile_area = self.area.grown(of_rules.max(layout.tile_spill()));
        let sight = |program| Sight::of(program, layout, &self.decorator, self.tile_area, is_open);
        self.sight = theme.rules.as_ref().map(sight);
    }

    fn add_artwork(&mut self, layout: &Layout, theme: &Theme) {
        // No partition or door may give away a passage that rules draw as wall.
        if let Some(sight) = &self.sight {
            self.fixtures.retain(|&(edge, _)| !sight.hides_edge(edge));
        }
        if Artwork::can_be_drawn(layout, theme) {
            self.artwork = Some(Artwork::of(
                layout,
                theme,
                self.tile_area,
                self.sight.as_ref(),
            ));
        }
    }

    fn furnish(&mut self, layout: &Layout) {
        let cells = self.area.grown(1).cells();
        for (cell, kind) in cells.zip(&mut self.kinds) {
            self.ground.push(layout.ground_at(cell));
            if layout.is_obstacle(cell) {
                *kind = CellKind::Floor;
            }
        }
        if self.ground.iter().any(Option::is_some) {
            self.grounds = layout.grounds().clone();
        } else {
            self.ground.clear();
        }
    }

    fn bare(decorator: Decorator, area: Area, kinds: Vec<CellKind>) -> Self {
        Self {
            area,
            decorator,
            kinds,
            ground: Vec::new(),
            paints: Vec::new(),
            grounds: Arc::default(),
            fixtures: Vec::new(),
            sight: None,
            artwork: None,
            tile_area: area,
        }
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

    pub(super) fn ground_at(&self, cell: Cell) -> Option<GroundIndex> {
        *self.ground.get(self.position(cell))?
    }

    /// The ground of one of its stamps.
    pub fn ground(&self, ground: GroundIndex) -> &Ground {
        &self.grounds[ground.index()]
    }

    pub(super) fn fixture(&self, edge: Edge) -> Option<&Fixture> {
        Some(&self.fixtures[self.fixture_index(edge).ok()?].1)
    }

    pub(super) fn fixture_index(&self, edge: Edge) -> Result<usize, usize> {
        self.fixtures.binary_search_by_key(&edge, |&(own, _)| own)
    }
}

impl Window {
    /// Cells without rooms or doors.
    pub fn of_kinds(
        decorator: Decorator,
        area: Area,
        theme: &Theme,
        kind: impl Fn(Cell) -> CellKind,
    ) -> Self {
        let outer = area.grown(1);
        let mut kinds = Vec::with_capacity(outer.size().cells());
        for y in outer.rows() {
            kinds.extend(outer.columns().map(|x| kind(Cell::new(x, y))));
        }
        let tile_area = area.grown(theme.rules.as_deref().map_or(0, sight::spill_of));
        let sight = |program| Sight::of_kinds(program, &decorator, tile_area, kind);
        Self {
            sight: theme.rules.as_ref().map(sight),
            tile_area,
            ..Self::bare(decorator, area, kinds)
        }
    }

    /// All the cells that it knows.
    fn known_area(&self) -> Area {
        let seen = self.sight.as_ref().map(|sight| sight.surroundings.area);
        self.area.grown(1).union(seen.unwrap_or_default())
    }

    /// Shows paint that the layout, which was made from `old`, does not have yet.
    pub fn repaint(&mut self, old: &PaintMap, new: &PaintMap) {
        let on_map = self.known_area().intersection(new.size().area());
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

    /// Shows ground that the layout, which was made with `old`, does not have yet.
    pub fn repaint_ground(&mut self, layout: &Layout, old: &GroundLayer, new: &GroundLayer) {
        for cell in old.differences(new, self.known_area()).cells() {
            let name = new.get(cell);
            if name == old.get(cell) {
                continue;
            }
            if let Some(sight) = &mut self.sight
                && layout.shown_kind(cell) == CellKind::Floor
            {
                let value = name.map_or(ValueIndex::FLOOR, |name| sight.value_of_ground(name));
                sight.surroundings.set(cell, value);
            }
            if !self.area.grown(1).contains(cell) {
                continue;
            }
            let grounds = layout.grounds();
            let place = grounds.iter().position(|ground| Some(&ground.name) == name);
            let position = self.position(cell);
            self.ground.resize(self.kinds.len(), None);
            self.ground[position] = place.map(GroundIndex::new);
            self.grounds = grounds.clone();
        }
    }

    /// Shows tiles that the layout does not have yet in the place of its own, and shows or hides some layers against their looks.
    pub fn retile(
        &mut self,
        layout: &Layout,
        theme: &Theme,
        art: Option<&Arc<LaidArt>>,
        switched: &[Text],
    ) {
        let (area, sight) = (self.tile_area, self.sight.as_ref());
        let artwork = self
            .artwork
            .get_or_insert_with(|| Artwork::of(layout, theme, area, sight));
        artwork.layers = laid_layers(art, theme, artwork.artists.area());
        artwork.switched = switched.to_vec();
    }

    /// Only floor keeps its ground, and the partitions and doors around it.
    fn set_kind(&mut self, cell: Cell, kind: CellKind) {
        if let Some(artwork) = &mut self.artwork {
            artwork.changed.insert(cell);
        }
        if let Some(sight) = &mut self.sight {
            sight
                .surroundings
                .set(cell, sight::value_of_kind(kind, sight.program.tunnel()));
        }
        if !self.area.grown(1).contains(cell) {
            return;
        }
        let position = self.position(cell);
        self.kinds[position] = kind;
        if kind == CellKind::Floor {
            return;
        }
        if let Some(ground) = self.ground.get_mut(position) {
            *ground = None;
        }
        for side in Side::ALL {
            let edge = Edge::of(cell, side);
            if let Ok(index) = self.fixture_index(edge) {
                self.fixtures.remove(index);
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

    pub(super) fn has_hints(&self) -> bool {
        !self.paints.is_empty()
    }

    pub(super) fn paint(&self, cell: Cell) -> Option<Paint> {
        self.paints.get(self.position(cell)).copied()
    }
}
