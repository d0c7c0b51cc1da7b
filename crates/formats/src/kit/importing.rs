//! Makes a kit and its theme of some files, or adds them to a kit that exists. Nothing is written until it is asked for.

use std::path::{Path, PathBuf};

use super::adding::{Arrival, add_room};
use super::reading::read_rooms;
use crate::rooms::Measures;
use crate::source_files::SourceFiles;
use crate::theme_from::{self, MadeTheme};
use crate::{Choices, Refusal};
use hedgerow_art::export::SIGNATURE;
use hedgerow_art::rules::{RULES_FILE, Rulebook};
use hedgerow_art::theme::{BUILT_IN, THEME_FILE, ThemeSource};
use hedgerow_core::level::{Level, Settings, Text};
use hedgerow_core::store::{self, Error, Files, Guard};

/// Whether a file is a map of Tiled's or a project of LDtk's, by its name.
pub fn is_room_file(path: &Path) -> bool {
    store::has_extension(path, &["tmx", "tmj", "ldtk"])
}

/// A dungeon that was exported beside its rooms is not one of them.
pub fn is_our_export(files: &dyn Files, path: &Path) -> bool {
    const BEGINNING: u64 = 1 << 16;
    let signature = format!("\"{SIGNATURE}\"");
    store::read_beginning(files, path, BEGINNING).is_ok_and(|text| text.contains(&signature))
}

/// The paths, with each folder replaced by the maps that it holds.
pub fn room_files(files: &dyn Files, paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut all = Vec::new();
    for path in paths {
        if !files.is_folder(path) {
            all.push(path.clone());
            continue;
        }
        let mut inside = files.list(path).unwrap_or_default();
        inside.retain(|file| {
            is_room_file(file) && files.is_file(file) && !is_our_export(files, file)
        });
        if inside.is_empty() {
            return Err(Error::new("this folder holds no .tmx, .tmj or .ldtk file").in_file(path));
        }
        inside.sort();
        all.extend(inside);
    }
    Ok(all)
}

/// What became of one map.
#[derive(Clone, Debug)]
pub struct RoomReport {
    pub file: PathBuf,
    pub name: String,
    /// One line on how it was read.
    pub reading: String,
    /// The place of its prefab, how that came to be there and how its sockets were told, or else why it was left out.
    pub outcome: Result<(usize, Arrival, String), String>,
}

/// What a level needs besides a kit, for its dungeons to look like the kit's rooms.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    pub theme: Option<ThemeSource>,
    pub wall_thickness: Option<(u32, u32)>,
    pub corridor_width: Option<u32>,
}

impl Needs {
    /// What a kit's own settings say. Its paths lead from `folder`.
    pub fn of_kit(kit: &Level, folder: &Path) -> Self {
        let (own, usual) = (&kit.settings, Settings::default());
        Self {
            theme: (own.looks.theme != usual.looks.theme)
                .then(|| ThemeSource::named(&own.looks.theme, folder)),
            wall_thickness: Some(own.wall_thickness).filter(|&it| it != usual.wall_thickness),
            corridor_width: own.corridor_width,
        }
    }

    /// Takes the settings of a level whose paths lead from `folder`.
    pub fn give_to(&self, files: &dyn Files, settings: &mut Settings, folder: &Path) {
        if let Some(theme) = &self.theme {
            settings.looks.theme = theme.name_from(files, folder).into();
        }
        settings.wall_thickness = self.wall_thickness.unwrap_or(settings.wall_thickness);
        settings.corridor_width = self.corridor_width.or(settings.corridor_width);
    }
}

#[derive(Clone)]
pub struct KitImport {
    pub kit: Level,
    /// Where the kit's paths lead from.
    folder: PathBuf,
    pub rooms: Vec<RoomReport>,
    pub needs: Needs,
    /// The theme that is yet to be written into the folder that `needs` names, or why the rooms gave none.
    pub new_theme: Option<Result<MadeTheme, Error>>,
    /// It protects all that was read.
    pub guard: Guard,
    measures: Vec<Measures>,
}

impl KitImport {
    /// Every file is tried, so that all faults are told at once. Each prefab of the files gets `tags`.
    pub fn of(
        files: &dyn Files,
        kit: Level,
        folder: &Path,
        paths: &[PathBuf],
        choices: &Choices,
        tags: &[String],
    ) -> Result<Self, Vec<Refusal>> {
        let mut import = Self {
            needs: Needs::of_kit(&kit, folder),
            kit,
            folder: folder.to_owned(),
            rooms: Vec::new(),
            new_theme: None,
            guard: Guard::default(),
            measures: Vec::new(),
        };
        let mut sources = SourceFiles::new(files, folder);
        let faults = paths
            .iter()
            .filter_map(|path| import.add_file(&mut sources, path, choices).err());
        let faults: Vec<Refusal> = faults.collect();
        if !faults.is_empty() {
            return Err(faults);
        }
        for place in import.places() {
            let own = &mut import.kit.definitions.prefabs.edit(place).tags;
            for tag in tags.iter().map(|tag| Text::from(tag.as_str())) {
                if !own.contains(&tag) {
                    own.push(tag);
                }
            }
        }
        import
            .kit
            .validate()
            .map_err(|fault| vec![Error::new(fault).into()])?;
        let needs = &mut import.needs;
        needs.corridor_width = needs
            .corridor_width
            .or(Measures::corridor_width(&import.measures).filter(|&width| width > 1));
        Ok(import)
    }

