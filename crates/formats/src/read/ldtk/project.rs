//! A project, or a single level beside its project: its definitions, and each level wherever it is kept.

use super::art::LevelArt;
use super::art_file::ArtDefinitions;
use super::choosing::LayerChooser;
use super::file::{Definitions, ProjectPart};
use super::layer::{Layer, LayerKind};
use super::level::ChosenLevel;
use super::markers;
use super::markers::EntityTiles;
use super::own_entities::OwnNames;
use super::walls::Walls;
use crate::read::json::{Json, Part};
use crate::read::legend::Legend;
use crate::read::menu::Menu;
use crate::read::names::is_named_like_obstacles;
use crate::read::names::is_our_cells;
use crate::read::objects;
use crate::read::reading::Reading;
use crate::read::source::{ImportSource, file_beside};
use crate::{Flag, Refusal};
use hedgerow_art::export::SIGNATURE;
use hedgerow_core::store::{self, Error, Files, Notation, quoted};
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};

/// The text of a JSON file that another refers to, held to the same limits.
fn read_json_file(files: &dyn Files, path: &Path) -> Result<String, Error> {
    let text = store::read_plain_text(files, path)?;
    match Notation::Json.survey(&text).fault {
        Some(fault) => Err(fault),
        None => Ok(text),
    }
}

/// The project of a single level's file, if it is there. LDtk keeps the levels of `game.ldtk` in the folder `game`.
fn project_beside(files: &dyn Files, level_path: &Path) -> Option<PathBuf> {
    let mut path = files
        .resolved(store::folder_of(level_path))
        .into_os_string();
    path.push(".ldtk");
    let is_level = store::has_extension(level_path, &["ldtkl"]);
    Some(PathBuf::from(path)).filter(|path| is_level && store::exists(files, path))
}

pub struct Project<'a> {
    source: ImportSource<'a>,
    legend: Legend,
    root: ProjectPart<'a>,
    levels: Vec<Part<'a>>,
    /// The project's own file, if this is a single level and that was found.
    beside: Option<PathBuf>,
    definitions: Definitions,
    /// Whether this is a single level whose project was not found.
    is_missing: bool,
}

impl<'p> Project<'p> {
    /// Also gives the names of its levels.
    pub fn open(source: ImportSource<'p>) -> Result<(Self, Vec<String>), Error> {
        let json = Json(source.text);
        let root: ProjectPart = json.parse(json.root())?;
        let (names, levels) = root.levels(json)?.into_iter().unzip();
        let mut project = Project {
            source,
            legend: Legend::of_words(source.choices)?,
            root,
            levels,
            beside: project_beside(source.files, source.path),
            definitions: Definitions::default(),
            is_missing: false,
        };
        match project.definitions_as()? {
            Some(definitions) => project.definitions = definitions,
            None => project.is_missing = project.root.layer_instances.is_some(),
        }
        Ok((project, names))
    }

    /// Some of the definitions, from this file or from the project beside it.
    pub fn definitions_as<T: DeserializeOwned>(&self) -> Result<Option<T>, Error> {
        let (None, Some(path)) = (self.root.defs, &self.beside) else {
            let json = Json(self.source.text);
            return self.root.defs.map(|part| json.parse(part)).transpose();
        };
        let parse = || {
            let text = read_json_file(self.source.files, path)?;
            let json = Json(&text);
            let root: ProjectPart = json.parse(json.root())?;
            root.defs.map(|part| json.parse(part)).transpose()
        };
        parse().map_err(|error| error.in_file(path))
    }

    /// The project's file, from the folder of the file that is being read.
    pub fn file_name(&self) -> String {
        let ImportSource { files, path, .. } = self.source;
        match &self.beside {
            Some(project) => store::relative(files, project, store::folder_of(path)),
            None => path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
        }
    }

    /// Returns whether the reading now has the level's tiles.
    pub fn keep_art(
        &self,
        level: &ChosenLevel,
        definitions: &Result<Option<ArtDefinitions>, Error>,
        reading: &mut Reading,
    ) -> bool {
        self.source.list(|contents| {
            contents.has_art = level
                .layers
                .iter()
                .any(|layer| layer.tileset_uid().is_some())
        });
        match definitions {
            _ if self.source.choices.no_art => false,
            Ok(Some(definitions)) => {
                let art = LevelArt {
                    level,
                    definitions,
                    project: &self.file_name(),
                    folder: store::folder_of(self.source.path),
                };
                art.keep(self.source.files, reading)
            }
            Ok(None) => false,
            Err(error) => {
                reading.note(format!("left out its art: {error}"));
                false
            }
        }
    }

    pub fn keep_entities(
        &self,
        level: &ChosenLevel,
        art: &Result<Option<ArtDefinitions>, Error>,
        reading: &mut Reading,
    ) {
        let ImportSource {
            files,
            path,
            choices,
            ..
        } = self.source;
        let project = self.file_name();
        let definitions = art.iter().flatten().next();
        let art = definitions.filter(|_| !choices.no_art);
        let mut tiles =
            art.map(|art| EntityTiles::new(art, &project, files, store::folder_of(path)));
        reading.keep_objects(|made, losses| {
            if level.is_ours {
                let names = OwnNames::of(&self.definitions_as()?.unwrap_or_default());
                objects::restore(
                    made,
                    markers::objects(level, definitions, tiles.as_mut(), Some(&names))?,
                );
            } else {
                let found = markers::objects(level, definitions, tiles.as_mut(), None)?;
                made.graph
                    .markers
                    .extend(found.into_markers(made.size(), losses));
            }
            if let Some(tiles) = &tiles {
                tiles.add_to(made, losses);
            }
            Ok(())
        });
    }

