//! Numbers, comparisons and prices.

use rift_ir::{Action, Amount, Comparison, EventPattern, Price, Relation, Resources, Role, Selector, Stat};

use super::description::Determiner;
use super::english::{Number, Tense, cardinal, list, times, words};
use super::reference::Referent;
use super::words as word;
use super::writer::Writer;

impl Writer<'_> {
    /// An amount as a noun phrase: "3", "my Might", "the number of cards in your hand".
    pub(super) fn amount(&mut self, amount: &Amount) -> String {
        match amount {
            _ if let Some(gap) = self.gap(amount) => gap,
            Amount::Number { value } => value.to_string(),
            Amount::Parameter => "X".to_owned(),
            Amount::Bound { .. } | Amount::Share { .. } | Amount::Of { stat: Stat::ExcessDamage, .. } => {
                "that much".to_owned()
            }
            Amount::Count { of }
                if matches!(**of, Selector::Bound { .. } | Selector::Share { .. }) && self.naturally("that many") =>
            {
                "that many".to_owned()
            }
            Amount::Any { .. } => "any amount of".to_owned(),
            Amount::Of { stat: Stat::Counters { of: kind }, of } => {
                format!("the number of {}", self.counters_on(*kind, of, Number::Plural))
            }
            Amount::Of { stat, of } => {
                let (owner, things) = (self.plural(of), self.referent(of));
                let is_total = owner.number() == Number::Plural && things.number == Number::Plural && !things.is_each;
                let total = if is_total == self.naturally("total") { "total" } else { "" };
                self.owned(&owner, &words([total, &word::stat(*stat)]))
            }
            Amount::Highest { stat, among } => {
                format!("the highest {} among {}", word::stat(*stat), self.plural(among).text)
            }
            Amount::Lowest { stat, among } => {
                format!("the lowest {} among {}", word::stat(*stat), self.plural(among).text)
            }
            Amount::Tally { event } if event.action == Action::Deal && event.by.is_none() => {
                let to = event.subject.as_ref().map(|units| format!("to {}", self.plural(units).text));
                let by = event.with.as_ref().map(|with| format!("by {}", self.plural(with).text));
                words([
                    "the",
                    self.damage_kind(event),
                    "damage dealt",
                    &to.unwrap_or_default(),
                    &by.unwrap_or_default(),
                    super::house::date(event),
                ])
            }
            Amount::Count { .. }
            | Amount::Variety { .. }
            | Amount::Times { .. }
            | Amount::Tally { .. }
            | Amount::Distinct { .. } => {
                format!("the number of {}", self.countable(amount, Number::Plural).unwrap_or_default())
            }
            Amount::Results { reading: rift_ir::Reading::Showing { is }, .. } => {
                format!("the number of dice that show a {}", self.number_shown(is))
            }
            Amount::Results { reading, .. } => super::house::result(reading),
            Amount::VictoryScore => "the Victory Score".to_owned(),
            Amount::Sum { terms } if terms.iter().all(|term| matches!(term, Amount::Bound { .. })) => {
                self.either("sum", &["the damage dealt this way", "that much"]).to_owned()
            }
            Amount::Sum { terms } => terms.iter().map(|term| self.amount(term)).collect::<Vec<_>>().join(" plus "),
            Amount::Product { factors } => {
                let factors: Vec<_> = factors.iter().map(|factor| self.amount(factor)).collect();
                let product = factors.join(" times ");
                product.strip_prefix("2 times ").map_or(product.clone(), |rest| format!("twice {rest}"))
            }
            Amount::Quotient { of, by: 2, rounds_up } => {
                format!("half {}, rounded {}", self.amount(of), if *rounds_up { "up" } else { "down" })
            }
            Amount::Quotient { .. } => {
                format!("the number of {}", self.countable(amount, Number::Singular).unwrap_or_default())
            }
            Amount::Difference { from, minus } => format!("{} minus {}", self.amount(from), self.amount(minus)),
        }
    }

    /// An amount before a plural noun: "2", "that many".
    pub(super) fn count(&mut self, amount: &Amount) -> String {
        self.amount(amount).replace("that much", "that many")
    }

    /// What an amount counts, as it follows "for each" or "the number of".
    pub(super) fn countable(&mut self, amount: &Amount, number: Number) -> Option<String> {
        Some(match amount {
            Amount::Count { of } => match **of {
                Selector::Share { var }
                    if let Referent { head, deed: Some(deed), .. } = self.referents.get(var)
                        && self.naturally("they did") =>
                {
                    words([&number.inflect(&head), &self.performer.does(deed, Tense::Past), "this way"])
                }
                Selector::Bound { var } | Selector::Share { var } => self.done_this_way(var, number),
                Selector::Union { of: ref parts }
                    if let Some(Selector::Bound { var }) = parts.last()
                        && parts.iter().all(|part| self.referent(part).deed == self.referents.get(*var).deed) =>
                {
                    self.done_this_way(*var, number)
                }
                _ => self.noun(of, &number.pick(Determiner::None, Determiner::Plural)).text,
            },
            Amount::Variety { aspect, among, only } if only.is_empty() => {
                format!("{} among {}", number.inflect(word::aspect(*aspect)), self.plural(among).text)
            }
            Amount::Variety { aspect, among, only } => {
                format!(
                    "of the following {}s among {} — {}",
                    word::aspect(*aspect),
                    self.plural(among).text,
                    list(only, "and")
                )
            }
            Amount::Times { event } if let Some(things) = self.things_that_have(event, number) => things,
            Amount::Times { event } => {
                format!(
                    "{} {} {}",
                    number.inflect("time"),
                    self.event(event, Tense::Perfect),
                    super::house::date(event)
                )
            }
            Amount::Results { reading: rift_ir::Reading::Showing { is }, .. } => {
                format!("{} a {}", number.pick("die that shows", "dice that show"), self.number_shown(is))
            }
            Amount::Results { reading, .. } => super::house::coin_side(reading)?.to_owned(),
            Amount::Distinct { event, role } => self.those_that_have(event, *role, number),
            Amount::Of { stat: Stat::Counters { of: kind }, of } => self.counters_on(*kind, of, number),
            Amount::Tally { event } if let Some(rift_ir::MarkPattern::Counters { of, .. }) = event.mark => {
                self.counters_tallied(event, of, number)
            }
            Amount::Tally { event } => {
                let by = self.any(event.by.as_deref().unwrap_or(&Selector::You));
                let verb = if event.action == Action::GAIN_POINTS { "score" } else { word::verb(event.action) };
                let circumstances = self.circumstances(event);
                words([
                    &unit_of(event, number),
                    &by.does(verb, Tense::Perfect),
                    &circumstances,
                    super::house::date(event),
                ])
            }
            Amount::Of { stat: stat @ (Stat::Energy | Stat::Power), of } if number == Number::Singular => {
                let unit = if *stat == Stat::Energy { "Energy" } else { "Power" };
                format!("{unit} {}", self.any(of).does("cost", Tense::Present))
            }
            Amount::Of { stat: stat @ (Stat::Points | Stat::Xp), of } if number == Number::Singular => {
                format!(
                    "{} {}",
                    if *stat == Stat::Xp { "XP" } else { "point" },
                    self.any(of).does("have", Tense::Present)
                )
            }
            Amount::Of { stat: Stat::Damage, of } if number == Number::Singular => {
                format!("damage on {}", self.any(of).text)
            }
            Amount::Of { stat: Stat::Empowered, of } => {
                words([number.inflect("time"), self.any(of).does("be [Empowered]", Tense::Present)])
            }
            Amount::Quotient { of, by, rounds_up: false } => {
                let things = self.countable(of, Number::Plural).or_else(|| self.countable(of, Number::Singular))?;
                format!("{by} {things}")
            }
            Amount::Sum { terms } => {
                terms.iter().map(|term| self.countable(term, number)).collect::<Option<Vec<_>>>()?.join(" and each ")
            }
            Amount::Of { stat: Stat::EnergySpent, of } => format!("Energy you spent to play {}", self.any(of).text),
            Amount::Difference { from, minus }
                if **minus == 1.into()
                    && let Amount::Count { of } = &**from =>
            {
                let things = match **of {
                    Selector::Bound { var } => self.referents.get(var).head,
                    _ => self.countable(from, number)?,
                };
                format!("{things} beyond the first")
            }
            _ => return None,
        })
    }

    /// "Card you've played this turn", which counts the plays, since the cards are new objects by now (124).
    fn things_that_have(&mut self, event: &EventPattern, number: Number) -> Option<String> {
        (counts_things(event) && self.naturally("things")).then(|| self.those_that_have(event, Role::Subject, number))
    }

    /// Splits an amount into a number and what it is "for each" of, if it has that form.
    pub(super) fn per<'a>(&mut self, amount: &'a Amount) -> Option<(Amount, &'a Amount)> {
        let (each, counted) = match amount {
            Amount::Product { factors } => match factors.as_slice() {
                [each, counted] if is_simple(each) => (each.clone(), counted),
                _ => return None,
            },
            _ => (1.into(), amount),
        };
        let reads_well = !matches!(counted, Amount::Of { stat, .. } if !matches!(stat, Stat::Empowered | Stat::Counters { .. }))
            && !matches!(counted, Amount::Tally { event } if event.action == Action::Deal);
        (is_countable(counted) && reads_well == self.naturally("for each")).then_some((each, counted))
    }

    pub(super) fn for_each(&mut self, counted: &Amount) -> String {
        match self.countable(counted, Number::Singular) {
            Some(batch) if matches!(counted, Amount::Quotient { .. }) => format!("for every {batch}"),
            Some(countable) => format!("for each {countable}"),
            None => format!("times {}", self.amount(counted)),
        }
    }

    /// An amount around other words: "*2* to a unit *for each gear*". `between` is given the number, which is empty
    /// where the amount follows as "equal to ...".
    pub(super) fn measured(&mut self, amount: &Amount, between: impl FnOnce(&mut Self, &str) -> String) -> String {
        let (amount, least) = super::limit::floored(amount);
        let (amount, most) = super::limit::capped(amount);
        let limits = [("maximum", most), ("minimum", least)]
            .map(|(word, limit)| limit.map(|limit| format!(", to a {word} of {limit}")));
        words([self.unlimited(amount, between)].into_iter().chain(limits.into_iter().flatten()))
    }

    fn unlimited(&mut self, amount: &Amount, between: impl FnOnce(&mut Self, &str) -> String) -> String {
        if matches!(amount, Amount::Bound { var } if self.referents.dealt.contains(var)) && self.naturally("dealt") {
            return words([&between(self, ""), "equal to the damage dealt this way"]);
        }
        if is_simple(amount) {
            let number = self.amount(amount);
            return between(self, &number);
        }
        match self.per(amount) {
            Some((each, counted)) => {
                let number = self.amount(&each);
                words([between(self, &number), self.for_each(counted)])
            }
            None => words([between(self, ""), "equal to".to_owned(), self.amount(amount)]),
        }
    }

    /// An amount of something that is counted: "2 runes", "1 point for each ...", "cards equal to ...".
    pub(super) fn counted(&mut self, amount: &Amount, unit: &str, after: &str) -> String {
        self.measured(amount, |_, number| {
            let is_mass = Number::Plural.inflect(unit) == unit;
            let number = if is_mass { number.to_owned() } else { number.replace("that much", "that many") };
            let unit = if number == "1" { unit.to_owned() } else { Number::Plural.inflect(unit) };
            words([&number, &unit, after])
        })
    }

    /// A comparison before a plural noun: "two or more", "exactly 4".
    pub(super) fn how_many(&mut self, is: &Comparison) -> String {
        let count = self.count(&is.amount);
        match (is.relation, &is.amount) {
            (Relation::AtLeast, Amount::Number { .. }) => format!("{count} or more"),
            (Relation::AtMost, Amount::Number { .. }) => format!("{count} or fewer"),
            (Relation::Less, _) => format!("fewer than {count}"),
            (Relation::AtMost, _) => format!("no more than {count}"),
            (Relation::Exactly, _) => format!("exactly {count}"),
            (Relation::AtLeast, _) => format!("at least {count}"),
            (Relation::Greater, _) => format!("more than {count}"),
        }
    }

    /// A comparison after the name of a stat: "4 or less", "no more than [2]", "less than your points".
    pub(super) fn bound(&mut self, stat: Stat, is: &Comparison) -> String {
        let value = match (&is.amount, stat) {
            (Amount::Number { value }, Stat::Energy | Stat::EnergySpent) => format!("[{value}]"),
            (Amount::Number { value: value @ 1..=12 }, Stat::Power) => "[A]".repeat(*value as usize),
            (amount, _) => self.amount(amount),
        };
        match (is.relation, &is.amount) {
            (Relation::AtMost, Amount::Number { .. }) => format!("{value} or less"),
            (Relation::AtLeast, Amount::Number { .. }) => format!("{value} or more"),
            (Relation::Exactly, Amount::Number { .. }) => format!("exactly {value}"),
            (Relation::Less, _) => format!("less than {value}"),
            (Relation::AtMost, _) => format!("no more than {value}"),
            (Relation::Exactly, _) => format!("equal to {value}"),
            (Relation::AtLeast, _) => format!("at least {value}"),
            (Relation::Greater, _) => format!("greater than {value}"),
        }
    }

    /// A price, with `word` ("less", "more" or nothing) after its symbols.
    pub(super) fn price(&mut self, price: &Price, word: &str) -> String {
        match price {
            _ if let Some(resources) = price.as_fixed() => words([&word::symbols(resources), word]),
            Price::Either { options } => {
                words([&list(&options.iter().map(word::symbols).collect::<Vec<_>>(), "or"), word])
            }
            Price::CostOf { of } => {
                let owner = self.any(of);
                self.owned(&owner, "cost")
            }
            Price::Times { resources, times } => {
                let symbols = word::symbols(resources);
                let unit = if *resources == (Resources { energy: 1, power: Vec::new() }) { "Energy" } else { &symbols };
                match times {
                    Amount::Parameter if unit == "Energy" => words(["[X]", word]),
                    _ if is_simple(times) => words([&self.amount(times), unit, word]),
                    _ if is_countable(times) => words([&symbols, word, &self.for_each(times)]),
                    _ => words([unit, word, "equal to", &self.amount(times)]),
                }
            }
        }
    }

    /// Which part of a cost changes, and by what: "its *cost* by *[2]*", "its *Energy cost* by *my Might*".
    pub(super) fn price_change(&mut self, price: &Price) -> (&'static str, String) {
        match price {
            Price::Times { resources, times } if price.as_fixed().is_none() && !is_countable(times) => {
                (if resources.power.is_empty() { "Energy cost" } else { "Power cost" }, self.amount(times))
            }
            _ => ("cost", self.price(price, "")),
        }
    }

    /// A number of repetitions: "twice", "3 or more times".
    pub(super) fn how_often(&mut self, is: &Comparison) -> String {
        match (is.relation, &is.amount) {
            (Relation::AtLeast, Amount::Number { value: 2 }) => "twice".to_owned(),
            (Relation::AtLeast, Amount::Number { value }) => format!("{} or more times", cardinal(*value)),
            (Relation::Exactly, Amount::Number { value }) => format!("exactly {}", times(*value)),
            _ => format!("{} times", self.how_many(is)),
        }
    }
}

