//! The stages of generation, in their order.

use std::sync::Arc;

use super::furniture::{self, FurnitureRule, RuleSurvey};
use super::grower::Grower;
use super::linking::{self, BuiltRooms, Linking, Remedies};
use super::{
    Generated, Generator, Layout, PlacedLink, Plot, connect, doors, halls, redrawing, touch_ups,
};
use crate::level::Level;
use crate::pause;

impl Generator {
    pub fn generate(&self, seed: u32) -> Generated {
        self.generate_unless(seed, &|| false)
            .expect("nothing stops it")
    }

    /// Gives up as soon as `stop` says that the result is no longer wanted.
    pub fn generate_unless(&self, seed: u32, stop: &dyn Fn() -> bool) -> Option<Generated> {
        self.run(seed, false, None, stop)
    }

    /// The same result as [`Self::generate`], with the details of every step.
    pub fn trace(&self, seed: u32) -> Generated {
        self.trace_unless(seed, &|| false)
            .expect("nothing stops it")
    }

    pub fn trace_unless(&self, seed: u32, stop: &dyn Fn() -> bool) -> Option<Generated> {
        self.run(seed, true, None, stop)
    }

    /// Where a marker or a patch may go on a seed, and what excludes the other cells of its rooms.
    pub fn survey(
        &self,
        seed: u32,
        rule: FurnitureRule,
        stop: &dyn Fn() -> bool,
    ) -> Option<RuleSurvey> {
        let generated = self.run(seed, false, Some(rule), stop)?;
        Some(Arc::unwrap_or_clone(generated.furniture).survey)
    }

    /// Builds all listed rooms, and digs the links. Returns None if generation was told to stop.
    fn build_rooms(&self, grower: &mut Grower) -> Option<(Linking, Vec<PlacedLink>)> {
        grower.build_where(|_, room| room.goes_first())?;
        grower.survey_walls();
        grower.reserve_origins();
        if self.level.graph.links.is_empty() {
            grower.build_where(|_, room| !room.goes_first())?;
            return Some(Default::default());
        }
        grower.build_where(|_, room| room.at.is_some() && !room.goes_first())?;
        let linked = linking::lay_out(grower)?;
        grower.survey_walls();
        grower.build_where(|index, room| room.at.is_none() && !self.wiring.is_linked(index))?;
        Some(linked)
    }

    /// The map with all listed rooms and their links on it. Returns None if `stop` said to stop.
    pub(super) fn built_rooms(
        &self,
        seed: u32,
        tracing: bool,
        remedies: &Remedies,
        stop: &dyn Fn() -> bool,
    ) -> Option<BuiltRooms> {
        let mut plot = Plot::new(self.groundwork.flags.clone(), self.labels.clone());
        pause::point();
        let mut grower = Grower::new(self, seed, tracing, remedies, &mut plot, stop);
        let (linking, links) = self.build_rooms(&mut grower)?;
        let growth = grower.growth;
        Some(BuiltRooms {
            plot,
            growth,
            linking,
            links,
        })
    }

    /// Runs every stage on one seed of a run. Returns None if `stop` said to stop.
    fn run(
        &self,
        seed: u32,
        tracing: bool,
        surveyed: Option<FurnitureRule>,
        stop: &dyn Fn() -> bool,
    ) -> Option<Generated> {
        let floor_seed = self.level.settings.floor_seed(seed);
        let build = |generator: &Generator| {
            linking::build_with_remedies(generator, floor_seed, |remedies| {
                generator.built_rooms(floor_seed, tracing, remedies, stop)
            })
        };
        let (expansion, expanded, mut built) = match &self.planner {
            Some(planner) => {
                let draw = redrawing::best_draw(self, planner.draws(floor_seed), build)?;
                (
                    Some(Arc::new(draw.expansion)),
                    Some(draw.generator),
                    draw.built,
                )
            }
            None => (None, None, build(self)?),
        };
        let generator = expanded.as_ref().unwrap_or(self);
        let with_loops = linking::add_loops(generator, floor_seed, &mut built);
        let generator = with_loops.as_ref().unwrap_or(generator);
        Some(Generated {
            plan: self.level.clone(),
            expansion,
            seed,
            ..generator.finish(floor_seed, built, surveyed, stop)?
        })
    }

    /// Runs the stages that follow the rooms and their links. Returns None if `stop` said to stop.
    fn finish(
        &self,
        seed: u32,
        built: BuiltRooms,
        surveyed: Option<FurnitureRule>,
        stop: &dyn Fn() -> bool,
    ) -> Option<Generated> {
        let unless_stopped = || {
            pause::point();
            (!stop()).then_some(())
        };
        let BuiltRooms {
            mut plot,
            growth,
            linking,
            links,
        } = built;
        let connections = connect::dig(self, seed, &growth, &links, &mut plot);
        unless_stopped()?;
        halls::find(&mut plot);
        let marks = std::mem::take(&mut plot.marks);
        let (mut layout, flags) = plot.into_layout();
        unless_stopped()?;
        layout.set_links(links, &self.level);
        let (borders, stale_doors) = doors::hang(self, seed, &connections, &mut layout);

        layout.set_definitions(
            self.groundwork.grounds.clone(),
            self.groundwork.marker_types.clone(),
        );
        let mut furniture = furniture::furnish(self, seed, &growth, &marks, &mut layout, surveyed);
        let touch_ups = touch_ups::shown(&self.level, |index, room| {
            Some(touch_ups::cells_and_turn(room, index, &growth, flags.frame))
        });
        furniture::touch_up(
            self,
            seed,
            &growth,
            &marks,
            &touch_ups,
            &mut layout,
            &mut furniture,
        );
        layout.art = self
            .groundwork
            .art
            .clone()
            .map(|art| layout.laid_art(art, &self.level, &self.kit, &growth, &touch_ups));
        Some(Generated {
            level: self.level.clone(),
            plan: self.level.clone(),
            expansion: None,
            floor_seed: seed,
            kit: self.kit.clone(),
            seed,
            layout: Arc::new(layout),
            flags: Arc::new(flags),
            marks: Arc::new(marks),
            growth: Arc::new(growth),
            linking: Arc::new(linking),
            connections: Arc::new(connections),
            borders: Arc::new(borders),
            named_rooms: self.named_rooms.clone(),
            stale_doors,
            furniture: Arc::new(furniture),
            touch_ups: touch_ups.into(),
            known_cells: Arc::default(),
        })
    }
}

impl Level {
    /// Grows the level from a seed. The result is the same on every machine and in every release, and is
    /// what the editor shows for that seed.
    pub fn generate(&self, seed: u32) -> Layout {
        Arc::unwrap_or_clone(Generator::new(self).generate(seed).layout)
    }

    /// The level on its own seed.
    pub fn grown(&self) -> Generated {
        Generator::new(self).generate(self.settings.seed)
    }
}
