#!/usr/bin/env bash
# What scripts/pictures does in a window of 1280×800. The commands come from scripts/on-screen.
# shellcheck disable=SC2046,SC2154  # `cells` gives several words, and $user is the scratch folder.

picture() {
    xdotool mousemove 60 740 sleep "${2:-1.5}"
    # Fewer levels of each colour halve the file.
    photograph ppm:- | convert - +dither -posterize 40 "docs/pictures/$1.png"
}

# The places on the screen of cells, each an x and a y, on a map whose top left and cell width are in `map`.
cells() {
    while (($#)); do
        echo $((map[0] + $1 * map[2] + map[2] / 2)) $((map[1] + $2 * map[2] + map[2] / 2))
        shift 2
    done
}

tour() {
    launch
    sleep 3
    keys F3 Home
    xdotool mousemove 60 740
    for frame in $(seq 100 159); do
        # Placing has few steps, and building many.
        xdotool key --repeat $((frame < 130 ? 2 : 24)) --delay 5 Right sleep 0.35
        photograph -crop 896x718+112+58 +repage "$user/$frame.png"
    done
    keys End
    sleep 1
    photograph -crop 896x718+112+58 +repage "$user/last.png"
    convert -delay 14 "$user"/1??.png -delay 250 "$user/last.png" +dither -layers Optimize docs/pictures/growth.gif
    keys F4
    click 178 74
    picture heat 8
    crash

    launch levels/citadel.ron
    keys F4
    picture gallery 10
}

castle() {
    "$HEDGEROW" export levels/stronghold.ron -o "$user/castle.png" --cell-px 24
    convert "$user/castle.png" -crop 1440x1032+108+60 +repage +dither -posterize 40 docs/pictures/castle.png

    launch levels/stronghold.ron
    picture design 8
}

plan() {
    launch levels/dead-ends.ron
    keys F6
    picture plan 12
}

first_level() {
    launch
    keys ctrl+n
    click 637 230
    keys Return
    sleep 1
    click 200 395
    keys a
    xdotool type Vault
    keys Return
    sleep 1
    click 185 432
    click 1172 527
    click 1126 635
    picture first-graph

    click 224 610
    drag 427 685 400 500 320 300 314 294
    click 473 634
    click 455 424
    drag 163 685 170 500 190 390 194 382
    click 473 634
    click 455 606
    drag 163 685 170 560 190 480 194 471
    picture first-kit 3

    keys F2 b
    click 277 634
    drag 163 685 400 500 680 370 690 365
    picture first-rule

    keys Escape 2 b bracketright bracketright
    drag 760 120 700 260 660 330 640 420
    click 343 610
    picture first-paint 25
    keys ctrl+F5
    picture first-play 3
}

bad_seed() {
    local map=(177 70 32)
    launch docs/samples/lost-key.ron
    click 343 610
    sleep 6
    click 765 657
    keys alt+4
    picture test-fault
    keys alt+4 q
    click $(cells 11 3)
    click 1172 458
    picture test-why
    keys F2 Escape 2
    drag $(cells 9 4 16 4)
    picture test-mended 6
}
