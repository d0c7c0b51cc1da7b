//! Holds the code to `docs/architecture.md`.

#![cfg(test)]

mod sources;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use sources::{Crate, ItemPath, root, rust_files};

const CORE: &str = "crates/core/src";
const INNER_CRATES: [&str; 4] = [
    CORE,
    "crates/art/src",
    "crates/formats/src",
    "crates/document/src",
];
const ROOT: &str = "src";

/// The row of each name in the first column of the table under a heading.
fn rows_under(heading: &str) -> BTreeMap<String, usize> {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let section = page
        .split("\n## ")
        .find(|section| section.starts_with(heading))
        .unwrap();
    let mut rows = BTreeMap::new();
    for (row, line) in section
        .lines()
        .filter(|line| line.starts_with("| `"))
        .enumerate()
    {
        let first_cell = line.split('|').nth(1).unwrap();
        for name in first_cell.split('`').skip(1).step_by(2) {
            rows.insert(name.to_owned(), row);
        }
    }
    rows
}

/// Holds the children of a module to the order of their rows.
fn assert_imports_run_upwards(sources: &Crate, parent: &[&str], rows: &BTreeMap<String, usize>) {
    let child = |path: &ItemPath| {
        let is_inside = path.len() > parent.len() && path[..parent.len()] == *parent;
        is_inside.then(|| path[parent.len()].clone())
    };
    for (module, source) in &sources.0 {
        let Some(own) = child(module).filter(|name| name != "main") else {
            continue;
        };
        let row = |name: &String| {
            rows.get(name)
                .unwrap_or_else(|| panic!("{name} is not in the table"))
        };
        let own_row = row(&own);
        for other in sources.imports_of(module).iter().filter_map(child) {
            assert!(
                other == own || row(&other) < own_row,
                "{} imports {other}",
                source.file.display()
            );
        }
    }
}

/// Whether code has a word, other than as the end of a longer name.
fn names(code: &str, word: &str) -> bool {
    code.match_indices(word)
        .any(|(start, _)| word.starts_with('.') || !code[..start].ends_with(char::is_alphanumeric))
}

/// Fails if the code of a crate, outside the modules that begin with one of `allowed`, has any of some words.
fn assert_never_named(folder: &str, allowed: &[&str], words: &[&str]) {
    for (module, source) in Crate::read(folder).0 {
        if allowed
            .iter()
            .any(|start| module.join("::").starts_with(start))
        {
            continue;
        }
        for word in words {
            assert!(
                !names(&source.code, word),
                "{} has {word}",
                source.file.display()
            );
        }
    }
}

#[test]
fn each_crate_depends_only_on_those_above_it() {
    let rows = rows_under("Crates");
    assert_eq!(rows.len(), INNER_CRATES.len() + 2);
    for (folder, row) in rows.iter().filter(|(folder, _)| *folder != ROOT) {
        let manifest = fs::read_to_string(root().join(folder).join("Cargo.toml")).unwrap();
        assert!(!manifest.contains("[features]"), "{folder} has features");
        for (other, _) in rows
            .iter()
            .filter(|(other, other_row)| *other != folder && *other_row >= row)
        {
            let name = other.trim_start_matches("crates/");
            assert!(
                !manifest.contains(&format!("hedgerow-{name}")),
                "{folder} depends on {other}"
            );
        }
    }
}

#[test]
fn a_module_imports_only_from_the_rows_above_its_own() {
    // The formats' crate is one folder of readers and one of writers, and has no table.
    for folder in [CORE, "crates/art/src", "crates/document/src", ROOT] {
        assert_imports_run_upwards(&Crate::read(folder), &[], &rows_under("Modules"));
    }
}

