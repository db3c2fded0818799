//! Replacement effects: "if ... would ..., ... instead", "as ...", "... enters ready".

use rift_ir::{Action, Outcome, Replacement, Selector};

use super::description::Determiner;
use super::effect::{Mood, them_or_you};
use super::english::{Noun, Number, Tense, times, words};
use super::words as word;
use super::writer::Writer;

impl Writer<'_> {
    pub(super) fn replacement(&mut self, replacement: &Replacement, opener: &str, span: &str) -> String {
        let Replacement { events, condition, may, cost, outcome, per_turn, zone } = replacement;
        if let (Outcome::Enter { status, at }, [event], None, None) = (outcome, events.as_slice(), may, cost) {
            let next = if opener == "if" { None } else { Some(Determiner::word("the next", Number::Singular)) };
            let subject = match (&event.subject, next) {
                (Some(subject), Some(next)) => self.noun(subject, &next),
                (subject, _) => self.plural(subject.as_ref().unwrap_or(&Selector::This)),
            };
            let played = event.by.as_ref().map(|by| self.any(by).does("play", Tense::Present));
            let subject = Noun::new(
                words([
                    subject.text,
                    played.clone().unwrap_or_default(),
                    played.as_ref().map_or("", |_| span).to_owned(),
                ]),
                subject.person,
            );
            let at = at.as_ref().map(|at| self.at(at)).unwrap_or_default();
            let condition = condition.as_ref().map(|condition| format!("if {}", self.condition(condition)));
            let span = if played.is_some() { "" } else { span };
            return words([
                subject.does("enter", Tense::Present).as_str(),
                status.map_or("", word::status),
                &at,
                span,
                &condition.unwrap_or_default(),
            ]);
        }
        let frequency = per_turn.map(|count| format!("{} each turn,", times(count as i32))).unwrap_or_default();
        let occasions = match outcome {
            Outcome::After { .. } if opener == "if" => self.occasions(events, "as", Tense::Present, span),
            _ => self.occasions(events, opener, Tense::After("would"), span),
        };
        let condition = condition.as_ref().map(|condition| format!("if {},", self.condition(condition)));
        self.home = *zone;
        let player = may.as_ref().map(|player| self.any(player));
        let performer = player.as_ref().map_or(self.performer.clone(), them_or_you);
        let body = self.performed_by(performer, |this| {
            let cost = cost.as_ref().map(|cost| format!("{} to", this.cost_clause(cost, Mood::Imperative)));
            words([
                cost.unwrap_or_default(),
                this.untargeted(|this| this.outcome(outcome, events.first().map(|event| event.action))),
            ])
        });
        let may = player.map(|player| format!("{} may", player.subject())).unwrap_or_default();
        let home = self.unsaid_home("while").map(|home| format!("{home},"));
        words([home.unwrap_or_default(), frequency, format!("{occasions},"), condition.unwrap_or_default(), may, body])
    }

    fn outcome(&mut self, outcome: &Outcome, action: Option<Action>) -> String {
        match outcome {
            Outcome::Instead { effect } => {
                let text = self.clause(effect, Mood::Imperative);
                text.split_once(". ")
                    .map_or(format!("{text} instead"), |(first, rest)| format!("{first} instead. {rest}"))
            }
            Outcome::Before { effect } => {
                let text = self.sentences(effect);
                text.split_once(". ").map_or(format!("{text} first"), |(first, rest)| format!("{first} first. {rest}"))
            }
            Outcome::After { effect } => self.sentences(effect),
            Outcome::Skip => "skip it".to_owned(),
            Outcome::Prevent { amount: None } => "prevent it".to_owned(),
            Outcome::Prevent { amount: Some(amount) } => format!("prevent {}", self.counted(amount, "damage", "")),
            Outcome::Resize { amount } => match action {
                Some(Action::Play) => "play that token and an additional copy of it instead".to_owned(),
                Some(Action::Deal) => format!("it takes {} instead", self.counted(amount, "damage", "")),
                Some(Action::GainXp) => format!("gain {} instead", self.counted(amount, "XP", "")),
                Some(Action::GainPoints) => format!("gain {} instead", self.counted(amount, "point", "")),
                _ => format!("{} {} instead", action.map_or("gain", word::verb), self.count(amount)),
            },
            Outcome::Enter { status, at } => {
                let at = at.as_ref().map(|at| self.at(at)).unwrap_or_default();
                words(["it enters", status.map_or("", word::status), &at, "instead"])
            }
        }
    }
}
