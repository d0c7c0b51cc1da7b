//! How many rooms a layout has, as a designer counts them. The metric `rooms` counts halls as rooms.

use std::fmt;

use crate::layout::Layout;
use crate::words::count;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoomCount {
    /// The listed rooms that have cells.
    pub rooms: u32,
    /// The corridors, and the other pieces of floor that no room owns.
    pub halls: u32,
}

impl RoomCount {
    pub fn of(layout: &Layout) -> Self {
        let (rooms, halls) = layout.sizes[..layout.room_count()].split_at(layout.listed_count());
        let with_cells = |sizes: &[u32]| sizes.iter().filter(|&&size| size > 0).count() as u32;
        Self {
            rooms: with_cells(rooms),
            halls: with_cells(halls),
        }
    }
}

impl fmt::Display for RoomCount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&count(self.rooms, "room"))?;
        if self.halls > 0 {
            write!(f, " and {}", count(self.halls, "hall"))?;
        }
        Ok(())
    }
}
