//! Reads properties from a level, or from a `json` or `ron` export. Limits are applied before memory is taken.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::colour::Rgba;
use super::prop::{Prop, Props, Reference, too_deep};
use crate::level::values::Text;
use crate::store::bounded::{MAX_ITEMS, unique_map_with};
use crate::store::quoted;

const FIELDS: &[&str] = &[
    "colour", "file", "enum", "value", "class", "members", "point", "marker", "door", "door_at",
    "room",
];

pub fn read_props<'de, D: Deserializer<'de>>(from: D) -> Result<Props, D::Error> {
    let reader = PropReader {
        depth: 0,
        inner_values: &Cell::new(0),
    };
    unique_map_with(from, reader)
}

#[derive(Clone, Copy)]
struct PropReader<'a> {
    depth: usize,
    /// How many values the lists and classes of one owner have held so far.
    inner_values: &'a Cell<usize>,
}

impl PropReader<'_> {
    fn inner(self) -> Self {
        Self {
            depth: self.depth + 1,
            ..self
        }
    }

    /// The value that a field such as `colour` begins.
    fn of_field<'de, A: MapAccess<'de>>(self, field: &str, map: &mut A) -> Result<Prop, A::Error> {
        // An export refers to things by their places in its lists.
        let name = |map: &mut A| match map.next_value_seed(self)? {
            Prop::Text(name) => Ok(Text::from(name)),
            Prop::Int(place) => Ok(place.to_string().into()),
            _ => Err(de::Error::custom(format!(
                "`{field}` needs a name in quotes"
            ))),
        };
        let second = |map: &mut A, wanted: &'static str| match map.next_key::<String>()? {
            Some(found) if found == wanted => Ok(()),
            _ => Err(de::Error::custom(format!(
                "`{wanted}` must follow `{field}`"
            ))),
        };
        Ok(match field {
            "colour" => {
                let text: String = map.next_value()?;
                let wrong = || format!("{} is not a colour such as \"#ff8800\"", quoted(&text));
                Prop::Colour(Rgba::parse(&text).ok_or_else(|| de::Error::custom(wrong()))?)
            }
            "file" => Prop::File(map.next_value()?),
            "enum" => {
                let of = map.next_value()?;
                second(map, "value")?;
                let value = Box::new(map.next_value_seed(self)?);
                Prop::Enum { of, value }
            }
            "class" => {
                let of = map.next_value()?;
                second(map, "members")?;
                let members = Box::new(map.next_value_seed(Members(self.inner()))?);
                Prop::Class { of, members }
            }
            "point" => Prop::Point(map.next_value()?),
            "marker" => Reference::Marker(name(map)?).into(),
            "door" => Reference::Door(name(map)?).into(),
            "door_at" => Reference::DoorAt(map.next_value()?).into(),
            "room" => match name(map)? {
                id if id.is_empty() => Reference::OwnRoom.into(),
                id => Reference::Room(id).into(),
            },
            _ => return Err(de::Error::unknown_field(field, FIELDS)),
        })
    }
}

struct Members<'a>(PropReader<'a>);

impl<'de> DeserializeSeed<'de> for Members<'_> {
    type Value = Props;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Props, D::Error> {
        unique_map_with(from, self.0)
    }
}

impl<'de> DeserializeSeed<'de> for PropReader<'_> {
    type Value = Prop;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Prop, D::Error> {
        if self.depth > Prop::MAX_DEPTH {
            return Err(de::Error::custom(too_deep()));
        }
        let count = self.inner_values.get() + usize::from(self.depth > 0);
        if count > MAX_ITEMS {
            let cause = "these lists and classes hold more values than the limit of 1,000,000";
            return Err(de::Error::custom(cause));
        }
        self.inner_values.set(count);
        from.deserialize_option(self)
    }
}

impl<'de> Visitor<'de> for PropReader<'_> {
    type Value = Prop;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text in quotes, a number, true, false, a list, or a value such as (colour: \"#ff8800\")")
    }

    fn visit_str<E>(self, text: &str) -> Result<Prop, E> {
        Ok(text.into())
    }

    fn visit_bool<E>(self, holds: bool) -> Result<Prop, E> {
        Ok(Prop::Bool(holds))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Prop, E> {
        Ok(Prop::Int(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Prop, E> {
        let too_large = |_| E::custom(format!("{number} is too large for a whole number"));
        i64::try_from(number).map(Prop::Int).map_err(too_large)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Prop, E> {
        if !number.is_finite() {
            return Err(E::custom(format!("{number} is not a finite number")));
        }
        Ok(Prop::Float(number))
    }

    fn visit_none<E>(self) -> Result<Prop, E> {
        Ok(Reference::Unset.into())
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<Prop, D::Error> {
        from.deserialize_any(self)
    }

    /// RON gives any bare word as a unit, and that is most likely text without its quotes.
    fn visit_unit<E: de::Error>(self) -> Result<Prop, E> {
        Err(E::custom("a property's text needs quotes round it"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Prop, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self.inner())? {
            items.push(item);
        }
        Ok(Prop::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Prop, A::Error> {
        let Some(field) = map.next_key::<String>()? else {
            return Err(de::Error::invalid_length(0, &self));
        };
        let value = self.of_field(&field, &mut map)?;
        match map.next_key::<String>()? {
            Some(more) => Err(de::Error::custom(format!(
                "`{more}` cannot stand beside `{field}`"
            ))),
            None => Ok(value),
        }
    }
}
