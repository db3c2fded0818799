//! Queries as descriptions: "another ready friendly unit here with [Tank]".

use rift_ir::{Action, CardType, Condition, Filter, Link, Node, Query, Range, Role, Selector, Status, Walk, Zone};

use super::english::{Noun, Number, indefinite, list, words};
use super::idiom::opponents_of;
use super::words as word;
use super::writer::Writer;

/// How many of the things that fit a description are meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Determiner {
    /// "A unit", for whichever there is.
    Any,
    /// "A unit", which a player picks.
    One,
    /// "All units", but "each player".
    All,
    Each,
    /// "Units".
    Plural,
    /// "Unit", as after "for each".
    None,
    Counted {
        text: String,
        number: Number,
    },
}

impl Determiner {
    pub fn word(text: &str, number: Number) -> Self {
        Self::Counted { text: text.to_owned(), number }
    }

    fn number(&self) -> Number {
        match self {
            Self::Any | Self::One | Self::Each | Self::None => Number::Singular,
            Self::All | Self::Plural => Number::Plural,
            Self::Counted { number, .. } => *number,
        }
    }
}

/// Where a word goes in a noun phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    State,
    Side,
    Trait,
    /// A noun before the head: "token" in "token unit".
    Qualifier,
    Head,
    Holder,
    Place,
    Feature,
    Clause,
    /// What ends a clause: "alone" in "units attacking alone".
    Manner,
}

/// A noun phrase without its determiner.
#[derive(Default)]
pub(super) struct Description {
    pub parts: Vec<(Slot, String)>,
    /// Whether it leaves out something that the reader has in mind: "other".
    pub other: bool,
}

impl Description {
    pub fn has(&self, slot: Slot) -> bool {
        self.parts.iter().any(|(own, _)| *own == slot)
    }

    pub fn text(mut self) -> String {
        self.parts.sort_by_key(|(slot, _)| *slot);
        let mut features = 0;
        let (mut lacks, mut clauses) = (0, 0);
        words(self.parts.into_iter().map(|(slot, text)| {
            if slot == Slot::Clause && text.starts_with("that ") {
                clauses += 1;
                return if clauses == 1 { text } else { format!("and {text}") };
            }
            if let Some(lack) = text.strip_prefix("without ") {
                lacks += 1;
                return if lacks == 1 { text } else { format!("or {lack}") };
            }
            let Some(feature) = text.strip_prefix("with ").filter(|_| slot == Slot::Feature) else { return text };
            features += 1;
            if features == 1 { text } else { format!("and {feature}") }
        }))
    }
}

