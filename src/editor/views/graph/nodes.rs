//! The nodes of the graph. Each shows its room's name, shape, tags and keys.

use egui::{
    Align2, CursorIcon, FontId, Painter, Rect, Response, Sense, Shape, Stroke, StrokeKind, Ui,
    Vec2, pos2, vec2,
};

use super::picture::Scene;
use crate::editor::commands::ViewContext;
use crate::editor::views::markers;
use crate::editor::widgets::{self, icons, style};
use hedgerow_core::level::{Level, MarkerKind, Room, RoomIndex};
use hedgerow_core::words::capitalised;
use hedgerow_document::document::Picked;
use hedgerow_document::document::edits::rooms;

/// Below this zoom, a node has only its name.
const LEAST_ZOOM_FOR_DETAILS: f32 = 0.62;
const LEAST_ZOOM_FOR_NAMES: f32 = 0.19;
const MOST_BADGES: usize = 3;
const PORT_SIDE: f32 = 14.0;

/// What the pointer can take hold of on one node.
pub struct NodeHandles {
    pub room: RoomIndex,
    pub body: Response,
    /// The dot that a link is dragged out of.
    pub port: Response,
}

/// Draws the nodes that are in view.
pub fn ui(ui: &mut Ui, cx: &ViewContext, scene: &Scene) -> Vec<NodeHandles> {
    let level = cx.level();
    let selected = match &scene.derived {
        Some(derived) if !cx.tools().selection.is_empty() => {
            rooms::within(&derived.report.generated, &cx.tools().selection)
        }
        _ => Vec::new(),
    };
    let mut handles = Vec::new();
    for ((index, room), &rect) in level.indexed_rooms().zip(&scene.nodes) {
        let id = ui.scope_id().with(("node", &room.id));
        if !ui.clip_rect().expand(40.0).intersects(rect) && !ui.ctx().is_being_dragged(id) {
            continue;
        }
        let mut body = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
        body.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Node {}", room.label()))
        });
        // On a small node the dot must leave the middle to be clicked.
        let overlap = (rect.height() / 5.0).min(PORT_SIDE / 2.0);
        let port_middle = rect.center_bottom() + vec2(0.0, PORT_SIDE / 2.0 - overlap);
        let port_rect = Rect::from_center_size(port_middle, Vec2::splat(PORT_SIDE));
        let port = ui
            .interact(port_rect, id.with("port"), Sense::DRAG)
            .on_hover_cursor(CursorIcon::Crosshair);
        port.widget_info(|| {
            egui::WidgetInfo::labeled(
                egui::Role::Button,
                true,
                format!("Link from {}", room.label()),
            )
        });

        let node = Node {
            cx,
            room,
            index,
            rect,
            zoom: scene.camera.zoom,
            landmarks: landmarks(level, room),
        };
        let is_picked = cx.tools().picked == Picked::Room(room.id.clone());
        let is_absent = scene
            .derived
            .as_ref()
            .is_some_and(|derived| derived.report.layout().placed(index).is_absent());
        node.paint_plate(ui, is_picked, selected.contains(&index), is_absent);
        node.paint_contents(ui);
        if is_picked || body.hovered() || port.hovered() {
            let radius = if port.hovered() { 6.0 } else { 4.5 };
            ui.painter()
                .circle(port_rect.center(), radius, style::SKY, (1.0, style::INK));
        }
        // A tooltip that is open would stay over a dialog.
        if !cx.facts.has_dialog {
            body = body.on_hover_ui(|ui| node.tip_ui(ui, is_absent));
        }
        handles.push(NodeHandles {
            room: index,
            body,
            port: port
                .on_hover_text("Drag to a room to link them, or to empty space for a new room."),
        });
    }
    handles
}

/// The start, the exit and the keys that a room is given.
fn landmarks<'a>(level: &'a Level, room: &Room) -> Vec<&'a MarkerKind> {
    const MOST_SEARCHED: usize = 2000;
    let markers = level.graph.markers.iter().take(MOST_SEARCHED);
    let own = markers.filter(|marker| marker.place.room() == Some(&room.id));
    own.filter(|marker| marker.is_essential())
        .map(|marker| &marker.kind)
        .collect()
}

struct Node<'a> {
    cx: &'a ViewContext<'a>,
    room: &'a Room,
    index: RoomIndex,
    rect: Rect,
    zoom: f32,
    landmarks: Vec<&'a MarkerKind>,
}

