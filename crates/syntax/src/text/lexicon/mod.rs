//! The words of the language, with their forms and classes. Whatever reads or writes card text asks here.

mod classes;
mod inflection;
mod names;
mod own_verbs;
mod spellings;
mod symbols;
mod verbs;
mod words;

pub(super) use classes::{as_quoted, members};
pub use inflection::{article, participle, past, plural, with_ing, with_s};
pub use names::{Fragment, MarkField, NameClass, Names, mentions, spells};
pub use own_verbs::{Inflection, OwnForm};
pub(super) use spellings::negated;
pub use spellings::{Spelling, canonical, contains, in_mid_sentence, spellings, stem};
pub use symbols::Symbol;
pub(super) use symbols::is_digits;
pub use verbs::{Form, Forms, Verb, VerbClass};
pub use words::{CARDINALS, ORDINALS, WordClass, cardinal, is_verb, ordinal};
