use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, SystemTime};

use proptest::prelude::*;

use super::*;
use crate::live::{Task, Workers};
use hedgerow_core::store::{self, Error, Files, Guard};
use hedgerow_testing::TestJobs;

fn memory(session: &str, others: &[&str]) -> &'static MemoryFiles {
    let others = others.iter().map(|&other| other.to_owned()).collect();
    let files = MemoryFiles::new(session.to_owned(), others, || SystemTime::UNIX_EPOCH);
    Box::leak(Box::new(files))
}

fn write(files: &dyn Files, path: &str, text: &str) {
    store::replace_with_bytes(files, Path::new(path), Guard::NONE, text.as_bytes()).unwrap();
}

fn read(files: &dyn Files, path: &str) -> String {
    store::read_text(files, Path::new(path)).unwrap()
}

fn shown(paths: &[PathBuf]) -> String {
    let paths: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
    paths.join(" ")
}

fn all(files: &dyn Files) -> String {
    shown(&files_under(files, Path::new(ROOT)))
}

/// Files that each hold their own name.
fn named(names: &[&str]) -> Vec<(String, Vec<u8>)> {
    names
        .iter()
        .map(|&name| (name.to_owned(), name.into()))
        .collect()
}

fn zip(name: &str, names: &[&str]) -> Vec<(String, Vec<u8>)> {
    vec![(name.to_owned(), store::zipped(&named(names)).unwrap())]
}

fn downloaded(
    files: &'static MemoryFiles,
    start: impl FnOnce(&Workers) -> Task<Result<Download, Error>>,
) -> Download {
    let task = start(&Workers::new(files, TestJobs::leaked(), || {}));
    task.wait(Duration::MAX);
    Task::take(&mut Some(task)).unwrap().unwrap()
}

#[test]
fn folders_are_there_for_as_long_as_they_hold_something() {
    let files: &dyn Files = memory("a", &[]);
    write(files, "floors/one/../cellar.ron", "cellar");
    write(files, "/floors.ron", "");
    write(files, "/../floors/art/wall.png", "");
    files.create_folder(Path::new("/floors/empty")).unwrap();
    assert_eq!(read(files, "/floors/./cellar.ron"), "cellar");
    let listed = files.list(Path::new("/floors")).unwrap();
    assert_eq!(
        shown(&listed),
        "/floors/art /floors/cellar.ron /floors/empty"
    );
    for taken in ["/floors", "/floors.ron/inside"] {
        assert!(store::replace_with_bytes(files, Path::new(taken), Guard::NONE, b"").is_err());
    }
    remove_all(files, Path::new("/floors")).unwrap();
    assert_eq!(shown(&files.list(Path::new(ROOT)).unwrap()), "/floors.ron");
}

#[test]
fn a_writer_that_fails_leaves_the_old_file() {
    let files = memory("a", &[]);
    write(files, "/a.ron", "old");
    let failed = store::replace(files, Path::new("/a.ron"), Guard::NONE, |out| {
        out.write_all(b"half")?;
        Err(std::io::Error::other("cancelled"))
    });
    assert!(failed.is_err());
    assert_eq!(read(files, "/a.ron"), "old");
}

#[test]
fn changes_reach_another_editor_s_watchers_and_give_way_to_its_own() {
    let (ours, theirs) = (memory("a", &[]), memory("b", &[]));
    let (tell, told) = mpsc::channel();
    let _watch = theirs.watch(
        &["/one.ron".into()],
        Box::new(move || tell.send(()).unwrap()),
        &|error| panic!("{error}"),
    );
    write(theirs, "/two.ron", "theirs");
    write(ours, "/one.ron", "ours");
    write(ours, "/two.ron", "ours");
    for (path, file) in ours.take_changes() {
        theirs.restore(&path, file);
    }
    assert_eq!(
        [read(theirs, "/one.ron"), read(theirs, "/two.ron")],
        ["ours", "theirs"]
    );
    assert_eq!(told.try_iter().count(), 1);
    assert_eq!(theirs.take_changes().len(), 1);
    ours.remove(Path::new("/one.ron")).unwrap();
    assert_eq!(ours.take_changes(), [("/one.ron".into(), None)]);
}

