//! `import`: makes a level file of any file that can be read. What the output held before is kept beside it.

use std::io::{self, Write};
use std::path::Path;

use super::args::{ImportArgs, Seeds};
use super::console::say;
use super::{Outcome, is_standard_output, level_of, refuse_same_file, theme_of};
use crate::formats::{self, Choices, Opened};
use crate::level::Comments;
use crate::store::{self, Error};
use crate::words::listing;

pub fn import(args: ImportArgs) -> Outcome {
    let file = &args.file;
    let output = &args.output;
    refuse_same_file(file, output)?;
    let choices = Choices([args.layer, args.level, args.walls, args.tunnels]);
    let (opened, comments) = open_with_comments(file, &choices)?;
    let mut level = level_of(opened, file, Seeds::default())?;
    let theme = theme_of(&level.looks.theme, file);
    level.looks.theme = theme.name_from(store::folder_of(output)).into();
    if !comments.lines_not_kept().is_empty() {
        say(format_args!(
            "warning: {}: only comments above the level, a field or a list item are kept, and not those on line {}",
            file.display(),
            listing(comments.lines_not_kept())
        ));
    }
    let text = comments.write(&level);
    if is_standard_output(output) {
        io::stdout().write_all(text.as_bytes())?;
    } else if let Some(backup) = store::replace_keeping_backup(output, text.as_bytes())? {
        say(format_args!(
            "{}: replaced; the old file is kept as {}",
            output.display(),
            backup.display()
        ));
    }
    Ok(())
}

fn open_with_comments(file: &Path, choices: &Choices) -> Result<(Opened, Comments), Error> {
    let text = store::read_text(file)?;
    let opened =
        formats::open_text(&text, file, choices).map_err(|refusal| refusal.error.in_file(file))?;
    let comments = match opened {
        Opened::Level(_) => Comments::of(&text),
        _ => Comments::default(),
    };
    Ok((opened, comments))
}
