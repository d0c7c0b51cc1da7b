//! The single values of a level.
//!
//! A new setting is three lines of this file: its field with its default, its line in `read_fields!`, and its line in
//! [`Settings::write`]. History and the keys of cached work take it in by themselves.

use std::fmt;
use std::fmt::{Display, Formatter};

use std::sync::Arc;

use serde::{Deserialize, Deserializer};

use super::fault::check_width;
use super::fields::{or, plain, read_fields};
use super::packed_art::PackedArt;
use super::syntax::{
    pair, quoted_list, write_field, write_field_if, write_list_if_any, write_some,
};
use super::undo::KeptWhole;
use super::{
    DoorOdds, Fault, List, MAX_DEPTH, MAX_NESTING, MAX_WALL_THICKNESS, PackedLevel, Text, limits,
};
use crate::chance::{Chance, Key, Offset, Purpose};
use crate::grid::{Size, Thickness};
use crate::store::{quoted, read_optional_path, whole};

/// Declares [`Settings`] from fields with their defaults. Those under `rules` are the ones that
/// [`Settings::has_rules_of`] compares.
macro_rules! settings {
    (
        others { $($(#[$other_doc:meta])* $other:ident: $other_kind:ty = $other_default:expr,)* }
        rules { $($(#[$doc:meta])* $rule:ident: $kind:ty = $default:expr,)* }
    ) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Settings {
            $($(#[$other_doc])* pub $other: $other_kind,)*
            $($(#[$doc])* pub $rule: $kind,)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($other: $other_default,)* $($rule: $default,)* }
            }
        }

        impl Settings {
            /// Whether the two differ in nothing but their names, seeds, looks and next floors.
            pub(super) fn has_rules_of(&self, other: &Self) -> bool {
                $(self.$rule == other.$rule)&&*
            }
        }
    };
}

settings! {
    others {
        name: Text = "".into(),
        seed: u32 = 0,
        looks: Looks = Looks::default(),
        /// The level file that the exit leads to.
        next: Option<Text> = None,
        /// Only a game reads this. Everything else draws with the theme's own files.
        packed_art: Option<Arc<PackedArt>> = None,
        /// The levels after this one, in their order, if it is packed.
        packed_run: List<PackedLevel> = List::default(),
    }
    rules {
        connect: Connect = Connect::Off,
        extra_links: u32 = 0,
        door_odds: DoorOdds = DoorOdds::default(),
        /// Without it links are 1 wide, and connect digs plain corridors of one cell.
        corridor_width: Option<u32> = None,
        /// The width of doors between rooms that touch.
        door_width: u32 = 1,
        /// The size of the block of wall, across and down, in which every wall cell that the seed leaves must lie.
        wall_thickness: (u32, u32) = (1, 1),
        /// Whether a room passes over the prefabs that others have drawn, for as long as it has another choice.
        vary_prefabs: bool = false,
        /// How deep patterns may lie inside each other.
        nesting: u32 = Settings::USUAL_NESTING,
        /// How many depths in a row it serves. Without it, it serves one, and its seed is never mixed with the depth.
        floors: Option<u32> = None,
        /// The depth of its first floor, unless a run comes to it from an earlier level.
        first_depth: u32 = 1,
        /// Which floor of a run it stands for. A file does not hold this: see [`Level::at_depth`](super::Level::at_depth).
        depth: u32 = 1,
        /// Built-in kits, and paths from the level's folder.
        uses: Vec<Text> = Vec::new(),
    }
}

read_fields!(Settings {
    "name" => name = plain,
    "seed" => seed = whole,
    "decor_seed" => looks.decor.seed = whole,
    "theme" => looks.theme = read_theme,
    "flowers" => looks.decor.flowers = or(Looks::default().decor.flowers),
    "offset" => looks.decor.offset = whole,
    "connect" => connect = plain,
    "extra_links" => extra_links = whole,
    "door_odds" => door_odds = plain,
    "corridor_width" => corridor_width = whole,
    "door_width" => door_width = whole,
    "wall_thickness" => wall_thickness = whole,
    "vary_prefabs" => vary_prefabs = plain,
    "nesting" => nesting = whole,
    "floors" => floors = whole,
    "first_depth" => first_depth = whole,
    "next" => next = read_optional_path,
    "uses" => uses = limits::paths,
    "packed_art" => packed_art = plain,
    "packed_run" => packed_run = limits::definitions,
});

fn read_theme<'de, D: Deserializer<'de>>(from: D) -> Result<Text, D::Error> {
    Ok(read_optional_path(from)?.unwrap_or(Looks::default().theme))
}

impl KeptWhole for Settings {}

impl Settings {
    pub const USUAL_NESTING: u32 = 3;

    /// The depth of its last floor, if a run begins with it.
    pub fn last_depth(&self) -> u32 {
        let floors_below = self.floors.unwrap_or(1).saturating_sub(1);
        self.first_depth.saturating_add(floors_below)
    }

    /// The seed that this floor draws from, in the run that has `seed`.
    pub fn floor_seed(&self, seed: u32) -> u32 {
        if self.floors.is_none() || self.depth == 1 {
            return seed;
        }
        let mixed = Key::new(Purpose::Floor, seed).with(self.depth.into());
        (mixed.0 >> 32) as u32
    }

    /// A file has the size of its map, if it has a map, right after its name.
    pub(super) fn write(&self, f: &mut Formatter, size: Option<Size>) -> fmt::Result {
        let decor = self.looks.decor;
        write_field(f, "name", quoted(&self.name))?;
        write_some(f, "size", size.map(|size| pair((size.width, size.height))))?;
        write_field(f, "seed", self.seed)?;
        write_field(f, "decor_seed", decor.seed)?;
        write_field(f, "theme", quoted(&self.looks.theme))?;
        write_field(f, "flowers", decor.flowers)?;
        write_field(f, "offset", pair(decor.offset))?;
        write_field(f, "connect", self.connect)?;
        write_field(f, "extra_links", self.extra_links)?;
        write_field(f, "door_odds", self.door_odds)?;
        write_some(f, "corridor_width", self.corridor_width)?;
        write_field_if(f, self.door_width != 1, "door_width", self.door_width)?;
        let (across, down) = self.wall_thickness;
        let thickness = format_args!("({across}, {down})");
        write_field_if(f, (across, down) != (1, 1), "wall_thickness", thickness)?;
        write_field_if(f, self.vary_prefabs, "vary_prefabs", true)?;
        write_field_if(
            f,
            self.nesting != Self::USUAL_NESTING,
            "nesting",
            self.nesting,
        )?;
        write_some(f, "floors", self.floors)?;
        write_field_if(f, self.first_depth != 1, "first_depth", self.first_depth)?;
        write_some(f, "next", self.next.as_deref().map(quoted))?;
        write_field_if(f, !self.uses.is_empty(), "uses", quoted_list(&self.uses))?;
        write_some(f, "packed_art", self.packed_art.as_ref())?;
        write_list_if_any(f, "packed_run", &self.packed_run)
    }

    /// The `wall_thickness` as generation takes it.
    pub fn thickness(&self) -> Thickness {
        let (across, down) = self.wall_thickness;
        Thickness {
            across: across as i32,
            down: down as i32,
        }
    }

    /// Whether the two lead to the same layout.
    pub(super) fn grows_like(&self, other: &Self) -> bool {
        self.has_rules_of(other)
            && self.seed == other.seed
            && self.looks.decor.offset == other.looks.decor.offset
    }

    pub(super) fn validate(&self) -> Result<(), Fault> {
        if self.door_odds.total() == 0 {
            let cause = "the door odds are all 0; give at least one kind a chance";
            return Err(Fault::of_field("door_odds", cause));
        }
        if self.looks.theme.is_empty() {
            let cause = "the theme is empty; name a built-in theme or a folder";
            return Err(Fault::of_field("theme", cause));
        }
        if self.next.as_ref().is_some_and(|next| next.is_empty()) {
            return Err(Fault::of_field(
                "next",
                "the next floor is empty; name a level file",
            ));
        }
        if let Some(index) = self.uses.iter().position(|name| name.is_empty()) {
            let cause = "a kit's name is empty; name a built-in kit or a level file";
            return Err(Fault::of_item("uses", index, cause));
        }
        let (across, down) = self.wall_thickness;
        if across.min(down) == 0 || across.max(down) > MAX_WALL_THICKNESS {
            let cause = format!(
                "a wall is 1 to {MAX_WALL_THICKNESS} cells thick each way, and this is ({across}, {down})"
            );
            return Err(Fault::of_field("wall_thickness", cause));
        }
        if !(1..=MAX_NESTING).contains(&self.nesting) {
            let cause = format!(
                "patterns nest 1 to {MAX_NESTING} deep, and this is {}",
                self.nesting
            );
            return Err(Fault::of_field("nesting", cause));
        }
        if let Some(floors) = self
            .floors
            .filter(|floors| !(1..=MAX_DEPTH).contains(floors))
        {
            let cause = format!("a run has 1 to 1,000 floors, and this is {floors}");
            return Err(Fault::of_field("floors", cause));
        }
        if self.first_depth == 0 || self.last_depth() > MAX_DEPTH {
            let cause = format!(
                "a depth runs from 1 to 1,000, and this gives the level the depths {} to {}",
                self.first_depth,
                self.last_depth()
            );
            return Err(Fault::of_field("first_depth", cause));
        }
        if !(1..=MAX_DEPTH).contains(&self.depth) {
            let cause = format!("a depth runs from 1 to 1,000, and this is {}", self.depth);
            return Err(Fault::of_field("floors", cause));
        }
        check_width(self.corridor_width)
            .map_err(|cause| Fault::of_field("corridor_width", cause))?;
        check_width(Some(self.door_width)).map_err(|cause| Fault::of_field("door_width", cause))
    }
}

/// What a layout needs to be drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Looks {
    pub theme: Text,
    pub decor: Decor,
}

/// What a layout needs to be planned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Decor {
    pub seed: u32,
    pub flowers: Chance,
    /// The level's offset, which the position hashes of its layout use too.
    pub offset: Offset,
}

impl Default for Looks {
    fn default() -> Self {
        Self {
            theme: "garden".into(),
            decor: Decor {
                seed: 0,
                flowers: Chance(100),
                offset: (0, 0),
            },
        }
    }
}

/// What links between separate pieces are made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Connect {
    #[default]
    Off,
    Corridors,
    Tunnels,
    /// Each link is a tunnel with this chance.
    Mixed(Chance),
}

impl Display for Connect {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Connect::Mixed(chance) => write!(f, "Mixed({chance})"),
            plain => write!(f, "{plain:?}"),
        }
    }
}
