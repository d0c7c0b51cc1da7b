//! Game controllers, which the window and the editor both poll.
//!
//! All controllers count as one, and a stick counts as the four direction buttons.

use sdl2::controller::{Axis, Button, GameController};
use sdl2::{GameControllerSubsystem, Sdl};

use super::Control;
use hedgerow_core::grid::Side;

const BUTTONS: [(Button, Control); 8] = [
    (Button::DPadUp, Control::Walk(Side::Up)),
    (Button::DPadDown, Control::Walk(Side::Down)),
    (Button::DPadLeft, Control::Walk(Side::Left)),
    (Button::DPadRight, Control::Walk(Side::Right)),
    (Button::A, Control::Bomb),
    (Button::Y, Control::Restart),
    (Button::Start, Control::NextSeed),
    (Button::Back, Control::Leave),
];

pub struct Pads {
    open: Vec<GameController>,
    attached: u32,
    held: Vec<Control>,
    system: GameControllerSubsystem,
}

pub(super) fn init_sdl() -> Result<Sdl, String> {
    sdl2::hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
    sdl2::init()
}

impl Pads {
    /// None where SDL2 cannot start, as on any thread but the first to use it.
    pub fn new() -> Option<Self> {
        // In the editor no SDL2 window has the focus.
        sdl2::hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
        let system = init_sdl().ok()?.game_controller().ok()?;
        system.set_event_state(false);
        Some(Self {
            open: Vec::new(),
            attached: 0,
            held: Vec::new(),
            system,
        })
    }

    /// The controls that have gone down or up since the last poll.
    pub fn poll(&mut self) -> Vec<(Control, bool)> {
        self.system.update();
        let attached = self.system.num_joysticks().unwrap_or(0);
        if attached != self.attached {
            self.attached = attached;
            self.open = (0..attached)
                .filter_map(|index| self.system.open(index).ok())
                .collect();
        }
        let mut now_held = Vec::new();
        for pad in &self.open {
            let x = pad.axis(Axis::LeftX);
            let y = pad.axis(Axis::LeftY);
            now_held.extend(held(|button| pad.button(button), x, y));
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
pub(super) fn held(is_down: impl Fn(Button) -> bool, x: i16, y: i16) -> Vec<Control> {
    let mut controls = Vec::new();
    for (button, control) in BUTTONS {
        if is_down(button) {
            controls.push(control);
        }
    }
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
