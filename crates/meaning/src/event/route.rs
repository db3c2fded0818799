//! Where the subject of an event comes from, and where it goes.

use super::Draft;
use crate::noun::is_owners;
use crate::prelude::*;

impl Lowerer<'_> {
    /// The parse may have hung the verb's "from" and "here" on its object.
    pub(super) fn claim_ends(&self, action: Action, clause: &mut Clause) {
        let takes_place = matches!(action, Action::Play | Action::Hide | Action::Reveal)
            && !has!(clause, AdjunctKind::To(_) | AdjunctKind::At(_));
        let place = clause.claim(|it| takes_place && matches!(it, RestrictionKind::At(place) if !place.is_zones()));
        let is_from = |it: &RestrictionKind| match it {
            RestrictionKind::From(place) => place
                .as_noun()
                .is_none_or(|noun| noun.pronoun().is_none() && !matches!(noun.bare_kinds(), Some([Kind::Name(_)]))),
            // The zone of a card that is played or taken is where it comes from.
            RestrictionKind::At(place) => place.is_zones() && action.ignores_zone(),
            _ => false,
        };
        let from = clause.claim(|it| travels(action) && is_from(it));
        let from = from.map(|Adjunct { span, kind }| Adjunct {
            span,
            kind: if let AdjunctKind::At(zones) = kind { AdjunctKind::From(zones) } else { kind },
        });
        clause.adjuncts.extend(place.into_iter().chain(from));
    }

    /// Where from and where to.
    pub(super) fn ends(&mut self, draft: &mut Draft, clause: &mut Clause) -> Lowered<()> {
        let action = draft.event.action;
        let arrives = matches!(action, Action::Play | Action::Enter | Action::Move);
        let need = if matches!(action, Action::Attach | Action::Detach) { Need::HOST } else { Need::LOCATION };
        let passed = clause.object.take_if(|_| matches!(clause.verb.verb, Verb::Leave | Verb::Enter));
        let passed = passed
            .or_else(|| take!(clause, AdjunctKind::At(place) if action == Action::Leave && place.is_adverb() => place));
        let (left, entered) = if action == Action::Leave { (passed, None) } else { (None, passed) };
        let entered = entered.filter(
            |place| !matches!(&place.kind, TermKind::Zones(it) if it.zones.iter().all(|it| it.zone == Zone::Board)),
        );
        if let Some(place) = entered.as_ref().filter(|it| it.as_noun().is_some()) {
            return ambiguous(
                place.span,
                &[format!("moves to {}", quote(place.span)), format!("is played to {}", quote(place.span))],
            );
        }
        let is_placed = matches!(action, Action::Hide | Action::Reveal);
        let mut to = entered.or_else(|| take!(clause, AdjunctKind::To(to) if travels(action) && !is_placed => to));
        to = to.or_else(
            || take!(clause, AdjunctKind::At(to) if if to.is_zones() { action == Action::Put } else { arrives && (action != Action::Move || to.is_adverb()) } => to),
        );
        let from = left.or_else(|| take!(clause, AdjunctKind::From(from) if travels(action) => from));
        let from = from.or_else(|| {
            if let AdjunctKind::From(from) = to.as_mut()?.claim(|it| matches!(it, RestrictionKind::From(_)))?.kind {
                Some(from)
            } else {
                None
            }
        });
        if let (Action::Move, None, None, Some(at)) =
            (action, &from, &to, clause.adjuncts.iter().find(|it| matches!(it.kind, AdjunctKind::At(_))))
        {
            return ambiguous(at.span, &["to ...".into(), "from ...".into()]);
        }
        let (mut from, has_both) = (from.clone(), from.is_some() && to.is_some());
        for end in from.iter_mut().chain(&mut to).filter(|_| action == Action::Move) {
            // The two ends of a move differ anyway. With one end, a battlefield's "another" is one other than itself.
            let TermKind::Noun(noun) = &mut end.kind else { continue };
            let NounKind::Phrase(place) = &mut noun.kind else { continue };
            let other = place
                .adjectives
                .extract_if(.., |it| matches!(it.kind, AdjectiveKind::Contrast(Contrast::Other | Contrast::Different)))
                .next();
            if place.determiner == Some(Determiner::Another) {
                place.determiner = Some(Determiner::A);
            } else if other.is_none() {
                continue;
            }
            match has_both {
                true => {}
                false if self.this() == Kinds::BATTLEFIELD => place.restrictions.push(Restriction {
                    span: end.span,
                    kind: RestrictionKind::OtherThan(Noun { span: end.span, kind: NounKind::Here }),
                }),
                false => {
                    return ambiguous(
                        end.span,
                        &["from a battlefield to another battlefield".into(), "a battlefield other than mine".into()],
                    );
                }
            }
        }
        if let Some(from) = from {
            draft.origin = Some(from.span);
            draft.event.from = self.end(draft, &from, need)?;
            // "A unit" that comes from off the board is a card there.
            if let Some(Selector::All { query }) = draft.event.subject.as_mut().filter(|_| action == Action::Put)
                && !matches!(draft.event.from, Some(Filter::In { zone: Zone::Board } | Filter::Is { .. }))
                && !matches!(query.among, Range::Within { .. })
            {
                query.among = Range::Anywhere;
            }
        }
        if action == Action::Leave {
            match draft.event.from.get_or_insert(Filter::In { zone: Zone::Board }) {
                Filter::In { zone: Zone::Board } | Filter::Is { .. } => {}
                _ => return unsupported(clause.span),
            }
        }
        if let Some(to) = to {
            draft.destination = Some(to.span);
            draft.event.to = self.end(draft, &to, need)?;
            if matches!(draft.event.to, Some(Filter::Is { .. })) && !arrives && action != Action::Attach {
                return unsupported(to.span);
            }
        }
        if let Some(at) = take!(clause, AdjunctKind::At(at) | AdjunctKind::To(at) if is_placed => at) {
            draft.event.at = Some(self.place(&at)?.sorted()?);
        }
        Ok(())
    }

    /// One end of a move or a change of zone. Whose zone it is goes in the draft, unless it is just the owner's.
    pub(super) fn end(&mut self, draft: &mut Draft, place: &Term, need: Need) -> Lowered<Option<Filter>> {
        let action = draft.event.action;
        let (is_outside, zones) = match &place.kind {
            TermKind::Anywhere => {
                return Ok((action == Action::Move).then(|| Filter::Is { one_of: all(Range::Locations, Vec::new()) }));
            }
            TermKind::Noun(noun) => return Ok(Some(Filter::Is { one_of: self.tested(noun, need)? })),
            _ if action == Action::Move => return unsupported(place.span),
            TermKind::Zones(ast::Zones { is_outside, zones }) => (*is_outside, &zones[..]),
            // No event tells where in a deck its card lies, but cards are only ever shown from the top.
            TermKind::DeckEnd(ast::DeckEnd { top: true, bottom: false, deck })
                if !matches!(action, Action::Play | Action::Hide | Action::Put) =>
            {
                (false, std::slice::from_ref(&**deck))
            }
            _ => return unsupported(place.span),
        };
        let zone = any_filter(zones.iter().map(|it| Filter::In { zone: it.zone }).collect());
        if is_outside {
            return Ok(Some(not(zone)));
        }
        if let Some(zone) = zones.iter().find(|it| it.determiner == Some(Determiner::All) && it.number == Number::One) {
            return unsupported(zone.span);
        }
        for zone in zones.iter().filter(|zone| !is_owners(zone) || zone.determiner == Some(Determiner::That)) {
            let owner = self.zone_owner(zone)?;
            if draft.owner.is_some() && draft.owner != owner {
                return unsupported(zone.span);
            }
            draft.owner = owner;
        }
        Ok(Some(zone))
    }
}

/// Whether an action takes its subject from somewhere to somewhere.
pub(super) fn travels(action: Action) -> bool {
    action.ignores_zone() || matches!(action, Action::Move | Action::Put | Action::Attach | Action::Detach)
}
