//! What instructions decide and find as they are carried out.

use rift_ir::{Action, Condition, Cost, Effect, FirstPlayer, Next, Node, Payers, Players, Range, Selector, Walk, Zone};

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
                self.say(Topic::Resolution, format!("{what} goes on the chain as a new ability."), &["389.1"]);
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
                    &["204.3.a"],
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
                let rules = &["383.3.a.3", "355.12"][usize::from(setting.moment != Moment::Triggered)..];
                self.say(Topic::Decision, format!("{who} {when} whether to {what}."), rules);
            }
            Effect::Either { .. } => {
                let text = format!("{} one of the options {when}.", setting.performer_does("pick"));
                self.say(Topic::Decision, text, &["355.18"]);
            }
            Effect::Modes { .. } => {
                let text = format!("Modes are chosen {}, and only a chosen mode has targets.", setting.moment.words());
                self.say(Topic::Decision, text, &["355.3"]);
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
                self.say(Topic::Duration, text, &["424.1.a.2", "424.1.b"]);
            }
            Effect::Perform { action: Action::Buff, .. } => {
                let text = "A buff stays until it is spent or the unit leaves the board. A buffed unit gets no second \
                            one, unless an ability allows it.";
                self.say(Topic::Duration, text, &["124.1", "427.1.b.1"]);
            }
            Effect::Add { .. } => {
                let text = "Resources that are not spent are lost when a Main Phase starts or the turn ends.";
                self.say(Topic::Duration, text, &["167"]);
            }
            Effect::Split { .. } => {
                let text = "The damage is divided on resolution, with at least 1 for each target.";
                self.say(Topic::Decision, text, &["355.14.e", "355.14.f"]);
            }
            Effect::Play { .. } => {
                let text = "The card goes on the chain now, but its choices and costs wait until this is finished.";
                self.say(Topic::Resolution, text, &["354.3"]);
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
        self.say(Topic::Decision, text, &["355.18"]);
    }

    fn turn_order(&mut self, players: &Players, first: Option<FirstPlayer>) {
        let first = match first {
            _ if !is_several(players) => return,
            None => "the turn player",
            Some(FirstPlayer::You) => "you",
            Some(FirstPlayer::Next) => "the player after you",
        };
        let text = format!("If several players act, they do so one after another, in turn order from {first}.");
        self.say(Topic::Resolution, text, &["303.2.a"]);
    }

    fn branch(&mut self, condition: &Condition) {
        let (quoted, when) = (self.quoted_condition(condition), self.setting.moment.carried_out());
        let (text, rule) = match condition {
            Condition::Exists { what: Selector::Bound { .. } | Selector::Share { .. } } => {
                (format!("{quoted} is met only if that really was done, and not just attempted."), "359.3.e.14.b")
            }
            Condition::Paid { .. } => {
                ("The cost counts as paid even if a discount made it free.".to_owned(), "356.4.f.1")
            }
            Condition::Keyword { means, .. } => {
                (format!("That part applies only while {}.", self.meaning(means)), "727")
            }
            _ => (format!("{quoted} is checked {when}."), "359.3.f.2"),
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
            self.say(Topic::Resolution, text, &["355.10.d"]);
        }
    }
}

fn is_several(players: &Players) -> bool {
    matches!(**players, Selector::All { .. } | Selector::Union { .. })
}
