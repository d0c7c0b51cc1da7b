//! The nodes of the rooms. Each shows its room's name, shape, tags and keys.

use egui::{Align2, CursorIcon, FontId, Painter, Rect, Response, Sense, Ui, Vec2, pos2, vec2};

use super::picture::Scene;
use super::plates::{Plate, Standing};
use crate::editor::commands::ViewContext;
use crate::editor::views::markers;
use crate::editor::widgets::{self, icons, plan_words, style};
use hedgerow_core::level::{Graph, MarkerKind, Room, RoomIndex};
use hedgerow_core::words::capitalised;
use hedgerow_document::document::edits::rooms;
use hedgerow_document::document::{Picked, choices};

/// Below this zoom, a node has only its name.
const LEAST_ZOOM_FOR_DETAILS: f32 = 0.62;
const LEAST_ZOOM_FOR_NAMES: f32 = 0.19;
const MOST_BADGES: usize = 3;
const PORT_SIDE: f32 = 14.0;

/// What the pointer can take hold of on one node.
pub struct NodeHandles {
    pub room: RoomIndex,
    pub body: Response,
    /// The dot that a link is dragged out of. A seed's own rooms have none.
    pub port: Option<Response>,
}

/// Draws the nodes that are in view.
pub fn ui(ui: &mut Ui, cx: &ViewContext, scene: &Scene) -> Vec<NodeHandles> {
    let standings = standings(cx, scene);
    let is_of_seed = scene.picture.is_of_seed;
    let mut handles = Vec::new();
    for ((index, room), &rect) in scene.picture.level.indexed_rooms().zip(scene.rooms()) {
        let id = ui.scope_id().with(("node", &room.id));
        if !ui.clip_rect().expand(40.0).intersects(rect) && !ui.ctx().is_being_dragged(id) {
            continue;
        }
        let sense = if is_of_seed {
            Sense::CLICK
        } else {
            Sense::CLICK | Sense::DRAG
        };
        let mut body = ui.interact(rect, id, sense);
        body.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Node {}", room.label()))
        });
        let (zoom, standing) = (scene.camera.zoom, standings[index.index()]);
        let hue = style::hue(standing.first_made.unwrap_or(index).index());
        Plate {
            room,
            rect,
            zoom,
            hue,
            standing,
        }
        .paint(ui);
        let node = Node {
            cx,
            room,
            rect,
            zoom,
            is_of_seed,
            landmarks: landmarks(scene.graph(), room),
        };
        node.paint_contents(ui);
        node.paint_ends(ui);
        let port = (!is_of_seed).then(|| port_ui(ui, &body, room, standing.is_picked));
        // A tooltip that is open would stay over a dialog.
        if !cx.facts.has_dialog {
            body = body.on_hover_ui(|ui| node.tip_ui(ui, standing));
        }
        handles.push(NodeHandles {
            room: index,
            body,
            port,
        });
    }
    handles
}

fn port_ui(ui: &Ui, body: &Response, room: &Room, is_picked: bool) -> Response {
    // On a small node the dot must leave the middle to be clicked.
    let overlap = (body.rect.height() / 5.0).min(PORT_SIDE / 2.0);
    let middle = body.rect.center_bottom() + vec2(0.0, PORT_SIDE / 2.0 - overlap);
    let rect = Rect::from_center_size(middle, Vec2::splat(PORT_SIDE));
    let port = ui
        .interact(rect, body.id.with("port"), Sense::DRAG)
        .on_hover_cursor(CursorIcon::Crosshair);
    port.widget_info(|| {
        egui::WidgetInfo::labeled(
            egui::Role::Button,
            true,
            format!("Link from {}", room.label()),
        )
    });
    if is_picked || body.hovered() || port.hovered() {
        let radius = if port.hovered() { 6.0 } else { 4.5 };
        ui.painter()
            .circle(middle, radius, style::SKY, (1.0, style::INK));
    }
    port.on_hover_text("Drag to a room to link them, or to empty space for a new room.")
}

