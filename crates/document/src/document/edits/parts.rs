//! What the edits of rooms work on: a level, or the piece of one that a clip holds.

use hedgerow_core::grid::Size;
use hedgerow_core::level::{Graph, Kit, Level, List};

/// A graph with the checks that name its rooms, on a map of some size. Cheap to copy.
pub trait Parts: Clone {
    fn graph(&self) -> &Graph;
    fn graph_mut(&mut self) -> &mut Graph;
    fn checks(&self) -> &List<String>;
    fn checks_mut(&mut self) -> &mut List<String>;
    fn size(&self) -> Size;
    /// Takes a pass over the definitions.
    fn kit(&self) -> Kit;
}

impl Parts for Level {
    fn graph(&self) -> &Graph {
        &self.graph
    }

    fn graph_mut(&mut self) -> &mut Graph {
        &mut self.graph
    }

    fn checks(&self) -> &List<String> {
        &self.checks
    }

    fn checks_mut(&mut self) -> &mut List<String> {
        &mut self.checks
    }

    fn size(&self) -> Size {
        self.layers.size()
    }

    fn kit(&self) -> Kit {
        Kit::of(self)
    }
}
