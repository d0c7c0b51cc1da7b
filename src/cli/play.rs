//! `play`: a level or an export, in a window or from a script of moves.
//!
//! A level is exported in memory first, so that what is played is what a game would get.

use std::io::{self, Write};
use std::sync::Arc;

use super::args::PlayArgs;
use super::console::has_display;
use super::failure::{CommandResult, usage};
use super::files::{level_of, open, write_picture};
use crate::desktop::Disk;
use crate::preview::{self, Backend, Floor, NoWindow, Sdl2, Session, WINDOW_SIZE};
use hedgerow_art::theme::Theme;
use hedgerow_core::game::Input;
use hedgerow_core::grid::Cell;
use hedgerow_core::level::RunFloor;
use hedgerow_core::store::{self, Error, Guard};
use hedgerow_formats::{Choices, Opened};

pub fn play(args: &PlayArgs) -> CommandResult {
    let mut moves = None;
    if let Some(letters) = &args.moves {
        let inputs = Input::parse_all(letters);
        moves = Some(inputs.map_err(|cause| usage(format!("--moves: {cause}")))?);
    }
    let opened = open(&args.file, &Choices::default())?;
    let mut guard = Guard::default();
    let floor = load(args, opened, &mut guard)?;
    let has_next_seed = floor.level.is_some() && moves.is_none();
    let session = floor
        .session(args.start.map(Cell::from), has_next_seed)
        .map_err(|error| error.in_file(&args.file))?;
    match moves {
        Some(moves) => play_moves(args, &guard, session, floor.theme, moves),
        None => play_in_window(session, floor),
    }
}

fn load(args: &PlayArgs, opened: Opened, guard: &mut Guard) -> Result<Floor, Error> {
    opened.protect(&Disk, guard, &args.file);
    let Opened::Snapshot(mut snapshot) = opened else {
        let level = level_of(opened, &args.file, args.seeds, guard)?;
        let seed = level.seed();
        let first = RunFloor::first(&Disk, level, Some(&args.file), store::folder_of(&args.file));
        return Ok(Floor::grown(&Disk, first, seed)?.0);
    };
    if args.seeds.seed.is_some_and(|seed| seed != snapshot.seed) {
        let cause = format!(
            "an export holds only seed {}; play the level file for another",
            snapshot.seed
        );
        return Err(Error::new(cause).in_file(&args.file));
    }
    if args
        .seeds
        .floor
        .depth
        .is_some_and(|depth| depth != snapshot.depth)
    {
        let cause = format!(
            "an export holds only depth {}; play the level file for another",
            snapshot.depth
        );
        return Err(Error::new(cause).in_file(&args.file));
    }
    if let Some(decor_seed) = args.seeds.decor_seed {
        snapshot.looks.decor.seed = decor_seed;
    }
    Floor::of_export(&Disk, snapshot, &args.file)
}

fn play_moves(
    args: &PlayArgs,
    guard: &Guard,
    mut session: Session,
    theme: Arc<Theme>,
    moves: Vec<Input>,
) -> CommandResult {
    for input in moves {
        session.game.turn(input);
    }
    let mut screen = Sdl2.screen(WINDOW_SIZE, &theme)?;
    screen.draw(&session)?;
    if let Some(path) = &args.screenshot {
        write_picture(path, guard, &screen.picture())?;
    }
    let outcome = serde_json::to_string(&session.game.outcome()).map_err(Error::new)?;
    writeln!(io::stdout(), "{outcome}")?;
    Ok(())
}

fn play_in_window(session: Session, mut floor: Floor) -> CommandResult {
    if !has_display() {
        return Err(usage(
            "there is no display to play on; --moves plays without one",
        ));
    }
    if let Some(NoWindow(session)) = preview::play_in_window(session, &mut floor)? {
        let failed = |error| {
            usage(format!(
                "cannot open a window on this display: {error}; --moves plays without one"
            ))
        };
        crate::editor::run_player(session, floor).map_err(failed)?;
    }
    Ok(())
}
