//! Carries a statement through the decisions that follow it.

use rift_engine::{Answer, Decision, Entity, Game, ObjectId, Part, PlayerId, Question, Way};
use rift_ir::{Ability, Choice, Resources, Rule};
use rift_syntax::name_key;

use super::{Reading, Runner};
use crate::script::{Act, Item, Line, Move, Name, Payment, Statement};
use crate::table::View;
use crate::words;

/// Each [`Taken`] holds a whole game, so of more than this only the first and the last are kept.
const MOST_TAKEN: usize = 32;

/// A decision that was taken by itself, and whose answer the test may still write.
#[derive(Clone, Debug)]
pub(super) struct Taken<'l> {
    /// The game as it waited on the decision.
    pub game: Game<'l>,
    pub answer: Answer,
}

/// What a statement has said about coming decisions, and has not used yet.
#[derive(Default)]
pub(super) struct Plan<'s, 'l> {
    player: Option<PlayerId>,
    /// Whether the statement plays, activates or hides something, so that its costs are the statement's to name.
    is_play: bool,
    items: Vec<&'s Item>,
    to: Option<&'s Name>,
    paying: Vec<&'s Payment>,
    /// Whether its player decides by hand only so that the statement can name a total.
    pub picks_only_total: bool,
    /// Whether there was a choice of ways to pay.
    had_ways: bool,
    /// The optional costs offered so far, by keyword.
    offered: Vec<Option<rift_ir::Name>>,
    /// The source of the last decision that an item answered, and its choice if that is still open.
    last: Option<(Option<ObjectId>, Option<&'l Choice>)>,
    /// Why the first item did not answer the first decision that it could have.
    misfit: Option<String>,
}

impl<'s, 'l> Plan<'s, 'l> {
    pub(super) fn new(player: PlayerId, written: &'s Move) -> Self {
        Self {
            player: Some(player),
            is_play: matches!(written.act, Some(Act::Play { .. } | Act::Activate { .. } | Act::Hide { .. })),
            items: written.items.iter().filter(|item| !matches!(item, Item::Assign(0, _))).collect(),
            to: written.to.as_ref(),
            paying: written.paying.iter().collect(),
            ..Self::default()
        }
    }

    /// The answer that the statement gives to a decision, if it gives one.
    fn answer(
        &mut self,
        view: View<'_, 'l>,
        decision: &Decision<'l>,
        reading: &mut Reading,
    ) -> Result<Option<Answer>, String> {
        if self.player != Some(decision.player) {
            return Ok(None);
        }
        match decision.question {
            Question::OptionalCost { keyword, .. } if self.is_play || !self.paying.is_empty() => {
                self.optional_cost(keyword, decision).map(Some)
            }
            Question::Way if self.is_play || !self.paying.is_empty() => Ok(self.way(decision, reading)),
            Question::Total if let Some((index, total)) = self.total() => {
                let answer = view.meaning(&Item::Pay(Some(total.clone())), decision);
                let problem = || {
                    format!(
                        "it cannot be paid for with {}; the options are: {}",
                        words::symbols(total),
                        view.options(decision)
                    )
                };
                self.paying.remove(index);
                answer.map(Some).ok_or_else(problem)
            }
            Question::Payment if self.picks_only_total => Ok(Some(Answer::Done)),
            Question::Location if self.to.is_some() => {
                let problem = |to| format!("it cannot be played to {to}, only to {}", view.options(decision));
                let to = self.to;
                self.destination(view, decision).map(Some).ok_or_else(|| to.map(problem).unwrap_or_default())
            }
            _ => Ok(self
                .item(view, decision, reading)
                .or_else(|| self.destination(view, decision))
                .or_else(|| self.implied(view, decision))),
        }
    }

    /// The total that the statement names after `paying`, with its place there.
    pub(super) fn total(&self) -> Option<(usize, &'s Resources)> {
        let total = |(index, payment): (usize, &&'s Payment)| {
            if let Payment::Total(it) = *payment { Some((index, it)) } else { None }
        };
        self.paying.iter().enumerate().find_map(total)
    }

