//! The zone tool: drawing paths and zones, and moving them and their points.

use super::gestures::{Grip, Tracing, ZoneGesture};
use super::input::ToolResult;
use super::{MapPoint, Press, Snap, ToolContext, Tools};
use crate::document::Picked;
use crate::document::edits::touch_ups::{self, MarkerSource};
use hedgerow_core::grid::{Cell, Point, Size};
use hedgerow_core::layout::{Generated, Layout, PlacedMarker};
use hedgerow_core::level::{Fault, Kit, Level, Marker, MarkerFigure, MarkerKind, MarkerShape};

/// The figure of a listed marker, with the cell that it is counted from. Of many copies the first stands for all.
pub fn figure_of<'a>(
    level: &'a Level,
    generated: Option<&'a Generated>,
    index: usize,
) -> Option<(&'a MarkerFigure, Cell)> {
    let marker = level.graph.markers.get(index)?;
    let drawn = || first_copy(generated?, index);
    if marker.touch_up.is_some() {
        // A touch-up's figure is turned as its room is, so it is taken from the layout.
        let placed = drawn()?;
        return Some((placed.listed.figure.as_deref()?, placed.cell));
    }
    Some((
        marker.figure.as_deref()?,
        marker.place.cell().or_else(|| Some(drawn()?.cell))?,
    ))
}

fn first_copy(generated: &Generated, index: usize) -> Option<&PlacedMarker> {
    let mut placed = generated.layout.markers().iter();
    placed.find(|placed| placed.index == index && !placed.is_of_prefab)
}

/// Where a figure can be taken hold of, counted from its marker's cell.
pub fn grips(figure: &MarkerFigure) -> Vec<(Grip, Point)> {
    if figure.shape == MarkerShape::Point {
        return Vec::new();
    }
    let corners = figure.corners().into_iter().enumerate();
    let mut grips: Vec<_> = corners
        .map(|(place, at)| (Grip::Corner(place), at))
        .collect();
    if figure.shape.has_points() && figure.points.len() > 1 {
        let sides = figure.sides().into_iter().enumerate();
        grips.extend(sides.map(|(place, [from, to])| (Grip::Side(place), (from + to).scaled(0.5))));
    }
    grips
}

/// The place in a layout's list of the marker whose line is nearest to a spot, if one is within reach.
pub fn line_near(layout: &Layout, spot: Point, reach: f64) -> Option<usize> {
    let distance = |marker: &PlacedMarker| {
        let spot = spot - marker.cell.into();
        let sides = marker.listed.figure.as_ref()?.sides().into_iter();
        sides
            .map(|[from, to]| spot.distance(spot.nearest_between(from, to)))
            .reduce(f64::min)
    };
    let markers = layout.markers().iter().enumerate();
    let near = markers
        .filter_map(|(place, marker)| Some((distance(marker).filter(|&it| it <= reach)?, place)));
    near.min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, place)| place)
}

impl Snap {
    fn each_way(self, point: Point, round: fn(f64) -> f64) -> Point {
        let step = self.step();
        Point::new(round(point.x / step) * step, round(point.y / step) * step)
    }

    /// On whole cells, a path goes through their middles and a zone round them.
    pub fn point(self, spot: Point, shape: MarkerShape) -> Point {
        if self == Snap::Cells && !shape.is_zone() {
            return Point::from(spot.cell()) + Point::MIDDLE;
        }
        self.each_way(spot, f64::round)
    }
}

/// A marker of the tool's class on the cell of a figure's anchor. The figure is counted from the top left of the map.
pub fn new_marker(tools: &Tools, figure: MarkerFigure, map: Size) -> Marker {
    let kind = MarkerKind::Custom(tools.zone_class().clone());
    let mut marker = Marker {
        figure: Some(Box::new(figure)),
        ..Marker::at(kind, Cell::default())
    };
    rehome(&mut marker, Cell::default(), map);
    marker
}

