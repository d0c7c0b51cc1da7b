fn main() -> std::process::ExitCode {
    hedgerow::run_command_line()
}
