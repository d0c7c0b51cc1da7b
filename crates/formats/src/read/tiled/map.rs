//! A Tiled map, as both notations give it. Tiles and objects stay slices of the file until a layer is chosen.

use super::data::Data;
use super::style;
use super::tileset::Tileset;
use super::values::{Point, Property};
use crate::read::json::Part;
use crate::read::names::is_named_like_collision;
use crate::read::source::MAX_LAYERS;
use hedgerow_art::export::SIGNATURE;
use hedgerow_core::grid::Size;
use hedgerow_core::level::props::props;
use hedgerow_core::level::{Colour, LayerStyle, Props};
use hedgerow_core::store::{MAX_ITEMS, quoted};

#[derive(Default)]
pub struct Map<'a> {
    pub orientation: Option<String>,
    pub size: [i64; 2],
    pub tile_px: Point,
    pub is_infinite: bool,
    pub background: Option<Colour>,
    /// Whether it is our own export, and what that says of itself.
    pub is_signed: bool,
    /// Whether we gave its objects properties for loaders, as we do from format 3 on.
    pub has_hints: bool,
    pub name: Option<String>,
    has_a_tile_a_cell: bool,
    /// Its own properties.
    pub props: Props,
    pub tilesets: Vec<TilesetUse<'a>>,
    pub tile_layers: Vec<TileLayer<'a>>,
    pub object_layers: Vec<ObjectLayer<'a>>,
    pub image_layers: Vec<ImageLayer>,
    /// The names of the object layers that have properties and no object.
    pub empty_layers: Vec<String>,
    pub class: String,
    pub render_order: String,
    pub has_parallax_origin: bool,
    /// This counts the chunks and the marked tiles in the whole file.
    item_count: usize,
}

pub struct TilesetUse<'a> {
    /// Where it is in the map's file.
    pub place: &'a str,
    pub first_gid: i64,
    /// The file that holds it. Until that is read, `tileset` is empty.
    pub file: Option<String>,
    pub tileset: Tileset,
}

/// What layers of all kinds have, together with what their groups pass on.
#[derive(Clone)]
pub struct Heading {
    /// After those of its groups, as `group/layer`.
    pub name: String,
    /// In pixels.
    pub offset: Point,
    pub opacity: f64,
    pub is_hidden: bool,
    pub style: LayerStyle,
    /// Whether it has properties that its style cannot hold.
    pub has_lost_props: bool,
    /// Whether its objects are drawn in their own order.
    pub is_in_order: bool,
    /// How many layers of any kind lie under it.
    pub height: usize,
    /// Whether its class, a property or its group's name says that all in it is solid.
    pub is_marked_solid: bool,
}

impl Default for Heading {
    fn default() -> Self {
        Self {
            name: String::new(),
            offset: [0.0; 2],
            opacity: 1.0,
            is_hidden: false,
            style: LayerStyle::default(),
            has_lost_props: false,
            is_in_order: false,
            height: 0,
            is_marked_solid: false,
        }
    }
}

impl Heading {
    /// The heading of a layer in this group, from what the layer says of itself.
    pub fn of_child(&self, own: Heading) -> Heading {
        Heading {
            name: format!("{}{}", self.name, own.name),
            offset: [
                self.offset[0] + own.offset[0],
                self.offset[1] + own.offset[1],
            ],
            opacity: self.opacity * own.opacity,
            is_hidden: self.is_hidden || own.is_hidden,
            style: style::within(&self.style, own.style),
            has_lost_props: self.has_lost_props,
            is_in_order: own.is_in_order,
            height: own.height,
            is_marked_solid: self.is_marked_solid || own.is_marked_solid,
        }
    }

    /// Adds its own properties to those of its groups.
    pub fn add_props(&mut self, mut own: Props) {
        /// Each layer of a group and each object of a layer has a copy of them.
        const MOST_BYTES: usize = 16 << 10;
        let count = own.len();
        own.retain(|_, value| LayerStyle::can_hold(value));
        self.has_lost_props |= own.len() < count;
        let all: Props = self.style.props.clone().into_iter().chain(own).collect();
        if props(&all).to_string().len() > MOST_BYTES {
            self.has_lost_props = true;
        } else {
            self.style.props = all;
        }
    }

    /// What is lost of it, for the import's line.
    pub fn loss(&self) -> Option<String> {
        let name = quoted(&self.name);
        self.has_lost_props.then(|| {
            format!("those properties of layer {name} that refer to objects or pass 16 KiB")
        })
    }

