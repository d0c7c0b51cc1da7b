//! What the fuzz targets do with an input, a function a target. Each returns whether the input was accepted.
//!
//! Any input may be refused, but none may panic, and what is accepted must work: it is saved, grown, exported and played.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::SystemTime;

use hedgerow_art::rules::Rulebook;
use hedgerow_art::scene::{Layer, Tiles, Window};
use hedgerow_art::theme::{self, LoadedTileset, Picture, Role, Theme};
use hedgerow_art::tiling::Decorator;
use hedgerow_core::analysis::{Checks, Report};
use hedgerow_core::condition::Condition;
use hedgerow_core::game::{Game, Input};
use hedgerow_core::layout::Planner;
use hedgerow_core::level::{Kit, Level, MAX_MADE_ROOMS};
use hedgerow_core::snapshot::Snapshot;
use hedgerow_core::store::{self, FileKind, Files, OpenFile, Progress};
use hedgerow_document::storage::{self, MemoryFiles};
use hedgerow_formats::{self as formats, Choices, Link, Opened, Refusal, TilesetFile};

/// A larger map is only read, so that the time goes to many inputs rather than to a few vast ones.
const MOST_CELLS: usize = 64 * 64;
static SMALL_GARDEN: LazyLock<Arc<Theme>> = LazyLock::new(|| Theme::built_in(0).resized(4));
const PNG_SIGNATURE: &[u8] = b"\x89PNG";

pub fn level(bytes: &[u8]) -> bool {
    let level = store::decode_text(bytes.to_vec()).and_then(|text| text.parse());
    level.inspect(try_level).is_ok()
}

/// Expands whatever parses as a plan, on its first and last floor. Placing is left out, so a map of any size will do.
pub fn plan(bytes: &[u8]) -> bool {
    let Ok(level) = String::from_utf8_lossy(bytes).parse::<Level>() else {
        return false;
    };
    for depth in [1, level.settings.floors.unwrap_or(1)] {
        let floor = level.at_depth(depth);
        let Some(planner) = Planner::new(&floor, &Arc::new(Kit::of(&floor))) else {
            return false;
        };
        let seed = floor.settings.seed.wrapping_add(depth);
        let expansion = planner.draws(seed).next().expect("every seed has a draw");
        let graph = &expansion.graph;
        assert!(graph.rooms.len() <= floor.graph.rooms.len() + MAX_MADE_ROOMS);
        let ids = BTreeSet::from_iter(graph.rooms.iter().map(|room| &room.id));
        assert_eq!(ids.len(), graph.rooms.len(), "two rooms have one id");
        for link in graph.links.iter() {
            let from = link.from.room().expect("the seed has chosen every room");
            assert!(from != &link.to && ids.contains(from) && ids.contains(&link.to));
        }
    }
    true
}

/// The input is tried as a zip. Its checksums would stop nearly all, so it is also tried as the files in one: a name
/// and a content in turn, with a line of `====` after each.
pub fn zip(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let parts = Vec::from_iter(text.split("\n====\n"));
    let named = parts
        .chunks_exact(2)
        .map(|pair| (pair[0].to_owned(), pair[1].into()));
    try_zip(bytes) | store::zipped(&Vec::from_iter(named)).is_ok_and(|zip| try_zip(&zip))
}

/// Unpacks a zip as a browser does, and opens it in place as the desktop does.
fn try_zip(bytes: &[u8]) -> bool {
    let files = MemoryFiles::new(String::new(), Vec::new(), || SystemTime::UNIX_EPOCH);
    let is_unpacked =
        storage::bring_in(&files, vec![("a.zip".into(), bytes.to_vec())], None).is_ok();
    let written = files.take_changes();
    assert_eq!(is_unpacked, !written.is_empty());
    for (path, _) in &written {
        let folder = PathBuf::from_iter(path.iter().take(2));
        assert!(folder != *path && folder != Path::new(storage::OWN_FOLDER));
        assert!(written[0].0.starts_with(&folder), "it made two folders");
    }

    let files = MemoryFiles::new(String::new(), Vec::new(), || SystemTime::UNIX_EPOCH);
    let path = Path::new("/a.zip");
    store::replace_with_bytes(&files, path, store::Guard::NONE, bytes).expect("memory takes it");
    let level = Level::load(&files, path);
    assert_eq!(files.take_changes().len(), 1, "opening a zip wrote a file");
    level.inspect(|level| drop(level.to_text())).is_ok()
}

/// The input is tried as an address. A checksum would stop nearly all, so it is also tried as what one unpacks to.
pub fn link(bytes: &[u8]) -> bool {
    let read = Link::parse(&String::from_utf8_lossy(bytes))
        .or_else(|_| Link::parse(&Link::wrapped("", bytes)));
    let Ok(link) = read else {
        return false;
    };
    assert!(
        link.files
            .iter()
            .all(|(name, _)| store::inside(Path::new(name)).is_some())
    );
    if let Some(address) = link.address("") {
        assert_eq!(Link::parse(&address), Ok(link));
    }
    true
}

