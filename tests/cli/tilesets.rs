//! Themes of a user's own tileset.

use std::path::Path;

use crate::rig::Rig;

const NEIGHBOURS: [(i32, i32); 8] = [
    (0, -1),
    (1, -1),
    (1, 0),
    (1, 1),
    (0, 1),
    (-1, 1),
    (-1, 0),
    (-1, -1),
];

/// A sheet on which each pixel's red and green are its place.
pub fn write_sheet(rig: &Rig, name: &str, width: u8, height: u8) {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width.into(), height.into());
    encoder.set_color(png::ColorType::Rgb);
    let pixels = (0..height).flat_map(|y| (0..width).flat_map(move |x| [x, y, 7]));
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&pixels.collect::<Vec<_>>())
        .unwrap();
    rig.write(name, bytes);
}

#[test]
fn blocks_are_added_to_a_theme_and_nothing_is_written_over() {
    let rig = Rig::new();
    write_sheet(&rig, "a.png", 32, 32);
    write_sheet(&rig, "b.png", 96, 32);
    rig.refused(
        "hedgerow theme new mine --from a.png",
        "could be sides or corners",
    );
    rig.refused(
        "hedgerow theme new mine --from a.png --layout sides --tile-px 8 --at 1,0",
        "not wholly on the picture",
    );
    rig.refused(
        "hedgerow theme add mine --from b.png --as floor",
        "there is no theme here",
    );
    rig.ok("hedgerow theme new mine --from a.png --layout sides && hedgerow theme add mine --from b.png --as floor");
    rig.refused("hedgerow theme new mine --from b.png", "already there");
    rig.write(
        "a.ron",
        r#"(format: 2, size: (3, 1), paint: [".#."], theme: "mine")"#,
    );
    rig.ok("hedgerow export a.ron -o out.png");
    assert_eq!(rig.picture_size("out.png"), (24, 8));
    // The floor is a lone cell, and the wall runs north and south off the map.
    let pixels = rig.pixels("out.png");
    assert_eq!([pixels[0], pixels[8]], [[0, 24, 7, 255], [0, 8, 7, 255]]);
    let run = rig.run("hedgerow theme add mine --from b.png --as walls");
    assert!(
        run.err.contains("kept as mine/terrains.ron.bak"),
        "{}",
        run.err
    );
    assert_eq!(
        rig.ok("ls mine/*.png"),
        "mine/tiles-2.png\nmine/tiles.png\n"
    );
    rig.write(
        "mine/terrains.ron",
        rig.read("mine/terrains.ron")
            .replacen("(0, 0)", "(95, 0)", 1),
    );
    rig.refused(
        "hedgerow export a.ron -o out.png",
        "terrains.ron:4: terrain \"floor\": the tile at (95, 0)",
    );
}

#[test]
fn the_background_of_a_blob_is_refused_with_what_to_choose() {
    let rig = Rig::new();
    write_sheet(&rig, "a.png", 4, 4 * 47);
    let has_its_sides = |mask: &u8| {
        let between_sides = mask.rotate_left(1) & mask.rotate_right(1);
        mask & 0b1010_1010 & !between_sides == 0
    };
    let mut tiles = String::new();
    for (id, mask) in (0..=u8::MAX).filter(has_its_sides).enumerate() {
        let colours: Vec<String> = (0..8)
            .map(|place| (2 - (mask >> place & 1)).to_string())
            .collect();
        tiles += &format!("<wangtile tileid='{id}' wangid='{}'/>", colours.join(","));
    }
    rig.write(
        "a.tsx",
        format!(
            "<tileset tilewidth='4' tileheight='4'><image source='a.png'/><wangsets><wangset name='Land' type='mixed'>\
             <wangcolor name='Sand'/><wangcolor name='Sea'/>{tiles}</wangset></wangsets></tileset>"
        ),
    );
    rig.refused(
        "hedgerow theme new mine --from a.tsx --terrain Sea",
        r#"choose "Sand", as the floor to have walls of "Sea""#,
    );
    rig.ok("hedgerow theme new mine --from a.tsx --terrain Sand --as floor");
}

