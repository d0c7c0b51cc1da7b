//! How a try that is stuck at a room backs up, so that it need not start again.

use super::graph::Group;
use super::search::Search;

pub struct Retreat {
    /// A try may back up once, and once more for each time that its group has this many floating rooms.
    rooms_per_setback: u64,
    /// The most rooms that are taken up at once.
    most_lifted: usize,
    /// How far from the stuck room's placed neighbours rooms are taken up, in spans of the stuck room.
    reach: i32,
}

impl Retreat {
    /// A large group backs up farther and more often, because a new try of it costs far more than mending this one.
    pub fn for_group(group: &Group) -> Self {
        if group.is_large() {
            Self {
                rooms_per_setback: 10,
                most_lifted: 20,
                reach: 2,
            }
        } else {
            Self {
                rooms_per_setback: 40,
                most_lifted: 8,
                reach: 1,
            }
        }
    }

    /// How often a try that places this many rooms may back up.
    pub fn most_setbacks(&self, rooms: usize) -> u64 {
        1 + rooms as u64 / self.rooms_per_setback
    }

    /// Takes up the latest rooms near the stuck room's placed neighbours, but none that a later room which stays is
    /// linked to. The rooms go back onto `waiting`, and are placed after the stuck room unless it needs them first.
    pub fn back_up(
        &self,
        search: &mut Search,
        stuck: usize,
        placed: &mut Vec<usize>,
        waiting: &mut Vec<usize>,
    ) {
        let ends: Vec<usize> = search
            .links
            .due(&search.board, stuck)
            .iter()
            .map(|&link| search.problem().links[link].other(stuck))
            .collect();
        let reach = self.reach * search.plan.span(stuck);
        let near: Vec<_> = ends
            .iter()
            .map(|&room| search.board.placed(room).bounds().grown(reach))
            .collect();
        let mut is_kept = vec![false; search.problem().rooms.len()];
        let mut lifted = Vec::new();
        for &room in placed.iter().rev() {
            let neighbours = search.links.of(room);
            let corridors = neighbours
                .iter()
                .filter_map(|next| search.board.corridor(next.link));
            let mut areas = corridors
                .flat_map(|corridor| corridor.areas.iter().copied())
                .chain([search.board.placed(room).bounds()]);
            let is_near = areas.any(|area| near.iter().any(|near| near.overlaps(area)));
            if lifted.len() < self.most_lifted
                && is_near
                && !neighbours.iter().any(|next| is_kept[next.room])
            {
                lifted.push(room);
            } else {
                is_kept[room] = true;
            }
        }
        placed.retain(|&room| is_kept[room]);
        for &room in &lifted {
            search.take_up(room);
        }
        let needed = lifted
            .iter()
            .position(|room| ends.contains(room))
            .unwrap_or(lifted.len());
        lifted.insert(needed, stuck);
        waiting.extend(lifted);
    }
}
