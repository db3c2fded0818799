//! Queries as descriptions: "another ready friendly unit here with [Tank]".

use rift_ir::{
    Action, Amount, Aspect, CardType, Comparison, Condition, Filter, Node, Query, Range, Relation, Selector, Stat,
    Status, Walk, Zone,
};

use super::english::{Noun, Number, Tense, indefinite, list, participle, words};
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
enum Slot {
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
}

/// A noun phrase without its determiner.
#[derive(Default)]
struct Description {
    parts: Vec<(Slot, String)>,
    /// Whether it leaves out something that the reader has in mind: "other".
    other: bool,
}

impl Description {
    fn has(&self, slot: Slot) -> bool {
        self.parts.iter().any(|(own, _)| *own == slot)
    }

    fn text(mut self) -> String {
        self.parts.sort_by_key(|(slot, _)| *slot);
        let mut features = 0;
        words(self.parts.into_iter().map(|(slot, text)| {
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
        let yours = Filter::ControlledBy { player: Selector::You };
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
            Range::Locations => self.phrase(filters, "location", determiner, Vec::new()),
            Range::Buffs => match filters.as_slice() {
                [Filter::AttachedTo { host }] | [Filter::ControlledBy { .. }, Filter::AttachedTo { host }]
                    if matches!(host, Selector::This | Selector::Bound { .. }) =>
                {
                    let host = self.any(host);
                    Noun::third(self.owned(&host, "buff"), Number::Singular)
                }
                [Filter::ControlledBy { player: Selector::Performer | Selector::You }]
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
        let owner = filters.iter().position(|filter| matches!(filter, Filter::OwnedBy { .. }));
        let owner = match owner.filter(|_| !zones.contains(&Zone::Board)).map(|at| filters.remove(at)) {
            Some(Filter::OwnedBy { player: Selector::Performer })
                if self.performer.text == "you" && !self.naturally("whose zone") =>
            {
                String::new()
            }
            Some(Filter::OwnedBy { player }) => self.any(&player).possessive(),
            _ if zones.contains(&Zone::Board) => "your".to_owned(),
            _ => "a".to_owned(),
        };
        let places: Vec<_> = zones.iter().map(|zone| word::zone_of(&owner, *zone)).collect();
        let is_taken = matches!(determiner, Determiner::One | Determiner::All | Determiner::Counted { .. });
        let preposition = if is_taken && !self.is_counting(determiner) { "from" } else { "in" };
        self.phrase(&filters, "card", determiner, vec![(Slot::Place, format!("{preposition} {}", list(&places, "or")))])
    }

    fn possessive(&mut self, owner: &Selector) -> String {
        let owner = self.any(owner);
        self.owned(&owner, "").trim_end().to_owned()
    }

    fn is_counting(&self, determiner: &Determiner) -> bool {
        matches!(determiner, Determiner::Counted { text, .. } if ["or ", "no", "than", "exactly", "at "].iter().any(|word| text.contains(word)))
    }

    /// "One of them", "a unit from among them", "the rest".
    fn within(&mut self, whole: &Selector, filters: &[Filter], determiner: &Determiner) -> Noun {
        let is_all = matches!(determiner, Determiner::All | Determiner::Plural);
        if is_all && filters.iter().all(is_exclusion) && self.naturally("the rest") {
            return Noun::third("the rest", Number::Plural);
        }
        let deed = if let Selector::Bound { var } = whole { self.referents.get(*var).deed } else { None };
        let is_own_share = filters == [Filter::OwnedBy { player: Selector::Performer }];
        let pool = match self.sought.as_deref() {
            Some(sought) if is_all && sought == filters => 3,
            _ if is_all && is_own_share => 2,
            _ => 0,
        };
        match ((pool + self.forks.take("among", if is_all { 4 } else { 2 })) % 4, deed) {
            (1, Some(deed)) => {
                return self.phrase(
                    filters,
                    "card",
                    determiner,
                    vec![(Slot::Clause, format!("{} this way", participle(deed)))],
                );
            }
            (2, _) => return Noun::third("those cards", Number::Plural),
            (3, _) => return Noun::third("it", Number::Singular),
            _ => {}
        }
        let whole = self.plural(whole).text;
        match determiner {
            Determiner::One | Determiner::Any if filters.is_empty() => {
                Noun::third(format!("one of {whole}"), Number::Singular)
            }
            Determiner::Counted { text, number } if filters.is_empty() => {
                Noun::third(format!("{} of {whole}", text.trim_end_matches(" of")), *number)
            }
            _ => self.phrase(filters, "card", determiner, vec![(Slot::Place, format!("from among {whole}"))]),
        }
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
            (&[Filter::Friendly, not_you], "ally"),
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
    fn phrase(&mut self, filters: &[Filter], head: &str, determiner: &Determiner, said: Vec<(Slot, String)>) -> Noun {
        let number = determiner.number();
        if let (
            [Filter::Type { is: CardType::Legend }, Filter::ControlledBy { player }],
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
            Filter::ControlledBy { player: owner @ (Selector::You | Selector::Performer) }
            | Filter::AbilityOf { source: owner @ Selector::This } => Some((filter, owner)),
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

    /// Adds one of `all` to the description.
    fn describe(&mut self, filter: &Filter, all: &[Filter], number: Number, description: &mut Description) {
        let has_type = all.iter().any(|other| matches!(other, Filter::Type { .. } | Filter::Ability));
        let is_effect = all.iter().any(|other| matches!(other, Filter::TriggeredBy { .. }))
            || (all.iter().any(|other| matches!(other, Filter::Keyword { .. })) && all.contains(&Filter::Ability));
        let that = Noun::third("", number);
        let part = match filter {
            _ if let Some(phrase) = self.set_restriction(filter, number) => (Slot::Clause, phrase),
            Filter::Type { is } if description.has(Slot::Head) => (Slot::Qualifier, word::card_type(*is)),
            Filter::Type { is } => (Slot::Head, number.inflect(&word::card_type(*is))),
            Filter::Card if has_type => {
                for part in description.parts.iter_mut().filter(|(slot, _)| *slot == Slot::Head) {
                    *part = (Slot::Qualifier, part.1.trim_end_matches('s').to_owned());
                }
                (Slot::Head, number.inflect("card"))
            }
            Filter::Card => (Slot::Head, number.inflect("card")),
            Filter::Ability => (Slot::Head, number.inflect(if is_effect { "effect" } else { "ability" })),
            Filter::Base => (Slot::Head, number.inflect("base")),
            Filter::ChosenChampion => (Slot::Head, "Chosen Champion".to_owned()),
            Filter::Supertype { is } => (Slot::Qualifier, word::supertype(*is).to_lowercase()),
            Filter::Token => (Slot::Qualifier, "token".to_owned()),
            Filter::Tag { tag } => (Slot::Qualifier, tag.to_string()),
            Filter::Name { name } if self.vocabulary.tokens().iter().any(|token| token.name == *name) => {
                (Slot::Qualifier, name.to_string())
            }
            Filter::Name { name } => (Slot::Feature, format!("named {name}")),
            Filter::Activated => (Slot::Trait, "activated".to_owned()),
            Filter::TriggeredBy { action } => (Slot::Qualifier, word::verb(*action).to_owned()),
            Filter::TriggeredAt { location } => {
                let holds = all.contains(&Filter::TriggeredBy { action: Action::Hold });
                (Slot::Clause, format!("for {} {}", if holds { "holding" } else { "conquering" }, self.at(location)))
            }
            Filter::AbilityOf { source: Selector::All { query } } if let [Filter::Type { is }] = query.filters[..] => {
                (Slot::Qualifier, word::card_type(is))
            }
            Filter::AbilityOf { source } => {
                (Slot::Holder, format!("of {}", self.noun(source, &by_number(number)).text))
            }
            Filter::Domain { domain } => (Slot::Trait, domain.word().to_owned()),
            Filter::Keyword { name } if is_effect => (Slot::Qualifier, format!("[{name}]")),
            Filter::Keyword { name } => (Slot::Feature, format!("with [{name}]")),
            Filter::Named { word } => (Slot::Feature, format!("with {}", self.any(word).text)),
            Filter::Shares { aspect: Aspect::Controller, with: Selector::Bound { .. } }
                if !self.naturally("same controller") =>
            {
                (Slot::Clause, that.does("be friendly to it", Tense::Present))
            }
            Filter::Shares { aspect, with } => {
                let same = format!("with the same {}", word::aspect(*aspect));
                let implied = matches!(with, Selector::Bound { .. }) && !self.naturally("same as");
                (Slot::Feature, if implied { same } else { format!("{same} as {}", self.any(with).text) })
            }
            Filter::Status { status: Status::Alone } if all.iter().any(is_role) => (Slot::Clause, "alone".to_owned()),
            Filter::Status { status } if is_role(filter) && all.contains(&Filter::Status { status: Status::Alone }) => {
                (Slot::Clause, word::status(*status).to_owned())
            }
            Filter::Status { status: status @ (Status::InCombat | Status::InShowdown) } => {
                (Slot::Place, word::status(*status).to_owned())
            }
            Filter::Status { status: status @ (Status::Alone | Status::OneOnOne) } => {
                (Slot::Clause, words([that.does("be", Tense::Present), word::status(*status).to_owned()]))
            }
            Filter::Status { status } => (Slot::State, word::status(*status).to_owned()),
            Filter::Stat { stat, is } => (Slot::Feature, format!("with {}", self.property(*stat, is))),
            Filter::Friendly => (Slot::Side, "friendly".to_owned()),
            Filter::Enemy => (Slot::Side, "enemy".to_owned()),
            Filter::ControlledBy { player: player @ Selector::All { query } }
                if query.filters.iter().any(|f| matches!(f, Filter::Is { .. })) =>
            {
                (Slot::Holder, format!("controlled by {}", self.plural(player).text))
            }
            Filter::ControlledBy { player } => (Slot::Holder, self.any(player).does("control", Tense::Present)),
            Filter::OwnedBy { player: Selector::You } if all.contains(&Filter::ChosenChampion) => return,
            Filter::OwnedBy { player } => (Slot::Holder, self.any(player).does("own", Tense::Present)),
            Filter::At { location: location @ Selector::All { query } }
                if number == Number::Plural && query.filters.len() == 1 && self.naturally("places") =>
            {
                (
                    Slot::Place,
                    self.place(
                        if query.filters == [Filter::Base] { "in" } else { "at" },
                        location,
                        &Determiner::Plural,
                    ),
                )
            }
            Filter::At { location } => (Slot::Place, self.at(location)),
            Filter::In { zone: Zone::Facedown } => (Slot::Trait, "facedown".to_owned()),
            Filter::In { zone: Zone::Board | Zone::Chain } if has_type => return,
            Filter::In { zone } => (Slot::Place, format!("in {}", word::zone_of("a", *zone))),
            Filter::Is { one_of } => (Slot::Clause, words([that.does("be", Tense::Present), self.any(one_of).text])),
            Filter::AttachedTo { host } if all.len() == 1 => (Slot::Place, format!("on {}", self.any(host).text)),
            Filter::AttachedTo { host } => (Slot::Place, format!("attached to {}", self.any(host).text)),
            Filter::Chooses { target } => {
                (Slot::Clause, words([that.does("choose", Tense::Present), self.any(target).text]))
            }
            Filter::PlayedFrom { zone } => {
                (Slot::Clause, format!("played from {}", word::zone_of("a player's", *zone)))
            }
            Filter::BanishedWith { source } => (Slot::Clause, format!("banished with {}", self.any(source).text)),
            Filter::Destination { .. } => return,
            Filter::Where { var, condition } => (Slot::Clause, self.relative_clause(*var, all, condition, number)),
            Filter::Not { filter } => return self.describe_lack(filter, number, description),
            Filter::And { filters } => {
                return filters.iter().for_each(|one| self.describe(one, filters, number, description));
            }
            Filter::Or { filters } => self.alternatives(filters, all, number),
        };
        description.parts.push(part);
    }

    fn describe_lack(&mut self, filter: &Filter, number: Number, description: &mut Description) {
        let part = match filter {
            Filter::Is { one_of } => {
                let is_in_mind = !matches!(one_of, Selector::All { .. });
                if is_in_mind && self.naturally("other") {
                    description.other = true;
                    return;
                }
                (Slot::Feature, format!("other than {}", self.any(one_of).text))
            }
            Filter::Type { is } => (Slot::Trait, format!("non-{}", word::card_type(*is))),
            Filter::Token => (Slot::Trait, "non-token".to_owned()),
            Filter::Tag { tag } => (Slot::Trait, format!("non-{tag}")),
            Filter::Domain { domain } => (Slot::Trait, format!("non-{}", domain.word())),
            Filter::Supertype { is } => (Slot::Trait, format!("non-{}", word::supertype(*is).to_lowercase())),
            Filter::Keyword { name } => (Slot::Feature, format!("without [{name}]")),
            Filter::Shares { aspect, with } => {
                (Slot::Feature, format!("with a different {} than {}", word::aspect(*aspect), self.any(with).text))
            }
            Filter::Status { status: Status::Attached } => (Slot::State, "detached".to_owned()),
            Filter::Status {
                status: status @ (Status::Buffed | Status::Damaged | Status::Equipped | Status::Occupied),
            } => (Slot::State, format!("un{}", word::status(*status))),
            Filter::ControlledBy { player } => (Slot::Holder, self.any(player).does("control", Tense::PresentNot)),
            Filter::OwnedBy { player } => (Slot::Holder, self.any(player).does("own", Tense::PresentNot)),
            Filter::At { location: Selector::LocationOf { .. } } if self.naturally("another location") => {
                (Slot::Place, "at a different location".to_owned())
            }
            Filter::Chooses { target: Selector::All { query } } if description.has(Slot::Clause) => {
                (Slot::Clause, format!("and {}", self.described(query, &Determiner::word("no", Number::Singular)).text))
            }
            Filter::PlayedFrom { zone } => {
                (Slot::Clause, format!("played from anywhere other than {}", word::zone_of("a player's", *zone)))
            }
            _ => {
                let that = Noun::third("", number);
                (Slot::Clause, self.is(&that, std::slice::from_ref(filter), Tense::PresentNot))
            }
        };
        description.parts.push(part);
    }

    /// "Unit or gear", "attacking or defending".
    fn alternatives(&mut self, options: &[Filter], all: &[Filter], number: Number) -> (Slot, String) {
        let has_head = all.iter().any(|filter| matches!(filter, Filter::Type { .. } | Filter::Card));
        let mut slot = Slot::State;
        let mut texts = Vec::new();
        for option in options {
            let mut own = Description::default();
            self.describe(option, std::slice::from_ref(option), number, &mut own);
            own.parts.sort_by_key(|(slot, _)| *slot);
            if let Some(part) = own.parts.last_mut().filter(|(slot, _)| *slot == Slot::Qualifier && !has_head) {
                *part = (Slot::Head, number.inflect(&part.1));
            }
            slot = own.parts.iter().map(|(slot, _)| *slot).fold(slot, Slot::max);
            texts.push(own.text());
        }
        if slot == Slot::Feature {
            texts.iter_mut().skip(1).for_each(|text| *text = text.trim_start_matches("with ").to_owned());
        }
        (slot, list(&texts, if slot == Slot::Head { number.pick("or", "and") } else { "or" }))
    }

    /// A test of a stat, as it follows "with" or "has": "3 [M] or less", "less Might than me".
    pub(super) fn property(&mut self, stat: Stat, is: &Comparison) -> String {
        let name = word::stat(stat);
        match (&is.amount, stat, is.relation) {
            (Amount::Number { value }, Stat::Might, Relation::AtMost) => format!("{value} [M] or less"),
            (Amount::Number { value }, Stat::Might, Relation::AtLeast) => format!("{value} [M] or more"),
            (Amount::Number { .. }, Stat::Points | Stat::Xp | Stat::Damage, _) => {
                format!("{} {name}", self.how_many(is))
            }
            (Amount::Highest { stat: same, .. }, _, Relation::Exactly | Relation::AtLeast)
                if *same == stat && self.naturally("most") =>
            {
                format!("the highest {name}")
            }
            (Amount::Lowest { stat: same, .. }, _, Relation::Exactly | Relation::AtMost)
                if *same == stat && self.naturally("least") =>
            {
                format!("the lowest {name}")
            }
            (Amount::Of { stat: same, of }, _, relation) if *same == stat && !matches!(**of, Selector::All { .. }) => {
                let other = self.any(of).text;
                match relation {
                    Relation::Less if matches!(stat, Stat::Energy | Stat::Power) => {
                        format!("a lower {name} than {other}")
                    }
                    Relation::Greater if matches!(stat, Stat::Energy | Stat::Power) => {
                        format!("a higher {name} than {other}")
                    }
                    Relation::Less if stat == Stat::Points => format!("fewer {name} than {other}"),
                    Relation::Less => format!("less {name} than {other}"),
                    Relation::AtMost => format!("no more {name} than {other}"),
                    Relation::Exactly => format!("the same {name} as {other}"),
                    Relation::AtLeast => format!("no less {name} than {other}"),
                    Relation::Greater => format!("more {name} than {other}"),
                }
            }
            _ => format!("{name} {}", self.bound(stat, is)),
        }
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

fn is_role(filter: &Filter) -> bool {
    matches!(filter, Filter::Status { status: Status::Attacking | Status::Defending })
}

fn is_about_playing(filter: &Filter) -> bool {
    filter.contains_node(|node| matches!(node, Node::Filter(Filter::PlayedFrom { .. })))
}

/// "In your Champion Zone", as one of several places to look.
fn is_only_a_zone(filter: &Filter) -> bool {
    match filter {
        Filter::And { filters } => {
            filters.iter().all(|part| matches!(part, Filter::In { .. } | Filter::OwnedBy { .. }))
        }
        _ => matches!(filter, Filter::In { .. }),
    }
}

fn by_number(number: Number) -> Determiner {
    number.pick(Determiner::Any, Determiner::Plural)
}

/// The filters of each alternative, if the alternatives cannot share one noun phrase: "a unit at a battlefield or a gear".
fn distributed(filters: &[Filter]) -> Option<Vec<Vec<Filter>>> {
    let follows_the_noun = |filter: &Filter| {
        matches!(
            filter,
            Filter::At { .. }
                | Filter::Stat { .. }
                | Filter::Keyword { .. }
                | Filter::ControlledBy { .. }
                | Filter::AbilityOf { .. }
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
