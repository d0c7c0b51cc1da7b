//! The readers, and how a file finds its own.
//!
//! [`sniff`] tells the notation, and a JSON file's top fields tell its tool. A reader of another tool's file gives a
//! [`Reading`] for each level that is wanted. It believes what the file says is solid, tells what it assumed where the
//! file does not say, and asks where a guess could turn the map inside out.

mod contents;
mod donjon;
mod dungeon;
mod fences;
mod godot;
mod json;
mod ldtk;
mod legend;
mod matrix;
mod menu;
mod moving_ai;
mod names;
mod numbers;
mod objects;
mod overlay;
mod reading;
mod rows;
mod snapshot;
mod sniff;
mod sokoban;
mod source;
mod spelling;
mod table;
mod terrains;
mod text;
mod tiled;
mod values;
mod watabou;
mod xml;

pub use contents::{Contents, Offered, Value};
pub use godot::terrain_sets as godot_terrains;
pub use ldtk::{level_names as ldtk_level_names, read_rules as ldtk_rules};
pub use legend::number_ranges;
pub use names::{is_named_like_a_door, is_named_like_walls};
pub use reading::runs;
pub use snapshot::through_export;
pub use sniff::begins_as_level;
pub use source::ImportSource;
pub use terrains::{CutTerrain, TerrainSets};
pub use tiled::is_tileset_or_template;
pub use tiled::{SheetCut, open_tileset, terrain_sets as tiled_terrains};

use super::Found;
use super::{Flag, Opened, Refusal};
use hedgerow_core::level::{Level, Props};
use hedgerow_core::store::{self, Error, ErrorKind, TextSurvey};
use reading::Reading;
use sniff::Syntax;

/// Gives one level, or each of them if the source wants that.
pub fn any(source: ImportSource) -> Result<Vec<Found>, Refusal> {
    let readings = match sniff::notation(source)? {
        None => plain(source)?,
        Some(Syntax::Xml) => vec![tiled::read_xml(source)?],
        Some(Syntax::Ron) => return Ok(only(ron(source)?)),
        Some(Syntax::Json) if matrix::is_matrix(json::Json(source.text).root()) => {
            vec![matrix::read(source)?]
        }
        Some(Syntax::Json) => {
            let survey = store::Notation::Json.survey(source.text);
            match survey.fault {
                Some(fault) => return Err(fault.into()),
                None if snapshot::is_snapshot(&survey) => {
                    return Ok(only(own_export(source, store::Notation::Json, &survey)?));
                }
                None => foreign_json(source, &survey)?,
            }
        }
    };
    Ok(readings.into_iter().map(Reading::found).collect())
}

pub fn one(source: ImportSource) -> Result<Opened, Refusal> {
    Ok(any(source)?.swap_remove(0).opened)
}

fn only(opened: Opened) -> Vec<Found> {
    vec![Found {
        name: None,
        key: None,
        props: Props::new(),
        opened,
    }]
}

fn own_export(
    source: ImportSource,
    notation: store::Notation,
    survey: &TextSurvey,
) -> Result<Opened, Error> {
    source.takes("a Hedgerow export", &[])?;
    snapshot::read(source.text, notation, survey).map(Opened::Snapshot)
}

/// A level, or else the `ron` export, which fails as a level within its first few fields.
fn ron(source: ImportSource) -> Result<Opened, Refusal> {
    let error = match Level::parse_at(source.files, source.text, Some(source.path)) {
        Ok(level) => {
            source.takes("a level file", &[])?;
            return Ok(Opened::Level(level));
        }
        Err(error) => error,
    };
    if error.kind() == ErrorKind::Syntax {
        let survey = store::Notation::Ron.survey(source.text);
        if snapshot::is_snapshot(&survey) {
            return Ok(own_export(source, store::Notation::Ron, &survey)?);
        }
    }
    Err(error.into())
}

fn foreign_json(source: ImportSource, survey: &TextSurvey) -> Result<Vec<Reading>, Refusal> {
    let has = |fields: &[&str]| survey.has_all(fields);
    let reading = if has(&["layers", "orientation"])
        || has(&["layers", "tilewidth"])
        || has(&["layers", "tilesets"])
    {
        tiled::read_json(source)?
    } else if has(&["jsonVersion"]) || has(&["layerInstances"]) || has(&["defs", "levels"]) {
        return ldtk::read(source);
    } else if has(&["rects", "doors"]) {
        watabou::read(source)?
    } else if has(&["cell_bit", "cells"]) && !source.choices.has(Flag::Walls) {
        donjon::read_json(source)?
    } else if has(&["resolution", "line_of_sight"]) {
        let cause =
            "this is Universal VTT, which cannot be imported: its walls are lines, not cells";
        return Err(Error::new(cause).into());
    } else if has(&["background", "caves"]) {
        let cause = "this is a background plan, which cannot be imported; the json export can";
        return Err(Error::new(cause).into());
    } else {
        matrix::read(source)?
    };
    Ok(vec![reading])
}

/// The formats that are lines of cells.
fn plain(source: ImportSource) -> Result<Vec<Reading>, Refusal> {
    let rows = rows::rows_of(source.text)?;
    if moving_ai::has_header(&rows) {
        Ok(vec![moving_ai::read(source, &rows)?])
    } else if let Some(delimiter) = donjon::delimiter(&rows) {
        Ok(vec![donjon::read_table(source, &rows, delimiter)?])
    } else if let Some(delimiter) = table::delimiter(&rows) {
        Ok(vec![table::read(source, &rows, delimiter)?])
    } else if let Some(levels) = sokoban::levels(source, &rows) {
        sokoban::read(source, &levels)
    } else {
        text::read(source, &rows)
    }
}
