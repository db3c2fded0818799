//! What the text has said so far, for later words to refer to.
//!
//! A reference takes the latest thing in reach that fits its whole description. A clause's subject counts as mentioned
//! last, and a pronoun mentions its referent again. Two that fit equally well are an error.
//!
//! **Invariant: nothing is in reach whose variable is out of scope.** Whatever ends a binder's scope calls
//! [`Discourse::unbind`] or [`Discourse::close`].

mod definite;
mod pronoun;
mod result;

pub use pronoun::nothing_fits;

use crate::Reference;
use crate::prelude::*;

/// How many variables a text may use before those that nothing reads are dropped. The linking pass keeps the others.
const MAX_VARS: usize = 200;

#[derive(Clone, Debug)]
pub struct Discourse {
    pub sorts: Sorts,
    pub referents: Vec<Placed<Referent>>,
    pub amounts: Vec<Placed<Quantum>>,
    /// The counters that conditions have asked about, and their holders.
    pub counters: Vec<Placed<(CounterKind, Selector)>>,
    pub deeds: Vec<Placed<Deed>>,
    pub attempts: Vec<Placed<Attempt>>,
    /// What is known of things beyond the description that introduced them.
    known: Vec<(Selector, Filter)>,
    /// Things whose zone is known otherwise than from their description. `None` is unknown.
    zones: Vec<(Selector, Option<Zone>)>,
    /// What "it" has meant, and in which clause.
    called_it: Vec<(usize, Selector)>,
    pub references: Vec<Reference>,
    /// The players who are each carrying out the current clause, as its subject.
    pub acting: Option<Selector>,
    /// The events of the trigger or replacement that was opened last.
    pub awaited: Vec<EventPattern>,
    /// The things that were last chosen in order, for "the second".
    pub ordered: Vec<Selector>,
    /// The words that were voted for, and the players who picked each.
    pub ballots: Vec<(Name, Var)>,
    /// The variables of named words, and what kind of word each holds.
    pub named: Vec<(Var, Aspect)>,
    /// The last list of tags, for "all 4 tags".
    pub tags: Vec<Name>,
    /// The places that ask whether an additional cost was paid, and of which keyword.
    pub paid: Vec<(Span, Option<Name>)>,
    /// Where the current ability has said that this card is.
    pub own_zone: Option<Zone>,
    /// The card has [Hidden], so it may be at a battlefield.
    pub is_hidden: bool,
    /// The card is a gear whose text allows for its being a unit.
    pub may_be_unit: bool,
    /// What the card has said may be shown off as it is played.
    pub showable: Vec<Option<Choice>>,
    /// The card has let its deck have further legends.
    pub has_legends: bool,
    /// The tokens that were last played, which "play four instead" leaves unsaid.
    pub tokens: Option<NounPhrase>,
    /// A duration that stands apart from its verb.
    pub loose_duration: Option<LooseDuration>,
    /// The last words that describe a thing as it is being played: "you play".
    pub being_played: Option<Span>,
    /// The players, for each of whom the current sentence has turned out to be meant.
    pub meant_for_each: Option<Selector>,
    /// Groups that a delayed ability speaks of, which are fixed as it is set up (359.3.f.3.a).
    pub fixed_groups: Vec<Finding>,
    /// The copies of spells and abilities, which only "the copy" means.
    pub copies: Vec<Placed<Selector>>,
    /// The cards that were last searched.
    pub searched: Option<Selector>,
    pub tosses: crate::house::Tosses,
    /// The object of the action whose text this is.
    pub given: Option<Var>,
    /// The words of the actions that are paid as costs.
    pub costs: Vec<Span>,
}

#[derive(Clone, Debug)]
pub struct LooseDuration {
    pub duration: Duration,
    pub span: Span,
    pub is_used: bool,
}

/// Something that later words may refer to.
#[derive(Clone, Debug)]
pub struct Placed<T> {
    pub item: T,
    pub words: Span,
    /// The words that can refer to it. Of two, the one whose reach starts later is the later.
    pub reach: Span,
    pub shared: Option<Shared>,
}

/// Several players have each done the instruction that introduced something, and each has their own of it.
#[derive(Clone, Debug)]
pub struct Shared {
    pub players: Selector,
    pub vars: Vec<Var>,
}

impl<T> Placed<T> {
    pub fn after(words: Span, item: T) -> Self {
        Self { item, words, reach: words.onwards(), shared: None }
    }
}

