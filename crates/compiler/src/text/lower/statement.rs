//! Statements of fact (363): printed, they are passive abilities; in an instruction, they hold for a time.

use rift_ir1::{
    Ability, Action, Amount, Binding, Change, Condition, Duration, Effect, Filter, Limit, Link, Outcome, Range,
    Relation, Role, Selector, Stat, Status, Var, Zone,
};
use rift_syntax::text::{Node, Rule};

use super::alteration::scales_damage;
use super::amount::{bearer, figure, stat_named, stat_set};
use super::clause::{Clause, Modal};
use super::event::Party;
use super::gift::add_change;
use super::noun::{Quantifier, names_players};
use super::place::landmark;
use super::time::is_upcoming;
use super::{Host, Lowered, Lowerer, Stance, Verb, fail, items, junction, sole, unsupported};
use crate::text::ProblemKind;
use crate::text::build::*;
use crate::text::discourse::{Number, Seeks};
use crate::text::sort::{Kinds, Need};

/// What a statement comes to.
pub(super) enum Stated {
    /// Changes to the subject's characteristics. `each` is the object being changed.
    Changes {
        subject: Selector,
        each: Var,
        changes: Vec<Change>,
    },
    Abilities(Vec<Ability>),
}

/// Whether a clause states how things are, rather than telling a player to do something once.
pub(super) fn is_statement(clause: &Clause<'_>) -> bool {
    let of_things = clause.subject.is_some_and(|subject| !names_players(subject));
    let is_permission = clause.mood.modal == Some(Modal::May)
        && matches!(clause.verb, Verb::Play | Verb::Hide | Verb::Look | Verb::Move | Verb::Ambush)
        && clause.rest.iter().any(|node| node.is(Rule::duration) || is_upcoming(*node));
    match clause.verb {
        _ if clause.object_is(Rule::causative)
            || clause.object_is(Rule::control_of) && clause.mood.modal != Some(Modal::Can) =>
        {
            false
        }
        _ if clause.mood.negated || clause.mood.modal == Some(Modal::Can) || is_permission => true,
        Verb::Give | Verb::Have | Verb::Be | Verb::Become | Verb::Cost | Verb::Enter | Verb::Control | Verb::Assign => {
            true
        }
        Verb::Double | Verb::Increase | Verb::Reduce | Verb::Ignore | Verb::Prevent | Verb::Skip => true,
        Verb::Gain | Verb::Lose => clause.has(Rule::gifts),
        _ if scales_damage(clause) => true,
        Verb::Deal => {
            clause.object.is_some_and(|object| object.all(Rule::qualifier).any(|kind| kind.word() == "bonus"))
        }
        Verb::Add | Verb::Trigger => of_things,
        _ => false,
    }
}

/// Whether a player does this once, as opposed to it being so of them.
pub(super) fn is_deed(clause: &Clause<'_>) -> bool {
    let changes = matches!(clause.verb, Verb::Give | Verb::Double | Verb::Increase | Verb::Reduce | Verb::Prevent);
    !is_statement(clause) || changes && !clause.mood.negated && clause.mood.modal != Some(Modal::Can)
}

