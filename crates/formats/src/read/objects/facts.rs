//! The names of what our own exports say of their objects, among the designer's properties.

use hedgerow_art::export::engine::DOOR_TILE_FACTS;

pub const ROOM_FACTS: &[&str] = &[
    "room_id", "shape", "cells", "suite", "tags", "links", "prefab", "turn",
];
pub const DOOR_FACTS: &[&str] = &[
    "kind",
    "open",
    "room_a",
    "room_b",
    "collides",
    "cells_wide",
    "has_frame",
    "opens_from",
];
pub const MARKER_FACTS: &[&str] = &[
    "kind",
    "cell_x",
    "cell_y",
    "cells_wide",
    "cells_high",
    "solid",
    "room_id",
];
/// The facts that only some doors and markers have.
const OCCASIONAL_FACTS: &[&str] = &["key", "light", "opens"];
/// What an entity needs fields for, though an object of Tiled's has it by itself.
const ENTITY_FACTS: &[&str] = &[
    "name",
    "prop_names",
    "prop_values",
    "points",
    "points_px",
    "rotation",
    "hidden",
    "flips",
    "font",
];
/// No entity has these, since it says by itself where it lies.
const TILED_FACTS: &[&str] = &["turn", "cell_x", "cell_y", "cells_high"];

/// Whether we give entities a field of this name.
pub fn is_entity_fact(name: &str) -> bool {
    let lists = [
        ROOM_FACTS,
        DOOR_FACTS,
        &DOOR_TILE_FACTS,
        MARKER_FACTS,
        OCCASIONAL_FACTS,
        ENTITY_FACTS,
    ];
    lists.iter().any(|list| list.contains(&name)) && !TILED_FACTS.contains(&name)
}
