//! The words in which an open level's questions are put.

use super::choice::ChoiceDialog;
use super::frame::Dialog;
use super::path::{PathDialog, start_folder};
use crate::editor::commands::{Action, ViewContext};
use crate::editor::widgets;
use hedgerow_core::store::quoted;
use hedgerow_core::words::listing;
use hedgerow_document::document::edits::kit::KitItem;
use hedgerow_document::document::edits::naming::free_name;
use hedgerow_document::open_level::{Answer, Clash, Question};

pub fn dialog_for(question: &Question, cx: &ViewContext) -> Box<dyn Dialog> {
    let name = widgets::brief(&cx.open.name());
    let save_as = Action::Answer(Answer::SaveAs);
    let overwrite = Action::Answer(Answer::Overwrite);
    let choice = match question {
        Question::WhereToSave => return Box::new(PathDialog::save_level(cx, suggested_file(cx))),
        Question::SaveChanges => {
            ChoiceDialog::new("Unsaved changes", format!("Save the changes to {name}?"))
                .answer(
                    "Save",
                    "Save, and then go on.",
                    Action::Answer(Answer::Save),
                )
                .answer(
                    "Don't save",
                    "Give up the changes.",
                    Action::Answer(Answer::Discard),
                )
        }
        Question::DropDrawings(complaints) => {
            ChoiceDialog::new("A drawing would be lost", complaints.join("\n"))
                .answer(
                    "Keep drawing",
                    "Close nothing.",
                    Action::Answer(Answer::Cancel),
                )
                .answer(
                    "Give it up",
                    "The prefab stays as it last was while it could be saved.",
                    Action::Answer(Answer::Discard),
                )
        }
        Question::NamesInKit(clash) => names_in_kit(clash),
        Question::Replace(path) => {
            ChoiceDialog::replace(path, Some(Action::Answer(Answer::Cancel)), overwrite)
        }
        Question::DropComments(lines) if cx.is_theme() => {
            let text = format!(
                "Saving {name} drops what is commented in its rules, as on line {}.",
                lines[0]
            );
            ChoiceDialog::new("Some comments would be lost", text)
                .answer(
                    "Keep them",
                    "Write nothing.",
                    Action::Answer(Answer::Cancel),
                )
                .answer("Save anyway", "Drop those comments.", overwrite)
        }
        Question::DropComments(lines) => {
            let place = if lines.len() == 1 { "line" } else { "lines" };
            let text = format!(
                "Saving {name} drops what is commented on {place} {}. A comment is kept if it \
                 stands on its own line above the level, a field or an item of a list.",
                listing(lines)
            );
            ChoiceDialog::new("Some comments would be lost", text)
                .answer("Save as…", "Leave this file as it is.", save_as)
                .answer("Save anyway", "Drop those comments.", overwrite)
        }
        Question::SaveConflict(path) => {
            let path = path.display();
            let text =
                format!("{path} has been changed by another program since it was last read.");
            let choice = ChoiceDialog::new("The file has changed", text);
            let choice = match cx.is_theme() {
                true => choice.answer("Leave it", "Write nothing.", Action::Answer(Answer::Cancel)),
                false => choice.answer("Save as…", "Keep both versions.", save_as),
            };
            choice.answer(
                "Overwrite",
                "Give up the other program's changes.",
                overwrite,
            )
        }
        Question::SaveFailed(error) => {
            let text = format!("{error}\n\nYour edits are still here.");
            ChoiceDialog::new("The level was not saved", text).answer(
                "Save as…",
                "Try another place.",
                save_as,
            )
        }
        Question::OutsideChange(_) | Question::RulesChanged => {
            let text = format!("Another program has changed {name}, and you have unsaved edits.");
            let keep_tip = "The next save writes over the other program's changes.";
            let load_tip = "Undo brings your edits back.";
            ChoiceDialog::new("The file has changed", text)
                .answer("Keep mine", keep_tip, Action::Answer(Answer::KeepMine))
                .answer("Load theirs", load_tip, Action::Answer(Answer::LoadTheirs))
        }
    };
    Box::new(choice.on_cancel(Action::Answer(Answer::Cancel)))
}

fn names_in_kit(clash: &Clash) -> ChoiceDialog {
    let kit = clash.kit.file_name().unwrap_or_default().to_string_lossy();
    let names = listing(clash.names.iter().map(|item| {
        let noun = match item {
            KitItem::Prefab(_) => "prefab",
            KitItem::Pattern(_) => "pattern",
            KitItem::Table(_) => "table",
            KitItem::Ground(_) => "ground",
            KitItem::MarkerType(_) => "marker type",
            KitItem::Tileset(_) => "tileset",
        };
        format!(
            "another {noun} called {}",
            quoted(&widgets::brief(item.name()))
        )
    }));
    let text = if clash.can_replace {
        format!("{kit} already has {names}. Replacing changes every level that uses the kit.")
    } else {
        format!("This level's kits have or once had {names}, so yours needs a new name in {kit}.")
    };
    let choice = ChoiceDialog::new("The name is taken", text).answer(
        "Keep both",
        "Yours gets a new name, here and in the kit.",
        Action::Answer(Answer::KeepBoth),
    );
    if !clash.can_replace {
        return choice;
    }
    let tip = "Yours takes the place of the kit's. Undo in the kit's tab brings that back.";
    choice.answer("Replace", tip, Action::Answer(Answer::Overwrite))
}

/// The level's own file. A level without one is never offered another level's.
fn suggested_file(cx: &ViewContext) -> String {
    let folder = start_folder(cx);
    let path = |suffix: &str| cx.open.suggested_path(&folder, &format!("{suffix}.ron"));
    let is_taken =
        |suffix: &str| cx.open.file.path.is_none() && cx.files().kind(&path(suffix)).is_some();
    let suffix = free_name("", "-", is_taken);
    path(&suffix).to_string_lossy().into_owned()
}
