//! The command that reproduces what is on screen.

use super::{Editor, View};
use crate::analysis::Moment;

/// One word for a POSIX shell.
pub fn quoted(text: &str) -> String {
    let is_plain = !text.is_empty()
        && text
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || "/._-".contains(letter));
    if is_plain {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

pub fn of(editor: &mut Editor) -> String {
    let path = editor.home.file().map_or_else(
        || editor.suggestion(".ron"),
        |file| file.to_string_lossy().into_owned(),
    );
    let (file, seed) = (quoted(&path), editor.level().seed);
    let seeded = format!(
        "{file} --seed {seed} --decor-seed {}",
        editor.level().looks.decor.seed
    );
    let timeline = (editor.view == View::Grow)
        .then(|| editor.live.timeline())
        .flatten();
    let moment = timeline
        .as_ref()
        .map(|timeline| timeline.moment(editor.grow.position));
    let focus = timeline
        .zip(moment.as_ref())
        .and_then(|(timeline, moment)| timeline.focus(moment));
    let command = match (
        editor.view,
        moment,
        focus.or(editor.desk.asked.map(|spot| spot.cell())),
    ) {
        (View::Play, ..) => format!("play {seeded}{}", editor.play.flags()),
        (View::Seeds, ..) => editor.workbench.command(&file),
        (_, Some(Moment::Take { number, .. }), _) => {
            format!("trace {seeded} | sed -n {}p", number + 1)
        }
        (.., Some(cell)) => format!("explain {seeded} {} {}", cell.x, cell.y),
        _ => format!("check {seeded}"),
    };
    let is_on_disk = editor.home.file().is_some() && !editor.document.is_unsaved();
    format!(
        "hedgerow {command}{}",
        if is_on_disk {
            ""
        } else {
            "  # save the level first"
        }
    )
}
