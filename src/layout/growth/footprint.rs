//! What the builders with a fixed footprint share.

use super::Site;
use crate::grid::{Area, Pieces, Run};

/// Takes the largest piece of the available cells of some strips, and returns how many cells the strips have.
///
/// The strips are one row high, on the map, and in row order.
pub fn take_largest_piece(site: &mut Site, strips: impl Iterator<Item = Area>) -> u32 {
    let (mut runs, mut asked) = (Vec::<Run>::with_capacity(16), 0);
    for strip in strips.filter(|strip| !strip.is_empty()) {
        let indices = site.frame.span(strip.top, strip.columns());
        asked += indices.len() as u32;
        let mut add = |run: Run| match runs.last_mut() {
            Some(last) if last.end == run.start => last.end = run.end,
            _ => runs.push(run),
        };
        if site.is_all_available(strip) {
            add(Run::new(indices));
        } else {
            indices
                .filter(|&index| site.is_available(index))
                .for_each(|index| add(Run::new(index..index + 1)));
        }
    }
    let pieces = Pieces::of(site.frame, runs);
    let sizes = pieces.sizes();
    let largest = (0..pieces.count).rev().max_by_key(|&piece| sizes[piece]);
    for (run, _) in pieces.runs().filter(|&(_, piece)| Some(piece) == largest) {
        run.for_each(|index| site.take(index));
    }
    asked
}
