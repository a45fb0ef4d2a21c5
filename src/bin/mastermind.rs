//! The `mastermind` program.

fn main() -> std::process::ExitCode {
    reversi_lab::mastermind()
}
