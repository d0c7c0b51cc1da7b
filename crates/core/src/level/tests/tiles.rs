//! Tile layers in a level's file, and the values that their cells share.

use std::collections::BTreeMap;

use proptest::prelude::*;

use crate::grid::{Area, Cell, Mapping, Size, Turn};
use crate::level::{CellValues, Layer, Level, NameKind, Rename, Tile};
use crate::testing::{TILESETS, blank, cases, random_cell, stream};

const LAYERS: &str = r##"    drawn_for: (background: (1, 2, 3), rows: [
        "#.=",
        "_.",
    ], ground: (key: {"m": "moss"}, rows: [
        "_m__",
        "____",
        "____",
    ])),
    tile_layers: [
        (name: "Floor", by_rule: true, cell_px: (8, 8), tileset: "cave", rows: [
            "1 2hv _ roof:3d",
            "",
            "- 4+5@3,-2*128 6! -!",
        ]),
        (name: "Tops", offset: (0, -4), opacity: 0.5, over: true, cell_px: (8, 8), rows: []),
    ],
"##;

fn tiled() -> Level {
    blank(4, 3, &format!("{TILESETS}, {LAYERS}"))
}

#[test]
fn tile_layers_are_written_as_they_are_read_in_a_level_and_in_a_prefab() {
    let level = tiled();
    assert!(level.to_text().contains(LAYERS), "{}", level.to_text());
    assert_eq!(level.to_text().parse().as_ref(), Ok(&level));
    let stack = level.layers.list.tiles[0]
        .cells
        .get(Cell::new(1, 2))
        .unwrap();
    assert_eq!(
        (stack.tiles[1].offset, stack.tiles[1].alpha),
        ((3, -2), 128)
    );

    let prefab = format!(r#"(id: "den", paint: ["....", "....", "...."], {LAYERS})"#);
    let kit = blank(2, 2, &format!("{TILESETS}, prefabs: [{prefab}]"));
    assert_eq!(kit.definitions.prefabs[0].layers, level.layers.list);
    assert!(
        kit.to_text()
            .contains("[\n                \"1 2hv _ roof:3d\",\n")
    );
    assert_eq!(kit.to_text().parse(), Ok(kit));
}

#[test]
fn every_mistake_in_a_tile_layer_is_refused_with_its_place() {
    let text = tiled().to_text();
    let many = ["1"; 65].join("+");
    for (right, wrong, cause) in [
        (
            "2hv",
            "100",
            r#"tile layer "Floor": at (1, 0), the tileset "cave" has no tile 100"#,
        ),
        (
            "roof:3d",
            "rof:3",
            r#"at (3, 0), no tileset is named "rof""#,
        ),
        ("2hv", "2x", r#"at (1, 0), "2x" is not a tile"#),
        ("roof:3d", "r/f:3", "cannot be a tileset's name"),
        ("@3,-2", "@3", "has no offset"),
        ("@3,-2", "@3,9999", "limit of 4096 pixels"),
        ("*128", "*256", "has no alpha"),
        ("2hv", &many, "limit of 64"),
        ("6! -!", "6 7 8", "row 2 is longer"),
        (r#""1 2hv"#, r#""", "1 2hv"#, "it has 4 rows"),
        (r#"tileset: "cave", "#, "", "names no tileset"),
        (r#""Tops""#, r#""Floor""#, "duplicate tile layer"),
        ("0.5", "1.5", "opacity"),
        (
            "true, cell_px: (8, 8), rows",
            "true, cell_px: (0, 8), rows",
            "0×8",
        ),
        ("#.=", "#x", "'x', at (1, 0)"),
        ("#.=", "#....", "row 0 of drawn_for"),
        (r#"name: "roof""#, r#"name: "cave""#, "duplicate tileset"),
    ] {
        let error = text.replace(right, wrong).parse::<Level>().unwrap_err();
        assert!(error.to_string().contains(cause), "{wrong}: {error}");
        assert!(error.line().is_some_and(|line| line > 10), "{error}");
    }
}

#[test]
fn a_tile_that_was_taken_away_needs_no_tileset() {
    let mut level = tiled();
    level.layers.list.tiles.edit()[0]
        .cells
        .set(Cell::new(3, 0), None);
    level.definitions.tilesets.remove(1);
    assert_eq!(level.validate(), Ok(()));
    let tile = Tile::new("roof".into(), 0);
    level.layers.list.tiles.edit()[1]
        .cells
        .set(Cell::new(0, 0), Some(tile.into()));
    assert_eq!(level.validate().unwrap_err().item, Some(1));
}

#[test]
fn tiles_follow_the_names_of_their_tilesets_and_grounds() {
    let mut level = tiled();
    for (of, was, now) in [
        (NameKind::Tileset, "roof", "slate"),
        (NameKind::Ground, "moss", "fern"),
    ] {
        let (was, now) = (was.into(), now.into());
        Rename { of, was, now }.make_in(&mut level);
    }
    assert!(
        level
            .to_text()
            .contains(&LAYERS.replace("roof", "slate").replace("moss", "fern"))
    );
    assert_eq!(level.validate(), Ok(()));
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn cell_values_are_a_map_from_cells_whatever_is_done_to_them(seed: u32) {
        let (draw, size) = (&mut stream(seed), Size::new(7, 6));
        let (mut cells, mut naive) = (CellValues::default(), BTreeMap::new());
        for _ in 0..20 {
            let (before, naive_before) = (cells.clone(), naive.clone());
            let area = Area::spanning(random_cell(draw, size), random_cell(draw, size));
            let mapping = Mapping { from: area, to: random_cell(draw, size), turn: Turn::numbered(draw.below(8) as u8) };
            let value = draw.below(5).checked_sub(1);
            let mut put = |cell: Cell, value: Option<usize>| match value {
                Some(value) => naive.insert((cell.y, cell.x), value),
                None => naive.remove(&(cell.y, cell.x)),
            };
            let old = |cell: Cell| naive_before.get(&(cell.y, cell.x)).copied();
            match draw.below(4) {
                0 => {
                    cells.copy_from(&before, mapping, &mapping.area(area).intersection(size.area()).into());
                    for cell in area.cells().filter(|&cell| size.contains(mapping.cell(cell))) {
                        put(mapping.cell(cell), old(cell));
                    }
                }
                1 => {
                    cells.reframe(Area::sized(Cell::new(1, -1), size.width, size.height));
                    for cell in size.area().cells() {
                        put(cell, old(cell.moved(1, -1)));
                    }
                }
                _ => {
                    cells.cover(&area.into(), value);
                    for cell in area.cells() {
                        put(cell, value);
                    }
                }
            }
            prop_assert!(cells.cells().map(|(cell, &value)| ((cell.y, cell.x), value)).eq(naive.clone()));
            prop_assert_eq!(cells == before, naive == naive_before);
            prop_assert_eq!(cells.bounds(), Area::around(naive.keys().map(|&(y, x)| Cell::new(x, y))));
            let mut afresh = CellValues::default();
            for (&(y, x), &value) in naive.iter().rev() {
                afresh.set(Cell::new(x, y), Some(value));
            }
            prop_assert_eq!(&afresh, &cells);
        }
    }
}
