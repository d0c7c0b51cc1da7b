//! Lists and names the layers of a file, once a survey has found which it needs.

use std::collections::BTreeSet;

use super::layers::{Family, UserLayer, UserLayers};
use super::pieces::Source;
use super::stacking::Sublayer;
use crate::export::{CELLS_LAYER, OBJECT_LAYERS};

impl UserLayers<'_> {
    /// Each layer of the picture is there on every seed, even when empty, but for the parts of others. The user's take their names first.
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
                if of_user != matches!(family.source, Source::Tiles(_)) || family.part_of.is_some()
                {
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
        for (index, family) in self.families.iter().enumerate() {
            let first = match &family.part_of {
                None => names[index].clone(),
                Some(name) => {
                    let is_it = |own: &Family| {
                        matches!(own.source, Source::Tiles(_)) && own.look.name == *name
                    };
                    let whole = self.families.iter().position(is_it);
                    whole.map_or_else(|| dialect.layer_name(name), |place| names[place].clone())
                }
            };
            for (place, &sublayer) in family.sublayers.iter().enumerate() {
                let is_further = place > 0 || family.part_of.is_some();
                let is_kin = |layer: &&UserLayer| layer.part_of.as_ref() == Some(&first);
                let number = 2 + self.layers.iter().filter(is_kin).count();
                let key = sublayer.key;
                let opacity = family.look.opacity * f64::from(u8::MAX - key.fade) / 255.0;
                self.layers.push(UserLayer {
                    name: if is_further {
                        take(&format!("{first}_{number}"), "_more")
                    } else {
                        first.clone()
                    },
                    part_of: is_further.then(|| first.clone()),
                    is_hidden: family.look.hidden,
                    style: family.look.style.clone(),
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
