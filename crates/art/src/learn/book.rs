//! Learns a whole rulebook.

use super::board::{Beyond, Board, Kind};
use super::doors::DoorTiles;
use super::example::{Lesson, Stack};
use super::labels::{BARE, Labels};
use super::layer::Learner;
use super::limits::{Unlearnable, check_size};
use super::{mending, rock, shapes};
use crate::rules::{RuleLayer, Rulebook};
use hedgerow_core::level::{Colour, Ground, Text};

#[derive(Clone, Debug)]
pub struct Learnt {
    /// The book has no flaw that validation would find.
    pub book: Rulebook,
    /// The colour of solid wall, unless the art leaves that clear.
    pub fill: Option<Colour>,
    /// The layers whose tiles the walls do not explain, such as those of furniture.
    pub left_out: Vec<Text>,
}

/// The same lesson always gives the same rules.
pub fn learn(lesson: &Lesson) -> Result<Learnt, Unlearnable> {
    check_size(lesson)?;
    let mut board = Board::new(lesson.examples);
    let looks = Labels::looks_of(lesson.examples).into_iter();
    let mut layers: Vec<Labels> = looks
        .map(|look| Labels::new(lesson.examples, look))
        .collect();
    layers.retain(|labels| labels.tile_count() > 0);
    check_contents(lesson, &board, &layers)?;
    mending::mend(&mut board, &layers);

    let beyonds = [
        Beyond::Repeat,
        Beyond::All(Kind::Wall),
        Beyond::All(Kind::Floor),
    ];
    let all_views = beyonds.map(|beyond| board.views(beyond));
    let learner = Learner {
        lesson,
        board: &board,
        all_views: &all_views,
        doors: DoorTiles::of(lesson),
    };
    let rock_colour = rock::colour(lesson, &board, &all_views[0], &layers);
    let rock_layer = layer_of_walls(&board, &layers);
    let tilesets = lesson.tilesets.iter().map(|loaded| loaded.tileset.clone());
    let mut book = Rulebook::new(lesson.cell_px, tilesets.collect());
    let (mut left_out, mut asked, mut shows_walls) = (Vec::new(), 0, false);
    for (place, labels) in layers.iter_mut().enumerate() {
        let colour = rock_colour.filter(|_| rock_layer == Some(place));
        let rock = colour.map_or_else(Stack::new, |colour| {
            rock::plain_tile(lesson, &board, labels, colour)
        });
        let layer = learner.learn(labels, &rock);
        asked |= layer.asked;
        shows_walls |= layer.shows_walls;
        if !layer.is_explained {
            left_out.push(labels.look.name.clone());
        }
        if !layer.groups.is_empty() {
            book.layers
                .push(RuleLayer::new(labels.look.clone(), layer.groups));
        }
    }
    if !shows_walls {
        return Err(Unlearnable::Unrelated);
    }
    let groups = book.layers.iter_mut().flat_map(|layer| &mut layer.groups);
    for (rule, id) in groups.flat_map(|group| &mut group.rules).zip(1..) {
        rule.id = id;
    }
    book.grounds = board
        .grounds
        .iter()
        .map(|name| ground(lesson, name))
        .collect();
    book.wall_thickness = shapes::thickness(&board, asked);
    book.shown = shapes::shown(&board);
    book.validate()
        .map_err(|flaw| Unlearnable::Flawed(flaw.cause))?;
    Ok(Learnt {
        book,
        fill: rock_colour.map(|[red, green, blue, _]| (red, green, blue)),
        left_out,
    })
}

fn check_contents(lesson: &Lesson, board: &Board, layers: &[Labels]) -> Result<(), Unlearnable> {
    let has_tiles = |labels: &Labels| {
        labels
            .cells_with(|tile| !lesson.forbids(tile))
            .contains(&true)
    };
    if !layers.iter().any(has_tiles) {
        Err(Unlearnable::NoTiles)
    } else if !board.teaching().any(|index| board.is_wall(index)) {
        Err(Unlearnable::NoWall)
    } else if board.teaching().all(|index| board.is_wall(index)) {
        Err(Unlearnable::NoFloor)
    } else {
        Ok(())
    }
}

/// The topmost of the layers that have tiles on the most walls.
fn layer_of_walls(board: &Board, layers: &[Labels]) -> Option<usize> {
    (0..layers.len()).max_by_key(|&place| {
        let walls = board.teaching().filter(|&index| board.is_wall(index));
        walls
            .filter(|&index| layers[place].cells[index] != BARE)
            .count()
    })
}

fn ground(lesson: &Lesson, name: &Text) -> Ground {
    let mut known = lesson.grounds.iter().chain(Ground::built_in().iter());
    let found = known.find(|ground| ground.name == *name);
    found.cloned().unwrap_or_else(|| Ground::new(name.clone()))
}
