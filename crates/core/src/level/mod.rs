//! What the designer decided, its validation, and its file.
//!
//! A [`Level`] is its [`Settings`], [`Graph`], [`Layers`] and [`Definitions`], each of which reads, writes, compares
//! and undoes itself. It is plain data in lists that its copies share. Its items name each other by text, and
//! validation holds those names true. What it takes from other files is resolved once and carried along,
//! and is looked up through a [`Kit`]. Nothing here generates.

mod any;
mod blueprint;
mod built_in;
mod carrying;
mod cell_values;
mod comments;
mod deepening;
mod definitions;
mod depths;
mod door;
mod drawable;
mod fault;
mod fields;
mod file;
mod following;
mod font;
mod graph;
mod ground;
mod ground_layer;
mod held;
mod index;
mod key;
mod key_name;
mod kit;
mod kit_file;
mod kit_renames;
mod layer;
mod layer_list;
mod layers;
mod limits;
mod link;
mod link_from;
mod list;
mod loops;
mod made;
mod mapping;
mod marker;
mod marker_figure;
mod marker_kind;
mod marker_place;
mod marker_type;
mod merging;
mod names;
mod packed_art;
mod packed_level;
mod paint;
mod pattern;
mod placeable;
mod prefab;
mod prefab_paint;
pub mod props;
mod renames;
mod room;
mod run;
mod settings;
pub mod shape;
mod source;
mod star;
pub mod syntax;
mod table;
mod tiles;
mod touch_up;
mod touched;
mod undo;
mod used;
mod uses;
mod validate;
mod values;
mod weight;
mod whole;
mod within;

pub use any::{Any, Filter, Pick, replace_name};
pub use blueprint::{Blueprint, Part};
pub use built_in::KITS;
pub use cell_values::{CellValues, RowWriter};
pub use comments::Comments;
pub use definitions::Definitions;
pub use depths::{Depths, MAX_DEPTH, PerDepth};
pub use door::{DoorKind, DoorOdds, DoorOverride, DoorPlace};
pub use fault::Fault;
pub use file::LEVEL_VERSION;
pub use font::Font;
pub use graph::Graph;
pub use ground::{Ground, GroundIndex, Patch};
pub use ground_layer::GroundLayer;
pub use held::HeldLevels;
pub use key::LevelKey;
pub use key_name::plain_key;
pub use kit::Kit;
pub use kit_file::KitFile;
pub use layer::{Layer, LayerKind};
pub use layer_list::LayerList;
pub use layers::Layers;
pub use limits::{MAX_FOOTPRINTS, MAX_MADE_ROOMS, MAX_WALL_THICKNESS, MAX_WIDTH};
pub use link::{Link, LinkIndex, LinkKind};
pub use link_from::LinkFrom;
pub use list::List;
pub use loops::{Loop, MAX_LOOPS};
pub use made::Made;
pub use marker::{Marker, Spot, TouchUpSpot};
pub use marker_figure::{MarkerFigure, MarkerShape};
pub use marker_kind::MarkerKind;
pub use marker_place::MarkerPlace;
pub use marker_type::{Field, FieldValue, MarkerType};
pub use names::{RoomNames, RoomRef};
pub use packed_art::PackedArt;
pub use packed_level::PackedLevel;
pub use paint::{Paint, PaintMap};
pub use pattern::{MAX_NESTING, Pattern};
pub use prefab::{Prefab, PrefabIndex, UsedPrefabs};
pub use prefab_paint::{PrefabCell, PrefabPaint};
pub use props::{Prop, Props, Reference, Rgba};
pub use renames::{NameKind, Rename, Renames};
pub use room::{Room, RoomIndex};
pub use run::{Run, RunFloor, RunPlace};
pub use settings::{Connect, Decor, Looks, Settings};
pub use shape::Stencil;
pub use shape::{Amount, DrawnPrefab, Shape, ShapeKind};
pub use source::{Digest, GivenPrefab, Source};
pub use star::Star;
pub use table::{Table, TableEntry};
pub use tiles::{
    DrawnFor, DrawnForLayer, Flips, LayerHeading, LayerLook, MAX_TILE_LAYERS, MAX_TILE_PX,
    MAX_TILES, StackedTile, Tile, TileLayer, TileLayers, TilePicture, TileSheet, TileStack,
    Tileset,
};
pub use tiles::{DrawnForRows, TileRows, read_exported_art, read_tilesets};
pub use tiles::{LayerStyle, ObjectLayerLook, anchor_of};
pub use touch_up::{RemovedMarker, TouchUp};
pub use undo::Undo;
pub use used::Used;
pub use values::{Colour, Text};
pub use weight::Weight;
pub use whole::{Level, LevelChange};
pub use within::Within;

pub use crate::store::MAX_ITEMS;

#[cfg(test)]
mod tests;
