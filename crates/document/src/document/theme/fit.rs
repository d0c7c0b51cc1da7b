//! What a level must have for a theme's art to fit it: walls that are thick enough, and the theme's grounds.

use crate::document::edits::{kit, walls};
use crate::document::{Dice, Template};
use hedgerow_art::rules::Rulebook;
use hedgerow_core::level::{Ground, Kit, Level, Paint};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ThemeFit {
    /// The theme's thickness, if the level's differs.
    pub wall_thickness: Option<(u32, u32)>,
    /// The theme's grounds that the level does not know.
    pub grounds: Vec<Ground>,
}

impl ThemeFit {
    /// `kit` is that of the level. A theme that can draw the thinnest walls can draw any.
    pub fn between(level: &Level, kit: &Kit, book: &Rulebook) -> Self {
        let differs =
            book.wall_thickness != (1, 1) && book.wall_thickness != level.settings.wall_thickness;
        let is_new = |ground: &&Ground| kit.ground_index(&ground.name).is_none();
        Self {
            wall_thickness: differs.then_some(book.wall_thickness),
            grounds: book.grounds.iter().filter(is_new).cloned().collect(),
        }
    }

    pub fn write_to(&self, level: &mut Level) {
        if let Some(thickness) = self.wall_thickness {
            walls::set_thickness(level, thickness);
        }
        for ground in &self.grounds {
            kit::put_ground(level, ground.clone());
        }
    }
}

/// A sample dungeon to show a theme on, for a level that has no floor to show it on yet. It has that level's looks, walls
/// and grounds.
pub fn stand_in(level: &Level) -> Option<Level> {
    let (paint, size) = (&level.layers.paint, level.size());
    let has_floor = |y: i32| paint.row(y).contains(&Paint::Floor);
    if !level.graph.rooms.is_empty() || size.area().rows().any(has_floor) {
        return None;
    }
    let mut sample = Template::Graph.level(Template::Graph.usual_size()?, &mut Dice::keyed(1));
    sample.settings.looks = level.settings.looks.clone();
    sample.settings.wall_thickness = level.settings.wall_thickness;
    sample.definitions.grounds = level.definitions.grounds.clone();
    Some(sample)
}
