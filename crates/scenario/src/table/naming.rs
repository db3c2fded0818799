//! What the names in a test stand for.

use std::fmt;

use rift_engine::{AbilityInfo, Entity, Flags, Game, Location, Object, PlayerId, Slot};
use rift_ir::{Ability, CardType, MIGHTY, Next, Node, Walk, Zone};

use crate::script::{Description, Name, Place, State, Which};
use crate::{blank, words};

#[derive(Clone, Debug, Default)]
pub(crate) struct Aliases(Vec<(String, Slot)>);

impl Aliases {
    pub(crate) fn bind(&mut self, alias: &str, slot: Slot) -> Result<(), String> {
        if self.slot(alias).is_some() {
            return Err(format!("another card is already called {alias}"));
        }
        self.0.push((alias.to_owned(), slot));
        Ok(())
    }

    pub(crate) fn slot(&self, alias: &str) -> Option<Slot> {
        self.0.iter().find(|(other, _)| other == alias).map(|&(_, slot)| slot)
    }

    pub(crate) fn of(&self, slot: Slot) -> Option<&str> {
        self.0.iter().find(|(_, other)| *other == slot).map(|(alias, _)| alias.as_str())
    }
}

/// How well a name fits. Of several options, the best fit is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Exact,
    /// A card that a description fits, but which has an alias or a fuller description of its own.
    Described,
    /// An ability by the name of its source, or someone else's base as plain `base`.
    Loose,
}

/// A game, as a test speaks of it.
#[derive(Clone, Copy)]
pub(crate) struct View<'a, 'l> {
    pub game: &'a Game<'l>,
    pub aliases: &'a Aliases,
}

impl<'a, 'l> View<'a, 'l> {
    /// Whether `speaker` could mean this entity by the name.
    pub(crate) fn fit(self, name: &Name, entity: Entity, speaker: PlayerId) -> Option<Fit> {
        let exact = |fits: bool| fits.then_some(Fit::Exact);
        match (entity, name) {
            (Entity::Object(id) | Entity::Buff(id, _), _) => self.object_fit(name, self.game.at(id.slot)),
            (Entity::Player(player), Name::Word(word)) => exact(words::seat(word, self.game.mode()) == Some(player)),
            (Entity::Base(player), Name::Base(Some(whose))) => exact(player == *whose),
            (Entity::Base(player), Name::Base(None)) => exact(player == speaker).or(Some(Fit::Loose)),
            (Entity::Word(id), Name::Word(word)) => exact(words::same(word, &self.game.word(id))),
            (Entity::Word(id), Name::Described { what, .. }) => {
                exact(what.name.as_ref().is_some_and(|name| words::same(name, &self.game.word(id))))
            }
            _ => None,
        }
    }

    pub(crate) fn object_fit(self, name: &Name, object: &Object) -> Option<Fit> {
        if object.has(Flags::ABILITY) {
            let info = self.game.chain().into_iter().find(|item| item.id.slot == object.id.slot)?.ability?;
            let fit = if matches!(name, Name::Ability { .. }) { Fit::Exact } else { Fit::Loose };
            return self.names_ability(name, info, None).then_some(fit);
        }
        match name {
            Name::Word(word) => (self.slot(word) == Some(object.id.slot)).then_some(Fit::Exact),
            Name::Described { whose, what } => {
                let is_theirs = whose.is_none_or(|player| self.game.controller_of(object) == Some(player));
                (is_theirs && self.answers_to(object, what)).then(|| {
                    let is_its_name = what.name.is_some() || self.game.card(object.card).name == blank::name(what);
                    if is_its_name && self.aliases.of(object.id.slot).is_none() { Fit::Exact } else { Fit::Described }
                })
            }
            Name::Base(_) | Name::Ability { .. } => None,
        }
    }

    /// `subject` is what the ability's event happened to, where that is known.
    pub(crate) fn names_ability(self, name: &Name, info: AbilityInfo<'l>, subject: Option<Entity>) -> bool {
        let source = self.game.at(info.source.slot);
        let Name::Ability { source: named, which, subject: wanted } = name else {
            return self.object_fit(name, source).is_some();
        };
        let is_which = match which {
            Which::Any => true,
            Which::Nth(nth) => self.ability_number(info) == Some(*nth),
            Which::Keyword(keyword) => info.keyword.is_some_and(|name| words::same(&name, keyword)),
        };
        let is_for = |(wanted, subject)| self.fit(wanted, subject, source.controller).is_some();
        is_which && self.object_fit(named, source).is_some() && wanted.as_deref().zip(subject).is_none_or(is_for)
    }

