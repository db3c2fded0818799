//! Applying the passives of the first three layers: copies (479.1), traits (479.2) and abilities (479.3).

use rift_ir::{Borrowed, CardType, Change, Domain, Rule, Selector, Zone};
use smallvec::SmallVec;

use super::collect::Controllers;
use super::{Activity, Fixed, Instance, Key};
use crate::library::{Class, Kind, Round};
use crate::object::{domain_bit, tag_bit, type_bit};
use crate::query::Scope;
use crate::{Entity, Game, Slot};

pub(crate) type FixedChanges<'l> = SmallVec<[Fixed<'l>; 2]>;

/// One application of the first three layers.
#[derive(Default)]
pub(super) struct Granting {
    /// The passives, by their place among the instances, each with an object that it has been applied to.
    applied: SmallVec<[(u16, Slot); 32]>,
    /// The passives that were applied and then removed by another, which they therefore depend on (480.1.a).
    pub disqualified: Vec<Key>,
    pub controllers: Controllers,
}

impl<'l> Game<'l> {
    /// Applies every layer to what is printed, again and again until nothing changes (478).
    pub(super) fn apply_from_printed(&mut self, granting: &mut Granting) {
        granting.applied.clear();
        self.reset(&mut granting.controllers);
        self.collect();
        self.grant(Round::Copies, granting);
        self.apply_given(&mut granting.controllers);
        if !self.layers.classes().contains(Class::GRANTS) {
            return self.apply_arithmetic();
        }
        if self.are_grants_local() && self.modifications.iter().all(|it| it.overrules.is_empty()) {
            self.grant_locally(0);
            return self.apply_arithmetic();
        }
        loop {
            self.grant_traits(granting);
            // What is granted is reached in the same round. Only a trait can make an earlier passive apply to more.
            self.grant(Round::Abilities, granting);
            while self.grant_traits(granting) {
                self.grant(Round::Abilities, granting);
            }
            self.apply_arithmetic();
            if !self.grant(Round::Dependent, granting) && !self.grant_one_last(granting) {
                break;
            }
        }
    }

    #[inline]
    fn grant_traits(&mut self, granting: &mut Granting) -> bool {
        let before = granting.applied.len();
        if self.layers.classes().contains(Class::TRAITS) {
            while [Round::Copies, Round::Control, Round::Traits].into_iter().any(|it| self.try_round(it, granting)) {}
        }
        granting.applied.len() > before
    }

    #[inline]
    fn grant(&mut self, round: Round, granting: &mut Granting) -> bool {
        self.layers.classes().contains(round.class()) && self.try_round(round, granting)
    }

    /// Applies the first passive of the last round that has anything to do, so that the others can follow from it.
    #[inline]
    fn grant_one_last(&mut self, granting: &mut Granting) -> bool {
        self.layers.classes().contains(Round::Last.class())
            && self.in_order_of_dependency(Round::Last).into_iter().any(|place| self.try_passive(place, granting))
    }

    fn try_round(&mut self, round: Round, granting: &mut Granting) -> bool {
        let (mut next, mut has_applied) = (0, false);
        while let Some(place) = self.layers.instances.next_of(Class::GRANTS, next).filter(|_| self.fault.is_none()) {
            next = place + 1;
            // The board's text is still being gathered while copies are made.
            if round != Round::Copies {
                self.layers.instances.section = self.layers.instances.section.next();
            }
            has_applied |= self.layers.instances[place].leaf.round == round && self.try_passive(place, granting);
        }
        has_applied
    }

