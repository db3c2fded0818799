//! What stands after "for each" or "the number of".

use super::{literal, stat_measured};
use crate::prelude::*;

impl Lowerer<'_> {
    pub fn count_all(&mut self, countables: &[Countable]) -> Lowered<Amount> {
        Ok(sum(countables.iter().map(|countable| self.countable(countable)).collect::<Lowered<_>>()?))
    }

    pub fn countable(&mut self, countable: &Countable) -> Lowered<Amount> {
        let stance = if self.context.stance == Stance::Test { self.context.counted_in } else { self.context.stance };
        self.within(|context| context.counted_in = stance, |this| this.count(countable))
    }

    fn count(&mut self, Countable { span, kind }: &Countable) -> Lowered<Amount> {
        let span = *span;
        Ok(match kind {
            CountableKind::Things(noun) => {
                let mut noun = noun.clone();
                match noun.take_restriction(|it| *it == RestrictionKind::BeyondFirst) {
                    Some(beyond) => difference(count(self.all_counted(&noun, beyond.span)?), 1.into()),
                    None if noun.bare_kinds().is_some() && self.is_about_cards_shown(&noun) => {
                        let things = quote(noun.span);
                        return ambiguous(
                            noun.span,
                            &[format!("{things} ... this way"), format!("{things} on the board")],
                        );
                    }
                    None => how_many(self.tested(&noun, Need::ANY)?, self.setting.vocabulary),
                }
            }
            CountableKind::Batch { size, of } => match (literal(span, *size)?, self.count(of)?) {
                (0, _) => return unsupported(span),
                (1, each) => each,
                (by, each) => Amount::Quotient { of: Box::new(each), by, rounds_up: false },
            },
            CountableKind::Tags { among, names } => {
                let among = Box::new(self.tested(among, Need::OBJECT)?);
                Amount::Variety { aspect: Aspect::Tag, among, only: self.listed_tags(span, None, names)? }
            }
            CountableKind::Coins(side) => self.coins_showing(span, *side)?,
            CountableKind::Dice(showing) => self.dice_showing(span, showing)?,
            CountableKind::Variety { aspect, among } => self.variety(*aspect, among)?,
            CountableKind::Times(clause) => self.times_this_turn((**clause).clone())?,
            CountableKind::CostUnits { currency, of } => {
                let stat = if *currency == Currency::Energy { Stat::Energy } else { Stat::Power };
                stat_of(stat, self.things(of, Need::bearer(Some(stat)))?)
            }
            CountableKind::Measured { unit, clause: Some(clause) } => {
                self.measured_by(span, *unit, (**clause).clone())?
            }
            CountableKind::Marked { unit: Unit::Damage, on } => stat_of(Stat::Damage, self.things(on, Need::MIGHT)?),
            CountableKind::Measured { unit: _, clause: None } | CountableKind::Marked { .. } => {
                return unsupported(span);
            }
            CountableKind::Counters(counted) => self.counter_count(span, counted)?,
            CountableKind::Passive(clause) => {
                let mut description = Description::new(Kinds::OBJECT, Quantifier::Every, Number::Many);
                self.in_stance(Stance::Test, |this| this.participle((**clause).clone(), &mut description))?;
                count(all(description.among.map_or_else(|| unsupported(span), Ok)?, description.filters))
            }
        })
    }

    /// Whether a bare "each unit" or "each spell" comes straight after cards were shown or discarded.
    fn is_about_cards_shown(&self, noun: &Noun) -> bool {
        let last = self
            .discourse
            .deeds
            .iter()
            .rfind(|deed| deed.reach.contains(noun.span.start) && deed.item.result.is_some());
        noun.determiner().is_none_or(|it| *it == Determiner::Each)
            && noun.phrase().is_some_and(|it| it.owner.is_none())
            && matches!(noun.bare_kinds(), Some([Kind::Unit | Kind::Spell | Kind::Gear]))
            && last.is_some_and(|deed| matches!(deed.item.verb, Verb::Reveal | Verb::Look | Verb::Burn | Verb::Discard))
    }

    /// What "beyond the first" counts. With no more said, it is the things that the taxed event happens to.
    fn all_counted(&mut self, noun: &Noun, beyond: Span) -> Lowered<Selector> {
        match (noun.bare_kinds(), self.context.replaced) {
            (Some(_), Some(event)) => Ok(bound(event.subject)),
            (Some(_), None) => unsupported(beyond),
            (None, _) => self.tested(noun, Need::ANY),
        }
    }

    pub fn variety(&mut self, aspect: Aspect, among: &Noun) -> Lowered<Amount> {
        Ok(Amount::Variety { aspect, among: Box::new(self.tested(among, Need::OBJECT)?), only: Vec::new() })
    }

    /// The tags that a list names here, or else those of the last list.
    pub fn listed_tags(&mut self, span: Span, count: Option<Figure>, names: &[Name]) -> Lowered<Vec<Name>> {
        if !names.is_empty() {
            self.discourse.tags = names.to_vec();
        }
        let tags = &self.discourse.tags;
        match count.map(|count| literal(span, count)).transpose()? {
            _ if tags.is_empty() => fail(ProblemKind::NoReferent, span, "no list of tags goes with this"),
            Some(stated) if stated as usize != tags.len() => {
                fail(ProblemKind::NoReferent, span, format!("the list has {} tags", tags.len()))
            }
            _ => Ok(tags.clone()),
        }
    }

    /// "The XP you've gained this turn", "the damage dealt to me this turn", "the excess damage you assigned".
    pub(super) fn total(&mut self, measure: &Measure, mut clause: Clause) -> Lowered<Amount> {
        let amount = match (&measure.qualifiers[..], clause.subject.is_some()) {
            _ if clause.mood.is_negated || clause.mood.modal.is_some() => return unsupported(clause.span),
            ([Qualifier::Excess], true)
                if clause.main_verb() == Verb::Assign
                    && self.discourse.awaited.iter().any(|it| it.action == Action::Conquer) =>
            {
                stat_of(Stat::ExcessDamage, self.party(&clause)?.things)
            }
            ([], true) => return self.measured_by(measure.span, measure.unit, clause),
            (_, false)
                if measure.unit == Unit::Damage
                    && let Some(since) = clause.take_date() =>
            {
                let kind = TermKind::Damage { is_yours: false, measure: Box::new(measure.clone()), to: None };
                clause.subject = Some(Term { span: measure.span, kind });
                let party = self.party(&clause)?;
                let [event] = <[_; 1]>::try_from(self.patterns(&mut clause, &party, None, None)?)
                    .or_else(|_| unsupported(measure.span))?;
                Amount::Tally { event: Box::new(dated(event, Some(since))) }
            }
            _ => return unsupported(measure.span),
        };
        clause.finish().map(|()| amount)
    }

    /// "Point you scored this turn", "XP you have", "Energy you spent this way".
    fn measured_by(&mut self, span: Span, unit: Unit, mut clause: Clause) -> Lowered<Amount> {
        let party = self.party(&clause)?;
        let amount = match clause.main_verb() {
            _ if clause.mood.is_negated || clause.mood.modal.is_some() => return unsupported(span),
            Verb::Have if !clause.is_past() => stat_of(stat_measured(span, unit)?, party.things),
            _ if let Some(since) = clause.take_date() => {
                let measure = Measure { span, share: None, qualifiers: Vec::new(), unit, symbols: None, pending: None };
                clause.object = Some(Term { span, kind: TermKind::Measure(Box::new(measure)) });
                let [event] = <[_; 1]>::try_from(self.patterns(&mut clause, &party, None, None)?)
                    .or_else(|_| unsupported(span))?;
                Amount::Tally { event: Box::new(dated(event, Some(since))) }
            }
            Verb::Spend if unit == Unit::Energy && take!(clause, AdjunctKind::ForThis).is_some() => {
                stat_of(Stat::EnergySpent, Selector::This)
            }
            verb => {
                clause.take_adverb(Adverb::ThisWay);
                self.that_much(clause.span, Some(unit), Some(verb))?
            }
        };
        clause.finish().map(|()| amount)
    }
}

