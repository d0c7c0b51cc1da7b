//! Chooses the few prefabs of a name that are offered to placing as the shapes of one linked room.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::figures;
use crate::chance::Key;
use crate::grid::{Cell, Thickness};
use crate::layout::placing::{RoomFigure, ShapeChoice, Turns};
use crate::level::{Blueprint, Kit, Part, PrefabCell, PrefabIndex, Room, UsedPrefabs};

/// If a name has more prefabs than this, only a shortlist is drawn from them, so that a large kit costs no more time
/// than a small one.
const MOST_CHOICES: usize = 8;
/// How many prefabs a shortlist has.
const SHORTLIST: usize = 4;
/// After this many draws, a shortlist makes do with what it has. If it has nothing, each prefab is tried in turn.
const DRAWS: usize = 64;

/// So many variants of prefabs with cells of chance are remembered, if they have no more cells than the next number.
/// That holds all of a built-in kit's.
const KEPT_VARIANTS: usize = 256;
const LARGEST_KEPT_VARIANT: usize = 1024;

/// The figures of a kit's prefabs. A prefab that leaves nothing to chance has one figure for all rooms and seeds, which
/// is made when it is first asked for.
pub struct PrefabFigures {
    shared: Vec<OnceLock<SharedFigure>>,
    variants: Mutex<FxHashMap<Variant, Arc<RoomFigure>>>,
    thickness: Thickness,
    opens_stacked_sockets: bool,
}

/// A prefab, and what has become of its cells of chance.
type Variant = (PrefabIndex, Vec<Part>);

enum SharedFigure {
    /// Chance decides these cells of the prefab, so each variant needs a figure of its own.
    Varies(Vec<(Cell, PrefabCell)>),
    /// The one figure of the prefab, or None if the prefab has no floor.
    Same(Option<Arc<RoomFigure>>),
}

impl PrefabFigures {
    pub fn for_kit(kit: &Kit, thickness: Thickness, opens_stacked_sockets: bool) -> Self {
        Self {
            shared: kit.prefabs().iter().map(|_| OnceLock::new()).collect(),
            variants: Mutex::default(),
            thickness,
            opens_stacked_sockets,
        }
    }

    /// The figure of a prefab as the room with this key has it, or None if the prefab has no floor.
    pub fn get(&self, kit: &Kit, prefab: PrefabIndex, room: Key) -> Option<Arc<RoomFigure>> {
        let shared = self.shared[prefab.index()].get_or_init(|| {
            let cells = Vec::from_iter(kit.prefab(prefab).paint.cells_of_chance());
            if cells.is_empty() {
                SharedFigure::Same(self.make(&kit.blueprint(prefab, room)))
            } else {
                SharedFigure::Varies(cells)
            }
        });
        match shared {
            SharedFigure::Varies(cells) => self.of_variant(kit, prefab, room, cells),
            SharedFigure::Same(figure) => figure.clone(),
        }
    }

    fn of_variant(
        &self,
        kit: &Kit,
        prefab: PrefabIndex,
        room: Key,
        cells_of_chance: &[(Cell, PrefabCell)],
    ) -> Option<Arc<RoomFigure>> {
        let make = || self.make(&kit.blueprint(prefab, room));
        if kit.prefab(prefab).paint.size().cells() > LARGEST_KEPT_VARIANT {
            return make();
        }
        let key = kit.prefab(prefab).key_of_chances(room);
        let cells = cells_of_chance.iter();
        let parts = cells.map(|&(cell, painted)| painted.decided(cell, key));
        let variant = (prefab, parts.collect());
        let mut variants = self.variants.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(figure) = variants.get(&variant) {
            return Some(figure.clone());
        }
        let figure = make()?;
        if variants.len() < KEPT_VARIANTS {
            variants.insert(variant, figure.clone());
        }
        Some(figure)
    }

    fn make(&self, blueprint: &Blueprint) -> Option<Arc<RoomFigure>> {
        let figure = figures::of_blueprint(blueprint)?;
        Some(Arc::new(
            figure.with_walls(self.thickness, self.opens_stacked_sockets),
        ))
    }
}

pub type Offer = (PrefabIndex, ShapeChoice);

/// The prefabs of one name, and the room that is to choose among them.
pub struct PrefabOffers<'a> {
    pub kit: &'a Kit,
    pub figures: &'a PrefabFigures,
    pub room: &'a Room,
    pub name: &'a str,
    pub key: Key,
    /// The widths of the room's links.
    pub widths: &'a [i32],
}

