//! Every layout in every role, over all neighbourhoods. Each pixel of the test sheet has a colour of its own.

use std::sync::Arc;

use super::*;
use crate::scene::{Layer, Tiles, Window};
use crate::theme::{Picture, Theme};
use crate::tiling::Decorator;
use crate::tiling::Quarter;
use hedgerow_core::grid::Cell;
use hedgerow_core::level::Level;
use hedgerow_core::snapshot::Snapshot;
use hedgerow_testing::snapshot;

const PX: u32 = 4;
const AROUND: [(i32, i32); 8] = [
    (0, -1),
    (1, -1),
    (1, 0),
    (1, 1),
    (0, 1),
    (-1, 1),
    (-1, 0),
    (-1, -1),
];

fn sheet() -> Picture {
    Picture::from_fn(13 * PX, 9 * PX, |x, y| [x as u8, y as u8, 7, 255])
}

fn centre(neighbours: u8) -> Cell {
    Cell::new(
        i32::from(neighbours % 16) * 4 + 2,
        i32::from(neighbours / 16) * 4 + 2,
    )
}

/// Whether a cell is of the terrain, on a map that has a cell of it amid each of the 256 neighbourhoods.
fn is_terrain(cell: Cell) -> bool {
    let neighbours = (cell.y / 4 % 16 * 16 + cell.x / 4 % 16) as u8;
    let step = (cell.x - centre(neighbours).x, cell.y - centre(neighbours).y);
    step == (0, 0)
        || AROUND
            .iter()
            .position(|&own| own == step)
            .is_some_and(|bit| neighbours >> bit & 1 == 1)
}

fn map_of(role: &Role) -> Snapshot {
    let rows = |terrain: char, other: char| -> Vec<String> {
        let letter = |x, y| {
            if is_terrain(Cell::new(x, y)) {
                terrain
            } else {
                other
            }
        };
        (0..65)
            .map(|y| (0..65).map(|x| letter(x, y)).collect())
            .collect()
    };
    let fields = match role {
        Role::Walls => format!("paint: {:?}", rows('#', '.')),
        Role::Floor => format!("paint: {:?}", rows('.', '#')),
        Role::Ground(name) => format!(
            r#"paint: {:?}, ground: (key: {{"g": "{name}"}}, rows: {:?})"#,
            rows('.', '.'),
            rows('g', '_')
        ),
    };
    snapshot(
        &format!("(format: 2, size: (65, 65), flowers: 1, {fields})")
            .parse::<Level>()
            .unwrap(),
    )
}

fn render(map: &Snapshot, theme: Theme) -> Picture {
    let window = Window::of(
        &map.layout,
        Decorator::of(map),
        map.layout.size().area(),
        &theme,
    );
    let px = theme.quarter_px();
    Tiles::new(Arc::new(theme)).render(&window, &Layer::PICTURE, px)
}

fn block_of(name: &str) -> Block {
    let layout = TileLayout::named(name).unwrap();
    Block::of_layout(
        sheet(),
        Placing {
            layout,
            tile_px: PX,
            at: (1, 2),
        },
    )
    .unwrap()
}

/// The mask of a cell's tile or of its top left corner's, and where that tile is drawn in pixels.
fn expected(joins: Joins, cell: Cell) -> (u8, (u32, u32)) {
    let has = |dx, dy| is_terrain(cell.moved(dx, dy));
    let mut mask = 0;
    for (bit, (dx, dy)) in AROUND.into_iter().enumerate() {
        let is_diagonal = dx != 0 && dy != 0;
        let counts = match joins {
            Joins::Blob => has(dx, dy) && has(dx, 0) && has(0, dy),
            Joins::Sides => !is_diagonal && has(dx, dy),
            Joins::Corners => is_diagonal && has(dx.min(0), dy.min(0)),
        };
        mask += u8::from(counts) << bit;
    }
    let shift = if joins == Joins::Corners { PX / 2 } else { 0 };
    (
        mask,
        (cell.x as u32 * PX - shift, cell.y as u32 * PX - shift),
    )
}

fn roles() -> [Role; 4] {
    ["walls", "floor", "carpet", "water"].map(Role::named)
}

#[test]
fn each_neighbourhood_shows_the_users_own_tile() {
    for role in roles() {
        let map = map_of(&role);
        for layout in TileLayout::ALL.into_iter().filter(|layout| !layout.is_a2()) {
            let picture = render(
                &map,
                new_theme_of(0, &role, &block_of(layout.name)).unwrap(),
            );
            let reach = if layout.joins == Joins::Corners {
                &Quarter::ALL[..]
            } else {
                &Quarter::ALL[..1]
            };
            for (neighbours, corner) in
                (0..=255).flat_map(|mask| reach.iter().map(move |corner| (mask, corner)))
            {
                let (dx, dy) = corner.position();
                let (mask, (x, y)) = expected(layout.joins, centre(neighbours).moved(dx, dy));
                let drawn = picture.cropped(x, y, PX, PX);
                let mut own = layout.tiles();
                own.retain(|&(_, own_mask)| own_mask == mask);
                let is_drawn = |&((x, y), _): &((u32, u32), u8)| {
                    drawn == sheet().cropped((x + 1) * PX, (y + 2) * PX, PX, PX)
                };
                let is_lacking = layout.name == "nine-and-four" && [136, 34].contains(&mask);
                assert!(
                    own.iter().any(is_drawn) != is_lacking,
                    "{} as {role}, mask {mask}",
                    layout.name
                );
            }
        }
    }
}

