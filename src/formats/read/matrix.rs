//! Number matrices in JSON, bare or anywhere inside objects.

use super::json::Json;
use super::legend::read_numbers;
use super::source::{Reading, Source, size_of};
use crate::formats::{Flag, Refusal};
use crate::grid::Size;
use crate::store::{Error, quoted};

const MAX_MATRICES: usize = 10_000;

pub fn read(source: Source, json: Json) -> Result<Reading, Refusal> {
    let (matrix, origin) = if is_matrix(json.text) {
        source.takes("a bare JSON matrix", &[Flag::Walls, Flag::Tunnels])?;
        (json, String::new())
    } else {
        source.takes(
            "JSON with matrices in it",
            &[Flag::Layer, Flag::Walls, Flag::Tunnels],
        )?;
        let mut found = Vec::new();
        search(json, &mut Vec::new(), &mut found)?;
        if found.is_empty() {
            let cause = "this JSON is from none of Hedgerow, Tiled, LDtk and Watabou, and holds no rows of numbers";
            return Err(Error::new(cause).into());
        }
        let (keys, matrices): (Vec<String>, Vec<Json>) = found.into_iter().unzip();
        let (index, key) = source.choose((Flag::Layer, "matrix key"), &keys, |_| false)?;
        (matrices[index], format!("matrix {}, ", quoted(&key)))
    };
    let (size, values) = values(matrix)?;
    read_numbers(source, size, &values, &origin)
}

/// Whether it is a list that begins with a list of plain values.
fn is_matrix(text: &str) -> bool {
    let first_row = text
        .strip_prefix('[')
        .and_then(|rows| rows.trim_start().strip_prefix('['));
    first_row.is_some_and(|values| !values.trim_start().starts_with(['[', '{', ']']))
}

/// Refuses a matrix that is too large from its punctuation alone, which is far quicker than parsing it.
pub fn check_size(text: &str) -> Result<(), Error> {
    if !is_matrix(text) || text.contains('{') {
        return Ok(());
    }
    let total = |mark: u8, text: &str| memchr::memchr_iter(mark, text.as_bytes()).count();
    let first_row = text.split(']').next().unwrap_or_default();
    size_of(total(b',', first_row) + 1, total(b'[', text) - 1).map(drop)
}

/// Finds the matrices, each under its keys and places from 1 joined by `/`.
fn search<'a>(
    json: Json<'a>,
    way: &mut Vec<String>,
    found: &mut Vec<(String, Json<'a>)>,
) -> Result<(), Error> {
    if is_matrix(json.text) {
        found.push((way.join("/"), json));
        let too_many = || json.error("there are more matrices than the limit of 10,000");
        return if found.len() > MAX_MATRICES {
            Err(too_many())
        } else {
            Ok(())
        };
    }
    let mut enter = |step: String, child: Json<'a>| {
        way.push(step.chars().take(100).collect());
        search(child, way, found).map(|()| drop(way.pop()))
    };
    let may_hold_one = |child: Json| child.is_list() || child.is_object();
    if json.is_object() {
        json.entries()?
            .filter(|entry| may_hold_one(entry.1))
            .try_for_each(|(key, child)| enter(key.string()?, child))
    } else if json.is_list() {
        let mut items = (1_usize..)
            .zip(json.items()?)
            .filter(|item| may_hold_one(item.1));
        items.try_for_each(|(place, child)| enter(place.to_string(), child))
    } else {
        Ok(())
    }
}

fn values(matrix: Json) -> Result<(Size, Vec<i64>), Error> {
    check_size(matrix.text)?;
    let width = matrix
        .items()?
        .next()
        .map_or(Ok(0), |first| first.items().map(Iterator::count))?;
    let size = size_of(width, matrix.items()?.count())?;
    let mut values = Vec::new();
    for (row, y) in matrix.items()?.zip(1..) {
        let mut items = row.items()?;
        for item in items.by_ref().take(width) {
            values.push(item.integer()?);
        }
        if values.len() != y * width || items.next().is_some() {
            return Err(row.error(format!(
                "row {y} has {} values, but the first has {width}",
                row.items()?.count()
            )));
        }
    }
    Ok((size, values))
}
