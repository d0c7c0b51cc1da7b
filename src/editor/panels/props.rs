//! The editor of properties: a row for each name and its value, with those of a list or a class under it.
//!
//! A row's fields are known by the property's name, so what is typed counts when a field is left.

use std::fmt::Debug;
use std::hash::Hash;

use egui::{Button, Id, Popup, Ui};

use crate::editor::commands::ViewContext;
use crate::editor::widgets::{self, icons};
use hedgerow_core::grid::Point;
use hedgerow_core::layout::Targets;
use hedgerow_core::level::{Prop, Props, Reference, Rgba};
use hedgerow_core::words::count;
use hedgerow_document::document::edits::wiring::PropStep;
use hedgerow_document::document::{Aim, Picked, name_of, referrer_of};

const MOST_ROWS: usize = 200;
/// The width of the two buttons at the end of a row, with the gaps and the rims of its fields.
const BUTTONS: f32 = 68.0;

/// `owner` is what has these properties, and `salt` tells it from every other. `noun` is what it is called.
pub fn props_ui(
    ui: &mut Ui,
    cx: &ViewContext,
    (owner, noun): (Picked, &str),
    salt: impl Hash + Debug,
    props: &mut Props,
) {
    let mut form = Form {
        cx,
        owner,
        noun,
        id: Id::unique(("properties", salt)),
        steps: Vec::new(),
        rows_left: MOST_ROWS,
    };
    form.members_ui(ui, props);
}

struct Form<'a> {
    cx: &'a ViewContext<'a>,
    owner: Picked,
    noun: &'a str,
    id: Id,
    /// From the owner's properties down to the row in hand.
    steps: Vec<PropStep>,
    rows_left: usize,
}

impl Form<'_> {
    fn field_id(&self, part: &str, step: &PropStep) -> Id {
        self.id.with((part, &self.steps, step))
    }

    fn members_ui(&mut self, ui: &mut Ui, props: &mut Props) {
        for name in Vec::from_iter(props.keys().take(self.rows_left).cloned()) {
            let Some(mut value) = props.remove(&name) else {
                continue;
            };
            let step = PropStep::Name(name.clone());
            let value_id = self.field_id("value", &step);
            let (is_kept, new_name) = self.row_ui(ui, step, &mut value);
            let name = match new_name {
                Some(taken) if props.contains_key(&taken) => {
                    self.cx.warn(format!(
                        "This {} already has a property \"{taken}\".",
                        self.noun
                    ));
                    name
                }
                Some(new_name) => {
                    // Tab has moved on to the value, whose field now goes by the new name.
                    if ui.memory(|memory| memory.has_focus(value_id)) {
                        let length = value.as_text().map_or(0, |text| text.chars().count());
                        widgets::focus(
                            ui,
                            self.field_id("value", &PropStep::Name(new_name.clone())),
                            [0, length],
                        );
                    }
                    new_name
                }
                None => name,
            };
            props.extend(is_kept.then_some((name, value)));
        }
        let label = if self.steps.is_empty() {
            "Add property"
        } else {
            "Add member"
        };
        if widgets::button(
            ui,
            label,
            "A name and a value, which go into the exports. It begins as text.",
        ) {
            let mut names = (1..).map(|number| format!("property{number}"));
            let name = names
                .find(|name| !props.contains_key(name))
                .unwrap_or_default();
            widgets::focus(
                ui,
                self.field_id("name", &PropStep::Name(name.clone())),
                [0, name.chars().count()],
            );
            props.insert(name, "".into());
        }
    }

    fn items_ui(&mut self, ui: &mut Ui, items: &mut Vec<Prop>) {
        let mut removed = None;
        for (place, item) in items.iter_mut().enumerate().take(self.rows_left) {
            if !self.row_ui(ui, PropStep::Item(place), item).0 {
                removed = Some(place);
            }
        }
        if let Some(place) = removed {
            items.remove(place);
        }
        if widgets::button(ui, "Add item", "One more, like the last.") {
            items.push(items.last().cloned().unwrap_or("".into()));
        }
    }

    /// Returns whether the row is kept, and its new name if one was typed.
    fn row_ui(&mut self, ui: &mut Ui, step: PropStep, value: &mut Prop) -> (bool, Option<String>) {
        self.rows_left = self.rows_left.saturating_sub(1);
        let (name_id, value_id) = (self.field_id("name", &step), self.field_id("value", &step));
        self.steps.push(step.clone());
        let space = ui.available_width() - BUTTONS;
        let row = |ui: &mut Ui| {
            let (new_name, width) = match &step {
                PropStep::Name(name) => (
                    widgets::whole_text(ui, "Property name", name_id, name, space * 0.45),
                    space * 0.55,
                ),
                PropStep::Item(_) => (None, space + 4.0),
            };
            widgets::column(ui, width + 8.0, |ui| {
                self.value_ui(ui, value_id, value, width)
            });
            type_ui(ui, value);
            (
                !widgets::small_icon_button(ui, icons::CROSS, "Remove property"),
                new_name,
            )
        };
        let outcome = ui.push_id(value_id, |ui| ui.horizontal(row).inner).inner;
        match value {
            Prop::List(items) => drop(ui.indent(value_id, |ui| self.items_ui(ui, items))),
            Prop::Class { members, .. } => {
                drop(ui.indent(value_id, |ui| self.members_ui(ui, members)))
            }
            _ => {}
        }
        self.steps.pop();
        outcome
    }

    fn value_ui(&self, ui: &mut Ui, id: Id, value: &mut Prop, width: f32) {
        const NAME: &str = "Property value";
        let aim = || Aim::Prop(self.owner.clone(), self.steps.clone());
        match value {
            Prop::Text(text) => {
                *text = widgets::whole_text(ui, NAME, id, text, width).unwrap_or(text.clone())
            }
            Prop::File(path) => {
                *path =
                    widgets::whole_text(ui, NAME, id, path, width).map_or(path.clone(), Into::into)
            }
            Prop::Int(number) => drop(widgets::number(ui, NAME, number, i64::MIN..=i64::MAX)),
            Prop::Float(number) => drop(widgets::number(ui, NAME, number, f64::MIN..=f64::MAX)),
            Prop::Bool(holds) => drop(ui.checkbox(holds, "").accessible_name(NAME)),
            Prop::Colour(Rgba(channels)) => {
                // The button would round the channels of a clear colour merely by showing it.
                let mut shown = *channels;
                if ui
                    .color_edit_button_srgba_unmultiplied(&mut shown)
                    .accessible_name(NAME)
                    .changed()
                {
                    *channels = shown;
                }
            }
            Prop::Enum { value, .. } => self.value_ui(ui, id, value, width),
            Prop::Class { of, .. } => drop(widgets::line(ui, widgets::brief(of))),
            Prop::List(items) => drop(widgets::line(ui, count(items.len(), "item"))),
            Prop::Point(point) => {
                let origin = self
                    .cx
                    .derived()
                    .map(|it| referrer_of(&it.report.generated, &self.owner).origin);
                let label = (*point + origin.unwrap_or_default().into()).to_string();
                aim_ui(
                    ui,
                    self.cx,
                    aim(),
                    &label,
                    "Click here, and then where it is to be.",
                );
            }
            Prop::Reference(reference) => reference_ui(ui, self.cx, aim(), reference),
        }
    }
}