    fn optional_cost(&mut self, keyword: Option<rift_ir::Name>, decision: &Decision<'l>) -> Result<Answer, String> {
        let number = self.offered.iter().filter(|&&earlier| earlier == keyword).count();
        self.offered.push(keyword);
        let names_it = |payment: &&Payment| match payment {
            Payment::Optional { keyword: written, nth } => {
                let is_kind = written.as_deref().map(name_key) == keyword.as_deref().map(name_key);
                is_kind && nth.is_none_or(|nth| nth == number)
            }
            Payment::Alternative(_) | Payment::Total(_) => false,
        };
        let named = self.paying.iter().position(names_it).map(|index| self.paying.remove(index));
        match named {
            Some(_) if decision.options.contains(&Answer::Yes) => Ok(Answer::Yes),
            Some(payment) => Err(format!("{} cannot be paid", payment_label(payment))),
            None if decision.options.contains(&Answer::No) => Ok(Answer::No),
            None => Err("it cannot be played without paying an optional cost; name it after `paying`".to_owned()),
        }
    }

    fn way(&mut self, decision: &Decision<'l>, reading: &mut Reading) -> Option<Answer> {
        self.had_ways = true;
        let is_alternative = |option: &Answer| *option != Answer::Way(Way::Usual);
        let mut alternatives = decision.options.iter().copied().filter(is_alternative);
        if let Some(index) = self.paying.iter().position(|payment| matches!(payment, Payment::Alternative(_))) {
            let Payment::Alternative(nth) = *self.paying[index] else { return None };
            return alternatives.nth(nth).inspect(|_| _ = self.paying.remove(index));
        }
        let usual = decision.options.iter().copied().find(|option| !is_alternative(option));
        usual.or_else(|| pick_one(alternatives.collect(), reading))
    }

    fn destination(&mut self, view: View<'_, 'l>, decision: &Decision<'l>) -> Option<Answer> {
        view.meaning(&Item::Pick(self.to?.clone()), decision).inspect(|_| self.to = None)
    }

    /// Uses up the item that answers a decision.
    fn item(&mut self, view: View<'_, 'l>, decision: &Decision<'l>, reading: &mut Reading) -> Option<Answer> {
        // A choice that filled up has closed by itself.
        if self.items.first() == Some(&&Item::Done) && self.last.is_some() && !self.continues(decision) {
            self.items.remove(0);
        }
        let head = *self.items.first()?;
        let candidates = if matches!(head, Item::Assign(..)) { self.items.len() } else { 1 };
        let found = (0..candidates).find_map(|index| Some((index, view.meaning(self.items[index], decision)?)));
        let Some((index, answer)) = found else {
            self.misfit = self.misfit.take().or_else(|| misfit(view, head, decision));
            return None;
        };
        if view.default_answer(decision).is_some() {
            let is_likely =
                !matches!(decision.question, Question::Location) || !self.is_play || decision.options.len() == 1;
            if reading.takes_likelier() != is_likely {
                return None;
            }
        }
        self.items.remove(index);
        self.misfit = None;
        let open = choice_of(decision).filter(|_| answer != Answer::Done);
        self.last = Some((decision.source, open));
        Some(answer)
    }

    /// The answers that a list gives without an item: it closes an "up to" choice, and accepts a "may" on resolution
    /// by going on to its choice.
    fn implied(&mut self, view: View<'_, 'l>, decision: &Decision<'l>) -> Option<Answer> {
        let goes_on = matches!(self.items.first(), Some(Item::Pick(_) | Item::Mode(_) | Item::Number(_)));
        let is_resolving = || view.game.chain().iter().all(|item| item.finalized);
        if decision.options.contains(&Answer::Done) && (goes_on || self.continues(decision)) {
            self.last = Some((decision.source, None));
            return Some(Answer::Done);
        }
        let accepts = goes_on && matches!(decision.question, Question::May) && is_resolving();
        (accepts && decision.options.contains(&Answer::Yes)).then_some(Answer::Yes)
    }

    /// Whether the decision asks for one more pick of the choice that the last item went to.
    fn continues(&self, decision: &Decision<'l>) -> bool {
        self.last.is_some_and(|(source, open)| match (open, choice_of(decision)) {
            (Some(open), Some(choice)) => source == decision.source && std::ptr::eq(open, choice),
            _ => source == decision.source && matches!(decision.question, Question::Predict | Question::Mulligan),
        })
    }

    /// Where a list ends, the rest of its card's "up to" choices are closed.
    fn closes(&self, decision: &Decision<'l>) -> Option<Answer> {
        let is_same_card = self.last.is_some_and(|(source, _)| source == decision.source);
        let is_open = self.player == Some(decision.player) && decision.options.contains(&Answer::Done);
        (is_same_card && is_open).then_some(Answer::Done)
    }

