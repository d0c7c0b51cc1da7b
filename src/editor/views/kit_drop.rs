//! Letting go of something from the kit, on the map or on the graph.

use crate::editor::commands::ViewContext;
use hedgerow_document::document::edits::kit::{self, KitItem, Landing};
use hedgerow_document::document::{How, Picked, Region};

/// What lands on one of the selected rooms is for all of them.
pub fn let_go(cx: &ViewContext, item: KitItem, landing: Landing) {
    let in_hand = cx.open.rooms_in_hand();
    let landings = match &landing {
        Landing::Room(id) if in_hand.contains(id) => {
            in_hand.into_iter().map(Landing::Room).collect()
        }
        Landing::Room(_) | Landing::Cell(_) | Landing::Graph(_) => vec![landing],
    };
    cx.change_tools(|tools| tools.selection = Region::default());
    cx.edit_and_pick("Drop from the kit", How::Commit, move |level| {
        let mut picked = Picked::Nothing;
        for landing in landings {
            picked = kit::drop_item(level, item.clone(), landing);
        }
        picked
    });
}
