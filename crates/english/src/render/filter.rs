//! Filters as the words of a noun phrase: "ready", "non-token", "with [Tank]", "you control".

use super::description::Description;
use super::description::Determiner;
use super::description::Slot;
use super::english::{Noun, Number, Tense, list, words};
use super::words as word;
use super::writer::Writer;
use rift_ir::{Action, Amount, Aspect, Comparison, Filter, Link, Relation, Selector, Stat, Status, Zone};

impl Writer<'_> {
    /// Adds one of `all` to the description.
    pub(super) fn describe(&mut self, filter: &Filter, all: &[Filter], number: Number, description: &mut Description) {
        let has_type = all.iter().any(|other| matches!(other, Filter::Type { .. } | Filter::Ability));
        let is_effect = all.iter().any(|other| matches!(other, Filter::Triggered { .. }))
            || (all.iter().any(|other| matches!(other, Filter::Keyword { .. })) && all.contains(&Filter::Ability));
        let that = Noun::third("", number);
        let open =
            [Filter::Status { status: Status::Uncontrolled }, Filter::Not { filter: Box::new(Filter::Occupied) }];
        let part = match filter {
            _ if *filter == Filter::MIGHTY && self.naturally("mighty") => (Slot::Trait, "[Mighty]".to_owned()),
            _ if let Some(word) = word::adjective(filter).filter(|_| *filter != Filter::MIGHTY) => {
                (Slot::State, word.to_owned())
            }
            _ if open.contains(filter) && open.iter().all(|part| all.contains(part)) => {
                if *filter != open[0] {
                    return;
                }
                (Slot::State, "open".to_owned())
            }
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
            Filter::Triggered { action, at } => {
                let scoring = match action {
                    Action::Conquer => "conquering",
                    Action::Hold => "holding",
                    _ => "conquering or holding",
                };
                description.parts.extend(at.iter().map(|at| (Slot::Clause, format!("for {scoring} {}", self.at(at)))));
                if *action == Action::Score {
                    return;
                }
                (Slot::Qualifier, word::verb(*action).to_owned())
            }
            Filter::Has { link: Link::Source, one_of: Selector::All { query } }
                if let [Filter::Type { is }] = query.filters[..] =>
            {
                (Slot::Qualifier, word::card_type(is))
            }
            Filter::Has { link: Link::Source, one_of: source } => {
                (Slot::Holder, format!("of {}", self.noun(source, &by_number(number)).text))
            }
            Filter::Domain { domain } => (Slot::Trait, domain.word().to_owned()),
            Filter::Keyword { name } if is_effect => (Slot::Qualifier, format!("[{name}]")),
            Filter::Keyword { name } => (Slot::Feature, format!("with [{name}]")),
            Filter::Named { word } => (Slot::Feature, format!("with {}", self.any(word).text)),
            Filter::Same { aspect: Aspect::Team, with: Selector::Bound { .. } } => {
                (Slot::Clause, that.does("be friendly to it", Tense::Present))
            }
            Filter::Same { aspect: Aspect::Team, with } => {
                (Slot::Clause, that.does(&format!("be friendly to {}", self.any(with).text), Tense::Present))
            }
            Filter::Same { aspect, with } => {
                let same = format!("with the same {}", word::aspect(*aspect));
                let implied = matches!(with, Selector::Bound { .. }) && !self.naturally("same as");
                (Slot::Feature, if implied { same } else { format!("{same} as {}", self.any(with).text) })
            }
            Filter::Status { status: Status::Alone } if all.iter().any(is_role) => (Slot::Manner, "alone".to_owned()),
            Filter::Or { filters } if is_role(filter) && all.contains(&Filter::Status { status: Status::Alone }) => {
                (Slot::Clause, self.alternatives(filters, all, number).1)
            }
            Filter::Status { status } if is_role(filter) && all.contains(&Filter::Status { status: Status::Alone }) => {
                (Slot::Clause, word::status(*status).to_owned())
            }
            Filter::Status { status: status @ (Status::InCombat | Status::InShowdown) } => {
                (Slot::Place, word::status(*status).to_owned())
            }
            Filter::Status { status: status @ (Status::Alone | Status::OneOnOne) } => {
                (Slot::Clause, words([that.does("be", Tense::Present), word::status(*status).to_owned()]))
            }
            Filter::Status { status: status @ Status::LethallyDamaged } => {
                (Slot::Feature, word::status(*status).to_owned())
            }
            Filter::Status { status: status @ Status::Empowered } => (Slot::Trait, word::status(*status).to_owned()),
            Filter::Status { status } => (Slot::State, word::status(*status).to_owned()),
            Filter::Stat { stat, is } => (Slot::Feature, format!("with {}", self.property(*stat, is))),
            Filter::Marked { status } => (Slot::State, status.to_string()),
            Filter::Friendly => (Slot::Side, "friendly".to_owned()),
            Filter::Enemy => (Slot::Side, "enemy".to_owned()),
            Filter::Has { link: Link::Controller, one_of: player @ Selector::All { query } }
                if query.filters.iter().any(|f| matches!(f, Filter::Is { .. })) =>
            {
                (Slot::Holder, format!("controlled by {}", self.plural(player).text))
            }
            Filter::Has { link: Link::Controller, one_of: player } => {
                (Slot::Holder, self.whichever(player, number).does("control", Tense::Present))
            }
            Filter::Has { link: Link::Owner, one_of: Selector::You } if all.contains(&Filter::ChosenChampion) => return,
            Filter::Has { link: Link::Owner, one_of: player } => {
                (Slot::Holder, self.whichever(player, number).does("own", Tense::Present))
            }
            Filter::Has { link: Link::Location, one_of: location @ Selector::All { query } }
                if number == Number::Plural && self.naturally("places") =>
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
            Filter::Has { link: Link::Location, one_of: location } => (Slot::Place, self.at(location)),
            Filter::In { zone: Zone::Facedown } => (Slot::Trait, "facedown".to_owned()),
            Filter::In { zone: Zone::Board | Zone::Chain } if has_type => return,
            Filter::In { zone } => (Slot::Place, format!("in {}", word::zone_of("a", *zone))),
            Filter::Has { link: Link::Battlefield, one_of } => (Slot::Place, self.at(one_of)),
            Filter::Has { link: Link::Base, one_of } => {
                (Slot::Clause, format!("whose base is {}", self.any(one_of).text))
            }
            Filter::Is { one_of } => (Slot::Clause, words([that.does("be", Tense::Present), self.any(one_of).text])),
            Filter::Has { link: Link::Host, one_of: host } if all.len() == 1 => {
                (Slot::Place, format!("on {}", self.any(host).text))
            }
            Filter::Has { link: Link::Host, one_of: host } => {
                (Slot::Place, format!("attached to {}", self.any(host).text))
            }
            Filter::Has { link: Link::Target, one_of: target } => {
                (Slot::Clause, words([that.does("choose", Tense::Present), self.any(target).text]))
            }
            Filter::PlayedFrom { zone } => {
                (Slot::Clause, format!("played from {}", word::zone_of("a player's", *zone)))
            }
            Filter::BanishedWith { source } => (Slot::Clause, format!("banished with {}", self.any(source).text)),
            Filter::Attached => (Slot::State, "attached".to_owned()),
            Filter::Occupied => (Slot::State, "occupied".to_owned()),
            Filter::Destination { .. } => return,
            Filter::Where { var, condition } if let Some(text) = self.choosing_so_many(*var, condition, number) => {
                (Slot::Clause, text)
            }
            Filter::Where { var, condition } => (Slot::Clause, self.relative_clause(*var, all, condition, number)),
            Filter::Not { filter } => return self.describe_lack(filter, number, description),
            Filter::And { filters } => {
                return filters.iter().for_each(|one| self.describe(one, filters, number, description));
            }
            Filter::Or { filters } => self.alternatives(filters, all, number),
        };
        description.parts.push(part);
    }

    /// Whoever fits. After a plural noun, "an opponent" would be one who is chosen.
    fn whichever(&mut self, players: &Selector, number: Number) -> Noun {
        let is_general =
            number == Number::Plural && matches!(players, Selector::All { .. }) && self.naturally("players");
        if is_general { self.plural(players) } else { self.any(players) }
    }

    fn describe_lack(&mut self, filter: &Filter, number: Number, description: &mut Description) {
        let part = match filter {
            Filter::Is { one_of } => {
                let is_in_mind = !matches!(one_of, Selector::All { .. });
                if is_in_mind == self.naturally("other") {
                    description.other = true;
                    return;
                }
                (Slot::Feature, format!("other than {}", self.any(one_of).text))
            }
            Filter::Type { is } => (Slot::Trait, format!("non-{}", word::card_type(*is))),
            Filter::Marked { status } => (Slot::State, format!("non-{status}")),
            Filter::Stat { stat: stat @ Stat::Counters { .. }, is } => {
                (Slot::Feature, format!("without {}", self.property(*stat, is)))
            }
            Filter::Token => (Slot::Trait, "non-token".to_owned()),
            Filter::Tag { tag } => (Slot::Trait, format!("non-{tag}")),
            Filter::Domain { domain } => (Slot::Trait, format!("non-{}", domain.word())),
            Filter::Supertype { is } => (Slot::Trait, format!("non-{}", word::supertype(*is).to_lowercase())),
            Filter::Keyword { name } => (Slot::Feature, format!("without [{name}]")),
            Filter::Same { aspect, with } => {
                (Slot::Feature, format!("with a different {} than {}", word::aspect(*aspect), self.any(with).text))
            }
            _ if *filter == Filter::Attached => (Slot::State, "detached".to_owned()),
            _ if *filter == Filter::MIGHTY && !self.naturally("that isn't") => (Slot::State, "non-Mighty".to_owned()),
            _ if let Some(word) = word::adjective(filter).filter(|_| *filter != Filter::MIGHTY) => {
                (Slot::State, format!("un{word}"))
            }
            Filter::Status { status: status @ (Status::Stunned | Status::Empowered) }
                if !self.naturally("that isn't") =>
            {
                (Slot::State, format!("non-{}", word::status(*status).trim_matches(['[', ']'])))
            }
            Filter::Status { status: status @ Status::Equipped } => {
                (Slot::State, format!("un{}", word::status(*status)))
            }
            Filter::Has { link: Link::Controller, one_of: player } => {
                (Slot::Holder, self.any(player).does("control", Tense::PresentNot))
            }
            Filter::Has { link: Link::Owner, one_of: player } => {
                (Slot::Holder, self.any(player).does("own", Tense::PresentNot))
            }
            Filter::Has { link: Link::Location, one_of: Selector::Of { link: Link::Location, .. } }
                if self.naturally("another location") =>
            {
                (Slot::Place, "at a different location".to_owned())
            }
            Filter::Has { link: Link::Target, one_of: Selector::All { query } } if description.has(Slot::Clause) => {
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
            (Amount::Number { .. } | Amount::Parameter, Stat::Counters { of }, _) => self.counters_held(of, is),
            (Amount::Number { .. }, Stat::Points | Stat::Xp | Stat::Damage | Stat::Buffs, _) => {
                format!("{} {name}", self.how_many(is))
            }
            (Amount::Highest { stat: same, .. }, Stat::Counters { .. }, Relation::Exactly | Relation::AtLeast)
                if *same == stat && self.naturally("most") =>
            {
                format!("the most {name}")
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
                    Relation::Less if matches!(stat, Stat::Points | Stat::Counters { .. }) => {
                        format!("fewer {name} than {other}")
                    }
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

pub(super) fn is_role(filter: &Filter) -> bool {
    match filter {
        Filter::Or { filters } => filters.iter().all(is_role),
        _ => matches!(filter, Filter::Status { status: Status::Attacking | Status::Defending }),
    }
}

fn by_number(number: Number) -> Determiner {
    number.pick(Determiner::Any, Determiner::Plural)
}
