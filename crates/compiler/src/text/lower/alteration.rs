//! Statements that alter damage, triggers, phases and keywords.

use super::amount::is_relative;
use super::clause::Clause;
use super::description::{effect_action, name_of};
use super::event::{DAMAGED, Party};
use super::noun::names_players;
use super::place::landmark;
use super::time::period_of;
use super::{Lowered, Lowerer, Stance, Verb, unsupported};
use crate::text::build::*;
use crate::text::sort::{Kinds, Need};
use rift_ir1::{
    Ability, Action, Amount, Binding, Effect, EventPattern, Filter, Link, Manner, Name, Outcome, Range, Role, Selector,
    Zone,
};
use rift_syntax::text::{Node, Rule};

/// Whether things are said to deal or take other than the usual damage.
pub(super) fn scales_damage(clause: &Clause<'_>) -> bool {
    matches!(clause.verb, Verb::Deal | Verb::Take)
        && !clause.is_passive()
        && clause.subject.is_some_and(|subject| !names_players(subject))
        && clause.unit() == Some("damage")
        && clause
            .object
            .is_some_and(|damage| !damage.mentions("bonus") && (damage.word() == "no" || is_relative(damage)))
}

impl Lowerer<'_> {
    /// Bonus Damage, prevention, skipping, and more of what abilities do.
    pub(super) fn rule_of_play<'t>(&mut self, clause: &mut Clause<'t>, party: &Party<'t>) -> Lowered<Ability> {
        let who = party.selector.clone();
        let verb = clause.verb;
        Ok(match verb {
            _ if scales_damage(clause) => self.scaled_damage(clause, who)?,
            Verb::Deal if !party.is_player || clause.subject.is_some() => {
                let subject = clause.take(Rule::to).map(|to| self.tested(landmark(to), DAMAGED)).transpose()?;
                let (by, with) = if party.is_player { (Some(who), None) } else { (None, Some(who)) };
                let event = Box::new(EventPattern { by, with, subject, ..EventPattern::of(Action::Deal) });
                passive(rift_ir1::Rule::Bonus { event, amount: self.stated_amount(clause)? })
            }
            Verb::Prevent | Verb::Double | Verb::Reduce | Verb::Increase if clause.unit() == Some("damage") => {
                self.damage_rule(clause)?
            }
            Verb::Add if clause.object.is_some_and(|object| object.mentions("additional")) => {
                let event = EventPattern { with: Some(who), ..EventPattern::of(Action::Add) };
                replacing(replacement(
                    vec![event],
                    Outcome::After { effect: Effect::Add { price: self.stated_price(clause)?, only: None } },
                ))
            }
            Verb::Trigger
                if self.kinds(&who) == Kinds::ABILITY
                    && clause
                        .take_where(|node| {
                            node.is(Rule::repetition)
                                && (node.word() == "twice"
                                    || node.has(Rule::extra) && matches!(node.word(), "a" | "one"))
                        })
                        .is_some() =>
            {
                passive(rift_ir1::Rule::Bonus { event: Box::new(event_on(Action::Trigger, who)), amount: 1.into() })
            }
            Verb::Skip => replacing(replacement(vec![self.skipped(clause, who)?], Outcome::SKIP)),
            Verb::Ignore if let Some(keywords) = clause.take(Rule::gifts).filter(|gifts| gifts.tokens().len() == 1) => {
                self.ignored(clause, party, name_of(keywords)?)?
            }
            _ => return unsupported(clause.node),
        })
    }

    /// "Takes 1 less damage from spells", "deals double damage to stunned units", "deals no combat damage".
    fn scaled_damage(&mut self, clause: &mut Clause<'_>, who: Selector) -> Lowered<Ability> {
        let measure = clause.object.ok_or_else(|| clause.lacks("what"))?;
        let mut event = EventPattern::of(Action::Deal);
        self.damage_kind(&mut event, measure)?;
        let (source, victim) = match clause.verb {
            Verb::Take => {
                (clause.take(Rule::from).map(|from| self.tested(landmark(from), Need::OBJECT)).transpose()?, Some(who))
            }
            _ => (Some(who), clause.take(Rule::to).map(|to| self.tested(landmark(to), DAMAGED)).transpose()?),
        };
        if source.is_some() && event.with.is_some() {
            return unsupported(measure);
        }
        (event.with, event.subject) = (event.with.or(source), victim);
        if clause.object.take_if(|measure| measure.word() == "no").is_some() {
            return Ok(forbid(event));
        }
        let var = self.new_occasion(measure)?.amount;
        event.binds.push(Binding { role: Role::Amount, var });
        Ok(replacing(replacement(
            vec![event],
            Outcome::Resize { amount: self.resized(clause, Amount::Bound { var })? },
        )))
    }

    /// "Prevent the next 3 damage that would be dealt to it", "double all damage ...".
    fn damage_rule(&mut self, clause: &mut Clause<'_>) -> Lowered<Ability> {
        let measure = clause.need_object()?;
        let occasion = self.new_occasion(measure)?;
        let mut event = EventPattern {
            binds: vec![Binding { role: Role::Amount, var: occasion.amount }],
            ..EventPattern::of(Action::Deal)
        };
        self.damage_kind(&mut event, measure)?;
        let mut choices = Vec::new();
        let mut dealt = measure.child(Rule::pending).map(Clause::new).transpose()?.unwrap_or_else(|| Clause {
            object: None,
            rest: Vec::new(),
            subject: None,
            ..clause.clone()
        });
        dealt.rest.extend(clause.rest.extract_if(.., |node| matches!(node.rule(), Rule::to | Rule::from)));
        let is_taken = dealt.verb == Verb::Take || dealt.is_passive();
        let victim = dealt.take(Rule::to).map(landmark).or(dealt.subject.filter(|_| is_taken));
        let is_amount = |node: Node<'_>| node.is(Rule::by) && landmark(node).is(Rule::portion);
        clause.rest.extend(dealt.take_where(is_amount).into_iter().chain(dealt.take(Rule::duration)));
        let source = dealt
            .take(Rule::by)
            .or_else(|| dealt.take(Rule::from))
            .map(landmark)
            .or(dealt.subject.filter(|_| !is_taken));
        for (words, need, part) in [(victim, DAMAGED, &mut event.subject), (source, Need::OBJECT, &mut event.with)] {
            if let Some(words) = words {
                let things = self.things(words, need)?;
                *part = Some(again(&things));
                choices.extend(chooses(&things).then_some(things));
            }
        }
        self.hoisted.extend(choices);
        dealt.finish()?;
        let old = Amount::Bound { var: occasion.amount };
        let stated = measure
            .child(Rule::count)
            .or_else(|| measure.child(Rule::quantity))
            .map(|count| self.amount(count))
            .transpose()?;
        let outcome = match (clause.verb, stated) {
            (Verb::Prevent, amount) if amount.is_none() || measure.has(Rule::next) => Outcome::Prevent { amount },
            (Verb::Prevent, Some(amount)) if self.stance != Stance::Test => Outcome::Prevent { amount: Some(amount) },
            (Verb::Prevent, Some(amount)) => Outcome::Resize { amount: difference(old, amount) },
            (Verb::Double, None) => Outcome::Resize { amount: product(2.into(), old) },
            (Verb::Reduce, None) => Outcome::Resize {
                amount: difference(old, self.amount(landmark(clause.need(Rule::by, "by how much")?))?),
            },
            (Verb::Increase, None) => Outcome::Resize {
                amount: Amount::Sum { terms: vec![old, self.amount(landmark(clause.need(Rule::by, "by how much")?))?] },
            },
            _ => return unsupported(measure),
        };
        Ok(replacing(replacement(vec![event], outcome)))
    }

    /// "Your Draw Phase", "their next point from conquering".
    fn skipped(&mut self, clause: &mut Clause<'_>, who: Selector) -> Lowered<EventPattern> {
        let object = clause.need_object()?;
        let mut event = match object.rule() {
            Rule::time if matches!(object.word(), "your" | "their") && !object.has(Rule::ordinal) => {
                EventPattern::of(Action::Start { period: period_of(object)? })
            }
            Rule::measure
                if object.has(Rule::next) && !object.has(Rule::count) && object.last_token().word == "point" =>
            {
                EventPattern::of(Action::GAIN_POINTS)
            }
            _ => return unsupported(object),
        };
        event.manner = clause
            .take_where(|node| node.has(Rule::scoring) && object.is(Rule::measure))
            .map(|scoring| if scoring.mentions("holding") { Manner::Hold } else { Manner::Conquer });
        event.by = Some(who);
        Ok(event)
    }

    /// "Ignore [Deflect] while paying for ...", "ignore [Tank] while assigning combat damage" (764).
    fn ignored(&mut self, clause: &mut Clause<'_>, party: &Party<'_>, keyword: Name) -> Lowered<Ability> {
        let mut event = match keyword.as_str() {
            "Deflect" => EventPattern::of(Action::Choose),
            "Tank" | "Backline" => EventPattern { manner: Some(Manner::InCombat), ..EventPattern::of(Action::Deal) },
            _ => return unsupported(clause.node),
        };
        let who = Some(party.selector.clone()).filter(|who| *who != all(Range::Players, Vec::new()));
        *(if party.is_player { &mut event.by } else { &mut event.with }) = who;
        let doing = clause
            .take_where(|node| node.is(Rule::while_doing) && node.says("paying") == (event.action == Action::Choose));
        if let Some(paid_for) = doing.and_then(|doing| doing.children().next()) {
            let mut with = if paid_for.is(Rule::stat_of) {
                self.stat_bearer(paid_for)?
            } else {
                self.tested(paid_for, Need::OBJECT)?
            };
            if let Selector::All { query } = &mut with
                && let Some(Filter::Has { link: Link::Target, one_of: target }) =
                    query.filters.pop_if(|filter| matches!(filter, Filter::Has { link: Link::Target, .. }))
            {
                event.subject = Some(target);
            }
            event.by.take_if(|_| with == Selector::This);
            event.with = Some(with);
        }
        event.at = clause.take(Rule::at).map(|at| self.place(landmark(at))).transpose()?;
        Ok(passive(rift_ir1::Rule::Ignore { keyword, event: Box::new(event) }))
    }

    /// "My hold effects are also conquer effects, and vice versa".
    pub(super) fn also_triggers(&mut self, clause: &mut Clause<'_>, party: &Party<'_>) -> Lowered<Vec<Ability>> {
        let object = clause.need_object()?;
        let (Selector::All { query }, Some(kind), 2) =
            (&party.selector, object.find(Rule::effect_of), object.tokens().len())
        else {
            return unsupported(object);
        };
        let (effects, of) = match &query.filters[..] {
            [
                Filter::Triggered { action, at: None },
                Filter::Ability,
                Filter::Has { link: Link::Source, one_of: source },
            ] => (*action, source.clone()),
            [
                Filter::Triggered { action, at: None },
                Filter::Ability,
                whose @ Filter::Has { link: Link::Controller, .. },
            ] => (*action, all(in_zone(Zone::Board), vec![whose.clone()])),
            _ => return unsupported(clause.node),
        };
        let also = effect_action(kind.word());
        let pairs = [(effects, also)].into_iter().chain(clause.take(Rule::vice_versa).map(|_| (also, effects)));
        Ok(pairs
            .map(|(effects, also)| passive(rift_ir1::Rule::AlsoTriggers { of: of.clone(), effects, also }))
            .collect())
    }
}
