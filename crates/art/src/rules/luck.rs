//! The chances of rules, each of which is a hash of a seed and a cell.

use super::rule::Noise;
use hedgerow_core::grid::Cell;

/// A number below `count`. It is the number that LDtk draws, so a project's rules pick the tiles that they pick there.
pub fn draw_below(count: u32, seed: u32, cell: Cell) -> u32 {
    let mixed = (seed as i32)
        .wrapping_add(cell.x.wrapping_mul(374_761_393))
        .wrapping_add(cell.y.wrapping_mul(668_265_263));
    // LDtk runs on JavaScript, which multiplies as floats do, and so rounds off the product's lowest bits.
    let product = f64::from(mixed ^ (mixed >> 13)) * 1_274_126_177.0;
    let wrapped = product as i64 as i32;
    (wrapped ^ (wrapped >> 16)) as u32 % count
}

/// No octave of the noise strays further from 0.
const OCTAVE_HEIGHT: f32 = 1.0;

impl Noise {
    /// Whether a cell lies in one of the patches. Each octave has half the height and twice the waves of the last.
    pub fn covers(&self, seed: u32, cell: Cell) -> bool {
        let seed = seed.wrapping_add(self.seed);
        let mut scale = self.scale as f32;
        let mut height = 1.0;
        let mut sum = 0.0_f32;
        for octave in 0..self.octaves {
            let (x, y) = (cell.x as f32 * scale, cell.y as f32 * scale);
            sum += height * gradient_noise(seed.wrapping_add(octave), x, y);
            // All further octaves together are lower than this one.
            if sum.abs() > height * OCTAVE_HEIGHT {
                break;
            }
            scale *= 2.0;
            height *= 0.5;
        }
        sum >= 0.0
    }
}

/// Each point with whole coordinates has a slope through 0, and the four round a place are blended.
fn gradient_noise(seed: u32, x: f32, y: f32) -> f32 {
    let (column, across) = whole_and_fraction(x);
    let (row, down) = whole_and_fraction(y);
    let slope = |right: i32, below: i32| {
        let corner = Cell::new(column.wrapping_add(right), row.wrapping_add(below));
        let (dx, dy) = direction(seed, corner);
        dx * (across - right as f32) + dy * (down - below as f32)
    };
    let upper = blend(slope(0, 0), slope(1, 0), across);
    let lower = blend(slope(0, 1), slope(1, 1), across);
    blend(upper, lower, down)
}

/// `floor` is a call into the system's library on most builds, and would take as long as all the rest.
fn whole_and_fraction(value: f32) -> (i32, f32) {
    let truncated = value as i32;
    let whole = truncated.wrapping_sub(i32::from(value < truncated as f32));
    (whole, value - whole as f32)
}

fn direction(seed: u32, corner: Cell) -> (f32, f32) {
    // They are turned off the axes, so that the noise is exactly 0 only at the corners themselves.
    const DIRECTIONS: [(f32, f32); 8] = [
        (0.92, 0.38),
        (0.38, 0.92),
        (-0.38, 0.92),
        (-0.92, 0.38),
        (-0.92, -0.38),
        (-0.38, -0.92),
        (0.38, -0.92),
        (0.92, -0.38),
    ];
    let mixed = seed.wrapping_mul(0x9e37_79b1)
        ^ (corner.x as u32).wrapping_mul(0x85eb_ca6b)
        ^ (corner.y as u32).wrapping_mul(0xc2b2_ae35);
    let hash = (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d);
    DIRECTIONS[(hash >> 29) as usize]
}

fn blend(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share * share * (3.0 - 2.0 * share)
}
