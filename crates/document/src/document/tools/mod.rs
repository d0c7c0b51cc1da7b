//! The tools.
//!
//! One driver, [`Tools`], turns presses, drags and releases into gestures, and each tool's file
//! turns its gesture into edits. A gesture shapes the document's open step as the pointer moves, so
//! the release commits exactly what was shown, as one step of history.

mod doors;
mod links;
mod markers;
mod painting;
mod rooms;
mod selecting;

pub use doors::nearest_border;
pub use links::LinkDrag;
pub use markers::MarkerPlacing;
pub use rooms::{Handle, handles};

use super::edits::kit::KitItem;
use super::edits::links::Ends;
use super::{
    Dice, Document, EditLayer, Figure, How, Layers, Material, Mirror, Region, prefab_draft,
};
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::Generated;
use hedgerow_core::level::{
    DoorKind, DoorPlace, Fault, Kit, Level, MarkerKind, Paint, ShapeKind, Text,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Eraser,
    Line,
    Shape,
    Fill,
    Pick,
    Select,
    Wand,
    Room,
    Link,
    Door,
    Marker,
    Why,
}

impl Tool {
    pub fn paints(self) -> bool {
        matches!(
            self,
            Tool::Brush | Tool::Eraser | Tool::Line | Tool::Shape | Tool::Fill
        )
    }
}

/// A point of the map, counted in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MapPoint {
    pub x: f32,
    pub y: f32,
}

impl MapPoint {
    pub fn middle_of(cell: Cell) -> Self {
        Self {
            x: cell.x as f32 + 0.5,
            y: cell.y as f32 + 0.5,
        }
    }

    /// Held to a few maps' widths, so that no line is absurdly long.
    pub fn cell(self) -> Cell {
        let whole = |at: f32| at.floor().clamp(-16_384.0, 16_384.0) as i32;
        Cell::new(whole(self.x), whole(self.y))
    }
}

/// How the pointer went down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Press {
    pub spot: MapPoint,
    /// With the right button.
    pub erase: bool,
    pub shift: bool,
    pub alt: bool,
    /// How near to a handle counts as on it, in cells.
    pub reach: f32,
}

/// What the inspector shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Picked {
    #[default]
    Nothing,
    Room(Text),
    Door(DoorPlace),
    Link(Ends),
    Marker(usize),
    Patch(usize),
    Kit(KitItem),
}

/// What a tool works on.
pub struct ToolContext<'a> {
    pub document: &'a mut Document,
    /// The layout on screen. On a large map it may be a few edits old, or not there yet.
    pub generated: Option<&'a Generated>,
}

impl ToolContext<'_> {
    fn level(&self) -> &Level {
        self.document.level()
    }

    fn redraft(&mut self, label: &'static str, edit: impl FnOnce(&mut Level)) -> ToolResult {
        self.document.apply(label, How::Redraft, edit)
    }

    fn commit(&mut self, label: &'static str, edit: impl FnOnce(&mut Level)) -> ToolResult {
        self.document.apply(label, How::Commit, edit)
    }

    /// The id of the listed room that has a cell on screen.
    fn room_id_at(&self, cell: Cell) -> Option<Text> {
        let room = self.generated?.layout.room_at(cell)?;
        Some(self.level().room(&room.id())?.id.clone())
    }
}

type ToolResult = Result<(), Fault>;

/// What is going on between a press and its release.
enum Gesture {
    Paint(painting::PaintGesture),
    Select(selecting::SelectGesture),
    Room(rooms::RoomGesture),
    Link(Box<links::LinkGesture>),
    Door(doors::DoorGesture),
    Marker(markers::MarkerGesture),
}

