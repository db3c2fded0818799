//! A game that writes itself down as a test.

use rift_engine::{Answer, Decision, Entity, Flags, Game, Library, Object, Observation, PlayerId, Question, Slot, Way};
use rift_ir::{CardType, Name, Zone};

use crate::run::Runner;
use crate::table::{Table, View};
use crate::{Failure, Script};

/// A game that starts where a script ends, and keeps the statements that would play it again.
#[derive(Clone, Debug)]
pub struct Session<'l> {
    pub(crate) table: Table<'l>,
    lines: Vec<String>,
    /// The statement that further answers may still add to.
    draft: Option<Draft>,
    /// Who has passed since the last statement.
    passes: Vec<PlayerId>,
}

#[derive(Clone, Debug)]
struct Draft {
    player: PlayerId,
    form: Form,
    /// Up to where the list begins.
    opening: String,
    items: Vec<String>,
    paying: Vec<String>,
    offered: Vec<Option<Name>>,
    to: Option<String>,
    /// Whether the last item is part of a choice that could take more.
    is_picking: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    /// An action with costs and choices.
    Play,
    Move,
    Choose,
    Order,
    Assign,
}

impl<'l> Session<'l> {
    /// `library` is the one that [`crate::Catalog::library`] made for the script.
    pub fn start(library: &'l Library, script: &Script) -> Result<Self, Failure> {
        Runner::play(library, script).map(|runner| Self::after(runner, script))
    }

    /// The same, in a game that is observed from its set-up on.
    pub fn observed(library: &'l Library, script: &Script) -> Result<Self, Failure> {
        Runner::observe(library, script).map(|runner| Self::after(runner, script))
    }

    fn after(runner: Runner<'l>, script: &Script) -> Self {
        let lines = script.lines.iter().map(|line| line.text.clone()).collect();
        Self { table: runner.table, lines, draft: None, passes: Vec::new() }
    }

