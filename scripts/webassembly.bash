# What scripts/bindings and scripts/web share: a Rust that builds WebAssembly, and wasm-bindgen. They source it at the top
# of the project.
# shellcheck shell=bash

work=$PWD/target/bindings-build
wasm=wasm32-unknown-unknown

cargo_of_bindings() {
    (cd bindings && CARGO_TARGET_DIR=$work cargo "$@")
}

glue() {
    cargo_of_bindings run --locked --quiet --package hedgerow-glue --example glue -- "$@"
}

# Prints the folder of a Rust that can build WebAssembly: the usual one if it has the target, or else conda-forge's.
wasm_toolchain() {
    if [[ -d $(rustc --print target-libdir --target $wasm) ]]; then
        rustc --print sysroot
    elif command -v micromamba >/dev/null; then
        [[ -x $work/rust/bin/cargo ]] ||
            micromamba create --yes --quiet --prefix "$work/rust" --channel conda-forge \
                rust=1.96.0 rust-std-$wasm=1.96.0 >&2
        echo "$work/rust"
    else
        echo "Rust lacks WebAssembly here. Run: rustup target add $wasm" >&2
        return 1
    fi
}

# Runs a command of that Rust's cargo for WebAssembly. Its output has a folder of its own, since two versions of Rust
# would keep rebuilding each other's macros.
wasm_cargo() {
    local toolchain
    toolchain=$(wasm_toolchain)
    PATH=$toolchain/bin:$PATH RUSTC=$toolchain/bin/rustc "$toolchain/bin/cargo" "$1" --locked --target $wasm \
        --target-dir "$work/wasm" "${@:2}"
}