/// The standing of each drawn room.
fn standings(cx: &ViewContext, scene: &Scene) -> Vec<Standing> {
    let tools = cx.tools();
    let banded = tools.selected_nodes().unwrap_or_default();
    let mut standings = Vec::from_iter((0..scene.rooms().len()).map(|room| {
        let id = scene.listed_id(RoomIndex::new(room));
        Standing {
            is_picked: matches!(&tools.picked, Picked::Room(picked) if picked == id),
            is_selected: banded.contains(id),
            is_absent: scene.generated().is_some(),
            could_be_chosen: false,
            first_made: None,
        }
    }));
    let Some(generated) = scene.generated() else {
        return standings;
    };
    let mut mark = |made: RoomIndex, change: &dyn Fn(&mut Standing)| {
        standings
            .get_mut(scene.drawn_for(made).index())
            .map(change)
            .is_some()
    };
    // A seed's rooms are in the order of those that they were made of, and only the first of those are shown.
    for (room, _) in generated.level.indexed_rooms() {
        if !mark(room, &|standing| {
            standing.is_absent &= generated.built(room).is_absent;
            standing.first_made.get_or_insert(room);
        }) {
            break;
        }
    }
    if banded.is_empty() && !tools.selection.is_empty() {
        for room in rooms::within(generated, &tools.selection) {
            mark(room, &|standing| standing.is_selected = true);
        }
    }
    if let Some(role) = tools.any_role.or_first_of(&cx.level().graph, &tools.picked) {
        for room in choices::could_choose(generated, &tools.picked, role) {
            mark(room, &|standing| standing.could_be_chosen = true);
        }
    }
    standings
}

/// The start, the exit and the keys that a room is given.
fn landmarks<'a>(graph: &'a Graph, room: &Room) -> Vec<&'a MarkerKind> {
    const MOST_SEARCHED: usize = 2000;
    let markers = graph.markers.iter().take(MOST_SEARCHED);
    let own = markers.filter(|marker| marker.place.room() == Some(&room.id));
    own.filter(|marker| marker.is_essential())
        .map(|marker| &marker.kind)
        .collect()
}

struct Node<'a> {
    cx: &'a ViewContext<'a>,
    room: &'a Room,
    rect: Rect,
    zoom: f32,
    is_of_seed: bool,
    landmarks: Vec<&'a MarkerKind>,
}

