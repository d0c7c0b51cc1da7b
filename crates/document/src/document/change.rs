//! The difference between two levels, which takes the memory of what changed and not of the map.

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use hedgerow_core::grid::{Cell, Size};
use hedgerow_core::level::{
    Definitions, DoorOverride, Graph, Ground, GroundLayer, Layers, Level, Link, List, Marker,
    MarkerType, Paint, PaintMap, Patch, Prefab, Rename, Renames, Room, Settings, Star,
};

/// What the level is like on the other side of a step. Swapping twice changes nothing.
pub struct Change {
    settings: Settings,
    ground: GroundLayer,
    signs: GroundLayer,
    grounds: Splice<Ground>,
    marker_types: Splice<MarkerType>,
    prefabs: Splice<Prefab>,
    renamed: Splice<Rename>,
    links: Splice<Link>,
    patches: Splice<Patch>,
    rooms: Splice<Room>,
    doors: Splice<DoorOverride>,
    markers: Splice<Marker>,
    checks: Splice<String>,
    stars: Splice<Star>,
    paint: Repaint,
}

impl Change {
    /// What turns `now` into `then`.
    pub fn back(now: &Level, then: &Level) -> Self {
        // Taken apart in full, so that a new field cannot be forgotten here.
        let Level {
            settings,
            graph:
                Graph {
                    rooms,
                    links,
                    doors,
                    patches,
                    markers,
                },
            layers:
                Layers {
                    paint,
                    ground,
                    signs,
                },
            definitions:
                Definitions {
                    prefabs,
                    grounds,
                    marker_types,
                },
            renamed,
            checks,
            stars,
            used: _,
        } = then;
        Self {
            settings: settings.clone(),
            ground: ground.clone(),
            signs: signs.clone(),
            grounds: Splice::back(&now.definitions.grounds, grounds),
            marker_types: Splice::back(&now.definitions.marker_types, marker_types),
            prefabs: Splice::back(&now.definitions.prefabs, prefabs),
            renamed: Splice::back(&now.renamed, renamed),
            links: Splice::back(&now.graph.links, links),
            patches: Splice::back(&now.graph.patches, patches),
            rooms: Splice::back(&now.graph.rooms, rooms),
            doors: Splice::back(&now.graph.doors, doors),
            markers: Splice::back(&now.graph.markers, markers),
            checks: Splice::back(&now.checks, checks),
            stars: Splice::back(&now.stars, stars),
            paint: Repaint::back(&now.layers.paint, paint),
        }
    }

    /// Makes what the step would bring back follow some renames, as the level that it is a step of has.
    pub fn follow(&mut self, renames: &Renames, level: &Level) {
        let mut part = Level::blank(Size::new(1, 1));
        self.trade_named_items(&mut part);
        renames.follow_in(&mut part, level);
        self.trade_named_items(&mut part);
    }

    fn trade_named_items(&mut self, part: &mut Level) {
        mem::swap(&mut self.ground, &mut part.layers.ground);
        self.prefabs.trade(&mut part.definitions.prefabs);
        self.rooms.trade(&mut part.graph.rooms);
        self.patches.trade(&mut part.graph.patches);
        self.markers.trade(&mut part.graph.markers);
        self.checks.trade(&mut part.checks);
    }

    pub fn swap(&mut self, level: &mut Level) {
        mem::swap(&mut self.settings, &mut level.settings);
        mem::swap(&mut self.signs, &mut level.layers.signs);
        mem::swap(&mut self.ground, &mut level.layers.ground);
        self.grounds.swap(&mut level.definitions.grounds);
        self.marker_types.swap(&mut level.definitions.marker_types);
        self.prefabs.swap(&mut level.definitions.prefabs);
        self.renamed.swap(&mut level.renamed);
        self.links.swap(&mut level.graph.links);
        self.patches.swap(&mut level.graph.patches);
        self.rooms.swap(&mut level.graph.rooms);
        self.doors.swap(&mut level.graph.doors);
        self.markers.swap(&mut level.graph.markers);
        self.checks.swap(&mut level.checks);
        self.stars.swap(&mut level.stars);
        self.paint.swap(&mut level.layers.paint);
    }
}

/// Items that take the place of a range of a list.
struct Splice<T> {
    range: Range<usize>,
    items: Vec<Arc<T>>,
}

impl<T: PartialEq> Splice<T> {
    fn back(now: &List<T>, then: &List<T>) -> Self {
        let (range, old) = now.difference(then).unwrap_or_default();
        Self {
            range,
            items: then.slice(old),
        }
    }

    /// Trades its items for all those of a list, and keeps its range.
    fn trade(&mut self, list: &mut List<T>) {
        let theirs = list.slice(0..list.len());
        list.splice(0..list.len(), &self.items);
        self.items = theirs;
    }

    fn swap(&mut self, list: &mut List<T>) {
        let replaced = list.slice(self.range.clone());
        list.splice(self.range.clone(), &self.items);
        self.range.end = self.range.start + self.items.len();
        self.items = replaced;
    }
}

enum Repaint {
    /// Runs along rows, each as its first cell and its length, and the paint of all of them in order.
    Runs(Vec<(Cell, u32)>, Vec<Paint>),
    Resized(PaintMap),
}

impl Repaint {
    fn back(now: &PaintMap, then: &PaintMap) -> Self {
        /// Rows are compared in pieces of this many cells.
        const PIECE: usize = 16;
        if now.size() != then.size() {
            return Repaint::Resized(then.clone());
        }
        let mut runs = Vec::<(Cell, u32)>::new();
        let mut paints = Vec::new();
        for y in now.rows_unlike(then) {
            let pieces = now
                .row(y)
                .chunks(PIECE)
                .zip(then.row(y).chunks(PIECE))
                .zip((0..).step_by(PIECE));
            for ((_, old), x) in pieces.filter(|((new, old), _)| new != old) {
                match runs.last_mut() {
                    Some((start, length)) if start.moved(*length as i32, 0) == Cell::new(x, y) => {
                        *length += old.len() as u32;
                    }
                    _ => runs.push((Cell::new(x, y), old.len() as u32)),
                }
                paints.extend_from_slice(old);
            }
        }
        runs.shrink_to_fit();
        paints.shrink_to_fit();
        Repaint::Runs(runs, paints)
    }

    fn swap(&mut self, paint: &mut PaintMap) {
        match self {
            Repaint::Resized(other) => mem::swap(other, paint),
            Repaint::Runs(runs, paints) => {
                let mut rest = paints.as_mut_slice();
                for &(start, length) in runs.iter() {
                    let run = rest.split_off_mut(..length as usize).unwrap_or_default();
                    paint.row_mut(start.y)[start.x as usize..][..run.len()].swap_with_slice(run);
                }
            }
        }
    }
}
