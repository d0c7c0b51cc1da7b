//! Carries what a designer did to a prefab over to a new copy of its room.
//!
//! Three prefabs meet here: the one that the source last *gave*, the designer's *own*, and the *fresh* one. Wherever the
//! designer's differs from the given one, it wins. Only on a cell that both have changed does the artist win.

use std::collections::BTreeSet;

use hedgerow_core::grid::{Cell, Size};
use hedgerow_core::level::{
    Digest, GivenPrefab, List, Marker, Prefab, PrefabCell, PrefabPaint, Props, Text,
};

/// What is recorded of a prefab that has just been read.
pub fn given(prefab: &Prefab) -> GivenPrefab {
    let ground = prefab.layers.ground();
    let has_ground = |cell| {
        ground
            .get(cell)
            .map_or(PrefabCell::Nothing, |_| PrefabCell::Floor)
    };
    let hidden = prefab
        .layers
        .tiles
        .iter()
        .filter(|layer| layer.heading.look.hidden);
    GivenPrefab {
        paint: prefab.paint.clone(),
        ground: PrefabPaint::from_fn(prefab.paint.size(), has_ground)
            .ok()
            .filter(|_| !ground.is_empty()),
        weight: prefab.weight,
        tags: prefab.tags.clone(),
        props: prefab.props.clone(),
        markers: prefab.markers.iter().map(digest_of).collect(),
        hidden: hidden.map(|layer| layer.name().clone()).collect(),
    }
}

fn digest_of(marker: &Marker) -> Digest {
    Digest::of(&marker.to_string())
}

pub fn merged(own: &Prefab, fresh: Prefab) -> Prefab {
    // In a prefab that has had no source, the cells count as the artist's and all else as the designer's.
    let unknown = || given(&Prefab::new(own.id.clone(), own.paint.clone()));
    let given = own
        .source
        .as_ref()
        .map_or_else(unknown, |source| source.gave.clone());
    let merge = Merge {
        own,
        own_to_given: alignment(&own.paint, &given.paint),
        given_to_fresh: alignment(&given.paint, &fresh.paint),
        given: &given,
    };
    let mut prefab = Prefab {
        id: own.id.clone(),
        weight: if own.weight == given.weight {
            fresh.weight
        } else {
            own.weight
        },
        turns: own.turns && (fresh.turns || own.layers.has_art()),
        once: own.once,
        depths: own.depths,
        tags: merge.tags(&fresh.tags),
        props: merge.props(&fresh.props),
        paint: merge.paint(&fresh.paint),
        markers: merge.markers(&fresh),
        ..fresh
    };
    merge.keep_ground(&mut prefab);
    merge.keep_touch_ups(&mut prefab);
    prefab
}

/// How far the cells of one paint must be moved to lie on those of another, which may have been cut or widened.
fn alignment(from: &PrefabPaint, to: &PrefabPaint) -> Cell {
    /// A greater change of size is taken to be at one side, or at both alike.
    const MOST_TRIED: i32 = 8;
    let shifts = |from: i32, to: i32| match to - from {
        more if more.abs() <= MOST_TRIED => {
            (0..=more.abs()).map(|step| step * more.signum()).collect()
        }
        more => vec![0, more / 2, more],
    };
    let (old, new) = (from.size(), to.size());
    let mut candidates = Vec::new();
    for y in shifts(old.height, new.height) {
        candidates.extend(
            shifts(old.width, new.width)
                .into_iter()
                .map(|x| Cell::new(x, y)),
        );
    }
    let agreement = |shift: &Cell| {
        let cells = old.area().cells();
        cells
            .filter(|&cell| from.get(cell) == to.get(moved(cell, *shift)))
            .count()
    };
    candidates
        .into_iter()
        .rev()
        .max_by_key(agreement)
        .unwrap_or_default()
}

fn moved(cell: Cell, shift: Cell) -> Cell {
    cell.moved(shift.x, shift.y)
}

fn moved_back(cell: Cell, shift: Cell) -> Cell {
    cell.moved(-shift.x, -shift.y)
}

/// A marker that would be off the paint stays on its edge.
fn moved_marker(marker: &Marker, shift: Cell, size: Size) -> Marker {
    let mut marker = marker.clone();
    if let Some(cell) = marker.place.cell() {
        marker.place = size.area().nearest(moved(cell, shift)).into();
    }
    marker
}

struct Merge<'a> {
    own: &'a Prefab,
    given: &'a GivenPrefab,
    own_to_given: Cell,
    given_to_fresh: Cell,
}

