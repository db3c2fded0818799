//! The game actions that need nothing but their object. Each has a file here, which its row in the table names.

mod banish;
mod buff;
mod burn;
mod copy;
mod detach;
mod discard;
mod disempower;
mod draw;
mod empower;
mod exhaust;
mod heal;
mod kill;
mod look;
mod ready;
mod recall;
mod recycle;
mod reveal;
mod spend_buff;
mod stun;
mod transform;

use rift_ir::{Action, Zone};

use crate::library::Reads;
use crate::{Event, Game, How, Object, ObjectId};

/// What a plain action does. Prohibitions, replacements, triggers and history then work with no more code.
trait PlainAction {
    /// The zone that it sends its object to, if that is what it does.
    const SENDS_TO: Option<Zone> = None;
    const HOW: How = How::empty();

    /// Fills in what its event has besides its object and where that is.
    fn describe(_object: &Object, event: Event) -> Event {
        event
    }

    /// Whether it would change anything.
    fn is_possible(game: &Game, event: &Event, object: &Object) -> bool {
        game.can_be_put(event, object)
    }

    /// Changes the object in its zone, and returns what passives may now read differently.
    fn apply(_game: &mut Game, _object: ObjectId, _event: &mut Event) -> Reads {
        Reads::empty()
    }
}

/// Declares the functions that call on each action's file. `None` is for an action that is not plain.
macro_rules! dispatch {
    ($($name:ident in $file:ident)*) => {
        pub(super) const fn destination(action: Action) -> (Option<Zone>, How) {
            match action {
                $(Action::$name => ($file::$name::SENDS_TO, $file::$name::HOW),)*
                _ => (None, How::empty()),
            }
        }

        #[inline(always)]
        pub(super) fn describe(object: &Object, event: Event) -> Event {
            match event.action {
                $(Action::$name => $file::$name::describe(object, event),)*
                _ => event,
            }
        }

        #[inline]
        pub(crate) fn is_possible(game: &Game, event: &Event, object: &Object) -> Option<bool> {
            match event.action {
                $(Action::$name => Some($file::$name::is_possible(game, event, object)),)*
                _ => None,
            }
        }

        #[inline]
        pub(crate) fn apply(game: &mut Game, object: ObjectId, event: &mut Event) -> Option<Reads> {
            match event.action {
                $(Action::$name => Some($file::$name::apply(game, object, event)),)*
                _ => None,
            }
        }
    };
}

rift_ir::plain_actions!(dispatch);
