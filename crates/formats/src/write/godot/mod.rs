//! A Godot 4.3 scene: a `TileMapLayer` for each tile layer, and a node for each object, in the group of its layer.
//!
//! Godot takes a path without `res://` as relative to the file that holds it, so the folder works in any project.

mod atlases;
mod tileset;
mod values;

use std::borrow::Cow;
use std::io::{self, Write};

use base64::engine::general_purpose::STANDARD;
use base64::write::EncoderWriter;

pub use tileset::write_resource;

use super::names::{UniqueNames, identifier, is_identifier};
use atlases::Atlases;
use hedgerow_art::export::engine::{
    EngineMap, MarkerSlot, Object, ObjectFigure, ObjectLayer, TileLayer, Value,
};
use hedgerow_art::export::streamed;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::store::Output;
use values::{points, quoted, variant};

/// `tileset_file` is the name of the `TileSet` beside the scene. Without one, the scene holds its own.
pub fn write(map: EngineMap, tileset_file: Option<&str>, out: Output) -> io::Result<()> {
    let atlases = &Atlases::of(map);
    let map = EngineMap {
        spell_tile: &|number| atlases.spelt(map, number),
        ..map
    };
    streamed::write_line(map.progress, out, |out| {
        let mut scene = Scene { out, map, atlases };
        let tileset = scene.resources(tileset_file)?;
        scene.root()?;
        let (under, over) = map.under_and_over();
        for layer in under {
            scene.tile_layer(layer, tileset)?;
        }
        for layer in ObjectLayer::ALL {
            scene.object_layer(layer)?;
        }
        for layer in over {
            scene.tile_layer(layer, tileset)?;
        }
        Ok(())
    })
}

/// What the scene does not hold of the user's tilesets.
pub fn losses(map: EngineMap) -> Vec<String> {
    Atlases::of(map).losses()
}

struct Scene<'a, W> {
    out: W,
    map: EngineMap<'a>,
    atlases: &'a Atlases<'a>,
}

