//! Lowers syntax trees to IR.
//!
//! Each phrase is lowered by the module for its kind, whatever sentence it is in. A verb takes the complements that it
//! has a use for out of its [`Clause`](clause::Clause), and any that are left over are an error, so no word is ignored.

mod action;
mod additional;
mod alteration;
mod amount;
mod circumstance;
mod clause;
mod comparison;
mod condition;
mod cost;
mod description;
mod event;
mod frame;
mod gift;
mod head;
mod history;
mod instruction;
mod keyword;
mod line;
mod measure;
mod movement;
mod noun;
mod object;
mod outcome;
mod passive;
mod past;
mod permission;
mod place;
mod play;
mod record;
mod restriction;
mod script;
mod sentence;
mod state;
mod statement;
mod support;
mod time;
mod trigger;

use rift_ir1::{Ability, Duration, Name, Selector, Var, Zone};
pub use rift_syntax::text::Verb;
use rift_syntax::text::{Node, Rule};

use super::build::bound;
use super::discourse::{Anaphor, Demand, Discourse, Mention, Number, Placed, Rank, Seeks};
use super::sort::{Holds, Kinds, Need};
use super::vocabulary::NamesInScope;
use super::{Problem, ProblemKind, Reference, Span, canon, check, link, resolve};

type Lowered<T> = Result<T, Box<Problem>>;

/// How many quoted abilities and keyword effects may stand inside one another.
const MAX_NESTING: usize = 6;

/// What "I" is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    Card(Kinds),
    /// In effect text, the unit that wears the card (136.2.c).
    Wearer,
}

/// How an indefinite noun is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stance {
    /// As a target, if it is in a public zone (355.7).
    Target,
    /// As a choice that is not a target (355.10).
    Plain,
    /// As a description that things are tested against.
    Test,
}

/// One scope of variables, compiled.
pub struct Scope {
    pub abilities: Vec<Ability>,
    /// The words of each ability.
    pub spans: Vec<Span>,
    pub references: Vec<Reference>,
}

/// Lowers the text of one scope of variables.
pub struct Lowerer<'a> {
    source: &'a str,
    names: NamesInScope<'a>,
    host: Host,
    discourse: Discourse,
    /// The references of the scopes inside this one.
    references: Vec<Reference>,
    nesting: usize,
    stance: Stance,
    /// Where the clause being lowered starts.
    clause: usize,
    /// The words that name the performer, if that is not simply "you".
    performer: Option<Span>,
    /// The phrases after a noun that a verb has taken as its own complements, by where they start.
    claimed: Vec<usize>,
    /// A duration that stands apart from its verb, and whether a verb has used it.
    ambient: Option<(Duration, Span, bool)>,
    /// Where the text has said that this card is.
    zone: Option<Zone>,
    /// What the event being replaced or taxed happens to.
    occasion: Option<event::Occasion>,
    /// Where the subject stands whose "may" would make them the controller of a battlefield's trigger.
    may_lead: Option<usize>,
    /// The choices that a delayed ability speaks of, which are made before it is set up.
    hoisted: Vec<Selector>,
    ballots: Vec<(Name, Var)>,
    /// The last list of tags, for "all 4 tags".
    tags: Vec<Name>,
    is_hidden: bool,
    /// Whether the sentence says "instead", and so may leave out what stays the same.
    is_restating: bool,
    /// Whether the words are those of a delayed ability.
    is_delayed: bool,
    /// The event of the trigger being lowered.
    trigger: Option<event::Occasion>,
    /// The things whose relative clauses are being lowered, outermost first.
    described: Vec<Var>,
    /// The thing that is being compared with "each other" one.
    rival_of: Option<Var>,
}

