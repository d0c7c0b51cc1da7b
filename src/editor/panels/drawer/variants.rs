//! Under a prefab that is being painted: each of its turns, each as another seed decides it.

use egui::{Align2, FontId, ScrollArea, Sense, Ui, vec2};

use super::prefab_pictures::PrefabPictures;
use super::shares::Shares;
use crate::editor::commands::ViewContext;
use crate::editor::widgets;
use hedgerow_core::grid::Turn;
use hedgerow_document::document::edits::kit;

const CAPTION_HEIGHT: f32 = 16.0;

#[derive(Default)]
pub struct VariantsPanel {
    pictures: PrefabPictures,
    shares: Shares,
}

impl VariantsPanel {
    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let Some(prefab) = cx
            .open
            .drafted_prefab
            .and_then(|id| kit::prefab(cx.kit(), id))
        else {
            return;
        };
        self.pictures.begin_frame(cx);
        self.shares.follow(cx);
        if let Some(sentence) = self.shares.sentence(&prefab.id) {
            widgets::line(ui, sentence);
        }
        let widest = ui.available_width() / f32::from(Turn::COUNT) - ui.spacing().item_spacing.x;
        let side = (ui.available_height() - CAPTION_HEIGHT)
            .min(widest)
            .max(48.0);
        ScrollArea::horizontal().show(ui, |ui| {
            ui.horizontal(|ui| {
                for place in 0..Turn::COUNT {
                    let turn = if prefab.turns { place } else { 0 };
                    let seed = cx.level().settings.seed.wrapping_add(place.into());
                    let (card, _) =
                        ui.allocate_exact_size(vec2(side, side + CAPTION_HEIGHT), Sense::hover());
                    let (picture, caption) = card.split_top_bottom_at_y(card.top() + side);
                    widgets::picture(
                        ui,
                        picture,
                        self.pictures.get(ui, cx, prefab, turn, seed),
                        false,
                    );
                    let text = if prefab.turns {
                        format!("Turn {turn}")
                    } else {
                        format!("Seed {seed}")
                    };
                    ui.painter().text(
                        caption.center(),
                        Align2::CENTER_CENTER,
                        text,
                        FontId::proportional(11.0),
                        ui.visuals().text_color(),
                    );
                }
            });
        });
    }
}
