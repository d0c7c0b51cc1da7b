#!/usr/bin/env bash
# What scripts/pictures does in a window of 1280×800. The commands come from scripts/on-screen.
# shellcheck disable=SC2046,SC2154  # `cells` gives several words, and $user is the scratch folder.

picture() {
    xdotool mousemove 60 700 sleep "${2:-1.5}"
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
    picture design 3
    keys F3 Home
    xdotool mousemove 60 700
    for frame in $(seq 100 159); do
        xdotool key --repeat 6 --delay 5 Right sleep 0.35
        photograph -crop 896x718+112+58 +repage "$user/$frame.png"
    done
    keys End
    photograph -crop 896x718+112+58 +repage "$user/last.png"
    convert -delay 14 "$user"/1??.png -delay 250 "$user/last.png" +dither -layers Optimize docs/pictures/growth.gif
    keys F4
    picture gallery 4
    click 178 74
    picture heat 3
}

first_level() {
    local map=(188 66 31) room
    launch
    keys ctrl+n
    click 562 473
    keys Return 2 p
    drag $(cells 1 1 10 7)
    keys 1 b
    drag $(cells 1 1 9 1 9 3 2 3 2 6 4 6 4 5 7 5 7 6 10 6)
    drag $(cells 9 3 9 4)
    picture first-paint

    keys o
    for room in "235 13 5" "235 11 13" "259 4 13" "307 17 1" "283 19 13"; do
        read -r row x y <<<"$room"
        click 40 "$row"
        xdotool keydown shift
        click $(cells "$x" "$y")
        xdotool keyup shift
    done
    keys 3
    drag $(cells 4 7 4 9)
    picture first-rooms

    keys o
    click 1100 515
    click 1120 567
    keys m
    for marker in "235 1 1" "259 19 13" "283 21 2"; do
        read -r row x y <<<"$marker"
        click 40 "$row"
        click $(cells "$x" "$y")
    done
    click 245 649
    sleep 2
    crash
    launch
    keys Return m
    click 245 649
    picture first-markers
    keys F5 Right Right Right Right Right Right Right Right Down Down space Left Left Left Left
    picture first-play 0.5
}

bad_seed() {
    local map=(152 73 34)
    launch docs/samples/lost-key.ron
    click 312 649
    sleep 6
    click 619 701
    keys alt+4
    picture test-fault
    keys alt+4 q
    click $(cells 11 3)
    click 1170 380
    picture test-why
    keys F2 Escape 2
    drag $(cells 9 4 16 4)
    picture test-mended 6
}
