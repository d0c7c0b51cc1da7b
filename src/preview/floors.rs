//! The games that follow one: another seed of its level, or the floor that its exit leads to.

use std::path::Path;
use std::sync::Arc;

use super::session::{Control, Session};
use hedgerow_art::scene;
use hedgerow_art::theme::{Theme, ThemeSource};
use hedgerow_core::analysis::Report;
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::Generator;
use hedgerow_core::level::{Level, RunFloor, RunPlace, Settings};
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{self, Error, Files, Progress};
use hedgerow_formats::{self as formats, Choices, Opened, through_export};

/// What is being played.
#[derive(Clone)]
pub struct Floor {
    pub place: RunPlace,
    /// A window that plays this floor has this title.
    pub title: String,
    /// A floor that was read from an export has no level.
    pub level: Option<Level>,
    pub snapshot: Arc<Snapshot>,
    pub theme: Arc<Theme>,
}

impl Floor {
    /// Grows a floor on a seed. The layout's report comes with it, for a caller that has more to ask.
    pub fn grown(files: &dyn Files, floor: RunFloor, seed: u32) -> Result<(Self, Report), Error> {
        let report = Report::of(Generator::new(&floor.level).generate(seed));
        let snapshot = as_exported(&report, &Progress::default())?;
        Ok((
            Self::of(files, snapshot, Some(floor.level), floor.place)?,
            report,
        ))
    }

    /// An export that play begins with.
    pub fn of_export(files: &dyn Files, snapshot: Snapshot, file: &Path) -> Result<Self, Error> {
        let place = RunPlace::first(
            files,
            &settings_of(&snapshot),
            Some(file),
            store::folder_of(file),
        );
        Self::of(files, snapshot, None, place)
    }

    fn of(
        files: &dyn Files,
        snapshot: Snapshot,
        level: Option<Level>,
        place: RunPlace,
    ) -> Result<Self, Error> {
        let theme = ThemeSource::named(&snapshot.looks.theme, &place.folder).load(files)?;
        let name = match &place.file {
            Some(file) if snapshot.name.is_empty() => file.display().to_string(),
            _ => snapshot.name.to_string(),
        };
        Ok(Self {
            theme: scene::theme_for(files, &snapshot.layout, &theme, &place.folder)?,
            title: format!("{} – Hedgerow", name.replace('\0', "")),
            place,
            level,
            snapshot: Arc::new(snapshot),
        })
    }

    /// Gives the floor's level with its place in the run, unless the floor was read from an export.
    pub fn in_run(&self) -> Option<RunFloor> {
        Some(RunFloor {
            level: self.level.clone()?,
            place: self.place.clone(),
        })
    }

    pub fn session(&self, start: Option<Cell>, has_seeds: bool) -> Result<Session, Error> {
        let mut session = Session::new(self.snapshot.clone(), start, has_seeds)?;
        session.leads_on = self.place.leads_on();
        Ok(session)
    }

    /// Becomes the next floor or the next seed, as the control asks, and begins a game there.
    pub fn go_on(&mut self, files: &dyn Files, control: Control) -> Result<Session, Error> {
        if control == Control::NextFloor {
            *self = self.below(files)?;
        } else {
            let level = self
                .level
                .as_ref()
                .ok_or_else(|| Error::new("an export has only one seed"))?;
            let generated = Generator::new(level).generate(self.snapshot.seed.wrapping_add(1));
            self.snapshot = Arc::new(as_exported(&Report::of(generated), &Progress::default())?);
        }
        self.session(None, self.level.is_some())
    }

    fn below(&self, files: &dyn Files) -> Result<Self, Error> {
        let below = match self.in_run() {
            Some(floor) => floor.below(files)?,
            None => match self.next_export(files)? {
                Some(export) => return Ok(export),
                None => self.place.next_level(files)?,
            },
        };
        let below = below.ok_or_else(|| Error::new("the run ends here"))?;
        Ok(Self::grown(files, below, self.snapshot.seed)?.0)
    }

    /// The export of a run names the next export. Any other names a level.
    fn next_export(&self, files: &dyn Files) -> Result<Option<Self>, Error> {
        let Some(file) = self.place.next_file() else {
            return Ok(None);
        };
        store::refuse_unless_plain(files, file)?;
        let opened = formats::open(files, file, &Choices::default());
        let Opened::Snapshot(snapshot) = opened.map_err(|refusal| refusal.error)? else {
            return Ok(None);
        };
        let place = self.place.of_next(files, &settings_of(&snapshot))?;
        Self::of(files, snapshot, None, place).map(Some)
    }
}

/// What an export says of its place in a run.
fn settings_of(snapshot: &Snapshot) -> Settings {
    Settings {
        depth: snapshot.depth,
        next: snapshot.next.clone(),
        ..Settings::default()
    }
}

/// A seed is exported in memory and loaded again, so that what is played is what a game would get.
pub fn as_exported(report: &Report, progress: &Progress) -> Result<Snapshot, Error> {
    through_export(&Snapshot::of(report), progress)
}

#[cfg(test)]
mod tests {
    use super::*;
    use hedgerow_core::level::Run;
    use hedgerow_formats::{ExportFormat, ExportSettings, RunExporter, RunOrder, TileMode};
    use hedgerow_testing::{FILES, level};

    /// The name, the seed and the depth of each floor that play goes down to.
    fn descent(mut floor: Floor) -> Vec<(String, u32, u32)> {
        let mut floors = Vec::new();
        let mut session = floor.session(None, false).unwrap();
        loop {
            let Snapshot {
                name, seed, depth, ..
            } = &*session.game.snapshot;
            floors.push((name.to_string(), *seed, *depth));
            if !session.leads_on {
                return floors;
            }
            session = floor.go_on(FILES, Control::NextFloor).unwrap();
        }
    }

    #[test]
    fn play_goes_down_a_run_of_levels_and_down_its_exports_alike() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let upper = level(&[".."], r#"name: "Upper", floors: 2, next: "lower.ron""#);
        let lower = level(&[".."], r#"name: "Lower", seed: 1, next: "upper.ron""#);
        std::fs::write(path("upper.ron"), upper.to_text()).unwrap();
        std::fs::write(path("lower.ron"), lower.to_text()).unwrap();
        let first = RunFloor::first(FILES, upper, Some(&path("upper.ron")), folder.path());
        let wanted = [("Upper", 1), ("Upper", 2), ("Lower", 3)]
            .map(|(name, depth)| (name.to_owned(), 7, depth));
        assert_eq!(
            descent(Floor::grown(FILES, first.clone(), 7).unwrap().0),
            wanted
        );

        let order = RunOrder {
            run: &Run::from_floor(FILES, first).unwrap(),
            is_whole: true,
            settings: ExportSettings {
                format: ExportFormat::Json,
                cell_px: None,
                tiles: TileMode::default(),
                markers: true,
                expand: false,
            },
            theme: None,
            path: &path("{depth}.json"),
        };
        let exporter = RunExporter::new(FILES, order, Default::default()).unwrap();
        let mut snapshots = Vec::new();
        for export in exporter.floors(7) {
            export
                .exporter
                .to_file(&export.snapshot, &export.path, &Progress::default())
                .unwrap();
            snapshots.push(export.snapshot);
        }
        let first = Floor::of_export(FILES, snapshots.remove(0), &path("1.json"));
        assert_eq!(descent(first.unwrap()), wanted);
    }
}
