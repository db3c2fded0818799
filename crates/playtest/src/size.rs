//! How much a text does: each effect's amount, times how many things it reaches, at a usual rate in Energy.
//!
//! The rates only put unlike effects on one scale. What that scale is worth is learnt from the costs of other cards.

use rift_ir::{
    Ability, Action, Amount, Card, CardType, Change, CostChange, CostPart, Effect, Filter, Group, Link, Meter, Name,
    Node, Price, Pricing, Query, Range, Relation, Rule, Selector, Var, Walk, Zone,
};
use rustc_hash::FxHashMap;

/// What is counted.
#[derive(Clone, Copy)]
enum Kind {
    Damage,
    Kill,
    Return,
    Control,
    Draw,
    Might,
    TokenMight,
    Channel,
    /// Energy that is not paid for another card.
    Saving,
    /// A card that comes from elsewhere than the hand, at its usual cost.
    Recovery,
    Counter,
    Point,
    Turn,
    /// A stun, a move, a buff, a keyword and the like.
    Slight,
    /// Something of its own player's.
    Sacrifice,
}

/// The Energy for one of each [`Kind`].
const RATES: [f64; 15] = [0.7, 4.5, 2.5, 7.0, 1.5, 0.5, 1.0, 1.5, 1.0, 1.5, 3.0, 4.0, 10.0, 1.0, -1.0];
/// The share that counts of what may not happen, or has a cost of its own.
const PERHAPS: f64 = 0.5;
/// How many things "all" of them are, and how much an amount is that depends on the game, or on a card's Might or cost.
const ALL: f64 = 2.5;
const USUAL_AMOUNT: f64 = 2.0;
const USUAL_STAT: f64 = 4.0;
/// More than this is overkill, in an amount and in a whole text.
const PLENTY: f64 = 10.0;

/// The size of a card's text, in Energy.
#[derive(Debug, Default)]
pub(crate) struct Size {
    /// What playing it does.
    pub once: Parts,
    /// What one use of each of its other abilities does.
    pub lasting: Parts,
    /// What it may take off its own cost.
    pub discount: f64,
}

/// Energy for each [`Kind`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Parts(pub [f64; RATES.len()]);

/// The Might of the token of a name.
pub(crate) type Tokens<'t> = &'t dyn Fn(Name) -> Option<i32>;

impl Size {
    pub(crate) fn of(card: &Card, tokens: Tokens<'_>) -> Self {
        let (mut size, mut reader) = (Self::default(), Reader::new(tokens));
        [&card.abilities, &card.effect].into_iter().for_each(|abilities| reader.abilities(abilities, 1.0, &mut size));
        Self { once: size.once.tapered(), lasting: size.lasting.tapered(), discount: size.discount.min(PLENTY) }
    }
}

/// The size of one effect.
pub(crate) fn of_effect(effect: &Effect, tokens: Tokens<'_>) -> f64 {
    Reader::new(tokens).effect(effect).total().min(PLENTY)
}

impl Parts {
    pub(crate) fn total(&self) -> f64 {
        self.0.iter().sum()
    }

    fn of(kind: Kind, count: f64) -> Self {
        let mut parts = Self::default();
        parts.0[kind as usize] = count * RATES[kind as usize];
        parts
    }

    fn plus(self, other: Self) -> Self {
        Self(std::array::from_fn(|kind| self.0[kind] + other.0[kind]))
    }

    /// However deeply repetitions are nested, it stays finite.
    fn times(self, factor: f64) -> Self {
        Self(self.0.map(|part| (part * factor).clamp(-PLENTY * PLENTY, PLENTY * PLENTY)))
    }

    fn tapered(self) -> Self {
        let share = self.total() / PLENTY;
        if share.abs() < f64::EPSILON { self } else { self.times(share.tanh() / share) }
    }
}

/// What a selector stands for.
#[derive(Clone, Copy)]
struct Reach {
    /// Less than 1 for one thing of a narrow kind.
    count: f64,
    is_own: bool,
    is_on_board: bool,
}

struct Reader<'t> {
    tokens: Tokens<'t>,
    chosen: FxHashMap<Var, Reach>,
    /// What the last banishing from the board counted for, which playing those cards again undoes.
    banished: Option<Parts>,
}

