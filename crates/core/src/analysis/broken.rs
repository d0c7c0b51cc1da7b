//! Why a link could not be made, and what would help.

use super::{links, thick_walls};
use crate::grid::Cell;
use crate::layout::{Broken, CellsFault, Generated};
use crate::level::{LinkIndex, RoomIndex};
use crate::words::{capitalised, count};

/// The sentence of a `broken_link` warning, and its cell.
pub fn describe(generated: &Generated, link: LinkIndex) -> (String, Option<Cell>) {
    let layout = &generated.layout;
    let why = &generated.linking.broken[&link];
    let (mut cause, mut help) = cause_and_help(generated, link, why);
    if thick_walls::thickness(generated).is_some() && may_be_for_thick_walls(generated, why) {
        cause += &format!(", and {}", thick_walls::rule(generated));
        help += ", or make the walls thinner";
    }
    let phrase = capitalised(&links::phrase(layout, link));

    let [from, to] = layout.links()[link.index()].rooms;
    let cell_of = |room: RoomIndex| {
        generated
            .built_cells(room)
            .next()
            .or(generated.built(room).origin)
    };
    let place = match *why {
        Broken::Cells(
            CellsFault::NotBlank(cell)
            | CellsFault::TouchesOtherFloor(cell)
            | CellsFault::ThinWall(cell),
        ) => Some(cell),
        Broken::NoWallLeft { room, .. }
        | Broken::ShutIn { room }
        | Broken::Cells(CellsFault::NoMouth { room }) => cell_of(generated.linking.rooms[room]),
        _ => None,
    };
    let cell = place.or(cell_of(to)).or(cell_of(from));
    (format!("{phrase} is left out: {cause}. {help}."), cell)
}

/// Whether a link that broke in this way might have been made between thinner walls.
fn may_be_for_thick_walls(generated: &Generated, why: &Broken) -> bool {
    match *why {
        Broken::Cells(CellsFault::NotBlank(cell)) => thick_walls::is_on_the_edge(generated, cell),
        Broken::Cells(fault) => matches!(fault, CellsFault::ThinWall(_)),
        Broken::Crossing | Broken::RoomMissing { .. } => false,
        Broken::MapTooSmall { .. }
        | Broken::NoSpaceWithin { .. }
        | Broken::NoWallLeft { .. }
        | Broken::ShutIn { .. }
        | Broken::Length { .. }
        | Broken::NoWay => true,
    }
}

fn cause_and_help(generated: &Generated, index: LinkIndex, why: &Broken) -> (String, String) {
    let level = &generated.level;
    let link = &level.graph.links[index];
    let title = |room: usize| {
        generated
            .layout
            .placed(generated.linking.rooms[room])
            .title()
    };
    let width = count(link.width_in(level), "cell");
    let or_narrower = if link.width_in(level) > 1 {
        ", or make the link narrower"
    } else {
        ""
    };
    match *why {
        Broken::Crossing => (
            "the links cannot be drawn without crossing".to_owned(),
            "Remove this link or another of its loops".to_owned(),
        ),
        Broken::MapTooSmall { suggested } => (
            "the map is too small for the rooms".to_owned(),
            format!("Make it about {suggested}, or the rooms smaller, or clear some paint"),
        ),
        Broken::RoomMissing { room } => (
            format!("{} has no cells", title(room)),
            "Mend that room first".to_owned(),
        ),
        Broken::NoSpaceWithin { room } => (
            format!(
                "{} has no space in the rectangle that it floats within",
                title(room)
            ),
            "Make that rectangle larger, or the room smaller".to_owned(),
        ),
        Broken::NoWallLeft {
            room,
            has_sockets,
            widest,
        } => {
            let (lack, help) = if has_sockets {
                (
                    "socket",
                    "Choose another prefab, give this one more sockets in a straight run, or give the room fewer links",
                )
            } else {
                ("wall", "Make the room larger, or give it fewer links")
            };
            let or_at_most = widest.map_or(String::new(), |widest| {
                format!(", or make its links {} wide at most", count(widest, "cell"))
            });
            (
                format!(
                    "{} has no {lack} left for a mouth {width} wide",
                    title(room)
                ),
                format!("{help}{or_at_most}"),
            )
        }
        Broken::ShutIn { room } => (
            format!("paint or other fixed rooms shut {} in", title(room)),
            format!("Paint a way out of it Blank, or move it{or_narrower}"),
        ),
        Broken::Length { shortest } => {
            let (least, most) = link.length.unwrap_or_default();
            let known =
                shortest.map(|cells| format!("; the shortest way is {}", count(cells, "cell")));
            (
                format!(
                    "its length of {least} to {most} cannot be met{}",
                    known.unwrap_or_default()
                ),
                "Allow more lengths, or move its rooms".to_owned(),
            )
        }
        Broken::Cells(fault) => {
            let fault = match fault {
                CellsFault::NotBlank(cell) if thick_walls::is_on_the_edge(generated, cell) => {
                    format!("{cell} is too near the map's edge")
                }
                CellsFault::NotBlank(cell) => format!("{cell} is not Blank"),
                CellsFault::ThinWall(cell) => {
                    format!("they would leave the wall at {cell} too thin")
                }
                CellsFault::TouchesOtherFloor(cell) => format!("{cell} touches other floor"),
                CellsFault::NoMouth { room } => {
                    format!("they do not meet {} at one straight mouth", title(room))
                }
                CellsFault::TooNarrow => format!("nothing {width} wide can pass through them"),
            };
            (
                format!("its kept cells make no corridor, since {fault}"),
                "Leave its cells to the seed".to_owned(),
            )
        }
        Broken::NoWay => (
            "no way was found for it between the other rooms and links".to_owned(),
            format!("Make the map larger, clear some paint, or fix fewer rooms{or_narrower}"),
        ),
    }
}
