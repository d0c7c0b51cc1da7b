//! The layers that a map's objects lie in.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::objects::ObjectLayer;
use crate::export::OBJECT_LAYERS;
use hedgerow_core::layout::PlacedMarker;
use hedgerow_core::level::ObjectLayerLook;

/// One of our layers of objects, or one that an artist's objects came from.
pub struct ObjectGroup<'a> {
    pub of: ObjectLayer,
    pub name: Cow<'a, str>,
    /// The name that an artist gave it.
    pub own_name: Option<&'a str>,
    pub look: Option<&'a ObjectLayerLook>,
    /// Whether an earlier group has the same name of its own, and another look.
    pub is_further: bool,
    /// The number of its first object.
    pub first: usize,
    /// Places in the layout's list, from the back to the front.
    pub(super) markers: Vec<usize>,
}

impl ObjectGroup<'_> {
    pub fn is_hidden_by_artist(&self) -> bool {
        self.look.is_some_and(|look| look.hidden)
    }

    pub fn is_visible(&self) -> bool {
        self.of.is_visible() && !self.is_hidden_by_artist()
    }

    pub fn opacity(&self) -> f64 {
        self.look.map_or(1.0, |look| look.opacity)
    }
}

pub fn groups_of(markers: &[PlacedMarker]) -> Vec<ObjectGroup<'_>> {
    let group = |of, name| ObjectGroup {
        of,
        name,
        own_name: None,
        look: None,
        is_further: false,
        first: 0,
        markers: Vec::new(),
    };
    let mut groups = Vec::from(ObjectLayer::ALL.map(|layer| group(layer, layer.name().into())));
    let ours = ObjectLayer::Markers;
    let mut places = FxHashMap::from_iter([(ours.name(), vec![ours as usize])]);
    for (place, marker) in markers.iter().enumerate() {
        let figure = marker.listed.figure.as_ref();
        let own = figure
            .and_then(|figure| figure.layer.as_deref())
            .unwrap_or(ours.name());
        let look = figure.and_then(|figure| figure.layer_look.as_deref());
        let namesakes = places.entry(own).or_default();
        let known = namesakes
            .iter()
            .copied()
            .find(|&it| groups[it].look == look);
        let found = known.unwrap_or_else(|| {
            groups.push(ObjectGroup {
                own_name: Some(own),
                look,
                is_further: !namesakes.is_empty(),
                ..group(ours, own.into())
            });
            namesakes.push(groups.len() - 1);
            groups.len() - 1
        });
        groups[found].markers.push(place);
    }
    let mut taken: FxHashSet<String> = groups.iter().map(|group| group.name.to_string()).collect();
    for group in &mut groups {
        if let Some(own) = group.own_name
            && (group.is_further || OBJECT_LAYERS.contains(&own))
        {
            let mut names = (2..).map(|number| format!("{own}_{number}"));
            group.name = names
                .find(|name| taken.insert(name.clone()))
                .unwrap_or_default()
                .into();
        }
        if !group.look.is_some_and(|look| look.in_order) {
            group
                .markers
                .sort_by_key(|&place| markers[place].area().bottom);
        }
    }
    groups
}
