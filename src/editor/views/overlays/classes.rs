//! How each overlay sorts cells. One table gives the colours, the signs and the legend.

use egui::Color32;

use crate::editor::commands::Overlay;
use crate::editor::widgets::style::{CHALK, GOLD, ROSE, SKY, rgb};
use hedgerow_art::tiling::{Bloom, Context, Decorator, Pattern, Quarter, WallRule};
use hedgerow_core::analysis::Report;
use hedgerow_core::grid::{Cell, Edge, Side};
use hedgerow_core::layout::{CellKind, flag};
use hedgerow_core::level::Paint;

#[derive(Clone, Copy)]
pub struct Class {
    pub colour: Color32,
    pub sign: &'static str,
    pub meaning: &'static str,
}

const fn class(colour: Color32, sign: &'static str, meaning: &'static str) -> Class {
    Class {
        colour,
        sign,
        meaning,
    }
}

const VIOLET: Color32 = rgb(0xb79cff);
const ORANGE: Color32 = rgb(0xff9f43);
const MINT: Color32 = rgb(0x7fe0b0);

const PAINTED_FLOOR: Class = class(CHALK, "F", "Painted Floor");
const PAINTED_WALL: Class = class(VIOLET, "W", "Painted Wall");
const PAINTED_TUNNEL: Class = class(ORANGE, "T", "Painted Tunnel");
const BANK: Class = class(ROSE, "b", "A tunnel's bank");
const GROWN: Class = class(MINT, "g", "Grown by the seed");
const DUG: Class = class(SKY, "d", "Dug by the seed");

const BORDER: Class = class(SKY, "", "Border cell");

const UNREACHABLE: Class = class(ROSE, "×", "Cannot be reached");
const CONNECTING: Class = class(CHALK, "d", "Dug by connect");

const CORNER: Class = class(ROSE, "C", "Corner: both sides open");
const LEVEL_EDGE: Class = class(GOLD, "–", "Edge: open north or south");
const UPRIGHT_EDGE: Class = class(SKY, "|", "Edge: open west or east");
const INNER: Class = class(VIOLET, "i", "Inner: diagonal open");
const ENCLOSED: Class = class(rgb(0x2f6b52), "", "Enclosed");
const AMID_GROUND: Class = class(ORANGE, "g", "Enclosed by its ground");

const MOUTH: Class = class(ORANGE, "", "With a mouth");
const COVERED: Class = class(VIOLET, "=", "Covered");

const FLOWER: Class = class(GOLD, "F", "A flower grew");
const UNLUCKY: Class = class(MINT, "", "One may grow");
const NOT_ENCLOSED: Class = class(SKY, "o", "None: not enclosed");
const NEAR_BORDER: Class = class(VIOLET, "b", "None: near the border");
const BESIDE_TUNNEL: Class = class(ORANGE, "t", "None: beside a tunnel");

/// In the order of the legend.
pub fn of(overlay: Overlay) -> &'static [Class] {
    match overlay {
        Overlay::Paint => &[
            PAINTED_FLOOR,
            PAINTED_WALL,
            PAINTED_TUNNEL,
            BANK,
            GROWN,
            DUG,
        ],
        Overlay::Borders => &[BORDER],
        Overlay::Suites => &[UNREACHABLE, CONNECTING],
        Overlay::Quarters => &[
            CORNER,
            LEVEL_EDGE,
            UPRIGHT_EDGE,
            INNER,
            ENCLOSED,
            AMID_GROUND,
        ],
        Overlay::Tunnels => &[MOUTH, COVERED],
        Overlay::Flowers => &[FLOWER, UNLUCKY, NOT_ENCLOSED, NEAR_BORDER, BESIDE_TUNNEL],
        Overlay::Rooms | Overlay::Growth | Overlay::Links | Overlay::Progress => &[],
    }
}

/// Sorts the cells of one layout for one overlay.
pub struct Classifier<'a> {
    overlay: Overlay,
    report: &'a Report,
    decorator: Decorator,
}

