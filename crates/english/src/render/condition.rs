//! Conditions as clauses: "you control a Poro", "I have moved twice this turn".

use rift_ir::{
    Amount, Aspect, CardType, Comparison, Condition, EventPattern, Filter, Link, Locations, Node, Period, Query, Range,
    Relation, Selector, Stat, Time, Var, Walk, Zone,
};

use super::description::Determiner;
use super::english::{Noun, Number, Person, Tense, conjugate, indefinite, list, ordinal, times, words};
use super::filter::is_role;
use super::idiom::{on_turns, such_that, true_of_each};
use super::reference::{Presence, Sort};
use super::words as word;
use super::writer::{Writer, you};

impl Writer<'_> {
    pub(super) fn condition(&mut self, condition: &Condition) -> String {
        let text = self.fact(condition, Tense::Present);
        self.noted(condition, text)
    }

    /// `tense` is `Present` or `PresentNot`.
    pub(super) fn fact(&mut self, condition: &Condition, tense: Tense) -> String {
        let is_denied = tense == Tense::PresentNot;
        let in_tense = |own: Tense| if is_denied { own.negated() } else { own };
        match condition {
            _ if !is_denied && let Some((things, var, each)) = true_of_each(condition) => {
                self.said_of(&things, &Determiner::Each, var, each)
            }
            _ if let Some(text) = self.showed_off(condition, in_tense(Tense::Past)) => text,
            _ if let Some(text) = self.outcome_of_toss(condition, tense) => text,
            Condition::Parity { .. } => String::new(),
            Condition::Not { condition } => self.fact(condition, tense.negated()),
            Condition::Or { conditions } if let Some(text) = self.either_done(conditions, tense) => text,
            Condition::And { conditions } if let Some(text) = self.the_only(conditions, tense) => text,
            // That they were the ones who did it goes without saying.
            Condition::And { conditions }
                if let [Condition::Is { filters, .. }, deed] = &conditions[..]
                    && let [Filter::Is { one_of: Selector::Bound { var } }] = filters[..]
                    && self.referents.doer(var).is_some()
                    && self.naturally("doer") =>
            {
                self.fact(deed, tense)
            }
            Condition::And { conditions } if let Some(text) = self.in_combat_with(conditions, tense) => text,
            Condition::And { conditions } | Condition::Or { conditions }
                if let Some(text) = self
                    .deeds(condition, conditions, in_tense(Tense::Perfect))
                    .or_else(|| self.holdings(condition, conditions, tense)) =>
            {
                text
            }
            Condition::And { conditions } | Condition::Or { conditions } => {
                let is_and = matches!(condition, Condition::And { .. }) != is_denied;
                let facts: Vec<_> = conditions.iter().map(|part| self.fact(part, tense)).collect();
                facts.join(if is_and { " and " } else { " or " })
            }
            Condition::Exists { what } => self.existence(what, is_denied),
            Condition::Happened { event } => self.history(event, in_tense(Tense::Perfect)),
            Condition::Is { subject, filters } => {
                let is_gone =
                    matches!(subject, Selector::Bound { var } if self.referents.get(*var).presence == Presence::Gone);
                if let Some(history) = self.how_it_came_about(subject, filters, in_tense(Tense::Past)) {
                    return history;
                }
                let is_gone = (is_gone || (*subject == Selector::This && self.has_died)) && self.naturally("was");
                let noun = self.noun(subject, &Determiner::All);
                self.is(&noun, filters, if is_gone { in_tense(Tense::Past) } else { tense })
            }
            Condition::Compare { amount, is } => self.comparison(amount, is, tense),
            Condition::Paid { keyword: None } => you().does("pay the additional cost", in_tense(Tense::Past)),
            Condition::Paid { keyword: Some(name) } => {
                let whose = if self.me.person == Person::I { "my" } else { "the" };
                you().does(&format!("pay {whose} [{name}] cost"), in_tense(Tense::Past))
            }
            Condition::During { time } => {
                let time = self.time(time);
                Noun::new("it", Person::It).does(&format!("be {time}"), tense)
            }
            Condition::Keyword { means, .. } => self.fact(means, tense),
        }
    }

    /// The tests that cards word as something that was done: "you played this from your hand".
    fn how_it_came_about(&mut self, subject: &Selector, filters: &[Filter], tense: Tense) -> Option<String> {
        Some(match filters {
            [Filter::Stat { stat: Stat::ExcessDamage, is }] => {
                format!("{} {} excess damage", self.any(subject).does("assign", tense), self.how_many(is))
            }
            [Filter::Stat { stat: Stat::EnergySpent, is }] => {
                let spent = words([you().does("spend", tense), self.bound(Stat::Energy, is)]);
                let is_implied = *subject != Selector::This && self.naturally("to play");
                if is_implied { spent } else { format!("{spent} to play {}", self.any(subject).text) }
            }
            [Filter::Has { link: Link::Location, one_of: place }, Filter::Is { one_of: Selector::Bound { var } }]
                if self.referents.get(*var).deed == Some("move") =>
            {
                let moved = self.referents.doer(*var).unwrap_or_else(you).does("move", tense);
                words([moved, self.any(subject).text, self.place("to", place, &Determiner::Any)])
            }
            [Filter::PlayedFrom { zone }] => {
                words([&you().does("play", tense), &self.any(subject).text, "from", &word::zone_of("your", *zone)])
            }
            [Filter::Not { filter }] if let Filter::PlayedFrom { zone } = **filter => {
                let from = word::zone_of("your", zone);
                words([&you().does("play", tense), &self.any(subject).text, "from anywhere other than", &from])
            }
            [Filter::Has { link: Link::Target, one_of: Selector::All { query } }]
                if *subject == Selector::This && tense == Tense::Past =>
            {
                format!("you choose {}", self.described_in_passing(query, &Determiner::Any).text)
            }
            [Filter::Has { link: Link::Controller, one_of: player }] => {
                let tense = if tense == Tense::Past { Tense::Present } else { Tense::PresentNot };
                let is_battlefield = *subject == Selector::This && self.card_type == CardType::Battlefield;
                let controls = self.any(player).does("control", tense);
                words([controls, if is_battlefield { "this battlefield".to_owned() } else { self.any(subject).text }])
            }
            _ => return None,
        })
    }

    /// That a thing passes the filters: "it's a unit", "I have [Tank]".
    pub(super) fn is(&mut self, subject: &Noun, filters: &[Filter], tense: Tense) -> String {
        if filters.iter().any(names_a_kind) {
            let determiner = subject.number().pick(Determiner::Any, Determiner::Plural);
            let kind =
                self.described_in_any_zone(&Query { among: Range::Anywhere, filters: filters.to_vec() }, &determiner);
            return subject.does(&format!("be {}", kind.text), tense);
        }
        match filters {
            [Filter::Not { filter }] => return self.is(subject, std::slice::from_ref(filter), tense.negated()),
            [Filter::And { filters }] => return self.is(subject, filters, tense),
            [Filter::Stat { stat: Stat::Points, is: Comparison { relation: Relation::AtLeast, amount } }] => {
                if let Some(within) = within_victory(amount) {
                    return Noun::third(self.owned(subject, "score"), Number::Singular).does(&within, tense);
                }
            }
            _ => {}
        }
        if let [only @ Filter::Where { var, condition }] = filters
            && !subject.text.is_empty()
            && true_of_each(condition).is_none()
        {
            let things = Query { among: Range::Anywhere, filters: vec![only.clone()] };
            self.referents.bind_topic(*var, self.referent_among(&things), subject.clone());
            return self.fact(condition, tense);
        }
        let mut filters: Vec<_> = filters.iter().collect();
        // "Attacking alone", but "alone here".
        filters.sort_by_key(|filter| !is_role(filter));
        let predicates: Vec<_> = filters.iter().map(|filter| self.predicate(filter, subject.number())).collect();

        let mut text = String::new();
        for (index, predicate) in predicates.iter().enumerate() {
            match predicate.strip_prefix("be ") {
                _ if index == 0 => text = subject.does(predicate, tense),
                Some(more) if predicates[index - 1].starts_with("be ") && self.naturally("is and") => {
                    text = words([&text, more])
                }
                _ => text = words([&text, "and", &conjugate(predicate, subject.person, tense)]),
            }
        }
        text
    }

    /// A filter as a verb phrase in its plain form: "be stunned", "have [Tank]".
    fn predicate(&mut self, filter: &Filter, number: Number) -> String {
        match filter {
            _ if let Some(word) = word::adjective(filter) => format!("be {word}"),
            Filter::Status { status: rift_ir::Status::LethallyDamaged } => "have lethal damage".to_owned(),
            Filter::Status { status } => format!("be {}", word::status(*status)),
            Filter::Has { link: Link::Location, one_of: location } => words(["be", &self.at(location)]),
            Filter::In { zone: Zone::Board } => "be on the board".to_owned(),
            Filter::In { zone: Zone::Facedown } => "be facedown".to_owned(),
            Filter::In { zone } => {
                self.home.take_if(|home| home == zone);
                format!("be in {}", word::zone_of("your", *zone))
            }
            Filter::Marked { status } => format!("be {status}"),
            Filter::Keyword { name } => format!("have [{name}]"),
            Filter::Stat {
                stat: Stat::Empowered,
                is: Comparison { relation: Relation::AtLeast, amount: Amount::Number { value } },
            } => {
                format!("be [Empowered] {}", times(*value))
            }
            Filter::Stat { stat: Stat::Empowered, is } => format!("be [Empowered] {}", self.how_often(is)),
            Filter::Stat { stat, is } => format!("have {}", self.property(*stat, is)),
            Filter::Is { one_of } => format!("be {}", self.any(one_of).text),
            Filter::Has { link: Link::Host, one_of: host } => format!("be attached to {}", self.any(host).text),
            Filter::Has { link: Link::Target, one_of: target } => words(["choose", &self.any(target).text]),
            Filter::Has { link: Link::Controller, one_of: player } => {
                format!("be controlled by {}", self.any(player).text)
            }
            Filter::Has { link: Link::Owner, one_of: player } => format!("be owned by {}", self.any(player).text),
            Filter::PlayedFrom { zone } => format!("be played from {}", word::zone_of("your", *zone)),
            Filter::Same { aspect, with } => {
                let aspect = if *aspect == Aspect::Name { "card name" } else { word::aspect(*aspect) };
                format!("share {} with {}", indefinite(aspect), self.any(with).text)
            }
            Filter::Where { var, condition } if let Some(degree) = self.outdoing_all(*var, condition) => {
                format!("have {degree}")
            }
            Filter::Named { word } => format!("have {}", self.any(word).text),
            Filter::Or { filters } => {
                let options: Vec<_> = filters.iter().map(|option| self.predicate(option, number)).collect();
                let verb = options.first().and_then(|first| first.split(' ').next()).unwrap_or("be");
                let bare: Vec<_> =
                    options.iter().map(|option| option.strip_prefix(verb).unwrap_or(option).trim_start()).collect();
                format!("{verb} {}", list(&bare, "or"))
            }
            _ => {
                let query = Query { among: Range::Anywhere, filters: vec![filter.clone()] };
                format!(
                    "be {}",
                    self.described_in_any_zone(&query, &number.pick(Determiner::Any, Determiner::Plural)).text
                )
            }
        }
    }

    /// What follows a noun to say that the condition holds of it. `var` is the thing itself, which goes unsaid.
    pub(super) fn relative_clause(
        &mut self,
        var: Var,
        filters: &[Filter],
        condition: &Condition,
        number: Number,
    ) -> String {
        let referent =
            self.referent_among(&Query { among: Range::Anywhere, filters: filters.to_vec() }).numbered(number);
        self.referents.bind_topic(var, referent, Noun::third("", number));
        let there = Link::Location.is(Selector::Bound { var });
        let is_place = condition.contains_node(|node| matches!(node, Node::Filter(filter) if *filter == there));
        match condition.as_happened() {
            _ if let Some((most, things)) = superlative(condition) => {
                format!("with the {most} {}", self.described_in_passing(&things, &Determiner::Plural).text)
            }
            _ if let Some(holding) = self.holding(var, condition) => holding,
            Some(event) if event.at == Some(Locations::bound(var)) && event.by.is_none() => {
                format!("where {}", self.history(&EventPattern { at: None, ..event.clone() }, Tense::Perfect))
            }
            Some(event) if event.by.is_some() => {
                format!("{} {}", self.event(event, Tense::Past), super::house::date(event))
            }
            _ if is_place => format!("where {}", self.condition(condition)),
            _ => self.condition(condition),
        }
    }

    /// "Your Beginning Phase", "an opponent's turn", "a showdown".
    pub(super) fn time(&mut self, time: &Time) -> String {
        let period = word::period(time.period);
        match &time.of {
            Some(player) => {
                let (player, turns) = on_turns(player, Relation::Exactly);
                let turns: Vec<_> = turns.into_iter().map(ordinal).collect();
                words([self.any(&player).possessive(), list(&turns, "or"), period.to_owned()])
            }
            None => indefinite(period),
        }
    }

    pub(super) fn during(&mut self, time: &Time) -> String {
        format!("{} {}", if time.period == Period::Turn { "on" } else { "during" }, self.time(time))
    }

    /// "Unit killed this way".
    pub(super) fn done_this_way(&mut self, var: Var, number: Number) -> String {
        let things = self.referents.get(var);
        match &things.deed {
            _ if let Sort::Voters(word) = things.sort => format!("{} that chooses {word}", number.inflect("player")),
            Some(_) if things.sort == Sort::Player => format!("{} who did", number.inflect(&things.head)),
            Some(deed) if self.naturally("this way") => words([number.inflect(&things.head), word::this_way(deed)]),
            _ => words([number.pick("of", ""), &self.pronoun(var).text]),
        }
    }
}

