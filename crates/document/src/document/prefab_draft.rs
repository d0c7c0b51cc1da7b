//! A prefab as a level, so that it is painted with the same canvas and tools.
//!
//! The *draft* has the prefab in the middle of a larger map. Floor and wall are paint, and what is
//! no part of the prefab is Blank. Sockets and cells left to chance are a layer of signs. Its
//! one room stands for `Inside`. The prefab is whatever rectangle the drawing covers.

use super::edits::kit;
use super::{Material, Region, signs};
use hedgerow_core::grid::{Area, Cell, Mapping, Size, Turn};
use hedgerow_core::layout::Layout;
use hedgerow_core::level::{
    Kit, LayerKind, LayerList, Level, MarkerPlace, Paint, Prefab, PrefabCell, PrefabPaint, Room,
    Shape, ShapeKind, Text,
};

/// The id of a draft's room, which recovery copies hold.
const INSIDE: &str = "this prefab";
/// The cells left free on each side, to paint on.
const MARGIN: i32 = 5;

/// A prefab that is being painted. Cheap to copy.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft(Level);

impl Draft {
    /// The draft of a prefab of `owner`'s kit.
    pub fn of(prefab: &Prefab, owner: &Level) -> Self {
        let drawing = prefab.paint.size();
        let mut level = Level::blank(drawing.area().grown(MARGIN).size());
        level.settings.name = prefab.id.clone();
        level.settings.looks.theme = owner.settings.looks.theme.clone();
        level.use_kit_of(owner);
        level.layers.list.add(LayerKind::Signs);
        level
            .graph
            .rooms
            .push(Room::new(INSIDE.into(), None, ShapeKind::Cave.new_shape()));
        let mapping = Mapping {
            from: drawing.area(),
            to: Cell::new(MARGIN, MARGIN),
            turn: Turn::default(),
        };
        for cell in drawing.area().cells() {
            let at = mapping.cell(cell);
            match prefab.paint.get(cell) {
                PrefabCell::Nothing => {}
                PrefabCell::Floor => level.layers.paint.set(at, Paint::Floor),
                PrefabCell::Wall => level.layers.paint.set(at, Paint::Wall),
                sign => Material::Sign(sign).put(&mut level, &Area::of(at).into()),
            }
        }
        let size = level.size();
        level.layers.list.copy_from(
            &prefab.layers,
            &drawing.area().into(),
            mapping,
            size,
            |kind| *kind != LayerKind::Signs,
        );
        level.graph.markers = prefab.markers.clone();
        level.graph.markers.edit_all(|marker| {
            marker.place = match marker.place.cell() {
                Some(cell) => mapping.cell(cell).into(),
                None => inside(),
            };
        });
        Self(level)
    }

    /// The draft that the tools are working on. None for any other level, since only a draft has a layer of signs.
    pub fn in_level(level: &Level) -> Option<Self> {
        signs::can_be_in(&level.layers).then(|| Self(level.clone()))
    }

    /// What the tools work on.
    pub fn level(&self) -> &Level {
        &self.0
    }

    pub fn into_level(self) -> Level {
        self.0
    }

    pub fn to_text(&self) -> String {
        self.0.to_text() + &signs::as_comments(&self.0.layers)
    }

    /// Reads what [`Self::to_text`] wrote. The kit is not in the text.
    pub fn from_text(text: &str) -> Result<Self, String> {
        let mut level = Level::parse_unresolved(text).map_err(|error| error.to_string())?;
        if level.graph.rooms.len() != 1 || level.room(INSIDE).is_none() {
            return Err("it is a level, and no drawing".to_owned());
        }
        signs::read(&mut level.layers, text);
        Ok(Self(level))
    }

    /// Its sockets and its cells that are left to chance, in row order.
    pub fn signs(&self) -> impl Iterator<Item = (Cell, PrefabCell)> {
        signs::all(&self.0.layers)
    }

    /// The rectangle that its prefab has.
    pub fn bounds(&self) -> Area {
        let painted = self.0.size().area().cells();
        let painted = painted.filter(|&cell| self.0.layers.paint.get(cell) != Some(Paint::Blank));
        let on_paint = self.0.layers.list.cells();
        let markers = self
            .0
            .graph
            .markers
            .iter()
            .filter_map(|marker| marker.place.cell());
        Area::around(painted.chain(on_paint).chain(markers))
    }

    /// `prefab` with the draft's paint, layers and markers.
    pub fn redrawn(&self, prefab: &Prefab) -> Result<Prefab, String> {
        let area = self.bounds();
        let mapping = Mapping::to_corner(area);
        let cell = |cell| {
            let at = mapping.inverse().cell(cell);
            signs::at(&self.0.layers, at).unwrap_or(match self.0.layers.paint.get(at) {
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
        let mut redrawn = Prefab {
            paint: PrefabPaint::from_fn(area.size(), cell)?,
            layers: LayerList::default(),
            markers: self.0.graph.markers.clone(),
            ..prefab.clone()
        };
        redrawn.layers.copy_from(
            &self.0.layers.list,
            &area.into(),
            mapping,
            area.size(),
            |_| true,
        );
        redrawn.markers.edit_all(|marker| {
            marker.place = match marker.place.cell() {
                Some(cell) => mapping.cell(cell).into(),
                None => MarkerPlace::Inside,
            };
        });
        Ok(redrawn)
    }

    /// The draft as it is generated for the canvas: its room has all of its floor.
    pub fn shown(&self) -> Level {
        let cells = self.0.size().area().cells();
        let mut floor: Vec<Cell> = cells
            .filter(|&cell| self.0.layers.paint.get(cell) == Some(Paint::Floor))
            .collect();
        if floor.is_empty() {
            floor.push(Cell::default());
        }
        let mut level = self.0.clone();
        let room = level.graph.rooms.edit(0);
        *room = Room::painted(INSIDE.into(), &floor);
        room.name = Some(self.0.settings.name.clone());
        level
    }

    /// The cells that are no part of its prefab, since its floor is kept in one piece.
    pub fn stray_floor(&self, layout: &Layout) -> Region {
        let cells = self.0.size().area().cells();
        cells
            .filter(|&cell| layout.room_at(cell).is_some_and(|room| room.is_hall()))
            .collect()
    }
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
    level.definitions.prefabs.push(Prefab {
        weight: 1,
        ..prefab.clone()
    });
    let mut room = Room::new(
        prefab.id.clone(),
        Some(Cell::new(1, 1)),
        Shape::prefab(prefab.id.clone()),
    );
    room.turn = Some(turn);
    level.graph.rooms.push(room);
    kit::bring_missing(&mut level, kit, kit::needs_of_prefab(prefab));
    level
}
