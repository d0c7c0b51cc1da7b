//! What the cards of seeds and of floors share: a plate to click, with a picture over a caption of two lines.

use egui::{Align2, Color32, FontId, Pos2, Rect, Response, TextureHandle, Ui, Vec2, vec2};

use crate::editor::widgets;

pub const CAPTION_HEIGHT: f32 = 42.0;

pub struct Plate {
    pub response: Response,
    pub caption: Rect,
    picture: Rect,
}

impl Plate {
    pub fn show(ui: &mut Ui, size: Vec2, name: &str, is_chosen: bool) -> Self {
        let rect = Rect::from_min_size(ui.cursor().min, size);
        ui.painter().rect_filled(rect, 4, ui.visuals().panel_fill);
        let response = widgets::area_button(ui, size, name, is_chosen);
        let caption_top = response.rect.bottom() - CAPTION_HEIGHT;
        let (picture, caption) = response.rect.shrink(4.0).split_top_bottom_at_y(caption_top);
        Self {
            response,
            caption,
            picture,
        }
    }

    pub fn paint_picture(&self, ui: &Ui, texture: Option<&TextureHandle>, has_failed: bool) {
        widgets::picture(ui, self.picture, texture, has_failed);
    }

    /// Paints the first line of the caption, with a remark in small letters after the title.
    pub fn paint_title(&self, ui: &Ui, title: String, remark: Option<String>) {
        let title = ui.painter_at(self.caption).text(
            self.caption.min + vec2(2.0, 4.0),
            Align2::LEFT_TOP,
            title,
            FontId::proportional(14.0),
            ui.visuals().strong_text_color(),
        );
        if let Some(remark) = remark {
            let corner = title.right_bottom() + vec2(6.0, -1.0);
            self.paint_small(ui, corner, remark, ui.visuals().text_color());
        }
    }

    /// Paints the second line of the caption.
    pub fn paint_line(&self, ui: &Ui, text: String, colour: Color32) {
        let corner = self.caption.left_bottom() + vec2(2.0, 0.0);
        self.paint_small(ui, corner, text, colour);
    }

    fn paint_small(&self, ui: &Ui, corner: Pos2, text: String, colour: Color32) {
        let font = FontId::proportional(11.0);
        ui.painter_at(self.caption)
            .text(corner, Align2::LEFT_BOTTOM, text, font, colour);
    }
}
