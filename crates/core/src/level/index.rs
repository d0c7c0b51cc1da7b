//! An item's place in a list is a type of its own for each list, so that one cannot be taken for another.

use std::ops::Index;

use super::{Ground, Link, List, Prefab, Room};

macro_rules! list_index {
    ($(#[$doc:meta])* $name:ident of $item:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $name {
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Index<$name> for List<$item> {
            type Output = $item;

            fn index(&self, index: $name) -> &$item {
                &self[index.index()]
            }
        }
    };
}

list_index! {
    /// A room's place in its level's list.
    RoomIndex of Room
}
list_index! {
    /// A link's place in its level's list.
    LinkIndex of Link
}
list_index! {
    /// A prefab's place in a [`Kit`](super::Kit), where the level's own come first.
    PrefabIndex of Prefab
}
list_index! {
    /// A ground's place in a [`Kit`](super::Kit), where the built-in ones come first.
    GroundIndex of Ground
}
