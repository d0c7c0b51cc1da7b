//! Chooses a marker type's picture: a file, and the part of it that is dragged over.

use std::path::PathBuf;

use egui::scroll_area::ScrollSource;
use egui::{Color32, Pos2, Rect, ScrollArea, Sense, StrokeKind, TextureHandle, Ui, Vec2, vec2};

use super::frame::{Dialog, Next, Reply, buttons_ui, fault_ui};
use super::path_field::PathField;
use crate::editor::commands::ViewContext;
use crate::editor::widgets::{self, WHOLE, field, style};
use hedgerow_art::theme::Picture;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::{MarkerType, Text};
use hedgerow_core::store::{self, Error};
use hedgerow_document::document::edits::kit;
use hedgerow_document::shell::Access;

const SHEET_HEIGHT: f32 = 300.0;
const USUAL_GRID: i32 = 16;

pub struct ChoosePicture {
    marker_type: MarkerType,
    file: PathField,
    sheet: Option<(PathBuf, Result<TextureHandle, Error>)>,
    /// The side of the squares that a drag snaps to, in pixels.
    grid: i32,
    /// In pixels. None for the whole picture.
    crop: Option<Area>,
}

impl ChoosePicture {
    pub fn new(cx: &ViewContext, name: Text) -> Self {
        let marker_type = match cx.kit().marker_type(&name) {
            Some(marker_type) => MarkerType::clone(marker_type),
            None => MarkerType::new(name),
        };
        // The next thing is likely to come from the sheet of the last one.
        let others = cx.kit().marker_types().iter().rev();
        let pictured = std::iter::once(&marker_type)
            .chain(others.map(|other| &**other))
            .find(|kind| kind.picture.is_some());
        let picture = pictured.and_then(|kind| kind.picture.as_deref());
        let crop_of = |(x, y, width, height): (u32, u32, u32, u32)| {
            Area::sized(Cell::new(x as i32, y as i32), width as i32, height as i32)
        };
        let grid = pictured.and_then(|kind| Some(crop_of(kind.crop?).height() / kind.size.height));
        Self {
            file: picture
                .map(|picture| PathField::new(&cx.open.file.base.join(picture)))
                .unwrap_or_default(),
            sheet: None,
            grid: grid.unwrap_or(USUAL_GRID).max(1),
            crop: marker_type.crop.map(crop_of),
            marker_type,
        }
    }

    fn follow_file(&mut self, ui: &Ui, cx: &ViewContext) {
        let Some(path) = self.file.path(cx) else {
            self.sheet = None;
            return;
        };
        if self.sheet.as_ref().is_some_and(|(read, _)| *read == path) {
            return;
        }
        if self.sheet.is_some() {
            self.crop = None;
        }
        let longest = ui.input(|input| input.max_texture_side) as u32;
        let picture =
            store::read_plain_file(cx.files(), &path).and_then(|bytes| Picture::from_png(&bytes));
        let texture = picture.and_then(|picture| {
            if picture.width.max(picture.height) > longest {
                return Err(Error::new(format!(
                    "this screen cannot show a side of over {longest} pixels"
                )));
            }
            Ok(widgets::upload(ui.ctx(), None, widgets::image(&picture)))
        });
        self.sheet = Some((path.clone(), texture.map_err(|error| error.in_file(&path))));
    }

    fn sheet_ui(&mut self, ui: &mut Ui, texture: &TextureHandle) {
        let pixels = texture.resolution_vec2();
        let zoom = ((ui.available_width() - 12.0) / pixels.x)
            .floor()
            .clamp(1.0, 6.0);
        let (rect, response) = ui.allocate_exact_size(pixels * zoom, Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Sheet"));
        let whole = Area::sized(Cell::default(), pixels.x as i32, pixels.y as i32);
        let square_at = |point: Pos2| {
            let Vec2 { x, y } = (point - rect.min) / zoom;
            let pixel = whole.nearest(Cell::new(x as i32, y as i32));
            let corner = Cell::new(pixel.x - pixel.x % self.grid, pixel.y - pixel.y % self.grid);
            Area::sized(corner, self.grid, self.grid).intersection(whole)
        };
        if let Some(pointer) = response.interact_pointer_pos()
            && let Some(press) = ui.input(|input| input.pointer.press_origin())
        {
            self.crop = Some(square_at(press).union(square_at(pointer)));
        }
        let on_screen = |area: Area| {
            let corner = rect.min + zoom * vec2(area.left as f32, area.top as f32);
            Rect::from_min_size(
                corner,
                zoom * vec2(area.width() as f32, area.height() as f32),
            )
        };
        let painter = ui.painter();
        painter.rect_filled(rect, 0, Color32::GRAY);
        painter.image(texture.id(), rect, WHOLE, Color32::WHITE);
        if let Some(pointer) = response.hover_pos() {
            painter.rect_stroke(
                on_screen(square_at(pointer)),
                0,
                (1.0, style::CHALK),
                StrokeKind::Inside,
            );
        }
        let chosen = on_screen(self.crop.unwrap_or(whole));
        painter.rect_stroke(chosen, 0, (2.0, style::GOLD), StrokeKind::Inside);
    }
}

impl Dialog for ChoosePicture {
    fn title(&self) -> &str {
        "Choose a picture"
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> Reply {
        field(
            ui,
            "File",
            "A PNG file: one picture, or a sheet of them.",
            |ui| {
                self.file.ui(ui, cx, "Picture file", Access::Read);
            },
        );
        self.follow_file(ui, cx);
        let texture = match self.sheet.clone() {
            Some((_, Ok(texture))) => Some(texture),
            Some((_, Err(error))) => {
                fault_ui(ui, error);
                None
            }
            None => None,
        };
        if let Some(texture) = &texture {
            field(
                ui,
                "Grid",
                "The side of a square of the sheet, in pixels.",
                |ui| {
                    widgets::number(ui, "Grid", &mut self.grid, 1..=1024);
                    if widgets::button(ui, "Whole picture", "Use all of it.") {
                        self.crop = None;
                    }
                    ui.weak("Drag over the part to use.");
                },
            );
            let scroll = ScrollArea::both()
                .max_height(SHEET_HEIGHT)
                .scroll_source(ScrollSource::MOUSE_WHEEL | ScrollSource::SCROLL_BAR);
            scroll.show(ui, |ui| self.sheet_ui(ui, texture));
        }
        buttons_ui(
            ui,
            &[("Use it", "Draw these markers with it.")],
            texture.is_some(),
        )
    }

    fn accept(mut self: Box<Self>, cx: &ViewContext, _: usize) -> Next {
        let (path, _) = self.sheet?;
        self.marker_type.picture =
            Some(store::relative(cx.files(), &path, &cx.open.file.base).into());
        self.marker_type.crop = self.crop.map(|area| {
            (
                area.left as u32,
                area.top as u32,
                area.width() as u32,
                area.height() as u32,
            )
        });
        let marker_type = self.marker_type;
        cx.change_kit(move |level| kit::put_marker_type(level, marker_type));
        None
    }
}
