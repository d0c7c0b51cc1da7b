use std::path::Path;

use serde::{Deserialize, Serialize};

/// What a level can be exported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Json,
    Ron,
    Plan,
    Png,
}

struct Facts {
    name: &'static str,
    extensions: &'static [&'static str],
    purpose: &'static str,
}

impl Format {
    pub const ALL: &[Format] = &[Format::Json, Format::Ron, Format::Plan, Format::Png];

    fn facts(self) -> Facts {
        let (name, extensions, purpose): (_, &[_], _) = match self {
            Format::Json => ("json", &[".json"], "Any engine: the baked layout"),
            Format::Ron => ("ron", &[".baked.ron"], "The baked layout, for Rust games"),
            Format::Plan => ("plan", &[".plan.json"], "The background plan"),
            Format::Png => ("png", &[".png"], "The picture, with doors but no markers"),
        };
        Facts { name, extensions, purpose }
    }

    /// As `--format` takes it.
    pub fn name(self) -> &'static str {
        self.facts().name
    }

    /// With its dot.
    pub fn extension(self) -> &'static str {
        self.facts().extensions[0]
    }

    pub fn purpose(self) -> &'static str {
        self.facts().purpose
    }

    /// The format with the longest extension that a file's name ends in, in any case, and that extension's length.
    pub fn of_path(path: &Path) -> Option<(Format, usize)> {
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        let known = Format::ALL
            .iter()
            .flat_map(|&format| format.facts().extensions.iter().map(move |extension| (format, extension)));
        known
            .filter(|(_, extension)| name.ends_with(**extension))
            .map(|(format, extension)| (format, extension.len()))
            .max_by_key(|found| found.1)
    }

    /// Whether it holds art, so that the theme and the size of a cell matter.
    pub fn is_drawn(self) -> bool {
        self == Format::Png
    }

    /// Whether it holds nothing but cells, so that it can be expanded.
    pub fn is_cells_only(self) -> bool {
        false
    }
}
