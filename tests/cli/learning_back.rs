//! Rules that are learnt from real art, against what its artist would draw. The art of others is not part of the
//! project, and `HEDGEROW_CORPUS` names its folder.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::corpus::corpus;
use hedgerow_art::learn::{Example, ExampleCell, ExampleLayer, Lesson, Stack, learn};
use hedgerow_art::rules::{Program, Rulebook, Surroundings, ValueIndex};
use hedgerow_art::theme::{BUILT_IN, LoadedTileset, PictureReader, Theme};
use hedgerow_core::grid::{Area, Cell, Size};
use hedgerow_core::level::{Flips, LayerLook, Text, Tile};
use hedgerow_formats::theme_from::{ldtk_project, proposed_walls, tiled_maps};
use hedgerow_formats::{Choices, open_each};
use hedgerow_testing::{FILES, Floor, faced_tile, sample};

/// By the name of each layer, the tiles that lie on each cell, as a map in Tiled would have them.
fn draw(book: &Rulebook, floor: &Floor, seed: u32) -> BTreeMap<Text, BTreeMap<Cell, Stack>> {
    let value = |cell| {
        if floor.is_wall(cell) {
            ValueIndex::WALL
        } else {
            ValueIndex::FLOOR
        }
    };
    let surroundings = Surroundings {
        seed,
        ..Surroundings::of(floor.size, floor.size.area(), value)
    };
    let (program, px) = (Program::new(Arc::new(book.clone())), book.cell_px as i32);
    let mut layers = BTreeMap::new();
    for (firings, layer) in program
        .run(&surroundings, surroundings.area)
        .iter()
        .zip(&book.layers)
    {
        let mut stacks = BTreeMap::<Cell, Stack>::new();
        firings.tiles(|own| {
            let set = &book.tilesets[usize::from(own.tile.set)];
            let [x, y] =
                [own.offset.x, own.offset.y].map(|offset| (offset + px / 2).div_euclid(px));
            let stack = stacks.entry(own.cell.moved(x, y)).or_default();
            if set.is_opaque(own.tile.id) && own.offset == Cell::new(x * px, y * px) {
                stack.clear();
            }
            stack.push((
                Tile::new(set.name.clone(), own.tile.id).flipped(own.tile.flips),
                Cell::new(0, 0),
            ));
        });
        layers.insert(layer.look.name.clone(), stacks);
    }
    layers
}

/// Random floors, and those of the samples without their thinner walls.
fn floors(thickness: (i32, i32)) -> Vec<Floor> {
    let grown = ["crypt", "mine", "rogue", "undercroft", "warren"].map(|name| {
        let layout = sample(name).generate(1);
        let area = layout.size().area().grown(3);
        let walls = area
            .cells()
            .map(|cell| !layout.size().contains(cell) || layout.is_wall(cell));
        let floor = Floor {
            size: area.size(),
            walls: walls.collect(),
        };
        floor.without_walls_thinner_than(thickness)
    });
    let random = (10..14).map(|seed| Floor::random(seed, Size::new(64, 48), thickness));
    random.chain(grown).collect()
}

/// The ids that Kenney has for a tile of faced walls, with their flips, where those matter.
fn kenneys(name: &str) -> (&'static [u32], Option<Flips>) {
    let (upright, turned) = (Some(Flips::NONE), Some(Flips::new(false, true, true)));
    match name {
        "rock" => (&[0, 12, 24], None),
        "floor" => (&[48, 49, 42], None),
        "rim up" => (&[26], upright),
        "rim down" => (&[2, 6], upright),
        "rim left" => (&[15], upright),
        "rim right" => (&[13], upright),
        "rim up left" => (&[4], upright),
        "rim up right" => (&[5], upright),
        "rim down left" => (&[16], upright),
        "rim down right" => (&[17], upright),
        "nook up left" => (&[27], upright),
        "nook up right" => (&[25], upright),
        "nook down left" => (&[3], upright),
        "nook down right" => (&[1], upright),
        "face" => (&[40, 18, 19, 20], upright),
        "face left" => (&[57], upright),
        "face right" => (&[59], upright),
        "shadow up" => (&[50, 51, 30, 31, 32], upright),
        "shadow left" => (&[50], turned),
        "shadow corner" => (&[52], turned),
        "shadow start" => (&[53], turned),
        "shadow tip" => (&[53], upright),
        _ => panic!("there is no tile {name}"),
    }
}