/// A button that asks for a click on the map.
pub fn aim_ui(ui: &mut Ui, cx: &ViewContext, aim: Aim, label: &str, tip: &str) {
    if matches!(aim, Aim::Prop(Picked::Kit(_), _)) {
        return drop(widgets::line(ui, label));
    }
    let is_asking = cx.tools().aim.as_ref() == Some(&aim);
    let button = Button::new(if is_asking { "Click on the map" } else { label });
    if ui
        .add(button.selected(is_asking).truncate())
        .on_hover_text(tip)
        .clicked()
    {
        cx.change_tools(move |tools| tools.aim = (!is_asking).then_some(aim));
    }
}

/// A button with the name of what a reference leads to.
pub fn reference_ui(ui: &mut Ui, cx: &ViewContext, aim: Aim, reference: &Reference) {
    let found = cx.derived().and_then(|derived| {
        let generated = &derived.report.generated;
        let from = referrer_of(generated, &cx.tools().picked);
        let target = Targets::of(&generated.layout).find(reference, from)?;
        Some(name_of(&generated.layout, target))
    });
    let label = match (reference, found) {
        (Reference::Unset, _) => "Choose…".to_owned(),
        (Reference::OwnRoom, _) => "Its own room".to_owned(),
        (_, Some(name)) => widgets::brief(&name),
        (Reference::DoorAt(_), None) if cx.is_draft() => "A socket's door".to_owned(),
        (_, None) => "Not on this seed".to_owned(),
    };
    aim_ui(
        ui,
        cx,
        aim,
        &label,
        "Click here, and then on a marker, a door or a room.",
    );
}

/// A menu of the types. A value keeps what it can of itself in another.
fn type_ui(ui: &mut Ui, value: &mut Prop) {
    let text = match &*value {
        Prop::Text(text) => text.clone(),
        Prop::File(path) => path.to_string(),
        Prop::Bool(_) | Prop::Int(_) | Prop::Float(_) => value.to_string(),
        Prop::Colour(colour) => colour.to_string(),
        Prop::Enum { value, .. } => value
            .as_text()
            .map_or_else(|| value.to_string(), str::to_owned),
        Prop::Class { .. } | Prop::List(_) | Prop::Point(_) | Prop::Reference(_) => String::new(),
    };
    let name = type_name(value);
    let button = widgets::icon_button(ui, icons::UNFOLDED, "Property type", 21.0, false)
        .on_hover_text(format!("Its type: {name}"));
    Popup::menu(&button).show(|ui| {
        let number = text
            .trim()
            .parse::<f64>()
            .ok()
            .filter(|number| number.is_finite())
            .unwrap_or(0.0);
        let offered = [
            Prop::Text(text.clone()),
            Prop::Int(text.trim().parse().unwrap_or(number.round() as i64)),
            Prop::Float(number),
            Prop::Bool(text == "true" || number != 0.0),
            Reference::Unset.into(),
            Prop::Point(Point::MIDDLE),
            Prop::Colour(Rgba::parse(&text).unwrap_or(Rgba([255; 4]))),
            Prop::File(text.as_str().into()),
            Prop::List(Vec::new()),
        ];
        for other in offered {
            let is_own = type_name(&other) == name;
            if ui.selectable_label(is_own, type_name(&other)).clicked() && !is_own {
                *value = other;
            }
        }
    });
}

fn type_name(value: &Prop) -> &'static str {
    match value {
        Prop::Text(_) => "Text",
        Prop::Int(_) => "Whole number",
        Prop::Float(_) => "Number",
        Prop::Bool(_) => "Yes or no",
        Prop::Reference(_) => "Reference",
        Prop::Point(_) => "Point",
        Prop::Colour(_) => "Colour",
        Prop::File(_) => "File",
        Prop::List(_) => "List",
        Prop::Enum { .. } => "Enum",
        Prop::Class { .. } => "Class",
    }
}
