//! Selecting, and moving, turning and pasting what is selected.

use super::{Bench, Desk, Outcome, Press, Tool};
use crate::document::edits::cells;

use crate::document::{Clip, Region, Turn};
use crate::grid::{Area, Cell, Mapping};
use crate::layout::Node;
use crate::level::Paint;

pub struct Gesture {
    from: Cell,
    last: Option<Cell>,
    /// What was selected, as far as it still counts.
    base: Region,
    aim: Aim,
}

enum Aim {
    Add,
    Subtract,
    Move(Turn),
}

/// A clip that follows the pointer until a click puts it down.
pub struct Pasting {
    clip: Clip,
    centre: Cell,
    turn: Turn,
}

pub fn begin(desk: &Desk, press: Press) -> Gesture {
    let from = press.spot.cell();
    let aim = match press {
        Press { erase: true, .. } => Aim::Subtract,
        Press { shift: false, .. } if desk.selection.contains(from) => Aim::Move(Turn::default()),
        _ => Aim::Add,
    };
    let is_fresh = matches!(aim, Aim::Add) && !press.shift;
    Gesture {
        from,
        last: None,
        base: if is_fresh {
            Region::default()
        } else {
            desk.selection.clone()
        },
        aim,
    }
}

/// The connected cells that look like one: those of its room or tunnel, or the walls of its paint.
fn alike(bench: &Bench, cell: Cell) -> Region {
    let (map, nodes) = (
        &bench.level().paint,
        bench.generated.map(|generated| &generated.layout.nodes),
    );
    let Some(paint) = map.get(cell) else {
        return Region::default();
    };
    Region::flood(cell, map.size().height, |y| {
        match nodes.map(|nodes| (nodes.get(cell), nodes.row(y))) {
            Some((Node::WALL, row)) => {
                Region::runs_where(row.iter().zip(map.row(y)), |(&node, &other)| {
                    node == Node::WALL && other == paint
                })
            }
            Some((wanted, row)) => Region::runs_where(row.iter(), |&node| node == wanted),
            None => Region::runs_where(map.row(y).iter(), |&other: &Paint| other == paint),
        }
    })
}

impl Gesture {
    pub fn reach(&mut self, desk: &mut Desk, bench: &mut Bench, to: Cell) -> Outcome {
        if self.last.replace(to) == Some(to) {
            return Ok(());
        }
        let marked = || match desk.tool {
            Tool::Wand => alike(bench, to),
            _ => Area::spanning(self.from, to)
                .intersection(bench.level().size().area())
                .into(),
        };
        desk.selection = match self.aim {
            Aim::Add => self.base.with(&marked()),
            Aim::Subtract => self.base.without(&marked()),
            Aim::Move(turn) => {
                return desk.carry(
                    bench,
                    &self.base,
                    (to.x - self.from.x, to.y - self.from.y),
                    turn,
                );
            }
        };
        Ok(())
    }
}

impl Desk {
    fn carry(
        &mut self,
        bench: &mut Bench,
        region: &Region,
        (dx, dy): (i32, i32),
        turn: Turn,
    ) -> Outcome {
        let (bounds, size) = (region.bounds(), bench.level().size());
        let turned = turn.size(bounds.size());
        // Rounding towards zero, so that four quarter turns come back to the same place.
        let to = bounds.origin().moved(
            dx + (bounds.width() - turned.width) / 2,
            dy + (bounds.height() - turned.height) / 2,
        );
        let mapping = Mapping {
            from: bounds,
            to,
            turn,
        }
        .kept_on(size);
        let is_still = mapping.to == bounds.origin() && turn == Turn::default();
        bench.redraft("Move", |level| {
            if !is_still {
                cells::carry(level, region, mapping);
            }
        })?;
        self.selection = mapping.region(region).within(size.area());
        Ok(())
    }

    /// Flips or rotates what is being pasted or moved, or else the selection where it lies.
    pub fn turn(&mut self, bench: &mut Bench, next: Turn) -> Outcome {
        if let Some(pasting) = &mut self.pasting {
            pasting.turn = pasting.turn.then(next);
            return self.move_paste(bench, None);
        }
        match &mut self.gesture {
            Some(super::Gesture::Select(Gesture {
                aim: Aim::Move(turn),
                last,
                from,
                ..
            })) => {
                *turn = turn.then(next);
                let to = last.take().unwrap_or(*from);
                self.drag(bench, super::Spot::middle_of(to))
            }
            Some(_) => Ok(()),
            None => self.shift_selection(bench, (0, 0), next),
        }
    }

    /// Moves and turns the selection as one step.
    pub fn shift_selection(&mut self, bench: &mut Bench, by: (i32, i32), turn: Turn) -> Outcome {
        if self.selection.is_empty() || self.is_busy() {
            return Ok(());
        }
        bench.document.finish();
        self.carry(bench, &self.selection.clone(), by, turn)?;
        bench.document.finish();
        Ok(())
    }

    pub fn begin_paste(&mut self, bench: &mut Bench, mut clip: Clip, centre: Cell) -> Outcome {
        self.cancel(bench.document);
        bench.document.finish();
        clip.fit_into(bench.level(), &mut self.dice);
        self.before = (self.picked.clone(), self.selection.clone());
        self.pasting = Some(Pasting {
            clip,
            centre,
            turn: Turn::default(),
        });
        self.move_paste(bench, None)
    }

    /// Shows the paste around a cell, or anew where it is.
    pub(super) fn move_paste(&mut self, bench: &mut Bench, to: Option<Cell>) -> Outcome {
        let Some(pasting) = self
            .pasting
            .as_mut()
            .filter(|pasting| Some(pasting.centre) != to)
        else {
            return Ok(());
        };
        pasting.centre = to.unwrap_or(pasting.centre);
        let mapping = Mapping::centred(pasting.clip.area(), pasting.centre, pasting.turn);
        self.selection = pasting
            .clip
            .region(mapping)
            .within(bench.level().size().area());
        bench.redraft("Paste", |level| pasting.clip.paste(level, mapping))
    }

    /// Puts the paste down. With Shift another follows, and the right button throws it away.
    pub(super) fn drop_paste(&mut self, bench: &mut Bench, press: Press) -> Outcome {
        if press.erase {
            self.cancel(bench.document);
            return Ok(());
        }
        self.move_paste(bench, Some(press.spot.cell()))?;
        bench.document.finish();
        self.tool = Tool::Select;
        if let Some(mut pasting) = self.pasting.take().filter(|_| press.shift) {
            pasting.clip.fit_into(bench.level(), &mut self.dice);
            self.pasting = Some(pasting);
        }
        Ok(())
    }
}
