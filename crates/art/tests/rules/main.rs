//! Tile rules against a naive oracle, through their file, and in a picture.

mod castle;
mod file;
mod oracle;
mod picture;
mod random;
mod running;
