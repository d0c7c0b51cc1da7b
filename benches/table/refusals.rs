//! How long the program takes to refuse the largest files that are past a limit.

use crate::bench::{Bench, Outcome, clocked};

/// The most bytes in a file, less some room for what surrounds the bulk.
const BULK: usize = (256 << 20) - 1000;

pub fn rows(bench: &mut Bench) -> Outcome {
    let level = "(format: 2, size: (9, 9), ";
    let paint_row = format!("{:?},", "_".repeat(4000));
    let matrix_row = format!("[{}0],", "0,".repeat(2000));
    let csv_row = "0,".repeat(9000) + "0\n";
    let tmx = "<map width='9' height='9'><layer><data>";
    let mut slowest = ("", 0.0);
    for (name, head, item, tail) in [
        ("paint", format!("{level}paint: ["), &*paint_row, "])"),
        (
            "markers",
            format!("{level}markers: ["),
            "(kind: Rat, place: At(0, 0)),",
            "])",
        ),
        (
            "links",
            format!("{level}links: ["),
            r#"(from: "a", to: "b"),"#,
            "])",
        ),
        (
            "a prefab",
            format!(r#"{level}prefabs: [(id: "p", paint: ["#),
            r#"".","#,
            "])])",
        ),
        (
            "a JSON matrix",
            r#"{"grid": ["#.to_owned(),
            &matrix_row,
            "[0]]}",
        ),
        (
            "an export",
            r#"{"format": 1, "room_of": ["#.to_owned(),
            &matrix_row,
            "[0]]}",
        ),
        ("CSV", String::new(), &csv_row, ""),
        ("text", String::new(), "#\r\n", ""),
        ("TMX", tmx.to_owned(), "<tile/>", ""),
    ] {
        bench.write("vast", &(head + &item.repeat(BULK / item.len()) + tail))?;
        let (taken, output) = clocked(|| bench.hedgerow("import vast -o a.ron").output());
        if !String::from_utf8_lossy(&output?.stderr).contains("limit") {
            return Err(format!("too much of {name} was not refused by a limit").into());
        }
        if taken > slowest.1 {
            slowest = (name, taken);
        }
    }
    let (name, taken) = slowest;
    let work = format!("Refusing a file of 256 MiB: the slowest of nine kinds, {name}");
    bench.timed(work, 5000.0, taken);
    Ok(())
}
