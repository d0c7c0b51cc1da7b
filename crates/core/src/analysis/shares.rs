//! On what share of seeds each prefab is drawn, or why one never is.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::layout::{Generated, Generator};
use crate::level::{Kit, Level, Prefab, PrefabIndex, Room, RoomIndex, Text};
use crate::store::quoted;
use crate::words::{count, listing};

/// A tally, to which the seeds of a sweep are added.
#[derive(Clone, Debug, Default)]
pub struct PrefabShares {
    seeds: u32,
    /// By the prefab's id, the seeds on which some room is it.
    drawn: FxHashMap<Text, u32>,
}

impl PrefabShares {
    /// What [`Self::add`] needs of one seed: the ids of its prefabs.
    pub fn drawn_on(generated: &Generated) -> FxHashSet<Text> {
        let rooms = generated.layout.rooms();
        rooms
            .filter_map(|room| Some(room.prefab()?.id.clone()))
            .collect()
    }

    pub fn add(&mut self, drawn: FxHashSet<Text>) {
        self.seeds += 1;
        #[expect(clippy::iter_over_hash_type, reason = "the order has no effect")]
        for id in drawn {
            *self.drawn.entry(id).or_default() += 1;
        }
    }

    /// From 0 to 1.
    pub fn share(&self, id: &str) -> f32 {
        self.drawn
            .get(id)
            .map_or(0.0, |&seeds| seeds as f32 / self.seeds as f32)
    }

    /// Says how often a prefab of the level's kit is drawn, or why it is not.
    pub fn sentence(&self, level: &Level, kit: &Kit, index: PrefabIndex) -> String {
        let seeds = count(self.seeds, "seed");
        match self.share(&kit.prefab(index).id) {
            0.0 => match why_never(level, kit, index) {
                Some(cause) => format!("Never drawn: {cause}."),
                None => format!(
                    "Drawn on none of {seeds}. A higher weight, or more space on the map, would help."
                ),
            },
            ..0.01 => format!("Drawn on under 1% of {seeds}."),
            share => format!("Drawn on {:.0}% of {seeds}.", 100.0 * share),
        }
    }
}

fn why_never(level: &Level, kit: &Kit, index: PrefabIndex) -> Option<String> {
    let prefab = kit.prefab(index);
    let asks_for_it = |name: &Text| prefab.names().any(|own| own == name);
    let asks = |room: &Room| room.shape.prefab_name().is_some_and(asks_for_it);
    if !kit.listed_rooms(&level.graph).any(asks) {
        return Some("no room asks for its id or one of its tags".to_owned());
    }
    if !prefab.depths.has(level.depth()) {
        return Some(format!("it is not for depth {}", level.depth()));
    }
    if prefab.weight.shares() == 0 {
        return Some("its weight is 0".to_owned());
    }
    if !fits_on_map(prefab, level) {
        return Some(format!(
            "it is {}, and the map is only {}",
            prefab.paint.size(),
            level.size()
        ));
    }
    // In a plan, each seed gives its rooms other links.
    if level.graph.is_a_plan() {
        return None;
    }
    let rooms = level.indexed_rooms().filter(|(_, room)| asks(room));
    let rooms: Vec<RoomIndex> = rooms.map(|(index, _)| index).collect();
    let generator = Generator::new(level);
    let can_take_links = |&room: &RoomIndex| generator.can_take_links(index, room);
    if !rooms.iter().any(can_take_links) {
        let names = listing(
            rooms
                .iter()
                .map(|&room| quoted(level.graph.rooms[room].label())),
        );
        return Some(format!(
            "it has too few sockets or too little wall, in runs as wide as they are, for the links of {names}"
        ));
    }
    None
}

fn fits_on_map(prefab: &Prefab, level: &Level) -> bool {
    let size = prefab.paint.size();
    let fits =
        |width: i32, height: i32| width <= level.size().width && height <= level.size().height;
    fits(size.width, size.height) || prefab.turns && fits(size.height, size.width)
}