impl Node<'_> {
    fn paint_contents(&self, ui: &Ui) {
        if self.zoom < LEAST_ZOOM_FOR_NAMES {
            return;
        }
        let inside = Rect::from_min_max(
            self.rect.min + vec2(8.0, 2.0),
            self.rect.max - vec2(3.0, 2.0),
        );
        self.paint_badges(ui.painter());
        let name_size = (13.0 * self.zoom).round().max(10.0);
        if self.zoom < LEAST_ZOOM_FOR_DETAILS {
            let space = inside
                .with_min_x(self.rect.left() + 5.0)
                .with_max_x(self.rect.right());
            self.paint_title(ui, space, name_size);
            return;
        }
        let line = |fraction: f32| {
            let middle = pos2(inside.center().x, egui::lerp(inside.y_range(), fraction));
            Rect::from_center_size(middle, inside.size())
        };
        let small = (10.5 * self.zoom).round().max(9.0);
        let weak = ui.visuals().weak_text_color();
        let paint_detail = |fraction: f32, text: &str| {
            widgets::paint_line(
                ui.painter(),
                line(fraction),
                Align2::LEFT_CENTER,
                text,
                small,
                weak,
            )
        };
        let extras = self.extras();
        if extras.is_empty() || self.zoom < 0.8 {
            self.paint_title(ui, line(0.3), name_size);
            paint_detail(0.75, [self.shape_text(), extras].join("  ").trim_end());
        } else {
            self.paint_title(ui, line(0.2), name_size);
            paint_detail(0.54, &self.shape_text());
            paint_detail(0.85, &extras);
        }
    }

    /// In a pattern's tab, the words for the rooms at which links from outside come and go.
    fn paint_ends(&self, ui: &Ui) {
        let Some(pattern) = self.cx.pattern().filter(|_| !self.is_of_seed) else {
            return;
        };
        let ends = [
            (
                &pattern.entry,
                "ENTRY",
                self.rect.center_top() - vec2(0.0, 6.0),
                Align2::CENTER_BOTTOM,
            ),
            (
                pattern.exit_or_entry(),
                "EXIT",
                self.rect.right_bottom() + vec2(0.0, 5.0),
                Align2::RIGHT_TOP,
            ),
        ];
        for (_, word, at, align) in ends.into_iter().filter(|(id, ..)| **id == self.room.id) {
            ui.painter()
                .text(at, align, word, FontId::proportional(10.0), style::good(ui));
        }
    }

    /// Its name, and at the right how many rooms it stands for.
    fn paint_title(&self, ui: &Ui, mut space: Rect, size: f32) {
        /// On a narrower node the name needs all of the width.
        const LEAST_WIDTH_FOR_AMOUNT: f32 = 50.0;
        if let Some(amount) = self.room.count.or(self.room.row)
            && space.width() >= LEAST_WIDTH_FOR_AMOUNT
        {
            let text = format!("×{}", plan_words::range(amount));
            let font = FontId::proportional(size - 1.0);
            let at = space.right_center() - vec2(2.0, 0.0);
            let taken = ui.painter().text(
                at,
                Align2::RIGHT_CENTER,
                text,
                font,
                ui.visuals().text_color(),
            );
            space.max.x = taken.left() - 1.0;
        }
        paint_short_name(ui, space, self.room.label(), size);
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
        let (shape, kit) = (&self.room.shape, self.cx.kit());
        let text = match (shape.prefab_name(), shape.pattern_name()) {
            (Some(name), _) if kit.named(name).len() > 1 => format!("Any {name}"),
            (Some(name), _) => format!("Prefab {name}"),
            (_, Some(name)) if kit.patterns_named(name).len() > 1 => format!("Any {name} pattern"),
            (_, Some(name)) => format!("Pattern {name}"),
            (None, None) => capitalised(shape.kind().name()),
        };
        match self.room.chance {
            Some(chance) => format!("{}% {text}", f32::from(chance.0) / 10.0),
            None => text,
        }
    }

    /// How it changes with depth, and its keys and tags.
    fn extras(&self) -> String {
        let room = self.room;
        let per_depth = room
            .per_depth
            .if_any()
            .map(|added| format!("{:+} a floor", f64::from(added)));
        let of_plan = [per_depth, plan_words::depths(room.depths)]
            .into_iter()
            .flatten();
        let keys = self.landmarks.iter().filter_map(|kind| kind.name());
        let keys = keys.map(|name| format!("{} key", plan_words::key(name)));
        let tags = room.tags.iter().map(|tag| format!("#{tag}"));
        Vec::from_iter(of_plan.chain(keys).chain(tags)).join(" ")
    }

    fn tip_ui(&self, ui: &mut Ui, standing: Standing) {
        let room = self.room;
        ui.strong(widgets::brief(room.label()));
        ui.label(format!(
            "{}  {}",
            self.shape_text(),
            widgets::brief(&self.extras())
        ));
        let sentences = [
            room.count
                .map(|count| format!("Each seed makes {} copies.", plan_words::range(count))),
            room.row
                .map(|row| format!("It is a row of {}.", plan_words::range(row))),
            standing
                .is_absent
                .then(|| "This seed leaves it out.".to_owned()),
            standing
                .could_be_chosen
                .then(|| "What is picked could choose it.".to_owned()),
        ];
        for sentence in sentences.into_iter().flatten() {
            ui.label(sentence);
        }
        ui.weak(if self.is_of_seed {
            "Click to pick the room of the plan that it was made from."
        } else {
            "Drag it onto a room to link them, or elsewhere to move it. Double-click to rename."
        });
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
