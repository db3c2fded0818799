//! Replacement effects: "if ... would ..., ... instead", "as ...", "... enters ready".

use rift_ir::{
    Action, Amount, Condition, Effect, EventPattern, Filter, Outcome, Players, Relation, Replacement, Selector, Time,
};

use super::description::Determiner;
use super::effect::{Mood, next_sentence, them_or_you};
use super::english::{Tense, cardinal, times, words};
use super::words as word;
use super::writer::Writer;

impl Writer<'_> {
    pub(super) fn replacement(&mut self, replacement: &Replacement, opener: &str, span: &str) -> String {
        let Replacement { events, condition, may, cost, outcome, per_turn, zone } = replacement;
        if let (
            [EventPattern { action: Action::Channel, by: Some(by), during: Some(Time { period, .. }), .. }],
            Outcome::Resize { amount },
        ) = (events.as_slice(), outcome)
        {
            let channels = words([self.plural(by).subject(), "only channel", &self.counted(amount, "rune", "")]);
            return words([&channels, "at the start of their", word::period(*period), span]);
        }
        if span.is_empty()
            && opener == "if"
            && !self.is_delayed
            && let Some(option) = self.option(replacement)
        {
            return option;
        }
        let is_plain = condition.is_none() && may.is_none() && cost.is_none() && per_turn.is_none() && zone.is_none();
        if let ([event], true) = (events.as_slice(), is_plain)
            && let Some(statement) = self.as_statement(event, outcome, opener, span)
        {
            return statement;
        }
        if let ([event], Outcome::After { effect: Effect::Channel { count, status } }) = (events.as_slice(), outcome)
            && (is_plain && event.action == Action::Channel && event.by == Some(Players::YOU))
            && self.naturally("more runes")
        {
            let rune = words([status.map_or("", word::status), if *count == 1.into() { "rune" } else { "runes" }]);
            let more = format!("channel that many runes plus {} {rune} instead", self.amount(count));
            return words([opener, "you would channel runes", span, ",", &more]);
        }
        let frequency = per_turn.map(|count| format!("{} each turn,", times(count as i32))).unwrap_or_default();
        let occasions = match outcome {
            Outcome::After { .. } if opener == "if" => self.occasions(events, "as", Tense::Present, span),
            _ => self.occasions(events, opener, Tense::After("would"), span),
        };
        (self.home, self.has_died) = (*zone, false);
        // The event has not happened yet.
        events.iter().flat_map(|event| &event.binds).for_each(|bind| self.referents.restore(bind.var));
        let condition = condition.as_ref().map(|condition| self.condition(condition));
        let (occasions, condition) = match condition {
            Some(condition) if self.naturally("while") => (format!("{occasions} while {condition}"), None),
            condition => (occasions, condition.map(|condition| format!("if {condition},"))),
        };
        let player = may.as_ref().map(|player| self.any(player));
        let performer = player.as_ref().map_or(self.performer.clone(), them_or_you);
        let body = self.performed_by(performer, |this| {
            let cost = cost.as_ref().map(|cost| format!("{} to", this.cost_clause(cost, Mood::Imperative)));
            let write = |this: &mut Self| {
                this.untargeted(|this| events.first().map(|event| this.outcome(outcome, event)).unwrap_or_default())
            };
            let outcome = if may.is_some() || cost.is_some() { this.after_subject(write) } else { write(this) };
            words([cost.unwrap_or_default(), outcome])
        });
        let may = player.map(|player| format!("{} may", player.subject())).unwrap_or_default();
        let home = self.unsaid_home("while").map(|home| format!("{home},"));
        words([home.unwrap_or_default(), frequency, format!("{occasions},"), condition.unwrap_or_default(), may, body])
    }

    /// The replacements that cards state without "if ... would".
    fn as_statement(&mut self, event: &EventPattern, outcome: &Outcome, opener: &str, span: &str) -> Option<String> {
        let EventPattern { action, subject, with, to, manner, binds, .. } = event.clone();
        let is_particular = !matches!(event.subject, Some(Selector::All { .. }));
        if *event != (EventPattern { subject, with, to, manner, binds, ..EventPattern::of(action) }) {
            return None;
        }
        match (action, outcome) {
            (Action::Enter, Outcome::Enter { status, at }) if opener == "if" || is_particular => {
                let subject = self.in_passing(event.subject.as_ref()?);
                let played = match &event.to {
                    Some(Filter::Is { one_of: location }) => {
                        format!("if you play {} {},", subject.text, self.place("to", location, &Determiner::Any))
                    }
                    _ => String::new(),
                };
                let at = at.as_ref().map(|at| self.at(at)).unwrap_or_default();
                Some(words([
                    played.as_str(),
                    &subject.does("enter", Tense::Present),
                    status.map_or("", word::status),
                    &at,
                    span,
                ]))
            }
            (Action::Enter, Outcome::After { effect }) if opener == "if" || is_particular => {
                let subject = event.subject.as_ref()?;
                let is_entering = |it: &Selector| {
                    it == subject || event.binds.iter().any(|bind| *it == Selector::Bound { var: bind.var })
                };
                let marks =
                    effect.holders().filter(|it| is_entering(it) && self.naturally("enters with")).and(Some(effect))?;
                self.entering_with(event, marks).map(|enters| words([enters.as_str(), span]))
            }
            (Action::Add, Outcome::After { effect: Effect::Add { price, only: None } }) => {
                let adds = self.plural(event.with.as_ref()?).does("[Add] an additional", Tense::After(""));
                Some(words([adds.as_str(), &self.price(price, ""), span]))
            }
            (Action::Deal, _) if opener == "if" => {
                let opening = match outcome {
                    Outcome::Prevent { amount: None } => "prevent all".to_owned(),
                    Outcome::Prevent { amount: Some(amount) } => format!("prevent the next {}", self.amount(amount)),
                    Outcome::Resize { amount: Amount::Product { factors } }
                        if matches!(factors.as_slice(), [Amount::Number { value: 2 }, Amount::Bound { .. }]) =>
                    {
                        "double all".to_owned()
                    }
                    _ => return None,
                };
                let to = event.subject.as_ref().map(|units| format!("to {}", self.plural(units).text));
                let by = event.with.as_ref().map(|source| format!("by {}", self.plural(source).text));
                let dealt = if to.is_some() || by.is_some() { "that would be dealt" } else { "" };
                Some(words([
                    &opening,
                    self.damage_kind(event),
                    "damage",
                    dealt,
                    &to.unwrap_or_default(),
                    &by.unwrap_or_default(),
                    span,
                ]))
            }
            _ => None,
        }
    }

    /// The event again, with another amount.
    fn resized(&mut self, event: &EventPattern, amount: &Amount) -> String {
        let they = if event.by == Some(Players::YOU) { "" } else { "they" };
        let added = match amount {
            Amount::Sum { terms } if let [Amount::Bound { .. }, Amount::Number { value }] = terms[..] => Some(value),
            _ => None,
        };
        match (event.action, added) {
            _ if let Some(rift_ir::MarkPattern::Counters { of, .. }) = event.mark => self.recounted(event, of, amount),
            (Action::Play, Some(1)) => "play that token and an additional copy of it".to_owned(),
            (Action::Play, Some(more)) => format!("play that token and {} additional copies of it", cardinal(more)),
            (Action::Give, Some(more)) => format!("it gives an additional {more:+} [M]"),
            (Action::Give, None) if matches!(amount, Amount::Product { factors } if factors.first() == Some(&(-1).into())) =>
            {
                let is_gain = event.amount.as_ref().is_some_and(|is| is.relation == Relation::AtLeast);
                format!("it gives that much {}[M]", if is_gain { '-' } else { '+' })
            }
            (Action::Deal, _) if event.subject == Some(Selector::This) => {
                words([self.me.does("take", Tense::Present), self.counted(amount, "damage", "")])
            }
            (Action::Deal, _) => format!("it takes {}", self.counted(amount, "damage", "")),
            (Action::GAIN_XP, _) => words([they, "gain", &self.counted(amount, "XP", "")]),
            (Action::GAIN_POINTS | Action::LOSE_POINTS, _) => {
                words([they, word::verb(event.action), &self.counted(amount, "point", "")])
            }
            (action, _) => words([they, word::verb(action), &self.count(amount)]),
        }
    }

    fn outcome(&mut self, outcome: &Outcome, event: &EventPattern) -> String {
        match outcome {
            // Declining a "may" that has an "if they don't" leaves the event as it was.
            Outcome::Instead { effect: Effect::Sequence { effects } }
                if let [
                    offer,
                    Effect::If { condition: condition @ Condition::Not { .. }, then, otherwise: Some(_) },
                ] = effects.as_slice()
                    && self.naturally("declined") =>
            {
                let offer = self.clause(offer, Mood::Imperative);
                next_sentence(
                    &offer,
                    &format!("if {}, {} instead", self.condition(condition), self.clause(then, Mood::Imperative)),
                )
            }
            _ if *outcome == Outcome::SKIP => "skip it".to_owned(),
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
            Outcome::Prevent { amount: None } => "prevent it".to_owned(),
            Outcome::Prevent { amount: Some(amount) } => format!("prevent {}", self.counted(amount, "damage", "")),
            Outcome::Resize { amount: Amount::Difference { from, minus } }
                if event.action == Action::Deal
                    && matches!(**from, Amount::Bound { .. })
                    && self.naturally("prevent") =>
            {
                format!("prevent {} of that damage", self.amount(minus))
            }
            Outcome::Resize { amount } => format!("{} instead", self.resized(event, amount)),
            Outcome::Enter { status, at } => {
                let at = at.as_ref().map(|at| self.at(at)).unwrap_or_default();
                words(["it enters", status.map_or("", word::status), &at, "instead"])
            }
        }
    }
}
