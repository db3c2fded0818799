//! The first two layers: traits (479.2) and abilities (479.3).

use rift_ir::{Borrowed, CardType, Change, Domain, Rule, Selector, Zone};
use smallvec::SmallVec;

use super::collect::Controllers;
use super::{Activity, Fixed, Instance};
use crate::library::{Class, Kind, Round};
use crate::object::{domain_bit, tag_bit, type_bit};
use crate::query::Scope;
use crate::{Entity, Game, Slot};

pub(crate) type FixedChanges<'l> = SmallVec<[Fixed<'l>; 2]>;

/// The passives, by their place among the instances, each with an object that it has been applied to.
type Applied = SmallVec<[(u16, Slot); 32]>;

impl<'l> Game<'l> {
    /// Applies the passives of all three layers, again and again until nothing changes (478).
    pub(super) fn apply_grants(&mut self, controllers: &mut Controllers) {
        if !self.layers.classes().contains(Class::GRANTS) {
            return self.apply_arithmetic();
        }
        let mut applied = SmallVec::new();
        while self.grant(Round::Traits, &mut applied, controllers) {}
        // What is granted is reached in the same round. Only a trait can make an earlier passive apply to more.
        self.grant(Round::Abilities, &mut applied, controllers);
        while self.grant(Round::Traits, &mut applied, controllers) {
            self.grant(Round::Abilities, &mut applied, controllers);
        }
        self.apply_arithmetic();
        while self.grant(Round::Dependent, &mut applied, controllers) {
            self.grant(Round::Abilities, &mut applied, controllers);
            self.apply_arithmetic();
        }
    }

    #[inline]
    fn grant(&mut self, round: Round, applied: &mut Applied, controllers: &mut Controllers) -> bool {
        self.layers.classes().contains(round.class()) && self.try_round(round, applied, controllers)
    }

    fn try_round(&mut self, round: Round, applied: &mut Applied, controllers: &mut Controllers) -> bool {
        let before = applied.len();
        let (mut found, mut fixed) = (SmallVec::<[(Slot, usize, usize); 12]>::new(), FixedChanges::new());
        let mut index = 0;
        while let Some(place) = self.layers.instances.next_of(Class::GRANTS, index) {
            let instance = self.layers.instances[place];
            index = place + 1;
            self.layers.instances.section = self.layers.instances.section.next();
            if instance.leaf.round != round {
                continue;
            }
            if index > MAX_INSTANCES {
                self.fail_with_too_many("abilities");
                return false;
            }
            let scope = self.scope_of(&instance);
            if !scope.is_active(&instance) {
                continue;
            }
            let earlier = &applied[..before];
            let is_new = |slot| earlier.iter().all(|&it| it != (index as u16, slot));
            let Some(Rule::Modify { subject, each, changes }) = instance.leaf.rule() else {
                if is_new(instance.source.slot) {
                    applied.push((index as u16, instance.source.slot));
                    let value = scope.value_of(instance.leaf).unwrap_or(0);
                    let zone = self.at(instance.source.slot).zone;
                    self.add_keyword(Instance { class: Class::KEYWORD, value, ..instance }, Activity::In(zone));
                }
                continue;
            };
            found.clear();
            fixed.clear();
            let mut first = 0;
            scope.any(subject, &mut |seen| {
                let present = seen.thing.entity.object().filter(|&id| self.object(id).is_some() && is_new(id.slot));
                if let Some(id) = present {
                    // Unless the changes read the object, they are the same for each.
                    if each.is_some() || found.is_empty() {
                        first = fixed.len();
                        scope.with(*each, seen, |scope| changes.iter().for_each(|it| scope.fix_grant(it, &mut fixed)));
                    }
                    found.push((id.slot, first, fixed.len()));
                }
                false
            });
            for &(slot, first, end) in &found {
                for &change in &fixed[first..end] {
                    self.used(instance.leaf);
                    applied.push((index as u16, slot));
                    self.apply_change(slot, change, controllers);
                }
            }
        }
        applied.len() > before
    }

    #[inline(always)]
    pub(crate) fn apply_change(&mut self, slot: Slot, change: Fixed<'l>, controllers: &mut Controllers) {
        self.note_touched(slot);
        let Fixed::Gain { leaf, value, grantor } = change else { return self.alter(slot, change, controllers) };
        let object = self.at(slot);
        self.add_instance(Instance { value, grantor, ..Instance::new(leaf, object.id) }, Activity::In(object.zone));
    }

    /// Applies one of the rarer changes, which are all but gaining an ability.
    fn alter(&mut self, slot: Slot, change: Fixed<'l>, controllers: &mut Controllers) {
        let object = *self.at(slot);
        match change {
            Fixed::Confer { leaf, value } => {
                if let Some(host) = object.host() {
                    let instance = Instance { value, grantor: Some(object.id), ..Instance::new(leaf, host) };
                    self.add_instance(instance, Activity::In(Zone::Board));
                }
            }
            Fixed::Lose(keyword) => {
                let lost =
                    |it: &Instance| keyword.is_none() || it.as_keyword() == keyword || it.leaf.keyword == keyword;
                self.lose(slot, lost);
                match keyword {
                    Some(keyword) => self.at_mut(slot).keywords.remove(keyword),
                    None => self.at_mut(slot).keywords = Default::default(),
                }
            }
            Fixed::Copy(card) => {
                let printed = self.definition(&object).text.leaves.as_slice();
                let mut old = SmallVec::<[_; 8]>::new();
                printed.iter().for_each(|leaf| leaf.each(&mut |leaf| old.push(leaf.id)));
                self.lose(slot, |it| it.grantor.is_none() && old.contains(&it.leaf.id));
                let definition = self.library.definition(card);
                self.at_mut(slot).take_traits(definition);
                self.at_mut(slot).tags |= object.tags;
                let kept = self.layers.instances.iter().filter(|it| it.source == object.id);
                let kept = kept.filter_map(Instance::as_keyword).collect();
                self.at_mut(slot).keywords |= kept;
                self.gain_all(&definition.text.leaves, slot);
            }
            Fixed::SetMight(might) => self.layers.set_might.push((slot, might)),
            Fixed::Tag(tag) => {
                self.at_mut(slot).tags |= tag_bit(tag);
                self.layers.tags.push((object.id, tag));
            }
            Fixed::Type(card_type) => {
                self.at_mut(slot).types |= type_bit(card_type);
                self.cleanup_due = true;
            }
            Fixed::Domain(domain) => self.at_mut(slot).domains |= domain_bit(domain),
            Fixed::Control(player) if self.seated.has(player) => self.set_controller(slot, player, controllers),
            Fixed::Gain { .. } | Fixed::Control(_) | Fixed::Might(_) | Fixed::Bonus(_) => {}
        }
    }

