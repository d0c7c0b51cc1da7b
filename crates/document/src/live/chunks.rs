//! The picture of the map in square chunks. Only what is seen is drawn, and only what has changed is drawn again.
//!
//! Each frame's [`Subject`] is compared with the last, and the chunks that may differ are marked stale. A stale chunk
//! stays on show until its turn comes, and is then drawn again only if the cells under it really changed.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use hedgerow_art::scene::{self, Layer, Tiles, Window};
use hedgerow_art::theme::{Picture, Theme};
use hedgerow_art::tiling::Decorator;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::layout::{CellKind, Generated, LaidArt};
use hedgerow_core::level::{Decor, GroundLayer, Level, Paint, PaintMap, Text};

/// Chunks that are out of view are kept up to this many pixels.
const MOST_PIXELS: usize = 24 << 20;

/// What is to be drawn.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// The layout comes with a number that tells it from every other. Without a layout, only paint is shown.
    pub generated: Option<(u64, &'a Generated)>,
    /// The paint and the ground may be newer than the layout.
    pub paint: &'a PaintMap,
    pub ground: &'a GroundLayer,
    /// None where the layout's own tiles are to be drawn.
    pub tiles: Option<&'a NewTiles>,
    pub decor: Decor,
    pub layers: &'a [Layer],
    pub theme: &'a Arc<Theme>,
}

/// Tiles to draw in the place of a layout's own.
#[derive(Clone, PartialEq)]
pub struct NewTiles {
    art: Option<Arc<LaidArt>>,
    /// The names of the layers to leave out.
    switched: Vec<Text>,
}

impl NewTiles {
    /// The tiles of a level that may be newer than the layout. None if they would change nothing.
    pub fn of(level: &Level, generated: &Generated, switched: &[Text]) -> Option<Self> {
        (!switched.is_empty() || !generated.has_tiles_of(level)).then(|| Self {
            art: generated.art_of(level),
            switched: switched.to_vec(),
        })
    }
}

impl Subject<'_> {
    pub fn window(&self, area: Area) -> Window {
        let decorator = Decorator::new(self.decor, self.paint.size());
        let mut window = match self.generated {
            Some((_, generated)) => {
                let mut window = Window::of(&generated.layout, decorator, area, self.theme);
                if let Some(NewTiles { art, switched }) = self.tiles {
                    window.retile(&generated.layout, self.theme, art.as_ref(), switched);
                }
                window.repaint(&generated.level.layers.paint, self.paint);
                window.repaint_ground(
                    &generated.layout,
                    generated.level.layers.ground(),
                    self.ground,
                );
                window
            }
            None => Window::of_kinds(decorator, area, self.theme, |cell| {
                CellKind::of_paint(self.paint.get(cell).unwrap_or(Paint::Wall))
            }),
        };
        if self.layers.contains(&Layer::Hints) {
            window.hint(self.paint);
        }
        window
    }
}

/// How finely a chunk is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Detail {
    /// One pixel for a square of this many cells.
    Overview(i32),
    /// The art, with quarters of this many pixels.
    Art(u32),
}

impl Detail {
    /// The coarsest that has at least the screen's pixels, so that it is shrunk by no more than about half.
    fn at(cell_px: f32, theme: &Theme) -> Self {
        if cell_px <= 1.5 {
            let doublings = (1.0 / cell_px).log2().clamp(0.0, 6.0) as i32;
            return Detail::Overview(1 << doublings);
        }
        let mut quarter_px = theme.quarter_px();
        while quarter_px > 1 && (2 * (quarter_px / 2)) as f32 >= cell_px {
            quarter_px /= 2;
        }
        Detail::Art(quarter_px)
    }

    /// Finer detail is drawn over coarser.
    fn fineness(self) -> i32 {
        match self {
            Detail::Overview(step) => -step,
            Detail::Art(px) => px as i32,
        }
    }

    /// The cells along a chunk's side, such that drawing one takes about a millisecond at most.
    fn side(self) -> i32 {
        match self {
            Detail::Overview(step) => (128 * step).min(256),
            Detail::Art(1) => 64,
            Detail::Art(px) => (160 / px as i32).clamp(1, 20),
        }
    }

    pub(super) fn render(self, window: &Window, layers: &[Layer], tiles: &mut Tiles) -> Picture {
        match self {
            Detail::Overview(step) => scene::overview(window, &tiles.theme, step),
            Detail::Art(px) => tiles.render(window, layers, px),
        }
    }
}

