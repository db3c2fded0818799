use rift_ir::{Aspect, CardType, Domain, Filter, Link, Name, Selector, Status, Supertype, Zone};
use smallvec::SmallVec;

use super::{Scope, Seen};
use crate::object::{effect_bit, tag_bit, type_bit};
use crate::{Entity, Flags, Game, Location, Object, PlayerId};

/// A value that a thing has for an [`Aspect`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trait {
    Location(Location),
    Controller(PlayerId),
    Word(Name),
    Number(i32),
}

const MAIN_DECK_TYPES: u8 = type_bit(CardType::Unit) | type_bit(CardType::Spell) | type_bit(CardType::Gear);

impl Scope<'_, '_> {
    /// The commonest filters are tested in place.
    #[inline]
    pub(crate) fn passes_all(&self, filters: &[Filter], seen: Seen<'_>) -> bool {
        filters.iter().all(|filter| match filter {
            Filter::Type { is } => seen.object.is_some_and(|object| object.is(*is)),
            Filter::Tag { tag } => seen.object.is_some_and(|object| self.game.has_tag(object, *tag)),
            Filter::Has { link: Link::Controller, one_of: Selector::You } => {
                self.head.you.is_some() && self.controller(seen) == self.head.you
            }
            Filter::Friendly => self.is_allied(seen) == Some(true),
            Filter::Enemy => self.is_allied(seen) == Some(false),
            _ => self.passes(filter, seen),
        })
    }

    #[inline]
    fn is_allied(&self, seen: Seen<'_>) -> Option<bool> {
        Some(self.game.mode.allied(self.controller(seen)?, self.head.you?))
    }

    pub(crate) fn passes(&self, filter: &Filter, seen: Seen<'_>) -> bool {
        match filter {
            Filter::Friendly => self.is_allied(seen) == Some(true),
            Filter::Enemy => self.is_allied(seen) == Some(false),
            Filter::Has { link: Link::Controller, one_of: player } => {
                self.controller(seen).is_some_and(|it| self.has(player, it.into()))
            }
            Filter::Has { link: Link::Location, one_of: location } => {
                seen.location().is_some_and(|at| self.has(location, self.see_location(at)))
            }
            Filter::Has { link: Link::Battlefield, one_of } => {
                matches!(seen.location(), Some(at @ Location::Battlefield(_)) if self.has(one_of, self.see_location(at)))
            }
            Filter::Has { link: Link::Base, one_of } => {
                self.controller(seen).is_some_and(|player| self.has(one_of, self.see_location(Location::Base(player))))
            }
            Filter::Is { one_of } => self.has(one_of, seen),
            Filter::Occupied => {
                self.game.location(seen.thing.entity).is_some_and(|at| self.game.units_at(at).next().is_some())
            }
            Filter::Base => matches!(seen.thing.entity, Entity::Base(_)),
            Filter::Status { status } => self.has_status(*status, seen),
            Filter::Marked { status } => {
                self.game.library.mark_id(*status).is_some_and(|it| self.game.is_marked(seen, it))
            }
            Filter::Stat { stat, is } => self.stat(*stat, seen).is_some_and(|value| self.compare(value, is)),
            Filter::Same { aspect, with } => {
                let own = self.traits(*aspect, seen);
                self.any(with, &mut |other| self.traits(*aspect, other).iter().any(|value| own.contains(value)))
            }
            Filter::Destination { of } => seen.location().is_some_and(|to| self.is_destination(of, to)),
            Filter::Where { var, condition } => self.with(Some(*var), seen, |scope| scope.holds(condition)),
            Filter::Not { filter } => !self.passes(filter, seen),
            Filter::And { filters } => self.passes_all(filters, seen),
            Filter::Or { filters } => filters.iter().any(|filter| self.passes(filter, seen)),
            Filter::Has { link: Link::Owner, one_of: player } => match seen.thing.entity {
                Entity::Base(owner) => self.has(player, owner.into()),
                _ => seen.object.is_some_and(|object| self.has(player, object.owner.into())),
            },
            Filter::Has { link: Link::Host, one_of: host } if matches!(seen.thing.entity, Entity::Buff(..)) => {
                seen.object.is_some_and(|unit| self.has(host, unit.into()))
            }
            _ => seen.object.is_some_and(|object| self.object_passes(filter, object)),
        }
    }

