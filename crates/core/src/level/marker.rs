//! Markers as the designer lists them, each with the rule that places it.

use std::fmt;
use std::fmt::{Display, Formatter};

use serde::{Deserialize, Deserializer};

use super::limits::{Budget, items_with_parts};
use super::marker_kind::marker_kind;
use super::props::{count_values, has_points, move_points, props, read_props};
use super::syntax::Fields;
use super::{
    Amount, Any, Depths, List, MarkerFigure, MarkerKind, MarkerPlace, MarkerShape, MarkerType,
    PerDepth, Props, Text, Tile, plain_key, values,
};
use crate::chance::Chance;
use crate::grid::{Cell, Point, Size, Turn};
use crate::store::{MAX_ITEMS, quoted, whole};

/// A marker as the designer listed it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Marker {
    pub kind: MarkerKind,
    pub place: MarkerPlace,
    /// How many, or with a table the budget.
    #[serde(default = "Amount::one")]
    pub count: Amount,
    #[serde(default)]
    pub per_depth: PerDepth,
    #[serde(default)]
    pub depths: Depths,
    /// The ground that it must stand on.
    pub on: Option<Text>,
    /// Keeps `Each` and `Any` to the rooms that answer to this name too. A pattern's markers get that of their copy.
    pub inside: Option<Text>,
    /// The chance that a room gets any.
    #[serde(default = "values::always")]
    pub chance: Chance,
    #[serde(default)]
    pub spot: Spot,
    /// The least distance from the others of this item in its room.
    #[serde(default, deserialize_with = "whole")]
    pub apart: u32,
    /// The least distance from the cells of its room that have a door or a tunnel's mouth.
    #[serde(default, deserialize_with = "whole")]
    pub from_doors: u32,
    /// Whether the sides of its type's size are swapped.
    #[serde(default)]
    pub turned: bool,
    #[serde(default, deserialize_with = "read_props")]
    pub props: Props,
    /// What references know it by.
    pub id: Option<Text>,
    /// Its own name, which it need not have to itself.
    pub name: Option<Text>,
    /// The name of the key that it is, besides whatever else it is.
    pub opens: Option<Text>,
    /// Without one it is just its cells.
    pub figure: Option<Box<MarkerFigure>>,
    /// With this, a marker `In` a room has a cell there, and is left out on the seeds on which that touch-up sleeps.
    pub touch_up: Option<TouchUpSpot>,
}

/// Where a marker stands in a touch-up of its room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TouchUpSpot {
    #[serde(deserialize_with = "whole")]
    pub number: u32,
    #[serde(deserialize_with = "whole")]
    pub at: Cell,
}

impl Display for TouchUpSpot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "number", self.number)?;
        fields.add("at", self.at)?;
        fields.end()
    }
}

impl Marker {
    /// The cells that it takes as one of a type.
    pub fn size(&self, marker_type: &MarkerType) -> Size {
        let Size { width, height } = marker_type.size;
        if self.turned {
            Size::new(height, width)
        } else {
            Size::new(width, height)
        }
    }

    /// Its count at a depth.
    pub fn count_at(&self, depth: u32) -> Amount {
        self.per_depth.added_to(self.count, depth)
    }

    /// The cell that it stands on on every seed. One that hangs on a wall stands on none.
    pub fn certain_cell(&self) -> Option<Cell> {
        let is_certain = self.chance == Chance::ALWAYS && self.spot != Spot::OnWall;
        self.place.cell().filter(|_| is_certain)
    }

    /// The names of the locks that it opens.
    pub fn keys(&self) -> impl Iterator<Item = &Text> + Clone {
        let of_kind = match &self.kind {
            MarkerKind::Key(name) => Some(name),
            _ => None,
        };
        let more = self.opens.as_ref().filter(|&name| Some(name) != of_kind);
        of_kind.into_iter().chain(more)
    }

    /// Whether a level cannot be played without it, so that other furniture makes way for it.
    pub fn is_essential(&self) -> bool {
        match self.kind {
            MarkerKind::Start | MarkerKind::Exit | MarkerKind::Key(_) | MarkerKind::SmallKey => {
                true
            }
            MarkerKind::Rat | MarkerKind::Custom(_) | MarkerKind::Table(_) => self.opens.is_some(),
        }
    }

    /// Whether it stays on its cell whatever is there, as an artist's objects do, unless its type is solid.
    pub fn stands_anywhere(&self) -> bool {
        let is_custom = matches!(self.kind, MarkerKind::Custom(_));
        is_custom && self.figure.is_some() && self.has_own_cell()
    }

    /// Whether it was put on a cell, of the map or of its room, and so has no rule.
    pub fn has_own_cell(&self) -> bool {
        self.place.cell().is_some() || self.touch_up.is_some()
    }

    /// Whether it is a path or a zone without a tile. Unless it has a type, only the editor draws it, as a line.
    pub fn is_a_line(&self) -> bool {
        let has_line =
            |figure: &MarkerFigure| figure.shape != MarkerShape::Point && figure.tile.is_none();
        matches!(self.kind, MarkerKind::Custom(_)) && self.figure.as_deref().is_some_and(has_line)
    }

