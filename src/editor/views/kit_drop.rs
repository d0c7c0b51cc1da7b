//! Letting go of something from the kit, on the map or on the graph.

use crate::editor::commands::{Action, ViewContext};
use hedgerow_core::level::{Marker, MarkerKind};
use hedgerow_document::document::edits::kit::KitItem;
use hedgerow_document::document::edits::kit_drop::{self, Landing};
use hedgerow_document::document::edits::touch_ups::{self, MarkerSource};
use hedgerow_document::document::{How, Picked, Region};

/// What lands on one of the selected rooms is for all of them.
pub fn let_go(cx: &ViewContext, item: KitItem, landing: Landing) {
    cx.change_tools(|tools| tools.selection = Region::default());
    if let (KitItem::MarkerType(name), &Landing::Cell(cell)) = (&item, &landing) {
        let (marker, derived) = (
            Marker::at(MarkerKind::Custom(name.clone()), cell),
            cx.derived(),
        );
        let generated = derived.as_ref().map(|derived| &derived.report.generated);
        if let Err(fault) =
            touch_ups::check_putting_down(cx.level(), generated, &MarkerSource::New, &marker)
        {
            return cx.send(Action::Refuse(fault));
        }
        return cx.edit_and_pick("Drop from the kit", How::Commit, move |level| {
            let generated = derived.as_ref().map(|derived| &derived.report.generated);
            Picked::Marker(touch_ups::put_down(
                level,
                generated,
                &MarkerSource::New,
                marker,
            ))
        });
    }
    let in_hand = cx.open.nodes_in_hand();
    let landings = match &landing {
        Landing::Room(id) if in_hand.contains(id) => {
            in_hand.into_iter().map(Landing::Room).collect()
        }
        Landing::Room(_) | Landing::Cell(_) | Landing::Graph(_) => vec![landing],
    };
    cx.edit_and_pick("Drop from the kit", How::Commit, move |level| {
        let mut picked = Picked::Nothing;
        for landing in landings {
            picked = kit_drop::drop_item(level, item.clone(), landing);
        }
        picked
    });
}
