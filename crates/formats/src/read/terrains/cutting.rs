//! Makes a block of one terrain of a set, with the tiles in which it meets another.

use std::collections::BTreeMap;

use super::pictures::Pictures;
use super::set::{Look, Set, SetTile};
use hedgerow_art::theme::{Block, Joins, LoneTile, Picture, SheetFrame, SheetTile};
use hedgerow_core::store::{Error, MAX_BYTES, quoted};
use hedgerow_core::words::count;

type Masked = Vec<(Option<u8>, SetTile)>;

/// Gives the block, and what the user should know of it.
pub fn block(
    set: &Set,
    pictures: &Pictures,
    colour: u8,
    partner: u8,
) -> Result<(Block, Vec<String>), Error> {
    let name = set.colour_name(colour);
    let refusal = |cause: &str| Error::new(format!("the terrain {} {cause}", quoted(&name)));
    if let Some(other) = set.foreground_of(colour) {
        return Err(Error::new(format!(
            "{} is only what lies round {other} in this set; choose {other}, as the floor to have walls of {0}, \
             or as the walls to have a floor of it",
            quoted(&name),
            other = quoted(&set.colour_name(other))
        )));
    }
    let mut tiles = set.masks(colour, partner);
    let mut notes = Vec::new();
    let has_edges = has_edges(set.joins, &tiles);
    if !has_edges {
        tiles = plain_tiles(set, colour);
        notes.push("it has too few edges, so its plain tiles fill whole cells".to_owned());
    }
    let Some(first) = tiles.iter().find(|(mask, _)| mask.is_some()) else {
        return Err(refusal(
            "has too few tiles to tell it from what lies round it; give it its edges, or a tile that is all of it",
        ));
    };
    let size @ (width, height) = first.1.look.place.size;
    pictures.check(first.1.look.place)?;
    if width != height {
        return Err(refusal(&format!(
            "has tiles of {width}×{height}, and a theme's are square"
        )));
    }
    let odd = tiles
        .extract_if(.., |(_, tile)| tile.look.place.size != size)
        .count();
    if odd > 0 {
        notes.push(format!("left out {} of another size", count(odd, "tile")));
    }
    let joins = if has_edges { set.joins } else { Joins::Sides };
    let mut block = on_one_sheet(&tiles, pictures, joins, width)?;
    let has_middles = set.tiles.iter().any(|tile| tile.middle.is_some());
    let lone = if has_middles || !has_edges {
        LoneTile::Drawn
    } else {
        LoneTile::MayBeBare
    };
    block = block.finished(&[], lone)?;
    if !has_edges {
        block.backdrop = None;
    } else if joins == Joins::Corners && looks_all_alike(&block) {
        return Err(refusal(
            "looks the same in all its tiles, so nothing would show where it ends",
        ));
    } else {
        notes.extend(note_on_lacking(&block));
    }
    if !block.animations.is_empty() {
        let tiles = count(block.animations.len(), "tile");
        notes.push(format!(
            "kept the animation of {tiles}, which plays in exported maps"
        ));
    }
    Ok((block, notes))
}

pub fn note_on_lacking(block: &Block) -> Option<String> {
    let lacking = block.lacking_count();
    (lacking > 0).then(|| format!("put together {} that it lacks", count(lacking, "tile")))
}

/// Whether there are tiles enough to put the others together from. On corners, each corner must be seen with the terrain
/// and without it, or a corridor would be drawn as solid terrain.
fn has_edges(joins: Joins, tiles: &Masked) -> bool {
    let masks = || tiles.iter().map(|(mask, _)| mask.unwrap_or(0));
    let in_any = masks().fold(0, |all, mask| all | mask);
    match joins {
        Joins::Corners => {
            in_any == joins.full() && masks().fold(in_any, |all, mask| all & mask) == 0
        }
        Joins::Blob | Joins::Sides => {
            in_any != 0
                && tiles
                    .iter()
                    .any(|(mask, _)| mask.is_some_and(|mask| mask != joins.full()))
        }
    }
}

/// The tiles that are all of a colour, or else the tiles that give a colour for their middle alone.
fn plain_tiles(set: &Set, colour: u8) -> Masked {
    let mut tiles: Vec<&SetTile> = set.full_tiles(colour).collect();
    if tiles.is_empty() {
        let is_plain = |tile: &&SetTile| tile.middle == Some(colour) && tile.colours == [0; 8];
        tiles.extend(set.tiles.iter().filter(is_plain));
    }
    let masked = |tile: &SetTile| (Some(Joins::Sides.full()), tile.clone());
    tiles.into_iter().map(masked).collect()
}

fn looks_all_alike(block: &Block) -> bool {
    let mut pictures = block.tiles.iter().map(|tile| block.picture_at(tile.at));
    let first = pictures.next();
    pictures.all(|picture| Some(picture) == first)
}

/// The sheet is the user's own picture where that has all the tiles as they are shown, and otherwise a new one.
fn on_one_sheet(
    tiles: &Masked,
    pictures: &Pictures,
    joins: Joins,
    tile_px: u32,
) -> Result<Block, Error> {
    let frame_look = |tile: &SetTile, place| Look { place, ..tile.look };
    let mut places = BTreeMap::<Look, (u32, u32)>::new();
    for (_, tile) in tiles {
        let frames = tile
            .frames
            .iter()
            .map(|&(place, _)| frame_look(tile, place));
        for look in frames.chain([tile.look]) {
            pictures.check(look.place)?;
            places.insert(look, look.place.at);
        }
        if 4 * u128::from(tile_px).pow(2) * places.len() as u128 > MAX_BYTES.into() {
            return Err(Error::new(
                "the tiles add up to more than the limit of 256 MiB",
            ));
        }
    }
    let picture = places.keys().next().map_or(0, |look| look.place.picture);
    let lies_there = |look: &Look| {
        *look == Look::plain(look.place)
            && look.place.picture == picture
            && look.place.size == (tile_px, tile_px)
    };
    let sheet = if places.keys().all(lies_there) {
        pictures.get(picture)?.clone()
    } else {
        let columns = (places.len() as u32).isqrt() + 1;
        let rows = (places.len() as u32).div_ceil(columns);
        let mut sheet = Picture::filled(columns * tile_px, rows * tile_px, [0; 4]);
        for ((&look, at), index) in places.iter_mut().zip(0..) {
            *at = (index % columns * tile_px, index / columns * tile_px);
            sheet.draw(
                &pictures.cut(look)?.resized(tile_px, tile_px),
                at.0 as i32,
                at.1 as i32,
            );
        }
        sheet
    };
    let mut block = Block {
        sheet,
        tile_px,
        joins,
        tiles: Vec::new(),
        backdrop: None,
        animations: BTreeMap::new(),
    };
    for &(mask, ref tile) in tiles {
        let at = places[&tile.look];
        block.tiles.push(SheetTile {
            mask,
            at,
            weight: tile.weight,
        });
        if tile.frames.len() > 1 {
            let frame = |&(place, ms)| SheetFrame {
                at: places[&frame_look(tile, place)],
                ms,
            };
            block
                .animations
                .insert(at, tile.frames.iter().map(frame).collect());
        }
    }
    Ok(block)
}
