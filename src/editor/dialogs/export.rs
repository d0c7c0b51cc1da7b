//! Chooses the format, the file, the seeds and the floors of an export.

use std::path::Path;

use egui::Ui;

use super::choice::ChoiceDialog;
use super::frame::{Dialog, Next, Reply, buttons_ui};
use super::path::start_folder;
use super::path_field::PathField;
use crate::editor::commands::{Action, ViewContext};
use crate::editor::widgets::{self, field};
use hedgerow_art::export::engine::UserTilesets;
use hedgerow_core::words::{capitalised, number};
use hedgerow_document::open_level::{Batch, ExportTarget};
use hedgerow_document::shell::Access;
use hedgerow_formats::{DEPTH_MARK, ExportFormat, SEED_MARK, TileMode};

/// The choice of seeds and a format's options take at most this many rows together.
const MOST_ROWS: f32 = 4.0;

pub struct ExportAs {
    target: ExportTarget,
    file: PathField,
}

impl ExportAs {
    pub fn new(cx: &ViewContext) -> Self {
        let target = cx.open.export_target.cloned().unwrap_or_else(|| {
            let path = cx.open.suggested_path(&start_folder(cx), ".json");
            ExportTarget {
                path: path.to_string_lossy().into_owned(),
                format: ExportFormat::Json,
                cell_px: UserTilesets::own_cell_px(cx.theme()),
                expand: false,
                tiles: TileMode::default(),
                markers: true,
                seeds: Batch::Shown,
                run: false,
                passing: false,
            }
        });
        Self {
            file: PathField::new(Path::new(&target.path)),
            target,
        }
    }

    /// A cell size that the user has left alone follows the format.
    fn set_format(&mut self, format: ExportFormat, cx: &ViewContext) {
        let usual_px = |format: ExportFormat| {
            let assumed = format.assumed_cell_px(cx.level().size());
            assumed.unwrap_or(UserTilesets::own_cell_px(cx.theme()))
        };
        if self.target.cell_px == usual_px(self.target.format) {
            self.target.cell_px = usual_px(format);
        }
        self.target.format = format;
    }

    fn choose_format(&mut self, format: ExportFormat, cx: &ViewContext) {
        let typed = &mut self.file.typed;
        if let Some((_, ending)) = ExportFormat::of_path(Path::new(typed))
            && !typed.ends_with(std::path::is_separator)
        {
            typed.truncate(typed.floor_char_boundary(typed.len().saturating_sub(ending)));
        }
        typed.push_str(format.extension());
        self.set_format(format, cx);
    }

    fn formats_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        ui.spacing_mut().item_spacing.y = 0.0;
        for &format in ExportFormat::ALL {
            let row = widgets::row(
                format == self.target.format,
                format.name(),
                format.purpose(),
            );
            let row = ui.add(row).accessible_name(format.name());
            let tip = format!("Write a {} file.", format.extension());
            if row.on_hover_text(tip).clicked() {
                self.choose_format(format, cx);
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
        }
        if target.format.has_tiles() {
            field(ui, "Tiles", "Which tileset lies beside the map.", |ui| {
                let option = |&mode: &TileMode| (mode, capitalised(mode.name()), mode.purpose());
                widgets::choice(ui, &mut target.tiles, TileMode::ALL.iter().map(option));
            });
        }
        if target.format.is_picture() {
            field(ui, "Markers", "What stands on the map.", |ui| {
                ui.checkbox(&mut target.markers, "Draw them")
                    .on_hover_text("Leave them out of a map that players will see.");
            });
        }
        if target.format.is_cells_only() {
            let tip = "Cells alone cannot hold them, unless the map is expanded.";
            field(ui, "Partitions", tip, |ui| {
                ui.checkbox(&mut target.expand, "Expand, to keep them as walls")
                    .on_hover_text("Write the map at twice the size.");
            });
        }
    }

