//! What the active passives say about a situation.

use rift_ir::{Condition, Filter, Limit, Node, Rule, Stat, Status, Walk};

use super::{Scope, Seen};
use crate::layers::Instance;
use crate::library::Class;
use crate::{Event, Game, How, KeywordId, Location, Object, PlayerId};

impl<'a, 'l> Scope<'a, 'l> {
    /// The active abilities of a class, each with its own scope.
    #[inline]
    pub(crate) fn active(
        &self,
        class: Class,
        also: &'a [Instance<'l>],
    ) -> impl Iterator<Item = (&'a Instance<'l>, Self)> + use<'a, 'l, '_> {
        let also = also.iter().filter(move |instance| instance.class.intersects(class));
        let scoped = self.game.layers.of(class).chain(also).map(|instance| (instance, self.of(instance)));
        scoped.filter(|(instance, scope)| scope.is_active(instance))
    }

    /// Whether a prohibition stops an event (054). `own` are the abilities of a card that is being played.
    #[inline]
    pub(crate) fn forbids(&self, event: &Event, own: &'a [Instance<'l>]) -> bool {
        (self.game.layers.summary.forbids.meets(event.actions())
            || own.iter().any(|it| it.class.contains(Class::FORBID)))
            && !event.how.contains(How::INEVITABLE)
            && if event.is_combat_damage() {
                self.most_combat_damage(event) == 0
            } else {
                self.find(Class::FORBID, event, own).inspect(|(instance, _)| self.game.used(instance.leaf)).count() > 0
            }
    }

    /// The active rules of a class whose pattern an event would match.
    pub(crate) fn find<'s>(
        &'s self,
        class: Class,
        event: &'s Event,
        own: &'a [Instance<'l>],
    ) -> impl Iterator<Item = (&'a Instance<'l>, Self)> + use<'a, 'l, 's> {
        let actions = event.actions();
        let all = self.game.layers.of(class).chain(own.iter().filter(move |it| it.class.intersects(class)));
        let scoped = all.filter(move |it| it.leaf.actions.meets(actions)).map(|instance| (instance, self.of(instance)));
        scoped.filter(|(instance, scope)| {
            instance.leaf.events().iter().any(|pattern| scope.foresees(pattern, event)) && scope.is_active(instance)
        })
    }

    /// Whether a keyword is ignored for an event (764).
    pub(crate) fn ignores(&self, keyword: KeywordId, event: &Event, own: &'a [Instance<'l>]) -> bool {
        let name = self.game.library.keyword_name(keyword);
        let ignoring = self.find(Class::IGNORE, event, own).find(
            |(instance, _)| matches!(instance.leaf.rule(), Some(Rule::Ignore { keyword, .. }) if *keyword == name),
        );
        ignoring.inspect(|(instance, _)| self.game.used(instance.leaf)).is_some()
    }

    /// Whether a condition is that of an Empower ability whose source can be empowered several times (827.1.c.5).
    pub(crate) fn waives(&self, condition: &Condition, ability: &Instance<'l>) -> bool {
        let is_about_empowerment = |node| {
            matches!(
                node,
                Node::Filter(Filter::Status { status: Status::Empowered } | Filter::Stat { stat: Stat::Empowered, .. })
            )
        };
        ability.leaf.keyword.is_some_and(|keyword| self.game.library.keyword_name(keyword) == "Empower")
            && !matches!(condition, Condition::And { .. })
            && condition.contains_node(is_about_empowerment)
            && self.game.limit(Limit::Empowered, 1, self.see(self.head.source)) > 1
    }

    /// The Bonus Damage on a `Deal` event (714), or how many more times a `Trigger` happens.
    pub(crate) fn bonus(&self, event: &Event) -> i32 {
        let bonuses = self.find(Class::BONUS, event, &[]).filter_map(|(instance, scope)| {
            let Some(Rule::Bonus { amount, event: pattern }) = instance.leaf.rule() else { return None };
            if !crate::turn::applies_at_stage(&instance.leaf.kind, pattern, event) {
                return None;
            }
            self.game.used(instance.leaf);
            scope.amount(amount)
        });
        bonuses.fold(0, |sum, bonus| sum.saturating_add(bonus.max(0)))
    }
}

