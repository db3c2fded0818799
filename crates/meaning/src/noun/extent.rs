//! How many of the things that a noun describes it means, and the choice that this calls for.

use crate::prelude::*;

#[derive(Clone, Debug)]
pub struct Extent {
    pub things: Selector,
    pub quantifier: Quantifier,
    pub number: Number,
    pub group: Vec<Group>,
    /// An "each" inside the description, which makes the quantity hold for each of these: "a unit at each battlefield".
    pub for_each: Option<(Link, Selector)>,
    /// The variable of the choice, if the description already speaks of it.
    pub var: Option<Var>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Quantifier {
    /// Particular things: "me", "it", "that unit".
    Definite,
    /// "A", "any", "another".
    Some,
    /// "Each", "all".
    Every,
    /// A plural with no determiner.
    Bare,
    No,
    /// A number, with the relation that is written beside it, if any.
    Counted(Option<Relation>, Amount),
    AnyNumber,
    Next,
    Nth(u32),
    /// "More" or "fewer", before "than".
    Versus(Relation),
    /// "The only".
    Only,
}

impl Quantifier {
    /// What a count has to be, in a test. A bare number means at least that many, but 0 means none.
    pub fn threshold(&self) -> Option<Comparison> {
        match self {
            Self::Some | Self::Bare | Self::Definite => Some(Comparison::at_least(1)),
            Self::No => Some(Comparison::at_most(0)),
            Self::Counted(relation, amount) => Some(at_least_unless(*relation, amount.clone())),
            Self::Every | Self::AnyNumber | Self::Next | Self::Nth(_) | Self::Versus(_) | Self::Only => None,
        }
    }

    /// Whether it takes all that fit, with no choice.
    pub fn is_universal(&self) -> bool {
        matches!(self, Self::Every | Self::Bare)
    }

    /// Whether it means several things at once.
    pub fn is_several(&self) -> bool {
        match self {
            Self::Counted(relation, count) => {
                *count != 1.into() || matches!(relation, Some(Relation::AtLeast | Relation::Greater))
            }
            _ => *self == Self::AnyNumber,
        }
    }
}

impl Extent {
    pub fn new(things: Selector, quantifier: Quantifier, number: Number) -> Self {
        Self { things, quantifier, number, group: Vec::new(), for_each: None, var: None }
    }

    pub fn definite(things: Selector, number: Number) -> Self {
        Self::new(things, Quantifier::Definite, number)
    }

    /// Whether one thing is meant or many, whatever the noun's own number: "each unit" is many.
    pub fn meant_number(&self) -> Number {
        match &self.quantifier {
            quantifier if *quantifier == Quantifier::Every || quantifier.is_several() || self.for_each.is_some() => {
                Number::Many
            }
            Quantifier::Bare if self.number == Number::Either => Number::Many,
            Quantifier::Some | Quantifier::Counted(..) => Number::One,
            _ => self.number,
        }
    }
}

impl Lowerer<'_> {
    pub fn quantifier(&mut self, quantity: &Quantity) -> Lowered<Quantifier> {
        Ok(match &quantity.kind {
            QuantityKind::Any => Quantifier::AnyNumber,
            QuantityKind::OneOrBoth => Quantifier::Counted(Some(Relation::AtLeast), 1.into()),
            QuantityKind::Count { relation, count } => match (*relation, self.amount(count)?) {
                (Some(Relation::Less), Amount::Number { value }) => {
                    Quantifier::Counted(Some(Relation::AtMost), (value - 1).into())
                }
                (relation, count) => Quantifier::Counted(relation, count),
            },
            QuantityKind::OneOr(_) | QuantityKind::Increment { .. } => return unsupported(quantity.span),
        })
    }

