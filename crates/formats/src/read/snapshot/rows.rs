//! The items of an export's lists, each checked against the layout that it belongs to.
//!
//! What the oldest exports lack has a default. What follows from other fields is read past.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::objects::{FigureRow, Places};
use hedgerow_core::grid::{Cell, Edge, Point, Size};
use hedgerow_core::layout::{
    CellKind, Door, Label, Layout, LinkState, Naming, Node, PlacedLink, PlacedMarker, PlacedPrefab,
    Referrer, Standing, middle_of,
};
use hedgerow_core::level::props::read_props;
use hedgerow_core::level::{
    DoorKind, MAX_WIDTH, Made, Marker, MarkerKind, MarkerType, Props, RoomIndex, ShapeKind, Text,
};
use hedgerow_core::store::{AtMost, quoted, whole};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoomRow {
    pub id: Text,
    name: Text,
    pub shape: String,
    #[serde(rename = "cells")]
    _cells: IgnoredAny,
    #[serde(default, rename = "suite")]
    _suite: IgnoredAny,
    #[serde(default)]
    tags: AtMost<Text>,
    #[serde(default, deserialize_with = "read_props")]
    pub props: Props,
    #[serde(default, rename = "bounds")]
    _bounds: IgnoredAny,
    prefab: Option<Text>,
    #[serde(default, deserialize_with = "whole")]
    turn: Option<u8>,
    #[serde(default, deserialize_with = "whole")]
    origin: Option<Cell>,
    source: Option<Text>,
    pattern: Option<Text>,
    #[serde(default, deserialize_with = "whole")]
    hops: Option<u32>,
    #[serde(default)]
    main_path: bool,
}

impl RoomRow {
    /// Gives the label of the row's room, which must be a listed one.
    pub fn label(&self) -> Result<Label, String> {
        let shape = ShapeKind::ALL.iter().find(|kind| kind.name() == self.shape);
        let shape = shape.ok_or_else(|| format!("there is no shape {}", quoted(&self.shape)))?;
        let id = self.id.clone();
        let name = self.name.clone();
        Ok(Label::new(id, name, *shape, &self.tags.0, &self.props).made_of(self.made()))
    }

    fn made(&self) -> Option<Arc<Made>> {
        Made::unless_listed(&self.id, self.source.clone()?, self.pattern.clone())
    }

    pub fn standing(&self) -> Standing {
        Standing {
            hops: self.hops,
            is_on_main_path: self.main_path,
        }
    }

