//! The timing that a card gains from the choices of its own play (806.4.a, 813.4.a).

use rift_ir::{Rule, Speed};
use smallvec::SmallVec;

use super::picks::{Picks, Planner};
use super::proposal::Origin;
use super::route::keyword_of;
use super::total::Outlook;
use crate::layers::{Fixed, Instance};
use crate::library::{Class, Kind, keyword};
use crate::query::Scope;

impl<'l> Planner<'_, 'l> {
    /// Whether a spell or ability may be played now, with these choices (358.4).
    #[inline]
    pub(super) fn is_timely(&self, picks: &Picks<'l>, outlook: Outlook) -> bool {
        let Origin::Discretion { needs } = self.play.origin else { return true };
        self.play.is_timely(self.route(picks))
            || (!self.play.is_plain && self.look_without(picks, &[], outlook, |scope| self.given_speed(scope)) >= needs)
    }

    /// The timing that passives give it, as it stands in a scope.
    fn given_speed(&self, scope: &Scope<'_, 'l>) -> Option<Speed> {
        let mut changes = SmallVec::new();
        self.play.changes_from_others(scope, &self.play.own, &mut changes);
        let speed = |change: &Fixed| match change {
            Fixed::Gain { leaf, .. } => match leaf.kind {
                Kind::Keyword { id: keyword::REACTION, .. } => Some(Speed::Reaction),
                Kind::Keyword { id: keyword::ACTION, .. } => Some(Speed::Action),
                _ => None,
            },
            _ => None,
        };
        changes.iter().filter_map(speed).max()
    }

    /// The keyword that it has for being played to its location (822.1.b).
    pub(super) fn timing_for_location(
        &self,
        scope: &Scope<'_, 'l>,
        picks: &Picks<'l>,
        own: &[Instance<'l>],
    ) -> Option<crate::KeywordId> {
        if picks.location.is_none() || self.play.is_plain {
            return None;
        }
        let speed = |(permit, _): (&Instance<'l>, _)| match permit.leaf.rule()? {
            Rule::Permit { event, terms } => terms.speed.filter(|_| event.to.is_some()),
            _ => None,
        };
        keyword_of(scope.find(Class::PERMIT, &self.play.event(picks.location), own).filter_map(speed).max())
    }
}
