//! `theme new --from MAP.tmx`.

use std::collections::BTreeSet;
use std::fs;

use crate::rig::Rig;
use hedgerow_art::rules::Rulebook;
use hedgerow_art::theme::Picture;
use hedgerow_core::grid::{Cell, Size};
use hedgerow_testing::Floor;

const SAND: [u8; 4] = [230, 170, 110, 255];
const ROCK: [u8; 4] = [60, 30, 30, 255];
const FACE: [u8; 4] = [120, 130, 150, 255];
const MOSS: [u8; 4] = [220, 170, 110, 255];
const CHEST: [u8; 4] = [250, 220, 0, 255];
/// The tiles of the sheet, which are of one colour each.
const TILES: [[u8; 4]; 5] = [SAND, ROCK, FACE, MOSS, CHEST];

fn rig_with_sheet() -> Rig {
    let rig = Rig::new();
    fs::create_dir_all(rig.path("art/more")).unwrap();
    let sheet = Picture::from_fn(20, 4, |x, _| TILES[x as usize / 4]);
    sheet
        .write_png(&mut fs::File::create(rig.path("art/keep.png")).unwrap())
        .unwrap();
    rig.write(
        "art/keep.tsx",
        r#"<tileset name="keep" tilewidth="4" tileheight="4" tilecount="5" columns="5">
            <image source="keep.png" width="20" height="4"/></tileset>"#,
    );
    rig
}

fn floor() -> Floor {
    Floor::random(1, Size::new(40, 30), (2, 2))
}

fn colour_at(floor: &Floor, cell: Cell) -> [u8; 4] {
    match (floor.is_wall(cell), floor.is_wall(cell.moved(0, 1))) {
        (true, true) => ROCK,
        (true, false) => FACE,
        (false, _) => SAND,
    }
}

/// A map whose tileset lies at `source` and begins with the number 11. `colour` gives the tile of each cell.
fn map(source: &str, colour: impl Fn(Cell) -> Option<[u8; 4]>) -> String {
    let floor = floor();
    let first_floor = floor.size.area().cells().find(|&cell| !floor.is_wall(cell));
    let layer = |name: &str, colour: &dyn Fn(Cell) -> Option<[u8; 4]>| {
        let number = |cell| {
            TILES
                .iter()
                .position(|&own| Some(own) == colour(cell))
                .map_or(0, |id| id + 11)
        };
        let numbers: Vec<String> = floor
            .size
            .area()
            .cells()
            .map(|cell| number(cell).to_string())
            .collect();
        format!(
            r#"<layer name="{name}"><data encoding="csv">{}</data></layer>"#,
            numbers.join(",")
        )
    };
    format!(
        r#"<map orientation="orthogonal" width="40" height="30" tilewidth="4" tileheight="4">
        <tileset firstgid="11" source="{source}"/>{}{}</map>"#,
        layer("Dungeon", &colour),
        layer("Loot", &|cell| (Some(cell) == first_floor).then_some(CHEST)),
    )
}

fn write_sample(rig: &Rig) {
    let floor = floor();
    rig.write(
        "art/sample.tmx",
        map("keep.tsx", |cell| Some(colour_at(&floor, cell))),
    );
}

fn book(rig: &Rig, theme: &str) -> Rulebook {
    Rulebook::parse(&rig.read(&format!("{theme}/rules.ron"))).unwrap()
}

fn ids(book: &Rulebook) -> BTreeSet<u32> {
    book.rules()
        .flat_map(|(_, rule)| rule.tiles())
        .map(|tile| tile.id)
        .collect()
}

