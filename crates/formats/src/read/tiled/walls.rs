//! Reads a map by the layers that were chosen for its walls, and says what they were taken from.

use std::collections::BTreeSet;

use super::catalogue::Catalogue;
use super::choice::{WallLayers, WallsReason};
use super::layers::MapLayers;
use super::tileset::Mark;
use super::wall_paint::{Painted, extent, paint_shapes, paint_tiles};
use super::{art, markers};
use crate::read::contents::Tally;
use crate::read::legend::{ANY, Legend};
use crate::read::menu::ask;
use crate::read::overlay::LayerStack;
use crate::read::reading::{Reading, spans};
use crate::{Flag, Refusal};
use hedgerow_core::level::Paint;
use hedgerow_core::words::{count, listing};

pub fn read(
    layers: &mut MapLayers,
    choice: &WallLayers,
    legend: &Legend,
) -> Result<Reading, Refusal> {
    let source = layers.source;
    if choice.tile_layers.is_empty() {
        source.takes("a layer of objects", &[Flag::Layer])?;
    }
    let area = extent(layers, choice)?;
    let mut overlay = LayerStack::new(area.size());
    let tiles = paint_tiles(layers, choice, legend, area, &mut overlay)?;
    let empty_count = overlay.unset_cells();
    let empty_paint = legend.paint(
        0,
        if tiles.has_walkable {
            Paint::Wall
        } else {
            Paint::Floor
        },
    );
    let has_flags = Flag::ALL.into_iter().any(|flag| source.choices.has(flag));
    let is_in_doubt = choice.reason == WallsReason::Lone && empty_count == 0 && !has_flags;
    if !choice.tile_layers.is_empty() {
        source.list(|contents| {
            contents.separator = ",";
            contents.values = tiles.values(empty_count, empty_paint, is_in_doubt);
        });
    }
    if is_in_doubt {
        return Err(ask_for_walls(layers, &tiles.tally));
    }
    let (fences, too_small) = paint_shapes(layers, choice, area, &mut overlay)?;

    let used = choice.with_walls(layers);
    let how = format!(
        "Tiled {}, {}",
        layers.menu.phrase("layer", &used),
        walls_phrase(layers, choice, legend, &tiles)
    );
    let mut reading = Reading::new(source, overlay.finish(empty_paint), how);
    if let Some(why) = why(layers, choice, &tiles) {
        reading.note(why);
    }
    if legend.lists_walls() && !tiles.floor().is_empty() {
        reading.note(format!("floor = {}", spans(tiles.floor())));
    }
    if tiles.moved_count > 0 {
        let moved = count(tiles.moved_count, "tile");
        let rest = if tiles.is_cut {
            ", in part off the map"
        } else {
            ""
        };
        reading.note(format!(
            "took {moved} where offsets and sizes show them{rest}"
        ));
    }
    fences.put_up(source, &mut reading)?;
    if too_small > 0 {
        reading.note(format!(
            "no cell's centre is in {}",
            count(too_small, "shape")
        ));
    }
    let mut catalogue = Catalogue::of(source, layers.map);
    let has_art = art::keep(layers, area, &mut catalogue, &mut reading);
    let places = layers
        .menu
        .all(|index| layers.object_layer(index).is_some());
    reading.keep_objects(|level, losses| {
        let objects = markers::objects(layers, &places, area.origin(), &mut catalogue)?;
        level
            .graph
            .markers
            .extend(objects.into_markers(level.size(), losses));
        markers::add_tilesets(level, &catalogue);
        Ok(())
    });
    reading.parts.extend(layers.externals.template_files());
    let left_out = left_out(layers, choice, &used, has_art);
    for note in left_out.into_iter().chain(layers.externals.note()) {
        reading.note(note);
    }
    Ok(reading)
}

