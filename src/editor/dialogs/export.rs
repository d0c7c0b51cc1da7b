use std::path::Path;

use egui::Ui;

use super::path::{PathField, Purpose, resolve};
use super::{Dialog, Reply, buttons_ui};
use crate::editor::Editor;
use crate::editor::files::ExportChoice;
use crate::editor::widgets::{self, field};
use crate::formats::Format;
use crate::tiling::CELL_PX;
use crate::words::number;

pub struct ExportAs {
    choice: ExportChoice,
    path: PathField,
}

impl ExportAs {
    pub fn new(editor: &Editor) -> Self {
        let usual = || ExportChoice {
            path: editor.suggestion(".json"),
            format: Format::Json,
            cell_px: CELL_PX,
            expand: false,
        };
        let choice = editor.last_export().cloned().unwrap_or_else(usual);
        Self {
            path: PathField::new(choice.path.clone()),
            choice,
        }
    }

    fn formats_ui(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 0.0;
        for &format in Format::ALL {
            let row = widgets::row(
                format == self.choice.format,
                format.name(),
                format.purpose(),
            );
            if ui
                .add(row)
                .accessible_name(format.name())
                .on_hover_text(format!("Write a {} file.", format.extension()))
                .clicked()
            {
                let mut path = self.path.get();
                path.truncate(
                    path.len()
                        - Format::of_path(Path::new(&path))
                            .filter(|_| !path.ends_with(std::path::is_separator))
                            .map_or(0, |(_, length)| length),
                );
                self.path.set(path + format.extension());
                self.choice.format = format;
            }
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

    fn ui(&mut self, editor: &mut Editor, ui: &mut Ui) -> Reply {
        ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
            self.formats_ui(ui)
        });
        ui.separator();
        field(ui, "File", "Its extension chooses the format too.", |ui| {
            self.path.ui(editor, ui, "Export to", Purpose::Save)
        });
        let (choice, size) = (&mut self.choice, editor.level().size());
        choice.format = Format::of_path(Path::new(&self.path.get()))
            .map_or(choice.format, |(format, _)| format);
        if choice.format.is_drawn() {
            field(ui, "Cell size", "The width of a cell in pixels.", |ui| {
                widgets::number(ui, "Pixels a cell", &mut choice.cell_px, 1..=1024);
                let [width, height] = [size.width, size.height]
                    .map(|side| number(side as u64 * u64::from(choice.cell_px)));
                ui.weak(format!("pixels, for {width} × {height} in all"));
            });
        } else if choice.format.is_cells_only() {
            field(
                ui,
                "Partitions",
                "Cells alone cannot hold them, unless the map is expanded.",
                |ui| {
                    ui.checkbox(&mut choice.expand, "Expand, to keep them as walls")
                        .on_hover_text("Write the map at twice the size.")
                },
            );
        } else {
            field(ui, "Seed", "An export holds one seed.", |ui| {
                ui.label(editor.level().seed.to_string())
            });
        }
        buttons_ui(
            ui,
            &[("Export", "Write the file.")],
            !self.path.get().is_empty(),
        )
    }

    fn accept(self: Box<Self>, editor: &mut Editor, _: usize) {
        let mut path = resolve(editor, &self.path.get());
        if path.extension().is_none() {
            path.as_mut_os_string().push(self.choice.format.extension());
        }
        let choice = ExportChoice {
            path: path.to_string_lossy().into_owned(),
            ..self.choice
        };
        if editor
            .last_export()
            .is_some_and(|last| last.path == choice.path)
        {
            return editor.export(choice);
        }
        editor.unless_it_replaces(path, |editor, _| editor.export(choice));
    }
}
