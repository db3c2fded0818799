//! Triggered abilities and replacement effects, whether printed or set up by an instruction.

use std::collections::VecDeque;

use rift_ir1::{
    Ability, Action, Binding, Condition, Cost, Duration, Effect, EventPattern, Link, Occurrence, Outcome, Period,
    Replacement, Role, Selector, Time, Trigger,
};
use rift_syntax::text::{Node, Rule};

use super::amount::literal;
use super::clause::{Clause, Modal};
use super::event::Occasion;
use super::sentence::{self, Sentence};
use super::support::replaceable;
use super::time::{is_fight, is_upcoming};
use super::{Lowered, Lowerer, Stance, Verb, fail, items, part, unsupported};
use crate::text::build::*;
use crate::text::discourse::{Number, Rank};
use crate::text::sort::{Holds, Kinds};
use crate::text::{Problem, ProblemKind, Span};

/// The opening of a trigger or a replacement.
pub(super) struct Opening {
    pub events: Vec<EventPattern>,
    pub conditions: Vec<Condition>,
    pub occasion: Occasion,
    /// "This turn", which only a delayed ability can have.
    pub duration: Option<(Duration, Span)>,
    /// Whether it is over after the first time: "the next time", "at the end of this turn".
    pub is_once: bool,
    pub would: bool,
}

/// A trigger's or a replacement's slots after its condition (383.3.a, 383.3.b).
pub(super) struct Slots {
    pub may: Option<Selector>,
    pub cost: Option<Cost>,
    pub effect: Effect,
}

