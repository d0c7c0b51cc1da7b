//! The command that reproduces what is on screen.

use crate::editor::commands::{View, ViewContext};
use crate::editor::dialogs::start_folder;
use crate::editor::views::Views;
use crate::editor::widgets::shell_word;
use hedgerow_core::analysis::Moment;

pub fn of(cx: &ViewContext, views: &Views) -> String {
    let known_as = cx.open.file.known_as();
    let path = match known_as {
        Some(path) => path.to_owned(),
        None => cx.open.suggested_path(&start_folder(cx), ".ron"),
    };
    let arguments = arguments(cx, views, &shell_word(&path.to_string_lossy()));
    if known_as.is_some() && !cx.open.is_unsaved {
        format!("hedgerow {arguments}")
    } else {
        format!("hedgerow {arguments}  # save the level first")
    }
}

fn arguments(cx: &ViewContext, views: &Views, file: &str) -> String {
    let level = cx.level();
    let floor = if level.depth() == level.settings.first_depth {
        file.to_owned()
    } else {
        format!("{file} --depth {}", level.depth())
    };
    let seeded = format!(
        "{floor} --seed {} --decor-seed {}",
        level.settings.seed, level.settings.looks.decor.seed
    );
    let mut cell = cx.tools().asked.map(|spot| spot.cell());
    match (views.view, cx.open.live.newest_timeline()) {
        (View::Play, _) => return format!("play {seeded}{}", views.play.flags()),
        (View::Seeds, _) => return views.seeds.command(file, &floor),
        (View::Grow, Some(timeline)) => {
            let moment = timeline.moment(views.grow.position.min(timeline.end()));
            if let Moment::Take { number, .. } = moment {
                return format!("trace {seeded} | sed -n {}p", number + 1);
            }
            cell = timeline.focus(&moment).or(cell);
        }
        (View::Design | View::Graph, _) | (View::Grow, None) => {}
    }
    match cell {
        Some(cell) => format!("explain {seeded} {} {}", cell.x, cell.y),
        None => format!("check {seeded}"),
    }
}
