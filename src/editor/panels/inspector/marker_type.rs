//! The form of a marker type: its picture, size, light and fields.

use egui::{Id, Sense, Ui, Vec2};

use super::fields;
use crate::editor::commands::{Action, ViewContext};
use crate::editor::views::markers;
use crate::editor::widgets::{self, field, icons};
use hedgerow_core::level::{Field, MarkerKind, MarkerType, NameKind, Rename};
use hedgerow_document::document::edits::kit;

const MOST_FIELDS_SHOWN: usize = 100;
const USUAL_COLOUR: (u8, u8, u8) = (255, 190, 90);

pub fn form_ui(ui: &mut Ui, cx: &ViewContext, listed: &MarkerType) {
    let mut edited = listed.clone();
    let tip = "Without one of its own, it has the theme's of its name, or else a badge.";
    field(ui, "Picture", tip, |ui| picture_ui(ui, cx, &mut edited));
    field(ui, "Size", "In cells.", |ui| {
        widgets::number(
            ui,
            "Type's width",
            &mut edited.size.width,
            1..=MarkerType::MAX_SIDE,
        );
        widgets::number(
            ui,
            "Type's height",
            &mut edited.size.height,
            1..=MarkerType::MAX_SIDE,
        );
        ui.checkbox(&mut edited.solid, "Solid")
            .on_hover_text("It blocks the way.");
    });
    field(
        ui,
        "Light",
        "How far it shines, in cells, and the colour of its light and badge.",
        |ui| {
            widgets::number(ui, "Light", &mut edited.light, 0..=64);
            let mut colour = edited.colour.unwrap_or(USUAL_COLOUR);
            if widgets::colour(ui, "Type's colour", &mut colour) {
                edited.colour = Some(colour);
            }
        },
    );
    widgets::caption(ui, "Fields");
    let mut renames = Vec::new();
    for (name, declared) in listed.fields.iter().take(MOST_FIELDS_SHOWN) {
        let row = ui.push_id(name, |ui| field_ui(ui, &mut edited, name, declared));
        renames.extend(row.inner);
    }
    if widgets::button(
        ui,
        "Add field",
        "A value with a type, which each marker can set.",
    ) {
        let mut names = (1..).map(|number| format!("field{number}"));
        let name = names
            .find(|name| !edited.fields.contains_key(name) && !was_a_field(cx, listed, name))
            .unwrap_or_default();
        widgets::focus(ui, name_id(&edited, &name), [0, name.chars().count()]);
        edited.fields.insert(name, Field::Int(0));
    }
    if edited != *listed {
        cx.change_kit(move |level| kit::put_marker_type(level, edited));
    }
    for rename in renames {
        cx.send(Action::RenameField(rename));
    }
}

/// Whether levels may still have a prop of this name for another field.
fn was_a_field(cx: &ViewContext, marker_type: &MarkerType, name: &str) -> bool {
    let of = NameKind::Field(marker_type.name.clone());
    let mut renamed = cx.owner_level().renamed.iter();
    renamed.any(|rename| rename.of == of && *rename.was == *name)
}

fn picture_ui(ui: &mut Ui, cx: &ViewContext, edited: &mut MarkerType) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(32.0), Sense::hover());
    markers::paint_kind(
        ui.painter(),
        cx,
        &MarkerKind::Custom(edited.name.clone()),
        rect,
    );
    if widgets::button(ui, "Choose…", "Drag over a sheet of your own.") {
        cx.send(Action::ChoosePicture(edited.name.clone()));
    }
    if edited.picture.is_some()
        && widgets::small_icon_button(ui, icons::CROSS, "Remove the picture")
    {
        edited.picture = None;
        edited.crop = None;
    }
}

fn name_id(marker_type: &MarkerType, name: &str) -> Id {
    Id::unique(("field", &marker_type.name, name))
}

/// Each type of field with its usual default, but for that of `declared`, which is as it is.
fn field_types(declared: &Field) -> Vec<(Field, String)> {
    let usual = [
        (Field::Int(0), "Whole number"),
        (Field::Float(0.0), "Number"),
        (Field::Bool(false), "Yes or no"),
        (Field::Text("".into()), "Text"),
        (Field::Reference, "Reference"),
        (
            Field::Choice(vec!["first".into(), "second".into()]),
            "Choice",
        ),
    ];
    let option = |(usual, label): (Field, &str)| {
        let is_declared = std::mem::discriminant(&usual) == std::mem::discriminant(declared);
        (
            if is_declared { declared.clone() } else { usual },
            label.to_owned(),
        )
    };
    usual.map(option).into()
}

/// Returns the rename, if another name was typed.
fn field_ui(ui: &mut Ui, edited: &mut MarkerType, name: &str, declared: &Field) -> Option<Rename> {
    let mut new_name = None;
    let mut new_field = None;
    let mut is_removed = false;
    ui.horizontal(|ui| {
        new_name = widgets::whole_text(ui, "Field name", name_id(edited, name), name, 76.0);
        widgets::sides(ui, |ui| {
            is_removed = widgets::small_icon_button(
                ui,
                icons::CROSS,
                &format!("Remove field {}", widgets::brief(name)),
            );
            widgets::rest(ui, |ui| {
                new_field = widgets::named(ui, "Field type", declared, &field_types(declared))
            });
        });
    });
    let label = if matches!(declared, Field::Choice(_)) {
        "  Choices"
    } else {
        "  Default"
    };
    let tip = "What a marker has unless it says otherwise. Of choices, parted by commas, that is the first.";
    if *declared != Field::Reference {
        new_field = field(ui, label, tip, |ui| default_ui(ui, declared)).or(new_field);
    }
    if is_removed {
        edited.fields.remove(name);
    } else if let Some(new_field) = new_field {
        edited.fields.insert(name.to_owned(), new_field);
    }
    let typed = new_name.filter(|_| !is_removed)?;
    Some(Rename {
        of: NameKind::Field(edited.name.clone()),
        was: name.into(),
        now: typed.trim().into(),
    })
}

/// Gives the field with another default.
fn default_ui(ui: &mut Ui, declared: &Field) -> Option<Field> {
    let mut typed = || fields::value_ui(ui, "Default", declared, declared.default_value());
    Some(match declared {
        Field::Int(_) => Field::Int(typed()?.parse().ok()?),
        Field::Float(_) => Field::Float(typed()?.parse().ok()?),
        Field::Bool(_) => Field::Bool(typed()?.parse().ok()?),
        Field::Text(_) => Field::Text(typed()?.into()),
        Field::Reference => return None,
        Field::Choice(choices) => {
            let id = ui.make_persistent_id("choices");
            let typed = widgets::whole_text(
                ui,
                "Choices",
                id,
                &choices.join(", "),
                ui.available_width() - 12.0,
            )?;
            Field::Choice(widgets::comma_words(&typed))
        }
    })
}