#[test]
fn a_lock_holds_for_as_long_as_its_session_runs() {
    let (first, lock) = (memory("a", &[]), Path::new("/a.lock"));
    drop(first.lock(lock).unwrap());
    assert!(first.lock(lock).is_ok());
    let (_, file) = first.take_changes().remove(0);
    for (running, is_free) in [(["a"], false), (["c"], true)] {
        let second = memory("b", &running);
        second.restore(lock, file.clone());
        assert_eq!(second.lock(lock).is_ok(), is_free);
    }
}

#[test]
fn each_kind_of_arrival_has_its_place_and_something_to_open() {
    let cases = [
        (named(&["a.ron"]), "/a.ron", "/a.ron"),
        (
            named(&["t.png", "hall.tmx"]),
            "/hall/hall.tmx /hall/t.png",
            "/hall/hall.tmx /hall/t.png",
        ),
        (
            named(&["p/kits/k.ron", "p/z.ron", "p/.git/x"]),
            "/p/kits/k.ron /p/z.ron",
            "/p/z.ron",
        ),
        (named(&["moor/theme.ron"]), "/moor/theme.ron", "/moor"),
        (named(&["art/t.png"]), "/art/t.png", ""),
        (
            zip("set.zip", &["a.tmx", "__MACOSX/._a.tmx"]),
            "/set/a.tmx",
            "/set",
        ),
        (
            zip("x.zip", &["set\\maps\\a.tmx", "set/t.png"]),
            "/set/maps/a.tmx /set/t.png",
            "/set/maps",
        ),
        (
            zip("x.zip", &[".hedgerow/preferences.json"]),
            "/.hedgerow-2/preferences.json",
            "",
        ),
        (zip("...zip", &["a.ron"]), "/files/a.ron", "/files/a.ron"),
    ];
    for (incoming, stored, chief) in cases {
        let files = memory("a", &[]);
        let arrived = bring_in(files, incoming, None).unwrap();
        assert_eq!((&*all(files), &*shown(&arrived.chief)), (stored, chief));
    }
}

#[test]
fn a_drop_replaces_nothing_and_a_chosen_folder_keeps_a_backup() {
    let files = memory("a", &[]);
    for _ in 0..2 {
        bring_in(files, named(&["a.ron"]), None).unwrap();
        bring_in(files, zip("set.zip", &["a.tmx"]), None).unwrap();
    }
    assert_eq!(all(files), "/a.ron /set/a.tmx");
    write(files, "/a.ron", "edited");
    write(files, "/set/a.tmx", "edited");
    bring_in(files, named(&["a.ron"]), None).unwrap();
    bring_in(files, zip("set.zip", &["a.tmx"]), None).unwrap();
    assert_eq!(all(files), "/a-2.ron /a.ron /set/a.tmx /set-2/a.tmx");

    let arrived = bring_in(files, named(&["a.tmx"]), Some(Path::new("/set"))).unwrap();
    assert_eq!(shown(&arrived.backups), "/set/a.tmx.bak");
    assert_eq!(
        [read(files, "/set/a.tmx"), read(files, "/set/a.tmx.bak")],
        ["a.tmx", "edited"]
    );
}

