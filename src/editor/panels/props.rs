//! The editor of properties: a row for each name and its value.
//!
//! A row's fields are known by the property's name, so what is typed counts when a field is left.

use std::fmt::Debug;
use std::hash::Hash;

use egui::{Id, Ui};

use crate::editor::widgets::{self, icons};
use hedgerow_core::level::Props;

const MOST_ROWS: usize = 200;

/// A name that was refused, since another property has it.
pub struct TakenName(pub String);

/// `salt` tells the owner of these properties from every other.
pub fn props_ui(ui: &mut Ui, salt: impl Hash + Debug, props: &mut Props) -> Result<(), TakenName> {
    let fields = Fields {
        owner: Id::unique(("properties", salt)),
        width: (ui.available_width() - 34.0) / 2.0,
    };
    let mut outcome = Ok(());
    let texts = props
        .clone()
        .into_iter()
        .filter_map(|(name, value)| Some((name, value.as_text()?.to_owned())));
    for (name, value) in texts.take(MOST_ROWS) {
        let row = ui.horizontal(|ui| row_ui(ui, &fields, props, &name, &value));
        if row.inner.is_err() {
            outcome = row.inner;
        }
    }
    let tip = "A name and a value, which go into the exports as text.";
    if widgets::button(ui, "Add property", tip) {
        let name = free_name(props);
        widgets::focus(ui, fields.name_id(&name), [0, name.chars().count()]);
        props.insert(name, "".into());
    }
    outcome
}

struct Fields {
    owner: Id,
    width: f32,
}

impl Fields {
    fn name_id(&self, name: &str) -> Id {
        self.owner.with(("name", name))
    }

    fn value_id(&self, name: &str) -> Id {
        self.owner.with(("value", name))
    }
}

fn row_ui(
    ui: &mut Ui,
    fields: &Fields,
    props: &mut Props,
    name: &str,
    value: &str,
) -> Result<(), TakenName> {
    let name_id = fields.name_id(name);
    let value_id = fields.value_id(name);
    let new_name = widgets::whole_text(ui, "Property name", name_id, name, fields.width);
    let new_value = widgets::whole_text(ui, "Property value", value_id, value, fields.width);
    if widgets::small_icon_button(ui, icons::CROSS, "Remove property") {
        props.remove(name);
        return Ok(());
    }
    if let Some(new_value) = new_value {
        props.insert(name.to_owned(), new_value.into());
    }
    let Some(new_name) = new_name else {
        return Ok(());
    };
    if props.contains_key(&new_name) {
        return Err(TakenName(new_name));
    }
    // Tab has moved on to the value, whose field now goes by the new name.
    if ui.memory(|memory| memory.has_focus(value_id)) {
        widgets::focus(ui, fields.value_id(&new_name), [0, value.chars().count()]);
    }
    if let Some(value) = props.remove(name) {
        props.insert(new_name, value);
    }
    Ok(())
}

fn free_name(props: &Props) -> String {
    let mut number = 1;
    loop {
        let name = format!("property{number}");
        if !props.contains_key(&name) {
            return name;
        }
        number += 1;
    }
}
