//! The `rift` program.

fn main() -> std::process::ExitCode {
    rift_cli::main(include!(concat!(env!("OUT_DIR"), "/example.rs")))
}
