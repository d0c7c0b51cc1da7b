//! The game controllers that SDL2 finds.

use sdl2::controller::{self, Axis, GameController};
use sdl2::{GameControllerSubsystem, Sdl};

use crate::preview::backend::{Button, Controllers, Pad};
use hedgerow_core::grid::Side;

pub struct SdlControllers {
    open: Vec<GameController>,
    attached: u32,
    system: GameControllerSubsystem,
}

pub fn init_sdl() -> Result<Sdl, String> {
    sdl2::hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
    sdl2::init()
}

impl SdlControllers {
    /// None where SDL2 cannot start, as on any thread but the first to use it.
    pub fn new() -> Option<Self> {
        // In the editor no SDL2 window has the focus.
        sdl2::hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
        let system = init_sdl().ok()?.game_controller().ok()?;
        system.set_event_state(false);
        Some(Self {
            open: Vec::new(),
            attached: 0,
            system,
        })
    }
}

impl Controllers for SdlControllers {
    fn read(&mut self, each: &mut dyn FnMut(&dyn Pad)) {
        self.system.update();
        let attached = self.system.num_joysticks().unwrap_or(0);
        if attached != self.attached {
            self.attached = attached;
            self.open = (0..attached)
                .filter_map(|index| self.system.open(index).ok())
                .collect();
        }
        for pad in &self.open {
            each(pad);
        }
    }
}

impl Pad for GameController {
    fn is_down(&self, button: Button) -> bool {
        self.button(match button {
            Button::Cross(Side::Up) => controller::Button::DPadUp,
            Button::Cross(Side::Down) => controller::Button::DPadDown,
            Button::Cross(Side::Left) => controller::Button::DPadLeft,
            Button::Cross(Side::Right) => controller::Button::DPadRight,
            Button::A => controller::Button::A,
            Button::Y => controller::Button::Y,
            Button::Start => controller::Button::Start,
            Button::Back => controller::Button::Back,
        })
    }

    fn stick(&self) -> (i16, i16) {
        (self.axis(Axis::LeftX), self.axis(Axis::LeftY))
    }
}
