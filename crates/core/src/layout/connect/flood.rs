//! One flood through the diggable cells, from all the walkable pieces at once.

use crate::grid::{Frame, Grid, Pieces, set_bits};
use crate::layout::flag::{DIGGABLE, FLOOR, GATED, TUNNEL};
use crate::pause;

/// A cell's mark is its piece times 256, plus its distance up to this one. The flood waits mostly for memory, so
/// it pays to keep both in one word. The largest map has 2²³ pieces at most.
const FAR: u32 = 255;
/// The mark of a diggable cell that the flood has not come to.
const DRY: u32 = u32::MAX - 1;
const SOLID: u32 = u32::MAX;
/// A wave's cells are handled this many at a time, and space for their neighbours is made once for each such chunk.
const CHUNK: usize = 1024;

/// For each cell, the nearest piece and how many cells must be dug to get there.
pub struct Flood {
    frame: Frame,
    pub pieces: usize,
    marks: Vec<u32>,
    /// The distances of the cells that are marked as far. On most maps none is, and this stays empty.
    far: Vec<u32>,
}

impl Flood {
    /// Floods a map from all its pieces, with gated rooms counted as wall. Returns None if there are fewer pieces than
    /// `least`.
    pub fn of(flags: &Grid<u8>, least: usize) -> Option<Self> {
        let pieces = Pieces::matching(flags, FLOOR | TUNNEL, GATED);
        if pieces.count < least {
            return None;
        }
        let mut marks = flags
            .map(|flags| if flags & DIGGABLE != 0 { DRY } else { SOLID })
            .values;
        pause::point();
        for (run, piece) in pieces.runs() {
            marks[run].fill((piece as u32) << 8);
        }
        let mut flood = Self {
            frame: flags.frame,
            pieces: pieces.count,
            far: Vec::new(),
            marks,
        };
        flood.spread(&pieces);
        Some(flood)
    }

    fn spread(&mut self, pieces: &Pieces) {
        let marks = &mut self.marks[..];
        let stride = self.frame.stride;
        let mut wave = Wave::new(marks.len());
        let mut next = Wave::new(marks.len());
        for (step, (run, _)) in pieces.runs().enumerate() {
            pause::at_step(step);
            let mark = marks[run.start] + 1;
            let cells = next.space_for(2 * run.len() + 2);
            let mut count = 0;
            for index in run.clone() {
                count += wet(marks, index - stride, mark, &mut cells[count]);
                count += wet(marks, index + stride, mark, &mut cells[count]);
            }
            count += wet(marks, run.start - 1, mark, &mut cells[count]);
            count += wet(marks, run.end, mark, &mut cells[count]);
            next.length += count;
        }
        let mut distance = 0;
        while next.length > 0 {
            std::mem::swap(&mut wave, &mut next);
            next.length = 0;
            distance += 1;
            if distance >= FAR {
                self.far.resize(marks.len(), 0);
                for &index in &wave.cells[..wave.length] {
                    self.far[index as usize] = distance;
                }
            }
            let step = u32::from(distance < FAR);
            for from in wave.cells[..wave.length].chunks(CHUNK) {
                pause::point();
                let cells = next.space_for(4 * from.len());
                next.length += wet_neighbours(marks, stride, from, step, cells);
            }
        }
    }

    /// The piece that a cell belongs or is nearest to, if the flood got there.
    pub fn piece(&self, index: usize) -> Option<u32> {
        let mark = self.marks[index];
        (mark < DRY).then_some(mark >> 8)
    }

    /// How many cells must be dug from a cell to its piece. Ask only for a cell that the flood reached, or for a cell
    /// of a gated room, which has 0.
    pub fn distance(&self, index: usize) -> u32 {
        match self.marks[index] & FAR {
            FAR => self.far.get(index).copied().unwrap_or(0),
            near => near,
        }
    }

    /// Visits each pair of neighbours that the flood reached from different pieces, upper or left cell first.
    pub fn for_each_meeting(&self, mut visit: impl FnMut(usize, usize)) {
        let stride = self.frame.stride;
        let mut meetings = vec![0_u8; stride.next_multiple_of(8)];
        for y in 0..self.frame.size.height {
            pause::point();
            let row = self.frame.row(y);
            let shifted = |by: usize| &self.marks[row.start + by..][..row.len()];
            // Only dry and solid cells have the sign bit, and they differ in nothing above the distance.
            let meet = |a: u32, b: u32| u8::from((a ^ b) as i32 > FAR as i32);
            let here = shifted(0);
            let right = shifted(1);
            let below = shifted(stride);
            for (x, meeting) in meetings[..row.len()].iter_mut().enumerate() {
                *meeting = meet(here[x], right[x]) | meet(here[x], below[x]) << 1;
            }
            for (block, &eight) in meetings.as_chunks::<8>().0.iter().enumerate() {
                for bit in set_bits(u64::from_le_bytes(eight)) {
                    let bit = bit as usize;
                    let index = row.start + block * 8 + bit / 8;
                    visit(
                        index,
                        index + if bit.is_multiple_of(2) { 1 } else { stride },
                    );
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
struct Wave {
    cells: Vec<u32>,
    length: usize,
}

impl Wave {
    fn new(map_cells: usize) -> Self {
        Self {
            cells: vec![0; map_cells.min(4 * CHUNK)],
            length: 0,
        }
    }

    /// Returns free slots after the wave's cells, for this many more cells.
    fn space_for(&mut self, more: usize) -> &mut [u32] {
        if self.cells.len() < self.length + more {
            self.cells.resize((self.length + more) * 3 / 2, 0);
        }
        &mut self.cells[self.length..]
    }
}

/// Marks the dry neighbours of some cells a `step` farther, lists them in `cells`, and returns how many they are.
fn wet_neighbours(
    marks: &mut [u32],
    stride: usize,
    from: &[u32],
    step: u32,
    cells: &mut [u32],
) -> usize {
    let mut count = 0;
    for &index in from {
        let index = index as usize;
        let mark = marks[index] + step;
        let slots = &mut cells[count..count + 4];
        let mut added = wet(marks, index - stride, mark, &mut slots[0]);
        added += wet(marks, index + stride, mark, &mut slots[added]);
        added += wet(marks, index - 1, mark, &mut slots[added]);
        added += wet(marks, index + 1, mark, &mut slots[added]);
        count += added;
    }
    count
}

/// Marks a cell if it is dry, and returns 1 if it was. The processor cannot predict which cells are dry, so this fills
/// the slot either way instead of branching.
#[inline]
fn wet(marks: &mut [u32], index: usize, mark: u32, slot: &mut u32) -> usize {
    let old = marks[index];
    marks[index] = std::hint::select_unpredictable(old == DRY, mark, old);
    *slot = index as u32;
    usize::from(old == DRY)
}
