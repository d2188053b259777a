fn main() -> std::process::ExitCode {
    dogfight::command_line()
}