#[test]
fn an_a2_block_is_drawn_by_quarters_in_every_role() {
    for role in roles() {
        let picture = render(
            &map_of(&role),
            new_theme_of(0, &role, &block_of("a2")).unwrap(),
        );
        for cell in (0..=255).map(centre) {
            let has = |dx, dy| is_terrain(cell.moved(dx, dy));
            let (column, row) = match (has(0, 1), has(1, 0), has(1, 1)) {
                (true, true, true) => (1, 3),
                (true, true, false) => (3, 1),
                (true, false, _) => (3, 3),
                (false, true, _) => (1, 5),
                (false, false, _) => (3, 5),
            };
            let south_east = picture.cropped(cell.x as u32 * PX + 2, cell.y as u32 * PX + 2, 2, 2);
            assert_eq!(
                south_east,
                sheet().cropped(PX + 2 * column, 2 * PX + 2 * row, 2, 2),
                "{role} at {cell}"
            );
        }
    }
}

#[test]
fn a_lacking_tile_is_made_of_quarters_that_fit() {
    let theme = new_theme_of(0, &Role::Walls, &block_of("nine-and-four")).unwrap();
    let walls = theme.terrains.walls.as_ref().unwrap();
    let quarter = |mask, x, y| theme.drawings[walls.tile(mask, 0).unwrap()].cropped(x, y, 2, 2);
    for (like, x, y) in [(128, 0, 0), (168, 2, 0), (138, 0, 2), (8, 2, 2)] {
        assert_eq!(quarter(136, x, y), quarter(like, x, y));
    }
}

#[test]
fn each_layout_has_every_tile_of_its_kind_once() {
    for layout in TileLayout::ALL {
        let lacking = if layout.name == "nine-and-four" { 2 } else { 0 };
        assert_eq!(
            block_of(layout.name).lacking_count(),
            lacking,
            "{}",
            layout.name
        );
    }
    assert_eq!(Joins::Blob.masks().count(), 47);
}

/// Green islands in a blue sea, whose lone cell is not drawn.
fn islands(layout: TileLayout) -> Picture {
    let (columns, rows) = layout.size();
    let mut sheet = Picture::filled(8 * columns, 8 * rows, [0, 0, 200, 255]);
    for ((x, y), _) in layout.tiles().into_iter().filter(|&(_, mask)| mask != 0) {
        sheet.draw(
            &Picture::filled(6, 6, [0, 200, 0, 255]),
            8 * x as i32 + 1,
            8 * y as i32 + 1,
        );
    }
    sheet
}

#[test]
fn a_bare_tile_is_the_floor_and_a_lone_wall_still_shows() {
    let sheet = islands(TileLayout::named("blob-7x7").unwrap());
    let placing = Placing::settle(&sheet, None, None, None).unwrap();
    let theme = new_theme_of(0, &Role::Walls, &Block::of_layout(sheet, placing).unwrap()).unwrap();
    let level: Level = r#"(format: 1, size: (3, 1), paint: [".#."])"#.parse().unwrap();
    let walls = theme.terrains.walls.as_ref().unwrap();
    assert_eq!(
        theme.drawings[walls.tile(0, 0).unwrap()].at(4, 4),
        [0, 200, 0, 255]
    );
    assert_eq!(
        render(&snapshot(&level), theme).cropped(16, 0, 8, 8),
        Picture::filled(8, 8, [0, 0, 200, 255])
    );
}

#[test]
fn size_alone_tells_some_layouts_and_the_refusal_lists_the_rest() {
    let settle = |width, height, layout: &str| {
        let placing = Placing::settle(
            &Picture::filled(width, height, [0; 4]),
            TileLayout::named(layout),
            None,
            None,
        );
        placing
            .map(|placing| (placing.layout.name, placing.tile_px, placing.at.0))
            .map_err(|error| error.to_string())
    };
    assert_eq!(settle(224, 224, ""), Ok(("blob-7x7", 32, 0)));
    assert_eq!(settle(192, 64, ""), Ok(("godot-3x3", 16, 0)));
    assert_eq!(settle(80, 64, "sides"), Ok(("sides", 16, 0)));
    assert_eq!(
        settle(192, 80, "tilesetter-blob"),
        Ok(("tilesetter-blob", 16, 1))
    );
    assert!(
        settle(64, 64, "")
            .unwrap_err()
            .contains("could be sides or corners")
    );
    assert!(
        settle(208, 192, "")
            .unwrap_err()
            .contains("nine-and-four (5×3)")
    );
    assert!(
        settle(512, 1024, "godot-3x3")
            .unwrap_err()
            .contains("--tile-px")
    );
}

#[test]
fn tiles_are_picked_by_their_weights() {
    let choice = Choice(vec![(0, 0), (1, 3000), (2, 1000)]);
    let count = |drawing| {
        (0..=u16::MAX)
            .filter(|&luck| choice.pick(luck) == Some(drawing))
            .count()
    };
    assert_eq!([0, 1, 2].map(count), [0, 49_152, 16_384]);
}

#[test]
fn the_first_guess_is_the_layout_whose_tiles_are_drawn() {
    let is_blob = |layout: &TileLayout| layout.name == "tilesetter-blob";
    let layout = TileLayout::ALL.into_iter().find(is_blob).unwrap();
    let tiles = layout.tiles();
    let sheet = Picture::from_fn(12 * 16, 5 * 16, |x, y| {
        let is_drawn =
            |&((column, row), _): &((u32, u32), u8)| (column + 1, row) == (x / 16, y / 16);
        [9, 9, 9, if tiles.iter().any(is_drawn) { 255 } else { 0 }]
    });
    let expected = Placing {
        layout,
        tile_px: 16,
        at: (1, 0),
    };
    assert_eq!(Placing::likeliest(&sheet), Some(expected));
}
