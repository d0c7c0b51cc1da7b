//! Draws a plan, and draws it again while some choice finds nothing.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::draft::Draft;
use super::record::Expansion;
use super::unfolding::{Names, Unfolding};
use crate::chance::{Chance, Key, Purpose};
use crate::layout::choosing::{Chooser, LinkGraph};
use crate::level::{Any, Kit, Level, Text};

/// A seed may draw until it has made this many rooms in all, but no fewer and no more times than the next two numbers
/// say. A small plan can thus afford to ask for what only one draw in five has, and a large one that can never be met
/// says so soon. All three are part of users' seeds.
const DRAWN_ROOMS: usize = 4000;
const FEWEST_DRAWS: u32 = 4;
const MOST_DRAWS: u32 = 64;

/// What is prepared of a plan once, for any number of seeds.
pub struct Planner {
    level: Level,
    kit: Arc<Kit>,
    /// For each pattern of the kit, the least nesting in which it can end at the level's depth.
    heights: Vec<Option<u32>>,
}

impl Planner {
    /// Returns None for a level that is no plan.
    pub fn new(level: &Level, kit: &Arc<Kit>) -> Option<Self> {
        level.graph.is_a_plan().then(|| Self {
            heights: kit.pattern_heights(level.depth()),
            level: level.clone(),
            kit: kit.clone(),
        })
    }

    /// The draws of a floor's seed in which every choice has found something, in order. If there is no such draw, this
    /// gives the first of those that come nearest.
    pub fn draws(&self, seed: u32) -> impl Iterator<Item = Expansion> {
        let mut draw = 0;
        let mut drawn_rooms = 0;
        let mut nearest: Option<(usize, Expansion)> = None;
        let mut any_was_whole = false;
        std::iter::from_fn(move || {
            while draw < FEWEST_DRAWS || draw < MOST_DRAWS && drawn_rooms < DRAWN_ROOMS {
                let (lacks, expansion) = self.draw(seed, draw);
                draw += 1;
                drawn_rooms += expansion.rooms.len();
                if lacks == 0 {
                    any_was_whole = true;
                    return Some(expansion);
                }
                if nearest.as_ref().is_none_or(|&(fewest, _)| lacks < fewest) {
                    nearest = Some((lacks, expansion));
                }
            }
            let (_, nearest) = nearest.take().filter(|_| !any_was_whole)?;
            Some(nearest)
        })
    }

    /// Returns how many choices have found nothing, and the expansion.
    fn draw(&self, seed: u32, draw: u32) -> (usize, Expansion) {
        let mut draft = self.unfolded(seed, draw);
        let graph = draft.hang_links();
        draft.bring_keys(&graph);
        let unmet = draft.choices.iter().filter(|choice| choice.is_unmet());
        (
            unmet.count() + draft.hopeless_furniture(&graph),
            draft.finish(),
        )
    }

    /// Unfolds the plan and closes its gaps, once more for as long as that brings rooms back.
    fn unfolded(&self, seed: u32, draw: u32) -> Draft<'_> {
        let mut needed = FxHashSet::<Text>::default();
        loop {
            let mut draft = Draft {
                level: &self.level,
                kit: &self.kit,
                draw,
                key: Key::new(Purpose::Plan, seed).with(draw.into()),
                rooms: Vec::new(),
                links: Vec::new(),
                scopes: Vec::new(),
                markers: Vec::new(),
                choices: Vec::new(),
            };
            let unfolding = Unfolding {
                draft: &mut draft,
                seed,
                heights: &self.heights,
                needed: &needed,
                names: Names::default(),
            };
            unfolding.unfold();
            let before = needed.len();
            needed.extend(draft.close_gaps());
            if needed.len() == before {
                return draft;
            }
        }
    }
}

impl Draft<'_> {
    /// How many markers and patches that are placed in `Any` room will find none, whichever prefabs the rooms get.
    /// Their counts have no say in this, so that no change to a budget or a table moves a room.
    fn hopeless_furniture(&self, graph: &LinkGraph) -> usize {
        if self.links.is_empty() {
            return 0;
        }
        let markers = self.markers_here();
        let markers = markers.map(|marker| (&marker.place, marker.chance, marker.inside.as_ref()));
        let patches = self.level.graph.patches.iter();
        let patches = patches.filter(|patch| patch.depths.has(self.level.depth()));
        let patches = patches.map(|patch| (&patch.place, patch.chance, None));
        let rules = markers
            .chain(patches)
            .filter(|&(_, chance, _)| chance == Chance::ALWAYS);
        let choices = rules.filter_map(|(place, _, inside)| Some((place.any()?, inside)));
        choices
            .filter(|&(any, inside)| !self.may_find_a_room(graph, any, inside))
            .count()
    }

    fn may_find_a_room(&self, graph: &LinkGraph, any: &Any, inside: Option<&Text>) -> bool {
        let may_answer = |room: usize, name: &str| {
            let asked = self.rooms[room].room.shape.prefab_name();
            let prefabs = asked.iter().flat_map(|asked| self.kit.named(asked));
            let mut tags = prefabs.flat_map(|&prefab| &self.kit.prefab(prefab).tags);
            self.answers(room, name) || tags.any(|tag| **tag == *name)
        };
        let mut rooms = self.rooms_in(None, &graph.joined_to(graph.start));
        rooms.retain(|&room| {
            inside.is_none_or(|name| may_answer(room, name))
                && (any.named.is_empty() || any.named.iter().any(|name| may_answer(room, name)))
        });
        let chooser = Chooser {
            graph,
            room_keys: &vec![Key(0); self.rooms.len()],
            rooms,
            answers: &|room, name| self.answers(room, name),
            adds_a_link: false,
        };
        let rest = Any {
            named: Vec::new(),
            ..any.clone()
        };
        chooser.choose(&rest, &|_| true, self.key).is_ok()
    }
}
