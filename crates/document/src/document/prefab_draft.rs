//! A prefab as a level, so that it is painted with the same canvas and tools.
//!
//! The *draft* has the prefab in the middle of a larger map. Floor and wall are paint, and what is
//! no part of the prefab is Blank. Sockets and cells left to chance are a layer of signs. Its
//! one room stands for `Inside`. The prefab is whatever rectangle the drawing covers.

use super::edits::{kit, needs};
use super::{Region, signs};
use hedgerow_core::grid::{Area, Cell, Mapping, Size, Turn};
use hedgerow_core::layout::Layout;
use hedgerow_core::level::{
    Definitions, Kit, LayerList, Layers, Level, List, Marker, MarkerPlace, Paint, PaintMap, Prefab,
    PrefabCell, PrefabPaint, Room, Shape, ShapeKind, Text,
};

/// The id of a draft's room, which recovery copies hold.
const INSIDE: &str = "this prefab";
/// The cells left free on each side, to paint on.
const MARGIN: i32 = 5;

/// A prefab that is being painted: all of its tab's level that will be the prefab's. Cheap to copy.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    /// These always have a layer of signs.
    layers: Layers,
    markers: List<Marker>,
    /// What has come with a paste, and the owner's kit lacks.
    pasted: Definitions,
}

impl Draft {
    pub fn of(prefab: &Prefab) -> Self {
        let drawing = prefab.paint.size().area();
        let mapping = Mapping::to_corner(drawing.grown(MARGIN));
        let size = mapping.from.size();
        let mut layers = Layers {
            paint: PaintMap::filled(size, Paint::Blank),
            list: moved_layers(&prefab.layers, drawing, mapping, size),
        };
        let signs = layers.list.signs.get_or_insert_default();
        for cell in drawing.cells() {
            let (at, painted) = (mapping.cell(cell), prefab.paint.get(cell));
            if painted.may_be_floor() {
                layers.paint.set(at, Paint::Floor);
            } else if painted != PrefabCell::Nothing {
                layers.paint.set(at, Paint::Wall);
            }
            if painted.varies() || painted == PrefabCell::Socket {
                signs.set(at, Some(painted));
            }
        }
        Self {
            layers,
            markers: moved_markers(&prefab.markers, mapping, &inside()),
            pasted: Definitions::default(),
        }
    }

    /// The draft that the tools are working on. None for any other level, since only a draft has a layer of signs.
    pub fn in_level(level: &Level) -> Option<Self> {
        signs::can_be_in(&level.layers).then(|| Self {
            layers: level.layers.clone(),
            markers: level.graph.markers.clone(),
            pasted: level.definitions.clone(),
        })
    }

    /// What the tools work on, for a prefab of this id in `owner`'s kit.
    pub fn to_level(&self, id: &Text, owner: &Level) -> Level {
        let mut level = Level::blank(self.layers.size());
        level.settings.name = id.clone();
        level.settings.looks.theme = owner.settings.looks.theme.clone();
        level.use_kit_of(owner);
        level
            .graph
            .rooms
            .push(Room::new(INSIDE.into(), None, ShapeKind::Cave.new_shape()));
        self.clone().put_in(&mut level);
        level
    }

    /// Takes the place of the draft that the tools are working on.
    pub fn put_in(self, level: &mut Level) {
        level.layers = self.layers;
        level.graph.markers = self.markers;
        level.definitions = self.pasted;
    }

    pub fn to_text(&self) -> String {
        let level = self.to_level(&Text::default(), &Level::new_kit());
        level.to_text() + &signs::as_comments(&self.layers)
    }

    /// Reads what [`Self::to_text`] wrote.
    pub fn from_text(text: &str) -> Result<Self, String> {
        let mut level = Level::parse_unresolved(text).map_err(|error| error.to_string())?;
        if level.graph.rooms.len() == 1 && level.room(INSIDE).is_some() {
            signs::read(&mut level.layers, text);
        }
        Self::in_level(&level).ok_or_else(|| "it is a level, and no drawing".to_owned())
    }

    /// The definitions that its owner must take along with the prefab.
    pub fn pasted(&self) -> Kit {
        Kit::new(self.pasted.clone(), false)
    }

    /// Its sockets and its cells that are left to chance, in row order.
    pub fn signs(&self) -> impl Iterator<Item = (Cell, PrefabCell)> {
        signs::all(&self.layers)
    }

    /// The rectangle that its prefab has.
    pub fn bounds(&self) -> Area {
        let painted = self.layers.size().area().cells();
        let painted = painted.filter(|&cell| self.layers.paint.get(cell) != Some(Paint::Blank));
        let markers = self.markers.iter().filter_map(|marker| marker.place.cell());
        Area::around(painted.chain(markers)).union(self.layers.list.bounds())
    }

