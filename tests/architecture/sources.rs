//! The source files of a crate, and which of them each one imports from.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A path below `crate`: a module's, or an item's.
pub type ItemPath = Vec<String>;

pub struct Source {
    pub file: PathBuf,
    /// Without its tests and comments.
    pub code: String,
}

/// The sources of one crate, by their modules.
pub struct Crate(pub BTreeMap<ItemPath, Source>);

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Every Rust file below a folder.
pub fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(rust_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

impl Crate {
    /// `folder` holds its `lib.rs`.
    pub fn read(folder: &str) -> Self {
        let folder = root().join(folder);
        let mut sources = BTreeMap::new();
        for file in rust_files(&folder) {
            let inside = file.strip_prefix(&folder).unwrap().with_extension("");
            let names = inside.iter().map(|name| name.to_str().unwrap().to_owned());
            let module: ItemPath = names
                .filter(|name| name != "mod" && name != "lib")
                .collect();
            if module.iter().all(|name| name != "tests") {
                let code = without_tests_and_comments(&fs::read_to_string(&file).unwrap());
                sources.insert(module, Source { file, code });
            }
        }
        Self(sources)
    }

    /// The other modules that define what a module's code names. A name that it only passes on does not count.
    pub fn imports_of(&self, module: &ItemPath) -> BTreeSet<ItemPath> {
        let (uses, body) = split_at_uses(module, &self.0[module].code);
        let mut named = Vec::new();
        for (start, word) in words(&body) {
            let used = uses
                .iter()
                .find(|path| path.last().is_some_and(|last| last == word));
            let is_child = self
                .0
                .contains_key(&[module, &[word.to_owned()][..]].concat());
            let is_path = body[start + word.len()..].starts_with("::");
            if let Some(path) = used.filter(|path| is_path || !self.0.contains_key(*path)) {
                read_paths(&body[start..], &path[..path.len() - 1], &mut named);
            } else if is_path && (is_child || word == "crate" || word == "super") {
                read_paths(&body[start..], module, &mut named);
            }
        }
        let homes = named.iter().filter_map(|path| self.home_of(path));
        homes.filter(|home| home != module).collect()
    }

    /// The module that defines an item, through any that pass it on. None for another crate's.
    fn home_of(&self, path: &[String]) -> Option<ItemPath> {
        let depth = (0..=path.len()).rfind(|&depth| self.0.contains_key(&path[..depth]))?;
        let (module, rest) = path.split_at(depth);
        let name = rest.first()?;
        let (uses, body) = split_at_uses(module, &self.0[module].code);
        match uses.iter().find(|used| used.last() == Some(name)) {
            // Another crate's path begins with its name, which may be the item's too.
            Some(used) if !used.starts_with(&path[..=depth]) => {
                self.home_of(&[used, &rest[1..]].concat())
            }
            Some(_) => None,
            None => words(&body)
                .any(|(_, word)| word == name)
                .then(|| module.to_vec()),
        }
    }
}

fn without_tests_and_comments(text: &str) -> String {
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = code
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    lines.collect::<Vec<_>>().join("\n")
}

/// The paths that some code's `use` lines name, and the rest of the code.
fn split_at_uses(module: &[String], code: &str) -> (Vec<ItemPath>, String) {
    let mut uses = Vec::new();
    let mut body = String::new();
    for statement in code.split_inclusive(";\n") {
        let start = statement.lines().position(|line| {
            let line = line.trim_start();
            line.starts_with("use ") || line.starts_with("pub") && line.contains(" use ")
        });
        let lines: Vec<&str> = statement.lines().collect();
        let (other, used) = lines.split_at(start.unwrap_or(lines.len()));
        body += &(other.join("\n") + "\n");
        if let Some((_, paths)) = used.join("\n").split_once("use ") {
            read_paths(paths, module, &mut uses);
        }
    }
    (uses, body)
}

/// Each word that can begin a path, with its offset: one that follows no dot and no `::`.
fn words(code: &str) -> impl Iterator<Item = (usize, &str)> {
    let all = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    all.filter(|word| !word.is_empty())
        .map(|word| (word.as_ptr().addr() - code.as_ptr().addr(), word))
        .filter(|&(start, _)| {
            let before = &code[..start];
            !before.ends_with("::") && (!before.ends_with('.') || before.ends_with(".."))
        })
}

/// Reads a path or a tree of paths in braces from the start of `text`, and returns the rest.
fn read_paths<'a>(text: &'a str, base: &[String], paths: &mut Vec<ItemPath>) -> &'a str {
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

#[test]
fn imports_are_found_in_every_form() {
    let source = |module: &str, code: &str| {
        let module = module.split_terminator("::").map(str::to_owned).collect();
        (
            module,
            Source {
                file: PathBuf::new(),
                code: code.to_owned(),
            },
        )
    };
    let sources = Crate(BTreeMap::from([
        source("", "mod a;\nmod b;\n"),
        source("a", "pub use deep::Passed;\nmod deep;\n"),
        source("a::deep", "pub struct Passed;\n"),
        source("a::other", "pub fn call() {}\n"),
        source("a::unused", "pub struct Idle;\n"),
        source("b", "pub const FAR: u8 = 1;\n"),
        source(
            "b::user",
            "use std::fmt;\nuse crate::a::{Passed, other};\npub use crate::a::unused::Idle;\nfn f(_: Passed, _: fmt::Error) { other::call(super::FAR) }\n",
        ),
    ]));
    let imports = |module: &[&str]| {
        let found = sources.imports_of(&module.iter().map(|&name| name.to_owned()).collect());
        Vec::from_iter(found.iter().map(|path| path.join("::")))
    };
    assert_eq!(imports(&["b", "user"]), ["a::deep", "a::other", "b"]);
    assert!(imports(&["a"]).is_empty());
}
