//! Connected pieces, found from horizontal runs of cells. This reads memory in order, which a flood does not.
//!
//! The runs are found 64 cells at a time, and each is then joined to those that it touches in the row above.

use std::ops::Range;

use super::eights::{blocks, each, gathered, nonzero};
use super::{Frame, Grid, Sets, set_bits};

/// Consecutive cells of one row, as indices of a [`Frame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub start: u32,
    pub end: u32,
}

impl Run {
    pub fn new(indices: Range<usize>) -> Self {
        Self {
            start: indices.start as u32,
            end: indices.end as u32,
        }
    }

    pub fn indices(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Visits each longest run of bytes that have one of the bits of `any` and none of `none`.
#[inline]
pub fn for_each_run(bytes: &[u8], any: u8, none: u8, mut visit: impl FnMut(Range<usize>)) {
    let mut start = None;
    // The zeros of the last block end the last run.
    let (whole, last) = blocks(bytes);
    for block in 0..whole.len() + 1 {
        let inside = matching_bits(whole.get(block).unwrap_or(&last), any, none);
        // A bit is set where a run starts or ends.
        let changes = inside ^ (inside << 1 | u64::from(start.is_some()));
        for bit in set_bits(changes) {
            let index = block * 64 + bit as usize;
            match start.take() {
                Some(start) => visit(start..index),
                None => start = Some(index),
            }
        }
    }
}

/// One bit for each byte.
#[inline]
fn matching_bits(bytes: &[u8; 64], any: u8, none: u8) -> u64 {
    let (eights, _) = bytes.as_chunks();
    let mut merged = 0;
    for &eight in eights {
        merged |= u64::from_le_bytes(eight);
    }
    if merged & each(any) == 0 {
        return 0;
    }
    let mut bits = 0;
    for &eight in eights {
        let word = u64::from_le_bytes(eight);
        let matches = nonzero(word & each(any)) & !nonzero(word & each(none));
        bits = bits >> 8 | gathered(matches) << 56;
    }
    bits
}

/// The connected pieces of a set of cells, numbered in the row order of their first cells.
pub struct Pieces {
    runs: Vec<Run>,
    piece_of_run: Vec<u32>,
    pub count: usize,
}

impl Pieces {
    /// The pieces of the cells that have one of the bits of `any` and none of `none`.
    #[inline]
    pub fn matching(flags: &Grid<u8>, any: u8, none: u8) -> Self {
        let mut runs = Vec::with_capacity(4 * flags.frame.size.height as usize);
        for_each_run(&flags.values, any, none, |indices| {
            runs.push(Run::new(indices))
        });
        Self::of(flags.frame, runs)
    }

    /// The pieces of runs that are in row order, and of which no two in a row touch.
    pub fn of(frame: Frame, runs: Vec<Run>) -> Self {
        let stride = frame.stride as u32;
        let mut sets = Sets::new(runs.len());
        let mut first_above = 0;
        for (index, run) in runs.iter().enumerate() {
            while runs[first_above].end + stride <= run.start {
                first_above += 1;
            }
            let mut above = first_above;
            while above < index && runs[above].start + stride < run.end {
                sets.join(above as u32, index as u32);
                above += 1;
            }
        }
        let (piece_of_run, count) = sets.numbered();
        Self {
            runs,
            piece_of_run,
            count,
        }
    }

    /// Each run with the number of its piece, in row order.
    pub fn runs(&self) -> impl Iterator<Item = (Range<usize>, usize)> {
        let runs = self.runs.iter().zip(&self.piece_of_run);
        runs.map(|(run, &piece)| (run.indices(), piece as usize))
    }

    pub fn sizes(&self) -> Vec<u32> {
        let mut sizes = vec![0; self.count];
        for (run, piece) in self.runs() {
            sizes[piece] += run.len() as u32;
        }
        sizes
    }
}
