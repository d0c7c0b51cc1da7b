//! Kept corridors take a new width where they are.

use crate::document::edits::widths::Refit;
use hedgerow_core::analysis::Kept;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::{Level, Link, RoomIndex};
use hedgerow_testing::{blank, level, sample};

fn with_all_kept(mut level: Level) -> Level {
    let rooms: Vec<RoomIndex> = level.indexed_rooms().map(|(room, _)| room).collect();
    Kept::of(&level.grown(), &rooms).write_to(&mut level);
    level
}

/// The level with corridors of another width, and what the user is told.
fn with_width(before: &Level, width: u32) -> (Level, Option<String>) {
    let mut after = before.clone();
    after.settings.corridor_width = Some(width);
    let refit = Refit::between(before, &after);
    refit.write_to(&mut after);
    let complaint = refit.complaint(&after);
    (after.to_text().parse().unwrap(), complaint)
}

/// Returns how many corridors took the new width.
fn check_in_place(before: &Level, width: u32) -> usize {
    let (after, complaint) = with_width(before, width);
    let layout = after.generate(after.settings.seed);
    let mut changed = 0;
    for (index, (old, new)) in before
        .graph
        .links
        .iter()
        .zip(after.graph.links.iter())
        .enumerate()
    {
        let Some(old_cells) = &old.cells else {
            continue;
        };
        assert!(layout.links()[index].is_made(), "{old}");
        let reach = width.saturating_sub(old.width_in(before)) as i32 + 4;
        let is_near = |cell: &Cell| {
            old_cells
                .iter()
                .any(|&old| Area::of(old).grown(reach).contains(*cell))
        };
        assert!(
            new.cells.as_ref().unwrap().iter().all(is_near),
            "{old} {new}"
        );
        if old.width.is_some() {
            assert_eq!(old, new);
        } else if new.width_in(&after) == width {
            changed += 1;
        } else {
            assert_eq!(old.cells, new.cells);
            // With the whole map to choose from, the router finds no way near the old one either.
            let mut released = after.clone();
            *released.graph.links.edit(index) = Link {
                cells: None,
                width: Some(width),
                ..new.clone()
            };
            let routed = released.generate(after.settings.seed).links()[index].clone();
            assert!(
                !routed.is_made() || !routed.kept_cells().iter().all(is_near),
                "{old} at {width} on seed {}: {routed:?}",
                after.settings.seed
            );
            let to = after.room(&new.to).unwrap().label();
            assert!(
                complaint
                    .as_ref()
                    .unwrap()
                    .contains(&format!("to \"{to}\""))
            );
        }
    }
    changed
}

#[test]
fn the_corridors_of_a_kept_level_widen_and_narrow_in_place() {
    for seed in 0..4 {
        let kept = with_all_kept(sample("citadel").with_seed(seed));
        let of_the_level = kept
            .graph
            .links
            .iter()
            .filter(|link| link.cells.is_some() && link.width.is_none());
        let all = of_the_level.count();
        assert_eq!(check_in_place(&kept, 1), all);
        assert!(check_in_place(&kept, 3) > 0);
        check_in_place(&kept, 5);
    }
}

#[test]
fn a_kept_corridor_between_caves_widens_and_leaves_their_shapes() {
    let pair = r#"rooms: [(id: "a", shape: Cave(cells: 90)), (id: "b", shape: Cave(cells: 90))],
        links: [(from: "a", to: "b", length: (5, 20))]"#;
    for seed in 0..4 {
        let kept = with_all_kept(blank(50, 50, pair).with_seed(seed));
        assert_eq!(check_in_place(&kept, 2), 1, "{seed}");
        assert_eq!(
            with_width(&kept, 2).0.grown().growth.taken,
            kept.grown().growth.taken
        );
    }
}

#[test]
fn a_kept_corridor_without_space_is_named_and_takes_no_long_way_round() {
    let mut rows = ["____________________"; 18];
    rows[1..12].fill("_________##_________");
    rows[4] = "____________________";
    let pair = r#"rooms: [(id: "a", name: "Hall", at: (2, 2), shape: Rect(width: 5, height: 5)),
            (id: "b", name: "Shop", at: (13, 2), shape: Rect(width: 5, height: 5))],
        links: [(from: "a", to: "b")]"#;
    let kept = with_all_kept(level(&rows, pair));
    let (after, complaint) = with_width(&kept, 2);
    assert_eq!(after.graph.links[0].cells, kept.graph.links[0].cells);
    assert_eq!(after.generate(0).links()[0].length(), Some(6));
    let complaint = complaint.unwrap();
    assert!(
        complaint.contains(r#"from "Hall" to "Shop" cannot be 2 cells wide"#),
        "{complaint}"
    );
}
