//! Numbers and stats.

mod count;
mod price;

pub use count::how_many;
pub use price::{cost_of, paying, resources, symbols, symbols_times};

use crate::prelude::*;

pub fn figure(figure: Figure) -> Amount {
    match figure {
        Figure::Literal(value) => value.into(),
        Figure::Parameter => Amount::Parameter,
    }
}

/// A number that has to be written out.
pub fn literal(span: Span, figure: Figure) -> Lowered<u32> {
    match figure {
        Figure::Literal(value) => Ok(value.unsigned_abs()),
        Figure::Parameter => fail(ProblemKind::Unsupported, span, "this number has to be written out, and cannot be X"),
    }
}

/// The stat that words name, or `None` for a card's whole cost.
pub fn stat_named(StatName { span, kind }: StatName) -> Lowered<Option<Stat>> {
    Ok(Some(match kind {
        StatKind::Might => Stat::Might,
        StatKind::BaseMight => Stat::BaseMight,
        StatKind::Bonus => Stat::Bonus,
        StatKind::Cost(Some(Currency::Energy)) => Stat::Energy,
        StatKind::Cost(Some(Currency::Power)) => Stat::Power,
        StatKind::Cost(None) => return Ok(None),
        StatKind::Points => Stat::Points,
        StatKind::Xp => Stat::Xp,
        StatKind::Damage => Stat::Damage,
        StatKind::Counters(name) => crate::mark::kind_named(name).stat(),
        StatKind::Keyword(keyword) if keyword.value.is_none() => Stat::Keyword { name: keyword.name },
        StatKind::Keyword(_) => return unsupported(span),
    }))
}

/// Like [`stat_named`], where the stat is given a value: what is set is the base Might (479.2.a).
pub fn stat_set(stat: StatName) -> Lowered<Option<Stat>> {
    if stat.kind == StatKind::BaseMight { Ok(Some(Stat::Might)) } else { stat_named(stat) }
}

pub fn one_stat(stat: StatName) -> Lowered<Stat> {
    let message = "a cost has two parts: write \"Energy cost\" or \"Power cost\"";
    stat_named(stat)?.map_or_else(|| fail(ProblemKind::Unfinished, stat.span, message), Ok)
}

/// The stat that a player or a unit has so much of.
pub fn stat_measured(span: Span, unit: Unit) -> Lowered<Stat> {
    match unit {
        Unit::Damage => Ok(Stat::Damage),
        Unit::Xp => Ok(Stat::Xp),
        Unit::Points => Ok(Stat::Points),
        Unit::Counters(kind) => Ok(kind.stat()),
        Unit::Resources | Unit::Energy | Unit::Power | Unit::Might => unsupported(span),
    }
}

pub fn extreme(degree: Degree, stat: Stat, among: Selector) -> Amount {
    let among = Box::new(among);
    if degree == Degree::Up { Amount::Highest { stat, among } } else { Amount::Lowest { stat, among } }
}

fn combine(left: Amount, operator: Operator, right: Amount) -> Amount {
    match (operator, left) {
        (Operator::Minus, left) => difference(left, right),
        (Operator::Plus, Amount::Sum { terms }) => sum(terms.into_iter().chain([right]).collect()),
        (Operator::Plus, left) => sum(vec![left, right]),
    }
}

/// An amount that is worked out, within the clause's "to a maximum of" and "to a minimum of".
pub fn bounded(mut amount: Amount, clause: &mut Clause) -> Amount {
    let is_energy = matches!(clause.main_verb(), Verb::Add | Verb::Pay);
    let number = |limit: &ast::Bound| match limit {
        ast::Bound::Value(limit) => Some(figure(*limit)),
        ast::Bound::Price(ast::Price { energy, power, .. })
            if is_energy
                && power.is_empty()
                && let [limit] = energy[..] =>
        {
            Some(figure(limit))
        }
        ast::Bound::Price(_) | ast::Bound::Change(_) => None,
    };
    let varies = !matches!(amount, Amount::Number { .. } | Amount::Any { .. })
        && !amount.contains_node(|node| matches!(node, Node::Choice(_)));
    if let Some(Some(most)) =
        take!(clause, AdjunctKind::Maximum(limit) if varies && number(limit).is_some() => number(&limit))
    {
        amount = difference(amount.clone(), difference(amount, most));
    }
    if let Some(Some(least)) =
        take!(clause, AdjunctKind::Minimum(limit) if varies && number(limit).is_some() => number(&limit))
    {
        amount = sum(vec![amount.clone(), difference(least, amount)]);
    }
    amount
}

/// The quantity that an object starts with: the "2" of "2 XP", of "2 cards" and of a bare "2".
pub fn quantity_of(object: &Term) -> Option<&Quantity> {
    match &object.kind {
        TermKind::Measure(measure) if let Some(Share::Quantity(quantity)) = &measure.share => Some(quantity),
        TermKind::Counters(it)
            if let Some(Counted { share: CounterShare::Quantity(quantity), .. }) = it.kinds.sole() =>
        {
            Some(quantity)
        }
        TermKind::Noun(Noun { kind: NounKind::Portion { quantity, from: None, .. }, .. }) => Some(quantity),
        TermKind::Noun(noun) if let Some(Determiner::Quantity(quantity)) = noun.determiner() => Some(quantity),
        _ => None,
    }
}

