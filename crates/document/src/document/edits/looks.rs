//! Giving a level another built-in theme.

use hedgerow_art::theme::BUILT_IN;
use hedgerow_core::level::{Level, Text};

/// The old theme's built-in kit gives way to the new one's, unless a room comes from it.
pub fn change_theme(level: &mut Level, theme: Text) {
    let has_prefab_rooms = level
        .graph
        .rooms
        .iter()
        .any(|room| room.shape.prefab_name().is_some());
    let kit_of = |name: &str| {
        let built_in = BUILT_IN.iter().find(|own| own.name == name);
        built_in.map(|own| Text::from(own.kit()))
    };
    if let (Some(old), Some(new)) = (kit_of(&level.settings.looks.theme), kit_of(&theme))
        && !has_prefab_rooms
        && !level.settings.uses.contains(&new)
        && let Some(name) = level.settings.uses.iter_mut().find(|name| **name == old)
    {
        *name = new;
    }
    level.settings.looks.theme = theme;
}
