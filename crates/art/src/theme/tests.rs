//! Loading themes, what they borrow, and that their quarters join without a gap.

use std::collections::BTreeSet;
use std::fs;

use super::*;
use crate::tiling::{Context, PlanSprite, Quarter, WallRule};
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::layout::CellKind;
use hedgerow_core::level::Ground;
use hedgerow_testing::FILES;

fn description(fields: &str) -> String {
    format!("Theme(\nformat: 1,\nsheet: \"sheet.png\",\n{fields})")
}

fn png(picture: &Picture) -> Vec<u8> {
    let mut bytes = Vec::new();
    picture.write_png(&mut bytes).unwrap();
    bytes
}

#[test]
fn the_sprites_of_a_plan_have_the_same_names_in_a_theme() {
    for sprite in PlanSprite::ALL {
        assert_eq!(Sprite::from(sprite).name(), sprite.name());
    }
}

/// Every two quarters that can lie side by side, or one over the other, within a wall.
fn meetings() -> BTreeSet<(Sprite, Sprite, bool)> {
    let mut meetings = BTreeSet::new();
    let patch = Area::sized(Cell::new(-1, -1), 4, 4);
    for mask in 0..1_u32 << 16 {
        let kind = |cell: Cell| {
            if mask >> patch.position(cell) & 1 == 1 {
                CellKind::Floor
            } else {
                CellKind::Wall
            }
        };
        let sprite = |x: i32, y: i32| {
            let context = Context::around(Cell::new(x / 2, y / 2), kind);
            let quarter = Quarter::ALL[(y % 2 * 2 + x % 2) as usize];
            (context.kind() == CellKind::Wall)
                .then(|| Sprite::from(WallRule::of(&context, quarter).sprite(quarter)))
        };
        for (x, y, below) in [0, 1]
            .into_iter()
            .flat_map(|x| [(x, 0, false), (x, 1, false), (x, 0, true), (x, 1, true)])
        {
            meetings.extend(
                sprite(x, y)
                    .zip(sprite(x + i32::from(!below), y + i32::from(below)))
                    .map(|(a, b)| (a, b, below)),
            );
        }
    }
    meetings
}

#[test]
fn every_pair_of_quarters_that_can_meet_joins_without_a_gap() {
    let meetings = meetings();
    assert!(meetings.len() > 40);
    for theme in [0, 1].map(Theme::built_in) {
        let drawings = |sprite: Sprite| {
            let flowers = (sprite == Sprite::Grass).then_some(Sprite::Flower);
            [sprite]
                .into_iter()
                .chain(flowers)
                .flat_map(|sprite| &theme.drawings[theme.variants[sprite as usize].0[0].clone()])
        };
        let px = theme.quarter_px();
        for &(first, second, below) in &meetings {
            let solid = |picture: &Picture, at: u32| {
                (0..px)
                    .map(|along| if below { picture.at(along, at) } else { picture.at(at, along) }[3] == 255)
                    .collect::<Vec<_>>()
            };
            for (a, b) in drawings(first).flat_map(|a| drawings(second).map(move |b| (a, b))) {
                assert!(
                    solid(a, px - 1) == solid(b, 0) && solid(b, 0).contains(&true),
                    "{first:?} and {second:?}"
                );
            }
        }
    }
}

#[test]
fn painted_wall_stands_out_from_light_and_dark_rock() {
    for theme in [0, 1].map(Theme::built_in) {
        let rock = theme.tone(Sprite::Grass);
        let painted = theme.painted_wall_tone();
        let differences = (0..3).map(|channel| rock[channel].abs_diff(painted[channel]));
        assert!(differences.max() > Some(12), "on {rock:?}");
    }
}

