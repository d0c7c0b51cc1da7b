//! Play in an SDL2 window.

use std::time::{Duration, Instant};

use sdl2::event::{Event, WindowEvent};
use sdl2::{Sdl, VideoSubsystem};

use super::canvas::{SdlCanvas, sdl_error};
use super::pads;
use super::surface::Sdl2;
use crate::desktop::Disk;
use crate::preview::floors::Floor;
use crate::preview::pads::Pads;
use crate::preview::painter::Painter;
use crate::preview::session::{Control, Session};
use hedgerow_core::store::Error;

/// The size of the play window when it opens, and of a screenshot.
pub const WINDOW_SIZE: (u32, u32) = (1280, 720);

const FRAME: Duration = Duration::from_millis(16);

/// SDL2 has no video driver that can show a window, so the session comes back unplayed.
pub struct NoWindow(pub Session);

/// Plays until the player leaves.
pub fn play_in_window(mut session: Session, floor: &mut Floor) -> Result<Option<NoWindow>, Error> {
    // Without this, Windows stretches a small picture over the window on a dense screen.
    sdl2::hint::set("SDL_WINDOWS_DPI_SCALING", "1");
    let sdl = pads::init_sdl().map_err(sdl_error)?;
    let Some(video) = visible_video(&sdl) else {
        return Ok(Some(NoWindow(session)));
    };
    let window = video
        .window(&floor.title, WINDOW_SIZE.0, WINDOW_SIZE.1)
        .position_centered()
        .resizable()
        .allow_highdpi()
        .build()
        .map_err(sdl_error)?;
    let mut canvas = window.into_canvas().build().map_err(sdl_error)?;
    let creator = canvas.texture_creator();
    let mut painter = Painter::new(&floor.theme, 1);
    let mut pads = Pads::of(&Sdl2);
    let mut events = sdl.event_pump().map_err(sdl_error)?;
    video.text_input().stop();
    let mut last_frame = Instant::now();
    loop {
        let mut presses = pads.poll();
        for event in events.poll_iter() {
            match event {
                Event::Quit { .. } => return Ok(None),
                Event::Window {
                    win_event: WindowEvent::FocusLost,
                    ..
                } => session.release_all(),
                _ => presses.extend(key_press(&event)),
            }
        }
        for (control, down) in presses {
            match session.press(control, down) {
                Some(Control::Leave) => return Ok(None),
                Some(Control::NextSeed) => session = floor.go_on(&Disk, Control::NextSeed)?,
                Some(Control::CopyMoves) => video
                    .clipboard()
                    .set_clipboard_text(&session.game.moves)
                    .map_err(sdl_error)?,
                _ => {}
            }
        }
        let now = Instant::now();
        session.advance((now - last_frame).as_secs_f32());
        last_frame = now;
        if session.asks_for_next_floor() {
            session = floor.go_on(&Disk, Control::NextFloor)?;
            painter = Painter::new(&floor.theme, painter.density);
            let window = canvas.window_mut();
            window.set_title(&floor.title).map_err(sdl_error)?;
        }
        let size = canvas.output_size().map_err(sdl_error)?;
        // The window may have been moved to another screen.
        let density = density(size.0, canvas.window().size().0);
        if density != painter.density {
            painter = Painter::new(&floor.theme, density);
        }
        painter.draw(&mut SdlCanvas(&mut canvas, &creator), &session, size)?;
        canvas.present();
        std::thread::sleep(FRAME.saturating_sub(last_frame.elapsed()));
    }
}

/// The pixels to a point of a window of some width. It is a whole number, so that the pixels of the art stay square.
pub fn density(pixels: u32, points: u32) -> u32 {
    let points = points.max(1);
    ((pixels + points / 2) / points).max(1)
}

/// SDL2's video, unless its driver shows nothing.
fn visible_video(sdl: &Sdl) -> Option<VideoSubsystem> {
    let video = sdl.video().ok()?;
    let is_blind = ["offscreen", "dummy", "evdev"].contains(&video.current_video_driver());
    (!is_blind).then_some(video)
}

/// The control that an event presses or releases, and whether it went down.
fn key_press(event: &Event) -> Option<(Control, bool)> {
    let (key, is_down) = match *event {
        Event::KeyDown {
            keycode,
            repeat: false,
            ..
        } => (keycode?, true),
        Event::KeyUp { keycode, .. } => (keycode?, false),
        _ => return None,
    };
    Some((Control::of_key(&key.name())?, is_down))
}