impl Lowerer<'_> {
    /// A printed ability that opens with an event.
    pub(super) fn reactive(&mut self, sentences: Vec<Sentence<'_>>) -> Lowered<Ability> {
        let (mut ability, opening) = self.reaction(sentences)?;
        if let Some((_, words)) = opening.duration {
            return Err(Box::new(Problem::new(
                ProblemKind::Unsupported,
                words,
                "only an instruction can set up an ability for a limited time",
            )));
        }
        let is_own = opening.events.iter().all(|event| event.subject == Some(Selector::This));
        let zone = self.zone.take().filter(|_| !is_own);
        match &mut ability {
            Ability::Triggered { trigger } => trigger.zone = zone,
            Ability::Replacement { replacement } => replacement.zone = zone,
            _ => {}
        }
        Ok(ability)
    }

    /// A delayed ability (389). It takes the sentences after it that go on from it.
    pub(super) fn establish<'t>(
        &mut self,
        sentence: Sentence<'t>,
        later: &mut VecDeque<Sentence<'t>>,
    ) -> Lowered<Effect> {
        let mut words = sentence.node.span();
        let has_news = sentence.leads.iter().all(|lead| lead.find(Rule::there).is_none())
            && sentence.leads.iter().any(|lead| {
                lead.descendants().any(|noun| {
                    noun.is(Rule::phrase) && noun.has(Rule::kind) && !matches!(noun.word(), "that" | "the" | "those")
                })
            });
        let mut sentences = vec![sentence];
        while let Some(next) = later.pop_front_if(|next| goes_on(next, has_news)) {
            words.end = next.node.span().end;
            sentences.push(next);
        }
        let shared = self.ambient_duration();
        let performer = self.performer.take();
        let was_delayed = std::mem::replace(&mut self.is_delayed, true);
        let reaction = self.reaction(sentences);
        (self.performer, self.is_delayed) = (performer, was_delayed);
        let (ability, opening) = reaction?;
        self.discourse.close(&words);
        Ok(established(ability, opening, shared))
    }

    /// An instruction with its moment after it: "... at the end of this turn".
    pub(super) fn delayed(
        &mut self,
        moment: Node<'_>,
        lower: &mut dyn FnMut(&mut Self) -> Lowered<Effect>,
    ) -> Lowered<Effect> {
        let opening = self.opening(moment)?;
        if opening.would {
            return unsupported(moment);
        }
        let effect = self.in_stance(Stance::Target, lower)?;
        self.discourse.close(&moment.span());
        let trigger =
            Trigger { condition: provided(opening.conditions.clone()), ..trigger(opening.events.clone(), effect) };
        Ok(established(triggered(trigger), opening, None))
    }

    /// "Skip the next time that unit would move this turn" (443).
    pub(super) fn skip_next(&mut self, nth_time: Node<'_>) -> Lowered<Effect> {
        let opening = self.opening(nth_time)?;
        let skip = Replacement {
            condition: provided(opening.conditions.clone()),
            ..replacement(opening.events.clone(), Outcome::SKIP)
        };
        Ok(established(replacing(skip), opening, None))
    }

    pub(super) fn reaction(&mut self, mut sentences: Vec<Sentence<'_>>) -> Lowered<(Ability, Opening)> {
        let first = &mut sentences[0];
        let mut per_turn = first.take_lead(Rule::frequency).map(|frequency| self.per_turn(frequency)).transpose()?;
        if first.leads.is_empty() {
            return unsupported(first.node);
        }
        let lead = first.leads.remove(0);
        let mut opening = self.opening(lead)?;
        // "The next time it dies, ... instead" is an older way to say "would die".
        opening.would |= first.instead.is_some() && lead.first().has(Rule::next);
        if let Some(usage) = sentences
            .pop_if(|last| last.block.is_some_and(|block| block.has(Rule::frequency) && block.children().count() == 1))
            .and_then(|last| last.block)
        {
            per_turn = Some(self.per_turn(usage.first())?);
        }
        if !opening.would && !lead.is(Rule::as_clause) {
            let mut trigger = Trigger {
                per_turn,
                condition: provided(opening.conditions.clone()),
                ..trigger(opening.events.clone(), Effect::Parameter)
            };
            self.fill_trigger(&mut trigger, sentences)?;
            return Ok((triggered(trigger), opening));
        }
        opening.conditions.extend(self.intervening(&mut sentences)?);
        let outer = self.occasion.replace(opening.occasion);
        let outcome = self.in_stance(Stance::Plain, |this| this.outcome(lead, &opening, sentences));
        self.occasion = outer;
        let (may, cost, outcome) = outcome?;
        replaceable(&opening.events, &outcome, lead)?;
        let condition = provided(opening.conditions.clone());
        Ok((
            replacing(Replacement { condition, may, cost, per_turn, ..replacement(opening.events.clone(), outcome) }),
            opening,
        ))
    }

    /// The events of "when ...", "at ...", "the first time ...", "if ... would ..." or "as ...".
    fn opening(&mut self, lead: Node<'_>) -> Lowered<Opening> {
        let occasion = self.new_occasion(lead)?;
        self.trigger = Some(occasion);
        self.claimed.extend(lead.is(Rule::moment).then_some(lead.span().start));
        let mut opening = Opening {
            events: Vec::new(),
            conditions: Vec::new(),
            occasion,
            duration: None,
            is_once: false,
            would: lead.is(Rule::if_clause) && !awaits(lead),
        };
        let occasions: Vec<_> = if lead.is(Rule::occasions) { items(lead).collect() } else { vec![lead] };
        for words in &occasions {
            let start = opening.events.len();
            match words.child(Rule::facts) {
                Some(facts) => self.happenings(facts, *words, &mut opening)?,
                None => self.moment(words.first(), &mut opening)?,
            }
            if let Some(ordinal) = words.child(Rule::ordinal) {
                let occurrence = Some(Occurrence::Nth { n: literal(ordinal)? });
                opening.events[start..].iter_mut().for_each(|event| event.occurrence = occurrence);
            }
            if let Some(duration) = words.child(Rule::duration) {
                opening.duration = Some((self.duration(duration)?, duration.span()));
            }
            opening.is_once |= words.has(Rule::next);
        }
        if occasions.len() > 1 && !opening.conditions.is_empty() {
            return fail(
                ProblemKind::Unsupported,
                lead,
                "it is not clear which of these events the condition belongs to",
            );
        }
        Ok(opening)
    }

    fn happenings(&mut self, facts: Node<'_>, words: Node<'_>, opening: &mut Opening) -> Lowered<()> {
        if facts.all(Rule::conjunction).any(|conjunction| conjunction.word() == "and") {
            return fail(
                ProblemKind::Unsupported,
                facts,
                "an ability waits for one event or another, so join them with \"or\"",
            );
        }
        for mut clause in Clause::all(facts)? {
            let (fact, subject) = (clause.node, clause.subject);
            let is_event =
                !clause.mood.negated && matches!(clause.mood.modal, None | Some(Modal::Would)) && !clause.mood.past;
            let (Some(subject), true) = (subject, is_event) else { return unsupported(fact) };
            opening.would |= clause.mood.modal == Some(Modal::Would);
            let party = self.party(subject, &clause)?;
            let upcoming = clause.take_where(is_upcoming);
            // "When I attack with two or more other units" counts those beside the subject.
            let is_counted = |node: Node<'_>| {
                node.is(Rule::with)
                    && (!party.is_player
                        || node.mentions("exactly")
                        || node.find(Rule::number).is_some_and(|number| number.word() != "one"))
            };
            if matches!(clause.verb, Verb::Attack | Verb::Defend | Verb::Conquer | Verb::Hold)
                && let Some(with) = clause.take_where(is_counted)
            {
                let side = if party.is_player { party.selector.clone() } else { Selector::You };
                if side != Selector::You || !party.is_player && party.selector != Selector::This {
                    return unsupported(with);
                }
                let there = vec![Link::Controller.is(side), Link::Location.is(bound(opening.occasion.location))];
                opening.conditions.push(self.presence(with.last(), there)?);
            }
            opening.events.extend(self.patterns(&mut clause, &party, None, Some(opening.occasion))?);
            while let Some(condition) = clause.take_where(|node| {
                matches!(
                    node.rule(),
                    Rule::while_clause | Rule::if_clause | Rule::unless_clause | Rule::outside_of | Rule::fight_here
                )
            }) {
                opening.conditions.push(self.condition(condition)?);
            }
            if let Some(duration) = clause.take(Rule::duration).or(upcoming) {
                opening.duration = Some((self.duration(duration)?, duration.span()));
            }
            if words.has(Rule::ordinal) {
                clause.take(Rule::each_turn);
            }
            clause.finish()?;
        }
        Ok(())
    }

    fn moment(&mut self, edge: Node<'_>, opening: &mut Opening) -> Lowered<()> {
        let mut event = self.edge(edge)?;
        let time = part(edge, Rule::time)?;
        if time.has(Rule::owner) && event.by != Some(Selector::You) || time.word() == "each" {
            let player = opening.occasion.player;
            event.binds.push(Binding { role: Role::Performer, var: player });
            self.discourse.sorts.ranges[usize::from(player.0)] = Holds::Kinds(Kinds::PLAYER);
            self.mention(edge.span(), bound(player), Number::One, Rank::Fresh);
        }
        if let (Action::End { period }, None, false) = (
            event.action,
            &event.by,
            time.has(Rule::next) || matches!(time.word(), "each" | "a") || time.has(Rule::owner),
        ) && self.stance != Stance::Test
        {
            let period = if period == Period::Turn { period } else { Period::Turn };
            opening.duration = Some((Duration::Current { period }, edge.span()));
        }
        // The end of "your next turn" is not that of this one, even if it is yours.
        if let (Action::End { period }, true) = (event.action, time.has(Rule::next))
            && !is_fight(period)
        {
            let time = Box::new(Time { period, of: event.by.clone() });
            opening.duration = Some((Duration::During { time }, edge.span()));
        }
        opening.is_once = time.word() != "each" && !edge.mentions("each");
        opening.events.push(event);
        Ok(())
    }

    /// An "if" straight after the event is part of the trigger's condition (383.2.a.1), unless there is an "otherwise".
    fn intervening(&mut self, sentences: &mut [Sentence<'_>]) -> Lowered<Vec<Condition>> {
        let has_else = sentences.get(1).is_some_and(|next| next.opens_with(Rule::otherwise));
        let mut conditions = Vec::new();
        let is_condition =
            |lead: &Node<'_>| matches!(lead.rule(), Rule::if_clause | Rule::while_clause) && !lead.mentions("would");
        while !has_else && sentences[0].leads.first().is_some_and(is_condition) {
            conditions.push(self.condition(sentences[0].leads.remove(0))?);
        }
        Ok(conditions)
    }

    /// Fills a trigger's condition, "may", cost and effect from the words after its event.
    pub(super) fn fill_trigger(&mut self, trigger: &mut Trigger, mut sentences: Vec<Sentence<'_>>) -> Lowered<()> {
        let conditions = trigger.condition.take().into_iter().chain(self.intervening(&mut sentences)?).collect();
        trigger.condition = provided(conditions);
        let is_battlefield = self.this() == Kinds::BATTLEFIELD;
        let lead = sentences[0]
            .steps
            .first()
            .map(|step| &step.clause)
            .filter(|clause| is_battlefield && clause.mood.modal == Some(Modal::May));
        self.may_lead = lead.and_then(|clause| clause.subject).map(|subject| subject.span().start);
        let performer = self.performer.take();
        let slots = self.in_stance(Stance::Target, |this| {
            this.slots(sentences, if is_battlefield { Decider::Anyone } else { Decider::You })
        });
        self.performer = performer;
        Slots { may: trigger.may, cost: trigger.cost, effect: trigger.effect } = slots?;
        Ok(())
    }

    pub(super) fn slots(&mut self, sentences: Vec<Sentence<'_>>, decider: Decider) -> Lowered<Slots> {
        // With an "if you don't", declining has to leave the ability on the chain.
        let has_else = sentences.iter().any(|sentence| sentence.follows_deed() == Some(sentence::Outcome::NotDone))
            || sentences.iter().any(|sentence| sentence.opens_with(Rule::otherwise))
                && sentences.get(1).is_some_and(|next| next.follows_deed().is_some());
        let is_alone = sentences.len() == 1;
        let mut effects: VecDeque<_> = steps(self.script(sentences)?).into();
        let (mut may, mut cost) = (None, None);
        let unwrap = |effects: &mut VecDeque<Effect>, inner: Effect| {
            effects.pop_front();
            steps(inner).into_iter().rev().for_each(|step| effects.push_front(step));
        };
        match effects.front().cloned() {
            _ if has_else => return Ok(Slots { may, cost, effect: sequence(effects.into()) }),
            Some(Effect::May { effect }) => {
                may = Some(Selector::You);
                unwrap(&mut effects, *effect);
            }
            Some(Effect::By { players, effect, .. })
                if decider == Decider::Anyone
                    && (is_alone || effects.len() > 1)
                    && !matches!(players, Selector::All { .. } | Selector::Union { .. } | Selector::Chosen { .. }) =>
            {
                if let Effect::May { effect } = *effect {
                    may = Some(players);
                    unwrap(&mut effects, *effect);
                }
            }
            _ => {}
        }
        if let Some(Effect::Bargain { otherwise: None, payer: None, cost: paid, effect: Some(effect) }) =
            effects.front().cloned()
        {
            cost = Some(paid);
            unwrap(&mut effects, *effect);
        }
        Ok(Slots { may, cost, effect: sequence(effects.into()) })
    }
}