impl<'a> Lowerer<'a> {
    pub(super) fn new(source: &'a str, names: NamesInScope<'a>, host: Host) -> Self {
        let this = match host {
            Host::Card(kinds) => kinds,
            Host::Wearer => Kinds::UNIT,
        };
        Self {
            source,
            names,
            host,
            discourse: Discourse::new(this),
            references: Vec::new(),
            nesting: 0,
            stance: Stance::Test,
            clause: 0,
            performer: None,
            claimed: Vec::new(),
            ambient: None,
            zone: None,
            occasion: None,
            may_lead: None,
            hoisted: Vec::new(),
            ballots: Vec::new(),
            tags: Vec::new(),
            is_hidden: false,
            is_restating: false,
            is_delayed: false,
            trigger: None,
            described: Vec::new(),
            rival_of: None,
        }
    }

    /// Runs every pass over a part of the source.
    pub fn compile(mut self, part: Span) -> Result<Scope, Vec<Problem>> {
        let (lines, mut problems) = self.lines(part.clone());
        let (abilities, spans) = lines.into_iter().unzip();
        let first_fault = problems.first().map(|problem| problem.label.span.start);
        match (self.finish(abilities, part), first_fault) {
            (Ok(scope), None) => Ok(Scope { spans, ..scope }),
            (Ok(_), Some(_)) => Err(problems),
            (Err(later), _) => {
                // After a line that could not be read, a missing referent may well have been in that line.
                let stands = |problem: &Problem| {
                    let may_be_lost = matches!(
                        problem.kind,
                        ProblemKind::NoReferent | ProblemKind::NothingBefore | ProblemKind::Unsupported
                    );
                    !may_be_lost || first_fault.is_none_or(|fault| problem.label.span.end <= fault)
                };
                problems.extend(later.into_iter().filter(stands));
                problems.sort_by_key(|problem| problem.label.span.start);
                Err(problems)
            }
        }
    }

    /// The passes after lowering.
    fn finish(mut self, mut abilities: Vec<Ability>, whole: Span) -> Result<Scope, Vec<Problem>> {
        self.references.extend(resolve::resolve(&mut abilities, &mut self.discourse, self.source)?);
        let problems = check::check(&abilities, &self.discourse, self.source);
        if !problems.is_empty() {
            return Err(problems);
        }
        // Text that bound nothing has nothing to link or to number.
        if !self.discourse.sorts.ranges.is_empty() {
            canon::simplify(&mut abilities);
            link::link(&mut abilities, &self.discourse.sorts);
            link::settle_choices(&mut abilities);
        }
        link::lift_empower_limit(&mut abilities);
        canon::canonicalise(&mut abilities);
        match check::check_variables(&abilities, whole) {
            Some(problem) => Err(vec![problem]),
            None => Ok(Scope { abilities, spans: Vec::new(), references: self.references }),
        }
    }

    /// Compiles abilities that have a scope of their own.
    fn apart(
        &mut self,
        words: Node<'_>,
        host: Host,
        lower: impl FnOnce(&mut Self) -> Lowered<Vec<Ability>>,
    ) -> Lowered<Vec<Ability>> {
        if self.nesting == MAX_NESTING {
            return fail(ProblemKind::Limit, words, "too many abilities stand inside one another");
        }
        let claimed = self.claimed.clone();
        let mut inner = Self {
            nesting: self.nesting + 1,
            is_hidden: self.is_hidden,
            claimed,
            ..Self::new(self.source, self.names, host)
        };
        let abilities = lower(&mut inner)?;
        let scope = inner.finish(abilities, words.span()).map_err(|mut problems| problems.swap_remove(0))?;
        self.references.extend(scope.references);
        Ok(scope.abilities)
    }

    fn this(&self) -> Kinds {
        self.discourse.sorts.this
    }

    fn kinds(&self, selector: &Selector) -> Kinds {
        self.discourse.sorts.of(selector).kinds
    }