#[test]
#[ignore = "needs HEDGEROW_CORPUS"]
fn kenneys_sample_teaches_every_edge_and_no_scraps() {
    let paths = [corpus().join("art/tiny-dungeon/Tiled/sampleMap.tmx")];
    let proposed = proposed_walls(FILES, &paths[0]).unwrap().choices();
    assert_eq!(
        proposed.walls.as_deref(),
        Some("1-7,11-14,16-22,25-28,30,41,58,60")
    );
    let with_open_doors = Choices {
        walls: Some("1-7,13-21,25-30,41,58-60".to_owned()),
        ..Choices::default()
    };
    for choices in [proposed, with_open_doors] {
        let book = tiled_maps(FILES, &paths, &choices, "", 0)
            .unwrap()
            .theme
            .book;
        assert_eq!((book.layers.len(), book.wall_thickness), (1, (2, 3)));
        let mut judged = 0;
        for floor in floors((2, 3)) {
            let drawn = &draw(&book, &floor, 0)["Dungeon"];
            let top = |cell: Cell| &drawn[&cell].last().unwrap().0;
            for cell in floor.size.area().cells() {
                let tile = top(cell);
                for whole in [&[6, 18, 30][..], &[19, 31], &[20, 32]] {
                    if let Some(place) = whole.iter().position(|&id| id == tile.id) {
                        let ids = (0..whole.len())
                            .map(|part| top(cell.moved(0, part as i32 - place as i32)).id);
                        assert_eq!(ids.collect::<Vec<_>>(), whole);
                    }
                }
                if let Some(name) = faced_tile(&floor, cell, 1) {
                    let (ids, flips) = kenneys(name);
                    assert!(
                        ids.contains(&tile.id) && flips.is_none_or(|own| own == tile.flips),
                        "{tile:?} as {name}"
                    );
                    judged += usize::from(flips.is_some());
                }
            }
        }
        println!(
            "{} rules drew all of {judged} edge cells",
            book.rules().count()
        );
        assert!(judged > 5000);
    }
}

fn learn_back(book: &Rulebook, tilesets: &[LoadedTileset], floor: &Floor) -> Rulebook {
    let drawn = draw(book, floor, 0);
    // A cell of a layer in Tiled holds one tile, so what is stacked goes to further layers.
    let mut layers = Vec::new();
    for look in book.layers.iter().map(|own| &own.look) {
        let stacks = &drawn[&look.name];
        for depth in 0..stacks.values().map(Vec::len).max().unwrap_or(0) {
            let single =
                |(&cell, stack): (&Cell, &Stack)| Some((cell, vec![stack.get(depth)?.clone()]));
            layers.push(ExampleLayer {
                look: LayerLook::new(format!("{} {depth}", look.name).into()),
                stacks: stacks.iter().filter_map(single).collect(),
            });
        }
    }
    let kind = |&is_wall: &bool| {
        if is_wall {
            ExampleCell::Wall
        } else {
            ExampleCell::Floor
        }
    };
    let example = Example {
        size: floor.size,
        cells: floor.walls.iter().map(kind).collect(),
        layers,
    };
    let lesson = Lesson {
        examples: &[example],
        cell_px: book.cell_px,
        tilesets,
        grounds: &[],
        without: &BTreeSet::new(),
    };
    learn(&lesson).unwrap().book
}

