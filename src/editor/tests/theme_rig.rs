//! A level with a small theme of rules, and the ways in which tests work a theme's tab.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use egui::{Pos2, vec2};
use egui_kittest::kittest::Queryable;

use super::rig::Rig;
use hedgerow_art::rules::Rulebook;
use hedgerow_art::theme::Picture;
use hedgerow_core::grid::Cell;
use hedgerow_document::document::theme::ThemePick;
use hedgerow_document::live::RuledMap;

/// The first rule draws faces and the second all other wall. Nothing draws the floor.
pub const RULES: &str = r##"Rules(format: 3, cell_px: 8, wall_thickness: (2, 3),
    tilesets: [(name: "set", tile_px: (8, 8), sheet: (picture: "sheet.png", size: (32, 32)))],
    grounds: [(name: "moss")],
    layers: [(name: "Walls", groups: [(name: "Stone", rules: [
        (id: 1, pattern: "???/?#?/?-?", tiles: ["1"]),
        (id: 2, pattern: "#", tiles: ["2"]),
    ])])],
)"##;

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

/// A sheet of 4×4 tiles of 8 pixels, which all differ.
pub fn sheet() -> Vec<u8> {
    let mut bytes = Vec::new();
    let picture = Picture::from_fn(32, 32, |x, y| [8 * x as u8, 8 * y as u8, 99, 255]);
    picture.write_png(&mut bytes).unwrap();
    bytes
}

pub fn write_theme(folder: &Path) {
    fs::create_dir(folder).unwrap();
    fs::write(folder.join("theme.ron"), "(format: 3, cell_px: 8)").unwrap();
    fs::write(folder.join("rules.ron"), RULES).unwrap();
    fs::write(folder.join("sheet.png"), sheet()).unwrap();
}

impl Rig {
    /// With a level of one room, whose theme is in the folder `art`.
    pub fn ruled() -> Self {
        let folder = Rc::new(tempfile::tempdir().unwrap());
        write_theme(&folder.path().join("art"));
        let (wall, room) = ("##########", "###....###");
        let level = hedgerow_testing::level(
            &[wall, wall, wall, room, room, room, wall, wall],
            r#"theme: "art""#,
        );
        fs::write(folder.path().join("level.ron"), level.to_text()).unwrap();
        let mut rig = Self::launch(folder, &["level.ron"], [1024.0, 640.0]);
        rig.until_idle();
        rig
    }

    /// The same, in the tab of that theme.
    pub fn in_theme() -> Self {
        let mut rig = Self::ruled();
        rig.keys("F7");
        rig.until_idle();
        rig
    }

    pub fn book(&self) -> Arc<Rulebook> {
        self.open().open_theme().unwrap().book().clone()
    }

    pub fn picked_in_theme(&self) -> ThemePick {
        self.open().open_theme().unwrap().picked().clone()
    }

    /// The middle of a tile on a sheet of 4×4.
    pub fn on_sheet(&self, id: u32) -> Pos2 {
        let sheet = self.harness.get_by_label("The sheet").rect();
        sheet.lerp_inside(vec2((id % 4) as f32 + 0.5, (id / 4) as f32 + 0.5) / 4.0)
    }

    pub fn click_tile(&mut self, id: u32) {
        self.press_at(self.on_sheet(id));
    }

    /// The first tile of the uppermost rule that the level in view is drawn with at a cell.
    pub fn tile_at(&self, cell: (i32, i32)) -> Option<u32> {
        let (derived, theme) = (self.open().live().fresh()?, &self.open().themes().theme);
        let (_, id) = *RuledMap::of(&derived.report.generated, theme)?
            .rules_at(Cell::from(cell))
            .first()?;
        let book = theme.rules.as_ref()?.book();
        Some(book.rule(book.place_of(id)?).tiles().next()?.id)
    }

    pub fn drop_file(&mut self, name: &str) {
        let dropped = Arc::new(Dropped(self.path(name)));
        self.harness.input_mut().dropped_files.push(dropped);
        self.send([]);
    }
}