    fn seeds_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let level = cx.level();
        let seeds = &mut self.target.seeds;
        let range = match *seeds {
            range @ Batch::Range { .. } => range,
            Batch::Shown | Batch::Starred => Batch::Range {
                first: 0,
                count: 10,
            },
        };
        let starred = format!("Starred ({})", level.stars.len());
        let options = [
            (
                Batch::Shown,
                format!("Seed {}", level.settings.seed),
                "The seed on the screen.",
            ),
            (Batch::Starred, starred, "A file for each starred seed."),
            (
                range,
                "A range".to_owned(),
                "A file for each seed of a range.",
            ),
        ];
        let tip = "In the file's name, {seed} stands for the seed.";
        let has_changed = field(ui, "Seeds", tip, |ui| {
            let has_changed = widgets::choice(ui, seeds, options);
            ui.checkbox(&mut self.target.passing, "Only passing")
                .on_hover_text("Leave out the seeds that are not playable or that break a check, on any floor that is exported.");
            has_changed
        });
        if let Batch::Range { first, count } = seeds {
            field(ui, "Range", "Its first seed, and how many it has.", |ui| {
                widgets::number(ui, "First seed", first, 0..=u32::MAX);
                ui.weak("onwards,");
                widgets::number(ui, "Number of seeds", count, 1..=Batch::MOST);
                ui.weak("in all");
            });
        }
        if has_changed {
            self.set_mark(SEED_MARK, self.target.seeds != Batch::Shown);
        }
    }

    fn floors_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let options = [
            (
                false,
                format!("Depth {}", cx.level().depth()),
                "The floor on the screen.",
            ),
            (
                true,
                "The whole run".to_owned(),
                "A file for each floor, which names the next.",
            ),
        ];
        let tip = "In the file's name, {depth} stands for the depth.";
        if field(ui, "Floors", tip, |ui| {
            widgets::choice(ui, &mut self.target.run, options)
        }) {
            // The level in `run-3.ron` is at depth 3 of a run that is called `run`.
            let own_depth = format!("-{}.", cx.level().settings.first_depth);
            if self.target.run
                && let Some(place) = self.file.typed.rfind(&own_depth)
                && cx.level().settings.first_depth > 1
            {
                self.file
                    .typed
                    .replace_range(place..place + own_depth.len(), ".");
            }
            self.set_mark(DEPTH_MARK, self.target.run);
        }
    }

    fn set_mark(&mut self, mark: &str, is_wanted: bool) {
        self.file.typed = if is_wanted {
            with_mark(&self.file.typed, mark)
        } else {
            self.file.typed.replace(&format!("-{mark}"), "")
        };
    }
}

/// A name that tells the files of a batch apart: `keep.tmx` becomes `keep-{seed}.tmx`.
fn with_mark(path: &str, mark: &str) -> String {
    if path.contains(mark) {
        return path.to_owned();
    }
    let ending = ExportFormat::of_path(Path::new(path)).map_or(0, |(_, length)| length);
    let (stem, ending) = path.split_at(path.floor_char_boundary(path.len().saturating_sub(ending)));
    format!("{stem}-{mark}{ending}")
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
        ui.with_layout(justified, |ui| self.formats_ui(ui, cx));
        ui.separator();
        field(ui, "File", "Its extension chooses the format too.", |ui| {
            self.file.ui(ui, cx, "Export to", Access::Write);
        });
        if let Some((format, _)) = ExportFormat::of_path(Path::new(&self.file.typed)) {
            self.set_format(format, cx);
        }
        if cx.level().leads_to_more_floors() || self.target.run {
            self.floors_ui(ui, cx);
        }
        // Space for the most rows, or the dialog would move under the pointer when a format is clicked.
        ui.vertical(|ui| {
            let row = ui.spacing().interact_size.y + ui.spacing().item_spacing.y;
            ui.set_min_height(MOST_ROWS * row);
            self.seeds_ui(ui, cx);
            self.options_ui(ui, cx);
        });
        let has_seeds = self.target.seeds != Batch::Starred || !cx.level().stars.is_empty();
        buttons_ui(
            ui,
            &[("Export", "Write the file.")],
            has_seeds && !self.file.typed.is_empty(),
        )
    }

    fn accept(self: Box<Self>, cx: &ViewContext, _: usize) -> Next {
        let mut path = self.file.path(cx)?;
        if path.extension().is_none() {
            path.as_mut_os_string().push(self.target.format.extension());
        }
        let mut target = ExportTarget {
            path: path.to_string_lossy().into_owned(),
            ..self.target
        };
        if target.seeds != Batch::Shown {
            target.path = with_mark(&target.path, SEED_MARK);
        }
        if target.run {
            target.path = with_mark(&target.path, DEPTH_MARK);
        }
        let is_own = cx
            .open
            .export_target
            .is_some_and(|last| last.path == target.path);
        // The export itself tells of a run that cannot be read.
        let run = target.floors(cx.files(), &cx.open.run()).ok();
        let paths = run.iter().flat_map(|run| target.files(cx.level(), run));
        let mut old = paths
            .take(Batch::MOST as usize)
            .filter(|path| !is_own && cx.files().is_file(path));
        // The level's own art is refused whatever the answer, so nobody is asked about that.
        let guard = || cx.open.file.guard(cx.files(), cx.level());
        if let Some(first) = old.next()
            && guard().check(cx.files(), &first).is_ok()
        {
            let replace = Action::Export(target.clone());
            return Some(Box::new(ChoiceDialog::replace_all(
                &first,
                old.count(),
                replace,
            )));
        }
        cx.send(Action::Export(target.clone()));
        None
    }
}
