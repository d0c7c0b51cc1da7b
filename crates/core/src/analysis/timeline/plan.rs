//! The moments in which a plan is expanded and its loops are dug, and the graph as it stands in between.

use crate::layout::{Chosen, Generated};
use crate::level::{LinkIndex, RoomIndex};

/// One moment of the expansion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlanStep {
    /// The choice at this place in the expansion's list is made.
    Choose(usize),
    /// A room joins the graph, with the links that it has to earlier ones.
    Add(RoomIndex),
    /// The graph is whole.
    Finish,
}

/// One moment of the loops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopStep {
    Dig(LinkIndex),
    /// The item at this place in the level's `loops` adds no link.
    Pass(usize),
}

/// What there is of a seed's graph part of the way through its expansion.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct GraphSoFar {
    pub rooms: Vec<RoomIndex>,
    pub links: Vec<LinkIndex>,
    /// The rooms into which locks have brought their keys.
    pub keys: Vec<RoomIndex>,
    /// The rooms that the last step was about.
    pub subjects: Vec<RoomIndex>,
    /// The rooms that it chose among, with the one that it took first.
    pub candidates: Vec<RoomIndex>,
}

/// Each choice comes before the rooms that it led to, and the choices of rooms come after all of them.
pub fn plan_steps(generated: &Generated) -> Vec<PlanStep> {
    let Some(expansion) = &generated.expansion else {
        return Vec::new();
    };
    let rooms = (0..expansion.rooms.len()).map(RoomIndex::new);
    let mut rooms = rooms
        .filter(|&room| !generated.built(room).is_absent)
        .peekable();
    let mut steps = Vec::new();
    for (index, choice) in expansion.choices.iter().enumerate() {
        let needs_all = matches!(choice.what, Chosen::From(_) | Chosen::Key(_));
        while let Some(room) = rooms.next_if(|room| needs_all || room.index() < choice.rooms.start)
        {
            steps.push(PlanStep::Add(room));
        }
        steps.push(PlanStep::Choose(index));
    }
    steps.extend(rooms.map(PlanStep::Add));
    steps.push(PlanStep::Finish);
    steps
}

pub fn loop_steps(generated: &Generated) -> Vec<LoopStep> {
    let loops = &generated.linking.loops;
    let first = generated.level.graph.links.len() - loops.len();
    let mut steps = Vec::new();
    for &(item, _) in &generated.linking.loop_ends {
        if !loops.contains(&item) {
            steps.push(LoopStep::Pass(item));
        }
        let dug = (first..).zip(loops).filter(|&(_, &own)| own == item);
        steps.extend(dug.map(|(link, _)| LoopStep::Dig(LinkIndex::new(link))));
    }
    steps
}

impl GraphSoFar {
    /// `steps` are the first of the seed's.
    pub(super) fn after(generated: &Generated, steps: &[PlanStep]) -> Self {
        let mut graph = Self::default();
        let Some(expansion) = &generated.expansion else {
            return graph;
        };
        let hangs = |what: &Chosen| matches!(what, Chosen::From(Ok(_)));
        // The links that start from `Any` come last, in the order in which they were hung.
        let hung = expansion
            .choices
            .iter()
            .filter(|choice| hangs(&choice.what));
        let mut link_count = expansion.links.len() - hung.count();
        for step in steps {
            match *step {
                PlanStep::Add(room) => graph.rooms.push(room),
                PlanStep::Choose(index) => match &expansion.choices[index].what {
                    Chosen::Key(Ok(rooms)) => graph.keys.push(rooms[0]),
                    what => link_count += usize::from(hangs(what)),
                },
                PlanStep::Finish => {}
            }
        }
        let is_there = |room: &RoomIndex| graph.rooms.binary_search(room).is_ok();
        let links = (0..link_count)
            .filter(|&link| generated.layout.links()[link].rooms.iter().all(is_there));
        graph.links = links.map(LinkIndex::new).collect();
        match steps.last() {
            Some(&PlanStep::Add(room)) => graph.subjects.push(room),
            Some(&PlanStep::Choose(index)) => {
                let choice = &expansion.choices[index];
                graph.subjects = choice.rooms.clone().map(RoomIndex::new).collect();
                if let Chosen::From(Ok(rooms)) | Chosen::Key(Ok(rooms)) = &choice.what {
                    graph.candidates.clone_from(rooms);
                }
            }
            Some(PlanStep::Finish) | None => {}
        }
        graph
    }
}
