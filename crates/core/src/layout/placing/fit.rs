//! Places one room. The likeliest spots are each tried on the board with the room's corridors dug, and the one that
//! costs least is kept.

use super::aim::Aim;
use super::corridor::Corridor;
use super::costs;
use super::effort::Effort;
use super::hindrance::Hindrances;
use super::outcome::{PlacementReason, PlacingEvent, SpotRefusal};
use super::placed_body::PlacedBody;
use super::route::{Leeway, route};
use super::search::Search;
use super::spots;
use crate::chance::Key;

/// A place for a room, with the corridors of its due links.
pub struct Fit<'a> {
    placement: PlacedBody<'a>,
    corridors: Vec<(usize, Corridor<'a>)>,
    cost: i32,
    /// The part of the cost that is for hindering unmade links.
    hindrance: i32,
    /// A room that this fit would leave without a way out for its unmade links.
    shut_in: Option<usize>,
}

impl<'a> Fit<'a> {
    /// Puts the room and its corridors on the board to stay.
    pub fn keep(self, search: &mut Search<'a>, room: usize) {
        search.put(room, self.placement);
        for (link, corridor) in self.corridors {
            search.dig(link, corridor);
        }
    }

    fn is_neat(&self) -> bool {
        let mut corridors = self.corridors.iter();
        corridors.all(|(_, corridor)| corridor.cost < costs::WORTH_A_SECOND_LOOK)
    }

    fn leaves_ways_out(&self) -> bool {
        self.hindrance < costs::SERIOUS_HINDRANCE
    }

    fn has_a_bent_corridor(&self) -> bool {
        let mut corridors = self.corridors.iter();
        corridors.any(|(_, corridor)| corridor.areas.len() > 1)
    }
}

/// Places a room with all its due links, and returns whether it could. Each effort is used only if those before it
/// found nothing good. The best fit is refused if it hinders unmade links by `most_hindrance` or more.
pub fn place_room(
    search: &mut Search,
    room: usize,
    key: Key,
    efforts: &[Effort],
    most_hindrance: i32,
) -> bool {
    let links = search.links.due(&search.board, room);
    // Nothing lies beyond a leaf, so it may go on any side that leaves the other links their order.
    if let [only] = search.links.of(room) {
        search.plan.remove_from_ring(only.room, only.link);
    }
    let aim = Aim::of(search, room);
    let other_end = |&link: &usize| search.problem().links[link].other(room);
    *search.journal.reason_mut(room) = PlacementReason {
        beside: links.iter().map(other_end).collect(),
        pull: aim.pull(),
        ..PlacementReason::default()
    };
    let mut best: Option<Fit> = None;
    for (round, &effort) in (0..).zip(efforts) {
        let too_costly = best.as_ref().map_or(i32::MAX, |best| best.cost);
        best = best_fit(
            search,
            room,
            &links,
            &aim,
            effort,
            key.with(round),
            too_costly,
        )
        .or(best);
        let Some(best) = &best else { continue };
        // A small group has time for a second look at a room that needs a corridor.
        let has_looked_enough = round > 0 || search.plan.is_large() || best.is_neat();
        if best.leaves_ways_out() && has_looked_enough {
            break;
        }
    }
    let Some(best) = best.filter(|best| best.hindrance < most_hindrance) else {
        return false;
    };
    best.keep(search, room);
    true
}

/// The cheapest fit that one effort finds for a room and these links, if any costs less than `too_costly`. The board
/// is left as it was.
pub fn best_fit<'a>(
    search: &mut Search<'a>,
    room: usize,
    links: &[usize],
    aim: &Aim,
    effort: Effort,
    key: Key,
    mut too_costly: i32,
) -> Option<Fit<'a>> {
    let effort = effort.for_due_links(links.len());
    let (mut spots, looked_at) = spots::sample(search, room, links, aim, effort, key, too_costly);
    let reason = search.journal.reason_mut(room);
    reason.looked_at += looked_at;
    reason.fitted += spots.len() as u32;
    spots.dedup_by_key(|spot| (spot.placement.corner, spot.placement.turn));
    // When the likeliest spots all fail, they tend to fail for one reason, so the rest are taken at ever longer strides.
    // The ranks are 0, 1, 2, 3, 4, 7, 10, 15 and so on.
    let ranks = (0..effort.judged).map(|count| count + count.saturating_sub(3).pow(2) / 2);
    // Longer detours would only make the waves slower, so they are measured in spans without thick walls.
    let thick_wall = (search.board.thickness().excess() + 1) / 2;
    let mut best: Option<Fit> = None;
    for spot in ranks.map_while(|rank| spots.get(rank)) {
        if spot.guess >= too_costly {
            break;
        }
        let mut leeway = Leeway {
            detour: effort.detour * (spot.placement.body.span - thick_wall).max(1),
            too_costly: too_costly - spot.cost,
            keeps_off: false,
        };
        let mut judged = judge(search, room, spot.placement, links, leeway);
        // The shortest bent corridor hugs the rooms that it passes, which may be what shuts their links in.
        if judged
            .as_ref()
            .is_ok_and(|fit| !fit.leaves_ways_out() && fit.has_a_bent_corridor())
        {
            leeway.keeps_off = true;
            judged = judge(search, room, spot.placement, links, leeway).or(judged);
        }
        let (refused, why) = match judged {
            Ok(mut fit) if spot.cost + fit.cost < too_costly => {
                fit.cost += spot.cost;
                too_costly = fit.cost;
                let bettered = best.replace(fit).map(|fit| fit.placement);
                (bettered, SpotRefusal::Bettered)
            }
            Ok(Fit {
                shut_in: Some(room),
                ..
            }) => (Some(spot.placement), SpotRefusal::WallsIn { room }),
            Err(link) if best.is_none() => (Some(spot.placement), SpotRefusal::NoCorridor { link }),
            _ => (Some(spot.placement), SpotRefusal::Bettered),
        };
        if let Some(placement) = refused {
            search.journal.record(|| PlacingEvent::Refused {
                room,
                bounds: placement.bounds(),
                why,
            });
        }
    }
    best
}

/// Tries a room in one place with its corridors dug, and leaves the board as it was. The error is a link that could
/// not be dug.
fn judge<'a>(
    search: &mut Search<'a>,
    room: usize,
    placement: PlacedBody<'a>,
    links: &[usize],
    mut leeway: Leeway,
) -> Result<Fit<'a>, usize> {
    search.board.put(room, placement);
    let mut cost = 0;
    let mut changed = placement.bounds();
    let mut failed = None;
    for &link in links {
        let Some(corridor) = route(search, link, leeway) else {
            failed = Some(link);
            break;
        };
        cost += corridor.cost;
        leeway.too_costly -= corridor.cost;
        changed = changed.union(corridor.bounds());
        search.board.dig(link, corridor);
    }
    let hindrances = match failed {
        Some(link) => Err(link),
        None => Ok(Hindrances::near(search, changed)),
    };
    let corridors = links
        .iter()
        .filter_map(|&link| Some((link, search.board.fill(link)?)))
        .collect();
    search.board.lift(room);
    let added = hindrances?.added(search);
    Ok(Fit {
        placement,
        corridors,
        cost: cost + added.cost,
        hindrance: added.cost,
        shut_in: added.shut_in,
    })
}
