//! The part of a map that looks different when a door is opened or shut.

use crate::scene::Window;
use crate::theme::Theme;
use crate::tiling::Decorator;
use hedgerow_core::grid::Area;
use hedgerow_core::layout::Door;
use hedgerow_core::level::DoorKind;
use hedgerow_core::snapshot::Snapshot;

pub struct DoorViews {
    /// The cells whose tiles can differ.
    pub cells: Area,
    pub shut: Window,
    pub open: Window,
}

impl DoorViews {
    /// The windows show `margin` cells more. None if the door never changes, or the theme has no rules.
    pub fn of(snapshot: &Snapshot, theme: &Theme, door: &Door, margin: i32) -> Option<Self> {
        let (layout, program) = (&*snapshot.layout, theme.rules.as_ref()?);
        if matches!(
            door.kind,
            DoorKind::Archway | DoorKind::OneWay | DoorKind::Sealed
        ) {
            return None;
        }
        let mut cells = Area::around(door.edges().flat_map(|edge| edge.cells()));
        let is_secret = door.kind == DoorKind::Secret;
        if is_secret {
            let links = layout.links().iter();
            let links = links.filter(|link| {
                link.door
                    .is_some_and(|edge| door.edges().any(|own| own == edge))
            });
            cells = links.fold(cells, |all, link| {
                all.union(Area::around(link.cells.iter().copied()))
            });
        }
        // Only a secret door changes what patterns see.
        let reach = if is_secret {
            program.reach()
        } else {
            program.spill()
        };
        let on_map = |area: Area| area.intersection(layout.size().area());
        let cells = on_map(cells.grown(reach + 1));
        let (area, decorator) = (on_map(cells.grown(margin)), Decorator::of(snapshot));
        let with_door = |is_open: bool| {
            Window::with_doors(layout, decorator, area, theme, |index| {
                match layout.door(index) {
                    own if own.edge == door.edge => is_open,
                    other => other.open,
                }
            })
        };
        let shut = if is_secret && !door.open {
            Window::of(layout, decorator, area, theme)
        } else {
            with_door(false)
        };
        Some(Self {
            cells,
            shut,
            open: with_door(true),
        })
    }
}
