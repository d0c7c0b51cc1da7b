//! The map of the Design and Grow views, from the bottom up: the art, the diagram of growth, the
//! overlays, markers, gizmos, labels and the minimap.

use egui::Ui;

use super::{Views, evidence, markers};
use crate::editor::commands::{Overlay, View, ViewContext};
use crate::editor::widgets::style::SKY;
use crate::editor::widgets::{Labels, Pen};
use hedgerow_art::scene::Layer;
use hedgerow_document::document::{EditLayer, Tool};
use hedgerow_document::live::Derived;

impl Views {
    pub(super) fn map_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let pen = self.canvas.surface_ui(ui, cx);
        let foresight = self.canvas.foresight(ui, cx);
        let shown = foresight
            .as_ref()
            .map_or(cx.level(), |foresight| &foresight.level);
        let layers = self.layers(cx);
        self.canvas.paint_art(&pen, cx, shown, &layers);

        let mut labels = Labels::new(&pen.painter);
        self.canvas.place_tags(&pen, &mut labels, cx);
        if self.view == View::Grow {
            self.grow.paint(&pen, &mut labels, cx);
        }
        let is_whole = self.shows_whole_layout(cx);
        if let Some(derived) = cx.derived()
            && is_whole
        {
            self.paint_finished_layout(&pen, &mut labels, cx, &derived);
        }
        self.rule_marks.paint(&pen, cx);
        pen.walk(self.play.route(cx.level()), SKY);
        self.canvas.paint_gizmos(&pen, &mut labels, cx, is_whole);
        self.canvas.follow_dragged_item(ui, &pen, &mut labels, cx);
        labels.paint();
        if let Some(foresight) = &foresight {
            foresight.paint_over(&pen, cx);
        }
        self.canvas.minimap_ui(ui, cx, &pen.lens);
    }

    /// Overlays are of the finished layout, and would mislead over one that is half made.
    pub(super) fn shows_whole_layout(&self, cx: &ViewContext) -> bool {
        if self.view != View::Grow {
            return true;
        }
        let timeline = cx.open.live.newest_timeline();
        timeline.is_some_and(|timeline| self.grow.has_reached_tiling(&timeline))
    }

    fn layers(&self, cx: &ViewContext) -> Vec<Layer> {
        if self.overlays.shows_caves_alone() {
            return vec![Layer::Caves];
        }
        let shown = &cx.tools().layers;
        let mut layers = if shown.shows(EditLayer::Ground) {
            vec![Layer::Background]
        } else {
            vec![
                Layer::Floor,
                Layer::Shadows,
                Layer::Walls,
                Layer::Tiles,
                Layer::UpperTiles,
                Layer::Edges,
            ]
        };
        layers.push(Layer::Caves);
        if shown.shows(EditLayer::Doors) {
            layers.push(Layer::Doors);
        }
        layers.push(Layer::Overhead);
        // All of a prefab is painted, so hints would say nothing there. In a theme's tab and under the Tile
        // tool they would hide the art.
        if cx.preferences.hints && !cx.is_draft() && !cx.is_theme() && cx.tools().tool != Tool::Tile
        {
            layers.push(Layer::Hints);
        }
        layers
    }

    fn paint_finished_layout(
        &mut self,
        pen: &Pen,
        labels: &mut Labels,
        cx: &ViewContext,
        derived: &Derived,
    ) {
        let generated = &derived.report.generated;
        self.overlays.paint(pen, labels, cx, &derived.report);
        self.rule.paint(pen, labels, cx, derived);
        // The Grow view has painted its own.
        if self.view != View::Grow && cx.tools().layers.shows(EditLayer::Markers) {
            markers::paint(pen, cx.sprites, generated.layout.markers());
        }
        markers::paint_lost(pen, cx.sprites, generated);
        let verdict = self.evidence.and_then(|check| derived.verdicts.get(check));
        if let Some(evidence) = verdict.and_then(|verdict| verdict.evidence.as_ref()) {
            evidence::paint(pen, labels, evidence);
        }

        let with_sizes = self.overlays.has(Overlay::Rooms);
        if (cx.preferences.names || with_sizes) && !cx.is_draft() {
            markers::keep_clear(pen, labels, generated.layout.markers());
            self.canvas.names.place(pen, labels, derived, with_sizes);
        }
    }
}
