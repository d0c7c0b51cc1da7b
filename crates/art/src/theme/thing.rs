//! The art of custom markers: a theme's things.

use std::sync::Arc;

use super::Picture;
use hedgerow_core::grid::Size;

/// Its drawings keep the size of the sheet that they were cut from, and are scaled where they are drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Thing {
    /// The cells that it is drawn for.
    pub size: Size,
    /// How many quarters its drawings reach past those cells on every side.
    pub margin: u32,
    /// Whether its drawings are frames, rather than variants.
    pub is_animated: bool,
    pub drawings: Vec<Arc<Picture>>,
    /// These drawings are for the thing with its width and height swapped. There may be none.
    pub turned: Vec<Arc<Picture>>,
}
