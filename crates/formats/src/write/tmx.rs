//! A Tiled map as XML.

use std::fmt::{self, Display};
use std::io::{self, Write};

use base64::engine::general_purpose::STANDARD;
use base64::write::EncoderWriter;
use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::xml_text::escaped;
use super::{tmx_objects, tmx_tileset};
use hedgerow_art::export::engine::{EngineMap, MapObjects, TileLayer, Value};
use hedgerow_art::export::streamed;
use hedgerow_art::export::tiled::{self, FORMAT_VERSION, TILED_VERSION, TiledTileset};
use hedgerow_core::grid::{Cell, Size};
use hedgerow_core::store::Output;

/// Up to this many cells the layers are CSV, which a diff can show.
const MOST_CELLS_AS_CSV: usize = 64 * 64;

pub fn write(map: EngineMap, out: Output) -> io::Result<()> {
    streamed::write_line(map.progress, out, |out| {
        let mut writer = Writer {
            out,
            map,
            layers: 0,
        };
        let objects = MapObjects::of(map);
        writer.head(&objects)?;
        for tileset in tiled::tilesets(map) {
            writer.tileset(&tileset)?;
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
        let size = sized("", map.size_of(TileLayer::CELLS));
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
            let Some(collides) = tile.collides else {
                writeln!(self.out, "/>")?;
                continue;
            };
            writeln!(self.out, ">")?;
            self.properties("   ", vec![("collides", Value::Bool(collides))])?;
            if tile.has_shape {
                let size = sized("", tileset.tile_size);
                let shape = format!(r#"<object id="0" x="0" y="0" {size}/>"#);
                let group = r#"objectgroup id="0" name="" draworder="index""#;
                writeln!(self.out, "   <{group}>{shape}</objectgroup>")?;
            }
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
            sized("", self.map.size_of(layer)),
            u8::from(layer.is_visible())
        )?;
        let offset = self.map.offset_of(layer);
        if offset != Cell::default() {
            write!(
                self.out,
                r#" offsetx="{}" offsety="{}""#,
                offset.x, offset.y
            )?;
        }
        let opacity = self.map.opacity_of(layer);
        if opacity < 1.0 {
            write!(self.out, r#" opacity="{opacity}""#)?;
        }
        writeln!(self.out, ">")?;
        self.properties("  ", self.map.facts_of(layer))?;
        if self.map.layout().size().cells() <= MOST_CELLS_AS_CSV {
            self.csv_data(layer)?;
        } else {
            self.compressed_data(layer)?;
        }
        writeln!(self.out, "\n</data>\n </layer>")
    }

    fn csv_data(&mut self, layer: TileLayer) -> io::Result<()> {
        write!(self.out, r#"  <data encoding="csv">"#)?;
        let width = self.map.size_of(layer).width as usize;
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
