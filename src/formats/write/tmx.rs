//! A Tiled map on the quarter grid.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};

use base64::engine::general_purpose::STANDARD;
use base64::write::EncoderWriter;
use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::tileset::{LAYERS, Tileset};
use super::{CELLS_LAYER, SIGNATURE, lines, streamed};
use crate::grid::Cell;
use crate::layout::{CellKind, Layout};
use crate::store::Output;

/// Up to this many cells the layers are CSV, which every engine reads and a diff can show.
const MOST_CELLS_AS_CSV: usize = 256 * 256;
const OBJECT_LAYERS: usize = 4;

/// `image` is the name of the tileset's picture, which lies beside the map.
pub fn write(tileset: &Tileset, image: &str, out: Output) -> io::Result<()> {
    streamed::write_line(tileset.progress, out, |out| {
        let layout = &*tileset.baked.layout;
        let mut map = Map {
            out,
            layout,
            px: tileset.px as i32,
            layers: 0,
            objects: 0,
        };
        map.head(tileset, image)?;
        for (layer, name) in LAYERS.into_iter().enumerate() {
            map.tile_layer(name, true, tileset.rows(layer))?;
        }
        let quarters = |y: i32| {
            (0..2 * layout.width())
                .map(|x| layout.kind(Cell::new(x / 2, y / 2)) as u32)
                .collect()
        };
        let rows = (0..2 * layout.height()).take_while(|_| !tileset.progress.is_cancelled());
        map.tile_layer(CELLS_LAYER, false, rows.map(quarters))?;
        map.object_layer("Rooms", Map::rooms)?;
        map.object_layer("Doorways", Map::doors)?;
        map.object_layer("Partitions", Map::partitions)?;
        map.object_layer("Markers", Map::markers)?;
        write!(map.out, "</map>")
    })
}

/// Text for an attribute. A reader turns a bare line break there into a space, and XML has no way at all to write
/// the other control characters.
fn escaped(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        for letter in text.chars() {
            match letter {
                '<' => f.write_str("&lt;"),
                '>' => f.write_str("&gt;"),
                '&' => f.write_str("&amp;"),
                '"' => f.write_str("&quot;"),
                '\t' | '\n' | '\r' | '\u{85}' | '\u{2028}' => write!(f, "&#{};", letter as u32),
                '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => {
                    f.write_char(char::REPLACEMENT_CHARACTER)
                }
                _ => f.write_char(letter),
            }?;
        }
        Ok(())
    })
}

enum Value<'a> {
    Text(&'a str),
    Int(usize),
    /// Tiled's `int` has 32 bits and a sign, so it cannot hold every seed.
    Seed(u32),
    Bool(bool),
}

enum Figure<'a> {
    Square(Cell),
    Line([Cell; 2]),
    Polygon(&'a [Cell]),
}

struct Map<'a, W> {
    out: W,
    layout: &'a Layout,
    px: i32,
    /// How many of each have been written, which gives their ids.
    layers: usize,
    objects: usize,
}