    fn add_file(
        &mut self,
        sources: &mut SourceFiles,
        path: &Path,
        choices: &Choices,
    ) -> Result<(), Refusal> {
        for found in read_rooms(sources, path, choices, &mut self.guard)? {
            let outcome = found.room.map(|room| {
                self.measures.push(room.measures.clone());
                let (entrances, claimed) = (room.entrances.clone(), self.places());
                let (place, arrival) = add_room(sources, &mut self.kit, room, &claimed);
                (place, arrival, entrances)
            });
            self.rooms.push(RoomReport {
                file: path.to_owned(),
                name: found.name,
                reading: found.reading,
                outcome,
            });
        }
        Ok(())
    }

    /// The places in the kit of the prefabs of the files.
    pub fn places(&self) -> Vec<usize> {
        let outcomes = self
            .rooms
            .iter()
            .filter_map(|room| room.outcome.as_ref().ok());
        outcomes.map(|&(place, ..)| place).collect()
    }

    /// Settles the theme: the one that is `named`, or else the kit's own, or else `KIT-theme` beside the kit. If that
    /// folder holds none yet and the rooms have tiles, one is made.
    pub fn with_theme(
        mut self,
        files: &dyn Files,
        named: Option<ThemeSource>,
        kit_file: &Path,
        choices: &Choices,
    ) -> Self {
        let stem = kit_file.file_stem().unwrap_or_default().to_string_lossy();
        let usual = kit_file.with_file_name(format!("{stem}-theme"));
        let prefabs = &self.kit.definitions.prefabs;
        let places = self.places();
        let has_art = places
            .iter()
            .any(|&place| !prefabs[place].layers.tiles.are_all_hidden());
        let theme = named
            .or(self.needs.theme.take())
            .or(has_art.then_some(ThemeSource::Folder(usual)));
        let mut thinnest = (1, 1);
        if let Some(ThemeSource::Folder(folder)) = &theme {
            if store::exists(files, &folder.join(THEME_FILE)) {
                let book = store::read_text(files, &folder.join(RULES_FILE))
                    .and_then(|text| Rulebook::parse(&text));
                thinnest = book.map_or(thinnest, |book| book.wall_thickness);
            } else {
                self.new_theme = Some(self.make_theme(files, choices));
            }
        }
        if let Some(Ok(made)) = &self.new_theme {
            thinnest = made.theme.book.wall_thickness;
        }
        let of_rooms = Measures::wall_thickness(&self.measures).unwrap_or((1, 1));
        let thickness = (thinnest.0.max(of_rooms.0), thinnest.1.max(of_rooms.1));
        self.needs.wall_thickness = self
            .needs
            .wall_thickness
            .or(Some(thickness).filter(|&it| it != (1, 1)));
        self.needs.theme = theme.filter(|_| !matches!(self.new_theme, Some(Err(_))));
        // A level with a map of its own keeps its settings, since they decide its seeds.
        if self.kit.is_only_a_kit() {
            self.needs
                .give_to(files, &mut self.kit.settings, &self.folder);
        }
        self
    }

    /// A project's own rules are better than any that could be learnt.
    fn make_theme(&self, files: &dyn Files, choices: &Choices) -> Result<MadeTheme, Error> {
        // The base draws the doors, keys and creatures that the rooms do not show.
        let base = BUILT_IN
            .iter()
            .position(|theme| theme.name == "dungeon")
            .unwrap_or(0);
        let project = self
            .rooms
            .iter()
            .find(|room| theme_from::is_ldtk_project(&room.file));
        match project
            .and_then(|room| theme_from::ldtk_project(files, &room.file, choices, base).ok())
        {
            Some(made) => Ok(made),
            None => theme_from::kit_rooms(files, &self.kit.definitions, &self.folder, base),
        }
    }

    pub fn write_theme(&self, files: &dyn Files) -> Result<(), Error> {
        match (&self.new_theme, &self.needs.theme) {
            (Some(Ok(made)), Some(ThemeSource::Folder(folder))) => made.write(files, folder),
            _ => Ok(()),
        }
    }
}