/// How many things there are. Things that have changed zones since are new objects (124), so "cards you've played
/// this turn" counts the plays.
pub fn how_many(things: Selector, vocabulary: &crate::Vocabulary) -> Amount {
    let Selector::All { mut query } = things.clone() else { return count(things) };
    let change_of_zone = |filter: &Filter| {
        let Filter::Where { var, condition } = filter else { return None };
        let event = condition.as_happened().filter(|event| event.subject == Some(bound(*var)))?;
        let removes = |verb| vocabulary.action(verb).is_some_and(|it| crate::instruction::removes_its_object(&it.text));
        (matches!(event.action, Action::Own { verb } if removes(verb))
            || event.action.ignores_zone()
            || event.action.facts().changes.contains(Changes::ZONE))
        .then(|| Box::new(event.clone()))
    };
    let is_present = matches!(&query.among, Range::Zones { zones } if !zones.iter().any(|zone| matches!(zone, Zone::Board | Zone::Chain)));
    let found = query.filters.iter().enumerate().find_map(|(index, filter)| Some((index, change_of_zone(filter)?)));
    let Some((index, mut event)) = found.filter(|_| !is_present) else { return count(things) };
    query.filters.remove(index);
    event.subject = Some(Selector::All { query });
    Amount::Times { event }
}
