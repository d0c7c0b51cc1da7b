//! Links and zips, from one user's editor to another's.

use std::fs;
use std::rc::Rc;

use egui::Event;
use tempfile::TempDir;

use super::rig::Rig;
use crate::editor::commands::View;
use hedgerow_art::theme::Picture;
use hedgerow_core::level::Level;

const KIT: &str = r#"(format: 3, size: (1, 1), marker_types: [(name: "imp", picture: "imp.png")])"#;
const LEVEL: &str = r#"(format: 3, size: (20, 14), floors: 3, uses: ["kit.ron"], next: "below.ron",
    rooms: [(id: "den", at: (9, 6), shape: Cave(cells: 40))], markers: [(kind: Custom("imp"), place: In("den"))])"#;

/// A level with a kit, a second floor, and a picture of noise, which takes 4 bytes a pixel.
fn sender(picture_side: u32, in_a_browser: bool) -> Rig {
    let folder = Rc::new(TempDir::new().unwrap());
    let mut draw = hedgerow_testing::stream(1);
    let noise = |_, _| [(); 4].map(|()| draw.below(256) as u8);
    let mut png = Vec::new();
    Picture::from_fn(picture_side, picture_side, noise)
        .write_png(&mut png)
        .unwrap();
    let below = "(format: 3, size: (5, 5))";
    fs::write(folder.path().join("imp.png"), png).unwrap();
    for (name, text) in [("kit.ron", KIT), ("cave.ron", LEVEL), ("below.ron", below)] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    if in_a_browser {
        Rig::in_a_browser(folder, &["cave.ron"])
    } else {
        Rig::launch(folder, &["cave.ron"], [1360.0, 850.0])
    }
}

fn receiver() -> Rig {
    Rig::in_a_browser(Rc::new(TempDir::new().unwrap()), &[])
}

fn open_link(rig: &mut Rig, address: &str) {
    rig.editor_mut().open_link(address);
    rig.until_idle();
}

fn copy_link(rig: &mut Rig) -> String {
    rig.command("Copy link");
    rig.until_shown("Copied a link");
    rig.clipboard.clone()
}

#[test]
fn a_link_brings_the_unsaved_level_with_its_seed_view_kit_art_and_floors() {
    let mut from = sender(8, true);
    from.drag(&[(1, 1), (5, 1)]);
    from.keys("PageDown");
    from.keys("N + + F3");
    let address = copy_link(&mut from);
    assert!(address.starts_with("https://example.org/hedgerow/#level="));

    let mut to = receiver();
    open_link(&mut to, &address);
    assert_eq!(to.tabs().len(), 1);
    assert_eq!(to.level().settings.seed, from.level().settings.seed);
    assert_eq!(to.level().depth(), 2);
    assert_eq!(to.paint(20, 14), from.paint(20, 14));
    assert!(to.layout().nodes == from.layout().nodes);
    assert_eq!(to.layout().markers().len(), from.layout().markers().len());
    assert_eq!(to.views().view, View::Grow);
    let place = |rig: &Rig| rig.views().canvas.camera.place().unwrap();
    assert_eq!(place(&to), place(&from));
    assert_eq!(
        fs::read(to.path("links/cave/pictures/imp.png")).unwrap(),
        fs::read(from.path("imp.png")).unwrap()
    );
    assert_eq!(to.on_disk("links/cave/below.ron").size().width, 5);
}

#[test]
fn opening_a_link_replaces_nothing_and_a_cut_one_stores_nothing() {
    let address = copy_link(&mut sender(8, true));
    let mut to = receiver();
    open_link(&mut to, &address[..address.len() - 9]);
    assert!(to.shows("cut it short"));
    assert!(!to.path("links").exists());
    to.keys("Escape");

    open_link(&mut to, &address);
    let sent = to.level();
    to.drag(&[(1, 1), (5, 1)]);
    to.keys("Ctrl+S");
    to.until_idle();
    let edited: Level = to.level();
    to.send([Event::Paste(address)]);
    to.until_idle();
    assert_eq!(to.tabs().len(), 2);
    assert!(to.on_disk("links/cave/cave.ron").layers == edited.layers);
    assert!(to.on_disk("links/cave-2/cave.ron").layers == sent.layers);
    assert!(sent.layers != edited.layers);
}

