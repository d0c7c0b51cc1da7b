//! The command line, as a process with no display.

#![cfg(test)]

mod export;
mod inspect;
mod play;
mod rig;
mod sweeps;
