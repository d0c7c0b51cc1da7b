use std::io::{self, Write};
use std::sync::Arc;

use super::args::PlayArgs;
use super::{Outcome, has_display, level_of, open, theme_of, usage, write_picture};
use crate::analysis::Report;
use crate::baked::Baked;
use crate::formats::{self, Choices, Opened};
use crate::game::Input;
use crate::grid::Cell;
use crate::layout::Generator;
use crate::level::Level;
use crate::preview::{self, NoWindow, Screen, Session, WINDOW_SIZE};
use crate::store::{Error, Progress};

fn bake(level: &Level, seed: u32) -> Result<Baked, Error> {
    formats::through_export(
        &Baked::of(&Report::of(Generator::new(level).generate(seed))),
        &Progress::default(),
    )
}

pub fn play(args: &PlayArgs) -> Outcome {
    let moves = args
        .moves
        .as_deref()
        .map(Input::parse_all)
        .transpose()
        .map_err(|cause| usage(format!("--moves: {cause}")))?;
    let (baked, level) = match open(&args.file, &Choices::default())? {
        Opened::Baked(mut baked) => {
            if args.seeds.seed.is_some_and(|seed| seed != baked.seed) {
                let cause = format!(
                    "an export holds only seed {}; play the level file for another",
                    baked.seed
                );
                return Err(Error::new(cause).in_file(&args.file).into());
            }
            baked.looks.decor.seed = args.seeds.decor_seed.unwrap_or(baked.looks.decor.seed);
            (baked, None)
        }
        opened => level_of(opened, &args.file, args.seeds)
            .and_then(|level| Ok((bake(&level, level.seed)?, Some(level))))?,
    };
    let theme = theme_of(&baked.looks.theme, &args.file).load()?;
    let title = format!(
        "{} – Hedgerow",
        if baked.name.is_empty() {
            args.file.to_string_lossy()
        } else {
            (*baked.name).into()
        }
    );
    let mut session = Session::new(
        Arc::new(baked),
        args.start.map(Cell::from),
        level.is_some() && moves.is_none(),
    )
    .map_err(|error| error.in_file(&args.file))?;

    if let Some(moves) = moves {
        moves.into_iter().for_each(|input| session.game.turn(input));
        let mut screen = Screen::new(WINDOW_SIZE, theme)?;
        screen.draw(&session)?;
        args.screenshot
            .iter()
            .try_for_each(|path| write_picture(&args.file, path, &screen.picture()))?;
        return Ok(writeln!(
            io::stdout(),
            "{}",
            serde_json::to_string(&session.game.outcome()).map_err(Error::new)?
        )?);
    }
    if !has_display() {
        return Err(usage(
            "there is no display to play on; --moves plays without one",
        ));
    }
    let next_seed = move |session: &Session| {
        let level = level
            .as_ref()
            .ok_or_else(|| Error::new("an export has only one seed"))?;
        Session::new(
            Arc::new(bake(level, session.game.baked.seed.wrapping_add(1))?),
            None,
            true,
        )
    };
    if let Some(NoWindow(session)) = preview::play_in_window(session, &theme, &title, &next_seed)? {
        let failed = |error| {
            usage(format!(
                "cannot open a window on this display: {error}; --moves plays without one"
            ))
        };
        crate::editor::run_player(session, theme, &title, Box::new(next_seed)).map_err(failed)?;
    }
    Ok(())
}
