//! What exports say of an artist's layers and fonts. Settings have the names that Tiled gives them.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::object_groups::ObjectGroup;
use super::objects::Facts;
use super::value::Value;
use super::{Dialect, EngineMap, TileLayer};
use crate::export::property_names::{PREFIX, is_reserved_on_layers};
use hedgerow_core::level::{Font, LayerStyle, Text};
use hedgerow_core::store::quoted;
use hedgerow_core::words::listing;

/// What is said of one layer, of tiles or of objects, besides its name and its place.
pub struct LayerNotes<'a> {
    style: Option<&'a LayerStyle>,
    facts: Facts<'a>,
}

fn text<'a>(name: &'static str, text: &'a Option<Text>) -> Option<(&'static str, Value<'a>)> {
    Some((name, Value::text(text.as_deref()?)))
}

impl<'a> LayerNotes<'a> {
    pub fn style(&self) -> Option<&'a LayerStyle> {
        self.style
    }

    /// The layer's settings that differ from their defaults.
    pub fn settings(&self) -> Facts<'a> {
        let Some(style) = self.style else {
            return Vec::new();
        };
        let factor = |name, factor: f64| (factor != 1.0).then_some((name, Value::Float(factor)));
        let all = [
            text("class", &style.class),
            style.tint.map(|tint| ("tintcolor", Value::Colour(tint))),
            style.colour.map(|colour| ("color", Value::Colour(colour))),
            factor("parallaxx", style.parallax.0),
            factor("parallaxy", style.parallax.1),
            text("mode", &style.blend),
        ];
        all.into_iter().flatten().collect()
    }

    /// Ours and then the artist's, none of which has a name that is ours or that loaders reserve.
    pub fn properties(&self) -> Vec<(Cow<'a, str>, Value<'a>)> {
        let facts = self.facts.iter();
        let mut all = Vec::from_iter(facts.map(|(name, value)| (Cow::from(*name), value.clone())));
        let Some(style) = self.style else {
            return all;
        };
        for (name, prop) in &style.props {
            let mut name = Cow::from(name);
            if is_reserved_on_layers(&name) {
                while style.props.contains_key(&*name) || all.iter().any(|(own, _)| *own == name) {
                    name = format!("{PREFIX}{name}").into();
                }
            }
            all.push((name, Value::of(prop, &|_| Value::Object(None))));
        }
        all
    }
}

impl<'a> ObjectGroup<'a> {
    pub fn notes(&self) -> LayerNotes<'a> {
        let first = self.own_name.filter(|_| self.is_further);
        LayerNotes {
            style: self.look.map(|look| &look.style),
            facts: Vec::from_iter(first.map(|name| ("part_of", Value::text(name)))),
        }
    }
}

impl<'a> EngineMap<'a> {
    pub fn notes_of(self, layer: TileLayer) -> LayerNotes<'a> {
        LayerNotes {
            style: self.user_layer(layer).map(|own| &own.style),
            facts: self.facts_of(layer),
        }
    }

    /// What a format does not hold of the artists' layers, in sentences for the user.
    pub fn style_losses(self, dialect: Dialect) -> Vec<String> {
        let of_tiles = self.user.iter().flat_map(|user| &user.layers);
        let mut styles = Vec::from_iter(of_tiles.map(|layer| (&*layer.name, &layer.style)));
        for marker in self.layout().markers() {
            if let Some(figure) = &marker.listed.figure
                && let Some(look) = &figure.layer_look
            {
                styles.push((figure.layer.as_deref().unwrap_or_default(), &look.style));
            }
        }
        let mut losses = Vec::new();
        let mut tell = |what: &str, applies: fn(&LayerStyle) -> bool| {
            let layers = styles.iter().filter(|(_, style)| applies(style));
            let names: BTreeSet<&str> = layers.map(|&(name, _)| name).collect();
            if !names.is_empty() {
                losses.push(format!(
                    "in {}, {what}",
                    listing(names.into_iter().map(quoted))
                ));
            }
        };
        match dialect {
            Dialect::Tiled | Dialect::Lua => {}
            Dialect::Ldtk => {
                tell("the tint is left out, since the format has none", |style| {
                    style.tint.is_some()
                });
                tell(
                    "the blend mode is left out, since the format has none",
                    |style| style.blend.is_some(),
                );
                tell(
                    "the class and properties are left out, since the format's layers have none",
                    |style| style.class.is_some() || !style.props.is_empty(),
                );
            }
            Dialect::Godot => tell("the parallax and blend mode are only metadata", |style| {
                style.has_parallax() || style.blend.is_some()
            }),
        }
        losses
    }
}

/// The settings of a font whose size is in pixels, but for its words.
pub fn font_settings(font: &Font) -> Facts<'static> {
    let text = |name, text: &Option<Text>| Some((name, Value::text(text.as_ref()?.to_string())));
    let switch = |name, holds: bool| holds.then_some((name, Value::Bool(true)));
    let all = [
        text("fontfamily", &font.family),
        Some(("pixelsize", Value::Int(font.size.round().max(1.0) as i64))),
        font.colour.map(|colour| ("color", Value::Colour(colour))),
        switch("bold", font.bold),
        switch("italic", font.italic),
        switch("underline", font.underline),
        switch("strikeout", font.strikeout),
        switch("wrap", font.wrap),
        (!font.kerning).then_some(("kerning", Value::Bool(false))),
        text("halign", &font.halign),
        text("valign", &font.valign),
    ];
    all.into_iter().flatten().collect()
}
