//! What happened in a test, in words.

use rift_engine::{Answer, End, Entry, Event, How, ObjectId, Question};
use rift_ir::{Action, MIGHTY, Name, Period, Zone};

use super::{Table, View};
use crate::{outline, words};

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
        let (mut lines, mut interrupted) = (Vec::new(), Vec::new());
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
                Entry::Replaced { by, .. } if !is_told(by) => continue,
                Entry::Replaced { .. } => is_telling = true,
                Entry::Interrupted { by } => interrupted.push(std::mem::replace(&mut is_telling, is_told(by))),
                Entry::Resumed => is_telling = interrupted.pop().unwrap_or(is_telling),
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
            // The end of a combat is an event for each of its units too.
            Entry::Happened(Event { action: Action::End { .. }, subject: Some(_), .. }) => return None,
            Entry::Answered { question: Question::Priority | Question::Movers { .. }, .. } | Entry::Used(_) => {
                return None;
            }
            // What is added and what is paid are told as they happen.
            Entry::Answered { question: Question::Total | Question::Payment, .. } => return None,
            Entry::Answered { question: Question::Location | Question::Showdown, settled: true, .. }
            | Entry::Answered { question: Question::Assign { .. }, settled: true, .. } => return None,
            Entry::Answered { question: Question::Instance { usual }, answer, .. } if answer == Answer::Pick(usual) => {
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
            Entry::Began { .. } | Entry::Finalized { .. } | Entry::Interrupted { .. } | Entry::Resumed => return None,
            Entry::NoFinalPoint(_) => return None,
            Entry::Pending { item: id, .. } => format!("{} goes on the chain", item(id)),
            Entry::Withdrawn { item: id } => format!("{} is withdrawn", item(id)),
            Entry::Resolving { item: id } => format!("{} resolves", item(id)),
            Entry::Paid { player, ref resources } => {
                format!("{} {}", self.does(player, "pay"), words::symbols(resources))
            }
            Entry::Happened(event) => self.happening(&event)?,
            Entry::Forbidden(event) => format!("forbidden: {}", self.event(&event)),
            Entry::Replaced { event, by, .. } => format!("{} replaces: {}", label(by), self.event(&event)),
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

    /// An event that took place, unless another entry tells of it or it goes without saying.
    fn happening(self, event: &Event) -> Option<String> {
        let is_routine = match event.action {
            Action::Choose | Action::Trigger | Action::Use | Action::Play | Action::Control | Action::Give => true,
            Action::PAY_ENERGY | Action::PAY_POWER => true,
            Action::Put => (event.from, event.to) == (End::Zone(Zone::Chain), End::Zone(Zone::Trash)),
            Action::Start { period } | Action::End { period } => !matches!(period, Period::Showdown | Period::Combat),
            Action::Attack | Action::Defend => event.subject.is_none(),
            Action::Conquer | Action::Hold | Action::WinCombat | Action::LoseCombat => event.subject.is_some(),
            _ => false,
        };
        (!is_routine).then(|| self.event(event))
    }

    /// An event as a sentence. Most are "PLAYER VERB SUBJECT", with the action's name in the IR as the verb.
    fn event(self, event: &Event) -> String {
        let subject = event.entity().map(|subject| self.entity_label(subject)).unwrap_or_default();
        let at = event.at.map(|at| self.location_label(at)).unwrap_or_default();
        let (amount, name) = (event.amount, outline::phrase(&event.action));
        let done = |verb: &str, rest: &str| match event.by {
            Some(player) => format!("{} {rest}", self.does(player, verb)),
            None => format!("the game {verb}s {rest}"),
        };
        let points = format!("{amount} {}", if amount == 1 { "point" } else { "points" });
        let sentence = match event.action {
            _ if let Some(sentence) = self.marking(event) => sentence,
            Action::Start { period } => {
                format!("the {} begins {}", words::period(period), self.end("at", event.at.map(End::At)))
            }
            Action::End { period } => format!("the {} ends", words::period(period)),
            Action::Deal if let (None, Some(source)) = (event.subject, event.with) => {
                format!("{} deals {amount}", self.label(source.slot))
            }
            Action::Deal => format!("{subject} is dealt {amount}"),
            Action::Prevent => format!("{amount} damage to {subject} is prevented"),
            Action::Own { verb } => return self.own_action(verb, event),
            Action::Heal => format!("{subject} heals"),
            Action::Kill => format!("{subject} dies"),
            Action::Reach if amount == MIGHTY => format!("{subject} becomes mighty"),
            Action::Reach => format!("{subject} reaches {amount} [M]"),
            Action::Attack | Action::Defend => format!("{subject} {name}s"),
            Action::Enter => format!("{subject} enters {}", self.end("at", Some(event.to))),
            Action::Conquer | Action::Hold => done(&name, &at),
            Action::GAIN_POINTS => done("gain", &points),
            Action::LOSE_POINTS => done("lose", &points),
            Action::GAIN_XP => done("gain", &format!("{amount} XP")),
            Action::SPEND_XP => done("spend", &format!("{amount} XP")),
            Action::Add => done("add", &format!("{amount} to the pool")),
            Action::Give => done("give", &format!("{subject} {amount:+} [M]")),
            Action::Flip => done("flip", if amount == rift_ir::HEADS { "heads" } else { "tails" }),
            Action::Roll => done("roll", &amount.to_string()),
            Action::Search | Action::Shuffle if let Some(owner) = event.entity().and_then(|it| it.player()) => {
                done(&name, &self.end(&self.whose(owner), Some(event.from)))
            }
            Action::Transform => format!("{subject} transforms"),
            Action::Look => done("look", &format!("at {subject}")),
            Action::SpendBuff => done("spend", &format!("a buff of {subject}")),
            Action::Hide => done("hide", &format!("{subject} at {at}")),
            Action::Move | Action::Recall | Action::Put | Action::Attach | Action::Detach | Action::Play => done(
                &name,
                &format!("{subject} {} {}", self.end("from", Some(event.from)), self.end("to", Some(event.to))),
            ),
            Action::Banish | Action::Recycle => {
                done(&name, &format!("{subject} {}", self.end("from", Some(event.from))))
            }
            _ => {
                let (verb, rest) = name.split_once(' ').unwrap_or((&name, ""));
                done(verb, &format!("{rest} {subject}"))
            }
        };
        let state = event.how.contains(How::EXHAUSTED).then_some("exhausted");
        sentence.split_whitespace().chain(state).collect::<Vec<_>>().join(" ")
    }

    /// "You use [Haunt 2] on foe", which needs no form of a verb that the game does not know.
    fn own_action(self, verb: rift_ir::OwnAction, event: &Event) -> String {
        let user = event.by.map_or_else(|| "the game uses".to_owned(), |player| self.does(player, "use"));
        let number = if event.amount == 1 { String::new() } else { format!(" {}", event.amount) };
        let object = event.entity().map(|it| format!(" on {}", self.entity_label(it))).unwrap_or_default();
        format!("{user} [{}{number}]{object}", verb.name)
    }

    /// "from hand", "to left", or nothing.
    fn end(self, preposition: &str, end: Option<End>) -> String {
        match end {
            None | Some(End::None | End::Mark(_) | End::Held { .. }) => String::new(),
            Some(End::Zone(zone)) => format!("{preposition} {}", words::zone(zone)),
            Some(End::At(location)) => format!("{preposition} {}", self.location_label(location)),
            Some(End::Host(host)) => format!("{preposition} {}", self.label(host.slot)),
        }
    }
}
