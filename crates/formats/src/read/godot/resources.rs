//! The resources that the sections of a Godot file refer to, and the pictures behind its textures.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::text::{Section, Value};
use crate::read::source::file_beside;
use crate::read::terrains::Pictures;
use hedgerow_core::store::{self, Error, Files, MAX_ITEMS};

const MAX_SOURCES: usize = 10_000;

pub struct Resources<'a> {
    files: &'a dyn Files,
    path: &'a Path,
    /// The file's sections, by their kinds and ids.
    sections: FxHashMap<(&'a str, String), &'a Section<'a>>,
    pub pictures: Pictures,
    /// How many sources have been read, and how many entries in them. One may be listed many times over.
    sources_read: (usize, usize),
}

/// One of the pictures, and where on it a texture begins.
#[derive(Clone, Copy)]
pub struct Texture {
    pub picture: usize,
    pub origin: [u32; 2],
}

impl<'a> Resources<'a> {
    pub fn new(files: &'a dyn Files, path: &'a Path, sections: &'a [Section<'a>]) -> Self {
        let keyed =
            |section: &'a Section| Some(((section.kind, section.attribute("id")?.text()), section));
        Self {
            files,
            path,
            sections: sections.iter().filter_map(keyed).collect(),
            pictures: Pictures::default(),
            sources_read: (0, 0),
        }
    }

    /// The section that a value of `owner` refers to.
    fn behind(&self, owner: &Section, reference: Value) -> Result<&'a Section<'a>, Error> {
        let kinds = [
            ("SubResource", "sub_resource"),
            ("ExtResource", "ext_resource"),
        ];
        let found = kinds.into_iter().find_map(|(call, kind)| {
            self.sections
                .get(&(kind, reference.argument_of(call)?.text()))
                .copied()
        });
        found.ok_or_else(|| owner.error(reference, format!("the file has no {:.60}", reference.0)))
    }

    /// The section of one of a tileset's sources.
    pub fn source(
        &mut self,
        tileset: &Section,
        reference: Value,
    ) -> Result<&'a Section<'a>, Error> {
        let source = self.behind(tileset, reference)?;
        let (sources, entries) = &mut self.sources_read;
        *sources += 1;
        *entries += source.entries.len();
        if *sources > MAX_SOURCES || *entries > MAX_ITEMS {
            let cause = "there are more sources than the limit of 10,000, or more than 1,000,000 lines in them";
            return Err(tileset.error(reference, cause));
        }
        Ok(source)
    }

    /// A texture may wrap another, to light it or to show a part of it.
    pub fn texture(&mut self, owner: &Section, mut reference: Value<'a>) -> Result<Texture, Error> {
        const MOST_WRAPPINGS: usize = 8;
        let mut origin = [0_u32; 2];
        for _ in 0..MOST_WRAPPINGS {
            let section = self.behind(owner, reference)?;
            if let Some(name) = section.attribute("path") {
                let picture = self
                    .pictures
                    .add(self.files, self.file_of(&name.text()), None)?;
                return Ok(Texture { picture, origin });
            }
            let [x, y, ..] = section.lengths("region", [0; 4])?;
            origin = [origin[0].saturating_add(x), origin[1].saturating_add(y)];
            match section.get("diffuse_texture").or(section.get("atlas")) {
                Some(inner) => reference = inner,
                None => break,
            }
        }
        Err(owner.error(
            reference,
            "this texture is not a picture's file; give it a PNG in Godot",
        ))
    }

    /// `res://` is the folder of the project. Where the file has been taken out of it, the picture is looked for by ever
    /// shorter ends of its path, from the file's own folder upwards.
    fn file_of(&self, name: &str) -> PathBuf {
        const MOST_FOLDERS: usize = 16;
        let Some(in_project) = name.strip_prefix("res://").map(store::with_slashes) else {
            return file_beside(self.path, name);
        };
        let folder = self.files.resolved(store::folder_of(self.path));
        let folders = || folder.ancestors().take(MOST_FOLDERS);
        let exists = |path: &PathBuf| store::exists(self.files, path);
        if let Some(project) = folders().find(|folder| exists(&folder.join("project.godot"))) {
            return project.join(in_project);
        }
        let cuts = in_project.match_indices('/').map(|(at, _)| at + 1);
        let ends = cuts
            .take(MOST_FOLDERS)
            .map(|at| folder.join(&in_project[at..]));
        let mut places = folders().map(|folder| folder.join(&in_project)).chain(ends);
        places
            .find(exists)
            .unwrap_or_else(|| file_beside(self.path, &in_project))
    }
}