/// Who can be the player of a leading "may".
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Decider {
    You,
    Anyone,
}

fn established(ability: Ability, opening: Opening, shared: Option<Duration>) -> Effect {
    let duration = opening.duration.map(|(duration, _)| duration).or(shared);
    let uses = (opening.is_once || duration.is_none()).then_some(1);
    Effect::Establish { abilities: vec![ability], duration: duration.unwrap_or(Duration::Indefinite), uses }
}

/// Whether a sentence goes on with the delayed ability before it, because it speaks of what only that knows.
/// `has_news` is whether the ability's event names things of its own.
fn goes_on(next: &Sentence<'_>, has_news: bool) -> bool {
    let has = |rule| next.node.find(rule).is_some();
    let refers = has(Rule::pronoun)
        || has(Rule::there)
        || ["that", "those", "its"].into_iter().any(|word| next.node.mentions(word));
    let is_sequel = next.follows_deed().is_some() || next.opens_with(Rule::otherwise) || next.node.word() == "then";
    is_sequel
        || has(Rule::rest)
        || has(Rule::this_way)
        || next.node.mentions("among") && has(Rule::pronoun)
        || has_news && refers
}

/// Whether an "if" waits for something that is yet to happen: "if it dies this turn".
pub(super) fn awaits(lead: Node<'_>) -> bool {
    Clause::new(lead.first().first())
        .is_ok_and(|clause| !clause.mood.past && clause.mood.modal.is_none() && clause.has(Rule::duration))
}