    fn in_stance<T>(&mut self, stance: Stance, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.stance, stance);
        let lowered = lower(self);
        self.stance = outer;
        lowered
    }

    /// A new variable. Half of the numbers are kept for the linking pass.
    fn var(&mut self, words: Node<'_>, holds: Holds) -> Lowered<Var> {
        let Some(index) = u8::try_from(self.discourse.sorts.ranges.len()).ok().filter(|index| *index < 128) else {
            return fail(ProblemKind::Limit, words, "this text speaks of too many things");
        };
        self.discourse.sorts.ranges.push(holds);
        Ok(Var(index))
    }

    fn var_like(&mut self, words: Node<'_>, selector: &Selector) -> Lowered<Var> {
        self.var(words, Holds::Like(selector.clone()))
    }

    /// A placeholder for what these words refer back to.
    fn refer(&mut self, words: Node<'_>, seeks: Seeks) -> Lowered<Var> {
        let kinds = match seeks {
            Seeks::It(need) | Seeks::Them(need) => need.kinds,
            Seeks::That(sort, _) | Seeks::Contrast(sort) => sort.kinds,
            Seeks::Place(kinds) => kinds,
            _ => Kinds::all(),
        };
        let var = self.var(words, Holds::Kinds(kinds))?;
        self.discourse.anaphors.push(Anaphor { var, words: words.span(), seeks, clause: self.clause });
        Ok(var)
    }

    fn referent(&mut self, words: Node<'_>, seeks: Seeks) -> Lowered<Selector> {
        self.refer(words, seeks).map(bound)
    }

    fn mention(&mut self, words: Span, selector: Selector, number: Number, rank: Rank) {
        self.discourse.mentions.push(Placed::after(words, Mention { selector, number, rank, clause: self.clause }));
    }

    /// A mention that only the words in `reach` can refer to.
    fn mention_in(&mut self, reach: Span, words: Span, selector: Selector, number: Number) {
        let item = Mention { selector, number, rank: Rank::Topic, clause: self.clause };
        self.discourse.mentions.push(Placed { item, words, reach });
    }

    fn demand(&mut self, words: Node<'_>, selector: &Selector, need: Need) {
        self.discourse.demands.push(Demand { selector: selector.clone(), words: words.span(), need });
    }

    /// The children of a phrase that no verb has claimed.
    fn unclaimed<'t>(&self, phrase: Node<'t>) -> Vec<Node<'t>> {
        phrase.children().filter(|child| !self.claimed.contains(&child.span().start)).collect()
    }
}

fn fail<T>(kind: ProblemKind, words: Node<'_>, message: impl Into<String>) -> Lowered<T> {
    Err(Box::new(Problem::new(kind, words.span(), message)))
}

/// Refuses words that parse, but that the language gives no meaning where they stand.
fn unsupported<T>(words: Node<'_>) -> Lowered<T> {
    fail(ProblemKind::Unsupported, words, format!("\"{}\" is not understood here", words.text()))
}

/// The child that the grammar promises.
fn part<'t>(node: Node<'t>, rule: Rule) -> Lowered<Node<'t>> {
    node.child(rule).map_or_else(|| unsupported(node), Ok)
}

/// The one item of a list, or the node itself if it is no list.
fn sole(node: Node<'_>) -> Node<'_> {
    let is_list = matches!(node.rule(), Rule::objects | Rule::subjects | Rule::targets);
    if is_list && node.children().nth(1).is_none() { node.first() } else { node }
}

/// How the items of a list are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Junction {
    And,
    Or,
}

fn junction(list: Node<'_>) -> Lowered<Junction> {
    let mut words = list.all(Rule::conjunction);
    let first = words.next().map_or("and", Node::word);
    match words.find(|other| other.word() != first) {
        Some(other) => {
            fail(ProblemKind::Unsupported, other, "a list that mixes \"and\" with \"or\" can be read in two ways")
        }
        None => Ok(if first == "and" { Junction::And } else { Junction::Or }),
    }
}

/// The items of a list.
fn items(list: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    list.children().filter(|child| !child.is(Rule::conjunction))
}