    /// Reads a level's walls, from the project or from the file that the project keeps it in, and goes on with `finish`.
    pub fn read_wherever<T>(
        &self,
        index: usize,
        name: &str,
        finish: impl FnOnce(&ChosenLevel, Reading) -> Result<T, Error>,
    ) -> Result<T, Refusal> {
        let json = Json(self.source.text);
        let part = self.levels[index];
        let level: ProjectPart = json.parse(part)?;
        let (None, Some(external)) = (&level.layer_instances, &level.external_rel_path) else {
            let (level, reading) = self.read_level(json, part, name)?;
            return Ok(finish(&level, reading)?);
        };
        let path = file_beside(self.source.path, external);
        let text =
            read_json_file(self.source.files, &path).map_err(|error| error.in_file(&path))?;
        let json = Json(&text);
        let read = self.read_level(json, json.root(), name);
        let (level, mut reading) = read.map_err(|refusal| refusal.in_file(&path))?;
        reading.parts.push(path.clone());
        Ok(finish(&level, reading).map_err(|error| error.in_file(&path))?)
    }

    fn read_level<'a>(
        &self,
        json: Json<'a>,
        part: Part<'a>,
        name: &str,
    ) -> Result<(ChosenLevel<'a>, Reading), Refusal> {
        let level: ProjectPart = json.parse(part)?;
        let Some(parts) = &level.layer_instances else {
            return Err(json
                .error(part, "this level has no \"layerInstances\"")
                .into());
        };
        let mut layers = Vec::new();
        for (depth, &part) in parts.0.iter().enumerate() {
            layers.push(Layer::parse(json, part, depth, &self.definitions, |tag| {
                self.makes_wall(tag)
            })?);
        }
        // `--layer 1` is the first IntGrid layer.
        layers.sort_by_key(|layer| layer.kind);
        let names = layers.iter().map(|layer| layer.name().to_owned());
        let menu = Menu::new(Flag::Layer, "layer", names.collect());
        let is_signed = level.field(json, &[SIGNATURE])?.is_some();
        let chooser = LayerChooser {
            choices: self.source.choices,
            legend: &self.legend,
            definitions: &self.definitions,
        };
        let chosen = chooser.choose(&layers, &menu, is_signed);
        self.source.list(|contents| {
            let taken = chosen.as_deref().unwrap_or_default();
            contents.layers = menu.entries(taken, |index| layers[index].amount());
            contents.layers_combine = true;
        });
        let chosen = chosen?;
        let chosen_layers: Vec<&Layer> = chosen.iter().map(|&index| &layers[index]).collect();
        let is_ours =
            is_signed && matches!(chosen_layers[..], [layer] if is_our_cells(layer.name()));
        // The finest layer of values or tiles gives the grid.
        let coarseness = |&index: &usize| {
            (
                layers[index].kind == LayerKind::Entities,
                layers[index].cell_px() as u64,
            )
        };
        let Some(grid) = chosen.iter().copied().min_by_key(coarseness) else {
            return Err(Error::new("there is no layer in it").into());
        };
        let walls = Walls::paint(
            self.source,
            &self.legend,
            &chosen_layers,
            &layers[grid],
            is_ours,
        )?;
        let has_values = layers[grid].kind == LayerKind::IntGrid && !is_ours;
        let meanings = has_values.then(|| walls.meanings(&layers[grid]));
        let origin = format!(
            "LDtk level {}, {}",
            quoted(name),
            menu.phrase("layer", &chosen)
        );
        let wall_entities = walls.wall_entities();
        let mut reading = walls.into_reading(&origin)?;
        reading.parts.extend(self.beside.clone());
        reading.key = Some(name.to_owned());
        if !is_ours {
            reading.props = level.props(json);
        }
        if self.is_missing && !is_ours {
            reading.note("its project, which names its values, is missing");
        }
        if self.levels.len() > 1 {
            reading.level.settings.name = name.into();
            reading.name_in_file = name.rsplit('/').next().map(str::to_owned);
        }
        if is_signed && let Some(own_name) = level.field(json, &["level_name", "name"])? {
            reading.level.settings.name = own_name.into();
        }
        let level = ChosenLevel {
            json,
            fields: level,
            layers,
            menu,
            chosen,
            grid,
            meanings,
            wall_entities,
            is_ours,
        };
        Ok((level, reading))
    }

    /// Whether the tiles with an enum tag are wall or tunnel, by the flags or else by the tag's name.
    fn makes_wall(&self, tag: &str) -> bool {
        let is_named = self
            .legend
            .names()
            .iter()
            .any(|(_, name)| name.eq_ignore_ascii_case(tag));
        is_named || !self.source.choices.has(Flag::Walls) && is_named_like_obstacles(tag)
    }
}
