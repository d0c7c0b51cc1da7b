//! Why a marker was left out, and what would help.

use super::choices;
use crate::grid::Cell;
use crate::layout::{Exclusion, Generated, LostMarker};
use crate::level::Spot;
use crate::store::quoted;

pub fn describe(generated: &Generated, lost: usize) -> (String, Option<Cell>) {
    let lost = &generated.furniture.lost[lost];
    let mut subject = lost.listed.kind.phrase().to_string();
    let room = lost.room.map(|room| generated.layout.placed(room));
    if lost.marker >= generated.level.graph.markers.len()
        && let Some(prefab) = room.and_then(|room| room.prefab())
    {
        subject += &format!(" of prefab {}", quoted(&prefab.id));
    }
    if let Some(cell) = lost.pinned_to {
        let cause = fault_of_cell(generated, lost, cell);
        return (
            format!("The {subject} is left out: {cell} {cause}."),
            Some(cell),
        );
    }
    if let (Exclusion::NoRoom(filter), Some(any)) = (lost.cause, lost.listed.place.any()) {
        return (
            format!(
                "The {subject} is left out: it {}.",
                choices::lack(any, filter)
            ),
            None,
        );
    }
    let count = lost.listed.count_at(generated.level.depth());
    let listed = generated.level.graph.markers.get(lost.marker);
    let is_dealt = listed.is_some_and(|it| it.place.any().is_some() || it.kind.table().is_some());
    let share = if is_dealt && lost.missing > 1 {
        format!(" {} times", lost.missing)
    } else if is_dealt || count.min == 1 {
        String::new()
    } else if count.min == count.max {
        format!(" {} of {count} times", lost.missing)
    } else {
        format!(" {} of at least {} times", lost.missing, count.min)
    };
    let room = room.map(|room| room.title()).unwrap_or_default();
    let lack = lack_of_room(lost);
    (
        format!("The {subject} is left out{share}: {room} {lack}."),
        lost.room.and_then(|room| generated.built(room).origin),
    )
}

fn fault_of_cell(generated: &Generated, lost: &LostMarker, cell: Cell) -> String {
    let layout = &generated.layout;
    match lost.cause {
        Exclusion::NoFloor | Exclusion::NotItsSpot if layout.is_obstacle(cell) => {
            "is an obstacle".to_owned()
        }
        Exclusion::NoFloor => format!("is {}", layout.kind(cell).name()),
        Exclusion::NotItsSpot => "is no wall to hang on".to_owned(),
        cause => cause.phrase().to_owned(),
    }
}

fn lack_of_room(lost: &LostMarker) -> String {
    let listed = &lost.listed;
    match lost.cause {
        Exclusion::NoRoom(_) | Exclusion::NoFloor => "has no cells".to_owned(),
        Exclusion::OtherGround => format!(
            "has no such spot on {}",
            quoted(listed.on.as_deref().unwrap_or_default())
        ),
        Exclusion::DoesNotFit => "has no space as large as it is".to_owned(),
        Exclusion::NotItsSpot => match listed.spot {
            Spot::ByWall => "has no free cell by a wall",
            Spot::Corner => "has no free corner",
            Spot::OnWall => {
                "has no wall to its north with floor before it that ground and furniture leave free"
            }
            _ => "has no cell with floor all round it",
        }
        .to_owned(),
        Exclusion::NearADoor => {
            format!(
                "has no place for it {} cells from its doors",
                listed.from_doors
            )
        }
        Exclusion::Taken if listed.spot == Spot::OnWall => {
            "has something on all of its north wall already".to_owned()
        }
        Exclusion::Taken if listed.spot != Spot::Anywhere => {
            "has another marker on each such spot already".to_owned()
        }
        Exclusion::Taken => "has no unmarked cell left".to_owned(),
        Exclusion::NearAnother => {
            format!("has no place left {} cells from the others", listed.apart)
        }
        Exclusion::CrowdsAMarker
        | Exclusion::Doorway
        | Exclusion::Partition
        | Exclusion::SplitsTheRoom
        | Exclusion::NarrowsTheWay => {
            "has no place left where it would not be in the way".to_owned()
        }
    }
}
