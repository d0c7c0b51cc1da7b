//! Game controllers, which the window and the editor both poll.
//!
//! All controllers count as one, and a stick counts as the four direction buttons.

use super::backend::{Backend, Button, Controllers, Pad};
use super::session::Control;
use hedgerow_core::grid::Side;

const BUTTONS: [(Button, Control); 8] = [
    (Button::Cross(Side::Up), Control::Walk(Side::Up)),
    (Button::Cross(Side::Down), Control::Walk(Side::Down)),
    (Button::Cross(Side::Left), Control::Walk(Side::Left)),
    (Button::Cross(Side::Right), Control::Walk(Side::Right)),
    (Button::A, Control::Bomb),
    (Button::Y, Control::Restart),
    (Button::Start, Control::NextSeed),
    (Button::Back, Control::Leave),
];

pub struct Pads {
    controllers: Option<Box<dyn Controllers>>,
    held: Vec<Control>,
}

impl Pads {
    pub fn of(backend: &dyn Backend) -> Self {
        Self {
            controllers: backend.controllers(),
            held: Vec::new(),
        }
    }

    /// The controls that have gone down or up since the last poll.
    pub fn poll(&mut self) -> Vec<(Control, bool)> {
        let mut now_held = Vec::new();
        if let Some(controllers) = &mut self.controllers {
            controllers.read(&mut |pad| now_held.extend(held(pad)));
        }
        let mut changes = Vec::new();
        for (_, control) in BUTTONS {
            let is_down = now_held.contains(&control);
            if is_down != self.held.contains(&control) {
                changes.push((control, is_down));
            }
        }
        self.held = now_held;
        changes
    }
}

/// The stick counts once it is past half way, in the direction that it leans most.
pub(super) fn held(pad: &dyn Pad) -> Vec<Control> {
    let mut controls = Vec::new();
    for (button, control) in BUTTONS {
        if pad.is_down(button) {
            controls.push(control);
        }
    }
    let (x, y) = pad.stick();
    let lean = |side: Side| {
        let (dx, dy) = side.delta();
        dx * i32::from(x) + dy * i32::from(y)
    };
    if let Some(side) = Side::ALL.into_iter().max_by_key(|&side| lean(side))
        && lean(side) > i32::from(i16::MAX / 2)
    {
        controls.push(Control::Walk(side));
    }
    controls
}
