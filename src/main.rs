//! The `hedgerow` program. All of it is in the library's `cli` module.

fn main() -> std::process::ExitCode {
    hedgerow::run_command_line()
}
