//! Single tiles and stamps of users' tilesets as pictures.
//!
//! All tiles of a tileset share one texture, in which they lie edge to edge. It lives for as long as the tileset does.

use std::sync::{Arc, Weak};

use egui::epaint::Vertex;
use egui::{
    Align2, Color32, Context, Id, Mesh, Painter, Rect, Response, TextureHandle, Ui, Vec2, pos2,
    vec2,
};

use super::buttons::area_button;
use super::pictures::{fitted, image, picture, upload};
use super::style;
use super::text::paint_line;
use hedgerow_art::theme::{LoadedTileset, Picture};
use hedgerow_core::grid::{Cell, Size};
use hedgerow_core::level::{Flips, Tile, Tileset};

/// The longest side of a tileset's texture. Larger sheets are shrunk to it.
const MOST_PX: u32 = 2048;
/// A tileset of single pictures is laid out in at least this many columns, with tiles no larger than this.
const LEAST_COLUMNS: u32 = 8;
const MOST_PICTURE_PX: u32 = 96;

#[derive(Clone)]
pub(super) struct Atlas {
    of: Weak<LoadedTileset>,
    pub texture: TextureHandle,
    /// Its columns and rows of tiles.
    pub grid: Size,
}

/// Where a tile is among all of its tileset, in reading order.
pub(super) fn place_of(tileset: &Tileset, id: u32) -> Option<u32> {
    match tileset.sheet {
        Some(_) => (id < tileset.id_count()).then_some(id),
        None => Some(
            tileset
                .pictures
                .binary_search_by_key(&id, |own| own.id)
                .ok()? as u32,
        ),
    }
}

pub(super) fn id_at(tileset: &Tileset, place: u32) -> Option<u32> {
    match tileset.sheet {
        Some(_) => (place < tileset.id_count()).then_some(place),
        None => Some(tileset.pictures.get(place as usize)?.id),
    }
}

impl Atlas {
    pub fn of(ctx: &Context, set: &Arc<LoadedTileset>) -> Self {
        let id = Id::unique("tilesets' textures");
        let mut known: Vec<Atlas> = ctx.data(|data| data.get_temp(id)).unwrap_or_default();
        if let Some(atlas) = known
            .iter()
            .find(|atlas| atlas.of.as_ptr() == Arc::as_ptr(set))
        {
            return atlas.clone();
        }
        let atlas = Self::draw(ctx, set);
        known.retain(|atlas| atlas.of.strong_count() > 0);
        known.push(atlas.clone());
        ctx.data_mut(|data| data.insert_temp(id, known));
        atlas
    }

    fn draw(ctx: &Context, set: &Arc<LoadedTileset>) -> Self {
        let tileset = &set.tileset;
        let (mut width, mut height) = tileset.tile_px;
        let (mut columns, mut rows) = (tileset.grid().width as u32, tileset.grid().height as u32);
        if tileset.sheet.is_none() {
            let count = tileset.pictures.len() as u32;
            columns = count.isqrt().max(LEAST_COLUMNS);
            rows = count.div_ceil(columns);
            (width, height) = (width.min(MOST_PICTURE_PX), height.min(MOST_PICTURE_PX));
        }
        let (columns, rows) = (columns.max(1), rows.max(1));
        let shrunk = |px: u32, count: u32| px.min(MOST_PX / count).max(1);
        let (width, height) = (shrunk(width, columns), shrunk(height, rows));
        let mut picture = Picture::filled(columns * width, rows * height, [0; 4]);
        for (place, id) in (0..).map_while(|place| Some((place, id_at(tileset, place)?))) {
            let tile = set.tile(id, Flips::NONE).resized(width, height);
            picture.draw(
                &tile,
                (place % columns * width) as i32,
                (place / columns * height) as i32,
            );
        }
        Self {
            of: Arc::downgrade(set),
            texture: upload(ctx, None, image(&picture.shrunk(MOST_PX, MOST_PX))),
            grid: Size::new(columns as i32, rows as i32),
        }
    }

    /// The column and the row of a place.
    pub fn cell_of(&self, place: u32) -> Cell {
        Cell::new(
            place as i32 % self.grid.width,
            place as i32 / self.grid.width,
        )
    }

    fn paint(&self, painter: &Painter, place: u32, flips: Flips, rect: Rect) {
        /// Keeps the tiles beside it from showing along its edges.
        const INSIDE: f32 = 0.498;
        let cell = self.cell_of(place);
        let middle = pos2(cell.x as f32 + 0.5, cell.y as f32 + 0.5);
        let whole = vec2(self.grid.width as f32, self.grid.height as f32);
        let as_vec = |step: Cell| vec2(step.x as f32, step.y as f32);
        let mut mesh = Mesh::with_texture(self.texture.id());
        for corner in [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(Cell::from) {
            mesh.vertices.push(Vertex {
                pos: rect.center() + as_vec(flips.step(corner)) * rect.size() / 2.0,
                uv: ((middle + INSIDE * as_vec(corner)).to_vec2() / whole).to_pos2(),
                color: Color32::WHITE,
            });
        }
        mesh.add_triangle(0, 1, 2);
        mesh.add_triangle(2, 1, 3);
        painter.add(mesh);
    }
}

/// What shows through clear pixels, on which both dark and light art can be seen.
pub(super) fn paint_ground_for_tiles(painter: &Painter, rect: Rect) {
    painter.rect_filled(rect, 2, style::rgb(0x6b7078));
}

/// Paints a stamp as large as fits. Each tile comes with its place in pixels.
pub fn paint_stamp(
    painter: &Painter,
    tilesets: &[Arc<LoadedTileset>],
    tiles: &[(Tile, Cell)],
    room: Rect,
) {
    let mut parts = Vec::new();
    for (tile, at) in tiles {
        if let Some(set) = tilesets.iter().find(|set| set.tileset.name == tile.set)
            && let Some((_, region)) = set.tileset.region(tile.id)
            && let Some(place) = place_of(&set.tileset, tile.id)
        {
            let size = vec2(region.width() as f32, region.height() as f32);
            let size = if tile.flips.diagonal { size.yx() } else { size };
            // A tile stands on the bottom left corner of its cell.
            let rect = Rect::from_min_size(pos2(at.x as f32, at.y as f32 - size.y), size);
            parts.push((set, place, tile.flips, rect));
        }
    }
    if parts.is_empty() {
        return;
    }
    let whole = parts
        .iter()
        .fold(Rect::NOTHING, |whole, part| whole.union(part.3));
    let shown = fitted(whole.size().max(Vec2::ONE), room);
    let to_screen = egui::emath::RectTransform::from_to(whole, shown);
    paint_ground_for_tiles(painter, shown);
    for (set, place, flips, rect) in parts {
        Atlas::of(painter.ctx(), set).paint(painter, place, flips, to_screen.transform_rect(rect));
    }
}

pub fn paint_tile(painter: &Painter, tilesets: &[Arc<LoadedTileset>], tile: &Tile, room: Rect) {
    paint_stamp(painter, tilesets, &[(tile.clone(), Cell::default())], room);
}

/// A small button that shows a tile of a map, or that the map has none there.
pub fn tile_button(ui: &mut Ui, name: &str, texture: Option<&TextureHandle>) -> Response {
    let button = area_button(ui, Vec2::splat(35.0), name, false);
    let room = button.rect.shrink(1.5);
    paint_ground_for_tiles(ui.painter(), room);
    match texture {
        Some(_) => picture(ui, room, texture, false),
        None => paint_line(
            ui.painter(),
            room,
            Align2::CENTER_CENTER,
            "none",
            11.0,
            style::CHALK,
        ),
    }
    button
}
