//! A Godot 4.3 scene: a `TileMapLayer` for each tile layer, and a node for each object, in the group of its layer.
//!
//! Godot takes a path without `res://` as relative to the file that holds it, so the folder works in any project.

mod atlases;
mod objects;
mod scene;
mod styles;
mod tileset;
mod values;

use std::io::{self, Write};

use base64::engine::general_purpose::STANDARD;
use base64::write::EncoderWriter;

pub use tileset::write_resource;

use super::names::identifier;
use atlases::Atlases;
use hedgerow_art::export::engine::{EngineMap, MapObjects, TileLayer, Value};
use hedgerow_art::export::streamed;
use hedgerow_core::grid::Cell;
use hedgerow_core::store::Output;
use scene::Scene;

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
        let objects = MapObjects::of(map);
        scene.curves(&objects)?;
        scene.root()?;
        let (under, over) = map.under_and_over();
        for layer in under {
            scene.tile_layer(layer, tileset)?;
        }
        scene.object_layers(&objects)?;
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

    /// A hidden layer still collides.
    fn tile_layer(&mut self, layer: TileLayer, tileset: &str) -> io::Result<()> {
        self.node(&self.map.name_of(layer), "TileMapLayer", ".", None)?;
        let notes = self.map.notes_of(layer);
        self.modulate(self.map.opacity_of(layer), &notes)?;
        if self.map.is_over(layer) {
            writeln!(self.out, "z_index = 1")?;
        }
        self.layer_metadata(&notes)?;
        if !self.map.is_visible(layer) {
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
}
