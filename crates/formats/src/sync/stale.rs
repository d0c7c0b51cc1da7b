//! Looks at all the copies that a level is made from, and changes none.

use std::path::{Path, PathBuf};

use super::finding::Finding;
use super::kits::sync_kit;
use super::themes::sync_rules;
use hedgerow_art::rules::{RULES_FILE, Rulebook};
use hedgerow_art::theme::ThemeSource;
use hedgerow_core::level::Level;
use hedgerow_core::store::{self, Files};

/// Each finding comes with the kit or the theme that holds the copy, or with None if the level itself does. The level's
/// paths lead from `folder`.
pub fn stale_copies(
    files: &dyn Files,
    level: &Level,
    folder: &Path,
    theme: &ThemeSource,
) -> Vec<(Option<PathBuf>, Finding)> {
    // A zip holds copies of its own, which follow nothing.
    if store::archive_of(files, &folder.join(RULES_FILE)).is_some() {
        return Vec::new();
    }
    let own = sync_kit(files, &mut level.clone(), folder);
    let mut stale: Vec<_> = own.into_iter().map(|finding| (None, finding)).collect();
    for (file, kit) in level.used.kits() {
        let findings = sync_kit(files, &mut kit.clone().into(), folder);
        let file = folder.join(store::relative(files, file, folder));
        stale.extend(
            findings
                .into_iter()
                .map(|finding| (Some(file.clone()), finding)),
        );
    }
    // Rules that cannot be read are told of by whoever draws with them.
    if let ThemeSource::Folder(theme) = theme
        && let Ok(text) = store::read_plain_text(files, &theme.join(RULES_FILE))
        && let Ok(mut book) = Rulebook::parse(&text)
    {
        let findings = sync_rules(files, &mut book, theme);
        stale.extend(
            findings
                .into_iter()
                .map(|finding| (Some(theme.clone()), finding)),
        );
    }
    stale
}