pub fn condition(bytes: &[u8]) -> bool {
    let Ok(condition) = String::from_utf8_lossy(bytes).parse::<Condition>() else {
        return false;
    };
    assert_eq!(condition.to_string().parse(), Ok(condition));
    true
}

/// The input is a `theme.ron` with its sheet straight after it.
pub fn theme(bytes: &[u8]) -> bool {
    let (description, sheet) = split_at_picture(bytes);
    theme::from_bytes(&description, sheet)
        .map(try_theme)
        .is_ok()
}

/// The input is a `terrains.ron` with its sheet straight after it.
pub fn terrains(bytes: &[u8]) -> bool {
    let (terrains, sheet) = split_at_picture(bytes);
    let mut theme = Theme::clone(&SMALL_GARDEN);
    let outcome = theme::dress_from_bytes(&mut theme, &terrains, sheet);
    outcome.map(|()| try_theme(theme)).is_ok()
}

pub fn rules(bytes: &[u8]) -> bool {
    let book = store::decode_text(bytes.to_vec()).and_then(|text| Rulebook::parse(&text));
    book.inspect(try_rules).is_ok()
}

pub fn ldtk_rules(bytes: &[u8]) -> bool {
    let (text, path) = (String::from_utf8_lossy(bytes), Path::new("map.ldtk"));
    let made =
        formats::theme_from::ldtk_rules(&ArtFolder(&[]), &text, path, &Choices::default(), 0);
    made.inspect(|made| try_rules(&made.theme.book)).is_ok()
}

/// The input is a Tiled map to learn from.
pub fn example(bytes: &[u8]) -> bool {
    let (files, paths) = (ArtFolder(bytes), [PathBuf::from("example.tmx")]);
    let learn = |choices| formats::theme_from::tiled_maps(&files, &paths, &choices, "6", 0).ok();
    let proposed = || formats::theme_from::proposed_walls(&files, &paths[0]);
    let made = learn(Choices::default()).or_else(|| learn(proposed()?.choices()));
    made.inspect(|made| try_rules(&made.theme.book)).is_some()
}

fn try_rules(book: &Rulebook) {
    static PLAIN: LazyLock<Arc<Theme>> = LazyLock::new(|| {
        let plain = theme::without_pictures("(format: 3, cell_px: 4)", None);
        Arc::new(plain.expect("it is a theme"))
    });
    assert_eq!(Rulebook::parse(&book.to_string()).as_ref(), Ok(book));
    let bare = |tileset| Arc::new(LoadedTileset::without_pictures(tileset, None, book.cell_px));
    try_theme(PLAIN.with_loaded_rules(book.clone(), book.tilesets.iter().map(bare).collect()));
}

fn split_at_picture(bytes: &[u8]) -> (Cow<'_, str>, &[u8]) {
    let start = memchr::memmem::find(bytes, PNG_SIGNATURE).unwrap_or(bytes.len());
    let (text, picture) = bytes.split_at(start);
    (String::from_utf8_lossy(text), picture)
}

fn try_theme(theme: Theme) {
    let text = r##"(format: 2, size: (3, 2), paint: [".=#", "..."],
        ground: (key: {"~": "water"}, rows: ["___", "_~_"]))"##;
    let garden: Level = text.parse().expect("it is a level");
    let snapshot = Snapshot::of(&Report::of(garden.grown()));
    let window = Window::of(
        &snapshot.layout,
        Decorator::of(&snapshot),
        snapshot.layout.size().area(),
        &theme,
    );
    let picture = Tiles::new(Arc::new(theme)).render(&window, &Layer::PICTURE, 2);
    assert_eq!(picture.width, 12);
}

pub fn snapshot(bytes: &[u8]) -> bool {
    import(bytes, "map.json")
}

pub fn tiled(bytes: &[u8]) -> bool {
    import(bytes, "map.tmx")
}

/// The tilesets and templates that a Tiled map keeps in other files.
pub fn tileset(bytes: &[u8]) -> bool {
    let folder = Path::new(".");
    if let Ok(tileset) =
        formats::open_tileset(&ArtFolder(bytes), Path::new("set.tsx"), None, folder)
    {
        assert_eq!(store::from_ron(&tileset.to_string()), Ok(tileset));
    }
    try_terrain(bytes)
        | store::decode_text(bytes.to_vec())
            .is_ok_and(|text| formats::is_tileset_or_template(&text))
}

/// A `TileSet` in a resource or in a scene.
pub fn godot(bytes: &[u8]) -> bool {
    try_terrain(bytes)
}

/// Makes a floor of one of a file's terrains, and then walls of the next that go with it.
fn try_terrain(bytes: &[u8]) -> bool {
    let Ok(TilesetFile::Terrains(sets)) =
        TilesetFile::open(&ArtFolder(bytes), Path::new("set.tsx"))
    else {
        return false;
    };
    let (mut blocks, count) = (BTreeMap::new(), sets.names().len());
    for (terrain, role) in (bytes.len()..).zip([Role::Floor, Role::Walls]) {
        if let Ok(cut) = sets.cut(terrain % count, &role, &blocks) {
            assert_eq!(cut.block().check(), Ok(()));
            blocks.extend(cut.blocks);
        }
    }
    let mut theme = Theme::clone(&SMALL_GARDEN);
    for (role, block) in &blocks {
        theme.set_terrain(role, block);
    }
    !blocks.is_empty()
}

