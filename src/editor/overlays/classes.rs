//! How each overlay sorts cells. One table gives the colours, the signs and the legend.

use egui::Color32;

use super::Overlay;
use crate::analysis::Report;
use crate::editor::style::{CHALK, GOLD, ROSE, SKY, rgb};
use crate::grid::{Cell, Edge, Side};
use crate::layout::{CellKind, flag};
use crate::level::Paint;
use crate::tiling::{Bloom, Context, Decorator, Pattern, Quarter, Rule};

pub struct Class {
    pub colour: Color32,
    pub sign: &'static str,
    pub meaning: &'static str,
}

const fn class(colour: Color32, sign: &'static str, meaning: &'static str) -> Class {
    Class {
        colour,
        sign,
        meaning,
    }
}

const VIOLET: Color32 = rgb(0xb79cff);
const ORANGE: Color32 = rgb(0xff9f43);
const MINT: Color32 = rgb(0x7fe0b0);

const PAINT: &[Class] = &[
    class(CHALK, "F", "Painted Floor"),
    class(VIOLET, "W", "Painted Wall"),
    class(ORANGE, "T", "Painted Tunnel"),
    class(ROSE, "b", "A tunnel's bank"),
    class(MINT, "g", "Grown by the seed"),
    class(SKY, "d", "Dug by the seed"),
];
const BORDERS: &[Class] = &[class(SKY, "", "Border cell")];
const SUITES: &[Class] = &[
    class(ROSE, "×", "Cannot be reached"),
    class(CHALK, "d", "Dug by connect"),
];
/// In the order of [`Rule::ALL`].
const QUARTERS: &[Class] = &[
    class(ROSE, "C", "Corner: both sides open"),
    class(GOLD, "–", "Edge: open north or south"),
    class(SKY, "|", "Edge: open west or east"),
    class(VIOLET, "i", "Inner: diagonal open"),
    class(rgb(0x2f6b52), "", "Enclosed"),
];
const TUNNELS: &[Class] = &[
    class(ORANGE, "", "With a mouth"),
    class(VIOLET, "=", "Covered"),
];
const FLOWERS: &[Class] = &[
    class(GOLD, "F", "A flower grew"),
    class(MINT, "", "One may grow"),
    class(SKY, "o", "None: not enclosed"),
    class(VIOLET, "b", "None: near the border"),
    class(ORANGE, "t", "None: beside a tunnel"),
];

pub fn of(overlay: Overlay) -> &'static [Class] {
    [PAINT, &[], BORDERS, SUITES, QUARTERS, TUNNELS, FLOWERS, &[]][overlay as usize]
}

/// Gives the class of a cell, or of its quarter at a place in [`Quarter::ALL`].
pub fn classifier(
    overlay: Overlay,
    report: &Report,
) -> impl Fn(Cell, usize) -> Option<&'static Class> + Copy {
    let (generated, layout) = (&report.generated, report.layout());
    let decorator = Decorator::new(generated.level.looks.decor, layout.size());
    move |cell, quarter| {
        let (kind, context) = (layout.kind(cell), || Context::of(layout, cell));
        let first = |facts: &[bool]| facts.iter().position(|&fact| fact);
        let place = match overlay {
            Overlay::Paint => match generated.level.paint.get(cell)? {
                Paint::Blank => {
                    3 + first(
                        &[flag::BANK, flag::CLAIMED, flag::DUG]
                            .map(|flag| generated.has(cell, flag)),
                    )?
                }
                paint => paint as usize,
            },
            Overlay::Borders if kind == CellKind::Floor => first(&[Side::ALL
                .into_iter()
                .any(|side| layout.is_border(Edge::of(cell, side)))])?,
            Overlay::Suites if kind != CellKind::Wall => first(&[
                !report.reaches(layout.nodes.get(cell)),
                generated.has(cell, flag::DUG),
            ])?,
            Overlay::Quarters if kind != CellKind::Floor => {
                Rule::of(&context(), Quarter::ALL[quarter]) as usize
            }
            Overlay::Tunnels if kind == CellKind::Tunnel => {
                usize::from(Pattern::of(&context()) == Pattern::Covered)
            }
            Overlay::Flowers => {
                let (order, bloom) = (
                    [
                        Bloom::Flower,
                        Bloom::Unlucky,
                        Bloom::NotEnclosed,
                        Bloom::NearBorder,
                        Bloom::BesideTunnel,
                    ],
                    decorator.bloom(&context()),
                );
                order.into_iter().position(|other| other == bloom)?
            }
            _ => return None,
        };
        of(overlay).get(place)
    }
}
