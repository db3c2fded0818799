//! The commands. A command's help is the doc comment of its type.

use crate::{Context, Outcome};

macro_rules! commands {
    ($($module:ident::$name:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command { $($name($module::$name),)* }

        impl Command {
            pub fn run(self, context: &Context) -> Outcome {
                match self { $(Self::$name(command) => command.run(context),)* }
            }
        }
    };
}

mod check;

mod compile;

mod completions;

mod explain;

mod render;

commands! {
    check::Check,

    compile::Compile,

    render::Render,

    explain::Explain,

    completions::Completions,
}