    fn lose(&mut self, slot: Slot, lost: impl Fn(&Instance<'l>) -> bool) {
        let id = self.at(slot).id;
        let own = self.layers.instances.iter_mut().filter(|it| it.source == id && it.delayed.is_none());
        own.filter(|it| lost(it)).for_each(|instance| instance.class = Class::empty());
    }
}

/// Passives that give passives can multiply without end. Past this the game stops with a fault.
const MAX_INSTANCES: usize = 20_000;

impl<'l> Scope<'_, 'l> {
    /// Works out a change of the first two layers as it stands now.
    pub(crate) fn fix_grant(&self, change: &'l Change, fixed: &mut FixedChanges<'l>) {
        let library = self.game.library;
        let grantor = self.head.grantor.unwrap_or(self.head.source).seen();
        let valued = |abilities| library.leaves(abilities).iter().map(|leaf| (leaf, self.value_of(leaf).unwrap_or(0)));
        match change {
            Change::Gain { abilities } => {
                fixed.extend(valued(abilities).map(|(leaf, value)| Fixed::Gain { leaf, value, grantor }));
            }
            Change::Confer { abilities } => {
                fixed.extend(valued(abilities).map(|(leaf, value)| Fixed::Confer { leaf, value }));
            }
            Change::Lose { keyword: None } => fixed.push(Fixed::Lose(None)),
            Change::Lose { keyword: Some(name) } => {
                fixed.extend(library.keyword(*name).map(|id| Fixed::Lose(Some(id))))
            }
            Change::Borrow { what, from } => self.borrow(*what, from, fixed),
            Change::Copy { of } => fixed.extend(self.first(of).and_then(|it| it.object).map(|it| Fixed::Copy(it.card))),
            Change::SetMight { might } => fixed.extend(self.amount(might).map(Fixed::SetMight)),
            Change::Tag { tag } => fixed.push(Fixed::Tag(*tag)),
            Change::Type { is } => fixed.push(Fixed::Type(*is)),
            Change::Domain { domain } => fixed.push(Fixed::Domain(*domain)),
            Change::Control { player } => fixed.extend(self.players(player).iter().next().map(Fixed::Control)),
            Change::Named { word } => fixed.extend(self.select(word).iter().filter_map(|seen| {
                let Entity::Word(word) = seen.thing.entity else { return None };
                let word = library.word(word);
                let domain = Domain::ALL.into_iter().find(|it| word == it.word()).map(Fixed::Domain);
                let card_type = CardType::ALL.into_iter().find(|it| word == it.word()).map(Fixed::Type);
                Some(domain.or(card_type).unwrap_or(Fixed::Tag(word)))
            })),
            Change::Increase { .. } | Change::Decrease { .. } | Change::RaiseTo { .. } => {}
        }
    }

    fn borrow(&self, what: Borrowed, from: &Selector, fixed: &mut FixedChanges<'l>) {
        for lender in self.select(from).iter().filter_map(|seen| seen.object) {
            let grantor = if what == Borrowed::Text { self.head.source.seen() } else { Some(lender.id) };
            if what == Borrowed::Text || lender.zone != Zone::Board || lender.has(crate::Flags::PAST) {
                let printed = self.game.definition(lender).text.leaves.iter();
                let lent = printed
                    .map(|leaf| Instance { value: self.value_of(leaf).unwrap_or(0), ..Instance::new(leaf, lender.id) });
                fixed.extend(lent.filter(|it| is_lent(what, it)).map(|it| Fixed::Gain {
                    leaf: it.leaf,
                    value: it.value,
                    grantor,
                }));
            } else if Some(lender.id) != self.head.source.seen() || what == Borrowed::Keywords {
                let own = self.game.layers.instances.iter().filter(|it| it.source == lender.id && it.delayed.is_none());
                fixed.extend(own.filter(|it| is_lent(what, it)).map(|it| Fixed::Gain {
                    leaf: it.leaf,
                    value: it.value,
                    grantor,
                }));
            }
        }
    }
}

fn is_lent(what: Borrowed, instance: &Instance) -> bool {
    match (what, &instance.leaf.kind) {
        _ if instance.class.is_empty() => false,
        (Borrowed::Text, _) => true,
        (Borrowed::Keywords, _) => instance.as_keyword().is_some() && instance.leaf.keyword.is_none(),
        (Borrowed::ExhaustAbilities, Kind::Activation(_)) => instance.leaf.cost.exhausts_source,
        (Borrowed::ExhaustAbilities, _) => false,
    }
}