/// Objects, players or locations that the text has spoken of.
#[derive(Clone, Debug)]
pub struct Referent {
    pub things: Selector,
    pub number: Number,
    pub salience: Salience,
    /// Where the clause that introduced it starts.
    pub clause: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Salience {
    /// Referred to only if nothing else fits.
    Weak,
    /// Spoken of for the first time.
    Fresh,
    /// The subject of a clause, or spoken of again.
    Topic,
    /// Fresh, and sent off the board by its own clause.
    Departed,
    /// Cards that were looked at or revealed, which "one" and "the rest" are taken from.
    Pool,
    /// One of two groups that a pool was split into.
    Pile,
}

/// An amount that "that much" can mean.
#[derive(Clone, Debug)]
pub struct Quantum {
    pub amount: Amount,
    pub unit: Option<Unit>,
    pub verb: Option<Verb>,
}

/// An instruction or an event that "this way" and "the killed unit" can refer to.
#[derive(Clone, Debug)]
pub struct Deed {
    pub verb: Verb,
    /// What it was really done to, and by whom.
    pub objects: Selector,
    pub doers: Selector,
    /// What an instruction was told to act on.
    pub acted_on: Option<Selector>,
    /// The variable of an instruction's `Record`. An event has none.
    pub result: Option<Var>,
    pub changes: Changes,
    /// The zone that an instruction took its objects out of.
    pub left: Option<Zone>,
    pub is_card_played: bool,
    /// The card's other abilities can refer to it too, as they can to what was done while playing it.
    pub is_lasting: bool,
}

/// What "if you do" can ask about: an instruction, or several that were offered as one.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub done: Condition,
    /// Who was told to do it.
    pub by: Selector,
    /// Who did.
    pub doers: Selector,
}

impl Discourse {
    pub fn new(this: Kinds) -> Self {
        Self {
            sorts: Sorts { this, ranges: Vec::new() },
            referents: Vec::new(),
            amounts: Vec::new(),
            counters: Vec::new(),
            deeds: Vec::new(),
            attempts: Vec::new(),
            known: Vec::new(),
            zones: Vec::new(),
            called_it: Vec::new(),
            references: Vec::new(),
            acting: None,
            awaited: Vec::new(),
            ballots: Vec::new(),
            named: Vec::new(),
            tags: Vec::new(),
            paid: Vec::new(),
            own_zone: None,
            is_hidden: false,
            may_be_unit: false,
            showable: Vec::new(),
            has_legends: false,
            tokens: None,
            ordered: Vec::new(),
            loose_duration: None,
            being_played: None,
            meant_for_each: None,
            fixed_groups: Vec::new(),
            copies: Vec::new(),
            searched: None,
            tosses: Default::default(),
            given: None,
            costs: Vec::new(),
        }
    }

    /// Puts everything that these words introduced out of the reach of what follows them.
    pub fn close(&mut self, words: Span) {
        close(&mut self.referents, words);
        close(&mut self.amounts, words);
        close(&mut self.counters, words);
        close(&mut self.deeds, words);
        close(&mut self.attempts, words);
        close(&mut self.copies, words);
    }

    pub fn close_referents(&mut self, words: Span) {
        close(&mut self.referents, words);
    }

    /// Forgets whatever depends on variables whose scope has ended.
    pub fn unbind(&mut self, vars: &[Var]) {
        let is_free = |reads: Vec<Var>| !reads.iter().any(|var| vars.contains(var));
        self.referents.retain(|it| is_free(scope::reads(&it.item.things)));
        self.amounts.retain(|it| is_free(scope::reads(&it.item.amount)));
        self.counters.retain(|it| is_free(scope::reads(&it.item.1)));
        self.deeds.retain(|it| is_free(scope::reads(&it.item.objects)));
        self.copies.retain(|it| is_free(scope::reads(&it.item)));
    }

    /// Notes that each of several players has their own of what these words introduced.
    pub fn share(&mut self, words: Span, shared: &Shared) {
        fn share<T>(items: &mut [Placed<T>], words: Span, shared: &Shared) {
            items
                .iter_mut()
                .filter(|it| words.contains(it.words.start))
                .for_each(|it| it.shared = Some(shared.clone()));
        }
        share(&mut self.referents, words, shared);
        share(&mut self.amounts, words, shared);
        share(&mut self.counters, words, shared);
        share(&mut self.deeds, words, shared);
        share(&mut self.attempts, words, shared);
        share(&mut self.copies, words, shared);
    }