#[test]
fn a_theme_of_any_size_borrows_what_it_leaves_out() {
    let sheet = png(&Picture::filled(30, 30, [200, 10, 10, 255]));
    let theme = from_bytes(
        &description(r#"cell_px: 15, base: "dungeon", sprites: {"grass.se": [(1, 1)]}"#),
        &sheet,
    )
    .unwrap();
    assert_eq!(
        theme.drawings[theme.drawing(Sprite::Grass, 9, (3, 5))],
        Picture::filled(15, 15, [200, 10, 10, 255])
    );
    assert_eq!(
        *theme.picture(Sprite::Grass, 1),
        Theme::of_first_release(1)
            .picture(Sprite::Grass, 1)
            .resized(15, 15)
    );
}

#[test]
fn mistakes_in_a_theme_are_named() {
    let sheet = png(&Picture::filled(40, 40, [0; 4]));
    for (fields, cause) in [
        (
            "cell_px: 40,\nsprites: {\"gras\": [(0, 0)]}",
            "line 5: sprite \"gras\": there is no such sprite",
        ),
        (
            "cell_px: 40, sprites: {\"floor\": [(1, 0)]}",
            "not wholly on the sheet",
        ),
        (
            "cell_px: 40, sprites: {\"floor\": [(4294967295, 0)]}",
            "not wholly on the sheet",
        ),
        ("cell_px: 40, sprites: {\"floor\": []}", "no drawing"),
        (
            r#"cell_px: 40, sprites: {}, grounds: {"acid": {"edge_n": [(0, 0)]}}"#,
            r#"ground "acid": it has no "middle""#,
        ),
        (
            r#"cell_px: 40, sprites: {}, grounds: {"acid": {"floor": [(0, 0)]}}"#,
            "a ground has no piece",
        ),
        (
            r#"cell_px: 40, sprites: {}, things: {"well": (at: [(0, 0)], margin: 1)}"#,
            r#"thing "well": (0, 0), counted in quarters, is not wholly on the sheet"#,
        ),
        (
            r#"cell_px: 40, sprites: {}, things: {"well": (at: [(0, 0)], size: (0, 1))}"#,
            "at least (1, 1)",
        ),
        ("cell_px: 0, sprites: {}", "1 to 512"),
        (
            "cell_px: 40, base: \"moor\", sprites: {}",
            "garden, dungeon and castle",
        ),
    ] {
        let error = from_bytes(&description(fields), &sheet)
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
    let error = from_bytes(
        &description("cell_px: 40, sprites: {}"),
        &sheet[..sheet.len() / 2],
    )
    .unwrap_err();
    assert!(error.to_string().contains("not a whole PNG"));
}

#[test]
fn a_starter_is_its_base_theme_and_never_overwrites() {
    let folder = tempfile::tempdir().unwrap();
    let starter = Starter {
        base: 1,
        autotile: None,
    };
    write_starter(FILES, folder.path(), &starter).unwrap();
    let mut loaded = Theme::clone(
        &ThemeSource::Folder(folder.path().into())
            .load(FILES)
            .unwrap(),
    );
    assert!(loaded.fingerprint.take().is_some());
    assert!(loaded == *Theme::built_in(1));
    assert!(
        write_starter(FILES, folder.path(), &starter)
            .unwrap_err()
            .to_string()
            .contains("already there")
    );
}

#[test]
fn an_a2_block_gives_each_quarter_its_own_drawing() {
    let folder = tempfile::tempdir().unwrap();
    let block = folder.path().join("block.png");
    let moor = folder.path().join("moor");
    fs::write(
        &block,
        png(&Picture::from_fn(32, 48, |x, y| {
            [(x / 8) as u8, (y / 8) as u8, 0, 255]
        })),
    )
    .unwrap();
    write_starter(
        FILES,
        &moor,
        &Starter {
            base: 0,
            autotile: Some((&block, None)),
        },
    )
    .unwrap();
    let theme = ThemeSource::Folder(moor).load(FILES).unwrap();
    let source = |sprite, at| theme.drawings[theme.drawing(sprite, 0, at)].at(0, 0)[..2].to_vec();
    let found = [
        source(Sprite::Grass, (0, 0)),
        source(Sprite::Grass, (1, 1)),
        source(Sprite::EdgeN, (1, 0)),
        source(Sprite::InnerWs, (0, 1)),
    ];
    assert_eq!(found, [[2, 4], [1, 3], [1, 2], [2, 1]]);
}

#[test]
fn a_palette_that_ends_inside_a_colour_is_refused() {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(vec![0; 4]);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&[0]))
        .unwrap();
    assert!(
        Picture::from_png(&bytes)
            .unwrap_err()
            .to_string()
            .contains("its palette")
    );
}

