//! The Tile tool: painting, erasing and picking the tiles of one layer.

use super::gestures::TileGesture;
use super::input::{ToolResult, refusal};
use super::{Press, Tool, ToolContext, Tools};
use crate::document::edits::tiles::TileSurface;
use crate::document::edits::{made, tile_layers, touch_ups};
use crate::document::figures::{line, stroke};
use crate::document::{EditLayer, How, Region, TileMode, TileShape, TileStamp};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::layout::{Generated, TileOrigin};
use hedgerow_core::level::{Fault, Kit, Level, TileStack};
use hedgerow_core::store::quoted;

/// Past this many cells, a fill is only worked out when the button is down.
const MOST_CELLS_TO_FORESEE: usize = 128 * 128;

pub fn begin(
    tools: &mut Tools,
    context: &ToolContext,
    press: Press,
) -> Result<Option<TileGesture>, Fault> {
    if press.alt || (tools.tiles.mode == TileMode::Pick && !press.erase) {
        return pick(tools, context, press.spot.cell()).map(|()| None);
    }
    TileGesture::new(
        tools,
        context.level(),
        &Kit::of(context.level()),
        context.generated,
        press,
    )
    .map(Some)
}

/// Takes up the uppermost tile of a cell, and goes to its layer.
fn pick(tools: &mut Tools, context: &ToolContext, cell: Cell) -> ToolResult {
    let tiles = &mut tools.tiles;
    let seen = context
        .generated
        .map(|generated| tiles.seen(context.level(), generated, Area::of(cell)));
    let top = seen.into_iter().flatten().next_back();
    let top = top.ok_or_else(|| refusal("there is no tile here to pick"))?;
    tiles.stamp = TileStamp(vec![(top.tile, Cell::default())]);
    tiles.layer = Some(top.layer);
    tiles.mode = TileMode::Paint;
    Ok(())
}

impl TileGesture {
    fn new(
        tools: &Tools,
        level: &Level,
        kit: &Kit,
        generated: Option<&Generated>,
        press: Press,
    ) -> Result<Self, Fault> {
        let tiles = &tools.tiles;
        let mode = if press.erase {
            TileMode::Erase
        } else {
            tiles.mode
        };
        if mode == TileMode::Paint && !tiles.has_stamp() {
            return Err(refusal("choose a tile on the sheet at the right first"));
        }
        let order = tile_layers::seen(level, kit, tiles.theme());
        let layer = tiles
            .layer_among(&order)
            .ok_or_else(|| refusal("there is no layer"))?;
        if !tiles.shows(&layer.heading.look) {
            return Err(refusal(format!(
                "the layer {} is hidden",
                quoted(layer.name())
            )));
        }
        let continues = press.shift && matches!(tiles.shape, TileShape::Brush | TileShape::Line);
        Ok(Self {
            mode,
            layer: layer.clone(),
            order,
            generated: generated.cloned(),
            from: tools
                .last_point
                .filter(|_| continues)
                .unwrap_or(press.spot.cell()),
            last: None,
            done: Region::default(),
        })
    }

    /// The rectangle of the stamp at the press. The stamp repeats from there, so that a drag lays it edge to edge.
    fn first_block(&self, tools: &Tools) -> Area {
        let size = tools.tiles.stamp.size();
        let corner = self
            .from
            .moved(-(size.width - 1) / 2, -(size.height - 1) / 2);
        Area::sized(corner, size.width, size.height)
    }

    /// Where in the stamp a cell of the map falls.
    fn place_in_stamp(block: Area, cell: Cell) -> Cell {
        Cell::new(
            (cell.x - block.left).rem_euclid(block.width()),
            (cell.y - block.top).rem_euclid(block.height()),
        )
    }

