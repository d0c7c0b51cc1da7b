//! The Seeds view: a gallery to search, seeds side by side, and heat maps.

mod compare;
mod condition_field;
mod gallery;
mod heat;
mod histograms;
mod query;
mod stars;

use std::sync::Arc;

use egui::{CentralPanel, Color32, Panel, Rect, ScrollArea, TextureHandle, Ui, Vec2};

pub use condition_field::ConditionField;
pub use gallery::value_text;

use super::canvas::upload;
use super::commands::Command;
use super::panels::{padded, resizable};
use super::{Editor, icons, style, widgets};
use crate::level::Level;
use crate::live::{Crew, Live, Thumbnails};
use crate::theme::Theme;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Gallery,
    Compare,
    Heat,
}

#[derive(Default)]
pub struct Workbench {
    mode: Mode,
    query: query::Query,
    gallery: gallery::Gallery,
    compare: compare::Compare,
    heat: heat::HeatView,
    /// Whether the user has asked for other seeds of a map that is slow to grow.
    pub has_consent: bool,
}

impl Workbench {
    /// Ends the work that nobody is looking at.
    pub fn rest(&mut self) {
        self.query.found.pause();
        self.compare.rest();
        self.heat.rest();
    }

    pub fn advice(&self) -> &'static str {
        match self.mode {
            Mode::Gallery => {
                "Click a seed to adopt it · double-click to open it · click a bar to filter"
            }
            Mode::Compare => {
                "Drag to pan all · Ctrl-wheel zooms · what differs between A and the others is marked"
            }
            Mode::Heat => "Drag to pan · Ctrl-wheel zooms · point at a cell for its share",
        }
    }

    /// The arguments of `hedgerow` that list the gallery's seeds.
    pub fn command(&self, file: &str) -> String {
        self.query.command(file, self.gallery.order)
    }
}

fn may_sweep(editor: &Editor) -> bool {
    editor.workbench.has_consent || Live::is_small(editor.level())
}

/// Whether other seeds may be grown. For a large map it asks first.
pub fn consent_ui(editor: &mut Editor, ui: &mut Ui) -> bool {
    let may = may_sweep(editor);
    if !may {
        ui.horizontal(|ui| {
            ui.weak("Each seed of a map this large takes time and memory.");
            editor.workbench.has_consent =
                widgets::button(ui, "Grow other seeds", "They are grown in the background.");
        });
    }
    may
}

/// Takes in the thumbnails that are ready, and asks for those of some seeds, about `side` points large.
pub fn refresh(
    thumbnails: &mut Thumbnails<TextureHandle>,
    ui: &Ui,
    (crew, theme): (&Crew, &Arc<Theme>),
    level: &Level,
    side: f32,
    seeds: &[u32],
) {
    let ctx = ui.ctx().clone();
    let px = ((side * ui.pixels_per_point() * 1.2) as u32)
        .next_power_of_two()
        .clamp(64, 1024);
    thumbnails.want(crew, (level, theme), px, seeds, move |picture| {
        upload(&ctx, None, widgets::image(&picture))
    });
}

/// A seed's thumbnail, with a sign if a check fails on it.
pub fn picture(ui: &Ui, room: Rect, texture: Option<&TextureHandle>, fails: bool) {
    let Some(texture) = texture else {
        ui.painter().rect_filled(room, 2, style::backdrop(ui));
        return;
    };
    let rect = widgets::fitted(texture.resolution_vec2(), room);
    ui.painter()
        .image(texture.id(), rect, widgets::WHOLE, Color32::WHITE);
    if fails {
        let sign = Rect::from_min_size(rect.min, Vec2::splat(20.0));
        ui.painter()
            .rect_stroke(rect, 0, (2.0, style::ROSE), egui::StrokeKind::Inside);
        ui.painter().rect_filled(sign, 0, style::ROSE);
        icons::WARNING.paint(ui.painter(), sign.shrink(3.0), style::INK);
    }
}

pub fn view_ui(editor: &mut Editor, ui: &mut Ui) {
    let width = ui.available_width();
    Panel::top("modes")
        .frame(padded(ui, 8, 4))
        .show(ui, |ui| ui.horizontal(|ui| modes_ui(editor, ui)));
    let mode = editor.workbench.mode;
    if !may_sweep(editor) {
        CentralPanel::default_margins().show(ui, |ui| consent_ui(editor, ui));
        return;
    }
    resizable(
        editor,
        ui,
        (Panel::left, "search"),
        [220.0, 232.0, 0.3 * width],
        |editor, ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                match mode {
                    Mode::Gallery => query::form_ui(editor, ui),
                    Mode::Compare => compare::table_ui(editor, ui),
                    Mode::Heat => heat::form_ui(editor, ui),
                }
                ui.separator();
                stars::list_ui(editor, ui);
            });
        },
    );
    if mode == Mode::Gallery {
        resizable(
            editor,
            ui,
            (Panel::right, "histograms"),
            [150.0, 190.0, 0.3 * width],
            histograms::panel_ui,
        );
    }
    CentralPanel::no_frame()
        .frame(egui::Frame::new().fill(style::backdrop(ui)))
        .show(ui, |ui| match mode {
            Mode::Gallery => gallery::grid_ui(editor, ui),
            Mode::Compare => compare::panes_ui(editor, ui),
            Mode::Heat => heat::map_ui(editor, ui),
        });
}

fn modes_ui(editor: &mut Editor, ui: &mut Ui) {
    let tabs = [
        (
            Mode::Gallery,
            "Gallery".to_owned(),
            "Many seeds at a glance, to search, sort and filter.",
        ),
        (
            Mode::Compare,
            editor.workbench.compare.title(),
            "Two to four seeds side by side.",
        ),
        (
            Mode::Heat,
            "Heat map".to_owned(),
            "What happens to each cell over many seeds.",
        ),
    ];
    if widgets::tabs(ui, &mut editor.workbench.mode, tabs) {
        editor.workbench.rest();
    }
    widgets::sides(ui, |ui| {
        editor.button_ui(ui, Command::CopyReport, "Copy report");
        ui.add_space(10.0);
        match editor.workbench.mode {
            Mode::Gallery => gallery::order_ui(&mut editor.workbench.gallery, ui),
            Mode::Compare => compare::buttons_ui(editor, ui),
            Mode::Heat => {}
        }
    });
}
