//! What a card's text does, as counts of kinds of ability and of effect. Only the IR is read, and never a name.

use rift_engine::{CardId, Game};
use rift_ir::{
    Ability, Action, Amount, Card, CardType, Change, Condition, Effect, EventPattern, Filter, KeywordRule, Meter, Next,
    Node, Rule, Selector, Status, Trigger, Walk, Zone,
};
use rustc_hash::FxHashMap;

use super::counts::bounded;
use super::income::Income;

counts! {
    /// Something that a text has. It counts twice, or once if it is under a condition.
    enum Trait in Traits {
        OnFight, OnScore, OnDeath, OnTime, OnOther, Activated, Replacement,
        /// A passive that changes its own card.
        Boost,
        /// A passive that changes others.
        Aura,
        Discount,
        /// A prohibition on its own card.
        Drawback,
        Forbid, Permit, Assign, OtherRule, AdditionalCost,
        /// Might while attacking. This and the next count once for each point.
        Assault,
        Shield,
        /// It kills itself at some time of the turn.
        Fleeting,
        /// An ability that costs its own card.
        Expendable,
        Ganking, Deflect, Hidden, Action, Reaction,
        Draw, Select,
        /// This and the next two count once for each point.
        Damage,
        Pump, Weaken,
        Removal, Stun, Grant, Token, Channel, Add, Ready, Move, Buff, Counter, Recur, Points, Xp, Discard, Mark, Delayed,
    }
}

/// What an amount that depends on the game is taken to be.
const USUAL_AMOUNT: i32 = 2;
const LARGEST_AMOUNT: i32 = 6;

/// A card that is yet to be played.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Profile {
    /// What bears on playing it, and what that does.
    pub once: Traits,
    /// What it will have on the board.
    pub lasting: Traits,
    pub energy: i32,
    pub power: i32,
    pub might: i32,
    pub is_unit: bool,
    pub is_permanent: bool,
    /// Whether it can be played again from the trash.
    pub is_replayable: bool,
}

/// The texts that have been read so far, all of one library.
#[derive(Debug, Default)]
pub struct Texts {
    cards: FxHashMap<CardId, Profile>,
    /// By the ability's address and its keyword's value.
    abilities: FxHashMap<(usize, i32), (Traits, Income)>,
}

impl Texts {
    pub(super) fn card(&mut self, world: &Game<'_>, card: CardId) -> &Profile {
        self.cards.entry(card).or_insert_with(|| Profile::of(world.card(card)))
    }

    /// One of [`Game::present_abilities`].
    pub(super) fn ability(&mut self, world: &Game<'_>, nodes: &[&Ability], value: i32) -> &(Traits, Income) {
        let address = nodes.last().map_or(0, |&it| std::ptr::from_ref(it).addr());
        self.abilities.entry((address, value)).or_insert_with(|| {
            let (mut profile, mut reader) = (Profile::default(), Reader { value, ..Reader::PLAIN });
            for node in nodes {
                if let Ability::While { condition, .. } = node {
                    reader = reader.under(condition);
                }
            }
            nodes.last().into_iter().for_each(|ability| reader.ability(ability, &mut profile));
            (profile.lasting, nodes.last().map(|it| Income::of(world, it)).unwrap_or_default())
        })
    }
}

impl Traits {
    pub fn add(&mut self, other: &Self, times: i32) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own += other * times);
    }

    /// How much of it is bad for a unit that it is done to.
    pub fn harm(&self) -> i32 {
        self[Trait::Damage]
            + self[Trait::Weaken]
            + 2 * (self[Trait::Removal] + self[Trait::Stun] + self[Trait::Counter])
    }

    pub fn help(&self) -> i32 {
        self[Trait::Pump] + self[Trait::Grant] + self[Trait::Ready] + self[Trait::Buff]
    }
}

