//! The layers and rules of an LDtk project, as they apply to one of its levels.

use super::art_file::{ArtDefinitions, GroupDefinition, LayerDefinition};
use super::layer::Layer;
use super::level::ChosenLevel;
use super::meanings::Meanings;
use super::rules::RuleReader;
use super::tilesets::UsedTilesets;
use hedgerow_art::rules::{RuleGroup, RuleLayer, Rulebook};
use hedgerow_core::store::{Error, quoted};
use hedgerow_core::words::{count, listing};

/// The book, and what there is to tell of it. Its paths lead from the folder that `project` is a path from.
pub fn read(
    level: &ChosenLevel,
    definitions: &ArtDefinitions,
    project: &str,
) -> Result<(Rulebook, Vec<String>), Error> {
    let Some(meanings) = &level.meanings else {
        return Err(Error::new(
            "its walls are not in an IntGrid layer, so it has no rules for them",
        ));
    };
    let grid = &level.layers[level.grid];
    let mut reader = LayerReader {
        level,
        definitions,
        grid,
        meanings,
        tilesets: UsedTilesets::new(definitions, project),
        notes: Vec::new(),
    };
    let mut layers = Vec::new();
    for layer in level.lowest_first() {
        layers.extend(reader.read(layer)?);
    }
    if layers.is_empty() {
        let why: String = reader
            .notes
            .iter()
            .map(|note| format!("; {note}"))
            .collect();
        return Err(Error::new(format!(
            "no rule draws tiles for the layer {}{why}",
            quoted(grid.name())
        )));
    }
    let mut book = Rulebook::new(grid.cell_px() as u32, reader.tilesets.tilesets);
    book.grounds = meanings.grounds.values().cloned().collect();
    book.layers = layers;
    book.validate().map_err(|flaw| Error::new(flaw.cause))?;

    let names = listing(book.layers.iter().map(|layer| quoted(&layer.look.name)));
    let mut notes = vec![format!(
        "{} in {names}",
        count(book.rules().count(), "rule")
    )];
    if !book.grounds.is_empty() {
        let names = listing(book.grounds.iter().map(|ground| quoted(&ground.name)));
        notes.push(format!("grounds = {names}"));
    }
    notes.extend(reader.notes);
    Ok((book, notes))
}

struct LayerReader<'a> {
    level: &'a ChosenLevel<'a>,
    definitions: &'a ArtDefinitions,
    /// The layer of the walls.
    grid: &'a Layer<'a>,
    meanings: &'a Meanings,
    tilesets: UsedTilesets<'a>,
    notes: Vec<String>,
}

impl LayerReader<'_> {
    /// None for a layer that has no rules for the walls' layer.
    fn read(&mut self, layer: &Layer) -> Result<Option<RuleLayer>, Error> {
        let definition = self.definitions.layer(layer.fields.layer_def_uid.0);
        let Some(definition) = definition.filter(|own| !own.auto_rule_groups.0.is_empty()) else {
            return Ok(None);
        };
        let name = quoted(layer.name());
        let source = layer.source_uid(definition);
        if source != self.grid.fields.layer_def_uid.0 {
            let note = format!("left out {name}, whose rules read another layer than the walls'");
            self.notes.push(note);
            return Ok(None);
        }
        let Some(tileset) = self.tilesets.get(layer.tileset_uid())? else {
            self.notes
                .push(format!("left out {name}, whose tileset has no picture"));
            return Ok(None);
        };
        // LDtk puts a tile's top on the top of its cell, and we put its bottom on the bottom.
        tileset.offset.1 = tileset.tile_px.1 as i32 - layer.cell_px() as i32;
        let reader = RuleReader {
            layer: definition,
            meanings: self.meanings,
            tileset,
            cell_px: layer.cell_px(),
        };
        let mut groups = Vec::new();
        for group in &definition.auto_rule_groups.0 {
            let mut rules = Vec::new();
            for rule in &group.rules.0 {
                rules.push(reader.read(rule).map_err(|cause| {
                    Error::new(format!("layer {name}, rule {}: {cause}", rule.uid))
                })?);
            }
            groups.push(RuleGroup {
                is_active: layer.is_visible() && applies(group, definition, layer, self.level)?,
                ..RuleGroup::new(&group.name, rules)
            });
        }
        let killer = definition.auto_tiles_killed_by_other_layer_uid;
        let killer = killer.and_then(|uid| self.definitions.layer(uid.0));
        Ok(Some(RuleLayer {
            look: layer.look_on(self.grid, Some(self.definitions)),
            seed: layer.fields.seed.0 as u32,
            yields_to: killer.map(|killer| killer.identifier.clone()),
            groups,
        }))
    }
}

/// Whether a group is on in a level, by the level's biome or by its own switches.
fn applies(
    group: &GroupDefinition,
    definition: &LayerDefinition,
    layer: &Layer,
    level: &ChosenLevel,
) -> Result<bool, Error> {
    let wanted = &group.required_biome_values.0;
    if group.active
        && !wanted.is_empty()
        && let Some(field) = definition.biome_field_uid
        && let Some(biomes) = level.fields.enum_values(level.json, field.0)?
    {
        let mut has = wanted.iter().map(|biome| biomes.contains(biome));
        return Ok(match group.biome_requirement_mode.0 {
            0 => has.any(|has| has),
            _ => has.all(|has| has),
        });
    }
    let mut switched_on = layer.fields.optional_rules.0.iter();
    Ok(group.active && !group.is_optional || switched_on.any(|uid| uid.0 == group.uid.0))
}