impl<'t> Reader<'t> {
    fn new(tokens: Tokens<'t>) -> Self {
        Self { tokens, chosen: FxHashMap::default(), banished: None }
    }

    fn abilities(&mut self, abilities: &[Ability], share: f64, size: &mut Size) {
        for ability in abilities {
            let (parts, effect, is_sure) = match ability {
                Ability::Instructions { effect } => (&mut size.once, effect, true),
                Ability::Triggered { trigger } => {
                    let is_on_arrival = trigger.events.iter().all(|event| {
                        matches!(event.action, Action::Play | Action::Enter) && event.subject == Some(Selector::This)
                    });
                    let parts = if is_on_arrival { &mut size.once } else { &mut size.lasting };
                    (parts, &trigger.effect, trigger.condition.is_none() && trigger.cost.is_none())
                }
                Ability::Activated { activation } => {
                    (&mut size.lasting, &activation.effect, activation.cost.steps.len() <= 1)
                }
                _ => {
                    self.other_ability(ability, share, size);
                    continue;
                }
            };
            *parts = parts.plus(self.effect(effect).times(if is_sure { share } else { share * PERHAPS }));
        }
    }

    fn other_ability(&mut self, ability: &Ability, share: f64, size: &mut Size) {
        match ability {
            Ability::Keyword { expansion, .. } => self.abilities(expansion, share, size),
            Ability::While { abilities, .. } => self.abilities(abilities, share * PERHAPS, size),
            Ability::Passive { rule: Rule::Cost { of, change, .. } } if **of == Selector::This => {
                if let CostChange::Decrease { price, .. } = &**change {
                    size.discount += PERHAPS * energy(price);
                }
            }
            Ability::Passive { rule: Rule::AdditionalCost { of, optional, then, .. } } if **of == Selector::This => {
                size.once = size.once.plus(Parts::of(Kind::Sacrifice, if *optional { 0.0 } else { USUAL_AMOUNT }));
                self.abilities(then, share * PERHAPS, size);
            }
            _ => {}
        }
    }

    fn effect(&mut self, effect: &Effect) -> Parts {
        let is_dealt_by_a_unit = |node| matches!(node, Node::Effect(Effect::Deal { source: Some(_), .. }));
        match effect {
            // Each side of a fight takes damage, so it is worth less than one of its blows.
            Effect::Together { .. } if effect.contains_node(is_dealt_by_a_unit) => {
                Parts::of(Kind::Damage, USUAL_STAT - 1.0)
            }
            Effect::Sequence { effects } | Effect::Together { effects } => {
                effects.iter().fold(Parts::default(), |sum, effect| sum.plus(self.effect(effect)))
            }
            Effect::If { then, otherwise, .. } => {
                otherwise.iter().fold(self.effect(then), |sum, effect| sum.plus(self.effect(effect))).times(PERHAPS)
            }
            Effect::May { effect }
            | Effect::Record { effect, .. }
            | Effect::OfKeyword { effect, .. }
            | Effect::By { effect, .. }
            | Effect::Search { find: effect, .. } => self.effect(effect),
            Effect::Act { text, .. } => self.effect(&text.effect),
            Effect::Costed { effect, .. } | Effect::Unless { effect, .. } => self.effect(effect).times(PERHAPS),
            Effect::Either { options } | Effect::AtRandom { options } => self.largest(options),
            Effect::Modes { count, modes, .. } => self.largest(modes).times((*count).into()),
            Effect::ForEach { each, var, effect } => {
                let reach = self.reach(each);
                self.chosen.insert(*var, Reach { count: 1.0, ..reach });
                self.effect(effect).times(reach.count)
            }
            Effect::Times { times, effect } => self.effect(effect).times(amount(times)),
            Effect::Reflexive { trigger } => {
                self.effect(&trigger.effect).times(if trigger.events.is_empty() { 1.0 } else { PERHAPS })
            }
            Effect::Establish { abilities, .. } => abilities.iter().fold(Parts::default(), |sum, ability| {
                sum.plus(match ability {
                    Ability::Triggered { trigger } => self.effect(&trigger.effect).times(PERHAPS),
                    _ => Parts::of(Kind::Slight, 1.0),
                })
            }),
            _ => self.instruction(effect),
        }
    }

    fn largest(&mut self, options: &[Effect]) -> Parts {
        options.iter().map(|it| self.effect(it)).max_by(|a, b| a.total().total_cmp(&b.total())).unwrap_or_default()
    }

