//! What is chosen and when, and what is left if a target is gone.

use rift_ir::{Choice, Comparison, Effect, Next, Node, Range, Relation, Selector, Timing, Var, Walk, cite};

use super::reader::{Moment, Proviso};
use super::{Reader, Topic};
use crate::render::Performer;

impl Reader<'_> {
    /// `instruction` is the one that makes the choice, and `selector` is the choice as it stands there.
    pub(super) fn choice(&mut self, choice: &Choice, selector: &Selector, instruction: &Effect) {
        let what = match (self.words(selector), self.words(instruction)) {
            (Some(words), _) => format!("\"{words}\""),
            (None, Some(words)) => format!("In \"{words}\", what it acts on"),
            (None, None) => "What it acts on".to_owned(),
        };
        let moment = self.setting.moment;
        match choice.timing {
            _ if choice.is_random => {
                let text = format!("{what} is picked by chance {}. It is not a target.", moment.carried_out());
                self.say(Topic::Decision, text, &[cite::WHAT_IS_A_TARGET]);
            }
            Timing::Target => self.target(choice, &what),
            Timing::Announced => {
                let text = format!("The destination of the move is announced {}. It is not a target.", moment.words());
                self.say(Topic::Decision, text, &[cite::CHOOSE_DESTINATIONS]);
            }
            Timing::Plain => {
                let is_hidden =
                    matches!(&choice.query.among, Range::Zones { zones } if zones.iter().any(|zone| !zone.is_public()));
                let (why, rule) = if is_hidden {
                    (", since its zone is not public", cite::HIDDEN_ZONES_HOLD_NO_TARGETS)
                } else {
                    ("", cite::WHAT_IS_A_TARGET)
                };
                let by = match self.setting.performer {
                    Performer::You => String::new(),
                    Performer::Another => format!(" by {},", self.setting.player()),
                };
                let text = format!("{what} is chosen{by} only {}. It is not a target{why}.", moment.carried_out());
                self.say(Topic::Decision, text, &[rule, cite::CHOICES_ON_RESOLUTION]);
            }
        }
    }

    fn target(&mut self, choice: &Choice, what: &str) {
        let may_be_none = matches!(choice.quantity.relation, Relation::AtMost | Relation::Less)
            || choice.quantity == Comparison::at_least(0);
        let proviso = match self.setting.proviso {
            Some(Proviso::Mode) => ", if its mode is chosen",
            Some(Proviso::Branch) => ", if its part of the text applies",
            Some(Proviso::While) | None => "",
        };
        let (rest, rules) = match (self.setting.proviso, self.setting.moment) {
            _ if may_be_none => (". Choosing none is allowed", [cite::TARGETS, cite::UP_TO_ALLOWS_NONE]),
            (Some(Proviso::Mode | Proviso::Branch), _) => {
                (". There must then be a legal choice", [cite::TARGETS, cite::TARGETS_MUST_BE_VALID])
            }
            (_, Moment::Played | Moment::Used) => {
                (", which is not possible without a legal choice", [cite::TARGETS, cite::TARGETS_MUST_BE_VALID])
            }
            (_, Moment::Triggered | Moment::Later | Moment::Replacing) => (
                ". With no legal choice the ability is removed",
                [cite::ABILITY_CHOICES, cite::ABILITY_WITHOUT_CHOICES],
            ),
        };
        let text = format!("{what} is targeted {}{proviso}{rest}.", self.setting.moment.words());
        self.say(Topic::Target, text, &rules);
    }

    pub(super) fn mistargets(&mut self, effect: &Effect) {
        if targets_of(effect).is_empty() {
            return;
        }
        let text = "A target that has left the board or its zone, or no longer fits its description, is unaffected, \
                    and no new one is chosen.";
        self.say(Topic::Mistarget, text, &[cite::ILLEGAL_TARGETS, cite::ILLEGAL_TARGETS_ARE_UNAFFECTED]);
        let Effect::Sequence { effects } = effect else { return };
        let mut targets = Vec::new();
        for step in effects {
            let own = targets_of(step);
            targets.extend(&own);
            let Some(words) = self.words(step).filter(|_| own.is_empty() && !matches!(step, Effect::Choose { .. }))
            else {
                continue;
            };
            let is_target =
                |node: Node<'_>| matches!(node, Node::Selector(Selector::Bound { var }) if targets.contains(var));
            if step.contains_node(is_target) {
                let text = format!("In \"{words}\", whatever needs that target is ignored.");
                self.say(Topic::Mistarget, text, &[cite::NULL_INFORMATION, cite::LINKED_INSTRUCTIONS]);
            } else if !step.contains_node(is_uncertain) {
                self.say(
                    Topic::Mistarget,
                    format!("\"{words}\" still happens."),
                    &[cite::RESOLVES_DESPITE_ILLEGAL_TARGETS],
                );
            }
        }
    }
}

/// The targets that can be gone by resolution, leaving out those that later abilities choose for themselves.
fn targets_of(effect: &Effect) -> Vec<Var> {
    let mut targets = Vec::new();
    effect.walk(&mut |node| match node {
        Node::Ability(_) | Node::Effect(Effect::Reflexive { .. }) => Next::Skip,
        Node::Choice(choice) if choice.timing == Timing::Target && choice.query.among != Range::Players => {
            targets.push(choice.var);
            Next::Descend
        }
        _ => Next::Descend,
    });
    targets
}

/// Whether something besides a target decides if an instruction happens.
fn is_uncertain(node: Node<'_>) -> bool {
    matches!(
        node,
        Node::Var(_)
            | Node::Effect(Effect::If { .. } | Effect::May { .. } | Effect::Costed { .. } | Effect::Unless { .. })
    )
}
