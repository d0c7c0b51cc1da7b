//! Under a pattern that is being drawn: the rooms and links that it expands to on the seeds around this one.

use egui::{Align2, Ui, vec2};

use crate::editor::commands::{Action, ViewContext};
use crate::editor::widgets;
use hedgerow_core::chance::Chance;
use hedgerow_core::layout::{Generated, Planner};
use hedgerow_core::level::{Graph, Pattern, Room};
use hedgerow_core::words::count;
use hedgerow_document::document::diagram::Diagram;

const GAP: f32 = 2.0;
const CAPTION_HEIGHT: f32 = 16.0;
const MOST_CARDS: u32 = 12;
/// More could not be told apart on a card.
const MOST_DRAWN_ROOMS: usize = 150;

#[derive(Default)]
pub struct Expansions {
    /// The first seed shown stays the same while the level's seed is in view, so that a click moves nothing.
    first: u32,
    /// The serial of the layout that the cards were made beside.
    serial: u64,
    cards: Vec<Card>,
}

struct Card {
    seed: u32,
    graph: Graph,
    diagram: Diagram,
    /// For each room, the place of the listed one that it was made of.
    sources: Vec<usize>,
}

impl Expansions {
    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let (Some(derived), Some(pattern)) = (cx.derived(), cx.pattern()) else {
            return;
        };
        let height = ui.available_height().max(40.0);
        let cards =
            ((ui.available_width() / (1.3 * height).max(140.0)) as u32).clamp(1, MOST_CARDS);
        let size = vec2(ui.available_width() / cards as f32 - GAP, height);
        let seed = cx.level().settings.seed;
        if seed.wrapping_sub(self.first) >= cards {
            self.first = seed.min(u32::MAX - (cards - 1));
        }
        let seeds = self.first..=self.first.saturating_add(cards - 1);
        if self.serial != derived.serial
            || !self.cards.iter().map(|card| card.seed).eq(seeds.clone())
        {
            self.serial = derived.serial;
            let generated = &derived.report.generated;
            let planner = Planner::new(&generated.plan, &generated.kit);
            let entry = generated
                .plan
                .room_index(&pattern.entry)
                .map(|room| room.index());
            self.cards = seeds
                .map(|seed| Card::of(generated, planner.as_ref(), entry, seed))
                .collect();
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            for card in &self.cards {
                card.ui(ui, cx, size);
            }
        });
    }
}

impl Card {
    /// `entry` is the place of the entry among the listed rooms.
    fn of(
        generated: &Generated,
        planner: Option<&Planner>,
        entry: Option<usize>,
        seed: u32,
    ) -> Self {
        let plan = &generated.plan;
        let expansion =
            planner.and_then(|planner| planner.draws(plan.settings.floor_seed(seed)).next());
        let (mut graph, sources) = match expansion {
            Some(expansion) => {
                let sources =
                    Vec::from_iter(expansion.rooms.iter().map(|room| room.outermost.index()));
                (expansion.graph, sources)
            }
            None => (
                plan.graph.clone(),
                Vec::from_iter(0..plan.graph.rooms.len()),
            ),
        };
        // A listed room that the seed leaves out still holds its place.
        let is_there = |room: &Room| room.chance != Some(Chance(0));
        let rooms = graph.rooms.iter().zip(sources);
        let sources = Vec::from_iter(
            rooms
                .filter(|(room, _)| is_there(room))
                .map(|(_, source)| source),
        );
        graph.rooms.retain(is_there);
        let first = sources.iter().position(|&source| Some(source) == entry);
        let diagram = Diagram::of_seed(&graph, 0, first.map(|room| &graph.rooms[room].id));
        Self {
            seed,
            graph,
            diagram,
            sources,
        }
    }

    fn ui(&self, ui: &mut Ui, cx: &ViewContext, size: egui::Vec2) {
        let (seed, rooms) = (self.seed, self.graph.rooms.len());
        let text = format!("Seed {seed}: {}", count(rooms, "room"));
        let response = widgets::area_button(ui, size, &text, seed == cx.level().settings.seed);
        let inside = response.rect.shrink(3.0);
        let (picture, caption) = inside.split_top_bottom_at_y(inside.bottom() - CAPTION_HEIGHT);
        if rooms <= MOST_DRAWN_ROOMS {
            widgets::small_graph(ui, picture, &self.graph, &self.diagram, |room| {
                self.sources[room]
            });
        }
        widgets::paint_line(
            ui.painter(),
            caption,
            Align2::CENTER_CENTER,
            &text,
            11.0,
            ui.visuals().text_color(),
        );
        if response.on_hover_text("Go to this seed.").clicked() {
            cx.send(Action::AdoptSeed(seed));
        }
    }
}

/// The picture on a pattern's card in the kit.
pub fn paint_plan(ui: &Ui, cx: &ViewContext, pattern: &Pattern, rect: egui::Rect) {
    if pattern.rooms.len() <= MOST_DRAWN_ROOMS {
        let graph = pattern.graph();
        let diagram = Diagram::of_plan(&graph, cx.kit(), Some(&pattern.entry));
        widgets::small_graph(ui, rect, &graph, &diagram, |room| room);
    }
}
