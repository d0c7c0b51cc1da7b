//! The Graph view's pane: rooms as nodes and links as arrows, in step with the map beside it.
//!
//! What is picked and selected is the tools' own, so both sides show the same. A drag is shown
//! here and becomes one edit when it ends. The pane shows the plan, or else what this seed makes of it.

mod arrows;
mod camera;
mod captions;
mod choices;
mod drag;
mod gestures;
mod header;
mod nodes;
mod picture;
mod plates;
mod sentences;

use egui::{Align2, FontId, Panel, Sense, Ui};

use crate::editor::commands::{PanelSizes, ViewContext};
use crate::editor::widgets::{self, style};
use camera::GraphCamera;
use drag::Drag;
use hedgerow_core::level::Text;
use hedgerow_document::document::edits::rooms;
use hedgerow_document::document::{How, Picked};
use picture::{GraphPicture, MOST_NODES};

#[derive(Default)]
pub struct GraphPane {
    /// Whether this seed's graph is wanted in place of the plan.
    pub(super) shows_seed: bool,
    camera: GraphCamera,
    picture: Option<GraphPicture>,
    drag: Option<Drag>,
    naming: Option<Naming>,
    /// What was picked when the pane last scrolled to it.
    revealed: Picked,
}

/// The name of a room that is being typed on its node.
struct Naming {
    id: Text,
    /// Whether the room is new, so that its id follows its name.
    is_new: bool,
    has_begun: bool,
}

impl GraphPane {
    pub fn fit(&mut self) {
        self.camera.fit();
    }

    pub fn show_seed(&mut self, shows_seed: bool) {
        if self.shows_seed != shows_seed {
            self.shows_seed = shows_seed;
            self.fit();
        }
    }

    pub(super) fn is_fitted(&self) -> bool {
        self.camera.is_fitted
    }

    /// Has a room's name typed as soon as its node is there.
    pub fn name_new_room(&mut self, id: Text) {
        self.show_seed(false);
        self.naming = Some(Naming {
            id,
            is_new: true,
            has_begun: false,
        });
    }

    pub(super) fn pane_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let width = ui.available_width();
        let sizes = PanelSizes {
            least: 220.0,
            usual: 0.45 * width,
            most: width - 160.0,
        };
        cx.resizable_ui(ui, Panel::left, "graph", sizes, |ui| {
            header::ui(ui, cx);
            self.sheet_ui(ui, cx);
        });
    }

    fn sheet_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let old_bounds = self.picture.as_ref().and_then(GraphPicture::bounds);
        self.shows_seed &= cx.has_a_plan();
        let picture = GraphPicture::follow(self.picture.take(), cx, self.shows_seed);
        // An edit that lays the nodes out anew must not push any out of a view that had them all.
        if let (Some(old), Some(new)) = (old_bounds, picture.bounds())
            && self.camera.shows(old)
            && !self.camera.shows(new)
        {
            self.camera.fit();
        }
        let (rect, sheet) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        sheet.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Room graph"));
        let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(rect));
        ui.shrink_clip_rect(rect);
        ui.painter().rect_filled(rect, 4, style::backdrop(&ui));
        self.camera.navigate(&ui, &sheet, picture.bounds());
        self.reveal_picked(cx, &picture);

        let scene = picture.scene(
            &ui,
            cx,
            &self.camera,
            self.drag.as_ref().and_then(Drag::moved_node),
        );
        let pointed_line = arrows::paint(&ui, cx, &scene, sheet.hover_pos());
        let handles = nodes::ui(&mut ui, cx, &scene);
        choices::ui(&mut ui, cx, &scene);
        self.follow_pointer(&ui, cx, &scene, &sheet, &handles, pointed_line);
        self.naming_ui(&mut ui, cx, &scene);

        let note = match picture.diagram.nodes.len() {
            0 => Some("Double-click to add a room.".to_owned()),
            2..=3 if !self.shows_seed && cx.level().graph.links.is_empty() => {
                Some("Drag one room onto another to link them.".to_owned())
            }
            rooms if rooms > MOST_NODES => {
                Some(format!("Only the first {MOST_NODES} rooms are shown."))
            }
            _ => None,
        };
        if let Some(note) = note {
            let at = rect.center_bottom() - egui::vec2(0.0, 14.0);
            ui.painter().text(
                at,
                Align2::CENTER_BOTTOM,
                note,
                FontId::proportional(13.0),
                ui.visuals().weak_text_color(),
            );
        }
        self.picture = Some(picture);
    }

    fn reveal_picked(&mut self, cx: &ViewContext, picture: &GraphPicture) {
        let picked = &cx.tools().picked;
        if self.revealed != *picked && self.drag.is_none() {
            self.revealed = picked.clone();
            if let Picked::Room(id) = picked
                && let Some(room) = picture.level.room_index(id)
                && let Some(node) = picture.node(room.index())
            {
                self.camera
                    .keep_in_view(node, picture.bounds().unwrap_or(node));
            }
        }
    }

    fn naming_ui(&mut self, ui: &mut Ui, cx: &ViewContext, scene: &picture::Scene) {
        let Some(naming) = self.naming.as_mut().filter(|_| !scene.picture.is_of_seed) else {
            return;
        };
        let level = cx.level();
        let Some((room, node)) = level
            .room_index(&naming.id)
            .and_then(|room| Some((room, scene.node(room)?)))
        else {
            // A new room is there from the next frame on.
            self.naming.take_if(|naming| naming.has_begun);
            return;
        };
        let name = level.graph.rooms[room].label();
        let field = egui::Id::unique(("node name", &naming.id));
        let place =
            egui::Rect::from_center_size(node.center(), egui::vec2(node.width().max(110.0), 22.0));
        // The node's own text would show round the field.
        ui.painter()
            .rect_filled(node.shrink(2.0), 3, ui.visuals().extreme_bg_color);
        let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(place));
        let typed = widgets::whole_text(&mut ui, "Node name", field, name, place.width() - 8.0);
        if !naming.has_begun {
            naming.has_begun = true;
            widgets::focus(&ui, field, [0, name.chars().count()]);
            return;
        }
        if let Some(typed) = typed.filter(|typed| !typed.trim().is_empty()) {
            rename(cx, naming, typed.trim().into());
        }
        if !ui.memory(|memory| memory.has_focus(field)) {
            self.naming = None;
        }
    }
}

fn rename(cx: &ViewContext, naming: &Naming, name: Text) {
    let id = naming.id.clone();
    let is_new = naming.is_new;
    cx.edit_and_pick("Name room", How::Commit, move |level| {
        if is_new {
            return Picked::Room(rooms::christen(level, &id, name));
        }
        if let Some(mut room) = level.room(&id).cloned() {
            room.name = Some(name);
            rooms::put(level, room);
        }
        Picked::Room(id)
    });
}
