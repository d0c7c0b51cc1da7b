//! The tilesets and templates that a map keeps in other files. One that is missing is noted, and the map still opens.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::map::Map;
use super::object::{Form, Object};
use super::tileset::Tileset;
use super::{json, xml};
use crate::read::source::file_beside;
use hedgerow_core::store::{self, Error, Files, MAX_BYTES, quoted};
use hedgerow_core::words::listing;

const MAX_TEMPLATES: usize = 10_000;

pub struct Externals<'a> {
    files: &'a dyn Files,
    map_path: &'a Path,
    bytes_read: u64,
    templates: BTreeMap<String, Option<Object>>,
    /// Each as `tileset "name"`.
    missing: Vec<String>,
}

impl<'a> Externals<'a> {
    pub fn beside(files: &'a dyn Files, map_path: &'a Path) -> Self {
        Self {
            files,
            map_path,
            bytes_read: 0,
            templates: BTreeMap::new(),
            missing: Vec::new(),
        }
    }

    pub fn read_tilesets(&mut self, map: &mut Map) -> Result<(), Error> {
        for index in 0..map.tilesets.len() {
            if let Some(name) = &map.tilesets[index].file
                && let Some(tileset) = self.read("tileset", name, parse_tileset)?
            {
                map.count_items(tileset.item_count).map_err(Error::new)?;
                map.tilesets[index].tileset = tileset;
            }
        }
        Ok(())
    }

    pub fn template(&mut self, name: &str, map: &Map) -> Result<Option<&Object>, Error> {
        if !self.templates.contains_key(name) {
            if self.templates.len() == MAX_TEMPLATES {
                return Err(Error::new(
                    "there are more templates than the limit of 10,000",
                ));
            }
            let mut template = self.read("template", name, parse_template)?;
            if let Some(template) = &mut template {
                self.renumber_tile(template, name, map);
            }
            self.templates.insert(name.to_owned(), template);
        }
        Ok(self.templates[name].as_ref())
    }

    /// A template numbers its tile by its own tileset. It gets the map's number, or none if the map lacks that tileset.
    fn renumber_tile(&self, template: &mut Object, name: &str, map: &Map) {
        let (Some(Form::Tile { gid }), Some((first_gid, source))) =
            (&mut template.form, &template.tileset)
        else {
            return;
        };
        let file = self
            .files
            .resolved(&file_beside(&file_beside(self.map_path, name), source));
        let is_it = |name: &String| self.files.resolved(&file_beside(self.map_path, name)) == file;
        let used = map
            .tilesets
            .iter()
            .find(|used| used.file.as_ref().is_some_and(is_it));
        *gid = used.map_or(0, |used| {
            gid.saturating_sub(*first_gid)
                .saturating_add(used.first_gid)
        });
    }

    pub fn template_files(&self) -> Vec<PathBuf> {
        let names = self.templates.keys();
        names.map(|name| file_beside(self.map_path, name)).collect()
    }

    /// None if the file is missing.
    pub fn read<T>(
        &mut self,
        noun: &str,
        name: &str,
        parse: fn(&str) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let path = file_beside(self.map_path, name);
        if !store::exists(self.files, &path) {
            self.missing.push(format!("{noun} {}", quoted(name)));
            return Ok(None);
        }
        let bytes = store::read_plain_file(self.files, &path)?;
        self.bytes_read += bytes.len() as u64;
        if self.bytes_read > MAX_BYTES {
            let cause = "its tilesets and templates add up to more than the limit of 256 MiB";
            return Err(Error::new(cause));
        }
        let parsed = store::decode_text(bytes).and_then(|text| parse(&text));
        parsed.map(Some).map_err(|error| error.in_file(&path))
    }

    pub fn note(&self) -> Option<String> {
        Some(self.missing()? + ", and may say more about what is solid")
    }

    /// `the tileset "a.tsx" is missing`
    pub fn missing(&self) -> Option<String> {
        let verb = match self.missing.len() {
            0 => return None,
            1 => "is",
            _ => "are",
        };
        let files = listing(&self.missing);
        Some(format!("the {files} {verb} missing"))
    }
}

/// Reads a `.tsx` or a `.tsj`.
fn parse_tileset(text: &str) -> Result<Tileset, Error> {
    if text.trim_start().starts_with('{') {
        json::tileset_file(text)
    } else {
        xml::tileset_file(text)
    }
}

/// Reads a `.tx` or a `.tj`.
fn parse_template(text: &str) -> Result<Object, Error> {
    if text.trim_start().starts_with('{') {
        json::template_file(text)
    } else {
        xml::template_file(text)
    }
}

/// Whether a text is a tileset or a template that a map could refer to. Only the fuzz targets call this.
pub fn is_tileset_or_template(text: &str) -> bool {
    parse_tileset(text).is_ok() | parse_template(text).is_ok()
}
