//! The canonical text of a level: one list item or map row a line.
//!
//! It is written directly because `ron` cannot give this layout and is fifty times slower on a large map. The common
//! fields are always there, and the others only where they differ from their defaults.

use std::fmt::{self, Display, Formatter};

use super::{
    Amount, Colour, Connect, DoorKind, DoorOdds, DoorOverride, DoorPlace, Marker, MarkerKind,
    MarkerPlace, Props, Room, Spot, Star, Within,
};
use super::{GroundLayer, LEVEL_VERSION, Level, List};
use crate::chance::Chance;
use crate::store::quoted;

const INDENT: &str = "    ";

impl Level {
    pub fn to_text(&self) -> String {
        fmt::from_fn(|f| self.write(f)).to_string()
    }

    fn write(&self, f: &mut Formatter) -> fmt::Result {
        let size = self.size();
        let has_map = !self.is_only_a_kit();
        writeln!(f, "Level(")?;
        write_field(f, "format", LEVEL_VERSION)?;
        write_field(f, "name", quoted(&self.settings.name))?;
        if has_map {
            write_field(f, "size", pair((size.width, size.height)))?;
        }
        self.write_settings(f)?;
        write_list_if_any(f, "grounds", &self.definitions.grounds)?;
        write_list_if_any(f, "marker_types", &self.definitions.marker_types)?;
        write_list_if_any(f, "prefabs", &self.definitions.prefabs)?;
        write_list_if_any(f, "renamed", &self.renamed)?;
        write_list(f, "rooms", self.graph.rooms.iter())?;
        write_list_if_any(f, "links", &self.graph.links)?;
        write_list(f, "doors", self.graph.doors.iter())?;
        write_list_if_any(f, "patches", &self.graph.patches)?;
        write_list(f, "markers", self.graph.markers.iter())?;
        write_list(f, "checks", self.checks.iter().map(|check| quoted(check)))?;
        write_list_if_any(f, "stars", &self.stars)?;
        if has_map {
            write_list(f, "paint", (0..size.height).map(|y| self.paint_row(y)))?;
        }
        if self.layers.ground != GroundLayer::default() {
            write_field(f, "ground", self.layers.ground.written(size, 1))?;
        }
        writeln!(f, ")")
    }

    fn write_settings(&self, f: &mut Formatter) -> fmt::Result {
        let decor = self.settings.looks.decor;
        write_field(f, "seed", self.settings.seed)?;
        write_field(f, "decor_seed", decor.seed)?;
        write_field(f, "theme", quoted(&self.settings.looks.theme))?;
        write_field(f, "flowers", decor.flowers)?;
        write_field(f, "offset", pair(decor.offset))?;
        write_field(f, "connect", self.settings.connect)?;
        write_field(f, "extra_links", self.settings.extra_links)?;
        write_field(f, "door_odds", self.settings.door_odds)?;
        if let Some(width) = self.settings.corridor_width {
            write_field(f, "corridor_width", width)?;
        }
        if self.settings.door_width != 1 {
            write_field(f, "door_width", self.settings.door_width)?;
        }
        if self.settings.vary_prefabs {
            write_field(f, "vary_prefabs", true)?;
        }
        if let Some(next) = &self.settings.next {
            write_field(f, "next", quoted(next))?;
        }
        if !self.settings.uses.is_empty() {
            write_field(f, "uses", quoted_list(&self.settings.uses))?;
        }
        Ok(())
    }

    fn paint_row(&self, y: i32) -> String {
        let letters: Vec<u8> = self
            .layers
            .paint
            .row(y)
            .iter()
            .map(|paint| paint.letter())
            .collect();
        format!("\"{}\"", String::from_utf8_lossy(&letters))
    }
}

fn write_field(f: &mut Formatter, name: &str, value: impl Display) -> fmt::Result {
    writeln!(f, "{INDENT}{name}: {value},")
}

fn write_list(f: &mut Formatter, name: &str, items: impl Iterator<Item: Display>) -> fmt::Result {
    write!(f, "{INDENT}{name}: ")?;
    write_lines(f, items, 1)?;
    writeln!(f, ",")
}

fn write_list_if_any(f: &mut Formatter, name: &str, list: &List<impl Display>) -> fmt::Result {
    if list.is_empty() {
        return Ok(());
    }
    write_list(f, name, list.iter())
}

/// Writes a list with a line for each item. It begins on a line that is indented `depth` times.
pub fn write_lines(
    f: &mut Formatter,
    items: impl Iterator<Item: Display>,
    depth: usize,
) -> fmt::Result {
    let mut items = items.peekable();
    if items.peek().is_none() {
        return f.write_str("[]");
    }
    let indent = INDENT.repeat(depth);
    writeln!(f, "[")?;
    for item in items {
        writeln!(f, "{indent}{INDENT}{item},")?;
    }
    write!(f, "{indent}]")
}

/// Writes a list item: `(id: "den", margin: 1)`.
pub struct Fields<'a, 'f>(&'a mut Formatter<'f>);

impl<'a, 'f> Fields<'a, 'f> {
    /// How often an item of one of the level's lists is indented.
    pub const DEPTH: usize = 2;

    pub fn begin(
        f: &'a mut Formatter<'f>,
        name: &str,
        value: impl Display,
    ) -> Result<Self, fmt::Error> {
        write!(f, "({name}: {value}")?;
        Ok(Self(f))
    }

    pub fn add(&mut self, name: &str, value: impl Display) -> fmt::Result {
        write!(self.0, ", {name}: {value}")
    }

    pub fn add_if(&mut self, is_wanted: bool, name: &str, value: impl Display) -> fmt::Result {
        self.add_some(name, is_wanted.then_some(value))
    }

