//! The kits that need no file. What they generate is frozen once released, like the rules themselves.

use std::sync::LazyLock;

use super::KitFile;
use crate::pause;

pub const KITS: [&str; 2] = ["garden", "dungeon"];

pub fn is_kit(name: &str) -> bool {
    KITS.contains(&name)
}

pub fn kit(name: &str) -> Option<&'static KitFile> {
    static GARDEN: LazyLock<KitFile> = LazyLock::new(|| with_cycles(hedgerow_assets::GARDEN_KIT));
    static DUNGEON: LazyLock<KitFile> = LazyLock::new(|| with_cycles(hedgerow_assets::DUNGEON_KIT));
    match name {
        "garden" => Some(&GARDEN),
        "dungeon" => Some(&DUNGEON),
        _ => None,
    }
}

fn with_cycles(text: &str) -> KitFile {
    let mut kit = parse(text);
    kit.definitions.patterns = parse(hedgerow_assets::CYCLES).definitions.patterns;
    kit
}

fn parse(text: &str) -> KitFile {
    pause::never(|| KitFile::parse(text)).unwrap_or_else(|error| panic!("a built-in kit: {error}"))
}
