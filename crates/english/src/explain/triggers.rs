//! When a triggered ability triggers, and what is settled as it goes on the chain.

use rift_ir::{Action, CardType, EventPattern, Occurrence, Per, Players, Selector, Since, Trigger, cite};

use super::abilities::adds_resources;
use super::reader::{Moment, Setting};
use super::{Reader, Topic};
use crate::render::Performer;

impl Reader<'_> {
    pub(super) fn trigger(&mut self, trigger: &Trigger) {
        let text = match self.words(trigger.events.as_slice()) {
            Some(when) => format!("It triggers {when}, and goes on the chain."),
            None => "It goes on the chain when it triggers.".to_owned(),
        };
        self.say(Topic::Timing, text, &[cite::TRIGGERS_USE_THE_CHAIN]);
        self.zone(trigger.zone, cite::TRIGGER_ZONES);
        self.triggered(trigger, Moment::Triggered);
    }

    /// A delayed or a reflexive trigger.
    pub(super) fn later_trigger(&mut self, trigger: &Trigger) {
        self.triggered(trigger, Moment::Later);
    }

    fn triggered(&mut self, trigger: &Trigger, moment: Moment) {
        let Trigger { events, found: _, condition, may, controller, cost, effect, per_turn, zone: _ } = trigger;
        events.iter().for_each(|event| self.event(event));
        self.counts(events);
        if let Some(condition) = condition {
            let condition = self.quoted_condition(condition);
            let text = format!("{condition} is checked once, on triggering, and not again on resolution.");
            self.say(Topic::Condition, text, &[cite::TRIGGER_CONDITIONS]);
        }
        self.limit(*per_turn, cite::TRIGGERS_EACH_TURN);
        if adds_resources(effect) {
            self.resolves_at_once();
        }
        let player = may.as_ref().or(controller.as_ref()).unwrap_or(&Players::YOU);
        self.within(self.by(Setting::at(moment), player), |this| {
            if this.setting.performer == Performer::Another && this.card.types.contains(&CardType::Battlefield) {
                let who = this.setting.performer_does("control");
                let text = format!("{who} the ability and makes its choices, whoever controls the battlefield.");
                this.say(Topic::Decision, text, &[cite::BATTLEFIELD_ABILITY_CONTROLLER]);
            }
            if may.is_some() {
                let who = this.setting.performer_does("decide");
                let text = format!("{who} whether to use it at all {}, before anyone can answer.", moment.words());
                this.say(Topic::Decision, text, &[cite::OPTIONAL_TRIGGERS]);
            }
            if let Some(cost) = cost {
                let when = format!("It is paid {}; without it the ability is removed.", moment.words());
                this.cost(cost, &when, &[cite::TRIGGER_COSTS, cite::DECLINING_A_TRIGGER_COST]);
            }
            this.effect(effect);
        });
    }

    /// The finer points of a trigger's event.
    fn event(&mut self, event: &EventPattern) {
        let is_mine = event.subject == Some(Selector::This);
        let (text, rule) = match (event.action, event.occurrence) {
            (_, Some(Occurrence::OneOrMore)) => {
                ("Things that happen at the same time trigger it only once.", cite::SIMULTANEOUS_EVENTS)
            }
            (_, Some(Occurrence::Nth { per: Per::Player, .. })) if !is_mine && event.subject.is_some() => (
                "If that time is several events at once, it triggers only once. Its controller picks which of them \
                 counts, where that makes a difference.",
                cite::NTH_TIME,
            ),
            (Action::Play, _) if is_mine && self.card.types.contains(&CardType::Spell) => return,
            (Action::Play, _) if is_mine => ("The card is already on the board by then.", cite::PLAY_EFFECTS),
            (Action::Play, _) => ("A card that is countered does not trigger it.", cite::COUNTERED_IS_NOT_PLAYED),
            (Action::Kill, _) if is_mine => {
                ("It reads this card's location and stats as they were before it died.", cite::DEATHKNELL_LOOKS_BACK)
            }
            (Action::Choose, _) => ("\"Choose\" here means being made a target.", cite::TARGETING_EFFECTS),
            (Action::Attack, _) => ("Each unit and each player attacks at most once in a combat.", cite::ATTACKS_ONCE),
            (Action::Defend, _) => ("Each unit and each player defends at most once in a combat.", cite::DEFENDS_ONCE),
            _ => return,
        };
        self.say(Topic::Timing, text, &[rule]);
    }

    /// How the events are counted, for "the first time".
    pub(super) fn counts(&mut self, events: &[EventPattern]) {
        for event in events {
            let Some(Occurrence::Nth { since, per, .. }) = event.occurrence else { continue };
            let is_shared = events.iter().filter(|other| other.occurrence == event.occurrence).count() > 1;
            let is_any_player = matches!(event.by.as_deref(), Some(Selector::All { .. }));
            let remarks = [
                (is_shared, "Its events are counted together."),
                (per == Per::Subject, "There is a separate count for each thing that it happens to."),
                (
                    per == Per::Controller || per == Per::Player && is_any_player,
                    "There is a separate count for each player.",
                ),
                (since == Since::Game, "The count does not start again each turn."),
            ];
            for (_, text) in remarks.into_iter().filter(|(applies, _)| *applies) {
                self.say(Topic::Timing, text, &[cite::TRIGGER_WORDING]);
            }
        }
    }
}
