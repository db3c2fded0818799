//! Finding the abilities that objects have before any passive is applied.

use rift_ir::{CardType, Instances, Zone};
use smallvec::SmallVec;

use super::instances::{Gathering, Section};
use super::{Fixed, Instance};
use crate::keywords::Keywords;
use crate::library::{Class, Kind, Leaf};
use crate::query::Scope;
use crate::{Flags, Game, KeywordId, Object, PlayerId, Slot};

/// The objects whose controller may have changed, each with the one that it had.
pub(crate) type Controllers = SmallVec<[(Slot, PlayerId); 2]>;

/// Which of an object's abilities are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    /// Those that work while it is in this zone.
    In(Zone),
    /// Those about playing it.
    Playing,
    /// All of them, since they are a delayed ability.
    Delayed,
}

impl Activity {
    #[inline(always)]
    fn wants(self, leaf: &Leaf) -> bool {
        match self {
            Self::In(Zone::Board) => leaf.hints.works_on_board,
            Self::In(Zone::Chain) if leaf.zones.is_empty() => {
                !leaf.own && !leaf.class.intersects(Class::INSTRUCTIONS | Class::ACTIVATION)
            }
            Self::In(zone) => leaf.zones.has(zone),
            Self::Playing => leaf.own,
            Self::Delayed => true,
        }
    }
}

impl<'l> Game<'l> {
    /// Returns everything that the layers change to its printed state.
    pub(super) fn reset(&mut self, controllers: &mut Controllers) {
        let mut is_borrowed = false;
        for slots in [&self.board[..], &self.layers.touched] {
            for slot in slots {
                let object = &mut self.objects[slot.index()];
                if !object.has(Flags::ABILITY | Flags::GONE) {
                    let printed = self.library.face_up(object);
                    self.cleanup_due |= object.types != printed.types;
                    object.take_traits(printed);
                }
                object.flags.remove(Flags::EQUIPPED);
                is_borrowed |= object.controller != object.keeper;
            }
        }
        if is_borrowed {
            for slot in [&self.board[..], &self.layers.touched].concat() {
                if self.at(slot).controller != self.at(slot).keeper {
                    self.set_controller(slot, self.at(slot).keeper, controllers);
                }
            }
        }
        let layers = &mut self.layers;
        layers.touched.clear();
        layers.instances.clear();
        layers.tags.clear();
        layers.barred.clear();
        layers.keyword_hints = KeywordHints::default();
    }

    pub(super) fn set_controller(&mut self, slot: Slot, player: PlayerId, controllers: &mut Controllers) {
        if self.at(slot).has(Flags::GONE) {
            return;
        }
        if controllers.iter().all(|&(other, _)| other != slot) {
            controllers.push((slot, self.at(slot).controller));
        }
        // Runes are listed by their controller.
        let relist = self.at(slot).zone == Zone::Board && !self.board.contains(&slot);
        if relist {
            self.pile_of(slot).retain(|&other| other != slot);
        }
        self.at_mut(slot).controller = player;
        if relist {
            self.pile_of(slot).push(slot);
        }
    }

    /// Gathers printed or copied text, effect text and delayed abilities, oldest first (482.3).
    pub(super) fn collect(&mut self) {
        for index in 0..self.modifications.len() {
            if let (to, Fixed::Copy(card)) = (self.modifications[index].to, self.modifications[index].change) {
                self.note_touched(to.slot);
                self.objects[to.slot.index()].take_traits(self.library.definition(card));
                self.layers.has_new_types = true;
            }
        }
        for index in 0..self.board.len() {
            let object = self.at(self.board[index]);
            let definition = self.definition(object);
            // An attached card's own text is inactive, and its effect text is its host's (718).
            let (leaves, source, grantor) = match object.link {
                None => (&definition.text.leaves, object.id, None),
                Some(host) => {
                    let grantor = object.id;
                    self.note_touched(host.slot);
                    self.at_mut(host.slot).flags |= Flags::EQUIPPED;
                    (&definition.effect.leaves, self.at(host.slot).id, Some(grantor))
                }
            };
            for leaf in leaves {
                self.gain(Instance { grantor, ..Instance::new(leaf, source) }, Zone::Board);
            }
        }
        self.layers.instances.section = Section::GIVEN;
        if self.marks.is_some() {
            self.collect_marks();
        }
        for index in 0..self.zoned.len() + self.on_chain.len() {
            let zoned = self.zoned.get(index).copied();
            let object = self.at(zoned.unwrap_or_else(|| self.on_chain[index - self.zoned.len()]));
            let text = &self.definition(object).text;
            let active = match object.zone {
                _ if object.has(Flags::GONE | Flags::ABILITY) => false,
                Zone::Board => object.is(CardType::Rune),
                Zone::Chain => zoned.is_none() && object.is(CardType::Spell) && text.active_on_chain,
                _ => true,
            };
            if active {
                self.gain_all(&text.leaves, object.id.slot);
            }
        }
        for index in 0..self.delayed.len() {
            let delayed = &self.delayed[index];
            if matches!(delayed.expiry, super::Expiry::Next { is_idle: true, .. }) {
                continue;
            }
            let (leaves, id, source) = (delayed.leaves, delayed.id, delayed.source);
            for leaf in leaves {
                self.add_instance(Instance { delayed: Some(id), ..Instance::new(leaf, source) }, Activity::Delayed);
            }
        }
    }

