//! Statements that alter damage, triggers, phases and keywords.

use crate::amount::is_relative;
use crate::prelude::*;

/// Whether things are said to deal or take other than the usual damage.
pub fn scales_damage(clause: &Clause) -> bool {
    let is_scaled = |damage: &Measure| {
        !damage.qualifiers.contains(&Qualifier::Bonus)
            && (damage.share == Some(Share::No) || clause.object.as_ref().is_some_and(is_relative))
    };
    matches!(clause.main_verb(), Verb::Deal | Verb::Take)
        && !clause.is_passive()
        && clause.subject.as_ref().is_some_and(|subject| !subject.as_noun().is_some_and(Noun::names_players))
        && clause.unit() == Some(Unit::Damage)
        && clause.measure().is_some_and(is_scaled)
}

impl Lowerer<'_> {
    /// Bonus Damage, prevention, skipping, and more of what abilities do.
    pub(super) fn rule_of_play(&mut self, clause: &mut Clause, party: &Party) -> Lowered<Ability> {
        let who = party.things.clone();
        let is_once_more = |it: &ast::Repetition| {
            it.relation.is_none()
                && matches!(it.count.as_ref().map(|it| &it.kind), Some(AmountKind::Figure(Figure::Literal(count))) if *count == 2 - i32::from(it.is_extra))
        };
        Ok(match clause.main_verb() {
            _ if scales_damage(clause) => self.scaled_damage(clause, who)?,
            Verb::Deal
                if clause.subject.is_some()
                    && clause.measure().is_some_and(|it| it.qualifiers.contains(&Qualifier::Bonus)) =>
            {
                let mut event = EventPattern::of(Action::Deal);
                match party.is_player {
                    _ if clause.is_passive() => event.subject = Some(who),
                    true => event.by = Some(who.sorted()?),
                    false => event.with = Some(who.sorted()?),
                }
                if let Some(to) = take!(clause, AdjunctKind::To(to) if event.subject.is_none() => to) {
                    event.subject = Some(self.tested(to.noun()?, Need::DAMAGED)?);
                }
                passive(Rule::Bonus { event: Box::new(event), amount: self.stated_amount(clause)? })
            }
            Verb::Prevent | Verb::Double | Verb::Reduce | Verb::Increase
                if clause.unit() == Some(Unit::Damage) && party.is_player =>
            {
                self.damage_rule(clause)?
            }
            Verb::Add if clause.object.as_ref().is_some_and(is_relative) => {
                let event = EventPattern { with: Some(who.sorted()?), ..EventPattern::of(Action::Add) };
                replacing(replacement(
                    vec![event],
                    Outcome::After { effect: Effect::Add { price: self.stated_price(clause)?, only: None } },
                ))
            }
            Verb::Trigger
                if self.kinds(&who) == Kinds::ABILITY
                    && take!(clause, AdjunctKind::Repetition(times) if is_once_more(times)).is_some() =>
            {
                passive(Rule::Bonus { event: Box::new(event_on(Action::Trigger, who)), amount: 1.into() })
            }
            Verb::Skip => replacing(replacement(vec![self.skipped(clause, who)?], Outcome::SKIP)),
            Verb::Ignore if let Some(keywords) = take!(clause, AdjunctKind::Gifts(keywords) => keywords) => {
                match keywords.sole() {
                    Some(Gift { kind: GiftKind::Keyword { keyword, argument: None }, .. })
                        if keyword.value.is_none() =>
                    {
                        self.ignored(clause, party, keyword.name)?
                    }
                    _ => return unsupported(keywords.span),
                }
            }
            _ => return unsupported(clause.span),
        })
    }

    /// "Takes 1 less damage from spells", "deals double damage to stunned units", "deals no combat damage".
    fn scaled_damage(&mut self, clause: &mut Clause, who: Selector) -> Lowered<Ability> {
        let measure = clause.measure().cloned().ok_or_else(|| clause.lacks("what"))?;
        let mut event = EventPattern::of(Action::Deal);
        self.damage_kind(&mut event, &measure)?;
        let (source, victim) = match clause.main_verb() {
            Verb::Take => (
                take!(clause, AdjunctKind::From(from) => from)
                    .map(|from| self.tested(from.noun()?, Need::OBJECT))
                    .transpose()?,
                Some(who),
            ),
            _ => (
                Some(who),
                take!(clause, AdjunctKind::To(to) => to)
                    .map(|to| self.tested(to.noun()?, Need::DAMAGED))
                    .transpose()?,
            ),
        };
        if source.is_some() && event.with.is_some() || measure.pending.is_some() {
            return unsupported(measure.span);
        }
        (event.with, event.subject) = (event.with.or(if_any(source)?), victim);
        if clause.object.take_if(|_| measure.share == Some(Share::No)).is_some() {
            return Ok(forbid(event));
        }
        let var = self.var(measure.span, Kinds::all())?;
        event.binds.push(Binding { role: Role::Amount, var });
        Ok(replacing(replacement(
            vec![event],
            Outcome::Resize { amount: self.resized(clause, Amount::Bound { var })? },
        )))
    }

    /// "Prevent the next 3 damage that would be dealt to it", "double all damage ...".
    fn damage_rule(&mut self, clause: &mut Clause) -> Lowered<Ability> {
        let measure =
            take_object!(clause, TermKind::Measure(measure) => *measure).ok_or_else(|| clause.lacks("what"))?;
        let var = self.var(measure.span, Kinds::all())?;
        let mut event =
            EventPattern { binds: vec![Binding { role: Role::Amount, var }], ..EventPattern::of(Action::Deal) };
        self.damage_kind(&mut event, &measure)?;
        let mut dealt =
            measure.pending.clone().unwrap_or_else(|| Clause { subject: None, adjuncts: Vec::new(), ..clause.clone() });
        if measure.pending.is_some() && (!matches!(dealt.main_verb(), Verb::Deal | Verb::Take) || dealt.mood.is_negated)
        {
            return unsupported(dealt.span);
        }
        dealt
            .adjuncts
            .extend(clause.adjuncts.extract_if(.., |it| matches!(it.kind, AdjunctKind::To(_) | AdjunctKind::From(_))));
        let is_number = |by: &Term| {
            matches!(by.kind, TermKind::Amount(_) | TermKind::Noun(Noun { kind: NounKind::Portion { .. }, .. }))
        };
        clause.adjuncts.extend(dealt.adjuncts.extract_if(.., |it| {
            matches!(&it.kind, AdjunctKind::Duration(_)) || matches!(&it.kind, AdjunctKind::By(by) if is_number(by))
        }));
        let is_taken = dealt.main_verb() == Verb::Take || dealt.is_passive();
        if let Some(victim) = take!(dealt, AdjunctKind::To(to) => to).or(dealt.subject.clone().filter(|_| is_taken)) {
            event.subject = Some(self.things(victim.noun()?, Need::DAMAGED)?);
        }
        if let Some(source) =
            take!(dealt, AdjunctKind::By(source) | AdjunctKind::From(source) if event.with.is_none() => source)
                .or(dealt.subject.clone().filter(|_| !is_taken))
        {
            match source.noun()? {
                players if players.names_players() => event.by = Some(self.things(players, Need::PLAYER)?.sorted()?),
                source => event.with = Some(self.things(source, Need::OBJECT)?.sorted()?),
            }
        }
        dealt.finish()?;
        let old = Amount::Bound { var };
        let (stated, is_next) = match &measure.share {
            None | Some(Share::All | Share::Any) => (None, false),
            Some(Share::Next { owner: None, count: Some(count) }) => (Some(self.amount(count)?), true),
            Some(Share::Quantity(quantity)) => (Some(self.exact(quantity)?), false),
            Some(_) => return unsupported(measure.span),
        };
        let outcome = match (clause.main_verb(), stated) {
            (Verb::Prevent, amount) if amount.is_none() || is_next || self.context.stance != Stance::Test => {
                Outcome::Prevent { amount }
            }
            (Verb::Prevent, Some(amount)) => Outcome::Resize { amount: difference(old, amount) },
            (Verb::Double, None) => Outcome::Resize { amount: product(2.into(), old) },
            (verb @ (Verb::Reduce | Verb::Increase), None) => {
                let by = self.term_amount(
                    &take!(clause, AdjunctKind::By(by) => by).ok_or_else(|| clause.lacks("by how much"))?,
                )?;
                Outcome::Resize { amount: if verb == Verb::Reduce { difference(old, by) } else { sum(vec![old, by]) } }
            }
            _ => return unsupported(measure.span),
        };
        Ok(replacing(replacement(vec![event], outcome)))
    }

    /// "Your Draw Phase", "their next point from conquering".
    fn skipped(&mut self, clause: &mut Clause, who: Selector) -> Lowered<EventPattern> {
        let Term { span, kind } = clause.need_object()?;
        let is_own = |owner: &Option<Noun>| {
            owner.as_ref().is_some_and(|it| {
                it.pronoun() == Some(Pronoun::Their) || it.kind == NounKind::You && who == Selector::You
            })
        };
        let mut event = match kind {
            TermKind::Time(time) if is_own(&time.owner) && matches!(time.which, None | Some(ast::WhichTime::Next)) => {
                EventPattern::of(Action::Start { period: time.period })
            }
            TermKind::Measure(point)
                if point.unit == Unit::Points
                    && matches!(&point.share, Some(Share::Next { owner, count: None }) if owner.is_none() || is_own(owner)) =>
            {
                let scoring = take!(clause, AdjunctKind::From(Term { kind: TermKind::Scoring(scoring), .. }) if *scoring != ast::Scoring::Either => scoring);
                EventPattern {
                    manner: scoring.map(|it| if it == ast::Scoring::Holding { Manner::Hold } else { Manner::Conquer }),
                    ..EventPattern::of(Action::GAIN_POINTS)
                }
            }
            _ => return unsupported(span),
        };
        event.by = Some(who.sorted()?);
        Ok(event)
    }

    /// "Ignore [Deflect] while paying for ...", "ignore [Tank] while assigning combat damage" (764).
    fn ignored(&mut self, clause: &mut Clause, party: &Party, keyword: Name) -> Lowered<Ability> {
        let vocabulary = self.setting.vocabulary;
        let orders_damage = vocabulary
            .keyword(keyword)
            .is_some_and(|it| it.expansion.contains_node(|node| matches!(node, Node::Rule(Rule::Assign { .. }))));
        let mut event = match vocabulary.rule_of(keyword) {
            Some(KeywordRule::Deflect) if vocabulary.keyword(keyword).is_some_and(|it| it.expansion.is_empty()) => {
                EventPattern::of(Action::Choose)
            }
            _ if orders_damage => EventPattern { manner: Some(Manner::InCombat), ..EventPattern::of(Action::Deal) },
            _ => return unsupported(clause.span),
        };
        match Some(party.things.clone()).filter(|who| *who != everyone()) {
            who if party.is_player => event.by = if_any(who)?,
            who => event.with = if_any(who)?,
        }
        take!(clause, AdjunctKind::WhileAssigning if orders_damage);
        if let Some(paid_for) = take!(clause, AdjunctKind::WhilePaying(cards) if !orders_damage => cards) {
            // The whole payment ignores it, whichever target it is on (767).
            let with = self.tested(&paid_for, Need::OBJECT)?;
            event.by.take_if(|_| with == Selector::This);
            event.with = Some(with.sorted()?);
        }
        event.at = if_any(take!(clause, AdjunctKind::At(at) => at).map(|at| self.place(&at)).transpose()?)?;
        Ok(passive(Rule::Ignore { keyword, event: Box::new(event) }))
    }

    /// "My hold effects are also conquer effects, and vice versa".
    pub(super) fn also_triggers(&mut self, clause: &mut Clause, party: &Party) -> Lowered<Vec<Ability>> {
        let others = self.tested(&clause.need_noun()?, Need::OBJECT)?;
        let (Some(own), Some([Filter::Triggered { action: also, at: None }, Filter::Ability])) =
            (query_of(&party.things), query_of(&others).map(|it| &it.filters[..]))
        else {
            return unsupported(clause.span);
        };
        let (effects, of): (_, Objects) = match &own.filters[..] {
            [
                Filter::Triggered { action, at: None },
                Filter::Ability,
                Filter::Has { link: Link::Source, one_of: source },
            ] => (*action, source.clone().sorted()?),
            [
                Filter::Triggered { action, at: None },
                Filter::Ability,
                whose @ Filter::Has { link: Link::Controller, .. },
            ] => (*action, all(in_zone(Zone::Board), vec![whose.clone()]).sorted()?),
            _ => return unsupported(clause.span),
        };
        let pairs =
            [(effects, *also)].into_iter().chain(clause.take_adverb(Adverb::ViceVersa).map(|_| (*also, effects)));
        Ok(pairs.map(|(effects, also)| passive(Rule::AlsoTriggers { of: of.clone(), effects, also })).collect())
    }
}
