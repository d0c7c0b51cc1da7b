//! Damaged files are refused, and never crash or pass for text maps.

use super::*;
use crate::chance::Stream;
use crate::testing::{baked, random_level, sample, stream};

fn structured_samples() -> Vec<String> {
    let small = baked(&random_level(5));
    let exports = [Format::Json, Format::Ron, Format::Tmx, Format::Ldtk, Format::Matrix];
    let foreign = [foreign::INFINITE, foreign::TILED_JSON, foreign::WORLDS, foreign::WATABOU];
    let ours = exports.map(|format| export(&small, format, false).0).into_iter().chain([sample("maze").to_text()]);
    ours.chain(foreign.map(str::to_owned)).chain(foreign::encodings()).collect()
}

fn mutated(text: &str, draw: &mut Stream) -> String {
    const SPLINTERS: [&str; 22] = [
        "",
        "0",
        "-1",
        "4097",
        "2147483647",
        "-9223372036854775808",
        "1e999",
        "99999999999999999999",
        "null",
        "[",
        "]",
        "{}",
        "\"",
        "<",
        "/>",
        ",",
        "\n",
        "\n\n",
        "\t",
        " ",
        "é",
        "#",
    ];
    let mut text = text.to_owned();
    for _ in 0..=draw.below(3) {
        let start = text.floor_char_boundary(draw.below(text.len() + 1));
        // Half of the changes are to a number, which is where sizes and places are.
        let digit = text[start..].find(|letter: char| letter.is_ascii_digit()).filter(|_| draw.below(2) == 0);
        let range = match digit {
            Some(offset) => start + offset..start + offset + 1,
            None => start..text.ceil_char_boundary(start + *draw.pick(&[0, 1, 2, 40])),
        };
        text.replace_range(range, draw.pick::<&str>(&SPLINTERS));
    }
    text
}

#[test]
fn no_reader_panics_on_a_damaged_file() {
    let plain =
        [plain::MOVING_AI, plain::SOKOBAN, foreign::DONJON, "A,B\n1,0\n\"2\",1\n", "Title\n###\n#.=\n", "%%\n%P"];
    let (draw, mut read, mut refused) = (&mut stream(1), 0, 0);
    for sample in structured_samples().iter().map(String::as_str).chain(plain) {
        for _ in 0..400 {
            let call = draw.pick(&["a", "a", "a.xsb", "a level 1", "a level 2", "a layer 1", "a walls 1"]);
            match open(call, &mutated(sample, draw)).ok().and_then(|opened| opened.into_level().ok()) {
                Some((level, _)) => read += usize::from(level.generate(0).size() == level.size()),
                None => refused += 1,
            }
        }
    }
    assert!(read > 500 && refused > 500, "{read} read, {refused} refused");
}

#[test]
fn a_file_that_lost_an_end_is_never_a_text_map() {
    for sample in structured_samples() {
        let sample = sample.trim_end();
        for cut in (1..8).map(|eighth| sample.floor_char_boundary(sample.len() * eighth / 8)).chain([1]) {
            let headless = (cut < sample.len() / 2).then(|| &sample[cut..]);
            for part in headless.into_iter().chain((cut > 1).then(|| &sample[..cut])) {
                assert!(open("a.txt", part).is_err_and(|refusal| refusal.question.is_none()), "{part}");
            }
        }
    }
}

#[test]
fn a_title_above_json_or_xml_is_named() {
    refuses("a", "My maze\n[[1,0],\n[0,1]]", "line 2: this line is JSON, but the file does not begin as JSON");
    refuses("a", &format!("# Maze\n{}", foreign::INFINITE), "line 2: this line is XML");
    refuses("a.json", "#oops", "not valid JSON");
    refuses("a.ron walls #", "(format: 1, size: (1, 1))", "this is a level file, and --walls does not apply");
    refuses("a", " \n", "the file is empty");
}
