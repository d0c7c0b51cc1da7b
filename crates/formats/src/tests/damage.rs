//! Damaged files are refused, and never pass for text maps.

use super::*;
use hedgerow_testing::{random_level, sample, snapshot};

fn structured_samples() -> Vec<String> {
    let small = snapshot(&random_level(5));
    let exports = [
        ExportFormat::Json,
        ExportFormat::Ron,
        ExportFormat::Tmx,
        ExportFormat::Ldtk,
        ExportFormat::Matrix,
    ];
    let foreign = [
        foreign::INFINITE,
        foreign::TILED_JSON,
        foreign::WORLDS,
        foreign::WATABOU,
    ];
    let ours = exports
        .map(|format| export(&small, format, false).0)
        .into_iter()
        .chain([sample("maze").to_text()]);
    ours.chain(foreign.map(str::to_owned))
        .chain(foreign::encodings())
        .collect()
}

#[test]
fn a_file_that_lost_an_end_is_never_a_text_map() {
    for sample in structured_samples() {
        let sample = sample.trim_end();
        for cut in (1..8)
            .map(|eighth| sample.floor_char_boundary(sample.len() * eighth / 8))
            .chain([1])
        {
            let headless = (cut < sample.len() / 2).then(|| &sample[cut..]);
            for part in headless
                .into_iter()
                .chain((cut > 1).then(|| &sample[..cut]))
            {
                assert!(
                    open("a.txt", part).is_err_and(|refusal| refusal.question.is_none()),
                    "{part}"
                );
            }
        }
    }
}

#[test]
fn a_title_above_json_or_xml_is_named() {
    refuses(
        "a",
        "My maze\n[[1,0],\n[0,1]]",
        "line 2: this line is JSON, but the file does not begin as JSON",
    );
    refuses(
        "a",
        &format!("# Maze\n{}", foreign::INFINITE),
        "line 2: this line is XML",
    );
    refuses("a.json", "#oops", "not valid JSON");
    refuses(
        "a.ron walls #",
        "(format: 1, size: (1, 1))",
        "this is a level file, and --walls does not apply",
    );
    refuses("a", " \n", "the file is empty");
}