fn names_a_kind(filter: &Filter) -> bool {
    match filter {
        Filter::Type { .. }
        | Filter::Tag { .. }
        | Filter::Token
        | Filter::Supertype { .. }
        | Filter::Card
        | Filter::Ability => true,
        Filter::Or { filters } => filters.iter().any(names_a_kind),
        _ => false,
    }
}

/// "Be within 3 points of the Victory Score", for the least score that is.
fn within_victory(least: &Amount) -> Option<String> {
    let Amount::Difference { from, minus } = least else { return None };
    let (Amount::VictoryScore, Amount::Number { value }) = (&**from, &**minus) else { return None };
    Some(format!("be within {value} {} of the Victory Score", Number::of(*value).inflect("point")))
}

/// "Most" or "fewest" and the things counted, if a condition says that no player has more or fewer of them.
fn superlative(condition: &Condition) -> Option<(&'static str, Query)> {
    let Condition::Not { condition } = condition else { return None };
    let Selector::All { query: rivals @ Query { among: Range::Players, .. } } = condition.as_exists()? else {
        return None;
    };
    let (_, var, Condition::Compare { amount: Amount::Count { of }, is }) = such_that(rivals)? else { return None };
    let (Selector::All { query }, Amount::Count { .. }) = (&**of, &is.amount) else { return None };
    let rival = Selector::Bound { var };
    let mut things = query.clone();
    things.filters.retain(|filter| *filter != Link::Controller.is(rival.clone()));
    for filter in things.filters.iter_mut().filter(|filter| **filter == Link::Owner.is(rival.clone())) {
        *filter = Link::Owner.is(Selector::Performer);
    }
    match is.relation {
        Relation::Greater => Some(("most", things)),
        Relation::Less => Some(("fewest", things)),
        _ => None,
    }
}
