//! What seeds can be sorted and sifted by: the usual metrics, those of links and progression, those of a plan, and whatever
//! else the search and the level's checks measure.

use hedgerow_core::condition::{Condition, ExtraMetric, Measure, Metric, NamedMetric};
use hedgerow_core::level::{Kit, Level, RoomNames, RoomRef};
use hedgerow_document::live::SeedRow;

/// Each is measured on every seed that is found.
const MOST_EXTRAS: usize = 16;

#[derive(Clone, PartialEq)]
pub struct Column {
    /// As a condition writes it.
    pub name: String,
    pub measure: Measure<RoomRef>,
    /// Its place among a row's extras, unless it is a usual metric.
    pub extra: Option<usize>,
}

impl Column {
    pub fn usual(metric: Metric) -> Self {
        Self {
            name: metric.name().to_owned(),
            measure: Measure::Level(metric),
            extra: None,
        }
    }

    pub fn all(level: &Level, kit: &Kit, conditions: &[String]) -> Vec<Self> {
        let mut wanted = vec![ExtraMetric::Tour, ExtraMetric::Traps];
        if !level.graph.links.is_empty() || level.graph.is_a_plan() {
            wanted.extend([ExtraMetric::BrokenLinks, ExtraMetric::LongestLink]);
        }
        let texts = conditions
            .iter()
            .chain(level.checks.iter().take(MOST_EXTRAS));
        let asked = texts.filter_map(|text| Some(text.parse::<Condition>().ok()?.measure));
        let names = RoomNames::of(level);
        let mut columns = Vec::from(Metric::ALL.map(Self::usual));
        for written in wanted
            .into_iter()
            .map(Measure::Extra)
            .chain(asked)
            .chain(of_plan(level, kit))
        {
            let place = columns.len() - Metric::ALL.len();
            if let Ok(measure) = written.map_rooms(|room| names.reference(room))
                && place < MOST_EXTRAS
                && columns.iter().all(|column| column.measure != measure)
            {
                columns.push(Self {
                    name: written.to_string(),
                    measure,
                    extra: Some(place),
                });
            }
        }
        columns
    }

    /// What the editor calls it. The metric `rooms` counts halls too, which its name does not say.
    pub fn label(&self) -> &str {
        if self.counts_rooms() {
            "rooms and halls"
        } else {
            &self.name
        }
    }

    pub fn counts_rooms(&self) -> bool {
        self.measure == Measure::Level(Metric::Rooms)
    }

    pub fn value(&self, row: &SeedRow) -> Option<u32> {
        match self.measure {
            Measure::Level(metric) => row.metrics[metric],
            Measure::Extra(_) | Measure::Room(..) | Measure::Named(..) => {
                *row.extras.get(self.extra?)?
            }
        }
    }

    /// The same measure among columns that have been made anew.
    pub fn among(&self, columns: &[Column]) -> Option<Column> {
        columns
            .iter()
            .find(|column| column.name == self.name)
            .cloned()
    }
}

/// How many rooms each row, set of copies or pattern comes to, and what is spent from each table.
fn of_plan(level: &Level, kit: &Kit) -> Vec<Measure> {
    let named = |metric, name: &str| Measure::Named(metric, name.to_owned());
    let rooms = level
        .graph
        .rooms
        .iter()
        .filter(|room| room.stands_for_others());
    let rooms = rooms.map(|room| named(NamedMetric::Rooms, &room.id));
    let tables = kit
        .listed_markers(&level.graph)
        .filter_map(|marker| marker.kind.table());
    let tables = tables.map(|table| named(NamedMetric::Spent, table));
    tables.chain(rooms).collect()
}
