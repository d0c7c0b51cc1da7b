//! What a map does not hold of the picture, in sentences for the user.

use super::Dialect;
use super::layers::{Family, UserLayers};
use super::pieces::Source;
use hedgerow_core::store::quoted;
use hedgerow_core::words::listing;

impl UserLayers<'_> {
    /// What the map does not hold as the picture has it, and what was done instead.
    pub fn losses(&self) -> Vec<String> {
        let mut losses = self.cutter.tilesets.notes.clone();
        let dialect = self.cutter.tilesets.dialect;
        let mut tell = |what: &str, applies: fn(&Family) -> bool| {
            let families = self.families.iter().filter(|family| applies(family));
            let names: Vec<_> = families.map(|family| quoted(&family.look.name)).collect();
            if !names.is_empty() {
                losses.push(format!("in {}, {what}", listing(names)));
            }
        };
        if dialect != Dialect::Ldtk {
            let what = "tiles with an offset of their own were moved to the nearest cell, since the format has offsets only for whole layers; --tiles baked keeps them";
            tell(what, |family| family.has_nudges);
        }
        let what = "tiles have too many different alphas for a layer each, so those were rounded to quarters";
        tell(what, |family| family.rounding.rounds_alpha);
        for layer in self.layers.iter().filter(|layer| layer.part_of.is_none()) {
            let Family { source, look, .. } = &self.families[layer.family];
            if matches!(source, Source::Tiles(_)) && layer.name != dialect.layer_name(&look.name) {
                let (wanted, name) = (quoted(&look.name), quoted(&layer.name));
                losses.push(format!(
                    "the layer {wanted} is named {name}, since its own name is taken"
                ));
            }
        }
        for (_, set) in self.listed_tilesets().filter(|(_, set)| set.is_turned) {
            losses.push(format!(
                "the format cannot turn a tile, so turned tiles come from the copy {}, with the same ids",
                quoted(&set.tileset.name)
            ));
        }
        losses
    }
}
