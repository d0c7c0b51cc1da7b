//! What comes back when an export is imported again.

use proptest::prelude::*;

use super::*;
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::{CellKind, Layout};
use hedgerow_testing::{cases, flood, level, random_level, snapshot};

fn come_back(snapshot: &Snapshot, format: ExportFormat, expand: bool) -> Level {
    import(
        &format!("level{}", format.extension()),
        &export(snapshot, format, expand).0,
    )
    .0
}

/// All that play depends on.
fn playable(layout: &Layout) -> String {
    let rooms: Vec<_> = layout
        .rooms()
        .map(|room| (room.id(), room.name(), room.cell_count()))
        .collect();
    let doors: Vec<_> = layout
        .doors()
        .iter()
        .map(|door| (door.edge, &door.kind, door.open))
        .collect();
    let markers: Vec<_> = layout
        .markers()
        .iter()
        .map(|marker| (marker.cell, marker.kind(), &marker.listed.props))
        .collect();
    format!("{:?} {rooms:?} {doors:?} {markers:?}", layout.nodes.values)
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn every_format_gives_back_the_cells(seed: u32) {
        let snapshot = snapshot(&random_level(seed));
        let cells = paint(&snapshot.to_level());
        for &format in ExportFormat::ALL.iter().filter(|format| format.is_importable()) {
            let back = come_back(&snapshot, format, false);
            let expected = if format == ExportFormat::Map { cells.replace('=', ".") } else { cells.clone() };
            prop_assert_eq!(paint(&back), expected, "{:?}", format);
            prop_assert!(format.is_cells_only() || back.settings.name == snapshot.name, "{:?}: {:?}", format, back.settings.name);
        }
    }

    #[test]
    fn json_and_ron_give_back_rooms_doors_and_markers_on_any_seed(seed: u32) {
        let snapshot = snapshot(&random_level(seed));
        for format in [ExportFormat::Json, ExportFormat::Ron] {
            let back = come_back(&snapshot, format, false);
            prop_assert_eq!(playable(&back.generate(!seed)), playable(&snapshot.layout));
            prop_assert_eq!(&back.settings.looks, &snapshot.looks);
        }
    }

    #[test]
    fn tiled_and_ldtk_give_back_rooms_doors_and_markers(seed: u32) {
        let snapshot = snapshot(&random_level(seed));
        let things = |layout: &hedgerow_core::layout::Layout| {
            let id = |cell| layout.room_at(cell).map(|room| room.id().into_owned());
            let doors = layout.doors().iter().map(|door| format!("{:?}", (door.edge, &door.kind, door.open, door.width, door.from)));
            let markers = layout.markers().iter().map(|it| format!("{:?}", (it.cell, it.kind(), &it.listed.props)));
            let mut all: Vec<String> = doors.chain(markers).collect();
            all.sort();
            (all, layout.size().area().cells().map(id).collect::<Vec<_>>())
        };
        for format in [ExportFormat::Tmx, ExportFormat::Tmj, ExportFormat::Ldtk] {
            let back = come_back(&snapshot, format, false);
            prop_assert_eq!(things(&back.generate(!seed)), things(&snapshot.layout), "{:?}", format);
        }
    }

    #[test]
    fn expanding_keeps_what_is_joined_and_what_is_apart(seed: u32) {
        let snapshot = snapshot(&random_level(seed));
        let layout = &snapshot.layout;
let wide = come_back(&snapshot, ExportFormat::Csv, true).generate(0);
        prop_assert_eq!((wide.width(), wide.height()), (2 * layout.width() - 1, 2 * layout.height() - 1));
        prop_assert_eq!(wide.suite_count, layout.suite_count);
        let doubled = |cell: Cell| Cell::new(2 * cell.x, 2 * cell.y);
        prop_assert!(layout.size().area().cells().all(|cell| wide.kind(doubled(cell)) == layout.kind(cell)));
        if let Some(start) = layout.start() {
            let mut reached: Vec<_> = flood(start, |a, b| layout.can_step(a, b)).iter().map(|at| doubled(at.0)).collect();
            let found = flood(doubled(start), |_, to| wide.kind(to) != CellKind::Wall).into_iter().map(|at| at.0);
            let mut found: Vec<_> = found.filter(|cell| cell.x % 2 == 0 && cell.y % 2 == 0).collect();
            reached.sort();
            found.sort();
            prop_assert_eq!(found, reached);
        }
    }
}

#[test]
fn a_large_tmx_is_compressed_and_comes_back() {
    let mut large = hedgerow_testing::blank(
        300,
        230,
        r#"rooms: [(id: "a", at: (99, 99), shape: Cave(cells: 900))]"#,
    );
    large
        .layers
        .paint
        .set(Cell::new(299, 229), hedgerow_core::level::Paint::Tunnel);
    let snapshot = snapshot(&large);
    assert!(
        export(&snapshot, ExportFormat::Tmx, false)
            .0
            .contains(r#"compression="zlib""#)
    );
    assert_eq!(
        come_back(&snapshot, ExportFormat::Tmx, false).layers.paint,
        snapshot.to_level().layers.paint
    );
}

#[test]
fn formats_of_cells_say_what_they_lose() {
    let fields = r#"rooms: [(id: "a", at: (0, 0), shape: Rect(width: 1, height: 2))],
        doors: [(place: At((0, 0), (1, 0)))]"#;
    let snapshot = snapshot(&level(&["....=", "....#"], fields));
    assert_eq!(
        export(&snapshot, ExportFormat::Txt, true),
        ("........=\n.#.....##\n.#.....##\n".to_owned(), vec![])
    );
    assert_eq!(
        export(&snapshot, ExportFormat::Matrix, false).0,
        "[[0,0,0,0,2],\n [0,0,0,0,1]]\n"
    );
    let (text, warnings) = export(&snapshot, ExportFormat::Map, false);
    assert_eq!(text, "type octile\nheight 2\nwidth 5\nmap\n.....\n....@\n");
    assert!(
        warnings[0].contains("loses 1 partition;")
            && warnings[1].contains("1 tunnel cell as floor"),
        "{warnings:?}"
    );
}

#[test]
fn an_export_too_wide_to_import_says_so() {
    let warnings = |width| {
        export(
            &snapshot(&hedgerow_testing::blank(width, 1, "")),
            ExportFormat::Csv,
            true,
        )
        .1
    };
    assert_eq!(warnings(2048), [""; 0]);
    assert!(warnings(2049)[0].ends_with("4096 cells, so it is too large to import again"));
}

#[test]
fn whole_numbers_may_have_a_point() {
    let level = import(
        "a.ron",
        r#"(format: 1.0, name: "2.0", size: (2.00, 1), flowers: 1.0, paint: [".="])"#,
    )
    .0;
    assert_eq!(
        (
            level.name(),
            &*paint(&level),
            level.settings.looks.decor.flowers.0
        ),
        ("2.0", ".=", 1000)
    );
    reads(
        "a.json",
        &export(&snapshot(&level), ExportFormat::Json, false)
            .0
            .replace("2]", "2.0]")
            .replace("-1", "-1.0"),
        ".=",
    );
    refuses(
        "a.ron",
        r#"(format: 1, size: ("2", 1))"#,
        "line 1: expected a whole number here, without quotes",
    );
}