fn ask_for_walls(layers: &MapLayers, tally: &Tally) -> Refusal {
    let counts = tally.counts();
    let tiles = listing(
        counts
            .iter()
            .map(|&(gid, cells)| format!("{gid} ({})", count(cells, "cell"))),
    );
    let missing = layers.externals.note().map(|note| format!("; {note}"));
    let missing = missing.unwrap_or_default();
    let doubt =
        "its one tile layer has no empty tile, and nothing says which of its tiles are wall";
    let mut options: Vec<String> = counts.iter().map(|(gid, _)| gid.to_string()).collect();
    options.push(ANY.to_owned());
    let mut refusal = ask(Flag::Walls, format!("{doubt}: {tiles}{missing}"), options);
    // Whoever shows the question shows the tiles themselves.
    if let Some(question) = &mut refusal.question {
        question.doubt = format!("{doubt}{missing}");
    }
    refusal
}

/// `wall = tiles marked "collides" and any tile of "Pillars"`
fn walls_phrase(
    layers: &MapLayers,
    choice: &WallLayers,
    legend: &Legend,
    tiles: &Painted,
) -> String {
    let mut kinds = Vec::new();
    let gids = tiles.tally.values().into_iter();
    let marks = gids.filter_map(|gid| layers.marks.get(&(gid as u32)));
    let phrases: BTreeSet<String> = marks
        .map(|mark| match mark {
            Mark::Walkable(_) => format!("all but tiles {}", mark.phrase()),
            _ => format!("tiles {}", mark.phrase()),
        })
        .collect();
    kinds.extend(phrases);
    if tiles.unmarked_layers.len() == choice.tile_layers.len() && !choice.tile_layers.is_empty() {
        kinds.push("any tile".to_owned());
    } else if !tiles.unmarked_layers.is_empty() {
        let unmarked = layers.menu.listing(tiles.unmarked_layers.iter().copied());
        kinds.push(format!("any tile of {unmarked}"));
    }
    if choice.object_layers.is_empty() {
        return legend.phrase(&listing(kinds));
    }
    let mut object_layers = choice.object_layers.iter();
    let shapes = if object_layers.all(|&index| layers.takes_only_marked(index)) {
        "cells whose centre is in an object marked solid"
    } else {
        "cells whose centre is in a shape"
    };
    if legend.lists_walls() {
        return format!("{}, wall also = {shapes}", legend.phrase(""));
    }
    kinds.push(shapes.to_owned());
    legend.phrase(&listing(kinds))
}

/// What was assumed.
fn why(layers: &MapLayers, choice: &WallLayers, tiles: &Painted) -> Option<&'static str> {
    let is_named = |&index: &usize| !layers.takes_only_marked(index);
    let mut chosen = choice.tile_layers.iter().chain(&choice.object_layers);
    if choice.reason == WallsReason::Names && chosen.any(is_named) {
        Some("assumed from what the layer is called or marked as")
    } else if !tiles.unmarked_layers.is_empty() && !layers.source.choices.has(Flag::Walls) {
        Some("assumed, as no tile there is marked solid")
    } else {
        None
    }
}

/// The layers that gave no wall. Those that look as if they should come first.
fn left_out(layers: &MapLayers, choice: &WallLayers, used: &[usize], has_art: bool) -> Vec<String> {
    let is_unused = |index: usize| used.binary_search(&index).is_err();
    let mut notes = Vec::new();
    for (noun, are_objects) in [("tile layer", false), ("object layer", true)] {
        let is_of_kind = |index| layers.object_layer(index).is_some() == are_objects;
        let mut unused = layers
            .menu
            .all(|index| is_unused(index) && is_of_kind(index));
        unused.sort_by_key(|&index| !layers.is_likely(index));
        if unused.is_empty() {
            continue;
        }
        let unused = layers.menu.phrase(noun, &unused);
        if choice.reason == WallsReason::MarkedTiles && !are_objects {
            notes.push(format!("no such tile is in {unused}"));
        } else if has_art || are_objects {
            notes.push(format!("took no wall from {unused}"));
        } else {
            notes.push(format!("left out {unused}"));
        }
    }
    notes
}
