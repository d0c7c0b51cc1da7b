//! Small pictures of prefabs, made as they come into view.
//!
//! Each frame makes a few, so that a kit of any size opens and scrolls at once.

use std::sync::Arc;
use std::time::Duration;

use egui::{TextureHandle, Ui};
use rustc_hash::FxHashMap;

use crate::editor::commands::ViewContext;
use crate::editor::widgets;
use hedgerow_art::scene::Tiles;
use hedgerow_core::level::{Ground, MarkerType, Prefab, Text};
use hedgerow_document::document::prefab_draft;
use hedgerow_formats::thumbnail;

const SIDE_PX: u32 = 160;
const MOST_KEPT: usize = 600;
const TIME_IN_A_FRAME: Duration = Duration::from_millis(4);

/// A prefab's id, a turn and a seed.
type Pose = (Text, u8, u32);

/// All that every picture depends on, with the tiles of its theme.
struct Looks {
    tiles: Tiles,
    grounds: Vec<Ground>,
    marker_types: Vec<Arc<MarkerType>>,
}

#[derive(Default)]
pub struct PrefabPictures {
    looks: Option<Looks>,
    /// Each with the prefab that it shows.
    made: FxHashMap<Pose, (Prefab, TextureHandle)>,
    spent: Duration,
}

impl PrefabPictures {
    /// To be called once in each frame that wants pictures.
    pub fn begin_frame(&mut self, cx: &ViewContext) {
        self.spent = Duration::ZERO;
        let kit = cx.kit();
        let holds = self.looks.as_ref().is_some_and(|looks| {
            Arc::ptr_eq(&looks.tiles.theme, cx.theme())
                && looks.grounds == kit.grounds()
                && looks.marker_types == kit.marker_types()
        });
        if !holds {
            self.looks = Some(Looks {
                tiles: Tiles::new(cx.theme().clone()),
                grounds: kit.grounds().to_vec(),
                marker_types: kit.marker_types().to_vec(),
            });
        }
        if !holds || self.made.len() > MOST_KEPT {
            self.made.clear();
        }
    }

    /// Until the picture is made, this gives an older one or none, and asks for another frame.
    pub fn get(
        &mut self,
        ui: &Ui,
        cx: &ViewContext,
        prefab: &Prefab,
        turn: u8,
        seed: u32,
    ) -> Option<&TextureHandle> {
        let pose = (prefab.id.clone(), turn, seed);
        let is_fresh = self
            .made
            .get(&pose)
            .is_some_and(|(shown, _)| shown == prefab);
        if !is_fresh && self.spent > TIME_IN_A_FRAME {
            ui.ctx().request_repaint();
        } else if !is_fresh {
            let start = cx.workers().now();
            let generated = prefab_draft::exhibit(prefab, cx.kit(), turn)
                .with_seed(seed)
                .grown();
            let picture = thumbnail(&generated, &mut self.looks.as_mut()?.tiles, SIDE_PX);
            let texture = widgets::upload(ui.ctx(), None, widgets::image(&picture));
            self.made.insert(pose.clone(), (prefab.clone(), texture));
            self.spent += cx.workers().now() - start;
        }
        self.made.get(&pose).map(|(_, texture)| texture)
    }
}