/// The share of edge cells on which the learnt book draws every tile that the first always draws there, and none that
/// it never does. The variants of one rule count as one tile.
fn likeness(book: &Rulebook, learnt: &Rulebook) -> f64 {
    let mut firsts = BTreeMap::new();
    for (_, rule) in book.rules() {
        if rule.variants.len() > 1 && rule.variants.iter().all(|own| own.tiles.len() == 1) {
            let first = rule.tiles().next().unwrap().id;
            firsts.extend(
                rule.tiles()
                    .map(|tile| ((tile.set.clone(), tile.id), first)),
            );
        }
    }
    let tiles_at = |layers: &BTreeMap<Text, BTreeMap<Cell, Stack>>, cell: Cell| {
        let tiles = layers
            .values()
            .filter_map(|layer| layer.get(&cell))
            .flatten();
        BTreeSet::from_iter(tiles.map(|(tile, _)| Tile {
            id: *firsts.get(&(tile.set.clone(), tile.id)).unwrap_or(&tile.id),
            ..tile.clone()
        }))
    };
    let (mut right, mut edges) = (0, 0);
    for floor in (10..13).map(|seed| Floor::random(seed, Size::new(48, 40), (2, 3))) {
        let ours = draw(learnt, &floor, 0);
        let theirs: Vec<_> = (0..64)
            .map(|seed| draw(book, &floor, seed * 7919))
            .collect();
        let is_edge = |&cell: &Cell| {
            Area::of(cell)
                .grown(1)
                .cells()
                .any(|other| floor.is_wall(other) != floor.is_wall(cell))
        };
        for cell in floor.size.area().cells().filter(is_edge) {
            let got = tiles_at(&ours, cell);
            let wanted: Vec<_> = theirs.iter().map(|layers| tiles_at(layers, cell)).collect();
            let is_possible = got
                .iter()
                .all(|tile| wanted.iter().any(|own| own.contains(tile)));
            let mut always = wanted[0]
                .iter()
                .filter(|tile| wanted.iter().all(|own| own.contains(tile)));
            let is_right = is_possible && always.all(|tile| got.contains(tile));
            right += u32::from(is_right);
            edges += 1;
        }
    }
    f64::from(right) / f64::from(edges)
}

fn example_floor() -> Floor {
    Floor::random(1, Size::new(64, 48), (2, 3))
}

#[test]
fn the_castle_is_learnt_back_from_one_floor() {
    let castle = Theme::built_in(
        BUILT_IN
            .iter()
            .position(|own| own.name == "castle")
            .unwrap(),
    );
    let book = castle.rules.as_ref().unwrap().book();
    let tilesets = castle
        .rule_tilesets()
        .iter()
        .map(|own| LoadedTileset::clone(own));
    let learnt = learn_back(book, &Vec::from_iter(tilesets), &example_floor());
    let share = likeness(book, &learnt);
    println!(
        "{:.1}% with {} rules",
        100.0 * share,
        learnt.rules().count()
    );
    assert!(share >= 0.97);
    assert_eq!(learnt.wall_thickness, book.wall_thickness);
}

#[test]
#[ignore = "needs HEDGEROW_CORPUS"]
fn the_rules_of_ldtk_projects_are_learnt_back() {
    for (project, least, least_from_its_level) in [
        ("art/amazing-dungeon/rooms.ldtk", 0.99, 0.99),
        ("ldtk/Typical_TopDown_example.ldtk", 0.99, 0.95),
        ("ldtk/AutoLayers_2_stamps.ldtk", 1.0, 1.0),
        ("ldtk/AutoLayers_4_Assistant.ldtk", 1.0, 1.0),
        // Noise lays slabs over the first, and patches behind the second.
        ("ldtk/AutoLayers_3_Mosaic.ldtk", 0.93, 0.6),
        ("ldtk/AutoLayers_7_Biomes.ldtk", 0.8, 0.8),
    ] {
        let (path, choices) = (corpus().join(project), Choices::default());
        let made = ldtk_project(FILES, &path, &choices, 0).unwrap();
        let (book, mut reader) = (&made.theme.book, PictureReader::new(FILES));
        let load = |tileset| reader.load(tileset, &made.folder, book.cell_px).unwrap();
        let tilesets = Vec::from_iter(book.tilesets.iter().map(load));
        let level = open_each(FILES, &path, &choices).unwrap().swap_remove(0);
        let layout = level.opened.into_level().unwrap().0.generate(0);
        let level = Floor {
            size: layout.size(),
            walls: layout
                .size()
                .area()
                .cells()
                .map(|cell| layout.is_wall(cell))
                .collect(),
        };
        for (from, floor, least) in [
            ("a floor", example_floor(), least),
            ("its level", level, least_from_its_level),
        ] {
            let learnt = learn_back(book, &tilesets, &floor);
            let share = likeness(book, &learnt);
            println!(
                "{project}, from {from}: {:.1}% with {} rules",
                100.0 * share,
                learnt.rules().count()
            );
            assert!(share >= least);
        }
    }
}
