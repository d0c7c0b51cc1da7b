//! An artist of the tests' own draws examples, and the learnt rules must draw other floors as that artist would.

mod artist;
mod things;
mod walls;