impl Lowerer<'_> {
    /// What a statement is about. An imperative such as "give X ..." or "double X's Might" has that as its object.
    pub(super) fn topic<'t>(&mut self, clause: &mut Clause<'t>, earlier: Option<&Party<'t>>) -> Lowered<Party<'t>> {
        // "Damage that would be dealt to me is doubled" is "double damage that would be dealt to me".
        if clause.verb != Verb::Deal
            && !clause.mood.negated
            && clause.is_passive()
            && let Some(harm) = clause.subject.take_if(|subject| subject.is(Rule::harm))
        {
            if harm.says("your") {
                return unsupported(harm);
            }
            clause.object = Some(harm.first());
            clause.rest.extend(harm.child(Rule::to));
        }
        let need = match clause.peek(Rule::gifts) {
            Some(gifts) if clause.verb != Verb::Give || clause.subject.is_none() => self.recipient(gifts),
            _ if clause.verb == Verb::Give => Need::new(Kinds::GEAR | Kinds::BUFF | Kinds::UNIT, "give this"),
            _ if clause.verb == Verb::Enter => Need::new(Kinds::PERMANENT | Kinds::RUNE, "enter the board"),
            _ if clause.verb == Verb::Cost => bearer(None),
            _ => Need::ANY,
        };
        let object = match (clause.subject, clause.verb) {
            (None, Verb::Give) => clause.object.take().or_else(|| clause.take(Rule::to).map(landmark)),
            (None, Verb::Double | Verb::Increase | Verb::Reduce | Verb::Ignore) => clause
                .object
                .take_if(|object| {
                    matches!(object.rule(), Rule::amount | Rule::cost_part)
                        && (object.is(Rule::cost_part) || object.children().count() == 1)
                })
                .map(|object| if object.is(Rule::amount) { object.first() } else { object }),
            _ => None,
        };
        clause.take_word("each");
        clause.subject = clause.subject.or(object);
        match (clause.subject, earlier) {
            (Some(words), Some(earlier)) if earlier.words == sole(words).span() => {
                Ok(Party { selector: again(&earlier.selector), ..earlier.clone() })
            }
            (Some(words), _) => {
                clause.mood.modal = clause.mood.modal.take_if(|_| object.is_none());
                if object.is_some() && clause.verb == Verb::Give {
                    clause.verb = Verb::Have;
                }
                self.subject(words, clause, need)
            }
            (None, Some(earlier)) if clause.node.is(Rule::gapped) => {
                clause.verb = if clause.verb == Verb::Give { Verb::Have } else { clause.verb };
                Ok(Party { selector: again(&earlier.selector), ..earlier.clone() })
            }
            (None, _) if clause.verb == Verb::Give && self.is_restating => {
                clause.verb = Verb::Have;
                Ok(Party::known(self.referent(clause.node, Seeks::It(need))?, need.kinds))
            }
            (None, _) if clause.verb == Verb::Give => Err(clause.lacks("to what")),
            (None, _) => Ok(Party::known(Selector::You, Kinds::PLAYER)),
        }
    }

    /// A statement in an instruction: a change that is given now, or a delayed passive (390.4).
    pub(super) fn imposed<'t>(&mut self, clause: &mut Clause<'t>, earlier: &mut Option<Party<'t>>) -> Lowered<Effect> {
        if !clause.node.is(Rule::gapped) {
            self.clause = clause.node.span().start;
        }
        if clause.verb == Verb::Skip
            && let Some(next) = clause.take(Rule::nth_time)
        {
            return self.skip_next(next);
        }
        if let Some(gifts) = clause
            .take_where(|node| node.is(Rule::gifts) && node.all(Rule::conjunction).any(|word| word.word() == "or"))
        {
            return self.either_gift(clause, gifts, earlier);
        }
        // The objects that a rule speaks of are not chosen, unless the text picks some out.
        let mut party = self.topic(clause, earlier.as_ref())?;
        *earlier = Some(party.clone());
        if party.quantifier == Quantifier::Next {
            return self.next_played(clause, party);
        }
        let is_about_play = matches!(&party.selector, Selector::All { query } if query.among == Range::Anywhere);
        let choice = chooses(&party.selector).then(|| party.selector.clone());
        let during = clause.take(Rule::while_clause);
        let is_once = clause.mood.modal == Some(Modal::May)
            && clause.object.is_some_and(|object| object.word() == "a" || object.is(Rule::me))
            || clause.object.is_some_and(|object| object.has(Rule::next));
        let is_replayed = clause.verb == Verb::Deal && party.selector == Selector::This && !clause.has(Rule::duration);
        if is_replayed {
            return self.given_apart(clause, party, Selector::This, Duration::Indefinite);
        }
        if party.quantifier == Quantifier::Definite
            && party.words.start == clause.node.span().start
            && !party.is_player
            && party.selector != Selector::This
        {
            self.focus_on(clause, party.words.clone(), again(&party.selector), party.number);
        }
        let duration = self.duration_of(clause)?;
        party.selector = again(&party.selector);
        let stated = self.statement(clause, &party)?;
        let duration = duration.or_else(|| self.ambient_duration()).or(self.duration_of(clause)?);
        let mut abilities = match stated {
            Stated::Changes { subject, each, changes }
                if !is_about_play
                    && during.is_none()
                    && !matches!(duration, Some(Duration::During { .. }))
                    && clause.verb != Verb::Give =>
            {
                let to = choice.filter(|_| subject == party.selector).unwrap_or(subject);
                let effect =
                    Effect::Give { to, each: Some(each), changes, duration: duration.unwrap_or(Duration::Indefinite) };
                let given = self.record(clause, effect)?;
                if party.quantifier == Quantifier::Definite
                    && party.selector != Selector::This
                    && !party.is_player
                    && !clause.node.is(Rule::gapped)
                    && clause.node.span().start == party.words.start
                {
                    self.mention_in(
                        clause.node.span().end..usize::MAX,
                        party.words.clone(),
                        party.selector.clone(),
                        party.number,
                    );
                }
                return Ok(given);
            }
            stated => self.passives(stated),
        };
        if let Some(condition) = during {
            abilities = vec![provided_that(self.condition(condition)?, abilities)];
        }
        let is_own_arrival = party.quantifier == Quantifier::Definite
            && (clause.verb == Verb::Enter || party.stat.is_some() || clause.verb == Verb::Cost);
        let uses =
            (is_once && clause.verb != Verb::Prevent || is_own_arrival && clause.verb == Verb::Enter).then_some(1);
        let Some(duration) = duration.or((uses.is_some() || is_own_arrival).then_some(Duration::Indefinite)) else {
            return fail(
                ProblemKind::Unfinished,
                clause.node,
                "this does not say how long it lasts, such as \"this turn\"",
            );
        };
        let established = Effect::Establish { abilities, duration, uses };
        let choices = choice.into_iter().chain(self.hoisted.drain(..));
        Ok(sequence(choices.map(|what| Effect::Choose { what }).chain([established]).collect()))
    }

    /// "The next spell you play this turn costs [1] less": that card gains the statement about itself.
    fn next_played<'t>(&mut self, clause: &mut Clause<'t>, party: Party<'t>) -> Lowered<Effect> {
        let Selector::All { mut query } = party.selector.clone() else { return unsupported(clause.node) };
        query.filters.retain(|filter| {
            !matches!(filter, Filter::Has { link: Link::Controller, one_of: Selector::You | Selector::Performer })
        });
        query.among = Range::Anywhere;
        let duration = self.immediate_duration(clause)?;
        if clause.verb == Verb::Have || clause.verb == Verb::Gain {
            let Stated::Changes { each, changes, .. } = self.statement(clause, &party)? else {
                return unsupported(clause.node);
            };
            return Ok(Effect::Give { to: Selector::Next { query }, each: Some(each), changes, duration });
        }
        self.given_apart(clause, party, Selector::Next { query }, duration)
    }

    fn given_apart<'t>(
        &mut self,
        clause: &mut Clause<'t>,
        party: Party<'t>,
        to: Selector,
        duration: Duration,
    ) -> Lowered<Effect> {
        let host = Host::Card(self.kinds(&party.selector));
        let itself = Party { selector: Selector::This, quantifier: Quantifier::Definite, ..party };
        let abilities = self.apart(clause.node, host, |inner| {
            inner.mention_in(itself.words.end..usize::MAX, itself.words.clone(), Selector::This, Number::One);
            inner.statement(clause, &itself).map(|stated| inner.passives(stated))
        })?;
        Ok(Effect::Give { to, each: None, changes: vec![Change::Gain { abilities }], duration })
    }

    pub(super) fn passives(&self, stated: Stated) -> Vec<Ability> {
        match stated {
            Stated::Abilities(abilities) => abilities,
            Stated::Changes { mut subject, each, changes } => {
                // A keyword that works as a card is played has to reach it before it is on the board.
                let works_in_hand = |node| {
                    matches!(
                        node,
                        rift_ir1::Node::Rule(rift_ir1::Rule::AdditionalCost { .. } | rift_ir1::Rule::Permit { .. })
                    ) || matches!(node, rift_ir1::Node::Ability(Ability::Keyword { name, .. }) if matches!(name.as_str(), "Action" | "Reaction" | "Hidden"))
                };
                if let Selector::All { query } = &mut subject
                    && query.among == in_zone(Zone::Board)
                    && rift_ir1::Walk::contains_node(&changes, works_in_hand)
                    && !query.filters.iter().any(|filter| matches!(filter, Filter::Has { link: Link::Location, .. }))
                {
                    query.among = Range::Anywhere;
                }
                vec![passive(rift_ir1::Rule::Modify { subject, each: Some(each), changes })]
            }
        }
    }

    pub(super) fn statement<'t>(&mut self, clause: &mut Clause<'t>, party: &Party<'t>) -> Lowered<Stated> {
        let stat = party
            .stat
            .map(if matches!(clause.verb, Verb::Be | Verb::Become) { stat_set } else { stat_named })
            .transpose()?;
        let is_cost = party.component.is_some() || matches!(stat, Some(None | Some(Stat::Energy | Stat::Power)));
        let one = |ability| Ok(Stated::Abilities(vec![ability]));
        if matches!(
            party.quantifier,
            Quantifier::Counted(..) | Quantifier::No | Quantifier::AnyNumber | Quantifier::Next
        ) && !matches!(clause.verb, Verb::Have | Verb::Gain)
            || matches!(party.quantifier, Quantifier::Nth(_))
                && !(is_cost
                    || matches!(clause.verb, Verb::Cost | Verb::Enter)
                        && !clause.mood.negated
                        && clause.mood.modal.is_none())
        {
            return unsupported(clause.node);
        }
        let verb = clause.verb;
        match verb {
            Verb::Have
                if clause.mood.negated
                    && !party.is_player
                    && let Some(gifts) = clause.take(Rule::gifts) =>
            {
                Ok(Stated::Changes {
                    subject: party.selector.clone(),
                    each: self.var_like(gifts, &party.selector)?,
                    changes: self.losses(gifts)?,
                })
            }
            _ if clause.mood.negated
                || clause.mood.modal.is_some()
                || clause.rest.iter().any(|node| node.word() == "only") =>
            {
                self.permission(clause, party).map(Stated::Abilities)
            }
            Verb::Assign => self.permission(clause, party).map(Stated::Abilities),
            _ if is_cost || clause.verb == Verb::Cost => {
                let rule = self.cost_rule(clause, party)?;
                match self.nth_played(party, &rule) {
                    Some(condition) => {
                        clause.take(Rule::each_turn);
                        one(provided_that(condition, vec![rule]))
                    }
                    None => one(rule),
                }
            }
            Verb::Increase if clause.subject.is_some_and(|subject| subject.is(Rule::victory_score)) => {
                let by = Some(self.amount(landmark(clause.need(Rule::by, "by how much")?))?);
                one(passive(rift_ir1::Rule::Raise { limit: Limit::VictoryScore, of: None, by }))
            }
            Verb::Enter => {
                let (mut event, var) =
                    (event_on(Action::Enter, party.selector.clone()), self.var_like(clause.node, &party.selector)?);
                event.binds.push(Binding { role: Role::Subject, var });
                let entering = if party.selector == Selector::This { Selector::This } else { bound(var) };
                let arrival = replacing(replacement(vec![event], self.entrance(clause, entering)?));
                let Quantifier::Nth(n) = party.quantifier else { return one(arrival) };
                // "The first unit you play each turn" has been played by the time that it enters.
                let is_yours = matches!(&party.selector, Selector::All { query } if query.among == Range::Anywhere && query.filters.contains(&Link::Controller.is(Selector::You)));
                let (true, Ok(n)) = (is_yours, i32::try_from(n)) else { return unsupported(clause.node) };
                let played = Amount::Times { event: Box::new(event_on(Action::Play, party.selector.clone())) };
                one(provided_that(
                    Condition::Compare { amount: played, is: comparison(Relation::Exactly, n) },
                    vec![arrival],
                ))
            }
            Verb::Deal | Verb::Take | Verb::Prevent | Verb::Skip | Verb::Add | Verb::Trigger | Verb::Ignore => {
                self.rule_of_play(clause, party).map(|ability| Stated::Abilities(vec![ability]))
            }
            Verb::Double | Verb::Reduce | Verb::Increase if clause.unit() == Some("damage") => {
                self.rule_of_play(clause, party).map(|ability| Stated::Abilities(vec![ability]))
            }
            Verb::Be if clause.take_word("also").is_some() && self.kinds(&party.selector) == Kinds::ABILITY => {
                self.also_triggers(clause, party).map(Stated::Abilities)
            }
            _ => self.changes(clause, party, stat.flatten()),
        }
    }

    /// "Enters ready", "enter there", "enters with a buff".
    pub(super) fn entrance(&mut self, clause: &mut Clause<'_>, entering: Selector) -> Lowered<Outcome> {
        clause.object.take_if(|board| board.is(Rule::zone) && board.last_token().word == "board");
        let is_state = |node: Node<'_>| {
            let words = || node.tokens().iter().map(|token| token.word);
            node.is(Rule::state) || words().eq(["empowered"]) || words().eq(["with", "a", "buff"])
        };
        let status = match clause.take_where(is_state).map(Node::word) {
            None => None,
            Some("ready") => Some(Status::Ready),
            Some("exhausted") => Some(Status::Exhausted),
            Some("stunned") => return Ok(Outcome::After { effect: Effect::Stun { units: entering } }),
            Some("empowered") => return Ok(Outcome::After { effect: Effect::Empower { objects: entering } }),
            Some(_) => return Ok(Outcome::After { effect: Effect::Buff { units: entering } }),
        };
        let at = clause.take(Rule::at).map(|at| self.place(landmark(at))).transpose()?;
        if status.is_none() && at.is_none() { Err(clause.lacks("how")) } else { Ok(Outcome::Enter { status, at }) }
    }

    fn changes<'t>(&mut self, clause: &mut Clause<'t>, party: &Party<'t>, stat: Option<Stat>) -> Lowered<Stated> {
        let mut subject = party.selector.clone();
        match clause.verb {
            Verb::Control => subject = self.things(clause.need_object()?, Need::OBJECT)?,
            Verb::Give if self.kinds(&subject) == Kinds::BUFF => {
                subject = self.tested(landmark(clause.need(Rule::to, "to what")?), Need::MIGHT)?
            }
            _ if party.is_player
                || clause.subject.is_some_and(|words| matches!(words.rule(), Rule::stretch | Rule::victory_score)) =>
            {
                return unsupported(clause.node);
            }
            _ => {}
        }
        let each = self.var_like(clause.node, &subject)?;
        let itself = if matches!(subject, Selector::This | Selector::Grantor)
            || party.quantifier == Quantifier::Definite && party.number == Number::One
        {
            subject.clone()
        } else {
            bound(each)
        };
        if itself == bound(each) {
            self.mention_in(party.words.end..clause.node.span().end, party.words.clone(), bound(each), Number::Either);
        }
        let mut changes = Vec::new();
        match (clause.verb, stat, clause.take(Rule::gifts)) {
            (Verb::Control, ..) => changes.push(Change::Control { player: party.selector.clone() }),
            (Verb::Have | Verb::Gain, None, Some(gifts)) => {
                changes = self.gifts(gifts, clause, self.kinds(&subject))?
            }
            (Verb::Have, None, None) if clause.object_is(Rule::property) && !clause.node.mentions("cost") => {
                clause.verb = Verb::Become;
                changes.push(self.restat(clause, Stat::Might, itself)?);
            }
            (Verb::Lose, None, Some(gifts)) => changes = self.losses(gifts)?,
            (Verb::Give, None, gifts) => changes = self.conferred(clause, party, gifts, each)?,
            (Verb::Be | Verb::Become, None, Some(named)) if named.has(Rule::named_word) => {
                changes = self.gifts(named, clause, self.kinds(&subject))?
            }
            (Verb::Have, None, None)
                if let Some(restated) = clause.object.take_if(|object| {
                    object.is(Rule::restated) && object.child(Rule::stat).is_some_and(|stat| stat.word() == "might")
                }) =>
            {
                let mut inner = Clause::new(restated.last())?;
                changes.push(self.restat(&mut inner, Stat::Might, itself)?);
                clause.rest.append(&mut inner.rest);
            }
            (Verb::Be | Verb::Become, None, None) => {
                changes = self.identity(clause.need_object()?)?;
                clause.take(Rule::in_addition);
                clause.take_word("also");
            }
            (_, Some(stat @ (Stat::Might | Stat::Bonus)), None) => {
                add_change(&mut changes, self.restat(clause, stat, itself)?)
            }
            _ => return unsupported(clause.node),
        }
        // "If they didn't already".
        if let Some(words) = clause.take_where(|node| {
            node.is(Rule::if_clause) && node.tokens().len() == 5 && node.last_token().word == "already"
        }) {
            let [Change::Gain { abilities }] = &changes[..] else { return unsupported(words) };
            let [Ability::Keyword { name, .. }] = abilities[..] else { return unsupported(words) };
            subject = restrict(subject, vec![not(Filter::Keyword { name })]);
        }
        if let Some(at) = clause
            .take_where(|node| node.is(Rule::at) && !node.has(Rule::zones) && party.quantifier != Quantifier::Definite)
        {
            subject = restrict(
                subject,
                vec![Link::Location.is(self.in_stance(Stance::Test, |this| this.place(landmark(at)))?)],
            );
        }
        Ok(Stated::Changes { subject, each, changes })
    }

    /// "My Might is increased by ...", "double its Might", "its Might becomes 4".
    fn restat(&mut self, clause: &mut Clause<'_>, stat: Stat, itself: Selector) -> Lowered<Change> {
        let number = |this: &mut Self, words: Node<'_>| {
            if words.last_token().word == "[m]" && words.has(Rule::number) {
                figure(words.first())
            } else {
                this.amount(landmark(words))
            }
        };
        match (clause.verb, clause.take(Rule::by), clause.take(Rule::to)) {
            (Verb::Double, None, None) => Ok(Change::Increase { stat, by: stat_of(stat, itself), maximum: None }),
            (Verb::Increase | Verb::Reduce, Some(by), None) => {
                let by = number(self, by)?;
                let by = self.scaled(Some(by), clause)?;
                self.stat_change(clause.verb, stat, by, clause)
            }
            (Verb::Increase, None, Some(to)) if stat == Stat::Might => Ok(Change::RaiseTo { might: number(self, to)? }),
            (Verb::Reduce, None, Some(to)) => {
                Ok(Change::Decrease { stat, by: stat_of(stat, itself), minimum: Some(number(self, to)?) })
            }
            (Verb::Be | Verb::Become, None, None) if stat == Stat::Might => {
                let might = match clause.object.take() {
                    Some(words) if matches!(words.rule(), Rule::property | Rule::bound) => match <[_; 1]>::try_from(
                        self.limits(Some(stat), if words.is(Rule::bound) { words } else { words.last() })?,
                    ) {
                        Ok([(_, is)]) if is.relation == Relation::Exactly => is.amount,
                        _ => return unsupported(words),
                    },
                    Some(words) => self.amount(words)?,
                    None => self.scaled(None, clause)?,
                };
                Ok(Change::SetMight { might })
            }
            _ => unsupported(clause.node),
        }
    }

    /// What buffs and Equipment give to their units.
    fn conferred<'t>(
        &mut self,
        clause: &mut Clause<'t>,
        party: &Party<'t>,
        gifts: Option<Node<'t>>,
        each: Var,
    ) -> Lowered<Vec<Change>> {
        let Some(gifts) = gifts else {
            let bonus = clause.need_object()?;
            return match self.amount(bonus)? {
                Amount::Product { ref factors }
                    if let [Amount::Number { value }, own @ Amount::Of { stat: Stat::Bonus, .. }] = &factors[..] =>
                {
                    Ok(vec![Change::Increase {
                        stat: Stat::Bonus,
                        by: product((value - 1).into(), own.clone()),
                        maximum: None,
                    }])
                }
                _ => unsupported(bonus),
            };
        };
        let kinds = self.kinds(&party.selector);
        let confer = |change| match (change, kinds) {
            (Change::Increase { stat, by, maximum: None }, Kinds::BUFF) if gifts.mentions("additional") => {
                let buffs = count(restrict(party.selector.clone(), vec![Link::Host.is(bound(each))]));
                Ok(Change::Increase { stat, by: product(by, buffs), maximum: None })
            }
            (Change::Increase { by, maximum: None, .. }, Kinds::GEAR) => {
                Ok(Change::Increase { stat: Stat::Bonus, by, maximum: None })
            }
            (Change::Gain { abilities }, Kinds::GEAR) => Ok(Change::Confer { abilities }),
            _ => unsupported(gifts),
        };
        self.gifts(gifts, clause, Kinds::UNIT)?.into_iter().map(confer).collect()
    }

    /// "If you play me to a battlefield, I enter ready" is about where the card enters.
    pub(super) fn entering_at(&mut self, lead: Node<'_>, abilities: &mut [Ability]) -> Lowered<bool> {
        let mut clause = Clause::new(lead.first().first())?;
        let is_own_play = clause.verb == Verb::Play
            && !clause.mood.past
            && (clause.object_is(Rule::me) || clause.subject.is_some_and(|subject| subject.is(Rule::me)));
        let ([Ability::Replacement { replacement }], true) =
            (abilities, is_own_play && lead.first().children().count() == 1)
        else {
            return Ok(false);
        };
        let Some(to) = clause.take(Rule::to).or_else(|| clause.take(Rule::at)) else { return Ok(false) };
        replacement.events[0].to = Some(Filter::Is { one_of: self.place(landmark(to))? });
        clause.object = None;
        clause.finish().map(|()| true)
    }

    /// "Give a unit [Tank] or [Backline]": the performer picks one on resolution.
    fn either_gift<'t>(
        &mut self,
        clause: &mut Clause<'t>,
        gifts: Node<'t>,
        earlier: &mut Option<Party<'t>>,
    ) -> Lowered<Effect> {
        clause.rest.push(gifts);
        let party = self.topic(clause, earlier.as_ref())?;
        clause.take(Rule::gifts);
        if junction(gifts).is_err()
            || !matches!(clause.verb, Verb::Have | Verb::Gain)
            || party.quantifier == Quantifier::Next
        {
            return unsupported(gifts);
        }
        let duration = self.immediate_duration(clause)?;
        let mut options = Vec::new();
        for gift in items(gifts) {
            let changes = vec![self.gift(
                gift,
                &mut Clause { rest: Vec::new(), ..clause.clone() },
                self.kinds(&party.selector),
            )?];
            options.push(Effect::Give { to: again(&party.selector), each: None, changes, duration: duration.clone() });
        }
        let choice = chooses(&party.selector).then_some(Effect::Choose { what: party.selector });
        Ok(sequence(choice.into_iter().chain([Effect::Either { options }]).collect()))
    }
}