    /// An effect that holds no others.
    fn instruction(&mut self, effect: &Effect) -> Parts {
        let (kind, count) = match effect {
            Effect::Choose { what } => {
                self.reach(what);
                return Parts::default();
            }
            Effect::Perform { action, objects } => return self.action(*action, objects),
            Effect::Put { cards, .. } => match self.reach(cards) {
                reach if reach.is_on_board => (Kind::Return, reach.of_others()),
                reach => (Kind::Recovery, reach.count),
            },
            Effect::BanishUntil { objects, .. } => (Kind::Return, self.reach(objects).of_others()),
            Effect::Deal { amount: each, to, .. } => (Kind::Damage, amount(each) * self.reach(to).of_others()),
            Effect::Split { amount: all, .. } => (Kind::Damage, amount(all)),
            Effect::Move { units, .. } | Effect::Swap { units, .. } => (Kind::Slight, self.reach(units).count),
            Effect::Predict { count } => (Kind::Slight, amount(count) / 3.0),
            Effect::Channel { count, .. } => (Kind::Channel, amount(count)),
            Effect::Counter { items, .. } => (Kind::Counter, self.reach(items).count),
            Effect::Play { cards, terms, .. } => return self.play(cards, terms.pricing.as_ref()),
            Effect::PlayToken { count, token, .. } => {
                let might = (self.tokens)(*token).unwrap_or(0);
                (Kind::TokenMight, amount(count) * (f64::from(might).clamp(0.0, PLENTY) + 0.5))
            }
            Effect::Give { to, changes, .. } => {
                let change = |change: &Change| match change {
                    Change::Increase { by, .. } | Change::Decrease { by, .. } => Parts::of(Kind::Might, amount(by)),
                    Change::Control { .. } => Parts::of(Kind::Control, 1.0),
                    _ => Parts::of(Kind::Slight, 1.0),
                };
                return changes.iter().map(change).fold(Parts::default(), Parts::plus).times(self.reach(to).count);
            }
            Effect::Gain { meter: Meter::Points, amount: points } => (Kind::Point, amount(points)),
            Effect::ExtraTurn | Effect::WinGame => (Kind::Turn, 1.0),
            _ => return Parts::default(),
        };
        Parts::of(kind, count)
    }

    fn action(&mut self, action: Action, objects: &Selector) -> Parts {
        let reach = self.reach(objects);
        match action {
            Action::Draw => Parts::of(Kind::Draw, reach.count),
            Action::Stun | Action::Ready | Action::Buff | Action::Empower => Parts::of(Kind::Slight, reach.count),
            Action::Discard => Parts::of(Kind::Sacrifice, PERHAPS * reach.count),
            Action::Kill | Action::Banish | Action::Recycle if reach.is_on_board && *objects != Selector::This => {
                let parts = Parts::of(if reach.is_own { Kind::Sacrifice } else { Kind::Kill }, reach.count);
                self.banished = Some(parts).filter(|_| action == Action::Banish);
                parts
            }
            _ => Parts::default(),
        }
    }

    fn play(&mut self, cards: &Selector, pricing: Option<&Pricing>) -> Parts {
        let count = self.reach(cards).count;
        if let Some(banished) = self.banished.take() {
            return Parts::of(Kind::Return, count).plus(banished.times(-1.0));
        }
        let saved = match pricing.filter(|_| *cards != Selector::This) {
            None | Some(Pricing::For { .. } | Pricing::Ignoring { part: CostPart::Power }) => {
                return Parts::of(Kind::Recovery, count);
            }
            Some(Pricing::Decrease { price }) => energy(price),
            Some(Pricing::Ignoring { .. }) => USUAL_STAT,
        };
        Parts::of(Kind::Saving, count * (1.0 + saved))
    }

