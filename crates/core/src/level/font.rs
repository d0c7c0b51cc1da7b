//! How the words of a text object are set. Hedgerow draws no words, and exports pass this on.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::props::Rgba;
use super::syntax::write_given;
use super::values::Text;
use crate::store::quoted;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Font {
    /// The words, unless they are the marker's property [`Font::WORDS`].
    pub words: Option<Text>,
    pub family: Option<Text>,
    /// In cells.
    pub size: f64,
    /// Without a colour the words are black.
    pub colour: Option<Rgba>,
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub strikeout: bool,
    pub kerning: bool,
    pub wrap: bool,
    /// Tiled's words for the alignment, such as `center`. Without them the words begin at the top left.
    pub halign: Option<Text>,
    pub valign: Option<Text>,
}

// Validation refuses a size that is not a number.
impl Eq for Font {}

impl Default for Font {
    fn default() -> Self {
        Self {
            words: None,
            family: None,
            size: 1.0,
            colour: None,
            bold: false,
            italic: false,
            underline: false,
            strikeout: false,
            kerning: true,
            wrap: false,
            halign: None,
            valign: None,
        }
    }
}

impl Font {
    pub const WORDS: &str = "text";

    pub fn validate(&self) -> Result<(), String> {
        if !(0.0..=100_000.0).contains(&self.size) {
            return Err("the limit for a font's size is 0 to 100,000 cells".to_owned());
        }
        Ok(())
    }
}

impl fmt::Display for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = |text: &Option<Text>| Some(quoted(text.as_ref()?).to_string());
        let unless = |usual: bool, holds: bool| (holds != usual).then(|| holds.to_string());
        write_given(
            f,
            [
                ("words", text(&self.words)),
                ("family", text(&self.family)),
                ("size", Some(self.size.to_string())),
                ("colour", self.colour.map(Rgba::quoted)),
                ("bold", unless(false, self.bold)),
                ("italic", unless(false, self.italic)),
                ("underline", unless(false, self.underline)),
                ("strikeout", unless(false, self.strikeout)),
                ("kerning", unless(true, self.kerning)),
                ("wrap", unless(false, self.wrap)),
                ("halign", text(&self.halign)),
                ("valign", text(&self.valign)),
            ],
        )
    }
}
