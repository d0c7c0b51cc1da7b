//! The canonical text of a level: one list item or map row a line.
//!
//! It is written directly because `ron` cannot give this layout and is fifty times slower on a large map.

use std::fmt::{self, Display, Formatter, Write};

use super::{
    Connect, DoorKind, DoorOdds, DoorOverride, DoorPlace, FORMAT, Level, Marker, MarkerKind,
    MarkerPlace, Room, Star, Within,
};
use crate::store::quoted;

impl Level {
    pub(crate) fn to_text(&self) -> String {
        fmt::from_fn(|f| self.write(f)).to_string()
    }

    fn write(&self, f: &mut Formatter) -> fmt::Result {
        let (size, decor) = (self.size(), self.looks.decor);
        let DoorOdds {
            archway,
            door,
            secret,
        } = self.door_odds;
        writeln!(
            f,
            "Level(\n    format: {FORMAT},\n    name: {},",
            quoted(&self.name)
        )?;
        writeln!(f, "    size: ({}, {}),", size.width, size.height)?;
        writeln!(
            f,
            "    seed: {},\n    decor_seed: {},",
            self.seed, decor.seed
        )?;
        writeln!(
            f,
            "    theme: {},\n    flowers: {},",
            quoted(&self.looks.theme),
            decor.flowers
        )?;
        writeln!(
            f,
            "    offset: {:?},\n    connect: {},",
            decor.offset, self.connect
        )?;
        writeln!(f, "    extra_links: {},", self.extra_links)?;
        writeln!(
            f,
            "    door_odds: (archway: {archway}, door: {door}, secret: {secret}),"
        )?;
        write_list(f, "rooms", self.rooms.iter())?;
        write_list(f, "doors", self.doors.iter())?;
        write_list(f, "markers", self.markers.iter())?;
        write_list(f, "checks", self.checks.iter().map(|check| quoted(check)))?;
        if !self.stars.is_empty() {
            write_list(f, "stars", self.stars.iter())?;
        }
        let row = |y| {
            let letters = self
                .paint
                .row(y)
                .iter()
                .map(|paint| paint.letter())
                .collect();
            format!("\"{}\"", String::from_utf8(letters).unwrap_or_default())
        };
        write_list(f, "paint", (0..size.height).map(row))?;
        writeln!(f, ")")
    }
}

fn write_list(
    f: &mut Formatter,
    name: &str,
    items: impl Iterator<Item = impl Display>,
) -> fmt::Result {
    let mut items = items.peekable();
    if items.peek().is_none() {
        return writeln!(f, "    {name}: [],");
    }
    writeln!(f, "    {name}: [")?;
    items.try_for_each(|item| writeln!(f, "        {item},"))?;
    writeln!(f, "    ],")
}

fn write_optional(f: &mut Formatter, name: &str, value: Option<impl Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(f, ", {name}: {value}"))
}

fn commas(items: impl Iterator<Item = impl Display>) -> String {
    let mut text = String::new();
    for (index, item) in items.enumerate() {
        let _ = write!(text, "{}{item}", if index > 0 { ", " } else { "" });
    }
    text
}

/// `["a", "b"]`
pub fn quoted_list<'a>(items: impl Iterator<Item = &'a str>) -> String {
    format!("[{}]", commas(items.map(quoted)))
}

impl Display for Connect {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Connect::Mixed(chance) => write!(f, "Mixed({chance})"),
            plain => write!(f, "{plain:?}"),
        }
    }
}

impl Display for Room {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "(id: {}", quoted(&self.id))?;
        write_optional(f, "name", self.name.as_deref().map(quoted))?;
        write_optional(f, "at", self.at)?;
        write_optional(f, "within", self.within)?;
        write!(f, ", shape: {}", self.shape)?;
        write_optional(f, "seed", self.seed)?;
        write_optional(f, "margin", Some(self.margin).filter(|&margin| margin > 0))?;
        write_optional(f, "gate", self.gate.as_ref().map(door_kind))?;
        f.write_str(")")
    }
}

impl Display for Within {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "({}, {}, {}, {})", self.0, self.1, self.2, self.3)
    }
}

fn door_kind(kind: &DoorKind) -> impl Display {
    fmt::from_fn(move |f| match kind {
        DoorKind::Locked(key) => write!(f, "Locked({})", quoted(key)),
        plain => write!(f, "{plain:?}"),
    })
}

impl Display for DoorPlace {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            DoorPlace::Between(a, b) => write!(f, "Between({}, {})", quoted(a), quoted(b)),
            DoorPlace::At(a, b) => write!(f, "At({a}, {b})"),
        }
    }
}

impl Display for DoorOverride {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "(place: {}, kind: {}", self.place, door_kind(&self.kind))?;
        write_optional(f, "open", self.open.then_some(true))?;
        f.write_str(")")
    }
}

impl Display for Marker {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match &self.kind {
            MarkerKind::Key(name) => write!(f, "(kind: Key({})", quoted(name))?,
            MarkerKind::Custom(name) => write!(f, "(kind: Custom({})", quoted(name))?,
            plain => write!(f, "(kind: {plain:?}")?,
        }
        match &self.place {
            MarkerPlace::At(x, y) => write!(f, ", place: At({x}, {y})")?,
            MarkerPlace::In(id) => write!(f, ", place: In({})", quoted(id))?,
        }
        write_optional(f, "count", Some(self.count).filter(|&count| count != 1))?;
        let props = self
            .props
            .iter()
            .map(|(key, value)| format!("{}: {}", quoted(key), quoted(value)));
        write_optional(
            f,
            "props",
            (!self.props.is_empty()).then(|| format!("{{{}}}", commas(props))),
        )?;
        f.write_str(")")
    }
}

impl Display for Star {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "(seed: {}", self.seed)?;
        write_optional(
            f,
            "note",
            (!self.note.is_empty()).then(|| quoted(&self.note)),
        )?;
        f.write_str(")")
    }
}
