//! The tilesets of a map, whose pictures are read when the first of their tiles is asked for.

use std::path::PathBuf;

use super::description::Description;
use super::external::Externals;
use super::map::{Map, TilesetUse};
use super::pictures::PictureReader;
use crate::read::source::{ImportSource, file_beside};
use hedgerow_art::theme::Picture;
use hedgerow_core::level::{Text, Tile, Tileset, anchor_of};
use hedgerow_core::store::{self, Error, quoted};

pub struct Catalogue<'a> {
    source: ImportSource<'a>,
    map: &'a Map<'a>,
    /// There is an entry for each of the map's tilesets.
    entries: Vec<Entry>,
    reader: PictureReader<'a>,
}

struct Entry {
    /// The file that its paths lead from.
    home: PathBuf,
    description: Result<Description, Error>,
    /// The tiles of a collection whose pictures are missing, each with its file. They matter only if they are used.
    missing: Vec<(u32, String)>,
    tileset: Option<Result<Tileset, Error>>,
}

impl Entry {
    fn of(source: ImportSource, used: &TilesetUse, externals: &mut Externals) -> Self {
        let (home, mut description) = match &used.file {
            Some(name) => {
                let read = externals
                    .read("tileset", name, Description::of_file)
                    .transpose();
                let missing = || {
                    Err(Error::new(format!(
                        "the tileset {} is missing",
                        quoted(name)
                    )))
                };
                (file_beside(source.path, name), read.unwrap_or_else(missing))
            }
            None => (
                source.path.to_owned(),
                Description::at(source.text, used.place),
            ),
        };
        let mut missing = Vec::new();
        if let Ok(description) = &mut description {
            let gone = description.pictures.extract_if(.., |_, own| {
                !store::exists(source.files, &file_beside(&home, &own.file))
            });
            missing.extend(gone.map(|(id, own)| (id, own.file)));
        }
        Self {
            home,
            description,
            missing,
            tileset: None,
        }
    }

    fn has_a_picture(&self, source: ImportSource) -> bool {
        let mut names = self.description.iter().flat_map(Description::files);
        names.any(|name| store::exists(source.files, &file_beside(&self.home, name)))
    }
}

impl<'a> Catalogue<'a> {
    pub fn of(source: ImportSource<'a>, map: &'a Map<'a>) -> Self {
        let mut externals = Externals::beside(source.files, source.path);
        let entries = map
            .tilesets
            .iter()
            .map(|used| Entry::of(source, used, &mut externals));
        Self {
            source,
            map,
            entries: entries.collect(),
            reader: PictureReader::new(source.files, store::folder_of(source.path)),
        }
    }

    /// Refuses a map none of whose pictures can be found, before any time goes into its layers.
    pub fn check_any(&mut self) -> Result<(), Error> {
        if self
            .entries
            .iter()
            .any(|entry| entry.has_a_picture(self.source))
        {
            return Ok(());
        }
        let Some(first) = self.entries.first() else {
            return Err(Error::new("it has no tileset"));
        };
        let id = first.missing.first().map_or(0, |&(id, _)| id);
        self.read(0, id).map(|_| ())
    }

    /// The tilesets that a tile has been asked of, in the map's order.
    pub fn used(&self) -> impl Iterator<Item = &Tileset> {
        self.entries
            .iter()
            .filter_map(|entry| entry.tileset.as_ref()?.as_ref().ok())
    }

    /// The first gid and the name of each of [`Self::used`].
    pub fn first_numbers(&self) -> Vec<(u32, Text)> {
        let both = self.map.tilesets.iter().zip(&self.entries);
        let numbered = both.filter_map(|(used, entry)| {
            let tileset = entry.tileset.as_ref()?.as_ref().ok()?;
            Some((used.first_gid.try_into().ok()?, tileset.name.clone()))
        });
        numbered.collect()
    }

    /// Takes a gid without its flips. None if no tileset has such a tile.
    pub fn tile_of(&mut self, gid: u32) -> Result<Option<Tile>, Error> {
        let Some((place, id)) = self.place_and_id(gid) else {
            return Ok(None);
        };
        let tileset = self.read(place, id)?;
        Ok(tileset
            .region(id)
            .map(|_| Tile::new(tileset.name.clone(), id)))
    }

    /// What its tileset says of a tile, as `Tileset::tiles` holds it.
    pub fn data_of(&self, gid: u32) -> Option<&Text> {
        let (place, id) = self.place_and_id(gid)?;
        self.entries[place]
            .description
            .as_ref()
            .ok()?
            .tiles
            .get(&id)
    }

    /// Where the position of an object of a tile lies within it, as shares of its width and height.
    pub fn anchor_of(&self, gid: u32) -> [f64; 2] {
        let description = self
            .place_and_id(gid)
            .and_then(|(place, _)| self.entries[place].description.as_ref().ok());
        anchor_of(
            description
                .and_then(|it| it.object_alignment.as_deref())
                .unwrap_or_default(),
        )
    }

    pub fn picture_of(&mut self, gid: u32) -> Option<Picture> {
        let (place, id) = self.place_and_id(gid)?;
        self.read(place, id).ok()?;
        let tileset = self.entries[place].tileset.as_ref()?.as_ref().ok()?;
        self.reader.tile(tileset, id)
    }

    fn place_and_id(&self, gid: u32) -> Option<(usize, u32)> {
        let place = self.map.tileset_place(gid.into()).filter(|_| gid != 0)?;
        let id = i64::from(gid).checked_sub(self.map.tilesets[place].first_gid)?;
        Some((place, id.try_into().ok()?))
    }

    /// The tileset at a place, unless it or the picture of its tile `id` cannot be read.
    fn read(&mut self, place: usize, id: u32) -> Result<&Tileset, Error> {
        let entry = &self.entries[place];
        if let Ok(found) = entry.missing.binary_search_by_key(&id, |&(id, _)| id) {
            let file = file_beside(&entry.home, &entry.missing[found].1);
            return Err(self.reader.missing(&file));
        }
        let tileset = match self.entries[place].tileset.take() {
            Some(tileset) => tileset,
            None => self.read_anew(place),
        };
        let tileset = self.entries[place].tileset.insert(tileset);
        tileset.as_ref().map_err(Error::clone)
    }

    fn read_anew(&mut self, place: usize) -> Result<Tileset, Error> {
        let entry = &self.entries[place];
        let description = entry.description.as_ref().map_err(Error::clone)?;
        let is_its_own = self.map.tilesets[place].file.is_some();
        let mut tileset = self.reader.tileset(description, &entry.home, is_its_own)?;
        // Tiled lets two tilesets have one name.
        while self.used().any(|other| other.name == tileset.name) {
            tileset.name = Text::from(format!("{}_{}", tileset.name, place + 1));
        }
        Ok(tileset)
    }
}