/// Puts a marker on the cell of its figure's anchor, so that a selection of that cell carries it.
fn rehome(marker: &mut Marker, cell: Cell, map: Size) {
    if let Some(figure) = &marker.figure {
        let home = map.area().nearest((figure.anchor() + cell.into()).cell());
        marker.count_geometry_from(cell, home);
        marker.place = home.into();
    }
}

pub fn begin(
    tools: &mut Tools,
    context: &mut ToolContext,
    press: Press,
) -> Result<Option<ZoneGesture>, Fault> {
    let spot = Point::from(press.spot);
    let reach = f64::from(press.reach);
    let held = if press.shift {
        None
    } else {
        grip_at(tools, context, spot, reach)
    };
    tools.picked = Picked::Nothing;
    let generated = context.generated;
    let gesture = |marker, source, cell, grip| ZoneGesture {
        marker,
        source,
        generated: generated.cloned(),
        cell,
        pressed: spot,
        grip,
        slack: reach / 2.0,
    };
    if let Some((source, cell, grip)) = held {
        tools.pick_marker(&source);
        let Some(marker) = in_hand(context, &source) else {
            return Ok(None);
        };
        if press.erase {
            return erase(tools, context, (&source, marker), grip).map(|()| None);
        }
        return Ok(Some(gesture(marker, source, cell, grip)));
    }
    let (shape, map) = (tools.zone_shape, context.level().size());
    if press.erase || !map.contains(spot.cell()) {
        return Ok(None);
    }
    if shape.has_points() {
        let first = tools.snap.point(spot, shape);
        tools.tracing = Some(Tracing {
            points: vec![first],
            next: first,
            is_held: true,
        });
        return Ok(None);
    }
    let marker = new_marker(tools, MarkerFigure::sized(shape, spot, Point::ZERO), map);
    Ok(Some(gesture(
        marker,
        MarkerSource::New,
        Cell::default(),
        Grip::New,
    )))
}

/// The marker of a prefab or a touch-up is taken as it lies on the map.
fn in_hand(context: &ToolContext, source: &MarkerSource) -> Option<Marker> {
    if let MarkerSource::Drawn(placed) = source {
        return Some(touch_ups::lifted(placed));
    }
    let index = source.index()?;
    let listed = context.level().graph.markers.get(index)?;
    if listed.touch_up.is_none() {
        return Some(listed.clone());
    }
    let generated = context.generated?;
    let is_current = generated.level.graph.markers.get(index) == Some(listed);
    first_copy(generated, index)
        .filter(|_| is_current)
        .map(touch_ups::lifted)
}

/// The marker that a press takes hold of, with its cell. The picked one comes first, and also has its inside.
fn grip_at(
    tools: &Tools,
    context: &ToolContext,
    spot: Point,
    reach: f64,
) -> Option<(MarkerSource, Cell, Grip)> {
    let mut inside = None;
    if let Picked::Marker(index) = tools.picked
        && let Some((figure, cell)) = figure_of(context.level(), context.generated, index)
    {
        let spot = spot - cell.into();
        let near = grips(figure)
            .into_iter()
            .filter(|(_, at)| at.distance(spot) <= reach);
        if let Some((grip, _)) =
            near.min_by(|a, b| a.1.distance(spot).total_cmp(&b.1.distance(spot)))
        {
            return Some((MarkerSource::Listed(index), cell, grip));
        }
        inside = figure
            .contains(spot)
            .then_some((MarkerSource::Listed(index), cell, Grip::Whole));
    }
    let Some(generated) = context.generated else {
        return inside;
    };
    let Some(place) = line_near(&generated.layout, spot, reach) else {
        return inside;
    };
    let placed = &generated.layout.markers()[place];
    let source = MarkerSource::of(context.level(), generated, placed)?;
    // The figure of a rule is that of all its markers.
    let source = source.index().map_or(source, MarkerSource::Listed);
    Some((source, placed.cell, Grip::Whole))
}

pub fn least_points(shape: MarkerShape) -> usize {
    if shape == MarkerShape::Polygon { 3 } else { 2 }
}

