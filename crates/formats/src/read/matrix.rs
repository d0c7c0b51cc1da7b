//! Number matrices in JSON, bare or anywhere inside objects.

use super::json::{Integer, Json, Part};
use super::menu::Menu;
use super::numbers::Rows;
use super::reading::Reading;
use super::source::{ImportSource, side_limit, size_of};
use super::values;
use crate::{Flag, Refusal};
use hedgerow_core::grid::Size;
use hedgerow_core::store::bounded::check_room;
use hedgerow_core::store::{Error, MAX_ITEMS, quoted};
use hedgerow_core::words::count;

const MAX_MATRICES: usize = 10_000;

pub fn read(source: ImportSource) -> Result<Reading, Refusal> {
    let json = Json(source.text);
    if is_matrix(json.root()) {
        source.takes("a bare JSON matrix", &[Flag::Walls, Flag::Tunnels])?;
        let (size, values) = parse(json, json.root())?;
        return values::read(source, size, &values, "");
    }
    source.takes(
        "JSON with matrices in it",
        &[Flag::Layer, Flag::Walls, Flag::Tunnels],
    )?;
    let mut search = MatrixFinder::default();
    search.enter(json, json.root())?;
    if search.matrices.is_empty() {
        let cause = "this JSON is from none of Hedgerow, Tiled, LDtk, donjon and Watabou, and holds no rows of numbers";
        return Err(Error::new(cause).into());
    }
    if source.choices.layers.len() > 1 {
        return Err(Error::new("only one matrix can be read, so give --layer once").into());
    }
    let menu = Menu::new(Flag::Layer, "matrix key", search.keys);
    let index = menu.pick(source.choices.layers.first());
    let taken = index.as_ref().ok().copied();
    source.list(|contents| contents.layers = menu.entries(taken.as_slice(), |_| String::new()));
    let index = index?;
    let (size, values) = parse(json, search.matrices[index])?;
    let origin = format!("matrix {}, ", quoted(menu.key(index)));
    values::read(source, size, &values, &origin)
}

/// Whether it is a list that begins with a list of plain values.
pub fn is_matrix(part: Part) -> bool {
    let rows = part.0.strip_prefix('[').unwrap_or_default();
    let first_row = rows.trim_start().strip_prefix('[');
    first_row.is_some_and(|values| !values.trim_start().starts_with(['[', '{', ']']))
}

/// Finds the matrices, each under its keys and places from 1 joined by `/`.
#[derive(Default)]
struct MatrixFinder<'a> {
    way: Vec<String>,
    entered: usize,
    keys: Vec<String>,
    matrices: Vec<Part<'a>>,
}

impl<'a> MatrixFinder<'a> {
    fn enter(&mut self, json: Json<'a>, part: Part<'a>) -> Result<(), Error> {
        if is_matrix(part) {
            if self.matrices.len() == MAX_MATRICES {
                return Err(json.error(part, "there are more matrices than the limit of 10,000"));
            }
            self.keys.push(self.way.join("/"));
            self.matrices.push(part);
            return Ok(());
        }
        let mut children = Vec::new();
        if part.is_object() {
            children = json.entries(part)?;
            children.retain(|&(_, child)| may_hold_a_matrix(child));
        } else if part.is_list() {
            let mut place = 0_usize;
            json.each(part, |child| {
                place += 1;
                if may_hold_a_matrix(child) {
                    check_room(children.len(), MAX_ITEMS)?;
                    children.push((place.to_string(), child));
                }
                Ok(())
            })?;
        }
        self.entered += children.len();
        check_room(self.entered, MAX_ITEMS).map_err(|cause| json.error(part, cause))?;
        for (step, child) in children {
            self.way.push(format!("{step:.100}"));
            self.enter(json, child)?;
            self.way.pop();
        }
        Ok(())
    }
}

fn may_hold_a_matrix(part: Part) -> bool {
    (part.is_list() || part.is_object()) && part.0.matches('[').nth(1).is_some()
}

/// A list of rows of whole numbers: its size, and its values in row order.
pub fn parse<'a>(json: Json<'a>, matrix: Part<'a>) -> Result<(Size, Vec<i64>), Error> {
    let mut values = Vec::new();
    let mut width = None;
    let mut height = 0;
    json.each(matrix, |Rows::<Integer>(cells)| {
        height += 1;
        if height > Size::MAX_SIDE as usize {
            return Err(format!("this list is too long: {}", side_limit()));
        }
        let width = *width.get_or_insert(cells.len());
        if cells.len() != width {
            let found = count(cells.len(), "value");
            return Err(format!(
                "row {height} has {found}, but the first has {width}"
            ));
        }
        values.extend(cells.iter().map(|cell| cell.0));
        Ok(())
    })?;
    Ok((size_of(width.unwrap_or(0), height)?, values))
}
