//! The house rules: coins and dice, searching, copies and banishing for a time.

use rift_ir::{
    Action, Amount, Choice, Comparison, Condition, Duration, Effect, EventPattern, Filter, HEADS, Link, Occurrence,
    Period, Query, Range, Reading, Relation, Selector, Since, Zone,
};

use super::amount::is_simple;
use super::description::Determiner;
use super::effect::unrecorded;
use super::english::{Number, Tense, capitalized, full_stop, indefinite, list, words};
use super::reference::number_of;
use super::words as word;
use super::writer::Writer;
use rift_syntax::text::lexicon::CARDINALS;

/// How far back a look at history goes.
pub(super) fn date(event: &EventPattern) -> &'static str {
    if matches!(event.occurrence, Some(Occurrence::Nth { since: Since::Game, .. })) { "this game" } else { "this turn" }
}

pub(super) fn coin_side(reading: &Reading) -> Option<&'static str> {
    match reading {
        Reading::Heads => Some("heads"),
        Reading::Tails => Some("tails"),
        _ => None,
    }
}

pub(super) fn result(reading: &Reading) -> String {
    match reading {
        Reading::Highest => "the highest result".to_owned(),
        Reading::Lowest => "the lowest result".to_owned(),
        _ => coin_side(reading).map_or("the result".to_owned(), |side| format!("the number of {side}")),
    }
}

