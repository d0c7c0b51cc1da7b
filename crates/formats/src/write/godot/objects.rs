//! A node for each object: an area for a room or a zone, a body for a door, a path for a path, and a point for the rest.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::io::{self, Write};

use super::atlases;
use super::scene::Scene;
use super::values::{PathOf, points};
use crate::write::names::{UniqueNames, identifier};
use hedgerow_art::export::engine::{
    ExactFigure, MapObjects, MarkerSlot, Object, ObjectFigure, ObjectGroup, ObjectLayer, Value,
    rounded,
};
use hedgerow_core::grid::{Area, Cell, Point};
use hedgerow_core::level::{MarkerFigure, MarkerShape};

/// Names the nodes of one layer: after their own names, or else after their classes.
fn node_name(names: &mut UniqueNames, group: &ObjectGroup, object: &Object) -> String {
    let has_own_name = object
        .marker
        .is_none_or(|marker| marker.listed.name.is_some())
        && !object.name.is_empty();
    let wanted = match object.fact("room_id") {
        Some(Value::Text(id)) if group.of == ObjectLayer::Rooms => id,
        _ if has_own_name => &*object.name,
        _ => object.class,
    };
    names.take(&identifier(wanted, group.of.name()))
}

impl<'a, W: Write> Scene<'a, W> {
    /// The resource of each path, which must come before all nodes.
    pub fn curves(&mut self, objects: &MapObjects<'a>) -> io::Result<()> {
        let mut figures = self
            .map
            .layout()
            .markers()
            .iter()
            .filter_map(|marker| marker.listed.figure.as_ref());
        if figures.all(|figure| figure.shape != MarkerShape::Path) {
            return Ok(());
        }
        for group in objects
            .groups
            .iter()
            .filter(|group| group.of == ObjectLayer::Markers)
        {
            for (number, object) in (group.first..).zip(objects.in_group(group)) {
                if let ObjectFigure::Exact(exact) = &object.figure
                    && exact.figure.shape == MarkerShape::Path
                {
                    // Each point comes after its two handles.
                    let stops = exact
                        .figure
                        .points
                        .iter()
                        .flat_map(|&stop| [Point::ZERO, Point::ZERO, stop]);
                    writeln!(
                        self.out,
                        "\n[sub_resource type=\"Curve2D\" id=\"curve_{number}\"]"
                    )?;
                    writeln!(
                        self.out,
                        "_data = {{\"points\": {}}}",
                        points(&pairs(stops))
                    )?;
                    writeln!(self.out, "point_count = {}", exact.figure.points.len())?;
                }
            }
        }
        Ok(())
    }

    pub fn object_layers(&mut self, objects: &MapObjects<'a>) -> io::Result<()> {
        let mut taken = UniqueNames::default();
        for layer in self.map.tile_layers() {
            taken.take(&self.map.name_of(layer));
        }
        let layers: Vec<String> = objects
            .groups
            .iter()
            .map(|group| taken.take(&identifier(&group.name, "Objects")))
            .collect();
        let paths = LazyCell::new(|| {
            let mut paths = Vec::new();
            for (group, layer) in objects.groups.iter().zip(&layers) {
                let mut names = UniqueNames::default();
                paths.extend(
                    objects
                        .in_group(group)
                        .map(|it| format!("../../{layer}/{}", node_name(&mut names, group, &it))),
                );
            }
            paths
        });
        let path_of = |number: usize| paths.get(number).cloned().unwrap_or_default();
        for (group, layer) in objects.groups.iter().zip(&layers) {
            self.node(layer, "Node2D", ".", None)?;
            if group.of == ObjectLayer::Markers {
                writeln!(self.out, "visible = {}", group.is_visible())?;
                let is_sorted = !group.look.is_some_and(|look| look.in_order);
                writeln!(self.out, "y_sort_enabled = {is_sorted}")?;
                self.modulate(group.opacity(), &group.notes())?;
                self.layer_metadata(&group.notes())?;
            }
            let mut names = UniqueNames::default();
            for (number, object) in (group.first..).zip(objects.in_group(group)) {
                let name = node_name(&mut names, group, &object);
                let (class, position) = class_and_position(&object.figure);
                self.node(&name, class, layer, Some(group.of.name()))?;
                self.position(position)?;
                if let ObjectFigure::Exact(exact) = &object.figure {
                    self.pose(&exact.figure, number)?;
                }
                self.metadata(&object, &path_of)?;
                self.children(&object, &format!("{layer}/{name}"), position)?;
            }
        }
        Ok(())
    }

    fn pose(&mut self, figure: &MarkerFigure, number: usize) -> io::Result<()> {
        if figure.rotation != 0.0 {
            writeln!(self.out, "rotation = {:?}", figure.rotation.to_radians())?;
        }
        if figure.hidden {
            writeln!(self.out, "visible = false")?;
        }
        if figure.shape == MarkerShape::Path {
            writeln!(self.out, "curve = SubResource(\"curve_{number}\")")?;
        }
        Ok(())
    }

