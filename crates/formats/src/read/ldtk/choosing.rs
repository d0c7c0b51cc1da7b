//! Which of a level's layers hold the walls, by the flags or by their names.

use super::file::Definitions;
use super::layer::{Layer, LayerKind};
use crate::Choices;
use crate::read::legend::Legend;
use crate::read::menu::Menu;
use crate::read::names::{
    is_named_like_collision, is_named_like_floor, is_named_like_obstacles, is_named_like_walls,
    is_our_cells,
};
use crate::{Flag, Refusal};
use hedgerow_core::level::Text;
use hedgerow_core::store::{Error, quoted};
use hedgerow_core::words::listing;
use std::collections::BTreeSet;

pub struct LayerChooser<'a> {
    pub choices: &'a Choices,
    pub legend: &'a Legend,
    pub definitions: &'a Definitions,
}

impl LayerChooser<'_> {
    /// The places of the layers that hold the walls, in order.
    pub fn choose(
        &self,
        layers: &[Layer],
        menu: &Menu,
        is_signed: bool,
    ) -> Result<Vec<usize>, Refusal> {
        let choices = self.choices;
        let mut chosen = self.layers_of_names(layers)?;
        if choices.has(Flag::Layer) {
            return menu.find_all(&choices.layers);
        }
        if !chosen.is_empty() && !self.legend.needs_numbers() {
            return Ok(chosen.into_iter().collect());
        }
        let only_grid = |fits: &dyn Fn(&Layer) -> bool| {
            menu.only(|index| layers[index].kind == LayerKind::IntGrid && fits(&layers[index]))
        };
        let tells_of_walking =
            |name: &Text| is_named_like_obstacles(name) || is_named_like_floor(name);
        let likely = only_grid(&|_| true)
            .or_else(|| only_grid(&|layer| is_signed && is_our_cells(layer.name())))
            .or_else(|| only_grid(&|layer| is_named_like_collision(layer.name())))
            .or_else(|| only_grid(&|layer| is_named_like_walls(layer.name())))
            .or_else(|| only_grid(&|layer| layer.value_names.values().any(tells_of_walking)))
            .or_else(|| menu.only(|_| true).filter(|_| choices.has(Flag::Walls)));
        let is_tagged =
            |layer: &Layer| layer.kind == LayerKind::Tiles && !layer.value_names.is_empty();
        // Tiles that rules draw, or that an export holds, only follow the values, which then say all.
        let is_believed = |layer: &Layer| {
            is_tagged(layer) && (likely.is_none() || !is_signed && layer.fields.kind == "Tiles")
        };
        chosen.extend(menu.all(|index| is_believed(&layers[index])));
        let Some(likely) = likely.or(chosen
            .first()
            .copied()
            .filter(|_| layers.iter().any(is_tagged)))
        else {
            let has_grid = layers.iter().any(|layer| layer.kind == LayerKind::IntGrid);
            return Err(menu.ask(if has_grid {
                ""
            } else {
                "none of its layers is an IntGrid: "
            }));
        };
        chosen.insert(likely);
        Ok(chosen.into_iter().collect())
    }

    /// The layers that can hold the values and entities that the flags name. A name that none can hold is an error.
    fn layers_of_names(&self, layers: &[Layer]) -> Result<BTreeSet<usize>, Error> {
        let mut found = BTreeSet::new();
        let wanted = self.legend.names();
        if wanted.is_empty() {
            return Ok(found);
        }
        let mut known = Vec::new();
        for layer in layers {
            let mut names = layer.entity_names()?;
            names.extend(layer.value_names.values().cloned());
            known.push(names);
        }
        let defined: BTreeSet<&Text> = self.definitions.entity_names().collect();
        for (flag, name) in wanted {
            let is_it = |own: &Text| own.trim().eq_ignore_ascii_case(name);
            let mut holders: Vec<usize> = (0..layers.len())
                .filter(|&index| known[index].iter().any(is_it))
                .collect();
            if holders.is_empty() && defined.iter().copied().any(is_it) {
                holders.extend(
                    layers
                        .iter()
                        .position(|layer| layer.kind == LayerKind::Entities),
                );
            }
            if holders.is_empty() {
                let all: BTreeSet<&Text> = known.iter().flatten().chain(defined).collect();
                let hint = if all.is_empty() {
                    "none has a name, so give numbers such as 1,2 or 54-83".to_owned()
                } else {
                    format!(
                        "there are {}",
                        listing(all.into_iter().map(|name| quoted(name)))
                    )
                };
                let flag = flag.name();
                let name = quoted(name);
                return Err(Error::new(format!(
                    "--{flag}: no value or entity is called {name}; {hint}"
                )));
            }
            found.extend(holders);
        }
        Ok(found)
    }
}