impl Merge<'_> {
    fn own_to_fresh(&self) -> Cell {
        moved(self.own_to_given, self.given_to_fresh)
    }

    fn tags(&self, fresh: &[Text]) -> Vec<Text> {
        let (own, given) = (&self.own.tags, &self.given.tags);
        let kept = own
            .iter()
            .filter(|tag| fresh.contains(tag) || !given.contains(tag));
        let new = fresh
            .iter()
            .filter(|tag| !own.contains(tag) && !given.contains(tag));
        kept.chain(new).cloned().collect()
    }

    fn props(&self, fresh: &Props) -> Props {
        let (own, given) = (&self.own.props, &self.given.props);
        let mut props = fresh.clone();
        props.retain(|name, _| own.contains_key(name) || !given.contains_key(name));
        let changed = own
            .iter()
            .filter(|&(name, value)| given.get(name) != Some(value));
        props.extend(changed.map(|(name, value)| (name.clone(), value.clone())));
        props
    }

    fn paint(&self, fresh: &PrefabPaint) -> PrefabPaint {
        let paint = PrefabPaint::from_fn(fresh.size(), |cell| {
            let is_left_alone =
                fresh.get(cell) == self.given.paint.get(moved_back(cell, self.given_to_fresh));
            if is_left_alone {
                self.own.paint.get(moved_back(cell, self.own_to_fresh()))
            } else {
                fresh.get(cell)
            }
        });
        let paint = paint
            .ok()
            .filter(|paint| paint.cells().any(PrefabCell::may_be_floor));
        paint.unwrap_or_else(|| fresh.clone())
    }

    fn markers(&self, fresh: &Prefab) -> List<Marker> {
        let given: BTreeSet<Digest> = self.given.markers.iter().copied().collect();
        let size = fresh.paint.size();
        let mut gone = given.clone();
        let mut designers = Vec::new();
        for marker in self.own.markers.iter() {
            let digest = digest_of(&moved_marker(
                marker,
                self.own_to_given,
                self.given.paint.size(),
            ));
            gone.remove(&digest);
            if !given.contains(&digest) {
                designers.push(moved_marker(marker, self.own_to_fresh(), size));
            }
        }
        let back = moved_back(Cell::default(), self.given_to_fresh);
        let as_given =
            |marker: &Marker| digest_of(&moved_marker(marker, back, self.given.paint.size()));
        let is_alike = |a: &Marker, b: &Marker| {
            (&a.kind, &a.name) == (&b.kind, &b.name) && a.place.cell().is_some()
        };
        let mut markers = Vec::new();
        let mut changed_there = Vec::new();
        for marker in fresh.markers.iter() {
            let digest = as_given(marker);
            if gone.remove(&digest) {
                // The designer has deleted it, or has changed it and the changed one takes its place in the list.
                let successor = designers.iter().position(|own| is_alike(own, marker));
                markers.extend(successor.map(|place| designers.remove(place)));
                continue;
            }
            changed_there.extend((!given.contains(&digest)).then_some(markers.len()));
            markers.push(marker.clone());
        }
        // What is still gone has been changed on both sides. It is the artist's, with what only a designer can set.
        let mut clashes = gone.len();
        for place in changed_there {
            let marker = &mut markers[place];
            let rival = designers.iter().position(|own| own == marker);
            let rival = rival.or_else(|| {
                designers
                    .iter()
                    .position(|own| clashes > 0 && is_alike(own, marker))
            });
            if let Some(own) = rival.map(|place| designers.remove(place)) {
                clashes = clashes.saturating_sub(1);
                (marker.chance, marker.id) = (own.chance, marker.id.take().or(own.id));
                marker.opens = own.opens.or(marker.opens.take());
                marker.props = own
                    .props
                    .into_iter()
                    .chain(std::mem::take(&mut marker.props))
                    .collect();
            }
        }
        markers.into_iter().chain(designers).collect()
    }

    fn keep_ground(&self, prefab: &mut Prefab) {
        for cell in prefab.paint.size().area().cells() {
            let given_cell = moved_back(cell, self.given_to_fresh);
            let was_given = self
                .given
                .ground
                .as_ref()
                .is_some_and(|mask| mask.get(given_cell) == PrefabCell::Floor);
            let own = self
                .own
                .layers
                .ground()
                .get(moved_back(cell, self.own_to_fresh()));
            if own.is_some() != was_given {
                prefab.layers.ground_mut().set(cell, own);
            }
        }
    }

    fn keep_touch_ups(&self, prefab: &mut Prefab) {
        let own = &self.own.layers;
        let size = prefab.paint.size();
        for layer in own.tiles.iter() {
            // A room that shows none of its layers was drawn for no cell, and yet their tiles are the artist's.
            let was_hidden = self.given.hidden.contains(layer.name());
            let is_artists = |cell: Cell| was_hidden || own.drawn_for.get(cell).is_some();
            let stacks = layer
                .cells
                .cells()
                .filter(|(cell, stack)| stack.is_touch_up || !is_artists(*cell));
            let stacks = stacks.map(|(cell, stack)| (moved(cell, self.own_to_fresh()), stack));
            let stacks: Vec<_> = stacks.filter(|(cell, _)| size.contains(*cell)).collect();
            let tiles = &mut prefab.layers.tiles;
            tiles.add_like(&own.tiles, |other| {
                other.name() == layer.name() && !stacks.is_empty()
            });
            let Some(place) = tiles.place_of(layer.name()) else {
                continue;
            };
            let new = &mut tiles.edit()[place];
            new.heading.look.over = layer.heading.look.over;
            let is_hidden_there = new.heading.look.hidden;
            if layer.heading.look.hidden != was_hidden {
                new.heading.look.hidden = layer.heading.look.hidden;
            }
            for (cell, stack) in stacks {
                let mut stack = stack.clone();
                stack.is_touch_up |= is_hidden_there || prefab.layers.drawn_for.get(cell).is_some();
                new.cells.set(cell, Some(stack));
            }
        }
    }
}
