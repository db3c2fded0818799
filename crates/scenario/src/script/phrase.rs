//! The phrases that several kinds of statement share: players, cards, places and numbers.

use rift_engine::PlayerId;
use rift_ir::{CardType, Domain, Period, Power, Relation, Resources, Supertype, Zone};

use super::cursor::{Cursor, Token};
use super::statement::{Count, Description, Name, Place, State, Which};
use crate::words;

pub(crate) const STATES: [(&str, State); 17] = [
    ("ready", State::Ready),
    ("exhausted", State::Exhausted),
    ("stunned", State::Stunned),
    ("buffed", State::Buffed),
    ("empowered", State::Empowered),
    ("transformed", State::Transformed),
    ("damaged", State::Damaged),
    ("mighty", State::Mighty),
    ("attacking", State::Attacking),
    ("defending", State::Defending),
    ("equipped", State::Equipped),
    ("attached", State::Attached),
    ("facedown", State::Facedown),
    ("token", State::Token),
    ("gone", State::Gone),
    ("uncontrolled", State::Uncontrolled),
    ("contested", State::Contested),
];

const NOUNS: [(&str, Option<CardType>); 7] = [
    ("card|cards", None),
    ("unit|units", Some(CardType::Unit)),
    ("spell|spells", Some(CardType::Spell)),
    ("gear|gears", Some(CardType::Gear)),
    ("legend|legends", Some(CardType::Legend)),
    ("rune|runes", Some(CardType::Rune)),
    ("battlefield|battlefields", Some(CardType::Battlefield)),
];

const DECKS: [(&str, Zone); 3] = [("rune deck", Zone::RuneDeck), ("main deck", Zone::Deck), ("deck", Zone::Deck)];

const PILES: [(&str, Zone); 4] = [
    ("hand", Zone::Hand),
    ("trash", Zone::Trash),
    ("banishment", Zone::Banishment),
    ("champion zone", Zone::ChampionZone),
];

