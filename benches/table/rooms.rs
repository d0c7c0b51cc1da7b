//! A kit of five hundred rooms from Tiled, with their tiles and objects.

use hedgerow::internals::Disk;
use hedgerow_art::theme::Picture;
use hedgerow_core::level::Level;

use crate::bench::{Bench, Outcome, best_of, run};

const ROOMS: usize = 500;
const CRYPT: &str = "../tests/rooms/crypt.tmx";
const TILESET: &str = "../tests/rooms/tiny.tsx";

pub fn rows(bench: &mut Bench) -> Outcome {
    let read =
        |name: &str| std::fs::read_to_string(format!("{}/{name}", env!("CARGO_MANIFEST_DIR")));
    std::fs::create_dir_all(bench.path("rooms"))?;
    bench.write("rooms/tiny.tsx", &read(TILESET)?)?;
    let sheet = Picture::from_fn(203, 186, |x, y| [x as u8, y as u8, 90, 255]);
    sheet.write_png(&mut std::fs::File::create(bench.path("rooms/tiny.png"))?)?;
    let crypt = read(CRYPT)?;
    for number in 0..ROOMS {
        bench.write(
            &format!("rooms/room-{number}.tmx"),
            &crypt.replace("g1", &format!("ghost-{number}")),
        )?;
    }
    run(&mut bench.hedgerow("import rooms --prefabs --tag any -o rooms.ron"))?;
    let level = r#"(format: 3, size: (40, 40), uses: ["rooms.ron"], rooms: [(id: "a", shape: Prefab("any"))])"#;
    let path = bench.write("one-room.ron", level)?;
    Level::load(&Disk, &path)?;
    let opening = best_of(7, || Level::load(&Disk, &path));
    bench.timed(
        "Open a level with a kit of 500 rooms with tiles",
        200.0,
        opening,
    );
    run(&mut bench.hedgerow("sync rooms.ron"))?;
    let syncing = best_of(7, || run(&mut bench.hedgerow("sync rooms.ron")));
    bench.timed(
        "`hedgerow sync` of that kit and its theme, with nothing changed",
        200.0,
        syncing,
    );
    Ok(())
}
