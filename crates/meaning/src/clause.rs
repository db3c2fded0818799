//! Taking a clause apart. Whatever no rule of meaning takes out of it is refused.

use rift_ir::cite;

use crate::prelude::*;

/// Takes the first adjunct that matches a pattern, or with `=>` some part of it.
macro_rules! take {
    ($clause:expr, $pattern:pat $(if $guard:expr)? => $part:expr) => {{
        #[allow(unused_variables, reason = "the pattern is first only tested")]
        let taken = take!($clause, $pattern $(if $guard)?);
        #[allow(unused_variables, reason = "the guard may have been a binding's only use")]
        taken.and_then(|adjunct| if let $pattern = adjunct.kind { Some($part) } else { None })
    }};
    ($clause:expr, $pattern:pat $(if $guard:expr)?) => {{
        let index = $clause.adjuncts.iter().position(|adjunct| matches!(&adjunct.kind, $pattern $(if $guard)?));
        index.map(|index| $clause.adjuncts.remove(index))
    }};
}

/// Whether an adjunct matches a pattern.
macro_rules! has {
    ($clause:expr, $pattern:pat $(if $guard:expr)?) => {
        $clause.adjuncts.iter().any(|adjunct| matches!(&adjunct.kind, $pattern $(if $guard)?))
    };
}

/// Takes some part of the object, if it matches a pattern.
macro_rules! take_object {
    ($clause:expr, $pattern:pat $(if $guard:expr)? => $part:expr) => {{
        #[allow(unused_variables, reason = "the pattern is first only tested")]
        let taken = $clause.object.take_if(|object| matches!(&object.kind, $pattern $(if $guard)?));
        #[allow(unused_variables, reason = "the guard may have been a binding's only use")]
        taken.and_then(|object| if let $pattern = object.kind { Some($part) } else { None })
    }};
}

/// Whether the object matches a pattern.
macro_rules! object_is {
    ($clause:expr, $pattern:pat $(if $guard:expr)?) => {
        matches!($clause.object.as_ref().map(|object| &object.kind), Some($pattern) $(if $guard)?)
    };
}

pub trait ClauseParts {
    fn main_verb(&self) -> Verb;
    fn verbs(&self) -> Vec<VerbWord>;
    /// Whether the subject is what the verb is done to.
    fn is_passive(&self) -> bool;
    fn is_past(&self) -> bool;
    /// Whether it says "this turn" or "this game".
    fn is_dated(&self) -> bool;
    fn says(&self, adverb: Adverb) -> bool;
    fn take_adverb(&mut self, adverb: Adverb) -> Option<Span>;
    fn take_this_turn(&mut self) -> Option<Span>;
    /// Takes "this turn" or "this game", and says which.
    fn take_date(&mut self) -> Option<Since>;
    fn subject_noun(&self) -> Option<&Noun>;
    fn object_noun(&self) -> Option<&Noun>;
    fn measure(&self) -> Option<&Measure>;
    /// The unit of the object, if that is a measure in words.
    fn unit(&self) -> Option<Unit>;
    /// The object, which the verb cannot do without.
    fn need_object(&mut self) -> Lowered<Term>;
    fn need_noun(&mut self) -> Lowered<Noun>;
    /// Takes the last such restriction from the object, where the parse hangs what may be the verb's: "play a unit here".
    fn claim(&mut self, test: impl Fn(&RestrictionKind) -> bool) -> Option<Adjunct>;
    fn lacks(&self, what: &str) -> Box<Problem>;
    /// Refuses whatever the verb had no use for.
    fn finish(&self) -> Lowered<()>;
}

impl ClauseParts for Clause {
    fn main_verb(&self) -> Verb {
        self.verb.verb
    }

    fn verbs(&self) -> Vec<VerbWord> {
        std::iter::once(self.verb).chain(self.more_verbs.iter().copied()).collect()
    }

    fn is_passive(&self) -> bool {
        self.mood.voice != Voice::Active && !matches!(self.verb.verb, Verb::Be | Verb::Become)
    }

    fn is_past(&self) -> bool {
        self.mood.tense == Tense::Past
    }

