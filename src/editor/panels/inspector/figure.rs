//! The rows of a marker's form for its shape, and for the lock that it opens.

use egui::{Id, Ui};

use crate::editor::commands::{Command, ViewContext};
use crate::editor::panels::props::aim_ui;
use crate::editor::widgets::{self, field, icons};
use hedgerow_core::grid::{Point, tidied};
use hedgerow_core::level::ObjectLayerLook;
use hedgerow_core::level::{Marker, MarkerFigure, MarkerShape};
use hedgerow_core::words::{capitalised, count};
use hedgerow_document::document::{Aim, Tool};

pub fn opens_ui(ui: &mut Ui, cx: &ViewContext, index: usize, marker: &mut Marker) {
    let tip =
        "It is then the key to the doors whose lock has this name, in play and in every proof.";
    field(ui, "Opens", tip, |ui| {
        let name = marker.opens.clone();
        if name.is_some() || cx.is_draft() {
            let width = ui.available_size_before_wrap().x - 38.0;
            let id = Id::unique(("opens", index));
            if let Some(typed) = widgets::whole_text(
                ui,
                "Lock's name",
                id,
                &name.clone().unwrap_or_default(),
                width,
            ) {
                marker.opens = Some(typed.trim())
                    .filter(|name| !name.is_empty())
                    .map(Into::into);
            }
        }
        if name.is_some() && widgets::small_icon_button(ui, icons::CROSS, "Let it open nothing") {
            marker.opens = None;
        }
        if !cx.is_draft() {
            let label = if name.is_some() {
                "Another door…"
            } else {
                "Choose a door…"
            };
            aim_ui(
                ui,
                cx,
                Aim::Lock(index),
                label,
                "Click here, and then on a door. It gets a lock if it has none.",
            );
        }
    });
}

pub fn figure_ui(ui: &mut Ui, cx: &ViewContext, marker: &mut Marker) {
    let shape = marker.figure.as_ref().map(|figure| figure.shape);
    let mut options = vec![(None, "Just its cells".to_owned())];
    options.extend(MarkerShape::ALL.map(|shape| (Some(shape), capitalised(shape.word()))));
    field(
        ui,
        "Shape",
        "Its exact place and outline, as your game gets them.",
        |ui| {
            if let Some(chosen) = widgets::named(ui, "Marker's shape", &shape, &options) {
                marker.figure =
                    chosen.map(|shape| Box::new(reshaped(marker.figure.as_deref(), shape)));
            }
        },
    );
    let Some(figure) = &mut marker.figure else {
        return;
    };
    if figure.shape.has_points() {
        field(ui, "Points", "Drag them on the map.", |ui| {
            ui.label(count(figure.points.len(), "point"));
            if cx.tools().tool != Tool::Zone {
                cx.button_ui(ui, Command::Tool(Tool::Zone), "Edit");
            } else if figure.shape == MarkerShape::Path
                && widgets::button(ui, "Reverse", "Let it begin at its other end.")
            {
                figure.points.reverse();
            }
        });
    } else {
        field(
            ui,
            "Offset",
            "In cells, from the top left of its own.",
            |ui| pair_ui(ui, "Offset", &mut figure.offset, -Point::FARTHEST),
        );
    }
    if figure.shape.has_size() {
        field(ui, "Size", "In cells.", |ui| {
            pair_ui(ui, "Size", &mut figure.size, 0.0)
        });
    }
    field(ui, "Rotation", "In degrees, clockwise.", |ui| {
        if ui
            .add(
                widgets::drag(&mut figure.rotation, -360.0..=360.0)
                    .speed(1.0)
                    .suffix("°"),
            )
            .accessible_name("Rotation")
            .changed()
        {
            figure.rotation = tidied(figure.rotation);
        }
        let mut is_hidden = figure.is_hidden();
        let tip = "Pictures and play leave it out, and exports say that it is hidden.";
        if ui
            .checkbox(&mut is_hidden, "Hidden")
            .on_hover_text(tip)
            .changed()
        {
            figure.hidden = is_hidden;
            if let Some(look) = figure.layer_look.take() {
                let shown = ObjectLayerLook {
                    hidden: false,
                    ..ObjectLayerLook::clone(&look)
                };
                figure.layer_look = shown.unless_plain();
            }
        }
    });
    if let Some(layer) = &figure.layer {
        field(
            ui,
            "Layer",
            "The object layer that exports put it on.",
            |ui| widgets::line(ui, widgets::brief(layer)),
        );
    }
}

fn pair_ui(ui: &mut Ui, name: &str, pair: &mut Point, least: f64) {
    for (axis, value) in [("x", &mut pair.x), ("y", &mut pair.y)] {
        let input = widgets::drag(value, least..=Point::FARTHEST)
            .speed(0.03)
            .max_decimals(4);
        if ui
            .add(input)
            .accessible_name(format!("{name} {axis}"))
            .changed()
        {
            *value = tidied(*value);
        }
    }
}

/// A figure of another shape that lies about where one did, or else on its marker's cell.
fn reshaped(old: Option<&MarkerFigure>, shape: MarkerShape) -> MarkerFigure {
    let mut corners = old.map(MarkerFigure::corners).unwrap_or_default();
    if corners.len() < 2 {
        let middle = corners.first().copied().unwrap_or(Point::MIDDLE);
        corners = MarkerFigure::sized(
            MarkerShape::Rect,
            middle - Point::MIDDLE,
            Point::new(1.0, 1.0),
        )
        .corners();
    }
    let extreme = |pick: fn(f64, f64) -> f64| {
        corners.iter().fold(corners[0], |most, it| {
            Point::new(pick(most.x, it.x), pick(most.y, it.y))
        })
    };
    let (least, most) = (extreme(f64::min), extreme(f64::max));
    let figure = match shape {
        MarkerShape::Point => MarkerFigure::point((least + most).scaled(0.5)),
        MarkerShape::Rect | MarkerShape::Ellipse => MarkerFigure::sized(shape, least, most - least),
        MarkerShape::Polygon | MarkerShape::Path => MarkerFigure::through(
            shape,
            corners[0],
            corners.iter().map(|&it| it - corners[0]).collect(),
        ),
    };
    MarkerFigure {
        shape,
        offset: figure.offset,
        size: figure.size,
        points: figure.points,
        rotation: 0.0,
        tile: None,
        ..old.cloned().unwrap_or_default()
    }
}
