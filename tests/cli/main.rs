//! The command line, as a process with no display.

#![cfg(test)]

mod castle;
mod catalogue;
mod corpus;
mod docs;
mod engines;
mod export;
mod faults;
mod format_1;
mod format_2;
mod format_3;
mod import;
mod inspect;
mod kits;
mod ldtk_theme;
mod learning_back;
mod learnt_theme;
mod library;
mod limits;
mod own_tiles;
mod packs;
mod plan_exports;
mod play;
mod progression;
mod rig;
mod room_looks;
mod rooms;
mod runs;
mod samples;
mod sources;
mod sweeps;
mod sync;
mod terrains;
mod tilesets;
mod verdict;
mod window;
