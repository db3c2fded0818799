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

mod cost;

mod deck;

mod playtest;

mod replay;

mod soak;

mod diff;

mod fmt;

mod import;

mod lsp;

mod new;

mod explain;

mod print;

mod export;

mod rename;

mod render;

mod proofs;

mod test;

mod workbench;

commands! {
    new::New,

    check::Check,

    compile::Compile,

    render::Render,

    explain::Explain,

    deck::Deck,

    playtest::Playtest,

    cost::Cost,

    soak::Soak,

    replay::Replay,

    diff::Diff,

    fmt::Fmt,

    rename::Rename,

    import::Import,

    test::Test,

    proofs::Proofs,

    workbench::Workbench,

    print::Print,

    export::Export,

    lsp::Lsp,

    completions::Completions,
}