    /// Applies a passive to the objects that it has not reached yet, and returns whether there were any.
    fn try_passive(&mut self, place: usize, granting: &mut Granting) -> bool {
        if place >= MAX_INSTANCES {
            self.fail_with_too_many("abilities");
            return false;
        }
        let (instance, place, before) = (self.layers.instances[place], place as u16, granting.applied.len());
        let scope = self.scope_of(&instance);
        if !scope.is_active(&instance) || granting.disqualified.contains(&instance.key()) {
            return false;
        }
        let is_new = |slot| !granting.applied.contains(&(place, slot));
        let Some(Rule::Modify { subject, each, changes }) = instance.leaf.rule() else {
            if is_new(instance.source.slot) {
                granting.applied.push((place, instance.source.slot));
                let value = scope.value_of(instance.leaf).unwrap_or(0);
                let zone = self.at(instance.source.slot).zone;
                self.add_keyword(Instance { class: Class::KEYWORD, value, ..instance }, Activity::In(zone));
            }
            return granting.applied.len() > before;
        };
        let (mut found, mut fixed) = (SmallVec::<[(Slot, usize, usize); 12]>::new(), FixedChanges::new());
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
        for &(slot, first, end) in found.iter().filter(|(_, first, end)| first < end) {
            self.used(instance.leaf);
            granting.applied.push((place, slot));
            for &change in &fixed[first..end] {
                if !self.is_overruled(&instance, slot, change) {
                    self.apply_change(slot, change, &mut granting.controllers);
                }
            }
        }
        if fixed.iter().any(|change| matches!(change, Fixed::Lose(_) | Fixed::Copy(_))) {
            let others = granting.applied[..before].iter().filter(|(other, _)| *other != place);
            let removed = others.map(|&(other, _)| &self.layers.instances[usize::from(other)]);
            granting.disqualified.extend(removed.filter(|it| it.class.is_empty()).map(Instance::key));
        }
        granting.applied.len() > before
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
            Fixed::Bar(keyword) => self.layers.barred.push((object.id, keyword)),
            Fixed::Copy(card) => self.become_copy(slot, card),
            Fixed::SetMight(might) => self.at_mut(slot).base_might = might,
            Fixed::Tag(tag) => {
                self.at_mut(slot).tags |= tag_bit(tag);
                self.layers.tags.push((object.id, tag));
            }
            Fixed::Status(status) => self.grant_status(object.id, status),
            Fixed::Type(card_type) => {
                self.at_mut(slot).types |= type_bit(card_type);
                (self.cleanup_due, self.layers.has_new_types) = (true, true);
            }
            Fixed::Domain(domain) => self.at_mut(slot).domains |= domain_bit(domain),
            Fixed::Control(player) if self.seated.has(player) => self.set_controller(slot, player, controllers),
            Fixed::Gain { .. } | Fixed::Control(_) | Fixed::Might(_) | Fixed::Bonus(_) => {}
        }
    }

    pub(super) fn lose(&mut self, slot: Slot, lost: impl Fn(&Instance<'l>) -> bool) {
        let id = self.at(slot).id;
        let own = self.layers.instances.iter_mut().filter(|it| it.source == id && it.delayed.is_none());
        own.filter(|it| lost(it)).for_each(|instance| instance.class = Class::empty());
    }
}

/// Passives that give passives can multiply without end. Past this the game stops with a fault.
const MAX_INSTANCES: usize = 20_000;

impl<'l> Scope<'_, 'l> {
    /// Works out a change of the first three layers as it stands now.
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
            Change::Bar { keyword } => fixed
                .extend(library.keyword(*keyword).into_iter().flat_map(|id| [Fixed::Lose(Some(id)), Fixed::Bar(id)])),
            Change::Borrow { what, from } => self.borrow(*what, from, fixed),
            Change::Copy { of } => {
                if let Some(original) = self.first(of).and_then(|it| it.object) {
                    fixed.push(Fixed::Copy(original.card));
                    fixed.extend(self.game.created_with(original.id));
                }
            }
            Change::SetMight { might } => fixed.extend(self.amount(might).map(Fixed::SetMight)),
            Change::Tag { tag } => fixed.push(Fixed::Tag(*tag)),
            Change::Status { status } => fixed.extend(library.mark_id(*status).map(Fixed::Status)),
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
            if what == Borrowed::Tags {
                fixed.extend(self.game.tags(lender).map(Fixed::Tag));
            } else if what == Borrowed::Text || lender.zone != Zone::Board || lender.has(crate::Flags::PAST) {
                let printed = self.game.definition(lender).text.leaves.iter();
                let lent = printed
                    .map(|leaf| Instance { value: self.value_of(leaf).unwrap_or(0), ..Instance::new(leaf, lender.id) });
                fixed.extend(lent.filter(|it| is_lent(what, it)).map(|it| Fixed::Gain {
                    leaf: it.leaf,
                    value: it.value,
                    grantor,
                }));
                let created = self.game.created_with(lender.id).filter(|_| what == Borrowed::Text);
                fixed.extend(created.map(|it| it.granted_by(grantor)));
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
        (Borrowed::ExhaustAbilities | Borrowed::Tags, _) => false,
    }
}