    /// Applies what effects have given in the layers of traits and abilities.
    pub(super) fn apply_given(&mut self, controllers: &mut Controllers) {
        for index in 0..self.modifications.len() {
            let (to, change) = (self.modifications[index].to, self.modifications[index].change);
            if !matches!(change, Fixed::Copy(_) | Fixed::Might(_) | Fixed::Bonus(_)) && !self.is_copied_over(index) {
                self.apply_change(to.slot, change, controllers);
            }
        }
    }

    /// Gives an object abilities whose keyword values are written in them.
    pub(crate) fn gain_all(&mut self, leaves: &'l [Leaf<'l>], slot: Slot) {
        let (source, zone) = (self.at(slot).id, self.at(slot).zone);
        leaves.iter().for_each(|leaf| self.gain(Instance::new(leaf, source), zone));
    }

    #[inline(always)]
    pub(super) fn gain(&mut self, mut instance: Instance<'l>, zone: Zone) {
        instance.value = instance.leaf.hints.value.unwrap_or_else(|| self.work_out_value(instance));
        self.add_instance(instance, Activity::In(zone));
    }

    #[cold]
    fn work_out_value(&self, keyword: Instance<'l>) -> i32 {
        self.scope_of(&keyword).value_of(keyword.leaf).unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn add_instance(&mut self, instance: Instance<'l>, activity: Activity) {
        if !instance.class.contains(Class::KEYWORD) {
            if activity.wants(instance.leaf) {
                self.layers.instances.push(instance);
            }
        } else if instance.leaf.gates.is_empty() {
            self.add_keyword(instance, activity);
        } else {
            // A keyword under a condition is granted along with the other passives.
            self.layers.instances.push(Instance { class: instance.leaf.round.class() | Class::ENTANGLED, ..instance });
        }
    }

    #[inline(always)]
    pub(super) fn add_keyword(&mut self, instance: Instance<'l>, activity: Activity) {
        let Kind::Keyword { id, ref expansion, .. } = instance.leaf.kind else { return };
        let is_first = !self.layers.keyword_hints.may_have(id, &instance) && instance.delayed.is_none();
        if !(instance.leaf.hints.is_flat_keyword && is_first && !is_void(&instance) && self.layers.barred.is_empty()) {
            return self.expand_keyword(instance, activity);
        }
        self.layers.keyword_hints.add(id, &instance);
        self.layers.instances.push(instance);
        for leaf in expansion.iter().filter(|leaf| activity.wants(leaf)) {
            self.layers.instances.push(Instance { leaf, class: leaf.class, ..instance });
        }
        self.at_mut(instance.source.slot).keywords.add(id);
    }

    /// The general case, in which a keyword holds others, or its object may have it already.
    #[inline(never)]
    fn expand_keyword(&mut self, instance: Instance<'l>, activity: Activity) {
        let mut list = std::mem::take(&mut self.layers.instances);
        let mut hints = self.layers.keyword_hints;
        let keywords = expand(self, (&mut list, &mut hints), instance, activity);
        self.layers.keyword_hints = hints;
        self.layers.instances = list;
        if instance.delayed.is_none() {
            self.at_mut(instance.source.slot).keywords |= keywords;
        }
    }

    #[inline]
    pub(super) fn note_touched(&mut self, slot: Slot) {
        let object = self.at(slot);
        if (object.zone != Zone::Board || object.is(CardType::Rune)) && !self.layers.touched.contains(&slot) {
            self.layers.touched.push(slot);
        }
    }
}

