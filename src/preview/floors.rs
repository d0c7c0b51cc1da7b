//! The games that follow one: another seed of its level, or the level that its exit leads to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::session::{Control, Session};
use hedgerow_art::scene;
use hedgerow_art::theme::{Theme, ThemeSource};
use hedgerow_core::analysis::Report;
use hedgerow_core::layout::Generator;
use hedgerow_core::level::Level;
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{self, Error, Files, Progress};
use hedgerow_formats::through_export;

/// What is being played.
#[derive(Clone)]
pub struct Floor {
    /// What its paths are relative to.
    pub folder: PathBuf,
    /// Of a window that plays it.
    pub title: String,
    /// None for an export.
    pub level: Option<Level>,
    pub snapshot: Arc<Snapshot>,
    pub theme: Arc<Theme>,
}

impl Floor {
    /// With its report, for a caller that has more to ask of it.
    pub fn load(files: &dyn Files, path: &Path, seed: u32) -> Result<(Self, Report), Error> {
        store::refuse_unless_plain(files, path)?;
        let level = Level::load(files, path)?;
        let report = Report::of(Generator::new(&level).generate(seed));
        let snapshot = as_exported(&report, &Progress::default())?;
        Ok((
            Self::of(files, Arc::new(snapshot), Some(level), path)?,
            report,
        ))
    }

    pub fn of(
        files: &dyn Files,
        snapshot: Arc<Snapshot>,
        level: Option<Level>,
        path: &Path,
    ) -> Result<Self, Error> {
        let folder = store::folder_of(path);
        let theme = ThemeSource::named(&snapshot.looks.theme, folder).load(files)?;
        let name = if snapshot.name.is_empty() {
            path.display().to_string()
        } else {
            snapshot.name.to_string()
        };
        Ok(Self {
            theme: scene::theme_for(files, &snapshot.layout, &theme, folder)?,
            folder: folder.to_owned(),
            title: format!("{} – Hedgerow", name.replace('\0', "")),
            level,
            snapshot,
        })
    }

    /// Becomes the next floor or the next seed, as the control asks, and begins a game there.
    pub fn go_on(&mut self, files: &dyn Files, control: Control) -> Result<Session, Error> {
        match (control, &self.snapshot.next, &self.level) {
            (Control::NextFloor, Some(next), _) => {
                (*self, _) = Self::load(files, &self.folder.join(&**next), self.snapshot.seed)?;
            }
            (_, _, Some(level)) => {
                self.snapshot = Arc::new(bake(level, self.snapshot.seed.wrapping_add(1))?)
            }
            _ => return Err(Error::new("an export has only one seed")),
        }
        Session::new(self.snapshot.clone(), None, true)
    }
}

pub fn bake(level: &Level, seed: u32) -> Result<Snapshot, Error> {
    let report = Report::of(Generator::new(level).generate(seed));
    as_exported(&report, &Progress::default())
}

/// A seed is exported in memory and loaded again, so that what is played is what a game would get.
pub fn as_exported(report: &Report, progress: &Progress) -> Result<Snapshot, Error> {
    Ok(Snapshot {
        next: report.level().settings.next.clone(),
        ..through_export(&Snapshot::of(report), progress)?
    })
}
