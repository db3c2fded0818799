//! Game actions (413-444), as instructions.

use rift_ir1::{
    Action, Aspect, Ballot, Binding, Borrowed, Change, Effect, Filter, Link, Meter, NodeMut, Role, Selector, Stat, Zone,
};
use rift_syntax::text::{Node, Rule};

use super::amount::figure;
use super::clause::Clause;
use super::cost::resources;
use super::description::{aspect_of, domain_of, effect_action, name_of};
use super::event::DAMAGED;
use super::noun::{Extent, Quantifier};
use super::object::clause_is_until;
use super::object::own_hand;
use super::place::landmark;
use super::play::arrival_status;
use super::record::objects_of;
use super::{Junction, Lowered, Lowerer, Stance, Verb, fail, part, unsupported};
use crate::text::ProblemKind;
use crate::text::build::*;
use crate::text::discourse::{Number, Rank, Seeks};
use crate::text::sort::{Holds, Kinds, Need};

/// The action of a verb that needs nothing but its object.
fn simple(verb: Verb, things: Selector) -> Option<Effect> {
    Some(match verb {
        Verb::Discard => Effect::Discard { cards: things },
        Verb::Recycle => Effect::Recycle { cards: things },
        Verb::Banish => Effect::Banish { cards: things },
        Verb::Kill => Effect::Kill { objects: things },
        Verb::Reveal => Effect::Reveal { cards: things },
        Verb::Look => Effect::Look { cards: things },
        Verb::Ready => Effect::Ready { objects: things },
        Verb::Exhaust => Effect::Exhaust { objects: things },
        Verb::Stun => Effect::Stun { units: things },
        Verb::Buff => Effect::Buff { units: things },
        Verb::Empower => Effect::Empower { objects: things },
        Verb::Disempower => Effect::Disempower { objects: things },
        Verb::Heal => Effect::Heal { units: things },
        Verb::Recall => Effect::Recall { units: things },
        Verb::Detach => Effect::Detach { cards: things },
        Verb::Counter => Effect::Counter { items: things, to: None },
        _ => return None,
    })
}

