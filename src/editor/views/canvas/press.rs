//! A press of a button on the screen, as the tools take it.

use egui::{Modifiers, PointerButton};

use crate::editor::widgets::Lens;
use hedgerow_document::document::{MapPoint, Press};

pub fn press_at(lens: &Lens, spot: MapPoint, button: PointerButton, held: Modifiers) -> Press {
    Press {
        spot,
        erase: button == PointerButton::Secondary,
        shift: held.shift,
        alt: held.alt,
        reach: 8.0 / lens.cell,
    }
}
