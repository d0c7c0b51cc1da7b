//! What is picked in a theme's tab. Tiles that are chosen on the sheet go there.

use super::doors::DoorSlot;
use hedgerow_art::rules::{Gap, Rulebook};
use hedgerow_core::grid::Cell;
use hedgerow_core::level::{Ground, Text};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum ThemePick {
    #[default]
    Nothing,
    Layer(usize),
    Group {
        layer: usize,
        group: usize,
    },
    /// A `variant` past the rule's last stands for a new one.
    Rule {
        id: u32,
        variant: usize,
    },
    Door(DoorSlot),
    Figure(Text),
    Ground(Ground),
    /// A cell of the map, to be mended in a layer. Without one, that is the uppermost that draws on the cell.
    Cell {
        cell: Cell,
        layer: Option<usize>,
    },
    Gap {
        gap: Gap,
        layer: usize,
    },
}

impl ThemePick {
    pub fn rule(id: u32) -> Self {
        ThemePick::Rule { id, variant: 0 }
    }

    pub fn cell(cell: Cell) -> Self {
        ThemePick::Cell { cell, layer: None }
    }

    pub fn rule_id(&self) -> Option<u32> {
        match self {
            ThemePick::Rule { id, .. } => Some(*id),
            _ => None,
        }
    }

    /// Whether the book has all that it names. An undo may have taken that away.
    pub fn is_in(&self, book: &Rulebook) -> bool {
        match *self {
            ThemePick::Layer(layer)
            | ThemePick::Cell {
                layer: Some(layer), ..
            } => layer < book.layers.len(),
            ThemePick::Gap { layer, .. } => layer < book.layers.len().max(1),
            ThemePick::Group { layer, group } => book
                .layers
                .get(layer)
                .is_some_and(|own| group < own.groups.len()),
            ThemePick::Rule { id, .. } => book.place_of(id).is_some(),
            ThemePick::Nothing
            | ThemePick::Door(_)
            | ThemePick::Figure(_)
            | ThemePick::Ground(_)
            | ThemePick::Cell { .. } => true,
        }
    }

    /// Whether it is a layer, a group or a rule.
    pub fn is_in_list(&self) -> bool {
        matches!(
            self,
            ThemePick::Layer(_) | ThemePick::Group { .. } | ThemePick::Rule { .. }
        )
    }
}