impl Profile {
    fn of(card: &Card) -> Self {
        let (energy, power) = card.cost.as_ref().map_or((0, 0), |cost| (cost.energy, cost.power.len()));
        let is_unit = card.types.contains(&CardType::Unit);
        let mut profile = Self {
            energy: bounded(energy.try_into().unwrap_or(i32::MAX)),
            power: bounded(power.try_into().unwrap_or(i32::MAX)),
            might: bounded(card.might.or(card.bonus).unwrap_or(0)),
            is_unit,
            is_permanent: is_unit || card.types.contains(&CardType::Gear),
            ..Self::default()
        };
        Reader::PLAIN.abilities(&card.abilities, &mut profile);
        if !profile.is_permanent {
            let lasting = std::mem::take(&mut profile.lasting);
            profile.once.add(&lasting, 1);
        }
        profile
    }

    /// Whether it can be played from a hand in a showdown.
    pub fn is_quick(&self) -> bool {
        self.once[Trait::Action] + self.once[Trait::Reaction] > 0
    }

    /// About how much Might it swings a combat by.
    pub fn swing(&self) -> i32 {
        let once = &self.once;
        let other = once[Trait::Grant] + once[Trait::Move] + once[Trait::Token] + once[Trait::Delayed];
        let own = if self.is_permanent { self.might } else { 0 };
        (once.harm() + once[Trait::Pump] + once[Trait::Buff] / 2 + other + own).min(LARGEST_AMOUNT)
    }

    /// Whether what it chooses is more likely meant to be an enemy.
    pub fn is_hostile(&self) -> bool {
        self.once.harm() + self.lasting.harm() > self.once.help() + self.lasting.help()
    }
}

/// What an ability is nested in.
#[derive(Clone, Copy)]
struct Reader {
    weight: i32,
    /// The value of the keyword.
    value: i32,
    /// `Assault` or `Shield`, under a condition of attacking or defending.
    role: Option<Trait>,
}

impl Reader {
    const PLAIN: Self = Self { weight: 2, value: 0, role: None };

    fn under(self, condition: &Condition) -> Self {
        let role = match condition {
            Condition::Is { subject: Selector::This, filters } => match filters[..] {
                [Filter::Status { status: Status::Attacking }] => Some(Trait::Assault),
                [Filter::Status { status: Status::Defending }] => Some(Trait::Shield),
                _ => None,
            },
            _ => None,
        };
        if role.is_some() { Self { role, ..self } } else { Self { weight: 1, ..self } }
    }

    fn amount(self, amount: &Amount) -> i32 {
        match amount {
            Amount::Number { value } => *value,
            Amount::Parameter => self.value,
            _ => USUAL_AMOUNT,
        }
        .clamp(0, LARGEST_AMOUNT)
    }

    fn abilities(self, abilities: &[Ability], profile: &mut Profile) {
        for ability in abilities {
            self.ability(ability, profile);
            match ability {
                Ability::Keyword { value, expansion, .. } => {
                    Self { value: value.as_ref().map_or(0, |it| self.amount(it)), ..self }
                        .abilities(expansion, profile);
                }
                Ability::While { condition, abilities, .. } => self.under(condition).abilities(abilities, profile),
                _ => {}
            }
        }
    }

    /// One ability, without those that it holds.
    fn ability(self, ability: &Ability, profile: &mut Profile) {
        let Profile { once, lasting, .. } = profile;
        match ability {
            Ability::Keyword { rule: Some(rule), .. } => match rule {
                KeywordRule::Action => once[Trait::Action] += self.weight,
                KeywordRule::Reaction => once[Trait::Reaction] += self.weight,
                KeywordRule::Hidden => once[Trait::Hidden] += self.weight,
                KeywordRule::Ganking => lasting[Trait::Ganking] += self.weight,
                KeywordRule::Deflect => lasting[Trait::Deflect] += self.weight,
                _ => {}
            },
            Ability::Instructions { effect } => self.effect(effect, once),
            Ability::Triggered { trigger } => self.trigger(trigger, profile),
            // Equipment is judged by its bonus, and by what it gives once it is worn.
            Ability::Activated { activation } if matches!(activation.effect, Effect::Attach { .. }) => {}
            Ability::Activated { activation } if activation.cost.steps.iter().any(is_own_end) => {
                lasting[Trait::Expendable] += self.weight;
                Self { weight: 1, ..self }.effect(&activation.effect, lasting);
            }
            Ability::Activated { activation } => {
                lasting[Trait::Activated] += self.weight;
                self.effect(&activation.effect, lasting);
            }
            Ability::Replacement { replacement } if replacement.events.iter().all(is_own_arrival) => {
                once[Trait::Replacement] += self.weight;
            }
            Ability::Replacement { .. } => lasting[Trait::Replacement] += self.weight,
            Ability::Passive { rule } => self.rule(rule, profile),
            Ability::Keyword { .. } | Ability::While { .. } => {}
        }
    }

