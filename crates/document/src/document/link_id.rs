//! How a link is known while its level changes.
//!
//! A place in the list would not do, since undo and the removal of a room both shift the links that come later.

use hedgerow_core::level::{Graph, Link, Text};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LinkId {
    /// It is None for a link that starts from `Any` room, whatever that asks for.
    pub from: Option<Text>,
    pub to: Text,
    /// How many earlier links have the same ends.
    pub number: usize,
}

impl LinkId {
    /// The first link from one room to another.
    pub fn between(from: impl Into<Text>, to: impl Into<Text>) -> Self {
        Self {
            from: Some(from.into()),
            to: to.into(),
            number: 0,
        }
    }

    /// The link at a place in the list.
    pub fn of(graph: &Graph, index: usize) -> Self {
        let link = &graph.links[index];
        let mut id = Self {
            from: link.from.room().cloned(),
            to: link.to.clone(),
            number: 0,
        };
        let earlier = graph.links.iter().take(index);
        id.number = earlier.filter(|other| id.has_ends_of(other)).count();
        id
    }

    /// Its place in the list, if it is still there.
    pub fn position(&self, graph: &Graph) -> Option<usize> {
        let links = graph.links.iter().enumerate();
        let mut alike = links.filter(|(_, link)| self.has_ends_of(link));
        alike.nth(self.number).map(|(index, _)| index)
    }

    /// Whether it is the link at a place. Only for a link with its ends does this look through the list.
    pub fn is_at(&self, graph: &Graph, index: usize) -> bool {
        graph
            .links
            .get(index)
            .is_some_and(|link| self.has_ends_of(link))
            && self.position(graph) == Some(index)
    }

    fn has_ends_of(&self, link: &Link) -> bool {
        link.to == self.to && link.from.room() == self.from.as_ref()
    }
}
