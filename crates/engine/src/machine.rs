//! The loop that runs a game: handle outstanding tasks, then finalize, execute, pass and resolve (334).
//!
//! A procedure that must wait, for an answer or for other procedures, pushes a [`Frame`] that says how to go on, and
//! returns. So a caller pushes its own continuation *before* it starts anything that must finish first.

use std::mem::discriminant;

use rift_ir::Effect;

use crate::actions::{Acting, Dividing, Ordering, Placing, Taking};
use crate::context::{Context, Cursor};
use crate::events::{Batch, BatchOrder};
use crate::play::{Asked, CostOrder, Draft, Hiding, Paying};
use crate::running::Chooser;
use crate::turn::{Assignment, Cleanup, Combat, Moving};
use crate::{Answer, Entry, Fault, Game, ObjectId, Pace, PlayerId, Question, Thing};

/// How many steps may pass without any player having a real choice.
const MAX_STEPS: u32 = 100_000;
/// A chain in which more resolutions than this have each caused the next is a loop, once their number times the size of
/// the game passes [`MAX_CHAIN_WORK`]. Each costs more as the game grows, so steps alone would bound it too late.
const FEW_GENERATIONS: u32 = 100;
const MAX_CHAIN_WORK: usize = 20_000;

/// Why the engine has stopped.
#[derive(Debug)]
pub enum Halt<'l> {
    /// A decision is pending, or the game is over.
    Waiting,
    /// The interpreter must take one step of this effect, in [`Game::scope`].
    Effect(Cursor<'l>),
}

