//! A quick run of every fuzz target, on the same damaged copies of its seed files each time.

#![cfg(test)]

mod targets;

use std::fs;
use std::path::Path;

use hedgerow_core::chance::Stream;
use hedgerow_testing::stream;

const COPIES: usize = 1500;
/// What readers trip over, between bars.
const SPLINTERS: &str = "|0|-1|4097|2147483647|4294967295|-9223372036854775808|1e999|99999999999999999999|null|[|]|{}|(|)\
    |\"|\\|<|/>|,|\n|\n\n|\t| |é|#";

fn damaged(sample: &[u8], draw: &mut Stream) -> Vec<u8> {
    let (mut bytes, splinters) = (sample.to_vec(), Vec::from_iter(SPLINTERS.split('|')));
    for _ in 0..=draw.below(3) {
        let start = draw.below(bytes.len() + 1);
        // Half of the changes are to a number, which is where sizes and places are.
        let digit = bytes[start..]
            .iter()
            .position(u8::is_ascii_digit)
            .filter(|_| draw.below(2) == 0);
        let range = match digit {
            Some(offset) => start + offset..start + offset + 1,
            None => start..bytes.len().min(start + *draw.pick(&[0, 1, 2, 40])),
        };
        bytes.splice(range, draw.pick(&splinters).bytes());
    }
    bytes
}

fn survives_damage(name: &str, target: fn(&[u8]) -> bool) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../.fuzz/seeds")
        .join(name);
    let mut paths: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    let (draw, mut accepted) = (&mut stream(1), 0);
    for path in &paths {
        let sample = fs::read(path).unwrap();
        assert!(target(&sample), "{} is refused", path.display());
        for _ in 0..COPIES / paths.len() {
            let bytes = damaged(&sample, draw);
            let outcome = std::panic::catch_unwind(|| target(&bytes));
            accepted += usize::from(
                outcome.unwrap_or_else(|_| panic!("on this input: {}", bytes.escape_ascii())),
            );
        }
    }
    assert!(
        (20..COPIES - 20).contains(&accepted),
        "{accepted} of {COPIES} were accepted, so one side is not tested"
    );
}

macro_rules! targets {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            survives_damage(stringify!($name), targets::$name);
        }
    )*};
}

targets!(
    level, plan, link, zip, condition, theme, terrains, rules, ldtk_rules, example, snapshot,
    tiled, tileset, godot, ldtk, moving_ai, matrix, text, dungeon
);
