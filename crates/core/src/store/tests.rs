//! Faults and their lines, encodings and paths.

use std::path::Path;

use super::*;
use crate::testing::FILES;

#[test]
fn a_fault_is_put_on_the_line_of_its_field_or_item() {
    let ron = "A(\n a: (1, 2),\n b: [ // c: [\n (x: 1),\n\n Y(\"]\"),\n],\n c: 3)";
    let json = "{\n \"a\": [1, 2],\n \"b\": [\n {\"c\": 1},\n\n \"]\"\n],\n \"c\": 3}";
    for (notation, text) in [(Notation::Ron, ron), (Notation::Json, json)] {
        let line = |field, item| notation.locate(text, Error::new(""), field, item).line();
        assert_eq!(line("b", None), Some(3));
        assert_eq!(line("b", Some(0)), Some(4));
        assert_eq!(line("b", Some(1)), Some(6));
        assert_eq!(line("b", Some(2)), Some(3));
        assert_eq!(line("c", None), Some(8));
        assert_eq!(line("d", None), None);
    }
}

#[test]
fn a_whole_number_may_have_a_point_but_no_fraction() {
    for notation in [Notation::Ron, Notation::Json] {
        assert_eq!(notation.parse("2.0"), Ok(Whole(2_u32)));
        assert_eq!(notation.parse("-2"), Ok(Whole(-2_i32)));
        for wrong in ["2.5", "-1", "256", "256.0", "\"2\"", "1e30"] {
            let error = notation.parse::<Whole<u8>>(wrong).unwrap_err();
            assert!(error.to_string().contains("whole number"), "{error}");
        }
    }
}

#[test]
fn bad_bytes_are_reported_with_their_line() {
    let line = |bytes: &[u8]| decode_text(bytes.to_vec()).unwrap_err().line();
    assert_eq!(line(b"a\nb\nna\xEFve"), Some(3));
    assert_eq!(line(b"a\n\0"), Some(2));
    assert_eq!(
        decode_text(b"a\r\nb\rc\r\r\n".to_vec()).unwrap(),
        "a\nb\nc\n\n"
    );
}

#[test]
fn a_relative_path_has_forward_slashes() {
    let folder = tempfile::tempdir().unwrap();
    let way =
        |to: &str, from: &str| relative(FILES, &folder.path().join(to), &folder.path().join(from));
    assert_eq!(way("art/moor", "levels/deep"), "../../art/moor");
    assert_eq!(way("art", "art"), ".");
}

#[test]
fn an_extension_is_known_in_either_case() {
    let is_map = |path: &str| has_extension(Path::new(path), &["tmx", "ldtk"]);
    for path in ["a.tmx", "maps/a.b.TMX", "a.Ldtk"] {
        assert!(is_map(path), "{path}");
    }
    for path in ["", "tmx", "a.ldtkl", "a.tmx.bak", "a.tmx/b"] {
        assert!(!is_map(path), "{path}");
    }
}

#[test]
fn a_ron_file_with_nothing_in_it_is_called_empty() {
    for text in ["", " \n\t", "\u{feff}", "\u{feff}\n"] {
        let error = from_ron::<Vec<u32>>(text).unwrap_err();
        let explained = Notation::Ron.explain(text, error, 1);
        assert_eq!(explained.to_string(), "the file is empty");
    }
}
