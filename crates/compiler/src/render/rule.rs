//! Passive abilities as statements.

use rift_ir::{
    Action, Amount, Component, CostChange, EventPattern, Filter, Limit, Order, Pricing, Query, Rule, Selector, Speed,
    Terms, Var,
};

use super::description::Determiner;
use super::effect::{Mood, next_sentence};
use super::english::{Noun, Number, Tense, cardinal, words};
use super::words as word;
use super::writer::Writer;

impl Writer<'_> {
    /// `span` is the duration of a delayed passive, which goes before any later sentence.
    pub(super) fn rule(&mut self, rule: &Rule, span: &str) -> String {
        let statement = match rule {
            Rule::Modify { subject, each, changes } => self.modification(subject, *each, changes),
            Rule::Forbid { event } => {
                let is_refusal = matches!(event.action, Action::Deal | Action::Trigger);
                self.general_event(event, if is_refusal { Tense::PresentNot } else { Tense::After("can't") })
            }
            Rule::Permit { event, terms } => return self.permission(event, terms, span),
            Rule::Toll { event, cost } => {
                let payer = self.plural(event.by.as_ref().unwrap_or(&Selector::You));
                let deed = self
                    .general_event(&EventPattern { by: Some(Selector::You), ..(**event).clone() }, Tense::After("to"));
                let cost = self.cost_clause(cost, Mood::Imperative);
                words([payer.subject(), "must", &cost, deed.trim_start_matches("you ")])
            }
            Rule::Cost { of, each, component, change } => self.cost_change(of, *each, *component, change),
            Rule::AdditionalCost { of, optional, cost, then } => {
                let cards = self.played(of).text;
                let cost = self.cost_clause(cost, Mood::Imperative);
                let text = match optional {
                    true => words(["you may", &cost, "as an additional cost to play", &cards, span]),
                    false => format!("{}, {cost}", words(["as an additional cost to play", &cards, span])),
                };
                let lead = if *optional { "if you do," } else { "" };
                return then
                    .iter()
                    .fold(text, |text, ability| next_sentence(&text, &words([lead, &self.statement(ability, "")])));
            }
            Rule::Repeat { cost } => format!("you may {} to repeat this", self.cost_clause(cost, Mood::Imperative)),
            Rule::BonusDamage { event, amount } => {
                let source = event
                    .with
                    .as_ref()
                    .map_or(Noun::third("spells and abilities", Number::Plural), |with| self.plural(with));
                let to =
                    event.subject.as_ref().map(|units| format!("to {}", self.plural(units).text)).unwrap_or_default();
                let damage = self.measured(amount, |_, number| words([number, "Bonus Damage", &to]));
                words([source.does("deal", Tense::Present), damage])
            }
            Rule::TriggerAgain { abilities } => {
                self.plural(abilities).does("trigger an additional time", Tense::Present)
            }
            Rule::AlsoTriggers { of, effects, also } => {
                let owner = self.plural(of);
                let own = self.owned(&owner, &format!("{} effects", word::verb(*effects)));
                format!("{own} are also {} effects", word::verb(*also))
            }
            Rule::Assign { subject, order } => {
                let order = if *order == Order::First { "first" } else { "last" };
                self.plural(subject).does(&format!("be assigned combat damage {order}"), Tense::After("must"))
            }
            Rule::Lethal { by, to, amount } => {
                let amount = if *amount == Amount::from(1) { "any amount".to_owned() } else { self.amount(amount) };
                format!("{amount} of {} damage is enough to kill {}", self.any(by).possessive(), self.plural(to).text)
            }
            Rule::Raise { limit, of, by } => self.raised(*limit, of.as_ref(), by.as_ref()),
            Rule::Ignore { keyword, event } => {
                format!("{}, ignoring [{keyword}]", self.general_event(event, Tense::After("can")))
            }
            Rule::Copies { limit } => {
                let count = limit.map_or("any number of".to_owned(), |limit| format!("up to {limit}"));
                format!("your deck can have {count} copies of {}", self.me.text)
            }
        };
        words([&statement, span])
    }

    /// Cards as they are played, whatever their zone.
    fn played(&mut self, cards: &Selector) -> Noun {
        let Selector::All { query } = cards else { return self.plural(cards) };
        let yours = Filter::ControlledBy { player: Selector::You };
        if query.filters.contains(&yours) && !self.naturally("you play") {
            let filters = query.filters.iter().filter(|filter| **filter != yours).cloned().collect();
            let cards = self.described_in_any_zone(&Query { among: query.among.clone(), filters }, &Determiner::Plural);
            return Noun::third(format!("{} you play", cards.text), Number::Plural);
        }
        self.described_in_any_zone(query, &Determiner::Plural)
    }

    fn permission(&mut self, event: &EventPattern, terms: &Terms, span: &str) -> String {
        let mut play = match terms.speed {
            Some(Speed::Reaction) if event.action == Action::Play => {
                let cards = self.plural(event.subject.as_ref().unwrap_or(&Selector::This));
                let route = self.general_event(
                    &EventPattern { by: Some(Selector::You), subject: Some(Selector::This), ..event.clone() },
                    Tense::Present,
                );
                let me = self.me.text.clone();
                words([
                    &cards.does("ambush", Tense::After("can")),
                    route.trim_start_matches("you play ").trim_start_matches(&me).trim(),
                ])
            }
            _ => self.general_event(event, Tense::After("may")),
        };
        play = words([&play, span]);
        if let (Action::Hide, Some(Pricing::For { cost })) = (event.action, &terms.pricing) {
            let cost = self.cost_clause(cost, Mood::Imperative);
            return format!("{} instead of [A]", play.replacen("may ", &format!("may {cost} to "), 1));
        }
        let its = match &event.subject {
            Some(Selector::This) if self.me.text == "me" => "my",
            Some(Selector::All { .. }) | None => "their",
            Some(_) => "its",
        };
        self.on_terms(&play, terms, its)
    }

    fn cost_change(
        &mut self,
        of: &Selector,
        each: Option<Var>,
        component: Option<Component>,
        change: &CostChange,
    ) -> String {
        let mut subject = match (of, each) {
            (Selector::This, _) if self.in_rider => Noun::third("this ability", Number::Singular),
            (_, Some(_)) => self.subject_of_changes(of, each),
            (_, None) => self.played(of),
        };
        if let Some(component) = component {
            let part = match component {
                Component::OptionalCosts => "optional additional costs".to_owned(),
                Component::Keyword { name } => format!("[{name}] costs"),
            };
            let whose = match of {
                Selector::All { query } if query.filters == [Filter::Friendly] => format!("friendly {part}"),
                Selector::All { query } if query.filters == [Filter::Enemy] => format!("enemy {part}"),
                Selector::All { query } if query.filters == [Filter::ControlledBy { player: Selector::You }] => {
                    format!("{part} you pay")
                }
                _ => format!("the {part} of {}", subject.text),
            };
            subject = Noun::third(whose, Number::Plural);
        }
        match change {
            CostChange::Less { price, minimum } => {
                let minimum = minimum.as_ref().map(|minimum| format!(", to a minimum of {}", word::symbols(minimum)));
                let less = self.price(price, "less");
                let text = match less.strip_prefix("Energy less equal to ") {
                    Some(amount) => format!("{} is reduced by {amount}", self.owned(&subject, "Energy cost")),
                    None => words([subject.does("cost", Tense::Present), less]),
                };
                text + &minimum.unwrap_or_default()
            }
            CostChange::More { price } => words([subject.does("cost", Tense::Present), self.price(price, "more")]),
            CostChange::Ignoring { part } => format!("ignore {}", self.owned(&subject, word::cost_part(*part))),
        }
    }

    fn raised(&mut self, limit: Limit, of: Option<&Selector>, by: Option<&Amount>) -> String {
        let more = |this: &mut Self, noun: &str| match by {
            None => format!("any number of {noun}s"),
            Some(Amount::Number { value: 1 }) => format!("an additional {noun}"),
            Some(Amount::Number { value }) => format!("{} additional {noun}s", cardinal(*value)),
            Some(by) => format!("{} additional {noun}s", this.count(by)),
        };
        let of = of.unwrap_or(&Selector::This);
        match limit {
            Limit::VictoryScore => {
                format!("increase the points needed to win the game by {}", self.amount(by.unwrap_or(&1.into())))
            }
            Limit::Facedown if *of == Selector::This => format!("you may hide {} here", more(self, "card")),
            Limit::Facedown => format!("you may hide {} {}", more(self, "card"), self.at(of)),
            Limit::Buffs => words([self.plural(of).does("have", Tense::After("can")), more(self, "buff")]),
            Limit::Empowered => words([self.plural(of).does("be empowered", Tense::After("can")), more(self, "time")]),
        }
    }
}
