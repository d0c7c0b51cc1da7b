//! A zip of a level with all that it needs: its kits' definitions, its theme, its pictures and the floors after it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::current_tileset::{current_tileset, has_own_file};
use super::{outside_art, sources};
use hedgerow_art::rules::RULES_FILE;
use hedgerow_art::theme::{self, ThemeSource};
use hedgerow_core::level::{Comments, Kit, Level, List, Run, RunFloor, Text, Tileset};
use hedgerow_core::store::{self, Error, Files, Guard};

/// One of the levels of a zip.
struct PackedFile {
    name: String,
    level: Level,
    comments: Comments,
    /// The kits that it used before it was packed.
    uses: Vec<Text>,
}

/// The files of a zip, as they are gathered.
#[derive(Default)]
pub struct Pack {
    /// How many floors the run has.
    floor_count: usize,
    /// The levels come first, since a zip opens as its first level.
    levels: Vec<PackedFile>,
    art: Vec<(String, Vec<u8>)>,
    /// The name in the zip of each floor, theme and picture, by its resolved path.
    names: BTreeMap<PathBuf, String>,
    /// The names in the zip in lower case, since some systems take `Boss.png` and `boss.png` for one file.
    taken: BTreeSet<String>,
    /// The pictures that it takes from outside the folders of their levels.
    outside_pictures: Vec<String>,
}

impl Pack {
    /// Packs a level and every floor after it, and adds all that it reads to `guard`. Without `comments`, the level has those
    /// of its file.
    pub fn of(
        files: &dyn Files,
        first: RunFloor,
        comments: Option<Comments>,
        guard: &mut Guard,
    ) -> Result<Self, Error> {
        sources::protect_sources(files, guard, &first.level, &first.place.folder);
        let run = Run::from_floor(files, first)?;
        sources::protect_later_levels(files, guard, &run);
        let mut pack = Self {
            floor_count: run.floors().len(),
            ..Self::default()
        };
        let mut first_comments = comments;
        for floors in run.by_level() {
            let RunFloor { level, place } = &floors[0];
            let file = place.file.as_deref().unwrap_or("level.ron".as_ref());
            let comments = match first_comments.take() {
                Some(comments) => comments,
                None if place.is_packed => Comments::default(),
                None => Comments::of(&store::read_text(files, file)?),
            };
            let (name, _) = pack.name_for(files, file, "", ".ron");
            let mut packed = pack.with_art(files, level, &place.folder)?;
            if let Some(next) = &level.settings.next {
                let (name, _) = pack.name_for(files, &place.folder.join(&**next), "", ".ron");
                packed.settings.next = Some(name.into());
            }
            pack.levels.push(PackedFile {
                name,
                level: packed,
                comments,
                uses: level.settings.uses.clone(),
            });
        }
        Ok(pack)
    }

    pub fn floor_count(&self) -> usize {
        self.floor_count
    }

    pub fn outside_note(&self) -> Option<String> {
        outside_art::outside_note(&self.outside_pictures)
    }

    /// Whether it was given the floor, the theme or the picture at a resolved path.
    pub fn holds(&self, path: &Path) -> bool {
        self.names.contains_key(path)
    }

    /// By their names, with the first floor first.
    fn into_files(self) -> Vec<(String, Vec<u8>)> {
        let levels = self.levels.into_iter();
        let levels = levels.map(|file| (file.name, file.comments.write(&file.level).into_bytes()));
        levels.chain(self.art).collect()
    }

    /// The files of a link, which must be short. The editor that opens it has the built-in kits, so its levels only name those.
    /// It may show any of the levels, so all of them have the run's seed.
    pub fn into_link_files(mut self) -> Vec<(String, Vec<u8>)> {
        let seed = self.levels[0].level.seed();
        for file in &mut self.levels {
            file.level.settings.seed = seed;
            if let Some(short) = file.level.with_built_in_kits(&file.uses) {
                file.level = short;
            }
        }
        self.into_files()
    }

    pub fn into_zip(self) -> Result<Vec<u8>, Error> {
        store::zipped(&self.into_files()).map_err(Error::new)
    }

    /// Adds a level's art, and gives the level as the zip holds it.
    fn with_art(
        &mut self,
        files: &dyn Files,
        level: &Level,
        folder: &Path,
    ) -> Result<Level, Error> {
        let mut packed = level.packed();
        // The zip has the art and the later levels themselves.
        packed.settings.packed_art = None;
        packed.settings.packed_run = List::default();
        let theme = ThemeSource::named(&level.settings.looks.theme, folder);
        if let ThemeSource::Folder(theme_folder) = &theme {
            packed.settings.looks.theme = self.add_theme(files, theme_folder)?.into();
        }
        let mut pictures = BTreeMap::new();
        for marker_type in Kit::of(level).placeable_types(&level.graph) {
            if let Some(picture) = &marker_type.picture {
                let name = self.add_picture(files, &folder.join(&**picture))?;
                pictures.insert(marker_type.name.clone(), name);
            }
        }
        // A type that nothing places is packed without its picture, which may be nobody else's business.
        packed.definitions.marker_types.edit_all(|marker_type| {
            marker_type.picture = pictures
                .get(&marker_type.name)
                .map(|name| name.as_str().into());
            marker_type.crop = marker_type.crop.filter(|_| marker_type.picture.is_some());
        });

        self.add_tilesets(files, &mut packed, folder)?;

        let sheets = outside_art::sheets_from_outside(files, &theme, folder);
        for picture in sheets
            .into_iter()
            .chain(outside_art::pictures_from_outside(files, level, folder))
        {
            if !self.outside_pictures.contains(&picture) {
                self.outside_pictures.push(picture);
            }
        }
        Ok(packed)
    }

