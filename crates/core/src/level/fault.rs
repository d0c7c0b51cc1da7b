//! What is wrong with a level, and the checks that all of its parts make.

use super::limits::check_count;
use super::{List, MAX_WIDTH, Text};
use crate::grid::{Cell, Size};
use crate::store::MAX_ITEMS;

/// What is wrong with a level, and in which field and item of its file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    pub field: &'static str,
    pub item: Option<usize>,
    pub cause: String,
}

impl Fault {
    pub(super) fn of_field(field: &'static str, cause: impl Into<String>) -> Self {
        Self {
            field,
            item: None,
            cause: cause.into(),
        }
    }

    pub(super) fn of_item(field: &'static str, item: usize, cause: impl Into<String>) -> Self {
        Self {
            field,
            item: Some(item),
            cause: cause.into(),
        }
    }

    /// Holds a list to the limit that most lists have.
    pub fn unless_few(field: &'static str, count: usize) -> Result<(), Fault> {
        check_length(field, count, MAX_ITEMS)
    }
}

/// The cause of a fault whose place the caller knows.
pub type Checked = Result<(), String>;

pub fn check_length(field: &'static str, count: usize, limit: usize) -> Result<(), Fault> {
    check_count(field, count, limit).map_err(|cause| Fault::of_field(field, cause))
}

pub fn check_each<'a, T>(
    field: &'static str,
    list: &'a List<T>,
    mut check: impl FnMut(usize, &'a T) -> Checked,
) -> Result<(), Fault> {
    Fault::unless_few(field, list.len())?;
    for (index, item) in list.iter().enumerate() {
        check(index, item).map_err(|cause| Fault::of_item(field, index, cause))?;
    }
    Ok(())
}

pub fn check_on_map(cell: Cell, size: Size) -> Checked {
    if !size.contains(cell) {
        return Err(format!("{cell} is off the {size} map"));
    }
    Ok(())
}

pub fn check_width(width: Option<u32>) -> Checked {
    match width {
        Some(width) if !(1..=MAX_WIDTH).contains(&width) => Err(format!(
            "a width runs from 1 to {MAX_WIDTH}, and this is {width}"
        )),
        _ => Ok(()),
    }
}

pub fn check_names(id: &str, tags: &[Text]) -> Checked {
    if id.is_empty() {
        return Err("an id cannot be empty".to_owned());
    }
    if tags.iter().any(|tag| tag.is_empty()) {
        return Err("a tag cannot be empty".to_owned());
    }
    Ok(())
}
