//! A Tiled map as XML.
//!
//! SuperTiled2Unity leaves out a hidden layer with all that collides in it, so ours have an opacity of 0 instead.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::io::{self, Write};

use base64::engine::general_purpose::STANDARD;
use base64::write::EncoderWriter;
use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::xml_text::escaped;
use super::{tmx_objects, tmx_tileset};
use hedgerow_art::export::engine::{EngineMap, MapObjects, MarkerSheet, TileLayer, Value};
use hedgerow_art::export::streamed;
use hedgerow_art::export::tiled::{self, FORMAT_VERSION, TILED_VERSION, TiledTileset};
use hedgerow_core::grid::{Cell, Size};
use hedgerow_core::layout::Layout;
use hedgerow_core::store::Output;

/// Up to this many cells the layers are CSV, which a diff can show.
const MOST_CELLS_AS_CSV: usize = 64 * 64;

/// The picture of a further size of marker. MonoGame.Extended cannot build a map in which two tilesets have one picture,
/// so each size that a map uses has a copy of the markers' picture.
pub struct MarkerCopy {
    /// The place of its cut in the markers' sheet.
    cut: usize,
    pub file: String,
}

pub fn marker_copies(sheet: &MarkerSheet, layout: &Layout) -> Vec<MarkerCopy> {
    let plain = layout
        .markers()
        .iter()
        .filter(|it| it.listed.figure.is_none());
    let slots = plain.filter_map(|marker| sheet.slot_of(marker));
    let cut_of = |number| sheet.cuts.partition_point(|cut| cut.first_number <= number) - 1;
    let ours = slots.filter(|slot| slot.figure.is_none());
    let used: BTreeSet<usize> = ours.map(|slot| cut_of(slot.number)).collect();
    let copy = |&cut: &usize| {
        let Size { width, height } = sheet.cuts[cut].tile_size;
        let stem = sheet.file.trim_end_matches(".png");
        let file = format!("{stem}.{width}x{height}.png");
        MarkerCopy { cut, file }
    };
    used.range(1..).map(copy).collect()
}

pub fn write(map: EngineMap, copies: &[MarkerCopy], out: Output) -> io::Result<()> {
    streamed::write_line(map.progress, out, |out| {
        let mut writer = Writer {
            out,
            map,
            layers: 0,
        };
        let objects = MapObjects::of(map);
        writer.head(&objects)?;
        let mut tilesets = tiled::tilesets(map);
        let (sheet, cuts) = tilesets.split_at_mut(1);
        for tileset in sheet.iter().chain(cuts.first()) {
            writer.tileset(tileset)?;
        }
        for copy in copies {
            cuts[copy.cut].image = tiled::image_path(&copy.file);
            writer.tileset(&cuts[copy.cut])?;
        }
        for (_, set) in map.user_tilesets() {
            tmx_tileset::write(&mut writer.out, set)?;
        }
        let (under, over) = map.under_and_over();
        for layer in under {
            writer.tile_layer(layer)?;
        }
        for group in &objects.groups {
            writer.layers += 1;
            tmx_objects::group(&mut writer.out, map, &objects, group, writer.layers)?;
        }
        for layer in over {
            writer.tile_layer(layer)?;
        }
        write!(writer.out, "</map>")
    })
}

