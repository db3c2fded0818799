//! Selectors as noun phrases.

use rift_ir::{Amount, Aspect, CardType, Choice, Filter, Group, Link, Query, Range, Relation, Selector, Zone};

use super::amount::is_simple;
use super::description::{Determiner, is_exclusion, is_named_place};
use super::english::{Noun, Number, Person, Tense, cardinal, list, words};
use super::reference::{Referent, Sort, number_of};
use super::words as word;
use super::writer::{Writer, you};

/// How many things are chosen, where that is said after them.
enum Measure<'a> {
    ForEach(&'a Amount),
    EqualTo(&'a Amount),
}

impl Writer<'_> {
    /// What an instruction acts on: "all enemy units".
    pub(super) fn object(&mut self, selector: &Selector) -> Noun {
        self.noun(selector, &Determiner::All)
    }

    /// What a thing is tested against: "an enemy unit".
    pub(super) fn any(&mut self, selector: &Selector) -> Noun {
        self.noun(selector, &Determiner::Any)
    }

    /// What a statement is about: "enemy units".
    pub(super) fn plural(&mut self, selector: &Selector) -> Noun {
        self.noun(selector, &Determiner::Plural)
    }

    /// `determiner` is used if the selector is everything that fits a description.
    pub(super) fn noun(&mut self, selector: &Selector, determiner: &Determiner) -> Noun {
        let Noun { text, person } = self.selection(selector, determiner);
        Noun { text: self.noted(selector, text), person }
    }

    fn selection(&mut self, selector: &Selector, determiner: &Determiner) -> Noun {
        match selector {
            Selector::This => self.me.clone(),
            Selector::Grantor => Noun::new("this", Person::It),
            Selector::You => you(),
            Selector::Performer => self.performer.clone(),
            Selector::Bound { var } | Selector::Linked { var } => self.pronoun(*var),
            Selector::Share { var } => self.pronoun_for(*var, self.referents.share(*var)),
            Selector::ShownOff { .. } => self.shown(&[], determiner),
            Selector::All { .. } if let Some(filters) = super::show_off::among_shown(selector) => {
                self.shown(filters, determiner)
            }
            Selector::All { query } => self.described(query, determiner),
            Selector::Chosen { choice } => self.choice(choice),
            Selector::Next { query, by } => {
                let card = self.described_in_any_zone(query, &Determiner::word("the next", Number::Singular));
                let plays = self.any(by).does("play", Tense::Present);
                Noun::new(words([card.text, plays]), Person::It)
            }
            Selector::Union { of } => self.union(of, determiner),
            Selector::Top { count, deck, of } => self.top(count, *deck, of),
            Selector::TopUntil { filters, of } => {
                self.sought = Some(filters.clone());
                let deck = self.zone(of, Zone::Deck);
                let last = self.described_in_any_zone(
                    &Query { among: Range::Anywhere, filters: filters.clone() },
                    &Determiner::Any,
                );
                let reveals = self.performer.does("reveal", Tense::Present);
                Noun::third(format!("cards from the top of {deck} until {reveals} {}", last.text), Number::Plural)
            }
            Selector::Of { link: Link::Controller, of } => self.belonging(of, "controller", determiner),
            Selector::Of { link: Link::Owner, of } => self.belonging(of, "owner", determiner),
            Selector::Of { link: Link::Source, of } => self.belonging(of, "source", determiner),
            Selector::Of { link: Link::Target, of } => self.belonging(of, "target", determiner),
            Selector::Of { link: Link::Battlefield, of }
                if **of == Selector::This && self.card_type == CardType::Battlefield =>
            {
                Noun::new(self.either("own place", &["this battlefield", "my battlefield"]), Person::It)
            }
            Selector::Of { link: Link::Location, of }
                if **of == Selector::This && self.card_type == CardType::Battlefield =>
            {
                Noun::new("this battlefield", Person::It)
            }
            Selector::Of { link: link @ (Link::Location | Link::Battlefield), of }
                if matches!(**of, Selector::Bound { .. }) && !self.naturally("whose place") =>
            {
                Noun::new(if *link == Link::Location { "that location" } else { "that battlefield" }, Person::It)
            }
            Selector::Of { link: Link::Location, of } => self.belonging(of, "location", determiner),
            Selector::Of { link: Link::Battlefield, of } if **of == Selector::This && self.me.person != Person::I => {
                Noun::new("this battlefield", Person::It)
            }
            Selector::Of { link: Link::Battlefield, of } => self.belonging(of, "battlefield", determiner),
            Selector::Of { link: Link::Base, of } if **of == Selector::Performer && !self.naturally("whose base") => {
                Noun::new("base", Person::It)
            }
            Selector::Of { link: Link::Base, of } => self.belonging(of, "base", determiner),
            Selector::Of { link: Link::Host, of } if **of == Selector::This && self.naturally("equipped") => {
                self.either("wearer", &[Noun::new("the equipped unit", Person::It), Noun::new("it", Person::It)])
            }
            Selector::Of { link: Link::Host, of } => {
                let attached = self.noun(of, determiner).does("be attached to", Tense::Present);
                Noun::new(format!("the unit {attached}"), Person::It)
            }
        }
    }

    /// "Its controller", "the location of a unit here".
    fn belonging(&mut self, of: &Selector, thing: &str, determiner: &Determiner) -> Noun {
        let owner = self.noun(of, determiner);
        let are_several = matches!(of, Selector::Bound { .. } | Selector::Union { .. })
            && matches!(thing, "controller" | "owner")
            && matches!(self.referent(of), Referent { number: Number::Plural, is_each: false, .. })
            && self.naturally("theirs");
        let number = if are_several { Number::Plural } else { Number::Singular };
        Noun::third(self.owned(&owner, &number.inflect(thing)), number)
    }

    /// Something that a noun has. A phrase that goes on after its noun takes "of".
    pub(super) fn owned(&mut self, owner: &Noun, thing: &str) -> String {
        let short = owner.text.split(' ').count() <= 3 && !owner.text.ends_with("here") && !owner.text.ends_with(']');
        match owner.text.as_str() {
            "this" => format!("this {}'s {thing}", word::card_type(self.own_type())),
            _ if short => format!("{} {thing}", owner.possessive()),
            text => format!("the {thing} of {text}"),
        }
    }

    /// The type of the card that "this" names.
    fn own_type(&self) -> CardType {
        if self.me.person == Person::I { CardType::Gear } else { self.card_type }
    }

    /// "Your hand", "an opponent's trash".
    pub(super) fn zone(&mut self, owner: &Selector, zone: Zone) -> String {
        let owner = self.any(owner).possessive();
        word::zone_of(&owner, zone)
    }

    fn union(&mut self, parts: &[Selector], determiner: &Determiner) -> Noun {
        let is_passed_over =
            |part: &Selector| matches!(part, Selector::All { query } if query.filters.iter().any(is_exclusion));
        if *determiner == Determiner::All && parts.iter().all(is_passed_over) && self.naturally("the rest") {
            return Noun::third("the rest", Number::Plural);
        }
        if self.referents.are_alternatives(parts) && self.naturally("either") {
            let number = self.referent(&parts[0]).number;
            return Noun::third(number.pick("it", "them"), number);
        }
        if *determiner != Determiner::Any
            && parts.iter().all(|part| matches!(part, Selector::Bound { .. } | Selector::This))
        {
            let both = if parts.contains(&Selector::This) { "we" } else { "them" };
            match self.forks.take("group", 3) {
                0 => return Noun::third(both, Number::Plural),
                1 => return Noun::third("it", Number::Singular),
                _ => {}
            }
        }
        let nouns: Vec<_> = parts.iter().map(|part| self.noun(part, determiner).text).collect();
        if *determiner == Determiner::Any {
            Noun::third(
                list(&nouns, "or"),
                if parts.contains(&Selector::You) { Number::Plural } else { Number::Singular },
            )
        } else {
            Noun::third(list(&nouns, "and"), Number::Plural)
        }
    }

    fn top(&mut self, count: &Amount, deck: Zone, of: &Selector) -> Noun {
        let head = if deck == Zone::RuneDeck { "rune" } else { "card" };
        let (cards, number) = match count {
            Amount::Number { value: 1 } => (head.to_owned(), Number::Singular),
            _ => (format!("{} {head}s", self.count(count)), Number::Plural),
        };
        if matches!(of, Selector::Performer | Selector::Of { link: Link::Owner, .. }) && !self.naturally("whose deck") {
            return Noun::third(format!("the top {cards}"), number);
        }
        let owner = self.noun(of, &Determiner::Each).possessive();
        Noun::third(format!("the top {cards} of {}", word::zone_of(&owner, deck)), number)
    }

    fn choice(&mut self, choice: &Choice) -> Noun {
        let number = number_of(choice);
        let text = match self.one_of_each(choice) {
            Some(text) => text,
            None if is_own_legend(choice) => "your legend".to_owned(),
            None => self.chosen(choice),
        };
        let referent = self.referent_among(&choice.query).numbered(number).after("choose");
        self.referents.bind(choice.var, referent);
        Noun::third(text, number)
    }

    fn chosen(&mut self, choice: &Choice) -> String {
        self.chosen_as(choice, Self::described)
    }

    pub(super) fn chosen_as(
        &mut self,
        choice: &Choice,
        describe: fn(&mut Self, &Query, &Determiner) -> Noun,
    ) -> String {
        let number = number_of(choice);
        let counted = |text: String| Determiner::Counted { text, number };
        let mut measure = None;
        let determiner = match (choice.quantity.relation, &choice.quantity.amount) {
            (Relation::Exactly, Amount::Number { value: 1 }) => Determiner::One,
            (Relation::Exactly | Relation::AtMost, count) if !is_simple(count) => {
                let most = if choice.quantity.relation == Relation::AtMost { "up to" } else { "" };
                match self.per(count) {
                    Some((each, things)) => {
                        measure = Some(Measure::ForEach(things));
                        match (most, each == 1.into()) {
                            ("", true) => Determiner::One,
                            (_, is_one) => Determiner::Counted {
                                text: words([most, &self.spelled(&each)]),
                                number: if is_one { Number::Singular } else { Number::Plural },
                            },
                        }
                    }
                    None => {
                        measure = Some(Measure::EqualTo(count));
                        counted(words([most, "a number of"]))
                    }
                }
            }
            (Relation::Exactly, count) => counted(self.spelled(count)),
            (Relation::AtMost, count) => counted(format!("up to {}", self.spelled(count))),
            (Relation::AtLeast, Amount::Number { value: 0 }) => counted("any number of".to_owned()),
            (Relation::AtLeast, count) => counted(format!("{} or more", self.spelled(count))),
            (Relation::Less | Relation::Greater, _) => counted(self.how_many(&choice.quantity)),
        };
        let taken = Filter::Not { filter: Box::new(Filter::Is { one_of: Selector::Bound { var: choice.var } }) };
        let mut query = choice.query.clone();
        query.filters.retain(|filter| *filter != taken);
        let mut text = describe(self, &query, &determiner).text;
        if choice.is_random {
            text = match text.split_once(' ') {
                Some((count, things))
                    if !things.starts_with("of ") && !things.starts_with("from ") && self.naturally("random") =>
                {
                    format!("{} random {things}", if count == "an" { "a" } else { count })
                }
                _ => format!("{text} at random"),
            };
        }
        if query != choice.query {
            text += " that hasn't been chosen for this spell";
        }
        let mut features = Vec::new();
        for group in &choice.group {
            match group {
                Group::Different { aspect: Aspect::Location } => text += " at different locations",
                Group::Same { aspect: Aspect::Location } if text.contains(" at battlefields") => {
                    text = text.replacen(" at battlefields", " at the same battlefield", 1);
                }
                Group::Same { aspect: Aspect::Location } => text += " at the same location",
                Group::Same { aspect } => features.push(format!("the same {}", word::aspect(*aspect))),
                Group::Different { aspect } => features.push(format!("different {}s", word::aspect(*aspect))),
                Group::Total { stat, is } => {
                    features.push(format!("total {} {}", word::stat(*stat), self.bound(*stat, is)))
                }
            }
        }
        if !features.is_empty() {
            text = format!("{text} with {}", features.join(" and "));
        }
        match measure {
            Some(Measure::ForEach(things)) => text = words([text, self.for_each(things)]),
            Some(Measure::EqualTo(count)) => text = words([&text, "equal to", &self.amount(count)]),
            None => {}
        }
        text
    }

    /// A count of things: "two", "that many".
    pub(super) fn spelled(&mut self, count: &Amount) -> String {
        match count {
            Amount::Number { value } => cardinal(*value),
            _ => self.count(count),
        }
    }

    /// "Here", "at a battlefield", "in your base".
    pub(super) fn at(&mut self, location: &Selector) -> String {
        let is_base = match location {
            Selector::All { query } => query.filters.contains(&Filter::Base),
            _ => matches!(location, Selector::Of { link: Link::Base, .. }),
        };
        self.place(if is_base { "in" } else { "at" }, location, &Determiner::Any)
    }

    /// A location after a preposition. "Here" and "there" need none but "from".
    pub(super) fn place(&mut self, preposition: &str, location: &Selector, determiner: &Determiner) -> String {
        let adverb = match location {
            Selector::Of { link: Link::Location, of } if matches!(**of, Selector::This | Selector::Grantor) => {
                Some("here")
            }
            Selector::All { query } if is_named_place(query) && self.naturally("there") => Some("there"),
            Selector::Bound { var } if let Some(topic) = self.referents.take_topic(*var) => {
                return if topic.text.is_empty() { topic.text } else { words([preposition, &topic.text]) };
            }
            Selector::Bound { var } if self.referents.get(*var).sort == Sort::Location && self.naturally("there") => {
                Some("there")
            }
            Selector::Of { link: Link::Location, of } | Selector::Of { link: Link::Battlefield, of }
                if matches!(**of, Selector::Bound { .. }) && !self.naturally("its location") =>
            {
                Some("there")
            }
            _ => None,
        };
        match adverb {
            Some(adverb) if preposition == "from" => format!("from {adverb}"),
            Some(adverb) => adverb.to_owned(),
            None => format!("{preposition} {}", self.noun(location, determiner).text),
        }
    }
}

/// Whether a choice is what "your legend" means (355.10.g).
pub(super) fn is_own_legend(choice: &Choice) -> bool {
    choice.timing == rift_ir::Timing::Plain
        && choice.quantity == rift_ir::Comparison::exactly(1)
        && choice.query.filters == [Filter::Type { is: CardType::Legend }, Link::Controller.is(Selector::You)]
}
