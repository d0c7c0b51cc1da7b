//! What the window is drawn with: style, icons, small widgets, and the camera and pen of a map.
//!
//! Nothing here knows of an open level or of the preferences. A widget changes only the value that
//! it is handed.

mod buttons;
mod camera;
mod condition_field;
mod condition_menu;
mod depths;
pub mod icons;
mod labels;
mod lens;
mod lists;
mod numbers;
mod patterns;
mod pen;
mod pictures;
pub mod plan_words;
mod prefabs;
mod rows;
mod sheet;
mod signs;
mod small_graph;
pub mod style;
mod tags;
mod text;
mod text_fields;
mod textures;
mod tile_pictures;

pub use buttons::{
    area_button, button, choice, fold, icon_button, remembered_fold, small_icon_button, tabs,
};
pub use camera::{Camera, SURFACE_RIM, surface};
pub use condition_field::ConditionField;
pub use depths::{depths, from_the_second_depth, per_depth};
pub use labels::Labels;
pub use lens::Lens;
pub use lists::{list, named, rooms, row};
pub use numbers::{amount, cell, chance, colour, drag, number, weight};
pub use patterns::{demand_text, paint_demand, paint_pattern, paint_rule, pattern_cells};
pub use pen::{Pen, arrow_head, doors_in};
pub use pictures::{WHOLE, fitted, image, picture, refresh_thumbnails, upload};
pub use prefabs::{floating_shape, pattern_names, prefab, prefab_names, prefab_tags};
pub use rows::{column, field, padded, rest, sides};
pub use sheet::{SheetPicker, flip_buttons, whole_sheet};
pub use signs::{icon, progress, ramp, swatch};
pub use small_graph::small_graph;
pub use tags::{comma_words, tags};
pub use text::{brief, caption, door_label, hint, line, paint_line, shell_word, value_text};
pub use text_fields::{focus, text, whole_text};
pub use textures::{Art, Sprites, Tint};
pub use tile_pictures::{paint_stamp, paint_tile, tile_button};