    /// The cells that are worked on when the pointer gets to one.
    fn region(&self, tools: &Tools, level: &Level, to: Cell) -> Region {
        let block = self.first_block(tools);
        let along = |from: Cell| {
            if self.mode != TileMode::Paint || block.size().cells() == 1 {
                return stroke(from, to, tools.brush);
            }
            let block_at = |cell: Cell| {
                let inside = Self::place_in_stamp(block, cell);
                Area::sized(
                    cell.moved(-inside.x, -inside.y),
                    block.width(),
                    block.height(),
                )
            };
            line(from, to).map(block_at).collect()
        };
        let region = match tools.tiles.shape {
            TileShape::Brush => along(self.last.unwrap_or(self.from)),
            TileShape::Line => along(self.from),
            TileShape::Figure => tools
                .figure
                .region(Area::spanning(self.from, to), tools.brush),
            TileShape::Fill if tools.selection.contains(to) => tools.selection.clone(),
            TileShape::Fill => self.alike(to),
        };
        region.within(level.size().area())
    }

    /// The connected cells of one room, or of wall, that have the same tile of the designer's in this layer, or none.
    fn alike(&self, cell: Cell) -> Region {
        let layout = self.generated.as_ref().map(|generated| &*generated.layout);
        let Some(layout) = layout.filter(|layout| layout.size().contains(cell)) else {
            return Region::default();
        };
        let map = layout.size().area();
        let row_of = |y: i32| {
            let mut row = Vec::from_iter(layout.nodes.row(y).iter().map(|&node| (node, None)));
            for laid in layout.tiles_within(map.row(y)) {
                let is_in_layer = layout.tile_layers()[laid.layer].look.name == *self.layer.name();
                if is_in_layer && laid.origin == TileOrigin::TouchUp {
                    row[laid.cell.x as usize].1 = Some(laid.tile);
                }
            }
            row
        };
        let wanted = row_of(cell.y).swap_remove(cell.x as usize);
        Region::flood(cell, map.height(), |y| {
            Region::runs_where(row_of(y).into_iter(), |own| own == wanted)
        })
    }