impl<W: Write> Map<'_, W> {
    fn size(&self) -> String {
        format!(
            r#"width="{}" height="{}""#,
            2 * self.layout.width(),
            2 * self.layout.height()
        )
    }

    fn head(&mut self, tileset: &Tileset, image: &str) -> io::Result<()> {
        let baked = tileset.baked;
        let layout = self.layout;
        let px = tileset.px;
        let [columns, rows] = tileset.grid();
        let size = self.size();
        let tile_size = format!(r#"tilewidth="{px}" tileheight="{px}""#);
        let rooms = layout.rooms().filter(|room| room.cell_count() > 0).count();
        let objects = rooms
            + layout.doors().len()
            + lines::partitions(layout).count()
            + layout.markers().len();
        let next = format!(
            r#"nextlayerid="{}" nextobjectid="{}""#,
            LAYERS.len() + OBJECT_LAYERS + 2,
            objects + 1
        );
        writeln!(self.out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(
            self.out,
            r#"<map version="1.8" orientation="orthogonal" renderorder="right-down" {size} {tile_size} infinite="0" {next}>"#
        )?;
        let properties = [
            (SIGNATURE, Value::Int(1)),
            ("name", Value::Text(&baked.name)),
            ("seed", Value::Seed(baked.seed)),
            ("decor_seed", Value::Seed(baked.looks.decor.seed)),
        ];
        self.properties(" ", properties)?;
        let count = format!(r#"tilecount="{}" columns="{columns}""#, columns * rows);
        writeln!(
            self.out,
            r#" <tileset firstgid="1" name="hedgerow" {tile_size} {count}>"#
        )?;
        // Tiled takes what comes before a colon for the scheme of a URL.
        let folder = if image.contains(':') { "./" } else { "" };
        let width = columns * px;
        let height = rows * px;
        writeln!(
            self.out,
            r#"  <image source="{folder}{}" width="{width}" height="{height}"/>"#,
            escaped(image)
        )?;
        for kind in [CellKind::Wall, CellKind::Tunnel] {
            writeln!(
                self.out,
                r#"  <tile id="{}" type="{}">"#,
                kind as u8 - 1,
                kind.name()
            )?;
            self.properties("   ", [("collides", Value::Bool(kind == CellKind::Wall))])?;
            writeln!(self.out, "  </tile>")?;
        }
        writeln!(self.out, " </tileset>")
    }

    fn properties<'p>(
        &mut self,
        indent: &str,
        all: impl IntoIterator<Item = (&'p str, Value<'p>)>,
    ) -> io::Result<()> {
        let mut all = all.into_iter().peekable();
        if all.peek().is_none() {
            return Ok(());
        }
        writeln!(self.out, "{indent}<properties>")?;
        for (name, value) in all {
            write!(self.out, r#"{indent} <property name="{}" "#, escaped(name))?;
            match value {
                Value::Text(text) => writeln!(self.out, r#"value="{}"/>"#, escaped(text)),
                Value::Seed(seed) => writeln!(self.out, r#"value="{seed}"/>"#),
                Value::Int(number) => writeln!(self.out, r#"type="int" value="{number}"/>"#),
                Value::Bool(holds) => writeln!(self.out, r#"type="bool" value="{holds}"/>"#),
            }?;
        }
        writeln!(self.out, "{indent}</properties>")
    }

    fn tile_layer(
        &mut self,
        name: &str,
        visible: bool,
        rows: impl Iterator<Item = Vec<u32>>,
    ) -> io::Result<()> {
        self.layers += 1;
        let id = self.layers;
        let size = self.size();
        let visible = u8::from(visible);
        writeln!(
            self.out,
            r#" <layer id="{id}" name="{name}" {size} visible="{visible}">"#
        )?;
        if self.layout.size().cells() <= MOST_CELLS_AS_CSV {
            write!(self.out, r#"  <data encoding="csv">"#)?;
            for (y, row) in rows.enumerate() {
                write!(self.out, "{}\n{}", if y == 0 { "" } else { "," }, row[0])?;
                for gid in &row[1..] {
                    write!(self.out, ",{gid}")?;
                }
            }
        } else {
            writeln!(self.out, r#"  <data encoding="base64" compression="zlib">"#)?;
            let mut packed = ZlibEncoder::new(
                EncoderWriter::new(&mut self.out, &STANDARD),
                Compression::new(2),
            );
            for row in rows {
                packed.write_all(
                    row.into_iter()
                        .map(u32::to_le_bytes)
                        .collect::<Vec<_>>()
                        .as_flattened(),
                )?;
            }
            packed.finish()?.finish()?;
        }
        writeln!(self.out, "\n</data>\n </layer>")
    }

    fn object_layer(
        &mut self,
        name: &str,
        objects: fn(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        self.layers += 1;
        writeln!(
            self.out,
            r#" <objectgroup id="{}" name="{name}" visible="0">"#,
            self.layers
        )?;
        objects(self)?;
        writeln!(self.out, " </objectgroup>")
    }

    fn object<'p>(
        &mut self,
        (kind, name): (&str, &str),
        figure: Figure,
        properties: impl IntoIterator<Item = (&'p str, Value<'p>)>,
    ) -> io::Result<()> {
        self.objects += 1;
        let (element, corners) = match &figure {
            Figure::Square(cell) => (None, std::slice::from_ref(cell)),
            Figure::Line(ends) => (Some("polyline"), &ends[..]),
            Figure::Polygon(corners) => (Some("polygon"), *corners),
        };
        let id = self.objects;
        let name = escaped(name);
        let px = 2 * self.px;
        let x = corners[0].x * px;
        let y = corners[0].y * px;
        write!(
            self.out,
            r#"  <object id="{id}" name="{name}" type="{kind}" x="{x}" y="{y}""#
        )?;
        if element.is_none() {
            write!(self.out, r#" width="{px}" height="{px}""#)?;
        }
        writeln!(self.out, ">")?;
        self.properties("   ", properties)?;
        if let Some(element) = element {
            write!(self.out, r#"   <{element} points="0,0"#)?;
            for corner in &corners[1..] {
                write!(self.out, " {},{}", corner.x * px - x, corner.y * px - y)?;
            }
            writeln!(self.out, r#""/>"#)?;
        }
        writeln!(self.out, "  </object>")
    }

    fn rooms(&mut self) -> io::Result<()> {
        let layout = self.layout;
        for (room, first) in layout.rooms().zip(lines::first_cells(layout)) {
            let (Some(first), Some(suite)) = (first, room.suite()) else {
                continue;
            };
            let id = room.id();
            let properties = [
                ("id", Value::Text(&id)),
                ("shape", Value::Text(room.shape_name())),
                ("cells", Value::Int(room.cell_count())),
                ("suite", Value::Int(suite as usize)),
            ];
            self.object(
                ("room", &room.name()),
                Figure::Polygon(&lines::outline(layout, first)),
                properties,
            )?;
        }
        Ok(())
    }

    fn doors(&mut self) -> io::Result<()> {
        let layout = self.layout;
        for door in layout.doors() {
            let [a, b] = door
                .rooms()
                .map(|room| layout.room(room).map(|room| room.id()).unwrap_or_default());
            let properties = [
                ("kind", Value::Text(door.kind.name())),
                ("open", Value::Bool(door.open)),
                ("room_a", Value::Text(&a)),
                ("room_b", Value::Text(&b)),
            ];
            let key = door.kind.key().map(|key| ("key", Value::Text(key)));
            self.object(
                ("door", ""),
                Figure::Line(door.edge.ends()),
                properties.into_iter().chain(key),
            )?;
        }
        Ok(())
    }

    fn partitions(&mut self) -> io::Result<()> {
        for ends in lines::partitions(self.layout) {
            self.object(("partition", ""), Figure::Line(ends), [])?;
        }
        Ok(())
    }

    fn markers(&mut self) -> io::Result<()> {
        for marker in self.layout.markers() {
            let kind = marker.kind();
            let name = kind.name().map_or("", |name| name);
            let properties = marker
                .props()
                .map(|(name, value)| (name, Value::Text(value)));
            self.object((kind.word(), name), Figure::Square(marker.cell), properties)?;
        }
        Ok(())
    }
}
