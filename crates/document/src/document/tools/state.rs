//! What the tools keep from one gesture to the next.

use super::gestures::{Aim, Gesture, LinkDrag, Pasting, Tracing};
use super::{MapPoint, MarkerPlacing, Snap, Tool};
use crate::document::choices::AnyRole;
use crate::document::{Dice, EditLayers, Figure, Material, Mirror, Picked, Region, TileBox, signs};
use hedgerow_core::grid::Cell;
use hedgerow_core::layout::{Layout, PlacedMarker};
use hedgerow_core::level::{DoorKind, Kit, Level, MarkerKind, MarkerShape, Paint, ShapeKind, Text};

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
    pub zone_shape: MarkerShape,
    /// The classes of the next path and of the next zone.
    pub classes: [Text; 2],
    pub snap: Snap,
    /// What a form has asked the next click to choose.
    pub aim: Option<Aim>,
    pub tiles: TileBox,
    /// Whether dragging a room keeps all others where this seed has them.
    pub holds_other_rooms: bool,
    pub layers: EditLayers,
    /// Whether the whole map is one room, which has no use for rooms, links, doors or tunnels.
    pub is_one_room: bool,
    /// Whether the level is the draft of a pattern, which has no cells of its own to work on.
    pub is_pattern: bool,
    pub picked: Picked,
    /// Which `Any` is looked at, where what is picked has two.
    pub any_role: AnyRole,
    /// The one marker of a rule or a prefab that was last clicked.
    pub drawn: Option<PlacedMarker>,
    pub selection: Region,
    /// The ids of the rooms that were last selected as nodes of the graph, with the selection that this gave.
    nodes: (Vec<Text>, Region),
    /// The spot that "Why?" was asked of.
    pub asked: Option<MapPoint>,
    pub dice: Dice,
    pub(super) last_point: Option<Cell>,
    pub(super) gesture: Option<Gesture>,
    pub(super) pasting: Option<Pasting>,
    pub(super) tracing: Option<Tracing>,
    /// What was picked and selected before the gesture, for when it is cancelled.
    pub(super) before: (Picked, Region),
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
            zone_shape: MarkerShape::Path,
            classes: ["path".into(), "trigger".into()],
            snap: Snap::Cells,
            aim: None,
            tracing: None,
            layers: EditLayers::default(),
            is_one_room: false,
            is_pattern: false,
            picked: Picked::Nothing,
            any_role: AnyRole::default(),
            drawn: None,
            tiles: TileBox::default(),
            holds_other_rooms: false,
            selection: Region::default(),
            nodes: Default::default(),
            asked: None,
            dice,
            last_point: None,
            gesture: None,
            pasting: None,
            before: Default::default(),
        }
    }

    /// Whether a gesture, a paste or a line that is being drawn holds the document's open step.
    pub fn is_busy(&self) -> bool {
        self.gesture.is_some() || self.follows_pointer()
    }

    /// Whether something goes along with the pointer while no button is down.
    pub fn follows_pointer(&self) -> bool {
        self.pasting.is_some() || self.tracing.is_some()
    }

    /// The class of the next path or zone.
    pub fn zone_class(&self) -> &Text {
        &self.classes[usize::from(self.zone_shape.is_zone())]
    }

    /// The marker of a rule or a prefab that is picked, for as long as a layout has it.
    pub fn picked_drawn(&self, layout: &Layout) -> Option<&PlacedMarker> {
        self.drawn.as_ref().filter(|placed| {
            let picked = if placed.is_of_prefab {
                Picked::Nothing
            } else {
                Picked::Marker(placed.index)
            };
            self.picked == picked && layout.markers().contains(placed)
        })
    }

    pub fn select_nodes(&mut self, ids: Vec<Text>, cells: Region) {
        self.selection = cells.clone();
        self.nodes = (ids, cells);
    }

    /// The rooms whose nodes gave the selection, if any did. The cells cannot tell, since a seed may leave a room out.
    pub fn selected_nodes(&self) -> Option<&[Text]> {
        let (ids, cells) = &self.nodes;
        (!cells.is_empty() && *cells == self.selection).then_some(ids)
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
        self.tracing = None;
        self.aim = None;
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
        self.zone_shape = other.zone_shape;
        self.classes = other.classes.clone();
        self.snap = other.snap;
        self.tiles = other.tiles.for_another_level();
        self.holds_other_rooms = other.holds_other_rooms;
    }

    /// Puts down a tool or a material that came from another level and means nothing in this one.
    pub fn suit(&mut self, level: &Level, kit: &Kit) {
        if self.is_one_room && matches!(self.tool, Tool::Room | Tool::Link | Tool::Door) {
            self.tool = Tool::Brush;
        }
        if self.is_pattern {
            if !self.tool.is_for_patterns() {
                self.tool = Tool::Link;
            }
            if self.marker_placing == MarkerPlacing::OnCell {
                self.marker_placing = MarkerPlacing::InRoom;
            }
        }
        let is_of_use = match &self.material {
            Material::Paint(paint) => !(self.is_one_room && *paint == Paint::Tunnel),
            Material::Ground(name) => kit.ground_index(name).is_some(),
            Material::Sign(_) => signs::can_be_in(&level.layers),
            Material::NoGround | Material::NoSign => true,
        };
        if !is_of_use {
            self.material = Material::Paint(Paint::Floor);
        }
    }

    pub fn link_drag(&self) -> Option<&LinkDrag> {
        match &self.gesture {
            Some(Gesture::Link(gesture)) => Some(&gesture.drag),
            Some(Gesture::Wire(gesture)) => Some(&gesture.drag),
            _ => None,
        }
    }
}
