//! Where a permanent must be played to (355.17, 420.3.b).

use rift_ir::{Amount, Condition, Filter, Node, Precedence, Range, Rule, Selector, Walk};
use smallvec::SmallVec;

use super::proposal::Proposal;
use crate::context::Head;
use crate::layers::Instance;
use crate::library::Class;
use crate::query::Scope;
use crate::{Game, Location, Locations, PlayerId};

/// Locations that an effect describes by the state of the board, which is read at finalization (420.3.b.2).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Described<'l> {
    /// Those that passed the filters with a referent, such as "other than here", when the effect resolved.
    among: Locations,
    filters: &'l [Filter],
    /// The other filters, a bit each.
    late: u32,
    you: PlayerId,
}

impl<'l> Scope<'_, 'l> {
    pub(super) fn described(&self, to: &'l Selector) -> Option<Described<'l>> {
        let Selector::All { query } = to else { return None };
        let is_referent = |node: Node| match node {
            Node::Var(var) => self.entries(*var).next().is_some(),
            Node::Selector(selector) => matches!(selector, Selector::This | Selector::Grantor),
            node => matches!(node, Node::Amount(Amount::Parameter) | Node::Condition(Condition::Paid { .. })),
        };
        let late = (0..u32::BITS).zip(&query.filters).filter(|(_, it)| !it.contains_node(is_referent));
        let late = late.fold(0, |set, (nth, _)| set | 1 << nth);
        let you = self.head.you.filter(|_| query.among == Range::Locations && late != 0)?;
        let among = self.game.all_locations().filter(|&at| self.passes_some(&query.filters, !late, at)).collect();
        Some(Described { among, filters: &query.filters, late, you })
    }

    fn passes_some(&self, filters: &[Filter], which: u32, at: Location) -> bool {
        let mut wanted = (0..).zip(filters).filter(|&(nth, _)| which.checked_shr(nth).is_none_or(|it| it & 1 != 0));
        wanted.all(|(_, filter)| self.passes_all(std::slice::from_ref(filter), self.see_location(at)))
    }
}

impl Described<'_> {
    pub(super) fn locations(&self, game: &Game<'_>, player: PlayerId) -> Locations {
        let scope = game.scope_with(Head::new(self.you.into(), self.you), &[]).performed_by(player);
        self.among.iter().filter(|&at| scope.passes_some(self.filters, self.late, at)).collect()
    }
}

pub(super) fn precedence_of(instance: &Instance) -> Option<Precedence> {
    if let Some(Rule::Permit { terms, .. }) = instance.leaf.rule() { terms.precedence } else { None }
}

impl<'l> Proposal<'l> {
    /// Whether a location meets some of the requirements on the card, and no other meets those and more (355.17.a).
    /// `fixed` is what the effect that plays it, or its having been hidden, requires.
    #[cold]
    pub(super) fn meets_requirements(
        &self,
        scope: &Scope<'_, 'l>,
        own: &[Instance<'l>],
        fixed: Option<Locations>,
        to: Location,
    ) -> bool {
        let met_at = |at: Location| -> SmallVec<[Option<*const Instance<'l>>; 2]> {
            let event = self.event(Some(at));
            let permits = scope.find(Class::PERMIT, &event, own).map(|(permit, _)| permit);
            let required = permits.filter(|it| precedence_of(it) == Some(Precedence::Required));
            required.map(|it| Some(std::ptr::from_ref(it))).chain(fixed.filter(|it| it.has(at)).map(|_| None)).collect()
        };
        let met = met_at(to);
        let is_better = |at| {
            let more = met_at(at);
            more.len() > met.len() && met.iter().all(|it| more.contains(it))
        };
        !met.is_empty() && !scope.game.all_locations().any(is_better)
    }
}
