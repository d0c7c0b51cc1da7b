//! The input for a typed field's value: a number, a tick, a list or text.

use egui::{DragValue, Ui};

use crate::editor::widgets;
use hedgerow_core::level::{Field, FieldValue, Text};

/// Gives the new value as the text of a prop.
pub fn value_ui(ui: &mut Ui, name: &str, field: &Field, value: FieldValue) -> Option<String> {
    match (field, value) {
        (_, FieldValue::Reference(_)) => None,
        (Field::Choice(choices), FieldValue::Text(value)) => {
            let options: Vec<_> = choices
                .iter()
                .map(|choice| (choice.to_string(), choice.to_string()))
                .collect();
            widgets::named(ui, name, &value.to_string(), &options)
        }
        (_, FieldValue::Int(mut value)) => {
            widgets::number(ui, name, &mut value, i64::MIN..=i64::MAX).then(|| value.to_string())
        }
        (_, FieldValue::Float(mut value)) => {
            let input = DragValue::new(&mut value)
                .speed(0.05)
                .update_while_editing(false);
            (ui.add(input).accessible_name(name).changed() && value.is_finite())
                .then(|| value.to_string())
        }
        (_, FieldValue::Bool(mut value)) => ui
            .checkbox(&mut value, "")
            .accessible_name(name)
            .changed()
            .then(|| value.to_string()),
        (_, FieldValue::Text(text)) => {
            let mut text = Text::from(text);
            widgets::text(ui, name, &mut text, "").then(|| text.to_string())
        }
    }
}
