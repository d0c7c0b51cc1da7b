//! One try at making a theme of some files, with a picture of the open level drawn with it. It runs on a worker.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, TextureHandle};

use crate::editor::widgets;
use hedgerow_art::scene::Tiles;
use hedgerow_core::analysis::Report;
use hedgerow_core::level::{Ground, Kit, Level};
use hedgerow_core::store::Files;
use hedgerow_document::document::theme::fit::{ThemeFit, stand_in};
use hedgerow_document::document::theme::grounds;
use hedgerow_formats::theme_from::{self, MadeTheme};
use hedgerow_formats::{self as formats, Choices, Contents, Refusal, thumbnail};

const PREVIEW_PX: u32 = 1600;

/// All that the user has said.
#[derive(Clone, Default, PartialEq)]
pub struct Request {
    pub files: Vec<PathBuf>,
    pub choices: Choices,
    /// The keys of the tiles never to use.
    pub without: BTreeSet<String>,
    /// The built-in theme that gives what the rules do not draw.
    pub base: usize,
    pub keeps_own_walls: bool,
    pub leaves_grounds: bool,
    /// Whether the level's own floors keep the art of the base theme.
    pub keeps_floors: bool,
}

pub struct Attempt {
    /// The levels and the values that there are to choose from, as this attempt read them.
    pub contents: Contents,
    /// The pictures of those values that are tiles, by their keys.
    pub pictures: BTreeMap<String, TextureHandle>,
    pub outcome: Result<Made, Refusal>,
}

pub struct Made {
    pub theme: MadeTheme,
    /// All that could be changed in the level, whether or not the user wants it.
    pub offer: ThemeFit,
    /// The level's grounds that can be walked on, and that the files have no tiles for.
    pub floors: Vec<Ground>,
    pub preview: TextureHandle,
    /// Whether the preview is not of the level, which has no floor yet.
    pub is_of_a_sample: bool,
    /// Whether the level fails on its seed with the new walls, although it did not before.
    pub breaks_level: bool,
}

impl Request {
    /// The part of an offer that the user has taken.
    pub fn taken(&self, offer: &ThemeFit) -> ThemeFit {
        ThemeFit {
            wall_thickness: offer.wall_thickness.filter(|_| !self.keeps_own_walls),
            grounds: if self.leaves_grounds {
                Vec::new()
            } else {
                offer.grounds.clone()
            },
        }
    }

    pub fn attempt(&self, files: &dyn Files, ctx: &Context, level: &Level) -> Attempt {
        let (choices, theme) = match &self.files[0] {
            project if theme_from::is_ldtk_project(project) => (
                self.choices.clone(),
                theme_from::ldtk_project(files, project, &self.choices, self.base),
            ),
            _ => self.learn(files),
        };
        let contents = self.contents(files, &choices);
        let upload = |(key, picture): (&String, _)| {
            (
                key.clone(),
                widgets::upload(ctx, None, widgets::image(picture)),
            )
        };
        Attempt {
            pictures: contents.pictures.iter().map(upload).collect(),
            contents,
            outcome: theme.and_then(|theme| self.draw(files, ctx, level, theme)),
        }
    }

    /// Where neither the user nor the maps say what is wall, their colours are gone by. Also gives what was gone by.
    fn learn(&self, files: &dyn Files) -> (Choices, Result<MadeTheme, Refusal>) {
        let without = Vec::from_iter(self.without.iter().cloned()).join(",");
        let learn = |choices: &Choices| {
            theme_from::tiled_maps(files, &self.files, choices, &without, self.base)
        };
        let as_told = learn(&self.choices);
        if as_told.is_ok() || self.choices != Choices::default() {
            return (self.choices.clone(), as_told);
        }
        let proposals = self
            .files
            .iter()
            .filter_map(|map| theme_from::proposed_walls(files, map));
        let merged = proposals.reduce(|mut all, more| {
            all.tiles = BTreeSet::from_iter(all.tiles.into_iter().chain(more.tiles))
                .into_iter()
                .collect();
            all
        });
        match merged {
            Some(proposal) => (proposal.choices(), learn(&proposal.choices())),
            None => (self.choices.clone(), as_told),
        }
    }

    /// What the first file offers, with the values that only the others have.
    fn contents(&self, files: &dyn Files, choices: &Choices) -> Contents {
        let each = self
            .files
            .iter()
            .map(|file| formats::contents_of(files, file, choices));
        each.reduce(Contents::joined).unwrap_or_default()
    }

    fn draw(
        &self,
        files: &dyn Files,
        ctx: &Context,
        level: &Level,
        mut theme: MadeTheme,
    ) -> Result<Made, Refusal> {
        let offer = ThemeFit::between(level, &Kit::of(level), &theme.theme.book);
        let sample = stand_in(level);
        let level = sample.as_ref().unwrap_or(level);
        let mut fitted = level.clone();
        self.taken(&offer).write_to(&mut fitted);
        let generated = fitted.grown();
        let floors = grounds::unknown_floors(&theme.theme.book, &generated.layout);
        for ground in floors.iter().filter(|_| !self.keeps_floors) {
            grounds::draw_as_floor(&mut theme.theme.book, ground);
        }
        let picture = thumbnail(
            &generated,
            &mut Tiles::new(Arc::new(theme.load(files)?)),
            PREVIEW_PX,
        );
        let fails = |report: Report| {
            report
                .warnings
                .iter()
                .any(|&warning| report.is_flaw(warning))
        };
        Ok(Made {
            preview: widgets::upload(ctx, None, widgets::image(&picture)),
            breaks_level: fails(Report::of(generated)) && !fails(Report::of(level.grown())),
            theme,
            offer,
            floors,
            is_of_a_sample: sample.is_some(),
        })
    }
}
