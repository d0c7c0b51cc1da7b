//! Objects as any reader gives them, and the markers that an artist's become.

use rustc_hash::FxHashSet;

use crate::read::reading::Reading;
use hedgerow_core::grid::{Cell, Size, tidied};
use hedgerow_core::level::props::{count_values, edit_references, references};
use hedgerow_core::level::{
    Font, Level, MAX_ITEMS, Marker, MarkerFigure, MarkerKind, Prop, Props, Reference, Text,
};
use hedgerow_core::store::{Error, quoted};
use hedgerow_core::words::{count, listing};

/// Its figure and the points in its props are counted in cells from the top left of the map.
#[derive(Clone, Default)]
pub struct MapObject {
    /// What its file knows it by. A reference to it is a [`Reference::Marker`] with this text.
    pub key: Text,
    pub class: Text,
    pub name: Text,
    pub figure: MarkerFigure,
    pub props: Props,
    /// What our own export says of it, where the format keeps that apart from the props.
    pub facts: Props,
    /// The names among its props that are the designer's, though other objects have facts of ours under them.
    pub own_names: Vec<&'static str>,
}

impl MapObject {
    /// Takes a font that is in pixels. Its words become a property, unless the object has another of that name.
    pub fn set_font(&mut self, mut font: Font, cell_px: f64) {
        font.size = tidied(font.size / cell_px);
        let words = Prop::from(font.words.as_deref().unwrap_or_default());
        if *self
            .props
            .entry(Font::WORDS.to_owned())
            .or_insert(words.clone())
            == words
        {
            font.words = None;
        }
        self.figure.font = Some(font.into());
    }

    /// A marker with its figure. A text property called `opens` makes it that key.
    pub(super) fn into_marker(mut self, map: Size) -> Marker {
        let cell = map.area().nearest(self.figure.anchor().cell());
        let mut marker = Marker {
            opens: take_text(&mut self.props, "opens"),
            id: Some(self.key).filter(|key| !key.is_empty()),
            name: Some(self.name).filter(|name| !name.is_empty()),
            figure: Some(Box::new(self.figure)),
            props: self.props,
            ..Marker::at(MarkerKind::Custom(self.class), cell)
        };
        marker.count_geometry_from(Cell::default(), cell);
        if marker.check_figure().is_err()
            && let Some(key) = marker.opens.take()
        {
            marker.props.insert("opens".to_owned(), (*key).into());
        }
        marker
    }
}

/// Removes a property if it is text that is not empty.
pub(super) fn take_text(props: &mut Props, name: &str) -> Option<Text> {
    let text = Text::from(props.get(name)?.as_text().filter(|text| !text.is_empty())?);
    props.remove(name);
    Some(text)
}

#[derive(Default)]
pub struct ObjectList {
    pub(super) objects: Vec<MapObject>,
    /// The objects, with their values and points. A template can repeat its own a million times.
    part_count: usize,
    /// What the markers do not have of them, each with its place.
    pub losses: Vec<String>,
}

impl ObjectList {
    const MOST_PARTS: usize = 4_000_000;

    pub fn add(&mut self, object: MapObject) -> Result<(), String> {
        self.part_count += 1 + count_values(&object.props) + object.figure.part_count();
        if self.objects.len() == MAX_ITEMS {
            return Err("there are more objects than the limit of 1,000,000".to_owned());
        }
        if self.part_count > Self::MOST_PARTS {
            return Err(
                "the objects have more properties and points than the limit of 4,000,000"
                    .to_owned(),
            );
        }
        self.objects.push(object);
        Ok(())
    }

    /// The markers that an artist's objects are on a map of this size, in the order of the file. Only those that are
    /// referred to have an id. What they do not have is added to `losses`.
    pub fn into_markers(self, map: Size, losses: &mut Vec<String>) -> Vec<Marker> {
        losses.extend(self.losses);
        let mut markers: Vec<Marker> = self
            .objects
            .into_iter()
            .map(|object| object.into_marker(map))
            .collect();
        let known: FxHashSet<Text> = markers
            .iter()
            .filter_map(|marker| marker.id.clone())
            .collect();
        let mut wanted = FxHashSet::default();
        for marker in &mut markers {
            // What lies in another level, or was taken for wall, is no marker here.
            let mut is_lost = false;
            edit_references(&mut marker.props, |reference| {
                if matches!(reference, Reference::Marker(id) if !known.contains(id)) {
                    *reference = Reference::Unset;
                    is_lost = true;
                }
            });
            if is_lost {
                let class = quoted(marker.kind.name().map_or("", |name| name));
                let cell = marker.place.cell().unwrap_or_default();
                losses.push(format!(
                    "a reference of {class} on the cell {cell} to what is no object of this map"
                ));
            }
            for (_, reference) in references(&marker.props) {
                if let Reference::Marker(id) = reference {
                    wanted.insert(id.clone());
                }
            }
        }
        for marker in &mut markers {
            marker.id.take_if(|id| !wanted.contains(id));
        }
        markers
    }
}

impl Reading {
    /// Takes the level that `add` makes of its own. Objects never stand in the way of an import: if they cannot be read,
    /// they are left out, and the reading says why. `add` lists what it leaves out of those that it keeps.
    pub fn keep_objects(
        &mut self,
        add: impl FnOnce(&mut Level, &mut Vec<String>) -> Result<(), Error>,
    ) {
        let mut level = self.level.clone();
        let mut losses = Vec::new();
        match add(&mut level, &mut losses).and_then(|()| level.validate().map_err(Error::new)) {
            Ok(()) => {
                if !level.graph.markers.is_empty() {
                    let kept = count(level.graph.markers.len(), "object");
                    let but = if losses.is_empty() { "" } else { ", but for " };
                    self.note(format!("kept {kept}{but}{}", listing(losses)));
                }
                self.level = level;
            }
            Err(error) => self.note(format!("left out its objects: {error}")),
        }
    }
}