    fn object_passes(&self, filter: &Filter, object: &Object) -> bool {
        let game = self.game;
        let card = game.definition(object).card;
        let is_ability = object.has(Flags::ABILITY);
        let linked = |link: Option<crate::ObjectId>, to: &Selector| {
            link.and_then(|id| self.recall(id)).is_some_and(|other| self.has_anywhere(to, other))
        };
        match filter {
            Filter::Type { is } => object.is(*is),
            Filter::Supertype { is } => !is_ability && card.supertype == Some(*is),
            Filter::Card => !object.has(Flags::TOKEN) && object.types & MAIN_DECK_TYPES != 0,
            Filter::Token => object.has(Flags::TOKEN),
            Filter::Ability => is_ability,
            Filter::Activated => object.has(Flags::ACTIVATED),
            Filter::Triggered { action, at } => {
                let happened = || game.item(object.id).map_or(object.location, |item| item.at);
                let is_at = |place| happened().is_some_and(|it| self.has(place, self.see_location(it)));
                object.effects & effect_bit(*action) != 0 && at.as_deref().is_none_or(is_at)
            }
            Filter::Has { link: Link::Source, one_of: source } => linked(object.source(), source),
            Filter::Tag { tag } => game.has_tag(object, *tag),
            Filter::Name { name } => !is_ability && card.name == *name,
            Filter::Domain { domain } => object.has_domain(*domain),
            // A facedown card is not even a card with Hidden, until it is turned over to be played (811.5.a).
            Filter::Keyword { .. }
                if object.zone == Zone::Facedown && self.play.is_none_or(|it| it.object.id != object.id) =>
            {
                false
            }
            Filter::Keyword { name } => game.library.keyword(*name).is_some_and(|id| object.has_keyword(id)),
            Filter::Named { word } => self.any(
                word,
                &mut |seen| matches!(seen.thing.entity, Entity::Word(word) if game.answers_to(object, game.word(word))),
            ),
            Filter::ChosenChampion => {
                let is_turned_over = object.is_transformed && object.card == game.library.face_up(object).id;
                let front = if is_turned_over { object.printed } else { object.card };
                game.card(front).supertype == Some(Supertype::Champion)
                    && game.players[object.owner.index()].champion == Some(front)
            }
            Filter::Attached => object.host().is_some(),
            // "While I'm in your trash, I cost less" holds as the card is played from there (366.2.a).
            Filter::In { zone } => {
                let is_own_play = self.play.is_some_and(|play| play.object.id == object.id)
                    && self.head.source.seen() == Some(object.id);
                object.zone == *zone || (is_own_play && object.played_from == Some(*zone))
            }
            Filter::Has { link: Link::Host, one_of: host } => {
                // A host that is looked back at still has what was attached to it as it left (359.3.e.13).
                let wore = |&(card, left): &(_, _)| {
                    card == object.id && !matches!(host, Selector::All { .. }) && linked(Some(left), host)
                };
                linked(object.host(), host) || game.left_behind.iter().any(wore)
            }
            Filter::Has { link: Link::Target, one_of: target } => self.chooses(object, target),
            Filter::PlayedFrom { zone } => object.played_from == Some(*zone),
            Filter::BanishedWith { source } => {
                object.zone == Zone::Banishment
                    && self.any(source, &mut |seen| object.link.is_some() && seen.thing.seen() == object.link)
            }
            _ => false,
        }
    }

    fn chooses(&self, item: &Object, target: &Selector) -> bool {
        self.play.is_some_and(|play| play.object.id == item.id && play.hopeful)
            || self.targets_of(item).any(|seen| self.has(target, seen))
    }

    /// Whether some of the units could be moved there and none is barred from it (355.4.a).
    fn is_destination(&self, units: &Selector, to: Location) -> bool {
        let units = self.select(units);
        let mut units = units.iter().filter_map(|seen| seen.object).peekable();
        if units.peek().is_none() {
            return !matches!(to, Location::Base(player) if Some(player) != self.head.you);
        }
        units.clone().all(|unit| self.game.has_room_for(unit, to)) && units.any(|unit| unit.location != Some(to))
    }

