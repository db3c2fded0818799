//! A session's log in sentences. A snapshot's trace has every detail; this has what a player would say.

use std::collections::BTreeSet;

use rift_engine::{Answer, End, Entity, Entry, Event, PlayerId, Slot};
use rift_ir::{Action, CardType, Zone};

use crate::table::{Extent, View};
use crate::{Session, words};

/// What one player could not see, as the game went on.
#[derive(Clone, Debug)]
pub struct Secrets {
    viewer: PlayerId,
    hidden: BTreeSet<Slot>,
    /// Where each stretch of the log ends, and the cards that stayed hidden all through it.
    stretches: Vec<(usize, BTreeSet<Slot>)>,
}

impl Session<'_> {
    /// What has happened. With `secrets`, a card that was hidden at the time is just "a card".
    pub fn story(&self, secrets: Option<&Secrets>) -> Vec<String> {
        let view = self.table.view();
        let told = self.table.trace(Extent::Everything).into_iter().filter_map(|(index, line)| {
            let entry = &self.table.log[index];
            let line = match entry {
                Entry::Answered { settled: true, answer: Answer::Place(_), .. } => return None,
                // A play is told as it begins, though its event comes when it resolves (420.4.a).
                Entry::Pending { item, controller, ability: None } => {
                    format!("{} {}", view.does(*controller, "play"), view.label(item.slot))
                }
                Entry::Happened(event) if event.action == Action::Play || is_upkeep(view, event) => return None,
                Entry::Happened(event) => sentence(view, event).unwrap_or(line),
                _ => line,
            };
            Some(match subject(entry).filter(|slot| secrets.is_some_and(|secrets| secrets.hid(*slot, index))) {
                Some(slot) => line.replace(&view.label(slot), "a card"),
                None => line,
            })
        });
        told.collect()
    }
}

impl Secrets {
    /// `session` has just begun.
    pub fn new(viewer: PlayerId, session: &Session<'_>) -> Self {
        let hidden = session.game().objects().iter().map(|object| object.id.slot).collect();
        let mut secrets = Self { viewer, hidden, stretches: Vec::new() };
        secrets.update(session);
        secrets
    }

    /// To be called after every answer.
    pub fn update(&mut self, session: &Session<'_>) {
        let game = session.game();
        let hidden = game.objects().iter().filter(|object| !game.sees(self.viewer, object)).map(|it| it.id.slot);
        let before = std::mem::replace(&mut self.hidden, hidden.collect());
        self.stretches.push((session.table.log.len(), &before & &self.hidden));
    }

    fn hid(&self, slot: Slot, entry: usize) -> bool {
        let stretch = self.stretches.partition_point(|(end, _)| *end <= entry);
        self.stretches.get(stretch).map_or(&self.hidden, |(_, hidden)| hidden).contains(&slot)
    }
}

/// Turning runes, which happens too often to be worth a line.
fn is_upkeep(view: View<'_, '_>, event: &Event) -> bool {
    let is_rune = |object: rift_engine::ObjectId| view.game.at(object.slot).is(CardType::Rune);
    matches!(event.action, Action::Ready | Action::Exhaust)
        && event.entity().and_then(Entity::object).is_some_and(is_rune)
}

/// An event as a sentence. The rarer ones have none, and are told as the trace tells them.
fn sentence(view: View<'_, '_>, event: &Event) -> Option<String> {
    let (amount, it) = (event.amount, event.entity().map(|entity| view.entity_label(entity)));
    let does = |verb: &str| event.by.map(|player| view.does(player, verb));
    let here = || event.at.map(|location| view.location_label(location));
    let points = format!("{amount} point{}", if amount == 1 { "" } else { "s" });
    let to = match event.to {
        End::None | End::Zone(Zone::Board | Zone::Chain) | End::Mark(_) | End::Held { .. } => String::new(),
        End::Zone(zone) => format!(" to {}", words::zone(zone)),
        End::At(location) => format!(" to {}", view.location_label(location)),
        End::Host(host) => format!(" to {}", view.label(host.slot)),
    };
    Some(match event.action {
        Action::Draw => format!("{} {}", does("draw")?, it?),
        Action::Discard => format!("{} {}", does("discard")?, it?),
        Action::Recycle => format!("{} {}", does("recycle")?, it?),
        Action::Channel => format!("{} {}", does("channel")?, it?),
        Action::Reveal => format!("{} {}", does("reveal")?, it?),
        Action::Hide => format!("{} {}", does("hide")?, it?),
        Action::Burn => format!("{} {}", does("burn")?, it?),
        Action::Look => format!("{} at {}", does("look")?, it?),
        Action::Enter => format!("{} enters the board{}", it?, to.replacen(" to", " at", 1)),
        Action::Kill => format!("{} dies", it?),
        Action::Move => format!("{} moves{to}", it?),
        Action::Put => format!("{} goes{to}", it?),
        Action::Attach => format!("{} is attached{to}", it?),
        Action::Attack => format!("{} attacks", it?),
        Action::Defend => format!("{} defends", it?),
        Action::Deal => format!("{} is dealt {amount} damage", it?),
        Action::Prevent => format!("{amount} damage to {} is prevented", it?),
        Action::Give => format!("{} is given {amount:+} [M]", it?),
        Action::Mark | Action::Unmark { .. } => view.marking(event)?,
        Action::Conquer => format!("{} {}", does("conquer")?, here()?),
        Action::Hold => format!("{} {}", does("hold")?, here()?),
        Action::WinCombat => format!("{} the combat", does("win")?),
        Action::LoseCombat => format!("{} the combat", does("lose")?),
        Action::GAIN_POINTS => format!("{} {points}", does("gain")?),
        Action::LOSE_POINTS => format!("{} {points}", does("lose")?),
        Action::GAIN_XP => format!("{} {amount} XP", does("gain")?),
        Action::SPEND_XP => format!("{} {amount} XP", does("spend")?),
        Action::Reach if amount == rift_ir::MIGHTY => format!("{} becomes mighty", it?),
        Action::Start { period } => format!("a {} begins at {}", words::period(period), here()?),
        Action::End { period } => format!("the {} ends", words::period(period)),
        action => format!("{} is {}", it?, participle(action)?),
    })
}

fn participle(action: Action) -> Option<&'static str> {
    let facts = action.facts();
    let is_told = (facts.is_plain && action != Action::SpendBuff) || action == Action::Counter;
    facts.purpose.strip_prefix("be ").filter(|_| is_told)
}

/// The card that an entry tells of, where that can be a hidden one. Revealing a card is how it stops being hidden.
fn subject(entry: &Entry<'_>) -> Option<Slot> {
    let entity = match *entry {
        Entry::Happened(event) if event.action == Action::Reveal => None,
        Entry::Happened(event) | Entry::Forbidden(event) | Entry::Replaced { event, .. } => event.entity(),
        Entry::Answered { answer: Answer::Pick(entity), .. } => Some(entity),
        Entry::Might { unit: object, .. } | Entry::Gained { object, .. } | Entry::Lost { object, .. } => {
            Some(Entity::Object(object))
        }
        Entry::Pending { item, .. } | Entry::Withdrawn { item } => Some(Entity::Object(item)),
        _ => None,
    };
    entity?.object().map(|object| object.slot)
}