    fn surface(&self, tools: &Tools) -> TileSurface<'_> {
        TileSurface {
            generated: self.generated.as_ref(),
            layer: &self.layer.heading,
            follows_rooms: tools.tiles.follows_rooms,
        }
    }

    fn work(&self, tools: &Tools, level: &mut Level, region: &Region) {
        match self.mode {
            TileMode::Paint => self.paint(tools, level, region),
            TileMode::Erase => self.erase(tools, level, region),
            TileMode::Restore => self.surface(tools).restore(level, region),
            TileMode::Pick => {}
        }
    }

    /// Refuses tiles and blanks that are to go with a room which a plan has made.
    fn check_rooms(&self, tools: &Tools, level: &Level, region: &Region) -> ToolResult {
        let of_a_plan = self
            .generated
            .as_ref()
            .filter(|it| it.expansion.is_some() && tools.tiles.follows_rooms);
        let Some(generated) = of_a_plan else {
            return Ok(());
        };
        let written = match self.mode {
            TileMode::Paint => region.clone(),
            TileMode::Erase => region.without(&self.surface(tools).own_tiles(level, region)),
            TileMode::Restore | TileMode::Pick => return Ok(()),
        };
        let mut rooms = written
            .cells()
            .filter_map(|cell| touch_ups::owner_of(generated, cell));
        rooms.try_for_each(|room| made::check_room(generated, room, "cannot have tiles of its own"))
    }

    fn list_layer(&self, tools: &Tools, level: &mut Level) {
        if level.layers.list.tiles.named(self.layer.name()).is_none() {
            tile_layers::store(level, tools.tiles.theme(), &self.order, self.layer.name());
        }
    }

    fn paint(&self, tools: &Tools, level: &mut Level, region: &Region) {
        let (stamp, block) = (&tools.tiles.stamp.0, self.first_block(tools));
        let whole = block.size().area();
        let mut places = vec![None; whole.size().cells()];
        for (place, &(_, at)) in stamp.iter().enumerate() {
            places[whole.position(at)] = Some(place);
        }
        let place_at = |cell: Cell| places[whole.position(Self::place_in_stamp(block, cell))];
        // The last row of a sheet of single pictures may be short.
        let region = if places.contains(&None) {
            &region
                .cells()
                .filter(|&cell| place_at(cell).is_some())
                .collect()
        } else {
            region
        };
        if region.is_empty() {
            return;
        }
        self.list_layer(tools, level);
        tools.tiles.bring_tilesets(level);
        let stacks = Vec::from_iter(stamp.iter().map(|(tile, _)| TileStack::from(tile.clone())));
        self.surface(tools)
            .put(level, region, &stacks, |cell| place_at(cell).unwrap_or(0));
    }

    /// A tile of the designer's own goes, and lets the rules draw again. Any other gets a blank in its place.
    fn erase(&self, tools: &Tools, level: &mut Level, region: &Region) {
        let surface = self.surface(tools);
        let own = surface.own_tiles(level, region);
        let rest = region.without(&own);
        let seen = self
            .generated
            .iter()
            .flat_map(|generated| tools.tiles.seen(level, generated, rest.bounds()));
        let drawn =
            seen.filter(|seen| seen.layer == *self.layer.name() && rest.contains(seen.cell));
        let homes: Region = drawn.map(|seen| seen.home).collect();
        surface.clear(level, &own);
        let homes = homes.within(level.size().area());
        if !homes.is_empty() {
            self.list_layer(tools, level);
            surface.put(level, &homes, &[TileStack::blank()], |_| 0);
        }
    }

    pub fn reach(&mut self, tools: &Tools, context: &mut ToolContext, to: Cell) -> ToolResult {
        if self.last == Some(to) {
            return Ok(());
        }
        let mut region = self.region(tools, context.level(), to);
        self.last = Some(to);
        let mut how = How::Redraft;
        if tools.tiles.shape == TileShape::Brush {
            // An eraser that came by twice would also take what its first pass has uncovered.
            region = region.without(&self.done);
            self.done = self.done.with(&region);
            how = How::Extend;
        }
        self.check_rooms(tools, context.level(), &region)?;
        let label = match self.mode {
            TileMode::Paint | TileMode::Pick => "Paint tiles",
            TileMode::Erase => "Erase tiles",
            TileMode::Restore => "Restore tiles",
        };
        context
            .document
            .apply(label, how, |level| self.work(tools, level, &region))
    }

    /// Says where the tile is that an eraser has missed, if it erased nothing.
    pub fn finish(&self, tools: &Tools, context: &ToolContext) -> ToolResult {
        let (level, TileMode::Erase, Some(generated)) =
            (context.level(), self.mode, &self.generated)
        else {
            return Ok(());
        };
        let seen = tools.tiles.seen(level, generated, Area::of(self.from));
        match seen.last().map(|top| &top.layer) {
            Some(top) if level == context.document.settled() && top != self.layer.name() => {
                Err(refusal(format!(
                    "the layer {} has no tile here. The one that you see is in {}: choose that layer at the right",
                    quoted(self.layer.name()),
                    quoted(top)
                )))
            }
            _ => Ok(()),
        }
    }
}

impl Tools {
    /// The cells that a press of the Tile tool would work on, and the level as it would then be.
    pub fn foresee_tiles(
        &self,
        level: &Level,
        kit: &Kit,
        generated: Option<&Generated>,
        press: Press,
    ) -> Option<(Region, Level)> {
        let is_slow =
            self.tiles.shape == TileShape::Fill && level.size().cells() > MOST_CELLS_TO_FORESEE;
        let picks = press.alt || self.tiles.mode == TileMode::Pick;
        if self.tool != Tool::Tile
            || !self.layers.is_free(EditLayer::Tiles)
            || self.is_busy()
            || picks
            || is_slow
        {
            return None;
        }
        let gesture = TileGesture::new(self, level, kit, generated, press).ok()?;
        let region = gesture.region(self, level, press.spot.cell());
        let mut after = level.clone();
        // After a click the pointer is still there, and a second erasing is not what the designer wants to see.
        if gesture.mode == TileMode::Paint || self.last_point != Some(press.spot.cell()) {
            gesture.work(self, &mut after, &region);
        }
        Some((region, after))
    }
}
