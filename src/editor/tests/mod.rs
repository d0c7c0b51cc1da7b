//! The editor as a user works it, through egui_kittest.

mod files;
mod fittings;
mod graph;
mod kit;
mod monkey;
mod painting;
mod panels;
mod progression;
mod rig;
mod rooms;
mod selecting;
mod tabs;
mod testing;
mod window;
