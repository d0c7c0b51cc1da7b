//! Paints the chosen layers of an LDtk level, and says what was taken for what.
//!
//! Without `--walls`, names decide. A value named like floor or a ladder is walkable, and where there is such floor the
//! unset cells are wall. Where some entities of a layer, or some enum tags of its tiles, are named like obstacles, only
//! those are wall. All else is wall.

use std::collections::{BTreeMap, BTreeSet};

use super::layer::{Layer, LayerKind, Rectangle, Sort};
use super::meanings::Meanings;
use crate::Flag;
use crate::read::contents::Value;
use crate::read::fences::{Fences, middle_line};
use crate::read::legend::{Legend, own_paint};
use crate::read::names::{is_named_like_a_ladder, is_named_like_floor, is_named_like_obstacles};
use crate::read::overlay::{LayerStack, centres_between, clipped};
use crate::read::reading::{Reading, spans};
use crate::read::source::ImportSource;
use hedgerow_core::level::{MAX_FOOTPRINTS, Paint, Text};
use hedgerow_core::store::{Error, quoted};
use hedgerow_core::words::{count, listing};

/// Sorts that come after so many are painted, but not told.
const MOST_SORTS: usize = 4096;

struct Seen {
    count: usize,
    paint: Paint,
}

pub struct Walls<'a> {
    source: ImportSource<'a>,
    legend: &'a Legend,
    /// Whether the layer is the cells of our own export.
    is_ours: bool,
    has_values: bool,
    overlay: LayerStack,
    seen: BTreeMap<Sort, Seen>,
    cells_painted: u64,
    /// How many entities should be wall, but cover no cell's centre.
    too_small: usize,
    fences: Fences,
}

impl Sort {
    fn is_floor(&self) -> bool {
        self.kind == LayerKind::IntGrid && self.name.as_deref().is_some_and(is_named_like_floor)
    }

    fn label(&self) -> String {
        match (self.number, &self.name) {
            (Some(number), Some(name)) => format!("{name} ({number})"),
            (None, Some(name)) => name.to_string(),
            (number, None) if self.kind == LayerKind::Tiles => {
                format!("Tile {}", number.unwrap_or(0))
            }
            (number, None) => format!("Value {}", number.unwrap_or(0)),
        }
    }

    /// What `--walls` takes for it.
    fn key(&self) -> String {
        match &self.name {
            Some(name) if !name.contains([',', ';', ' ']) => name.to_string(),
            _ => self.number.unwrap_or(0).to_string(),
        }
    }
}

impl<'a> Walls<'a> {
    pub fn paint(
        source: ImportSource<'a>,
        legend: &'a Legend,
        layers: &[&Layer],
        grid: &Layer,
        is_ours: bool,
    ) -> Result<Self, Error> {
        let mut walls = Self {
            source,
            legend,
            is_ours,
            has_values: layers.iter().any(|layer| layer.kind == LayerKind::IntGrid),
            overlay: LayerStack::new(grid.size()?),
            seen: BTreeMap::new(),
            cells_painted: 0,
            too_small: 0,
            fences: Fences::new(grid.size()?.area()),
        };
        for layer in layers {
            let has_obstacles = layer
                .entity_names()?
                .iter()
                .chain(layer.value_names.values())
                .any(|name| is_named_like_obstacles(name));
            let scale = layer.cell_px() / grid.cell_px();
            let shift = [0, 1]
                .map(|axis| (layer.offset_px()[axis] - grid.offset_px()[axis]) / grid.cell_px());
            layer.each(|sort, rectangle| {
                let on_grid = Rectangle {
                    origin: [0, 1].map(|axis| rectangle.origin[axis] * scale + shift[axis]),
                    size: rectangle.size.map(|side| side * scale),
                };
                walls.add(sort, on_grid, has_obstacles)
            })?;
        }
        Ok(walls)
    }

    fn believes_names(&self) -> bool {
        !self.source.choices.has(Flag::Walls)
    }

    fn paint_of(&self, sort: &Sort, has_obstacles: bool) -> Paint {
        let name = sort.name.as_deref().unwrap_or_default();
        let usual = match sort.kind {
            _ if self.is_ours => own_paint(sort.number.unwrap_or(0)),
            _ if !self.believes_names() => Paint::Wall,
            LayerKind::IntGrid if sort.is_floor() || is_named_like_a_ladder(name) => Paint::Floor,
            LayerKind::Entities | LayerKind::Tiles
                if has_obstacles && !is_named_like_obstacles(name) =>
            {
                Paint::Floor
            }
            _ => Paint::Wall,
        };
        self.legend.paint_named(sort.number, name, usual)
    }

