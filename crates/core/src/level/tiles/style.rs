//! What an artist's layer has in Tiled or LDtk besides its name, its place and its content.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use crate::level::props::{
    ExportedProps, Prop, Props, Rgba, check_props, has_points, props, read_props, references,
};
use crate::level::syntax::write_given;
use crate::level::values::Text;
use crate::store::quoted;

/// Layers of tiles and layers of objects both have one. Only its tint changes our own picture, and exports pass on the rest.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct LayerStyle {
    /// Each pixel is multiplied by it.
    pub tint: Option<Rgba>,
    /// How fast it scrolls with the camera, across and down. The map itself has 1.
    pub parallax: (f64, f64),
    /// Whether it is also scaled by its parallax, as LDtk can do.
    pub parallax_scales: bool,
    /// Tiled's word for how it blends with what lies under it.
    pub blend: Option<Text>,
    pub class: Option<Text>,
    /// The colour in which Tiled outlines its objects.
    pub colour: Option<Rgba>,
    /// Whether its tiles are the pieces of one picture. They say nothing of walls, and teach no rule.
    pub picture: bool,
    #[serde(deserialize_with = "read_props", serialize_with = "write_props")]
    pub props: Props,
}

// Validation refuses a parallax that is not a number.
impl Eq for LayerStyle {}

impl Default for LayerStyle {
    fn default() -> Self {
        Self {
            tint: None,
            parallax: (1.0, 1.0),
            parallax_scales: false,
            blend: None,
            class: None,
            colour: None,
            picture: false,
            props: Props::new(),
        }
    }
}

fn write_props<S: Serializer>(props: &Props, to: S) -> Result<S::Ok, S::Error> {
    ExportedProps(props, |_: &_| None).serialize(to)
}

impl LayerStyle {
    pub fn is_plain(&self) -> bool {
        *self == Self::default()
    }

    pub fn has_parallax(&self) -> bool {
        self.parallax != (1.0, 1.0)
    }

    /// Whether a layer can have a property. It spans all rooms, so it has no point of its own and refers to nothing.
    pub fn can_hold(value: &Prop) -> bool {
        let alone = Props::from([(String::new(), value.clone())]);
        !has_points(&alone) && references(&alone).is_empty()
    }

    pub fn validate(&self) -> Result<(), String> {
        if !self.parallax.0.is_finite() || !self.parallax.1.is_finite() {
            return Err("its parallax is not a number".to_owned());
        }
        check_props(&self.props)?;
        match self.props.iter().find(|(_, value)| !Self::can_hold(value)) {
            Some((name, _)) => Err(format!(
                "the property {} of a layer cannot be a point or a reference",
                quoted(name)
            )),
            None => Ok(()),
        }
    }
}

impl fmt::Display for LayerStyle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (across, down) = self.parallax;
        let text = |text: &Option<Text>| Some(quoted(text.as_ref()?).to_string());
        let yes = |holds: bool| holds.then(|| "true".to_owned());
        let has_props = !self.props.is_empty();
        write_given(
            f,
            [
                ("tint", self.tint.map(Rgba::quoted)),
                (
                    "parallax",
                    self.has_parallax()
                        .then(|| format!("({across:?}, {down:?})")),
                ),
                ("parallax_scales", yes(self.parallax_scales)),
                ("blend", text(&self.blend)),
                ("class", text(&self.class)),
                ("colour", self.colour.map(Rgba::quoted)),
                ("picture", yes(self.picture)),
                ("props", has_props.then(|| props(&self.props).to_string())),
            ],
        )
    }
}

/// The look of the layer that an artist's object came from.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct ObjectLayerLook {
    /// From 0 to 1.
    pub opacity: f64,
    pub hidden: bool,
    /// Whether exports list its objects in their own order, and not from the top of the map down.
    pub in_order: bool,
    pub style: LayerStyle,
}

// Validation refuses an opacity that is not a number.
impl Eq for ObjectLayerLook {}

impl Default for ObjectLayerLook {
    fn default() -> Self {
        Self {
            opacity: 1.0,
            hidden: false,
            in_order: false,
            style: LayerStyle::default(),
        }
    }
}

impl ObjectLayerLook {
    /// As a figure holds it, which is not at all if it is the usual one.
    pub fn unless_plain(self) -> Option<std::sync::Arc<Self>> {
        (self != Self::default()).then(|| self.into())
    }

    pub fn validate(&self) -> Result<(), String> {
        if !(0.0..=1.0).contains(&self.opacity) {
            return Err("a layer's opacity must be from 0 to 1".to_owned());
        }
        self.style.validate()
    }
}

impl fmt::Display for ObjectLayerLook {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let yes = |holds: bool| holds.then(|| "true".to_owned());
        write_given(
            f,
            [
                (
                    "opacity",
                    (self.opacity != 1.0).then(|| self.opacity.to_string()),
                ),
                ("hidden", yes(self.hidden)),
                ("in_order", yes(self.in_order)),
                (
                    "style",
                    (!self.style.is_plain()).then(|| self.style.to_string()),
                ),
            ],
        )
    }
}