    pub fn take_observations(&mut self) -> Vec<Observation<'l>> {
        self.table.game.take_observations()
    }

    pub fn alias(&self, slot: Slot) -> Option<&str> {
        self.table.aliases.of(slot)
    }

    pub fn game(&self) -> &Game<'l> {
        &self.table.game
    }

    /// What the test calls a card: its alias, its quoted name or its description.
    pub fn label(&self, slot: Slot) -> String {
        self.table.view().label(slot)
    }

    /// What has happened so far, a line each.
    pub fn trace(&self) -> Vec<String> {
        self.table.trace(crate::table::Extent::Everything).into_iter().map(|(_, line)| line).collect()
    }

    /// The board, the chain and the pending decision, as they are now.
    pub fn board(&self) -> String {
        self.table.view().report()
    }

    /// Answers the pending decision, and then those that are settled.
    pub fn answer(&mut self, answer: Answer) -> Result<(), String> {
        let game = self.game();
        let is_offered = game.decision().is_some_and(|decision| decision.options.contains(&answer));
        if !(is_offered || matches!(answer, Answer::Concede { .. }) || game.further_options().contains(&answer)) {
            return Err("that answer is not one of the options".to_owned());
        }
        let mut next = Some(answer);
        while let Some((answer, decision)) = next.zip(self.game().decision().cloned()) {
            self.record(&decision, answer);
            self.table.give(answer)?;
            let settled = self.table.question().filter(|decision| decision.settled);
            next = settled.and_then(|decision| self.table.view().default_answer(decision));
        }
        Ok(())
    }

    /// The script's lines, then statements for everything answered since.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = self.lines.clone();
        lines.extend(self.unwritten());
        lines
    }

    fn unwritten(&self) -> Vec<String> {
        let mut lines: Vec<_> = self.draft.iter().map(Draft::line).collect();
        if self.table.priority().is_some() && !self.table.is_open() {
            lines.extend(self.passes.iter().map(|&player| self.table.view().does(player, "pass")));
        } else if !self.passes.is_empty() {
            lines.push("resolve".to_owned());
        }
        lines
    }

    fn flush(&mut self) {
        self.lines.extend(self.unwritten());
        self.draft = None;
        self.passes.clear();
    }

    fn record(&mut self, decision: &Decision<'l>, answer: Answer) {
        match (decision.question, answer) {
            (_, Answer::Pass) => self.passes.push(decision.player),
            (_, Answer::Concede { player }) => self.say(player, "concede", ""),
            (Question::Priority, _)
            | (
                _,
                Answer::Activate { .. }
                | Answer::ExhaustRune { .. }
                | Answer::RecycleRune { .. }
                | Answer::Decide { .. },
            ) => self.record_action(decision, answer),
            (Question::Total | Question::Payment, _) if decision.options.len() == 1 => {}
            (Question::Total | Question::Payment, _) => self.record_action(decision, answer),
            _ if self.adds_clause(decision, answer) => {}
            _ => self.record_answer(decision, answer),
        }
    }

    fn say(&mut self, player: PlayerId, verb: &str, rest: &str) {
        self.flush();
        self.lines.push(self.table.view().does(player, verb) + rest);
    }

    fn begin(&mut self, player: PlayerId, form: Form, verb: &str, rest: &str) -> &mut Draft {
        self.flush();
        let opening = self.table.view().does(player, verb) + rest;
        let (items, paying, offered) = Default::default();
        self.draft.insert(Draft { player, form, opening, items, paying, offered, to: None, is_picking: false })
    }

    fn record_action(&mut self, decision: &Decision<'l>, answer: Answer) {
        let player = decision.player;
        let involved = match answer {
            Answer::Move { .. } => {
                self.game().zone(player, Zone::Board).filter(|it| it.is(CardType::Unit)).map(|it| it.id.slot).collect()
            }
            Answer::Play { card } | Answer::Hide { card, .. } | Answer::Activate { source: card, .. } => {
                let printed = self.game().at(card.slot).printed;
                let is_twin = |it: &&Object| it.printed == printed && it.owner == player && it.zone != Zone::Deck;
                self.table.view().cards().filter(is_twin).map(|it| it.id.slot).collect()
            }
            _ => Vec::new(),
        };
        self.tell_apart(&involved);
        let view = self.table.view();
        let label = view.option_label(answer);
        let (verb, rest) = label.split_at(label.find(' ').unwrap_or(label.len()));
        match answer {
            Answer::Move { to } => {
                self.begin(player, Form::Move, verb, "").to = Some(self.table.view().location_label(to))
            }
            Answer::Activate { source, nth: 0 } if view.game.activated_abilities(source).len() > 1 => {
                self.begin(player, Form::Play, verb, &format!("{rest} ability 1"));
            }
            Answer::Play { .. } | Answer::Activate { .. } | Answer::Hide { .. } => {
                _ = self.begin(player, Form::Play, verb, rest)
            }
            Answer::Invite => self.say(player, verb, &format!(" {}", view.player(PlayerId(player.0 ^ 2)))),
            _ => self.say(player, verb, rest),
        }
    }

    /// Writes an answer into the action that led to it, if it belongs there.
    fn adds_clause(&mut self, decision: &Decision<'l>, answer: Answer) -> bool {
        let view = self.table.view();
        let Some(draft) = self.draft.as_mut().filter(|it| it.player == decision.player && self.passes.is_empty())
        else {
            return false;
        };
        match (draft.form, decision.question, answer) {
            (Form::Move, Question::Movers { .. }, Answer::Pick(unit)) => draft.items.push(view.entity_label(unit)),
            (Form::Move, Question::Movers { .. }, _) => {}
            (Form::Play, Question::OptionalCost { keyword, .. }, _) => {
                let earlier = draft.offered.iter().filter(|&&it| it == keyword).count();
                draft.offered.push(keyword);
                let kind = keyword.map_or("additional".to_owned(), |keyword| format!("[{keyword}]"));
                let payment = if earlier == 0 { kind } else { format!("{kind} {}", earlier + 1) };
                draft.paying.extend((answer == Answer::Yes).then_some(payment));
            }
            (Form::Play, Question::Way, _) => {
                let mut alternatives = decision.options.iter().filter(|&&it| it != Answer::Way(Way::Usual));
                draft
                    .paying
                    .extend(alternatives.position(|&it| it == answer).map(|nth| format!("alternative {}", nth + 1)));
            }
            (Form::Play, Question::Location, Answer::Place(location)) if draft.to.is_none() => {
                draft.to = (view.default_answer(decision) != Some(answer)).then(|| view.location_label(location));
            }
            _ => return false,
        }
        true
    }

    fn record_answer(&mut self, decision: &Decision<'l>, answer: Answer) {
        let player = decision.player;
        let form = match (decision.question, answer) {
            (Question::TriggerOrder | Question::ReplacementOrder | Question::CardOrder, _) => Form::Order,
            (_, Answer::Assign { .. }) => Form::Assign,
            _ => Form::Choose,
        };
        let takes_it = |session: &Self| {
            let is_form = |draft: &&Draft| draft.form == form || (draft.form, form) == (Form::Play, Form::Choose);
            session.draft.as_ref().filter(is_form).is_some_and(|it| it.player == player) && session.passes.is_empty()
        };
        let is_picking = takes_it(self) && self.draft.as_ref().is_some_and(|draft| draft.is_picking);
        // A forced pick is written where a list is open anyway, or the next item could be taken for it.
        let is_listed = takes_it(self) && matches!(answer, Answer::Pick(_) | Answer::Assign { .. });
        if !is_listed && self.table.view().default_answer(decision) == Some(answer) {
            return;
        }
        match answer {
            Answer::Yes => return self.say(player, "accept", ""),
            Answer::No => return self.say(player, "decline", ""),
            _ if is_picking => {}
            _ => self.tell_apart(&decision.options.iter().filter_map(|&option| slot_of(option)).collect::<Vec<_>>()),
        }
        let item = if answer == Answer::Done && !is_picking {
            "nothing".to_owned()
        } else {
            self.table.view().option_label(answer)
        };
        if !takes_it(self) {
            let verb = match form {
                Form::Order => "order",
                Form::Assign => "assign",
                _ => "choose",
            };
            self.begin(player, form, verb, "");
        }
        if let Some(draft) = &mut self.draft {
            draft.items.push(item);
            draft.is_picking = answer != Answer::Done && decision.options.contains(&Answer::Done);
        }
    }

    /// Writes `call` lines for those of the objects that a name alone would confuse.
    fn tell_apart(&mut self, slots: &[Slot]) {
        for &slot in slots {
            let view = self.table.view();
            let object = view.game.at(slot);
            // Twins that are alike now may come to differ, and it then matters which one was picked.
            let stays_alike = object.is(CardType::Rune) || view.game.card(object.card).name == "blank card";
            let is_confusable =
                |other: &Object| other.card == object.card && !(stays_alike && view.are_alike(object, other));
            let is_nameless = view.aliases.of(slot).is_none() && !object.has(Flags::ABILITY | Flags::GONE);
            let is_confused = || slots.iter().any(|&other| other != slot && is_confusable(view.game.at(other)));
            if is_nameless && !object.is(CardType::Battlefield) && object.zone != Zone::Deck && is_confused() {
                self.call(slot);
            }
        }
    }

    /// Names an object, with the others that the same `call` line would find.
    pub(crate) fn call(&mut self, slot: Slot) {
        self.flush();
        let view = self.table.view();
        let object = view.game.at(slot);
        let name = view.game.card(object.card).name;
        let is_found = |it: &&Object| {
            let place = |it: &Object| (it.card, it.controller, it.zone, it.location, it.has(Flags::GONE));
            place(it) == place(object) && view.aliases.of(it.id.slot).is_none()
        };
        let slots: Vec<_> = view.cards().filter(is_found).map(|it| it.id.slot).collect();
        let aliases = fresh_aliases(view, &name, slots.len());
        let what = name.strip_prefix("blank ").map_or_else(|| format!("\"{name}\""), str::to_owned);
        let place = if object.zone == Zone::Facedown { "facedown " } else { "" }.to_owned() + &view.whereabouts(object);
        self.lines.push(format!("call {} {what} {place} {}", view.whose(object.controller), aliases.join(", ")));
        // The aliases are fresh, so binding them cannot fail.
        aliases.iter().zip(slots).for_each(|(alias, slot)| _ = self.table.aliases.bind(alias, slot));
    }
}

impl Draft {
    fn line(&self) -> String {
        let closed = self.items.iter().rposition(|item| item != "done").map_or(0, |last| last + 1);
        let list = self.items[..closed].join(", ");
        let to = self.to.as_ref().map_or(String::new(), |to| format!(" to {to}"));
        if self.form != Form::Play {
            return format!("{} {list}{to}", self.opening);
        }
        let clause = |word, list: String| if list.is_empty() { list } else { format!(" {word} {list}") };
        format!("{}{to}{}{}", self.opening, clause("paying", self.paying.join(", ")), clause("choosing", list))
    }
}

fn slot_of(option: Answer) -> Option<Slot> {
    match option {
        Answer::Pick(Entity::Object(id) | Entity::Buff(id, _))
        | Answer::Assign { unit: id, .. }
        | Answer::Ability { source: id, .. } => Some(id.slot),
        _ => None,
    }
}

fn fresh_aliases(view: View<'_, '_>, name: &str, count: usize) -> Vec<String> {
    let mut words = name.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.len() > 1);
    let stem = words.next_back().unwrap_or("card").to_lowercase();
    (1..)
        .map(|number| format!("{stem}{number}"))
        .filter(|alias| view.aliases.slot(alias).is_none())
        .take(count)
        .collect()
}
