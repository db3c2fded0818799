//! What happened in a test, in words.

use rift_engine::{Answer, End, Entry, Event, How, Location, ObjectId, Question};
use rift_ir::{Action, Name, Period};

use super::{Table, View};
use crate::words;

/// How much of a game a trace tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    Everything,
    /// Only the playing and resolving of this card and its abilities, and what it replaces.
    Only(Name),
}

impl Table<'_> {
    /// A line for each entry of the log that is worth telling, with the entry's index.
    pub(crate) fn trace(&self, extent: Extent) -> Vec<(usize, String)> {
        let view = self.view();
        let is_told = |id: ObjectId| match extent {
            Extent::Everything => true,
            Extent::Only(name) => self.game.card(self.game.at(id.slot).printed).name == name,
        };
        let mut items: Vec<(ObjectId, String, bool)> = Vec::new();
        let mut is_telling = extent == Extent::Everything;
        let mut lines = Vec::new();
        for (index, entry) in self.log.iter().enumerate() {
            if let Entry::Pending { item, ability, .. } = *entry {
                let label = ability.map_or_else(|| view.label(item.slot), |info| view.ability_label(info));
                items.push((item, label, is_told(ability.map_or(item, |info| info.source))));
            }
            let known = |id: ObjectId| items.iter().rfind(|(item, ..)| item.slot == id.slot);
            match *entry {
                Entry::Pending { item, .. } | Entry::Resolving { item } | Entry::Finalized { item } => {
                    is_telling = known(item).map_or_else(|| is_told(item), |&(.., is_told)| is_told);
                }
                Entry::Replaced { by, .. } => is_telling = is_told(by),
                Entry::Answered { question: Question::Priority, .. } | Entry::Began { .. } => {
                    is_telling = extent == Extent::Everything;
                }
                _ => {}
            }
            let item = |id: ObjectId| known(id).map_or_else(|| view.label(id.slot), |(_, label, _)| label.clone());
            if is_telling {
                lines.extend(view.tell(entry, &item).map(|line| (index, line)));
            }
        }
        lines
    }
}

impl<'l> View<'_, 'l> {
    fn tell(self, entry: &Entry<'l>, item: &dyn Fn(ObjectId) -> String) -> Option<String> {
        let label = |id: ObjectId| self.label(id.slot);
        Some(match *entry {
            Entry::Answered { question: Question::Priority | Question::Movers { .. }, .. } | Entry::Used(_) => {
                return None;
            }
            Entry::Answered { player, question, answer, .. } => {
                let verb = match answer {
                    Answer::Yes => "accept",
                    Answer::No => "decline",
                    Answer::Done => return None,
                    Answer::Assign { .. } => "assign",
                    _ => "choose",
                };
                let object = match (question, answer) {
                    (Question::OptionalCost { keyword: Some(keyword), .. }, _) => format!(" [{keyword}]"),
                    (Question::OptionalCost { .. } | Question::AddedCost, _) => " the additional cost".to_owned(),
                    (_, Answer::Yes | Answer::No) => String::new(),
                    (_, Answer::Ability { source, .. }) => format!(" {}'s ability first", label(source)),
                    _ => format!(" {}", self.option_label(answer)),
                };
                self.does(player, verb) + &object
            }
            Entry::Began { period: Period::Turn, player } => format!("{} turn begins", self.whose(player)),
            Entry::Began { .. } | Entry::Finalized { .. } => return None,
            Entry::Pending { item: id, .. } => format!("{} goes on the chain", item(id)),
            Entry::Withdrawn { item: id } => format!("{} is withdrawn", item(id)),
            Entry::Resolving { item: id } => format!("{} resolves", item(id)),
            Entry::Paid { player, ref resources } => {
                format!("{} {}", self.does(player, "pay"), words::symbols(resources))
            }
            Entry::Happened(event) => self.happening(&event)?,
            Entry::Forbidden(event) => format!("forbidden: {}", self.event(&event)),
            Entry::Replaced { event, by } => format!("{} replaces: {}", label(by), self.event(&event)),
            Entry::Mistargeted { target, .. } => format!("{} is no longer a legal target", self.entity_label(target)),
            Entry::Might { unit, from, to } => format!("{}: {from} [M] becomes {to} [M]", label(unit)),
            Entry::Gained { object, keyword } => format!("{} gains [{keyword}]", label(object)),
            Entry::Lost { object, keyword } => format!("{} loses [{keyword}]", label(object)),
            Entry::Became { object, card } => format!("{} becomes \"{}\"", label(object), self.game.card(card).name),
            Entry::Controlled { object, by: Some(player) } => {
                format!("{} {}", self.does(player, "control"), label(object))
            }
            Entry::Controlled { object, by: None } => format!("{} is uncontrolled", label(object)),
            Entry::Established { source } => format!("{} sets up a delayed ability", item(source)),
            Entry::ExtraTurn { player } => format!("{} an extra turn", self.does(player, "get")),
            Entry::Removed { player } => format!("{} the game", self.does(player, "leave")),
            Entry::Won { player } => self.does(player, "win"),
        })
    }

    /// An event that took place, unless another entry or nothing of interest tells of it.
    fn happening(self, event: &Event) -> Option<String> {
        let is_routine = match event.action {
            Action::Choose | Action::Trigger | Action::Use | Action::PayEnergy | Action::PayPower | Action::Control => {
                true
            }
            Action::Play => event.how.intersects(How::QUEUED | How::FINALIZED),
            Action::Start { period } | Action::End { period } => !matches!(period, Period::Showdown | Period::Combat),
            Action::Attack | Action::Defend => event.subject.is_none(),
            Action::Conquer | Action::Hold | Action::WinCombat | Action::LoseCombat => event.subject.is_some(),
            _ => event.how.contains(How::ANNOUNCED),
        };
        (!is_routine).then(|| self.event(event))
    }

    /// The action's name in the IR, then each part of the event that is there.
    fn event(self, event: &Event) -> String {
        let mut parts = vec![crate::outline::phrase(&event.action)];
        parts.extend(event.entity().map(|subject| self.entity_label(subject)));
        parts.extend((event.amount != 0).then(|| format!("({})", event.amount)));
        let end = |end: End| match end {
            End::None => None,
            End::Zone(zone) => Some(words::zone(zone).to_owned()),
            End::At(location) => Some(self.location_label(location)),
            End::Host(host) => Some(self.label(host.slot)),
        };
        parts.extend(end(event.from).map(|from| format!("from {from}")));
        parts.extend(end(event.to).map(|to| format!("to {to}")));
        let battlefield = event.at.filter(|at| event.subject.is_none() && matches!(at, Location::Battlefield(_)));
        parts.extend(battlefield.map(|at| format!("at {}", self.location_label(at))));
        parts.extend(event.how.contains(How::EXHAUSTED).then(|| "exhausted".to_owned()));
        let doer = event.by.map_or(String::new(), |player| format!("{}: ", self.player(player)));
        doer + &parts.join(" ")
    }
}