    fn metadata(&mut self, object: &Object, path_of: PathOf) -> io::Result<()> {
        self.meta("type", &Value::text(object.class))?;
        self.meta("name", &Value::Text(Cow::Borrowed(&object.name)))?;
        self.all_meta(object.properties(), path_of)
    }

    fn children(&mut self, object: &Object, path: &str, position: Point) -> io::Result<()> {
        let from_position = |&corner: &Cell| Point::from(corner) - position;
        match &object.figure {
            ObjectFigure::Outline(corners) => self.shape(path, corners.iter().map(from_position)),
            ObjectFigure::Line(thin) => {
                self.shape(path, corners_of(*thin).iter().map(from_position))?;
                writeln!(self.out, "disabled = {}", !object.collides())
            }
            ObjectFigure::Footprint { area, picture } => {
                picture.map_or(Ok(()), |slot| self.sprite(path, slot, *area))
            }
            ObjectFigure::Exact(exact) => self.exact_children(exact, path),
        }
    }

    /// The node itself has the rotation.
    fn exact_children(
        &mut self,
        ExactFigure { figure, tile }: &ExactFigure,
        parent: &str,
    ) -> io::Result<()> {
        if let Some((tile, flips)) = tile {
            let region = tile.region;
            self.node("Sprite", "Sprite2D", parent, None)?;
            let scale = [
                figure.size.x / f64::from(region.width()),
                figure.size.y / f64::from(region.height()),
            ];
            writeln!(self.out, "scale = Vector2({}, {})", scale[0], scale[1])?;
            writeln!(
                self.out,
                "texture = ExtResource(\"{}\")",
                atlases::texture_id(tile.set)
            )?;
            writeln!(
                self.out,
                "flip_h = {}\nflip_v = {}\nregion_enabled = true",
                flips.horizontal, flips.vertical
            )?;
            return self.region(region);
        }
        if let Some(font) = &figure.font {
            self.label(parent, font, figure.size)?;
        }
        if !figure.shape.is_zone() {
            return Ok(());
        }
        let upright = MarkerFigure {
            rotation: 0.0,
            ..figure.clone()
        };
        self.shape(
            parent,
            upright
                .outline()
                .into_iter()
                .map(|corner| rounded(corner - figure.pivot())),
        )
    }

    fn shape(&mut self, parent: &str, corners: impl Iterator<Item = Point>) -> io::Result<()> {
        self.node("Shape", "CollisionPolygon2D", parent, None)?;
        writeln!(self.out, "polygon = {}", points(&pairs(corners)))
    }

    fn region(&mut self, region: Area) -> io::Result<()> {
        let Area { left, top, .. } = region;
        writeln!(
            self.out,
            "region_rect = Rect2({left}, {top}, {}, {})",
            region.width(),
            region.height()
        )
    }

    fn sprite(&mut self, parent: &str, slot: MarkerSlot, footprint: Area) -> io::Result<()> {
        self.node("Sprite", "Sprite2D", parent, None)?;
        let origin = middle(footprint);
        let MarkerSlot { region, offset, .. } = slot;
        self.position(offset.moved(footprint.left - origin.x, footprint.top - origin.y))?;
        let (texture, shown) = match slot.figure {
            Some(figure) => (atlases::texture_id(figure.set), figure.region),
            None => ("markers".to_owned(), region),
        };
        if shown.size() != region.size() {
            let x = f64::from(region.width()) / f64::from(shown.width());
            let y = f64::from(region.height()) / f64::from(shown.height());
            writeln!(self.out, "scale = Vector2({x}, {y})")?;
        }
        let region = shown;
        writeln!(self.out, "texture = ExtResource(\"{texture}\")")?;
        writeln!(self.out, "centered = false\nregion_enabled = true")?;
        self.region(region)
    }
}

fn middle(area: Area) -> Cell {
    Cell::new((area.left + area.right) / 2, (area.top + area.bottom) / 2)
}

fn corners_of(area: Area) -> [Cell; 4] {
    [
        Cell::new(area.left, area.top),
        Cell::new(area.right, area.top),
        Cell::new(area.right, area.bottom),
        Cell::new(area.left, area.bottom),
    ]
}

fn pairs(points: impl Iterator<Item = Point>) -> Vec<[f64; 2]> {
    points.map(|point| [point.x, point.y]).collect()
}

fn class_and_position(figure: &ObjectFigure) -> (&'static str, Point) {
    let bounds = figure.bounds();
    match figure {
        ObjectFigure::Outline(_) => ("Area2D", bounds.origin().into()),
        ObjectFigure::Line(_) => ("StaticBody2D", middle(bounds).into()),
        ObjectFigure::Footprint { .. } => ("Marker2D", middle(bounds).into()),
        ObjectFigure::Exact(exact) => {
            let class = match exact.figure.shape {
                MarkerShape::Path => "Path2D",
                shape if shape.is_zone() && exact.tile.is_none() => "Area2D",
                _ => "Marker2D",
            };
            (class, exact.figure.pivot())
        }
    }
}