    pub fn prefab(&self) -> Option<PlacedPrefab> {
        Some(PlacedPrefab {
            id: self.prefab.clone()?,
            tags: Vec::new(),
            props: Props::new(),
            turn: self.turn?,
            origin: self.origin?,
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DoorRow {
    #[serde(rename = "rooms", deserialize_with = "whole")]
    _rooms: [u32; 2],
    #[serde(deserialize_with = "whole")]
    cells: [Cell; 2],
    kind: String,
    key: Option<Text>,
    open: bool,
    #[serde(default = "one", deserialize_with = "whole")]
    width: u32,
    #[serde(default = "yes")]
    frame: bool,
    #[serde(default, deserialize_with = "whole")]
    from: Option<usize>,
    name: Option<Text>,
    #[serde(default, deserialize_with = "read_props")]
    pub props: Props,
}

fn one() -> u32 {
    1
}

fn yes() -> bool {
    true
}

impl DoorRow {
    /// The middle of its first edge, if its cells are neighbours.
    pub fn middle(&self) -> Point {
        Edge::between(self.cells[0], self.cells[1]).map_or(Point::ZERO, middle_of)
    }

    pub fn door(&self, layout: &Layout) -> Result<Door, String> {
        let [a, b] = self.cells;
        let edge = Edge::between(a, b)
            .filter(|&edge| layout.is_border(edge))
            .ok_or_else(|| format!("no two rooms meet between {a} and {b}"))?;
        if !(1..=MAX_WIDTH).contains(&self.width) {
            return Err(format!("a door's `width` runs from 1 to {MAX_WIDTH}"));
        }
        let kind = self.kind()?;
        let from = match (kind.has_direction(), self.from) {
            (true, Some(side @ (0 | 1))) => Some(usize::from(self.cells[side] != edge.cell)),
            (false, None) => None,
            _ => return Err("`from` is 0 or 1 for a one_way or a shortcut, and else null".into()),
        };
        let door = Door {
            width: self.width,
            frame: self.frame,
            naming: Naming::new(self.name.as_ref(), &self.props),
            from,
            ..Door::new(edge, layout.nodes_at(edge), kind, self.open)
        };
        if door.edges().any(|edge| layout.nodes_at(edge) != door.rooms) {
            return Err("it is wider than the border of its rooms runs straight".to_owned());
        }
        Ok(door)
    }

    fn kind(&self) -> Result<DoorKind, &'static str> {
        let is_it = |kind: &DoorKind| {
            kind.name() == self.kind && kind.key() == self.key.as_ref() && *kind != DoorKind::Sealed
        };
        let kinds = DoorKind::all(self.key.clone().unwrap_or_default());
        kinds.into_iter().find(is_it).ok_or(
            "a door is an archway, door, secret, locked, small_lock, one_way or shortcut, and has a key if it is \
             locked",
        )
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MarkerRow {
    kind: String,
    name: Option<Text>,
    #[serde(deserialize_with = "whole")]
    cell: Cell,
    #[serde(default, deserialize_with = "read_props")]
    props: Props,
    #[serde(default, deserialize_with = "whole")]
    room: Option<usize>,
    #[serde(default, deserialize_with = "whole")]
    size: Option<(i32, i32)>,
    #[serde(default, rename = "solid")]
    _solid: IgnoredAny,
    #[serde(default, rename = "fields")]
    _fields: IgnoredAny,
    own_name: Option<Text>,
    opens: Option<Text>,
    figure: Option<FigureRow>,
}

/// What the markers of one file are checked against.
pub struct MarkerRules<'a> {
    pub layout: &'a Layout,
    pub types: FxHashMap<&'a Text, &'a Arc<MarkerType>>,
}

impl MarkerRow {
    pub fn follow_references(&mut self, places: &mut Places) -> Result<(), String> {
        let from = Referrer {
            origin: self.cell,
            ..Referrer::default()
        };
        places.follow(&mut self.props, from)
    }

    pub fn marker(self, index: usize, rules: &MarkerRules) -> Result<PlacedMarker, String> {
        let layout = rules.layout;
        let cell = self.cell;
        let kind = self.kind()?;
        let can_hang = !kind.is_single() && layout.size().contains(cell);
        if layout.shown_kind(cell) == CellKind::Wall && !can_hang {
            return Err(format!("{cell} is not walkable"));
        }
        if kind.is_single() && layout.is_obstacle(cell) {
            return Err(format!("{cell} is an obstacle"));
        }
        let marker_type = match &kind {
            MarkerKind::Custom(name) => rules.types.get(name).copied(),
            _ => None,
        };
        let usual = marker_type.map_or(Size::new(1, 1), |marker_type| marker_type.size);
        let size = self.size.map_or(usual, |(w, h)| Size::new(w, h));
        if size != usual && size != Size::new(usual.height, usual.width) {
            return Err(format!("its size is {size}, and that of its type {usual}"));
        }
        if let Some(marker_type) = marker_type {
            marker_type.check_props(&self.props)?;
        }
        let room = room(self.room, layout)?;
        let listed = Marker {
            props: self.props,
            turned: size != usual,
            name: self.own_name,
            opens: self.opens,
            figure: self.figure.map(FigureRow::figure).transpose()?,
            ..Marker::at(kind, cell)
        };
        listed.check_figure()?;
        Ok(PlacedMarker {
            room,
            ..PlacedMarker::new(cell, Arc::new(listed), index).of_type(marker_type)
        })
    }

    fn kind(&self) -> Result<MarkerKind, &'static str> {
        let is_it =
            |kind: &MarkerKind| kind.word() == self.kind && kind.name() == self.name.as_ref();
        let name = self.name.clone().unwrap_or_default();
        let kinds = MarkerKind::all(name.clone(), name);
        kinds.into_iter().find(is_it).ok_or(
            "a marker is a start, exit, key, small_key, rat or custom, and has a name if it is a key or custom",
        )
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LinkRow {
    #[serde(deserialize_with = "whole")]
    from: usize,
    #[serde(deserialize_with = "whole")]
    to: usize,
    made: bool,
    broken: bool,
    #[serde(default, deserialize_with = "whole")]
    length: Option<u32>,
    #[serde(default, deserialize_with = "whole")]
    hall: Option<usize>,
    #[serde(default = "one", deserialize_with = "whole")]
    width: u32,
    name: Option<Text>,
    #[serde(default, deserialize_with = "read_props")]
    pub props: Props,
}

impl LinkRow {
    pub fn link(&self, layout: &Layout) -> Result<PlacedLink, String> {
        let last = self.from.max(self.to);
        if last >= layout.listed_count() {
            return Err(format!("there is no listed room {last}"));
        }
        if !(1..=MAX_WIDTH).contains(&self.width) {
            return Err(format!("a link's `width` runs from 1 to {MAX_WIDTH}"));
        }
        let state = match (self.made, self.broken) {
            (true, true) => return Err("it cannot be both made and broken".to_owned()),
            (true, false) => LinkState::Made,
            (false, true) => LinkState::Broken,
            (false, false) => LinkState::LeftOut,
        };
        Ok(PlacedLink {
            length: self.length,
            width: self.width,
            naming: Naming::new(self.name.as_ref(), &self.props),
            hall: room(self.hall, layout)?,
            ..PlacedLink::new([self.from, self.to].map(RoomIndex::new), state)
        })
    }
}

fn room(index: Option<usize>, layout: &Layout) -> Result<Option<Node>, String> {
    match index {
        Some(index) if index >= layout.room_count() => Err(format!("there is no room {index}")),
        _ => Ok(index.map(Node::new)),
    }
}
