//! Connections are dug between the pieces that rooms, links and paint leave apart.
//!
//! One [`flood`] from all pieces finds where each pair of them is nearest, and the shortest of those [`meetings`] that
//! join something new are dug. In a level of plain rooms that is all, and [`plain`] does it. Where there are links,
//! walled rooms, a `corridor_width` or [`thick`] walls, [`careful`] does the same and minds what it touches, and the
//! [`locks`] of links.

mod careful;
mod digger;
mod digging;
mod flood;
mod locks;
mod meetings;
mod one_connection;
mod plain;
mod record;
mod thick;
mod wide;
mod zones;

pub use record::{Connection, ConnectionReason, Connections};

use super::growth::Growth;
use super::{Generator, PlacedLink, Plot};
use crate::level::Connect;

pub fn dig(
    generator: &Generator,
    seed: u32,
    growth: &Growth,
    links: &[PlacedLink],
    plot: &mut Plot,
) -> Connections {
    let level = &generator.level;
    if level.settings.connect == Connect::Off {
        Connections::default()
    } else if plot.marks.is_empty()
        && level.settings.corridor_width.is_none()
        && !generator.thickness().is_thick()
    {
        plain::dig(level, seed, growth, &mut plot.flags)
    } else {
        careful::dig(generator, seed, growth, links, plot)
    }
}