#[test]
fn a_desktop_asks_once_where_the_site_is() {
    let mut rig = sender(8, false);
    rig.command("Copy link");
    rig.send([Event::Text("my site".to_owned())]);
    rig.keys("Enter");
    assert!(rig.shows("An address begins with"));
    rig.enter("Address of the site", " https://example.org/x/#level=old ");
    rig.until_shown("Copied a link");
    assert!(
        rig.clipboard
            .starts_with("https://example.org/x/#level=H4sI")
    );

    rig.until_idle();
    let mut again = rig.relaunch(&["cave.ron"]);
    assert_eq!(copy_link(&mut again), rig.clipboard);
}

#[test]
fn a_link_that_is_too_long_offers_a_zip_which_opens() {
    let mut rig = sender(100, true);
    rig.command("Copy link");
    rig.until_shown("The link is too long");
    assert!(rig.clipboard.is_empty());
    rig.press("Copy it anyway");
    assert!(rig.clipboard.len() > 50_000);

    let mut rig = sender(440, true);
    rig.keys("N");
    rig.command("Copy link");
    rig.until_shown("more than an address can hold");
    assert!(!rig.shows("Copy it anyway"));
    rig.keys("Enter Enter");
    rig.until_shown("Packed");
    assert_eq!(
        rig.relaunch(&["cave.zip"]).level().settings.seed,
        rig.level().settings.seed
    );
}

#[test]
fn a_link_brings_the_unsaved_work_of_a_later_floor() {
    let mut rig = sender(8, true);
    rig.command("Open the next floor");
    rig.until_idle();
    rig.drag(&[(1, 1), (3, 1)]);
    let painted = rig.level().layers;
    rig.keys("Alt+PageUp");
    let mut to = receiver();
    open_link(&mut to, &copy_link(&mut rig));
    assert!(to.on_disk("links/cave/below.ron").layers == painted);
    assert!(rig.on_disk("below.ron").layers != painted);
}

#[test]
fn a_link_that_version_2_copied_opens_with_its_map_and_art() {
    let mut to = receiver();
    open_link(
        &mut to,
        include_str!("../../../tests/format-3/everything.link"),
    );
    let stored = include_str!("../../../tests/format-3/everything.packed.ron");
    let stored: Level = stored.parse().unwrap();
    assert!(to.layout().nodes == stored.grown().layout.nodes);
    assert_eq!(to.level().graph.markers.len(), stored.graph.markers.len());
    to.until(|rig| rig.open().themes().theme.cell_px == 8);
}

#[test]
fn a_link_names_a_built_in_kit_unless_that_would_change_what_seeds_draw() {
    let kit =
        r#"(format: 3, prefabs: [(id: "nook", tags: ["fight"], paint: ["...", "...", "..."])])"#;
    let link_with = |uses: &str| {
        let folder = Rc::new(TempDir::new().unwrap());
        let level = hedgerow_assets::DEAD_ENDS_TEMPLATE.replace(r#"["dungeon"]"#, uses);
        assert!(level.contains("kit.ron"));
        fs::write(folder.path().join("kit.ron"), kit).unwrap();
        fs::write(folder.path().join("run.ron"), level).unwrap();
        let mut from = Rig::in_a_browser(folder, &["run.ron"]);
        let address = copy_link(&mut from);
        let mut to = receiver();
        open_link(&mut to, &address);
        assert!(to.layout().nodes == from.layout().nodes);
        assert!(to.level().all_definitions() == from.level().all_definitions());
        address.len()
    };
    assert!(link_with(r#"["kit.ron", "dungeon"]"#) < 3_000);
    assert!(link_with(r#"["dungeon", "kit.ron"]"#) > 3_000);
}
