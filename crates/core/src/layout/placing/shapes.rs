//! Draws which of its choices each floating room is.

use super::board::Board;
use super::graph::{Graph, Group};
use super::problem::ShapeChoice;

/// This many tries keep the shapes that were first drawn, so that the designer's weights hold wherever they can.
const FIRST_DRAW_TRIES: u32 = 2;

/// Returns a choice for each room of a group, by the room's index. It is None if other rooms have used up all the
/// shapes that come only once.
pub fn draw(board: &Board, graph: &Graph, group: &Group, attempt: u32) -> Vec<Option<usize>> {
    let problem = board.problem;
    let mut drawn = vec![None; problem.rooms.len()];
    let mut used = board.used_once();
    // Rooms whose shapes all come only once draw first, those with the fewest shapes before the others.
    let mut rooms = group.rooms.clone();
    rooms.sort_by_cached_key(|&room| {
        let choices = &problem.rooms[room].choices;
        if choices.iter().all(|choice| choice.once.is_some()) {
            choices.len()
        } else {
            usize::MAX
        }
    });
    for index in rooms {
        let room = &problem.rooms[index];
        if let Some(placement) = board.placement(index) {
            drawn[index] = Some(placement.choice);
            continue;
        }
        let links = graph.neighbours[index].iter();
        let mut widths: Vec<i32> = links
            .map(|neighbour| problem.links[neighbour.link].width)
            .collect();
        let able = |widths: &[i32]| -> Vec<(usize, &ShapeChoice)> {
            let is_unused =
                |choice: &ShapeChoice| choice.once.is_none_or(|once| !used.contains(&once));
            let choices = room.choices.iter().enumerate();
            choices
                .filter(|(_, choice)| is_unused(choice) && choice.figure.can_take(widths))
                .collect()
        };
        let mut choices = able(&widths);
        let mut key = room.shape_key;
        if attempt >= FIRST_DRAW_TRIES && !room.has_own_seed {
            key = key.with(attempt.into());
            // Shapes with wall to spare are easier to link.
            widths.extend_from_within(..widths.len().saturating_sub(1));
            let roomy = able(&widths);
            if !roomy.is_empty() {
                choices = roomy;
            }
        }
        let mut ticket = key.below(choices.iter().map(|(_, choice)| choice.weight).sum());
        for (number, choice) in choices {
            drawn[index] = Some(number);
            if ticket < choice.weight {
                break;
            }
            ticket -= choice.weight;
        }
        used.extend(drawn[index].and_then(|number| room.choices[number].once));
    }
    drawn
}
