//! Edits of every kind, made at random.

use std::path::Path;

use super::rig::castle;
use crate::document::edits::frame::Reframe;
use crate::document::edits::scatter::Scatter;
use crate::document::edits::{cells, made, references, rooms};
use crate::document::{
    Clip, Dice, Document, How, MapPoint, MarkerPlacing, Material, Press, TileShape, TileStamp,
    Tool, ToolContext, Tools, Turn,
};
use hedgerow_core::analysis::Report;
use hedgerow_core::chance::Stream;
use hedgerow_core::grid::{Area, Cell};
use hedgerow_core::level::{Fault, Level, MarkerKind, Paint, ShapeKind, Star, Tile};
use hedgerow_core::store::quoted;
use hedgerow_testing::{FILES, random_cell, random_door_kind};

const TOOLS: [Tool; 12] = [
    Tool::Tile,
    Tool::Brush,
    Tool::Eraser,
    Tool::Line,
    Tool::Shape,
    Tool::Fill,
    Tool::Select,
    Tool::Wand,
    Tool::Room,
    Tool::Link,
    Tool::Door,
    Tool::Marker,
];

fn one_in(odds: usize, draw: &mut Stream) -> bool {
    draw.below(odds) == 0
}

fn random_settings(tools: &mut Tools, draw: &mut Stream) {
    tools.tool = *draw.pick(&TOOLS);
    tools.material = match draw.below(5) {
        0 => Material::Ground((*draw.pick(&["water", "planks"])).into()),
        _ => Material::Paint(*draw.pick(&Paint::ALL)),
    };
    tools.brush = draw.between(1, 3) as i32;
    tools.figure.ellipse = one_in(2, draw);
    tools.figure.outline = one_in(2, draw);
    tools.mirror.left_right = one_in(5, draw);
    tools.tiles.follow(&castle(), FILES, Path::new("."));
    tools.tiles.stamp = TileStamp(vec![(
        Tile::new("castle".into(), draw.between(0, 40)),
        Cell::default(),
    )]);
    tools.tiles.shape = *draw.pick(&[
        TileShape::Brush,
        TileShape::Line,
        TileShape::Figure,
        TileShape::Fill,
    ]);
    tools.tiles.layer = Some((*draw.pick(&["floor", "Details"])).into());
    tools.room_kind = *draw.pick(ShapeKind::ALL);
    tools.door_kind = random_door_kind(draw);
    let marker_kinds = MarkerKind::all("brass".into(), "chest".into());
    tools.marker_kind = draw.pick(&marker_kinds).clone();
    tools.marker_placing = *draw.pick(&[
        MarkerPlacing::OnCell,
        MarkerPlacing::InRoom,
        MarkerPlacing::InEachAlike,
    ]);
}

/// On the map, or just off it.
fn random_spot(level: &Level, draw: &mut Stream) -> MapPoint {
    let around = level.size().area().grown(1);
    MapPoint::middle_of(random_cell(draw, around.size()).moved(-1, -1))
}

/// The rooms of a plan lie in much rock, so most gestures there are aimed at its floor and its markers.
fn aimed_spot(context: &ToolContext, draw: &mut Stream) -> MapPoint {
    if let Some(generated) = context
        .generated
        .filter(|it| it.expansion.is_some() && it.steps() > 0)
    {
        let (markers, links) = (generated.layout.markers(), generated.layout.links());
        let cell = match draw.below(5) {
            0 => None,
            1 => markers
                .get(draw.below(markers.len() + 1))
                .map(|marker| marker.cell),
            2 => links
                .get(draw.below(links.len() + 1))
                .and_then(|link| link.cells.first().copied()),
            _ => Some(generated.step(draw.below(generated.steps())).cell),
        };
        if let Some(cell) = cell {
            return MapPoint::middle_of(cell);
        }
    }
    random_spot(context.document.level(), draw)
}

fn random_gesture(tools: &mut Tools, context: &mut ToolContext, draw: &mut Stream) {
    random_settings(tools, draw);
    let press = Press {
        spot: aimed_spot(context, draw),
        erase: one_in(5, draw),
        shift: one_in(5, draw),
        ..Press::default()
    };
    let before = context.document.level().clone();
    let pressed = tools.press(context, press);
    for _ in 0..3 {
        let spot = aimed_spot(context, draw);
        if let Err(fault) = tools.drag(context, spot) {
            assert!(is_an_offer(&fault), "{fault:?}");
        }
    }
    if one_in(8, draw) {
        tools.cancel(context.document);
    }
    let released = tools.release(context);
    // Unless it needs a plan to be kept, the only gesture that may be refused is one on a marker that cannot be moved, or an eraser that misses, and it changes nothing.
    if let Err(fault) = pressed.and(released)
        && !is_an_offer(&fault)
    {
        let reasons = ["each seed chooses", "has no tile here"];
        assert!(
            reasons.iter().any(|reason| fault.cause.contains(reason)),
            "{fault:?}"
        );
        assert!(matches!(tools.tool, Tool::Marker | Tool::Tile));
        assert_eq!(context.document.level(), &before);
    }
}

