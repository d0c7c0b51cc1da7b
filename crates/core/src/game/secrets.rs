//! What the player has not found yet.
//!
//! The passage behind a link's shut secret door is shown as wall, so that no art gives the door away, and so is all that
//! only such doors lead to.

use super::Game;
use crate::grid::Sets;
use crate::layout::Node;
use crate::level::DoorKind;

impl Game {
    /// The rooms and halls that are not to be shown, in order.
    pub fn hidden_nodes(&self) -> Vec<Node> {
        let layout = self.layout();
        if layout.links().is_empty() {
            return Vec::new();
        }
        let secrets = self.shut_secrets();
        if secrets.is_empty() {
            return Vec::new();
        }
        let here = layout.node_at(self.player.cell);
        let mut joined = Sets::new(layout.sizes.len());
        for way in layout.ways().map(Node::pair) {
            if secrets
                .binary_search_by_key(&way, |secret| secret.0)
                .is_err()
            {
                joined.join(way[0].index() as u32, way[1].index() as u32);
            }
        }
        let own = joined.find(here.index() as u32);
        let is_cut_off = |&node: &Node| {
            layout.suite_of(node) == layout.suite_of(here)
                && joined.find(node.index() as u32) != own
        };
        let mut hidden: Vec<Node> = layout.all_nodes().filter(is_cut_off).collect();
        // In a loop, a passage shows only from its open end.
        for ([_, hall], open_end) in secrets {
            if here != hall && here != open_end {
                hidden.push(hall);
            }
        }
        hidden.sort_unstable();
        hidden
    }

    /// For each link whose secret door is shut, in order: the room and the hall that it parts, and the room beyond.
    fn shut_secrets(&self) -> Vec<([Node; 2], Node)> {
        let layout = self.layout();
        let mut shut = Vec::new();
        for (index, door) in layout.indexed_doors() {
            if door.kind == DoorKind::Secret && !self.open[index.index()] {
                shut.push(Node::pair(door.rooms));
            }
        }
        shut.sort_unstable();
        let mut secrets = Vec::new();
        for link in layout.links() {
            let [from, to] = link.rooms.map(Node::from);
            if let Some(hall) = link.hall
                && shut.binary_search(&[from, hall]).is_ok()
            {
                secrets.push(([from, hall], to));
            }
        }
        secrets.sort_unstable();
        secrets
    }
}
