//! What the editor remembers of its user, and where.
//!
//! The preferences are one JSON file. A field that the file lacks has its default, so the files of
//! older releases open whole.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use hedgerow_art::theme::THEME_FILE;
use hedgerow_core::store::{self, Error, Files};
use hedgerow_document::live::{Latest, Workers};
use hedgerow_document::open_level::ExportTarget;
use hedgerow_document::shell::Folders;

const MOST_RECENT: usize = 10;
/// Time for the next change to come first.
const PATIENCE: Duration = Duration::from_millis(150);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Appearance {
    #[default]
    Dark,
    Light,
    System,
}

impl From<Appearance> for egui::ThemePreference {
    fn from(appearance: Appearance) -> Self {
        match appearance {
            Appearance::Dark => Self::Dark,
            Appearance::Light => Self::Light,
            Appearance::System => Self::System,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WindowPlace {
    pub size: [f32; 2],
    pub position: Option<[f32; 2]>,
    pub maximized: bool,
}

/// The files that were open when the editor last ran.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenTabs {
    pub files: Vec<String>,
    pub active: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub appearance: Appearance,
    pub scale: f32,
    pub window: WindowPlace,
    /// The sizes of panels, by their names.
    pub panels: BTreeMap<String, f32>,
    pub grid: bool,
    pub minimap: bool,
    pub hints: bool,
    /// Whether rooms have their names on the map.
    pub names: bool,
    /// Whether the panel under the canvas is open.
    pub drawer: bool,
    pub overlay_opacity: f32,
    /// Whether to ask the desktop for its file dialog.
    pub system_dialogs: bool,
    /// Where Hedgerow runs in a browser, for the links that a desktop makes.
    pub site: Option<String>,
    /// The commands whose keys are not the usual ones.
    pub keys: BTreeMap<String, Vec<String>>,
    /// The newest first.
    pub recent: Vec<String>,
    /// None in a file that has no tabs, where the newest recent file stands for them.
    pub tabs: Option<OpenTabs>,
    /// Each level's last export is kept under the path of the level.
    pub exports: BTreeMap<String, ExportTarget>,
    /// The depth at which a level was last shown, by its path.
    pub depths: BTreeMap<String, u32>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            appearance: Appearance::default(),
            scale: 1.0,
            window: WindowPlace {
                size: [1280.0, 720.0],
                position: None,
                maximized: true,
            },
            panels: BTreeMap::new(),
            grid: false,
            minimap: true,
            hints: true,
            names: true,
            drawer: true,
            overlay_opacity: 0.55,
            system_dialogs: true,
            site: None,
            keys: BTreeMap::new(),
            recent: Vec::new(),
            tabs: None,
            exports: BTreeMap::new(),
            depths: BTreeMap::new(),
        }
    }
}

impl Preferences {
    pub fn read(files: &dyn Files, path: &Path) -> Result<Self, Error> {
        if !store::exists(files, path) {
            return Ok(Self::default());
        }
        let text = store::read_plain_text(files, path)?;
        serde_json::from_str(&text).map_err(Error::new)
    }

    /// Preferences are not worth an interruption, so a failure to write them goes unsaid.
    fn write(&self, files: &dyn Files, path: &Path) {
        let _ = files.create_folder(store::folder_of(path));
        let _ = store::replace(files, path, store::Guard::NONE, |out| {
            Ok(serde_json::to_writer_pretty(out, self)?)
        });
    }

    pub fn note_recent(&mut self, file: &Path) {
        let Some(file) = file.to_str() else { return };
        self.recent.retain(|other| other != file);
        self.recent.insert(0, file.to_owned());
        self.recent.truncate(MOST_RECENT);
    }

    /// The files to open at the start, in their order and then the one that was in view again.
    pub fn files_to_restore(&self, files: &dyn Files) -> Vec<PathBuf> {
        let names: Vec<&String> = match &self.tabs {
            Some(tabs) => {
                let mut names = Vec::from_iter(&tabs.files);
                // A theme is shown on a level, which has to be open before it.
                names.sort_by_key(|name| Path::new(name).ends_with(THEME_FILE));
                names.into_iter().chain(&tabs.active).collect()
            }
            None => self.recent.iter().take(1).collect(),
        };
        names
            .into_iter()
            .map(PathBuf::from)
            .filter(|file| store::exists(files, file))
            .collect()
    }
}

/// Writes the preferences shortly after they change.
pub struct PreferencesFile {
    files: &'static dyn Files,
    path: PathBuf,
    latest: Preferences,
    writing: Latest<Preferences, ()>,
    is_behind: bool,
    /// This is false if the file is damaged and has no copy, since writing would then lose what the user could mend.
    may_write: bool,
}

impl PreferencesFile {
    /// A damaged file is set aside, and gives the defaults and a warning for the user.
    pub fn load(files: &'static dyn Files, folders: &Folders) -> (Self, Option<String>) {
        let path = folders.preferences();
        let mut may_write = true;
        let (latest, warning) = match Preferences::read(files, &path) {
            Ok(preferences) => (preferences, None),
            Err(error) => {
                let outcome = match set_aside(files, &path) {
                    Ok(()) => ", and are kept as preferences.damaged.".to_owned(),
                    Err(cause) => {
                        may_write = false;
                        format!(
                            " or copied ({cause}). The file is left as it is, so changes to them are not saved."
                        )
                    }
                };
                let error = error.in_file(&path);
                let warning = format!("Your preferences could not be read{outcome} {error}");
                (Preferences::default(), Some(warning))
            }
        };
        let file = Self {
            files,
            path,
            latest,
            writing: Latest::default(),
            is_behind: false,
            may_write,
        };
        (file, warning)
    }

    pub fn preferences(&self) -> &Preferences {
        &self.latest
    }

    pub fn follow(&mut self, workers: &Workers, preferences: &Preferences) {
        if self.latest != *preferences {
            self.latest = preferences.clone();
            self.is_behind = true;
        }
        if self.may_write && self.is_behind {
            let files = self.files;
            let path = self.path.clone();
            self.writing.want_after(
                workers,
                PATIENCE,
                self.latest.clone(),
                move |preferences, _| {
                    preferences.write(files, &path);
                    Some(())
                },
            );
            let is_written = self.writing.get(&self.latest).is_some();
            self.is_behind = !is_written || self.writing.progress().is_some();
        }
    }

    pub fn flush(&mut self, preferences: &Preferences) {
        self.writing.stop();
        if self.may_write && (self.is_behind || self.latest != *preferences) {
            preferences.write(self.files, &self.path);
        }
    }
}

/// Moves a damaged file out of the way, in place of an earlier one. It fails only if no copy could be made.
fn set_aside(files: &dyn Files, path: &Path) -> io::Result<()> {
    let aside = path.with_extension("damaged");
    let _ = files.remove(&aside);
    files.copy(path, &aside)?;
    let _ = files.remove(path);
    Ok(())
}
