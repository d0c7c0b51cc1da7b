//! Matrices and text maps, as people save them.

use super::*;
use hedgerow_core::grid::Cell;

const SMALL: &str = "####/#.=./#..#";
const MOVING_AI: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";
const SOKOBAN: &str =
    "; 1\n\n#####\n#@$.#\n#####\n\n; 2\n'Duh!'\n  ###\n###*#\n#@  #\n####\nAuthor: me\n";

#[test]
fn moving_ai_is_read_by_its_header() {
    reads("a.json", MOVING_AI, "...#/###.");
    reads(
        "a",
        &format!("\nArena\n{}\n\n", MOVING_AI.replace('\n', " \n")),
        "...#/###.",
    );
    refuses(
        "a",
        &MOVING_AI.replace("octile", "octile-corner"),
        "line 1: this map is of type \"octile-corner\"",
    );
    refuses(
        "a",
        &MOVING_AI.replace("height 2", "height 3"),
        "says 3 rows, but there are 2",
    );
    refuses(
        "a",
        &MOVING_AI.replace("W.", "W"),
        "line 6: this row has 3 cells",
    );
    refuses("a", &MOVING_AI.replace("W.", "?."), "'?' in column 3");
    refuses(
        "a",
        &MOVING_AI.replace("type octile\n", ""),
        "no `type` line",
    );
    refuses("a layer 1", MOVING_AI, "--layer does not apply");
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let clean = "1,1,1,1\n1,0,2,0\n1,0,0,1\n";
    let spelled = |one: &str, delimiter: &str| clean.replace(',', delimiter).replace('1', one);
    for text in [
        spelled("1", "\t"),
        spelled("1,0", ";"),
        spelled("\"1\"", ", "),
        spelled("1.000e+00", "  "),
        spelled("TRUE", "|"),
        clean.replace('\n', ",\n"),
        clean.replace('\n', "\n\n"),
        format!("\n,,,\n{clean},,,\n\n"),
        format!("Level 1\n\nA,B,C,D\n{clean}Made by hand"),
        format!("sep=;\n{}", spelled("1", ";")),
        format!("Level 1\n{}", spelled("1", " ")),
        format!("0,1,2,3\n{clean}"),
        format!("4,3\n{clean}"),
        format!("```csv\n{clean}```"),
        ",0,1,2,3\n0,1,1,1,1\n1,1,0,2,0\n2,1,0,0,1".to_owned(),
        "row,a,b,c,d\n1,1,1,1,1\n2,1,0,2,0\n3,1,0,0,1".to_owned(),
        "[[1,1.0,\"1\",true],[1,false,2,0],[1,0,0,1]]".to_owned(),
    ] {
        reads("a.txt", &text, SMALL);
    }
    assert_eq!(
        import("a.csv", "A,B\n1,0").1,
        "2×1, wall = 1, 1 floor cell; assumed, as the file does not say; left out line 1 as title, header or comment"
    );
}

#[test]
fn a_table_in_doubt_is_refused_with_its_line() {
    refuses(
        "a.csv",
        "1,1,1\n1,0\n",
        "line 2: this row has 2 values, but line 1 has 3",
    );
    refuses(
        "a.csv",
        "l,1,1\n1,0,1\n",
        "line 1: \"l\" in column 1 is not a whole number",
    );
    refuses("a.csv", "x,x,x\n1,0,1\n1,0,1", "line 1: \"x\"");
    refuses("a.csv", "1,1,1\n1,,1\n", "line 2: column 2 is empty");
    for first_row in [",1,1", ",0,1", "1,1,"] {
        let table = format!("{first_row}\n1,0,1\n1,1,1\n");
        let refusal = refuses("a.csv", &table, "is empty; every cell needs a number");
        assert_eq!(refusal.error.line(), Some(1));
    }
    refuses("a.csv", "1,1\n0.5,1\n", "\"0.5\" in column 1");
    refuses(
        "a.csv",
        "1,1\n1,0\n\n0,0\n1,1",
        "line 3: an empty row cuts the table in two",
    );
    refuses("a.csv", "0,1,2,3\n-1,7,7,7\n", "may be a header");
    refuses(
        "a.json",
        "[[1,1]]\n[[0,0]]",
        "line 2: this is not valid JSON",
    );
    refuses("a.json", "[[1,1],\n[1]]", "line 2: row 2 has 1 value,");
}

#[test]
fn numbers_mean_what_the_flags_say() {
    reads("a.csv", "-1,0\n-2147483645,-1", ".#/#.");
    asks(
        "a.csv",
        "0,1\n5,2",
        Flag::Walls,
        &["0", "1", "2", "5", "1,2,5"],
    );
    reads("a.csv walls 1,2", "0,1\n5,2", ".#/.#");
    reads("a.csv walls 0 tunnels 5", "0,1\n5,2", "#./=.");
    reads("a.csv walls 1-5", "0,1\n5,-2147483646", ".#/##");
    refuses("a.csv walls #", "0,1", "this file holds numbers");
    refuses("a.csv walls 1 tunnels 1", "0,1", "1 is in both");
    refuses("a.csv level 1", "0,1", "--level does not apply");
}