    pub fn set_range(&mut self, var: Var, like: &Selector) {
        if !scope::reads(like).contains(&var)
            || query_of(like).is_some_and(|it| !matches!(it.among, Range::Within { .. }))
        {
            self.sorts.ranges[usize::from(var.0)] = Holds::Like(like.clone());
        }
    }

    /// What a variable was bound from.
    fn source_of(&self, things: &Selector) -> Option<&Selector> {
        let (Selector::Bound { var } | Selector::Share { var }) = things else { return None };
        if let Holds::Like(source) = self.sorts.ranges.get(usize::from(var.0))? { Some(source) } else { None }
    }

    /// Whether the things are those of a choice.
    pub fn is_choice(&self, things: &Selector) -> bool {
        matches!(self.source_of(things), Some(Selector::Chosen { .. }))
    }

    pub fn learn(&mut self, things: &Selector, filters: impl IntoIterator<Item = Filter>) {
        self.known.extend(filters.into_iter().map(|filter| (things.clone(), filter)));
    }

    /// Notes where things now are, or with `None` that nobody can tell.
    pub fn place(&mut self, things: &Selector, zone: Option<Zone>) {
        self.zones.push((things.clone(), zone));
    }

    /// The zones that things can be in, if the text shows that.
    pub fn zones_of(&self, things: &Selector) -> Option<Vec<Zone>> {
        if let Some((_, zone)) = self.zones.iter().rev().find(|(placed, _)| placed == things) {
            return zone.map(|zone| vec![zone]);
        }
        match (things, query_of(things).map(|query| &query.among)) {
            (Selector::Top { deck, .. }, _) => Some(vec![*deck]),
            (_, Some(Range::Zones { zones })) => Some(zones.clone()),
            (_, Some(Range::Within { of })) => self.zones_of(of),
            _ => self.zones_of(self.source_of(things)?),
        }
    }

    /// Whether the text has shown that all of the things pass a filter.
    pub fn entails(&self, things: &Selector, filter: &Filter) -> bool {
        let sort = self.sorts.of(things);
        let follows = match filter {
            Filter::Friendly => sort.side == Some(Side::Friendly),
            Filter::Enemy => sort.side == Some(Side::Enemy),
            Filter::Type { .. } | Filter::Base | Filter::Ability => kinds_passing(filter).contains(sort.kinds),
            Filter::Card => sort.kinds.intersects(Kinds::CARD),
            Filter::And { filters } => filters.iter().all(|part| self.entails(things, part)),
            Filter::Or { filters } => filters.iter().any(|part| self.entails(things, part)),
            _ => false,
        };
        let gives = |known: &Filter| known == filter || *filter == Filter::Enemy && self.is_opponents(known);
        let is_described = |query: &Query| {
            query.filters.iter().any(gives) || matches!(&query.among, Range::Within { of } if self.entails(of, filter))
        };
        follows
            || self.known.iter().any(|(known_of, known)| known_of == things && gives(known))
            || query_of(things).is_some_and(is_described)
            || matches!(things, Selector::Union { of } if of.iter().all(|part| self.entails(part, filter)))
            || self.source_of(things).is_some_and(|source| self.entails(source, filter))
    }

    /// Whether the text has shown that cards are an opponent's, by their side or by the zone that they are in.
    pub fn is_opponents_card(&self, cards: &Selector) -> bool {
        let is_enemy = |things: &Selector| self.sorts.of(things).side == Some(Side::Enemy);
        let is_theirs = |it: &Filter| matches!(it, Filter::Has { link: Link::Owner, one_of } if is_enemy(one_of));
        let is_described = |query: &Query| {
            query.filters.iter().any(is_theirs)
                || matches!(&query.among, Range::Within { of } if self.is_opponents_card(of))
        };
        // What an opponent reveals is their own.
        let is_by_enemy =
            |result: Var| self.attempts.iter().any(|it| it.item.done == did(result) && is_enemy(&it.item.by));
        let is_shown =
            |deed: &Deed| deed.verb == Verb::Reveal && deed.objects == *cards && deed.result.is_some_and(is_by_enemy);
        is_enemy(cards)
            || self.deeds.iter().any(|deed| is_shown(&deed.item))
            || query_of(cards).is_some_and(is_described)
            || matches!(cards, Selector::Top { of, .. } if is_enemy(of))
            || self.source_of(cards).is_some_and(|source| self.is_opponents_card(source))
    }

