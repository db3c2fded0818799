//! The IR's pure queries: selectors, filters, amounts, conditions and event patterns.

mod amount;
mod choice;
mod condition;
mod filter;
mod group;
mod occurrence;
mod pattern;
mod rules;
mod search;
mod selector;

use rift_ir::{Selector, Var};

pub(crate) use occurrence::{Count, Counted};
pub(crate) use pattern::{Moment, bind_event};

use crate::context::{Bound, Head, Tag};
use crate::layers::Instance;
use crate::{Entity, Game, Location, Object, ObjectId, PlayerId, Thing};

/// The game as one ability reads it.
#[derive(Clone, Copy)]
pub struct Scope<'a, 'l> {
    pub(crate) game: &'a Game<'l>,
    pub(crate) head: Head,
    pub(crate) bound: &'a [Bound],
    pub(crate) tag: Tag,
    pub(crate) local: Option<&'a Local<'a>>,
    pub(crate) play: Option<&'a InPlay<'a>>,
}

/// A thing together with the characteristics that it is read by.
#[derive(Clone, Copy, Debug)]
pub struct Seen<'a> {
    pub thing: Thing,
    /// For a buff, its unit.
    pub object: Option<&'a Object>,
}

/// A variable that a filter or a passive binds to the thing being looked at.
pub(crate) struct Local<'a> {
    var: Var,
    seen: Seen<'a>,
    outer: Option<&'a Local<'a>>,
}

/// A card or ability that is being played, or that could be.
pub(crate) struct InPlay<'a> {
    /// It, as it is or would be on the chain.
    pub object: &'a Object,
    pub picks: &'a [Bound],
    /// What its costs will have taken away by the time that it is finalized (355.16).
    pub absent: &'a [ObjectId],
    /// Whether to assume that it will choose whatever it is asked about.
    pub hopeful: bool,
    /// Its additional costs, and what else is decided with them.
    pub extras: &'a [Instance<'a>],
}

impl<'a> InPlay<'a> {
    pub fn of(object: &'a Object) -> Self {
        Self { object, picks: &[], absent: &[], hopeful: false, extras: &[] }
    }
}

impl<'l> Game<'l> {
    #[inline]
    pub(crate) fn scope_with<'a>(&'a self, head: Head, bound: &'a [Bound]) -> Scope<'a, 'l> {
        Scope { game: self, head, bound, tag: Tag::Shared, local: None, play: None }
    }

    /// The scope of the rules themselves, which reads only what needs no ability.
    pub(crate) fn rules_scope(&self) -> Scope<'_, 'l> {
        self.scope_with(Head::new(self.turn.player.into(), self.turn.player), &[])
    }

    /// The scope of an active ability.
    #[inline(always)]
    pub(crate) fn scope_of(&self, instance: &Instance<'l>) -> Scope<'_, 'l> {
        match instance.delayed.and_then(|id| self.delayed(id)) {
            Some(delayed) => self.scope_with(delayed.head, &delayed.bindings.things),
            None => self.scope_with(self.head_of(instance, self.at(instance.source.slot)), &[]),
        }
    }

    #[inline]
    pub(crate) fn head_of(&self, instance: &Instance<'l>, source: &Object) -> Head {
        let you = self.controller_of(source);
        Head {
            source: instance.source.into(),
            grantor: instance.grantor.map(Thing::from),
            item: None,
            controller: you.unwrap_or(self.turn.player),
            you,
            performer: you,
            parameter: instance.value,
            hidden_at: None,
            paid: source.has(crate::Flags::PAID | crate::Flags::PAID_KEYWORD) && source.was_paid(instance),
        }
    }
}

impl<'a, 'l> Scope<'a, 'l> {
    /// The player who carries out the current instruction.
    pub fn performer(&self) -> Option<PlayerId> {
        self.head.performer
    }

    /// The player who decides for the current instruction.
    pub fn decider(&self) -> PlayerId {
        self.head.performer.unwrap_or(self.head.controller)
    }

    /// The same view of the game, for another ability.
    #[inline]
    pub(crate) fn of(&self, instance: &Instance<'l>) -> Self {
        let scope = match self.play {
            Some(play) if instance.source == play.object.id && instance.delayed.is_none() => {
                let own = self.game.scope_with(self.game.head_of(instance, play.object), play.picks);
                Scope { tag: instance.tag, ..own }
            }
            _ => self.game.scope_of(instance),
        };
        Scope { play: self.play, ..scope }
    }

    pub fn performed_by(&self, player: PlayerId) -> Self {
        Self { head: Head { performer: Some(player), ..self.head }, ..*self }
    }

    pub(crate) fn playing<'b>(&self, play: &'b InPlay<'b>) -> Scope<'b, 'l>
    where
        'a: 'b,
    {
        Scope { play: Some(play), ..*self }
    }