impl PrefabOffers<'_> {
    /// Lists the prefabs that the room may be. `promised` holds the prefabs that other rooms have been given.
    pub fn list(&self, promised: &mut UsedPrefabs) -> Vec<Offer> {
        if let Some(offers) = self.not_yet_drawn(promised) {
            offers
        } else if self.kit.named(self.name).len() <= MOST_CHOICES {
            self.all(promised)
        } else {
            self.shortlist(promised)
        }
    }

    /// Offers one prefab, unless it has no floor, or comes only once and is promised to another room.
    pub fn offer(&self, index: PrefabIndex, promised: &UsedPrefabs) -> Option<Offer> {
        let prefab = self.kit.prefab(index);
        if prefab.once && promised.contains(&index) {
            return None;
        }
        let turns = match self.room.turn {
            Some(turn) => Turns::Only(turn),
            None if prefab.turns => Turns::Any,
            None => Turns::Only(0),
        };
        let choice = ShapeChoice {
            figure: self.figures.get(self.kit, index, self.key)?,
            weight: prefab.weight.shares(),
            once: prefab.once.then_some(index.index()),
            turns,
            origin: Cell::default(),
        };
        Some((index, choice))
    }

    fn takes_the_links(&self, (_, choice): &Offer) -> bool {
        choice.figure.can_take(self.widths)
    }

    /// Offers every prefab that can take the room's links. If none can, all are offered, so that as many links as
    /// possible are made.
    fn all(&self, promised: &UsedPrefabs) -> Vec<Offer> {
        let named = self.kit.named(self.name).iter();
        let offers = named.filter_map(|&index| self.offer(index, promised));
        let (able, unable): (Vec<Offer>, Vec<Offer>) =
            offers.partition(|offer| self.takes_the_links(offer));
        if able.is_empty() { unable } else { able }
    }

    /// In a level that varies its prefabs, this offers one prefab that no room has yet, and a few more with no weight
    /// for placing to fall back on. Returns None if no unused prefab can take the links.
    fn not_yet_drawn(&self, promised: &mut UsedPrefabs) -> Option<Vec<Offer>> {
        if !self.kit.varies || self.kit.named(self.name).len() < 2 {
            return None;
        }
        let mut stream = self.key.stream();
        let mut offers: Vec<Offer> = Vec::new();
        // Each prefab that is looked at counts as promised until the loop ends, so that it is not drawn again.
        let mut looked_at = Vec::new();
        while offers.len() < SHORTLIST && looked_at.len() < DRAWS {
            let drawn = self.kit.draw(self.name, promised, &mut stream);
            let Some(index) = drawn.filter(|index| !promised.contains(index)) else {
                break;
            };
            let offer = self.offer(index, promised);
            if let Some((_, choice)) = offer.filter(|offer| self.takes_the_links(offer))
                && (offers.is_empty() || choice.once.is_none())
            {
                let weight = u64::from(offers.is_empty());
                offers.push((index, ShapeChoice { weight, ..choice }));
            }
            promised.insert(index);
            looked_at.push(index);
        }
        for index in &looked_at {
            promised.remove(index);
        }
        promised.insert(offers.first()?.0);
        Some(offers)
    }

    /// Draws a few prefabs by weight, and offers them as equally likely. A prefab that comes only once is the room's
    /// only choice if it is drawn first, and is otherwise passed over, so that no two rooms compete for it.
    fn shortlist(&self, promised: &mut UsedPrefabs) -> Vec<Offer> {
        let mut stream = self.key.stream();
        let mut offers: Vec<Offer> = Vec::new();
        for _ in 0..DRAWS {
            let drawn = self.kit.draw(self.name, promised, &mut stream);
            let offer = drawn.and_then(|index| self.offer(index, promised));
            let Some((index, choice)) = offer.filter(|offer| self.takes_the_links(offer)) else {
                continue;
            };
            if choice.once.is_none() {
                offers.push((
                    index,
                    ShapeChoice {
                        weight: 1,
                        ..choice
                    },
                ));
            } else if offers.is_empty() {
                promised.insert(index);
                return vec![(index, choice)];
            }
            if offers.len() == SHORTLIST {
                break;
            }
        }
        if offers.is_empty() {
            offers = self.all(promised);
            offers.truncate(MOST_CHOICES);
            promised.extend(offers.iter().take(1).map(|(index, _)| index));
            offers.retain(|(index, choice)| choice.once.is_none() || promised.contains(index));
        }
        offers
    }
}
