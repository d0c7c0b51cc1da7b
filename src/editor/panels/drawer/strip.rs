//! Other seeds beside the canvas: paint once, and see them all.

use std::time::Duration;

use egui::{Align2, FontId, TextureHandle, Ui, Vec2, vec2};

use crate::editor::commands::{Action, ViewContext};
use crate::editor::{views, widgets};
use hedgerow_core::grid::Size;
use hedgerow_document::live::Thumbnails;

const GAP: f32 = 2.0;
const CAPTION_HEIGHT: f32 = 20.0;
const MOST_CARDS: u32 = 40;
/// Where a seed takes longer, the others follow when a gesture ends. Growing them under it would slow the one that is shown.
const LIVE_COST: Duration = Duration::from_micros(1500);

#[derive(Default)]
pub struct Strip {
    thumbnails: Thumbnails<TextureHandle>,
    /// The first seed shown stays the same while the level's seed is in view, so that a click moves nothing.
    first: u32,
}

impl Strip {
    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        if !views::consent_ui(ui, cx) {
            return;
        }
        let level = cx.level();
        let card = card_size(level.size(), ui.available_height());
        let cards = ((ui.available_width() / (card.x + GAP)) as u32).clamp(1, MOST_CARDS);
        let seeds = self.seeds_around(level.settings.seed, cards);
        let waits_for_the_brush = cx.tools().is_busy() && cx.open.live.cost() > LIVE_COST;
        let wanted: &[u32] = if waits_for_the_brush { &[] } else { &seeds };
        widgets::refresh_thumbnails(
            &mut self.thumbnails,
            ui,
            cx.workers(),
            cx.theme(),
            level,
            card.max_elem(),
            wanted,
        );
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            for seed in seeds {
                self.card_ui(ui, cx, seed, card);
            }
        });
    }

    fn seeds_around(&mut self, seed: u32, cards: u32) -> Vec<u32> {
        if seed.wrapping_sub(self.first) >= cards {
            self.first = seed.min(u32::MAX - (cards - 1));
        }
        (self.first..=self.first.saturating_add(cards - 1)).collect()
    }

    fn card_ui(&self, ui: &mut Ui, cx: &ViewContext, seed: u32, size: Vec2) {
        let is_current = seed == cx.level().settings.seed;
        let response = widgets::area_button(ui, size, &format!("Seed {seed}"), is_current);
        let inside = response.rect.shrink(3.0);
        let (picture, caption) = inside.split_top_bottom_at_y(inside.bottom() - 14.0);
        let thumbnail = self.thumbnails.get(seed);
        let fails = thumbnail.is_some_and(|thumbnail| thumbnail.fails);
        let texture = thumbnail.map(|thumbnail| &thumbnail.texture);
        widgets::picture(ui, picture, texture, fails);
        ui.painter().text(
            caption.center(),
            Align2::CENTER_CENTER,
            seed,
            FontId::proportional(11.0),
            ui.visuals().text_color(),
        );
        let tip = if fails {
            "This seed fails. Click to go to it."
        } else {
            "Go to this seed."
        };
        if response.on_hover_text(tip).clicked() {
            cx.send(Action::AdoptSeed(seed));
        }
    }
}

/// As high as the strip, and of the map's shape unless that is very wide or very narrow.
fn card_size(map: Size, strip_height: f32) -> Vec2 {
    let height = (strip_height - CAPTION_HEIGHT).max(16.0);
    let width = height * map.width as f32 / map.height as f32;
    let widest = 2.5 * height.max(20.0);
    vec2(width.clamp(44.0, widest) + 6.0, height + CAPTION_HEIGHT)
}