impl<'a, W: Write> Scene<'a, W> {
    /// Returns how the nodes refer to the tileset.
    fn resources(&mut self, tileset_file: Option<&str>) -> io::Result<&'static str> {
        let out = &mut self.out;
        writeln!(out, "[gd_scene format=4]")?;
        tileset::external(out, "Texture2D", &self.map.marker_sheet.file, "markers")?;
        if let Some(file) = tileset_file {
            tileset::external(out, "TileSet", file, "tileset")?;
            return Ok(r#"ExtResource("tileset")"#);
        }
        let heading = r#"[sub_resource type="TileSet" id="tileset"]"#;
        tileset::sections(out, self.map.sheet(), self.atlases, heading)?;
        Ok(r#"SubResource("tileset")"#)
    }

    fn root(&mut self) -> io::Result<()> {
        let name = identifier(&self.map.snapshot.name, "Level");
        writeln!(self.out, "\n[node name=\"{name}\" type=\"Node2D\"]")?;
        // Nearest, since the art is pixels.
        writeln!(self.out, "texture_filter = 1")?;
        self.meta("cell_px", &Value::Int(self.map.cell_px().into()))?;
        for (name, value) in self.map.facts() {
            self.meta(name, &value)?;
        }
        Ok(())
    }

    /// No name has a letter that would need quoting.
    fn node(
        &mut self,
        name: &str,
        class: &str,
        parent: &str,
        group: Option<&str>,
    ) -> io::Result<()> {
        let out = &mut self.out;
        write!(
            out,
            "\n[node name=\"{name}\" type=\"{class}\" parent=\"{parent}\""
        )?;
        if let Some(group) = group {
            write!(out, " groups=[\"{group}\"]")?;
        }
        writeln!(out, "]")
    }

    fn position(&mut self, Cell { x, y }: Cell) -> io::Result<()> {
        writeln!(self.out, "position = Vector2({x}, {y})")
    }

    fn meta(&mut self, name: &str, value: &Value) -> io::Result<()> {
        writeln!(self.out, "metadata/{name} = {}", variant(value))
    }

    /// A hidden layer still collides.
    fn tile_layer(&mut self, layer: TileLayer, tileset: &str) -> io::Result<()> {
        self.node(&self.map.name_of(layer), "TileMapLayer", ".", None)?;
        let opacity = self.map.opacity_of(layer);
        if opacity < 1.0 {
            writeln!(self.out, "modulate = Color(1, 1, 1, {opacity})")?;
        }
        if self.map.is_over(layer) {
            writeln!(self.out, "z_index = 1")?;
        }
        for (name, value) in self.map.facts_of(layer) {
            self.meta(name, &value)?;
        }
        if !layer.is_visible() {
            writeln!(self.out, "visible = false")?;
        }
        let offset = self.map.offset_of(layer);
        if offset != Cell::default() {
            self.position(offset)?;
        }
        write!(self.out, "tile_map_data = PackedByteArray(\"")?;
        let mut data = EncoderWriter::new(&mut self.out, &STANDARD);
        const DATA_VERSION: u16 = 0;
        data.write_all(&DATA_VERSION.to_le_bytes())?;
        for tile in self.map.tiles_of(layer) {
            let [source, x, y, alternative] = self.atlases.record(self.map, tile.number);
            let record = [tile.place.x, tile.place.y, source, x, y, alternative];
            data.write_all(record.map(|it| (it as u16).to_le_bytes()).as_flattened())?;
        }
        let out = data.finish()?;
        writeln!(out, "\")\ntile_set = {tileset}")
    }

    fn object_layer(&mut self, layer: ObjectLayer) -> io::Result<()> {
        let group = layer.name();
        self.node(group, "Node2D", ".", None)?;
        if layer == ObjectLayer::Markers {
            writeln!(self.out, "visible = {}", layer.is_visible())?;
            writeln!(self.out, "y_sort_enabled = true")?;
        }
        let mut names = UniqueNames::default();
        for object in self.map.objects(layer) {
            let wanted = match object.fact("room_id") {
                Some(Value::Text(id)) if layer == ObjectLayer::Rooms => id,
                _ => object.class,
            };
            let name = names.take(&identifier(wanted, group));
            self.object(&object, &name, group)?;
        }
        Ok(())
    }

    /// A room is an area, a door or a partition a body, and a marker a point at the middle of its cells.
    fn object(&mut self, object: &Object<'a>, name: &str, group: &str) -> io::Result<()> {
        let bounds = object.figure.bounds();
        let (class, position) = match &object.figure {
            ObjectFigure::Outline(_) => ("Area2D", bounds.origin()),
            ObjectFigure::Line(_) => ("StaticBody2D", middle(bounds)),
            ObjectFigure::Footprint { .. } => ("Marker2D", middle(bounds)),
        };
        self.node(name, class, group, Some(group))?;
        self.position(position)?;
        self.object_metadata(object)?;

        let path = format!("{group}/{name}");
        match &object.figure {
            ObjectFigure::Outline(corners) => self.shape(&path, corners, position),
            ObjectFigure::Line(thin) => {
                self.shape(&path, &corners_of(*thin), position)?;
                writeln!(self.out, "disabled = {}", !object.collides())
            }
            ObjectFigure::Footprint { picture, .. } => match picture {
                Some(slot) => self.sprite(&path, *slot, bounds),
                None => Ok(()),
            },
        }
    }

    /// Godot takes only identifiers as names, so props with other names go into one dictionary.
    fn object_metadata(&mut self, object: &Object<'a>) -> io::Result<()> {
        const OTHERS: &str = "properties";
        self.meta("type", &Value::text(object.class))?;
        self.meta("name", &Value::Text(Cow::Borrowed(&object.name)))?;
        let mut others = Vec::new();
        for (name, value) in self.map.properties(object) {
            if is_identifier(&name) {
                self.meta(&name, &value)?;
            } else {
                others.push(format!("{}: {}", quoted(&name), variant(&value)));
            }
        }
        if !others.is_empty() {
            writeln!(self.out, "metadata/{OTHERS} = {{{}}}", others.join(", "))?;
        }
        Ok(())
    }

    fn shape(&mut self, parent: &str, corners: &[Cell], origin: Cell) -> io::Result<()> {
        self.node("Shape", "CollisionPolygon2D", parent, None)?;
        let from_origin = |corner: &Cell| [corner.x - origin.x, corner.y - origin.y].map(f64::from);
        let corners: Vec<_> = corners.iter().map(from_origin).collect();
        writeln!(self.out, "polygon = {}", points(&corners))
    }

    fn sprite(&mut self, parent: &str, slot: MarkerSlot, footprint: Area) -> io::Result<()> {
        self.node("Sprite", "Sprite2D", parent, None)?;
        let origin = middle(footprint);
        let MarkerSlot { region, offset, .. } = slot;
        self.position(offset.moved(footprint.left - origin.x, footprint.top - origin.y))?;
        let (texture, shown) = match slot.figure {
            Some(figure) => (atlases::texture_id(figure.set), figure.region),
            None => ("markers".to_owned(), region),
        };
        if shown.size() != region.size() {
            let x = f64::from(region.width()) / f64::from(shown.width());
            let y = f64::from(region.height()) / f64::from(shown.height());
            writeln!(self.out, "scale = Vector2({x}, {y})")?;
        }
        let region = shown;
        writeln!(self.out, "texture = ExtResource(\"{texture}\")")?;
        writeln!(self.out, "centered = false\nregion_enabled = true")?;
        writeln!(
            self.out,
            "region_rect = Rect2({}, {}, {}, {})",
            region.left,
            region.top,
            region.width(),
            region.height()
        )
    }
}

fn middle(area: Area) -> Cell {
    Cell::new((area.left + area.right) / 2, (area.top + area.bottom) / 2)
}

fn corners_of(area: Area) -> [Cell; 4] {
    [
        Cell::new(area.left, area.top),
        Cell::new(area.right, area.top),
        Cell::new(area.right, area.bottom),
        Cell::new(area.left, area.bottom),
    ]
}
