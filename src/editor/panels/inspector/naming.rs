//! The name and the properties of a door or a link.

use egui::{Id, Ui};

use crate::editor::commands::ViewContext;
use crate::editor::panels::props::props_ui;
use crate::editor::widgets::{self, field};
use hedgerow_core::level::{Props, Text};
use hedgerow_document::document::Picked;

/// Gives the name that was typed, which is None if the field was emptied.
pub fn name_ui(
    ui: &mut Ui,
    owner: &Picked,
    name: Option<&Text>,
    tip: &str,
) -> Option<Option<Text>> {
    let id = Id::unique(("own name", format!("{owner:?}")));
    let typed = field(ui, "Name", tip, |ui| {
        let width = ui.available_size_before_wrap().x - 12.0;
        widgets::whole_text(ui, "Own name", id, name.map_or("", |name| name), width)
    })?;
    Some(Some(typed.trim().into()).filter(|name: &Text| !name.is_empty()))
}

/// Gives the properties if they were changed.
pub fn properties_ui(
    ui: &mut Ui,
    cx: &ViewContext,
    owner: Picked,
    noun: &str,
    props: &Props,
) -> Option<Props> {
    widgets::caption(ui, "Properties");
    let mut edited = props.clone();
    let salt = format!("{owner:?}");
    props_ui(ui, cx, (owner, noun), salt, &mut edited);
    (edited != *props).then_some(edited)
}
