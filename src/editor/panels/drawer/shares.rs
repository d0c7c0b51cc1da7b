//! On what share of seeds each prefab is drawn, worked out in the background.

use super::patience::PATIENCE;
use crate::editor::commands::ViewContext;
use hedgerow_core::analysis::PrefabShares;
use hedgerow_core::layout::Generator;
use hedgerow_core::level::{Kit, LevelKey, PrefabIndex, Text};
use hedgerow_document::live::{Job, Latest, Live};

const SEEDS: u32 = 200;

#[derive(Default)]
pub struct Shares {
    tally: Latest<LevelKey, PrefabShares>,
    /// The last sentence that was asked for, with its level and prefab.
    sentence: Option<(LevelKey, Text, String)>,
}

impl Shares {
    /// To be called on each frame that shows them. There are none for a level without prefab rooms.
    pub fn follow(&mut self, cx: &ViewContext) {
        let level = cx.owner_level();
        if Live::is_small(level)
            && level.graph.rooms.iter().any(|room| {
                room.shape
                    .prefab_name()
                    .or(room.shape.pattern_name())
                    .is_some()
            })
        {
            let level = LevelKey::on_any_seed(level);
            self.tally.want_after(cx.workers(), PATIENCE, level, tally);
        } else {
            self.tally.clear();
        }
    }

    pub fn rest(&mut self) {
        self.tally.pause();
    }

    /// From 0 to 1. None while they are being counted anew.
    pub fn of(&self, id: &str) -> Option<f32> {
        if self.tally.progress().is_some() {
            return None;
        }
        Some(self.tally.newest()?.1.share(id))
    }

    /// How often a prefab is drawn, or why it never is.
    pub fn sentence(&mut self, id: &Text) -> Option<&str> {
        let (level, shares) = self.tally.newest()?;
        if !self
            .sentence
            .as_ref()
            .is_some_and(|(old, prefab, _)| old == level && prefab == id)
        {
            let kit = Kit::of(level);
            let place = kit.prefabs().iter().position(|prefab| prefab.id == *id)?;
            self.sentence = Some((
                level.clone(),
                id.clone(),
                shares.sentence(level, &kit, PrefabIndex::new(place)),
            ));
        }
        self.sentence
            .as_ref()
            .map(|(.., sentence)| sentence.as_str())
    }
}

fn tally(level: &LevelKey, job: &Job<PrefabShares>) -> Option<PrefabShares> {
    let generator = Generator::new(level);
    let mut shares = PrefabShares::default();
    for seed in 0..SEEDS {
        let generated = generator.generate_unless(seed, &|| job.progress.is_cancelled())?;
        shares.add(PrefabShares::drawn_on(&generated));
    }
    Some(shares)
}
