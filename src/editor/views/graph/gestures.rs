//! What the pointer does in the graph.
//!
//! A node that is let go of on another is linked to it, and anywhere else stays there. A drag from
//! a node's dot links too, and adds a room where it ends in empty space. A drag from empty space
//! selects rooms, by selecting their cells on the map.

use egui::{DragAndDrop, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Ui, Vec2};

use super::drag::Drag;
use super::nodes::NodeHandles;
use super::picture::Scene;
use super::{GraphPane, Naming, arrows};
use crate::editor::commands::{
    Action, Command, PatternCommand, PlanCommand, RoomCommand, ViewContext,
};
use crate::editor::views::kit_drop;
use crate::editor::widgets::{Camera, Labels, style};
use hedgerow_core::level::{RoomIndex, Text};
use hedgerow_document::document::edits::kit::KitItem;
use hedgerow_document::document::edits::kit_drop::{Landing, effect};
use hedgerow_document::document::edits::{links, rooms};
use hedgerow_document::document::graph_places::NodePlace;
use hedgerow_document::document::{How, Picked, Region};

impl GraphPane {
    pub(super) fn follow_pointer(
        &mut self,
        ui: &Ui,
        cx: &ViewContext,
        scene: &Scene,
        sheet: &Response,
        handles: &[NodeHandles],
        pointed_line: Option<Picked>,
    ) {
        let Some(pointer) = ui.ctx().pointer_latest_pos() else {
            self.drag = None;
            return;
        };
        let press = ui
            .input(|input| input.pointer.press_origin())
            .unwrap_or(pointer);
        for node in handles {
            self.follow_node(ui, cx, scene, node, press);
        }
        // In a slow frame, a drag that began on the kit may seem to begin here.
        if sheet.drag_started_by(PointerButton::Primary)
            && sheet.rect.contains(press)
            && !Camera::has_pointer(ui.ctx())
        {
            self.drag = Some(Drag::Band(press));
        }
        // A seed's graph is only there to be looked at and picked in.
        let is_plan = !scene.picture.is_of_seed;
        match pointed_line {
            Some(Picked::Link(id)) if is_plan && sheet.secondary_clicked() => {
                cx.edit("Delete link", move |level| links::remove(level, &id));
                cx.send(Action::Say(
                    "The link is deleted. Undo brings it back.".to_owned(),
                ));
            }
            Some(picked) if sheet.clicked() => pick(cx, picked),
            None if is_plan && sheet.double_clicked() => {
                self.add_room(cx, scene.place_at(pointer), None)
            }
            None if sheet.clicked() => pick(cx, Picked::Nothing),
            _ => {}
        }
        if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            self.drag = None;
        }
        self.follow_drag(ui, cx, scene, pointer);
        if is_plan && sheet.contains_pointer() {
            self.follow_dragged_item(ui, cx, scene, pointer);
        }
    }

    fn follow_node(
        &mut self,
        ui: &Ui,
        cx: &ViewContext,
        scene: &Scene,
        node: &NodeHandles,
        press: Pos2,
    ) {
        let room = node.room;
        let id = scene.listed_id(room);
        let is_plan = !scene.picture.is_of_seed;
        if node
            .port
            .as_ref()
            .is_some_and(|port| port.drag_started_by(PointerButton::Primary))
        {
            self.drag = Some(Drag::Link(room));
        } else if node.body.drag_started_by(PointerButton::Primary) {
            let grip = node.body.rect.center() - press;
            self.drag = Some(Drag::Node {
                room,
                grip,
                middle: None,
            });
        } else if is_plan && node.body.double_clicked() {
            self.begin_renaming(id);
        } else if node.body.secondary_clicked() {
            pick(cx, Picked::Room(id.clone()));
        } else if node.body.clicked() && ui.input(|input| input.modifiers.shift) {
            select(cx, scene, &[room], true);
        } else if node.body.clicked() {
            pick(cx, Picked::Room(id.clone()));
        }
        node.body.context_menu(|ui| {
            if ui.button("Rename").clicked() {
                self.begin_renaming(id);
            }
            if ui.button("Add a linked room").clicked() {
                cx.run(Command::Room(RoomCommand::Add));
            }
            ui.separator();
            let of_plan = [
                PlanCommand::Row,
                PlanCommand::Copies,
                PlanCommand::Hang,
                PlanCommand::AddLoop,
            ];
            let of_patterns = [
                PatternCommand::Make,
                PatternCommand::Open,
                PatternCommand::SetEntry,
                PatternCommand::SetExit,
            ];
            let commands = of_plan
                .map(Command::Plan)
                .into_iter()
                .chain(of_patterns.map(Command::Pattern));
            for command in commands.filter(|&command| cx.can(command)) {
                cx.item_ui(ui, command);
            }
            ui.separator();
            if ui.button("Delete this room").clicked() {
                cx.send(Action::DeletePicked);
            }
        });
    }

    fn begin_renaming(&mut self, id: &Text) {
        self.show_seed(false);
        self.naming = Some(Naming {
            id: id.clone(),
            is_new: false,
            has_begun: false,
        });
    }

    fn follow_drag(&mut self, ui: &Ui, cx: &ViewContext, scene: &Scene, pointer: Pos2) {
        let Some(mut drag) = self.drag.take() else {
            return;
        };
        let has_ended = !ui.input(|input| input.pointer.primary_down());
        match &mut drag {
            Drag::Node { room, .. } | Drag::Link(room)
                if scene.picture.is_of_seed || scene.node(*room).is_none() =>
            {
                return;
            }
            Drag::Node { room, grip, middle } => {
                let target = scene.room_at(pointer, Some(*room));
                *middle = target.is_none().then_some(pointer + *grip);
                match target {
                    Some(target) if has_ended => link(cx, *room, target),
                    Some(_) => paint_new_link(ui, cx, scene, *room, pointer),
                    None if has_ended => {
                        self.camera.hold();
                        move_node(cx, *room, scene.place_at(pointer + *grip));
                    }
                    None => ui.ctx().request_repaint(),
                }
            }
            Drag::Link(room) if !has_ended => paint_new_link(ui, cx, scene, *room, pointer),
            Drag::Link(room) => match scene.room_at(pointer, None) {
                Some(target) if target != *room => link(cx, *room, target),
                None if ui.clip_rect().contains(pointer) => {
                    let from = cx.level().graph.rooms[*room].id.clone();
                    self.add_room(cx, scene.place_at(pointer), Some(from));
                }
                _ => {}
            },
            Drag::Band(corner) => {
                let band = Rect::from_two_pos(*corner, pointer);
                ui.painter().rect(
                    band,
                    0,
                    style::SKY.gamma_multiply(0.15),
                    (1.0, style::SKY),
                    StrokeKind::Inside,
                );
                if has_ended {
                    let rooms =
                        (0..scene.rooms().len()).filter(|&room| band.intersects(scene.nodes[room]));
                    let rooms: Vec<RoomIndex> = rooms.map(RoomIndex::new).collect();
                    select(cx, scene, &rooms, ui.input(|input| input.modifiers.shift));
                }
            }
        }
        if !has_ended {
            self.drag = Some(drag);
        }
    }

    fn add_room(&mut self, cx: &ViewContext, place: NodePlace, from: Option<Text>) {
        let mut room = cx.tools().new_linked_room(cx.level(), None);
        room.graph_at = Some(place);
        self.camera.hold();
        self.name_new_room(room.id.clone());
        cx.edit_and_pick("Add room", How::Commit, move |level| {
            let id = room.id.clone();
            rooms::put(level, room);
            if let Some(from) = from {
                links::add(level, [from, id.clone()]);
            }
            Picked::Room(id)
        });
    }

    fn follow_dragged_item(&mut self, ui: &Ui, cx: &ViewContext, scene: &Scene, pointer: Pos2) {
        let Some(item) = DragAndDrop::payload::<KitItem>(ui.ctx()) else {
            return;
        };
        let landing = match scene.room_at(pointer, None) {
            Some(room) => Landing::Room(cx.level().graph.rooms[room].id.clone()),
            None => Landing::Graph(scene.place_at(pointer)),
        };
        let Some(effect) = effect(cx.kit(), &item, &landing) else {
            return;
        };
        paint_effect(ui, pointer, effect);
        if ui.input(|input| input.pointer.any_released()) {
            self.camera.hold();
            kit_drop::let_go(cx, KitItem::clone(&item), landing);
        }
    }
}