#[test]
fn another_floor_is_drawn_as_the_example_was() {
    let rig = rig_with_sheet();
    write_sample(&rig);
    let said = rig.run("hedgerow theme new keep --from art/sample.tmx --walls 12,13");
    let said = said.out + &said.err;
    assert!(said.contains("learnt 3 rules from 40×30"), "{said}");
    assert!(said.contains(r#"left out the layer "Loot""#), "{said}");
    assert_eq!(
        book(&rig, "keep").tilesets[0].file.as_deref(),
        Some("../art/keep.tsx")
    );

    let rows = ["######", "#..###", "#....#", "##.#.#", "######"];
    rig.write(
        "a.ron",
        format!("(format: 3, size: (6, 5), paint: {rows:?})"),
    );
    rig.ok("hedgerow export a.ron --theme keep --no-markers -o a.png");
    let (pixels, other) = (rig.pixels("a.png"), Floor::of_rows(&rows));
    for cell in other.size.area().cells() {
        assert_eq!(
            pixels[(cell.y * 4 * 24 + cell.x * 4) as usize],
            colour_at(&other, cell),
            "{cell}"
        );
    }
}

#[test]
fn maps_in_several_folders_share_a_tileset_and_tiles_can_be_left_out() {
    let rig = rig_with_sheet();
    write_sample(&rig);
    let floor = floor();
    let is_mossy = |cell: Cell| !floor.is_wall(cell) && (cell.x * 7 + cell.y * 5) % 23 == 0;
    let mossy = |cell| {
        Some(if is_mossy(cell) {
            MOSS
        } else {
            colour_at(&floor, cell)
        })
    };
    rig.write("art/more/mossy.tmx", map("../keep.tsx", mossy));
    let from = "--from art/more/mossy.tmx art/sample.tmx --walls 12-13";
    rig.ok(&format!(
        "hedgerow theme new both {from} && hedgerow theme new bare {from} --without 14-15"
    ));
    assert_eq!(book(&rig, "both").tilesets.len(), 1);
    assert_eq!(ids(&book(&rig, "both")), [0, 1, 2, 3].into());
    assert_eq!(ids(&book(&rig, "bare")), [0, 1, 2].into());
    rig.refused(
        &format!("hedgerow theme new x {from} --without moss"),
        "--without takes numbers",
    );
}

#[test]
fn the_empty_margin_round_rooms_is_not_taken_for_floor() {
    let rig = rig_with_sheet();
    let floor = floor();
    let is_near = |cell: Cell| (-1..=1).any(|x| (-1..=1).any(|y| !floor.is_wall(cell.moved(x, y))));
    rig.write(
        "art/rooms.tmx",
        map("keep.tsx", |cell| {
            is_near(cell).then(|| colour_at(&floor, cell))
        }),
    );
    let said = rig.run("hedgerow theme new keep --from art/rooms.tmx --walls 12,13");
    assert!((said.out + &said.err).contains("solid wall is never shown"));
    assert_eq!(book(&rig, "keep").rules().count(), 3);
}

#[test]
fn a_map_that_does_not_say_what_is_wall_is_refused_with_flags_that_work() {
    let rig = rig_with_sheet();
    write_sample(&rig);
    let flags = r#"--layer "Dungeon" --walls 12,13"#;
    for given in ["", "--layer Dungeon"] {
        rig.refused(
            &format!("hedgerow theme new keep --from art/sample.tmx {given}"),
            flags,
        );
    }
    rig.ok(&format!(
        "hedgerow theme new keep --from art/sample.tmx {flags}"
    ));
}

#[test]
fn a_map_that_teaches_nothing_is_refused_with_its_name_and_the_cause() {
    let rig = rig_with_sheet();
    write_sample(&rig);
    let refused = |rest: &str, cause: &str| {
        rig.refused(&format!("hedgerow theme new keep --from {rest}"), cause)
    };
    let nothing = "art/sample.tmx: it teaches nothing, as";
    refused(
        "art/sample.tmx --walls 99",
        &format!("{nothing} none of its cells is wall"),
    );
    refused(
        "art/sample.tmx --walls 11-13",
        &format!("{nothing} all of its cells are wall"),
    );
    refused(
        "art/sample.tmx --walls 12 --without 1-99",
        &format!("{nothing} it has no tiles"),
    );
    rig.write(
        "art/flat.tmx",
        rig.read("art/sample.tmx")
            .replace(r#"tileheight="4""#, r#"tileheight="2""#),
    );
    refused(
        "art/sample.tmx art/flat.tmx --walls 12",
        "art/flat.tmx: its cells are 4×2 pixels",
    );
    refused("art/sample.tmx art/gone.tmx --walls 12", "art/gone.tmx");
    refused(
        "art/keep.png art/keep.tsx",
        "several files only if they are Tiled maps",
    );
    refused("art/keep.png --without 1", "--without is only for");
    fs::remove_file(rig.path("art/keep.png")).unwrap();
    refused(
        "art/sample.tmx --walls 12",
        "art/sample.tmx: it teaches nothing without its art",
    );
    refused("art/sample.tmx --walls 12", "keep.png");
    assert!(!rig.path("keep").exists());
}