    fn is_dated(&self) -> bool {
        has!(
            self,
            AdjunctKind::Duration(ast::Duration {
                kind: DurationKind::This(Period::Turn) | DurationKind::ThisGame,
                ..
            })
        )
    }

    fn says(&self, adverb: Adverb) -> bool {
        has!(self, AdjunctKind::Adverb(said) if *said == adverb)
    }

    fn take_adverb(&mut self, adverb: Adverb) -> Option<Span> {
        take!(self, AdjunctKind::Adverb(said) if *said == adverb).map(|adjunct| adjunct.span)
    }

    fn take_this_turn(&mut self) -> Option<Span> {
        take!(self, AdjunctKind::Duration(ast::Duration { kind: DurationKind::This(Period::Turn), .. }))
            .map(|adjunct| adjunct.span)
    }

    fn take_date(&mut self) -> Option<Since> {
        let game = take!(self, AdjunctKind::Duration(ast::Duration { kind: DurationKind::ThisGame, .. }));
        game.map(|_| Since::Game).or_else(|| self.take_this_turn().map(|_| Since::Turn))
    }

    fn subject_noun(&self) -> Option<&Noun> {
        self.subject.as_ref()?.as_noun()
    }

    fn object_noun(&self) -> Option<&Noun> {
        self.object.as_ref()?.as_noun()
    }

    fn measure(&self) -> Option<&Measure> {
        if let TermKind::Measure(measure) = &self.object.as_ref()?.kind { Some(measure) } else { None }
    }

    fn unit(&self) -> Option<Unit> {
        self.measure().filter(|measure| measure.symbols.is_none()).map(|measure| measure.unit)
    }

    fn need_object(&mut self) -> Lowered<Term> {
        self.object.take().ok_or_else(|| self.lacks("what"))
    }

    fn need_noun(&mut self) -> Lowered<Noun> {
        self.need_object()?.noun().cloned()
    }

    fn claim(&mut self, test: impl Fn(&RestrictionKind) -> bool) -> Option<Adjunct> {
        self.object.as_mut()?.claim(test)
    }

    fn lacks(&self, what: &str) -> Box<Problem> {
        Box::new(Problem::new(
            ProblemKind::Unfinished,
            self.span,
            format!("\"{}\" does not say {what}", quote(self.span)),
        ))
    }

    fn finish(&self) -> Lowered<()> {
        let left = self.object.as_ref().map(|object| object.span).or(self.adjuncts.first().map(|adjunct| adjunct.span));
        let Some(left) = left else { return Ok(()) };
        if self.object.is_none() && self.adjuncts[0].kind == AdjunctKind::Adverb(Adverb::Instead) {
            return nothing_replaced(left);
        }
        fail(
            ProblemKind::Unsupported,
            left,
            format!("\"{}\" is not understood with \"{}\"", quote(left).bare(), quote(self.verb.span)),
        )
    }
}

pub fn nothing_replaced<T>(instead: Span) -> Lowered<T> {
    let problem = Problem::new(ProblemKind::NothingBefore, instead, "\"instead\" has nothing to replace")
        .labelled("instead of what?")
        .help("put the usual effect before it, or begin with \"If ... would ...\"")
        .rule(cite::REPLACEMENT_WORDING);
    Err(Box::new(problem))
}

pub trait TermParts {
    fn as_noun(&self) -> Option<&Noun>;
    fn noun(&self) -> Lowered<&Noun>;
    fn is_zones(&self) -> bool;
    /// "Here" or "there".
    fn is_adverb(&self) -> bool;
    /// Takes the last such restriction from the noun, as an adjunct.
    fn claim(&mut self, test: impl Fn(&RestrictionKind) -> bool) -> Option<Adjunct>;
}

impl TermParts for Term {
    fn as_noun(&self) -> Option<&Noun> {
        if let TermKind::Noun(noun) = &self.kind { Some(noun) } else { None }
    }

    fn noun(&self) -> Lowered<&Noun> {
        self.as_noun().map_or_else(|| unsupported(self.span), Ok)
    }

    fn is_zones(&self) -> bool {
        matches!(self.kind, TermKind::Zones(_))
    }