    fn add(&mut self, sort: Sort, rectangle: Rectangle, has_obstacles: bool) -> Result<(), String> {
        let kind = sort.kind;
        let paint = match self.seen.get_mut(&sort) {
            Some(seen) => {
                seen.count += 1;
                seen.paint
            }
            None => {
                let paint = self.paint_of(&sort, has_obstacles);
                if self.seen.len() < MOST_SORTS {
                    self.seen.insert(sort, Seen { count: 1, paint });
                }
                paint
            }
        };
        // Only values say what is floor. A tile or an entity that is no wall leaves the cell as it is.
        if paint == Paint::Floor && kind != LayerKind::IntGrid {
            return Ok(());
        }
        let Rectangle {
            origin: [x, y],
            size: [width, height],
        } = rectangle;
        let size = self.overlay.size();
        let columns = clipped(centres_between(x, x + width), size.width);
        let rows = clipped(centres_between(y, y + height), size.height);
        let covers_a_centre = !rows.is_empty() && !columns.is_empty();
        let corners = [
            [x, y],
            [x + width, y],
            [x + width, y + height],
            [x, y + height],
        ];
        let may_be_fence = kind == LayerKind::Entities && paint == Paint::Wall;
        match may_be_fence
            .then(|| middle_line(corners, covers_a_centre))
            .flatten()
        {
            Some(line) => self.cells_painted += self.fences.add(&line)?,
            None => {
                self.too_small += usize::from(kind == LayerKind::Entities && !covers_a_centre);
                self.cells_painted += (rows.len() * columns.len().max(1)) as u64;
                rows.for_each(|y| self.overlay.put(y, columns.clone(), paint));
            }
        }
        if self.cells_painted > MAX_FOOTPRINTS {
            return Err("the layers add up to more than the limit of 2^28 cells".to_owned());
        }
        Ok(())
    }

    fn unset_paint(&self) -> Paint {
        if !self.has_values {
            return Paint::Floor;
        }
        let has_floor =
            !self.is_ours && self.believes_names() && self.seen.keys().any(Sort::is_floor);
        self.legend
            .paint(0, if has_floor { Paint::Wall } else { Paint::Floor })
    }

    /// The names of the entities that were made wall or tunnel.
    pub fn wall_entities(&self) -> BTreeSet<Text> {
        let seen = self.seen.iter();
        let walls = seen
            .filter(|(sort, seen)| sort.kind == LayerKind::Entities && seen.paint != Paint::Floor);
        walls.filter_map(|(sort, _)| sort.name.clone()).collect()
    }

    /// What the values of one of its IntGrid layers are.
    pub fn meanings(&self, layer: &Layer) -> Meanings {
        Meanings::new(&layer.values, self.unset_paint(), |value| {
            let sort = Sort {
                kind: LayerKind::IntGrid,
                number: Some(value.number),
                name: value.name.clone(),
            };
            self.paint_of(&sort, false)
        })
    }

    /// `"walls", 3 and unset cells`: all that was made of one paint.
    fn made(&self, paint: Paint) -> Vec<String> {
        let mut parts = Vec::new();
        let mut values = Vec::new();
        let mut tiles = Vec::new();
        for (sort, _) in self.seen.iter().filter(|(_, seen)| seen.paint == paint) {
            match &sort.name {
                Some(name) => parts.push(quoted(name).to_string()),
                None if sort.kind == LayerKind::Tiles => tiles.extend(sort.number),
                None => values.extend(sort.number),
            }
        }
        parts.dedup();
        for (noun, numbers) in [("value", values), ("tile", tiles)] {
            if !numbers.is_empty() {
                let ending = if numbers.len() == 1 { "" } else { "s" };
                parts.push(format!("{noun}{ending} {}", spans(numbers)));
            }
        }
        if self.unset_paint() == paint && self.overlay.unset_cells() > 0 {
            parts.push("unset cells".to_owned());
        }
        parts
    }

    fn list(&self) {
        self.source.list(|contents| {
            contents.separator = ",";
            if self.has_values {
                contents.values.push(Value {
                    key: "0".to_owned(),
                    label: "Unset".to_owned(),
                    count: self.overlay.unset_cells(),
                    paint: self.unset_paint(),
                });
            }
            for (sort, seen) in &self.seen {
                contents.values.push(Value {
                    key: sort.key(),
                    label: sort.label(),
                    count: seen.count,
                    paint: seen.paint,
                });
            }
        });
    }

    /// Why these are the walls, where no flag says so.
    fn why(&self) -> Option<&'static str> {
        let is_named = |sort: &Sort| sort.name.as_deref().is_some_and(is_named_like_obstacles);
        let mut walls = self
            .seen
            .iter()
            .filter(|(_, seen)| seen.paint == Paint::Wall);
        if self.is_ours || !self.believes_names() {
            None
        } else if self.unset_paint() == Paint::Wall {
            Some("a value is named like floor, so the rest is assumed to be wall")
        } else if walls.all(|(sort, _)| is_named(sort)) {
            None
        } else {
            Some("assumed, as what is set is wall unless it is named like floor or a ladder")
        }
    }

    /// `origin` is what the reading says before the walls.
    pub fn into_reading(self, origin: &str) -> Result<Reading, Error> {
        self.list();
        let walls = match self.made(Paint::Wall) {
            _ if self.is_ours => "1".to_owned(),
            parts if parts.is_empty() => "nothing".to_owned(),
            parts => parts.join(", "),
        };
        let floor = self.made(Paint::Floor);
        let why = self.why();
        let unset_paint = self.unset_paint();
        let how = format!("{origin}, {}", self.legend.phrase(&walls));
        let mut reading = Reading::new(self.source, self.overlay.finish(unset_paint), how);
        if let Some(why) = why {
            reading.note(why);
        }
        if !floor.is_empty() && !self.is_ours {
            reading.note(format!("floor = {}", listing(floor)));
        }
        if self.too_small > 0 {
            reading.note(format!(
                "no cell's centre is in {}",
                count(self.too_small, "object")
            ));
        }
        self.fences.put_up(self.source, &mut reading)?;
        Ok(reading)
    }
}
