//! What a packed level holds of its art, so that a game can tell which tile goes where without reading a file.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::path::Path;

use serde::{Deserialize, Deserializer};

use super::limits;
use super::syntax::{Fields, map};
use super::values::Text;
use crate::store::{Whole, quoted, unique_map, whole};

/// The longest side of a marker's picture.
const MAX_PICTURE_PX: u32 = 1 << 26;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PackedArt {
    /// The name of a built-in theme, or that of a theme's folder without the way to it.
    pub theme: Text,
    /// The names of the two pictures that an export writes beside a map.
    pub tiles_file: Text,
    pub markers_file: Text,
    /// The size of each marker type's picture, by the type's name.
    #[serde(default, deserialize_with = "picture_sizes")]
    pub marker_pictures: BTreeMap<String, (u32, u32)>,
    /// The size of the theme's sheet of sprites, if it has one.
    #[serde(default, deserialize_with = "whole")]
    pub sheet_px: (u32, u32),
    /// The lines of the theme's two files. A built-in theme has none.
    #[serde(default, deserialize_with = "limits::items")]
    pub description: Vec<Text>,
    #[serde(default, deserialize_with = "limits::items")]
    pub rules: Vec<Text>,
}

fn picture_sizes<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<BTreeMap<String, (u32, u32)>, D::Error> {
    let sizes = unique_map::<_, Whole<(u32, u32)>>(from)?.into_iter();
    let checked = sizes.map(|(name, Whole((width, height)))| {
        if width.min(height) == 0 || width.max(height) > MAX_PICTURE_PX {
            let cause = format!("no picture has {width}×{height} pixels; pack the level again");
            return Err(serde::de::Error::custom(cause));
        }
        Ok((name, (width, height)))
    });
    checked.collect()
}

impl PackedArt {
    /// False once the level has been given another theme than it was packed with.
    pub fn is_of_theme(&self, theme: &str) -> bool {
        Path::new(theme)
            .file_name()
            .is_none_or(|name| *name == *self.theme)
    }
}

impl Display for PackedArt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = Fields::begin(f, "theme", quoted(&self.theme))?;
        fields.add("tiles_file", quoted(&self.tiles_file))?;
        fields.add("markers_file", quoted(&self.markers_file))?;
        let sizes = self
            .marker_pictures
            .iter()
            .map(|(name, size)| (name, format!("{size:?}")));
        fields.add_if(
            !self.marker_pictures.is_empty(),
            "marker_pictures",
            map(sizes),
        )?;
        fields.add_if(
            self.sheet_px != (0, 0),
            "sheet_px",
            format_args!("{:?}", self.sheet_px),
        )?;
        for (name, lines) in [("description", &self.description), ("rules", &self.rules)] {
            if !lines.is_empty() {
                fields.add_lines_at(1, name, lines.iter().map(|line| quoted(line)))?;
            }
        }
        fields.end()
    }
}