    pub(crate) fn has_status(&self, status: Status, seen: Seen<'_>) -> bool {
        let game = self.game;
        let combat = game.showdown.as_ref().and_then(|showdown| showdown.combat.as_ref());
        let Some(object) = seen.object else {
            let player = seen.thing.entity.player();
            return match status {
                Status::Attacking => combat.is_some_and(|combat| Some(combat.attacker) == player),
                Status::Defending => combat.is_some_and(|combat| Some(combat.defender) == player),
                Status::InCombat => combat.is_some_and(|it| [Some(it.attacker), Some(it.defender)].contains(&player)),
                _ => false,
            };
        };
        let battlefield = || object.battlefield().filter(|_| object.is(CardType::Battlefield));
        let in_showdown = || game.showdown.as_ref().is_some_and(|it| Some(it.battlefield) == object.battlefield());
        let uncontrolled = |index: u8| game.battlefields[usize::from(index)].controller.is_none();
        match status {
            Status::Ready => object.zone == Zone::Board && !object.has(Flags::EXHAUSTED),
            Status::Exhausted => object.has(Flags::EXHAUSTED),
            Status::Stunned => object.has(Flags::STUNNED),
            Status::Empowered => object.empowered > 0,
            Status::Attacking => object.has(Flags::ATTACKING),
            Status::Defending => object.has(Flags::DEFENDING),
            Status::InCombat if battlefield().is_some() => combat.is_some() && in_showdown(),
            Status::InCombat => {
                object.has(Flags::ATTACKING | Flags::DEFENDING) && (object.has(Flags::PAST) || in_showdown())
            }
            Status::InShowdown => in_showdown(),
            Status::Alone => game.is_alone(object),
            Status::OneOnOne => {
                let others = || object.location.into_iter().flat_map(|at| game.units_at(at));
                game.is_alone(object) && others().filter(|other| other.id != object.id).count() == 1
            }
            Status::Equipped => object.has(Flags::EQUIPPED),
            Status::Transformed => object.is_transformed,
            Status::LethallyDamaged => game.has_lethal_damage(object),
            Status::Uncontrolled => battlefield().is_some_and(uncontrolled),
        }
    }

    pub(crate) fn traits(&self, aspect: Aspect, seen: Seen<'_>) -> SmallVec<[Trait; 4]> {
        let word = |word: &str| Trait::Word(word.into());
        match (aspect, seen.object) {
            (Aspect::Location, _) => seen.location().map(Trait::Location).into_iter().collect(),
            (Aspect::Controller, _) => self.controller(seen).map(Trait::Controller).into_iter().collect(),
            (Aspect::Team, _) => {
                let first_ally = |player| self.game.players().find(|&it| self.game.mode.allied(it, player));
                self.controller(seen).and_then(first_ally).map(Trait::Controller).into_iter().collect()
            }
            (_, None) => SmallVec::new(),
            (Aspect::Name, Some(object)) => [Trait::Word(self.game.card(object.card).name)].into_iter().collect(),
            (Aspect::Energy | Aspect::Might, Some(_)) => {
                let stat = if aspect == Aspect::Might { rift_ir::Stat::Might } else { rift_ir::Stat::Energy };
                self.stat(stat, seen).map(Trait::Number).into_iter().collect()
            }
            (Aspect::Tag, Some(object)) => self.game.tags(object).map(Trait::Word).collect(),
            (Aspect::Type, Some(object)) => {
                CardType::ALL.into_iter().filter(|&it| object.is(it)).map(|it| word(it.word())).collect()
            }
            (Aspect::Domain, Some(object)) => {
                Domain::ALL.into_iter().filter(|&it| object.has_domain(it)).map(|it| word(it.word())).collect()
            }
        }
    }
}

impl Game<'_> {
    #[inline]
    pub(crate) fn has_tag(&self, object: &Object, tag: Name) -> bool {
        object.tags & tag_bit(tag) != 0
            && ((self.definition(object).card.tags.contains(&tag) && !object.has(Flags::ABILITY))
                || self.layers.tags.contains(&(object.id, tag)))
    }

    fn answers_to(&self, object: &Object, word: Name) -> bool {
        self.card(object.card).name == word
            || self.has_tag(object, word)
            || CardType::ALL.iter().any(|&it| object.is(it) && word == it.word())
            || Domain::ALL.iter().any(|&it| object.has_domain(it) && word == it.word())
    }

    /// No other friendly unit is at its location (740.2.a).
    pub(crate) fn is_alone(&self, unit: &Object) -> bool {
        if unit.has(Flags::PAST) {
            return unit.has(Flags::WAS_ALONE);
        }
        let friend = |other: &Object| other.id != unit.id && self.mode.allied(other.controller, unit.controller);
        unit.is_unit() && unit.location.is_some_and(|at| !self.units_at(at).any(friend))
    }
}
