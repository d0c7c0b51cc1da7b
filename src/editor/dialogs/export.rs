//! Chooses the format and the file of an export.

use std::path::Path;

use egui::Ui;

use super::choice::Choice;
use super::frame::{Dialog, Next, Reply, buttons_ui};
use super::path::{Access, start_folder};
use super::path_field::PathField;
use crate::editor::commands::{Action, ViewContext};
use crate::editor::widgets::{self, field};
use crate::formats::Format;
use crate::open_level::ExportTarget;
use crate::words::number;

pub struct ExportAs {
    target: ExportTarget,
    file: PathField,
}

impl ExportAs {
    pub fn new(cx: &ViewContext) -> Self {
        let target = cx.open.export_target().cloned().unwrap_or_else(|| {
            let path = cx.open.suggested_path(&start_folder(cx), ".json");
            ExportTarget {
                path: path.to_string_lossy().into_owned(),
                format: Format::Json,
                cell_px: cx.theme().cell_px,
                expand: false,
            }
        });
        Self {
            file: PathField::new(Path::new(&target.path)),
            target,
        }
    }

    fn choose_format(&mut self, format: Format) {
        let typed = &mut self.file.typed;
        if let Some((_, ending)) = Format::of_path(Path::new(typed))
            && !typed.ends_with(std::path::is_separator)
        {
            typed.truncate(typed.floor_char_boundary(typed.len().saturating_sub(ending)));
        }
        typed.push_str(format.extension());
        self.target.format = format;
    }

    fn formats_ui(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 0.0;
        for &format in Format::ALL {
            let row = widgets::row(
                format == self.target.format,
                format.name(),
                format.purpose(),
            );
            let row = ui.add(row).accessible_name(format.name());
            let tip = format!("Write a {} file.", format.extension());
            if row.on_hover_text(tip).clicked() {
                self.choose_format(format);
            }
        }
    }

    fn options_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let target = &mut self.target;
        if target.format.is_drawn() {
            field(ui, "Cell size", "The width of a cell in pixels.", |ui| {
                widgets::number(ui, "Pixels a cell", &mut target.cell_px, 1..=1024);
                let size = cx.level().size();
                let pixels = |side: i32| number(side as u64 * u64::from(target.cell_px));
                ui.weak(format!(
                    "pixels, for {} × {} in all",
                    pixels(size.width),
                    pixels(size.height)
                ));
            });
        } else if target.format.is_cells_only() {
            let tip = "Cells alone cannot hold them, unless the map is expanded.";
            field(ui, "Partitions", tip, |ui| {
                ui.checkbox(&mut target.expand, "Expand, to keep them as walls")
                    .on_hover_text("Write the map at twice the size.");
            });
        } else {
            field(ui, "Seed", "An export holds one seed.", |ui| {
                ui.label(cx.level().seed.to_string());
            });
        }
    }
}

impl Dialog for ExportAs {
    fn title(&self) -> &str {
        "Export"
    }

    fn width(&self) -> f32 {
        480.0
    }

    fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> Reply {
        let justified = egui::Layout::top_down_justified(egui::Align::Min);
        ui.with_layout(justified, |ui| self.formats_ui(ui));
        ui.separator();
        field(ui, "File", "Its extension chooses the format too.", |ui| {
            self.file.ui(ui, cx, "Export to", Access::Write);
        });
        if let Some((format, _)) = Format::of_path(Path::new(&self.file.typed)) {
            self.target.format = format;
        }
        self.options_ui(ui, cx);
        buttons_ui(
            ui,
            &[("Export", "Write the file.")],
            !self.file.typed.is_empty(),
        )
    }

    fn accept(self: Box<Self>, cx: &ViewContext, _: usize) -> Next {
        let mut path = self.file.path(cx)?;
        if path.extension().is_none() {
            path.as_mut_os_string().push(self.target.format.extension());
        }
        let target = ExportTarget {
            path: path.to_string_lossy().into_owned(),
            ..self.target
        };
        let is_own = cx
            .open
            .export_target()
            .is_some_and(|last| last.path == target.path);
        if path.is_file() && !is_own {
            return Some(Box::new(Choice::replace(
                &path,
                None,
                Action::Export(target),
            )));
        }
        cx.send(Action::Export(target));
        None
    }
}
