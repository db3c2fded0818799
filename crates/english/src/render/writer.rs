//! The state that every part of the renderer shares.

use rift_ir::{Card, CardType, Filter, Parameters, Var, Zone};

use super::english::{Noun, Person};
use super::reference::Referents;
use super::search::Forks;
use super::transcript::Transcript;
use rift_compiler::text::{Field, Vocabulary};

/// Writes one text of one card. Its methods return words in lower case and without a full stop, unless they say
/// otherwise, and must be called in the order of the text, since pronouns depend on what came before.
pub(super) struct Writer<'a> {
    pub vocabulary: &'a Vocabulary,
    pub forks: Forks,
    pub referents: Referents,
    /// The words of each part so far, if they are wanted.
    pub transcript: Option<Transcript>,
    /// What `Selector::This` is called.
    pub me: Noun,
    /// What `Selector::Performer` is called.
    pub performer: Noun,
    /// The type of `Selector::This`.
    pub card_type: CardType,
    /// Whether a choice written here would be read as a target (355.10.c).
    pub chooses_targets: bool,
    /// Whether "this" is an activated ability and not its card.
    pub in_rider: bool,
    /// The zone that the ability works from, until the text has said it.
    pub home: Option<Zone>,
    /// Whether the ability speaks of its card as it was before it died.
    pub has_died: bool,
    /// Whether this is a delayed ability, which ends with its sentence.
    pub is_delayed: bool,
    /// Whether this is a statement under an opening "while" or "if".
    pub is_conditional: bool,
    /// Whether the ability has said "may", after which a player "doesn't" do a thing rather than "can't".
    pub has_offered: bool,
    /// The next instruction follows "may" or "to", where a statement has to be one that a player has happen.
    pub is_after_subject: bool,
    /// What ends the cards that the ability has revealed "until" something.
    pub sought: Option<Vec<Filter>>,
    /// Whether the last toss was of more than one coin or die.
    pub several_tossed: bool,
    /// Those of the keyword or the action that is being defined.
    pub parameters: Parameters,
    /// The object of that action.
    pub given: Option<Var>,
    /// Whether the text is an action's, and is yet to be begun.
    pub is_action: bool,
}

impl<'a> Writer<'a> {
    pub fn new(card_type: CardType, vocabulary: &'a Vocabulary) -> Self {
        let me = match card_type {
            CardType::Unit | CardType::Legend => Noun::new("me", Person::I),
            _ => Noun::new("this", Person::It),
        };
        let (forks, referents) = Default::default();
        Self {
            vocabulary,
            forks,
            referents,
            transcript: None,
            me,
            performer: you(),
            card_type,
            chooses_targets: true,
            in_rider: false,
            home: None,
            has_died: false,
            is_delayed: false,
            is_conditional: false,
            has_offered: false,
            is_after_subject: false,
            sought: None,
            several_tossed: false,
            parameters: Parameters::default(),
            given: None,
            is_action: false,
        }
    }

    pub fn for_card(card: &Card, field: Field, vocabulary: &'a Vocabulary) -> Self {
        let own_type = card.types.first().copied().filter(|_| field == Field::Text);
        Self::new(own_type.unwrap_or(CardType::Unit), vocabulary)
    }

    /// One of several wordings, the most natural first.
    pub fn either<T: Clone>(&mut self, fork: &'static str, wordings: &[T]) -> T {
        wordings[self.forks.take(fork, wordings.len())].clone()
    }

    /// Whether to use the natural wording and not its one alternative.
    pub fn naturally(&mut self, fork: &'static str) -> bool {
        self.forks.take(fork, 2) == 0
    }

    /// Writes abilities that another object will have, in which "I" is that object and variables start afresh.
    pub fn quoting<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        self.in_scope_of(CardType::Unit, write)
    }

    /// Writes a keyword's cost or effect, in which variables start afresh.
    pub fn apart<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        self.in_scope_of(self.card_type, write)
    }

    fn in_scope_of<T>(&mut self, card_type: CardType, write: impl FnOnce(&mut Self) -> T) -> T {
        let mut inner = Self { parameters: self.parameters, ..Self::new(card_type, self.vocabulary) };
        (inner.forks, inner.transcript) = (std::mem::take(&mut self.forks), self.transcript.take());
        let written = write(&mut inner);
        (self.forks, self.transcript) = (inner.forks, inner.transcript);
        written
    }

    /// Writes a cost or a replacement's outcome, whose choices are never targets.
    pub fn untargeted<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.chooses_targets, false);
        let written = write(self);
        self.chooses_targets = outer;
        written
    }

    pub fn performed_by<T>(&mut self, performer: Noun, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.performer, performer);
        let written = write(self);
        self.performer = outer;
        written
    }
}

pub(super) fn you() -> Noun {
    Noun::new("you", Person::They)
}

pub(super) fn them() -> Noun {
    Noun::new("them", Person::They)
}