    /// What people call it: its own name, or else that of its kind.
    pub fn label(&self) -> &str {
        let of_kind = match &self.kind {
            MarkerKind::Key(key) => Some(plain_key(key)),
            kind => kind.name().map(|name| &**name),
        };
        let name = self
            .name
            .as_deref()
            .into_iter()
            .chain(of_kind)
            .find(|name| !name.is_empty());
        match (name, &self.figure) {
            (Some(name), _) => name,
            (None, Some(figure)) if self.kind.name().is_some() => figure.shape.word(),
            (None, _) => self.kind.word(),
        }
    }

    /// The tile that it is drawn as.
    pub fn tile(&self) -> Option<&Tile> {
        self.figure.as_ref()?.tile.as_ref()
    }

    /// Whether a turn changes more than its place.
    pub fn has_geometry(&self) -> bool {
        self.figure.is_some() || has_points(&self.props)
    }

    /// Turns its figure and the points in its properties with the cells that it takes, which have the size `cells`.
    pub fn turn_geometry(&mut self, turn: Turn, cells: Size) {
        if let Some(figure) = &mut self.figure {
            figure.turn(turn, cells);
        }
        move_points(&mut self.props, |point| turn.point(point, cells));
    }

    /// Counts its figure and the points in its properties from another cell, so that they stay where they are.
    pub fn count_geometry_from(&mut self, old: Cell, new: Cell) {
        let shift = Point::from(old) - new.into();
        if let Some(figure) = &mut self.figure {
            figure.offset = figure.offset + shift;
        }
        move_points(&mut self.props, |point| point + shift);
    }

    /// How many values and points it holds, for the limits.
    pub(super) fn part_count(&self) -> usize {
        count_values(&self.props)
            + self.place.any().map_or(0, Any::part_count)
            + self.figure.as_ref().map_or(0, |figure| figure.part_count())
    }

    /// For a sentence: `key "brass"`, or `marker "lever"` and its own name.
    pub fn phrase(&self) -> impl fmt::Display {
        fmt::from_fn(move |f| match &self.name {
            Some(name) => write!(f, "{} named {}", self.kind.phrase(), quoted(name)),
            None => self.kind.phrase().fmt(f),
        })
    }
}

impl Marker {
    pub fn new(kind: MarkerKind, place: MarkerPlace) -> Self {
        Self {
            kind,
            place,
            count: Amount::one(),
            per_depth: PerDepth::default(),
            depths: Depths::ALL,
            on: None,
            inside: None,
            chance: Chance::ALWAYS,
            spot: Spot::Anywhere,
            apart: 0,
            from_doors: 0,
            turned: false,
            props: Props::new(),
            id: None,
            name: None,
            opens: None,
            figure: None,
            touch_up: None,
        }
    }

    pub fn at(kind: MarkerKind, cell: Cell) -> Self {
        Self::new(kind, cell.into())
    }

    /// Gives it another place, and drops the rules that mean nothing there.
    pub fn move_to(&mut self, place: MarkerPlace) {
        if !matches!(place, MarkerPlace::Each(_) | MarkerPlace::Any(_)) {
            self.inside = None;
        }
        if place != self.place || place.room().is_none() {
            self.touch_up = None;
        }
        if place.cell().is_some() || self.touch_up.is_some() {
            self.count = Amount::one();
            self.per_depth = PerDepth::default();
            self.on = None;
            self.apart = 0;
            self.from_doors = 0;
            if self.spot != Spot::OnWall {
                self.spot = Spot::Anywhere;
            }
        }
        self.place = place;
    }
}

/// Which cells of its room a marker may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum Spot {
    #[default]
    Anywhere,
    ByWall,
    Corner,
    /// With 8 walkable cells around.
    Open,
    /// Farthest from the room's edge.
    Middle,
    /// The wall cell north of one of the room's. With `At`, the cell is the wall itself.
    OnWall,
}

impl Spot {
    pub const ALL: [Spot; 6] = [
        Spot::Anywhere,
        Spot::ByWall,
        Spot::Corner,
        Spot::Open,
        Spot::Middle,
        Spot::OnWall,
    ];
}

impl Display for Marker {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "kind", marker_kind(&self.kind))?;
        fields.add_some("id", self.id.as_deref().map(quoted))?;
        fields.add_some("name", self.name.as_deref().map(quoted))?;
        fields.add("place", &self.place)?;
        fields.add_some("inside", self.inside.as_deref().map(quoted))?;
        fields.add_some("touch_up", self.touch_up)?;
        fields.add_if(self.count != Amount::one(), "count", self.count)?;
        fields.add_some("per_depth", self.per_depth.if_any())?;
        fields.add_some("depths", self.depths.if_limited())?;
        fields.add_if(self.chance != Chance::ALWAYS, "chance", self.chance)?;
        fields.add_if(
            self.spot != Spot::Anywhere,
            "spot",
            format_args!("{:?}", self.spot),
        )?;
        fields.add_some("on", self.on.as_deref().map(quoted))?;
        fields.add_if(self.apart > 0, "apart", self.apart)?;
        fields.add_if(self.from_doors > 0, "from_doors", self.from_doors)?;
        fields.add_if(self.turned, "turned", true)?;
        fields.add_some("opens", self.opens.as_deref().map(quoted))?;
        fields.add_some("figure", self.figure.as_ref())?;
        fields.add_if(!self.props.is_empty(), "props", props(&self.props))?;
        fields.end()
    }
}

pub fn read_markers<'de, D: Deserializer<'de>>(from: D) -> Result<List<Marker>, D::Error> {
    items_with_parts(from, MAX_ITEMS, Budget::MARKER_PROPS, Marker::part_count)
}
