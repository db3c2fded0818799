//! What instructions target, decide and leave behind.

use rift_ir::{
    Action, Amount, Change, Choice, Comparison, Condition, Duration, Effect, Next, Node, Period, Range, Relation,
    Selector, Timing, Walk,
};

use super::abilities::Moment;
use super::{Reader, Topic};

impl Reader<'_> {
    pub(super) fn effect(&mut self, effect: &Effect, moment: Moment) {
        let mut targets = 0;
        effect.walk(&mut |node| match node {
            Node::Effect(effect) => self.instruction(effect, moment),
            Node::Choice(choice) => {
                targets += usize::from(choice.timing == Timing::Target);
                self.choice(choice, moment);
                Next::Descend
            }
            Node::Ability(_) => Next::Skip,
            _ => Next::Descend,
        });
        if targets > 0 {
            self.mistargets(effect);
        }
    }

    fn choice(&mut self, choice: &Choice, moment: Moment) {
        let what = self.phrases.noun(&Selector::Chosen { choice: Box::new(choice.clone()) });
        let when = moment.words();
        let optional = choice.quantity.relation == Relation::AtMost || choice.quantity == Comparison::at_least(0);
        match (choice.timing, moment) {
            (Timing::Target, _) if optional => {
                let text = format!("\"{what}\" is targeted {when}. Choosing none is allowed.");
                self.say(Topic::Target, text, &["355.7", "355.13"]);
            }
            (Timing::Target, Moment::Played | Moment::Used) => {
                let text = format!("\"{what}\" is targeted {when}, which is not possible without a legal choice.");
                self.say(Topic::Target, text, &["355.7", "355.8"]);
            }
            (Timing::Target, Moment::Triggered | Moment::Later) => {
                let text = format!("\"{what}\" is targeted {when}. With no legal choice the ability is removed.");
                self.say(Topic::Target, text, &["402.2", "402.4"]);
            }
            (Timing::Announced, _) => {
                let text = format!("The destination of the move is announced {when}. It is not a target.");
                self.say(Topic::Decision, text, &["355.4"]);
            }
            (Timing::Plain, _) => {
                let hidden =
                    matches!(&choice.query.among, Range::Zones { zones } if zones.iter().any(|z| !z.is_public()));
                let (why, rule) = if hidden { (", since its zone is not public", "355.10.a") } else { ("", "355.10") };
                let text = format!("\"{what}\" is chosen only on resolution. It is not a target{why}.");
                self.say(Topic::Decision, text, &[rule, "355.17"]);
            }
        }
    }

    fn mistargets(&mut self, effect: &Effect) {
        let text = "A target that has left the board or its zone, or no longer fits its description, is unaffected, \
                    and no new one is chosen.";
        self.say(Topic::Mistarget, text, &["359.3.e.2", "359.3.e.5"]);
        let Effect::Sequence { effects } = effect else { return };
        let mut targets = Vec::new();
        for step in effects {
            let mut own_target = false;
            step.walk(&mut |node| match node {
                Node::Choice(choice) if choice.timing == Timing::Target => {
                    own_target = true;
                    targets.push(choice.var);
                    Next::Descend
                }
                _ => Next::Descend,
            });
            if own_target || matches!(step, Effect::Choose { .. } | Effect::Remember { .. }) {
                continue;
            }
            let words = self.phrases.effect(step);
            if step
                .contains_node(|node| matches!(node, Node::Selector(Selector::Bound { var }) if targets.contains(var)))
            {
                let text = format!("In \"{words}\", whatever needs that target is ignored.");
                self.say(Topic::Mistarget, text, &["359.3.e.12", "359.3.e.14.a"]);
            } else if !step.contains_node(|node| matches!(node, Node::Var(_))) {
                self.say(Topic::Mistarget, format!("\"{words}\" still happens."), &["359.3.e.1"]);
            }
        }
    }

    /// Explains one instruction, and says whether its parts are yet to be explained.
    fn instruction(&mut self, effect: &Effect, moment: Moment) -> Next {
        match effect {
            Effect::If { condition, .. } => self.branch(condition),
            Effect::May { effect } => {
                let text = format!("Whether to \"{}\" is decided on resolution.", self.phrases.effect(effect));
                self.say(Topic::Decision, text, &["383.3.a.3", "355.12"][usize::from(moment == Moment::Played)..]);
            }
            Effect::Costed { cost, effect } => {
                self.cost(cost, "It is paid on resolution, and what it buys happens only if it is paid.", &["204.3.b"]);
                self.effect(effect, moment);
                return Next::Skip;
            }
            Effect::Unless { cost, payers: player, .. } => {
                let (player, cost) = (self.phrases.noun(player), self.phrases.cost(cost));
                let text = format!("On resolution, {player} may \"{cost}\" to stop the instruction.");
                self.say(Topic::Decision, text, &["355.17"]);
            }
            Effect::Either { .. } => {
                let text = format!("In \"{}\", the option is picked on resolution.", self.phrases.effect(effect));
                self.say(Topic::Decision, text, &["355.17"]);
            }
            Effect::Modes { .. } => {
                let text = format!("The mode is chosen {}, and only a chosen mode has targets.", moment.words());
                self.say(Topic::Decision, text, &["355.3"]);
            }
            Effect::By { players, .. } if matches!(**players, Selector::All { .. } | Selector::Union { .. }) => {
                let text = format!("\"{}\" act one after another, in turn order.", self.phrases.noun(players));
                self.say(Topic::Resolution, text, &["303.2.a"]);
            }
            Effect::Reflexive { trigger } => {
                let words = self.phrases.effect(&trigger.effect);
                let text = format!("\"{words}\" goes on the chain as a new ability, which players can answer.");
                self.say(Topic::Resolution, text, &["388.1"]);
                self.trigger_body(trigger, Moment::Later);
                return Next::Skip;
            }
            Effect::Establish { abilities, duration, uses } => {
                let used_up = match uses {
                    None => String::new(),
                    Some(1) => ", or until it has applied once".to_owned(),
                    Some(uses) => format!(", or until it has applied {uses} times"),
                };
                let words = self.phrases.effect(effect);
                let (lasts, _) = self.lasts(duration);
                let text = format!("\"{words}\" waits {lasts}{used_up}, even if this card is gone by then.");
                self.say(Topic::Duration, text, &["390", "392"]);
                abilities.iter().for_each(|ability| self.ability_at(ability, Moment::Later));
            }
            Effect::Give { to, changes, duration, .. } => self.gift(effect, to, changes, duration),
            Effect::Swap { duration, .. } => self.gift(effect, &Selector::This, &[], duration),
            Effect::Perform { action: Action::Stun, .. } => {
                let text = "A stun lasts until the end of the turn. A stunned unit deals no combat damage.";
                self.say(Topic::Duration, text, &["423.1.a.2", "423.1.b"]);
            }
            Effect::Perform { action: Action::Buff, .. } => {
                let text =
                    "A buff stays until it is spent or the unit leaves the board. A buffed unit gets no second one.";
                self.say(Topic::Duration, text, &["124.1", "426.1.b.1"]);
            }
            Effect::Add { .. } => {
                self.say(Topic::Duration, "Resources not spent by the end of the turn are lost.", &["317.2.d"])
            }
            Effect::Split { .. } => {
                let text = "The damage is divided on resolution, with at least 1 for each target.";
                self.say(Topic::Decision, text, &["355.14.e", "355.14.f"]);
            }
            Effect::Play { .. } => {
                let text = "The card goes on the chain now, but its choices and costs wait until this has resolved.";
                self.say(Topic::Resolution, text, &["354.3"]);
            }
            _ => {}
        }
        self.sweep(effect);
        Next::Descend
    }

    fn branch(&mut self, condition: &Condition) {
        let (text, rule) = match condition {
            _ if matches!(condition.as_exists(), Some(Selector::Bound { .. })) => (
                "What comes before \"if you do\" is not a cost: the rest happens only if it really was done."
                    .to_owned(),
                "359.3.e.14.b",
            ),
            Condition::Paid { .. } => {
                ("The additional cost counts as paid even if a discount made it free.".to_owned(), "356.4.f.1")
            }
            Condition::Keyword { means, .. } => {
                (format!("That part applies only while {}.", self.phrases.condition(means)), "727")
            }
            _ => (format!("\"If {}\" is checked on resolution.", self.phrases.condition(condition)), "359.3.f.2"),
        };
        self.say(Topic::Resolution, text, &[rule]);
    }

    /// Points out the things that an instruction affects without choosing them.
    fn sweep(&mut self, effect: &Effect) {
        let (Effect::Deal { to: objects, .. }
        | Effect::Give { to: objects, .. }
        | Effect::Perform {
            action: Action::Kill | Action::Ready | Action::Exhaust | Action::Stun | Action::Buff | Action::Banish,
            objects,
        }
        | Effect::Move { units: objects, .. }
        | Effect::Put { cards: objects, .. }) = effect
        else {
            return;
        };
        if matches!(**objects, Selector::All { .. }) {
            let what = self.phrases.noun(objects);
            let text = format!(
                "\"{what}\" means those there on resolution. They are not targets, so [Deflect] does not apply."
            );
            self.say(Topic::Resolution, text, &["355.10.d"]);
        }
    }

    fn gift(&mut self, effect: &Effect, to: &Selector, changes: &[Change], duration: &Duration) {
        let (lasts, rule) = self.lasts(duration);
        let text = format!("\"{}\" lasts {lasts}.", self.phrases.effect(effect));
        self.say(Topic::Duration, text, &[rule]);
        let varies = changes.iter().any(|change| match change {
            Change::Increase { by, maximum: limit, .. } | Change::Decrease { by, minimum: limit, .. } => {
                limit.is_some() || !matches!(by, Amount::Number { .. })
            }
            _ => false,
        });
        if varies && !matches!(to, Selector::Next { .. }) {
            self.say(
                Topic::Duration,
                "The amount is worked out once, on resolution, and then stays fixed.",
                &["477.3.b"],
            );
        }
    }

    fn lasts(&mut self, duration: &Duration) -> (String, &'static str) {
        match duration {
            Duration::Current { period: Period::Turn } => ("until the end of this turn".to_owned(), "317.2.c"),
            Duration::Current { period } => (format!("until this {} ends", self.phrases.period(*period)), "390"),
            Duration::Until { .. } | Duration::Through { .. } | Duration::During { .. } | Duration::While { .. } => {
                (self.phrases.duration(duration), "390")
            }
            Duration::Indefinite => ("for as long as what it affects stays where it is".to_owned(), "801.3.a.3"),
        }
    }
}