#[test]
fn a_wang_set_is_read_with_its_margin_spacing_and_odds() {
    let rig = Rig::new();
    write_sheet(&rig, "a.png", 18, 12);
    let colours = "<wangcolor name='Sand'/><wangcolor name='Sea'/><wangcolor name='Rock'/>";
    let tile = |id, colour| {
        format!(
            "<wangtile tileid='{id}' wangid='{}'/>",
            vec![format!("0,{colour}"); 4].join(",")
        )
    };
    let tiles = [tile(0, 1), tile(1, 3), tile(2, 3), tile(4, 3)].concat();
    rig.write(
        "a.tsx",
        format!(
            "<tileset tilewidth='4' tileheight='4' margin='1' spacing='2'><image source='a.png'/>\
             <tile id='1' probability='0'/><tile id='4' probability='3'/>\
             <wangsets><wangset name='Land' type='corner'>{colours}{tiles}</wangset></wangsets></tileset>"
        ),
    );
    rig.refused(
        "hedgerow theme new mine --from a.tsx --terrain Ice",
        r#"it has "Land/Sand", "Land/Sea" and "Land/Rock""#,
    );
    rig.ok("hedgerow theme new mine --from a.tsx --terrain rock");
    rig.write("a.ron", r#"(format: 2, size: (40, 40), theme: "mine")"#);
    rig.ok("hedgerow export a.ron -o out.png --cell-px 4");
    let pixels = rig.pixels("out.png");
    let count = |x, y| {
        pixels
            .iter()
            .filter(|&&pixel| pixel == [x, y, 7, 255])
            .count()
    };
    assert_eq!((count(7, 1), count(13, 1) + count(7, 7)), (0, 1600));
    assert!((320..480).contains(&count(13, 1)));
}

/// Each real sheet with its flags, and the side of its tiles.
const REAL_SHEETS: [(&str, usize); 11] = [
    ("godot3_2x2.png --layout corners", 16),
    ("godot3_3x3_16_tiles.png --layout sides", 16),
    ("godot3_3x3_minimal.png --layout godot-3x3 --tile-px 16", 16),
    (
        "godot3_3x3_minimal.png --layout godot-3x3 --tile-px 16 --at 0,4",
        16,
    ),
    (
        "godot3_3x3_minimal.png --layout godot-3x3 --tile-px 16 --at 0,8",
        16,
    ),
    ("grassrpgmaker.png", 16),
    ("simple_9_and_4.png --layout nine-and-four", 16),
    ("tilesetter_blob.png --layout tilesetter-blob --at 1,0", 16),
    ("tilesetter_wang.png --layout tilesetter-wang", 16),
    ("wangblob.png", 32),
    ("wangblob.tsx", 32),
];

/// The quarters of a picture's tiles.
fn quarters(rig: &Rig, name: &str, side: usize) -> Vec<Vec<[u8; 4]>> {
    let width = rig.picture_size(name).0 as usize;
    let pixels = rig.pixels(name);
    let mut quarters = Vec::new();
    for band in pixels.chunks(width * side) {
        for left in (0..width).step_by(side) {
            quarters.push(
                band.chunks(width)
                    .flat_map(|row| row[left..left + side].to_vec())
                    .collect(),
            );
        }
    }
    quarters
}

/// Which tile goes where is tested beside the layouts. This shows that real sheets come through untouched.
pub fn real_sheets_are_drawn_pixel_for_pixel(folder: &Path) {
    let rig = Rig::new();
    rig.ok(&format!("cp '{}'/* .", folder.display()));
    let mut terrain = [[false; 64]; 64];
    let mut centres = Vec::new();
    for neighbours in 0..256 {
        let (x, y) = (neighbours % 16 * 4 + 1, neighbours / 16 * 4 + 1);
        centres.push((x as usize, y as usize));
        terrain[y as usize][x as usize] = true;
        for (bit, (dx, dy)) in NEIGHBOURS.into_iter().enumerate() {
            terrain[(y + dy) as usize][(x + dx) as usize] = neighbours >> bit & 1 == 1;
        }
    }
    let rows = |set: char, other: char| {
        terrain.map(|row| String::from_iter(row.map(|is_set| if is_set { set } else { other })))
    };
    let water = format!(
        r#"{:?}, ground: (key: {{"~": "water"}}, rows: {:?})"#,
        rows('.', '.'),
        rows('~', '_')
    );
    for (role, paint) in [
        ("walls", format!("{:?}", rows('#', '.'))),
        ("floor", format!("{:?}", rows('.', '#'))),
        ("water", water),
    ] {
        rig.write(
            "a.ron",
            format!(r#"(format: 2, size: (64, 64), theme: "mine", paint: {paint})"#),
        );
        for (call, px) in REAL_SHEETS {
            rig.ok(&format!(
                "rm -rf mine && hedgerow theme new mine --from {call} --as {role}"
            ));
            rig.ok(&format!(
                "hedgerow export a.ron -o out.png --cell-px {px} --no-markers"
            ));
            let sheet = call.split(' ').next().unwrap().replace(".tsx", ".png");
            let own = quarters(&rig, &sheet, px / 2);
            let drawn = quarters(&rig, "out.png", px / 2);
            for (x, y) in &centres {
                for step in [0, 1, 128, 129] {
                    assert!(
                        own.contains(&drawn[2 * y * 128 + 2 * x + step]),
                        "{call} as {role} at {x},{y}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_folder_of_a_theme_may_come_after_its_source() {
    let rig = Rig::new();
    write_sheet(&rig, "sheet.png", 64, 64);
    rig.ok("hedgerow theme new before --layout corners --from sheet.png");
    rig.ok("hedgerow theme new --layout corners --from sheet.png after");
    assert_eq!(rig.read("after/theme.ron"), rig.read("before/theme.ron"));
    for sources in ["sheet.png", "sheet.png sheet.png"] {
        let line = format!("hedgerow theme new --from {sources}");
        rig.refused(&line, "name the theme's folder");
    }
}
