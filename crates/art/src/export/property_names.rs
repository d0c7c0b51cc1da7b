//! The names that a designer's properties get beside ours on one object, and the way back.

/// What loaders keep for themselves on an object. pytmx refuses a map that has a property with one of these names.
const RESERVED: &[&str] = &[
    "allow_duplicate_names",
    "apply_transformations",
    "as_points",
    "class",
    "closed",
    "custom_types",
    "from_xml_string",
    "gid",
    "height",
    "id",
    "image",
    "name",
    "parent",
    "parse_xml",
    "points",
    "properties",
    "rotation",
    "template",
    "type",
    "visible",
    "width",
    "x",
    "y",
];

/// Facts that only some objects of a layer have. A prop has one name on all of them.
const OCCASIONAL_FACTS: [&str; 3] = ["room_id", "prefab", "turn"];

/// Facts of a room whose names a designer's game may well know as its own props. There, it is the fact that gets a prefix.
pub const YIELDING_FACTS: [&str; 5] = ["source", "pattern", "hops", "main_path", "link_widths"];

/// What a user's property gets before a name that is taken.
pub const PREFIX: &str = "prop_";

/// What one of our facts gets before a name that it gives up: to an artist's field in LDtk, or as a yielding fact.
pub const OUR_PREFIX: &str = "hedgerow_";

/// Whether loaders keep a name for themselves.
pub fn is_reserved(name: &str) -> bool {
    RESERVED.contains(&name) || name.starts_with('_')
}

/// Whether loaders keep a name for themselves on a layer, where the layer's own facts take some more names.
pub fn is_reserved_on_layers(name: &str) -> bool {
    const OF_LAYERS: [&str; 18] = [
        "color",
        "data",
        "draworder",
        "iter_data",
        "locked",
        "mode",
        "offsetx",
        "offsety",
        "opacity",
        "over",
        "parallaxx",
        "parallaxy",
        "part_of",
        "tiles",
        "tintcolor",
        "index",
        "count",
        "sort",
    ];
    is_reserved(name) || OF_LAYERS.contains(&name)
}

/// Whether a name is that of a fact which other objects of a layer may have.
pub fn is_occasional_fact(name: &str) -> bool {
    OCCASIONAL_FACTS.contains(&name)
}

/// The name that a property had before it got a prefix, if it got one. `is_ours` knows the facts of its object.
pub fn own_name(name: &str, is_ours: impl Fn(&str) -> bool) -> Option<&str> {
    let bare = name.trim_start_matches(PREFIX);
    let was_taken = is_reserved(bare) || is_occasional_fact(bare) || is_ours(bare);
    (was_taken && bare != name).then_some(bare)
}