    fn is_adverb(&self) -> bool {
        matches!(self.kind, TermKind::Noun(Noun { kind: NounKind::Here | NounKind::There, .. }))
    }

    fn claim(&mut self, test: impl Fn(&RestrictionKind) -> bool) -> Option<Adjunct> {
        let TermKind::Noun(noun) = &mut self.kind else { return None };
        let is_adjunct = |kind: &RestrictionKind| {
            matches!(kind, RestrictionKind::At(_) | RestrictionKind::From(_) | RestrictionKind::OccupiedBy(_))
        };
        let Restriction { span, kind } = noun.take_restriction(|kind| is_adjunct(kind) && test(kind))?;
        let kind = match kind {
            RestrictionKind::At(place) => AdjunctKind::At(place),
            RestrictionKind::From(place) => AdjunctKind::From(place),
            RestrictionKind::OccupiedBy(noun) => AdjunctKind::With(term_of(noun)),
            _ => return None,
        };
        Some(Adjunct { span, kind })
    }
}

pub fn term_of(noun: Noun) -> Term {
    Term { span: noun.span, kind: TermKind::Noun(noun) }
}

pub trait NounParts {
    fn phrase(&self) -> Option<&NounPhrase>;
    fn determiner(&self) -> Option<&Determiner>;
    fn pronoun(&self) -> Option<Pronoun>;
    /// The nouns of a phrase that is nothing else but its determiner: "a card", "runes".
    fn bare_kinds(&self) -> Option<&[Kind]>;
    fn place_word(&self) -> Option<PlaceWord>;
    /// Whether it names players by its own words.
    fn names_players(&self) -> bool;
    /// "I", "me", "this", "this spell".
    fn names_card(&self) -> bool;
    fn take_restriction(&mut self, test: impl Fn(&RestrictionKind) -> bool) -> Option<Restriction>;
}

impl NounParts for Noun {
    fn phrase(&self) -> Option<&NounPhrase> {
        if let NounKind::Phrase(phrase) = &self.kind { Some(phrase) } else { None }
    }

    fn determiner(&self) -> Option<&Determiner> {
        self.phrase()?.determiner.as_ref()
    }

    fn pronoun(&self) -> Option<Pronoun> {
        if let NounKind::Pronoun(pronoun) = self.kind { Some(pronoun) } else { None }
    }

    fn bare_kinds(&self) -> Option<&[Kind]> {
        let NounPhrase { owner, determiner: _, adjectives, head, number: _, restrictions } = self.phrase()?;
        let Head::Things { kinds, junction: _, alternatives } = head else { return None };
        (owner.is_none() && adjectives.is_empty() && alternatives.is_empty() && restrictions.is_empty())
            .then_some(kinds)
    }

    fn place_word(&self) -> Option<PlaceWord> {
        if let Head::Place(word) = self.phrase()?.head { Some(word) } else { None }
    }

    fn names_players(&self) -> bool {
        match &self.kind {
            NounKind::You | NounKind::Anyone | NounKind::NoOne => true,
            NounKind::Phrase(phrase) => matches!(phrase.head, Head::Player(_)) && !crate::noun::names_fighters(phrase),
            NounKind::Partitive { share: _, whole } | NounKind::Random(whole) => whole.names_players(),
            NounKind::List(list) => list.items.iter().all(Self::names_players),
            _ => false,
        }
    }

    fn names_card(&self) -> bool {
        matches!(self.kind, NounKind::Me | NounKind::This)
            || self.determiner() == Some(&Determiner::This) && self.place_word().is_none()
    }

    fn take_restriction(&mut self, test: impl Fn(&RestrictionKind) -> bool) -> Option<Restriction> {
        match &mut self.kind {
            NounKind::Phrase(phrase) => {
                phrase.restrictions.iter().rposition(|it| test(&it.kind)).map(|index| phrase.restrictions.remove(index))
            }
            NounKind::Portion { from, .. } => from.take_if(|it| test(&it.kind)).map(|it| *it),
            NounKind::Partitive { share: _, whole } | NounKind::Random(whole) => whole.take_restriction(test),
            NounKind::List(list) => list.items.last_mut()?.take_restriction(test),
            _ => None,
        }
    }
}
