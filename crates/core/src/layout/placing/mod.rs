//! Places linked rooms and digs their links.
//!
//! # The model
//!
//! [`place()`] turns a [`Problem`] into a `PlacingOutcome`, and knows nothing of levels. Rooms and links are numbers.
//! A room is fixed or floats, and a link is a corridor of some width between two rooms, which touches no other floor.
//! Between floors there is always a whole wall, of the problem's thickness.
//! Rooms that links join form a group, and the groups are placed one after another on one `Board`.
//!
//! The search is greedy. It puts down one room at a time at the cheapest spot that it finds, by the prices in `costs`,
//! and digs that room's corridors at once. A greedy search alone would wall rooms in and leave loops open, so each try
//! follows a plan that was drawn without crossings, and a spot also pays for hindering the links that come later.
//!
//! # Its limits
//!
//! - Corridors never cross. [`crossing_links`] finds the links that would have to, and they are reported as broken.
//! - The search samples, so it may miss a layout that exists. It then gives up some links and says why in [`Broken`].
//! - All arithmetic is in integers, and the search is bounded by a count of work and not by time. A seed therefore
//!   gives the same outcome on every machine. The price is that every number in this module, the order of its draws
//!   and the way that its ties fall are part of users' seeds. Read `work` before making anything faster.
//! - The numbers are tuned, not derived. Their comments say what each one trades; where a comment gives no reason for
//!   the exact value, none is recorded.
//!
//! # The passes
//!
//! 1. `given::make_links` makes the links that need no search: kept cells, and fixed rooms that touch.
//! 2. `limits::set_aside` breaks the links that no search could make.
//! 3. `tries::place_groups` tries each group until a try makes all its links or the work is used up.
//! 4. After a try that succeeds, `polish` moves single rooms to shorten their links, and `rearrange` runs a few more
//!    tries if a corridor is still far too long. If no try succeeds, the best is run again and gives up links.
//! 5. `limits::why_broken` names the likeliest reason for each link that was given up.
//!
//! # One try, step by step
//!
//! `Try::run` in `one_try` does the following.
//!
//! 1. `Planner::plan` makes the plan. `shapes::draw` gives each room a shape. `Embedding::choose` decides the clockwise
//!    order of the links round each room, and `order::inside_out` the order of the rooms. `Sketch::draw`, `lay_on_map`
//!    and `bend` give rooms target cells at which the loops close and the anchored rooms are reached. If the
//!    sketch stays too far from an anchored room, the try fails at once, unless it is the last.
//! 2. `Try::link_fixed_rooms` digs the links that have a fixed room at both ends.
//! 3. `Try::place_floating_rooms` calls `fit::place_room` for each room in order:
//!    - `Aim::of` says where the room is wanted.
//!    - `spots::sample` finds places with space for it, most of them facing a linked room, and guesses their costs.
//!    - `fit::judge` puts the room on each of the likeliest spots. `route` finds its corridors, through the openings
//!      that `Exits` allows, and `Hindrances` prices what that does to unmade links. The board is then put back.
//!    - `Fit::keep` puts the room on the cheapest spot. If no spot was good, a wider `Effort` is used first.
//! 4. After the last room that has a target, `tighten` slides the rooms together.
//! 5. When a room finds no place, `Retreat::back_up` takes up a few rooms near it and step 3 goes on. When it has done
//!    that too often, the try fails. The last try calls `place_anyhow` instead, which gives up some of the room's links.
//!
//! `docs/placing.md` has a diagram and a glossary.

mod aim;
mod board;
mod corridor;
mod costs;
mod crossings;
mod effort;
mod embed;
mod exits;
mod figure;
mod fit;
mod geometry;
mod given;
mod graph;
mod hindrance;
mod journal;
mod limits;
mod links;
mod one_try;
mod openings;
mod order;
mod outcome;
mod outlet;
mod place;
mod placed_body;
mod plan;
mod planar;
mod polish;
mod problem;
mod rearrange;
mod relax;
mod retreat;
mod route;
mod search;
mod shapes;
mod sketch;
mod spots;
mod tighten;
mod tiles;
mod tries;
mod tutte;
mod wave;
mod work;

pub use crossings::crossing_links;
pub use figure::RoomFigure;
pub use journal::Watch;
pub use outcome::{
    Broken, CellsFault, Passage, PlacementReason, PlacingEvent, Pull, RoomPlacement, SpotRefusal,
};
pub use place::place;
pub use problem::{AllowedPlace, Link, Problem, Room, ShapeChoice, Turns};
pub use tiles::FigureTile;

#[cfg(test)]
mod tests;
