//! The variables of the running effect.

use rift_ir::{Action, Amount, Aspect, Binding, Effect, Name, Next, Node, Timing, Var, Walk};

use crate::context::{Bound, Tag};
use crate::machine::Frame;
use crate::{Answer, Entity, Event, Game, PlayerId, Players, Thing, Things};

impl<'l> Game<'l> {
    /// Makes a variable hold just these things, each with an amount.
    pub fn bind(&mut self, var: Var, things: impl IntoIterator<Item = Thing>, amount: i32) {
        self.update(|context| context.bindings.clear(var));
        self.bind_more(var, things, amount);
    }

    pub fn bind_more(&mut self, var: Var, things: impl IntoIterator<Item = Thing>, amount: i32) {
        self.update(|it| {
            it.bindings.things.extend(things.into_iter().map(|thing| Bound { amount, ..Bound::new(var, thing) }))
        });
    }

    /// Whether a variable was filled in advance. That holds only the first time.
    pub fn take_prebound(&mut self, var: Var) -> bool {
        let prebound = self.contexts.last().is_some_and(|context| context.prebound >> var.0 & 1 != 0);
        self.update(|context| context.prebound &= !(1 << var.0));
        prebound
    }

    /// Whether a mode or an option was chosen in advance.
    pub fn is_chosen(&self, mode: &Effect) -> bool {
        self.contexts.last().is_some_and(|context| context.bindings.has_mode(Tag::Shared, mode))
    }

    /// Stores a variable on the card, for its linked abilities (394).
    pub fn remember_variable(&mut self, var: Var) {
        let scope = self.scope();
        let Some(card) = scope.head.source.seen() else { return };
        let stored: Vec<_> = scope.entries(var).map(|&bound| (card, bound)).collect();
        self.memory.extend(stored);
        self.touch(crate::library::Reads::STRUCTURE);
        self.witness_changes();
    }

    /// Binds what effects do from now until the frames that are pushed next have run.
    pub fn begin_recording(&mut self, binds: &'l [Binding]) {
        self.stack.push(Frame::EndRecording);
        self.update(|context| {
            binds.iter().for_each(|binding| context.bindings.clear(binding.var));
            context.recording.push(binds);
        });
    }

    /// Records things that an instruction with no event of its own chose or acted on.
    pub fn record_things(&mut self, things: &[Thing]) {
        let (like, cause) = (self.scope().event(Action::Choose), self.cause(None));
        things.iter().for_each(|&thing| self.record(&Event { subject: Some(thing), ..like }, &cause));
    }

    /// Makes a player the performer until the frames that are pushed next have run.
    pub fn perform_as(&mut self, player: PlayerId) {
        self.stack.push(Frame::Performer(self.scope().performer()));
        self.update(|context| (context.head.performer, context.willing) = (Some(player), false));
    }

    /// Notes that the performer has agreed to what follows.
    pub fn set_willing(&mut self) {
        self.update(|context| context.willing = true);
    }

    /// Some players in turn order, starting from one of them or from whoever comes next.
    pub fn in_turn_order(&self, players: Players, first: PlayerId) -> Things {
        let mut ordered: smallvec::SmallVec<[PlayerId; 4]> = players.iter().collect();
        ordered.sort_by_key(|&player| self.distance(first, player));
        ordered.into_iter().map(Thing::from).collect()
    }

    /// Puts cards in the turn order of their owners. Each player's own stay in their order.
    pub fn sort_by_owner(&self, cards: &mut [Thing]) {
        let owner = |card: &Thing| card.entity.object().map(|id| self.at(id.slot).owner);
        cards.sort_by_key(|card| owner(card).map(|owner| self.distance(self.turn.player, owner)));
    }

    /// The owner of the last of some cards, and their ways to pick the next to play, if they have different ones.
    pub fn next_to_play(&self, cards: &[Thing]) -> Option<(PlayerId, Vec<Answer>)> {
        let present = cards.iter().rev().filter_map(|card| self.object(card.entity.object()?));
        let next = self.object(cards.last()?.entity.object()?)?;
        let own = present.filter(|card| card.owner == next.owner);
        let picks = own.clone().map(|card| Answer::Pick(Entity::Object(card.id)));
        own.clone()
            .any(|card| card.printed != next.printed)
            .then(|| (next.owner, picks.chain([Answer::Done]).collect()))
    }

    /// The player who goes first when an effect names one (303.2.a).
    pub fn first_of(&self, first: Option<rift_ir::FirstPlayer>) -> PlayerId {
        let you = self.scope().head.controller;
        match first {
            None => self.turn.player,
            Some(rift_ir::FirstPlayer::You) => you,
            Some(rift_ir::FirstPlayer::Next) => self.after(you),
        }
    }

    pub fn begin_loop(&mut self) {
        self.update(|context| context.depth = context.depth.saturating_add(1));
    }

    /// Sets aside what one round of a loop bound, so that the next starts afresh. In a `By` it is the performer's share.
    pub fn end_round(&mut self, body: &Effect, performer: Option<PlayerId>) {
        let declared = declared_in(body);
        self.update(|context| {
            let fresh =
                context.bindings.things.iter_mut().filter(|it| it.tag == Tag::Shared && declared >> it.var.0 & 1 != 0);
            for bound in fresh {
                bound.tag = Tag::Parked(context.depth);
                performer.into_iter().for_each(|player| bound.performers.add(player));
            }
        });
    }

    /// Brings back what all the rounds bound.
    pub fn end_loop(&mut self) {
        self.update(|context| {
            let parked = context.bindings.things.iter_mut().filter(|it| it.tag == Tag::Parked(context.depth));
            parked.for_each(|bound| bound.tag = Tag::Shared);
            context.depth = context.depth.saturating_sub(1);
        });
    }

    /// The words that can be named: those listed, or else all of their kind (762, 763).
    pub fn nameable(&self, aspect: Aspect, listed: &[Name], of_type: Option<rift_ir::CardType>) -> Vec<Entity> {
        if listed.is_empty() {
            let fits = |&word: &_| of_type.is_none_or(|is| self.library.names_card_of(word, is));
            return self.library.words(aspect).filter(fits).map(Entity::Word).collect();
        }
        listed.iter().filter_map(|&word| self.library.word_id(word)).map(Entity::Word).collect()
    }
}

/// The variables that are bound anew each time that an effect runs, as a bit each.
fn declared_in(effect: &Effect) -> u64 {
    let mut declared = 0;
    let mut declare = |var: Var| declared |= 1 << var.0;
    effect.walk(&mut |node| {
        match node {
            Node::Ability(_) => return Next::Skip,
            Node::Choice(choice) if choice.timing == Timing::Plain => declare(choice.var),
            Node::Effect(Effect::Record { binds, .. }) => binds.iter().for_each(|binding| declare(binding.var)),
            Node::Effect(Effect::Name { var, .. }) | Node::Amount(Amount::Any { var }) => declare(*var),
            _ => {}
        }
        Next::Descend
    });
    declared
}
