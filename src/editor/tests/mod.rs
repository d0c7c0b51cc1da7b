//! The editor as a user works it, through egui_kittest.

mod converting;
mod files;
mod fittings;
mod graph;
mod handling;
mod kit;
mod monkey;
mod objects;
mod painting;
mod panels;
mod progression;
mod recovery;
mod rig;
mod rooms;
mod selecting;
mod shell;
mod system_dialogs;
mod tabs;
mod testing;
mod theme_files;
mod theme_making;
mod theme_rig;
mod theme_tab;
mod themes;
mod verdict;
mod window;