impl<'l> Scope<'_, 'l> {
    /// Adds to a list the abilities about playing a card that some leaves give it, and returns their keywords.
    pub(crate) fn gather(
        &self,
        leaves: &'l [Leaf<'l>],
        card: crate::ObjectId,
        list: &mut Vec<Instance<'l>>,
    ) -> Keywords {
        leaves.iter().fold(Keywords::default(), |keywords, leaf| {
            let instance = Instance { value: self.value_of(leaf).unwrap_or(0), ..Instance::new(leaf, card) };
            keywords | self.gather_one(instance, list)
        })
    }

    pub(crate) fn gather_one(&self, instance: Instance<'l>, list: &mut Vec<Instance<'l>>) -> Keywords {
        if instance.class.contains(Class::KEYWORD)
            && (instance.leaf.gates.is_empty() || self.of(&instance).is_active(&instance))
        {
            return expand(self.game, (list, &mut KeywordHints([u64::MAX; _])), instance, Activity::Playing);
        }
        if instance.leaf.grants_own_play {
            list.push(Instance { class: Class::GRANTS_IN_PLAY | (instance.class & Class::HEEDS_CHOICES), ..instance });
        } else if instance.leaf.own {
            list.push(instance);
        }
        Keywords::default()
    }

    /// The value of a keyword that has one.
    #[inline]
    pub(crate) fn value_of(&self, leaf: &Leaf) -> Option<i32> {
        let Kind::Keyword { value, .. } = leaf.kind else { return None };
        Some(self.amount(value?).unwrap_or(0))
    }
}

/// Adds an instance of a keyword and, unless another instance already covers it, its text (801.3.a.1).
/// The hints rule out most searches for that other instance.
fn expand<'l>(
    game: &Game<'l>,
    (list, hints): (&mut impl Gathering<'l>, &mut KeywordHints),
    keyword: Instance<'l>,
    activity: Activity,
) -> Keywords {
    let Kind::Keyword { id, instances, ref expansion, .. } = keyword.leaf.kind else { return Keywords::default() };
    if is_void(&keyword) || game.layers.barred.contains(&(keyword.source, id)) {
        return Keywords::default();
    }
    let same_source = |other: &Instance| other.source == keyword.source && other.delayed == keyword.delayed;
    let covered = instances != Instances::Separate
        && hints.may_have(id, &keyword)
        && list.iter().any(|it| same_source(it) && it.as_keyword() == Some(id));
    hints.add(id, &keyword);
    list.add(Instance { class: Class::KEYWORD, ..keyword });
    if covered {
        if instances == Instances::Add {
            let parts = list.iter_mut().filter(|it| same_source(it) && it.leaf.keyword == Some(id));
            parts.for_each(|part| part.value = part.value.saturating_add(keyword.value));
        }
        return id.into();
    }
    expansion.iter().fold(id.into(), |keywords, leaf| {
        let part = Instance { leaf, class: leaf.class, ..keyword };
        match leaf.kind {
            Kind::Keyword { .. } if !leaf.gates.is_empty() && activity != Activity::Playing => {
                list.add(Instance { class: leaf.round.class() | Class::ENTANGLED, ..part });
                keywords
            }
            Kind::Keyword { .. } => {
                let head = crate::context::Head { parameter: keyword.value, ..game.rules_scope().head };
                let value = game.scope_with(head, &[]).value_of(leaf).unwrap_or(0);
                keywords | expand(game, (list, hints), Instance { value, ..part }, activity)
            }
            _ => {
                if activity.wants(leaf) {
                    list.add(part);
                }
                keywords
            }
        }
    })
}

/// One bit for each object and keyword that it has an instance of, shared between many such pairs.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct KeywordHints([u64; 4]);

impl KeywordHints {
    #[inline]
    fn may_have(&self, id: KeywordId, keyword: &Instance) -> bool {
        self.0[id.0 as usize % self.0.len()] & Self::bit(id, keyword) != 0
    }

    #[inline]
    fn add(&mut self, id: KeywordId, keyword: &Instance) {
        self.0[id.0 as usize % self.0.len()] |= Self::bit(id, keyword);
    }

    #[inline]
    fn bit(id: KeywordId, keyword: &Instance) -> u64 {
        1u64.rotate_left(id.0.wrapping_add(u32::from(keyword.source.slot.0) * 7))
    }
}

/// Whether a keyword that takes a value has none left.
#[inline]
fn is_void(keyword: &Instance) -> bool {
    matches!(keyword.leaf.kind, Kind::Keyword { value: Some(_), .. }) && keyword.value < 1
}

impl Object {
    /// Takes the copyable traits of a card (479.1.b.1).
    #[inline]
    pub(crate) fn take_traits(&mut self, definition: &crate::library::Definition) {
        (self.card, self.might, self.keywords) = (definition.id, definition.might, definition.text.keywords);
        self.base_might = definition.might;
        (self.tags, self.types, self.domains) = (definition.tags, definition.types, definition.domains);
        // 811.6
        if self.zone == Zone::Chain && self.played_from == Some(Zone::Facedown) {
            self.keywords.add(crate::library::keyword::REACTION);
        }
    }
}
