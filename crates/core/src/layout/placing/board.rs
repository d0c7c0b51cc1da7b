//! The map while rooms and corridors are put down on it and taken up again, and the rules of what may touch what.

use std::ops::Range;

use super::corridor::Corridor;
use super::geometry::{plus, square};
use super::openings::Opening;
use super::outcome::Passage;
use super::placed_body::PlacedBody;
use super::problem::{AllowedPlace, Link, Problem};
use super::tiles::FigureTile;
use crate::grid::{Area, Cell, CellSet, Grid, LocalSet, Side, Size, Thickness};

pub struct Board<'a> {
    pub problem: &'a Problem,
    /// All floor and tunnel, of rooms and corridors alike. Between thick walls, the obstacles of rooms are in it too.
    floor: CellSet,
    /// Where floor may go: the problem's ground without the walls and obstacles of rooms.
    ground: CellSet,
    /// Where walls may go: the problem's ground without the obstacles of rooms.
    wall_ground: CellSet,
    /// How many rooms have a wall on each cell. Rooms may share a wall, and lifting one must leave the other's.
    walls: Grid<u8>,
    /// Whether any room asks for more than a wall between itself and others. If none does, the slow tests of margins
    /// are skipped.
    has_margins: bool,
    placements: Vec<Option<PlacedBody<'a>>>,
    /// The rectangle round each room's floor where it was last placed. It is a list of its own, which is quick to scan.
    bounds: Vec<Area>,
    corridors: Vec<Option<Corridor<'a>>>,
    /// The cells that have been dug to square off each room's mouths.
    squared: Vec<Vec<Cell>>,
}

impl<'a> Board<'a> {
    /// A board with the fixed rooms on it.
    pub fn new(problem: &'a Problem) -> Self {
        let mut board = Self {
            problem,
            floor: problem.floor.clone(),
            ground: problem.ground.clone(),
            wall_ground: problem.ground.clone(),
            walls: Grid::new(problem.ground.size(), 0),
            has_margins: problem
                .rooms
                .iter()
                .any(|room| room.margin > 0 || room.grows),
            placements: vec![None; problem.rooms.len()],
            bounds: vec![Area::default(); problem.rooms.len()],
            corridors: vec![None; problem.links.len()],
            squared: vec![Vec::new(); problem.rooms.len()],
        };
        for (index, room) in problem.rooms.iter().enumerate() {
            if let (AllowedPlace::Fixed(corner), Some(choice)) = (room.site, room.choices.first()) {
                let body = choice.figure.turned(0);
                board.put(
                    index,
                    PlacedBody {
                        body,
                        choice: 0,
                        turn: 0,
                        corner,
                    },
                );
            }
        }
        board
    }

