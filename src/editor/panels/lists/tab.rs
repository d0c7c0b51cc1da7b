//! The four tables, with their words and their tools.

use hedgerow_core::level::Level;
use hedgerow_document::document::Tool;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ListTab {
    #[default]
    Rooms,
    Links,
    Doors,
    Markers,
}

/// All the words of one table.
pub struct Wording {
    pub title: &'static str,
    pub tip: &'static str,
    pub headings: [&'static str; 3],
    pub when_empty: &'static str,
    pub add_first: &'static str,
}

impl ListTab {
    pub const ALL: [ListTab; 4] = [
        ListTab::Rooms,
        ListTab::Links,
        ListTab::Doors,
        ListTab::Markers,
    ];

    pub fn of_tool(tool: Tool) -> Option<ListTab> {
        let tool = if matches!(tool, Tool::Zone | Tool::Wire) {
            Tool::Marker
        } else {
            tool
        };
        ListTab::ALL.into_iter().find(|tab| tab.tool() == tool)
    }

    pub fn tool(self) -> Tool {
        match self {
            ListTab::Rooms => Tool::Room,
            ListTab::Links => Tool::Link,
            ListTab::Doors => Tool::Door,
            ListTab::Markers => Tool::Marker,
        }
    }

    pub fn wording(self) -> Wording {
        match self {
            ListTab::Rooms => Wording {
                title: "Rooms",
                tip: "The listed rooms, in the order of building: drag a row to move it. Other floor is halls.",
                headings: ["Room", "Shape", "Cells"],
                when_empty: "No rooms yet. Drop one on Blank or Floor.",
                add_first: "Drop a room",
            },
            ListTab::Links => Wording {
                title: "Links",
                tip: "Which room leads to which, and then the loops. Drag a link to give it another turn.",
                headings: ["Link", "Door", "Length"],
                when_empty: "No links yet. Linked rooms are joined on every seed, wherever they land.",
                add_first: "Link rooms",
            },
            ListTab::Doors => Wording {
                title: "Doors",
                tip: "The doors that you have set. The seed decides the rest.",
                headings: ["Place", "Kind", "State"],
                when_empty: "The seed decides every door so far.",
                add_first: "Set a door",
            },
            ListTab::Markers => Wording {
                title: "Markers",
                tip: "The start, the exit, keys and things, by type, and the patches of ground.",
                headings: ["Marker", "Place", "Count"],
                when_empty: "No markers yet.",
                add_first: "Place a marker",
            },
        }
    }

    pub fn count(self, level: &Level) -> usize {
        match self {
            ListTab::Rooms => level.graph.rooms.len(),
            ListTab::Links => level.graph.links.len() + level.graph.loops.len(),
            ListTab::Doors => level.graph.doors.len(),
            ListTab::Markers => level.graph.markers.len() + level.graph.patches.len(),
        }
    }
}
