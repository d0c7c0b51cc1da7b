//! Whole exports, some beside Tiled's.

use std::fs;

use crate::bench::{Bench, Outcome, run, side_by_side, time};
use crate::levels;

pub fn rows(bench: &mut Bench) -> Outcome {
    picture(bench)?;
    cells(bench)?;
    batch(bench)
}

fn batch(bench: &mut Bench) -> Outcome {
    bench.write("keep.ron", include_str!("../../tests/format-2/keep.ron"))?;
    let export = bench.hedgerow("export keep.ron --seeds 0..1000 -o batch/{seed}.tmx");
    let [taken] = side_by_side(2, [export])?;
    bench.timed(
        "1,000 seeds of a furnished 110×90 level as TMX",
        10_000.0,
        taken,
    );
    Ok(())
}

fn compared(ours: f64, theirs: f64) -> String {
    format!(
        "{:.1}×: {} against {}",
        theirs / ours,
        time(ours),
        time(theirs)
    )
}

fn picture(bench: &mut Bench) -> Outcome {
    let work = "Level to PNG, 128² cells";
    let target = "10× `tmxrasterizer`";
    if !bench.has("tmxrasterizer") {
        bench.absent(work, target, "Tiled is not installed");
        return Ok(());
    }
    bench.write("picture.ron", &levels::text(128, 128))?;
    run(&mut bench.hedgerow("export picture.ron -o picture.tmx"))?;
    let peer = bench.command("tmxrasterizer", "picture.tmx theirs.png");
    let [ours, theirs] = side_by_side(5, [bench.hedgerow("export picture.ron -o ours.png"), peer])?;
    bench.row(work, target, compared(ours, theirs), theirs >= 10.0 * ours);
    let megabytes = |name: &str| fs::metadata(bench.path(name)).map(|file| file.len() as f64 / 1e6);
    let ours = megabytes("ours.png")?;
    let theirs = megabytes("theirs.png")?;
    bench.row(
        "The same, its file",
        "No larger",
        format!("{ours:.2} MB against {theirs:.2} MB"),
        ours <= theirs,
    );
    Ok(())
}

fn cells(bench: &mut Bench) -> Outcome {
    let work = "A 1024² TMX to CSV";
    let target = "2× `tiled --export-map csv`";
    if !bench.has("tiled") {
        bench.absent(work, target, "Tiled is not installed");
        return Ok(());
    }
    bench.write("cells.ron", &levels::text(1024, 1024))?;
    let gids = run(&mut bench.hedgerow("export cells.ron --format csv -o -"))?
        .trim_end()
        .replace('\n', ",\n");
    let size = r#"width="1024" height="1024""#;
    let tmx = format!(
        r#"<map version="1.8" orientation="orthogonal" {size} tilewidth="16" tileheight="16">
            <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16"><tile id="0"/><tile id="1"/></tileset>
            <layer name="Walls" {size}><data encoding="csv">{gids}</data></layer>
        </map>"#
    );
    bench.write("cells.tmx", &tmx)?;
    let peer = bench.command("tiled", "--export-map csv cells.tmx theirs.csv");
    let [ours, theirs] = side_by_side(7, [bench.hedgerow("export cells.tmx -o ours.csv"), peer])?;
    bench.row(work, target, compared(ours, theirs), theirs >= 2.0 * ours);
    Ok(())
}
