//! What the benchmark of the embedded preview plays.

use std::sync::Arc;

use super::backend::{Backend, Screen};
use super::sdl::{Sdl2, WINDOW_SIZE};
use super::session::Session;
use hedgerow_art::theme::Theme;
use hedgerow_core::analysis::Report;
use hedgerow_core::game::Input;
use hedgerow_core::grid::Cell;
use hedgerow_core::level::Level;
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::Error;

/// A walk from the start to the exit, drawn as the editor draws it.
pub struct PreviewProbe {
    screen: Box<dyn Screen>,
    session: Session,
    /// The next cell is last.
    ahead: Vec<Cell>,
}

impl PreviewProbe {
    /// Begins on the level's own seed.
    pub fn through(level: &Level) -> Result<Self, Error> {
        let report = Report::of(level.grown());
        let session = Session::new(Arc::new(Snapshot::of(&report)), None, false)?;
        let ahead = report.path.into_iter().flatten().rev().collect();
        Ok(Self {
            screen: Sdl2.screen(WINDOW_SIZE, &Theme::built_in(0))?,
            session,
            ahead,
        })
    }

    /// Plays a turn and draws it. Returns the pixels, or none at the end of the walk.
    pub fn frame(&mut self) -> Result<Option<Vec<[u8; 4]>>, Error> {
        let cell = self.session.game.player.cell;
        self.ahead.pop_if(|next| *next == cell);
        let Some(side) = self.ahead.last().and_then(|&next| cell.side_towards(next)) else {
            return Ok(None);
        };
        self.session.game.turn(Input::Step(side));
        self.screen.draw(&self.session)?;
        Ok(Some(self.screen.picture().pixels))
    }
}
