//! Other seeds beside the canvas: paint once, and see them all.

use egui::{Align2, FontId, TextureHandle, Ui, vec2};

use crate::editor::{Editor, seeds, widgets};
use crate::live::Thumbnails;

#[derive(Default)]
pub struct Strip {
    thumbnails: Thumbnails<TextureHandle>,
    /// It stays while the level's seed is in view, so that a click moves nothing.
    first: u32,
}

pub fn strip_ui(editor: &mut Editor, ui: &mut Ui) {
    if !seeds::consent_ui(editor, ui) {
        return;
    }
    let (level, strip) = (editor.document.level(), &mut editor.panels.drawer.strip);
    let (height, shape) = (
        (ui.available_height() - 20.0).max(16.0),
        level.size().width as f32 / level.size().height as f32,
    );
    let card = vec2(
        (height * shape).clamp(44.0, 2.5 * height.max(20.0)) + 6.0,
        height + 20.0,
    );
    let count = ((ui.available_width() / (card.x + 2.0)) as u32).clamp(1, 40);
    if level.seed.wrapping_sub(strip.first) >= count {
        strip.first = level.seed.min(u32::MAX - (count - 1));
    }
    let shown: Vec<u32> = (0..count)
        .filter_map(|place| strip.first.checked_add(place))
        .collect();
    seeds::refresh(
        &mut strip.thumbnails,
        ui,
        (&editor.live.crew, &editor.themes.theme),
        level,
        card.max_elem(),
        &shown,
    );
    let mut clicked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for seed in shown {
            let response =
                widgets::area_button(ui, card, &format!("Seed {seed}"), seed == level.seed);
            let (picture, caption) = response
                .rect
                .shrink(3.0)
                .split_top_bottom_at_y(response.rect.bottom() - 17.0);
            let thumbnail = strip.thumbnails.get(seed);
            let fails = thumbnail.is_some_and(|thumbnail| thumbnail.fails_checks);
            seeds::picture(
                ui,
                picture,
                thumbnail.map(|thumbnail| &thumbnail.texture),
                fails,
            );
            ui.painter().text(
                caption.center(),
                Align2::CENTER_CENTER,
                seed,
                FontId::proportional(11.0),
                ui.visuals().text_color(),
            );
            let tip = if fails {
                "A check fails on this seed. Click to go to it."
            } else {
                "Go to this seed."
            };
            clicked = clicked.or(response.on_hover_text(tip).clicked().then_some(seed));
        }
    });
    clicked.into_iter().for_each(|seed| editor.adopt(seed));
}
