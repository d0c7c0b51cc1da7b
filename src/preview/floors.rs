//! The games that follow one: another seed of its level, or the level that its exit leads to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Control, Session};
use crate::analysis::Report;
use crate::baked::Baked;
use crate::formats::through_export;
use crate::layout::Generator;
use crate::level::Level;
use crate::scene;
use crate::store::{self, Error, Progress};
use crate::theme::{Theme, ThemeSource};

/// What is being played.
#[derive(Clone)]
pub struct Floor {
    /// What its paths are relative to.
    pub folder: PathBuf,
    /// None for an export.
    pub level: Option<Level>,
    pub baked: Arc<Baked>,
    pub theme: Arc<Theme>,
}

impl Floor {
    pub fn load(path: &Path, seed: u32) -> Result<Self, Error> {
        store::refuse_unless_plain(path)?;
        let level = Level::load(path)?;
        Self::of(
            Arc::new(bake(&level, seed)?),
            Some(level),
            store::folder_of(path),
        )
    }

    pub fn of(baked: Arc<Baked>, level: Option<Level>, folder: &Path) -> Result<Self, Error> {
        let theme = ThemeSource::named(&baked.looks.theme, folder).load()?;
        Ok(Self {
            theme: scene::theme_for(&baked.layout, &theme, folder)?,
            folder: folder.to_owned(),
            level,
            baked,
        })
    }

    /// Becomes the next floor or the next seed, as the control asks, and begins a game there.
    pub fn go_on(&mut self, control: Control) -> Result<Session, Error> {
        match (control, &self.baked.next, &self.level) {
            (Control::NextFloor, Some(next), _) => {
                *self = Self::load(&self.folder.join(&**next), self.baked.seed)?;
            }
            (_, _, Some(level)) => {
                self.baked = Arc::new(bake(level, self.baked.seed.wrapping_add(1))?)
            }
            _ => return Err(Error::new("an export has only one seed")),
        }
        Session::new(self.baked.clone(), None, true)
    }
}

/// A level is exported in memory and loaded again, so that what is played is what a game would get.
pub fn bake(level: &Level, seed: u32) -> Result<Baked, Error> {
    let report = Report::of(Generator::new(level).generate(seed));
    let exported = through_export(&Baked::of(&report), &Progress::default())?;
    Ok(Baked {
        next: level.next.clone(),
        ..exported
    })
}
