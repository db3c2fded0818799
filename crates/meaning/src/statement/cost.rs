//! Statements that change what cards and abilities cost (356).

use crate::amount::{resources, symbols, symbols_times};
use crate::noun::played_from;
use crate::prelude::*;

impl Lowerer<'_> {
    /// "Costs [1] less", "cost is reduced by ...", "ignore its cost".
    pub(super) fn cost_rule(&mut self, clause: &mut Clause, party: &Party) -> Lowered<Ability> {
        let mut of = as_played(party.things.clone());
        let each = self.var_like(clause.span, &of)?;
        if party.quantifier != Quantifier::Definite {
            self.focus(party.span.then(clause.span), party.span, bound(each), Number::Either);
        }
        let change = Box::new(self.cost_change(clause, party)?);
        let mut conditions = Vec::new();
        match take!(clause, AdjunctKind::From(from) => from).map(|from| played_from(&from)).transpose()? {
            Some(played) if of == Selector::This => conditions.push(is(Selector::This, vec![played])),
            played => of = restrict(of, played.into_iter().collect()),
        }
        if let Quantifier::Nth(n) = party.quantifier {
            take!(clause, AdjunctKind::EachTurn);
            conditions.push(self.nth_played(party, n, each));
        }
        // An ability can be paid for without being played (821.1.c.2.a).
        if super::imposed::is_being_played(clause)
            && self.kinds(&of) == Kinds::ABILITY
            && !matches!(party.quantifier, Quantifier::Nth(_))
        {
            of = restrict(of, vec![Filter::In { zone: Zone::Chain }]);
        }
        let rule = passive(Rule::Cost { of: of.sorted()?, each: Some(each), component: party.component, change });
        Ok(under(provided(conditions), vec![rule]).swap_remove(0))
    }

    pub(super) fn cost_change(&mut self, clause: &mut Clause, party: &Party) -> Lowered<CostChange> {
        let each = take!(clause, AdjunctKind::ForEach(each) => each);
        let part = match party.stat.map(|stat| stat.kind) {
            Some(StatKind::Cost(Some(Currency::Energy))) => CostPart::Energy,
            Some(StatKind::Cost(Some(Currency::Power))) => CostPart::Power,
            _ => CostPart::Base,
        };
        let (price, degree) = match clause.main_verb() {
            Verb::Ignore if each.is_none() && party.stat.is_some() => return Ok(CostChange::Ignoring { part }),
            verb @ (Verb::Reduce | Verb::Increase) => {
                let by = take!(clause, AdjunctKind::By(by) => by).ok_or_else(|| clause.lacks("by how much"))?;
                (
                    self.price_change(part, &by, each.as_deref())?,
                    if verb == Verb::Reduce { Degree::Down } else { Degree::Up },
                )
            }
            Verb::Cost | Verb::Be => {
                let Term { span, kind } = clause.need_object()?;
                match (kind, each) {
                    (TermKind::Price(price), None) if resources(&price)? == Resources::default() => {
                        return Ok(CostChange::Ignoring { part });
                    }
                    (TermKind::Measure(none), None)
                        if none.share == Some(Share::No) && matches!(none.unit, Unit::Energy | Unit::Power) =>
                    {
                        return Ok(CostChange::Ignoring {
                            part: if none.unit == Unit::Energy { CostPart::Energy } else { CostPart::Power },
                        });
                    }
                    (TermKind::CostChange { options, degree }, each) => match (&options[..], each) {
                        ([price], None) => (symbols(price)?, degree),
                        ([price], Some(each)) => (symbols_times(price, self.count_all(&each)?)?, degree),
                        (_, None) if degree == Degree::Down => {
                            (Price::Either { options: options.iter().map(resources).collect::<Lowered<_>>()? }, degree)
                        }
                        _ => return unsupported(span),
                    },
                    _ => return unsupported(span),
                }
            }
            _ => return unsupported(clause.verb.span),
        };
        if degree == Degree::Up {
            return Ok(CostChange::Increase { price });
        }
        let minimum = take!(clause, AdjunctKind::Minimum(ast::Bound::Price(minimum)) => minimum);
        Ok(CostChange::Decrease { price, minimum: minimum.as_ref().map(resources).transpose()? })
    }

    /// "Friendly [Repeat] costs": the cards whose costs they are, and which part.
    pub fn cost_component(
        &mut self,
        span: Span,
        ast::CostPart { owners, side, which }: &ast::CostPart,
    ) -> Lowered<(Selector, Component)> {
        let component = match which {
            ast::WhichCost::Keyword(keyword) => Component::Keyword { name: keyword.name },
            ast::WhichCost::Optional => Component::OptionalCosts,
            ast::WhichCost::Additional => return unsupported(span),
        };
        let mut filters: Vec<_> = side
            .map(|side| if side == ast::Side::Enemy { Filter::Enemy } else { Filter::Friendly })
            .into_iter()
            .collect();
        for owner in owners {
            filters.push(match self.tested(owner, Need::new(Kinds::OBJECT | Kinds::PLAYER, "have a cost"))? {
                player if self.kinds(&player) == Kinds::PLAYER => Link::Controller.is(player),
                source => any_filter(vec![Filter::Is { one_of: source.clone() }, Link::Source.is(source)]),
            });
        }
        Ok((all(Range::Anywhere, filters), component))
    }

    /// "The second card you play each turn": as many have been played so far as come before it.
    fn nth_played(&self, party: &Party, n: u32, each: Var) -> Condition {
        let mut earlier = as_played(party.things.clone());
        // "Each player's first spell" is counted for the player of this one.
        if let Selector::All { query } = &mut earlier {
            let anyones = query
                .filters
                .iter_mut()
                .filter(|it| matches!(it, Filter::Has { link: Link::Controller, one_of: Selector::All { .. } }));
            anyones.for_each(|it| *it = Filter::Same { aspect: Aspect::Controller, with: bound(each) });
        }
        let played = self
            .with_uses(event_on(Action::Play, earlier))
            .into_iter()
            .map(|event| Amount::Times { event: Box::new(event) });
        Condition::compare(sum(played.collect()), Comparison::exactly(i32::try_from(n).unwrap_or(i32::MAX) - 1))
    }
}

/// A card that is being paid for is on the chain, so the zone that describes it is where it is played from.
pub fn as_played(cards: Selector) -> Selector {
    match cards {
        Selector::All { query: Query { among: Range::Zones { zones }, mut filters } }
            if !zones.iter().any(|zone| matches!(zone, Zone::Board | Zone::Chain)) =>
        {
            filters.push(any_filter(zones.into_iter().map(|zone| Filter::PlayedFrom { zone }).collect()));
            all(Range::Anywhere, filters)
        }
        Selector::All { query } if !matches!(query.among, Range::Within { .. }) => all(Range::Anywhere, query.filters),
        other => other,
    }
}
