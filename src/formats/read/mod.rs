//! The readers, and how a file finds its own.

mod baked;
mod donjon;
mod dungeon;
mod json;
mod ldtk;
mod legend;
mod matrix;
mod moving_ai;
mod numbers;
mod sniff;
mod sokoban;
mod source;
mod table;
mod text;
mod tiled;
mod watabou;

pub use baked::through_export;
pub use sniff::begins_as_level;
pub use source::Source;

use super::{Opened, Refusal};
use crate::level::Level;
use crate::store::{self, Error, ErrorKind, Outline};
use json::Json;
use sniff::Notation;
use source::Reading;

pub fn any(source: Source) -> Result<Opened, Refusal> {
    match sniff::notation(source)? {
        Some(notation) => structured(source, notation),
        None => plain(source).map(Reading::opened),
    }
}

fn structured(source: Source, notation: Notation) -> Result<Opened, Refusal> {
    if notation == Notation::Xml {
        return tiled::read_xml(source).map(Reading::opened);
    }
    if notation == Notation::Ron {
        return ron(source);
    }
    matrix::check_size(source.text.trim_start())?;
    let outline = Outline::of(source.text)?;
    if outline.has("format") {
        let survey = store::Notation::Json.survey(source.text);
        if baked::is_baked(&survey) {
            source.takes("a Hedgerow export", &[])?;
            return Ok(Opened::Baked(baked::read(
                source.text,
                store::Notation::Json,
                &survey,
            )?));
        }
    }
    Json::read(source.text, |json| foreign_json(source, &outline, json)).map(Reading::opened)
}

/// A level, or else the `ron` export, which fails as a level within its first few fields.
fn ron(source: Source) -> Result<Opened, Refusal> {
    let error = match source.text.parse::<Level>() {
        Ok(level) => {
            source.takes("a level file", &[])?;
            return Ok(Opened::Level(level));
        }
        Err(error) => error,
    };
    if error.kind() == ErrorKind::Syntax {
        let survey = store::Notation::Ron.survey(source.text);
        if baked::is_baked(&survey) {
            source.takes("a Hedgerow export", &[])?;
            return Ok(Opened::Baked(baked::read(
                source.text,
                store::Notation::Ron,
                &survey,
            )?));
        }
    }
    Err(error.into())
}

fn foreign_json(source: Source, outline: &Outline, json: Json) -> Result<Reading, Refusal> {
    let has = |fields: &[&str]| fields.iter().all(|field| outline.has(field));
    if has(&["layers", "orientation"])
        || has(&["layers", "tilewidth"])
        || has(&["layers", "tilesets"])
    {
        tiled::read_json(source, json)
    } else if has(&["jsonVersion"]) || has(&["layerInstances"]) || has(&["defs", "levels"]) {
        ldtk::read(source, json)
    } else if has(&["rects", "doors"]) {
        watabou::read(source, json)
    } else if has(&["resolution", "line_of_sight"]) {
        Err(Error::new(
            "this is Universal VTT, which cannot be imported: its walls are lines, not cells",
        )
        .into())
    } else if has(&["background", "caves"]) {
        Err(
            Error::new("this is a background plan, which cannot be imported; the json export can")
                .into(),
        )
    } else {
        matrix::read(source, json)
    }
}

/// The formats that are lines of cells.
fn plain(source: Source) -> Result<Reading, Refusal> {
    let rows = source.rows()?;
    if moving_ai::has_header(&rows) {
        moving_ai::read(source, &rows)
    } else if let Some(delimiter) = donjon::delimiter(&rows) {
        donjon::read(source, &rows, delimiter)
    } else if let Some(delimiter) = table::delimiter(&rows) {
        table::read(source, &rows, delimiter)
    } else if let Some(levels) = sokoban::levels(source, &rows) {
        sokoban::read(source, &levels)
    } else {
        text::read(source, &rows)
    }
}
