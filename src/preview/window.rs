//! Play in an SDL2 window.

use std::sync::Arc;
use std::time::{Duration, Instant};

use sdl2::event::{Event, WindowEvent};

use super::painter::Painter;
use super::{Control, Pads, Session, WINDOW_SIZE, pads, sdl_error};
use crate::store::Error;
use crate::theme::Theme;

const FRAME: Duration = Duration::from_millis(16);

/// SDL2 has no video driver that can show a window, so the session comes back unplayed.
pub struct NoWindow(pub Session);

/// Plays until the player leaves. `next_seed` makes the session that follows one.
pub fn play_in_window(
    mut session: Session,
    theme: &Arc<Theme>,
    title: &str,
    next_seed: &dyn Fn(&Session) -> Result<Session, Error>,
) -> Result<Option<NoWindow>, Error> {
    let sdl = pads::init_sdl().map_err(sdl_error)?;
    let Some(video) = sdl
        .video()
        .ok()
        .filter(|video| !["offscreen", "dummy", "evdev"].contains(&video.current_video_driver()))
    else {
        return Ok(Some(NoWindow(session)));
    };
    let title = title.replace('\0', "");
    let window = video
        .window(&title, WINDOW_SIZE.0, WINDOW_SIZE.1)
        .position_centered()
        .resizable()
        .build()
        .map_err(sdl_error)?;
    let mut canvas = window.into_canvas().build().map_err(sdl_error)?;
    let creator = canvas.texture_creator();
    let (mut painter, mut pads, mut events) = (
        Painter::new(&creator, theme),
        Pads::new(),
        sdl.event_pump().map_err(sdl_error)?,
    );
    video.text_input().stop();
    let mut last_frame = Instant::now();
    loop {
        let mut presses = pads.as_mut().map(Pads::poll).unwrap_or_default();
        for event in events.poll_iter() {
            match event {
                Event::Quit { .. } => return Ok(None),
                Event::KeyDown {
                    keycode: Some(key),
                    repeat: false,
                    ..
                }
                | Event::KeyUp {
                    keycode: Some(key), ..
                } => {
                    presses.extend(
                        Control::of_key(&key.name())
                            .map(|control| (control, matches!(event, Event::KeyDown { .. }))),
                    );
                }
                Event::Window {
                    win_event: WindowEvent::FocusLost,
                    ..
                } => session.release_all(),
                _ => {}
            }
        }
        for (control, down) in presses {
            match session.press(control, down) {
                Some(Control::Leave) => return Ok(None),
                Some(Control::NextSeed) => session = next_seed(&session)?,
                Some(Control::CopyMoves) => video
                    .clipboard()
                    .set_clipboard_text(&session.game.moves)
                    .map_err(sdl_error)?,
                _ => {}
            }
        }
        session.advance(
            std::mem::replace(&mut last_frame, Instant::now())
                .elapsed()
                .as_secs_f32(),
        );
        let size = canvas.output_size().map_err(sdl_error)?;
        painter.draw(&mut canvas, &session, size)?;
        canvas.present();
        std::thread::sleep(FRAME.saturating_sub(last_frame.elapsed()));
    }
}
