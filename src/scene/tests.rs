use proptest::prelude::*;

use super::*;
use crate::grid::Area;
use crate::level::Level;
use crate::testing::{baked, blank, cases, random_cell, random_level, stream};
use crate::theme::{Picture, Theme};

fn picture(level: &Level, theme: usize, area: Area) -> Picture {
    let baked = baked(level);
    let window = Window::of(&baked.layout, baked.decorator(), area);
    Tiles::new(Theme::built_in(theme)).render(&window, &Layer::PICTURE, 20)
}

/// The same as [`picture`] in the first theme, with no tiles in between.
fn stamped_one_by_one(level: &Level, area: Area) -> Picture {
    let baked = baked(level);
    let theme = Theme::built_in(0);
    let window = Window::of(&baked.layout, baked.decorator(), area);
    let mut picture = Picture::filled(pixels(area.width()), pixels(area.height()), theme.fill);
    for layer in Layer::PICTURE {
        window.stamps(layer, &mut |stamp: Stamp| {
            let drawing = &theme.drawings[theme.drawing(stamp.sprite, stamp.variant, stamp.at)];
            let x = 20 * stamp.at.0 - 40 * area.left;
            let y = 20 * stamp.at.1 - 40 * area.top;
            picture.draw(drawing, x, y);
        });
    }
    picture
}

fn pixels(cells: i32) -> u32 {
    40 * cells as u32
}

#[test]
fn a_closed_secret_door_is_pixel_for_pixel_a_partition() {
    let with_door = |door: &str| {
        let rooms = r#"rooms: [
            (id: "a", at: (3, 3), shape: Diamond(cells: 5)),
            (id: "b", at: (2, 1), shape: Rect(width: 5, height: 5)),
        ]"#;
        blank(8, 7, &format!("{rooms}, doors: [({door})]"))
    };
    let sealed = with_door(r#"place: Between("a", "b"), kind: Sealed"#);
    let area = sealed.size().area();
    for theme in [0, 1] {
        let whole = picture(&sealed, theme, area);
        for edge in sealed.generate(0).partitions() {
            let [a, b] = edge.cells();
            let closed = with_door(&format!("place: At({a}, {b}), kind: Secret"));
            let open = with_door(&format!("place: At({a}, {b}), kind: Secret, open: true"));
            assert!(picture(&closed, theme, area) == whole, "{edge}");
            assert!(picture(&open, theme, area) != whole, "{edge}");
        }
    }
}

proptest! {
    #![proptest_config(cases(25))]

    #[test]
    fn any_rectangle_looks_as_it_does_in_the_whole_and_as_its_stamps_drawn_one_by_one(seed: u32) {
        let level = random_level(seed);
        let draw = &mut stream(seed);
        let area = Area::spanning(random_cell(draw, level.size()), random_cell(draw, level.size()));
        let part = picture(&level, 0, area);
        let whole = picture(&level, 0, level.size().area());
        let [x, y, width, height] = [area.left, area.top, area.width(), area.height()].map(pixels);
        prop_assert!(part == whole.cropped(x, y, width, height));
        prop_assert!(part == stamped_one_by_one(&level, area));
    }
}
