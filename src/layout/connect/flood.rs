//! One flood through the diggable cells, from all the walkable pieces at once.

use crate::grid::{Frame, Grid, Pieces};
use crate::layout::flag::{DIGGABLE, FLOOR, GATED, TUNNEL};

/// A cell's mark is its piece times 256, plus its distance up to this one. The flood waits mostly for memory, so
/// it pays to keep both in one word. The largest map has 2²³ pieces at most.
const FAR: u32 = 255;
/// The mark of a diggable cell that the flood has not come to.
const DRY: u32 = u32::MAX - 1;
const SOLID: u32 = u32::MAX;

/// For each cell, the nearest piece and how many cells must be dug to get there.
pub struct Flood {
    frame: Frame,
    pub pieces: usize,
    marks: Vec<u32>,
    /// The distances of the cells that are marked as far. On most maps none is, and this memory is never touched.
    far: Vec<u32>,
}

impl Flood {
    /// Gated rooms count as wall. None if there are fewer pieces than `least`.
    pub fn of(flags: &Grid<u8>, least: usize) -> Option<Self> {
        let pieces = Pieces::matching(flags, FLOOR | TUNNEL, GATED);
        if pieces.count < least {
            return None;
        }
        let mut marks = flags
            .map(|flags| if flags & DIGGABLE != 0 { DRY } else { SOLID })
            .values;
        for (run, piece) in pieces.runs() {
            marks[run].fill((piece as u32) << 8);
        }
        let mut flood = Self {
            frame: flags.frame,
            pieces: pieces.count,
            far: vec![0; marks.len()],
            marks,
        };
        flood.spread(&pieces);
        Some(flood)
    }

    fn spread(&mut self, pieces: &Pieces) {
        let marks = &mut self.marks[..];
        let stride = self.frame.stride;
        let mut wave = Wave::default();
        let mut next = Wave::default();
        for (run, _) in pieces.runs() {
            let mark = marks[run.start] + 1;
            next.make_room(2 * run.len() + 2);
            for index in run.clone() {
                next.wet(marks, index - stride, mark);
                next.wet(marks, index + stride, mark);
            }
            next.wet(marks, run.start - 1, mark);
            next.wet(marks, run.end, mark);
        }
        let mut distance = 0;
        while next.length > 0 {
            std::mem::swap(&mut wave, &mut next);
            next.length = 0;
            distance += 1;
            if distance >= FAR {
                for &index in &wave.cells[..wave.length] {
                    self.far[index as usize] = distance;
                }
            }
            for cells in wave.cells[..wave.length].chunks(1024) {
                next.make_room(4 * cells.len());
                for &index in cells {
                    let mark = marks[index as usize] + u32::from(distance < FAR);
                    for beside in self.frame.neighbours(index as usize) {
                        next.wet(marks, beside, mark);
                    }
                }
            }
        }
    }

    /// The piece that a cell belongs or is nearest to, if the flood got there.
    pub fn piece(&self, index: usize) -> Option<u32> {
        let mark = self.marks[index];
        (mark < DRY).then_some(mark >> 8)
    }

    /// Only for a cell that the flood got to.
    pub fn distance(&self, index: usize) -> u32 {
        match self.marks[index] & FAR {
            FAR => self.far[index],
            near => near,
        }
    }

    /// Visits each pair of neighbours that the flood reached from different pieces, upper or left cell first.
    pub fn for_each_meeting(&self, mut visit: impl FnMut(usize, usize)) {
        let stride = self.frame.stride;
        let mut meetings = vec![0_u8; stride.next_multiple_of(8)];
        for y in 0..self.frame.size.height {
            let row = self.frame.row(y);
            let shifted = |by: usize| &self.marks[row.start + by..row.end + by];
            let meet = |a: u32, b: u32| u8::from((a >> 8 != b >> 8) & (a < DRY) & (b < DRY));
            let cells = shifted(0).iter().zip(shifted(1)).zip(shifted(stride));
            for (meeting, ((&here, &right), &below)) in meetings.iter_mut().zip(cells) {
                *meeting = meet(here, right) | meet(here, below) << 1;
            }
            for (block, &eight) in meetings.as_chunks::<8>().0.iter().enumerate() {
                let mut bits = u64::from_le_bytes(eight);
                while bits != 0 {
                    let bit = bits.trailing_zeros() as usize;
                    let index = row.start + block * 8 + bit / 8;
                    visit(
                        index,
                        index + if bit.is_multiple_of(2) { 1 } else { stride },
                    );
                    bits &= bits - 1;
                }
            }
        }
    }

    /// The cells from `start` back to its piece, of which the last is in the piece.
    pub fn way_back(&self, start: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(start), move |&index| {
            let distance = self.distance(index).checked_sub(1)?;
            let nearer = |&next: &usize| {
                self.piece(next) == self.piece(index) && self.distance(next) == distance
            };
            self.frame.neighbours(index).into_iter().find(nearer)
        })
    }
}

/// The cells at one distance.
#[derive(Default)]
struct Wave {
    cells: Vec<u32>,
    length: usize,
}

impl Wave {
    fn make_room(&mut self, more: usize) {
        if self.cells.len() < self.length + more {
            self.cells.resize((self.length + more) * 3 / 2, 0);
        }
    }

    /// Adds a cell if it is dry. Whether it is cannot be predicted, so this writes either way rather than branch.
    #[inline(always)]
    fn wet(&mut self, marks: &mut [u32], index: usize, mark: u32) {
        let old = marks[index];
        marks[index] = std::hint::select_unpredictable(old == DRY, mark, old);
        self.cells[self.length] = index as u32;
        self.length += usize::from(old == DRY);
    }
}