#[test]
fn what_is_refused_says_why_and_leaves_nothing() {
    let many: Vec<String> = (0..10_001).map(|number| format!("f/{number}")).collect();
    let many: Vec<&str> = many.iter().map(String::as_str).collect();
    let mut vast = zip("x.zip", &["a"]);
    let directory = vast[0]
        .1
        .windows(4)
        .position(|it| it == b"PK\x01\x02")
        .unwrap();
    vast[0].1[directory + 24..][..4].copy_from_slice(&(300_u32 << 20).to_le_bytes());
    let cases = [
        (
            zip("x.zip", &["a.ron", "../b.ron"]),
            "leads out of its folder",
        ),
        (
            zip("x.zip", &["a.ron", "/b.ron"]),
            "leads out of its folder",
        ),
        (
            zip("x.zip", &["a.ron", "c\\..\\..\\b.ron"]),
            "leads out of its folder",
        ),
        (zip("x.zip", &["a", "a/b"]), "one name"),
        (zip("x.zip", &["a", "./a"]), "two of the files"),
        (zip("x.zip", &[&"a/b".repeat(40)]), "deeper than"),
        (zip("x.zip", &[]), "no files"),
        (named(&["x.zip"]), "x.zip: cannot unpack it"),
        (named(&many), "limit of 10,000"),
        (vast, "limit of 256 MiB"),
    ];
    for (incoming, cause) in cases {
        let files = memory("a", &[]);
        let error = bring_in(files, incoming, None).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(all(files), "");
    }
}

#[test]
fn a_download_is_one_file_or_a_zip_and_everything_includes_unsaved_work() {
    let files = memory("a", &[]);
    for name in [
        "out/a.tmx",
        "out/a.png",
        ".hedgerow/preferences.json",
        ".hedgerow/recovery/l.ron",
        ".hedgerow/recovery/l.lock",
    ] {
        write(files, name, name);
    }
    let unpacked = |download: Download| {
        let other = memory("b", &[]);
        bring_in(other, vec![(download.name, download.bytes)], None).unwrap();
        all(other)
    };
    let of = |paths: &[&str]| {
        let paths: Vec<PathBuf> = paths.iter().map(PathBuf::from).collect();
        downloaded(files, |workers| start_download(workers, &paths))
    };
    let (name, bytes) = ("a.tmx".to_owned(), b"out/a.tmx".to_vec());
    assert_eq!(of(&["/out/a.tmx"]), Download { name, bytes });
    assert_eq!(
        unpacked(of(&["/out/a.tmx", "/out/a.png"])),
        "/a/a.png /a/a.tmx"
    );
    assert_eq!(unpacked(of(&["/out"])), "/out/a.png /out/a.tmx");
    let recovery = Path::new("/.hedgerow/recovery");
    assert_eq!(
        unpacked(downloaded(files, |workers| start_download_of_all(
            workers, recovery
        ))),
        "/hedgerow-files/out/a.png /hedgerow-files/out/a.tmx /hedgerow-files/unsaved-work/levels/l.ron"
    );
}

proptest! {
    #![proptest_config(hedgerow_testing::cases(300))]

    #[test]
    fn a_zip_of_any_names_and_with_any_damage_stays_in_one_new_folder(
        names in prop::collection::btree_set(r"((\.\.|\.|a|b|own\.ron|\.hedgerow|)[/\\]){0,3}(a|own\.ron|\.\.)", 1..4),
        damage in prop::option::of((any::<prop::sample::Index>(), any::<u8>())),
    ) {
        let files = memory("a", &[]);
        write(files, "/own.ron", "own");
        write(files, "/a/a", "own");
        files.take_changes();
        let mut incoming = zip("a.zip", &Vec::from_iter(names.iter().map(String::as_str)));
        if let Some((place, byte)) = damage {
            *place.get_mut(&mut incoming[0].1) = byte;
        }
        let is_taken = bring_in(files, incoming, None).is_ok();
        let changes = files.take_changes();
        prop_assert_eq!(is_taken, !changes.is_empty());
        for (path, _) in &changes {
            let top: PathBuf = path.iter().take(2).collect();
            prop_assert!(top != *path && changes[0].0.starts_with(&top));
            prop_assert!(!["/a", "/own.ron", OWN_FOLDER].iter().any(|old| top == Path::new(old)));
        }
    }
}
