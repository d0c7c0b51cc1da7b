//! The command line, as a process with no display.

#![cfg(test)]

mod corpus;
mod engines;
mod export;
mod import;
mod inspect;
mod play;
mod rig;
mod sweeps;