    /// A tileset that nothing places is packed with the names of its pictures, but without the pictures.
    fn add_tilesets(
        &mut self,
        files: &dyn Files,
        packed: &mut Level,
        folder: &Path,
    ) -> Result<(), Error> {
        let placeable = Kit::of(packed).placeable_tilesets(packed);
        let placeable: BTreeSet<_> = placeable.iter().map(|tileset| &tileset.name).collect();
        for index in 0..packed.definitions.tilesets.len() {
            let tileset = packed.definitions.tilesets.edit(index);
            if placeable.contains(&tileset.name) {
                self.add_tileset(files, tileset, folder)?;
                continue;
            }
            tileset.file = None;
            for picture in tileset.paths_mut() {
                let name = Path::new(&**picture).file_name();
                *picture = name
                    .unwrap_or("tiles.png".as_ref())
                    .to_string_lossy()
                    .into();
            }
        }
        Ok(())
    }

    /// Adds a tileset's files, and makes its paths lead from the top of the zip. A `.tsx` and its pictures keep their
    /// ways to each other. Of an LDtk project, which may hold anything, only the copy is packed.
    fn add_tileset(
        &mut self,
        files: &dyn Files,
        tileset: &mut Tileset,
        folder: &Path,
    ) -> Result<(), Error> {
        // A file that is not this tileset is lost here, and so stays out of the zip.
        *tileset = current_tileset(files, tileset, folder, &mut Vec::new());
        let resolved = |path: &str| files.resolved(&folder.join(path));
        let Some(file) = tileset
            .file
            .as_deref()
            .filter(|_| has_own_file(tileset))
            .map(resolved)
        else {
            tileset.file = None;
            for picture in tileset.paths_mut() {
                *picture = self.add_picture(files, &folder.join(&**picture))?.into();
            }
            return Ok(());
        };
        let pictures: Vec<PathBuf> = tileset.picture_paths().map(|path| resolved(path)).collect();
        let holds_all = |top: &&Path| pictures.iter().all(|picture| picture.starts_with(top));
        let top = file
            .ancestors()
            .skip(1)
            .find(holds_all)
            .unwrap_or(store::folder_of(&file));
        let (home, _) = self.name_for(files, &file, "tilesets/", "");
        for path in tileset.paths_mut() {
            let source = resolved(path);
            let name = format!("{home}/{}", store::relative(files, &source, top));
            if self.art.iter().all(|(other, _)| *other != name) {
                self.art
                    .push((name.clone(), store::read_plain_file(files, &source)?));
            }
            *path = name.into();
        }
        Ok(())
    }

    fn add_theme(&mut self, files: &dyn Files, folder: &Path) -> Result<String, Error> {
        let (name, is_new) = self.name_for(files, folder, "themes/", "");
        if is_new {
            for (file, bytes) in theme::portable_files(files, folder)? {
                self.art.push((format!("{name}/{file}"), bytes));
            }
            if let Some(mut book) = theme::read_rules(files, folder)? {
                book.source = None;
                for tileset in &mut book.tilesets {
                    self.add_tileset(files, tileset, folder)?;
                    for path in tileset.paths_mut() {
                        *path = format!("../../{path}").into();
                    }
                }
                self.art.push((
                    format!("{name}/{RULES_FILE}"),
                    book.to_string().into_bytes(),
                ));
            }
        }
        Ok(name)
    }

    fn add_picture(&mut self, files: &dyn Files, file: &Path) -> Result<String, Error> {
        let (name, is_new) = self.name_for(files, file, "pictures/", ".png");
        if is_new {
            let bytes = store::read_plain_file(files, file)?;
            // Whatever else a level may name as a picture stays out of the zip.
            theme::Picture::from_png(&bytes).map_err(|error| error.in_file(file))?;
            self.art.push((name.clone(), bytes));
        }
        Ok(name)
    }

    /// The name that a file or a folder has in the zip, and whether it has only now been given one.
    fn name_for(
        &mut self,
        files: &dyn Files,
        path: &Path,
        before: &str,
        after: &str,
    ) -> (String, bool) {
        let path = files.resolved(path);
        if let Some(name) = self.names.get(&path) {
            return (name.clone(), false);
        }
        let stem = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .replace('\\', "_");
        let mut name = format!("{before}{stem}{after}");
        let mut number = 1;
        while !self.taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{before}{stem}-{number}{after}");
        }
        self.names.insert(path, name.clone());
        (name, true)
    }
}