/// The tool in hand, with its settings and what is selected.
pub struct Tools {
    pub tool: Tool,
    pub material: Material,
    /// The ground that was last painted with.
    pub ground: Text,
    pub brush: i32,
    pub figure: Figure,
    pub mirror: Mirror,
    pub room_kind: ShapeKind,
    /// The shape of the rooms that the link tool and the graph add.
    pub linked_kind: ShapeKind,
    /// The id or tag that a new prefab room asks for.
    pub prefab: Text,
    /// Whether the room tool's next drag gives the picked room its `within`.
    pub ranging: bool,
    pub door_kind: DoorKind,
    pub marker_kind: MarkerKind,
    pub marker_placing: MarkerPlacing,
    pub layers: Layers,
    pub picked: Picked,
    pub selection: Region,
    /// The spot that "Why?" was asked of.
    pub asked: Option<MapPoint>,
    pub dice: Dice,
    last_point: Option<Cell>,
    gesture: Option<Gesture>,
    pasting: Option<selecting::Pasting>,
    /// What was picked and selected before the gesture, for when it is cancelled.
    before: (Picked, Region),
}

impl Tools {
    pub const MAX_BRUSH: i32 = 64;

    pub fn new(dice: Dice) -> Self {
        Self {
            tool: Tool::Brush,
            material: Material::Paint(Paint::Floor),
            ground: "water".into(),
            brush: 1,
            figure: Figure::default(),
            mirror: Mirror::default(),
            room_kind: ShapeKind::Cave,
            linked_kind: ShapeKind::Rect,
            prefab: "".into(),
            ranging: false,
            door_kind: DoorKind::Door,
            marker_kind: MarkerKind::Start,
            marker_placing: MarkerPlacing::OnCell,
            layers: Layers::default(),
            picked: Picked::Nothing,
            selection: Region::default(),
            asked: None,
            dice,
            last_point: None,
            gesture: None,
            pasting: None,
            before: Default::default(),
        }
    }

    /// Whether a gesture or a paste holds the document's open step.
    pub fn is_busy(&self) -> bool {
        self.gesture.is_some() || self.pasting.is_some()
    }

    pub fn is_pasting(&self) -> bool {
        self.pasting.is_some()
    }

    /// Forgets all that belongs to one level.
    pub fn clear(&mut self) {
        self.picked = Picked::Nothing;
        self.selection = Region::default();
        self.asked = None;
        self.ranging = false;
        self.last_point = None;
        self.gesture = None;
        self.pasting = None;
    }

    /// Takes up the tool that is in hand on another level, with its settings.
    pub fn take_settings_from(&mut self, other: &Tools) {
        self.tool = other.tool;
        self.material = other.material.clone();
        self.ground = other.ground.clone();
        self.brush = other.brush;
        self.figure = other.figure;
        self.mirror = other.mirror;
        self.room_kind = other.room_kind;
        self.linked_kind = other.linked_kind;
        self.prefab = other.prefab.clone();
        self.door_kind = other.door_kind.clone();
        self.marker_kind = other.marker_kind.clone();
        self.marker_placing = other.marker_placing;
    }

    /// Puts down a tool or a material that came from another level and means nothing in this one.
    pub fn suit(&mut self, level: &Level, kit: &Kit) {
        let is_draft = prefab_draft::is_draft(level);
        if is_draft && matches!(self.tool, Tool::Room | Tool::Link | Tool::Door) {
            self.tool = Tool::Brush;
        }
        let is_of_use = match &self.material {
            Material::Paint(paint) => !(is_draft && *paint == Paint::Tunnel),
            Material::Ground(name) => kit.ground_index(name).is_some(),
            Material::Sign(_) => is_draft,
            Material::NoGround | Material::NoSign => true,
        };
        if !is_of_use {
            self.material = Material::Paint(Paint::Floor);
        }
    }

    pub fn press(&mut self, context: &mut ToolContext, press: Press) -> ToolResult {
        if self.pasting.is_some() {
            return self.drop_paste(context, press);
        }
        if self.gesture.is_some() {
            return Ok(());
        }
        context.document.finish();
        self.before = (self.picked.clone(), self.selection.clone());
        self.gesture = self.begin(context, press)?;
        self.drag(context, press.spot)
    }

