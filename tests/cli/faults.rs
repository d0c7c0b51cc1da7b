//! Whatever goes wrong while a file is written, it is the old one or the new one, whole.
//!
//! `import` saves a level just as the editor does.

#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::ExitStatusExt;

use crate::rig::Rig;

const SIGXFSZ: i32 = 25;
const SAVE: &str = "hedgerow import new.ron -o saves/level.ron";

/// A rig with an old level in `saves`, and a new one of so many rows to save over it.
fn rig(rows: usize) -> (Rig, String, String) {
    let rig = Rig::new();
    rig.write("new.ron", format!("(format: 1, size: (1024, {rows}))"));
    rig.ok("mkdir saves && cp maze.ron saves/level.ron");
    let old = rig.read("maze.ron");
    let new = rig.ok("hedgerow import new.ron -o -");
    (rig, old, new)
}

fn is_root(rig: &Rig) -> bool {
    rig.path(".").metadata().unwrap().uid() == 0
}

/// Runs a line until it writes past so many KiB of some file. There the system kills the program, which has no more
/// chance to tidy up than after `kill -9`.
#[track_caller]
fn kill_after(rig: &Rig, kibibytes: usize, line: &str) {
    let limited = format!("ulimit -c 0 -f {kibibytes}; exec {line}");
    let status = rig.command(&limited).status().unwrap();
    assert_eq!(status.signal(), Some(SIGXFSZ), "{limited}");
}

/// The lengths of the temporary files in `saves`.
fn temporaries(rig: &Rig) -> Vec<u64> {
    let entries = fs::read_dir(rig.path("saves")).unwrap().map(Result::unwrap);
    entries
        .filter(|entry| entry.path().extension() == Some("tmp".as_ref()))
        .filter_map(|entry| Some(entry.metadata().ok()?.len()))
        .collect()
}

#[test]
fn a_kill_at_any_point_of_saving_leaves_a_whole_level() {
    let (rig, old, new) = rig(200);
    assert!(new.len() > 200 * 1024);
    for kibibytes in 0..new.len().div_ceil(1024) {
        kill_after(&rig, kibibytes, SAVE);
        assert!(temporaries(&rig).contains(&(1024 * kibibytes as u64)));
        assert!(rig.read("saves/level.ron") == old, "after {kibibytes} KiB");
    }
    rig.ok(SAVE);
    assert!(rig.read("saves/level.ron") == new);
}

#[test]
fn a_kill_while_the_old_level_is_being_copied_leaves_it_whole_and_no_half_backup() {
    let (rig, _, large) = rig(200);
    rig.write("saves/level.ron", &large);
    // The new level is shorter than each of these, so it is written whole and only the copy is cut short.
    for kibibytes in [20, 100, 200] {
        kill_after(
            &rig,
            kibibytes,
            "hedgerow import maze.ron -o saves/level.ron",
        );
        assert!(temporaries(&rig).contains(&(1024 * kibibytes as u64)));
        assert!(rig.read("saves/level.ron") == large);
        assert_eq!(rig.ok("ls saves"), "level.ron\n");
    }
}

/// A limit on the size of files makes writes fail part of the way, as a full disk does, and needs no privileges.
#[test]
fn a_full_disk_leaves_the_old_file_and_nothing_else() {
    let (rig, old, _) = rig(300);
    let on_full_disk = |line: &str| format!("trap '' XFSZ; ulimit -f 1; {line}");
    rig.refused(
        &on_full_disk(SAVE),
        "saves/level.ron: cannot write it: File too large",
    );
    assert_eq!(rig.read("saves/level.ron"), old);
    for extension in [
        "json",
        "baked.ron",
        "plan.json",
        "png",
        "tmx",
        "ldtk",
        "uvtt",
        "csv",
    ] {
        let name = format!("saves/map.{extension}");
        rig.write(&name, "old");
        let export = format!("hedgerow export showcase.ron -o {name}");
        rig.refused(
            &on_full_disk(&export),
            &format!("{name}: cannot write it: File too large"),
        );
        assert_eq!(
            rig.ok(&format!("cat {name} && rm {name} && ls -A saves")),
            "oldlevel.ron\n"
        );
    }
    rig.refused(
        "hedgerow import new.ron -o /dev/full",
        "/dev/full: cannot write it: No space left on device",
    );
    for line in [
        "import maze.ron -o -",
        "export maze.ron -o -",
        "seeds maze.ron --seeds 0..9",
        "trace rogue.ron",
    ] {
        rig.refused(
            &format!("hedgerow {line} > /dev/full"),
            "cannot write to standard output: No space left",
        );
    }
}

#[test]
fn a_read_only_folder_or_file_is_left_alone() {
    let (rig, old, _) = rig(1);
    // Root may write anywhere, unless it gives up that power.
    let as_user = if is_root(&rig) {
        "setpriv --bounding-set=-dac_override --inh-caps=-dac_override"
    } else {
        ""
    };
    let save =
        format!("chmod 555 saves; {as_user} {SAVE}; status=$?; chmod 755 saves; exit $status");
    rig.refused(&save, "saves/level.ron: cannot write it: Permission denied");
    rig.refused(
        &format!("chmod 444 saves/level.ron; {SAVE}"),
        "saves/level.ron: cannot write it: the file is read-only",
    );
    rig.refused(
        "hedgerow import new.ron -o gone/level.ron",
        "there is no folder gone",
    );
    rig.refused("hedgerow import new.ron -o saves", "it is a folder");
    assert_eq!(
        (rig.read("saves/level.ron"), &*rig.ok("ls -A saves")),
        (old, "level.ron\n")
    );
}