#[test]
fn a_matrix_is_found_inside_json() {
    reads(
        "a.json",
        r#"{"width": 9, "tags": ["a"], "map": {"grid": [[0, 1]]}}"#,
        ".#",
    );
    let two = r#"{"ground": [[0, 0]], "floors": [[[1, 0]], [[1, 1]]]}"#;
    asks(
        "a.json",
        two,
        Flag::Layer,
        &["ground", "floors/1", "floors/2"],
    );
    reads("a.json layer floors/1", two, "#.");
    refuses("a.json", r#"{"a": 1}"#, "holds no rows of numbers");
}

#[test]
fn a_text_map_reads_the_same_however_it_was_saved() {
    let clean = "####\n#.=.\n#..#\n";
    for text in [
        format!("\n  \n{clean}\n \n"),
        format!("My first dungeon\n{clean}"),
        format!("LEVEL 1\n=======\n\n{clean}\nLegend: dots are floor"),
        format!("# The cellar\n{clean}"),
        format!("4 3\n{clean}"),
        format!("4\n{clean}"),
        format!("```\n{clean}```\n"),
        clean.replace('\n', "  \n"),
        clean.replace('\n', "\n\n"),
        "#;#;#;#\n#;.;=;.\n#;.;.;#".to_owned(),
    ] {
        reads("a.txt", &text, SMALL);
    }
    reads("a.ron", clean, SMALL);
    refuses(
        "a.txt",
        &format!("Cave\n{clean}"),
        "line 1: this line may be a title",
    );
    for title in ["## The cave ##", "Level #1", "-------"] {
        refuses(
            "a.txt",
            &format!("{title}\n{clean}"),
            "line 1: this line may be a title",
        );
    }
    refuses("a.txt", "#!/bin/false\n", "if this is a text map");
    refuses("a.txt", "####\n#\t#\n####", "line 2: this row holds a tab");
}

#[test]
fn characters_mean_what_the_flags_say() {
    reads("a.txt", " ##\n#@g #\n#", ".##../#...#/#....");
    asks("a.txt", "XX-\nX.W", Flag::Walls, &["-", ".", "W", "X"]);
    reads("a.txt walls X- tunnels W", "XX-\nX.W", "###/#.=");
    reads("a.txt walls W", "WWWWW\nWFDBW\nFFBDF", "#####/#...#/.....");
    reads("a.txt walls █", "███\n█é█", "###/#.#");
    asks("a.txt", "0110\n1001", Flag::Walls, &["0", "1"]);
}

#[test]
fn empty_lines_inside_a_text_are_a_question() {
    let text = "###\n# #\n\n##\n";
    asks("a.txt", text, Flag::Level, &["1", "2", "all"]);
    reads("a.txt level 2", text, "##");
    reads("a.txt level all", text, "###/#.#/.../##.");
    reads("a.txt", "# #\n   \n###", "#.#/.../###");
}

#[test]
fn pac_man_and_sokoban_are_known_by_their_content() {
    let (level, reading) = import("a.txt", "%%%% \n%oP%  \n%G %\n");
    assert_eq!(
        (&*paint(&level), &*reading),
        (
            "####/#..#/#..#",
            "4×3, Pac-Man, wall = %, 4 floor cells; floor = ' ' 'G' 'P' 'o'"
        )
    );
    assert_eq!(level.generate(0).start(), Some(Cell::new(2, 1)));
    asks("a.txt", SOKOBAN, Flag::Level, &["1", "2"]);
    reads("a.txt level 2", SOKOBAN, "..###/###.#/#...#/####.");
    refuses(
        "a.txt level 3",
        SOKOBAN,
        "no single Sokoban level is called \"3\"",
    );
}

#[test]
fn strokes_are_walls_only_where_the_floor_lies_against_them() {
    let rogue = "-----   \n|...+###\n-----   \n";
    asks("a.txt", rogue, Flag::Walls, &["-| ", "#"]);
    asks(
        "a.txt",
        &rogue.replace('.', " "),
        Flag::Walls,
        &["-| ", "#"],
    );
    asks(
        "a.txt",
        "┌──┐  \n│··+##\n└──┘  \n",
        Flag::Walls,
        &["─│┌┐└┘ ", "#"],
    );
    reads("a.txt walls -|", rogue, "#####.../#......./#####...");
    let doors = "##--###\n#..|..#\n#######\n";
    reads("a.txt", doors, "##..###/#.....#/#######");
    assert!(import("a.txt", doors).1.ends_with("floor = '-' '.' '|'"));
}
