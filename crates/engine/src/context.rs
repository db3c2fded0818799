//! A running ability as data: who and what it is, where it has got to, and what its variables hold.

use rift_ir::{Binding, Effect, Var};
use smallvec::SmallVec;

use crate::{Entity, Location, ObjectId, PlayerId, Players, Thing};

pub type Things = SmallVec<[Thing; 4]>;

/// A position in an effect. The engine keeps it on its stack, and the interpreter gives it its meaning.
#[derive(Clone, Debug)]
pub struct Cursor<'l> {
    pub effect: &'l Effect,
    /// 0 when the effect has not begun.
    pub stage: u32,
    /// What a loop has yet to go through.
    pub pending: Vec<Thing>,
}

impl<'l> Cursor<'l> {
    pub fn new(effect: &'l Effect) -> Self {
        Self { effect, stage: 0, pending: Vec::new() }
    }
}

/// Whose ability is being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Head {
    pub source: Thing,
    pub grantor: Option<Thing>,
    /// The chain item, if it is one.
    pub item: Option<ObjectId>,
    /// Who makes its choices. On an uncontrolled battlefield that is the turn player, while `you` is nobody (190.6).
    pub controller: PlayerId,
    pub you: Option<PlayerId>,
    pub performer: Option<PlayerId>,
    /// The value of the keyword that it is a part of.
    pub parameter: i32,
    /// The battlefield that its card was played from facedown at (811.1.d).
    pub hidden_at: Option<u8>,
    /// Whether the optional cost of its text, or of the keyword that it is a part of, was paid.
    pub paid: bool,
}

/// One thing in one variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bound {
    pub var: Var,
    pub tag: Tag,
    pub thing: Thing,
    pub amount: i32,
    /// For a target, where it was when it was chosen.
    pub target: Option<Option<Location>>,
    /// Who was performing a `By` when it was bound.
    pub performers: Players,
}

/// Keeps apart the several lives of one variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tag {
    /// Always visible.
    Shared,
    /// Chosen for the nth execution of a repeated spell (820.2).
    Run(u8),
    /// Chosen for a cost that another ability brought, whose variables are its own.
    Cost(u8),
    /// From an earlier round of the loop at this depth.
    Parked(u8),
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Bindings<'l> {
    pub things: SmallVec<[Bound; 2]>,
    /// The chosen modes.
    pub modes: SmallVec<[(Tag, &'l Effect); 1]>,
}

/// Everything that an effect is run with.
#[derive(Clone, Debug)]
pub(crate) struct Context<'l> {
    pub head: Head,
    pub bindings: Bindings<'l>,
    /// The variables whose plain choices were made in advance, as a bit each.
    pub prebound: u64,
    /// The `Record`s that it is inside.
    pub recording: SmallVec<[&'l [Binding]; 1]>,
    /// How many loops it is inside.
    pub depth: u8,
    /// Whether it is paying a cost, which cannot be done in part or declined.
    pub paying: bool,
    /// Whether the performer has just accepted a "may", and so has nothing to decline (128.6).
    pub willing: bool,
    /// The effect whose play it replaces, which records the plays that it makes instead and passes on its terms (375).
    pub replaced_play: Option<Box<(usize, crate::play::Order<'l>)>>,
    /// The replacement that it carries out, which cannot apply to what it does (370.2).
    pub replacing: Option<crate::layers::Key>,
    /// The damage that it replaces.
    pub damage: Vec<crate::Event>,
}

impl Head {
    pub fn new(source: Thing, controller: PlayerId) -> Self {
        Self {
            source,
            grantor: None,
            item: None,
            controller,
            you: Some(controller),
            performer: Some(controller),
            parameter: 0,
            hidden_at: None,
            paid: false,
        }
    }

    pub fn controlled_by(self, controller: PlayerId) -> Self {
        Self { controller, you: Some(controller), performer: Some(controller), ..self }
    }

    /// The spell, ability or object that its actions are attributed to (412.5).
    pub fn means(&self) -> Option<ObjectId> {
        self.item.or(self.source.seen())
    }

    pub fn follow(&mut self, old: ObjectId, new: Thing) {
        follow(&mut self.source, old, new);
        self.grantor.iter_mut().for_each(|grantor| follow(grantor, old, new));
    }
}

impl Bound {
    pub fn new(var: Var, thing: Thing) -> Self {
        Self { var, tag: Tag::Shared, thing, amount: 0, target: None, performers: Players::default() }
    }

    /// What was bound outside any `By` is in every player's share.
    pub fn is_share_of(&self, performer: Option<PlayerId>) -> bool {
        self.performers.is_empty() || performer.is_some_and(|player| self.performers.has(player))
    }
}

/// The derived one would copy an item at a time.
impl Clone for Bindings<'_> {
    #[inline(always)]
    fn clone(&self) -> Self {
        if self.things.is_empty() && self.modes.is_empty() { Self::default() } else { self.copy() }
    }
}

impl Bindings<'_> {
    fn copy(&self) -> Self {
        Self { things: SmallVec::from_slice(&self.things), modes: SmallVec::from_slice(&self.modes) }
    }
}

impl<'l> Bindings<'l> {
    pub fn clear(&mut self, var: Var) {
        self.things.retain(|bound| bound.var != var || bound.tag != Tag::Shared);
    }

    pub fn targets(&self) -> impl Iterator<Item = Entity> {
        self.things.iter().filter(|bound| bound.target.is_some()).map(|bound| bound.thing.entity)
    }

    /// What is visible under one tag, as shared.
    pub fn under(&self, tag: Tag) -> Self {
        let visible = |other: Tag| other == tag || (other == Tag::Shared && !matches!(tag, Tag::Cost(_)));
        let things = self.things.iter().filter(|bound| visible(bound.tag));
        Self {
            things: things.map(|&bound| Bound { tag: Tag::Shared, ..bound }).collect(),
            modes: self.modes.iter().filter(|(of, _)| visible(*of)).map(|&(_, mode)| (Tag::Shared, mode)).collect(),
        }
    }

    /// The variables that a later ability sees. What this one targeted is no target of that one.
    pub fn inherited(&self) -> Self {
        let shared = self.things.iter().filter(|bound| bound.tag == Tag::Shared);
        Self { things: shared.map(|&bound| Bound { target: None, ..bound }).collect(), modes: SmallVec::new() }
    }

    pub fn has_mode(&self, tag: Tag, mode: &Effect) -> bool {
        self.modes.iter().any(|&(of, chosen)| of == tag && std::ptr::eq(chosen, mode))
    }

    pub fn follow(&mut self, old: ObjectId, new: Thing) {
        self.things.iter_mut().for_each(|bound| follow(&mut bound.thing, old, new));
    }
}

impl<'l> Context<'l> {
    pub fn new(head: Head, bindings: Bindings<'l>) -> Self {
        Self {
            head,
            bindings,
            prebound: 0,
            recording: SmallVec::new(),
            depth: 0,
            paying: false,
            willing: false,
            replaced_play: None,
            replacing: None,
            damage: Vec::new(),
        }
    }
}

/// Points a reference to `old` at the object that it became. Off the board it goes on reading what it last was there.
fn follow(thing: &mut Thing, old: ObjectId, new: Thing) {
    if thing.entity == Entity::Object(old) {
        *thing = Thing { entity: new.entity, was: new.was.or(thing.was) };
    }
}
