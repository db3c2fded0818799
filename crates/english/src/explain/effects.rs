//! What instructions decide and find as they are carried out.

use rift_ir::{
    Action, Condition, Cost, Effect, FirstPlayer, Next, Node, Payers, Players, Range, Selector, Walk, Zone, cite,
};

use super::reader::{Moment, Proviso};
use super::{Reader, Topic};
use crate::render::object_of;

impl Reader<'_> {
    /// All the instructions of one ability.
    pub(super) fn effect(&mut self, effect: &Effect) {
        self.instruction(effect);
        self.mistargets(effect);
    }

    fn instruction(&mut self, effect: &Effect) {
        let (setting, when) = (self.setting, self.setting.moment.carried_out());
        let mut inner = setting;
        match effect {
            Effect::Reflexive { trigger } => {
                let what = self.quoted(&trigger.effect, "What follows \"do this\"");
                self.say(
                    Topic::Resolution,
                    format!("{what} goes on the chain as a new ability."),
                    &[cite::REFLEXIVE_TRIGGERS],
                );
                return self.later_trigger(trigger);
            }
            Effect::Establish { abilities, duration, uses } => {
                self.delayed(effect, abilities, duration, *uses);
            }
            Effect::Costed { cost, effect } => {
                let pays = setting.performer_does("pay");
                self.cost(
                    cost,
                    &format!("{pays} it {when}, and what it buys happens only if it is paid."),
                    &[cite::COSTS_PAID_ON_RESOLUTION],
                );
                return self.instruction(effect);
            }
            Effect::Unless { payers, needs, cost, effect } => {
                self.within(self.by(setting, payers), |this| this.unless(payers, *needs, cost));
                return self.instruction(effect);
            }
            Effect::If { condition, .. } => {
                self.branch(condition);
                if matches!(condition, Condition::Paid { .. } | Condition::Keyword { .. }) {
                    inner = setting.under(Proviso::Branch);
                }
            }
            Effect::May { effect } => {
                let (who, what) = (setting.performer_does("decide"), self.quoted(&**effect, "do it"));
                let rules = &[cite::LATER_MAY_IN_A_TRIGGER, cite::OPTIONAL_ACTIONS_HAVE_TARGETS]
                    [usize::from(setting.moment != Moment::Triggered)..];
                self.say(Topic::Decision, format!("{who} {when} whether to {what}."), rules);
            }
            Effect::Either { .. } => {
                let text = format!("{} one of the options {when}.", setting.performer_does("pick"));
                self.say(Topic::Decision, text, &[cite::CHOICES_ON_RESOLUTION]);
            }
            Effect::Modes { .. } => {
                let text = format!("Modes are chosen {}, and only a chosen mode has targets.", setting.moment.words());
                self.say(Topic::Decision, text, &[cite::CHOOSE_MODES]);
                inner = setting.under(Proviso::Mode);
            }
            Effect::By { players, first, .. } => {
                self.turn_order(players, *first);
                inner = self.by(setting, players);
            }
            Effect::Give { duration, .. } | Effect::Swap { duration, .. } => self.change(effect, duration),
            _ => self.action(effect),
        }
        self.sweep(effect);
        effect.walk_inside(&mut |node| match node {
            Node::Effect(part) => {
                self.within(inner, |this| this.instruction(part));
                Next::Skip
            }
            Node::Selector(selector @ Selector::Chosen { choice }) => {
                self.choice(choice, selector, effect);
                Next::Descend
            }
            Node::Ability(_) => Next::Skip,
            _ => Next::Descend,
        });
    }

    fn action(&mut self, effect: &Effect) {
        match effect {
            Effect::Perform { action: Action::Stun, .. } => {
                let text = "A stun lasts until the end of the turn. A stunned unit deals no combat damage.";
                self.say(Topic::Duration, text, &[cite::STUN_ENDS, cite::STUNNED_UNITS_DEAL_NO_DAMAGE]);
            }
            Effect::Perform { action: Action::Buff, .. } => {
                let text = "A buff stays until it is spent or the unit leaves the board. A buffed unit gets no second \
                            one, unless an ability allows it.";
                self.say(Topic::Duration, text, &[cite::NEW_OBJECT_LOSES_CHANGES, cite::ONE_BUFF_AT_MOST]);
            }
            Effect::Add { .. } => {
                let text = "Resources that are not spent are lost when a Main Phase starts or the turn ends.";
                self.say(Topic::Duration, text, &[cite::RUNE_POOLS_EMPTY]);
            }
            Effect::Split { .. } => {
                let text = "The damage is divided on resolution, with at least 1 for each target.";
                self.say(Topic::Decision, text, &[cite::SPLIT_ON_RESOLUTION, cite::SPLIT_GIVES_EACH_SOME]);
            }
            Effect::Play { .. } => {
                let text = "The card goes on the chain now, but its choices and costs wait until this is finished.";
                self.say(Topic::Resolution, text, &[cite::PLAY_WAITS_FOR_RESOLUTION]);
            }
            _ => {}
        }
    }

    fn unless(&mut self, payers: &Players, needs: Payers, cost: &Cost) {
        let (who, when) = (self.setting.performer_does("decide"), self.setting.moment.carried_out());
        let enough = match needs {
            _ if !is_several(payers) => "if it is paid",
            Payers::All => "only if all of them pay",
            Payers::Any => "if any of them pays",
        };
        let cost = self.words(cost).map(|words| format!(" in \"{words}\"")).unwrap_or_default();
        let text = format!("{who} {when} whether to pay the cost{cost}. The instruction is stopped {enough}.");
        self.say(Topic::Decision, text, &[cite::CHOICES_ON_RESOLUTION]);
    }

    fn turn_order(&mut self, players: &Players, first: Option<FirstPlayer>) {
        let first = match first {
            _ if !is_several(players) => return,
            None => "the turn player",
            Some(FirstPlayer::You) => "you",
            Some(FirstPlayer::Next) => "the player after you",
        };
        let text = format!("If several players act, they do so one after another, in turn order from {first}.");
        self.say(Topic::Resolution, text, &[cite::SIMULTANEOUS_ACTIONS]);
    }

    fn branch(&mut self, condition: &Condition) {
        let (quoted, when) = (self.quoted_condition(condition), self.setting.moment.carried_out());
        let (text, rule) = match condition {
            Condition::Exists { what: Selector::Bound { .. } | Selector::Share { .. } } => (
                format!("{quoted} is met only if that really was done, and not just attempted."),
                cite::LINKED_TO_A_GAME_ACTION,
            ),
            Condition::Paid { .. } => {
                ("The cost counts as paid even if a discount made it free.".to_owned(), cite::DISCOUNTED_COST_IS_PAID)
            }
            Condition::Keyword { means, .. } => {
                (format!("That part applies only while {}.", self.meaning(means)), cite::DEPENDENT_KEYWORDS)
            }
            _ => (format!("{quoted} is checked {when}."), cite::CHECKED_ON_EXECUTION),
        };
        self.say(Topic::Resolution, text, &[rule]);
    }

    /// Points out the things on the board that an instruction affects without choosing them.
    fn sweep(&mut self, effect: &Effect) {
        let objects = match effect {
            Effect::Give { to, .. } => to.selector(),
            Effect::Choose { .. } | Effect::Split { .. } => return,
            _ if let Some((_, objects)) = object_of(effect) => objects,
            _ => return,
        };
        let Selector::All { query } = objects else { return };
        let is_on_the_board = matches!(&query.among, Range::Zones { zones } if zones.contains(&Zone::Board));
        if let Some(what) = self.words(objects).filter(|_| is_on_the_board) {
            let when = self.setting.moment.carried_out();
            let text = format!("\"{what}\" is found {when}. That targets nothing, so [Deflect] does not apply.");
            self.say(Topic::Resolution, text, &[cite::UNCHOSEN_ARE_NO_TARGETS]);
        }
    }
}

fn is_several(players: &Players) -> bool {
    matches!(**players, Selector::All { .. } | Selector::Union { .. })
}
