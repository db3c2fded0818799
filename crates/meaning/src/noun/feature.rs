//! What stands after "with": "[Tank]", "3 [M] or less", "the same name", "the most Might".

use crate::amount::{figure, one_stat};
use crate::prelude::*;

/// A restriction's "the most" or "the least", and among which things that is.
pub fn best_in(restriction: &Restriction) -> Option<(&Property, Option<&Noun>)> {
    let RestrictionKind::With { features, rivals } = &restriction.kind else { return None };
    features.iter().find_map(best).map(|best| (best, rivals.as_ref()))
}

fn best(feature: &Feature) -> Option<&Property> {
    let FeatureKind::Property(property) = &feature.kind else { return None };
    matches!(property.kind, PropertyKind::Best { .. } | PropertyKind::Most { .. }).then_some(property)
}

impl Lowerer<'_> {
    /// Like [`Self::ranked`]. With an "each" in the description, each player's or place's things are ranked apart.
    pub(super) fn rank(&mut self, restrictions: &[Restriction], extent: &mut Extent) -> Lowered<()> {
        let mut bests = restrictions.iter().filter_map(best_in);
        let Some(((link, over), (best, rivals))) = extent.for_each.clone().zip(bests.next()) else {
            extent.things = self.ranked(restrictions, extent.things.clone())?;
            return Ok(());
        };
        let (PropertyKind::Best { degree, stat }, None, None) = (&best.kind, rivals, bests.next()) else {
            return unsupported(best.span);
        };
        let (stat, var) = (one_stat(*stat)?, self.var_like(best.span, &extent.things)?);
        let peers = restrict(again(&extent.things), vec![link.is(link.of(bound(var)))]);
        let is_best = Filter::Stat { stat, is: Comparison::exactly(crate::amount::extreme(*degree, stat, peers)) };
        extent.things = restrict(extent.things.clone(), vec![self.such_that(var, is(bound(var), vec![is_best]))]);
        // Nobody picks among those that tie, where the phrase is a test.
        if self.context.stance == Stance::Test {
            extent.things =
                restrict(extent.things.clone(), if over == everyone() { Vec::new() } else { vec![link.is(over)] });
            (extent.for_each, extent.quantifier) = (None, Quantifier::Every);
        }
        Ok(())
    }

    /// A test of the most or the least comes last, since it is among the things that pass all the others.
    pub(super) fn ranked(&mut self, restrictions: &[Restriction], things: Selector) -> Lowered<Selector> {
        let mut bests = restrictions.iter().filter_map(best_in);
        let Some((best, stated)) = bests.next() else { return Ok(things) };
        if let Some((second, _)) = bests.next() {
            return unsupported(second.span);
        }
        let mut rivals = stated.map_or_else(|| Ok(again(&things)), |rivals| self.tested(rivals, Need::ANY))?;
        // Cards that have just been shown are ranked among themselves.
        if let (Selector::All { query }, Some(shown)) = (&mut rivals, self.pool(best.span))
            && query.among == Range::Anywhere
        {
            query.among = within(shown.item.things);
            query.filters.retain(|it| *it != Filter::Card);
        }
        if matches!(&rivals, Selector::All { query } if query.among == Range::Anywhere) {
            return fail(
                ProblemKind::Unfinished,
                best.span,
                format!("\"{}\" does not say among which cards", quote(best.span)),
            );
        }
        let filter = match &best.kind {
            PropertyKind::Most { degree, things: held } if self.kinds(&things) == Kinds::PLAYER => {
                let var = self.var(best.span, Kinds::PLAYER)?;
                let has_most = self.has_most(*degree, held, bound(var), rivals)?;
                self.such_that(var, has_most)
            }
            PropertyKind::Best { degree, stat } => {
                let stat = one_stat(*stat)?;
                Filter::Stat { stat, is: Comparison::exactly(crate::amount::extreme(*degree, stat, rivals)) }
            }
            _ => return unsupported(best.span),
        };
        Ok(restrict(things, vec![filter]))
    }

    pub(super) fn features(
        &mut self,
        span: Span,
        features: &[Feature],
        rivals: Option<&Noun>,
        description: &mut Description,
    ) -> Lowered<()> {
        if features.iter().filter_map(best).count() > 1
            || rivals.is_some() && features.iter().all(|it| best(it).is_none())
        {
            return unsupported(span);
        }
        // In "a different name and a lower cost than that unit", both are compared with that unit.
        let last_rival = match features.last().map(|last| &last.kind) {
            Some(FeatureKind::Property(last))
                if let PropertyKind::Versus {
                    rival: Some(ast::Value { kind: ast::ValueKind::Noun(rival), .. }),
                    ..
                } = &last.kind =>
            {
                Some(rival)
            }
            _ => None,
        };
        for feature in features.iter().filter(|it| best(it).is_none()) {
            match &feature.kind {
                FeatureKind::Likeness(likeness)
                    if likeness.other.is_none() && !likeness.is_same && last_rival.is_some() =>
                {
                    self.likeness(
                        feature.span,
                        &ast::Likeness { other: last_rival.cloned(), ..(**likeness).clone() },
                        description,
                    )?;
                }
                _ => self.feature(feature, description)?,
            }
        }
        Ok(())
    }

    /// "Without ...". Of a list, it has none.
    pub(super) fn lacking(&mut self, feature: &Feature, kinds: Kinds) -> Lowered<Filter> {
        let mut lacked = Description::new(kinds, Quantifier::Some, Number::One);
        match &feature.kind {
            FeatureKind::Gifts(gifts) => {
                lacked.filters.push(self.held(&List { junction: Junction::Or, ..gifts.clone() })?)
            }
            _ => self.feature(feature, &mut lacked)?,
        }
        if lacked.group.is_empty() { Ok(not(every_filter(lacked.filters))) } else { unsupported(feature.span) }
    }

    fn feature(&mut self, Feature { span, kind }: &Feature, description: &mut Description) -> Lowered<()> {
        let filter = match kind {
            FeatureKind::Property(property) if let PropertyKind::Limits { is_total: true, .. } = property.kind => {
                description
                    .group
                    .extend(self.stat_tests(property)?.into_iter().map(|(stat, is)| Group::Total { stat, is }));
                return Ok(());
            }
            FeatureKind::Property(property) => every_filter(self.stat_filters(property)?),
            FeatureKind::Measure(measure) => self.measure_filter(measure)?,
            FeatureKind::Counters(counters) => self.held_counters(counters)?,
            FeatureKind::Costed(currency) => Filter::Stat {
                stat: one_stat(StatName { span: *span, kind: StatKind::Cost(Some(*currency)) })?,
                is: Comparison::at_least(1),
            },
            FeatureKind::Gifts(gifts) => self.held(gifts)?,
            FeatureKind::Likeness(likeness) => return self.likeness(*span, likeness, description),
            FeatureKind::Buff => Filter::BUFFED,
            FeatureKind::Damage => Filter::DAMAGED,
            // Only an Equipment has a tag that makes a gear of it, and being equipped is having one attached (818.2).
            FeatureKind::Attached(tag) if kinds_passing(&Filter::Tag { tag: *tag }) == Kinds::GEAR => {
                status(Status::Equipped)
            }
            FeatureKind::Attached(_) => return unsupported(*span),
        };
        description.filters.push(filter);
        Ok(())
    }

    pub fn likeness(&mut self, span: Span, likeness: &ast::Likeness, description: &mut Description) -> Lowered<()> {
        let ast::Likeness { is_same, aspect, ref other } = *likeness;
        let with = match other {
            None if description.quantifier.is_several() => {
                description.group.push(if is_same { Group::Same { aspect } } else { Group::Different { aspect } });
                return Ok(());
            }
            // The test asks for one that is alike, and cannot ask that all are.
            Some(other) if is_same && matches!(other.determiner(), Some(Determiner::Each | Determiner::All)) => {
                return unsupported(other.span);
            }
            Some(other) => self.inner_things(other, Need::OBJECT, description)?,
            None => self.it(span, Need::OBJECT)?,
        };
        description.filters.push(if is_same {
            Filter::Same { aspect, with }
        } else {
            not(Filter::Same { aspect, with })
        });
        Ok(())
    }

    /// A test for the keywords, tags or domains in a list.
    pub fn held(&mut self, list: &List<Gift>) -> Lowered<Filter> {
        let filters = list.items.iter().map(|Gift { span, kind }| match kind {
            GiftKind::Keyword { keyword: ast::Keyword { name, value, span: _ }, argument: None } => Ok(match value {
                Some(value) => Filter::Stat {
                    stat: Stat::Keyword { name: *name },
                    is: comparison(Relation::AtLeast, figure(*value)),
                },
                None => Filter::Keyword { name: *name },
            }),
            // Unless a word was named, "that name" is the name of the thing just spoken of.
            GiftKind::Named(word) if word.is_demonstrative && !self.has_done(*span, Verb::Name) => {
                Ok(Filter::Same { aspect: word.aspect, with: self.it(*span, Need::OBJECT)? })
            }
            GiftKind::Named(word) => Ok(Filter::Named { word: self.named_word(*span, word.aspect)? }),
            GiftKind::Tag(tag) => Ok(Filter::Tag { tag: *tag }),
            GiftKind::Domain(domain) => Ok(Filter::Domain { domain: *domain }),
            _ => unsupported(*span),
        });
        Ok(joined_filters(list.junction, filters.collect::<Lowered<_>>()?))
    }

    /// "The named tag", which has to be what was named.
    pub fn named_word(&mut self, span: Span, aspect: Aspect) -> Lowered<Words> {
        let word = self.done_to(span, Verb::Name, Number::One)?;
        match self.discourse.named.iter().any(|(var, named)| bound(*var) == word && *named == aspect) {
            true => word.sorted(),
            false => fail(
                ProblemKind::NoReferent,
                span,
                format!("\"{}\" is not the kind of word that was named", quote(span)),
            ),
        }
    }
}