    /// None if the press is all that there is to do.
    fn begin(&mut self, context: &mut ToolContext, press: Press) -> Result<Option<Gesture>, Fault> {
        let cell = press.spot.cell();
        let tool = if press.alt { Tool::Pick } else { self.tool };
        if let Some(layer) = self.layer_of(tool) {
            self.layers.check(layer)?;
        }
        Ok(match tool {
            Tool::Pick => {
                self.pick_paint(context.level(), cell);
                None
            }
            Tool::Why => {
                let asks = !press.erase && context.level().size().contains(cell);
                self.asked = asks.then_some(press.spot);
                None
            }
            Tool::Select | Tool::Wand => Some(Gesture::Select(selecting::begin(self, press))),
            Tool::Room => rooms::begin(self, context, press)?.map(Gesture::Room),
            Tool::Link => {
                links::begin(self, context, press)?.map(|link| Gesture::Link(Box::new(link)))
            }
            Tool::Door => doors::begin(self, context, press)?.map(Gesture::Door),
            Tool::Marker => markers::begin(self, context, press)?.map(Gesture::Marker),
            Tool::Brush | Tool::Eraser | Tool::Line | Tool::Shape | Tool::Fill => Some(
                Gesture::Paint(painting::begin(self, context.generated, press)),
            ),
        })
    }

    /// What a tool changes, if that is one layer.
    fn layer_of(&self, tool: Tool) -> Option<EditLayer> {
        match tool {
            Tool::Room | Tool::Link => Some(EditLayer::Rooms),
            Tool::Door => Some(EditLayer::Doors),
            Tool::Marker => Some(EditLayer::Markers),
            _ if tool.paints() => Some(self.material.layer()),
            _ => None,
        }
    }

    pub fn link_drag(&self) -> Option<&LinkDrag> {
        match &self.gesture {
            Some(Gesture::Link(gesture)) => Some(&gesture.drag),
            _ => None,
        }
    }

    /// Follows the pointer, whether or not a button is down.
    pub fn drag(&mut self, context: &mut ToolContext, spot: MapPoint) -> ToolResult {
        let Some(mut gesture) = self.gesture.take() else {
            return self.move_paste(context, Some(spot.cell()));
        };
        let outcome = match &mut gesture {
            Gesture::Paint(gesture) => gesture.reach(self, context, spot.cell()),
            Gesture::Select(gesture) => gesture.reach(self, context, spot.cell()),
            Gesture::Room(gesture) => gesture.reach(self, context, spot.cell()),
            Gesture::Link(gesture) => gesture.reach(self, context, spot),
            Gesture::Door(gesture) => gesture.reach(self, context, spot),
            Gesture::Marker(gesture) => gesture.reach(self, context, spot.cell()),
        };
        self.gesture = Some(gesture);
        outcome
    }

    /// Commits exactly what the gesture has shown.
    pub fn release(&mut self, context: &mut ToolContext) -> ToolResult {
        let Some(gesture) = self.gesture.take() else {
            return Ok(());
        };
        let mut outcome = Ok(());
        match gesture {
            Gesture::Paint(gesture) => self.last_point = gesture.last,
            Gesture::Link(gesture) => outcome = gesture.draft(self, context),
            Gesture::Marker(gesture) => outcome = gesture.finish(context),
            _ => {}
        }
        context.document.finish();
        outcome
    }

    /// Takes back the gesture or the paste that is going on. Returns whether there was one.
    pub fn cancel(&mut self, document: &mut Document) -> bool {
        let was_busy = self.is_busy();
        if was_busy {
            document.cancel();
            self.gesture = None;
            self.pasting = None;
            (self.picked, self.selection) = std::mem::take(&mut self.before);
        }
        was_busy
    }
}
