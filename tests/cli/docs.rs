//! The manual's commands run, its levels load, and its links lead somewhere.

use std::fs;
use std::path::PathBuf;

use crate::rig::{Rig, project};

fn pages() -> Vec<(PathBuf, String)> {
    let files = ["", "docs", "docs/formats"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(project(folder)).unwrap());
    let pages = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn commands_run_and_levels_load() {
    let mut tried = 0;
    for (_, page) in pages() {
        let rig = Rig::new();
        rig.fetch("levels");
        rig.fetch("docs");
        for command in blocks(&page, "sh")
            .flat_map(str::lines)
            .filter(|line| line.starts_with("hedgerow "))
        {
            rig.ok(command);
            tried += 1;
        }
        for level in blocks(&page, "ron").filter(|block| block.starts_with("Level(")) {
            level.parse::<hedgerow::Level>().unwrap();
        }
    }
    assert!(tried > 20);
}

#[test]
fn links_lead_to_files() {
    for (path, page) in pages() {
        let targets = page
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.starts_with("http")) {
            assert!(
                path.with_file_name(target).exists(),
                "{} links to {target}",
                path.display()
            );
        }
    }
}
