//! The settings of layers and of text objects, which have the same names in both notations.
//!
//! Walls do not hang on a look, so a setting that cannot be read is the usual one.

use crate::read::spelling::number;
use hedgerow_core::level::{Font, LayerStyle, Rgba, Text};

/// Gives the text of the setting with a name.
pub type Settings<'a> = &'a dyn Fn(&str) -> Option<String>;

fn word(setting: Settings, name: &str, usual: &str) -> Option<Text> {
    let word = setting(name).filter(|word| !word.is_empty() && word != usual);
    word.map(Text::from)
}

fn real(setting: Settings, name: &str) -> Option<f64> {
    number(&setting(name)?).filter(|number| number.is_finite())
}

/// A layer's style, without its properties.
pub fn layer_style(setting: Settings) -> LayerStyle {
    let colour = |name| Rgba::parse_alpha_first(&setting(name)?);
    let parallax = ["parallaxx", "parallaxy"].map(|name| real(setting, name).unwrap_or(1.0));
    LayerStyle {
        tint: colour("tintcolor").filter(|&tint| tint != Rgba::WHITE),
        parallax: parallax.into(),
        blend: word(setting, "mode", "normal"),
        class: word(setting, "class", ""),
        colour: colour("color"),
        ..LayerStyle::default()
    }
}

/// The style of a layer in a group. Their tints and parallaxes multiply, and the layer wins on all else.
pub fn within(group: &LayerStyle, own: LayerStyle) -> LayerStyle {
    let tints = group.tint.into_iter().chain(own.tint);
    LayerStyle {
        tint: tints.reduce(Rgba::times),
        parallax: (
            group.parallax.0 * own.parallax.0,
            group.parallax.1 * own.parallax.1,
        ),
        blend: own.blend.or(group.blend.clone()),
        class: own.class.or(group.class.clone()),
        props: group.props.clone(),
        ..own
    }
}

/// The font's size is in pixels.
pub fn font(setting: Settings, words: &str) -> Font {
    const USUAL_PX: f64 = 16.0;
    let switch = |name| real(setting, name).map(|number| number != 0.0);
    Font {
        words: Some(words.into()),
        family: word(setting, "fontfamily", ""),
        size: real(setting, "pixelsize").map_or(USUAL_PX, |px| px.clamp(1.0, 10_000.0)),
        colour: setting("color").and_then(|text| Rgba::parse_alpha_first(&text)),
        bold: switch("bold").unwrap_or(false),
        italic: switch("italic").unwrap_or(false),
        underline: switch("underline").unwrap_or(false),
        strikeout: switch("strikeout").unwrap_or(false),
        kerning: switch("kerning").unwrap_or(true),
        wrap: switch("wrap").unwrap_or(false),
        halign: word(setting, "halign", "left"),
        valign: word(setting, "valign", "top"),
    }
}