    /// An alternative cost that is the only way to play a card is paid without being asked for.
    pub(super) fn note_terms(&mut self, used: &[Part<'l>]) {
        let is_priced = |part: &Part| matches!(part, Part::Ability(Ability::Passive { rule: Rule::Permit { terms, .. } }) if terms.pricing.is_some());
        if !self.had_ways && used.iter().any(is_priced) {
            self.paying.retain(|&payment| *payment != Payment::Alternative(0));
        }
    }

    /// Fails if the statement said something that no decision asked for.
    pub(super) fn finish(self, view: View<'_, 'l>) -> Result<(), String> {
        if let Some(payment) = self.paying.first() {
            return Err(format!("{} is not on offer", payment_label(payment)));
        }
        if let Some(to) = self.to {
            return Err(format!("{to} is not a destination that can be chosen here"));
        }
        let Some(item) = self.items.iter().find(|&&item| *item != Item::Done || self.last.is_none()) else {
            return Ok(());
        };
        let state = view.game.decision().map_or("the game is over".to_owned(), |decision| view.asking(decision));
        let unknown = item.name().and_then(|name| view.vouch(name).err());
        let unasked = || format!("nobody asked for the answer {item}: {state}");
        Err(unknown.filter(|_| self.misfit.is_none()).or(self.misfit).unwrap_or_else(unasked))
    }
}

impl<'l> Runner<'l> {
    /// Lets the items at the start of an answer stand for decisions that were taken by themselves.
    pub(super) fn claim(&mut self, plan: &mut Plan<'_, 'l>, reading: &mut Reading) {
        let mut index = 0;
        while let Some(&item) = plan.items.get(index) {
            let is_asked = self.table.question().is_some_and(|it| self.table.view().meaning(item, it).is_some());
            match plan.player.and_then(|player| self.taken_for(player, item)) {
                Some(found) if !is_asked || reading.takes_likelier() == (plan.items.len() > 1) => {
                    let taken = self.taken.remove(found);
                    plan.last = taken.game.decision().map(|decision| (decision.source, None));
                    plan.items.remove(index);
                }
                _ if matches!(item, Item::Assign(..)) => index += 1,
                _ => break,
            }
        }
    }

    /// Which of the decisions taken by themselves an item is the answer to.
    fn taken_for(&self, player: PlayerId, item: &Item) -> Option<usize> {
        self.taken.iter().position(|taken| {
            let view = View { game: &taken.game, aliases: &self.table.aliases };
            let decision = taken.game.decision().filter(|decision| decision.player == player);
            decision.is_some_and(|decision| view.meaning_among(item, decision, &[taken.answer]).is_some())
        })
    }

    /// Whether the lines to come answer a decision that could also be taken by itself. They may first write the answers
    /// to those that already have been.
    fn is_left_for(&self, next: &[Line], decision: &Decision<'l>) -> bool {
        let statements = next.iter().map(|line| &line.statement);
        let answers =
            statements.filter(|it| matches!(it, Statement::Move(..) | Statement::Wait(_))).map_while(|it| match it {
                Statement::Move(player, written) if written.act.is_none() => {
                    Some(written.items.iter().map(|item| (*player, item)))
                }
                _ => None,
            });
        // The objects to choose among may be about to get the aliases that the answer uses.
        let is_naming = next.first().is_some_and(|line| matches!(line.statement, Statement::Call { .. }));
        let view = self.table.view();
        let fits = |(player, item): (PlayerId, &Item)| {
            let is_unknown = || item.name().is_some_and(|name| view.vouch(name).is_err());
            let has_objects =
                || decision.options.iter().any(|option| matches!(option, Answer::Pick(Entity::Object(_))));
            player == decision.player
                && (view.meaning(item, decision).is_some() || is_naming && has_objects() && is_unknown())
        };
        let may_precede = |(player, item)| matches!(item, &Item::Assign(..)) || self.taken_for(player, item).is_some();
        decision.options.len() > 1 && answers.flatten().find(|&it| fits(it) || !may_precede(it)).is_some_and(fits)
    }