impl<'a> Classifier<'a> {
    pub fn new(overlay: Overlay, report: &'a Report) -> Self {
        let decor = report.generated.level.settings.looks.decor;
        Self {
            overlay,
            report,
            decorator: Decorator::new(decor, report.layout().size()),
        }
    }

    /// How many squares it tells apart along a cell's side.
    pub fn parts(&self) -> i32 {
        if self.overlay == Overlay::Quarters {
            2
        } else {
            1
        }
    }

    /// The class of a cell, or of its quarter at a place in [`Quarter::ALL`].
    pub fn class(&self, cell: Cell, part: usize) -> Option<Class> {
        let layout = self.report.layout();
        let kind = layout.kind(cell);
        let context = || Context::of(layout, cell);
        match self.overlay {
            Overlay::Paint => self.by_paint(cell),
            Overlay::Borders if kind == CellKind::Floor => {
                let is_border = |side| layout.is_border(Edge::of(cell, side));
                Side::ALL.into_iter().any(is_border).then_some(BORDER)
            }
            Overlay::Suites if kind != CellKind::Wall => self.by_reach(cell),
            Overlay::Quarters if layout.ground_at(cell).is_some() => {
                let context = Context::around(cell, |other| {
                    if layout.ground_at(other) == layout.ground_at(cell) {
                        CellKind::Wall
                    } else {
                        CellKind::Floor
                    }
                });
                match WallRule::of(&context, Quarter::ALL[part]) {
                    WallRule::Enclosed => Some(AMID_GROUND),
                    rule => Some(by_rule(rule)),
                }
            }
            Overlay::Quarters if layout.shown_kind(cell) != CellKind::Floor => {
                Some(by_rule(WallRule::of(&context(), Quarter::ALL[part])))
            }
            Overlay::Tunnels if kind == CellKind::Tunnel => match Pattern::of(&context()) {
                Pattern::Covered => Some(COVERED),
                _ => Some(MOUTH),
            },
            Overlay::Flowers => by_bloom(self.decorator.bloom(&context())),
            _ => None,
        }
    }

    fn by_paint(&self, cell: Cell) -> Option<Class> {
        let generated = &self.report.generated;
        match generated.level.layers.paint.get(cell)? {
            Paint::Floor => Some(PAINTED_FLOOR),
            Paint::Wall => Some(PAINTED_WALL),
            Paint::Tunnel => Some(PAINTED_TUNNEL),
            Paint::Blank if generated.has(cell, flag::BANK) => Some(BANK),
            Paint::Blank if generated.has(cell, flag::CLAIMED) => Some(GROWN),
            Paint::Blank if generated.has(cell, flag::DUG) => Some(DUG),
            Paint::Blank => None,
        }
    }

    fn by_reach(&self, cell: Cell) -> Option<Class> {
        let report = self.report;
        if !report.reaches(report.layout().node_at(cell)) {
            Some(UNREACHABLE)
        } else if report.generated.has(cell, flag::DUG) {
            Some(CONNECTING)
        } else {
            None
        }
    }
}

fn by_rule(rule: WallRule) -> Class {
    match rule {
        WallRule::Corner => CORNER,
        WallRule::OpenVertically => LEVEL_EDGE,
        WallRule::OpenHorizontally => UPRIGHT_EDGE,
        WallRule::Inner => INNER,
        WallRule::Enclosed => ENCLOSED,
    }
}

fn by_bloom(bloom: Bloom) -> Option<Class> {
    match bloom {
        Bloom::Flower => Some(FLOWER),
        Bloom::Unlucky => Some(UNLUCKY),
        Bloom::NotEnclosed => Some(NOT_ENCLOSED),
        Bloom::NearBorder => Some(NEAR_BORDER),
        Bloom::BesideTunnel => Some(BESIDE_TUNNEL),
        Bloom::NotWall => None,
    }
}