impl Game<'_> {
    /// How many points it takes to win (194.3).
    pub fn victory_score(&self) -> i32 {
        self.limit(Limit::VictoryScore, self.mode.victory_score(), None)
    }

    /// A limit of the rules, as passives have raised it.
    #[inline]
    pub(crate) fn limit(&self, limit: Limit, usual: i32, whose: Option<Seen<'_>>) -> i32 {
        if !self.layers.classes().contains(Class::RAISE) {
            return usual;
        }
        self.rules_scope().active(Class::RAISE, &[]).fold(usual, |value, (instance, scope)| {
            match instance.leaf.rule() {
                Some(Rule::Raise { limit: raised, of, by })
                    if *raised == limit && of.as_ref().zip(whose).is_none_or(|(of, whose)| scope.has(of, whose)) =>
                {
                    self.used(instance.leaf);
                    by.as_ref().map_or(i32::MAX, |by| value.saturating_add(scope.amount(by).unwrap_or(0)))
                }
                _ => value,
            }
        })
    }

    /// Whether an object that has some of a thing can have one more. The rules allow one.
    #[inline]
    pub(crate) fn has_room(&self, limit: Limit, object: &Object, has: u8) -> bool {
        has == 0 || i32::from(has) < self.limit(limit, 1, Some(object.into())).min(u8::MAX.into())
    }

    /// How much damage kills a unit, if some of it is marked by each of `by` (142.4).
    #[inline]
    pub(crate) fn lethal_damage(&self, unit: &Object, by: crate::Players) -> i32 {
        let usual = unit.might.max(1);
        if !self.layers.classes().contains(Class::LETHAL) {
            return usual;
        }
        self.rules_scope().active(Class::LETHAL, &[]).fold(usual, |least, (instance, scope)| {
            match instance.leaf.rule() {
                Some(Rule::Lethal { by: whose, to, amount })
                    if by.iter().any(|player| scope.has(whose, player.into())) && scope.has(to, unit.into()) =>
                {
                    self.used(instance.leaf);
                    scope.amount(amount).map_or(least, |amount| least.min(amount.max(1)))
                }
                _ => least,
            }
        })
    }

    /// Whether a player's units may be present at a location (107.1.c, 449.2, 451.2).
    #[inline]
    pub(crate) fn may_be_at(&self, player: PlayerId, location: Location) -> bool {
        match location {
            Location::Base(owner) => owner == player,
            Location::Battlefield(index) => self.mode.players() == 2 || self.may_join_those_at(player, index),
        }
    }

    #[inline(never)]
    fn may_join_those_at(&self, player: PlayerId, index: u8) -> bool {
        let mut others = self.present(index);
        let combat = self.showdown.as_ref().filter(|it| it.battlefield == index).and_then(|it| it.combat);
        combat.iter().flat_map(|it| [it.attacker, it.defender]).for_each(|fighter| others.add(fighter));
        let others = others.without(player);
        others.count() < 2 && !others.iter().any(|other| self.mode.allied(other, player))
    }

    /// Whether a permanent may be present at a location. Only units crowd one another out of a battlefield (830.1.b.1).
    pub(crate) fn has_room_for(&self, permanent: &Object, location: Location) -> bool {
        !permanent.is_unit() && matches!(location, Location::Battlefield(_))
            || self.may_be_at(permanent.controller, location)
    }

    /// The cost that effects read, which for a card is always the printed or copied one (206).
    pub(crate) fn printed_cost(&self, object: &Object) -> crate::play::ResourceCost {
        if object.has(crate::Flags::ABILITY) {
            // An ability has no Might or damage, so it keeps its base cost there.
            return crate::play::ResourceCost::generic(object.might, object.damage);
        }
        self.definition(object).cost
    }
}