/// The attributes of a size, with a prefix before their names.
fn sized(prefix: &str, Size { width, height }: Size) -> impl Display {
    fmt::from_fn(move |f| write!(f, r#"{prefix}width="{width}" {prefix}height="{height}""#))
}

struct Writer<'a, W> {
    out: W,
    map: EngineMap<'a>,
    /// How many have been written, which gives their ids.
    layers: usize,
}

impl<'a, W: Write> Writer<'a, W> {
    fn head(&mut self, objects: &MapObjects) -> io::Result<()> {
        let map = self.map;
        let px = map.sheet().tile_px;
        let size = sized("", map.size());
        let tile_size = sized("tile", Size::new(px, px));
        let next_layer = tiled::next_layer_id(map, objects);
        let next_object = objects.count + 1;
        writeln!(self.out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        write!(
            self.out,
            r#"<map version="{FORMAT_VERSION}" tiledversion="{TILED_VERSION}" orientation="orthogonal""#
        )?;
        writeln!(
            self.out,
            r#" renderorder="right-down" {size} {tile_size} infinite="0" nextlayerid="{next_layer}" nextobjectid="{next_object}">"#
        )?;
        self.properties(" ", map.facts())
    }

    fn tileset(&mut self, tileset: &TiledTileset) -> io::Result<()> {
        let tile_size = sized("tile", tileset.tile_size);
        writeln!(
            self.out,
            r#" <tileset firstgid="{}" name="{}" {tile_size} tilecount="{}" columns="{}">"#,
            tileset.first_gid,
            escaped(tileset.name),
            tileset.grid().cells(),
            tileset.grid().width
        )?;
        let image = escaped(&tileset.image);
        let image_size = sized("", tileset.image_size);
        writeln!(self.out, r#"  <image source="{image}" {image_size}/>"#)?;
        for tile in &tileset.tiles {
            let class = escaped(tile.class);
            write!(self.out, r#"  <tile id="{}" type="{class}""#, tile.id)?;
            if tile.facts.is_empty() && tile.animation.is_empty() {
                writeln!(self.out, "/>")?;
                continue;
            }
            writeln!(self.out, ">")?;
            self.properties("   ", tile.facts.clone())?;
            if tile.has_shape {
                let size = sized("", tileset.tile_size);
                let shape = format!(r#"<object id="0" x="0" y="0" {size}/>"#);
                let group = r#"objectgroup id="0" name="" draworder="index""#;
                writeln!(self.out, "   <{group}>{shape}</objectgroup>")?;
            }
            super::tmx_tileset::animation(&mut self.out, &tile.animation)?;
            writeln!(self.out, "  </tile>")?;
        }
        writeln!(self.out, " </tileset>")
    }

    fn properties(&mut self, indent: &str, all: Vec<(&'static str, Value)>) -> io::Result<()> {
        tmx_objects::properties(&mut self.out, indent, &tiled::properties(all))
    }

    fn tile_layer(&mut self, layer: TileLayer) -> io::Result<()> {
        self.layers += 1;
        write!(
            self.out,
            r#" <layer id="{}" name="{}" {} visible="{}""#,
            self.layers,
            escaped(&self.map.name_of(layer)),
            sized("", self.map.size()),
            u8::from(layer == TileLayer::CELLS || self.map.is_visible(layer))
        )?;
        let offset = self.map.offset_of(layer);
        if offset != Cell::default() {
            write!(
                self.out,
                r#" offsetx="{}" offsety="{}""#,
                offset.x, offset.y
            )?;
        }
        let opacity = if layer == TileLayer::CELLS {
            0.0
        } else {
            self.map.opacity_of(layer)
        };
        tmx_objects::end_layer_head(&mut self.out, opacity, &self.map.notes_of(layer))?;
        if self.map.layout().size().cells() <= MOST_CELLS_AS_CSV {
            self.csv_data(layer)?;
        } else {
            self.compressed_data(layer)?;
        }
        writeln!(self.out, "\n</data>\n </layer>")
    }

    fn csv_data(&mut self, layer: TileLayer) -> io::Result<()> {
        write!(self.out, r#"  <data encoding="csv">"#)?;
        let width = self.map.size().width as usize;
        let mut separator = "";
        for band in self.map.bands_of(layer) {
            for row in band.chunks(width) {
                write!(self.out, "{separator}\n{}", row[0])?;
                for gid in &row[1..] {
                    write!(self.out, ",{gid}")?;
                }
                separator = ",";
            }
        }
        Ok(())
    }

    fn compressed_data(&mut self, layer: TileLayer) -> io::Result<()> {
        writeln!(self.out, r#"  <data encoding="base64" compression="zlib">"#)?;
        let text = EncoderWriter::new(&mut self.out, &STANDARD);
        let mut packed = ZlibEncoder::new(text, Compression::fast());
        for band in self.map.bands_of(layer) {
            let bytes: Vec<[u8; 4]> = band.into_iter().map(u32::to_le_bytes).collect();
            packed.write_all(bytes.as_flattened())?;
        }
        packed.finish()?.finish()?;
        Ok(())
    }
}
