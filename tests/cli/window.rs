//! The real program in a real window, worked with mouse and keys.
//!
//! Input is sent without pauses, and each step then waits for what it should bring about.

use crate::rig::{Rig, project};

const EMPTY: &str = "(format: 1, size: (20, 12))";

const STROKE: &str =
    "stroke() { xdotool mousemove 300 340 mousedown 1 mousemove 800 340 mouseup 1; }";

fn on_screen(rig: &Rig, commands: &str) {
    rig.write("commands", format!("{STROKE}\n{commands}"));
    rig.ok(&format!(
        "HEDGEROW=hedgerow '{}' 1280x800 \"$(<commands)\"",
        project("scripts/on-screen").display()
    ));
}

fn stroke_length(rig: &Rig, name: &str) -> Vec<usize> {
    rig.read(name)
        .lines()
        .filter(|row| row.contains("_."))
        .map(|row| row.matches('.').count())
        .collect()
}

#[test]
fn a_stroke_painted_with_the_mouse_is_in_the_saved_file() {
    let rig = Rig::new();
    rig.write("empty.ron", EMPTY);
    on_screen(
        &rig,
        "start empty.ron; eventually title_is 'empty.ron – Hedgerow'
        stroke; eventually title_is '*empty.ron – Hedgerow'
        xdotool key ctrl+s; eventually grep -F _. empty.ron",
    );
    assert!(matches!(stroke_length(&rig, "empty.ron")[..], [11..=14]));
}

#[test]
fn a_stroke_outlives_a_kill() {
    let rig = Rig::new();
    rig.write("empty.ron", EMPTY);
    let commands = r#"start empty.ron; eventually title_is 'empty.ron – Hedgerow'
        stroke
        eventually grep -rF --include='*.ron' _........... "$XDG_STATE_HOME"; crash
        start; eventually title_is 'empty.ron – Hedgerow'
        xdotool key Return; eventually title_is '*empty.ron – Hedgerow'
        xdotool key ctrl+s; eventually grep -F _. empty.ron"#;
    on_screen(&rig, commands);
    assert!(matches!(stroke_length(&rig, "empty.ron")[..], [11..=14]));
}

#[test]
fn a_stroke_made_just_before_a_sigterm_has_a_recovery_copy() {
    let rig = Rig::new();
    rig.write("empty.ron", EMPTY);
    let commands = r#"start empty.ron; eventually title_is 'empty.ron – Hedgerow'
        stroke
        eventually title_is '*empty.ron – Hedgerow'
        kill -TERM "$editor"; wait "$editor" || true
        cat "$XDG_STATE_HOME"/hedgerow/recovery/*.ron >recovered.ron"#;
    on_screen(&rig, commands);
    assert!(matches!(
        stroke_length(&rig, "recovered.ron")[..],
        [11..=14]
    ));
}

#[test]
fn the_player_s_window_follows_keys_with_or_without_an_sdl_driver() {
    let rig = Rig::new();
    for driver in ["x11", "offscreen"] {
        let commands = format!(
            r#"SDL_VIDEODRIVER={driver} start play showcase.ron
            xdotool key Right Right Right
            shows_hedges() {{
                photograph -crop 1280x700+0+50 {driver}.png
                local hedges='g * 4 > max(r, b) * 5'
                [[ $(convert {driver}.png -sample 10% -fx "$hedges" -format '%[fx:mean > 0.12]' info:) == 1 ]]
            }}
            eventually shows_hedges
            xdotool key Escape; wait "$editor""#
        );
        on_screen(&rig, &commands);
        let is_hedge = |[red, green, blue, _]: &&[u8; 4]| {
            u32::from(*green) * 4 > u32::from(*red.max(blue)) * 5
        };
        rig.ok(&format!("convert {driver}.png PNG32:{driver}.png"));
        assert!(
            rig.pixels(&format!("{driver}.png"))
                .iter()
                .filter(is_hedge)
                .count()
                > 100_000,
            "{driver}"
        );
    }
}