impl Cursor<'_> {
    pub(super) fn player(&mut self) -> Option<PlayerId> {
        let mode = self.mode;
        self.take("a player", |token| if let Token::Word(word) = token { words::seat(word, mode) } else { None })
    }

    /// `your` or `opponent's`.
    pub(super) fn whose(&mut self) -> Option<PlayerId> {
        self.first(&[&|c| c.words("your").map(|()| words::YOU), &|c| {
            c.player().filter(|_| c.mark(Token::Possessive).is_some())
        }])
    }

    pub(super) fn alias(&mut self) -> Option<String> {
        self.take("an alias", |token| match token {
            Token::Word(word) if is_alias(word) => Some(word.to_lowercase()),
            _ => None,
        })
    }

    pub(super) fn name(&mut self) -> Option<Name> {
        let described = |whose, what| Name::Described { whose, what: Box::new(what) };
        let source = self.first(&[
            &|c| {
                let whose = c.whose();
                c.words("base").map(|()| Name::Base(whose))
            },
            &|c| {
                let whose = c.whose();
                Some(described(whose, Description::named(c.quoted()?)))
            },
            &|c| Some(described(Some(c.whose()?), c.description()?)),
            &|c| Some(described(None, c.after("a|an", Self::description)?)),
            &|c| c.alias().map(Name::Word),
        ])?;
        let ability = self.attempt(|c| {
            c.mark(Token::Possessive)?;
            let which = c.which().or_else(|| c.words("ability|trigger").map(|()| Which::Any))?;
            Some((which, c.after("for", Self::name).map(Box::new)))
        });
        Some(match ability {
            Some((which, subject)) => Name::Ability { source: Box::new(source), which, subject },
            None => source,
        })
    }

    /// `ability 2` or `[Equip]`.
    pub(super) fn which(&mut self) -> Option<Which> {
        self.after("ability|trigger", Self::ordinal).map(Which::Nth).or_else(|| self.keyword().map(Which::Keyword))
    }

    pub(super) fn keyword(&mut self) -> Option<String> {
        self.symbol("a keyword in brackets").map(str::to_owned)
    }

    pub(super) fn might(&mut self) -> Option<()> {
        self.take("[M]", |token| matches!(token, Token::Symbol("M" | "m" | "S")).then_some(()))
            .or_else(|| self.words("might"))
    }

    pub(super) fn domain(&mut self) -> Option<Domain> {
        self.take("a domain", |token| match token {
            Token::Word(word) => Domain::ALL.into_iter().find(|domain| domain.word().eq_ignore_ascii_case(word)),
            _ => None,
        })
    }

    pub(super) fn tag(&mut self) -> Option<String> {
        self.quoted().or_else(|| self.word("a tag")).map(str::to_owned)
    }

    /// `3 [M] Fury unit token tagged Poro with [Tank]`, without its article.
    pub(super) fn description(&mut self) -> Option<Description> {
        let mut what = Description::default();
        while self.adjective(&mut what).is_some() {}
        what.name = self.quoted().map(str::to_owned);
        let noun = self.one_of(&NOUNS);
        what.card_type = noun.flatten();
        if noun.is_none() && self.eat("equipment") {
            what.card_type = Some(CardType::Gear);
            what.tags.push(words::EQUIPMENT.to_owned());
        }
        if self.eat("token|tokens") {
            what.states.push(State::Token);
        }
        let has_noun = noun.is_some() || what.card_type.is_some() || what.states.contains(&State::Token);
        if !has_noun && what.name.is_none() {
            return None;
        }
        while self.qualifier(&mut what).is_some() {}
        Some(what)
    }

    fn adjective(&mut self, what: &mut Description) -> Option<()> {
        let bonus = |token| match token {
            Token::Word(word) if word.starts_with('+') => word.parse::<i8>().ok(),
            _ => None,
        };
        if let Some(bonus) = self.take("a bonus", bonus) {
            what.bonus = Some(bonus.into());
        } else if let Some(might) = self.attempt(|c| c.number().filter(|_| c.might().is_some())) {
            what.might = Some(might);
        } else if let Some(domain) = self.domain() {
            what.domains.push(domain);
        } else if let Some(state) = self.one_of(&STATES) {
            what.states.push(state);
        } else if !self.eat("blank") {
            let supertypes = [("champion", Supertype::Champion), ("signature", Supertype::Signature)];
            what.supertype = Some(self.one_of(&supertypes)?);
        }
        Some(())
    }

    fn qualifier(&mut self, what: &mut Description) -> Option<()> {
        let ability = |c: &mut Self| {
            let symbols: String = std::iter::from_fn(|| c.keyword()).map(|symbol| format!("[{symbol}]")).collect();
            if symbols.is_empty() { c.quoted().map(str::to_owned) } else { Some(symbols) }
        };
        if let Some(tags) = self.after("tagged", |c| c.list(Self::tag)) {
            what.tags.extend(tags);
        } else if let Some(text) = self.after("with", |c| c.list(ability)) {
            what.text.extend(text);
        } else {
            what.cost = Some(self.after("costing", Self::resources)?);
        }
        Some(())
    }

    pub(super) fn resources(&mut self) -> Option<Resources> {
        let mut total = self.resource()?;
        while let Some(more) = self.resource() {
            total.energy += more.energy;
            total.power.extend(more.power);
        }
        Some(total)
    }

    fn resource(&mut self) -> Option<Resources> {
        self.take("a cost such as [2][R]", |token| {
            let Token::Symbol(symbol) = token else { return None };
            if let Ok(energy) = symbol.parse::<u8>() {
                return Some(Resources { energy: energy.into(), power: Vec::new() });
            }
            let domains = Domain::ALL.map(|domain| Power::Domain { domain });
            let mut powers = domains.into_iter().chain([Power::Any, Power::Own]);
            let power = powers.find(|&power| symbol.eq_ignore_ascii_case(&words::letter(power).to_string()))?;
            Some(Resources { energy: 0, power: vec![power] })
        })
    }

    pub(super) fn deck(&mut self) -> Option<Zone> {
        self.one_of(&DECKS)
    }

    pub(super) fn zone(&mut self) -> Option<Zone> {
        self.one_of(&PILES).or_else(|| self.deck())
    }

    /// What may stand before a zone.
    pub(super) fn determiner(&mut self) -> Option<PlayerId> {
        if self.eat("the|their") { None } else { self.whose() }
    }

    pub(super) fn place(&mut self) -> Option<Place> {
        let deck = |c: &mut Self| {
            c.determiner();
            c.deck()
        };
        self.first(&[
            &|c| c.after("at", Self::name).map(Place::At),
            &|c| c.after("in", Self::name).filter(|name| matches!(name, Name::Base(_))).map(Place::At),
            &|c| c.words("as legend").map(|()| Place::Legend),
            &|c| c.words("among additional legends").map(|()| Place::AdditionalLegend),
            &|c| c.after("attached to", Self::name).map(Place::AttachedTo),
            &|c| c.after("facedown|hidden at", Self::name).map(Place::Facedown),
            &|c| c.after("in", |c| Some(Place::In(c.determiner(), c.zone()?))),
            &|c| c.words("banished").map(|()| Place::In(None, Zone::Banishment)),
            &|c| c.words("on the board").map(|()| Place::In(None, Zone::Board)),
            &|c| c.words("on the chain").map(|()| Place::In(None, Zone::Chain)),
            &|c| c.words("on top of the chain").map(|()| Place::Top(Zone::Chain)),
            &|c| c.after("on top of", deck).map(Place::Top),
            &|c| c.after("on bottom of", deck).or_else(|| c.after("on the bottom of", deck)).map(Place::Bottom),
        ])
    }

    pub(super) fn count(&mut self) -> Option<Count> {
        if let Some(number) = self.one_of(&[("no", 0), ("a|an", 1)]) {
            return Some(Count { relation: Relation::Exactly, number });
        }
        let relation = self.one_of(&[("at least", Relation::AtLeast), ("at most", Relation::AtMost)]);
        Some(Count { relation: relation.unwrap_or(Relation::Exactly), number: self.integer()? })
    }

    pub(super) fn period(&mut self) -> Option<Period> {
        self.one_of(&[
            ("turn", Period::Turn),
            ("awaken phase", Period::AwakenPhase),
            ("beginning phase", Period::BeginningPhase),
            ("channel phase", Period::ChannelPhase),
            ("draw phase", Period::DrawPhase),
            ("main phase", Period::MainPhase),
            ("ending phase", Period::EndingPhase),
        ])
    }
}

fn is_alias(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
        && word.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
}