pub fn ldtk(bytes: &[u8]) -> bool {
    import(bytes, "map.ldtk")
}

pub fn moving_ai(bytes: &[u8]) -> bool {
    import(bytes, "map.map")
}

pub fn matrix(bytes: &[u8]) -> bool {
    import(bytes, "map.csv")
}

/// Pac-Man and Sokoban files can be known by their extension alone.
pub fn text(bytes: &[u8]) -> bool {
    import(bytes, ["map.txt", "map.lay", "map.xsb"][bytes.len() % 3])
}

pub fn dungeon(bytes: &[u8]) -> bool {
    import(bytes, "map.txt")
}

/// A folder in which every PNG file is one small picture, and `set.tsx` and `example.tmx` are the input.
struct ArtFolder<'a>(&'a [u8]);

impl ArtFolder<'_> {
    fn content(&self, path: &Path) -> Option<&[u8]> {
        static PICTURE: LazyLock<Vec<u8>> = LazyLock::new(|| {
            let picture =
                Picture::from_fn(16, 12, |x, y| [x as u8, y as u8, 0, 255 - (x / 12) as u8]);
            let mut bytes = Vec::new();
            picture.write_png(&mut bytes).expect("memory takes it");
            bytes
        });
        if path.extension()? == "png" {
            return Some(&PICTURE);
        }
        (path.ends_with("set.tsx") || path.ends_with("example.tmx")).then_some(self.0)
    }
}

impl Files for ArtFolder<'_> {
    fn kind(&self, path: &Path) -> Option<FileKind> {
        self.content(path).map(|_| FileKind::File)
    }

    fn resolved(&self, path: &Path) -> PathBuf {
        Path::new("/art").join(path)
    }

    fn open(&self, path: &Path) -> io::Result<OpenFile> {
        let bytes = self.content(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(OpenFile {
            length: bytes.len() as u64,
            content: Box::new(io::Cursor::new(bytes.to_vec())),
        })
    }
}

/// Answers each question that the reader asks with one of the options that it offers.
fn import(bytes: &[u8], name: &str) -> bool {
    let Ok(text) = store::decode_text(bytes.to_vec()) else {
        return false;
    };
    let mut choices = Choices::default();
    loop {
        match formats::open_text(&ArtFolder(bytes), &text, Path::new(name), &choices) {
            Ok(opened) => {
                if let Opened::Snapshot(snapshot) = &opened {
                    play(snapshot.clone());
                }
                return opened
                    .into_level()
                    .inspect(|(level, _)| try_level(level))
                    .inspect(|(level, _)| {
                        try_rooms(level, &ArtFolder(bytes), &text, Path::new(name), &choices)
                    })
                    .is_ok();
            }
            Err(Refusal {
                question: Some(question),
                ..
            }) if !choices.has(question.flag) => {
                assert!(
                    !question.options.is_empty(),
                    "--{} is asked for without an option",
                    question.flag.name()
                );
                let option = &question.options[text.len() % question.options.len()];
                choices.give(question.flag, option.clone());
            }
            Err(_) => return false,
        }
    }
}

/// Each room of a file makes a kit that is valid, and that reads back as it was written.
fn try_rooms(level: &Level, files: &dyn store::Files, text: &str, path: &Path, choices: &Choices) {
    if level.size().cells() > MOST_CELLS {
        return;
    }
    let found = formats::read_rooms_in(files, text, path, choices).unwrap_or_default();
    for room in found.into_iter().filter_map(|found| found.room.ok()) {
        let mut kit = Level::new_kit();
        kit.definitions = room.definitions;
        kit.definitions.prefabs.push(room.prefab);
        assert_eq!(Level::parse_unresolved(&kit.to_text()), Ok(kit));
    }
}

fn try_level(level: &Level) {
    if level.size().cells() > MOST_CELLS {
        return;
    }
    assert_eq!(level.to_text().parse().as_ref(), Ok(level));
    let report = Report::of(level.grown());
    let art = report.layout().flattened_art(level.size().area());
    assert_eq!(art.tiles.len(), report.layout().tile_layers().len());
    let checks = Checks::of(level);
    assert_eq!(report.notices().count(), report.warnings.len());
    assert_eq!(checks.0.len(), level.checks.len());
    for failed in checks.verdict(&report).failed_checks {
        assert!(
            report
                .fault_cell(&checks.0[failed])
                .is_none_or(|cell| level.size().contains(cell))
        );
    }
    let exported = formats::through_export(&Snapshot::of(&report), &Progress::default())
        .expect("our export is read");
    assert!(exported.layout.nodes == report.layout().nodes);
    play(exported);
}

fn play(snapshot: Snapshot) {
    let Ok(mut game) = Game::new(Arc::new(snapshot), None) else {
        return;
    };
    Input::ALL
        .into_iter()
        .cycle()
        .take(14)
        .for_each(|input| game.turn(input));
    assert!(game.layout().is_walkable(game.player.cell));
}
