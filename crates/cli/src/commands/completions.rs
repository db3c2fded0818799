use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::{Cli, Context, Outcome, Status};

/// Print a script that makes your shell complete rift's commands
#[derive(Args)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, context: &Context) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "rift", &mut script);
        context.print(&String::from_utf8_lossy(&script))?;
        Ok(Status::Clean)
    }
}