    /// Whether the next action adds resources, as the player could before answering a question about paying.
    fn adds_next(&self, next: &[Line], decision: &Decision<'l>) -> bool {
        let first =
            next.iter().map(|line| &line.statement).find(|it| matches!(it, Statement::Move(..) | Statement::Wait(_)));
        matches!(first, Some(Statement::Move(player, Move { act: Some(act), .. }))
            if *player == decision.player && self.options_for(*player, act).is_ok_and(|it| act.adds() && !it.is_empty()))
    }

    /// Answers decisions from the plan or by default, until one needs a new statement. `next` are the lines to
    /// come.
    pub(super) fn follow(
        &mut self,
        plan: &mut Plan<'_, 'l>,
        next: &[Line],
        reading: &mut Reading,
    ) -> Result<(), String> {
        while let Some(decision) = self.table.question() {
            let view = self.table.view();
            let (answer, unsaid) = match plan.answer(view, decision, reading)? {
                Some(answer) => (answer, last_in_order(decision, answer)),
                None => {
                    let Some(answer) = view.default_answer(decision).or_else(|| plan.closes(decision)) else { break };
                    if plan.items.is_empty() && self.is_left_for(next, decision) && reading.takes_likelier() {
                        break;
                    }
                    if plan.items.is_empty() && self.adds_next(next, decision) && !reading.takes_likelier() {
                        break;
                    }
                    (answer, Some(answer))
                }
            };
            if let Some(answer) = unsaid {
                if self.taken.len() == MOST_TAKEN {
                    self.taken.remove(MOST_TAKEN / 2);
                }
                self.taken.push(Taken { game: self.table.game.clone(), answer });
            }
            self.table.give(answer)?;
            if matches!(plan.items[..], [Item::Next(_)]) && self.table.question().is_none_or(|it| !is_order(it)) {
                self.claim(plan, reading);
            }
        }
        Ok(())
    }
}

fn is_order(decision: &Decision<'_>) -> bool {
    matches!(
        decision.question,
        Question::TriggerOrder
            | Question::ReplacementOrder
            | Question::EventOrder
            | Question::CardOrder
            | Question::BatchOrder
    )
}

/// What is left when one of the last two in an order is picked. The engine need not ask for it, but a test may name it.
fn last_in_order(decision: &Decision<'_>, answer: Answer) -> Option<Answer> {
    let mut others = decision.options.iter().copied().filter(|&other| other != answer && other != Answer::Done);
    others.next().filter(|_| is_order(decision) && answer != Answer::Done && others.next().is_none())
}

fn choice_of<'l>(decision: &Decision<'l>) -> Option<&'l Choice> {
    if let Question::Choose { choice } = decision.question { Some(choice) } else { None }
}

/// Explains why an item is not an option, if the decision is of the kind that it answers.
fn misfit<'l>(view: View<'_, 'l>, item: &Item, decision: &Decision<'l>) -> Option<String> {
    let is_its_kind = |option: &Answer| match item {
        Item::Pick(_) => matches!(option, Answer::Pick(_)) || decision.options == [Answer::Done],
        Item::Next(_) => matches!(option, Answer::Ability { .. } | Answer::Pick(Entity::Object(_))),
        Item::Mode(_) => matches!(option, Answer::Mode(_)),
        Item::Number(_) => matches!(option, Answer::Number(_)),
        Item::Assign(..) => matches!(option, Answer::Assign { .. }),
        Item::Accept => matches!(decision.question, Question::May | Question::AddedCost),
        Item::Pay(total) => total.is_some() && matches!(option, Answer::Total(_)),
        Item::Nothing | Item::Done | Item::Decline => false,
    };
    let explain = || {
        format!(
            "{item} is not a legal answer when {}; the options are: {}",
            view.asking(decision),
            view.options(decision)
        )
    };
    decision.options.iter().any(is_its_kind).then(explain)
}

fn payment_label(payment: &Payment) -> String {
    match payment {
        Payment::Optional { keyword: Some(keyword), .. } => format!("the cost of [{keyword}]"),
        Payment::Optional { keyword: None, .. } => "the additional cost".to_owned(),
        Payment::Total(total) => format!("a total of {}", words::symbols(total)),
        Payment::Alternative(_) => "that alternative cost".to_owned(),
    }
}

/// The first of several answers that a statement could mean, or a later one in another reading.
pub(super) fn pick_one(answers: Vec<Answer>, reading: &mut Reading) -> Option<Answer> {
    let last = answers.len().checked_sub(1)?;
    Some(answers[(0..last).find(|_| reading.takes_likelier()).unwrap_or(last)])
}
