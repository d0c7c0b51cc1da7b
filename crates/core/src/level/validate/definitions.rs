//! The rules for a level's own definitions, each by itself.

use rustc_hash::FxHashSet;

use super::markers::{Singles, check_marker};
use super::patterns::check_pattern;
use super::tables::check_table;
use crate::level::fault::{Checked, check_each, check_length, check_names};
use crate::level::limits::{Budget, MAX_DEFINITIONS, MAX_FIELDS, check_count};
use crate::level::props::check_props;
use crate::level::{
    Definitions, Depths, Fault, Field, List, MarkerPlace, MarkerType, NameKind, Prefab, PrefabCell,
    Rename, Text, Tileset,
};
use crate::store::quoted;

pub fn validate_definitions(
    definitions: &Definitions,
    renamed: &List<Rename>,
) -> Result<(), Fault> {
    check_length("renamed", renamed.len(), MAX_DEFINITIONS)?;
    check_each("renamed", renamed, |_, rename| {
        if rename.was.is_empty() || rename.now.is_empty() {
            return Err("a name cannot be empty".to_owned());
        }
        if rename.of == NameKind::Tileset
            && !(Tileset::is_name(&rename.was) && Tileset::is_name(&rename.now))
        {
            return Err("a tileset's name is one word of letters, digits and _ - .".to_owned());
        }
        Ok(())
    })?;
    check_named(
        ("prefabs", "prefab"),
        &definitions.prefabs,
        |prefab| &prefab.id,
        check_prefab,
    )?;
    let mut tile_parts = Budget::TILE_PARTS;
    check_each("prefabs", &definitions.prefabs, |_, prefab| {
        tile_parts.spend(prefab.layers.tile_part_count())
    })?;
    check_named(
        ("patterns", "pattern"),
        &definitions.patterns,
        |pattern| &pattern.id,
        check_pattern,
    )?;
    check_named(
        ("tables", "table"),
        &definitions.tables,
        |table| &table.name,
        check_table,
    )?;
    check_named(
        ("tilesets", "tileset"),
        &definitions.tilesets,
        |tileset| &tileset.name,
        Tileset::validate,
    )?;
    check_named(
        ("grounds", "ground"),
        &definitions.grounds,
        |ground| &ground.name,
        |_| Ok(()),
    )?;
    check_named(
        ("marker_types", "marker type"),
        &definitions.marker_types,
        |kind| &kind.name,
        check_marker_type,
    )
}

/// Checks a list whose items have names of their own. `noun` is what one of them is called.
fn check_named<T>(
    (field, noun): (&'static str, &str),
    list: &List<T>,
    name_of: fn(&T) -> &Text,
    check: fn(&T) -> Checked,
) -> Result<(), Fault> {
    check_length(field, list.len(), MAX_DEFINITIONS)?;
    let mut names = FxHashSet::default();
    check_each(field, list, |_, item| {
        let name = name_of(item);
        if name.is_empty() {
            return Err(format!("a {noun} cannot be called \"\""));
        }
        if !names.insert(name) {
            return Err(format!("duplicate {noun} {}", quoted(name)));
        }
        check(item).map_err(|cause| format!("{noun} {}: {cause}", quoted(name)))
    })
}

fn check_prefab(prefab: &Prefab) -> Checked {
    check_names(&prefab.id, &prefab.tags)?;
    check_props(&prefab.props)?;
    let size = prefab.paint.size();
    if !prefab.paint.cells().any(PrefabCell::may_be_floor) {
        return Err("it needs at least one cell of floor".to_owned());
    }
    prefab
        .layers
        .validate(size, "paint")
        .map_err(|fault| fault.cause)?;
    let mut singles = Singles::default();
    for marker in prefab.markers.iter() {
        match marker.place.cell() {
            Some(cell) if !size.contains(cell) => {
                return Err(format!(
                    "the {} at {cell} is off its {size} paint",
                    marker.kind.phrase()
                ));
            }
            None if marker.place != MarkerPlace::Inside => {
                return Err(
                    "its markers are placed on a cell of its paint, or anywhere inside it"
                        .to_owned(),
                );
            }
            _ => check_marker(marker)?,
        }
        singles.add(marker, Depths::ALL)?;
    }
    Ok(())
}

fn check_marker_type(marker_type: &MarkerType) -> Checked {
    MarkerType::checked_size(marker_type.size.width, marker_type.size.height)?;
    check_count("fields", marker_type.fields.len(), MAX_FIELDS)?;
    match (&marker_type.picture, marker_type.crop) {
        (Some(picture), _) if picture.is_empty() => {
            return Err("its picture is empty; name a PNG file".to_owned());
        }
        (None, Some(_)) => return Err("a crop needs a picture".to_owned()),
        (_, Some((_, _, width, height))) if width == 0 || height == 0 => {
            return Err("a crop needs a width and a height above 0".to_owned());
        }
        _ => {}
    }
    for (name, field) in &marker_type.fields {
        match field {
            Field::Choice(choices) if choices.is_empty() => {
                return Err(format!(
                    "the field {} needs at least one choice",
                    quoted(name)
                ));
            }
            Field::Float(value) if !value.is_finite() => {
                return Err(format!("the field {} needs a finite default", quoted(name)));
            }
            _ => {}
        }
    }
    Ok(())
}