/// Whether an object is stated as a change to some other amount: "1 more", "an additional card", "double damage".
pub fn is_relative(object: &Term) -> bool {
    let is_added = match &object.kind {
        TermKind::Measure(measure) => {
            measure.qualifiers.contains(&Qualifier::Additional) || measure.share == Some(Share::Double)
        }
        TermKind::Counters(counters) => counters.kinds.items.iter().any(|it| it.is_additional),
        TermKind::Noun(noun) => noun
            .phrase()
            .is_some_and(|it| it.adjectives.iter().any(|it| it.kind == AdjectiveKind::Contrast(Contrast::Additional))),
        _ => false,
    };
    is_added || matches!(quantity_of(object), Some(Quantity { kind: QuantityKind::Increment { .. }, .. }))
}

impl Lowerer<'_> {
    pub fn amount(&mut self, ast::Amount { span, kind }: &ast::Amount) -> Lowered<Amount> {
        Ok(match kind {
            AmountKind::Figure(number) => figure(*number),
            AmountKind::Arithmetic { left, operator, right } => {
                combine(self.amount(left)?, *operator, self.amount(right)?)
            }
            AmountKind::Multiple { factor, of } => product(figure(*factor), self.amount(of)?),
            AmountKind::Half { of, rounding: Some(rounding) } => {
                Amount::Quotient { of: Box::new(self.amount(of)?), by: 2, rounds_up: *rounding == Degree::Up }
            }
            AmountKind::Half { of: _, rounding: None } => {
                return fail(
                    ProblemKind::Unfinished,
                    *span,
                    "a half has to say \"rounded up\" or \"rounded down\", outside parentheses",
                );
            }
            AmountKind::ThatMuch { unit, verb } => self.that_much(*span, *unit, *verb)?,
            AmountKind::NumberOf(countable) => self.countable(countable)?,
            AmountKind::Extreme { degree, stat, among } => {
                let stat = one_stat(*stat)?;
                extreme(*degree, stat, self.tested(among, Need::bearer(Some(stat)))?)
            }
            AmountKind::Result(degree) => self.result(*span, *degree)?,
            AmountKind::VictoryScore => Amount::VictoryScore,
            AmountKind::Total { measure, clause } => self.total(measure, (**clause).clone())?,
            AmountKind::Gap(one, Some(other)) => {
                let (one, other) = (self.amount(one)?, self.amount(other)?);
                sum(vec![difference(one.clone(), other.clone()), difference(again(&other), again(&one))])
            }
            AmountKind::Gap(both, None) => match self.amount(both)? {
                Amount::Of { stat, of }
                    if matches!(*of, Selector::Union { .. } | Selector::Bound { .. })
                        && matches!(&both.kind, AmountKind::Stat { bearer, .. } if bearer.pronoun() != Some(Pronoun::Its)) =>
                {
                    difference(extreme(Degree::Up, stat, (*of).clone()), extreme(Degree::Down, stat, *of))
                }
                _ => return unsupported(*span),
            },
            // A stat of several things is their total, whether or not the text says so.
            AmountKind::Stat { bearer, is_total: _, stat } => {
                let stat = one_stat(*stat)?;
                let (known, things) = (self.discourse.referents.len(), self.things(bearer, Need::bearer(Some(stat)))?);
                // In "equal to the friendly unit's Might", the unit does not become what the text is about.
                if bearer.determiner() == Some(&Determiner::The)
                    && self.discourse.referents[..known].iter().any(|it| it.item.things == things)
                {
                    self.discourse.referents.truncate(known);
                }
                stat_of(stat, things)
            }
        })
    }

    /// A quantity that is just a number.
    pub fn exact(&mut self, Quantity { span, kind }: &Quantity) -> Lowered<Amount> {
        match kind {
            QuantityKind::Count { relation: None, count } => self.amount(count),
            // "Draw 1. If ..., draw 1 more" is one more instruction.
            QuantityKind::Increment { degree: Degree::Up, count } if !self.context.is_restating => self.amount(count),
            _ => unsupported(*span),
        }
    }

    /// What follows "by" or "to", or stands as an object, as a number.
    pub fn term_amount(&mut self, term: &Term) -> Lowered<Amount> {
        match &term.kind {
            TermKind::Amount(amount) => self.amount(amount),
            TermKind::Noun(Noun { kind: NounKind::Portion { quantity, from: None, .. }, .. }) => self.exact(quantity),
            _ => unsupported(term.span),
        }
    }

    /// An amount with the adjuncts that work on it. A "for each" multiplies only the term before it.
    pub fn scaled(&mut self, stated: Option<Amount>, clause: &mut Clause) -> Lowered<Amount> {
        let mut amount = match stated {
            Some(amount) => amount,
            None => self.amount(
                &take!(clause, AdjunctKind::EqualTo(amount) => amount).ok_or_else(|| clause.lacks("how much"))?,
            )?,
        };
        while let Some(adjunct) = take!(clause, AdjunctKind::Plus(..) | AdjunctKind::ForEach(_)) {
            amount = match (adjunct.kind, amount) {
                (AdjunctKind::Plus(operator, term), amount) => combine(amount, operator, self.amount(&term)?),
                (AdjunctKind::ForEach(each), Amount::Sum { ref terms }) if let [earlier @ .., last] = &terms[..] => {
                    combine(sum(earlier.to_vec()), Operator::Plus, product(last.clone(), self.count_all(&each)?))
                }
                (AdjunctKind::ForEach(each), Amount::Difference { from, minus }) => {
                    difference(*from, product(*minus, self.count_all(&each)?))
                }
                (AdjunctKind::ForEach(each), amount) => product(amount, self.count_all(&each)?),
                (_, amount) => amount,
            };
        }
        Ok(amount)
    }

    /// The amount that an instruction's object states: "3", "2 XP", "damage equal to my Might". The caller has read its
    /// unit, and its qualifiers other than "additional".
    pub fn stated_amount(&mut self, clause: &mut Clause) -> Lowered<Amount> {
        let object = clause.object.take().ok_or_else(|| clause.lacks("how much"))?;
        let TermKind::Measure(measure) = &object.kind else {
            let stated = self.term_amount(&object)?;
            return self.scaled(Some(stated), clause).map(|amount| bounded(amount, clause));
        };
        let Measure { span, share, qualifiers, unit, symbols: _, pending } = &**measure;
        if pending.is_some() || qualifiers.iter().any(|it| !matches!(it, Qualifier::Additional | Qualifier::Bonus)) {
            return unsupported(*span);
        }
        let stated = match share {
            Some(Share::Quantity(Quantity { span, kind: QuantityKind::Any }))
                if matches!(clause.main_verb(), Verb::Pay | Verb::Spend) =>
            {
                let var = self.var(*span, Kinds::all())?;
                self.mention_amount(*span, Amount::Bound { var }, Some(*unit), Some(clause.main_verb()));
                Some(Amount::Any { var })
            }
            Some(Share::Quantity(quantity)) => Some(self.exact(quantity)?),
            Some(Share::A) => Some(1.into()),
            Some(Share::All)
                if matches!((clause.main_verb(), unit), (Verb::Spend | Verb::Lose, Unit::Xp | Unit::Points)) =>
            {
                Some(stat_of(stat_measured(*span, *unit)?, Selector::Performer))
            }
            None => None,
            Some(_) => return unsupported(*span),
        };
        self.scaled(stated, clause).map(|amount| bounded(amount, clause))
    }

    /// "Draw 1 more" goes on from an earlier instruction, or an event, with the same verb.
    pub fn require_earlier(&self, clause: &Clause) -> Lowered<()> {
        match clause.object.as_ref().and_then(quantity_of) {
            Some(Quantity { span, kind: QuantityKind::Increment { degree: _, count } })
                if !self.has_done(clause.span, clause.main_verb()) =>
            {
                let word = Span { start: count.span.end + 1, end: span.end };
                fail(ProblemKind::NothingBefore, word, format!("nothing says what this is {} than", quote(word)))
            }
            _ => Ok(()),
        }
    }

    /// What a clause makes of an amount that there would have been: "1 less", "an additional 2", "double damage", or
    /// just another amount.
    pub fn resized(&mut self, clause: &mut Clause, old: Amount) -> Lowered<Amount> {
        let Some(object) = clause.object.take_if(|object| is_relative(object)) else {
            return self.stated_amount(clause);
        };
        let (degree, by) = match quantity_of(&object).map(|quantity| &quantity.kind) {
            _ if matches!(&object.kind, TermKind::Measure(measure) if measure.share == Some(Share::Double)) => {
                return Ok(product(2.into(), old));
            }
            Some(QuantityKind::Increment { degree, count }) => (*degree, self.amount(count)?),
            Some(QuantityKind::Count { relation: None, count }) => (Degree::Up, self.amount(count)?),
            None => (Degree::Up, 1.into()),
            Some(_) => return unsupported(object.span),
        };
        let by = self.scaled(Some(by), clause)?;
        Ok(if degree == Degree::Up { sum(vec![old, by]) } else { difference(old, by) })
    }

    /// "Once", "twice", "3 or more times".
    pub fn repetition(
        &mut self,
        ast::Repetition { span, relation, count, is_extra }: &ast::Repetition,
    ) -> Lowered<(Option<Relation>, Amount)> {
        match count {
            Some(count) if !is_extra => Ok((*relation, self.amount(count)?)),
            _ => unsupported(*span),
        }
    }

    /// "Twice each turn".
    pub fn per_turn(&mut self, frequency: &ast::Repetition) -> Lowered<u32> {
        match self.repetition(frequency)? {
            (None | Some(Relation::AtMost), Amount::Number { value }) if value > 0 => Ok(value.unsigned_abs()),
            _ => unsupported(frequency.span),
        }
    }
}
