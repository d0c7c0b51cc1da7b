//! What a level must satisfy before it is generated, whether it comes from a file or from an edit.

use rustc_hash::FxHashSet;

use super::limits::Budget;
use super::{DoorKind, DoorPlace, Level, List, Marker, MarkerPlace, Room, RoomIndex, RoomNames};
use crate::grid::{Cell, Size};
use crate::store::{MAX_ITEMS, quoted};

/// What is wrong with a level, and in which field and item of its file.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    pub field: &'static str,
    pub item: Option<usize>,
    pub cause: String,
}

impl Fault {
    pub fn unless_few(field: &'static str, count: usize) -> Result<(), Fault> {
        let cause = || format!("there are {count} {field}, and the limit is 1,000,000");
        if count <= MAX_ITEMS {
            Ok(())
        } else {
            Err(Fault {
                field,
                item: None,
                cause: cause(),
            })
        }
    }
}

fn require(holds: bool, cause: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(cause()) }
}

fn on_map(cell: Cell, size: Size) -> Result<(), String> {
    require(size.contains(cell), || {
        format!("{cell} is off the {size} map")
    })
}

fn each<'a, T>(
    field: &'static str,
    list: &'a List<T>,
    mut check: impl FnMut(usize, &'a T) -> Result<(), String>,
) -> Result<(), Fault> {
    Fault::unless_few(field, list.len())?;
    let located = |index: usize, cause| Fault {
        field,
        item: Some(index),
        cause,
    };
    list.iter()
        .enumerate()
        .try_for_each(|(index, item)| check(index, item).map_err(|cause| located(index, cause)))
}

impl Level {
    pub(crate) fn validate(&self) -> Result<(), Fault> {
        let names = RoomNames::of(self);
        let field = |field, cause: &str| {
            Err(Fault {
                field,
                item: None,
                cause: cause.to_owned(),
            })
        };
        if self.door_odds.total() == 0 {
            return field(
                "door_odds",
                "the door odds are all 0; give at least one kind a chance",
            );
        }
        if self.looks.theme.is_empty() {
            return field(
                "theme",
                "the theme is empty; name a built-in theme or a folder",
            );
        }
        self.validate_rooms(&names)?;
        self.validate_doors(&names)?;
        self.validate_markers(&names)?;
        each("checks", &self.checks, |_, check| {
            names
                .condition(check)
                .map(drop)
                .map_err(|cause| format!("in the check {}: {cause}", quoted(check)))
        })?;
        let mut starred = FxHashSet::default();
        each("stars", &self.stars, |_, star| {
            require(starred.insert(star.seed), || {
                format!("seed {} is starred twice", star.seed)
            })
        })
    }

    fn validate_rooms(&self, names: &RoomNames) -> Result<(), Fault> {
        let mut footprints = Budget::FOOTPRINTS;
        each("rooms", &self.rooms, |index, room| {
            require(names.by_id(&room.id) == Ok(RoomIndex::new(index)), || {
                format!("duplicate room id {}", quoted(&room.id))
            })?;
            validate_room(room, self.size())
                .map_err(|cause| format!("room {}: {cause}", quoted(&room.id)))?;
            footprints.spend(room.largest_footprint(self.size()))
        })
    }

    fn validate_doors(&self, names: &RoomNames) -> Result<(), Fault> {
        let mut places = FxHashSet::default();
        each("doors", &self.doors, |_, door| {
            match &door.place {
                DoorPlace::Between(a, b) => {
                    let apart = names.by_id(a)? != names.by_id(b)?;
                    require(apart, || {
                        format!("a door needs two rooms, and both are {}", quoted(a))
                    })?;
                }
                DoorPlace::At(a, b) => {
                    on_map(*a, self.size()).and(on_map(*b, self.size()))?;
                    require(door.place.edge().is_some(), || {
                        format!("{a} and {b} are not neighbours")
                    })?;
                }
            }
            require(places.insert(door.place.unordered()), || {
                format!("there are two overrides of {}", door.place)
            })
        })
    }

    fn validate_markers(&self, names: &RoomNames) -> Result<(), Fault> {
        let (mut singles, mut total) = (FxHashSet::default(), Budget::MARKERS);
        each(
            "markers",
            &self.markers,
            |_,
             Marker {
                 kind, place, count, ..
             }| {
                match place {
                    MarkerPlace::At(x, y) => {
                        on_map(Cell::new(*x, *y), self.size())?;
                        require(*count == 1, || {
                            "`count` is only for markers placed `In` a room".to_owned()
                        })?;
                    }
                    MarkerPlace::In(id) => drop(names.by_id(id)?),
                }
                if kind.is_single() {
                    require(*count == 1, || {
                        format!("`count` is not for the {}", kind.word())
                    })?;
                    require(singles.insert(kind), || {
                        format!("a level has at most one {}", kind.word())
                    })?;
                }
                total.spend((*count).into())
            },
        )
    }
}

fn validate_room(room: &Room, size: Size) -> Result<(), String> {
    require(!room.id.is_empty(), || "an id cannot be empty".to_owned())?;
    require(!room.id.contains('@'), || {
        "an id cannot hold @, which marks the ids of halls".to_owned()
    })?;
    require(room.margin <= Room::MAX_MARGIN, || {
        format!("a margin runs from 0 to 8, and this is {}", room.margin)
    })?;
    require(room.gate != Some(DoorKind::Sealed), || {
        "a gate cannot be Sealed".to_owned()
    })?;
    match room.at {
        Some(at) => on_map(at, size),
        None => require(room.shape.about().can_float, || {
            format!("a {:?} room needs `at`", room.shape.kind())
        }),
    }
}