#[test]
fn a_folder_of_the_editor_imports_only_from_the_rows_above_its_own() {
    assert_imports_run_upwards(&Crate::read(ROOT), &["editor"], &rows_under("The editor"));
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut circles = Vec::new();
    for folder in INNER_CRATES.into_iter().chain([ROOT]) {
        let sources = Crate::read(folder);
        let imports = sources
            .0
            .keys()
            .map(|module| (module, sources.imports_of(module)));
        let mut left: BTreeMap<&ItemPath, BTreeSet<ItemPath>> = imports.collect();
        assert!(
            left.values().flatten().count() > left.len(),
            "no imports are found in {folder}"
        );
        // Without a circle, there is always a file that imports none of the rest.
        while let Some((&leaf, _)) = left
            .iter()
            .find(|(_, others)| others.iter().all(|other| !left.contains_key(other)))
        {
            left.remove(leaf);
        }
        if let Some(&first) = left.keys().next() {
            circles.push(format!("{folder}: {}", circle_from(first, &left)));
        }
    }
    assert!(circles.is_empty(), "{}", circles.join("\n"));
}

/// Follows imports until a file comes again. Each file in `left` imports another in it.
fn circle_from<'a>(
    first: &'a ItemPath,
    left: &'a BTreeMap<&ItemPath, BTreeSet<ItemPath>>,
) -> String {
    let mut way = vec![first];
    loop {
        let imports = &left[way[way.len() - 1]];
        let next = imports
            .iter()
            .find(|other| left.contains_key(other))
            .unwrap();
        if let Some(start) = way.iter().position(|&earlier| earlier == next) {
            let names = way[start..]
                .iter()
                .chain([&next])
                .map(|module| module.join("::"));
            return names.collect::<Vec<_>>().join(" imports ");
        }
        way.push(next);
    }
}

#[test]
fn the_inner_crates_have_no_feature_gates() {
    for folder in INNER_CRATES {
        assert_never_named(folder, &[], &["feature =", "target_os", "target_family"]);
    }
}

#[test]
fn only_the_host_touches_a_disk_a_thread_or_a_clock() {
    let disk = [
        "fs::{",
        "fs::File",
        "fs::read",
        "fs::write",
        "fs;",
        ".exists()",
        ".is_dir()",
        ".is_file()",
        "env::",
        "path::absolute",
    ];
    let time = ["thread::", "Instant::now", "SystemTime::now", ".elapsed()"];
    for folder in INNER_CRATES {
        assert_never_named(folder, &[], &[&disk[..], &time].concat());
    }
    assert_never_named(CORE, &[], &["png::", "rayon::"]);
    assert_never_named(ROOT, &["desktop", "library::disk", "cli"], &disk);
}

#[test]
fn egui_sdl_and_the_like_stay_in_their_modules() {
    let confined: [(&str, &[&str]); 5] = [
        ("egui::", &["editor", "desktop"]),
        ("eframe::", &["editor", "desktop"]),
        ("rfd::", &["desktop"]),
        ("sdl2::", &["preview"]),
        ("clap::", &["cli"]),
    ];
    for (name, users) in confined {
        assert_never_named(ROOT, users, &[name]);
        for folder in INNER_CRATES {
            assert_never_named(folder, &[], &[name]);
        }
    }
}

#[test]
fn widgets_know_no_open_level_and_only_the_app_can_change_one() {
    for (module, source) in Crate::read(ROOT).0 {
        let module = module.join("::");
        let file = source.file.display();
        if module.starts_with("editor::widgets") {
            assert!(
                !source.code.contains("open_level"),
                "{file} knows an open level"
            );
        }
        if !module.starts_with("editor::app") {
            assert!(
                !source.code.contains("mut OpenLevel"),
                "{file} changes an open level"
            );
        }
    }
}

#[test]
fn no_test_waits_on_a_clock() {
    let files = ["crates", ROOT, "tests/cli"].map(|folder| rust_files(&root().join(folder)));
    for file in files.concat() {
        let text = fs::read_to_string(&file).unwrap();
        let is_test = file
            .strip_prefix(root())
            .unwrap()
            .iter()
            .any(|name| name == "tests" || name == "tests.rs");
        let inline_tests = text
            .split_once("#[cfg(test)]\nmod tests {")
            .map_or("", |(_, tests)| tests);
        let tests = if is_test { &text } else { inline_tests };
        for word in ["sleep(", ".elapsed()"] {
            assert!(!tests.contains(word), "{} has {word}", file.display());
        }
    }
}
