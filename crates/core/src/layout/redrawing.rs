//! Places one draw of a plan after another, until all the links of one are made.

use super::expansion::Expansion;
use super::generator::Generator;
use super::linking::BuiltRooms;

/// A plan may be placed this many times, divided by the number of its links, because a failing search of a large graph
/// is slow. That quotient is held between the next two numbers. All three are part of users' seeds.
const PLACED_LINKS: usize = 160;
const FEWEST_PLACINGS: usize = 2;
const MOST_PLACINGS: usize = 6;

/// One draw of a plan, with its rooms on the map.
pub struct PlacedDraw {
    pub expansion: Expansion,
    pub generator: Generator,
    pub built: BuiltRooms,
}

/// The first of the draws with the fewest broken links. Returns None as soon as `build` is told to stop.
pub fn best_draw(
    plan: &Generator,
    draws: impl Iterator<Item = Expansion>,
    build: impl Fn(&Generator) -> Option<BuiltRooms>,
) -> Option<PlacedDraw> {
    let broken = |built: &BuiltRooms| built.linking.broken.len();
    let mut best: Option<PlacedDraw> = None;
    let mut placings = 0;
    for expansion in draws {
        // Placing would do with the same graph just what it did.
        if best
            .as_ref()
            .is_some_and(|best| best.expansion.graph == expansion.graph)
        {
            continue;
        }
        let allowed = PLACED_LINKS / expansion.links.len().max(1);
        let generator = plan.of_graph(expansion.graph.clone());
        let built = build(&generator)?;
        placings += 1;
        let is_whole = broken(&built) == 0;
        if best
            .as_ref()
            .is_none_or(|best| broken(&built) < broken(&best.built))
        {
            best = Some(PlacedDraw {
                expansion,
                generator,
                built,
            });
        }
        if is_whole || placings >= allowed.clamp(FEWEST_PLACINGS, MOST_PLACINGS) {
            break;
        }
    }
    best
}
