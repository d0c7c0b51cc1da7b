//! Fits a tree to each kind of cell of one layer.

use std::collections::BTreeMap;

use super::board::{Board, Kind, Views};
use super::labels::{BARE, Label, Labels, commonest, tally};
use super::question::{self, Ask, MAX_FACE, Question};
use super::sightings::{self, Sighting};
use super::symmetry;
use super::tree::{self, Amount, Effort, Grown, Sample, Tree};
use super::view::{Steps, View, step_bit};
use hedgerow_core::grid::{Area, Cell};

/// The cells that one path through a tree leads to.
pub struct Leaf {
    pub kind: Kind,
    /// The questions on the way, with their answers.
    pub path: Vec<(Ask, bool)>,
    /// Its commonest label.
    pub own: Label,
    pub cells: Vec<usize>,
}

impl Leaf {
    pub fn steps(&self) -> Steps {
        let asked = self.path.iter().map(|(ask, _)| ask.steps());
        asked.fold(0, |all, steps| all | steps)
    }

    /// Whether it is for the cells along some edge, and not for plain rock or floor.
    pub fn is_at_edge(&self) -> bool {
        let mut path = self.path.iter();
        path.any(|&(ask, is_yes)| is_yes && ask.steps() != 0)
    }

    pub fn is_on_lattice(&self) -> bool {
        self.path.iter().any(|(ask, _)| ask.steps() == 0)
    }
}

pub struct Fit {
    /// Kind by kind, and each yes before its no.
    pub leaves: Vec<Leaf>,
    /// For each cell of the board, unless it is not believed.
    pub leaf_of: Vec<Option<u32>>,
}

impl Fit {
    pub fn leaf_at(&self, index: usize) -> Option<&Leaf> {
        self.leaf_of[index].map(|place| &self.leaves[place as usize])
    }
}

/// How the cells of one layer are best read.
pub struct Fitter<'a> {
    board: &'a Board,
    views: &'a Views,
    /// The rows of its walls' faces.
    face: i32,
    proofs: Vec<f64>,
    cells: BTreeMap<Kind, Vec<usize>>,
}

impl<'a> Fitter<'a> {
    /// Tries each height of face, and then each of `all_views`, of which the first is the plain one. The `hidden`
    /// cells get no leaves.
    pub fn new(board: &'a Board, all_views: &'a [Views], labels: &Labels, hidden: &[bool]) -> Self {
        let mut cells = BTreeMap::<Kind, Vec<usize>>::new();
        for index in board.teaching().filter(|&index| !hidden[index]) {
            cells
                .entry(board.spots[index].kind)
                .or_default()
                .push(index);
        }
        let mut fitter = Self {
            board,
            views: &all_views[0],
            face: 0,
            proofs: sightings::proofs(board, &all_views[0], labels),
            cells,
        };
        fitter.face = fitter.likeliest_face(labels);
        fitter.views = fitter.likeliest_views(all_views, labels);
        for cells in fitter.cells.values_mut() {
            *cells = sightings::without_doubtful_edge(cells, board, fitter.views, labels);
        }
        fitter
    }

    fn likeliest_face(&self, labels: &Labels) -> i32 {
        let walls = self.cells.get(&Kind::Wall).map_or(&[][..], Vec::as_slice);
        let seen = sightings::gather(walls, self.views, labels, &self.proofs);
        let usual_where = |holds: &dyn Fn(Steps) -> bool| {
            let cells = walls
                .iter()
                .filter(|&&index| holds(self.views.at(index).walls));
            commonest(&tally(cells.map(|&index| labels.cells[index])))
        };
        let rock = usual_where(&|open| open == 0);
        // Above a face lies a row that is not rock, although it has nothing but wall round it.
        let has_cap = |&face: &i32| {
            let above_floor: Steps = Area::sized(Cell::new(-1, -1), 3, face + 2)
                .cells()
                .map(step_bit)
                .sum();
            let floor = step_bit(Cell::new(0, face + 1));
            let cap = usual_where(&|open| open & (above_floor | floor) == floor);
            face == 0 || cap.is_some() && cap != rock
        };
        let priced = |face| (face, self.grow(Kind::Wall, face, &seen, Effort::Quick).bits);
        let faces = (0..=MAX_FACE).filter(has_cap).map(priced);
        faces
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(0, |(face, _)| face)
    }

