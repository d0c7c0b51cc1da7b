//! What is tried before a link is given up: sockets that lead through thick walls, and then other prefabs.
//!
//! Each remedy builds all rooms again, and its result is kept only if fewer links break. So a seed on which no link
//! breaks is built once, and no remedy has a say in it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::record::{Linking, Remedies};
use crate::layout::growth::Growth;
use crate::layout::placing::Broken;
use crate::layout::{Generator, LinkState, PlacedLink, Plot};
use crate::level::{LinkIndex, PrefabIndex, RoomIndex};

/// The rooms may be built again this many times, divided by the number of links, because a failing search of a large
/// graph is slow. That quotient is held between the next two numbers. All three are part of users' seeds.
const REBUILT_LINKS: usize = 120;
const FEWEST_REBUILDS: usize = 2;
const MOST_REBUILDS: usize = 12;
/// If more links than this break because the map is too small, other prefabs would not mend them all, and the designer
/// should hear so at once. This too is part of users' seeds.
const MOST_LINKS_WITHOUT_SPACE: usize = 8;

/// The map once all listed rooms and their links are on it.
pub struct BuiltRooms {
    pub plot: Plot,
    pub growth: Growth,
    pub linking: Linking,
    pub links: Vec<PlacedLink>,
}

/// Builds the rooms, and builds them again with remedies while links break. Returns the result with the fewest broken
/// links, or None as soon as `build` is told to stop.
pub fn build_with_remedies(
    generator: &Generator,
    seed: u32,
    build: impl Fn(&Remedies) -> Option<BuiltRooms>,
) -> Option<BuiltRooms> {
    let mut search = RemedySearch {
        generator,
        seed,
        remedies: Remedies::default(),
        tried: BTreeMap::new(),
    };
    let mut best = build(&search.remedies)?;
    let mut no_better = None;
    let rebuilds = REBUILT_LINKS / best.links.len().max(1);
    for _ in 0..rebuilds.clamp(FEWEST_REBUILDS, MOST_REBUILDS) {
        let latest = no_better.as_ref().unwrap_or(&best);
        if !search.open_thick_walls(latest) && !search.redraw_prefabs(latest) {
            break;
        }
        let next = build(&search.remedies)?;
        if next.linking.broken.len() < best.linking.broken.len() {
            best = next;
            no_better = None;
        } else {
            no_better = Some(next);
        }
    }
    Some(best)
}

struct RemedySearch<'a> {
    generator: &'a Generator,
    seed: u32,
    remedies: Remedies,
    /// The prefabs with which a link of each room has broken.
    tried: BTreeMap<RoomIndex, BTreeSet<PrefabIndex>>,
}

impl<'a> RemedySearch<'a> {
    /// Lets links through the stacked sockets of the rooms at broken links. Returns whether that is new for any room.
    fn open_thick_walls(&mut self, built: &BuiltRooms) -> bool {
        // Where all walls are thick, stacked sockets have been open from the start.
        if self.generator.thickness().is_thick() {
            return false;
        }
        let kit = &self.generator.kit;
        let before = self.remedies.thick_walled.len();
        let rooms: BTreeSet<RoomIndex> = built.broken_links().flat_map(|(_, ends)| ends).collect();
        for room in rooms {
            let has_stacked_sockets = |&prefab: &PrefabIndex| {
                let blueprint = kit.blueprint(prefab, self.generator.shape_key(room, self.seed));
                let mut cells = blueprint.size().area().cells();
                blueprint.has_sockets() && cells.any(|cell| blueprint.is_outer_socket(cell))
            };
            if self.prefabs_of(room).iter().any(has_stacked_sockets) {
                self.remedies.thick_walled.insert(room);
            }
        }
        self.remedies.thick_walled.len() > before
    }

    /// Gives one end of each broken link another prefab. Returns whether any room had another prefab to draw.
    fn redraw_prefabs(&mut self, built: &BuiltRooms) -> bool {
        let reasons = built.linking.broken.values();
        let without_space = reasons.filter(|reason| matches!(reason, Broken::MapTooSmall { .. }));
        if without_space.count() > MOST_LINKS_WITHOUT_SPACE {
            return false;
        }
        let mut changed = BTreeSet::new();
        for (link, mut ends) in built.broken_links() {
            if ends.iter().any(|room| changed.contains(room)) || self.is_beyond_help(link, built) {
                continue;
            }
            ends.sort_by_key(|&room| self.ease_of_linking(room, built));
            let [likelier, other] = ends;
            if self.redraw(likelier, built) {
                changed.insert(likelier);
            } else if self.redraw(other, built) {
                changed.insert(other);
                // A prefab that failed may yet suit the other room's new one.
                self.tried.remove(&likelier);
            }
        }
        !changed.is_empty()
    }

