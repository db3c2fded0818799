//! What a set has made of a definition.

use rift_compiler::set::{Action, Entry, Keyword, Mark, Set};
use rift_syntax::{Definition, Diagnostic, Kind};
use serde_json::Value;

#[derive(Clone, Copy)]
pub(crate) enum Named<'a> {
    /// A card, a token or a face.
    Entry(&'a Entry),
    Keyword(&'a Keyword),
    Mark(&'a Mark),
    Action(&'a Action),
}

impl<'a> Named<'a> {
    /// `None` if another definition of the same name has replaced it.
    pub fn of(definition: &Definition, set: &'a Set) -> Option<Self> {
        let is_it = |other: &Definition| other.span.contains(&definition.span);
        match definition.kind {
            Kind::Keyword => set.keywords().iter().find(|it| is_it(&it.definition)).map(Self::Keyword),
            Kind::Action => set.actions().iter().find(|it| is_it(&it.definition)).map(Self::Action),
            Kind::Counter | Kind::Status => set.marks().iter().find(|it| is_it(&it.definition)).map(Self::Mark),
            Kind::Tag => None,
            Kind::Card | Kind::Token | Kind::Face => {
                let mut likeliest_first = set.card(definition.name.text()).into_iter().chain(set.entries());
                likeliest_first.find(|entry| is_it(entry.definition())).map(Self::Entry)
            }
        }
    }

    pub fn entry(self) -> Option<&'a Entry> {
        if let Self::Entry(entry) = self { Some(entry) } else { None }
    }

    pub fn definition(self) -> &'a Definition {
        match self {
            Self::Entry(entry) => entry.definition(),
            Self::Keyword(keyword) => &keyword.definition,
            Self::Mark(mark) => &mark.definition,
            Self::Action(action) => &action.definition,
        }
    }

    pub fn diagnostics(self) -> &'a [Diagnostic] {
        match self {
            Self::Entry(entry) => entry.diagnostics(),
            Self::Keyword(keyword) => &keyword.diagnostics,
            Self::Mark(mark) => &mark.diagnostics,
            Self::Action(action) => &action.diagnostics,
        }
    }

    /// Its diagnostics without the search for repairs, which takes far longer than compiling.
    pub fn early_diagnostics(self) -> Vec<Diagnostic> {
        self.entry().and_then(Entry::unrepaired).unwrap_or_else(|| self.diagnostics().to_vec())
    }

    /// Its IR, if it compiles.
    pub fn meaning(self) -> Option<Value> {
        match self {
            Self::Entry(entry) => serde_json::to_value(entry.card()?),
            Self::Keyword(keyword) => serde_json::to_value(keyword.compiled.as_ref()?),
            Self::Mark(mark) => serde_json::to_value(mark.compiled.as_ref()?),
            Self::Action(action) => serde_json::to_value(action.compiled.as_ref()?),
        }
        .ok()
    }
}
