//! What the names of layers, values and properties say about walking. Games spell them in many ways.

use hedgerow_art::export::CELLS_LAYER;

/// The words of the last part of a name, in lower case: `top/isSolid_2` gives `is` and `solid`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower_case = false;
    for letter in last_part(name).chars().take(200) {
        if letter.is_uppercase() && follows_lower_case {
            spaced.push(' ');
        }
        follows_lower_case = letter.is_lowercase();
        spaced.extend(letter.to_lowercase());
    }
    let words = spaced.split(|letter: char| !letter.is_alphabetic());
    let words = words.filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}

fn last_part(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or_default()
}

fn holds(name: &str, stems: &[&str]) -> bool {
    let name = last_part(name).to_lowercase();
    stems.iter().any(|stem| name.contains(stem))
}

fn has_word(name: &str, wanted: &[&str]) -> bool {
    words(name).iter().any(|word| wanted.contains(&&**word))
}

fn is_denial(name: &str) -> bool {
    has_word(name, &["no", "non", "not", "without"])
        || holds(name, &["nocolli", "noncolli", "nonsolid"])
}

/// Whether the name of a layer of tiles or values says that it holds the walls.
pub fn is_named_like_walls(name: &str) -> bool {
    holds(name, &["wall", "collision", "collide", "solid"]) && !is_denial(name)
}

/// Whether a layer's name says that it holds what the player runs into. One named like walls may only show them.
pub fn is_named_like_collision(name: &str) -> bool {
    let of_others = [
        "enemy",
        "enemies",
        "npc",
        "bullet",
        "projectile",
        "camera",
        "trigger",
    ];
    holds(name, &["collision", "collid", "colision", "kollision"])
        && !is_denial(name)
        && !holds(name, &of_others)
}

/// Whether an object's name or class says that it is there to be entered, though it may lie among obstacles.
pub fn is_named_like_a_place(name: &str) -> bool {
    let places = [
        "trigger", "sensor", "spawn", "start", "stairs", "portal", "teleport", "warp",
    ];
    let says_so =
        has_word(name, &places) || is_named_like_a_door(name) || is_named_like_a_ladder(name);
    says_so && !is_named_like_obstacles(name)
}

/// As [`is_named_like_walls`], for objects and entities, which are also used for what hangs on walls.
pub fn is_named_like_obstacles(name: &str) -> bool {
    let stems = [
        "collidable",
        "obstacle",
        "barrier",
        "blocker",
        "blocking",
        "blocked",
        "impassable",
    ];
    let trimmings = [
        "decor", "torch", "light", "shadow", "trigger", "paper", "wallet",
    ];
    let says_so = is_named_like_walls(name) || holds(name, &stems) && !is_denial(name);
    says_so && !holds(name, &trimmings)
}

/// Whether a layer is the one in which our own export keeps its cells. LDtk may change the case of every name.
pub fn is_our_cells(name: &str) -> bool {
    name.trim().eq_ignore_ascii_case(CELLS_LAYER)
}

pub fn is_named_like_floor(name: &str) -> bool {
    let says_so = holds(name, &["floor"]) || has_word(name, &["walkable", "passable"]);
    says_so && !is_denial(name) && !is_named_like_obstacles(name)
}

pub fn is_named_like_a_ladder(name: &str) -> bool {
    has_word(name, &["ladder", "ladders"])
}

/// What a property of this name says when it is set: that a thing is solid, or that it is not.
///
/// The whole name must say so. `wallColour` and `collidesTop` say something else.
pub fn means_solid(name: &str) -> Option<bool> {
    const FILLERS: &str =
        "is has can ge tile type player move movement enabled line box rect shape static";
    const SOLID: &str = "collides collide collision collisions collidable collideable collider colliders colliding \
                         solid issolid wall iswall block blocks blocked blocking blocker obstacle barrier \
                         impassable impassible unwalkable unpassable";
    const OPEN: &str = "walkable iswalkable walk canwalk passable traversable";
    let is_among = |list: &str, word: &str| list.split(' ').any(|known| known == word);
    let mut words = words(name);
    words.retain(|word| !is_among(FILLERS, word));
    let (word, is_denied) = match &words[..] {
        [word] => (word, false),
        [denial, word] if is_denial(denial) => (word, true),
        _ => return None,
    };
    if is_among(SOLID, word) {
        Some(!is_denied)
    } else if is_among(OPEN, word) {
        Some(is_denied)
    } else {
        None
    }
}

pub fn is_named_like_a_door(name: &str) -> bool {
    let is_door = |word: &String| {
        ["door", "doorway", "gate", "gateway", "exit"]
            .contains(&word.strip_suffix('s').unwrap_or(word))
    };
    // What only belongs to a door, such as `DoorKey` or `gate_switch`, is none.
    let fittings = [
        "key", "switch", "lever", "button", "plate", "sign", "mat", "trap",
    ];
    words(name).iter().any(is_door) && !has_word(name, &fittings)
}