    fn trigger(self, trigger: &Trigger, Profile { once, lasting, .. }: &mut Profile) {
        let reader =
            if trigger.condition.is_some() || trigger.cost.is_some() { Self { weight: 1, ..self } } else { self };
        if trigger.events.iter().any(is_own_arrival) {
            reader.effect(&trigger.effect, once);
        }
        let Some(event) = trigger.events.iter().find(|event| !is_own_arrival(event)) else { return };
        let kind = match event.action {
            Action::Attack | Action::Defend | Action::WinCombat | Action::Move => Trait::OnFight,
            Action::Conquer | Action::Hold | Action::Score => Trait::OnScore,
            Action::Kill if event.subject == Some(Selector::This) => Trait::OnDeath,
            Action::Start { .. } | Action::End { .. } => Trait::OnTime,
            _ => Trait::OnOther,
        };
        if is_own_end(&trigger.effect) {
            lasting[if kind == Trait::OnTime { Trait::Fleeting } else { Trait::Drawback }] += reader.weight;
        } else {
            lasting[kind] += reader.weight;
            reader.effect(&trigger.effect, lasting);
        }
    }

    fn rule(self, rule: &Rule, Profile { once, lasting, is_replayable, .. }: &mut Profile) {
        let (traits, kind) = match rule {
            Rule::Modify { subject, changes, .. } if **subject == Selector::This => match (self.role, &changes[..]) {
                (Some(role), [Change::Increase { by, .. }]) => {
                    return lasting[role] += self.amount(by) * self.weight / Self::PLAIN.weight;
                }
                _ => (lasting, Trait::Boost),
            },
            Rule::Modify { .. } | Rule::Bonus { .. } => (lasting, Trait::Aura),
            Rule::Cost { of, .. } if **of == Selector::This => (once, Trait::Discount),
            Rule::Cost { .. } => (lasting, Trait::Discount),
            Rule::Forbid { event } if is_own_arrival(event) => (once, Trait::Drawback),
            Rule::Forbid { event } if event.subject == Some(Selector::This) && event.by.is_none() => {
                (lasting, Trait::Drawback)
            }
            Rule::Forbid { .. } | Rule::Toll { .. } => (lasting, Trait::Forbid),
            Rule::Permit { event, .. } if is_own_arrival(event) => {
                *is_replayable |= event.from == Some(Filter::In { zone: Zone::Trash });
                (once, Trait::Permit)
            }
            Rule::Permit { .. } => (lasting, Trait::Permit),
            Rule::Assign { .. } => (lasting, Trait::Assign),
            Rule::AdditionalCost { of, .. } if **of != Selector::This => (lasting, Trait::OtherRule),
            Rule::AdditionalCost { .. } | Rule::Repeat { .. } | Rule::ShowOff { .. } => (once, Trait::AdditionalCost),
            Rule::Copies { .. } | Rule::Legends { .. } => return,
            _ => (lasting, Trait::OtherRule),
        };
        traits[kind] += self.weight;
    }