    pub(crate) fn with_bound<'b>(&self, bound: &'b [Bound]) -> Scope<'b, 'l>
    where
        'a: 'b,
    {
        Scope { bound, ..*self }
    }

    /// Reads with a variable bound to one thing.
    #[inline]
    pub(crate) fn with<R>(&self, var: Option<Var>, seen: Seen<'_>, read: impl FnOnce(&Scope<'_, 'l>) -> R) -> R {
        match var {
            Some(var) => read(&Scope { local: Some(&Local { var, seen, outer: self.local }), ..*self }),
            None => read(self),
        }
    }

    /// Whether an ability's enclosing conditions let it be active.
    #[inline]
    pub(crate) fn is_active(&self, instance: &Instance<'l>) -> bool {
        instance.leaf.gates.iter().all(|&(condition, truth)| self.holds(condition) == truth)
    }

    /// Looks at a thing, unless it is an object that is gone and is not looked back at.
    #[inline]
    pub(crate) fn see(&self, thing: Thing) -> Option<Seen<'a>> {
        let object = match thing.entity {
            Entity::Object(id) => match (self.present(id), thing.seen().filter(|_| thing.was.is_some())) {
                (present, None) => Some(present?),
                (Some(present), _) if matches!(present.zone, rift_ir::Zone::Board | rift_ir::Zone::Chain) => {
                    Some(present)
                }
                (present, Some(old)) => Some(self.game.last_known(old).or(present)?),
            },
            Entity::Buff(unit, nth) => Some(self.game.object(unit).filter(|unit| nth < unit.buffs)?),
            _ => None,
        };
        Some(Seen { thing, object })
    }

    #[inline]
    fn present(&self, id: ObjectId) -> Option<&'a Object> {
        match self.play {
            Some(play) if play.object.id == id => Some(play.object),
            _ => self.game.object(id),
        }
    }

    /// Looks at an object as it is or last was.
    pub(crate) fn recall(&self, id: ObjectId) -> Option<Seen<'a>> {
        self.present(id).or_else(|| self.game.last_known(id)).map(Seen::from)
    }

    #[inline]
    pub(crate) fn see_location(&self, location: Location) -> Seen<'a> {
        let entity = self.game.entity(location);
        Seen { thing: entity.into(), object: entity.object().map(|id| self.game.at(id.slot)) }
    }

    fn local(&self, var: Var) -> Option<Seen<'a>> {
        std::iter::successors(self.local, |local| local.outer).find(|local| local.var == var).map(|local| local.seen)
    }

    /// The visible entries of a variable.
    #[inline]
    pub(crate) fn entries(&self, var: Var) -> impl Iterator<Item = &'a Bound> + use<'a> {
        let tag = self.tag;
        let visible = move |other| other == tag || (other == Tag::Shared && !matches!(tag, Tag::Cost(_)));
        self.bound.iter().filter(move |bound| bound.var == var && visible(bound.tag))
    }

    /// The entries of a variable that were bound while the performer was performing.
    pub(crate) fn share(&self, var: Var) -> impl Iterator<Item = &'a Bound> + use<'a> {
        let performer = self.head.performer;
        self.entries(var).filter(move |bound| bound.is_share_of(performer))
    }

    /// The entries of a selector that only names a variable. They include what was spent or has ceased to exist.
    #[inline]
    pub(crate) fn held(&self, selector: &Selector) -> Option<impl Iterator<Item = &'a Bound> + use<'a>> {
        let (var, is_whole) = match *selector {
            Selector::Bound { var } if self.local(var).is_none() => (var, true),
            Selector::Share { var } => (var, false),
            _ => return None,
        };
        let performer = self.head.performer;
        Some(self.entries(var).filter(move |bound| is_whole || bound.is_share_of(performer)))
    }
}

impl<'a> From<&'a Object> for Seen<'a> {
    #[inline]
    fn from(object: &'a Object) -> Self {
        Self { thing: object.id.into(), object: Some(object) }
    }
}

impl From<PlayerId> for Seen<'_> {
    fn from(player: PlayerId) -> Self {
        Self { thing: player.into(), object: None }
    }
}

impl Seen<'_> {
    /// Whether two references are to the same thing, even if only one of them has followed it off the board.
    #[inline]
    pub(crate) fn is(&self, other: Thing) -> bool {
        self.thing.entity == other.entity
            || ((self.thing.was.is_some() || other.was.is_some()) && self.thing.seen() == other.seen())
    }

    /// Where it is. A base and a battlefield are at themselves (199).
    #[inline]
    pub fn location(&self) -> Option<Location> {
        match self.thing.entity {
            Entity::Base(player) => Some(Location::Base(player)),
            _ => self.object?.location,
        }
    }
}
