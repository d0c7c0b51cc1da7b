//! What thick walls did to a seed or kept it from, in a designer's words.

use crate::grid::{Area, Cell, CellSet, Thickness};
use crate::layout::Generated;
use crate::level::{Paint, RoomIndex};
use crate::words::count;

use super::warnings::Words;

/// The level's thickness, if its walls are thick.
pub fn thickness(generated: &Generated) -> Option<Thickness> {
    Some(generated.level.settings.thickness()).filter(|thickness| thickness.is_thick())
}

/// The reason for most of what thick walls do, as a clause.
pub fn rule(generated: &Generated) -> String {
    format!("walls must be {}", generated.level.settings.thickness())
}

/// Ends a sentence on why a cell was taken or dug.
pub fn as_a_sliver(generated: &Generated) -> String {
    format!(
        "since it would have been too thin a wall, and {}",
        rule(generated)
    )
}

/// Whether a cell is in the wall that thick walls keep between rooms and the map's edge.
pub fn is_on_the_edge(generated: &Generated, cell: Cell) -> bool {
    let map = generated.level.size().area();
    thickness(generated).is_some_and(|thickness| !thickness.inside(map).contains(cell))
}

/// How many cells of its footprint a room gave up.
pub fn given_up(generated: &Generated, room: RoomIndex) -> Option<usize> {
    generated.growth.given_up.get(&room).map(Vec::len)
}

/// Why a Blank cell is wall, if thick walls are the reason.
pub fn why_wall(generated: &Generated, cell: Cell) -> Option<String> {
    let thickness = thickness(generated)?;
    let rule = rule(generated);
    let mut given_up = generated.growth.given_up.iter();
    if let Some((&room, _)) = given_up.find(|(_, cells)| cells.contains(&cell)) {
        let room = generated.layout.placed(room).title();
        return Some(format!(
            "{room} would have had it, but gave it up, since {rule}"
        ));
    }
    if is_on_the_edge(generated, cell) {
        return Some(format!(
            "rooms keep a wall between them and the map's edge, and {rule}"
        ));
    }
    let near = thickness.around(Area::of(cell)).cells();
    let floor = near.filter(|&other| generated.layout.is_walkable(other));
    let nearest = floor.min_by_key(|other| other.distance(cell))?;
    Some(format!(
        "it is part of the wall beside the floor at {nearest}, and {rule}"
    ))
}

/// A sentence for each fixed room that gave up cells.
pub fn trimmed_rooms(generated: &Generated) -> impl Iterator<Item = Words> {
    let given_up = generated.growth.given_up.iter();
    // A room that got no cells has a warning instead.
    let fixed = given_up.filter(|&(&room, _)| {
        generated.level.graph.rooms[room].at.is_some() && !generated.built(room).steps.is_empty()
    });
    fixed.map(|(&room, cells)| {
        let is_at_the_edge = cells.iter().all(|&cell| is_on_the_edge(generated, cell));
        let help = if is_at_the_edge {
            "Move it away from the map's edge"
        } else {
            "Move it away from the floor beside it, or right up against it"
        };
        let message = format!(
            "{} gave up {}, since {}. {help}.",
            generated.layout.placed(room).title(),
            count(cells.len(), "cell"),
            rule(generated)
        );
        (message, cells.first().copied())
    })
}

/// A sentence on the walls that paint and hand-made rooms leave too thin, if there are any. Those within a prefab or a
/// maze are as its maker wants them.
pub fn thin_walls(generated: &Generated) -> Option<Words> {
    let thickness = thickness(generated)?;
    let Generated { level, layout, .. } = generated;
    let map = level.size().area();
    let mut open = CellSet::new(level.size());
    for cell in map.cells().filter(|&cell| layout.is_walkable(cell)) {
        open.set(cell, true);
    }
    let mut drawn = CellSet::new(level.size());
    for built in &generated.growth.rooms {
        if let (Some(blueprint), Some(origin)) = (&built.blueprint, built.origin)
            && (built.prefab.is_some() || blueprint.has_walls())
        {
            let size = blueprint.size();
            drawn.set_area(Area::sized(origin, size.width, size.height), true);
        }
    }
    let mut thin = thickness.thin_cells(map, |x, y| open.word(x, y));
    thin.retain(|&cell| layout.is_wall(cell) && !drawn.has(cell));
    let first = *thin.iter().min()?;
    let cause = if level.layers.paint.get(first) == Some(Paint::Wall) {
        "it is painted so"
    } else {
        "paint or rooms that you placed leave no space for more"
    };
    let others = match thin.len() - 1 {
        0 => String::new(),
        1 => " 1 more cell of wall is too thin.".to_owned(),
        more => format!(" {more} more cells of wall are too thin."),
    };
    let message = format!(
        "the wall at {first} is less than {thickness}, since {cause}. The theme may have no tiles for it.{others}"
    );
    Some((message, Some(first)))
}
