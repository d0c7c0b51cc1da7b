//! A theme whose rules are learnt from Tiled maps.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::examples::Maps;
use super::made::MadeTheme;
use crate::read::{self, runs};
use crate::{Choices, Flag, Refusal};
use hedgerow_art::learn::{self, Learnt, Lesson, Unlearnable};
use hedgerow_art::rules::Neighbourhood;
use hedgerow_art::theme::RuleTheme;
use hedgerow_core::level::Text;
use hedgerow_core::store::{self, Error, Files, quoted};
use hedgerow_core::words::{count, listing};

pub fn is_tiled_map(path: &Path) -> bool {
    store::has_extension(path, &["tmx", "tmj", "json"])
}

/// The tiles of a map that look like wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProposedWalls {
    pub layer: String,
    /// The rising numbers by which the map, and so `--walls`, knows them.
    pub tiles: Vec<u32>,
}

impl ProposedWalls {
    pub fn choices(&self) -> Choices {
        Choices {
            layers: vec![self.layer.clone()],
            walls: Some(runs(self.tiles.iter().map(|&tile| tile.into())).join(",")),
            ..Choices::default()
        }
    }
}

/// For a map whose file does not say which tiles are wall. It goes by colours, so a person should confirm it.
pub fn proposed_walls(files: &dyn Files, path: &Path) -> Option<ProposedWalls> {
    let no_walls = Choices {
        walls: Some(String::new()),
        ..Choices::default()
    };
    let maps = Maps::read(files, &[path.to_owned()], &no_walls).ok()?;
    let proposal = learn::propose_walls(&lesson(&maps, &BTreeSet::new()))?;
    let numbers = proposal.walls.iter().filter_map(|(set, id)| {
        let (first, _) = maps.first_numbers.iter().find(|(_, name)| name == set)?;
        first.checked_add(*id)
    });
    Some(ProposedWalls {
        layer: proposal.layer.to_string(),
        tiles: Vec::from_iter(numbers.collect::<BTreeSet<u32>>()),
    })
}

/// Walls are told as an import tells them. `without` lists the tiles never to use, as `--walls` lists tiles.
pub fn tiled_maps(
    files: &dyn Files,
    paths: &[PathBuf],
    choices: &Choices,
    without: &str,
    base: usize,
) -> Result<MadeTheme, Refusal> {
    let advice = || {
        let proposed = proposed_walls(files, paths.first().filter(|_| !choices.has(Flag::Walls))?)?;
        let (layer, walls) = (quoted(&proposed.layer), proposed.choices().walls?);
        Some(format!(
            ". By their colours, its walls seem to be: --layer {layer} --walls {walls}"
        ))
    };
    let maps = Maps::read(files, paths, choices).map_err(|mut refusal| {
        if let Some(advice) = refusal.question.as_ref().and_then(|_| advice()) {
            refusal.error = Error::new(format!("{}{advice}", refusal.error));
        }
        refusal
    })?;
    let without = tiles_numbered(&maps, without)?;
    let learnt = learn::learn(&lesson(&maps, &without)).map_err(|why| {
        let cause = match why {
            Unlearnable::NoWall | Unlearnable::NoFloor | Unlearnable::Unrelated => {
                let advice = advice()
                    .unwrap_or_else(|| ". Say which tiles are wall with --walls".to_owned());
                format!("{why}; it was read as {}{advice}", maps.reading)
            }
            _ => why.to_string(),
        };
        Error::new(cause).in_file(&paths[0])
    })?;
    Ok(MadeTheme {
        reading: reading(&maps, &learnt),
        theme: RuleTheme {
            fill: learnt.fill.or(maps.background).unwrap_or((0, 0, 0)),
            book: learnt.book,
            base,
        },
        folder: maps.folder,
    })
}

fn lesson<'a>(maps: &'a Maps, without: &'a BTreeSet<(Text, u32)>) -> Lesson<'a> {
    Lesson {
        examples: &maps.examples,
        cell_px: maps.cell_px,
        tilesets: &maps.tilesets,
        grounds: &[],
        without,
    }
}

/// A number means the tile that it has in the first map which uses that tile's tileset.
fn tiles_numbered(maps: &Maps, text: &str) -> Result<BTreeSet<(Text, u32)>, Error> {
    let ranges = read::number_ranges(text).map_err(|word| {
        let word = quoted(&word);
        Error::new(format!(
            "--without takes numbers such as 1,2 or 54-83, not {word}"
        ))
    })?;
    let mut tiles = BTreeSet::new();
    for tileset in maps.tilesets.iter().map(|loaded| &loaded.tileset) {
        let Some((first, _)) = maps
            .first_numbers
            .iter()
            .find(|(_, name)| *name == tileset.name)
        else {
            continue;
        };
        let is_named = |&id: &u32| {
            ranges
                .iter()
                .any(|range| range.contains(&(i64::from(*first) + i64::from(id))))
        };
        tiles.extend(
            (0..tileset.id_count())
                .filter(is_named)
                .map(|id| (tileset.name.clone(), id)),
        );
    }
    Ok(tiles)
}

fn reading(maps: &Maps, learnt: &Learnt) -> String {
    let book = &learnt.book;
    let rules = count(book.rules().count(), "rule");
    let mut line = match maps.examples.len() {
        1 => format!("learnt {rules} from {}", maps.reading),
        several => format!(
            "learnt {rules} from {several} maps, the first {}",
            maps.reading
        ),
    };
    line += &notes_on(learnt);
    if book.wall_thickness != (1, 1) {
        line += &format!(
            "; give your levels wall_thickness: {:?}, as it shows no thinner wall",
            book.wall_thickness
        );
    }
    line
}

/// What was left out or guessed, each after a semicolon.
pub(super) fn notes_on(learnt: &Learnt) -> String {
    let mut line = String::new();
    if !learnt.left_out.is_empty() {
        let ending = if learnt.left_out.len() == 1 { "" } else { "s" };
        let names = listing(learnt.left_out.iter().map(|name| quoted(name)));
        line +=
            &format!("; left out the layer{ending} {names}, whose tiles the walls do not explain");
    }
    if !learnt.book.shown.contains(&Neighbourhood::SOLID) {
        line += "; solid wall is never shown, so its look is a guess";
    }
    line
}
