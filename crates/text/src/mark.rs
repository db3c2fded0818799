//! The fields of a counter or a status that are written in the card language.

use rift_ir::{Ability, CardType, Condition, Duration, Kinds};
use rift_meaning::Host;
use rift_syntax::text::{Fragment, MarkField};

use super::{NamesInScope, Problem, ProblemKind, Vocabulary, compile};

/// One such field.
#[derive(Clone, Copy, Debug)]
pub struct MarkPhrase<'a> {
    pub field: MarkField,
    /// What "I" can be, unless that is a player.
    pub on: &'a [CardType],
    pub text: &'a str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MarkMeaning {
    Abilities(Vec<Ability>),
    Condition(Condition),
    Duration(Duration),
}

pub fn compile_mark_field(phrase: &MarkPhrase<'_>, vocabulary: &Vocabulary) -> Result<MarkMeaning, Vec<Problem>> {
    // Like a legend, a player is at no location and has no Might.
    let is_player = phrase.field.is_of_player || phrase.on.is_empty();
    let host = Host::Card(if is_player { Kinds::LEGEND } else { Kinds::of_types(phrase.on) });
    let meaning = compile(phrase.text, NamesInScope::of_mark(phrase.field, vocabulary), host)?;
    let (found, wanted) = match phrase.field.fragment {
        None => return Ok(MarkMeaning::Abilities(meaning.abilities)),
        Some(Fragment::Condition) => {
            (rift_meaning::condition_in(&meaning).cloned().map(MarkMeaning::Condition), "condition")
        }
        Some(Fragment::Duration) => {
            (rift_meaning::duration_in(&meaning).cloned().map(MarkMeaning::Duration), "duration")
        }
    };
    found.ok_or_else(|| {
        vec![Problem::new(ProblemKind::Unsupported, 0..phrase.text.len(), format!("this has to be one {wanted}"))]
    })
}
