//! The state of lowering: the card, what has been said so far, and where in a sentence the current phrase stands.

use crate::Setting;
use crate::discourse::Discourse;
use crate::prelude::*;

pub type Lowered<T> = Result<T, Box<Problem>>;

/// How many quoted abilities and keyword effects may stand inside one another.
const MAX_NESTING: usize = 6;

/// Lowers the text of one scope of variables.
pub struct Lowerer<'a> {
    pub setting: Setting<'a>,
    pub discourse: Discourse,
    pub context: Context,
}

/// What surrounds a phrase. It changes only for the length of [`Lowerer::within`].
#[derive(Clone, Copy)]
pub struct Context {
    pub stance: Stance,
    /// How "an opponent" is read inside a description that an instruction counts.
    pub counted_in: Stance,
    pub performer: Performer,
    /// Where the current clause starts.
    pub clause: usize,
    /// Where the words start that resolve together with this phrase.
    pub resolution: usize,
    /// The event of the trigger or replacement that the phrase is in.
    pub event: Option<EventVars>,
    /// The event that is being replaced or taxed.
    pub replaced: Option<EventVars>,
    /// Where the delayed ability starts that the phrase is in.
    pub delayed: Option<usize>,
    pub is_in_condition: bool,
    /// The sentence says "instead", and so may leave out what stays the same.
    pub is_restating: bool,
    /// Where the subject stands whose choice makes them the controller of a battlefield's trigger (190.6.c).
    pub controller: Option<usize>,
    /// The outermost thing whose relative clause the phrase is in.
    pub described: Option<Var>,
    /// The outermost thing whose description the phrase is in, for an "its" or an "other" that has nothing else.
    pub outer: Option<Var>,
    /// The one turn or phase that the statement lasts for.
    pub counted_during: Option<Period>,
    /// The ability opens with "for each player".
    pub is_per_player: bool,
    /// Other players may use the ability, so "you" need not be the card's controller.
    pub is_shared: bool,
    /// The thing that is being compared with "each other" one.
    pub compared: Option<Var>,
    /// Where the line last says "the rest".
    pub remainder: Option<Span>,
    /// Where the subject of the current condition stands.
    pub asked_of: Option<usize>,
    /// That condition asks what kind of card its subject is.
    pub asks_kind: bool,
    /// The line tells things apart by their order.
    pub is_ordered: bool,
    pub nesting: usize,
    /// Where the current line starts.
    pub line: Option<usize>,
}

/// How an indefinite noun is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    /// As a target, if it is in a public zone (355.7).
    Target,
    /// As a choice that is not a target (355.10).
    Plain,
    /// As a description that things are tested against.
    Test,
}

/// Who `Selector::Performer` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Performer {
    You,
    /// The one player who is the clause's subject.
    Subject,
    /// Each in turn of the players who are the clause's subject.
    Each,
    /// Each in turn of the players of an earlier sentence. An imperative is still yours.
    Recalled,
}

impl<'a> Lowerer<'a> {
    pub fn new(setting: Setting<'a>) -> Self {
        let this = match setting.host {
            Host::Card(kinds) => kinds,
            Host::Wearer => Kinds::UNIT,
        };
        let context = Context {
            stance: Stance::Test,
            counted_in: Stance::Test,
            performer: Performer::You,
            clause: 0,
            resolution: 0,
            event: None,
            replaced: None,
            delayed: None,
            is_in_condition: false,
            is_restating: false,
            controller: None,
            described: None,
            outer: None,
            counted_during: None,
            is_per_player: false,
            is_shared: false,
            compared: None,
            remainder: None,
            is_ordered: false,
            asked_of: None,
            asks_kind: false,
            nesting: 0,
            line: None,
        };
        Self { setting, discourse: Discourse::new(this), context }
    }

    /// Lowers something in a changed context.
    pub fn within<T>(&mut self, change: impl FnOnce(&mut Context), lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.context;
        change(&mut self.context);
        let lowered = lower(self);
        self.context = outer;
        lowered
    }

    pub fn in_stance<T>(&mut self, stance: Stance, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.within(|context| context.stance = stance, lower)
    }

    /// Lowers something to see what it would come to, and forgets it again.
    pub fn trying<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.discourse.clone();
        let lowered = lower(self);
        self.discourse = before;
        lowered
    }

    /// Compiles abilities that have a scope of their own.
    pub fn apart(
        &mut self,
        span: Span,
        host: Host,
        lower: impl FnOnce(&mut Self) -> Lowered<Vec<Ability>>,
    ) -> Lowered<Vec<Ability>> {
        if self.context.nesting == MAX_NESTING {
            return fail(ProblemKind::Limit, span, "too many abilities stand inside one another");
        }
        let short_name = self.setting.short_name.filter(|_| host == self.setting.host);
        let mut inner = Self::new(Setting { host, short_name, ..self.setting });
        (inner.context.nesting, inner.context.remainder) = (self.context.nesting + 1, self.context.remainder);
        inner.context.is_ordered = self.context.is_ordered;
        inner.discourse.is_hidden = self.discourse.is_hidden;
        let abilities = lower(&mut inner)?;
        let spans = vec![span; abilities.len()];
        let meaning = inner.finish(abilities, spans)?;
        self.discourse.references.extend(meaning.references);
        Ok(meaning.abilities)
    }

    /// What "I" can be.
    pub fn this(&self) -> Kinds {
        self.discourse.sorts.this
    }

    pub fn kinds(&self, selector: &Selector) -> Kinds {
        self.discourse.sorts.of(selector).kinds
    }
}

pub fn fail<T>(kind: ProblemKind, span: Span, message: impl Into<String>) -> Lowered<T> {
    Err(Box::new(Problem::new(kind, span, message)))
}

/// Refuses words that parse, but that the language gives no meaning where they stand.
pub fn unsupported<T>(span: Span) -> Lowered<T> {
    fail(ProblemKind::Unsupported, span, format!("\"{}\" is not understood here", quote(span)))
}

/// Refuses words that have several meanings, with a wording for each.
pub fn ambiguous<T>(span: Span, wordings: &[String]) -> Lowered<T> {
    let wordings: Vec<_> = wordings.iter().map(|wording| format!("\"{wording}\"")).collect();
    let problem = Problem::new(
        ProblemKind::Ambiguous,
        span,
        format!("\"{}\" can be read in more than one way here", quote(span)),
    );
    Err(Box::new(problem.labelled("which is meant?").help(format!("write {}", wordings.join(", or ")))))
}

/// The words are not known here. [`Lowerer::lines`] points the problem at its line.
impl From<WrongSort> for Box<Problem> {
    fn from(wrong: WrongSort) -> Self {
        Self::new(Problem::new(ProblemKind::WrongObject, Span::default(), wrong.to_string()))
    }
}
