//! The small nodes of a plan. Each reads as a sentence, and stands for rooms that the seed chooses.

use egui::{Rect, Sense, StrokeKind, Ui, Vec2, pos2, vec2};

use super::picture::Scene;
use super::sentences;
use crate::editor::commands::{Action, ViewContext};
use crate::editor::views::markers;
use crate::editor::widgets::{icons, style};
use hedgerow_core::level::MarkerKind;
use hedgerow_core::words::capitalised;
use hedgerow_document::document::choices::{self, AnyRole};
use hedgerow_document::document::diagram::Node;
use hedgerow_document::document::{LinkId, Picked, Region};

pub fn ui(ui: &mut Ui, cx: &ViewContext, scene: &Scene) {
    let (graph, tools) = (scene.graph(), cx.tools());
    let picked_role = tools.any_role.or_first_of(graph, &tools.picked);
    for (place, galley) in (scene.rooms().len()..).zip(&scene.sentences) {
        let (node, rect) = (scene.picture.diagram.nodes[place], scene.nodes[place]);
        let (owner, role) = match node {
            _ if !ui.clip_rect().intersects(rect) => continue,
            Node::Room(_) => continue,
            Node::From(link) => (Picked::Link(LinkId::of(graph, link)), AnyRole::LinkFrom),
            Node::Key(link) => (Picked::Link(LinkId::of(graph, link)), AnyRole::Key),
            Node::Loop(index) => (Picked::Loop(index), AnyRole::LoopFrom),
        };
        let [sentence, _] = sentences::words(graph, node);
        let response = ui.interact(rect, ui.scope_id().with(node), Sense::CLICK);
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Choice {sentence}"))
        });

        let is_picked =
            owner == tools.picked && (role == AnyRole::LoopFrom || picked_role == Some(role));
        let is_unmet = role != AnyRole::LoopFrom
            && scene.generated().is_some_and(|generated| {
                choices::choices_of(generated, &owner, role)
                    .iter()
                    .any(|choice| choice.is_err())
            });
        let accent = if is_unmet {
            ui.visuals().error_fg_color
        } else {
            style::chosen(ui)
        };
        let rim = if is_picked {
            (2.0, style::picked(ui))
        } else {
            (
                1.0,
                accent.gamma_multiply(if response.hovered() { 1.0 } else { 0.55 }),
            )
        };
        let paper = if ui.visuals().dark_mode {
            style::backdrop(ui)
        } else {
            ui.visuals().panel_fill
        };
        let radius = (rect.height() / 2.0).min(12.0 * scene.camera.zoom.max(0.6));
        ui.painter().rect(
            rect,
            radius,
            paper.lerp_to_gamma(accent, 0.13),
            rim,
            StrokeKind::Outside,
        );
        let top = pos2(rect.center().x, rect.center().y - galley.size().y / 2.0);
        ui.painter().galley(
            top,
            galley.clone(),
            ui.visuals().text_color().lerp_to_gamma(accent, 0.45),
        );
        paint_badge(ui, cx, scene, node, rect, is_unmet);

        if response.clicked() {
            cx.change_tools(move |tools| {
                tools.selection = Region::default();
                tools.any_role = role;
            });
            cx.send(Action::Pick(owner));
        }
        // A tooltip that is open would stay over a dialog.
        if !cx.facts.has_dialog {
            response.on_hover_ui(|ui| {
                ui.strong(capitalised(&sentence));
                if is_unmet {
                    ui.label("This seed has no such room.");
                }
                ui.weak("Click to change it, and to see the rooms that it could choose.");
            });
        }
    }
}

/// At its top right corner: a warning, or what it puts into the rooms.
fn paint_badge(ui: &Ui, cx: &ViewContext, scene: &Scene, node: Node, rect: Rect, is_unmet: bool) {
    let painter = ui.painter();
    let side = (17.0 * scene.camera.zoom).max(10.0);
    let badge = Rect::from_center_size(
        rect.right_top() + vec2(-0.25, -0.15) * side,
        Vec2::splat(side),
    );
    let paint_plate = |colour| painter.circle_filled(badge.center(), 0.56 * side, colour);
    match node {
        _ if is_unmet => {
            paint_plate(ui.visuals().error_fg_color);
            icons::WARNING.paint(painter, badge.shrink(0.15 * side), style::backdrop(ui));
        }
        Node::Key(link) => {
            let name = scene.graph().links[link].brought_key().cloned();
            paint_plate(style::INK);
            markers::paint_kind(
                painter,
                cx,
                &name.map_or(MarkerKind::SmallKey, MarkerKind::Key),
                badge,
            );
        }
        Node::Loop(_) => {
            paint_plate(style::INK);
            icons::ROTATE.paint(painter, badge.shrink(0.16 * side), style::LILAC);
        }
        Node::Room(_) | Node::From(_) => {}
    }
}
