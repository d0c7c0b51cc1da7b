//! The figures and references of an export's items.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use hedgerow_core::grid::Point;
use hedgerow_core::layout::{Layout, Referrer};
use hedgerow_core::level::props::{check_props, edit_references};
use hedgerow_core::level::{
    Flips, Font, MarkerFigure, MarkerShape, ObjectLayerLook, Props, Reference, Text, Tile,
};
use hedgerow_core::store::{AtMost, quoted, whole};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FigureRow {
    shape: String,
    offset: Point,
    size: Point,
    points: AtMost<Point>,
    rotation: f64,
    tile: Option<TileRow>,
    layer: Option<Text>,
    hidden: bool,
    layer_look: Option<Arc<ObjectLayerLook>>,
    font: Option<Arc<Font>>,
    #[serde(default)]
    origin: Point,
    #[serde(default)]
    tags: AtMost<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TileRow {
    tileset: Text,
    #[serde(deserialize_with = "whole")]
    id: u32,
    flip_x: bool,
    flip_y: bool,
    flip_diagonal: bool,
}

impl FigureRow {
    pub fn figure(self) -> Result<Box<MarkerFigure>, String> {
        let shape = MarkerShape::ALL
            .into_iter()
            .find(|shape| shape.word() == self.shape);
        let figure = MarkerFigure {
            shape: shape.ok_or_else(|| format!("a figure has no shape {}", quoted(&self.shape)))?,
            offset: self.offset,
            size: self.size,
            points: self.points.0,
            rotation: self.rotation,
            tile: self.tile.map(|row| Tile {
                set: row.tileset,
                id: row.id,
                flips: Flips::new(row.flip_x, row.flip_y, row.flip_diagonal),
            }),
            layer: self.layer,
            hidden: self.hidden,
            layer_look: self.layer_look,
            font: self.font,
            origin: self.origin,
            tags: self.tags.0,
        };
        figure.validate()?;
        Ok(Box::new(figure))
    }
}

/// An export refers to things by their places in its lists. This turns those places into the names that a layout uses.
pub struct Places {
    /// The id of each listed room.
    pub rooms: Vec<Text>,
    /// The middle of each door's first edge.
    pub doors: Vec<Point>,
    pub marker_count: usize,
    /// The markers that something refers to. Each has its place for its id.
    pub wanted_markers: FxHashSet<usize>,
}

impl Places {
    pub fn follow(&mut self, props: &mut Props, from: Referrer) -> Result<(), String> {
        check_props(props)?;
        let mut outcome = Ok(());
        edit_references(props, |reference| match self.named(reference, from) {
            Some(named) => *reference = named,
            None => {
                outcome = Err(format!(
                    "the reference {reference} is to nothing in this file"
                ))
            }
        });
        outcome
    }

    fn named(&mut self, reference: &Reference, from: Referrer) -> Option<Reference> {
        let place = |text: &Text| text.parse::<usize>().ok();
        Some(match reference {
            Reference::Marker(text) => {
                let place = place(text).filter(|&place| place < self.marker_count)?;
                self.wanted_markers.insert(place);
                Reference::Marker(place.to_string().into())
            }
            Reference::Door(text) => {
                Reference::DoorAt(*self.doors.get(place(text)?)? - from.origin.into())
            }
            Reference::Room(text) => match self.rooms.get(place(text)?) {
                Some(id) => Reference::Room(id.clone()),
                // A hall can be referred to only by what is in it.
                None => Reference::OwnRoom,
            },
            Reference::Unset | Reference::DoorAt(_) | Reference::OwnRoom => reference.clone(),
        })
    }

    pub fn give_ids(&self, layout: &mut Layout) {
        for (place, marker) in layout.markers.iter_mut().enumerate() {
            if self.wanted_markers.contains(&place) {
                Arc::make_mut(&mut marker.listed).id = Some(place.to_string().into());
            }
        }
    }
}
