//! A level with its tools, worked as the editor works them.

use std::sync::Arc;

use crate::document::edits::cells;
use crate::document::{
    Clip, Dice, Document, EditLayers, How, MapPoint, Press, Region, Tool, ToolContext, Tools,
};
use hedgerow_art::theme::Theme;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::layout::Generated;
use hedgerow_core::level::{Fault, Level, Room};

pub struct Rig {
    pub document: Document,
    pub tools: Tools,
}

pub fn castle() -> Arc<Theme> {
    Theme::built_in(2)
}

pub fn spot((x, y): (i32, i32)) -> MapPoint {
    MapPoint::middle_of(Cell::new(x, y))
}

pub fn region(corner: (i32, i32), opposite: (i32, i32)) -> Region {
    Area::spanning(corner.into(), opposite.into()).into()
}

/// The cells of a listed room, in row order.
pub fn cells_of(generated: &Generated, id: &str) -> Vec<Cell> {
    let layout = &generated.layout;
    let is_in_room = |&cell: &Cell| layout.room_at(cell).is_some_and(|room| room.id() == id);
    layout.size().area().cells().filter(is_in_room).collect()
}

impl Rig {
    pub fn new(level: Level, tool: Tool) -> Self {
        let mut tools = Tools::new(Dice::keyed(1));
        tools.tool = tool;
        Self {
            document: Document::new(level),
            tools,
        }
    }

    pub fn level(&self) -> &Level {
        self.document.level()
    }

    pub fn room(&self, id: &str) -> &Room {
        self.level().room(id).unwrap()
    }

    pub fn cells(&self, id: &str) -> Vec<Cell> {
        cells_of(&self.level().grown(), id)
    }

    pub fn checks(&self) -> Vec<&str> {
        self.level().checks.iter().map(String::as_str).collect()
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Level)) {
        self.document.apply("Edit", How::Commit, change).unwrap();
    }

    pub fn work(&mut self, work: impl FnOnce(&mut Tools, &mut ToolContext) -> Result<(), Fault>) {
        let generated = self.level().grown();
        let mut context = ToolContext {
            document: &mut self.document,
            generated: Some(&generated),
        };
        work(&mut self.tools, &mut context).unwrap();
    }

    pub fn press(&mut self, spot: MapPoint) {
        let press = Press {
            spot,
            ..Press::default()
        };
        self.work(|tools, context| tools.press(context, press));
    }

    pub fn move_to(&mut self, spot: MapPoint) {
        self.work(|tools, context| tools.drag(context, spot));
    }

    pub fn release(&mut self) {
        self.work(Tools::release);
    }

    /// Presses on the first cell, and lets go on the last.
    pub fn drag(&mut self, path: &[(i32, i32)]) {
        self.press(spot(path[0]));
        for &cell in &path[1..] {
            self.move_to(spot(cell));
        }
        self.release();
    }

    pub fn copy(&self, region: &Region) -> String {
        Clip::of(self.level(), region).to_text()
    }

    pub fn cut(&mut self, region: &Region) -> String {
        let text = self.copy(region);
        self.edit(|level| cells::clear(level, region, &EditLayers::default()));
        text
    }

    pub fn paste(&mut self, text: &str, centre: (i32, i32)) {
        let clip = Clip::from_text(text).unwrap();
        self.work(|tools, context| tools.begin_paste(context, clip, centre.into()));
        self.drag(&[centre]);
    }
}