    /// Whether a link was set aside at a room that has too little wall, whichever prefab it is. The room at the link's
    /// other end has no say in that.
    fn is_beyond_help(&self, link: LinkIndex, built: &BuiltRooms) -> bool {
        let linking = &built.linking;
        let Some(&Broken::NoWallLeft { room, .. }) = linking.broken.get(&link) else {
            return false;
        };
        let room = linking.rooms[room];
        let widths = built.widths_at(self.generator, room);
        let mut prefabs = self.prefabs_of(room).iter();
        linking.set_aside.binary_search(&link).is_ok()
            && !prefabs.any(|&prefab| self.can_take(room, prefab, &widths))
    }

    /// A key that sorts first the room most likely to have broken a link: one that found no place, then one with no
    /// wall to spare, and then the largest.
    fn ease_of_linking(&self, room: RoomIndex, built: &BuiltRooms) -> impl Ord + use<> {
        let record = built.growth.built(room);
        let mut widths = built.widths_at(self.generator, room);
        widths.push(1);
        let has_wall_to_spare = record
            .prefab
            .is_some_and(|drawn| self.can_take(room, drawn.prefab, &widths));
        let cells = record.steps.len();
        (cells > 0, has_wall_to_spare, Reverse(cells))
    }

    /// Draws by weight among the untried prefabs that can take the room's links. Returns whether there was one.
    fn redraw(&mut self, room: RoomIndex, built: &BuiltRooms) -> bool {
        let Generator { level, kit, .. } = self.generator;
        let mut left = self.prefabs_of(room).to_vec();
        if left.len() < 2 || level.graph.rooms[room].seed.is_some() {
            return false;
        }
        let tried = self.tried.entry(room).or_default();
        tried.extend(built.growth.built(room).prefab.map(|drawn| drawn.prefab));
        tried.extend(self.remedies.redrawn.get(&room));
        left.retain(|prefab| !tried.contains(prefab));
        let key = self
            .generator
            .shape_key(room, self.seed)
            .with(tried.len() as u64);

        let drawn = built.growth.rooms.iter().filter_map(|room| room.prefab);
        let mut used: BTreeSet<PrefabIndex> = drawn.map(|drawn| drawn.prefab).collect();
        used.extend(self.remedies.redrawn.values());
        let widths = built.widths_at(self.generator, room);
        left.retain(|&prefab| {
            !(kit.prefab(prefab).once && used.contains(&prefab))
                && self.can_take(room, prefab, &widths)
        });
        if kit.varies && left.iter().any(|prefab| !used.contains(prefab)) {
            left.retain(|prefab| !used.contains(prefab));
        }

        let drawn = key.by_weight(left.into_iter(), |prefab| {
            kit.prefab(prefab).weight.shares()
        });
        self.remedies
            .redrawn
            .extend(drawn.map(|prefab| (room, prefab)));
        drawn.is_some()
    }

    /// The prefabs that a room draws among. A room of any other shape has none.
    fn prefabs_of(&self, room: RoomIndex) -> &'a [PrefabIndex] {
        let name = self.generator.level.graph.rooms[room].shape.prefab_name();
        name.map_or(&[], |name| self.generator.kit.named(name))
    }

    fn can_take(&self, room: RoomIndex, prefab: PrefabIndex, widths: &[i32]) -> bool {
        let generator = self.generator;
        let figures = generator.figures_for(room, &self.remedies);
        let figure = figures.get(&generator.kit, prefab, generator.shape_key(room, self.seed));
        figure.is_some_and(|figure| figure.can_take(widths))
    }
}

impl BuiltRooms {
    /// The links that this seed wants, in list order. A link that must cross another is left out, since no shape can
    /// help it.
    fn links_to_make(&self) -> impl Iterator<Item = (LinkIndex, &PlacedLink)> {
        let links = (0..).map(LinkIndex::new).zip(&self.links);
        links.filter(|(index, link)| {
            link.state != LinkState::LeftOut
                && self.linking.broken.get(index) != Some(&Broken::Crossing)
        })
    }

    /// Each broken link that need not cross another, with its rooms.
    fn broken_links(&self) -> impl Iterator<Item = (LinkIndex, [RoomIndex; 2])> {
        let broken = self.links_to_make().filter(|(_, link)| link.is_broken());
        broken.map(|(index, link)| (index, link.rooms))
    }

    fn widths_at(&self, generator: &Generator, room: RoomIndex) -> Vec<i32> {
        let level = &generator.level;
        self.links_to_make()
            .filter(|(_, link)| link.rooms.contains(&room))
            .map(|(index, _)| level.graph.links[index].width_in(level) as i32)
            .collect()
    }
}