/// A picture in whatever form its viewer keeps them.
pub struct Chunk<H> {
    pub area: Area,
    pub texture: H,
    pub(super) detail: Detail,
    /// What it was drawn from. Overviews cover too many cells to keep that.
    window: Option<Window>,
    /// The frame in which it was last known to be right, if it may be wrong now.
    stale_since: Option<u64>,
    /// The frame in which it was last shown.
    seen: u64,
    pixels: usize,
}

/// The subject of the last frame.
struct Shown {
    serial: Option<u64>,
    paint: PaintMap,
    ground: GroundLayer,
    new_tiles: Option<NewTiles>,
    decor: Decor,
    layers: Vec<Layer>,
    tiles: Tiles,
}

/// Which chunk: its column and row among the chunks of one detail.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Slot {
    detail: Detail,
    place: Cell,
}

impl Slot {
    /// The slots whose chunks cover some cells.
    fn covering(cells: Area, detail: Detail) -> Vec<Slot> {
        if cells.is_empty() {
            return Vec::new();
        }
        let side = detail.side();
        let first = Cell::new(cells.left / side, cells.top / side);
        let last = Cell::new((cells.right - 1) / side, (cells.bottom - 1) / side);
        let places = Area::spanning(first, last).cells();
        places.map(|place| Slot { detail, place }).collect()
    }

    fn area(self, map: Area) -> Area {
        let side = self.detail.side();
        let origin = Cell::new(self.place.x * side, self.place.y * side);
        Area::sized(origin, side, side).intersection(map)
    }
}

pub struct Chunks<H> {
    chunks: FxHashMap<Slot, Chunk<H>>,
    shown: Option<Shown>,
    frame: u64,
    is_behind: bool,
}

impl<H> Default for Chunks<H> {
    fn default() -> Self {
        Self {
            chunks: FxHashMap::default(),
            shown: None,
            frame: 0,
            is_behind: false,
        }
    }
}

/// A rectangle around all that differs between two maps of one size.
fn repainted(old: &PaintMap, new: &PaintMap) -> Area {
    /// Rows are compared in pieces of this many cells.
    const PIECE: usize = 32;
    let mut changed = Area::default();
    for y in old.rows_unlike(new) {
        let pieces = old.row(y).chunks(PIECE).zip(new.row(y).chunks(PIECE));
        for (index, (old_piece, new_piece)) in pieces.enumerate() {
            if old_piece != new_piece {
                let start = Cell::new((index * PIECE) as i32, y);
                changed = changed.union(Area::sized(start, PIECE as i32, 1));
            }
        }
    }
    changed
}

impl Shown {
    /// Whether its chunks can stand in for those of a subject.
    fn resembles(&self, subject: &Subject) -> bool {
        self.paint.size() == subject.paint.size() && self.layers == subject.layers
    }
}

impl<H> Chunks<H> {
    /// Brings the chunks in `view` up to date until it is late, beginning around `focus`, and lists them for drawing.
    ///
    /// Where one is still missing, the list starts with whatever there is at other zooms.
    pub fn update(
        &mut self,
        subject: &Subject,
        (view, cell_px): (Area, f32),
        focus: Cell,
        is_late: impl Fn() -> bool,
        mut upload: impl FnMut(Picture, Option<H>) -> H,
    ) -> Vec<&Chunk<H>> {
        self.frame += 1;
        self.invalidate(subject);
        let detail = Detail::at(cell_px, subject.theme);
        let map = subject.paint.size().area();
        let view = view.intersection(map);
        let slots = Slot::covering(view, detail);

        self.is_behind = false;
        for (done, slot) in self.due(&slots, map, focus).into_iter().enumerate() {
            if done > 0 && is_late() {
                self.is_behind = true;
                break;
            }
            self.draw(subject, slot, &mut upload);
        }

        let has_gaps = slots.iter().any(|slot| !self.chunks.contains_key(slot));
        #[expect(clippy::iter_over_hash_type, reason = "the order has no effect")]
        for chunk in self.chunks.values_mut() {
            if (has_gaps || chunk.detail == detail) && chunk.area.overlaps(view) {
                chunk.seen = self.frame;
            }
        }
        self.free_unseen();

        let mut shown: Vec<&Chunk<H>> = self.chunks.values().collect();
        shown.retain(|chunk| chunk.seen == self.frame);
        shown.sort_unstable_by_key(|chunk| {
            let is_wanted = chunk.detail == detail;
            (is_wanted, chunk.detail.fineness(), chunk.area.origin())
        });
        shown
    }