    pub fn add_some(&mut self, name: &str, value: Option<impl Display>) -> fmt::Result {
        match value {
            Some(value) => self.add(name, value),
            None => Ok(()),
        }
    }

    /// Adds a list with a line for each of its items.
    pub fn add_lines(&mut self, name: &str, items: impl Iterator<Item: Display>) -> fmt::Result {
        write!(self.0, ", {name}: ")?;
        write_lines(self.0, items, Self::DEPTH)
    }

    pub fn end(self) -> fmt::Result {
        self.0.write_str(")")
    }
}

fn write_with_commas(f: &mut Formatter, items: impl IntoIterator<Item: Display>) -> fmt::Result {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            f.write_str(", ")?;
        }
        item.fmt(f)?;
    }
    Ok(())
}

/// `[1, 2]`
pub fn list(items: impl IntoIterator<Item: Display> + Clone) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_str("[")?;
        write_with_commas(f, items.clone())?;
        f.write_str("]")
    })
}

/// `["a", "b"]`
pub fn quoted_list(items: &[impl AsRef<str>]) -> impl Display {
    list(items.iter().map(|item| quoted(item.as_ref())))
}

fn pair((x, y): (i32, i32)) -> impl Display {
    fmt::from_fn(move |f| write!(f, "({x}, {y})"))
}

pub fn colour((red, green, blue): Colour) -> impl Display {
    fmt::from_fn(move |f| write!(f, "({red}, {green}, {blue})"))
}

/// `{"gold": Int(12)}`
pub fn map<K: AsRef<str>, V: Display>(
    entries: impl IntoIterator<Item = (K, V)> + Clone,
) -> impl Display {
    fmt::from_fn(move |f| {
        let entry = |(key, value): (K, V)| format!("{}: {value}", quoted(key.as_ref()));
        f.write_str("{")?;
        write_with_commas(f, entries.clone().into_iter().map(entry))?;
        f.write_str("}")
    })
}

fn props(props: &Props) -> impl Display {
    map(props.iter().map(|(key, value)| (key, quoted(value))))
}

pub fn door_kind(kind: &DoorKind) -> impl Display {
    fmt::from_fn(move |f| match kind {
        DoorKind::Locked(key) => write!(f, "Locked({})", quoted(key)),
        plain => write!(f, "{plain:?}"),
    })
}

fn marker_kind(kind: &MarkerKind) -> impl Display {
    fmt::from_fn(move |f| match kind {
        MarkerKind::Key(name) => write!(f, "Key({})", quoted(name)),
        MarkerKind::Custom(name) => write!(f, "Custom({})", quoted(name)),
        plain => write!(f, "{plain:?}"),
    })
}

impl Display for Connect {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Connect::Mixed(chance) => write!(f, "Mixed({chance})"),
            plain => write!(f, "{plain:?}"),
        }
    }
}

impl Display for DoorOdds {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "archway", self.archway)?;
        fields.add("door", self.door)?;
        fields.add("secret", self.secret)?;
        fields.end()
    }
}

impl Display for Room {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "id", quoted(&self.id))?;
        fields.add_some("name", self.name.as_deref().map(quoted))?;
        fields.add_some("at", self.at)?;
        fields.add_some("within", self.within)?;
        fields.add("shape", &self.shape)?;
        fields.add_some("turn", self.turn)?;
        fields.add_some("seed", self.seed)?;
        fields.add_if(self.margin > 0, "margin", self.margin)?;
        fields.add_some("gate", self.gate.as_ref().map(door_kind))?;
        fields.add_some("chance", self.chance)?;
        fields.add_some("ground", self.ground.as_deref().map(quoted))?;
        fields.add_if(!self.tags.is_empty(), "tags", quoted_list(&self.tags))?;
        fields.add_if(!self.props.is_empty(), "props", props(&self.props))?;
        fields.add_some("graph_at", self.graph_at.map(pair))?;
        fields.end()
    }
}

impl Display for Within {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Within(x, y, width, height) = self;
        write!(f, "({x}, {y}, {width}, {height})")
    }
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
        let mut fields = Fields::begin(f, "place", &self.place)?;
        fields.add("kind", door_kind(&self.kind))?;
        fields.add_if(self.open, "open", true)?;
        fields.add_some("width", self.width)?;
        fields.add_if(!self.frame, "frame", false)?;
        fields.end()
    }
}

impl Display for MarkerPlace {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            MarkerPlace::At(x, y) => write!(f, "At({x}, {y})"),
            MarkerPlace::In(id) => write!(f, "In({})", quoted(id)),
            MarkerPlace::Each(name) => write!(f, "Each({})", quoted(name)),
            MarkerPlace::Inside => f.write_str("Inside"),
        }
    }
}

impl Display for Marker {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "kind", marker_kind(&self.kind))?;
        fields.add("place", &self.place)?;
        fields.add_if(self.count != Amount::one(), "count", self.count)?;
        fields.add_if(self.chance != Chance::ALWAYS, "chance", self.chance)?;
        fields.add_if(
            self.spot != Spot::Anywhere,
            "spot",
            format_args!("{:?}", self.spot),
        )?;
        fields.add_if(self.apart > 0, "apart", self.apart)?;
        fields.add_if(self.from_doors > 0, "from_doors", self.from_doors)?;
        fields.add_if(self.turned, "turned", true)?;
        fields.add_if(!self.props.is_empty(), "props", props(&self.props))?;
        fields.end()
    }
}

impl Display for Star {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "seed", self.seed)?;
        fields.add_if(!self.note.is_empty(), "note", quoted(&self.note))?;
        fields.end()
    }
}