impl Writer<'_> {
    /// A description that leaves the zone unsaid, where the sentence settles it.
    pub(super) fn described_in_any_zone(&mut self, query: &Query, determiner: &Determiner) -> Noun {
        match query.among {
            Range::Zones { .. } | Range::Anywhere => self.phrase(&query.filters, "card", determiner, Vec::new()),
            _ => self.described(query, determiner),
        }
    }

    /// Cards as they are played, drawn or the like, whose zone does not matter.
    pub(super) fn described_in_passing(&mut self, query: &Query, determiner: &Determiner) -> Noun {
        if query.among != Range::Anywhere || query.filters.contains(&Filter::Card) {
            return self.described(query, determiner);
        }
        let yours = Link::Controller.is(Selector::You);
        let others: Vec<_> = query.filters.iter().filter(|filter| **filter != yours).cloned().collect();
        let (filters, said) = match self.forks.take("zone", 3) {
            0 => (&query.filters, ""),
            1 if others != query.filters => (&others, "you play"),
            _ => (&query.filters, "everywhere"),
        };
        self.phrase(filters, "card", determiner, vec![(Slot::Clause, said.to_owned())])
    }

    pub(super) fn described(&mut self, query: &Query, determiner: &Determiner) -> Noun {
        let filters = &query.filters;
        match &query.among {
            Range::Players => self.players(filters, determiner),
            Range::Locations if let Some(attacked) = self.battlefield_fought_at(filters) => attacked,
            Range::Locations
                if let [Filter::Is { one_of: Selector::Bound { var } }] = filters[..]
                    && let Some((Action::Move, end @ (Role::Origin | Role::Destination))) =
                        self.referents.get(var).part =>
            {
                let end = if end == Role::Origin { "from" } else { "to" };
                Noun::third(format!("the location it moved {end}"), Number::Singular)
            }
            Range::Locations => self.phrase(filters, "location", determiner, Vec::new()),
            Range::Buffs => match filters.as_slice() {
                [Filter::Has { link: Link::Host, one_of: host }]
                | [Filter::Has { link: Link::Controller, .. }, Filter::Has { link: Link::Host, one_of: host }]
                    if matches!(host, Selector::This | Selector::Bound { .. }) =>
                {
                    let host = self.any(host);
                    Noun::third(self.owned(&host, "buff"), Number::Singular)
                }
                [Filter::Has { link: Link::Controller, one_of: Selector::Performer | Selector::You }]
                    if *determiner != Determiner::None && self.naturally("own buff") =>
                {
                    self.phrase(&[], "buff", determiner, Vec::new())
                }
                _ => self.phrase(filters, "buff", determiner, Vec::new()),
            },
            Range::Anywhere => {
                let is_implied = filters.contains(&Filter::Card) || filters.iter().any(is_about_playing);
                let said = (is_implied != self.naturally("everywhere")).then(|| (Slot::Place, "everywhere".to_owned()));
                self.phrase(filters, "card", determiner, said.into_iter().collect())
            }
            Range::Within { of } => self.within(of, filters, determiner),
            Range::Zones { zones } => self.in_zones(zones, filters, determiner),
        }
    }

    /// "A battlefield you're attacking".
    fn battlefield_fought_at(&mut self, filters: &[Filter]) -> Option<Noun> {
        let [Filter::Type { .. }, Filter::Status { status: Status::InCombat }, Filter::Where { condition, .. }] =
            filters
        else {
            return None;
        };
        let Condition::Is { subject: Selector::You, .. } = **condition else { return None };
        Some(Noun::third(format!("a battlefield {}", self.condition(condition)), Number::Singular))
    }

    fn in_zones(&mut self, zones: &[Zone], filters: &[Filter], determiner: &Determiner) -> Noun {
        if filters.iter().any(|filter| matches!(filter, Filter::BanishedWith { .. })) {
            return self.phrase(filters, "card", determiner, Vec::new());
        }
        if zones == [Zone::Facedown] {
            return self.phrase(filters, "card", determiner, vec![(Slot::Trait, "facedown".to_owned())]);
        }
        if zones.iter().all(|zone| matches!(zone, Zone::Board | Zone::Chain | Zone::Facedown)) {
            let head = if zones == [Zone::Chain] { "card" } else { "something" };
            let is_card = filters.contains(&Filter::Card) && zones == [Zone::Board] && self.naturally("on the board");
            let place = is_card.then(|| (Slot::Place, "on the board".to_owned()));
            return self.phrase(filters, head, determiner, place.into_iter().collect());
        }
        let mut filters = filters.to_vec();
        filters.retain(|filter| !matches!(filter, Filter::Or { filters } if filters.iter().all(is_only_a_zone)));
        let owner = filters.iter().position(|filter| matches!(filter, Filter::Has { link: Link::Owner, .. }));
        let mut number = Number::Singular;
        let owner = match owner.filter(|_| !zones.contains(&Zone::Board)).map(|at| filters.remove(at)) {
            Some(Filter::Has { link: Link::Owner, one_of: Selector::Performer })
                if self.performer.text == "you" && !self.naturally("whose zone") =>
            {
                String::new()
            }
            Some(Filter::Has { link: Link::Owner, one_of: players @ Selector::All { .. } })
                if self.are_many(determiner) =>
            {
                number = Number::Plural;
                self.plural(&players).possessive()
            }
            Some(Filter::Has { link: Link::Owner, one_of: player }) => self.any(&player).possessive(),
            _ if zones.contains(&Zone::Board) => "your".to_owned(),
            _ if self.are_many(determiner) => {
                number = Number::Plural;
                String::new()
            }
            _ => "a".to_owned(),
        };
        let places: Vec<_> = zones.iter().map(|zone| number.inflect(&word::zone_of(&owner, *zone))).collect();
        let conjunction = if *determiner == Determiner::All && self.naturally("both zones") { "and" } else { "or" };
        let is_taken = matches!(determiner, Determiner::One | Determiner::All | Determiner::Counted { .. });
        let preposition = if is_taken && !self.is_counting(determiner) { "from" } else { "in" };
        self.phrase(
            &filters,
            "card",
            determiner,
            vec![(Slot::Place, format!("{preposition} {}", list(&places, conjunction)))],
        )
    }

    /// Whether the things may be in the zones of several players, so that "a trash" would mislead.
    fn are_many(&mut self, determiner: &Determiner) -> bool {
        determiner.number() == Number::Plural && self.naturally("zones")
    }

    fn possessive(&mut self, owner: &Selector) -> String {
        let owner = self.any(owner);
        self.owned(&owner, "").trim_end().to_owned()
    }

    fn is_counting(&self, determiner: &Determiner) -> bool {
        matches!(determiner, Determiner::Counted { text, .. } if ["or ", "no", "more", "fewer", "exactly", "at "].iter().any(|word| text.contains(word)))
    }

    fn players(&mut self, filters: &[Filter], determiner: &Determiner) -> Noun {
        let determiner = if *determiner == Determiner::All { &Determiner::Each } else { determiner };
        if let Some(player) = opponents_of(filters) {
            let share = if *determiner == Determiner::Any {
                "one of"
            } else if *determiner == Determiner::Each {
                "each of"
            } else {
                ""
            };
            return Noun::third(words([share, &self.possessive(player), "opponents"]), determiner.number());
        }
        let not_you = Filter::Not { filter: Box::new(Filter::Is { one_of: Selector::You }) };
        let heads: [(&[Filter], &str); 4] = [
            (&[Filter::Enemy], "opponent"),
            (&[Filter::Friendly, not_you], "teammate"),
            (&[Filter::Status { status: Status::Attacking }], "attacker"),
            (&[Filter::Status { status: Status::Defending }], "defender"),
        ];
        match (filters, determiner) {
            ([Filter::Friendly], Determiner::Any) => return Noun::third("you or an ally", Number::Plural),
            ([Filter::Friendly], Determiner::Each) => return Noun::third("you and each ally", Number::Plural),
            ([Filter::Friendly], Determiner::Plural) => return Noun::third("you and allies", Number::Plural),
            ([Filter::Where { condition, .. }], _) if matches!(**condition, Condition::During { .. }) => {
                return Noun::third("the turn player", Number::Singular);
            }
            ([Filter::Status { .. }], _) => {
                if let Some((_, head)) = heads.iter().find(|(own, _)| *own == filters) {
                    return Noun::third(format!("the {head}"), Number::Singular);
                }
            }
            _ => {}
        }
        let (said, head) =
            heads[..2].iter().find(|(own, _)| own.iter().all(|f| filters.contains(f))).unwrap_or(&(&[], "player"));
        let rest: Vec<_> = filters.iter().filter(|filter| !said.contains(filter)).cloned().collect();
        self.phrase(&rest, head, determiner, Vec::new())
    }

    /// `head` is used if no filter supplies one, and `said` holds what the range adds.
    pub(super) fn phrase(
        &mut self,
        filters: &[Filter],
        head: &str,
        determiner: &Determiner,
        said: Vec<(Slot, String)>,
    ) -> Noun {
        let number = determiner.number();
        if let (
            [Filter::Type { is: CardType::Legend }, Filter::Has { link: Link::Controller, one_of: player }],
            Determiner::All | Determiner::Plural,
        ) = (filters, determiner)
            && matches!(player, Selector::You | Selector::Performer)
        {
            return Noun::third(format!("{} legend", self.possessive(player)), Number::Singular);
        }
        if let Some(alternatives) = distributed(filters).filter(|_| self.naturally("apart")) {
            let phrases: Vec<_> =
                alternatives.iter().map(|own| self.phrase(own, head, determiner, said.clone()).text).collect();
            return Noun::third(list(&phrases, number.pick("or", "and")), number);
        }
        let holder = filters.iter().find_map(|filter| match filter {
            Filter::Has { link: Link::Controller, one_of: owner @ (Selector::You | Selector::Performer) }
            | Filter::Has { link: Link::Source, one_of: owner @ Selector::This } => Some((filter, owner)),
            _ => None,
        });
        let may_own = matches!(determiner, Determiner::All | Determiner::Plural)
            || (*determiner == Determiner::One && self.performer.text != "you");
        let holder = holder.filter(|_| may_own == self.naturally("your"));
        let mut description = Description { parts: said, other: false };
        for filter in filters.iter().filter(|filter| holder.is_none_or(|(said, _)| said != *filter)) {
            self.describe(filter, filters, if holder.is_some() { Number::Plural } else { number }, &mut description);
        }
        if !description.has(Slot::Head) {
            let number = if holder.is_some() { Number::Plural } else { number };
            match description.parts.iter_mut().rev().find(|(slot, _)| *slot == Slot::Qualifier) {
                Some(part) => *part = (Slot::Head, number.inflect(&part.1)),
                None => description.parts.push((Slot::Head, number.inflect(head))),
            }
        }
        let other = if description.other { "other" } else { "" };
        if matches!(determiner, Determiner::Counted { number: Number::Plural, text } if text != "no") {
            // "Two units and gear" would be two of each.
            let mixed = description.parts.iter_mut().find(|(slot, text)| *slot == Slot::Head && text.contains(" and "));
            if let Some((_, head)) = mixed.filter(|_| self.naturally("and/or")) {
                *head = head.replace(" and ", " and/or ");
            }
        }
        if matches!(determiner, Determiner::Counted { text, .. } if text == "no") {
            let heads = description.parts.iter_mut().filter(|(slot, _)| *slot == Slot::Head);
            heads.for_each(|(_, head)| *head = head.replace(" and ", " or "));
        }
        let rest = description.text();
        let text = match (holder.map(|(_, player)| self.possessive(player)), determiner) {
            (Some(your), Determiner::All | Determiner::Plural) => words([&your, other, &rest]),
            (Some(your), Determiner::Any | Determiner::One) => words(["one of", &your, other, &rest]),
            (Some(your), Determiner::Each) => words(["each of", &your, other, &rest]),
            (Some(your), Determiner::None) => words(["of", &your, other, &rest]),
            (Some(your), Determiner::Counted { text, .. }) => {
                words([text.trim_end_matches(" of"), "of", &your, other, &rest])
            }
            (None, _) if filters.contains(&Filter::ChosenChampion) => format!("your {rest}"),
            (None, _) if let Some((adjectives, after)) = rest.split_once("something") => {
                let state = if adjectives.is_empty() { "" } else { "that's" };
                words(["something", if other.is_empty() { "" } else { "else" }, after.trim(), state, adjectives.trim()])
            }
            (None, Determiner::Any | Determiner::One) if other.is_empty() => indefinite(&rest),
            (None, Determiner::Any | Determiner::One) => format!("another {rest}"),
            (None, Determiner::All) => words(["all", other, &rest]),
            (None, Determiner::Each) => words(["each", other, &rest]),
            (None, Determiner::Plural | Determiner::None) => words([other, &rest]),
            (None, Determiner::Counted { text, .. }) => words([text, other, &rest]),
        };
        Noun::third(text, number)
    }
}

