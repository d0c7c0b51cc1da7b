//! Lists and names the layers of a file, once a survey has found which it needs.

use std::collections::BTreeSet;

use super::layers::{UserLayer, UserLayers};
use super::pieces::Source;
use super::stacking::Sublayer;
use crate::export::{CELLS_LAYER, OBJECT_LAYERS};

impl UserLayers<'_> {
    /// Each layer of the picture is there on every seed, even when empty. The user's take their names first.
    pub(super) fn name_layers(&mut self) {
        let dialect = self.cutter.tilesets.dialect;
        let mut taken: BTreeSet<String> = OBJECT_LAYERS.map(str::to_owned).into();
        taken.insert(CELLS_LAYER.to_owned());
        let mut take = |wanted: &str, ending: &str| {
            let mut name = wanted.to_owned();
            while !taken.insert(name.clone()) {
                name += ending;
            }
            name
        };
        let mut names = vec![String::new(); self.families.len()];
        for (of_user, ending) in [(true, "_tiles"), (false, "_sprites")] {
            for (family, name) in self.families.iter_mut().zip(&mut names) {
                if of_user != matches!(family.source, Source::Tiles(_)) {
                    continue;
                }
                if family.sublayers.is_empty() {
                    let mut empty = Sublayer::default();
                    empty.key.set = (of_user && !self.tilesets.is_empty()).then_some(0);
                    family.sublayers.insert(empty);
                }
                *name = take(&dialect.layer_name(&family.look.name), ending);
            }
        }
        for (index, (family, first)) in self.families.iter().zip(names).enumerate() {
            for (place, &sublayer) in family.sublayers.iter().enumerate() {
                let key = sublayer.key;
                let opacity = family.look.opacity * f64::from(u8::MAX - key.fade) / 255.0;
                self.layers.push(UserLayer {
                    name: match place {
                        0 => first.clone(),
                        _ => take(&format!("{first}_{}", place + 1), "_more"),
                    },
                    part_of: (place > 0).then(|| first.clone()),
                    offset: key.shift.moved(key.anchor.x, key.anchor.y),
                    opacity: (opacity * 1e4).round() / 1e4,
                    is_over: family.look.over,
                    tileset: key.set,
                    family: index,
                    sublayer,
                });
            }
        }
    }
}
