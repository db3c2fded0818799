use std::io;
use std::path::PathBuf;

use clap::Args;
use rift_lsp::Ending;

use crate::{Context, Outcome, Status};

/// Serve an editor, over standard input and output
#[derive(Args)]
pub struct Lsp {
    /// More cards to refer to, without checking them
    #[arg(long, value_name = "PATH")]
    with: Vec<PathBuf>,
    /// Some editors always pass this
    #[arg(long = "stdio", hide = true)]
    _stdio: bool,
}

impl Lsp {
    pub fn run(self, _: &Context) -> Outcome {
        Ok(match rift_lsp::serve(io::BufReader::new(io::stdin()), io::stdout().lock(), self.with)? {
            Ending::Orderly => Status::Clean,
            Ending::Abrupt => Status::Faulty,
        })
    }
}
