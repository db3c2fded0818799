//! Who does what to what, for each kind of verb in an event.

use super::amount::stat_named;
use super::clause::Clause;
use super::event::Builder;
use super::event::HOST;
use super::event::Party;
use super::event::contest;
use super::event::transitive;
use super::place::{landmark, zone_of};
use super::{Lowered, Lowerer, Verb, sole, unsupported};
use crate::text::build::*;
use crate::text::discourse::{Demand, Number, Rank};
use crate::text::sort::{Holds, Kinds, Need};
use rift_ir1::{
    Action, CardType, Comparison, Filter, Link, MIGHTY, Manner, Occurrence, Period, Relation, Selector, Stat, Zone,
};
use rift_syntax::text::{Node, Rule};

impl Lowerer<'_> {
    /// Who does what to what.
    pub(super) fn frame<'t>(
        &mut self,
        builder: &mut Builder<'t>,
        clause: &mut Clause<'t>,
        party: &Party<'t>,
        gap: Option<&Party<'t>>,
    ) -> Lowered<()> {
        if let Some(stretch) = clause.subject.filter(|subject| subject.is(Rule::stretch)) {
            return self.passing(builder, clause, stretch);
        }
        if let Some(harm) = clause.subject.filter(|subject| subject.is(Rule::harm)) {
            return self.harm(builder, clause, harm);
        }
        if let (Some(stat), Verb::Become, Some(object)) = (party.stat, clause.verb, clause.object) {
            clause.object = None;
            let [(Stat::Might, Comparison { relation: Relation::AtLeast, amount })] =
                &self.limits(stat_named(stat)?, object)?[..]
            else {
                return unsupported(object);
            };
            (builder.event.action, builder.event.amount) =
                (Action::Reach, Some(comparison(Relation::Exactly, amount.clone())));
            return builder.set_subject(party.clone());
        }
        if party.stat.is_some()
            && !(party.stat.is_some_and(|stat| stat.mentions("might"))
                && matches!(clause.verb, Verb::Increase | Verb::Reduce))
        {
            return unsupported(clause.node);
        }
        if let Some(action) = contest(clause) {
            return self.contest(builder, clause, party, gap, action);
        }
        if clause.unit().is_some()
            || clause.object_is(Rule::tally)
            || matches!(clause.verb, Verb::Pay | Verb::Spend | Verb::Add)
                && clause.object.is_some_and(|object| object.find(Rule::price).is_some())
        {
            return self.measured(builder, clause, party);
        }
        let intransitive = match clause.verb {
            Verb::Die => Some(Action::Kill),
            Verb::Go => Some(Action::Put),
            Verb::Enter => Some(Action::Enter),
            Verb::Leave if clause.object.is_none_or(|object| object.is(Rule::zone)) => {
                builder.event.from = Some(Filter::In { zone: Zone::Board });
                Some(Action::Put)
            }
            Verb::Leave => Some(Action::Move),
            Verb::Trigger => Some(Action::Trigger),
            Verb::Move | Verb::Ready | Verb::Exhaust
                if clause.object.is_none() && gap.is_none() && !party.is_player =>
            {
                transitive(clause.verb).map(|(action, _)| action)
            }
            Verb::Be if clause.mood.becomes && clause.word.word() == "mighty" => {
                builder.event.amount = Some(Comparison::exactly(MIGHTY));
                Some(Action::Reach)
            }
            Verb::Be if clause.mood.becomes && clause.word.word() == "damaged" => Some(Action::Deal),
            _ => None,
        };
        if let Some(action) = intransitive {
            builder.event.action = action;
            builder.set_subject(party.clone())?;
            return self.ends(builder, clause, None);
        }
        builder.event.action = match (clause.verb, clause.object.map(Node::rule)) {
            (Verb::Burn, None) if clause.word.mentions("out") => Action::BurnOut,
            (Verb::Predict, None) => Action::Predict,
            (Verb::Win, Some(Rule::the_game)) => clause.object.take().map_or(Action::WinGame, |_| Action::WinGame),
            (Verb::Be, None) if clause.word.word() == "equipped" && (clause.mood.becomes || clause.mood.is) => {
                builder.event.to = Some(Filter::Is { one_of: party.selector.clone() });
                builder.host(party.clone());
                builder.event.action = Action::Attach;
                return Ok(());
            }
            _ => return self.transitive(builder, clause, party, gap),
        };
        self.agent(builder, party);
        Ok(())
    }

    pub(super) fn agent(&mut self, builder: &mut Builder<'_>, party: &Party<'_>) {
        *(if party.is_player { &mut builder.event.by } else { &mut builder.event.with }) = Some(party.selector.clone());
        if let (true, Some(occasion), false) = (party.is_player, builder.occasion, party.selector == Selector::You) {
            // The rest of the event can already speak of this player: "their base".
            self.discourse.sorts.ranges[usize::from(occasion.player.0)] = Holds::Like(party.selector.clone());
            self.mention(party.words.clone(), bound(occasion.player), Number::One, Rank::Topic);
        }
    }

    pub(super) fn noun_party<'t>(&mut self, noun: Node<'t>, need: Need) -> Lowered<Party<'t>> {
        let need = Need { zone: None, default_zone: None, ..need };
        if noun.is(Rule::portion) && noun.children().count() == 1 {
            let quantifier = self.quantifier(noun.first())?;
            return Ok(Party {
                quantifier,
                words: noun.span(),
                ..Party::known(all(rift_ir1::Range::Anywhere, vec![Filter::Card]), Kinds::CARD)
            });
        }
        let extent = self.counted(noun, need)?;
        Ok(Party {
            quantifier: extent.quantifier,
            number: extent.number,
            words: noun.span(),
            ..Party::known(extent.selector, need.kinds)
        })
    }

    fn transitive<'t>(
        &mut self,
        builder: &mut Builder<'t>,
        clause: &mut Clause<'t>,
        party: &Party<'t>,
        gap: Option<&Party<'t>>,
    ) -> Lowered<()> {
        let is_passive = clause.is_passive() || clause.word.word() == "put" && clause.mood.is;
        let (action, need) = match (clause.verb, clause.object.map(Node::rule)) {
            (Verb::Spend, _) => (Action::SpendBuff, Need::new(Kinds::BUFF, "be spent")),
            (Verb::Gain | Verb::Take, Some(Rule::control_of)) => (Action::Control, Need::OBJECT),
            (Verb::Give | Verb::Have | Verb::Increase | Verb::Reduce, _) => {
                return self.might_given(builder, clause, party);
            }
            (verb, _) => transitive(verb).map_or_else(|| unsupported(clause.word), Ok)?,
        };
        builder.event.action = action;
        if is_passive {
            builder.set_subject(party.clone())?;
            return self.ends(builder, clause, None);
        }
        self.agent(builder, party);
        let object =
            clause.object.take().map(|object| if object.is(Rule::control_of) { sole(object.first()) } else { object });
        self.ends(builder, clause, object)?;
        match (object, gap) {
            (Some(object), _) => {
                let object = self.noun_party(object, need)?;
                builder.set_subject(object)?;
            }
            (None, Some(gap)) => builder.set_subject(gap.clone())?,
            // A player who "moves" or "draws" does so once, however many things that takes.
            (None, None) if party.is_player => builder.event.occurrence = Some(Occurrence::OneOrMore),
            (None, None) => return Err(clause.lacks("what")),
        }
        if action == Action::SpendBuff {
            builder.event.subject =
                buffed_units(builder.event.subject.take()).map_or_else(|()| unsupported(clause.node), Ok)?;
        }
        Ok(())
    }

    /// "Gives a unit -[M]", "my Might is increased".
    fn might_given<'t>(
        &mut self,
        builder: &mut Builder<'t>,
        clause: &mut Clause<'t>,
        party: &Party<'t>,
    ) -> Lowered<()> {
        builder.event.action = Action::Give;
        let is_loss = match (party.stat, clause.take(Rule::gifts)) {
            (Some(_), None) => clause.verb == Verb::Reduce,
            (None, Some(gifts)) if gifts.tokens().len() == 2 && gifts.has(Rule::might_change) => gifts.word() == "-",
            _ => return unsupported(clause.node),
        };
        builder.event.amount =
            Some(if is_loss { comparison(Relation::AtMost, -1) } else { comparison(Relation::AtLeast, 1) });
        match clause.object.take().or_else(|| clause.take(Rule::to).map(landmark)) {
            Some(object) => {
                self.agent(builder, party);
                builder.set_subject(self.noun_party(object, Need::MIGHT)?)
            }
            None => builder.set_subject(party.clone()),
        }
    }

    /// Where from, where to and where. The grammar may have hung these on the object.
    fn ends<'t>(
        &mut self,
        builder: &mut Builder<'t>,
        clause: &mut Clause<'t>,
        object: Option<Node<'t>>,
    ) -> Lowered<()> {
        let action = builder.event.action;
        let arrives = matches!(action, Action::Play | Action::Enter | Action::Move);
        let travels =
            arrives || action.ignores_zone() || matches!(action, Action::Put | Action::Attach | Action::Detach);
        let need = if matches!(action, Action::Attach | Action::Detach) { HOST } else { Need::LOCATION };
        if let Some(left) = clause.object.take_if(|_| matches!(clause.verb, Verb::Leave | Verb::Enter)) {
            builder.ends.push((left.span(), clause.verb == Verb::Leave));
            match left.rule() {
                Rule::zone if zone_of(left)? == Zone::Board => {}
                Rule::zone => return unsupported(left),
                _ => {
                    *(if clause.verb == Verb::Leave { &mut builder.event.from } else { &mut builder.event.to }) =
                        Some(Filter::Is { one_of: self.place(left)? })
                }
            }
        }
        let in_zone = |node: Node<'_>| node.is(Rule::at) && node.has(Rule::zones) && action == Action::Put;
        let to = clause.take_where(|node| travels && (node.is(Rule::to) && !node.has(Rule::or_from) || in_zone(node)));
        let to = to.or_else(|| {
            arrives.then(|| {
                if action == Action::Move { clause.take(Rule::at) } else { self.pull(clause, object, Rule::at) }
            })?
        });
        let from = travels
            .then(|| self.pull(clause, object, Rule::from).or_else(|| self.claim(landmark(to?), Rule::from)))
            .flatten();
        for (phrase, is_origin) in [(from, true), (to, false)] {
            let Some(phrase) = phrase else { continue };
            // A play is not told apart by where in a deck its card lay.
            if phrase.has(Rule::deck_end) && matches!(action, Action::Play | Action::Hide) {
                return unsupported(phrase);
            }
            let (place, owner) = self.event_place(phrase, need)?;
            let is_zone = !matches!(place, Some(Filter::Is { .. }));
            if action == Action::Move && is_zone || !is_origin && !is_zone && !arrives && action != Action::Attach {
                return unsupported(phrase);
            }
            builder.owner = builder.owner.take().or(owner);
            builder.ends.push((phrase.span(), is_origin));
            *(if is_origin { &mut builder.event.from } else { &mut builder.event.to }) = place;
        }
        if matches!(action, Action::Hide | Action::Reveal)
            && let Some(at) = self.pull(clause, object, Rule::at).or_else(|| clause.take(Rule::to))
        {
            builder.event.at = Some(self.place(landmark(at))?);
        }
        Ok(())
    }

    fn contest<'t>(
        &mut self,
        builder: &mut Builder<'t>,
        clause: &mut Clause<'t>,
        party: &Party<'t>,
        gap: Option<&Party<'t>>,
        action: Action,
    ) -> Lowered<()> {
        builder.event.action = action;
        let object = clause
            .object
            .take_if(|object| matches!(object.rule(), Rule::time | Rule::pronoun) || object.has(Rule::place_word))
            .filter(|object| !object.is(Rule::time));
        if clause.is_passive() {
            builder.event.at = Some(party.selector.clone());
            return Ok(());
        }
        let with = clause.take(Rule::with).map(landmark).or_else(|| {
            self.claim(object.filter(|place| party.is_player && !place.mentions("enemy"))?, Rule::occupied_by)
                .map(Node::first)
        });
        match (party.is_player, with) {
            (true, with) => {
                self.agent(builder, party);
                with.map(|units| self.noun_party(units, Need::on_board(Kinds::UNIT, "fight")))
                    .transpose()?
                    .map_or(Ok(()), |units| builder.set_subject(units))?;
            }
            (false, None) => {
                self.discourse.demands.push(Demand {
                    selector: party.selector.clone(),
                    words: party.words.clone(),
                    need: Need::new(Kinds::UNIT, "attack, defend, conquer or hold"),
                });
                builder.set_subject(party.clone())?;
            }
            (false, Some(with)) => return unsupported(with),
        }
        if let Some(object) = object {
            // What a battlefield "was" is how it was conquered.
            if action == Action::Conquer && (object.mentions("uncontrolled") || object.mentions("open")) {
                builder.event.manner = Some(Manner::Uncontrolled);
            }
            let mut place = self.place(object)?;
            if let (Selector::All { query }, Some(_)) = (&mut place, builder.event.manner) {
                query.filters.retain(|filter| !matches!(filter, Filter::Where { .. } | Filter::Status { .. }));
            }
            builder.event.at = Some(place)
                .filter(|place| *place != all(rift_ir1::Range::Locations, vec![of_type(CardType::Battlefield)]));
        }
        builder.event.at = builder.event.at.take().or_else(|| gap.map(|gap| gap.selector.clone()));
        if clause.take_where(|node| action == Action::Conquer && node.is(Rule::after) && node.says("attack")).is_some()
        {
            builder.event.manner = Some(Manner::Attack);
        }
        Ok(())
    }

    /// "A showdown begins here", "a combat where you are the attacker ends in a tie".
    fn passing<'t>(&mut self, builder: &mut Builder<'t>, clause: &mut Clause<'t>, stretch: Node<'t>) -> Lowered<()> {
        let time = self.time(stretch.first())?;
        let is_tie = time.period == Period::Combat && clause.verb == Verb::End && clause.take(Rule::tie).is_some();
        builder.event.action = match clause.verb {
            Verb::End if is_tie => Action::Tie,
            Verb::Begin => Action::Start { period: time.period },
            Verb::End => Action::End { period: time.period },
            _ => return unsupported(clause.word),
        };
        builder.event.by = match stretch.child(Rule::fact_of_role) {
            Some(role) if !is_tie => return unsupported(role),
            Some(_) => Some(Selector::You),
            None => time.of,
        };
        if let Some(fighter) = stretch.child(Rule::fought_in) {
            if builder.event.action != (Action::End { period: Period::Combat }) {
                return unsupported(fighter);
            }
            builder.set_subject(self.noun_party(fighter.first(), Need::MIGHT)?)?;
        }
        builder.event.at = stretch.child(Rule::at).map(|at| self.place(landmark(at))).transpose()?;
        Ok(())
    }
}

/// The event of spending a buff happens to the unit that had it.
fn buffed_units(buffs: Option<Selector>) -> Result<Option<Selector>, ()> {
    let Some(Selector::All { query }) = buffs else { return Err(()) };
    match &query.filters[..] {
        [] | [Filter::Has { link: Link::Controller, one_of: Selector::You }] => Ok(None),
        [Filter::Has { link: Link::Host, one_of: host }] => Ok(Some(host.clone())),
        _ => Err(()),
    }
}
