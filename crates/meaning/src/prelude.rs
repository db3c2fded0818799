//! What nearly every module needs. Where the tree and the IR have a type of one name, the tree's is `ast::Name`.

pub use rift_ir::*;
pub use rift_syntax::text::ast::{
    self, Adjective, AdjectiveKind, Adjunct, AdjunctKind, Adverb, AmountKind, Block, BlockKind, Clause, Conditional,
    Connective, Contrast, Countable, CountableKind, Counted, CounterPlace, CounterShare, Counters, Degree, Determiner,
    DurationKind, Facts, Feature, FeatureKind, Figure, Form, Gift, GiftKind, Head, Joiner, Junction, Kind, List,
    Measure, Modal, Mood, Noun, NounKind, NounPhrase, Number, OccasionKind, Operator, PlaceWord, PlayerWord,
    Preposition, Pronoun, Property, PropertyKind, Qualifier, Quantity, QuantityKind, Restriction, RestrictionKind,
    Sentence, Shape, Share, Span, StatKind, StatName, State, Step, Tense, Term, TermKind, Unit, Verb, VerbWord, Voice,
};

pub(crate) use crate::Host;
pub(crate) use crate::build::*;
pub(crate) use crate::clause::{ClauseParts, NounParts, TermParts};
pub(crate) use crate::context::{Lowered, Lowerer, Performer, Stance, ambiguous, fail, unsupported};
pub(crate) use crate::discourse::Salience;
pub(crate) use crate::event::{EventVars, Party};
pub(crate) use crate::finish::scope;
pub(crate) use crate::need::Need;
pub(crate) use crate::noun::{Description, Extent, Quantifier};
pub(crate) use crate::problem::{Problem, ProblemKind};
pub(crate) use crate::quote::quote;