    fn is_opponents(&self, filter: &Filter) -> bool {
        matches!(filter, Filter::Has { link: Link::Controller, one_of } if self.sorts.of(one_of).side == Some(Side::Enemy))
    }
}

fn close<T>(items: &mut [Placed<T>], words: Span) {
    for item in items.iter_mut().filter(|item| words.contains(item.words.start)) {
        item.reach.end = item.reach.end.min(words.end);
    }
}

/// What the words at this place can refer to, latest first.
pub fn in_reach<T: Clone>(items: &[Placed<T>], at: Span) -> Vec<Placed<T>> {
    let mut found: Vec<_> = items.iter().filter(|item| item.reach.contains(at.start)).cloned().collect();
    found.sort_by_key(|item| item.reach.start);
    found.reverse();
    found
}

/// Keeps the candidates that pass a test, unless none does.
fn prefer<T>(candidates: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if candidates.iter().any(&test) {
        candidates.retain(test);
    }
}

fn missing<T>(kind: ProblemKind, span: Span, lack: &str, help: &str) -> Lowered<T> {
    Err(Box::new(
        Problem::new(kind, span, format!("\"{}\" has nothing to refer to", quote(span))).labelled(lack).help(help),
    ))
}

impl Lowerer<'_> {
    pub fn var(&mut self, span: Span, kinds: Kinds) -> Lowered<Var> {
        let ranges = &mut self.discourse.sorts.ranges;
        let Some(index) = u8::try_from(ranges.len()).ok().filter(|_| ranges.len() < MAX_VARS) else {
            return fail(ProblemKind::Limit, span, "this text speaks of too many things");
        };
        ranges.push(Holds::Kinds(kinds));
        Ok(Var(index))
    }

    pub fn var_like(&mut self, span: Span, things: &Selector) -> Lowered<Var> {
        let var = self.var(span, Kinds::all())?;
        self.discourse.set_range(var, things);
        Ok(var)
    }

    /// A filter that tests a condition of each thing, which ends the scope of its variable.
    pub fn such_that(&mut self, var: Var, condition: Condition) -> Filter {
        self.discourse.unbind(&[var]);
        Filter::Where { var, condition: Box::new(condition) }
    }

    pub fn mention(&mut self, words: Span, things: Selector, number: Number, salience: Salience) {
        self.discourse
            .referents
            .push(Placed::after(words, Referent { things, number, salience, clause: self.context.clause }));
    }

    /// Makes something the topic of the words in `reach`.
    pub fn focus(&mut self, reach: Span, words: Span, things: Selector, number: Number) {
        let item = Referent { things, number, salience: Salience::Topic, clause: self.context.clause };
        self.discourse.referents.push(Placed { item, words, reach, shared: None });
    }

    pub fn mention_amount(&mut self, words: Span, amount: Amount, unit: Option<Unit>, verb: Option<Verb>) {
        self.discourse.amounts.push(Placed::after(words, Quantum { amount, unit, verb }));
    }

    fn note(&mut self, pronoun: Span, referent: Span) {
        self.discourse.references.push(Reference { pronoun, referent });
    }

    fn is_for_each_player(&self) -> bool {
        matches!(self.context.performer, Performer::Each | Performer::Recalled)
    }

    /// The current player's own of what several players each have. With no current player, the sentence is marked as
    /// one that has to be read for each of them.
    pub fn own_share<T: Walk + Clone>(&mut self, part: &T, shared: Option<&Shared>) -> T {
        let mut own = part.clone();
        let Some(Shared { players, vars }) = shared else { return own };
        if self.context.performer == Performer::You {
            self.discourse.meant_for_each = Some(players.clone());
        }
        scope::each_mut(&mut own, &mut |node| match node {
            NodeMut::Selector(things)
                if let Selector::Bound { var } = **things
                    && vars.contains(&var) =>
            {
                **things = Selector::Share { var }
            }
            NodeMut::Amount(amount)
                if let Amount::Bound { var } = **amount
                    && vars.contains(&var) =>
            {
                **amount = Amount::Share { var }
            }
            _ => {}
        });
        own
    }
}
