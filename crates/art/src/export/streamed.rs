//! Serialising without holding the whole: lists that are made as they are written, with progress and cancelling.

use std::io::{self, BufWriter, Write};

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use hedgerow_core::pause;
use hedgerow_core::store::{Output, Progress};

/// A list that is serialised as its items are made, so that it is never whole in memory.
pub struct Streamed<F>(pub F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        // `collect_seq` compares the unused bytes of a missing size hint, which valgrind reports in users' games.
        let mut list = to.serialize_seq(None)?;
        for (step, item) in (self.0)().into_iter().enumerate() {
            pause::at_step(step);
            list.serialize_element(&item)?;
        }
        list.end()
    }
}

/// The rows of a map as one of several passes over it. They end early on a cancel, which [`write_json`] reports.
pub fn rows(
    height: i32,
    (pass, passes): (i32, i32),
    progress: &Progress,
) -> impl Iterator<Item = i32> {
    (0..height).take_while(move |y| progress.reach(pass * height + y, passes * height).is_ok())
}

/// Writes one line of JSON.
pub fn write_json(value: &impl Serialize, progress: &Progress, out: Output) -> io::Result<()> {
    write_line(progress, out, |out| Ok(serde_json::to_writer(out, value)?))
}

/// Gives a serialiser a buffer of a known type, which spares it a dynamic call for each number.
pub fn write_line(
    progress: &Progress,
    out: Output,
    write: impl FnOnce(&mut BufWriter<Output>) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    write(&mut out)?;
    progress.reach(1, 1)?;
    out.write_all(b"\n")?;
    out.flush()
}
