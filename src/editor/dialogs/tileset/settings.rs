//! What the user has said about a tileset, and the form in which they say it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use egui::Ui;

use crate::editor::commands::ViewContext;
use crate::editor::widgets;
use hedgerow_art::theme::{Block, Picture, Placing, Role, TileLayout};
use hedgerow_core::level::Kit;
use hedgerow_core::store::Error;
use hedgerow_formats::{CutTerrain, TilesetFile};

#[derive(Clone, PartialEq)]
pub struct TilesetSettings {
    pub path: PathBuf,
    /// If the tileset is a picture, this says where the block lies on it.
    pub placing: Placing,
    /// If the tileset is a file that lists terrains, this is the place of the chosen one.
    pub terrain: usize,
    pub role: Role,
    pub adds_to_theme: bool,
    /// The built-in theme that gives a new theme what the tileset does not.
    pub base: usize,
}

impl TilesetSettings {
    /// What the sheet suggests.
    pub fn first(path: PathBuf, tileset: &TilesetFile, base: usize) -> Self {
        let otherwise = Placing {
            layout: TileLayout::ALL[1],
            tile_px: 16,
            at: (0, 0),
        };
        let likeliest = match tileset {
            TilesetFile::Picture(sheet) => Placing::likeliest(sheet),
            TilesetFile::Terrains(_) => None,
        };
        Self {
            path,
            placing: likeliest.unwrap_or(otherwise),
            terrain: 0,
            role: Role::Walls,
            adds_to_theme: false,
            base,
        }
    }

    /// A block that the user has not moved or sized goes where the new layout usually is.
    pub fn choose_layout(&mut self, layout: TileLayout, sheet: &Picture) {
        let usual = |layout| Placing::settle(sheet, Some(layout), None, None).ok();
        let is_untouched = usual(self.placing.layout) == Some(self.placing);
        match usual(layout).filter(|_| is_untouched) {
            Some(placing) => self.placing = placing,
            None => self.placing.layout = layout,
        }
    }

    /// `theme` has the blocks that it is to go with.
    pub fn cut(
        &self,
        tileset: &TilesetFile,
        theme: &BTreeMap<Role, Block>,
    ) -> Result<CutTerrain, Error> {
        match tileset {
            TilesetFile::Terrains(sets) => sets.cut(self.terrain, &self.role, theme),
            TilesetFile::Picture(sheet) => {
                let block = Block::of_layout(sheet.clone(), self.placing)?;
                Ok(CutTerrain::of_block(&self.role, block))
            }
        }
    }

    pub fn keep_on_sheet(&mut self, sheet: &Picture) {
        let Placing {
            layout,
            tile_px,
            at,
        } = &mut self.placing;
        let (columns, rows) = layout.size();
        at.0 = at.0.min((sheet.width / *tile_px).saturating_sub(columns));
        at.1 = at.1.min((sheet.height / *tile_px).saturating_sub(rows));
    }

    pub fn block_ui(&mut self, ui: &mut Ui, tileset: &TilesetFile) {
        if let TilesetFile::Terrains(sets) = tileset {
            let names = sets.names();
            ui.label("Terrain");
            if let Some(row) =
                widgets::list(ui, "Terrain", Some(self.terrain), names.len(), |row| {
                    widgets::brief(&names[row])
                })
            {
                self.terrain = row;
            }
            return;
        }
        ui.label("Tile size")
            .on_hover_text("The side of one tile on the sheet, in pixels.");
        widgets::number(ui, "Tile size", &mut self.placing.tile_px, 1..=512);
        ui.label("Block at")
            .on_hover_text("Its top left, in tiles. You can also drag it over the sheet.");
        widgets::number(ui, "Block column", &mut self.placing.at.0, 0..=4096);
        widgets::number(ui, "Block row", &mut self.placing.at.1, 0..=4096);
    }

    pub fn role_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let kit = Kit::of(cx.level());
        let names: Vec<&str> = kit.grounds().iter().map(|ground| &*ground.name).collect();
        let ground = match &self.role {
            Role::Ground(name) => name.clone(),
            Role::Walls | Role::Floor => names.first().copied().unwrap_or_default().to_owned(),
        };
        ui.label("It is");
        let options = [
            (Role::Walls, "Wall", "The terrain is what blocks the way."),
            (Role::Floor, "Floor", "The terrain is the walkable part."),
            (
                Role::Ground(ground),
                "A ground",
                "The terrain is water, carpet or the like.",
            ),
        ];
        widgets::choice(ui, &mut self.role, options);
        if let Role::Ground(name) = &mut self.role {
            let chosen = names.iter().position(|own| own == name);
            if let Some(row) = widgets::list(ui, "Which ground", chosen, names.len(), |row| {
                widgets::brief(names[row])
            }) {
                names[row].clone_into(name);
            }
        }
    }
}
