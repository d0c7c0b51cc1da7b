//! One level of a project, once it is settled which of its layers hold the walls.

use std::collections::BTreeSet;

use super::art_file::colour_of;
use super::file::ProjectPart;
use super::layer::{Layer, LayerKind};
use super::meanings::Meanings;
use crate::read::json::Json;
use crate::read::menu::Menu;
use crate::read::reading::Reading;
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{Colour, Level, Paint, Text};
use hedgerow_core::store::Error;

pub struct ChosenLevel<'a> {
    pub json: Json<'a>,
    pub fields: ProjectPart<'a>,
    /// In the order in which `--layer` numbers them.
    pub layers: Vec<Layer<'a>>,
    pub menu: Menu,
    /// The places of the layers that hold the walls.
    pub chosen: Vec<usize>,
    /// The place of the layer whose cells are the level's.
    pub grid: usize,
    /// What its values are, if it is an IntGrid layer.
    pub meanings: Option<Meanings>,
    /// The names of the entities of those layers that were taken for wall.
    pub wall_entities: BTreeSet<Text>,
    /// Whether it is our own export.
    pub is_ours: bool,
}

impl<'a> ChosenLevel<'a> {
    pub fn lowest_first(&self) -> Vec<&Layer<'a>> {
        let mut layers = Vec::from_iter(&self.layers);
        layers.sort_by_key(|layer| std::cmp::Reverse(layer.depth));
        layers
    }

    pub fn background(&self) -> Option<Colour> {
        self.fields.background.as_deref().and_then(colour_of)
    }

    /// Names the layers of which a reading has nothing.
    pub fn note_left_out(&self, has_art: bool, reading: &mut Reading) {
        let is_drawn = |layer: &Layer| {
            layer.kind == LayerKind::Entities || has_art && layer.tileset_uid().is_some()
        };
        let left_out = self
            .menu
            .all(|index| !self.chosen.contains(&index) && !is_drawn(&self.layers[index]));
        if !left_out.is_empty() && !self.is_ours {
            reading.note(format!("left out {}", self.menu.phrase("layer", &left_out)));
        }
    }

    /// Gives the level a ground for each value that is one, and lays it on that value's cells.
    pub fn lay_grounds(&self, level: &mut Level) -> Result<(), Error> {
        let Some(meanings) = &self.meanings else {
            return Ok(());
        };
        if meanings.grounds.is_empty() {
            return Ok(());
        }
        let width = level.size().width as usize;
        self.layers[self.grid].each_value(|place, value| {
            let cell = Cell::new((place % width) as i32, (place / width) as i32);
            // Another layer may have made a wall of it.
            if let Some(ground) = meanings.grounds.get(&value)
                && (ground.blocks || level.layers.paint.get(cell) == Some(Paint::Floor))
            {
                level.layers.paint.row_mut(cell.y)[cell.x as usize] = Paint::Floor;
                level.layers.ground_mut().set(cell, Some(&ground.name));
            }
            Ok(())
        })?;
        for ground in meanings.grounds.values() {
            level.definitions.grounds.push(ground.clone());
        }
        Ok(())
    }
}
