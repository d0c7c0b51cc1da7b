//! What has fields in an LDtk project, and the values that one object gives them.
//!
//! LDtk declares fields ahead. So the text props of rooms and plain markers go into two lists, and all else has a field
//! of its own, which is null on the entities that lack it.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::fields::{FieldInstance, FieldType, FieldValue, ItemType, Speller, cell_of, middle_of};
use crate::write::names::{UniqueNames, identifier, is_identifier};
use hedgerow_art::export::engine::{
    ExactFigure, MarkerSlot, Object, ObjectFigure, Value, font_settings,
};
use hedgerow_art::export::property_names::{OUR_PREFIX, PREFIX, YIELDING_FACTS};
use hedgerow_core::grid::{Point, Size};
use hedgerow_core::level::Text;

pub const NAME: &str = "name";
pub const PROP_NAMES: &str = "prop_names";
pub const PROP_VALUES: &str = "prop_values";
/// Every entity has each field of its kind, so past this many the props go into the two lists.
const MOST_FIELDS: usize = 1000;

/// Whose a field is, with its name as that side knows it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source<'a> {
    Ours(&'static str),
    Own(&'a str),
}

pub struct Field<'a> {
    pub source: Source<'a>,
    pub kind: FieldType<'a>,
    pub identifier: String,
}

/// A kind of entity, or the level. The uids of its fields follow its own.
#[derive(Default)]
pub struct Owner<'a> {
    pub uid: usize,
    pub identifier: String,
    /// The designer's name for it.
    pub class: Option<&'a str>,
    pub color: &'static str,
    pub fields: Vec<Field<'a>>,
    /// In cells, or None if each has its own.
    pub size: Option<Size>,
    pub picture: Option<MarkerSlot>,
    /// LDtk has these for a class, so they are those of the first of its objects that has any.
    pub pivot: Point,
    pub tags: Vec<Text>,
    /// Whether the text props of its plain objects go into the two lists.
    pub lists_text: bool,
    pub(super) places: FxHashMap<(Source<'a>, FieldType<'a>), usize>,
    /// The props that have only been empty lists, whose type is not known.
    pub(super) empty_lists: Vec<&'a str>,
}

/// An entity is a box, and the rest of a figure is in fields.
fn figure_facts<'a>(
    ExactFigure { figure, tile }: &ExactFigure,
    cell_px: i32,
) -> Vec<(&'static str, Value<'a>)> {
    let mut facts = vec![("shape", Value::text(figure.shape.word()))];
    if figure.shape.has_points() {
        let corners = figure.corners();
        let squares = corners
            .iter()
            .map(|&it| Value::Point(middle_of(cell_of(it, cell_px), cell_px)));
        facts.push(("points", Value::Items(squares.collect())));
        let pixels = corners.iter().flat_map(|it| [it.x, it.y].map(Value::Float));
        facts.push(("points_px", Value::Items(pixels.collect())));
    } else if figure.rotation != 0.0 {
        facts.push(("rotation", Value::Float(figure.rotation)));
    }
    facts.extend(figure.hidden.then_some(("hidden", Value::Bool(true))));
    if let Some(font) = &figure.font {
        let mut members = font_settings(font);
        members.extend(
            font.words
                .iter()
                .map(|words| ("text", Value::text(words.to_string()))),
        );
        facts.push(("font", Value::Class { of: "", members }));
    }
    if let Some((_, flips)) = tile {
        let letters = [(flips.horizontal, "h"), (flips.vertical, "v")];
        let letters = letters
            .into_iter()
            .filter_map(|(is_set, letter)| is_set.then_some(letter));
        facts.push(("flips", Value::text(String::from_iter(letters))));
    }
    facts
}

/// All that we say of an object. The entity itself says where it lies and what it is, so that needs no field.
fn our_values<'a>(object: &Object<'a>, cell_px: i32) -> Vec<(&'static str, Value<'a>)> {
    let mut facts = object.facts.clone();
    if object.marker.is_some() {
        facts.retain(|(name, _)| {
            !["kind", "cell_x", "cell_y", "cells_wide", "cells_high"].contains(name)
        });
    }
    facts.retain(|(name, _)| *name != "turn");
    if !object.name.is_empty() {
        facts.push((NAME, Value::Text(object.name.clone())));
    }
    if let ObjectFigure::Exact(exact) = &object.figure {
        facts.extend(figure_facts(exact, cell_px));
    }
    facts
}

impl<'a> Owner<'a> {
    pub fn add_field(&mut self, source: Source<'a>, kind: FieldType<'a>) {
        self.places.entry((source, kind)).or_insert_with(|| {
            self.fields.push(Field {
                source,
                kind,
                identifier: String::new(),
            });
            self.fields.len() - 1
        });
    }

    fn lists(&self, object: &Object, value: &Value) -> bool {
        self.lists_text && !object.is_exact() && matches!(value, Value::Text(_))
    }

