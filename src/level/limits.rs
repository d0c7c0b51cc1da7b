//! The limits of a level, applied to the outline of its file. Parsing a million rooms takes seconds and much memory.

use super::shape::{Cave, Rect, Round};
use super::{Amount, Fault, MAX_ITEMS, Room, Shape, Text};
use crate::grid::{Cell, Size};
use crate::store::{self, Error, Numbers, Outline};

/// The most cells that the rooms' footprints may add up to.
pub const MAX_FOOTPRINTS: u64 = 1 << 28;

/// What is left of a limit on a sum, and what to say once it is spent.
pub struct Budget(u64, &'static str);

impl Budget {
    pub const FOOTPRINTS: Self = Self(
        MAX_FOOTPRINTS,
        "the rooms' largest footprints add up to more than the limit of 2^28 (268435456) cells",
    );
    pub const MARKERS: Self = Self(
        MAX_ITEMS as u64,
        "with their counts, the markers pass the limit of 1,000,000",
    );

    pub fn spend(&mut self, amount: u64) -> Result<(), String> {
        self.0 = self.0.checked_sub(amount).ok_or(self.1)?;
        Ok(())
    }
}

pub fn checked_size((width, height): (i64, i64)) -> Result<Size, Fault> {
    Size::checked(width, height).map_err(|cause| Fault {
        field: "size",
        item: None,
        cause,
    })
}

/// What is not plain to see is left to validation.
pub fn check(outline: &Outline) -> Result<(), Error> {
    let (mut footprints, mut markers) = (Budget::FOOTPRINTS, Budget::MARKERS);
    if let Some(size) = outline
        .bracketed("size")
        .and_then(|text| store::from_ron(text).ok())
    {
        let size =
            checked_size(size).map_err(|fault| outline.locate(Error::new(fault), "size", None))?;
        let id = Text::default();
        let footprint = |numbers: Numbers| Some(room(&id, numbers, size)?.largest_footprint(size));
        outline.skim("rooms", |numbers| {
            footprints.spend(footprint(numbers).unwrap_or(0))
        })?;
    }
    outline.skim("markers", |numbers| {
        markers.spend(last(numbers, "count").unwrap_or(1).into())
    })?;
    match outline.items("paint") {
        rows if rows > Size::MAX_SIDE as usize => {
            let cause = format!(
                "there are {rows} rows of paint, and the limit for a map side is {}",
                Size::MAX_SIDE
            );
            Err(outline.locate(Error::new(cause), "paint", None))
        }
        _ => Ok(()),
    }
}

/// A field's number, or the upper end of its range.
fn last(numbers: Numbers, field: &str) -> Option<u32> {
    numbers
        .iter()
        .rfind(|number| number.0 == field)?
        .1
        .parse()
        .ok()
}

/// A room with the same footprint as the listed one.
fn room(id: &Text, numbers: Numbers, size: Size) -> Option<Room> {
    let most = |field| last(numbers, field).map(Amount::from);
    let shape = match (most("cells"), most("radius")) {
        (Some(cells), _) => Shape::Cave(Cave { cells }),
        (_, Some(radius)) => Shape::Round(Round { radius }),
        _ => Shape::Rect(Rect {
            width: most("width")?,
            height: most("height")?,
        }),
    };
    let at = match numbers.iter().position(|number| number.0 == "at") {
        Some(x) => Some(Cell::new(
            numbers[x].1.parse().ok()?,
            numbers.get(x + 1)?.1.parse().ok()?,
        )),
        None => None,
    };
    at.is_none_or(|at| size.contains(at))
        .then(|| Room::new(id.clone(), at, shape))
}
