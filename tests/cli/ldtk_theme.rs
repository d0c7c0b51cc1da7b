//! `theme new --from PROJECT.ldtk`, and the import that goes with it.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::rig::Rig;
use hedgerow_art::rules::DrawnTile;
use hedgerow_art::scene::{self, Window};
use hedgerow_art::theme::ThemeSource;
use hedgerow_art::tiling::Decorator;
use hedgerow_core::grid::Cell;
use hedgerow_core::level::Level;
use hedgerow_testing::FILES;

pub fn rig_with_project() -> Rig {
    let rig = Rig::new();
    rig.fetch("tests/ldtk/rules.ldtk");
    rig.paint("art/cave.png", 32, [200, 100, 0]);
    rig
}

/// The name and the tiles of each layer of a level, as a theme draws it.
fn drawn(rig: &Rig, level: &str, theme: &str) -> Vec<(String, Vec<DrawnTile>)> {
    let level = Level::load(FILES, rig.path(level)).unwrap();
    let layout = level.generate(0);
    let theme = ThemeSource::Folder(rig.path(theme)).load(FILES).unwrap();
    let theme = scene::theme_for(FILES, &layout, &theme, &rig.path(".")).unwrap();
    let decorator = Decorator::new(level.settings.looks.decor, level.size());
    let window = Window::of(&layout, decorator, level.size().area(), &theme);
    let mut layers = Vec::new();
    for layer in &window.drawing(&theme).layers {
        let mut tiles = Vec::new();
        layer.tiles(|tile| tiles.push(tile));
        layers.push((layer.look.name.to_string(), tiles));
    }
    layers
}

/// A line for each layer, with each tile as its id, `h` if it is flipped, and its place in pixels.
fn sketch(rig: &Rig, level: &str, theme: &str) -> Vec<String> {
    let word = |drawn: &DrawnTile| {
        let flip = if drawn.tile.flips.horizontal { "h" } else { "" };
        let at = drawn.offset.moved(8 * drawn.cell.x, 8 * drawn.cell.y);
        format!(" {}{flip}@{},{}", drawn.tile.id, at.x, at.y)
    };
    let layers = drawn(rig, level, theme).into_iter();
    layers
        .map(|(name, tiles)| name + &tiles.iter().map(word).collect::<String>())
        .collect()
}

#[test]
fn a_level_is_drawn_by_the_groups_of_its_biome_and_its_switches() {
    let rig = rig_with_project();
    rig.ok("hedgerow theme new peak --from rules.ldtk");
    rig.ok("hedgerow theme new mine --from rules.ldtk --level Mine");
    rig.ok("hedgerow import rules.ldtk --level Mine -o mine.ron");
    assert_eq!(
        sketch(&rig, "mine.ron", "peak"),
        [
            "Cells 3@8,8 2@8,16 7h@16,8 1@24,8 1@0,16 1@16,16 1@24,16",
            "Props 9h@0,16",
            "Tops 4@24,8 4@16,16",
        ]
    );
    assert_eq!(
        sketch(&rig, "mine.ron", "mine")[0],
        "Cells 3@24,8 3@0,16 3@16,16 3@24,16 2@8,16 7h@16,8 8@8,0 12@8,8"
    );
}

