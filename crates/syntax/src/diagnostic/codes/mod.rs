//! Every diagnostic's code and page. `rift explain CODE` and `docs/diagnostics.md` are generated from these, and a
//! test checks that each example draws its code. A code keeps its meaning for ever.

use crate::Severity;

/// Declares a topic's codes as statics, and their list as `ALL`.
macro_rules! codes {
    ($($name:ident $id:literal $title:literal {
        what: $what:expr, why: $why:expr, $(file: $file:literal,)? example: $example:expr $(,)?
    })*) => {
        $(
            #[doc = $title]
            pub static $name: super::Code = super::Code {
                id: $id,
                title: $title,
                what: $what,
                why: $why,
                example_file: [$($file,)? "example.rift"][0],
                example: $example,
            };
        )*
        pub(super) static ALL: &[&super::Code] = &[$(&$name),*];
    };
}

mod decks;
mod files;
mod headers;
mod lints;
mod mechanics;
mod tests;
mod wording;

pub use decks::*;
pub use files::*;
pub use headers::*;
pub use lints::*;
pub use mechanics::*;
pub use tests::*;
pub use wording::*;

/// A kind of diagnostic, with its page.
#[derive(Debug, PartialEq, Eq)]
pub struct Code {
    /// `E` for an error or `W` for a warning, and four digits, of which the first two are the topic's.
    pub id: &'static str,
    pub title: &'static str,
    /// What is wrong.
    pub what: &'static str,
    /// Why it matters, and what to do.
    pub why: &'static str,
    /// The name of the file that holds the example, which gives its format.
    pub example_file: &'static str,
    /// A whole file that draws this diagnostic. It is empty where no short text can.
    pub example: &'static str,
}

/// Every code, topic by topic.
pub fn all() -> impl Iterator<Item = &'static Code> {
    [files::ALL, headers::ALL, mechanics::ALL, wording::ALL, lints::ALL, tests::ALL, decks::ALL]
        .into_iter()
        .flatten()
        .copied()
}

/// The code with this id, in any letter case.
pub fn find(id: &str) -> Option<&'static Code> {
    all().find(|code| code.id.eq_ignore_ascii_case(id))
}

/// The pages of all codes under a table of contents, as Markdown.
pub fn index() -> String {
    let mut text = "# Diagnostics\n\n`rift explain CODE` prints any of these pages. This file is generated from \
                    `crates/syntax/src/diagnostic/codes/`.\n\n| Code | Meaning |\n|---|---|\n"
        .to_owned();
    text.extend(all().map(|code| format!("| [{}](#{}) | {} |\n", code.id, code.id.to_lowercase(), code.title)));
    text.extend(all().map(|code| format!("\n{}", code.page())));
    text
}

impl Code {
    pub fn severity(&self) -> Severity {
        if self.id.starts_with('W') { Severity::Warning } else { Severity::Error }
    }

    /// The code's page, as Markdown.
    pub fn page(&self) -> String {
        let Self { id, title, what, why, example_file, example } = self;
        let page = format!("## {id}\n\n**{title}.** {what}\n\n{why}\n");
        if example.is_empty() {
            return page;
        }
        format!("{page}\nFor example, in `{example_file}`:\n\n```text\n{}\n```\n", example.trim_end())
    }
}