fn is_an_offer(fault: &Fault) -> bool {
    made::is_offer(fault) && !fault.cause.contains('@')
}

fn random_change(level: &mut Level, report: &Report, draw: &mut Stream, dice: &mut Dice) {
    let room = level
        .graph
        .rooms
        .get(draw.below(level.graph.rooms.len() + 1))
        .cloned();
    let map = level.size().area();
    let corner = random_cell(draw, level.size());
    match (draw.below(11), room) {
        (0, _) => {
            level.settings.seed = dice.seed(0);
            level.settings.looks.decor.seed = dice.seed(0);
            level.settings.extra_links = draw.between(0, 4);
        }
        (1, _) => Reframe::to(map.grown(1).union(Area::of(corner.moved(2, 2)))).apply(level),
        (2, _) => {
            let reframe = Reframe {
                area: Area::spanning(corner, random_cell(draw, level.size())).grown(4),
                new_cells: Paint::Wall,
                moves_border: one_in(2, draw),
                holds_floating_rooms: one_in(2, draw),
            };
            reframe.apply(level);
        }
        (3, _) => {
            let scatter = Scatter {
                count: 2,
                ..Scatter::default()
            };
            scatter.add_to(level, map, dice);
        }
        (4, _) if level.graph.rooms.len() < 30 => rooms::bake(level, report),
        (5, Some(room)) => rooms::put(level, rooms::duplicate(level, &room)),
        (6, Some(room)) => {
            if let Some(frozen) = rooms::frozen(&room, &report.generated) {
                rooms::put(level, frozen);
            }
        }
        (7, Some(_)) => {
            let count = level.graph.rooms.len();
            level
                .graph
                .rooms
                .shift(draw.below(count), draw.below(count));
        }
        (8, Some(room)) => {
            let ids = [(room.id, dice.id("other"))].into_iter().collect();
            references::change_ids(level, &ids);
        }
        (9, Some(room)) => level
            .checks
            .push(format!("cells({}) > 1", quoted(&room.id))),
        _ => level.stars.push(Star {
            seed: level.stars.len() as u32,
            note: dice.id("note").to_string(),
        }),
    }
}

fn random_paste(tools: &mut Tools, context: &mut ToolContext, turn: Turn, draw: &mut Stream) {
    let level = context.document.level().clone();
    let text = Clip::of(&level, &tools.selection).to_text();
    let clip = Clip::from_text(&text).unwrap();
    if one_in(2, draw) {
        let cut = |level: &mut Level| cells::clear(level, &tools.selection, &tools.layers);
        context.document.apply("Cut", How::Commit, cut).unwrap();
    }
    tools.begin_paste(context, clip, Cell::default()).unwrap();
    tools.turn(context, turn).unwrap();
    let press = Press {
        spot: random_spot(&level, draw),
        ..Press::default()
    };
    tools.press(context, press).unwrap();
}

/// Makes an edit of any kind that the editor has.
pub fn random_edit(tools: &mut Tools, document: &mut Document, draw: &mut Stream) {
    let report = Report::of(document.level().grown());
    let context = &mut ToolContext {
        document,
        generated: Some(&report.generated),
    };
    let turn = *draw.pick(&[Turn::LEFT_RIGHT, Turn::TOP_BOTTOM, Turn::CLOCKWISE]);
    match draw.below(12) {
        0 | 1 => {
            let change = |level: &mut Level| random_change(level, &report, draw, &mut tools.dice);
            context
                .document
                .apply("Change", How::Commit, change)
                .unwrap();
            tools.clear();
        }
        2 => tools.turn(context, turn).unwrap(),
        3 if !tools.selection.is_empty() && report.level().graph.rooms.len() < 60 => {
            random_paste(tools, context, turn, draw);
        }
        4 => {
            let clear = |level: &mut Level| cells::clear(level, &tools.selection, &tools.layers);
            context
                .document
                .apply("Delete", How::Commit, clear)
                .unwrap();
        }
        _ => random_gesture(tools, context, draw),
    }
}
