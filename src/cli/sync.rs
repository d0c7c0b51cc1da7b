//! `sync`: brings the copies in kits and themes up to date. A level stands for itself, its kits and its theme.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::console::say;
use super::failure::{CommandResult, Failure};
use super::kit::KitText;
use crate::desktop::Disk;
use hedgerow_art::rules::RULES_FILE;
use hedgerow_art::theme::{THEME_FILE, ThemeSource};
use hedgerow_core::level::{KITS, Level};
use hedgerow_core::store::{self, Error, Files, Guard, quoted};
use hedgerow_core::words::listing;
use hedgerow_formats::sync::{self, Finding, Newcomer, SourceState};

/// Every file is tried, and all that can be updated is.
pub fn sync(paths: &[PathBuf]) -> CommandResult {
    let mut run = Run::default();
    for path in paths {
        let is_of_a_theme = [THEME_FILE, RULES_FILE]
            .iter()
            .any(|name| path.ends_with(name));
        run.visit(if is_of_a_theme {
            store::folder_of(path)
        } else {
            path
        });
    }
    if run.has_failed {
        Err(Failure::Reported)
    } else {
        Ok(())
    }
}

/// Says of each copy that a level is made from if it is out of date, as a warning.
pub fn warn_of_stale_copies(level: &Level, path: &Path, theme: &ThemeSource) {
    for (holder, finding) in sync::stale_copies(&Disk, level, store::folder_of(path), theme) {
        if finding.is_out_of_date() {
            say(format_args!(
                "warning: {}: {}",
                path.display(),
                advice(holder.as_deref().unwrap_or(path), &finding)
            ));
        }
    }
}

/// A finding, with the command that mends it if one does.
pub fn advice(holder: &Path, finding: &Finding) -> String {
    let holder = holder.strip_prefix(".").unwrap_or(holder).display();
    match finding.state {
        SourceState::Changed => format!("{finding}; run `hedgerow sync {holder}`"),
        _ => format!("in {holder}, {finding}"),
    }
}

/// Names the rooms that lie beside a kit's own and are not in it.
fn tell_of_newcomers(path: &Path, kit: &Level) {
    let folder = store::folder_of(path);
    let name = |room: Newcomer| {
        let file = quoted(&store::relative(&Disk, &room.file, folder)).to_string();
        match room.level {
            Some(level) => format!("the level {} of {file}", quoted(&level)),
            None => file,
        }
    };
    let names = listing(
        sync::newcomers(&Disk, &kit.definitions, folder)
            .into_iter()
            .map(name),
    );
    if !names.is_empty() {
        let path = path.display();
        say(format_args!(
            "{path}: hint: it has no prefab of {names}; `hedgerow import FILE --prefabs -o {path}` adds a file's rooms"
        ));
    }
}

#[derive(Default)]
struct Run {
    visited: BTreeSet<PathBuf>,
    has_failed: bool,
}

impl Run {
    fn visit(&mut self, path: &Path) {
        let path = path
            .strip_prefix(".")
            .ok()
            .filter(|rest| rest.file_name().is_some())
            .unwrap_or(path);
        if !self.visited.insert(Disk.resolved(path)) {
            return;
        }
        let synced = if (&Disk as &dyn Files).is_folder(path) {
            self.sync_theme(path)
        } else {
            self.sync_level(path)
        };
        if let Err(error) = synced {
            say(format_args!("error: {error}"));
            self.has_failed = true;
        }
    }

    fn sync_theme(&mut self, folder: &Path) -> Result<(), Error> {
        if !store::exists(&Disk, &folder.join(THEME_FILE)) {
            return Err(Error::new(
                "this folder holds no theme; name a kit, a level or a theme's folder",
            )
            .in_file(folder));
        }
        self.tell(folder, &sync::sync_theme(&Disk, folder)?);
        Ok(())
    }

    fn sync_level(&mut self, path: &Path) -> Result<(), Error> {
        let old = KitText::read(path)?;
        let folder = store::folder_of(path);
        let mut level = old.level.clone();
        let findings = sync::sync_kit(&Disk, &mut level, folder);
        let mut guard = Guard::default();
        guard.protect(
            sync::source_paths(&level.definitions, folder),
            "the source of a prefab",
        );
        old.replace(path, &guard, &level)?;
        self.tell(path, &findings);
        tell_of_newcomers(path, &level);
        for name in level
            .settings
            .uses
            .iter()
            .filter(|name| !KITS.contains(&&***name))
        {
            let kit = folder.join(&**name);
            store::refuse_unless_plain(&Disk, &kit)?;
            self.visit(&kit);
        }
        if let ThemeSource::Folder(theme) = ThemeSource::named(&level.settings.looks.theme, folder)
            && store::exists(&Disk, &theme.join(RULES_FILE))
        {
            self.visit(&theme);
        }
        Ok(())
    }

    fn tell(&mut self, path: &Path, findings: &[Finding]) {
        let path = path.display();
        for finding in findings {
            match finding.state {
                SourceState::Changed => {
                    let file = quoted(&finding.file);
                    say(format_args!(
                        "{path}: updated {} from {file}",
                        finding.subject
                    ));
                    if let Some(reading) = &finding.reading {
                        say(format_args!("{path}: {file} was read as {reading}"));
                    }
                }
                SourceState::Missing | SourceState::LevelGone => {
                    say(format_args!("{path}: hint: {finding}"))
                }
                SourceState::Unreadable(_) => {
                    say(format_args!("error: {path}: {finding}"));
                    self.has_failed = true;
                }
            }
        }
        if !findings.iter().any(Finding::is_out_of_date) {
            say(format_args!("{path}: up to date"));
        }
    }
}