    /// The place of a room that is known to have one.
    #[inline]
    pub fn placed(&self, room: usize) -> PlacedBody<'a> {
        self.placements[room].expect("only placed rooms are asked for")
    }

    #[inline]
    pub fn placement(&self, room: usize) -> Option<PlacedBody<'a>> {
        self.placements[room]
    }

    #[inline]
    pub fn is_placed(&self, room: usize) -> bool {
        self.placements[room].is_some()
    }

    /// The places of a link's `from` and `to`, which must both be placed.
    pub fn ends(&self, link: usize) -> [PlacedBody<'a>; 2] {
        self.problem.links[link].rooms.map(|room| self.placed(room))
    }

    #[inline]
    pub fn corridor(&self, link: usize) -> Option<&Corridor<'a>> {
        self.corridors[link].as_ref()
    }

    /// Describes a corridor between a link's rooms for the caller. The corridor need not be dug.
    pub fn passage(&self, link: usize, corridor: &Corridor) -> Passage {
        corridor.passage(self.ends(link), self.problem.links[link].width)
    }

    #[inline]
    pub fn thickness(&self) -> Thickness {
        self.problem.thickness
    }

    pub fn floor(&self) -> &CellSet {
        &self.floor
    }

    pub fn ground(&self) -> &CellSet {
        &self.ground
    }

    /// The placed rooms whose bounds reach into an area.
    pub fn rooms_near(&self, area: Area) -> impl Iterator<Item = usize> {
        let is_near = move |&(_, bounds): &(usize, &Area)| {
            bounds.left < area.right
                && area.left < bounds.right
                && bounds.top < area.bottom
                && area.top < bounds.bottom
        };
        let near = self.bounds.iter().enumerate().filter(is_near);
        near.map(|(room, _)| room)
            .filter(|&room| self.is_placed(room))
    }

    /// The `once` numbers of the shapes that placed rooms have, which no other room may draw.
    pub fn used_once(&self) -> Vec<usize> {
        let rooms = self.problem.rooms.iter().zip(&self.placements);
        rooms
            .filter_map(|(room, &placement)| room.choices[placement?.choice].once)
            .collect()
    }

    /// Whether a room may go here: on ground, inside its `within`, and a wall and any margin away from all other floor.
    pub fn fits(&self, room: usize, placement: &PlacedBody) -> bool {
        let PlacedBody { body, corner, .. } = *placement;
        if self.floor.has_any_of(&body.halo, corner) {
            return false;
        }
        let wanted = &self.problem.rooms[room];
        if let AllowedPlace::Within(area) = wanted.site
            && !area.contains(plus(corner, wanted.choices[placement.choice].origin))
        {
            return false;
        }
        let needs_ground = if wanted.grows {
            body.touched()
        } else {
            &body.floor
        };
        self.ground.has_all_of(needs_ground, corner)
            && self.wall_ground.has_all_of(&body.walls, corner)
            && self.ground.has_all_of(&body.obstacles, corner)
            && !self.floor.has_any_of(&body.walls, corner)
            && !self.floor.has_any_of(&body.obstacles, corner)
            && (!self.has_margins || self.keeps_margins(room, placement))
    }

    /// The cells that two rooms must keep between them, where that is more than the wall that all rooms keep.
    pub fn gap(&self, a: usize, b: usize) -> i32 {
        let a = &self.problem.rooms[a];
        let b = &self.problem.rooms[b];
        let margin = a.margin.max(b.margin);
        if margin > 0 && (a.grows || b.grows) {
            margin + 1
        } else {
            margin
        }
    }

    /// The length that a link should have if nothing is in its way, and it crosses the thinner kind of wall.
    pub fn best_length(&self, link: &Link) -> i32 {
        self.best_length_through(link, self.thickness().least())
    }

    /// The length that a link should have if it runs straight towards a side. Rooms would all stand in a row if the
    /// thicker kind of wall cost more.
    pub fn best_length_towards(&self, link: &Link, side: Side) -> i32 {
        self.best_length_through(link, self.thickness().towards(side))
    }

    /// The cells by which a link's best length exceeds a wall, which the spans of its rooms already include.
    pub fn length_beyond_wall(&self, link: &Link) -> i32 {
        (self.best_length(link) - self.thickness().least()).max(0)
    }

    fn best_length_through(&self, link: &Link, wall: i32) -> i32 {
        let looks_best = if link.is_tunnel {
            wall.max(super::costs::TUNNEL_LENGTH)
        } else {
            wall
        };
        let length = self.gap(link.rooms[0], link.rooms[1]).max(looks_best) as u32;
        length
            .min(link.longest)
            .max(link.shortest)
            .clamp(1, 2 * Size::MAX_SIDE as u32) as i32
    }

    /// Whether a room would keep its gap from every placed room, and keep its walls off the rooms that grow.
    fn keeps_margins(&self, room: usize, placement: &PlacedBody) -> bool {
        let extent = placement.on_map(placement.body.tiles.size.area());
        for (other, theirs) in self.placements.iter().enumerate() {
            let Some(theirs) = theirs else { continue };
            let gap = self.gap(room, other);
            if !extent.grown(gap + 1).overlaps(theirs.bounds()) {
                continue;
            }
            let too_near = |cell: Cell| placement.has_floor_in(Area::of(cell).grown(gap));
            let edge = theirs
                .body
                .outline
                .iter()
                .map(|&(cell, _)| plus(cell, theirs.corner));
            if gap > 1
                && edge
                    .chain(self.squared[other].iter().copied())
                    .any(too_near)
            {
                return false;
            }
            let mut solid = placement
                .body
                .walls
                .cells(placement.corner)
                .chain(placement.body.obstacles.cells(placement.corner));
            if self.problem.rooms[other].grows
                && solid.any(|cell| theirs.has_floor_in(Area::of(cell).grown(1)))
            {
                return false;
            }
        }
        true
    }

    /// Whether a cell could be added to a room without coming inside another room's margin.
    fn may_join(&self, room: usize, cell: Cell) -> bool {
        let keeps_off = |(other, theirs): (usize, &Option<PlacedBody>)| {
            let near = Area::of(cell).grown(self.gap(room, other));
            let has_floor_near = theirs.is_some_and(|theirs| theirs.has_floor_in(near));
            other == room
                || !(has_floor_near || self.squared[other].iter().any(|&cell| near.contains(cell)))
        };
        self.ground.has(cell)
            && (!self.has_margins || self.placements.iter().enumerate().all(keeps_off))
    }

    pub fn put(&mut self, room: usize, placement: PlacedBody<'a>) {
        self.stamp(&placement, true);
        self.placements[room] = Some(placement);
        self.bounds[room] = placement.bounds();
    }

    /// Takes a room off the board. Its corridors must have been filled first.
    pub fn lift(&mut self, room: usize) {
        if let Some(placement) = self.placements[room].take() {
            self.stamp(&placement, false);
        }
    }

    /// Adds a room's floor, walls and obstacles to the bit maps, or takes them out.
    fn stamp(&mut self, placement: &PlacedBody, present: bool) {
        self.floor
            .set_mask(&placement.body.floor, placement.corner, present);
        for cell in placement.body.walls.cells(placement.corner) {
            let before = self.walls.get(cell);
            let count = if present {
                before.saturating_add(1)
            } else {
                before.saturating_sub(1)
            };
            self.walls.set(cell, count);
            self.ground
                .set(cell, count == 0 && self.wall_ground.has(cell));
        }
        for cell in placement.body.obstacles.cells(placement.corner) {
            self.ground.set(cell, !present);
            self.wall_ground.set(cell, !present);
            if self.thickness().is_thick() {
                self.floor.set(cell, present);
            }
        }
    }

    pub fn dig(&mut self, link: usize, corridor: Corridor<'a>) {
        self.stamp_corridor(link, &corridor, true);
        self.corridors[link] = Some(corridor);
    }

    /// Takes a link's corridor off the board and returns it, if the link had one.
    pub fn fill(&mut self, link: usize) -> Option<Corridor<'a>> {
        let corridor = self.corridors[link].take()?;
        self.stamp_corridor(link, &corridor, false);
        Some(corridor)
    }

    fn stamp_corridor(&mut self, link: usize, corridor: &Corridor, present: bool) {
        for &area in &corridor.areas {
            self.floor.set_area(area, present);
        }
        for (room, opening) in self.problem.links[link]
            .rooms
            .into_iter()
            .zip(corridor.openings)
        {
            for &cell in &opening.squared {
                let cell = plus(cell, self.placed(room).corner);
                self.floor.set(cell, present);
                if present {
                    self.squared[room].push(cell);
                } else {
                    self.squared[room].retain(|&other| other != cell);
                }
            }
        }
    }

    /// Whether a cell is neither ground nor floor, as painted wall is.
    pub fn is_painted(&self, cell: Cell) -> bool {
        !self.ground.has(cell) && !self.floor.has(cell)
    }

    /// Whether a square of corridor could be dug with its top left here, a wall away from all floor.
    #[inline]
    pub fn is_free(&self, corner: Cell, width: i32) -> bool {
        let area = square(corner, width);
        !self.floor.has_any(self.thickness().around(area)) && self.ground.has_all(area)
    }

    /// Answers [`Self::is_free`] for 64 columns at once, with one word for each of the rows.
    pub fn free_rows(&self, left: i32, rows: Range<i32>, width: i32) -> Vec<u64> {
        // Placing spends much of its time here, and the usual walls are quicker as constants.
        match self.thickness() {
            Thickness::THIN => self.free_rows_within(Thickness::THIN, left, rows, width),
            thickness => self.free_rows_within(thickness, left, rows, width),
        }
    }

    #[inline(always)]
    fn free_rows_within(
        &self,
        thickness: Thickness,
        left: i32,
        rows: Range<i32>,
        width: i32,
    ) -> Vec<u64> {
        let Thickness { across, down } = thickness;
        let walled_height = (width + 2 * down) as usize;
        let mut clear = Vec::with_capacity(rows.len() + walled_height - 1);
        for y in rows.start - down..rows.end + width + down - 1 {
            let floor = self.floor.wide_word(left - across, y);
            let ground = self.ground.wide_word(left, y);
            let near_floor =
                (0..width + 2 * across).fold(0, |near, shift| near | (floor >> shift) as u64);
            let on_ground = (0..width).fold(!0, |on, shift| on & (ground >> shift) as u64);
            clear.push((!near_floor, on_ground & !near_floor));
        }
        let down = down as usize;
        let free = |walled: &[(u64, u64)]| {
            let walls = (0..down).fold(!0, |free, row| {
                free & walled[row].0 & walled[walled.len() - 1 - row].0
            });
            walled[down..walled.len() - down]
                .iter()
                .fold(walls, |free, row| free & row.1)
        };
        clear.windows(walled_height).map(free).collect()
    }

    /// A cell of wall that would be too thin if these areas were dug, if there is one.
    pub fn thinned_by(&self, dug: impl Iterator<Item = Area> + Clone) -> Option<Cell> {
        if !self.thickness().is_thick() {
            return None;
        }
        let thinned = self.thickness().thinned_by(&self.floor, &LocalSet::of(dug));
        thinned
            .into_iter()
            .find(|&cell| self.problem.blank.has(cell))
    }

    /// Whether a corridor that keeps a wall from all other floor keeps one from itself and its own rooms too.
    pub fn keeps_walls_thick(&self, link: &Link, openings: [&Opening; 2], areas: &[Area]) -> bool {
        let squared = link
            .rooms
            .into_iter()
            .zip(openings)
            .flat_map(|(room, opening)| {
                let cells = opening.squared.iter();
                cells.map(move |&cell| self.placed(room).on_map(Area::of(cell)))
            });
        self.thinned_by(areas.iter().copied().chain(squared))
            .is_none()
    }

    /// Whether a link between the rooms in `ends` may dig a cell. The cell must be ground, or a wall that belongs to no
    /// other room.
    pub fn may_dig_through(&self, cell: Cell, ends: &[PlacedBody]) -> bool {
        if self.ground.has(cell) {
            return true;
        }
        let is_wall = |placement: &&PlacedBody| {
            matches!(placement.tile(cell), FigureTile::Wall | FigureTile::Socket)
        };
        self.wall_ground.has(cell)
            && usize::from(self.walls.get(cell)) == ends.iter().filter(is_wall).count()
    }

    /// Whether nothing is in the way on the room's side of an opening's line.
    pub fn is_clear_behind(&self, room: usize, opening: &Opening) -> bool {
        let placement = self.placed(room);
        let corner = placement.corner;
        let can_dig_inner_rows = || {
            let mut inner = opening
                .through_wall()
                .cells()
                .filter(|&cell| !opening.line.contains(cell));
            inner.all(|cell| self.may_dig_through(plus(cell, corner), &[placement]))
        };
        (opening.depth == 0 || can_dig_inner_rows())
            && opening
                .keep_clear
                .iter()
                .all(|&cell| !self.floor.has(plus(cell, corner)))
            && opening
                .squared
                .iter()
                .all(|&cell| self.may_join(room, plus(cell, corner)))
    }

    /// Whether a mouth could be dug at an opening. The ground outside is not looked at, because a doorway into another
    /// room needs none.
    pub fn is_usable(&self, room: usize, opening: &Opening) -> bool {
        let placement = self.placed(room);
        let line = placement.on_map(opening.line);
        let can_dig = self.ground.has_all(line)
            || line
                .cells()
                .all(|cell| self.may_dig_through(cell, &[placement]));
        can_dig && self.is_clear_behind(room, opening)
    }

    /// Whether a corridor could leave a room by an opening and get clear of the wall.
    pub fn leads_out(&self, room: usize, opening: &Opening) -> bool {
        let placement = self.placed(room);
        let outside = placement.on_map(opening.outside_square);
        let has_ground_beyond_line = || {
            let beyond = opening
                .line
                .along(opening.side)
                .union(opening.outside_square);
            self.ground.has_all(placement.on_map(beyond))
        };
        self.is_free(outside.origin(), outside.width())
            && (!self.thickness().is_thick() || has_ground_beyond_line())
            && self.is_usable(room, opening)
    }
}