#[test]
fn a_symbolic_link_stays_and_its_target_is_replaced() {
    let (rig, _, new) = rig(1);
    rig.ok("ln -s level.ron saves/near && ln -s saves/near far && ln -s saves/later.ron early && ln -s loop loop");
    rig.ok("hedgerow import new.ron -o far && hedgerow import new.ron -o early");
    assert_eq!(
        rig.ok("readlink far saves/near early"),
        "saves/near\nlevel.ron\nsaves/later.ron\n"
    );
    assert!(rig.read("saves/level.ron") == new && rig.read("saves/later.ron") == new);
    rig.refused(
        "hedgerow import new.ron -o loop",
        "its symbolic links form a loop",
    );
    rig.refused(
        "hedgerow export maze.ron --format json -o far",
        "this is a level file",
    );
    rig.refused(
        "hedgerow import saves/level.ron -o far",
        "this is the file being read",
    );
}

#[test]
fn permissions_and_owners_are_kept_and_a_new_file_follows_the_umask() {
    let (rig, _, new) = rig(1);
    if is_root(&rig) {
        rig.ok("chown 1234:5678 saves/level.ron");
    }
    for mode in ["600", "664", "751"] {
        let before = rig.ok(&format!(
            "chmod {mode} saves/level.ron && stat -c '%a %u %g' saves/level.ron"
        ));
        assert_eq!(
            rig.ok(&format!(
                "umask 077; {SAVE} && stat -c '%a %u %g' saves/level.ron"
            )),
            before
        );
    }
    assert!(rig.read("saves/level.ron") == new);
    assert_eq!(
        rig.ok("umask 027; hedgerow import new.ron -o fresh.ron && stat -c %a fresh.ron"),
        "640\n"
    );
}

#[test]
fn two_saves_at_once_leave_one_of_them_whole() {
    let (rig, _, new) = rig(300);
    let other = rig.ok("hedgerow import rogue.ron -o -");
    for _ in 0..10 {
        rig.ok(&format!(
            "{SAVE} & hedgerow import rogue.ron -o saves/level.ron && wait $!"
        ));
        assert!([&new, &other].contains(&&rig.read("saves/level.ron")));
    }
    assert_eq!(rig.ok("ls -A saves | grep -v '.bak$'"), "level.ron\n");
}

#[test]
fn an_import_keeps_the_level_that_it_replaces() {
    let (rig, old, new) = rig(1);
    assert_eq!(
        rig.run(SAVE).err,
        "saves/level.ron: replaced; the old file is kept as saves/level.ron.bak\n"
    );
    assert_eq!(rig.run(SAVE).err, "", "the same content needs no copy");
    rig.ok("hedgerow import rogue.ron -o saves/level.ron");
    assert_eq!(rig.read("saves/level.ron.bak"), old);
    assert_eq!(rig.read("saves/level.ron.2.bak"), new);
}

/// Sends a signal to an export once it has begun to write, and returns the signal that it died of. The export has so
/// many seeds that it cannot end first.
fn interrupt_export(rig: &Rig, signal: &str) -> Option<i32> {
    rig.write("vast.ron", "(format: 1, size: (800, 800))");
    let export = "exec hedgerow export vast.ron --seeds 0..10000 -o 'saves/{seed}.png'";
    let mut child = rig.command(export).spawn().unwrap();
    while temporaries(rig).iter().all(|&length| length == 0) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    rig.ok(&format!("kill -{signal} {}", child.id()));
    child.wait().unwrap().signal()
}

#[test]
fn an_interrupted_export_leaves_only_whole_files() {
    const END_OF_PNG: &[u8] = b"IEND\xae\x42\x60\x82";
    let (rig, ..) = rig(1);
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        assert_eq!(interrupt_export(&rig, name), Some(number));
        for left in rig
            .ok("ls -A saves")
            .lines()
            .filter(|&left| left != "level.ron")
        {
            let bytes = fs::read(rig.path("saves").join(left)).unwrap();
            assert!(
                left.ends_with(".png") && bytes.ends_with(END_OF_PNG),
                "{left}"
            );
        }
    }
}

#[test]
fn what_a_killed_export_left_is_cleared_by_the_next() {
    let (rig, ..) = rig(1);
    kill_after(&rig, 1, "hedgerow export maze.ron -o saves/maze.png");
    assert_eq!(temporaries(&rig), [1024]);
    rig.ok("hedgerow export maze.ron -o saves/maze.txt");
    assert_eq!(rig.ok("ls -A saves"), "level.ron\nmaze.txt\n");
}

#[test]
fn only_the_beginning_of_an_old_file_is_read_to_tell_whether_it_is_a_level() {
    let (rig, ..) = rig(1);
    rig.ok("truncate -s 200M old.json && truncate -s 300M saves/level.ron");
    let export = "ulimit -d 100000; hedgerow export maze.ron --format json -o";
    rig.ok(&format!("{export} old.json"));
    rig.refused(&format!("{export} saves/level.ron"), "this is a level file");
}

#[test]
fn opening_a_level_writes_nothing_and_runs_nothing() {
    let rig = Rig::new();
    rig.write(
        "theirs.ron",
        r#"(format: 1, name: "$(touch ran)", size: (1, 1), paint: ["."], theme: "`touch ran`")"#,
    );
    let listing = "find . -printf '%p %s %T@\\n' | sort";
    let before = rig.ok(listing);
    let at_home = "unset ${!XDG_*}; export HOME=$PWD TMPDIR=$PWD";
    rig.ok(&format!(
        "{at_home}; hedgerow check theirs.ron; test $? = 1 && hedgerow export theirs.ron -o -"
    ));
    rig.refused(
        &format!("{at_home}; hedgerow play theirs.ron --moves ."),
        "there is no theme here",
    );
    assert_eq!(rig.ok(listing), before);
}