    /// `prefab` with the draft's paint, layers and markers.
    pub fn redrawn(&self, prefab: &Prefab) -> Result<Prefab, String> {
        let area = self.bounds();
        let mapping = Mapping::to_corner(area);
        let cell = |cell| {
            let at = mapping.inverse().cell(cell);
            signs::at(&self.layers, at).unwrap_or(match self.layers.paint.get(at) {
                Some(Paint::Floor | Paint::Tunnel) => PrefabCell::Floor,
                Some(Paint::Wall) => PrefabCell::Wall,
                Some(Paint::Blank) | None => PrefabCell::Nothing,
            })
        };
        if !area
            .size()
            .area()
            .cells()
            .map(cell)
            .any(PrefabCell::may_be_floor)
        {
            return Err("a prefab needs some floor".to_owned());
        }
        Ok(Prefab {
            paint: PrefabPaint::from_fn(area.size(), cell)?,
            layers: moved_layers(&self.layers.list, area, mapping, area.size()),
            markers: moved_markers(&self.markers, mapping, &MarkerPlace::Inside),
            ..prefab.clone()
        })
    }

    /// Its level as that is generated for the canvas: the room has all of the floor.
    pub fn shown_in(&self, level: &Level) -> Level {
        let cells = self.layers.size().area().cells();
        let mut floor: Vec<Cell> = cells
            .filter(|&cell| self.layers.paint.get(cell) == Some(Paint::Floor))
            .collect();
        if floor.is_empty() {
            floor.push(Cell::default());
        }
        let mut shown = level.clone();
        let room = shown.graph.rooms.edit(0);
        *room = Room::painted(INSIDE.into(), &floor);
        room.name = Some(level.settings.name.clone());
        shown
    }

    /// The cells that are no part of its prefab, since its floor is kept in one piece.
    pub fn stray_floor(&self, layout: &Layout) -> Region {
        let cells = self.layers.size().area().cells();
        cells
            .filter(|&cell| layout.room_at(cell).is_some_and(|room| room.is_hall()))
            .collect()
    }
}

/// The layers of `area` on a map of this size, with no signs. Even a tile layer that is empty comes along.
fn moved_layers(source: &LayerList, area: Area, mapping: Mapping, size: Size) -> LayerList {
    let mut layers = LayerList::default();
    layers.tiles.add_like(&source.tiles, |_| true);
    layers.copy_from(source, &area.into(), mapping, size, |_| true);
    layers
}

/// `anywhere` is the place for those that stand on no cell.
fn moved_markers(markers: &List<Marker>, mapping: Mapping, anywhere: &MarkerPlace) -> List<Marker> {
    let mut markers = markers.clone();
    markers.edit_all(|marker| {
        marker.place = match marker.place.cell() {
            Some(cell) => mapping.cell(cell).into(),
            None => anywhere.clone(),
        };
    });
    markers
}

/// The place of a draft's markers that go anywhere in the prefab.
pub fn inside() -> MarkerPlace {
    MarkerPlace::In(INSIDE.into())
}

/// A walled room to begin from.
pub fn starter(id: Text) -> Prefab {
    let size = Size::new(11, 9);
    let cell = |cell| {
        if size.area().grown(-1).contains(cell) {
            PrefabCell::Floor
        } else {
            PrefabCell::Wall
        }
    };
    Prefab::new(
        id,
        PrefabPaint::from_fn(size, cell).expect("it is within the limits"),
    )
}

/// A level that is one prefab of a kit in one turn and nothing else, for pictures of it.
pub fn exhibit(prefab: &Prefab, kit: &Kit, turn: u8) -> Level {
    let size = Turn::numbered(turn).size(prefab.paint.size());
    let mut level = Level::blank(size.area().grown(1).size());
    // An artist's room is shown as it was drawn, with its doorways open.
    let as_drawn = |cell| match (prefab.paint.get(cell), prefab.layers.drawn_for.get(cell)) {
        (PrefabCell::Socket, Some(drawn)) if drawn.kind == Paint::Floor => PrefabCell::Floor,
        (own, _) => own,
    };
    let paint = PrefabPaint::from_fn(prefab.paint.size(), as_drawn);
    level.definitions.prefabs.push(Prefab {
        weight: 1.into(),
        paint: paint.unwrap_or_else(|_| prefab.paint.clone()),
        ..prefab.clone()
    });
    let mut room = Room::new(
        prefab.id.clone(),
        Some(Cell::new(1, 1)),
        Shape::prefab(prefab.id.clone()),
    );
    room.turn = Some(turn);
    level.graph.rooms.push(room);
    kit::bring_missing(&mut level, kit, needs::of_prefab(prefab));
    level
}