    fn effect(self, effect: &Effect, traits: &mut Traits) {
        effect.walk(&mut |node| {
            let found = match node {
                Node::Effect(effect) => self.kind_of(effect),
                Node::Change(Change::Increase { by, .. }) => Some((Trait::Pump, self.amount(by))),
                Node::Change(Change::Decrease { by, .. }) => Some((Trait::Weaken, self.amount(by))),
                Node::Change(Change::Control { .. }) => Some((Trait::Removal, 2 * self.weight)),
                Node::Change(Change::Gain { abilities }) if abilities.contains_node(is_doom) => {
                    Some((Trait::Removal, self.weight))
                }
                Node::Change(_) => Some((Trait::Grant, self.weight)),
                _ => return Next::Skip,
            };
            found.into_iter().for_each(|(kind, count)| traits[kind] += count);
            Next::Descend
        });
    }

    fn kind_of(self, effect: &Effect) -> Option<(Trait, i32)> {
        let times = |count: &Amount| self.weight * self.amount(count);
        let kind = match effect {
            Effect::Perform { action, objects } => match (action, &**objects) {
                (Action::Draw, Selector::Top { count, .. }) => return Some((Trait::Draw, times(count))),
                (Action::Draw, _) => Trait::Draw,
                (Action::Kill | Action::Banish, Selector::This) => return None,
                (Action::Kill | Action::Banish, _) => Trait::Removal,
                (Action::Look | Action::Reveal, _) => Trait::Select,
                (Action::Stun | Action::Exhaust, _) => Trait::Stun,
                (Action::Ready, _) => Trait::Ready,
                (Action::Buff | Action::Empower, _) => Trait::Buff,
                (Action::Recall, _) => Trait::Move,
                (Action::Discard, _) => Trait::Discard,
                _ => return None,
            },
            Effect::Deal { amount, .. } | Effect::Split { amount, .. } => {
                return Some((Trait::Damage, self.amount(amount)));
            }
            Effect::PlayToken { count, .. } => return Some((Trait::Token, times(count))),
            Effect::Channel { count, .. } => return Some((Trait::Channel, times(count))),
            Effect::Put { cards, .. } if is_from_trash(cards) => Trait::Recur,
            Effect::Put { .. } | Effect::BanishUntil { .. } => Trait::Removal,
            Effect::Predict { .. } | Effect::Search { .. } => Trait::Select,
            Effect::Create { .. } => Trait::Token,
            Effect::Add { .. } => Trait::Add,
            Effect::Move { .. } => Trait::Move,
            Effect::Swap { .. } | Effect::Attach { .. } | Effect::Equip { .. } => Trait::Grant,
            Effect::Counter { .. } | Effect::Rechoose { .. } => Trait::Counter,
            Effect::Play { .. } => Trait::Recur,
            Effect::Gain { meter: Meter::Points, .. } | Effect::ExtraTurn | Effect::WinGame => Trait::Points,
            Effect::Gain { meter: Meter::Xp, .. } => Trait::Xp,
            Effect::PutCounters { .. } | Effect::DoubleCounters { .. } | Effect::Become { .. } => Trait::Mark,
            Effect::Establish { .. } => Trait::Delayed,
            _ => return None,
        };
        Some((kind, self.weight))
    }
}

pub(super) fn is_own_arrival(event: &EventPattern) -> bool {
    matches!(event.action, Action::Play | Action::Enter) && event.subject == Some(Selector::This)
}

pub(super) fn is_own_end(effect: &Effect) -> bool {
    matches!(effect, Effect::Perform { action: Action::Kill | Action::Banish | Action::Recycle, objects } if **objects == Selector::This)
}

/// A trigger that ends the card that has it.
fn is_doom(node: Node<'_>) -> bool {
    matches!(node, Node::Ability(Ability::Triggered { trigger }) if is_own_end(&trigger.effect))
}

fn is_from_trash(cards: &Selector) -> bool {
    let query = match cards {
        Selector::Chosen { choice } => &choice.query,
        Selector::All { query } => query,
        _ => return *cards == Selector::This,
    };
    matches!(&query.among, rift_ir::Range::Zones { zones } if zones.contains(&Zone::Trash))
}
