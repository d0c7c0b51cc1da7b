# Finds the program for the scripts that run it. They source this at the top of the project.
# shellcheck shell=bash

# Makes a release build and exports its whole path as $HEDGEROW, unless that already names a program.
find_or_build_program() {
    if [[ -z ${HEDGEROW:-} ]]; then
        cargo build --locked --release
        HEDGEROW=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)/release/hedgerow
    fi
    export HEDGEROW
}