#[test]
fn further_values_are_grounds_that_block_if_they_are_wall() {
    let rig = rig_with_project();
    rig.ok("hedgerow import rules.ldtk --level Mine -o mine.ron && hedgerow theme new cave --from rules.ldtk");
    for file in ["mine.ron", "cave/rules.ron"] {
        let text = rig.read(file);
        assert!(text.contains(r#"(name: "stone", blocks: true, colour: (16, 32, 48))"#));
        assert!(text.contains(r#"(name: "ladder", colour: (160, 80, 0))"#));
    }
    rig.ok("hedgerow export mine.ron -o mine.json");
    assert_eq!(
        rig.json("mine.json")["cells"][2],
        serde_json::json!([1, 1, 1, 1])
    );
}

#[test]
fn an_import_keeps_the_tiles_on_the_levels_own_colour_unless_told_not_to() {
    let rig = rig_with_project();
    rig.ok("mkdir out && hedgerow import rules.ldtk --level Mine -o out/mine.ron && hedgerow export out/mine.ron -o mine.png");
    let pixels = rig.pixels("mine.png");
    assert_eq!(pixels.len(), 32 * 24);
    assert_eq!(pixels[0], [10, 20, 30, 255]);
    assert_eq!(pixels[32 * 16], [200, 100, 0, 255]);
    let bare = rig.ok("hedgerow import rules.ldtk --level Mine --no-art -o -");
    assert!(!bare.contains("cave.png"), "{bare}");
}

#[test]
fn a_sheet_that_cannot_be_used_is_named_with_the_cause() {
    let rig = rig_with_project();
    rig.ok("hedgerow theme new cave --from rules.ldtk");
    rig.refused("hedgerow theme new cave --from rules.ldtk", "already there");
    let export = "hedgerow export showcase.ron --theme cave -o a.png";
    rig.ok(export);
    rig.paint("art/cave.png", 48, [0; 3]);
    rig.refused(
        export,
        "art/cave.png: the picture has changed from 4×4 to 6×6 tiles",
    );
    let mut huge = Vec::new();
    drop(png::Encoder::new(&mut huge, 20_000, 20_000).write_header());
    rig.write("art/cave.png", huge);
    rig.refused(export, "art/cave.png: the picture is 20000×20000");
    rig.write("art/cave.png", b"\x80\0\0\0\xe0\xa5\x01\0");
    rig.refused(export, "art/cave.png: this is an Aseprite file");
    rig.ok("rm art/cave.png");
    rig.refused(export, "art/cave.png: cannot");
    rig.refused(
        "hedgerow theme new other --from rules.ldtk",
        "art/cave.png: cannot",
    );
    assert!(!rig.path("other").exists());
}

/// The cache of this level has a wall's face on the unset cell (2, 1), which that rule's own pattern forbids. So it is
/// older than the level's cells, and is not what LDtk would draw.
const OUTDATED_LEVEL: &str = "Hallway_Vertical_W2_3";

/// Takes the tiles that LDtk cached out of each project in a folder, and compares them with what its rules draw.
/// Returns how many tiles were compared.
pub fn projects_draw_their_cached_tiles(folder: &Path) -> usize {
    let rig = Rig::new();
    rig.ok(&format!(
        "cp -r '{}'/. . && chmod -R u+w .",
        folder.display()
    ));
    let mut compared = 0;
    for entry in fs::read_dir(folder).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if !name.ends_with(".ldtk") || !rig.read(&name).contains("\"pattern\"") {
            continue;
        }
        let project = rig.json(&name);
        // One project has come without its picture. Its file still says which tiles are opaque.
        for tileset in items(&project["defs"]["tilesets"]) {
            if let Some(picture) = tileset["relPath"].as_str()
                && !rig.path(picture).exists()
            {
                rig.paint(picture, tileset["pxWid"].as_u64().unwrap() as u32, [0; 3]);
            }
        }
        let is_old = project["jsonVersion"].as_str().unwrap().starts_with("0.");
        let mut bare = project.clone();
        for level in bare["levels"].as_array_mut().unwrap() {
            for layer in level["layerInstances"].as_array_mut().unwrap() {
                layer["autoLayerTiles"] = Value::Array(Vec::new());
            }
        }
        rig.write("bare.ldtk", bare.to_string());
        for (number, level) in (1..).zip(project["levels"].as_array().unwrap()) {
            if level["identifier"] == OUTDATED_LEVEL {
                continue;
            }
            rig.ok(&format!(
                "rm -rf theme && hedgerow theme new theme --from bare.ldtk --level {number} \
                && hedgerow import bare.ldtk --level {number} -o bare.ron"
            ));
            let noisy = noise_rules(&project);
            compared += compare_level(&rig, level, &noisy, &name, is_old);
            if noisy.is_empty() {
                rig.ok(&format!(
                    "hedgerow export bare.ron --theme theme --no-markers -o ours.png \
                    && hedgerow import '{name}' --level {number} -o whole.ron \
                    && hedgerow export whole.ron --no-markers -o theirs.png"
                ));
                assert!(rig.pixels("ours.png") == rig.pixels("theirs.png"), "{name}");
            }
        }
    }
    compared
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn noise_rules(project: &Value) -> BTreeSet<u32> {
    let groups =
        items(&project["defs"]["layers"]).flat_map(|layer| items(&layer["autoRuleGroups"]));
    let rules = groups.flat_map(|group| items(&group["rules"]));
    let noisy = rules.filter(|rule| rule["perlinActive"] == true);
    noisy
        .map(|rule| rule["uid"].as_u64().unwrap() as u32)
        .collect()
}

/// A tile's rule, its cell, its place in pixels, its id, its flips and its alpha.
type Listed = (u32, Cell, Cell, u32, i32, u8);

fn compare_level(
    rig: &Rig,
    level: &Value,
    noisy: &BTreeSet<u32>,
    name: &str,
    is_old: bool,
) -> usize {
    let number = |value: &Value| value.as_i64().unwrap() as i32;
    let ours = drawn(rig, "bare.ron", "theme");
    let mut compared = 0;
    for layer in items(&level["layerInstances"]) {
        let (width, px) = (number(&layer["__cWid"]), number(&layer["__gridSize"]));
        let cached = |tile: &Value| -> Listed {
            let place = number(&tile["d"][1]);
            (
                number(&tile["d"][0]) as u32,
                Cell::new(place % width, place / width),
                Cell::new(number(&tile["px"][0]), number(&tile["px"][1])),
                number(&tile["t"]) as u32,
                number(&tile["f"]),
                (255.0 * tile["a"].as_f64().unwrap_or(1.0)).round() as u8,
            )
        };
        let listed = |drawn: &DrawnTile| -> Option<Listed> {
            let flips = drawn.tile.flips;
            Some((
                drawn.rule?,
                drawn.cell,
                drawn.offset.moved(px * drawn.cell.x, px * drawn.cell.y),
                drawn.tile.id,
                i32::from(flips.horizontal) + 2 * i32::from(flips.vertical),
                drawn.alpha,
            ))
        };
        let mut theirs: Vec<Listed> = items(&layer["autoLayerTiles"]).map(cached).collect();
        let own = ours
            .iter()
            .filter(|(own, _)| layer["__identifier"] == **own);
        let mut own: Vec<Listed> = own
            .flat_map(|(_, tiles)| tiles)
            .filter_map(listed)
            .collect();
        let of_noise = theirs
            .iter()
            .chain(&own)
            .filter(|tile| noisy.contains(&tile.0));
        let noisy_cells: BTreeSet<Cell> = of_noise.map(|tile| tile.1).collect();
        for tiles in [&mut theirs, &mut own] {
            tiles.retain(|tile| !noisy_cells.contains(&tile.1));
            // LDtk has since changed how a mirrored rule picks among its variants, and we pick as it does now.
            for tile in tiles.iter_mut().filter(|tile| is_old && tile.4 != 0) {
                tile.3 = 0;
            }
        }
        let first_unlike = theirs.iter().zip(&own).find(|(theirs, own)| theirs != own);
        let place = format!("{name}, {}, {}", level["identifier"], layer["__identifier"]);
        assert_eq!(first_unlike, None, "{place}");
        assert_eq!(theirs.len(), own.len(), "{place}");
        compared += own.len();
    }
    compared
}