impl Node<'_> {
    /// An optional room has a broken rim, and is hollow on a seed that leaves it out.
    fn paint_plate(&self, ui: &Ui, is_picked: bool, is_selected: bool, is_absent: bool) {
        let painter = ui.painter();
        let visuals = ui.visuals();
        let rect = self.rect;
        let fill = if is_absent {
            style::backdrop(ui)
        } else if visuals.dark_mode {
            visuals.widgets.inactive.bg_fill
        } else {
            visuals.extreme_bg_color
        };
        painter.rect_filled(rect, 4, fill);
        let (stripe, _) = rect.split_left_right_at_x(rect.left() + 4.0);
        painter.rect_filled(stripe, 2, style::hue(self.index.index()));
        if self.room.chance.is_some() {
            let corners = [
                rect.left_top(),
                rect.right_top(),
                rect.right_bottom(),
                rect.left_bottom(),
            ];
            painter.extend(Shape::dashed_line(
                &corners,
                Stroke::new(1.0, visuals.text_color()),
                4.0,
                3.0,
            ));
        }
        if is_picked || is_selected {
            let colour = if is_picked {
                style::picked(ui)
            } else {
                style::SKY
            };
            painter.rect_stroke(rect, 4, (2.0, colour), StrokeKind::Outside);
        }
    }

    fn paint_contents(&self, ui: &Ui) {
        if self.zoom < LEAST_ZOOM_FOR_NAMES {
            return;
        }
        let inside = Rect::from_min_max(
            self.rect.min + vec2(8.0, 2.0),
            self.rect.max - vec2(3.0, 2.0),
        );
        let visuals = ui.visuals();
        self.paint_badges(ui.painter());
        let line = |fraction: f32, text: &str, size: f32, colour| {
            let middle = pos2(inside.center().x, egui::lerp(inside.y_range(), fraction));
            let room = Rect::from_center_size(middle, inside.size());
            widgets::paint_line(ui.painter(), room, Align2::LEFT_CENTER, text, size, colour);
        };
        let name_size = (13.0 * self.zoom).round().max(10.0);
        if self.zoom < LEAST_ZOOM_FOR_DETAILS {
            let space = inside
                .with_min_x(self.rect.left() + 5.0)
                .with_max_x(self.rect.right());
            paint_short_name(ui, space, self.room.label(), name_size);
            return;
        }
        let small = (10.5 * self.zoom).round().max(9.0);
        let extras = self.extras();
        if extras.is_empty() || self.zoom < 0.8 {
            line(
                0.28,
                self.room.label(),
                name_size,
                visuals.strong_text_color(),
            );
            let details = [self.shape_text(), extras].join("  ");
            line(0.75, details.trim_end(), small, visuals.weak_text_color());
        } else {
            line(
                0.19,
                self.room.label(),
                name_size,
                visuals.strong_text_color(),
            );
            line(0.54, &self.shape_text(), small, visuals.weak_text_color());
            line(0.85, &extras, small, visuals.weak_text_color());
        }
    }

    /// On the top edge, from the right: its landmarks, and a pin if it does not float.
    fn paint_badges(&self, painter: &Painter) {
        let side = (20.0 * self.zoom).max(11.0);
        let lift = if self.zoom < LEAST_ZOOM_FOR_DETAILS {
            0.3
        } else {
            0.1
        };
        let mut badge = Rect::from_center_size(
            self.rect.right_top() + vec2(-0.6 * side, -lift * side),
            Vec2::splat(side),
        );
        for kind in self.landmarks.iter().take(MOST_BADGES) {
            painter.circle_filled(badge.center(), 0.56 * side, style::INK);
            markers::paint_kind(painter, self.cx, kind, badge);
            badge = badge.translate(vec2(-side - 2.0, 0.0));
        }
        if self.room.at.is_some() {
            painter.circle_filled(badge.center(), 0.45 * side, style::INK);
            icons::PIN.paint(painter, badge.shrink(0.18 * side), style::CHALK);
        }
    }

    fn shape_text(&self) -> String {
        let text = match self.room.shape.prefab_name() {
            Some(name) if self.cx.kit().named(name).len() > 1 => format!("Any {name}"),
            Some(name) => format!("Prefab {name}"),
            None => capitalised(self.room.shape.kind().name()),
        };
        match self.room.chance {
            Some(chance) => format!("{}% {text}", f32::from(chance.0) / 10.0),
            None => text,
        }
    }

    /// Its keys and tags.
    fn extras(&self) -> String {
        let keys = self
            .landmarks
            .iter()
            .filter_map(|kind| kind.name())
            .map(|name| format!("{name} key"));
        let tags = self.room.tags.iter().map(|tag| format!("#{tag}"));
        keys.chain(tags).collect::<Vec<_>>().join(" ")
    }

    fn tip_ui(&self, ui: &mut Ui, is_absent: bool) {
        ui.strong(widgets::brief(self.room.label()));
        ui.label(format!(
            "{}  {}",
            self.shape_text(),
            widgets::brief(&self.extras())
        ));
        if is_absent {
            ui.label("This seed leaves it out.");
        }
        ui.weak(
            "Drag it onto a room to link them, or elsewhere to move it. Double-click to rename.",
        );
    }
}

/// A name that is cut short keeps the number at its end, which tells "Fight 2" from "Fight 3".
fn paint_short_name(ui: &Ui, space: Rect, name: &str, size: f32) {
    let painter = ui.painter();
    let colour = ui.visuals().strong_text_color();
    let width_of = |text: &str| {
        let font = FontId::proportional(size);
        painter
            .layout_no_wrap(widgets::brief(text), font, colour)
            .size()
            .x
    };
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let number = &name[stem.len()..];
    if width_of(name) <= space.width() || number.is_empty() || number.len() > 3 {
        return widgets::paint_line(painter, space, Align2::LEFT_CENTER, name, size, colour);
    }
    let (left, right) = space.split_left_right_at_x(space.right() - width_of(number) - 2.0);
    widgets::paint_line(
        painter,
        left,
        Align2::LEFT_CENTER,
        stem.trim_end(),
        size,
        colour,
    );
    widgets::paint_line(painter, right, Align2::LEFT_CENTER, number, size, colour);
}
