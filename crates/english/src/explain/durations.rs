//! How long changes and delayed abilities last.

use rift_ir::{Ability, Amount, Change, Duration, Effect, Node, Period, Selector, Var, Walk, cite};

use super::reader::{Moment, Setting};
use super::{Reader, Topic};
use crate::render::words;

impl Reader<'_> {
    /// `effect` is an `Effect::Give` or an `Effect::Swap`.
    pub(super) fn change(&mut self, effect: &Effect, duration: &Duration) {
        let what = self.quoted(effect, "The change");
        let Effect::Give { to, each, changes, .. } = effect else { return self.lasts(&what, duration) };
        if matches!(**to, Selector::Next { .. }) {
            let until = self.span(duration).map_or("for the rest of the game".to_owned(), |(words, _)| words);
            self.say(
                Topic::Duration,
                format!("{what} waits for that card {until}, and applies to just one."),
                &[cite::DELAYED_ABILITIES],
            );
            return;
        }
        self.lasts(&what, duration);
        if each.is_some_and(|each| reads(duration, each)) {
            self.say(Topic::Duration, "It ends for each of them separately.", &[]);
        }
        if changes.iter().any(varies) {
            let when = self.setting.moment.carried_out();
            let text = format!("The amount is worked out once, {when}, and then stays fixed.");
            self.say(Topic::Duration, text, &[cite::AMOUNTS_ARE_SNAPSHOTTED]);
        }
    }

    fn lasts(&mut self, what: &str, duration: &Duration) {
        let endless = ("for as long as what it affects stays in its zone".to_owned(), cite::GRANTS_WITHOUT_DURATION);
        let (span, rule) = self.span(duration).unwrap_or(endless);
        self.say(Topic::Duration, format!("{what} lasts {span}."), &[rule]);
    }

    pub(super) fn delayed(&mut self, effect: &Effect, abilities: &[Ability], duration: &Duration, uses: Option<u32>) {
        let what = self.quoted(effect, "The delayed ability");
        let is_passive = abilities.iter().all(|ability| matches!(ability, Ability::Passive { .. }));
        let verb = if is_passive && uses.is_none() { "applies" } else { "waits" };
        let used_up = uses.map(|uses| match uses {
            1 => "until it has applied once".to_owned(),
            _ => format!("until it has applied {uses} times"),
        });
        let span = match (self.span(duration), used_up) {
            (Some((span, _)), Some(used_up)) => format!("{span}, or {used_up}"),
            (Some((span, _)), None) | (None, Some(span)) => span,
            (None, None) => "for the rest of the game".to_owned(),
        };
        let text = format!("{what} {verb} {span}, even if this card is gone by then.");
        self.say(Topic::Duration, text, &[cite::DELAYED_ABILITIES, cite::DELAYED_ABILITIES_OUTLIVE_SOURCE]);
        self.within(Setting::at(Moment::Later), |this| abilities.iter().for_each(|ability| this.ability(ability)));
    }

    /// The words of a duration that has an end, and its rule.
    fn span(&self, duration: &Duration) -> Option<(String, &'static str)> {
        Some(match duration {
            Duration::Current { period: Period::Turn } => {
                ("until the end of this turn".to_owned(), cite::THIS_TURN_EXPIRES)
            }
            Duration::Current { period } => {
                let period = words::period(*period);
                (format!("until this {period} ends (and never begins outside one)"), cite::DELAYED_ABILITIES)
            }
            Duration::Until { .. } | Duration::Through { .. } | Duration::During { .. } | Duration::While { .. } => {
                (self.words(duration).unwrap_or("for as long as it says").to_owned(), cite::DELAYED_ABILITIES)
            }
            Duration::Indefinite => return None,
        })
    }
}

fn reads(duration: &Duration, var: Var) -> bool {
    duration.contains_node(|node| matches!(node, Node::Var(read) if *read == var))
}

fn varies(change: &Change) -> bool {
    match change {
        Change::Increase { by, maximum: limit, .. } | Change::Decrease { by, minimum: limit, .. } => {
            limit.is_some() || !matches!(by, Amount::Number { .. })
        }
        _ => false,
    }
}
