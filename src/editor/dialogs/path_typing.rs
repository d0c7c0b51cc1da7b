//! A field to type a path in. It begins with a folder, which an absolute path that is typed after it replaces.

use std::path::{Path, is_separator};

use egui::{Response, TextEdit, Ui};

use crate::editor::widgets;

pub fn typed_path_ui(ui: &mut Ui, name: &str, typed: &mut String, width: f32) -> Response {
    let before = typed.clone();
    let edit = TextEdit::singleline(typed)
        .id_salt(name)
        .desired_width(width);
    let field = ui.add(edit).accessible_name(name);
    // A back-slash that is typed or pasted parts folders. One that the field held before is in a real name.
    if !cfg!(windows) && field.changed() && !before.contains('\\') {
        *typed = typed.replace('\\', "/");
    }
    let state = TextEdit::load_state(ui.ctx(), field.id).filter(|_| field.changed());
    if let Some(cursor) = state.and_then(|state| state.cursor.char_range()) {
        // What follows the cursor is left of the old name, such as its extension, and goes with the old folder.
        let up_to_cursor: String = typed.chars().take(cursor.primary.index.into()).collect();
        if let Some(path) = path_begun_anew(&before, &up_to_cursor) {
            path.clone_into(typed);
            widgets::focus(ui, field.id, [path.chars().count(); 2]);
        }
    }
    field
}

/// The absolute path that has been typed in the place of a name, after the folder that the field held before.
fn path_begun_anew<'a>(before: &str, now: &'a str) -> Option<&'a str> {
    let folder = &before[..=before.rfind(is_separator)?];
    let name = now.strip_prefix(folder)?;
    let is_in_home = name
        .strip_prefix('~')
        .is_some_and(|rest| rest.starts_with(is_separator));
    // A path on a Windows network begins with two separators.
    let is_network = cfg!(windows) && folder.len() == 1;
    (is_in_home || Path::new(name).has_root() && !is_network).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_absolute_path_in_the_place_of_the_name_begins_anew() {
        for (before, now, path) in [
            ("/levels/", "/levels//", Some("/")),
            ("/levels/a.ron", "/levels//tmp/b.ron", Some("/tmp/b.ron")),
            ("/levels/~", "/levels/~/", Some("~/")),
            ("/levels/", "/levels/~draft.ron", None),
            ("/levels/tower", "/levels/tower/", None),
            ("/levels/", "/levels/tower/a.ron", None),
            ("/levels/", "/levels", None),
            ("tower", "tower/", None),
        ] {
            assert_eq!(path_begun_anew(before, now), path, "{now}");
        }
    }
}
