//! The name and the props of a door or a link.

use std::sync::Arc;

use crate::level::{Props, Text};

/// Most doors and links have neither, and then this takes no memory of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Naming(Option<Arc<(Option<Text>, Props)>>);

impl Naming {
    pub fn new(name: Option<&Text>, props: &Props) -> Self {
        let has_any = name.is_some() || !props.is_empty();
        Self(has_any.then(|| Arc::new((name.cloned(), props.clone()))))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn name(&self) -> Option<&Text> {
        self.0.as_ref()?.0.as_ref()
    }

    pub fn props(&self) -> &Props {
        static NONE: Props = Props::new();
        self.0.as_ref().map_or(&NONE, |both| &both.1)
    }

    /// The same, with what it lacks taken from another.
    pub(super) fn over(&self, other: &Naming) -> Naming {
        let mut props = other.props().clone();
        props.extend(self.props().clone());
        Self::new(self.name().or(other.name()), &props)
    }
}