    /// Adds the fields that an object needs.
    pub fn make_room_for(&mut self, object: &Object<'a>, cell_px: i32) {
        for (name, value) in our_values(object, cell_px) {
            self.add_field(Source::Ours(name), FieldType::of(&value, cell_px));
        }
        for (name, value) in &object.props {
            if matches!(value, Value::Items(items) if items.is_empty()) {
                self.empty_lists.push(name);
            } else if self.fields.len() >= MOST_FIELDS {
                self.add_field(Source::Ours(PROP_NAMES), ItemType::Text.array());
                self.add_field(Source::Ours(PROP_VALUES), ItemType::Text.array());
            } else if !self.lists(object, value) {
                self.add_field(Source::Own(name), FieldType::of(value, cell_px));
            }
        }
        if let ObjectFigure::Exact(exact) = &object.figure {
            self.size = None;
            if self.pivot == Point::ZERO {
                self.pivot = exact.figure.origin;
            }
            if self.tags.is_empty() {
                self.tags.clone_from(&exact.figure.tags);
            }
        }
    }

    /// Names its fields, once it has them all. In an artist's class, our own give way.
    pub fn name_fields(&mut self) {
        for name in std::mem::take(&mut self.empty_lists) {
            let has_it = self
                .fields
                .iter()
                .any(|field| field.source == Source::Own(name) && field.kind.is_array);
            if !has_it && self.fields.len() < MOST_FIELDS {
                self.add_field(Source::Own(name), ItemType::Text.array());
            }
        }
        let mut names = UniqueNames::default();
        let is_artists = self.class.is_some() && !self.lists_text;
        let mut fields: Vec<&mut Field> = self.fields.iter_mut().collect();
        fields.sort_by_key(|field| match field.source {
            Source::Ours(name) => (YIELDING_FACTS.contains(&name), is_artists),
            Source::Own(_) => (false, !is_artists),
        });
        for field in fields {
            let name = match field.source {
                Source::Ours(name) if names.has(name) => format!("{OUR_PREFIX}{name}"),
                Source::Ours(name) => name.to_owned(),
                Source::Own(name) if is_artists && is_identifier(name) => name.to_owned(),
                Source::Own(name) => match identifier(name, "prop") {
                    name if name == "type" || names.has(&name) => format!("{PREFIX}{name}"),
                    name => name,
                },
            };
            field.identifier = names.take(&name);
        }
    }

    /// The instances of all its fields. `values` has those of some, by their places.
    fn filled<'s>(&'s self, values: Vec<Option<FieldValue<'s>>>) -> Vec<FieldInstance<'s>> {
        let fields = self.fields.iter().zip(self.uid + 1..).zip(values);
        let instance = |((field, uid), value): ((&'s Field<'s>, usize), Option<FieldValue<'s>>)| {
            FieldInstance {
                identifier: &field.identifier,
                kind: field.kind,
                uid,
                value: value.unwrap_or(match (field.source, field.kind.item) {
                    _ if field.kind.is_array => FieldValue::Array(Vec::new()),
                    (Source::Ours(_), ItemType::Int) => FieldValue::Int(0),
                    (Source::Ours(_), ItemType::Bool) => FieldValue::Bool(false),
                    _ => FieldValue::Null,
                }),
            }
        };
        fields.map(instance).collect()
    }

    /// Takes a value for each field, in order.
    pub fn instances<'s>(
        &'s self,
        values: impl Iterator<Item = Value<'s>>,
        speller: Speller,
    ) -> Vec<FieldInstance<'s>> {
        self.filled(
            self.fields
                .iter()
                .zip(values)
                .map(|(field, value)| Some(speller.field(&value, field.kind)))
                .collect(),
        )
    }

    pub fn instances_of<'s>(
        &'s self,
        object: &Object<'a>,
        speller: Speller,
    ) -> Vec<FieldInstance<'s>> {
        let mut values = Vec::from_iter(self.fields.iter().map(|_| None));
        let mut put = |source, value: &Value<'a>| {
            // A field of whole numbers is JSON for all markers of its type if one of them has a wide number.
            let kinds = [FieldType::of(value, speller.cell_px), ItemType::Json.one()];
            let place = kinds
                .iter()
                .find_map(|&kind| self.places.get(&(source, kind)));
            place
                .map(|&place| values[place] = Some(speller.field(value, self.fields[place].kind)))
                .is_some()
        };
        for (name, value) in our_values(object, speller.cell_px) {
            put(Source::Ours(name), &value);
        }
        for (name, value) in &object.fields {
            put(Source::Own(name), value);
        }
        let (mut names, mut texts) = (Vec::new(), Vec::new());
        for (name, value) in &object.props {
            let is_empty_list = matches!(value, Value::Items(items) if items.is_empty());
            if self.lists(object, value) || !is_empty_list && !put(Source::Own(name), value) {
                names.push(Cow::Borrowed(*name));
                texts.push(match value {
                    Value::Text(text) => text.clone(),
                    _ => speller.json(value).to_string().into(),
                });
            }
        }
        put(Source::Ours(PROP_NAMES), &Value::List(names));
        put(Source::Ours(PROP_VALUES), &Value::List(texts));
        self.filled(values)
    }
}