#[test]
fn every_pair_of_ground_quarters_that_can_meet_joins_without_a_gap() {
    let meetings = meetings();
    for theme in [0, 1].map(Theme::built_in) {
        let px = theme.quarter_px();
        for ground in Ground::built_in().iter() {
            let art = &theme.grounds[&*ground.name];
            let drawings = |piece| &theme.drawings[art.piece(piece).0[0].clone()];
            for &(first, second, below) in &meetings {
                let covered = |picture: &Picture, at: u32| -> Vec<bool> {
                    let pixel = |along| match below {
                        true => picture.at(along, at),
                        false => picture.at(at, along),
                    };
                    (0..px).map(|along| pixel(along)[3] == 255).collect()
                };
                for a in drawings(first) {
                    for b in drawings(second) {
                        assert!(
                            covered(a, px - 1) == covered(b, 0) && covered(b, 0).contains(&true),
                            "{}: {first:?} and {second:?}",
                            ground.name
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn the_rim_of_a_ground_without_art_runs_on_from_quarter_to_quarter() {
    for (first, second, below) in meetings() {
        let [a, b] = [first, second].map(|piece| plain_ground(piece, (120, 200, 40), 20));
        for along in 0..20 {
            match below {
                true => assert_eq!(a.at(along, 19), b.at(along, 0)),
                false => assert_eq!(a.at(19, along), b.at(0, along)),
            }
        }
    }
    let middle = plain_ground(Sprite::Grass, (120, 200, 40), 20);
    assert_eq!(middle, Picture::filled(20, 20, [120, 200, 40, 255]));
}

#[test]
fn a_theme_has_grounds_and_things_of_its_own_and_borrows_the_rest() {
    let sheet = Picture::from_fn(32, 32, |x, y| [(x / 4) as u8, (y / 4) as u8, 0, 255]);
    let text = r#"(format: 2, sheet: "", cell_px: 8, sprites: {"door_h": [(2, 2)]},
        grounds: {"acid": {"middle": [(1, 0)], "edge_n.ne": [(2, 0)]}},
        things: {"well": (at: [(0, 4)], size: (2, 1), margin: 1)})"#;
    let theme = from_bytes(text, &png(&sheet)).unwrap();
    let acid =
        |piece, at| theme.drawings[theme.grounds["acid"].piece(piece).drawing(0, at)].at(0, 0);
    assert_eq!(acid(Sprite::EdgeN, (1, 0)), [2, 0, 0, 255]);
    assert_eq!(acid(Sprite::EdgeN, (0, 0)), [1, 0, 0, 255]);
    assert_eq!(
        *theme.things["well"].drawings[0],
        sheet.cropped(0, 16, 24, 16)
    );
    assert_eq!(
        theme.picture(Sprite::DoorHLast, 0),
        theme.picture(Sprite::DoorH, 0)
    );
    assert!(theme.grounds.contains_key("water") && theme.things.contains_key("torch"));
}

#[test]
fn keys_take_the_colour_and_shape_that_their_names_mean() {
    let theme = Theme::built_in(1);
    let key = |name| theme.picture(Sprite::NamedKey, key_variant(name));
    assert!(key("Red Moon").pixels.contains(&[226, 62, 58, 255]));
    assert!(key("Red Moon") == key("ruby-moon"));
    assert!(key("gold skull") == key("yellow bone"));
    let names = [
        "brass", "iron", "silver", "gold", "skull", "sun", "moon", "boss",
    ];
    let looks: BTreeSet<u8> = names.map(key_variant).into();
    assert_eq!(looks.len(), names.len());
}