    /// The place of an ability among those of its kind that its source's card has, in text order and from 0.
    pub(crate) fn ability_number(self, info: AbilityInfo<'l>) -> Option<usize> {
        let wanted = info.ability?;
        let mut alike: Vec<&Ability> = Vec::new();
        self.game.card(self.game.at(info.source.slot).card).walk(&mut |node| {
            if let Node::Ability(ability) = node
                && std::mem::discriminant(ability) == std::mem::discriminant(wanted)
            {
                alike.push(ability);
            }
            Next::Descend
        });
        alike.iter().position(|&ability| std::ptr::eq(ability, wanted))
    }

    /// The card that an alias, or a word for a battlefield, stands for.
    fn slot(self, word: &str) -> Option<Slot> {
        self.aliases.slot(word).or_else(|| {
            let index = words::BATTLEFIELDS.iter().position(|name| *name == word)?;
            Some(self.game.battlefields().get(index)?.object.slot)
        })
    }

    /// Every card and token, including the tokens that have ceased to exist.
    pub(crate) fn cards(self) -> impl DoubleEndedIterator<Item = &'a Object> {
        self.game.objects().iter().filter(|object| !object.has(Flags::ABILITY | Flags::PAST))
    }

    /// The objects that a name may stand for. It is an error if the name stands for nothing that the test knows.
    pub(crate) fn objects(self, name: &Name) -> Result<Vec<&'a Object>, String> {
        self.vouch(name)?;
        let chain = self.game.chain();
        let abilities = chain.iter().filter(|item| item.ability.is_some()).map(|item| self.game.at(item.id.slot));
        let is_named = |object: &&Object| self.object_fit(name, object).is_some_and(|fit| fit != Fit::Loose);
        Ok(self.cards().chain(abilities).filter(is_named).collect())
    }

    /// Refuses a name that stands for nothing, so that a slip cannot make a negative check pass.
    pub(crate) fn vouch(self, name: &Name) -> Result<(), String> {
        match name {
            Name::Word(word) if self.slot(word).is_none() && words::seat(word, self.game.mode()).is_none() => {
                Err(format!("nothing is called {word}; give it that alias with `as {word}` or a `call` line"))
            }
            Name::Described { what, .. } => self.vouch_for(what),
            Name::Ability { source, subject, .. } => {
                self.vouch(source).and_then(|()| subject.as_deref().map_or(Ok(()), |subject| self.vouch(subject)))
            }
            Name::Word(_) | Name::Base(_) => Ok(()),
        }
    }

    pub(crate) fn vouch_for(self, what: &Description) -> Result<(), String> {
        let Some(name) = &what.name else { return Ok(()) };
        let library = self.game.library();
        let mut names =
            library.cards().chain(library.tokens()).flat_map(|(_, card)| card.faces()).map(|face| face.name);
        if names.any(|known| words::same(&known, name)) { Ok(()) } else { Err(format!("no card is named \"{name}\"")) }
    }

    /// A bare `base` is that of `whose`.
    pub(crate) fn location(self, name: &Name, whose: PlayerId) -> Result<Location, String> {
        match name {
            Name::Base(player) => Ok(Location::Base(player.unwrap_or(whose))),
            _ => self.battlefield(name).map(Location::Battlefield),
        }
    }

    pub(crate) fn battlefield(self, name: &Name) -> Result<u8, String> {
        let mut battlefields = (0..).zip(self.game.battlefields());
        let found = battlefields.find(|(_, it)| self.object_fit(name, self.game.at(it.object.slot)).is_some());
        found.map(|(index, _)| index).ok_or_else(|| format!("{name} is not a battlefield of this game"))
    }

    /// A blank card still answers to the description that made it, whatever its Might has become, and a transformed
    /// card to the name of its front.
    pub(crate) fn answers_to(self, object: &Object, what: &Description) -> bool {
        let is_as_made = || self.game.card(object.card).name == blank::name(what);
        let is_its_front =
            |name: &String| object.is_transformed && words::same(name, &self.game.card(object.printed).name);
        if what.name.as_ref().is_some_and(is_its_front) {
            return self.is(object, &Description { name: None, ..what.clone() });
        }
        self.is(object, what) || what.might.is_some() && what.name.is_none() && what.states.is_empty() && is_as_made()
    }

    pub(crate) fn is(self, object: &Object, what: &Description) -> bool {
        let card = self.game.card(object.card);
        let has_keyword = |symbol: &String| {
            let keyword = symbol.trim_matches(['[', ']']);
            self.game.keywords(object).iter().any(|(name, _)| words::same(name, keyword))
        };
        what.name.as_ref().is_none_or(|name| words::same(name, &card.name))
            && what.card_type.is_none_or(|card_type| object.is(card_type))
            && what.supertype.is_none_or(|supertype| card.supertype == Some(supertype))
            && what.might.is_none_or(|might| object.is(CardType::Unit) && object.might.max(0) == might)
            && what.bonus.is_none_or(|bonus| card.bonus == Some(bonus))
            && what.cost.as_ref().is_none_or(|cost| card.cost.as_ref() == Some(cost))
            && what.domains.iter().all(|&domain| object.has_domain(domain))
            && what.tags.iter().all(|tag| self.game.tags(object).any(|has| words::same(&has, tag)))
            && what.text.iter().all(has_keyword)
            && what.states.iter().all(|&state| self.is_in_state(object, state))
    }

    pub(crate) fn is_in_state(self, object: &Object, state: State) -> bool {
        let on_board = object.zone == Zone::Board && !object.has(Flags::GONE);
        let battlefield = self.game.battlefields().iter().find(|it| it.object.slot == object.id.slot);
        match state {
            State::Token => object.has(Flags::TOKEN),
            State::Gone => object.has(Flags::GONE),
            State::Facedown => object.zone == Zone::Facedown,
            State::Uncontrolled => battlefield.is_some_and(|it| it.controller.is_none()),
            State::Contested => battlefield.is_some_and(|it| it.contested.is_some()),
            _ if !on_board => false,
            State::Ready => !object.has(Flags::EXHAUSTED),
            State::Exhausted => object.has(Flags::EXHAUSTED),
            State::Stunned => object.has(Flags::STUNNED),
            State::Attacking => object.has(Flags::ATTACKING),
            State::Defending => object.has(Flags::DEFENDING),
            State::Transformed => object.is_transformed,
            State::Buffed => object.buffs > 0,
            State::Empowered => object.empowered > 0,
            State::Damaged => object.damage > 0,
            State::Mighty => object.is(CardType::Unit) && object.might >= MIGHTY,
            State::Attached => object.host().is_some(),
            State::Equipped => self.attachments(object).any(|it| self.game.tags(it).any(|tag| tag == words::EQUIPMENT)),
        }
    }

    pub(crate) fn attachments(self, host: &Object) -> impl Iterator<Item = &'a Object> {
        self.cards().filter(|object| !object.has(Flags::GONE) && object.host() == Some(host.id))
    }

    pub(crate) fn lies(self, object: &Object, place: &Place) -> Result<bool, String> {
        let is_here = |other: &Object| other.id == object.id;
        let found = match place {
            Place::At(name) => {
                object.location == Some(self.location(name, object.controller)?) && object.zone == Zone::Board
            }
            Place::Facedown(name) => {
                object.location == Some(Location::Battlefield(self.battlefield(name)?)) && object.zone == Zone::Facedown
            }
            Place::AdditionalLegend => false,
            Place::Legend => object.zone == Zone::Board && object.is(CardType::Legend),
            Place::AttachedTo(name) => self.objects(name)?.iter().any(|host| object.host() == Some(host.id)),
            Place::In(whose, zone) => object.zone == *zone && whose.is_none_or(|player| player == object.owner),
            Place::Top(Zone::Chain) => self.game.chain().last().is_some_and(|item| item.id == object.id),
            Place::Top(deck) => self.game.zone(object.owner, *deck).next_back().is_some_and(is_here),
            Place::Bottom(deck) => self.game.zone(object.owner, *deck).next().is_some_and(is_here),
        };
        Ok(found && !object.has(Flags::GONE))
    }

    /// Whether no test could tell two objects apart.
    pub(crate) fn are_alike(self, a: &Object, b: &Object) -> bool {
        let state = |it: &Object| {
            let marks = (it.flags, it.might, it.damage, it.buffs, it.empowered, self.game.marks(Entity::Object(it.id)));
            (it.card, it.owner, it.controller, it.zone, it.location, it.host(), marks)
        };
        let is_plain = |it: &Object| {
            let is_nameless = self.aliases.of(it.id.slot).is_none() && !it.is(CardType::Battlefield);
            let is_bare = it.zone != Zone::Board || it.is(CardType::Rune) || self.attachments(it).next().is_none();
            is_nameless && is_bare && !it.has(Flags::ABILITY)
        };
        state(a) == state(b) && is_plain(a) && is_plain(b) && self.game.keywords(a) == self.game.keywords(b)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => f.write_str(word),
            Self::Described { what, .. } => match &what.name {
                Some(name) => write!(f, "\"{name}\""),
                None => write!(f, "a {}", blank::name(what).trim_start_matches("blank ")),
            },
            Self::Base(_) => f.write_str("base"),
            Self::Ability { source, which: Which::Any, .. } => write!(f, "{source}'s ability"),
            Self::Ability { source, which: Which::Nth(nth), .. } => write!(f, "{source}'s ability {}", nth + 1),
            Self::Ability { source, which: Which::Keyword(keyword), .. } => write!(f, "{source}'s [{keyword}]"),
        }
    }
}
