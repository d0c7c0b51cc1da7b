//! Turns places on the map into places on the screen, and back, for one frame.

use egui::emath::GuiRounding;
use egui::{Pos2, Rect, Vec2, vec2};

use hedgerow_core::grid::{Area, Cell, Edge, Size};
use hedgerow_core::layout::Door;
use hedgerow_document::document::MapPoint;

#[derive(Clone, Copy, Debug)]
pub struct Lens {
    pub rect: Rect,
    pub size: Size,
    /// The width of a cell in points.
    pub cell: f32,
    pub pixels_per_point: f32,
    /// Where the map's top left is on the screen.
    pub(super) origin: Pos2,
}

impl Lens {
    pub fn screen_from_spot(&self, spot: MapPoint) -> Pos2 {
        self.origin + self.cell * vec2(spot.x, spot.y)
    }

    pub fn spot_from_screen(&self, point: Pos2) -> MapPoint {
        let Vec2 { x, y } = (point - self.origin) / self.cell;
        MapPoint { x, y }
    }

    pub fn screen_from_cell(&self, cell: Cell) -> Pos2 {
        self.screen_from_spot(MapPoint::middle_of(cell))
    }

    /// The top left of a cell. It lies on whole pixels, so that pictures side by side have no seam.
    pub fn screen_from_corner(&self, cell: Cell) -> Pos2 {
        let corner = self.origin + self.cell * vec2(cell.x as f32, cell.y as f32);
        corner.round_to_pixels(self.pixels_per_point)
    }

    pub fn screen_from_area(&self, area: Area) -> Rect {
        Rect {
            min: self.screen_from_corner(area.origin()),
            max: self.screen_from_corner(Cell::new(area.right, area.bottom)),
        }
    }

    pub fn screen_from_edge(&self, edge: Edge) -> [Pos2; 2] {
        edge.ends().map(|corner| self.screen_from_corner(corner))
    }

    pub fn screen_from_door(&self, door: &Door) -> Pos2 {
        let [a, b] = self.screen_from_edge(door.edge);
        a.lerp(b, 0.5)
    }

    /// The cells of the map that are in view.
    pub fn view(&self) -> Area {
        let first = self.spot_from_screen(self.rect.min).cell();
        let last = self.spot_from_screen(self.rect.max).cell();
        Area::spanning(first, last).intersection(self.size.area())
    }

    pub fn shows_all(&self) -> bool {
        let map = self.screen_from_area(self.size.area());
        self.rect.expand(1.0).contains_rect(map)
    }
}
