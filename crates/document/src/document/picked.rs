//! The one thing in a level that is being looked at.

use hedgerow_core::level::{DoorPlace, Text};

use super::edits::kit_item::KitItem;
use super::link_id::LinkId;

/// What the inspector shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Picked {
    #[default]
    Nothing,
    Room(Text),
    Door(DoorPlace),
    Link(LinkId),
    /// An item of the level's `loops`.
    Loop(usize),
    Marker(usize),
    Patch(usize),
    Kit(KitItem),
}