/// Whether an amount can stand where a digit does.
pub(super) fn is_simple(amount: &Amount) -> bool {
    match amount {
        Amount::Number { .. }
        | Amount::Parameter
        | Amount::Bound { .. }
        | Amount::Share { .. }
        | Amount::Any { .. } => true,
        Amount::Of { stat, .. } => *stat == Stat::ExcessDamage,
        Amount::Product { factors } => matches!(factors.as_slice(), [Amount::Number { .. }, Amount::Bound { .. }]),
        Amount::Sum { terms } => matches!(terms.as_slice(), [Amount::Bound { .. }, Amount::Number { .. }]),
        Amount::Difference { from, minus } => {
            matches!((&**from, &**minus), (Amount::Bound { .. }, Amount::Number { .. }))
        }
        _ => false,
    }
}

pub(super) fn is_countable(amount: &Amount) -> bool {
    match amount {
        Amount::Count { .. }
        | Amount::Variety { .. }
        | Amount::Times { .. }
        | Amount::Tally { .. }
        | Amount::Distinct { .. } => true,
        Amount::Of { stat, .. } => {
            matches!(
                stat,
                Stat::Energy
                    | Stat::Power
                    | Stat::EnergySpent
                    | Stat::Empowered
                    | Stat::Points
                    | Stat::Xp
                    | Stat::Counters { .. }
                    | Stat::Damage
            )
        }
        Amount::Results { reading, .. } => {
            matches!(reading, rift_ir::Reading::Heads | rift_ir::Reading::Tails | rift_ir::Reading::Showing { .. })
        }
        Amount::Quotient { of, rounds_up, .. } => !rounds_up && is_countable(of),
        Amount::Sum { terms } => terms.iter().all(|term| is_countable(term) && !matches!(term, Amount::Of { .. })),
        Amount::Difference { from, minus } => matches!(**from, Amount::Count { .. }) && **minus == 1.into(),
        _ => false,
    }
}

/// What an event's amount is an amount of.
pub(super) fn unit_of(event: &EventPattern, number: Number) -> String {
    match event.action {
        Action::GAIN_POINTS | Action::LOSE_POINTS => number.inflect("point"),
        Action::GAIN_XP | Action::SPEND_XP => "XP".to_owned(),
        Action::Add => "resources".to_owned(),
        Action::PAY_ENERGY => "Energy".to_owned(),
        Action::PAY_POWER => "Power".to_owned(),
        _ => "damage".to_owned(),
    }
}

/// Whether an event can happen to each thing only once, so that to count the events is to count the things.
pub(super) fn counts_things(event: &EventPattern) -> bool {
    let changes_zone = event.action.ignores_zone()
        || event.is_leaving()
        || matches!(event.action, Action::Kill | Action::Put | Action::Counter);
    changes_zone && matches!(event.subject, Some(Selector::All { .. }))
}
