//! What a new level can start from.

use super::edits::scatter::Scatter;
use super::edits::{cells, frame, markers};
use super::{Dice, prefab_draft};
use hedgerow_assets::{CYCLES_TEMPLATE, DEAD_ENDS_TEMPLATE, GRAPH_TEMPLATE, RING_TEMPLATE};
use hedgerow_core::chance::Chance;
use hedgerow_core::condition::{Condition, Measure};
use hedgerow_core::grid::{Cell, Size};
use hedgerow_core::level::{
    Amount, Connect, Level, MAX_DEPTH, Marker, MarkerKind, MarkerPlace, Paint, PaintMap, ShapeKind,
};
use hedgerow_core::store::NoFiles;

const GRAPH_SIZE: Size = Size::new(96, 72);
const PLAN_SIZE: Size = Size::new(150, 120);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    Empty,
    Graph,
    DeadEnds,
    Ring,
    Cycles,
    Caves,
    Roguelike,
    Maze,
    Kit,
}

impl Template {
    pub const ALL: [Template; 9] = [
        Template::Empty,
        Template::Graph,
        Template::DeadEnds,
        Template::Ring,
        Template::Cycles,
        Template::Caves,
        Template::Roguelike,
        Template::Maze,
        Template::Kit,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Template::Empty => "Empty",
            Template::Graph => "Dungeon from a graph",
            Template::DeadEnds => "A run of five floors",
            Template::Ring => "A ring with side rooms",
            Template::Cycles => "Cycles",
            Template::Kit => "Kit",
            Template::Caves => "Caves",
            Template::Roguelike => "Roguelike rooms",
            Template::Maze => "Hedge maze",
        }
    }

    pub fn purpose(self) -> &'static str {
        match self {
            Template::Empty => "Blank inside a wall, to paint and drop rooms on.",
            Template::Graph => {
                "Linked rooms with a loop and a lock. Every seed keeps that plan, and lays it out anew."
            }
            Template::Kit => {
                "No map: prefabs, grounds and marker types for several levels to share."
            }
            Template::DeadEnds => {
                "A tree of fights that grows with depth. Every seed finds other dead ends for the boss and the shop."
            }
            Template::Ring => {
                "A ring with the stairs halfway round. Side rooms and locked stores hang elsewhere on every seed."
            }
            Template::Cycles => {
                "Two patterns in a row, which each seed draws from the kit's locks, shortcuts and rings."
            }
            Template::Caves => "Caves that float, so every seed lays them out anew.",
            Template::Roguelike => "Rectangles kept apart, joined by corridors with a few loops.",
            Template::Maze => "A lattice that each seed digs into another maze.",
        }
    }

    /// The size that it is offered at. None if it has no map.
    pub fn usual_size(self) -> Option<Size> {
        match self {
            Template::Kit => None,
            Template::Graph => Some(GRAPH_SIZE),
            Template::DeadEnds | Template::Ring | Template::Cycles => Some(PLAN_SIZE),
            _ => Some(Size::new(40, 28)),
        }
    }

    /// A dungeon from a graph, with the theme, kits, corridors and walls of another floor, and those of its checks that
    /// suit any.
    pub fn floor_after(earlier: &Level) -> Level {
        let mut floor = of_text(GRAPH_TEMPLATE, GRAPH_SIZE);
        floor.settings.looks.theme = earlier.settings.looks.theme.clone();
        floor.settings.corridor_width = earlier.settings.corridor_width;
        floor.settings.wall_thickness = earlier.settings.wall_thickness;
        floor.settings.vary_prefabs = earlier.settings.vary_prefabs;
        floor.settings.nesting = earlier.settings.nesting;
        // Only a level with `floors` knows where it lies in its run.
        if earlier.settings.floors.is_some() {
            floor.settings.first_depth = (earlier.settings.last_depth() + 1).min(MAX_DEPTH);
            floor = floor.at_first_depth();
        }
        // The template's own kit comes last, for the markers that it places.
        let own = std::mem::replace(&mut floor.settings.uses, earlier.settings.uses.clone());
        let lacking = own
            .into_iter()
            .filter(|kit| !earlier.settings.uses.contains(kit));
        floor.settings.uses.extend(lacking);
        for check in earlier.checks.iter() {
            let condition = check.parse::<Condition>();
            if condition.is_ok_and(suits_any_floor) && floor.checks.iter().all(|own| own != check) {
                floor.checks.push(check.clone());
            }
        }
        floor
    }

    pub fn level(self, size: Size, dice: &mut Dice) -> Level {
        let mut level = Level::blank(size);
        level.settings.connect = Connect::Corridors;
        level.settings.seed = 1;
        level.settings.floors = Some(1);
        match self {
            Template::Kit => return kit(),
            Template::Graph => return of_text(GRAPH_TEMPLATE, size),
            Template::DeadEnds => return of_text(DEAD_ENDS_TEMPLATE, size),
            Template::Ring => return of_text(RING_TEMPLATE, size),
            Template::Cycles => return of_text(CYCLES_TEMPLATE, size),
            Template::Empty => {}
            Template::Caves => caves(&mut level, dice),
            Template::Roguelike => roguelike(&mut level, dice),
            Template::Maze => lattice(&mut level),
        }
        cells::paint(
            &mut level.layers.paint,
            &frame::rim(size.area()),
            Paint::Wall,
        );
        level.settings.uses = vec![level.settings.looks.theme.clone()];
        level.resolve_uses(&NoFiles, None, &|_| None);
        level
    }
}