impl Writer<'_> {
    /// The verb phrase of an instruction, if it is one of the house rules.
    pub(super) fn house_action(&mut self, effect: &Effect) -> Option<String> {
        Some(match effect {
            Effect::Flip { coins } => format!("flip {}", self.tossed(coins, "coin", "coins")),
            Effect::FlipUntilTails => {
                self.several_tossed = true;
                "flip a coin until it's tails".to_owned()
            }
            Effect::Roll { dice, sides } => {
                let size = CARDINALS.get(*sides as usize).map_or(sides.to_string(), |word| (*word).to_owned());
                format!("roll {}", self.tossed(dice, &format!("{size}-sided die"), &format!("{size}-sided dice")))
            }
            Effect::Shuffle { deck, of } => {
                format!("shuffle {}", word::zone_of(&self.noun(of, &Determiner::Each).possessive(), *deck))
            }
            Effect::Search { among, find, .. } => format!("search {} for {}", self.pile(among), self.finding(find)),
            Effect::BanishUntil { objects, duration } => {
                let banished = self.object(objects).text;
                let until = match duration {
                    Duration::Current { period: Period::Turn } => "until the end of this turn".to_owned(),
                    Duration::Current { period } => format!("until the end of this {}", word::period(*period)),
                    _ => self.duration(duration),
                };
                words(["banish", &banished, &until])
            }
            Effect::AtRandom { options } => {
                let (mut text, before) = ("choose one at random —".to_owned(), self.referents.clone());
                for option in options {
                    self.referents = before.clone();
                    text +=
                        &format!("\n- {}", full_stop(&capitalized(&self.untargeted(|this| this.sentences(option)))));
                }
                text
            }
            _ => return None,
        })
    }

    fn tossed(&mut self, count: &Amount, one: &str, several: &str) -> String {
        self.several_tossed = *count != 1.into();
        if is_simple(count) && self.several_tossed {
            return words([&self.spelled(count), several]);
        }
        self.measured(count, |_, number| if number == "1" { indefinite(one) } else { words([number, several]) })
    }

    fn pile(&mut self, cards: &Selector) -> String {
        match cards {
            Selector::All { query: Query { among: Range::Zones { zones }, filters } }
                if let [Filter::Has { link: Link::Owner, one_of }] = &filters[..] =>
            {
                let owner = self.noun(one_of, &Determiner::Each).possessive();
                let names: Vec<_> = zones.iter().map(|zone| word::zone_of("", *zone)).collect();
                words([owner, list(&names, "and")])
            }
            _ => self.object(cards).text,
        }
    }

    /// What a search is for. That it may find fewer goes without saying.
    fn finding(&mut self, find: &Effect) -> String {
        let Effect::Choose { what } = unrecorded(find) else { return String::new() };
        let parts = if let Selector::Union { of } = what { &of[..] } else { std::slice::from_ref(what) };
        let choices: Vec<&Choice> = parts
            .iter()
            .filter_map(|it| if let Selector::Chosen { choice } = it { Some(&**choice) } else { None })
            .collect();
        let taken: Vec<_> = choices.iter().map(|it| Selector::Bound { var: it.var }).collect();
        let is_taken = |it: &Filter| matches!(it, Filter::Not { filter } if matches!(&**filter, Filter::Is { one_of } if taken.contains(one_of)));
        let mut nouns = Vec::new();
        for choice in choices {
            let mut plain = choice.clone();
            plain.query.filters.retain(|it| !is_taken(it));
            plain.query.among = Range::Zones { zones: vec![Zone::Deck] };
            if plain.is_single() {
                plain.quantity = Comparison::exactly(1);
            }
            nouns.push(self.chosen_as(&plain, Self::described_in_any_zone));
            let found = self.referent_among(&plain.query).numbered(number_of(choice));
            self.referents.bind(choice.var, found.after("choose"));
        }
        if let Effect::Record { effect, binds } = find {
            self.record(effect, binds);
        }
        self.noted(find, list(&nouns, "and"))
    }

    /// A fact about a toss, if the condition is one.
    pub(super) fn outcome_of_toss(&mut self, condition: &Condition, tense: Tense) -> Option<String> {
        let is = if tense == Tense::PresentNot { "isn't" } else { "is" };
        Some(match condition {
            Condition::Parity { amount, is_even } => {
                words([self.amount(amount).as_str(), is, if *is_even { "even" } else { "odd" }])
            }
            Condition::Compare { amount: Amount::Results { reading, .. }, is: test } => {
                let shown = match reading {
                    Reading::Showing { is } => format!("a {}", self.number_shown(is)),
                    _ if let Some(side) = coin_side(reading) => side.to_owned(),
                    _ => return Some(words([&result(reading), is, &self.number_shown(test)])),
                };
                let is_one = *test == Comparison::at_least(1) && self.several_tossed != self.naturally("one toss");
                match (is_one, tense) {
                    (true, Tense::PresentNot) => format!("it isn't {shown}"),
                    (true, _) => format!("it's {shown}"),
                    (false, Tense::PresentNot) => {
                        format!("you didn't {} {shown}", if coin_side(reading).is_some() { "flip" } else { "roll" })
                    }
                    (false, _) if *test == Comparison::at_most(0) => format!("none of them are {shown}"),
                    (false, _) => format!("{} of them are {shown}", self.how_many(test)),
                }
            }
            _ => return None,
        })
    }

    /// "That chooses exactly 1 unit".
    pub(super) fn choosing_so_many(
        &mut self,
        var: rift_ir::Var,
        condition: &Condition,
        number: Number,
    ) -> Option<String> {
        if let Condition::And { conditions } = condition
            && let [Condition::Is { filters, .. }, Condition::Not { .. }] = &conditions[..]
            && let [Filter::Has { link: Link::Target, one_of }] = &filters[..]
            && self.naturally("chooses only")
        {
            return Some(words(["that", number.pick("chooses", "choose"), "only", &self.plural(one_of).text]));
        }
        let Condition::Compare { amount: Amount::Count { of }, is } = condition else { return None };
        let Selector::All { query: Query { among: Range::Within { of }, filters } } = &**of else { return None };
        (**of == Link::Target.of(Selector::Bound { var })).then(|| {
            let determiner = if is.amount == 1.into() && is.relation == Relation::Exactly {
                Determiner::One
            } else {
                Determiner::Plural
            };
            let noun = self.phrase(filters, "thing", &determiner, Vec::new()).text;
            let noun = ["a ", "an "].iter().find_map(|article| noun.strip_prefix(article)).unwrap_or(&noun);
            words(["that", number.pick("chooses", "choose"), &self.how_many(is), noun])
        })
    }

    pub(super) fn number_shown(&mut self, is: &Comparison) -> String {
        match (is.relation, &is.amount) {
            (Relation::Exactly, Amount::Number { value }) => value.to_string(),
            _ => self.bound(rift_ir::Stat::Might, is),
        }
    }

    /// What follows the verb of an event whose object is a coin, a die or a zone.
    pub(super) fn house_object(&mut self, event: &EventPattern, determiner: &Determiner) -> Option<String> {
        let number = if *determiner == Determiner::Plural { Number::Plural } else { Number::Singular };
        Some(match (event.action, &event.amount, &event.from) {
            (Action::Flip | Action::Roll, None, _)
                if event.occurrence == Some(Occurrence::OneOrMore) && number == Number::Singular =>
            {
                format!("one or more {}", if event.action == Action::Flip { "coins" } else { "dice" })
            }
            (Action::Flip, None, _) => number.pick("a coin", "coins").to_owned(),
            (Action::Flip, Some(is), _) => if is.amount == HEADS.into() { "heads" } else { "tails" }.to_owned(),
            (Action::Roll, None, _) => number.pick("a die", "dice").to_owned(),
            (Action::Roll, Some(is), _) => format!("a {}", self.number_shown(is)),
            (Action::Search | Action::Shuffle, _, Some(Filter::In { zone })) => match &event.subject {
                Some(owner) => self.zone(owner, *zone),
                None => word::zone_of("a", *zone),
            },
            (Action::Search | Action::Shuffle, ..) => String::new(),
            _ => return None,
        })
    }
}
