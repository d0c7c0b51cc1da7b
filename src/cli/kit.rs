//! `import --prefabs`: makes a kit and its theme of an artist's rooms, or adds them to a kit.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::console::say;
use super::failure::{CommandResult, Failure, usage};
use super::files::is_standard_output;
use crate::desktop::Disk;
use hedgerow_art::theme::ThemeSource;
use hedgerow_core::level::{Comments, Level};
use hedgerow_core::store::{self, Error, Files, Guard, quoted};
use hedgerow_core::words::count;
use hedgerow_formats::{Arrival, Choices, KitImport, Needs, room_files, sync};

/// A kit's file as it was read, so that it can be written back with its comments.
pub struct KitText {
    pub level: Level,
    comments: Comments,
}

impl KitText {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let text = store::read_text(&Disk, path)?;
        Ok(Self {
            level: Level::parse_unresolved(&text).map_err(|error| error.in_file(path))?,
            comments: Comments::of(&text),
        })
    }

    /// Writes a level in its place, unless that is the same.
    pub fn replace(&self, path: &Path, guard: &Guard, level: &Level) -> Result<(), Error> {
        if *level == self.level {
            return Ok(());
        }
        let text = self.comments.write(level);
        if self.comments.lines_not_kept().is_empty() {
            return store::replace_with_bytes(&Disk, path, guard, text.as_bytes());
        }
        if let Some(backup) = store::replace_keeping_backup(&Disk, path, guard, text.as_bytes())? {
            let (path, backup) = (path.display(), backup.display());
            say(format_args!(
                "warning: {path}: some of its comments have no place in the new text, and are kept in {backup}"
            ));
        }
        Ok(())
    }

    /// The kit in a file, or an empty one if the file is empty or not there.
    fn read_or_new(path: &Path) -> Result<Self, Error> {
        let is_there =
            !is_standard_output(path) && Disk.open(path).is_ok_and(|file| file.length > 0);
        if is_there {
            return Self::read(path)
                .map_err(|error| Error::new(format!("cannot add to the kit: {error}")));
        }
        let mut level = Level::new_kit();
        if !is_standard_output(path) {
            level.settings.name = stem(path).into();
        }
        Ok(Self {
            level,
            comments: Comments::default(),
        })
    }
}

fn stem(file: &Path) -> String {
    file.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// If any file cannot be read, nothing is written.
pub fn import_kit(
    paths: &[PathBuf],
    output: &Path,
    choices: &Choices,
    tags: &[String],
    theme: Option<&str>,
) -> CommandResult {
    let paths = room_files(&Disk, paths)?;
    let folder = store::folder_of(output);
    let old = KitText::read_or_new(output);
    let kit = old
        .as_ref()
        .map_or_else(|_| Level::new_kit(), |old| old.level.clone());
    let import = KitImport::of(&Disk, kit, folder, &paths, choices, tags);

    let mut import = import.map_err(|refusals| {
        refusals
            .iter()
            .for_each(|refusal| say(format_args!("error: {}", refusal.error)));
        Failure::Reported
    })?;
    // The guard speaks first: "this is one of the inputs" helps more than "this is no kit".
    import.guard.check(&Disk, output)?;
    let old = old?;
    tell_of_rooms(&import);

    if import.places().is_empty() {
        return Err(usage("none of the maps can be a prefab"));
    }
    let named = theme.map(|name| ThemeSource::named(name, Path::new("")));
    if is_standard_output(output) && named.is_none() {
        return Ok(io::stdout().write_all(import.kit.to_text().as_bytes())?);
    }
    import = import.with_theme(&Disk, named, output, choices);
    if is_standard_output(output) {
        io::stdout().write_all(import.kit.to_text().as_bytes())?;
        return write_theme(&import);
    }
    old.replace(output, &import.guard, &import.kit)?;
    write_theme(&import)?;
    if import.needs != Needs::default() {
        say(format_args!(
            "a level beside the kit needs: {}",
            settings_for(&import.needs, output)
        ));
    }
    say(format_args!(
        "{}: {}",
        output.display(),
        count(import.kit.definitions.prefabs.len(), "prefab")
    ));
    Ok(())
}

fn tell_of_rooms(import: &KitImport) {
    for room in &import.rooms {
        let (file, reading) = (room.file.display(), &room.reading);
        match &room.outcome {
            Ok((place, arrival, entrances)) => {
                let id = quoted(&import.kit.definitions.prefabs[*place].id);
                let state = match arrival {
                    Arrival::Added => "",
                    Arrival::Updated => " (updated)",
                    Arrival::Unchanged => " (unchanged)",
                };
                say(format_args!(
                    "{file}: {reading}; prefab {id}{state}, {entrances}"
                ));
            }
            Err(cause) => say(format_args!(
                "warning: {file}: left out {}: {cause}; it was read as {reading}",
                quoted(&room.name)
            )),
        }
    }
}

/// Writes the theme if it is new, and else brings it up to date as the rooms have been.
fn write_theme(import: &KitImport) -> CommandResult {
    match (&import.new_theme, &import.needs.theme) {
        (Some(Err(error)), _) => say(format_args!(
            "warning: no theme was made, so corridors will not look like the rooms: {error}"
        )),
        (Some(Ok(made)), Some(ThemeSource::Folder(folder))) => {
            import.write_theme(&Disk)?;
            say(format_args!("{}: {}", folder.display(), made.reading));
        }
        (None, Some(ThemeSource::Folder(folder))) => {
            let findings = sync::sync_theme(&Disk, folder)?;
            if findings
                .iter()
                .any(|finding| finding.state == sync::SourceState::Changed)
            {
                say(format_args!("{}: updated", folder.display()));
            }
        }
        _ => {}
    }
    Ok(())
}

/// The fields as a level file in the kit's folder has them.
fn settings_for(needs: &Needs, kit: &Path) -> String {
    let name = Level::use_of(kit.file_name().unwrap_or_default().to_string_lossy().into());
    let mut fields = vec![format!("uses: [{}]", quoted(&name))];
    let theme = needs
        .theme
        .as_ref()
        .map(|theme| theme.name_from(&Disk, store::folder_of(kit)));
    fields.extend(theme.map(|name| format!("theme: {}", quoted(&name))));
    fields.extend(
        needs
            .wall_thickness
            .map(|thickness| format!("wall_thickness: {thickness:?}")),
    );
    fields.extend(
        needs
            .corridor_width
            .map(|width| format!("corridor_width: {width}")),
    );
    fields.join(", ")
}
