//! The one thing in a level that is being looked at.

use hedgerow_core::level::{DoorPlace, Text};

use super::edits::kit_item::KitItem;
use super::edits::links::Ends;

/// What the inspector shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Picked {
    #[default]
    Nothing,
    Room(Text),
    Door(DoorPlace),
    Link(Ends),
    Marker(usize),
    Patch(usize),
    Kit(KitItem),
}
