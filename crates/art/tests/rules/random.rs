//! Rulebooks and maps from a seed, which use all that a rule can say.

use hedgerow_art::rules::{
    Checker, Demand, DoorCell, DoorDemand, DoorPart, DoorSort, Neighbourhood, Noise, Outside,
    Pattern, Program, Rule, RuleGroup, RuleLayer, Rulebook, Surroundings, ValueIndex, Variant,
};
use hedgerow_core::chance::Key;
use hedgerow_core::grid::{Cell, Side, Size};
use hedgerow_core::level::{Flips, LayerLook, Tile, TileSheet, Tileset};

const VALUES: [&str; 5] = ["wall", "floor", "tunnel", "water", "wet \"moss\""];

pub struct Dice(pub Key);

impl Dice {
    pub fn below(&mut self, bound: i32) -> i32 {
        self.0 = self.0.with(1);
        self.0.below(bound as u64) as i32
    }

    fn one_in(&mut self, count: i32) -> bool {
        self.below(count) == 0
    }

    fn within(&mut self, reach: i32) -> i32 {
        self.below(2 * reach + 1) - reach
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as i32) as usize].clone()
    }

    pub fn book(&mut self) -> Rulebook {
        let mut book = Rulebook::new(8, vec![tileset("cave"), tileset("roof")]);
        let mut id = 0;
        for name in ["Floor", "Tops \"2\""] {
            let mut groups = Vec::new();
            for _ in 0..3 {
                let ids = id..id + self.below(5) as u32;
                id = ids.end;
                groups.push(RuleGroup {
                    is_active: !self.one_in(8),
                    tag: self.one_in(4).then(|| self.pick(&["shop", "boss"]).into()),
                    ..RuleGroup::new("Some", ids.map(|id| self.rule(id)).collect())
                });
            }
            let mut layer = RuleLayer::new(LayerLook::new(name.into()), groups);
            layer.seed = self.below(i32::MAX) as u32 * 2;
            layer.look.offset = (self.within(3), self.within(3));
            book.layers.push(layer);
        }
        book.figures.insert("player".into(), vec![self.tile()]);
        let walls = Key(self.below(1000) as u64);
        let is_wall = |step| walls.at(step, (0, 0)).below(8) > 0;
        book.shown.insert(Neighbourhood::of(is_wall));
        book
    }

    fn tile(&mut self) -> Tile {
        Tile::new(self.pick(&["cave", "roof"]).into(), self.below(16) as u32)
            .flipped(Flips::of_gid((self.below(8) as u32) << 29))
    }

    fn rule(&mut self, id: u32) -> Rule {
        let reach = self.below(5);
        let mut pattern = Pattern::default();
        for _ in 0..self.below(4) {
            let demand = Demand {
                values: [self.pick(&VALUES).into(), self.pick(&VALUES[..2]).into()].into(),
                forbids: self.one_in(2),
            };
            let step = Cell::new(self.within(reach), self.within(reach));
            pattern.0.insert(step, demand);
        }
        let variants = (0..self.below(4)).map(|_| self.variant()).collect();
        let mut rule = Rule::new(id, pattern, variants);
        let water = Outside::Value("water".into());
        rule.outside = self.pick(&[Outside::Repeat, Outside::Fail, water]);
        rule.is_active = !self.one_in(10);
        (rule.flip_x, rule.flip_y) = (self.one_in(2), self.one_in(3));
        rule.stops = self.one_in(2);
        rule.chance = self.pick(&[1.0, 1.0, 0.5, 0.07, 0.0]);
        rule.alpha = self.pick(&[1.0, 1.0, 0.4]);
        if self.one_in(3) {
            rule.every = (1 + self.below(4) as u32, 1 + self.below(4) as u32);
            rule.start = (self.within(3), self.within(3));
            rule.checker = self.pick(&[Checker::None, Checker::Horizontal, Checker::Vertical]);
        }
        if self.one_in(4) {
            rule.offset = (self.within(9), self.within(9));
            rule.scatter = [(-self.below(3), self.below(3)), (1, 1 + self.below(4))];
        }
        rule.noise = self.one_in(5).then_some(Noise {
            seed: id,
            scale: 0.2,
            octaves: 2,
        });
        rule.door = self.one_in(8).then(|| DoorDemand {
            kinds: vec![DoorSort::Door, DoorSort::Locked],
            sides: vec![self.pick(&Side::ALL), Side::Down],
            parts: Vec::new(),
            open: self.pick(&[None, Some(true), Some(false)]),
        });
        rule
    }

    fn variant(&mut self) -> Variant {
        let weight = 1 + self.below(3) as u32;
        let count = self.pick(&[1, 1, 1, 0, 3]);
        let placed = |step| (self.tile(), Cell::new(8 * step, -4 * step));
        Variant {
            weight,
            tiles: (0..count).map(placed).collect(),
        }
    }

    /// Some are wider than two words of bits.
    pub fn map(&mut self, program: &Program) -> Surroundings {
        let size = Size::new(1 + self.below(130), 1 + self.below(12));
        let water = program.ground("water").unwrap_or(ValueIndex::WALL);
        let values = [ValueIndex::WALL, ValueIndex::FLOOR, program.tunnel(), water];
        let mut map = Surroundings::of(size, size.area(), |_| self.pick(&values));
        map.tags = size.area().cells().map(|_| self.below(4) as u64).collect();
        map.seed = self.below(3) as u32;
        map.offset = (self.within(20), self.within(20));
        for _ in 0..20 {
            map.doors.push(DoorCell {
                cell: Cell::new(self.below(size.width), self.below(size.height)),
                side: self.pick(&Side::ALL),
                sort: self.pick(&DoorSort::ALL),
                part: DoorPart::Whole,
                is_open: self.one_in(2),
            });
        }
        map
    }
}

/// It has 4×4 tiles of 8 pixels, of which the first eight are opaque.
pub fn tileset(name: &str) -> Tileset {
    Tileset {
        name: name.into(),
        tile_px: (8, 8),
        sheet: Some(TileSheet {
            picture: "sheet.png".into(),
            size: (32, 32),
            ..TileSheet::default()
        }),
        opaque: vec![(0, 7)],
        ..Tileset::default()
    }
}