    /// Every layer of a group repeats its name, so that is kept short.
    pub fn of_child_group(&self, own: Heading) -> Heading {
        self.of_child(Heading {
            name: format!("{:.100}/", own.name),
            is_marked_solid: own.is_marked_solid || is_named_like_collision(&own.name),
            ..own
        })
    }
}

#[derive(Default)]
pub struct TileLayer<'a> {
    pub heading: Heading,
    /// Where it is in the file.
    pub place: &'a str,
    pub encoding: String,
    pub compression: String,
    /// The chunks of an infinite map, or else one block.
    pub blocks: Vec<Block<'a>>,
}

pub struct Block<'a> {
    pub place: &'a str,
    pub origin: [i64; 2],
    pub size: [i64; 2],
    pub data: Data<'a>,
}

pub struct ImageLayer {
    pub heading: Heading,
    /// Its picture, from the map's folder.
    pub file: String,
    pub clear: Option<Colour>,
    /// Across and down.
    pub repeats: [bool; 2],
}

pub struct ObjectLayer<'a> {
    pub heading: Heading,
    pub object_count: usize,
    pub objects: Objects<'a>,
}

#[derive(Clone, Copy)]
pub enum Objects<'a> {
    /// The file from the `<objectgroup>` on.
    Xml(&'a str),
    Json(Part<'a>),
}

impl<'a> Map<'a> {
    /// What can be refused before any layer is looked at.
    pub fn check(&self) -> Result<(), String> {
        if let Some(other) = self
            .orientation
            .as_deref()
            .filter(|&name| name != "orthogonal")
        {
            let other = quoted(other);
            return Err(format!(
                "this map is {other}, and only orthogonal maps are read"
            ));
        }
        if !self.is_infinite {
            checked_size(self.size, self.tiles_per_cell())?;
        }
        Ok(())
    }

    /// How many tiles wide a cell is.
    pub fn tiles_per_cell(&self) -> i64 {
        if self.is_signed && !self.has_a_tile_a_cell {
            2
        } else {
            1
        }
    }

    pub fn set_properties(&mut self, properties: Vec<Property>) {
        for (name, value) in properties {
            match name.as_str() {
                SIGNATURE => {
                    self.is_signed = true;
                    self.has_hints = value.parse().is_ok_and(|format: u32| format >= 3);
                }
                "name" | "level_name" => self.name = Some(value),
                "tiles_per_cell" => self.has_a_tile_a_cell = value == "1",
                _ => {}
            }
        }
    }

    pub fn layer_count(&self) -> usize {
        self.tile_layers.len() + self.object_layers.len() + self.image_layers.len()
    }

    /// Call this before reading a layer or a tileset.
    pub fn check_room(&self) -> Result<(), String> {
        if self.layer_count() == MAX_LAYERS {
            return Err("there are more layers than the limit of 10,000".to_owned());
        }
        if self.tilesets.len() == MAX_LAYERS {
            return Err("there are more tilesets than the limit of 10,000".to_owned());
        }
        Ok(())
    }

    /// Counts chunks or marked tiles against their limit.
    pub fn count_items(&mut self, more: usize) -> Result<(), String> {
        self.item_count += more;
        if self.item_count > MAX_ITEMS {
            let cause = "there are more chunks and marked tiles than the limit of 1,000,000";
            return Err(cause.to_owned());
        }
        Ok(())
    }

    pub fn add_object_layer(&mut self, layer: ObjectLayer<'a>) {
        if layer.object_count > 0 {
            self.object_layers.push(layer);
        } else if !layer.heading.style.props.is_empty() && self.empty_layers.len() < MAX_LAYERS {
            self.empty_layers.push(layer.heading.name);
        }
    }

    /// The tileset that a gid belongs to, and the tile's id there.
    pub fn tileset_of(&self, gid: i64) -> Option<(&Tileset, i64)> {
        let used = &self.tilesets[self.tileset_place(gid)?];
        Some((&used.tileset, gid.saturating_sub(used.first_gid)))
    }

    pub fn tileset_place(&self, gid: i64) -> Option<usize> {
        let after = self.tilesets.partition_point(|used| used.first_gid <= gid);
        after.checked_sub(1)
    }
}

/// A size in tiles, held to the limit for cells of so many tiles a side.
pub fn checked_size([width, height]: [i64; 2], per_cell: i64) -> Result<Size, String> {
    if width % per_cell != 0 || height % per_cell != 0 {
        return Err(format!(
            "a cell of our own export is 2×2 tiles, and {width}×{height} tiles are not whole cells"
        ));
    }
    Size::checked(width / per_cell, height / per_cell)?;
    Ok(Size::new(width as i32, height as i32))
}
