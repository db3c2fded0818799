//! Passive abilities as statements.

use rift_ir::{
    Ability, Action, Amount, Comparison, Component, Condition, CostChange, Effect, EventPattern, Filter, Limit, Link,
    Node, Order, Outcome, Players, Price, Pricing, Query, Range, Relation, Rule, Selector, Speed, Terms, Var, Walk,
};

use super::amount::is_countable;
use super::comparison::held_among;
use super::description::Determiner;
use super::effect::{Mood, next_sentence};
use super::english::{Noun, Number, Tense, cardinal, indefinite, ordinal, times, words};
use super::words as word;
use super::writer::Writer;

impl Writer<'_> {
    /// `span` is the duration of a delayed passive, which goes before any later sentence.
    pub(super) fn rule(&mut self, rule: &Rule, span: &str) -> String {
        let statement = match rule {
            Rule::Modify { subject, each, changes } => {
                let statement = self.modification(subject, *each, changes);
                if !span.is_empty() && statement.contains(" while ") && self.naturally("span first") {
                    return format!("{span}, {statement}");
                }
                statement
            }
            Rule::Forbid { event } => self.prohibition(event),
            Rule::Permit { event, .. } if let Some(exposure) = self.exposure(event) => exposure,
            Rule::Permit { event, terms } => {
                return words([frequency(terms.per_turn), self.permission(event, terms, span, &Determiner::Plural)]);
            }
            Rule::Toll { event, cost } => {
                let payer = self.plural(event.by.as_deref().unwrap_or(&Selector::You));
                let deed = self
                    .general_event(&EventPattern { by: Some(Players::YOU), ..(**event).clone() }, Tense::After("to"));
                let cost = self.cost_clause(cost, Mood::Imperative);
                let deed = deed.trim_start_matches("you ");
                let deed = if cost.contains("beyond the first") {
                    deed.replacen("one or more", "multiple", 1)
                } else {
                    deed.to_owned()
                };
                words([payer.subject(), "must", &cost, &deed])
            }
            Rule::Cost { of, each, component, change } => self.cost_change(of, *each, *component, change),
            Rule::AdditionalCost { of, optional: true, cost, then, per_turn }
                if let ([], [Ability::Passive { rule: Rule::Cost { change, .. } }]) = (&cost.steps[..], &then[..])
                    && let (Selector::All { query }, CostChange::Decrease { price, minimum }) =
                        (of.selector(), &**change) =>
            {
                let (cards, payer) = match held_among(query) {
                    Some((cards, payer)) => (cards, self.plural(&payer).subject().to_owned()),
                    None => (query.clone(), "any player".to_owned()),
                };
                let minimum = minimum.as_ref().map(|minimum| format!("to a minimum of {}", word::symbols(minimum)));
                let (less, cards) =
                    (self.price(price, "less"), self.described_in_passing(&cards, &Determiner::Any).text);
                words([
                    &frequency(*per_turn),
                    &payer,
                    "may pay",
                    &less,
                    &minimum.unwrap_or_default(),
                    "to play",
                    &cards,
                ])
            }
            Rule::AdditionalCost { of, optional, cost, then, per_turn } => {
                let cards = self.in_passing(of).text;
                let cost = self.cost_clause(cost, Mood::Imperative);
                let is_anyones = matches!(of.selector(), Selector::All { query } if !query.filters.iter().any(|filter| matches!(filter, Filter::Has { link: Link::Controller, .. })));
                let text = match optional {
                    true => words([
                        if is_anyones { "any player may" } else { "you may" },
                        &cost,
                        "as an additional cost to play",
                        &cards,
                        span,
                    ]),
                    false => format!("{}, {cost}", words(["as an additional cost to play", &cards, span])),
                };
                let text = words([frequency(*per_turn), text]);
                if let [Ability::Passive { rule: Rule::Permit { event, .. } }, ..] = then.as_slice()
                    && event.contains_node(|node| matches!(node, Node::Selector(Selector::Grantor)))
                {
                    return next_sentence(&text, "if they do, they play it to this battlefield");
                }
                let lead = if *optional { "if you do," } else { "" };
                let paid_for =
                    if *of == Selector::This { self.me.clone() } else { Noun::third("it", Number::Singular) };
                let me = std::mem::replace(&mut self.me, paid_for);
                let text = then
                    .iter()
                    .fold(text, |text, ability| next_sentence(&text, &words([lead, &self.statement(ability, "")])));
                self.me = me;
                return text;
            }
            Rule::Repeat { cost } => format!("you may {} to repeat this", self.cost_clause(cost, Mood::Imperative)),
            Rule::Bonus { event, amount }
                if let (Action::Trigger, Some(abilities)) = (event.action, &event.subject) =>
            {
                let times = if *amount == 1.into() {
                    "an additional time".to_owned()
                } else {
                    format!("{} additional times", self.amount(amount))
                };
                self.plural(abilities).does(&format!("trigger {times}"), Tense::Present)
            }
            Rule::Bonus { event, amount } => {
                let source = event
                    .with
                    .as_deref()
                    .or(event.by.as_deref())
                    .map_or(Noun::third("spells and abilities", Number::Plural), |with| self.plural(with));
                let to =
                    event.subject.as_ref().map(|units| format!("to {}", self.plural(units).text)).unwrap_or_default();
                let damage = words([self.measured(amount, |_, number| words([number, "Bonus Damage"])), to.clone()]);
                let damage = if self.naturally("to last") {
                    damage
                } else {
                    self.measured(amount, |_, number| words([number, "Bonus Damage", &to]))
                };
                words([source.does("deal", Tense::Present), damage])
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
            Rule::Ignore { keyword, event }
                if let Some(paid_for) = &event.with
                    && (event.subject.is_some() || event.by.is_some() || paid_for.contains_node(is_about_targets)) =>
            {
                let who = event.by.as_ref().map_or(Noun::third("players", Number::Plural), |by| self.plural(by));
                let ignores = who.does(&format!("ignore [{keyword}]"), Tense::Present);
                let (mut paid_for, mut target) = (Selector::clone(paid_for), event.subject.clone());
                if target.is_none()
                    && let Selector::All { query } = &mut paid_for
                    && let Some(Filter::Has { one_of, .. }) =
                        query.filters.extract_if(.., |it| is_about_targets(Node::Filter(it))).next()
                {
                    target = Some(one_of);
                }
                let paid_for = self.plural(&paid_for).text;
                let target = target.map(|it| format!("choosing {}", self.any(&it).text));
                words([ignores, "while paying for".to_owned(), paid_for, target.unwrap_or_default()])
            }
            Rule::Ignore { keyword, event } => {
                let who = self.plural(event.by.as_deref().or(event.with.as_deref()).unwrap_or(&Selector::You));
                let at = event.at.as_ref().map(|at| self.at(at)).unwrap_or_default();
                words([who.does(&format!("ignore [{keyword}]"), Tense::Present), at])
            }
            Rule::ShowOff { what } => {
                format!("as you play {}, you may show off {}", self.me.text.clone(), self.showable(what.as_deref()))
            }
            Rule::Legends { fewest, most } => {
                let (up_to, legends) =
                    (if fewest < most { "up to" } else { "" }, if *most == 1 { "legend" } else { "legends" });
                let choice = format!("{most} different {legends} in addition to your starting legend");
                words(["if", &self.me.does("be in your deck, choose", Tense::Present), up_to, &choice])
            }
            Rule::Copies { limit } => {
                let count = limit.map_or("any number of".to_owned(), |limit| format!("up to {limit}"));
                format!("your deck can have {count} copies of {}", self.me.text)
            }
        };
        words([&statement, span])
    }

    /// What a statement is about, which may be cards as they are played.
    pub(super) fn in_passing(&mut self, cards: &Selector) -> Noun {
        match cards {
            Selector::All { query }
                if let Some(cards) = self.as_played(query, &Determiner::Plural, &Determiner::Plural, "") =>
            {
                cards
            }
            Selector::All { query } => self.described_in_passing(query, &Determiner::Plural),
            _ => self.plural(cards),
        }
    }

    /// `determiner` is `Any` for a permission that is used up by one card.
    pub(super) fn permission(
        &mut self,
        event: &EventPattern,
        terms: &Terms,
        span: &str,
        determiner: &Determiner,
    ) -> String {
        if let Some(event) = super::idiom::off_the_top(event) {
            return self.permission(&event, terms, &words(["from the top of your Main Deck", span]), determiner);
        }
        let is_own = event.subject == Some(Selector::This) && event.action == Action::Play;
        let event = &EventPattern { by: event.by.clone().or(is_own.then_some(Players::YOU)), ..event.clone() };
        let modal =
            if *determiner == Determiner::Any || (span.is_empty() && event.by.is_some()) { "may" } else { "can" };
        let play = match terms.speed {
            Some(speed) if event.to.is_none() && self.naturally("as a") => {
                let play = self.clause_of(event, &[event.action], Tense::After(modal), determiner);
                format!("{play} as {}", indefinite(word::speed(speed)))
            }
            Some(Speed::Reaction) if event.action == Action::Play => {
                let cards = self.plural(event.subject.as_ref().unwrap_or(&Selector::This));
                words([cards.does("ambush", Tense::After("can")), self.route(event)])
            }
            _ => self.clause_of(event, &[event.action], Tense::After(modal), determiner),
        };
        let is_despite_hiding = terms.precedence == Some(rift_ir::Precedence::EvenFromFacedown);
        let play = words([play.as_str(), span, if is_despite_hiding { ", even from face down" } else { "" }]);
        if let Some(Pricing::For { cost }) = &terms.pricing
            && (event.action == Action::Hide
                || !matches!(cost.steps.as_slice(), [Effect::Pay { .. } | Effect::Parameter]))
        {
            let cost = self.cost_clause(cost, Mood::Imperative);
            let play = play.replacen(&format!("{modal} "), &format!("may {cost} to "), 1);
            let play = words([play.as_str(), if event.action == Action::Hide { "instead of [A]" } else { "" }]);
            return self.on_terms(&play, &Terms { pricing: None, ..terms.clone() }, "its");
        }
        let its = match &event.subject {
            Some(Selector::This) if self.me.text == "me" => "my",
            Some(Selector::All { .. }) | None if *determiner != Determiner::Any => "their",
            _ => "its",
        };
        self.on_terms(&play, terms, its)
    }

    /// An ability whose condition is said within it: "the first gear played each turn costs [1] less".
    pub(super) fn with_condition_inside(&mut self, condition: &Condition, ability: &Ability) -> Option<String> {
        match ability {
            Ability::Passive { rule: Rule::Cost { of, each: None, component: None, change } } => {
                if let Some(from) = played_from(condition).filter(|_| *of == Selector::This) {
                    return Some(format!("{} to play from {from}", self.cost_change(of, None, None, change)));
                }
                // A card's own play is not yet counted while its cost is worked out.
                let (event, earlier) = count_of(condition)?;
                let card = self.nth_played(event, of, earlier.saturating_add(1))?;
                Some(self.costs(&card, change))
            }
            Ability::Replacement { replacement }
                if let ([entering], Outcome::Enter { status: Some(status), at: None }) =
                    (replacement.events.as_slice(), &replacement.outcome) =>
            {
                let (event, n) = count_of(condition).filter(|(_, n)| *n > 0)?;
                let card = self.nth_played(event, entering.subject.as_ref()?, n)?;
                Some(words([&card.does("enter", Tense::Present), word::status(*status)]))
            }
            _ => None,
        }
    }

    /// "The second spell you play each turn", if the event is the playing of these cards.
    fn nth_played(&mut self, event: &EventPattern, cards: &Selector, n: u32) -> Option<Noun> {
        let Selector::All { query } = cards else { return None };
        let is_play = |action| *event == EventPattern { subject: Some(cards.clone()), ..EventPattern::of(action) };
        (is_play(Action::Play) || is_play(Action::Use)).then(|| {
            let yours = Link::Controller.is(Selector::You);
            let filters: Vec<_> = query.filters.iter().filter(|filter| **filter != yours).cloned().collect();
            let played = if filters == query.filters { "played" } else { "you play" };
            let nth = Determiner::word(&format!("the {}", ordinal(n)), Number::Singular);
            let card = self.described_in_any_zone(&Query { among: Range::Anywhere, filters }, &nth);
            Noun::third(format!("{} {played} each turn", card.text), Number::Singular)
        })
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
            (Selector::All { query }, None) if let Some(first) = self.first_of_each_player(query) => first,
            (_, Some(_)) => self.subject_of_changes(of, each),
            (Selector::All { .. }, None) if !self.naturally("they cost") => Noun::third("them", Number::Plural),
            (Selector::All { .. }, None) if !self.naturally("all cost") => self.noun(of, &Determiner::Each),
            (_, None) => self.in_passing(of),
        };
        if let Some(component) = component {
            let part = match component {
                Component::OptionalCosts => "optional additional costs".to_owned(),
                Component::Keyword { name } => format!("[{name}] costs"),
            };
            let whose = match of {
                Selector::All { query } if query.filters == [Filter::Friendly] => format!("friendly {part}"),
                Selector::All { query } if query.filters == [Filter::Enemy] => format!("enemy {part}"),
                Selector::All { query } if query.filters == [Link::Controller.is(Selector::You)] => {
                    format!("{part} you pay")
                }
                Selector::All { query }
                    if let [Filter::Or { filters }] = query.filters.as_slice()
                        && let Some(Filter::Has { link: Link::Source, one_of: source }) = filters.first() =>
                {
                    format!("the {part} of {}", self.plural(source).text)
                }
                _ => format!("the {part} of {}", subject.text),
            };
            subject = Noun::third(whose, Number::Plural);
        }
        self.costs(&subject, change)
    }

    fn costs(&mut self, subject: &Noun, change: &CostChange) -> String {
        let by = |this: &mut Self, price: &Price, word: &str, verb: &str| match price {
            Price::Times { times, .. } if is_countable(times) || *times == Amount::Parameter => {
                words([subject.does("cost", Tense::Present), this.price(price, word)])
            }
            Price::Times { times: Amount::Number { value: 1 }, .. } | Price::Either { .. } => {
                words([subject.does("cost", Tense::Present), this.price(price, word)])
            }
            Price::Times { .. } | Price::CostOf { .. } => {
                let (part, amount) = this.price_change(price);
                format!("{} is {verb} by {amount}", this.owned(subject, part))
            }
        };
        match change {
            CostChange::Decrease { price, minimum } => {
                let minimum = minimum.as_ref().map(|minimum| format!(", to a minimum of {}", word::symbols(minimum)));
                by(self, price, "less", "reduced") + &minimum.unwrap_or_default()
            }
            CostChange::Increase { price } => by(self, price, "more", "increased"),
            CostChange::Ignoring { part } => format!("ignore {}", self.owned(subject, word::cost_part(*part))),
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
            Limit::Facedown
                if *of == Link::Location.of(Selector::This) && self.is_conditional && self.naturally("that player") =>
            {
                format!("that player may hide {} here", more(self, "card"))
            }
            Limit::Facedown => format!("you may hide {} {}", more(self, "card"), self.at(of)),
            Limit::Buffs => words([self.plural(of).does("have", Tense::After("can")), more(self, "buff")]),
            Limit::Empowered => words([self.plural(of).does("be empowered", Tense::After("can")), more(self, "time")]),
        }
    }
}

