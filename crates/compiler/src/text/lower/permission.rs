//! Statements that bend the rules: what can, can't and must happen, and what happens differently.

use rift_ir1::{
    Ability, Action, Amount, Condition, EventPattern, Filter, Limit, Link, Occurrence, Order, Outcome, Pricing, Range,
    Relation, Selector, Speed, Terms, Time, Zone,
};
use rift_syntax::text::{Node, Rule};

use super::amount::{figure, literal};
use super::clause::{Clause, Modal};
use super::cost::cost_of;
use super::description::name_of;
use super::event::{DAMAGED, Party};
use super::noun::{Extent, Quantifier};
use super::place::landmark;
use super::sentence::Step;
use super::support::{preventable, taxable};
use super::time::period_of;
use super::{Lowered, Lowerer, Verb, part, unsupported};
use crate::text::Problem;
use crate::text::build::*;
use crate::text::sort::{Kinds, Need};

impl Lowerer<'_> {
    /// "Can", "may", "can't", "only" and "must".
    pub(super) fn permission<'t>(&mut self, clause: &mut Clause<'t>, party: &Party<'t>) -> Lowered<Vec<Ability>> {
        if let Some(rule) = self.raised_limit(clause, party)?.or(self.assignment(clause, party)?) {
            return Ok(vec![passive(rule)]);
        }
        // "Only units with ... can" forbids it to every other.
        if let (Quantifier::Only, Selector::All { query }, false) =
            (&party.quantifier, &party.selector, clause.mood.negated)
        {
            let others = Party {
                selector: all(query.among.clone(), vec![not(every_filter(query.filters.clone()))]),
                quantifier: Quantifier::Bare,
                ..party.clone()
            };
            clause.mood.negated = true;
            return self.permission(clause, &others);
        }
        if clause.take_word("only").is_some() {
            return self.only(clause, party);
        }
        if clause.mood.negated && clause.has(Rule::each_turn) {
            return self.capped(clause, party);
        }
        let mut party = party.clone();
        if clause.mood.negated && clause.verb == Verb::Move {
            clause.take_word("again");
        }
        if clause.mood.negated && party.is_player {
            party.selector = self.before_turn(clause, party.selector)?;
        }
        let terms = match (clause.mood.negated, clause.mood.modal) {
            (true, None | Some(Modal::Can | Modal::May)) => None,
            (false, Some(Modal::Can | Modal::May)) => Some(self.terms(clause)?),
            _ => return unsupported(clause.node),
        };
        let mut events = self.ruled_events(clause, &party)?;
        let Some(mut terms) = terms else {
            return preventable(&events, clause.node).map(|()| events.into_iter().map(forbid).collect());
        };
        // 822.1.d
        let is_quick = clause.verb == Verb::Play
            && clause
                .take_where(|node| {
                    node.is(Rule::as_reaction) && name_of(node.first()).is_ok_and(|name| name == "Reaction")
                })
                .is_some();
        terms.speed = (is_quick || clause.verb == Verb::Ambush).then_some(Speed::Reaction);
        if clause.verb == Verb::Look {
            clause.take(Rule::any_time);
        }
        // "Even if" names a case that the permission covers anyway.
        if let Some(even_if) = clause.take(Rule::even_if) {
            self.condition(even_if)?;
        }
        for event in &mut events {
            if !matches!(event.action, Action::Play | Action::Hide | Action::Move | Action::Look) {
                return unsupported(clause.word);
            }
            // A card that the text has picked out can be played from wherever it is.
            if event.action == Action::Play
                && event.from.is_none()
                && event.to.is_none()
                && matches!(event.subject, Some(Selector::Bound { .. }))
            {
                event.from = Some(not(Filter::In { zone: Zone::Board }));
            }
            if event.subject == Some(Selector::This) && event.action == Action::Play {
                event.by.take_if(|by| *by == Selector::You);
            }
        }
        Ok(events
            .into_iter()
            .map(|event| passive(rift_ir1::Rule::Permit { event: Box::new(event), terms: Box::new(terms.clone()) }))
            .collect())
    }

    /// The events that a rule is about, each by itself.
    fn ruled_events<'t>(&mut self, clause: &mut Clause<'t>, party: &Party<'t>) -> Lowered<Vec<EventPattern>> {
        let occasion = self.new_occasion(clause.node)?;
        let mut party = party.clone();
        // "I can ambush" is said of the card that is played.
        if clause.verb == Verb::Ambush && !party.is_player {
            clause.mood.is = true;
        }
        if party.words.is_empty() {
            party.words = clause.word.span();
        }
        let mut events = self.patterns(clause, &party, None, Some(occasion))?;
        events
            .iter_mut()
            .filter(|event| event.occurrence == Some(Occurrence::OneOrMore))
            .for_each(|event| event.occurrence = None);
        Ok(events)
    }

    /// "Only" forbids everything but what the last complement names.
    fn only<'t>(&mut self, clause: &mut Clause<'t>, party: &Party<'t>) -> Lowered<Vec<Ability>> {
        if matches!(clause.verb, Verb::Channel | Verb::Draw) && party.is_player && clause.object.is_some() {
            return self.rationed(clause, party).map(|ability| vec![ability]);
        }
        let condition = clause.take_where(|node| matches!(node.rule(), Rule::if_clause | Rule::while_clause));
        let mut events = self.ruled_events(clause, party)?;
        let mut required = condition.map(|condition| self.condition(condition)).transpose()?;
        for event in &mut events {
            let is_host = matches!(event.action, Action::Attach | Action::Detach);
            let places = if is_host { in_zone(Zone::Board) } else { Range::Locations };
            let elsewhere = |location: &mut Selector| *location = all(places, vec![except(location.clone())]);
            event.by.take_if(|_| event.subject == Some(Selector::This) && event.action == Action::Play);
            match (
                event.during.take_if(|_| condition.is_none()),
                &mut event.to,
                &mut event.from,
                &mut event.at,
                &mut event.with,
            ) {
                _ if condition.is_some() => {}
                (Some(time), ..) => required = Some(Condition::During { time }),
                (_, Some(Filter::Is { one_of: location }), ..)
                | (_, _, Some(Filter::Is { one_of: location }), ..)
                | (_, _, _, Some(location), _) => elsewhere(location),
                (_, _, from @ Some(Filter::In { .. }), ..) => *from = from.take().map(not),
                (.., Some(source)) => *source = all(Range::Anywhere, vec![except(source.clone())]),
                _ => return unsupported(clause.node),
            }
        }
        preventable(&events, clause.node)?;
        let forbidden = events.into_iter().map(forbid).collect();
        Ok(match required {
            Some(condition) => vec![provided_that(negate(condition), forbidden)],
            None => forbidden,
        })
    }

    /// "I can have any number of buffs", "you may hide an additional card here".
    fn raised_limit(&mut self, clause: &mut Clause<'_>, party: &Party<'_>) -> Lowered<Option<rift_ir1::Rule>> {
        let is_raised =
            |object: Node<'_>| object.mentions("additional") || object.word() == "any" && object.mentions("number");
        let by = |object: Node<'_>| {
            if object.word() == "any" {
                Ok(None)
            } else {
                object.find(Rule::number).map_or(Ok(1.into()), figure).map(Some)
            }
        };
        let (limit, of, amount) =
            match (clause.verb, clause.object.filter(|object| is_raised(*object)), clause.peek(Rule::repetition)) {
                _ if clause.mood.negated => return Ok(None),
                (Verb::Have, Some(buffs), _) if buffs.last_token().word == "buff" => {
                    (Limit::Buffs, party.selector.clone(), by(clause.need_object()?)?)
                }
                (Verb::Hide, Some(cards), _)
                    if party.selector == Selector::You
                        && let Some(at) = cards.child(Rule::at).filter(|_| cards.children().count() == 4) =>
                {
                    (Limit::Facedown, self.place(landmark(at))?, by(clause.need_object()?)?)
                }
                (Verb::Empower, None, Some(times)) if clause.is_passive() => {
                    clause.take(Rule::repetition);
                    let amount = match (times.word(), times.has(Rule::extra)) {
                        ("any", _) => None,
                        (_, true) => Some(self.repetition(times)?.1),
                        _ => Some(match self.repetition(times)?.1 {
                            Amount::Number { value } => (value - 1).into(),
                            total => difference(total, 1.into()),
                        }),
                    };
                    (Limit::Empowered, party.selector.clone(), amount)
                }
                _ => return Ok(None),
            };
        Ok(Some(rift_ir1::Rule::Raise { limit, of: Some(of), by: amount }))
    }

    /// "Must be assigned combat damage last" (465.2.c.6).
    fn assignment(&mut self, clause: &mut Clause<'_>, party: &Party<'_>) -> Lowered<Option<rift_ir1::Rule>> {
        if clause.verb != Verb::Assign || !clause.is_passive() || clause.mood.negated || clause.unit() != Some("damage")
        {
            return Ok(None);
        }
        let order =
            clause.take_word("first").map(|_| Order::First).or_else(|| clause.take_word("last").map(|_| Order::Last));
        clause.object = None;
        Ok(Some(rift_ir1::Rule::Assign {
            subject: party.selector.clone(),
            order: order.ok_or_else(|| clause.lacks("when"))?,
        }))
    }

    /// "Must pay X to ..." is a toll (204.4), and "may pay X to ..." another price for the action.
    pub(super) fn priced<'t>(&mut self, costs: &[Step<'t>], action: &mut Clause<'t>) -> Lowered<Vec<Ability>> {
        let lead = &costs[0].clause;
        let party = self.party(lead.subject.map_or_else(|| unsupported(lead.node), Ok)?, lead)?;
        let pay = |this: &mut Self| {
            Ok::<_, Box<Problem>>(cost_of(
                costs.iter().map(|step| this.cost_step(step.clause.clone())).collect::<Lowered<_>>()?,
            ))
        };
        if action.verb == Verb::Repeat
            && lead.mood.modal == Some(Modal::May)
            && action.object.take_if(|object| object.word() == "this").is_some()
        {
            return Ok(vec![passive(rift_ir1::Rule::Repeat { cost: pay(self)? })]);
        }
        let occasion = self.new_occasion(action.node)?;
        // "Multiple units at the same time" pays for nothing on a single one, since the first is free.
        let is_multiple = action.object.is_some_and(|object| object.word() == "multiple")
            && lead.node.find(Rule::beyond_first).is_some();
        let gap = match action.object.take_if(|_| is_multiple) {
            Some(object) => Some(Party {
                quantifier: Quantifier::Counted(Some(Relation::AtLeast), 1.into()),
                ..Party::known(self.counted(object, Need::OBJECT)?.selector, Kinds::OBJECT)
            }),
            None => None,
        };
        let events = self.patterns(action, &party, gap.as_ref(), Some(occasion))?;
        let outer = self.occasion.replace(occasion);
        let cost = pay(self);
        self.occasion = outer;
        let cost = cost?;
        if lead.mood.modal == Some(Modal::Must) {
            taxable(&events, &cost, action.node)?;
        }
        let rule = |mut event: EventPattern| match lead.mood.modal {
            Some(Modal::Must) => Ok(rift_ir1::Rule::Toll { event: Box::new(event), cost: cost.clone() }),
            Some(Modal::May | Modal::Can) if matches!(event.action, Action::Play | Action::Hide) => {
                event.by.take_if(|_| event.subject == Some(Selector::This) && event.action == Action::Play);
                let terms = Terms { pricing: Some(Pricing::For { cost: cost.clone() }), ..Default::default() };
                Ok(rift_ir1::Rule::Permit { event: Box::new(event), terms: Box::new(terms) })
            }
            _ => unsupported(lead.node),
        };
        // Hiding costs [A] (811.1.b).
        action.take_where(|node| {
            node.is(Rule::instead_of) && node.text().to_uppercase().ends_with(" [A]")
                || node.is(Rule::instead_of) && node.text().ends_with("rainbow:")
        });
        events.into_iter().map(|event| rule(event).map(passive)).collect()
    }

    /// Statements with a form of their own.
    pub(super) fn fixed_statement(&mut self, block: Node<'_>) -> Lowered<Ability> {
        Ok(match block.rule() {
            Rule::lethal => {
                let amount = if block.word() == "any" { 1.into() } else { self.amount(block.first())? };
                let by = self.owner(part(block, Rule::owner)?, Need::PLAYER)?;
                passive(rift_ir1::Rule::Lethal { by, to: self.tested(block.last(), DAMAGED)?, amount })
            }
            Rule::copies => {
                passive(rift_ir1::Rule::Copies { limit: block.find(Rule::number).map(literal).transpose()? })
            }
            Rule::usage if block.has(Rule::own_abilities) => {
                let own = all(in_zone(Zone::Chain), vec![Filter::Ability, Link::Source.is(Selector::This)]);
                let conditions = block.children().skip(1).map(|limit| self.limit(limit)).collect::<Lowered<_>>()?;
                provided_that(negate(every(conditions)), vec![forbid(event_on(Action::Use, own))])
            }
            _ => return unsupported(block),
        })
    }

    /// What stands after "use only".
    pub(super) fn limit(&mut self, limit: Node<'_>) -> Lowered<Condition> {
        match limit.rule() {
            Rule::during => Ok(Condition::During { time: self.time(limit.first())? }),
            Rule::if_clause | Rule::while_clause => self.condition(limit),
            _ => unsupported(limit),
        }
    }

    /// "Players only channel 1 rune at the start of their Channel Phase".
    fn rationed(&mut self, clause: &mut Clause<'_>, party: &Party<'_>) -> Lowered<Ability> {
        let (action, noun) = if clause.verb == Verb::Draw { (Action::Draw, "card") } else { (Action::Channel, "rune") };
        let amount = self.how_many(clause, noun)?;
        let phase = clause
            .take(Rule::moment)
            .or_else(|| clause.take(Rule::during))
            .and_then(|words| words.find(Rule::time))
            .ok_or_else(|| clause.lacks("when"))?;
        if !matches!(phase.word(), "their" | "your") || phase.children().count() != 2 {
            return unsupported(phase);
        }
        let during = Some(Time { period: period_of(phase)?, of: None });
        let event = EventPattern { by: Some(party.selector.clone()), during, ..EventPattern::of(action) };
        Ok(replacing(replacement(vec![event], Outcome::Resize { amount })))
    }

    /// "Can't play more than one spell each turn", "can't move more than once each turn".
    fn capped<'t>(&mut self, clause: &mut Clause<'t>, party: &Party<'t>) -> Lowered<Vec<Ability>> {
        clause.take(Rule::each_turn);
        let (limit, counted) = match (clause.take(Rule::repetition), clause.object.take()) {
            (Some(times), object) => {
                clause.object = object;
                (self.repetition(times)?, None)
            }
            (None, Some(object)) => match self.counted(object, Need::OBJECT)? {
                Extent { quantifier: Quantifier::Counted(relation, limit), selector, .. } => {
                    ((relation, limit), Some(Party::known(selector, Kinds::OBJECT)))
                }
                _ => return unsupported(object),
            },
            _ => return unsupported(clause.node),
        };
        let (Some(Relation::Greater), limit) = limit else { return unsupported(clause.node) };
        let var = self.var_like(clause.node, &party.selector)?;
        let mut forbidden = Vec::new();
        for earlier in
            self.patterns(clause, &Party { selector: bound(var), ..party.clone() }, counted.as_ref(), None)?
        {
            let mut event = EventPattern { occurrence: None, ..earlier };
            let enough = Condition::Compare {
                amount: Amount::Times { event: Box::new(event.clone()) },
                is: comparison(Relation::AtLeast, limit.clone()),
            };
            *(if party.is_player { &mut event.by } else { &mut event.subject }) =
                Some(restrict(party.selector.clone(), vec![such_that(var, enough)]));
            preventable(std::slice::from_ref(&event), clause.node)?;
            forbidden.push(forbid(event));
        }
        Ok(forbidden)
    }
}
