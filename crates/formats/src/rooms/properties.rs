//! What a map's own properties say of its prefab, and which of its objects are doors.

use crate::read::is_named_like_a_door;
use hedgerow_core::level::{Marker, Prop, Props, Text, Weight};

fn named<'a>(props: &'a Props, wanted: &str) -> Option<&'a Prop> {
    let found = props
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(wanted));
    found.map(|(_, value)| value)
}

fn number_of(value: &Prop) -> Option<f64> {
    match value {
        Prop::Int(number) => Some(*number as f64),
        Prop::Float(number) => Some(*number),
        Prop::Text(text) => text
            .trim()
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite()),
        _ => None,
    }
}

pub fn weight_of(props: &Props) -> Option<Weight> {
    number_of(named(props, "weight")?).map(Weight::nearest)
}

/// Tells of a weight that the prefab does not have as the map gives it, to within a hundredth.
pub fn fault_of_weight(props: &Props) -> Option<String> {
    let given = named(props, "weight")?;
    let taken = weight_of(props).unwrap_or_default();
    let is_near = |number: f64| (number - taken.number()).abs() <= number / 100.0;
    (!number_of(given).is_some_and(is_near))
        .then(|| format!("took its weight of {:.40} for {taken}", given.to_string()))
}

/// The values of every enum, and the words of `tags`, each once.
pub fn tags_of(props: &Props) -> Vec<Text> {
    let mut lists = Vec::new();
    for value in props.values() {
        value.visit(&mut |value| {
            if let Prop::Enum { value, .. } = value {
                lists.extend(value.as_text());
            }
        });
    }
    let mut words: Vec<&str> = lists.into_iter().flat_map(|list| list.split(',')).collect();
    match named(props, "tags") {
        Some(Prop::Text(list)) if list.contains([',', ';', '\n']) => {
            words.extend(list.split([',', ';', '\n']))
        }
        Some(Prop::Text(list)) => words.extend(list.split_whitespace()),
        Some(Prop::List(items)) => words.extend(items.iter().filter_map(Prop::as_text)),
        _ => {}
    }
    let mut seen = rustc_hash::FxHashSet::default();
    let words = words.into_iter().map(str::trim);
    words
        .filter(|word| !word.is_empty() && seen.insert(*word))
        .map(Text::from)
        .collect()
}

/// `doors` lists the classes or layers of doors, with commas between them. Without it their names decide.
pub fn is_door(marker: &Marker, doors: Option<&str>) -> bool {
    let Some(figure) = &marker.figure else {
        return false;
    };
    let mut names = marker.kind.name().into_iter().chain(&figure.layer);
    let Some(doors) = doors else {
        return names.any(|name| is_named_like_a_door(name));
    };
    names.chain(&marker.name).any(|name| {
        let last_part = name.rsplit('/').next().unwrap_or_default();
        let mut wanted = doors.split(',').map(str::trim);
        wanted.any(|wanted| {
            wanted.eq_ignore_ascii_case(name) || wanted.eq_ignore_ascii_case(last_part)
        })
    })
}