/// A check that something is absent, such as `broken_links == 0`. Others hang on one floor's rooms or size.
fn suits_any_floor(check: Condition) -> bool {
    let is_general = matches!(check.measure, Measure::Level(_) | Measure::Extra(_));
    is_general && check.accepts(Some(0)) && !check.accepts(Some(1))
}

fn kit() -> Level {
    let mut kit = Level::new_kit();
    kit.settings.looks.theme = "dungeon".into();
    kit.settings.uses = vec!["dungeon".into()];
    kit.resolve_uses(&NoFiles, None, &|_| None);
    kit.definitions
        .prefabs
        .push(prefab_draft::starter("room".into()));
    kit
}

fn of_text(text: &str, size: Size) -> Level {
    let mut level: Level = text.parse().expect("the templates are tested");
    level.layers.paint = PaintMap::filled(size, Paint::Blank);
    level.settings.floors.get_or_insert(1);
    level
}

/// How many rooms a map gets that has one for every so many cells.
fn room_count(level: &Level, cells_each: usize) -> u32 {
    (level.size().cells() / cells_each).clamp(1, 65_535) as u32
}

fn caves(level: &mut Level, dice: &mut Dice) {
    let scatter = Scatter {
        count: room_count(level, 130),
        kind: ShapeKind::Cave,
        across: Amount { min: 7, max: 11 },
        margin: 0,
        floating: true,
    };
    scatter.add_to(level, level.size().area(), dice);
    place_start_and_exit(level);
}

fn roguelike(level: &mut Level, dice: &mut Dice) {
    let scatter = Scatter {
        count: room_count(level, 190),
        kind: ShapeKind::Rect,
        across: Amount { min: 4, max: 9 },
        margin: 3,
        floating: true,
    };
    scatter.add_to(level, level.size().area(), dice);
    level.settings.looks.theme = "dungeon".into();
    level.settings.extra_links = scatter.count / 3;
    level.settings.corridor_width = Some(1);
    place_start_and_exit(level);
}

/// They go in the first two rooms, since the last may find the map full.
fn place_start_and_exit(level: &mut Level) {
    let second = 1.min(level.graph.rooms.len() - 1);
    for (kind, room) in [(MarkerKind::Start, 0), (MarkerKind::Exit, second)] {
        let place = MarkerPlace::In(level.graph.rooms[room].id.clone());
        markers::put(level, None, Marker::new(kind, place));
    }
}

fn lattice(level: &mut Level) {
    let size = level.size();
    let last = Cell::new((size.width - 3) | 1, (size.height - 3) | 1);
    level.layers.paint = PaintMap::from_fn(size, |cell| {
        if cell.x > last.x || cell.y > last.y {
            return Paint::Wall;
        }
        match (cell.x % 2, cell.y % 2) {
            (1, 1) => Paint::Floor,
            (0, 0) => Paint::Wall,
            _ => Paint::Blank,
        }
    });
    level.settings.connect = Connect::Mixed(Chance(80));
    level.settings.extra_links = (size.cells() / 80) as u32;
    if size.contains(last) {
        level.graph.markers.extend([
            Marker::at(MarkerKind::Start, Cell::new(1, 1)),
            Marker::at(MarkerKind::Exit, last),
        ]);
    }
}
