//! The picture of the map in square chunks. Only what is seen is drawn, and only what has changed is drawn again.

use std::sync::Arc;
use std::time::Instant;

use rustc_hash::FxHashMap;

use crate::grid::{Area, Cell};
use crate::layout::{CellKind, Generated};
use crate::level::{Decor, Paint, PaintMap};
use crate::scene::{self, Layer, Tiles, Window};
use crate::theme::{Picture, Theme};
use crate::tiling::Decorator;

/// Chunks that are out of view are kept up to this many pixels.
const MOST_PIXELS: usize = 24 << 20;

/// What is to be drawn.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// With a number that tells it from every other. Without one, only paint is shown.
    pub generated: Option<(u64, &'a Generated)>,
    /// May be newer than the layout.
    pub paint: &'a PaintMap,
    pub decor: Decor,
    pub layers: &'static [Layer],
    pub theme: &'a Arc<Theme>,
}

impl Subject<'_> {
    pub fn window(&self, area: Area) -> Window {
        let decorator = Decorator::new(self.decor, self.paint.size());
        let mut window = match self.generated {
            Some((_, generated)) => {
                let mut window = Window::of(&generated.layout, decorator, area);
                window.repaint(&generated.level.paint, self.paint);
                window
            }
            None => Window::of_kinds(decorator, area, |cell| {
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Detail {
    /// One pixel for a square of this many cells.
    Overview(i32),
    /// The art, with quarters of this many pixels.
    Art(u32),
}

impl Detail {
    /// The coarsest that has at least the screen's pixels, so that it is shrunk by no more than about half.
    fn at(cell_px: f32, theme: &Theme) -> Self {
        let mut halvings = std::iter::successors(Some(theme.quarter_px()), |px| {
            Some(px / 2).filter(|&px| px > 0)
        });
        match halvings
            .clone()
            .take_while(|&px| 2.0 * px as f32 >= cell_px)
            .last()
            .or(halvings.next())
        {
            Some(px) if cell_px > 1.5 => Detail::Art(px),
            _ => Detail::Overview(1 << (1.0 / cell_px).log2().clamp(0.0, 6.0) as i32),
        }
    }

    /// The cells along a chunk's side, such that drawing one takes about a millisecond at most.
    fn side(self) -> i32 {
        match self {
            Detail::Overview(step) => (128 * step).min(256),
            Detail::Art(1) => 64,
            Detail::Art(px) => (160 / px as i32).clamp(1, 32),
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
    seen: u64,
    pixels: usize,
}

/// The subject of the last frame.
struct Shown {
    serial: Option<u64>,
    paint: PaintMap,
    decor: Decor,
    layers: &'static [Layer],
    tiles: Tiles,
}

pub struct Chunks<H> {
    chunks: FxHashMap<(Detail, Cell), Chunk<H>>,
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

/// The rectangle around all that differs between two maps of one size.
fn repainted(old: &PaintMap, new: &PaintMap) -> Area {
    let in_row = |y: i32| {
        let pieces = || {
            old.row(y)
                .chunks(32)
                .zip(new.row(y).chunks(32))
                .map(|(old, new)| old != new)
        };
        let [first, last] = [
            pieces().position(|differs| differs),
            pieces().rposition(|differs| differs),
        ];
        Area {
            left: 32 * first.unwrap_or(0) as i32,
            top: y,
            right: 32 * (last.unwrap_or(0) as i32 + 1),
            bottom: y + 1,
        }
    };
    old.rows_unlike(new)
        .map(in_row)
        .fold(Area::default(), Area::union)
}

impl<H> Chunks<H> {
    /// The one place where what is cached of the background goes stale.
    fn invalidate(&mut self, subject: &Subject) {
        let (serial, size) = (
            subject.generated.map(|(serial, _)| serial),
            subject.paint.size(),
        );
        let kept = self
            .shown
            .take()
            .filter(|shown| shown.paint.size() == size && shown.layers == subject.layers);
        let kept = kept.filter(|shown| Arc::ptr_eq(&shown.tiles.theme, subject.theme));
        let stale = match &kept {
            Some(shown) if (shown.serial, shown.decor) != (serial, subject.decor) => size.area(),
            Some(shown) => repainted(&shown.paint, subject.paint),
            None => {
                self.chunks.clear();
                Area::default()
            }
        };
        for chunk in self
            .chunks
            .values_mut()
            .filter(|chunk| !stale.is_empty() && chunk.area.overlaps(stale.grown(1)))
        {
            chunk.stale_since.get_or_insert(self.frame);
        }
        let tiles = kept.map_or_else(|| Tiles::new(subject.theme.clone()), |shown| shown.tiles);
        let (paint, decor, layers) = (subject.paint.clone(), subject.decor, subject.layers);
        self.shown = Some(Shown {
            serial,
            paint,
            decor,
            layers,
            tiles,
        });
    }

    /// Brings the chunks in `view` up to date until a deadline, beginning around `focus`, and lists them for drawing.
    ///
    /// Where one is still missing, the list starts with whatever there is at other zooms.
    pub fn update(
        &mut self,
        subject: &Subject,
        (view, cell_px): (Area, f32),
        focus: Cell,
        deadline: Option<Instant>,
        mut upload: impl FnMut(Picture, Option<H>) -> H,
    ) -> Vec<&Chunk<H>> {
        self.frame += 1;
        self.invalidate(subject);
        let (detail, map) = (
            Detail::at(cell_px, subject.theme),
            subject.paint.size().area(),
        );
        let (view, side) = (view.intersection(map), detail.side());
        let corners = [view.origin(), Cell::new(view.right - 1, view.bottom - 1)];
        let [first, last] = corners.map(|corner| Cell::new(corner.x / side, corner.y / side));
        let places = if view.is_empty() {
            Area::default()
        } else {
            Area::spanning(first, last)
        };
        let area_of = |place: Cell| {
            Area::sized(Cell::new(place.x * side, place.y * side), side, side).intersection(map)
        };

        let urgency = |place: Cell| {
            let since = self
                .chunks
                .get(&(detail, place))
                .map_or(Some(0), |chunk| chunk.stale_since)?;
            let distance = area_of(place).nearest(focus).distance(focus);
            Some((distance > 2, since, distance, place))
        };
        let mut due: Vec<_> = places.cells().filter_map(urgency).collect();
        due.sort_unstable();
        self.is_behind = false;
        for (done, &(.., place)) in due.iter().enumerate() {
            self.is_behind = done > 0 && deadline.is_some_and(|deadline| Instant::now() > deadline);
            if self.is_behind {
                break;
            }
            self.draw(subject, (detail, place), area_of(place), &mut upload);
        }

        let has_gaps = places
            .cells()
            .any(|place| !self.chunks.contains_key(&(detail, place)));
        let frame = self.frame;
        let is_shown =
            |chunk: &Chunk<H>| (has_gaps || chunk.detail == detail) && chunk.area.overlaps(view);
        self.chunks
            .values_mut()
            .filter(|chunk| is_shown(chunk))
            .for_each(|chunk| chunk.seen = frame);
        if self
            .chunks
            .values()
            .map(|chunk| chunk.pixels)
            .sum::<usize>()
            > MOST_PIXELS
        {
            self.chunks.retain(|_, chunk| chunk.seen == frame);
        }
        let mut shown: Vec<&Chunk<H>> = self
            .chunks
            .values()
            .filter(|chunk| chunk.seen == frame)
            .collect();
        shown.sort_unstable_by_key(|chunk| {
            (chunk.detail == detail, chunk.detail, chunk.area.origin())
        });
        shown
    }

    fn draw(
        &mut self,
        subject: &Subject,
        key: (Detail, Cell),
        area: Area,
        upload: &mut impl FnMut(Picture, Option<H>) -> H,
    ) {
        let (Some(shown), (detail, _)) = (&mut self.shown, key) else {
            return;
        };
        let window = subject.window(area);
        if let Some(same) = self
            .chunks
            .get_mut(&key)
            .filter(|chunk| chunk.window.as_ref() == Some(&window))
        {
            same.stale_since = None;
            return;
        }
        let picture = detail.render(&window, subject.layers, &mut shown.tiles);
        let pixels = picture.pixels.len();
        let texture = upload(picture, self.chunks.remove(&key).map(|chunk| chunk.texture));
        let window = matches!(detail, Detail::Art(_)).then_some(window);
        self.chunks.insert(
            key,
            Chunk {
                area,
                texture,
                detail,
                window,
                stale_since: None,
                seen: self.frame,
                pixels,
            },
        );
    }

    /// Whether the deadline left some of the view undone.
    pub fn is_behind(&self) -> bool {
        self.is_behind
    }
}