/// Something that is under way. Each step moves one, so whatever is large is boxed.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Frame<'l> {
    Effect(Cursor<'l>),
    /// Ends the context on top.
    Leave,
    /// Ends the innermost `Record`.
    EndRecording,
    /// Restores who the performer is, and whether a cost is being paid.
    Performer(Option<PlayerId>),
    Paying(bool),
    Happen(Box<crate::Events>),
    Batch(Box<Batch<'l>>),
    Cap(Box<crate::events::Capping<'l>>),
    Choose(Box<Chooser<'l>>),
    Tie(Box<crate::running::Tie<'l>>),
    Divide(Box<Dividing>),
    Counters(Box<crate::marks::Counting<'l>>),
    Order(Box<Ordering>),
    Take(Box<Taking>),
    Act(Box<Acting<'l>>),
    Place(Box<Placing<'l>>),
    /// Removes the tokens whose play was forbidden or replaced.
    Sweep,
    Priority,
    OrderTriggers,
    PickInstance {
        item: ObjectId,
    },
    Draft(Box<Draft<'l>>),
    Hide(Box<Hiding<'l>>),
    Move(Box<Moving>),
    Pay(Box<Paying<'l>>),
    CostOrder(Box<CostOrder<'l>>),
    BatchOrder(Box<BatchOrder<'l>>),
    AskAgain(Box<Asked<'l>>),
    /// A triggered ability that adds resources, which waits for nothing (430.2).
    FinalizeAdd {
        item: ObjectId,
    },
    Resolve {
        item: ObjectId,
        run: u8,
    },
    /// A spell or ability has resolved, and has left the chain.
    Resolved {
        item: ObjectId,
    },
    Cleanup(Cleanup),
    SumDamage {
        battlefield: u8,
        combat: Combat,
    },
    Assign(Box<Assignment>),
    Mulligan {
        player: PlayerId,
        aside: Vec<Thing>,
    },
}

impl<'l> Game<'l> {
    /// Runs the rules until a player must decide, an effect must be stepped, or the game ends.
    pub fn advance(&mut self) -> Result<Halt<'l>, Fault> {
        loop {
            if self.fault.is_some() | self.asking | self.over {
                return self.fault.as_deref().map_or(Ok(Halt::Waiting), |fault| Err(fault.clone()));
            }
            self.steps += 1;
            if self.steps > MAX_STEPS {
                self.fault = Some(Box::new(Fault::EndlessLoop { cards: self.involved(), seed: self.seed }));
            }
            if !self.unsettled.is_empty() && self.reply.is_none() {
                let changes = std::mem::take(&mut self.unsettled);
                self.settle(changes);
            }
            let Some(frame) = self.stack.pop() else {
                self.take_next_task();
                continue;
            };
            match frame {
                Frame::Effect(cursor) if cursor.stage == 0 && self.is_cut_short() => {}
                Frame::Effect(cursor) => return Ok(Halt::Effect(cursor)),
                Frame::Leave => {
                    if self.contexts.pop().is_some_and(|context| context.replacing.is_some()) {
                        self.log(|| Entry::Resumed);
                    }
                }
                Frame::EndRecording => {
                    self.update(|context| context.recording.truncate(context.recording.len().saturating_sub(1)))
                }
                Frame::Performer(performer) => self.update(|context| context.head.performer = performer),
                Frame::Paying(paying) => self.update(|context| context.paying = paying),
                Frame::Happen(events) => self.propose(*events, Default::default()),
                Frame::Batch(batch) => self.continue_batch(batch),
                Frame::Cap(capping) => {
                    let answer = self.reply();
                    self.continue_capping(capping, answer)
                }
                Frame::Tie(tie) => self.break_tie(&tie),
                Frame::Choose(chooser) => self.continue_choice(chooser),
                Frame::Divide(dividing) => self.continue_split(dividing),
                Frame::Counters(counting) => self.continue_counting(counting),
                Frame::Order(ordering) => self.continue_ordering(ordering),
                Frame::Take(taking) => self.continue_taking(*taking),
                Frame::Act(acting) => self.continue_acting(acting),
                Frame::Place(placing) => self.continue_placing(placing),
                Frame::Sweep => self.sweep(),
                Frame::Priority => self.act_on_priority(),
                Frame::OrderTriggers => self.order_triggers(),
                Frame::PickInstance { item } => self.pick_instance(item),
                Frame::Draft(draft) => self.continue_draft(draft),
                Frame::Hide(hiding) => self.continue_hiding(hiding),
                Frame::Move(moving) => self.continue_move(moving),
                Frame::Pay(payment) => self.continue_payment(payment),
                Frame::CostOrder(order) => self.continue_cost_order(order),
                Frame::BatchOrder(order) => self.continue_batch_order(order),
                Frame::AskAgain(asked) => self.ask_again(*asked),
                Frame::FinalizeAdd { item } => self.finalize_add(item),
                Frame::Resolve { item, run } => self.resolve(item, run),
                Frame::Resolved { item } => self.finish_resolving(item),
                Frame::Cleanup(cleanup) => self.continue_cleanup(cleanup),
                Frame::SumDamage { battlefield, combat } => self.assign_damage(battlefield, combat),
                Frame::Assign(assignment) => self.continue_assignment(assignment),
                Frame::Mulligan { player, aside } => self.continue_mulligan(player, aside),
            }
        }
    }

    /// What comes next when nothing is under way (334, 335).
    fn take_next_task(&mut self) {
        if self.priority.chain_exists && self.chain.is_empty() {
            self.close_chain();
        }
        if self.cleanup_due {
            self.clean_up();
        } else if let Some(pending) = self.chain.iter().position(|item| !item.is_finalized()) {
            self.finalize_next(pending);
        } else if !self.chain.is_empty() {
            self.continue_chain();
        } else if self.showdown.is_some() {
            self.continue_showdown();
        } else {
            // Most steps of a turn set nothing off.
            loop {
                self.continue_turn();
                if !self.is_idle() {
                    break;
                }
                self.steps += 1;
            }
        }
    }

    #[inline]
    fn is_idle(&self) -> bool {
        let is_halted = self.asking | self.over | self.fault.is_some() | (self.steps >= MAX_STEPS);
        let has_task = self.cleanup_due | self.priority.chain_exists | self.showdown.is_some();
        !(is_halted | has_task) && self.stack.is_empty() && self.unsettled.is_empty()
    }

    /// Takes an answer to the pending decision. [`Self::advance`] must be called next.
    pub fn submit(&mut self, answer: Answer) -> Result<(), Fault> {
        if self.over {
            return Err(Fault::Over);
        }
        if let Answer::Concede { player } = answer
            && usize::from(player.0) < crate::MAX_PLAYERS
            && self.seated.has(player)
        {
            self.remove_player(player);
            return Ok(());
        }
        if let Answer::Decide { player, deciding } = answer
            && player.0 < self.mode.players()
        {
            self.set_deciding(player, deciding);
            return Ok(());
        }
        // Most options differ in kind, which is quicker to compare.
        let is_listed =
            self.decision.options.iter().any(|it| discriminant(it) == discriminant(&answer) && *it == answer);
        if !self.asking || !(is_listed || self.resource_options().contains(&answer)) {
            return Err(Fault::IllegalAnswer);
        }
        if !self.decision.settled {
            self.steps = 0;
        }
        if !is_listed && !matches!(self.decision.question, Question::Priority) {
            self.add_before_answering(answer);
            return Ok(());
        }
        self.take(answer);
        Ok(())
    }

    #[inline]
    pub(crate) fn take(&mut self, answer: Answer) {
        let crate::Decision { player, question, settled, .. } = self.decision;
        if self.trace.is_some() && !self.keeps_choice(answer) {
            self.log(|| Entry::Answered { player, question, answer, settled });
        }
        (self.asking, self.reply) = (false, Some(answer));
    }

    /// An empty list to gather options in.
    #[inline]
    pub fn new_options(&mut self) -> Vec<Answer> {
        let mut options = std::mem::take(&mut self.decision.options);
        options.clear();
        options
    }

    /// Asks a question. The frame on top of the stack will find the answer in [`Self::reply`].
    #[inline(always)]
    pub fn ask(&mut self, player: PlayerId, question: Question<'l>, source: Option<ObjectId>, options: Vec<Answer>) {
        let settled = options.len() == 1;
        self.pose(crate::Decision { player, question, source, options, settled });
    }

    pub fn ask_among(
        &mut self,
        player: PlayerId,
        question: Question<'l>,
        source: Option<ObjectId>,
        options: impl IntoIterator<Item = Answer>,
    ) {
        let mut list = self.new_options();
        list.extend(options);
        self.ask(player, question, source, list);
    }

    /// Asks a question whose answer is no unless it is `possible`.
    pub fn ask_whether(&mut self, player: PlayerId, question: Question<'l>, source: Option<ObjectId>, possible: bool) {
        self.ask_among(player, question, source, possible.then_some(Answer::Yes).into_iter().chain([Answer::No]));
    }

    /// Asks a question whose answer makes no difference, and is no by default.
    pub fn ask_idly(&mut self, player: PlayerId, question: Question<'l>, source: Option<ObjectId>) {
        self.pose(crate::Decision { player, question, source, options: vec![Answer::No, Answer::Yes], settled: true });
    }

    #[inline(always)]
    pub(crate) fn pose(&mut self, decision: crate::Decision<'l>) {
        self.decision = decision;
        self.asking = true;
        if !self.seated.has(self.decision.player) {
            self.take_for_removed_player();
        } else if self.decision.settled && self.pace == Pace::Choices {
            self.take(self.decision.options[0]);
        }
    }

    /// The answer to the question that was last asked, once.
    #[inline]
    pub fn reply(&mut self) -> Option<Answer> {
        self.reply.take()
    }

    /// Runs effects one after another, in a context of their own.
    pub(crate) fn run(&mut self, context: Context<'l>, effects: impl DoubleEndedIterator<Item = &'l Effect>) {
        if let Some(by) = context.replacing.and(context.head.source.seen()) {
            self.log(|| Entry::Interrupted { by });
        }
        self.contexts.push(context);
        self.stack.push(Frame::Leave);
        self.stack.extend(effects.rev().map(|effect| Frame::Effect(Cursor::new(effect))));
    }

    pub(crate) fn stop_runaway_chain(&mut self) {
        let work =
            || self.priority.generation as usize * (self.board.len() + self.chain.len() + self.modifications.len());
        if self.priority.generation > FEW_GENERATIONS && work() > MAX_CHAIN_WORK {
            self.fault = Some(Box::new(Fault::EndlessLoop { cards: self.involved(), seed: self.seed }));
        }
    }

    /// How many resolutions on the present chain have each caused the next.
    pub fn chain_generation(&self) -> u32 {
        self.priority.generation
    }

    pub(crate) fn fail_with_too_many(&mut self, what: &'static str) {
        self.fault = Some(Box::new(Fault::TooMany { what, cards: self.involved(), seed: self.seed }));
    }

    /// The cards whose abilities have run lately.
    fn involved(&self) -> Vec<rift_ir::Name> {
        let recent = self.past.iter().rev().take(50).filter(|object| object.zone == rift_ir::Zone::Chain);
        let running = self.contexts.iter().filter_map(|context| self.last_known(context.head.source.seen()?));
        let replacing = self.layers.of(crate::library::Class::REPLACEMENT).map(|it| self.at(it.source.slot));
        let objects = recent.chain(running).chain(self.on_chain.iter().map(|&slot| self.at(slot)));
        let mut names: Vec<_> = objects.map(|object| self.card(object.card).name).collect();
        if names.is_empty() {
            names.extend(replacing.map(|object| self.card(object.card).name));
        }
        names.sort();
        names.dedup();
        names
    }
}
