//! Holds the code to the table of `docs/architecture.md`.

#![cfg(test)]

use std::fs;
use std::path::{Path, PathBuf};

/// The crates that only some modules may name.
const CONFINED: [(&str, &[&str]); 5] = [
    ("egui", &["editor"]),
    ("eframe", &["editor"]),
    ("rfd", &["editor"]),
    ("sdl2", &["preview"]),
    ("clap", &["cli"]),
];
/// These stand outside the table, and use whatever they test or measure.
const ASIDE: [&str; 5] = ["lib", "main", "testing", "fuzzing", "internals"];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The modules of each row of the table.
fn rows() -> Vec<Vec<String>> {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let first_cells = page
        .lines()
        .filter(|line| line.starts_with("| `"))
        .filter_map(|line| line.split('|').nth(1));
    first_cells
        .map(|cell| {
            cell.split('`')
                .skip(1)
                .step_by(2)
                .map(str::to_owned)
                .collect()
        })
        .collect()
}

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match path.file_stem().unwrap().to_str() {
        Some("tests") => Vec::new(),
        _ if path.is_dir() => fs::read_dir(path)
            .unwrap()
            .flat_map(|entry| sources(entry.unwrap().path()))
            .collect(),
        _ => Vec::from_iter(
            path.extension()
                .is_some_and(|extension| extension == "rs")
                .then_some(path),
        ),
    }
}

/// The first name of every path that starts at `crate`, also inside braces.
fn imports(code: &str) -> Vec<&str> {
    let heads = code
        .split("crate::")
        .skip(1)
        .flat_map(|rest| match rest.strip_prefix('{') {
            Some(group) => group.split(';').next().unwrap().split(',').collect(),
            None => vec![rest],
        });
    heads
        .filter_map(|head| {
            head.trim_start()
                .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
                .next()
        })
        .collect()
}

#[test]
fn a_module_imports_only_from_the_rows_above_its_own() {
    let rows = rows();
    let row_of = |module: &str| {
        rows.iter()
            .position(|row| row.iter().any(|name| name == module))
    };
    for file in sources(root().join("src")) {
        let top = Path::new(
            file.strip_prefix(root().join("src"))
                .unwrap()
                .iter()
                .next()
                .unwrap(),
        );
        let module = top.file_stem().unwrap().to_str().unwrap();
        if ASIDE.contains(&module) {
            continue;
        }
        let own = row_of(module).unwrap_or_else(|| panic!("{module} is not in the table"));
        let text = fs::read_to_string(&file).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for import in imports(code).into_iter().filter(|&import| import != module) {
            assert!(
                row_of(import).is_none_or(|row| row < own),
                "{} imports {import}",
                file.display()
            );
        }
        for (name, _) in CONFINED
            .iter()
            .filter(|(_, users)| !users.contains(&module))
        {
            assert!(
                !code.contains(&format!("{name}::")),
                "{} uses {name}",
                file.display()
            );
        }
    }
}

#[test]
fn imports_are_found_in_every_form() {
    assert_eq!(
        imports("use crate::grid::Cell; use crate::{cli, editor::run}; crate::live::x()"),
        ["grid", "cli", "editor", "live"]
    );
}
