//! Actions, and the passing of time.

use rift_engine::{Answer, Deciding, Entry, Location, ObjectId, PlayerId, Question};
use rift_ir::Period;

use super::plan::{Plan, pick_one};
use super::{Reading, Runner};
use crate::script::{Act, Item, Line, Move, Name, Wait, Which};
use crate::words;

impl Runner<'_> {
    /// Carries out an action or an answer.
    pub(super) fn make(
        &mut self,
        player: PlayerId,
        written: &Move,
        next: &[Line],
        reading: &mut Reading,
    ) -> Result<(), String> {
        let mut plan = Plan::new(player, written);
        let (start, used) = (self.table.log.len(), self.table.used.len());
        plan.picks_only_total = plan.total().is_some() && self.table.game.deciding(player) == Deciding::ByDefault;
        if plan.picks_only_total {
            self.table.give(Answer::Decide { player, deciding: Deciding::ByHand })?;
        }
        match &written.act {
            Some(act) => {
                self.taken.clear();
                self.acted_at = Some(start);
                self.advancing = self.advancing.filter(|_| self.table.question().is_some());
                self.act(player, act, reading)?;
            }
            None => self.claim(&mut plan, reading),
        }
        self.follow(&mut plan, next, reading)?;
        if plan.picks_only_total && !self.table.game.is_over() {
            self.table.give(Answer::Decide { player, deciding: Deciding::ByDefault })?;
        }
        plan.note_terms(&self.table.used[used..]);
        plan.finish(self.table.view())?;
        self.require_kept(start)
    }

    /// Fails if the card played since an entry of the log was taken back (358.5).
    fn require_kept(&self, start: usize) -> Result<(), String> {
        let entries = &self.table.log[start..];
        let Some(&Entry::Answered { answer: Answer::Play { card }, .. }) = entries.first() else { return Ok(()) };
        let ends_play = |entry: &&Entry| matches!(entry, Entry::Withdrawn { item } | Entry::Finalized { item } if item.slot == card.slot);
        match entries.iter().find(ends_play) {
            Some(Entry::Withdrawn { .. }) => {
                Err(format!("{} cannot be played that way", self.table.view().label(card.slot)))
            }
            _ => Ok(()),
        }
    }

    fn act(&mut self, player: PlayerId, act: &Act, reading: &mut Reading) -> Result<(), String> {
        let is_paying = self.table.question().is_some_and(|it| {
            it.player == player
                && (matches!(it.question, Question::Payment) || !self.table.game.resource_options().is_empty())
        });
        let is_timely = matches!(act, Act::Concede | Act::Decide(_)) || (is_paying && act.adds());
        if !is_timely && self.table.priority() != Some(player) {
            self.require_answered()?;
            let view = self.table.view();
            let state = view.game.decision().map_or("the game is over".to_owned(), |decision| view.asking(decision));
            return Err(format!("{} cannot act now: {state}", view.player(player)));
        }
        let repeats = if let Act::Exhaust { count, .. } | Act::Recycle { count, .. } = act { *count } else { 1 };
        for _ in 0..repeats {
            let mut options = self.options_for(player, act)?;
            if !matches!(act, Act::Activate { .. }) {
                options.truncate(1);
            }
            self.table.give(pick_one(options, reading).ok_or_else(|| self.table.refusal(player, act))?)?;
        }
        if let Act::Move { units, to } = act {
            self.pick_movers(units, to)?;
        }
        Ok(())
    }

    /// The legal answers that an action could mean.
    pub(super) fn options_for(&self, player: PlayerId, act: &Act) -> Result<Vec<Answer>, String> {
        let view = self.table.view();
        let game = view.game;
        let is = |name: &Name, id: ObjectId| view.object_fit(name, game.at(id.slot)).is_some();
        let location = match act {
            Act::Concede => return Ok(vec![Answer::Concede { player }]),
            Act::Decide(deciding) => return Ok(vec![Answer::Decide { player, deciding: *deciding }]),
            Act::Hide { at: name, .. } | Act::Move { to: name, .. } => Some(view.location(name, player)?),
            _ => None,
        };
        let means = |option: &Answer| match (act, *option) {
            (Act::Play { card: name, from }, Answer::Play { card }) => {
                is(name, card) && from.is_none_or(|zone| game.at(card.slot).zone == zone)
            }
            (Act::Activate { source: name, which }, Answer::Activate { source, nth }) if is(name, source) => {
                match which {
                    Which::Any => true,
                    Which::Nth(wanted) => *wanted == usize::from(nth),
                    Which::Keyword(wanted) => {
                        let keyword =
                            game.activated_abilities(source).get(usize::from(nth)).and_then(|info| info.keyword);
                        keyword.is_some_and(|keyword| words::same(&keyword, wanted))
                    }
                }
            }
            (Act::Hide { card: name, .. }, Answer::Hide { card, at }) => {
                is(name, card) && location == Some(Location::Battlefield(at))
            }
            (Act::Move { .. }, Answer::Move { to }) => location == Some(to),
            (Act::Exhaust { rune: name, .. }, Answer::ExhaustRune { rune })
            | (Act::Recycle { rune: name, .. }, Answer::RecycleRune { rune, .. }) => is(name, rune),
            (Act::Pass, Answer::Pass) | (Act::EndTurn, Answer::EndTurn) | (Act::Invite, Answer::Invite) => true,
            _ => false,
        };
        let listed = game.decision().into_iter().flat_map(|decision| decision.options.iter().copied());
        let mut options: Vec<_> = listed.chain(game.resource_options()).filter(means).collect();
        options.sort_by_key(|&option| {
            act.object().zip(object_of(option)).and_then(|(name, id)| view.object_fit(name, game.at(id.slot)))
        });
        Ok(options)
    }

    fn pick_movers(&mut self, units: &[Name], to: &Name) -> Result<(), String> {
        let is_picking = |question| matches!(question, Question::Movers { .. });
        for unit in units {
            let decision = self.table.question().filter(|decision| is_picking(decision.question));
            let view = self.table.view();
            view.vouch(unit)?;
            let pick = decision.and_then(|decision| view.meaning(&Item::Pick(unit.clone()), decision));
            self.table.give(pick.ok_or_else(|| format!("{unit} cannot move to {to} now"))?)?;
        }
        if self.table.question().is_some_and(|decision| is_picking(decision.question)) {
            self.table.give(Answer::Done)?;
        }
        Ok(())
    }

    /// Fails if a decision is waiting for an answer.
    pub(super) fn require_answered(&self) -> Result<(), String> {
        let Some(decision) = self.table.question() else { return Ok(()) };
        let view = self.table.view();
        Err(format!(
            "a decision is left unanswered: {}; the options are: {}",
            view.asking(decision),
            view.options(decision)
        ))
    }

    pub(super) fn wait(&mut self, wait: Wait, next: &[Line], reading: &mut Reading) -> Result<(), String> {
        let game = &self.table.game;
        let is_there = matches!(wait, Wait::Until(whose, phase)
            if (whose, phase) == (game.turn_player(), game.phase()) && phase != Period::MainPhase);
        if is_there || self.table.question().is_some() {
            return Ok(());
        }
        let top = self.table.game.chain().last().map(|item| item.id);
        if wait == Wait::One && top.is_none() {
            return Err("there is nothing on the chain to resolve".to_owned());
        }
        let resumed = self.advancing.take().filter(|&(earlier, _)| earlier == wait);
        let start = resumed.map_or(self.table.log.len(), |(_, start)| start);
        while self.table.priority().is_some() && !self.has_arrived(wait, top, start) {
            let ends_turn = self.table.game.decision().is_some_and(|it| !it.options.contains(&Answer::Pass));
            self.table.give(if ends_turn { Answer::EndTurn } else { Answer::Pass })?;
            self.follow(&mut Plan::default(), next, reading)?;
        }
        self.advancing = self.table.question().map(|_| (wait, start));
        Ok(())
    }

    /// `top` was the top of the chain, and `start` the length of the log, when the wait began.
    fn has_arrived(&self, wait: Wait, top: Option<ObjectId>, start: usize) -> bool {
        let table = &self.table;
        match wait {
            Wait::Resolve => table.is_open(),
            Wait::One => table.game.chain().iter().all(|item| Some(item.id) != top),
            Wait::Chain => table.game.chain_len() == 0,
            Wait::Until(whose, wanted) => {
                let begins = |entry: &Entry| matches!(*entry, Entry::Began { period, player } if (player, period) == (whose, wanted));
                table.log[start..].iter().any(begins) && (wanted != Period::Turn || table.is_open())
            }
        }
    }
}

fn object_of(action: Answer) -> Option<ObjectId> {
    match action {
        Answer::Play { card: id }
        | Answer::Activate { source: id, .. }
        | Answer::Hide { card: id, .. }
        | Answer::ExhaustRune { rune: id }
        | Answer::RecycleRune { rune: id, .. } => Some(id),
        _ => None,
    }
}
