//! The values of an entity's or a level's fields, as typed properties.

use serde::Deserialize;

use crate::read::json::{Json, Part, Real};
use crate::read::spelling::{number, whole_number};
use hedgerow_core::grid::Point;
use hedgerow_core::level::props::read_props;
use hedgerow_core::level::{Prop, Props, Reference, Rgba, Text};
use hedgerow_core::store::{AtMost, Error};

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"), expecting = "a field")]
pub struct FieldInstance<'a> {
    #[serde(default, rename = "__identifier")]
    pub name: String,
    #[serde(default, rename = "__type")]
    kind: String,
    #[serde(rename = "__value")]
    value: Option<Part<'a>>,
    #[serde(rename = "defUid")]
    pub uid: Option<i64>,
    /// What has been set in the editor.
    #[serde(rename = "realEditorValues")]
    set: Option<Part<'a>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a point")]
struct GridPoint {
    cx: Real,
    cy: Real,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a reference")]
struct EntityRef {
    entity_iid: Text,
}

/// Gives the place on the map of the middle of a square of a layer's grid.
pub type PlaceOf<'a> = &'a dyn Fn([f64; 2]) -> Point;

impl<'a> FieldInstance<'a> {
    /// None for a field that is null, unless it is a reference. A reference has the `iid` of its entity.
    pub fn prop(&self, json: Json<'a>, place_of: PlaceOf) -> Result<Option<Prop>, Error> {
        let Some(item_kind) = self
            .kind
            .strip_prefix("Array<")
            .and_then(|rest| rest.strip_suffix('>'))
        else {
            return one(json, &self.kind, self.value, place_of);
        };
        let mut items = Vec::new();
        if let Some(list) = self.value {
            for item in json.parse::<AtMost<Option<Part>>>(list)?.0 {
                // An empty item keeps its place, since a game may count on the places of those after it.
                items
                    .push(one(json, item_kind, item, place_of)?.unwrap_or(Reference::Unset.into()));
            }
        }
        Ok(Some(Prop::List(items)))
    }

    /// Whether nothing is set in a field of a type that has a default in place of null.
    pub fn is_unset(&self) -> bool {
        matches!(&*self.kind, "Bool" | "Color") && self.set.is_some_and(|set| !set.0.contains('{'))
    }

    /// Our export writes a value that LDtk has no type for as text of several lines, which holds its JSON.
    pub fn spelt_out(&self) -> Option<Prop> {
        let text = self.value.filter(|_| self.kind == "Multilines")?.to_text();
        let wrapped = format!("{{\"\":{text}}}");
        read_props(&mut serde_json::Deserializer::from_str(&wrapped))
            .ok()?
            .remove("")
    }
}

fn one<'a>(
    json: Json<'a>,
    kind: &str,
    value: Option<Part<'a>>,
    place_of: PlaceOf,
) -> Result<Option<Prop>, Error> {
    let Some(value) = value else {
        return Ok((kind == "EntityRef").then_some(Reference::Unset.into()));
    };
    let text = value.to_text();
    let typed = match kind.split_once('.').unwrap_or((kind, "")) {
        ("Int", _) => whole_number(&text).map(Prop::Int),
        ("Float", _) => number(&text).map(Prop::Float),
        ("Bool", _) => number(&text).map(|number| Prop::Bool(number != 0.0)),
        ("Color", _) => Rgba::parse(&text).map(Prop::Colour),
        ("FilePath", _) => Some(Prop::File(text.as_str().into())),
        ("LocalEnum" | "ExternEnum" | "Enum", of) => Some(Prop::Enum {
            of: of.into(),
            value: Box::new(text.as_str().into()),
        }),
        ("Point", _) => {
            let GridPoint { cx, cy } = json.parse(value)?;
            Some(Prop::Point(place_of([cx.0, cy.0])))
        }
        ("EntityRef", _) => {
            Some(Reference::Marker(json.parse::<EntityRef>(value)?.entity_iid).into())
        }
        ("Tile", _) => {
            let numbers = json.entries(value)?.into_iter();
            let members: Props = numbers
                .filter_map(|(name, it)| Some((name, Prop::Int(whole_number(it.0)?))))
                .collect();
            Some(Prop::Class {
                of: "Tile".into(),
                members: Box::new(members),
            })
        }
        _ => None,
    };
    Ok(Some(typed.unwrap_or(Prop::Text(text))))
}
