//! Words inside a description that speak of the thing described, or of the group that it is picked from.

use crate::prelude::*;

impl Lowerer<'_> {
    /// Reads restrictions in which "its" and "other" may mean the thing itself: "in its controller's base".
    pub(super) fn own_restrictions(
        &mut self,
        span: Span,
        restrictions: &[Restriction],
        description: &mut Description,
    ) -> Lowered<()> {
        if restrictions.is_empty() || self.context.outer.is_some() {
            return self.restrictions(restrictions, description);
        }
        let (var, plain) = (self.var(span, description.kinds)?, description.filters.len());
        self.discourse.learn(&bound(var), description.filters.clone());
        if !Kinds::PLAYER.intersects(description.kinds) && !Kinds::LOCATION.contains(description.kinds) {
            self.discourse.set_range(var, &all(description.usual.clone(), description.filters.clone()));
        }
        self.within(|context| context.outer = Some(var), |this| this.restrictions(restrictions, description))?;
        let own: Vec<_> = description
            .filters
            .extract_if(plain.min(description.filters.len()).., |it| scope::reads(it).contains(&var))
            .collect();
        // Everything is at its own location, and has its own Might.
        let is_empty_talk = |it: &Filter| match it {
            Filter::Has { link, one_of } => *one_of == link.of(bound(var)) || *one_of == battlefield_of(bound(var)),
            Filter::Same { with: other, .. } | Filter::Is { one_of: other } => *other == bound(var),
            Filter::Stat { stat, is } => is.amount == stat_of(*stat, bound(var)),
            _ => false,
        };
        let mut is_empty = false;
        scope::each(&own, &mut |node| {
            is_empty |=
                matches!(node, Node::Filter(it) if own.iter().any(|top| is_own_test(top, it)) && is_empty_talk(it))
        });
        let is_outside =
            scope::reads(&description.among).contains(&var) || scope::reads(&description.group).contains(&var);
        if is_empty || is_outside {
            return crate::discourse::nothing_fits(restrictions[0].span.to(span));
        }
        for filter in own {
            description.filters.push(match filter {
                // A relative clause has a name for the thing already.
                Filter::Where { var: same, mut condition } => {
                    scope::each_mut(&mut *condition, &mut |node| {
                        if let NodeMut::Var(read) = node
                            && **read == var
                        {
                            **read = same
                        }
                    });
                    Filter::Where { var: same, condition }
                }
                filter => Filter::Where { var, condition: Box::new(is(bound(var), vec![filter])) },
            });
        }
        self.discourse.unbind(&[var]);
        Ok(())
    }

    /// In "units at battlefields with no other friendly units", "other" is other than each of the first.
    pub(super) fn outer_kin(&self, at: Span, description: &Description) -> Option<Selector> {
        let outer = bound(self.context.outer.filter(|_| self.context.described.is_some())?);
        let is_chosen = |it: &crate::discourse::Placed<crate::discourse::Referent>| {
            it.reach.contains(at.start)
                && self.discourse.is_choice(&it.item.things)
                && self.discourse.sorts.of(&it.item.things).overlaps(description.sort())
        };
        let is_kin = self.kinds(&outer) != Kinds::PLAYER
            && self.kinds(&outer).intersects(description.kinds)
            && description.kinds.contains(self.kinds(&outer))
            && self.discourse.sorts.of(&outer).overlaps(description.sort());
        (is_kin && !self.discourse.referents.iter().any(is_chosen)).then_some(outer)
    }

    /// Whether a thing cannot fit a description, so that "other" has no need to leave it out: a defender is no attacker,
    /// and an enemy's unit is none that you have played.
    pub(super) fn is_never(&self, thing: &Selector, description: &Description) -> bool {
        let is = |filter| self.discourse.entails(thing, &filter);
        let is_your_play = |node| {
            matches!(node, Node::EventPattern(EventPattern { action: Action::Play, by: Some(Players::YOU), .. }))
        };
        // Nor is what has been killed among all those on the board.
        let has_left = |deed: &crate::discourse::Placed<crate::discourse::Deed>| {
            deed.item.acted_on.as_ref() == Some(thing)
                && deed.item.left == Some(Zone::Board)
                && deed.item.changes.contains(Changes::ZONE)
                && deed.words.end <= self.context.clause
        };
        if description.quantifier.is_universal()
            && *description.among.as_ref().unwrap_or(&description.usual) == in_zone(Zone::Board)
            && self.discourse.deeds.iter().any(has_left)
        {
            return true;
        }
        description.filters.iter().any(|filter| match filter {
            Filter::Status { status: Status::Attacking } => is(status(Status::Defending)),
            Filter::Status { status: Status::Defending } => is(status(Status::Attacking)),
            _ => filter.contains_node(is_your_play) && is(Filter::Enemy),
        })
    }

    /// After "your Poros", on a unit, "your other units" could leave out the Poros or this card.
    pub(super) fn require_one_contrast(&self, word: Span, phrase: Span, description: &Description) -> Lowered<()> {
        let latest = crate::discourse::in_reach(&self.discourse.referents, word)
            .into_iter()
            .find(|it| it.item.salience != Salience::Weak && self.kinds(&it.item.things).intersects(description.kinds));
        let Some(group) = latest.filter(|it| {
            it.item.number != Number::One && it.item.clause != self.context.clause
                || it.item.number == Number::Many && self.context.clause == 0
        }) else {
            return Ok(());
        };
        let things = &group.item.things;
        let is_narrower = query_of(things).is_some_and(|query| {
            let is_kind = |it: &Filter| {
                matches!(
                    it,
                    Filter::Tag { .. }
                        | Filter::Token
                        | Filter::Keyword { .. }
                        | Filter::Status { .. }
                        | Filter::Stat { .. }
                        | Filter::Domain { .. }
                )
            };
            query.filters.iter().any(|it| is_kind(it) && !description.filters.contains(it))
        });
        let overlaps = |things: &Selector| self.discourse.sorts.of(things).overlaps(description.sort());
        if !(is_narrower && description.quantifier.is_universal() && overlaps(things) && overlaps(&Selector::This)) {
            return Ok(());
        }
        let (before, after) =
            (Span { start: phrase.start, end: word.start }, Span { start: word.end + 1, end: phrase.end });
        let plain = format!("{}{}", quote(before), quote(after));
        ambiguous(
            word,
            &[format!("{plain} other than me"), format!("{plain} other than {}", quote(group.words).inner())],
        )
    }

    /// "The one with the most Might", "the one with less Might", of a group.
    pub(super) fn the_one(&mut self, span: Span, restrictions: &[Restriction], group: Selector) -> Lowered<Extent> {
        let mut description = Description::new(self.kinds(&group), Quantifier::Some, Number::One);
        if let [Restriction { kind: RestrictionKind::With { features, rivals: None }, .. }] = restrictions
            && let [Feature { kind: FeatureKind::Property(property), .. }] = &features[..]
            && let PropertyKind::Versus { contrasts, rival: None } = &property.kind
        {
            let [(relation @ (Relation::Less | Relation::Greater), stat)] = contrasts[..] else {
                return unsupported(span);
            };
            let (stat, var) = (crate::amount::one_stat(stat)?, self.var_like(span, &group)?);
            let others = restrict(again(&group), vec![except(bound(var))]);
            let degree = if relation == Relation::Less { Degree::Down } else { Degree::Up };
            let beats = Condition::compare(
                stat_of(stat, bound(var)),
                comparison(relation, crate::amount::extreme(degree, stat, others)),
            );
            let one = restrict(group, vec![self.such_that(var, beats)]);
            return Ok(Extent::definite(one, Number::One));
        }
        self.restrictions(restrictions, &mut description)?;
        if description.among.is_some() || !description.group.is_empty() || description.for_each.is_some() {
            return unsupported(span);
        }
        let fitting = if matches!(group, Selector::All { .. }) { group } else { all(within(group), Vec::new()) };
        Ok(Extent::new(
            self.ranked(restrictions, restrict(fitting, description.filters))?,
            Quantifier::Some,
            Number::One,
        ))
    }

    /// In "all enemy units except the one with the most Might", the ranking is among the enemy units.
    pub(super) fn spared_one(&mut self, spared: &Noun, outer: &Description) -> Lowered<Option<Selector>> {
        let restrictions = match &spared.kind {
            NounKind::TheOne(restrictions) => restrictions,
            NounKind::Phrase(it)
                if it.determiner == Some(Determiner::The)
                    && it.adjectives.is_empty()
                    && it.number == Number::One
                    && matches!(it.head, Head::Things { .. })
                    && matches!(&it.restrictions[..], [only] if super::feature::best_in(only).is_some_and(|(_, rivals)| rivals.is_none())) =>
            {
                &it.restrictions
            }
            _ => return Ok(None),
        };
        let mut group = all(outer.among.clone().unwrap_or(outer.usual.clone()), again(&outer.filters));
        if let Some(Head::Things { kinds, .. }) = spared.phrase().map(|it| &it.head) {
            group = restrict(group, vec![self.kinds_filter(kinds).0]);
        }
        let extent = self.the_one(spared.span, restrictions, group)?;
        let stance = if outer.quantifier.is_universal() { outer.stance } else { Stance::Test };
        self.in_stance(stance, |this| this.select(spared.span, extent)).map(Some)
    }
}

/// Whether a filter tests the described thing itself, under any "not", "and" and "or".
fn is_own_test(top: &Filter, filter: &Filter) -> bool {
    std::ptr::eq(top, filter)
        || match top {
            Filter::Not { filter: inner } => is_own_test(inner, filter),
            Filter::And { filters } | Filter::Or { filters } => filters.iter().any(|it| is_own_test(it, filter)),
            Filter::Where { var, condition } => {
                matches!(&**condition, Condition::Is { subject, filters } if *subject == bound(*var) && filters.iter().any(|it| is_own_test(it, filter)))
            }
            _ => false,
        }
}
