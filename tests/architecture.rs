//! Holds the code to the tables of `docs/architecture.md`.

#![cfg(test)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// The crates that only one module may name.
const CONFINED: [(&str, &str); 5] = [
    ("egui", "editor"),
    ("eframe", "editor"),
    ("rfd", "editor"),
    ("sdl2", "preview"),
    ("clap", "cli"),
];
/// These stand outside the table, and use whatever they test or measure.
const ASIDE: [&str; 3] = ["lib", "main", "internals"];

/// A module's path below `crate`.
type Module = Vec<String>;

struct Source {
    file: PathBuf,
    module: Module,
    /// Without its tests and comments.
    code: String,
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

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

fn sources_in(folder: &Path, module: &[String]) -> Vec<Source> {
    let mut sources = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let file = entry.unwrap().path();
        let name = file.file_stem().unwrap().to_str().unwrap().to_owned();
        let mut module = module.to_vec();
        if name == "tests" || (module.is_empty() && ASIDE.contains(&name.as_str())) {
            continue;
        }
        if name != "mod" {
            module.push(name);
        }
        if file.is_dir() {
            sources.extend(sources_in(&file, &module));
        } else if file.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let lines = code
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"));
            let code = lines.collect::<Vec<_>>().join("\n");
            sources.push(Source { file, module, code });
        }
    }
    sources
}

fn sources() -> Vec<Source> {
    let folders = [
        "crates/core/src",
        "crates/art/src",
        "crates/document/src",
        "src",
    ];
    folders
        .into_iter()
        .flat_map(|folder| sources_in(&root().join(folder), &[]))
        .collect()
}

/// Reads a path or a tree of paths in braces from the start of `text`, and returns the rest.
fn read_paths<'a>(text: &'a str, base: &[String], paths: &mut Vec<Module>) -> &'a str {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        loop {
            rest = read_paths(rest, base, paths);
            let end = rest.find([',', '}']).unwrap();
            if rest[end..].starts_with('}') {
                return &rest[end + 1..];
            }
            rest = &rest[end + 1..];
        }
    }
    let end = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let (name, rest) = text.split_at(end.unwrap_or(text.len()));
    let mut path = base.to_vec();
    match name {
        "" => return rest,
        "self" => {}
        "crate" => path.clear(),
        "super" => path.truncate(base.len().saturating_sub(1)),
        name => path.push(name.to_owned()),
    }
    match rest.strip_prefix("::") {
        Some(rest) => read_paths(rest, &path, paths),
        None => {
            paths.push(path);
            rest
        }
    }
}

/// Every path in some code that starts at `crate` or `super`, as a path below `crate`.
fn imports(module: &[String], mut code: &str) -> Vec<Module> {
    let mut paths = Vec::new();
    while let Some(start) = ["crate::", "super::"]
        .iter()
        .filter_map(|head| code.find(head))
        .min()
    {
        code = read_paths(&code[start..], module, &mut paths);
    }
    paths
}

/// Holds the children of a module to the order of their rows.
fn assert_imports_run_upwards(parent: &[&str], rows: &BTreeMap<String, usize>) {
    let child = |path: &Module| {
        let is_inside = path.len() > parent.len() && path[..parent.len()] == *parent;
        is_inside.then(|| path[parent.len()].clone())
    };
    for source in sources() {
        let Some(own) = child(&source.module) else {
            continue;
        };
        let own_row = rows
            .get(&own)
            .unwrap_or_else(|| panic!("{own} is not in the table"));
        for other in imports(&source.module, &source.code)
            .iter()
            .filter_map(child)
        {
            // What is not in the table is a name that the parent passes on, from any row.
            let is_above = rows.get(&other).is_some_and(|row| row < own_row);
            assert!(
                other == own || is_above,
                "{} imports {other}",
                source.file.display()
            );
        }
    }
}

#[test]
fn a_module_imports_only_from_the_rows_above_its_own() {
    assert_imports_run_upwards(&[], &rows_under("Modules"));
}

#[test]
fn a_folder_of_the_editor_imports_only_from_the_rows_above_its_own() {
    assert_imports_run_upwards(&["editor"], &rows_under("The editor"));
}

#[test]
fn the_views_the_panels_and_the_dialogs_import_each_other_in_no_circle() {
    for folder in ["views", "panels", "dialogs"] {
        let part = |path: &Module| match &path[..] {
            [editor, own, part, ..] if editor == "editor" && own == folder => Some(part.clone()),
            _ => None,
        };
        let mut imported = BTreeMap::<String, BTreeSet<String>>::new();
        for source in sources() {
            if let Some(own) = part(&source.module) {
                let others = imports(&source.module, &source.code);
                let others = others.iter().filter_map(part).filter(|other| *other != own);
                imported.entry(own.clone()).or_default().extend(others);
            }
        }
        assert!(imported.len() > 3, "{folder} has been moved");
        // Without a circle, there is always a part that imports none of the rest.
        while !imported.is_empty() {
            let is_leaf = |others: &BTreeSet<String>| {
                others.iter().all(|other| !imported.contains_key(other))
            };
            let leaf = imported.iter().find(|(_, others)| is_leaf(others));
            let (leaf, _) = leaf.unwrap_or_else(|| panic!("a circle in {folder}: {imported:?}"));
            imported.remove(&leaf.clone());
        }
    }
}

#[test]
fn widgets_know_no_open_level_and_only_the_app_can_change_one() {
    for source in sources() {
        let [editor, folder, ..] = &source.module[..] else {
            continue;
        };
        let file = source.file.display();
        if editor == "editor" && folder == "widgets" {
            assert!(
                !source.code.contains("open_level"),
                "{file} knows an open level"
            );
        }
        if editor == "editor" && folder != "app" {
            assert!(
                !source.code.contains("mut OpenLevel"),
                "{file} changes an open level"
            );
        }
    }
}

#[test]
fn egui_and_sdl_stay_in_their_modules() {
    for source in sources() {
        for (name, user) in CONFINED {
            let is_named = source.code.contains(&format!("{name}::"));
            assert!(
                !is_named || source.module[0] == user,
                "{} uses {name}",
                source.file.display()
            );
        }
    }
}

#[test]
fn imports_are_found_in_every_form() {
    let module = ["editor", "views", "grow"].map(str::to_owned);
    let code =
        "use crate::{cli, editor::{self, app::Editor as E},}; super::super::panels::x(super::Y)";
    let found: Vec<String> = imports(&module, code)
        .iter()
        .map(|path| path.join("::"))
        .collect();
    assert_eq!(
        found,
        [
            "cli",
            "editor",
            "editor::app::Editor",
            "editor::panels::x",
            "editor::views::Y"
        ]
    );
}
