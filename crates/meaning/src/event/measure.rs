//! Events whose object is an amount: damage, points, XP and resources.

use super::Draft;
use crate::prelude::*;

impl Lowerer<'_> {
    pub(super) fn measured(&mut self, draft: &mut Draft, clause: &mut Clause, party: &Party) -> Lowered<()> {
        let object = clause.need_object()?;
        let (unit, amount) = match &object.kind {
            TermKind::Measure(measure) if measure.symbols.is_none() && measure.pending.is_none() => {
                (measure.unit, self.threshold(measure)?)
            }
            _ => match <[_; 1]>::try_from(self.term_limits(None, &object)?) {
                Ok([(stat, mut is)]) => {
                    if matches!(object.kind, TermKind::Price(_)) {
                        is.relation = Relation::AtLeast;
                    }
                    (if stat == Stat::Energy { Unit::Energy } else { Unit::Power }, Some(is))
                }
                Err(_) => return unsupported(object.span),
            },
        };
        let verb = clause.main_verb();
        draft.event.action = match (verb, unit) {
            (Verb::Deal | Verb::Take, Unit::Damage) => Action::Deal,
            (Verb::Prevent, Unit::Damage) => Action::Prevent,
            (Verb::Gain | Verb::Score, Unit::Points) => Action::GAIN_POINTS,
            (Verb::Lose, Unit::Points) => Action::LOSE_POINTS,
            (Verb::Gain, Unit::Xp) => Action::GAIN_XP,
            (Verb::Spend | Verb::Pay, Unit::Xp) => Action::SPEND_XP,
            (Verb::Spend | Verb::Pay, Unit::Energy) => Action::PAY_ENERGY,
            (Verb::Spend | Verb::Pay, Unit::Power) => Action::PAY_POWER,
            (Verb::Add, Unit::Resources) if amount.is_none() => Action::Add,
            _ => return unsupported(object.span),
        };
        draft.event.amount = amount;
        if let Some(scoring) = take!(clause, AdjunctKind::From(Term { kind: TermKind::Scoring(scoring), .. }) if unit == Unit::Points => scoring)
        {
            draft.event.manner = Some(if scoring == ast::Scoring::Holding { Manner::Hold } else { Manner::Conquer });
        }
        if let Some(bought) =
            take!(clause, AdjunctKind::Purpose(bought) if matches!(unit, Unit::Energy | Unit::Power) => bought)
        {
            draft.event.with = Some(self.tested(&bought, Need::OBJECT)?.sorted()?);
        }
        match &object.kind {
            TermKind::Measure(measure) if unit == Unit::Damage => self.damage_kind(&mut draft.event, measure)?,
            TermKind::Measure(measure) if !measure.qualifiers.is_empty() => return unsupported(measure.span),
            _ if !party.is_player && verb != Verb::Add => return unsupported(party.span),
            _ => return self.agent(draft, party),
        }
        if verb == Verb::Take || clause.is_passive() {
            self.set_subject(draft, party.clone())?;
            if let Some(source) = take!(clause, AdjunctKind::From(source) if draft.event.with.is_none() => source) {
                draft.event.with = Some(self.tested(source.noun()?, Need::OBJECT)?.sorted()?);
            }
            return Ok(());
        }
        // A second source would hide the first.
        if !party.is_player && draft.event.with.is_some() {
            return unsupported(clause.span);
        }
        self.agent(draft, party)?;
        self.victim(draft, take!(clause, AdjunctKind::To(to) => to))
    }

    /// An event with the damage as its subject: "damage would be dealt to me", "your damage is prevented".
    pub(super) fn damage_event(
        &mut self,
        draft: &mut Draft,
        clause: &mut Clause,
        by: Option<Players>,
        measure: &Measure,
        to: Option<Term>,
    ) -> Lowered<()> {
        draft.event.action = match clause.main_verb() {
            Verb::Deal if measure.pending.is_none() => Action::Deal,
            Verb::Prevent => Action::Prevent,
            _ => return unsupported(clause.span),
        };
        (draft.event.by, draft.event.amount) = (by, self.threshold(measure)?);
        self.damage_kind(&mut draft.event, measure)?;
        // "Damage that your spells would deal to units".
        if let Some(mut dealt) = measure.pending.clone() {
            let source = dealt
                .subject
                .take()
                .filter(|_| !dealt.is_passive())
                .or_else(|| take!(dealt, AdjunctKind::By(source) => source));
            if dealt.main_verb() != Verb::Deal
                || dealt.mood.is_negated
                || source.is_some() && (draft.event.with.is_some() || draft.event.by.is_some())
            {
                return unsupported(dealt.span);
            }
            match source.as_ref().map(Term::noun).transpose()? {
                Some(players) if players.names_players() => {
                    draft.event.by = Some(self.tested(players, Need::PLAYER)?.sorted()?)
                }
                Some(source) => draft.event.with = Some(self.tested(source, Need::OBJECT)?.sorted()?),
                None => {}
            }
            clause.adjuncts.append(&mut dealt.adjuncts);
            dealt.finish()?;
        }
        self.victim(draft, to.or_else(|| take!(clause, AdjunctKind::To(to) => to)))
    }

    fn victim(&mut self, draft: &mut Draft, to: Option<Term>) -> Lowered<()> {
        let Some(to) = to else { return Ok(()) };
        let victim = self.object_party(to.noun()?, Need::DAMAGED)?;
        self.set_subject(draft, victim)
    }

    /// "Combat damage", "spell and ability damage".
    pub fn damage_kind(&mut self, event: &mut EventPattern, measure: &Measure) -> Lowered<()> {
        let from = |filter| all(in_zone(Zone::Chain), vec![filter]).sorted().map(Some);
        let spell = of_type(CardType::Spell);
        match measure.qualifiers.iter().filter(|it| **it != Qualifier::Additional).collect::<Vec<_>>()[..] {
            [] => {}
            [Qualifier::Combat] => event.manner = Some(Manner::InCombat),
            [Qualifier::NonCombat] => event.manner = Some(Manner::ByEffect),
            [Qualifier::Spell, Qualifier::Ability] => event.with = from(any_filter(vec![spell, Filter::Ability]))?,
            [Qualifier::Spell] => event.with = from(spell)?,
            [Qualifier::Ability] => event.with = from(Filter::Ability)?,
            _ => return unsupported(measure.span),
        }
        Ok(())
    }

    /// What the amount in a measure has to be, if more than some.
    pub fn threshold(&mut self, measure: &Measure) -> Lowered<Option<Comparison>> {
        let test = match &measure.share {
            _ if measure.qualifiers.contains(&Qualifier::Additional) => return unsupported(measure.span),
            None | Some(Share::A | Share::Any) => None,
            Some(Share::All) if measure.unit == Unit::Damage => None,
            Some(Share::Quantity(quantity)) => self.quantifier(quantity)?.threshold(),
            Some(_) => return unsupported(measure.span),
        };
        Ok(test.filter(|test| *test != Comparison::at_least(1)))
    }
}
