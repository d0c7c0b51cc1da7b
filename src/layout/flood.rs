//! One flood through the diggable cells, from all the walkable pieces at once.

use super::flag::{DIGGABLE, FLOOR, GATED, TUNNEL};
use crate::grid::{Frame, Grid, Pieces};

/// The mark of a diggable cell that the flood has not come to.
const DRY: u32 = u32::MAX - 1;
const SOLID: u32 = u32::MAX;

/// For each cell, the nearest piece and how many cells must be dug to get there.
pub struct Flood {
    frame: Frame,
    pub pieces: usize,
    nearest: Vec<u32>,
    distances: Vec<u32>,
}

impl Flood {
    /// Gated rooms count as wall. None if there are fewer pieces than `least`.
    pub fn of(flags: &Grid<u8>, least: usize) -> Option<Self> {
        let pieces = Some(Pieces::matching(flags, FLOOR | TUNNEL, GATED)).filter(|pieces| pieces.count >= least)?;
        let mut nearest = flags.map(|flags| if flags & DIGGABLE != 0 { DRY } else { SOLID }).values;
        pieces.runs().for_each(|(run, piece)| nearest[run].fill(piece as u32));
        let mut flood = Self { frame: flags.frame, pieces: pieces.count, distances: vec![0; nearest.len()], nearest };
        flood.spread(&pieces);
        Some(flood)
    }

    fn spread(&mut self, pieces: &Pieces) {
        let (nearest, stride) = (&mut self.nearest[..], self.frame.stride);
        let (mut wave, mut next) = (Wave::default(), Wave::default());
        for (run, piece) in pieces.runs() {
            next.make_room(2 * run.len() + 2);
            for index in run.clone() {
                next.wet(nearest, index - stride, piece as u32);
                next.wet(nearest, index + stride, piece as u32);
            }
            next.wet(nearest, run.start - 1, piece as u32);
            next.wet(nearest, run.end, piece as u32);
        }
        let mut distance = 0;
        while next.length > 0 {
            std::mem::swap(&mut wave, &mut next);
            (next.length, distance) = (0, distance + 1);
            for cells in wave.cells[..wave.length].chunks(1024) {
                next.make_room(4 * cells.len());
                for &index in cells {
                    let (index, piece) = (index as usize, nearest[index as usize]);
                    self.distances[index] = distance;
                    self.frame.neighbours(index).into_iter().for_each(|neighbour| next.wet(nearest, neighbour, piece));
                }
            }
        }
    }

    /// The piece that a cell belongs or is nearest to, if the flood got there.
    pub fn piece(&self, index: usize) -> Option<u32> {
        Some(self.nearest[index]).filter(|&piece| piece < DRY)
    }

    pub fn distance(&self, index: usize) -> u32 {
        self.distances[index]
    }

    /// Visits each pair of neighbours that the flood reached from different pieces, upper or left cell first.
    pub fn for_each_meeting(&self, mut visit: impl FnMut(usize, usize)) {
        let stride = self.frame.stride;
        let mut meetings = vec![0_u8; stride.next_multiple_of(8)];
        for y in 0..self.frame.size.height {
            let row = self.frame.row(y);
            let shifted = |by: usize| &self.nearest[row.start + by..row.end + by];
            let meet = |a: u32, b: u32| u8::from((a != b) & (a < DRY) & (b < DRY));
            let cells = shifted(0).iter().zip(shifted(1)).zip(shifted(stride));
            for (meeting, ((&here, &right), &below)) in meetings.iter_mut().zip(cells) {
                *meeting = meet(here, right) | meet(here, below) << 1;
            }
            for (block, &eight) in meetings.as_chunks::<8>().0.iter().enumerate() {
                let mut bits = u64::from_le_bytes(eight);
                while bits != 0 {
                    let bit = bits.trailing_zeros() as usize;
                    let index = row.start + block * 8 + bit / 8;
                    visit(index, index + if bit.is_multiple_of(2) { 1 } else { stride });
                    bits &= bits - 1;
                }
            }
        }
    }

    /// The cells from `start` back to its piece, of which the last is in the piece.
    pub fn way_back(&self, start: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(start), move |&index| {
            let distance = self.distances[index].checked_sub(1)?;
            let nearer = |&next: &usize| self.nearest[next] == self.nearest[index] && self.distances[next] == distance;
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
    fn wet(&mut self, nearest: &mut [u32], index: usize, piece: u32) {
        let old = nearest[index];
        nearest[index] = std::hint::select_unpredictable(old == DRY, piece, old);
        self.cells[self.length] = index as u32;
        self.length += usize::from(old == DRY);
    }
}