    /// Makes the choice that an extent calls for in the current stance, if it calls for one.
    pub fn select(&mut self, span: Span, extent: Extent) -> Lowered<Selector> {
        let Extent { things, quantifier, number, mut group, for_each, var } = extent;
        let stance = self.context.stance;
        let is_plain = group.is_empty() && for_each.is_none();
        let quantity = match (quantifier, stance) {
            (Quantifier::Definite | Quantifier::Every | Quantifier::Bare, _) | (Quantifier::Some, Stance::Test)
                if is_plain =>
            {
                return Ok(things);
            }
            (Quantifier::Counted(None | Some(Relation::AtLeast), one), Stance::Test) if is_plain && one == 1.into() => {
                return Ok(things);
            }
            (_, Stance::Test) => return unsupported(span),
            (Quantifier::Some, _) => Comparison::exactly(1),
            (Quantifier::Counted(None, count), _) => Comparison::exactly(count),
            (
                Quantifier::Counted(Some(relation @ (Relation::Exactly | Relation::AtMost | Relation::AtLeast)), count),
                _,
            ) => comparison(relation, count),
            (Quantifier::AnyNumber, _) => Comparison::at_least(0),
            _ => return unsupported(span),
        };
        let mut query = match things {
            Selector::All { query } => query,
            other => Query { among: within(other), filters: Vec::new() },
        };
        let is_one = [Comparison::exactly(1), Comparison::at_most(1)].contains(&quantity);
        if is_one && !group.is_empty() || !is_one && for_each.is_some() {
            return unsupported(span);
        }
        let number = match number {
            _ if is_one && for_each.is_none() => Number::One,
            Number::One => Number::Many,
            number => number,
        };
        let quantity = match for_each {
            Some((link, over)) => one_for_each(link, over, quantity, &mut query, &mut group),
            None => quantity,
        };
        let is_public = match &query.among {
            Range::Zones { zones } => zones.iter().all(|zone| zone.is_public()),
            Range::Players | Range::Locations => true,
            // The things that set a trigger off are known as it is finalized.
            Range::Within { of } if self.context.event.is_some_and(|event| **of == bound(event.subject)) => {
                self.discourse.zones_of(of) == Some(vec![Zone::Board])
                    && !self.discourse.awaited.iter().any(|it| it.action.facts().changes.contains(Changes::ZONE))
            }
            Range::Buffs | Range::Within { .. } => false,
            Range::Anywhere => {
                return fail(
                    ProblemKind::Unfinished,
                    span,
                    format!("\"{}\" does not say where the card is", quote(span)),
                );
            }
        };
        let timing = if is_public && stance == Stance::Target { Timing::Target } else { Timing::Plain };
        group.sort();
        let var = var.map_or_else(|| self.var(span, Kinds::all()), Ok)?;
        self.mention_place(span, &bound(var), &query.filters);
        self.mention_holder(span, &bound(var), &query.filters);
        let chosen =
            Selector::Chosen { choice: Box::new(Choice { var, timing, quantity, query, group, is_random: false }) };
        self.discourse.set_range(var, &chosen);
        self.mention(span, bound(var), number, Salience::Fresh);
        Ok(chosen)
    }

    /// After "a card in an opponent's trash", "they" can be that opponent.
    pub fn mention_holder(&mut self, span: Span, things: &Selector, filters: &[Filter]) {
        for filter in filters {
            if let Filter::Has { link: link @ (Link::Controller | Link::Owner), one_of: Selector::All { .. } } = filter
            {
                let salience = if self.context.is_per_player { Salience::Topic } else { Salience::Weak };
                self.mention(span, link.of(things.clone()), Number::One, salience);
            }
        }
    }

    /// After "a unit at a battlefield" or "I'm at a battlefield", "there" is where that unit is.
    pub fn mention_place(&mut self, span: Span, things: &Selector, filters: &[Filter]) {
        if let Some(place) = open_place(filters) {
            let there = if self.kinds(place) == Kinds::BATTLEFIELD { battlefield_of } else { location_of };
            self.mention(span, there(things.clone()), Number::One, Salience::Fresh);
        }
    }
}

/// "One at each location" is as many as there are locations, all in different ones.
pub fn one_for_each(
    link: Link,
    over: Selector,
    each: Comparison,
    query: &mut Query,
    group: &mut Vec<Group>,
) -> Comparison {
    // A card that is not in play is controlled by its owner.
    let aspect = if link == Link::Location { Aspect::Location } else { Aspect::Controller };
    if !matches!(&over, Selector::All { query } if query.filters.is_empty()) {
        query.filters.push(link.is(over));
    }
    group.push(Group::Different { aspect });
    if each.relation == Relation::AtMost {
        return Comparison::at_least(0);
    }
    Comparison::exactly(Amount::Variety {
        aspect,
        among: Box::new(Selector::All { query: query.clone() }),
        only: Vec::new(),
    })
}
