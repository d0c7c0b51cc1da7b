//! A sheet as a Godot `TileSet`, in a file of its own or inside a scene.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::atlases::{Atlases, OWN_SOURCE};
use super::values::{points, quoted};
use hedgerow_art::export::engine::Sheet;
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::CellKind;
use hedgerow_core::store::Output;

/// Writes a `.tres` file.
pub fn write_resource(sheet: &Sheet, mut out: Output) -> io::Result<()> {
    writeln!(out, "[gd_resource type=\"TileSet\" format=3]")?;
    sections(&mut out, sheet, &Atlases::default(), "[resource]")
}

pub fn external(out: &mut impl Write, class: &str, file: &str, id: &str) -> io::Result<()> {
    let path = quoted(file);
    writeln!(
        out,
        "\n[ext_resource type=\"{class}\" path={path} id=\"{id}\"]"
    )
}

/// The pictures, their atlases, and the tileset itself under a heading. No other `ext_resource` may follow them.
pub fn sections(
    out: &mut impl Write,
    sheet: &Sheet,
    others: &Atlases,
    heading: &str,
) -> io::Result<()> {
    let size = format!("Vector2i({0}, {0})", sheet.tile_px);
    let tile = |number: u32| {
        let Cell { x, y } = sheet.place_of(number);
        format!("{x}:{y}/0")
    };
    external(out, "Texture2D", &sheet.file, "tiles")?;
    for (path, id) in others.pictures() {
        external(out, "Texture2D", path, &id)?;
    }
    writeln!(
        out,
        "\n[sub_resource type=\"TileSetAtlasSource\" id=\"atlas\"]"
    )?;
    writeln!(out, "texture = ExtResource(\"tiles\")")?;
    writeln!(out, "texture_region_size = {size}")?;
    // Only the first frame of an animation is a tile, and Godot must know of the others before it makes that.
    let mut later_frames = BTreeSet::new();
    for frames in sheet.animations.values() {
        let Cell { x, y } = sheet.place_of(frames[0].0);
        writeln!(
            out,
            "{x}:{y}/animation_columns = {}",
            frames.len().min(sheet.columns as usize)
        )?;
        for (index, &(_, ms)) in frames.iter().enumerate() {
            let seconds = f64::from(ms.max(1)) / 1000.0;
            writeln!(
                out,
                "{x}:{y}/animation_frame_{index}/duration = {seconds:?}"
            )?;
        }
        later_frames.extend(frames[1..].iter().map(|&(number, _)| number));
    }
    for number in (1..=sheet.count()).filter(|number| !later_frames.contains(number)) {
        writeln!(out, "{} = 0", tile(number))?;
    }
    // A tile's polygon is measured from its centre.
    let half = f64::from(sheet.tile_px) / 2.0;
    let square = points(&[[-half, -half], [half, -half], [half, half], [-half, half]]);
    let wall = tile(CellKind::Wall as u32);
    writeln!(out, "{wall}/physics_layer_0/polygon_0/points = {square}")?;
    for (number, kind) in Sheet::kinds() {
        writeln!(out, "{}/custom_data_0 = \"{}\"", tile(number), kind.name())?;
    }
    for (number, ground) in &sheet.grounds {
        writeln!(out, "{}/custom_data_0 = {}", tile(*number), quoted(ground))?;
    }

    others.write_sources(out)?;

    writeln!(out, "\n{heading}")?;
    writeln!(out, "tile_size = {size}")?;
    writeln!(out, "physics_layer_0/collision_layer = 1")?;
    others.write_lists(out)?;
    writeln!(out, "sources/{OWN_SOURCE} = SubResource(\"atlas\")")
}
