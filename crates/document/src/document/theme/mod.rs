//! A theme's rules with their history, and the edits that its tab makes of them.

pub mod doors;
pub mod edits;
pub mod fit;
pub mod grounds;
mod history;
mod naming;
mod pick;
pub mod tiles;

pub use history::RulesDocument;
pub use pick::ThemePick;

#[cfg(test)]
mod tests;
