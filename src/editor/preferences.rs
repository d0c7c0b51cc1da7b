//! What the editor remembers of its user, and where.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::files::ExportChoice;
use crate::live::{Crew, Latest};
use crate::store::{self, Error};

pub struct Folders {
    pub config: PathBuf,
    pub state: PathBuf,
}

impl Folders {
    pub fn of_user() -> Self {
        match directories::ProjectDirs::from("", "", "hedgerow") {
            Some(user) => Self {
                config: user.config_dir().to_owned(),
                state: user.state_dir().unwrap_or(user.data_local_dir()).to_owned(),
            },
            None => Self {
                config: ".hedgerow".into(),
                state: ".hedgerow".into(),
            },
        }
    }

    pub fn recovery(&self) -> PathBuf {
        self.state.join("recovery")
    }

    pub fn preferences(&self) -> PathBuf {
        self.config.join("preferences.json")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Appearance {
    #[default]
    Dark,
    Light,
    System,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WindowPlace {
    pub size: [f32; 2],
    pub position: Option<[f32; 2]>,
    pub maximized: bool,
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
    /// Whether the panel under the canvas is open.
    pub drawer: bool,
    pub overlay_opacity: f32,
    /// Whether to ask the desktop for its file dialog.
    pub system_dialogs: bool,
    /// The commands whose keys are not the usual ones.
    pub keys: BTreeMap<String, Vec<String>>,
    /// The newest first.
    pub recent: Vec<String>,
    /// By the path of the level.
    pub exports: BTreeMap<String, ExportChoice>,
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
            drawer: true,
            overlay_opacity: 0.55,
            system_dialogs: true,
            keys: BTreeMap::new(),
            recent: Vec::new(),
            exports: BTreeMap::new(),
        }
    }
}

impl Preferences {
    pub fn note_recent(&mut self, file: &Path) {
        let Some(file) = file.to_str() else { return };
        self.recent.retain(|other| other != file);
        self.recent.insert(0, file.to_owned());
        self.recent.truncate(10);
    }
}

/// Writes the preferences shortly after they change.
pub struct Keeper {
    path: PathBuf,
    kept: Preferences,
    writing: Latest<Preferences, ()>,
    has_changed: bool,
}

fn read(path: &Path) -> Result<Preferences, Error> {
    if !path.exists() {
        return Ok(Preferences::default());
    }
    let text = store::read_plain_file(path).and_then(store::decode_text)?;
    serde_json::from_str(&text).map_err(|error| Error::new(error).in_file(path))
}

/// Preferences are not worth an interruption, so a failure to write them goes unsaid.
fn write(path: &Path, preferences: &Preferences) {
    let _ = std::fs::create_dir_all(store::folder_of(path));
    let _ = store::replace(path, |out| {
        Ok(serde_json::to_writer_pretty(out, preferences)?)
    });
}

impl Keeper {
    pub fn peek(folders: &Folders) -> Preferences {
        read(&folders.preferences()).unwrap_or_default()
    }

    /// A damaged file is set aside, and the sentence that says so comes with the defaults.
    pub fn load(folders: &Folders) -> (Self, Preferences, Option<String>) {
        let path = folders.preferences();
        let loaded = read(&path).map_err(|error| {
            let _ = std::fs::rename(&path, path.with_extension("damaged"));
            format!(
                "Your preferences could not be read, and are kept as preferences.damaged. {}",
                error.in_file(&path)
            )
        });
        let preferences = loaded.clone().unwrap_or_default();
        (
            Self {
                path,
                kept: preferences.clone(),
                writing: Latest::default(),
                has_changed: false,
            },
            preferences,
            loaded.err(),
        )
    }

    pub fn keep(&mut self, crew: &Crew, preferences: &Preferences) {
        if self.kept != *preferences {
            (self.kept, self.has_changed) = (preferences.clone(), true);
        }
        if self.has_changed {
            let path = self.path.clone();
            self.writing
                .want(crew, self.kept.clone(), move |preferences, job| {
                    job.hesitate(Duration::from_millis(150))
                        .map(|()| write(&path, preferences))
                });
            self.has_changed =
                self.writing.get(&self.kept).is_none() || self.writing.progress().is_some();
        }
    }

    pub fn flush(&mut self, preferences: &Preferences) {
        self.writing.stop();
        if self.has_changed || self.kept != *preferences {
            write(&self.path, preferences);
        }
    }
}
