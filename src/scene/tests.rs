use proptest::prelude::*;

use super::*;
use crate::grid::Area;
use crate::level::Level;
use crate::testing::{baked, blank, cases, random_cell, random_level, stream};
use crate::theme::{Picture, Theme};

fn picture(level: &Level, theme: usize, area: Area) -> Picture {
    let baked = baked(level);
    Tiles::new(Theme::built_in(theme)).render(
        &Window::of(&baked.layout, baked.decorator(), area),
        &Layer::PICTURE,
        20,
    )
}

#[test]
fn a_closed_secret_door_is_pixel_for_pixel_a_partition() {
    let rooms = r#"rooms: [(id: "a", at: (3, 3), shape: Diamond(cells: 5)), (id: "b", at: (2, 1), shape: Rect(width: 5, height: 5))]"#;
    let sealed = blank(
        8,
        7,
        &format!(r#"{rooms}, doors: [(place: Between("a", "b"), kind: Sealed)]"#),
    );
    for (theme, edge) in sealed
        .generate(0)
        .partitions()
        .into_iter()
        .flat_map(|edge| [(0, edge), (1, edge)])
    {
        let [a, b] = edge.cells();
        let pinned = |kind| {
            picture(
                &blank(
                    8,
                    7,
                    &format!("{rooms}, doors: [(place: At({a}, {b}), {kind})]"),
                ),
                theme,
                sealed.size().area(),
            )
        };
        let whole = picture(&sealed, theme, sealed.size().area());
        assert!(
            pinned("kind: Secret") == whole && pinned("kind: Secret, open: true") != whole,
            "{edge}"
        );
    }
}

proptest! {
    #![proptest_config(cases(25))]

    #[test]
    fn any_rectangle_looks_as_it_does_in_the_whole_and_as_its_stamps_drawn_one_by_one(seed: u32) {
        let (level, draw) = (random_level(seed), &mut stream(seed));
        let area = Area::spanning(random_cell(draw, level.size()), random_cell(draw, level.size()));
        let [x, y, width, height] = [area.left, area.top, area.width(), area.height()].map(|cells| 40 * cells as u32);
        let part = picture(&level, 0, area);
        prop_assert!(part == picture(&level, 0, level.size().area()).cropped(x, y, width, height));

        let (baked, theme) = (baked(&level), Theme::built_in(0));
        let mut plain = Picture::filled(width, height, theme.fill);
        let mut stamp = |stamp: Stamp| {
            let drawing = &theme.drawings[theme.drawing(stamp.sprite, stamp.variant, stamp.at)];
            plain.draw(drawing, 20 * stamp.at.0 - x as i32, 20 * stamp.at.1 - y as i32);
        };
        Layer::PICTURE.into_iter().for_each(|layer| Window::of(&baked.layout, baked.decorator(), area).stamps(layer, &mut stamp));
        prop_assert!(part == plain);
    }
}
