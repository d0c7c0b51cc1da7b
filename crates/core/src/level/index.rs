//! An item's place in a list is a type of its own for each list, so that one cannot be taken for another.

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

        impl std::ops::Index<$name> for $crate::level::List<$item> {
            type Output = $item;

            fn index(&self, index: $name) -> &$item {
                &self[index.index()]
            }
        }
    };
}

pub(super) use list_index;