fn pick(cx: &ViewContext, picked: Picked) {
    cx.change_tools(|tools| tools.selection = Region::default());
    cx.send(Action::Pick(picked));
}

fn link(cx: &ViewContext, from: RoomIndex, to: RoomIndex) {
    let ends = [from, to].map(|room| cx.level().graph.rooms[room].id.clone());
    cx.edit_and_pick("Link rooms", How::Commit, move |level| {
        Picked::Link(links::add(level, ends))
    });
}

fn move_node(cx: &ViewContext, room: RoomIndex, place: NodePlace) {
    let id = cx.level().graph.rooms[room].id.clone();
    cx.edit("Move node", move |level| {
        level
            .graph
            .rooms
            .edit_where(|room| room.id == id, |room| room.graph_at = Some(place));
    });
}

/// Selects some drawn rooms, and with them the cells that they have on this seed.
fn select(cx: &ViewContext, scene: &Scene, rooms: &[RoomIndex], adds: bool) {
    let Some(generated) = scene.generated() else {
        return;
    };
    let mut ids = if adds {
        cx.open.nodes_in_hand()
    } else {
        Vec::new()
    };
    for &room in rooms {
        let id = scene.listed_id(room);
        if !ids.contains(id) {
            ids.push(id.clone());
        }
    }
    let made = generated.level.indexed_rooms().map(|(room, _)| room);
    let made = made.filter(|&room| ids.contains(scene.listed_id(scene.drawn_for(room))));
    let cells: Region = made.flat_map(|room| generated.built_cells(room)).collect();
    cx.change_tools(move |tools| {
        let cells = if adds {
            tools.selection.with(&cells)
        } else {
            cells
        };
        tools.select_nodes(ids, cells);
    });
    cx.send(Action::Pick(Picked::Nothing));
}

fn paint_new_link(ui: &Ui, cx: &ViewContext, scene: &Scene, from: RoomIndex, pointer: Pos2) {
    let start = scene.nodes[from.index()].center_bottom();
    arrows::paint_course(
        ui.painter(),
        &[start, pointer],
        Stroke::new(2.0, style::SKY),
        false,
    );
    match scene.room_at(pointer, None) {
        Some(room) if room == from => {}
        Some(room) => {
            ui.painter().rect_stroke(
                scene.nodes[room.index()],
                4,
                (2.0, style::SKY),
                StrokeKind::Outside,
            );
            paint_effect(
                ui,
                pointer,
                &format!("Link to {}", cx.level().graph.rooms[room].label()),
            );
        }
        None => paint_effect(ui, pointer, "New room"),
    }
}

fn paint_effect(ui: &Ui, pointer: Pos2, effect: &str) {
    let mut labels = Labels::new(ui.painter());
    labels.place_above(Rect::from_center_size(pointer, Vec2::splat(16.0)), effect);
    labels.paint();
}
