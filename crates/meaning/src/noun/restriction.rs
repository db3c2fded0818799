//! What follows a noun and narrows it: "at a battlefield", "other than me", "of that unit".

use super::state_filter;
use crate::prelude::*;

pub fn in_fight(period: Period) -> Filter {
    status(if period == Period::Combat { Status::InCombat } else { Status::InShowdown })
}

impl Lowerer<'_> {
    pub(super) fn restrictions(&mut self, restrictions: &[Restriction], description: &mut Description) -> Lowered<()> {
        self.in_stance(Stance::Test, |this| restrictions.iter().try_for_each(|it| this.restriction(it, description)))
    }

    pub(super) fn restriction(
        &mut self,
        Restriction { span, kind }: &Restriction,
        description: &mut Description,
    ) -> Lowered<()> {
        let span = *span;
        let filter = match kind {
            RestrictionKind::From(Term { kind: TermKind::Noun(region), .. })
                if let (Some([Kind::Name(tag)]), None) = (region.bare_kinds(), region.determiner()) =>
            {
                Filter::Tag { tag: *tag }
            }
            RestrictionKind::From(Term { kind: TermKind::Noun(group), .. }) if group.pronoun().is_some() => {
                return self.among(span, group, description);
            }
            RestrictionKind::FromAmong(group) if group.pronoun() == Some(Pronoun::It) => return unsupported(span),
            RestrictionKind::FromAmong(group) => return self.among(span, group, description),
            RestrictionKind::At(place) | RestrictionKind::From(place) => {
                return self.whereabouts(span, place, description);
            }
            RestrictionKind::Anywhere if description.among.is_none() => return Ok(()),
            RestrictionKind::Everywhere if description.among.replace(Range::Anywhere).is_none() => return Ok(()),
            RestrictionKind::InFight(period) => in_fight(*period),
            RestrictionKind::States(states) => {
                every_filter(states.iter().filter_map(|state| state_filter(*state)).collect())
            }
            RestrictionKind::With { features, rivals } => {
                return self.features(span, features, rivals.as_ref(), description);
            }
            RestrictionKind::Without(feature) => self.lacking(feature, description.kinds)?,
            RestrictionKind::Gap(clause) => return self.gap((**clause).clone(), description),
            RestrictionKind::Relatives(relatives) => return self.relatives(relatives, description),
            RestrictionKind::Passive(clause) => return self.participle((**clause).clone(), description),
            RestrictionKind::Where(_)
            | RestrictionKind::Whose(_)
            | RestrictionKind::OccupiedBy(_)
            | RestrictionKind::Possessing { .. } => self.circumstance(span, kind, description)?,
            RestrictionKind::Costing(cost) => every_filter(self.cost_test(cost)?),
            RestrictionKind::Choosing(target) => Link::Target.is(self.tested(target, Need::ANY)?),
            RestrictionKind::Else => except(self.other_than(span, description.kinds.into())?),
            RestrictionKind::OtherThan(spared) if let Some(one) = self.spared_one(spared, description)? => except(one),
            RestrictionKind::OtherThan(spared) => {
                let kinds = if description.kinds == Kinds::BATTLEFIELD { Kinds::LOCATION } else { description.kinds };
                except(self.inner_things(spared, Need::new(kinds, "stand here"), description)?)
            }
            RestrictionKind::Of(source) if description.kinds == Kinds::ABILITY => {
                Link::Source.is(self.inner_things(source, Need::OBJECT, description)?)
            }
            // In "units or abilities of units", it narrows only the abilities.
            RestrictionKind::Of(source) if description.kinds.contains(Kinds::ABILITY) => {
                any_filter(vec![not(Filter::Ability), Link::Source.is(self.tested(source, Need::OBJECT)?)])
            }
            // A spell is played "on" what it chooses, and no unit is on another.
            RestrictionKind::On(target) if (Kinds::SPELL | Kinds::ABILITY).contains(description.kinds) => {
                Link::Target.is(self.tested(target, Need::ANY)?)
            }
            RestrictionKind::On(place) if description.kinds == Kinds::UNIT => return unsupported(place.span),
            RestrictionKind::On(host) => {
                Link::Host.is(self.inner_things(host, Need::on_board(Kinds::UNIT, "have this on it"), description)?)
            }
            RestrictionKind::ForScoring { scoring, at } => {
                let action = match scoring {
                    ast::Scoring::Conquering => Action::Conquer,
                    ast::Scoring::Holding => Action::Hold,
                    ast::Scoring::Either => Action::Score,
                };
                description.filters.retain(|filter| *filter != Filter::Triggered { action, at: None });
                Filter::Triggered { action, at: Some(self.place(at)?.sorted()?) }
            }
            RestrictionKind::Named(name) => Filter::Name { name: *name },
            RestrictionKind::NamedAsMe => Filter::Same { aspect: Aspect::Name, with: Selector::This },
            // The performer chooses anyway, so these words are right only if they name the performer.
            RestrictionKind::OfYourChoice
                if description.is_picked()
                    && matches!(self.context.performer, Performer::You | Performer::Recalled) =>
            {
                return Ok(());
            }
            RestrictionKind::OfTheirChoice
                if description.is_picked()
                    && matches!(self.context.performer, Performer::Subject | Performer::Each) =>
            {
                return Ok(());
            }
            RestrictionKind::Anywhere
            | RestrictionKind::Everywhere
            | RestrictionKind::Of(_)
            | RestrictionKind::BeyondFirst
            | RestrictionKind::OfYourChoice
            | RestrictionKind::OfTheirChoice => return unsupported(span),
        };
        description.filters.push(filter);
        Ok(())
    }

    /// A noun inside a description, whose own determiner has its say.
    ///
    /// In "all units at a battlefield" the battlefield is chosen, and in "a unit at a battlefield" it is only a test
    /// (355.10.b). In "a unit at each battlefield" there is a unit for each: that is noted in the description, with the
    /// link from the one to the other, and the result is `None`.
    pub(super) fn inner_noun(
        &mut self,
        noun: &Noun,
        need: Need,
        link: Link,
        outer: &mut Description,
    ) -> Lowered<Option<Selector>> {
        let is_each = matches!(noun.determiner(), Some(Determiner::Each))
            || matches!(noun.kind, NounKind::Partitive { share: Determiner::Each, .. });
        if !is_each || !matches!(outer.quantifier, Quantifier::Some | Quantifier::Counted(..)) {
            return self.inner_things(noun, need, outer).map(Some);
        }
        let each = self.tested(noun, need)?;
        let is_linked = self.kinds(&each) == Kinds::PLAYER || link == Link::Location;
        if !is_linked || outer.for_each.replace((link, each)).is_some() { unsupported(noun.span) } else { Ok(None) }
    }

    pub(super) fn inner_things(&mut self, noun: &Noun, need: Need, outer: &Description) -> Lowered<Selector> {
        let is_each = matches!(noun.determiner(), Some(Determiner::Each | Determiner::All));
        let stance = match outer.stance {
            _ if is_each && outer.is_picked() && need.kinds != outer.kinds => return unsupported(noun.span),
            _ if !outer.quantifier.is_universal()
                || noun.names_players() && matches!(noun.kind, NounKind::List(_))
                || noun.determiner() == Some(&Determiner::Any) =>
            {
                Stance::Test
            }
            Stance::Test if noun.names_players() => self.context.counted_in,
            stance => stance,
        };
        self.in_stance(stance, |this| this.things(noun, need))
    }

    /// "From among them".
    fn among(&mut self, span: Span, group: &Noun, description: &mut Description) -> Lowered<()> {
        let things = match group.pronoun() {
            Some(_) => self.group_to_pick_from(group.span)?,
            None => self.things(group, Need::OBJECT)?,
        };
        if description.among.replace(within(things)).is_some() { unsupported(span) } else { Ok(()) }
    }

    pub(super) fn whereabouts(&mut self, span: Span, place: &Term, description: &mut Description) -> Lowered<()> {
        if let TermKind::Zones(zones) = &place.kind {
            let (among, filters) = self.zones(zones, description)?;
            description.filters.extend(filters);
            return if description.among.replace(among).is_some() { unsupported(span) } else { Ok(()) };
        }
        let noun = place.noun()?;
        let is_several = description.quantifier.is_several();
        if let Some((group, kind)) = spread(noun).filter(|_| is_several) {
            description.group.push(group);
            description.filters.extend(kind.map(|kind| Link::Location.is(all(Range::Locations, vec![kind]))));
            return Ok(());
        }
        if is_several && noun.determiner() == Some(&Determiner::A) && description.stance != Stance::Test {
            description.group.push(Group::Same { aspect: Aspect::Location });
        }
        let location = self.inner_noun(noun, Need::LOCATION, Link::Location, description)?;
        description.filters.extend(location.map(|location| Link::Location.is(location)));
        Ok(())
    }
}

/// "At the same battlefield", "at different locations": how a group is spread, and over which kind of place.
fn spread(place: &Noun) -> Option<(Group, Option<Filter>)> {
    let NounPhrase { owner: None, determiner: _, adjectives, head: Head::Place(word), number: _, restrictions } =
        place.phrase()?
    else {
        return None;
    };
    let group = match (&adjectives[..], &restrictions[..]) {
        ([Adjective { kind: AdjectiveKind::Contrast(Contrast::Same), .. }], []) => {
            Group::Same { aspect: Aspect::Location }
        }
        ([Adjective { kind: AdjectiveKind::Contrast(Contrast::Different), .. }], []) => {
            Group::Different { aspect: Aspect::Location }
        }
        _ => return None,
    };
    match word {
        PlaceWord::Battlefield => Some((group, Some(of_type(CardType::Battlefield)))),
        PlaceWord::Base => Some((group, Some(Filter::Base))),
        PlaceWord::Location => Some((group, None)),
        PlaceWord::Destination => None,
    }
}