    fn reach(&mut self, selector: &Selector) -> Reach {
        let one = Reach { count: 1.0, is_own: false, is_on_board: true };
        match selector {
            Selector::This => Reach { is_own: true, ..one },
            Selector::Bound { var } => self.chosen.get(var).copied().unwrap_or(Reach { is_on_board: false, ..one }),
            Selector::Top { count, .. } => Reach { count: amount(count), is_own: true, is_on_board: false },
            Selector::Union { of } => {
                let both = |a: Reach, b: Reach| Reach { count: a.count + b.count, is_own: a.is_own && b.is_own, ..a };
                of.iter().map(|it| self.reach(it)).reduce(both).unwrap_or(one)
            }
            Selector::All { query } => self.among(query, ALL),
            Selector::Chosen { choice } => {
                let (most, is_capped) =
                    (amount(&choice.quantity.amount), choice.group.iter().any(|it| matches!(it, Group::Total { .. })));
                let count = match choice.quantity.relation {
                    _ if is_capped => 1.0,
                    Relation::Exactly => most,
                    Relation::AtMost | Relation::Less => 0.3 + 0.7 * most,
                    Relation::AtLeast | Relation::Greater => USUAL_AMOUNT,
                };
                let reach = self.among(&choice.query, count);
                self.chosen.insert(choice.var, reach);
                reach
            }
            _ => one,
        }
    }

    /// So many of what a query finds, less for each way in which it narrows them.
    fn among(&mut self, query: &Query, count: f64) -> Reach {
        let is_on_board = match &query.among {
            Range::Zones { zones } => zones[..] == [Zone::Board],
            Range::Within { of } => self.reach(of).is_on_board,
            _ => false,
        };
        let (mut reach, mut share) = (Reach { count, is_own: false, is_on_board }, 1.0);
        for filter in &query.filters {
            match filter {
                Filter::Friendly | Filter::Has { link: Link::Controller | Link::Owner, one_of: Selector::You } => {
                    reach.is_own = true;
                }
                Filter::Stat { .. }
                | Filter::Status { .. }
                | Filter::Marked { .. }
                | Filter::Tag { .. }
                | Filter::Domain { .. }
                | Filter::Keyword { .. }
                | Filter::Token => share = 0.6,
                Filter::Type { is: CardType::Gear } => reach.count *= 0.4,
                Filter::Has { link: Link::Location | Link::Battlefield | Link::Target, .. } => reach.count *= 0.8,
                _ => {}
            }
        }
        Reach { count: reach.count * share, ..reach }
    }
}

impl Reach {
    /// Harm to its own player's things is no gain.
    fn of_others(self) -> f64 {
        if self.is_own { 0.0 } else { self.count }
    }
}

fn amount(of: &Amount) -> f64 {
    match of {
        Amount::Number { value } => (*value).into(),
        Amount::Product { factors } => factors.iter().fold(1.0, |product, it| (product * amount(it)).min(PLENTY)),
        Amount::Of { .. } | Amount::Highest { .. } => USUAL_STAT,
        _ => USUAL_AMOUNT,
    }
    .clamp(0.0, PLENTY)
}

pub(crate) fn energy(price: &Price) -> f64 {
    match price {
        Price::Times { resources, times } => (f64::from(resources.energy) * amount(times)).min(PLENTY),
        Price::CostOf { .. } => USUAL_STAT,
        Price::Either { .. } => 1.0,
    }
}

#[cfg(test)]
mod tests {
    use rift_compiler::set::Set;
    use rift_syntax::{Role, Source};

    use super::*;

    #[test]
    fn a_text_is_larger_for_more_of_an_effect_on_more_things_with_fewer_conditions() {
        let ladders: [&[&str]; 3] = [
            &["Deal 2 to a friendly unit.", "Deal 2 to a unit.", "Deal 3 to a unit.", "Deal 3 to all enemy units."],
            &[
                "Kill a friendly unit.",
                "Banish a unit, then its owner plays it, ignoring its cost.",
                "Kill a unit with 3 [M] or less.",
                "Choose a unit. Kill it.",
                "Choose two units. Kill them.",
            ],
            &["If you control a gear, draw 2.", "Draw 2.", "Draw 2. Channel 1 rune."],
        ];
        for texts in ladders {
            let size = |text: &&str| {
                let source = Source::new(
                    "card.rift",
                    format!("card Try\n  type: Spell\n  cost: [1]\n  text: {text}\n").as_str(),
                );
                let set = Set::new(&[(Role::Checked, rift_syntax::parse(&source))]);
                Size::of(set.card("Try").unwrap().card().expect(text), &|_| None).once.total()
            };
            let sizes: Vec<_> = texts.iter().map(size).collect();
            assert!(sizes.is_sorted_by(|a, b| a < b), "{texts:?}: {sizes:?}");
        }
    }
}
