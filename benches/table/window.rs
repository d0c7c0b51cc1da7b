//! The real program in a real window, on a screen of its own.

use crate::bench::{Bench, Outcome, least, run, time};
use crate::levels;

const STARTS: &str = r#"
    until_shown() {
        local begun=$(date +%s%N)
        "$@" >/dev/null 2>&1 &
        until xdotool search --onlyvisible --pid $! >/dev/null 2>&1; do sleep 0.004; done
        echo $((($(date +%s%N) - begun) / 1000))
        kill $!
        wait $! || true
    }
    for _ in 1 2 3 4 5 6 7; do
        until_shown "$HEDGEROW"
        until_shown env -u QT_QPA_PLATFORM tiled --new-instance
    done
"#;

const LONG_SESSION: &str = r#"
    launch large.ron
    sleep 8
    for y in 200 300 400 500; do
        drag 400 $y 500 $y 600 $y 700 $y
        sleep 2
        keys ctrl+z ctrl+y ctrl+1 ctrl+0 n
    done
    keys ctrl+s
    sleep 5
    awk '/VmHWM/ { print $2 }' "/proc/$editor/status"
"#;

fn on_screen(bench: &Bench, script: &str) -> Outcome<Vec<f64>> {
    let mut command = bench.command(
        concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/on-screen"),
        "1360x850",
    );
    command.arg(script);
    command.env("HEDGEROW", crate::bench::program());
    let printed = run(&mut command)?;
    Ok(printed.lines().map(str::parse).collect::<Result<_, _>>()?)
}

pub fn rows(bench: &mut Bench) -> Outcome {
    // The two programs take turns, and the script prints microseconds.
    let starts = on_screen(bench, STARTS)?;
    let ours = least(starts.iter().copied().step_by(2)) / 1000.0;
    let tiled = least(starts.iter().copied().skip(1).step_by(2)) / 1000.0;
    bench.row(
        "Start to the first frame with the first sample",
        "300 ms",
        format!("{}; Tiled {}", time(ours), time(tiled)),
        ours <= 300.0,
    );

    bench.write("large.ron", &levels::text(4096, 4096))?;
    let printed = on_screen(bench, LONG_SESSION)?;
    let kibibytes = printed.first().ok_or("the editor's memory was not read")?;
    let mebibytes = kibibytes / 1024.0;
    bench.row(
        "The editor's peak memory, 4096², painting, undoing and saving",
        "1 GiB",
        format!("{mebibytes:.0} MiB"),
        mebibytes < 1024.0,
    );
    Ok(())
}
