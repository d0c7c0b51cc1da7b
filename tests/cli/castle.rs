//! The built-in theme of rules, and copies of it.

use crate::rig::Rig;

fn picture(rig: &Rig, arguments: &str) -> Vec<[u8; 4]> {
    rig.ok(&format!(
        "hedgerow export {arguments} -o map.png --cell-px 8"
    ));
    rig.pixels("map.png")
}

fn small_level(format: u32, theme: &str) -> String {
    format!(
        r#"(format: {format}, size: (12, 12), theme: "{theme}",
            rooms: [(id: "hall", at: (3, 3), shape: Rect(width: 6, height: 5))])"#
    )
}

#[test]
fn a_copy_of_the_castle_draws_the_same_until_its_rules_are_changed() {
    let rig = Rig::new();
    rig.write("hall.ron", small_level(3, "castle"));
    rig.ok("hedgerow theme new mine --base castle");
    assert!(rig.read("mine/castle.tsx").contains("<animation>"));
    let built_in = picture(&rig, "hall.ron");
    assert!(picture(&rig, "hall.ron --theme mine") == built_in);

    let rules = rig.read("mine/rules.ron");
    let changed = rules.replace(r#"name: "Faces","#, r#"name: "Faces", active: false,"#);
    rig.write("mine/rules.ron", &changed);
    assert!(picture(&rig, "hall.ron --theme mine") != built_in);
    rig.refused("hedgerow theme new mine --base castle", "already there");
    assert_eq!(rig.read("mine/rules.ron"), changed);
}

#[test]
fn a_level_of_an_earlier_format_keeps_its_own_folder_named_castle() {
    let rig = Rig::new();
    rig.ok("hedgerow theme new castle");
    rig.write("old.ron", small_level(2, "castle"));
    rig.write("new.ron", small_level(3, "castle"));
    let own = picture(&rig, "new.ron --theme ./castle");
    assert!(picture(&rig, "old.ron") == own);
    assert!(picture(&rig, "new.ron") != own);
}