/// Takes away a point, or else the whole marker.
fn erase(
    tools: &mut Tools,
    context: &mut ToolContext,
    (source, mut marker): (&MarkerSource, Marker),
    grip: Grip,
) -> ToolResult {
    let generated = context.generated;
    if let (MarkerSource::Drawn(placed), Some(generated)) = (source, generated) {
        touch_ups::check_taking_out(generated, placed)?;
    }
    if let (Grip::Corner(place), Some(figure)) = (grip, &mut marker.figure)
        && figure.points.len() > least_points(figure.shape)
    {
        figure.points.remove(place);
        return context.commit("Remove point", |level| {
            put(level, generated, source, marker);
        });
    }
    tools.picked = Picked::Nothing;
    context.commit("Delete marker", |level| {
        touch_ups::delete_marker(level, generated, source)
    })
}

/// A marker that is nothing but its figure goes along to another cell. Returns its place in the list.
fn put(
    level: &mut Level,
    generated: Option<&Generated>,
    source: &MarkerSource,
    mut marker: Marker,
) -> usize {
    if let Some(cell) = marker.place.cell()
        && marker.stands_anywhere()
        && Kit::of(level).type_of(&marker.kind).is_none()
    {
        rehome(&mut marker, cell, level.size());
    }
    touch_ups::put_down(level, generated, source, marker)
}

impl ZoneGesture {
    pub fn reach(
        &mut self,
        tools: &mut Tools,
        context: &mut ToolContext,
        to: MapPoint,
    ) -> ToolResult {
        let to = Point::from(to);
        if self.grip != Grip::New && to.distance(self.pressed) < self.slack {
            return Ok(());
        }
        self.slack = 0.0;
        let mut marker = self.marker.clone();
        let Some(figure) = &mut marker.figure else {
            return Ok(());
        };
        let held = tools.snap.point(to, figure.shape) - self.cell.into();
        let label = match self.grip {
            Grip::New => {
                **figure = self.dragged_out(figure.shape, to, tools.snap);
                marker.place = Cell::default().into();
                rehome(&mut marker, Cell::default(), context.level().size());
                "Add zone"
            }
            Grip::Whole => {
                figure.offset = figure.offset + tools.snap.each_way(to - self.pressed, f64::round);
                "Move marker"
            }
            Grip::Corner(corner) if figure.shape.has_size() => {
                resize(figure, corner, held, tools.snap.step());
                "Resize zone"
            }
            Grip::Corner(place) => {
                figure.points[place] = figure.unplace(held);
                "Move point"
            }
            Grip::Side(before) => {
                figure.points.insert(before + 1, figure.unplace(held));
                "Add point"
            }
        };
        touch_ups::check_putting_down(
            context.document.settled(),
            self.generated.as_ref(),
            &self.source,
            &marker,
        )?;
        context.redraft(label, |level| {
            tools.picked = Picked::Marker(put(level, self.generated.as_ref(), &self.source, marker))
        })
    }

    /// It holds all of each square of the grid that the drag has touched.
    fn dragged_out(&self, shape: MarkerShape, to: Point, snap: Snap) -> MarkerFigure {
        let [a, b] = [self.pressed, to].map(|spot| snap.each_way(spot, f64::floor));
        let corner = Point::new(a.x.min(b.x), a.y.min(b.y));
        let size = Point::new(
            (a.x - b.x).abs() + snap.step(),
            (a.y - b.y).abs() + snap.step(),
        );
        MarkerFigure::sized(shape, corner, size)
    }
}

/// Drags one corner of a rectangle, while the opposite one stays.
fn resize(figure: &mut MarkerFigure, corner: usize, to: Point, least: f64) {
    let fixed = figure.corners()[(corner + 2) % 4];
    let across = (to - fixed).rotated(-figure.rotation);
    let at_least = |length: f64| length.abs().max(least).copysign(length);
    let across = Point::new(at_least(across.x), at_least(across.y));
    figure.size = Point::new(across.x.abs(), across.y.abs());
    figure.offset = fixed + across.scaled(0.5).rotated(figure.rotation) - figure.size.scaled(0.5);
}
