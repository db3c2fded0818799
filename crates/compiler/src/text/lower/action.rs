//! Game actions (413-444), as instructions.

use rift_ir::{
    Amount, Ballot, Binding, Change, Choice, Condition, Duration, Effect, Filter, Quantity, Query, Range, Role,
    Selector, Timing, Zone,
};
use rift_syntax::text::{Node, Rule};

use super::clause::Clause;
use super::description::{aspect_of, domain_of, effect_action, name_of};
use super::event::{DAMAGED, transitive};
use super::place::{is_owners, landmark, zone_of};
use super::{Junction, Lowered, Lowerer, Stance, Verb, fail, part, unsupported};
use crate::text::ProblemKind;
use crate::text::build::*;
use crate::text::discourse::{Deed, Number, Placed, Rank, Seeks};
use crate::text::sort::{Holds, Kinds, Need};

/// What an instruction acts on.
fn objects_of(effect: &Effect) -> Option<&Selector> {
    use Effect::*;
    match effect {
        Draw { cards }
        | Discard { cards }
        | Burn { cards }
        | Recycle { cards }
        | Banish { cards }
        | Put { cards, .. }
        | Bury { cards }
        | Reveal { cards }
        | Look { cards }
        | Hide { cards, .. }
        | Attach { cards, .. }
        | Detach { cards }
        | Play { cards, .. } => Some(cards),
        Kill { objects }
        | Ready { objects }
        | Exhaust { objects }
        | Empower { objects }
        | Disempower { objects }
        | Replace { objects, .. }
        | Release { objects } => Some(objects),
        Stun { units }
        | Buff { units }
        | Heal { units }
        | Move { units, .. }
        | Recall { units }
        | Fight { units }
        | Swap { units, .. } => Some(units),
        Deal { to: things, .. }
        | Give { to: things, .. }
        | Split { among: things, .. }
        | Counter { items: things, .. }
        | Choose { what: things }
        | SpendBuff { buffs: things } => Some(things),
        Either { options } => options.first().and_then(objects_of),
        _ => None,
    }
}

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
                let excess = difference(count(own_hand()), super::amount::figure(limit.first())?);
                let extent = super::noun::Extent {
                    quantifier: super::noun::Quantifier::Counted(None, excess),
                    ..super::noun::Extent::definite(own_hand(), Number::Many)
                };
                Effect::Discard { cards: self.select(limit, extent)? }
            }
            (Verb::Draw, _) => Effect::Draw { cards: self.off_the_top(clause)? },
            (Verb::Burn, _) => Effect::Burn { cards: self.off_the_top(clause)? },
            (Verb::Predict, _) if clause.object.is_none() => Effect::Predict { count: 1.into() },
            (Verb::Predict, _) => Effect::Predict { count: self.stated_amount(clause)? },
            (Verb::Channel, _) => {
                Effect::Channel { count: self.how_many(clause, "rune")?, status: super::play::arrival_status(clause)? }
            }
            (Verb::Deal | Verb::Split, _) => self.deal(clause, None)?,
            (Verb::Move, _) => self.movement(clause)?,
            (Verb::Put, _) => self.put(clause)?,
            (Verb::Play, _) => self.play(clause)?,
            (Verb::Choose | Verb::Name, _) => self.choose(clause)?,
            (Verb::Gain | Verb::Score, Some("point")) => Effect::GainPoints { amount: self.stated_amount(clause)? },
            (Verb::Lose, Some("point")) => Effect::LosePoints { amount: self.stated_amount(clause)? },
            (Verb::Gain, Some("xp")) => Effect::GainXp { amount: self.stated_amount(clause)? },
            (Verb::Spend | Verb::Pay | Verb::Lose, Some("xp")) => {
                Effect::SpendXp { amount: self.stated_amount(clause)? }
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

    /// Binds what an instruction does, for later words to refer to. What nothing refers to is dropped again.
    pub(super) fn record(&mut self, clause: &Clause<'_>, effect: Effect) -> Lowered<Effect> {
        let words = clause.node.span();
        let objects = objects_of(&effect).cloned();
        let made = match &effect {
            Effect::PlayToken { token, .. } | Effect::Create { token, .. } => {
                self.names.vocabulary.token(*token).map(|token| Kinds::of_types(&token.types))
            }
            Effect::Channel { .. } => Some(Kinds::RUNE),
            _ => None,
        };
        let subject =
            self.var(clause.node, objects.clone().map_or(Holds::Kinds(made.unwrap_or(Kinds::PLAYER)), Holds::Like))?;
        let player = self.var(clause.node, Holds::Kinds(Kinds::PLAYER))?;
        let mut binds =
            vec![Binding { role: Role::Subject, var: subject }, Binding { role: Role::Player, var: player }];
        let number = match (&effect, &objects) {
            (Effect::PlayToken { count, .. } | Effect::Channel { count, .. }, _) => {
                if *count == 1.into() {
                    Number::One
                } else {
                    Number::Many
                }
            }
            (_, Some(Selector::Top { count, of, .. }))
                if **count == 1.into() && !matches!(**of, Selector::All { .. }) =>
            {
                Number::One
            }
            (_, Some(Selector::Chosen { choice })) if matches!(&choice.quantity, Quantity::Exactly { count } | Quantity::UpTo { count } if *count == 1.into()) => {
                Number::One
            }
            (_, Some(Selector::All { .. })) if clause.node.mentions("legend") || clause.node.mentions("champion") => {
                Number::Either
            }
            (_, Some(Selector::Bound { .. } | Selector::This | Selector::Grantor)) => Number::One,
            _ => Number::Many,
        };
        self.mention_result(clause, &effect, bound(subject), number);
        if matches!(
            effect,
            Effect::Deal { .. }
                | Effect::Split { .. }
                | Effect::GainPoints { .. }
                | Effect::LosePoints { .. }
                | Effect::GainXp { .. }
                | Effect::SpendXp { .. }
        ) {
            let amount = self.var(clause.node, Holds::Kinds(Kinds::all()))?;
            binds.push(Binding { role: Role::Amount, var: amount });
            if !clause.node.mentions("any") {
                self.discourse.amounts.push(Placed::after(words.clone(), Amount::Bound { var: amount }));
            }
        } else if number == Number::Many && objects.is_some() {
            self.discourse.amounts.push(Placed::after(words.clone(), count(bound(subject))));
        }
        if let Effect::Move { units: Selector::Chosen { choice }, .. } = &effect
            && let Some(Filter::At { location }) =
                choice.query.filters.iter().find(|filter| matches!(filter, Filter::At { .. }))
        {
            let origin = self.var_like(clause.node, location)?;
            binds.push(Binding { role: Role::Origin, var: origin });
            self.discourse.mentions.iter_mut().filter(|mention| words.contains(&mention.words.start)).for_each(
                |mention| {
                    if [location_of(bound(choice.var)), battlefield_of(bound(choice.var))]
                        .contains(&mention.item.selector)
                    {
                        mention.item.selector = bound(origin);
                    }
                },
            );
        }
        let objects = match &effect {
            Effect::Choose { what } => again(what),
            Effect::Name { var, .. } => bound(*var),
            _ => bound(subject),
        };
        let verb = if matches!(effect, Effect::Name { .. }) { Verb::Name } else { clause.verb };
        let deed =
            Deed { verb, objects, doers: bound(player), done: Some(Condition::Did { var: subject }), lasting: false };
        self.discourse.deeds.push(Placed::after(words, deed));
        Ok(Effect::Record { effect: Box::new(effect), binds })
    }

    /// Lets later words speak of what an instruction acted on, where no choice already names it.
    fn mention_result(&mut self, clause: &Clause<'_>, effect: &Effect, result: Selector, number: Number) {
        let words = clause.node.span();
        let after_verb = clause.word.span().end.max(words.start);
        match (effect, objects_of(effect)) {
            (
                Effect::Reveal { .. } | Effect::Look { .. },
                Some(things @ (Selector::All { .. } | Selector::Top { .. } | Selector::TopUntil { .. })),
            ) => {
                self.mention(words.clone(), result.clone(), number, Rank::Pool);
                if let Selector::TopUntil { filters, .. } = things {
                    self.mention(words, all(within(result), filters.clone()), Number::One, Rank::Fresh);
                }
            }
            (Effect::Draw { .. } | Effect::Channel { .. }, None | Some(Selector::Top { .. })) => {
                self.mention(words, result, number, Rank::Weak)
            }
            (Effect::PlayToken { .. }, _) => self.mention(words, result, number, Rank::Topic),
            // "Ready all friendly units. They get ..." speaks of those that were ready already, too.
            (
                Effect::Ready { .. }
                | Effect::Exhaust { .. }
                | Effect::Heal { .. }
                | Effect::Stun { .. }
                | Effect::Buff { .. }
                | Effect::Empower { .. }
                | Effect::Disempower { .. },
                Some(things @ Selector::All { query }),
            ) if !rift_ir::Walk::contains_node(query, |node| {
                matches!(
                    node,
                    rift_ir::Node::Filter(Filter::Status { .. } | Filter::Stat { .. } | Filter::Where { .. })
                )
            }) =>
            {
                self.mention_in(words.end..usize::MAX, after_verb..words.end, again(things), number);
            }
            (_, Some(Selector::All { query })) if !matches!(query.among, Range::Within { .. }) => {
                self.mention_in(words.end..usize::MAX, after_verb..words.end, result, number);
            }
            (_, Some(things @ Selector::All { .. })) => {
                self.mention(after_verb..words.end, again(things), number, Rank::Fresh)
            }
            (_, Some(Selector::Top { .. })) => self.mention(words, result, number, Rank::Pool),
            _ => {}
        }
        if matches!(
            effect,
            Effect::Kill { .. }
                | Effect::Banish { .. }
                | Effect::Recycle { .. }
                | Effect::Discard { .. }
                | Effect::Put { .. }
        ) {
            let own = self
                .discourse
                .mentions
                .iter_mut()
                .filter(|mention| mention.words.start >= after_verb && mention.words.end <= clause.node.span().end);
            own.filter(|mention| {
                mention.item.rank == Rank::Fresh && matches!(mention.item.selector, Selector::Bound { .. })
            })
            .for_each(|mention| mention.item.rank = Rank::Departed);
        }
    }

    /// The object of a transitive verb.
    pub(super) fn acted_on(&mut self, clause: &mut Clause<'_>) -> Lowered<Selector> {
        let need = transitive(clause.verb).map_or(Need::OBJECT, |(_, need)| need);
        let object = clause.need_object()?;
        if object.is(Rule::zone) || object.is(Rule::zone_pair) {
            let (among, filters) = self.zones(object)?;
            return Ok(all(among, filters));
        }
        if clause.verb == Verb::Detach {
            clause.rest.extend(self.claim(object, Rule::from));
        }
        if let Some(until) = clause.take_where(|node| clause_is_until(node) && object.find(Rule::deck_end).is_some()) {
            return self.top_until(object, until.first());
        }
        if let (Rule::phrase, Some(equal_to)) = (object.rule(), clause.peek(Rule::equal_to)) {
            clause.take(Rule::equal_to);
            let mut extent = self.extent(object, need)?;
            if extent.quantifier != super::noun::Quantifier::Bare {
                return unsupported(equal_to);
            }
            extent.quantifier = super::noun::Quantifier::Counted(None, self.amount(equal_to)?);
            return self.select(object, extent);
        }
        if object.is(Rule::portion) && clause.has(Rule::for_each) {
            let mut extent = self.extent(object, need)?;
            if let super::noun::Quantifier::Counted(_, count) = &mut extent.quantifier {
                *count = self.scaled(Some(count.clone()), clause)?;
            }
            return self.in_stance(Stance::Plain, |this| this.select(object, extent));
        }
        let mut things = self.things(object, need)?;
        if let (Verb::Discard, Selector::Chosen { choice }) = (clause.verb, &mut things) {
            choice
                .query
                .filters
                .iter_mut()
                .filter(|filter| **filter == Filter::OwnedBy { player: Selector::You })
                .for_each(|filter| *filter = Filter::OwnedBy { player: Selector::Performer });
        }
        // A tie recalls the units of that combat alone (740.3.a).
        if let (Verb::Recall, Some(tie), Selector::All { .. }) = (
            clause.verb,
            self.occasion.filter(|_| self.source[..clause.node.span().start].trim_end().ends_with("tie,")),
            &things,
        ) {
            things = restrict(things, vec![Filter::At { location: bound(tie.location) }]);
        }
        clause.take_word("now");
        match clause.take(Rule::from) {
            Some(from) => self.coming_from(things, from),
            None => Ok(things),
        }
    }

    /// A "from" that stands apart from its noun: "return me from your trash", "put a unit into your hand from ...".
    fn coming_from(&mut self, things: Selector, from: Node<'_>) -> Lowered<Selector> {
        let source = landmark(from);
        let zones = match source.rule() {
            Rule::zones => source,
            _ if source.has(Rule::place_word) || matches!(source.rule(), Rule::here | Rule::there) => {
                return Ok(restrict(
                    things,
                    vec![Filter::At { location: self.in_stance(Stance::Test, |this| this.place(source))? }],
                ));
            }
            _ => {
                return Ok(restrict(
                    things,
                    vec![Filter::AttachedTo {
                        host: self.things(source, Need::new(Kinds::UNIT, "have a card attached"))?,
                    }],
                ));
            }
        };
        let (among, filters) = self.in_stance(Stance::Test, |this| this.zones(zones))?;
        Ok(match (things, among) {
            (Selector::This, Range::Zones { zones }) if zones.len() == 1 => {
                self.zone = Some(zones[0]).filter(|zone| *zone != Zone::Board);
                Selector::This
            }
            (Selector::Chosen { mut choice }, Range::Zones { zones }) => {
                if zones.iter().any(|zone| !zone.is_public()) {
                    choice.timing = Timing::Plain;
                }
                choice.query.filters.retain(|filter| *filter != Filter::OwnedBy { player: Selector::Performer });
                choice.query.filters.extend(filters);
                choice.query.among = Range::Zones { zones };
                Selector::Chosen { choice }
            }
            (Selector::All { query }, among) => all(among, query.filters.into_iter().chain(filters).collect()),
            (things, Range::Zones { zones }) => {
                restrict(things, vec![any_filter(zones.into_iter().map(|zone| Filter::In { zone }).collect())])
            }
            _ => return unsupported(from),
        })
    }

    /// "Cards from the top of your Main Deck until you reveal a unit".
    fn top_until(&mut self, cards: Node<'_>, fact: Node<'_>) -> Lowered<Selector> {
        let end = cards
            .find(Rule::deck_end)
            .filter(|end| !end.says("bottom") && cards.children().count() == 2 && cards.word() == "card");
        let (_, of) = self.deck(end.map_or_else(|| unsupported(cards), Ok)?.first())?;
        let mut until = Clause::new(fact)?;
        let found = if until.is_passive() {
            until.subject.map_or_else(|| unsupported(fact), Ok)?
        } else {
            until.need_object()?
        };
        let Selector::All { query } = self.tested(found, Need::new(Kinds::CARD, "be in a deck"))? else {
            return unsupported(found);
        };
        until.finish().map(|()| Selector::TopUntil { filters: query.filters, of: Box::new(of) })
    }

    /// How many cards or runes an object states: "2", "a card", "that many cards", "runes equal to ...".
    pub(super) fn how_many(&mut self, clause: &mut Clause<'_>, noun: &str) -> Lowered<Amount> {
        let Some(phrase) = clause.take_object(Rule::phrase) else { return self.stated_amount(clause) };
        let is_plain = phrase.last().tokens().len() == 1
            && phrase.last().word() == noun
            && phrase.all(Rule::adjective).all(|adjective| adjective.word() == "additional");
        let stated = match phrase.child(Rule::determiner) {
            _ if !is_plain => return unsupported(phrase),
            Some(determiner) if determiner.has(Rule::quantity) => Some(self.amount(determiner.first())?),
            Some(determiner) if matches!(determiner.word(), "a" | "another") => Some(1.into()),
            Some(determiner) => return unsupported(determiner),
            None => None,
        };
        self.scaled(stated, clause)
    }

    /// What is drawn or burned: a number of cards from the top, or cards that the text has shown.
    fn off_the_top(&mut self, clause: &mut Clause<'_>) -> Lowered<Selector> {
        let Some(object) = clause.object else { return Err(clause.lacks("how many")) };
        let has_pool = self
            .discourse
            .mentions
            .iter()
            .any(|mention| mention.item.rank == Rank::Pool && mention.reach.contains(&object.span().start));
        let is_number = match object.rule() {
            Rule::portion => object.children().count() == 1 && !(object.word() == "one" && has_pool),
            Rule::phrase => {
                object.last().is(Rule::kind)
                    && object.last().word() == "card"
                    && !matches!(object.word(), "the" | "those")
                    && (object.word() != "that" || object.mentions("many"))
            }
            rule => rule == Rule::amount,
        };
        if is_number { Ok(top(self.how_many(clause, "card")?, Selector::Performer)) } else { self.acted_on(clause) }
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
                Ok(Effect::Fight { units: units.clone() })
            } else {
                unsupported(might)
            };
        }
        if let Some(split) = clause.take(Rule::split) {
            let amount = self.stated_amount(clause)?;
            let mut extent = self.extent(landmark(split), DAMAGED)?;
            if extent.quantifier == super::noun::Quantifier::Bare {
                extent.quantifier = super::noun::Quantifier::AnyNumber;
            }
            return Ok(Effect::Split { source, amount, among: self.select(landmark(split), extent)? });
        }
        if self.is_restating && !clause.has(Rule::to) {
            let to = self.referent(clause.word, Seeks::It(DAMAGED))?;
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

    fn movement(&mut self, clause: &mut Clause<'_>) -> Lowered<Effect> {
        let object = clause.object.ok_or_else(|| clause.lacks("what"))?;
        if object.word() == "each"
            && object.is(Rule::pronoun)
            && clause.peek(Rule::to).is_some_and(|to| to.mentions("other") && to.last_token().word == "location")
        {
            (clause.object, _) = (None, clause.take(Rule::to));
            let pair = [self.referent(object, Seeks::OfPair(0))?, self.referent(object, Seeks::OfPair(1))?];
            let trade =
                |from: usize| Effect::Move { units: pair[from].clone(), to: location_of(pair[1 - from].clone()) };
            return Ok(Effect::Together { effects: vec![trade(0), trade(1)] });
        }
        if clause.take_where(|to| to.has(Rule::each_other) && to.mentions("location")).is_some() {
            let Selector::Union { of } = self.acted_on(clause)? else { return unsupported(object) };
            let [first, second] = &of[..] else { return unsupported(object) };
            let trade = |units: &Selector, other| Effect::Move { units: units.clone(), to: location_of(again(other)) };
            return Ok(Effect::Together { effects: vec![trade(first, second), trade(second, first)] });
        }
        // With no "to", a last "here" or "there" is the destination.
        let is_adverb = |node: Node<'_>| node.is(Rule::at) && matches!(node.word(), "here" | "there");
        let mut to = clause.take(Rule::to).or_else(|| clause.take_where(is_adverb));
        if to.is_none() && is_adverb(if object.is(Rule::partitive) { object.last().last() } else { object.last() }) {
            to = self.claim(object, Rule::at);
        }
        clause.rest.extend(to.and_then(|to| self.claim(landmark(to), Rule::from)));
        let units = self.acted_on(clause)?;
        self.move_to(clause, units, to)
    }

    /// Where units go. A destination that is left open is announced at finalization (355.4).
    pub(super) fn move_to(
        &mut self,
        clause: &mut Clause<'_>,
        units: Selector,
        to: Option<Node<'_>>,
    ) -> Lowered<Effect> {
        let moved = again(&units);
        let is_home = |place: Node<'_>| {
            let is_theirs = place.word() == "their" && self.performer.is_none();
            place.last_token().word == "base"
                && (place.tokens().len() == 1
                    || place.mentions("owner")
                    || place.tokens().len() == 2 && (place.word() == "its" || is_theirs))
        };
        let mut filters = match to.map(landmark) {
            Some(place) if to.is_some_and(|to| to.has(Rule::or_from)) && is_home(place) => {
                let var = self.var(place, Holds::Kinds(Kinds::LOCATION))?;
                let home = base_of(moved.clone());
                vec![any_filter(vec![
                    Filter::Is { one_of: home.clone() },
                    such_that(var, is(moved.clone(), vec![Filter::At { location: home }])),
                ])]
            }
            Some(place) if to.is_some_and(|to| to.has(Rule::or_from)) => return unsupported(place),
            Some(place) if is_home(place) => {
                self.mention(place.span(), base_of(moved.clone()), Number::One, Rank::Fresh);
                return Ok(Effect::Move { units, to: base_of(moved) });
            }
            Some(place) => match self.in_stance(Stance::Test, |this| this.place(place))? {
                Selector::All { query } if query.among == Range::Locations => query.filters,
                fixed => return Ok(Effect::Move { units, to: fixed }),
            },
            None if let Some(with) = clause.take(Rule::with) => {
                return Ok(Effect::Move { units, to: location_of(self.things(landmark(with), Need::MIGHT)?) });
            }
            None => Vec::new(),
        };
        filters.push(Filter::Destination { of: moved });
        let query = Query { among: Range::Locations, filters };
        let var = self.var_like(clause.node, &Selector::All { query: query.clone() })?;
        self.mention(to.map_or(clause.node.span(), Node::span), bound(var), Number::One, Rank::Fresh);
        let timing = if self.stance == Stance::Target { Timing::Announced } else { Timing::Plain };
        let choice = Choice { var, timing, quantity: Quantity::Exactly { count: 1.into() }, query, group: Vec::new() };
        Ok(Effect::Move { units, to: Selector::Chosen { choice: Box::new(choice) } })
    }

    /// "Return it to its owner's hand", "put them back", "put it on the top or bottom of your Main Deck".
    fn put(&mut self, clause: &mut Clause<'_>) -> Lowered<Effect> {
        let is_zone = |node: Node<'_>| node.is(Rule::at) && node.has(Rule::zones);
        let stated =
            clause.take(Rule::to).or_else(|| clause.take(Rule::deck_end_at)).or_else(|| clause.take_where(is_zone));
        let is_back = clause.take_word("back").is_some();
        let to = stated.or_else(|| {
            clause
                .object
                .filter(|object| !is_back && is_zone(object.last()))
                .and_then(|object| self.claim(object, Rule::at))
        });
        clause.take(Rule::any_order);
        let cards = self.acted_on(clause)?;
        let Some(to) = to.map(landmark) else {
            return if is_back { Ok(Effect::Put { cards, zone: Zone::Deck }) } else { Err(clause.lacks("where to")) };
        };
        let Some(words) =
            to.find(Rule::zone).filter(|_| matches!(to.rule(), Rule::zone | Rule::zones | Rule::deck_end))
        else {
            return unsupported(to);
        };
        if !is_owners(words) && words.word() != "your" {
            return fail(ProblemKind::WrongObject, words, "a card can only go to its owner's zones");
        }
        let zone = zone_of(words)?;
        if words.word() == "your" {
            self.mention_in(
                words.span().end..clause.node.span().end,
                words.span(),
                all(in_zone(zone), vec![Filter::OwnedBy { player: Selector::You }]),
                Number::Many,
            );
            self.discourse.mentions.last_mut().into_iter().for_each(|mention| mention.item.rank = Rank::Pool);
        }
        Ok(match (zone, to.says("top"), to.says("bottom")) {
            (Zone::Deck, true, true) => {
                either(vec![Effect::Put { cards: cards.clone(), zone }, Effect::Bury { cards: again(&cards) }])
            }
            (Zone::Deck, false, true) => Effect::Bury { cards },
            (Zone::Deck, true, false) | (Zone::Hand | Zone::Trash | Zone::ChampionZone, false, false) => {
                Effect::Put { cards, zone }
            }
            _ => return unsupported(to),
        })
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
                rift_ir::Aspect::Domain,
                object.children().map(|word| Ok(domain_of(word)?.word().into())).collect::<Lowered<_>>()?,
            ),
            Rule::named_aspect => (aspect_of(object), Vec::new()),
            _ if is_tag_list => (rift_ir::Aspect::Tag, super::items(object).map(name_of).collect::<Lowered<_>>()?),
            _ if clause.verb == Verb::Name
                && object.tokens().len() == 2
                && matches!(object.last_token().word, "card" | "spell" | "unit" | "gear") =>
            {
                (rift_ir::Aspect::Name, Vec::new())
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
        let is_anyones = !rift_ir::Walk::contains_node(&buffs, |node| {
            matches!(node, rift_ir::Node::Filter(Filter::AttachedTo { .. } | Filter::ControlledBy { .. }))
        });
        Ok(Effect::SpendBuff {
            buffs: restrict(
                buffs,
                is_anyones.then_some(Filter::ControlledBy { player: Selector::Performer }).into_iter().collect(),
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
            duration: self.duration_of(clause)?.unwrap_or(Duration::Indefinite),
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
            .map(|reducing| super::cost::resources(part(part(reducing, Rule::by)?, Rule::price)?))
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
        Ok(Effect::Swap { units: union(units), duration: self.duration_of(clause)?.unwrap_or(Duration::Indefinite) })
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
        Ok(Effect::Activate {
            effects: if kind.is(Rule::effect_of) { effect_action(kind.word()) } else { rift_ir::Action::Kill },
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
        let wearer =
            Selector::HostOf { of: Box::new(self.owner(to.first(), Need::new(Kinds::GEAR, "have effect text"))?) };
        let changes = vec![Change::Borrow { what: rift_ir::Borrowed::Text, from }];
        Ok(Effect::Give {
            to: wearer,
            each: None,
            changes,
            duration: self.duration_of(clause)?.unwrap_or(Duration::Indefinite),
        })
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

    /// "Draw until you have 3 cards in hand".
    fn draw_up_to(&mut self, clause: &mut Clause<'_>, fact: Node<'_>) -> Lowered<Effect> {
        clause.object.take_if(|cards| cards.tokens().len() == 1 && cards.word() == "card");
        let mut until = Clause::new(fact)?;
        let extent = self.counted(until.need_object()?, Need::OBJECT)?;
        let is_hand = matches!(&extent.selector, Selector::All { query } if query.among == in_zone(Zone::Hand) && query.filters.len() == 1);
        match extent.quantifier {
            super::noun::Quantifier::Counted(None, goal)
                if is_hand && until.verb == Verb::Have && matches!(fact.word(), "you" | "they") =>
            {
                until
                    .finish()
                    .map(|()| Effect::Draw { cards: top(difference(goal, count(own_hand())), Selector::Performer) })
            }
            _ => unsupported(fact),
        }
    }
}

fn clause_is_until(node: Node<'_>) -> bool {
    node.is(Rule::duration) && node.has(Rule::fact)
}

/// Options of which one is picked on resolution. A choice that later options share is made before them.
pub(super) fn either(mut options: Vec<Effect>) -> Effect {
    let shared = options.first().map(unrecorded).and_then(objects_of).filter(|things| chooses(things)).cloned();
    let Some(what) = shared
        .filter(|things| options[1..].iter().any(|option| objects_of(unrecorded(option)) == Some(&again(things))))
    else {
        return Effect::Either { options };
    };
    rift_ir::Walk::walk_mut(&mut options[0], &mut |node| {
        if let rift_ir::NodeMut::Selector(selector) = node
            && *selector == what
        {
            *selector = again(&what);
        }
        rift_ir::Next::Descend
    });
    sequence(vec![Effect::Choose { what }, Effect::Either { options }])
}

fn own_hand() -> Selector {
    all(in_zone(Zone::Hand), vec![Filter::OwnedBy { player: Selector::Performer }])
}
