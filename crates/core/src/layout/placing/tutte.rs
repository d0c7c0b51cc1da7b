//! A first drawing without crossings, after Tutte: the outside is tied to pins on a circle, and every point lies at
//! the mean of those that it is tied to. Each inner face is held open by points of its own.

use super::geometry::SketchPoint;
use super::work::{Charge, Work};

/// How much harder a link pulls than a tie to a pin.
const LINK_WEIGHT: i64 = 10;
/// The drawing need not be exact, as it is spaced out afterwards, so settling stops after this many rounds.
const MOST_ROUNDS: usize = 300;

/// Rooms are numbered from 0, and `rings` has each one's neighbours, clockwise. The walk round the outside goes from
/// the first room of `outside` to the second. The drawing is round the origin.
pub fn draw(
    rings: &[Vec<usize>],
    outside: [usize; 2],
    radius: i64,
    work: &mut Work,
) -> Vec<SketchPoint> {
    let mut web = Web::default();
    for ring in rings {
        let point = web.add(SketchPoint::default());
        web.ties[point].extend(ring.iter().map(|&other| (other, LINK_WEIGHT)));
    }
    let mut is_walked: Vec<Vec<bool>> = rings.iter().map(|ring| vec![false; ring.len()]).collect();
    let first = rings[outside[0]]
        .iter()
        .position(|&other| other == outside[1])
        .unwrap_or(0);
    let rim = walk(rings, &mut is_walked, outside[0], first);
    for (place, &room) in (0..).zip(&rim) {
        let direction = SketchPoint::direction(place * SketchPoint::TURN / rim.len() as i64);
        let pin = web.add(direction * radius / SketchPoint::UNIT);
        web.ties[room].push((pin, 1));
    }
    for room in 0..rings.len() {
        for place in 0..rings[room].len() {
            if !is_walked[room][place] {
                web.hold_open(&walk(rings, &mut is_walked, room, place));
            }
        }
    }
    for _ in 0..MOST_ROUNDS {
        work.charge(Charge::TutteRound {
            points: web.points.len(),
        });
        if web.settle() < SketchPoint::CELL / 256 {
            break;
        }
    }
    web.points.truncate(rings.len());
    web.points
}

/// The rooms round the face that lies left of a room's link.
fn walk(
    rings: &[Vec<usize>],
    is_walked: &mut [Vec<bool>],
    mut room: usize,
    mut place: usize,
) -> Vec<usize> {
    let mut rooms = Vec::new();
    while !std::mem::replace(&mut is_walked[room][place], true) {
        rooms.push(room);
        let next = rings[room][place];
        let back = rings[next]
            .iter()
            .position(|&other| other == room)
            .unwrap_or(0);
        place = (back + 1) % rings[next].len();
        room = next;
    }
    rooms
}

#[derive(Default)]
struct Web {
    points: Vec<SketchPoint>,
    /// What pulls each point, and how hard. Nothing pulls a pin.
    ties: Vec<Vec<(usize, i64)>>,
}

impl Web {
    fn add(&mut self, point: SketchPoint) -> usize {
        self.points.push(point);
        self.ties.push(Vec::new());
        self.points.len() - 1
    }

    fn tie(&mut self, a: usize, b: usize) {
        self.ties[a].push((b, LINK_WEIGHT));
        self.ties[b].push((a, LINK_WEIGHT));
    }

    /// Keeps an inner face from collapsing. A plain face needs only a point in its middle. A face with rooms hanging
    /// into it also needs a lining of points, or those rooms would fall flat.
    fn hold_open(&mut self, face: &[usize]) {
        let middle = self.add(SketchPoint::default());
        let is_plain = face
            .iter()
            .enumerate()
            .all(|(place, room)| !face[..place].contains(room));
        if is_plain {
            for &room in face {
                self.tie(middle, room);
            }
            return;
        }
        let lining: Vec<usize> = face
            .iter()
            .map(|_| self.add(SketchPoint::default()))
            .collect();
        for (place, &room) in face.iter().enumerate() {
            self.tie(lining[place], room);
            self.tie(lining[place], lining[(place + 1) % face.len()]);
            self.ties[lining[place]].push((middle, 1));
            self.ties[middle].push((lining[place], 1));
        }
    }

    /// Moves each point somewhat past the mean, which settles sooner, and returns the longest move.
    fn settle(&mut self) -> i64 {
        let mut longest = 0;
        for (point, ties) in self.ties.iter().enumerate() {
            let mut pull = SketchPoint::default();
            let mut weights = 0;
            for &(other, weight) in ties {
                pull += (self.points[other] - self.points[point]) * weight;
                weights += weight;
            }
            if weights > 0 {
                let step = pull * 3 / (2 * weights);
                self.points[point] += step;
                longest = longest.max(step.length());
            }
        }
        longest
    }
}
