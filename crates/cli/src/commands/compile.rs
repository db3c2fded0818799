use clap::Args;

use crate::{Context, Format, Inputs, Outcome, Status, inputs};

/// Print the IR of the cards that compile, as JSON
#[derive(Args)]
pub struct Compile {
    #[command(flatten)]
    inputs: Inputs,
    /// The output is always JSON
    #[arg(long = "format", value_enum, hide = true)]
    _format: Option<Format>,
}

impl Compile {
    pub fn run(self, context: &Context) -> Outcome {
        let files = self.inputs.files(context)?;
        inputs::require_something(inputs::checked(&files), context)?;
        let set = inputs::set_of(&files, context);
        let mut errors = set.diagnostics();
        errors.retain(|diagnostic| diagnostic.is_error());
        context.show_aside(&errors);
        context.json(&set.document())?;
        Ok(Status::of(errors))
    }
}