/// Whether a filter leaves out something that was chosen before.
pub(super) fn is_exclusion(filter: &Filter) -> bool {
    matches!(filter, Filter::Not { filter } if matches!(**filter, Filter::Is { one_of: Selector::Bound { .. } | Selector::All { .. } }))
}

/// Whether a query finds the battlefield token of some name.
pub(super) fn is_named_place(query: &Query) -> bool {
    query.among == Range::Locations && query.filters.iter().any(|filter| matches!(filter, Filter::Name { .. }))
}

fn is_about_playing(filter: &Filter) -> bool {
    filter.contains_node(|node| matches!(node, Node::Filter(Filter::PlayedFrom { .. })))
}

/// "In your Champion Zone", as one of several places to look.
fn is_only_a_zone(filter: &Filter) -> bool {
    match filter {
        Filter::And { filters } => {
            filters.iter().all(|part| matches!(part, Filter::In { .. } | Filter::Has { link: Link::Owner, .. }))
        }
        _ => matches!(filter, Filter::In { .. }),
    }
}

/// The filters of each alternative, if the alternatives cannot share one noun phrase: "a unit at a battlefield or a gear".
fn distributed(filters: &[Filter]) -> Option<Vec<Vec<Filter>>> {
    let follows_the_noun = |filter: &Filter| {
        matches!(
            filter,
            Filter::Has { link: Link::Location, .. }
                | Filter::Stat { .. }
                | Filter::Keyword { .. }
                | Filter::Has { link: Link::Controller, .. }
                | Filter::Has { link: Link::Source, .. }
        )
    };
    let is_noun = |filter: &Filter| {
        matches!(filter, Filter::Type { is } if *is != CardType::Battlefield) || *filter == Filter::Ability
    };
    let is_long = |option: &Filter| matches!(option, Filter::And { filters } if !filters.contains(&Filter::Ability) && filters.iter().any(follows_the_noun) && filters.iter().any(is_noun));
    let at =
        filters.iter().position(|filter| matches!(filter, Filter::Or { filters } if filters.iter().any(is_long)))?;
    let Filter::Or { filters: options } = &filters[at] else { return None };
    let with_option = |option: &Filter| {
        let own = match option {
            Filter::And { filters } => filters.as_slice(),
            _ => std::slice::from_ref(option),
        };
        [&filters[..at], own, &filters[at + 1..]].concat()
    };
    Some(options.iter().map(with_option).collect())
}
