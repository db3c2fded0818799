//! Counters and statuses on the table.

use rift_engine::{Entity, Event, Held as Has, MarkId, Position};
use rift_ir::{Action, Relation};

use super::View;
use crate::script::Held;
use crate::words;

/// The mark of the library that a test names.
fn find(view: View<'_, '_>, name: &str, is_counter: bool) -> Result<MarkId, String> {
    let index = view.game.index();
    let of_kind = || index.marks().filter(|(_, mark)| mark.is_counter() == is_counter);
    of_kind().find(|(_, mark)| words::same(&mark.name, name)).map(|(id, _)| id).ok_or_else(|| {
        let kind = if is_counter { "counter" } else { "status" };
        match rift_syntax::nearest(name, of_kind().map(|(_, mark)| mark.name.as_str())) {
            Some(nearest) => format!("no {kind} is named \"{name}\"; did you mean \"{nearest}\"?"),
            None => format!("no {kind} that compiles is named \"{name}\"; define it with \"{kind} {name}\""),
        }
    })
}

/// What a set-up asks for: which mark, and how many.
pub(super) fn stated(view: View<'_, '_>, held: &Held) -> Result<(MarkId, i32), String> {
    match held {
        Held::Counters(count, Some(name)) if count.relation == Relation::Exactly => {
            Ok((find(view, name, true)?, count.number))
        }
        Held::Counters(..) => Err("say how many counters, and of which kind".to_owned()),
        Held::Status(name) => Ok((find(view, name, false)?, 1)),
    }
}

pub(super) fn give(position: &mut Position<'_>, holder: Entity, (mark, count): (MarkId, i32)) -> Result<(), String> {
    if count == 0 || position.add_marks(holder, mark, count) {
        return Ok(());
    }
    let name = position.game().index().mark_name(mark);
    Err(match position.game().index().mark_definition(mark).map(|it| &it.form) {
        Some(rift_ir::MarkForm::Derived) => format!("being {name} follows from its \"while\"; set that up instead"),
        Some(rift_ir::MarkForm::Given { .. }) => format!("this cannot be {name}: see the \"on\" of the status"),
        _ => format!("this cannot have {}: see the \"on\" and \"max\" of the counter", Has::Counters(name, count)),
    })
}

impl View<'_, '_> {
    /// Whether a holder has something, and what it does have.
    pub(crate) fn holds(self, holder: Entity, held: &Held) -> Result<(bool, String), String> {
        let has = self.game.marks(holder);
        let name = |name, is_counter| find(self, name, is_counter).map(|id| self.game.index().mark_name(id));
        let is_so = match held {
            Held::Status(status) => has.contains(&Has::Status(name(status, false)?)),
            Held::Counters(count, kind) => {
                let kind = kind.as_ref().map(|kind| name(kind, true)).transpose()?;
                let of_kind = |it: &Has| match *it {
                    Has::Counters(name, count) if kind.is_none_or(|kind| kind == name) => count,
                    _ => 0,
                };
                let buffs = holder.object().and_then(|id| self.game.object(id)).filter(|_| kind.is_none());
                count.admits(has.iter().map(of_kind).fold(buffs.map_or(0, |it| it.buffs.into()), i32::saturating_add))
            }
        };
        let has: Vec<_> = has.iter().map(Has::to_string).collect();
        let has = if has.is_empty() { "no named counter and no status".to_owned() } else { has.join(", ") };
        Ok((is_so, format!("{}: {has}", self.entity_label(holder))))
    }

    /// An event of counters or a status, as a sentence.
    pub(crate) fn marking(self, event: &Event) -> Option<String> {
        let mark = event.mark().filter(|_| event.action.is_of_marks())?;
        let (holder, name) = (event.entity()?, self.game.index().mark_name(mark));
        let does = |verb: &str| match holder {
            Entity::Player(player) => self.does(player, verb),
            _ => format!("{} {verb}s", self.entity_label(holder)),
        };
        let is_counter = self.game.index().mark_definition(mark).is_none_or(rift_ir::MarkDefinition::is_counter);
        let counters = Has::Counters(name, event.amount);
        Some(match (event.action, is_counter) {
            (Action::Mark, true) => format!("{} {counters}", does("get")),
            (Action::Mark, false) => format!("{} {name}", does("become")),
            (Action::SPEND_COUNTERS, _) => format!("{} {counters}, spent", does("lose")),
            (_, true) => format!("{} {counters}", does("lose")),
            (_, false) => format!("{} being {name}", does("stop")),
        })
    }
}
