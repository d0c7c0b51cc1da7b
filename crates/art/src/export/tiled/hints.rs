//! The properties by which loaders know whether an object is solid.
//!
//! YATI and SuperTiled2Unity make a solid body of every shape that does not say otherwise, and STI of none.

use super::properties::{Property, PropertyValue, properties};
use crate::export::engine::{Object, ObjectFigure};
use hedgerow_core::level::{MarkerShape, Prop, Props};

/// For YATI.
const NODE_TYPE: &str = "godot_node_type";
/// For SuperTiled2Unity.
const IS_TRIGGER: &str = "unity:IsTrigger";
/// For STI.
pub const COLLIDABLE: &str = "collidable";
const HINTS: [&str; 3] = [NODE_TYPE, IS_TRIGGER, COLLIDABLE];
/// Facts that only some markers have. On the others, a designer's props may have these names.
pub const SHARED_NAMES: [&str; 2] = ["key", "opens"];
/// Lists those of all these names that the designer has given an object, so that an import keeps them.
const OWN_NAMES: &str = "hedgerow_keeps";

/// The classes by which an artist tells YATI what node to make.
const NODE_CLASSES: [&str; 11] = [
    "area",
    "characterbody",
    "collision",
    "instance",
    "line",
    "navigation",
    "occluder",
    "path",
    "polygon",
    "rigidbody",
    "staticbody",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Xml,
    Json,
}

fn hints(object: &Object, notation: Notation) -> Vec<(&'static str, PropertyValue<'static>)> {
    let (node_type, is_shape) = match &object.figure {
        _ if object.collides() => ("staticbody", true),
        // An artist's tile collides as its tileset says.
        ObjectFigure::Exact(exact) if exact.tile.is_some() => return Vec::new(),
        ObjectFigure::Exact(exact) if exact.figure.shape == MarkerShape::Path => ("path", true),
        ObjectFigure::Footprint { picture, .. } => ("area", picture.is_none()),
        ObjectFigure::Exact(_) | ObjectFigure::Outline(_) | ObjectFigure::Line(_) => ("area", true),
    };
    let mut hints = Vec::new();
    let is_class = |class: &&str| object.class.eq_ignore_ascii_case(class);
    if !(object.is_exact() && NODE_CLASSES.iter().any(is_class)) {
        hints.push((NODE_TYPE, PropertyValue::String(node_type.into())));
    }
    if object.collides() {
        hints.push((COLLIDABLE, PropertyValue::Bool(true)));
    } else if is_shape && notation == Notation::Xml {
        // Unity's importer reads only XML, and Godot logs an error for a name with a colon.
        hints.push((IS_TRIGGER, PropertyValue::Bool(true)));
    }
    hints
}

/// All of an object's properties. A designer's own counts before a hint of the same name.
pub fn object_properties<'a>(object: &Object<'a>, notation: Notation) -> Vec<Property<'a>> {
    let mut all = properties(object.properties());
    let is_own = |name: &&str| all.iter().any(|property| property.name == *name);
    let is_no_fact = |name: &&str| object.marker.is_some() && object.fact(name).is_none();
    let shared = SHARED_NAMES.into_iter().filter(is_no_fact);
    let own: Vec<&str> = HINTS.into_iter().chain(shared).filter(is_own).collect();
    let mut added = hints(object, notation);
    added.retain(|(name, _)| !own.contains(name));
    if !own.is_empty() {
        added.push((OWN_NAMES, PropertyValue::String(own.join(",").into())));
    }
    all.extend(added.into_iter().map(|(name, value)| Property {
        name: name.into(),
        custom_type: None,
        value,
    }));
    all
}

/// Leaves the designer's own among the properties of an object that we exported. A value that we never write has been
/// set since, and stays. Returns those of [`SHARED_NAMES`] that are the designer's.
pub fn remove_hints(props: &mut Props) -> Vec<&'static str> {
    let own = props.remove(OWN_NAMES);
    let own = own.as_ref().and_then(Prop::as_text).unwrap_or_default();
    let is_own = |name: &&str| own.split(',').any(|kept| kept == *name);
    for name in HINTS {
        let is_ours = props.get(name).is_some_and(|value| {
            *value == Prop::Bool(true)
                || matches!(value.as_text(), Some("area" | "path" | "staticbody"))
        });
        if is_ours && !is_own(&name) {
            props.remove(name);
        }
    }
    SHARED_NAMES.into_iter().filter(is_own).collect()
}