    /// Whether the deadline left some of the view undone.
    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// The one place where what is cached of the background goes stale.
    fn invalidate(&mut self, subject: &Subject) {
        let serial = subject.generated.map(|(serial, _)| serial);
        let tiles = match self.shown.take() {
            Some(shown)
                if shown.resembles(subject) && !Arc::ptr_eq(&shown.tiles.theme, subject.theme) =>
            {
                self.forget_windows();
                self.mark_stale(subject.paint.size().area(), 0);
                Tiles::new(subject.theme.clone())
            }
            Some(shown) if shown.resembles(subject) => {
                if shown.serial == serial
                    && shown.decor == subject.decor
                    && shown.new_tiles.as_ref() == subject.tiles
                {
                    let reach = Window::reach(subject.theme);
                    self.mark_stale(repainted(&shown.paint, subject.paint), reach);
                    let map = subject.paint.size().area();
                    self.mark_stale(shown.ground.differences(subject.ground, map), reach);
                } else {
                    self.mark_stale(subject.paint.size().area(), 0);
                }
                shown.tiles
            }
            _ => {
                self.chunks.clear();
                Tiles::new(subject.theme.clone())
            }
        };
        self.shown = Some(Shown {
            serial,
            paint: subject.paint.clone(),
            ground: subject.ground.clone(),
            new_tiles: subject.tiles.cloned(),
            decor: subject.decor,
            layers: subject.layers.to_vec(),
            tiles,
        });
    }

    /// Under another theme a chunk must be drawn again even if its window is the same.
    fn forget_windows(&mut self) {
        #[expect(clippy::iter_over_hash_type, reason = "the order has no effect")]
        for chunk in self.chunks.values_mut() {
            chunk.window = None;
        }
    }

    /// A cell's art depends on its neighbours within `reach`.
    fn mark_stale(&mut self, changed: Area, reach: i32) {
        if changed.is_empty() {
            return;
        }
        let affected = changed.grown(reach);
        #[expect(clippy::iter_over_hash_type, reason = "the order has no effect")]
        for chunk in self.chunks.values_mut() {
            if chunk.area.overlaps(affected) {
                chunk.stale_since.get_or_insert(self.frame);
            }
        }
    }

    /// The slots that are missing or stale: first those at the focus, then those that have waited longest.
    fn due(&self, slots: &[Slot], map: Area, focus: Cell) -> Vec<Slot> {
        let mut due = Vec::new();
        for &slot in slots {
            let stale_since = match self.chunks.get(&slot) {
                Some(chunk) => chunk.stale_since,
                None => Some(0),
            };
            if let Some(stale_since) = stale_since {
                let distance = slot.area(map).nearest(focus).distance(focus);
                let is_far = distance > 2;
                due.push(((is_far, stale_since, distance), slot));
            }
        }
        due.sort_by_key(|&(urgency, _)| urgency);
        due.into_iter().map(|(_, slot)| slot).collect()
    }

    fn draw(
        &mut self,
        subject: &Subject,
        slot: Slot,
        upload: &mut impl FnMut(Picture, Option<H>) -> H,
    ) {
        let Some(shown) = &mut self.shown else {
            return;
        };
        let area = slot.area(subject.paint.size().area());
        let window = subject.window(area);
        if let Some(chunk) = self.chunks.get_mut(&slot)
            && chunk.window.as_ref() == Some(&window)
        {
            chunk.stale_since = None;
            return;
        }
        let detail = slot.detail;
        let picture = detail.render(&window, subject.layers, &mut shown.tiles);
        let pixels = picture.pixels.len();
        let old_texture = self.chunks.remove(&slot).map(|chunk| chunk.texture);
        let chunk = Chunk {
            area,
            texture: upload(picture, old_texture),
            detail,
            window: matches!(detail, Detail::Art(_)).then_some(window),
            stale_since: None,
            seen: self.frame,
            pixels,
        };
        self.chunks.insert(slot, chunk);
    }

    /// Drops the chunks that are out of view, once there are too many.
    fn free_unseen(&mut self) {
        let pixels: usize = self.chunks.values().map(|chunk| chunk.pixels).sum();
        if pixels > MOST_PIXELS {
            self.chunks.retain(|_, chunk| chunk.seen == self.frame);
        }
    }
}