/// "Once each turn,", or nothing.
fn frequency(per_turn: Option<u32>) -> String {
    per_turn.map(|count| format!("{} each turn,", times(count as i32))).unwrap_or_default()
}

/// Where a condition says that this card is played from: "your trash".
fn played_from(condition: &Condition) -> Option<String> {
    let Condition::Is { subject: Selector::This, filters } = condition else { return None };
    match filters.as_slice() {
        [Filter::PlayedFrom { zone }] => Some(word::zone_of("your", *zone)),
        [Filter::Not { filter }] if let Filter::PlayedFrom { zone } = **filter => {
            Some(format!("anywhere other than {}", word::zone_of("your", zone)))
        }
        _ => None,
    }
}

/// An event, and just how often a condition says that it has happened this turn.
fn count_of(condition: &Condition) -> Option<(&EventPattern, u32)> {
    match condition {
        Condition::Not { condition } => Some((condition.as_happened()?, 0)),
        Condition::Compare {
            amount: Amount::Times { event },
            is: Comparison { relation: Relation::Exactly, amount: Amount::Number { value } },
        } => Some((event, value.unsigned_abs())),
        _ => None,
    }
}

fn is_about_targets(node: Node) -> bool {
    matches!(node, Node::Filter(Filter::Has { link: Link::Target, .. }))
}