    /// The first, unless another explains many cells that it cannot.
    fn likeliest_views(&self, all_views: &'a [Views], labels: &Labels) -> &'a Views {
        let at_edge = |&index: &usize| !self.board.is_inner(index, 1);
        let lead = 4 + self.board.teaching().filter(at_edge).count() / 8;
        let misfits = |views: &Views| {
            let each = self.cells.iter().map(|(&kind, cells)| {
                let seen = sightings::gather(cells, views, labels, &self.proofs);
                let tree = self.grow(kind, self.face, &seen, Effort::Quick).tree;
                let wrong = seen
                    .iter()
                    .filter(|own| tree.label_for(own.view, Cell::new(0, 0)) != own.label);
                wrong.map(|own| own.amount.cells as usize).sum::<usize>()
            });
            each.sum::<usize>()
        };
        let ranked = all_views.iter().enumerate();
        let best =
            ranked.min_by_key(|&(place, views)| misfits(views) + if place == 0 { 0 } else { lead });
        best.map_or(self.views, |(_, views)| views)
    }

    /// Each row of a wall's face has a tree of its own, and so has the wall's top.
    fn grow(&self, kind: Kind, face: i32, seen: &[Sighting], effort: Effort) -> Grown {
        let face = if kind == Kind::Wall { face } else { 0 };
        let floor_at = |row: i32| step_bit(Cell::new(0, row));
        let grow_part = |row: Option<i32>| {
            let row_of =
                |own: &Sighting| (1..=face).find(|&row| own.view.walls & floor_at(row) != 0);
            let part: Vec<Sighting> = seen
                .iter()
                .copied()
                .filter(|own| row_of(own) == row)
                .collect();
            let face_below = if row.is_some() { 0 } else { face };
            let questions = question::about_view(kind, face_below, !self.board.grounds.is_empty());
            tree::grow(&questions, &sightings::samples(&part, &questions), effort)
        };
        (1..=face).rev().fold(grow_part(None), |above, row| {
            let own = grow_part(Some(row));
            Grown {
                bits: own.bits + above.bits + question::NEAREST_PRICE,
                tree: Tree::Split(Ask::Walls(floor_at(row)), Box::new([own.tree, above.tree])),
            }
        })
    }

    /// `is_set_aside` picks cells that must not shape the trees, though they still get their leaves. `rock` is for
    /// solid wall, should the examples show none.
    pub fn fit(&self, labels: &mut Labels, is_set_aside: &[bool], rock: Label) -> Fit {
        let mut fit = Fit {
            leaves: Vec::new(),
            leaf_of: vec![None; self.board.spots.len()],
        };
        for (&kind, cells) in &self.cells {
            let mut taken = cells.clone();
            taken.retain(|&index| !is_set_aside[index]);
            let tree = self.tree(kind, &taken, labels, rock);
            let root = Leaf {
                kind,
                path: Vec::new(),
                own: BARE,
                cells: cells.clone(),
            };
            let mut by_view = Vec::new();
            self.list_leaves(&tree, root, &mut by_view);
            for leaf in by_view {
                let rhythm = self.rhythm(&leaf, labels, is_set_aside);
                self.list_leaves(&rhythm, leaf, &mut fit.leaves);
            }
        }
        for (place, leaf) in fit.leaves.iter().enumerate() {
            for &index in &leaf.cells {
                fit.leaf_of[index] = Some(place as u32);
            }
        }
        fit
    }

    fn tree(&self, kind: Kind, cells: &[usize], labels: &mut Labels, rock: Label) -> Tree {
        let grow = |seen: &[Sighting]| {
            let mut tree = self.grow(kind, self.face, seen, Effort::Careful).tree;
            if kind == Kind::Wall {
                self.add_rock(&mut tree, seen, rock);
            }
            tree
        };
        let mut seen = sightings::gather(cells, self.views, labels, &self.proofs);
        let tree = grow(&seen);
        let inferred = symmetry::mirrored(&seen, &tree, self.board, self.views.beyond, labels);
        if inferred.is_empty() {
            return tree;
        }
        seen.extend(inferred);
        grow(&seen)
    }

    /// Gives solid wall a leaf of its own, if it would get a tile that was only ever seen with floor on one side.
    fn add_rock(&self, tree: &mut Tree, seen: &[Sighting], rock: Label) {
        let last = tree.label_for(View::default(), Cell::new(0, 0));
        let is_always_yes = |question: &Question| {
            let mut with_it = seen.iter().filter(|own| own.label == last);
            with_it.all(|own| question.ask.is_yes(own.view, Cell::new(0, 0)))
        };
        let telling = question::about_view(Kind::Wall, self.face, false)
            .into_iter()
            .filter(is_always_yes);
        if let Some(question) = telling.min_by(|a, b| a.price.total_cmp(&b.price))
            && last != BARE
        {
            let leaves = [Tree::Leaf(last), Tree::Leaf(rock)];
            *tree.last_leaf() = Tree::Split(question.ask, Box::new(leaves));
        }
    }

    /// Splits a leaf further if its tiles take turns by column or row.
    fn rhythm(&self, leaf: &Leaf, labels: &Labels, is_set_aside: &[bool]) -> Tree {
        let questions = question::about_place();
        let mut amounts = BTreeMap::<_, Amount>::new();
        for &index in leaf.cells.iter().filter(|&&index| !is_set_aside[index]) {
            let cell = self.board.spots[index].cell;
            let place = [cell.x, cell.y].map(|at| at % question::Lattice::PERIOD);
            let amount = amounts.entry((place, labels.cells[index])).or_default();
            amount.add(Amount {
                cells: 1.0,
                proof: self.proofs[index],
            });
        }
        let samples = amounts.into_iter().map(|(([x, y], label), amount)| Sample {
            answers: question::answers(&questions, View::default(), (x, y).into()),
            label,
            amount,
        });
        match tree::grow(&questions, &samples.collect::<Vec<_>>(), Effort::Quick).tree {
            Tree::Leaf(_) => Tree::Leaf(leaf.own),
            split => split,
        }
    }

    /// Deals the cells of `above` out to the leaves of a tree.
    fn list_leaves(&self, tree: &Tree, above: Leaf, leaves: &mut Vec<Leaf>) {
        let (ask, below) = match tree {
            Tree::Leaf(own) => return leaves.push(Leaf { own: *own, ..above }),
            Tree::Split(ask, below) => (*ask, below),
        };
        let is_yes =
            |&&index: &&usize| ask.is_yes(self.views.at(index), self.board.spots[index].cell);
        let (yes, no) = above.cells.iter().partition(is_yes);
        for (tree, answer, cells) in [(&below[0], true, yes), (&below[1], false, no)] {
            let path = [&above.path[..], &[(ask, answer)]].concat();
            self.list_leaves(
                tree,
                Leaf {
                    path,
                    cells,
                    ..above
                },
                leaves,
            );
        }
    }
}
