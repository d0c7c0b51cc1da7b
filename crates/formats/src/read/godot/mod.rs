//! The terrains of a Godot `TileSet`, in a `.tres` of its own or inside a scene.

mod atlas;
mod autotiles;
mod resources;
mod text;

use std::collections::BTreeMap;
use std::path::Path;

use super::terrains::{MAX_COLOURS, MAX_SET_TILES, MAX_SETS, Set, TerrainSets};
use hedgerow_art::theme::Joins;
use hedgerow_core::store::{Error, Files, quoted};
use resources::Resources;
use text::Section;

pub fn terrain_sets(files: &dyn Files, file: &str, path: &Path) -> Result<TerrainSets, Error> {
    let is_wanted = |key: &str| {
        !["physics_layer", "navigation", "custom_data"]
            .iter()
            .any(|other| key.contains(other))
    };
    let sections = text::sections(file, is_wanted)?;
    let is_resource = sections
        .first()
        .is_some_and(|first| first.has_type("TileSet"));
    let is_tileset = |section: &&Section| match section.kind {
        "resource" => is_resource,
        kind => kind == "sub_resource" && section.has_type("TileSet"),
    };
    let mut resources = Resources::new(files, path, &sections);
    let mut sets = Vec::new();
    for tileset in sections.iter().filter(is_tileset) {
        for number in autotiles::numbers(tileset) {
            sets.extend(autotiles::set(tileset, number, &mut resources)?);
            check_size(&sets)?;
        }
        add_sets(tileset, &mut resources, &mut sets)?;
    }
    TerrainSets::of(sets, resources.pictures).ok_or_else(|| {
        let is_elsewhere = |section: &&Section| section.kind == "ext_resource" && section.has_type("TileSet");
        let elsewhere = sections.iter().find(is_elsewhere).and_then(|own| own.attribute("path"));
        Error::new(match elsewhere {
            Some(name) => format!("this file of Godot's keeps its TileSet in {}; take that file", quoted(&name.text())),
            None if is_resource || sections.iter().any(|own| is_tileset(&own)) => {
                "this Godot TileSet has no terrain; paint one in Godot, or take its picture with a layout".to_owned()
            }
            None => "this file of Godot's holds no TileSet".to_owned(),
        })
    })
}

fn check_size(sets: &[Set]) -> Result<(), Error> {
    if sets.len() > MAX_SETS
        || sets.iter().map(|set| set.tiles.len()).sum::<usize>() > MAX_SET_TILES
    {
        return Err(Error::new(
            "there are more terrain sets than the limit of 1,000, or more than 100,000 tiles in them",
        ));
    }
    Ok(())
}

/// Adds the terrain sets of a `TileSet` of Godot 4.
fn add_sets<'a>(
    tileset: &'a Section<'a>,
    resources: &mut Resources<'a>,
    sets: &mut Vec<Set>,
) -> Result<(), Error> {
    // The place of each among `sets`, by Godot's number for it.
    let mut places = BTreeMap::new();
    for (&key, &value) in &tileset.entries {
        let Some((number, rest)) = numbered(key, "terrain_set_") else {
            continue;
        };
        let place = *places.entry(number).or_insert(sets.len());
        if place == sets.len() {
            sets.push(Set {
                name: String::new(),
                joins: Joins::Blob,
                colours: Vec::new(),
                tiles: Vec::new(),
                turns: Vec::new(),
            });
            check_size(sets)?;
        }
        let set = &mut sets[place];
        if rest == "mode" {
            set.joins = match tileset.numbers(value)? {
                [0.0] => Joins::Blob,
                [1.0] => Joins::Corners,
                [2.0] => Joins::Sides,
                _ => return Err(tileset.error(value, "the mode of a terrain set is 0, 1 or 2")),
            };
        } else if let Some((terrain, field)) = numbered(rest, "terrain_") {
            if terrain >= MAX_COLOURS {
                return Err(
                    tileset.error(value, "this set has more terrains than the limit of 254")
                );
            }
            set.colours
                .resize(set.colours.len().max(terrain + 1), String::new());
            if field == "name" {
                set.colours[terrain] = value.text();
            }
        }
    }
    if places.is_empty() {
        return Ok(());
    }
    if let Some(shape) = tileset.get("tile_shape")
        && tileset.numbers(shape)? != [0.0]
    {
        return Err(tileset.error(
            shape,
            "its tiles are isometric, staggered or hexagonal, and a theme's are square",
        ));
    }
    if sets.len() > 1 {
        for (number, &place) in &places {
            sets[place].name = format!("Terrain Set {number}");
        }
    }
    let sources = tileset
        .entries
        .iter()
        .filter(|(key, _)| key.starts_with("sources/"));
    for (_, &reference) in sources {
        let source = resources.source(tileset, reference)?;
        if source.kind == "ext_resource" && source.has_type("TileSetAtlasSource") {
            return Err(tileset.error(
                reference,
                "this atlas lies in a file of its own; make it unique in Godot",
            ));
        }
        for (number, tile) in atlas::terrain_tiles(source, resources)? {
            if let Some(&place) = places.get(&number) {
                sets[place].tiles.push(tile);
            }
        }
        check_size(sets)?;
    }
    Ok(())
}

/// The number and the rest of a key such as `terrain_set_0/mode`.
fn numbered<'a>(key: &'a str, prefix: &str) -> Option<(usize, &'a str)> {
    let (number, rest) = key.strip_prefix(prefix)?.split_once('/')?;
    Some((number.parse().ok()?, rest))
}
