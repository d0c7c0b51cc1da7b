//! Properties as the `json` and `ron` exports hold them.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::prop::{Prop, Reference};

/// The kind of thing that a reference leads to, and its place in the export's list of those.
pub type ExportedTarget = Option<(&'static str, usize)>;

/// Some names with their values, and the function that follows their references.
pub struct ExportedProps<I, F>(pub I, pub F);

impl<'p, K, I, F> Serialize for ExportedProps<I, F>
where
    K: Serialize,
    I: IntoIterator<Item = (K, &'p Prop)> + Clone,
    F: Fn(&Reference) -> ExportedTarget,
{
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let props = self.0.clone().into_iter();
        to.collect_map(props.map(|(name, prop)| (name, PropRow(prop, &self.1))))
    }
}

struct PropRow<'a>(&'a Prop, &'a dyn Fn(&Reference) -> ExportedTarget);

fn one_field<S: Serializer>(
    to: S,
    name: &'static str,
    value: &impl Serialize,
) -> Result<S::Ok, S::Error> {
    let mut row = to.serialize_struct("Prop", 1)?;
    row.serialize_field(name, value)?;
    row.end()
}

impl Serialize for PropRow<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(prop, follow) = *self;
        match prop {
            Prop::Text(text) => text.serialize(to),
            Prop::Bool(holds) => holds.serialize(to),
            Prop::Int(number) => number.serialize(to),
            Prop::Float(number) => number.serialize(to),
            Prop::Colour(colour) => one_field(to, "colour", colour),
            Prop::File(path) => one_field(to, "file", path),
            Prop::Point(point) => one_field(to, "point", point),
            Prop::List(items) => to.collect_seq(items.iter().map(|item| PropRow(item, follow))),
            Prop::Enum { of, value } => {
                let mut row = to.serialize_struct("Prop", 2)?;
                row.serialize_field("enum", of)?;
                row.serialize_field("value", &PropRow(value, follow))?;
                row.end()
            }
            Prop::Class { of, members } => {
                let mut row = to.serialize_struct("Prop", 2)?;
                row.serialize_field("class", of)?;
                row.serialize_field("members", &ExportedProps(&**members, follow))?;
                row.end()
            }
            Prop::Reference(reference) => match follow(reference) {
                Some((kind, place)) => one_field(to, kind, &place),
                None => to.serialize_none(),
            },
        }
    }
}