impl Lowerer<'_> {
    /// One clause in the imperative. The caller finishes the clause.
    pub(super) fn action(&mut self, clause: &mut Clause<'_>) -> Lowered<Effect> {
        if !clause.node.is(Rule::gapped) {
            self.clause = clause.node.span().start;
            self.require_earlier(clause)?;
        }
        if let Some(caused) = clause.take_object(Rule::causative) {
            let players = self.things(caused.first(), Need::PLAYER)?;
            let mut deed = Clause::new(caused.last())?;
            deed.take(Rule::instead);
            self.mention_in(caused.last().span(), caused.first().span(), Selector::Performer, Number::One);
            return Ok(Effect::By { players, first: None, effect: Box::new(self.cost_step(deed)?) });
        }
        if clause.verbs.len() > 1 {
            return self.several_verbs(clause);
        }
        let effect = self.bare_action(clause)?;
        let effect = self.record(clause, effect)?;
        let times = match (clause.take(Rule::for_each), clause.take(Rule::repetition)) {
            (Some(each), None) => self.amount(each)?,
            (None, Some(times))
                if let (None, amount) = self.repetition(times)?
                    && !times.has(Rule::extra) =>
            {
                amount
            }
            (None, None) => return Ok(effect),
            _ => return unsupported(clause.node),
        };
        Ok(Effect::Times { times, effect: Box::new(effect) })
    }

    /// "Ready or exhaust a legend", "predict and draw 1".
    fn several_verbs(&mut self, clause: &mut Clause<'_>) -> Lowered<Effect> {
        let (verbs, mut effects) = (std::mem::take(&mut clause.verbs), Vec::<Effect>::new());
        for (index, verb) in verbs.iter().enumerate() {
            clause.focus(*verb);
            let shared = effects.last().map(unrecorded).and_then(objects_of).map(again);
            effects.push(match shared {
                Some(things) => simple(clause.verb, things).map_or_else(|| unsupported(*verb), Ok)?,
                None if clause.verb == Verb::Predict && index + 1 < verbs.len() => Effect::Predict { count: 1.into() },
                None => self.action(clause)?,
            });
        }
        Ok(if clause.junction == Junction::Or { either(effects) } else { sequence(effects) })
    }

    fn bare_action(&mut self, clause: &mut Clause<'_>) -> Lowered<Effect> {
        let unit = clause.unit();
        Ok(match (clause.verb, unit) {
            (Verb::Draw, _) if let Some(until) = clause.take_where(clause_is_until) => {
                self.draw_up_to(clause, until.first())?
            }
            (Verb::Discard, _) if let Some(limit) = clause.take(Rule::down_to) => {
                let excess = difference(count(own_hand()), figure(limit.first())?);
                let extent = Extent {
                    quantifier: Quantifier::Counted(None, excess),
                    ..Extent::definite(own_hand(), Number::Many)
                };
                Effect::Discard { cards: self.select(limit, extent)? }
            }
            (Verb::Draw, _) => Effect::Draw { cards: self.off_the_top(clause)? },
            (Verb::Burn, _) => Effect::Burn { cards: self.off_the_top(clause)? },
            (Verb::Predict, _) if clause.object.is_none() => Effect::Predict { count: 1.into() },
            (Verb::Predict, _) => Effect::Predict { count: self.stated_amount(clause)? },
            (Verb::Channel, _) => {
                Effect::Channel { count: self.how_many(clause, "rune")?, status: arrival_status(clause)? }
            }
            (Verb::Deal | Verb::Split, _) => self.deal(clause, None)?,
            (Verb::Move, _) => self.movement(clause)?,
            (Verb::Put, _) => self.put(clause)?,
            (Verb::Play, _) => self.play(clause)?,
            (Verb::Choose | Verb::Name, _) => self.choose(clause)?,
            (Verb::Gain | Verb::Score, Some("point")) => {
                Effect::Gain { meter: Meter::Points, amount: self.stated_amount(clause)? }
            }
            (Verb::Lose, Some("point")) => Effect::Lose { meter: Meter::Points, amount: self.stated_amount(clause)? },
            (Verb::Gain, Some("xp")) => Effect::Gain { meter: Meter::Xp, amount: self.stated_amount(clause)? },
            (Verb::Spend | Verb::Pay | Verb::Lose, Some("xp")) => {
                Effect::Lose { meter: Meter::Xp, amount: self.stated_amount(clause)? }
            }
            (Verb::Pay, _) if clause.take_object(Rule::cost_parameter).is_some() => Effect::Parameter,
            (Verb::Pay, _) | (Verb::Spend, Some(_)) => Effect::Pay { price: self.stated_price(clause)? },
            (Verb::Spend, _) => self.spend_buffs(clause)?,
            (Verb::Add | Verb::Create, None) if clause.object_is(Rule::phrase) => self.create(clause)?,
            (Verb::Add, _) => Effect::Add { price: self.stated_price(clause)?, only: None },
            (Verb::Win, _) if clause.take_object(Rule::the_game).is_some() => Effect::WinGame,
            (Verb::Lose, _) if clause.take_object(Rule::the_game).is_some() => Effect::LoseGame,
            (Verb::Gain | Verb::Take | Verb::Lose | Verb::Give, _) if clause.object_is(Rule::control_of) => {
                self.control(clause)?
            }
            (Verb::Take, _)
                if clause
                    .object
                    .take_if(|turn| turn.is(Rule::time) && turn.word() == "a" && turn.last_token().word == "turn")
                    .is_some() =>
            {
                clause.take_where(|node| node.is(Rule::after) && node.says("this"));
                Effect::ExtraTurn
            }
            (Verb::Attach | Verb::Equip, _) => self.attach(clause)?,
            (Verb::Hide, _) => {
                let at = self.pull(clause, clause.object, Rule::at).ok_or_else(|| clause.lacks("where"))?;
                Effect::Hide {
                    cards: self.acted_on(clause)?,
                    at: self.in_stance(Stance::Plain, |this| this.place(landmark(at)))?,
                }
            }
            (Verb::Rechoose, _) => Effect::Rechoose {
                item: self.things(clause.need_object()?, Need::new(Kinds::SPELL | Kinds::ABILITY, "have choices"))?,
            },
            (Verb::Replace | Verb::Swap, _) if !clause.object_is(Rule::amount) => self.replace(clause)?,
            (Verb::Swap, _) => self.swap_might(clause)?,
            (Verb::Activate | Verb::Repeat | Verb::Trigger, _) => self.activate(clause)?,
            (Verb::Copy, _) => self.copy_text(clause)?,
            (verb, _) if simple(verb, Selector::This).is_some() => {
                let things = self.acted_on(clause)?;
                if verb == Verb::Recall
                    && clause.take_where(|state| state.is(Rule::state) && state.word() == "exhausted").is_some()
                {
                    return Ok(sequence(vec![
                        Effect::Exhaust { objects: things.clone() },
                        Effect::Recall { units: again(&things) },
                    ]));
                }
                if verb == Verb::Discard && things == Selector::This {
                    self.zone = Some(Zone::Hand);
                }
                simple(verb, things).map_or_else(|| unsupported(clause.word), Ok)?
            }
            _ => return unsupported(clause.word),
        })
    }

    /// Each of the units deals its Might to the others, all at once.
    fn fight(&mut self, words: Node<'_>, units: &Selector) -> Lowered<Effect> {
        let var = self.var_like(words, units)?;
        let others = all(within(again(units)), vec![except(bound(var))]);
        let deal = Effect::Deal { source: Some(bound(var)), amount: stat_of(Stat::Might, bound(var)), to: others };
        Ok(Effect::Together { effects: vec![Effect::ForEach { each: units.clone(), var, effect: Box::new(deal) }] })
    }

    /// "Deal 3 to a unit", with the units that deal it if it is not the spell or ability (417.6).
    pub(super) fn deal(&mut self, clause: &mut Clause<'_>, source: Option<Selector>) -> Lowered<Effect> {
        if let Some(qualifier) = clause.object.and_then(|object| object.child(Rule::qualifier)) {
            return unsupported(qualifier);
        }
        if clause.unit().is_some_and(|unit| unit != "damage") {
            return unsupported(clause.node);
        }
        clause.take(Rule::as_damage);
        if let (Some(units), Some(_)) = (&source, clause.take_where(|node| node.has(Rule::each_other))) {
            let (damage, might) = (clause.need_object()?, clause.need(Rule::equal_to, "how much")?);
            let is_own_might = matches!(might.first().word(), "their" | "our")
                && might.last_token().word == "might"
                && might.tokens().len() == 4;
            return if is_own_might && damage.tokens().len() == 1 {
                self.fight(clause.node, units)
            } else {
                unsupported(might)
            };
        }
        if let Some(split) = clause.take(Rule::split) {
            let amount = self.stated_amount(clause)?;
            let mut extent = self.extent(landmark(split), DAMAGED)?;
            if extent.quantifier == Quantifier::Bare {
                extent.quantifier = Quantifier::AnyNumber;
            }
            return Ok(Effect::Split { source, amount, among: self.select(landmark(split), extent)? });
        }
        if self.is_restating && !clause.has(Rule::to) {
            let verb = if clause.node.is(Rule::gapped) { clause.node } else { clause.word };
            let to = self.referent(verb, Seeks::It(DAMAGED))?;
            return Ok(Effect::Deal { source, amount: self.stated_amount(clause)?, to });
        }
        let words = landmark(clause.need(Rule::to, "to what")?);
        let to = self.things(words, DAMAGED)?;
        // "To each enemy unit equal to its Might" is another amount for each unit.
        let is_own = |node: &Node<'_>| {
            node.span().start > words.span().start && ["its", "it", "their"].into_iter().any(|word| node.mentions(word))
        };
        if matches!(to, Selector::All { .. }) && clause.rest.iter().any(is_own) {
            let var = self.var_like(words, &to)?;
            self.mention_in(words.span().end..clause.node.span().end, words.span(), bound(var), Number::Either);
            let effect = Effect::Deal { source, amount: self.stated_amount(clause)?, to: bound(var) };
            return Ok(Effect::ForEach { each: to, var, effect: Box::new(effect) });
        }
        let amount = self.stated_amount(clause).map_err(|mut problem| {
            if problem.kind == ProblemKind::Unfinished && problem.label.span == clause.node.span() {
                problem.label.span.end = words.span().start.saturating_sub(1);
            }
            problem
        })?;
        Ok(Effect::Deal { source, amount, to })
    }

    fn choose(&mut self, clause: &mut Clause<'_>) -> Lowered<Effect> {
        let object = clause.need_object()?;
        let is_tag_list = object.is(Rule::phrase)
            && object.has(Rule::alternative)
            && object
                .children()
                .all(|part| part.is(Rule::conjunction) || part.tokens().len() == 1 && part.word() == "NAME");
        let (aspect, options) = match object.rule() {
            Rule::piles => return self.choose_pile(object),
            Rule::ballot => {
                let mut options = Vec::new();
                for word in object.children() {
                    options.push(Ballot { word: name_of(word)?, var: self.var(word, Holds::Kinds(Kinds::PLAYER))? });
                }
                self.ballots.extend(options.iter().map(|ballot| (ballot.word, ballot.var)));
                return Ok(Effect::Vote { players: Selector::Performer, options });
            }
            Rule::named_aspect if object.has(Rule::domain) => (
                Aspect::Domain,
                object.children().map(|word| Ok(domain_of(word)?.word().into())).collect::<Lowered<_>>()?,
            ),
            Rule::named_aspect => (aspect_of(object), Vec::new()),
            _ if is_tag_list => (Aspect::Tag, super::items(object).map(name_of).collect::<Lowered<_>>()?),
            _ if clause.verb == Verb::Name
                && object.tokens().len() == 2
                && matches!(object.last_token().word, "card" | "spell" | "unit" | "gear") =>
            {
                (Aspect::Name, Vec::new())
            }
            _ if clause.verb == Verb::Name => return unsupported(object),
            _ => {
                let what = self.things(object, Need::ANY)?;
                return if chooses(&what) {
                    Ok(Effect::Choose { what })
                } else {
                    fail(ProblemKind::Unsupported, object, "there is nothing to choose among here")
                };
            }
        };
        Ok(Effect::Name { aspect, options, var: self.var(object, Holds::Kinds(Kinds::WORD))? })
    }

    /// A player can spend only their own buffs (702.2.b).
    fn spend_buffs(&mut self, clause: &mut Clause<'_>) -> Lowered<Effect> {
        let buffs = self.things(clause.need_object()?, Need::new(Kinds::BUFF, "be spent"))?;
        let is_anyones = !rift_ir1::Walk::contains_node(&buffs, |node| {
            matches!(
                node,
                rift_ir1::Node::Filter(
                    Filter::Has { link: Link::Host, .. } | Filter::Has { link: Link::Controller, .. }
                )
            )
        });
        Ok(Effect::SpendBuff {
            buffs: restrict(
                buffs,
                is_anyones.then_some(Link::Controller.is(Selector::Performer)).into_iter().collect(),
            ),
        })
    }

    fn control(&mut self, clause: &mut Clause<'_>) -> Lowered<Effect> {
        let objects =
            self.things(clause.need_object()?.first(), Need::new(Kinds::OBJECT | Kinds::BATTLEFIELD, "be controlled"))?;
        let player = match clause.verb {
            Verb::Lose => return Ok(Effect::Release { objects }),
            Verb::Give => self.things(landmark(clause.need(Rule::to, "to whom")?), Need::PLAYER)?,
            _ if self.performer.is_some() => Selector::Performer,
            _ => Selector::You,
        };
        Ok(Effect::Give {
            to: objects,
            each: None,
            changes: vec![Change::Control { player }],
            duration: self.immediate_duration(clause)?,
        })
    }

    fn attach(&mut self, clause: &mut Clause<'_>) -> Lowered<Effect> {
        let host = landmark(clause.need(Rule::to, "to what")?);
        let (cards, to) =
            (self.acted_on(clause)?, self.things(host, Need::on_board(Kinds::UNIT, "have a card attached"))?);
        if clause.verb == Verb::Attach {
            return Ok(Effect::Attach { cards, to });
        }
        let less = clause
            .take(Rule::reducing)
            .map(|reducing| resources(part(part(reducing, Rule::by)?, Rule::price)?))
            .transpose()?;
        Ok(Effect::Equip { equipment: cards, less: less.unwrap_or_default(), to })
    }

    fn swap_might(&mut self, clause: &mut Clause<'_>) -> Lowered<Effect> {
        let might = clause.need_object()?.first();
        if !might.is(Rule::stat_of) || !part(might, Rule::stat)?.mentions("might") {
            return unsupported(might);
        }
        let mut units = vec![self.stat_bearer(might)?];
        if let Some(other) = clause.take(Rule::with).map(landmark) {
            units.push(if other.is(Rule::stat_of) && other.mentions("might") {
                self.stat_bearer(other)?
            } else {
                self.things(other, Need::MIGHT)?
            });
        }
        Ok(Effect::Swap { units: union(units), duration: self.immediate_duration(clause)? })
    }

    /// "Activate the conquer effects of units here", "repeat this gear's play effect".
    fn activate(&mut self, clause: &mut Clause<'_>) -> Lowered<Effect> {
        let object = clause.need_object()?;
        let kind = object
            .all(Rule::adjective)
            .map(Node::first)
            .find(|kind| kind.is(Rule::effect_of) || kind.text().to_lowercase().contains("deathknell"));
        let (Some(kind), 3 | 4) = (kind, object.children().count()) else { return unsupported(object) };
        let of = match (object.child(Rule::owner), object.child(Rule::of)) {
            (Some(owner), None) => self.owner(owner, Need::OBJECT)?,
            (None, Some(of)) => self.things(of.first(), Need::OBJECT)?,
            _ => return unsupported(object),
        };
        Ok(Effect::Trigger {
            effects: if kind.is(Rule::effect_of) { effect_action(kind.word()) } else { Action::Kill },
            of,
        })
    }

    /// Text that is copied to an Equipment's effect text is the wearer's (136.2.c).
    fn copy_text(&mut self, clause: &mut Clause<'_>) -> Lowered<Effect> {
        let (text, to) = (clause.need_object()?, landmark(clause.need(Rule::to, "to what")?));
        if !text.is(Rule::text_of) || text.says("effect") || !to.is(Rule::text_of) || !to.says("effect") {
            return unsupported(clause.node);
        }
        let from = self.owner(text.first(), Need::OBJECT)?;
        let wearer = Link::Host.of(self.owner(to.first(), Need::new(Kinds::GEAR, "have effect text"))?);
        let changes = vec![Change::Borrow { what: Borrowed::Text, from }];
        Ok(Effect::Give { to: wearer, each: None, changes, duration: self.immediate_duration(clause)? })
    }

    /// "Either those two cards or the other three".
    fn choose_pile(&mut self, piles: Node<'_>) -> Lowered<Effect> {
        let var = self.var(piles, Holds::Kinds(Kinds::CARD))?;
        let mut options = Vec::new();
        for pile in piles.children() {
            let what = self.things(pile, Need::OBJECT)?;
            options.push(Effect::Record {
                effect: Box::new(Effect::Choose { what }),
                binds: vec![Binding { role: Role::Subject, var }],
            });
        }
        self.mention(piles.span(), bound(var), Number::Many, Rank::Pile);
        Ok(Effect::Either { options })
    }
}

/// Options of which one is picked on resolution. A choice that later options share is made before them.
pub(super) fn either(mut options: Vec<Effect>) -> Effect {
    let shared = options.first().map(unrecorded).and_then(objects_of).filter(|things| chooses(things)).cloned();
    let Some(what) = shared
        .filter(|things| options[1..].iter().any(|option| objects_of(unrecorded(option)) == Some(&again(things))))
    else {
        return Effect::Either { options };
    };
    rift_ir1::Walk::walk_mut(&mut options[0], &mut |node| {
        if let NodeMut::Selector(selector) = node
            && *selector == what
        {
            *selector = again(&what);
        }
        rift_ir1::Next::Descend
    });
    sequence(vec![Effect::Choose { what }, Effect::Either { options }])
}
