//! Which cards go together: what one card's text asks for, and another card is or does.

use rift_compiler::set::Set;
use rift_ir::{
    Action, Amount, Card, CardType, CounterKind, Effect, Filter, MIGHTY, Meter, Name, Next, Node, Range, Selector,
    Stat, Status, Walk, Zone,
};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Theme {
    Tag(Name),
    Keyword(Name),
    Named(Name),
    Type(CardType),
    /// A counter or a status of the set's own.
    Mark(Name),
    Does(Action),
    Tokens,
    Mighty,
    Xp,
    Trash,
}

#[derive(Debug)]
pub(super) struct Synergy {
    /// Each weighs more, the fewer cards offer it.
    wants: Vec<(Theme, f64)>,
    offers: FxHashSet<Theme>,
}

pub(super) fn of_all(cards: &[&Card], set: &Set) -> Vec<Synergy> {
    let offers: Vec<_> = cards.iter().map(|card| offers(card, set)).collect();
    let mut holders = FxHashMap::<Theme, f64>::default();
    offers.iter().flatten().for_each(|theme| *holders.entry(*theme).or_default() += 1.0);
    let weighed = |theme| Some((theme, (cards.len() as f64 / holders.get(&theme)?).ln()));
    let synergy =
        |(card, offers): (&&Card, _)| Synergy { wants: wants(card).into_iter().filter_map(weighed).collect(), offers };
    cards.iter().zip(offers).map(synergy).collect()
}

impl Synergy {
    /// How well two cards go together. What this one wants counts for more.
    pub(super) fn with(&self, other: &Self) -> f64 {
        self.wants_from(other) + 0.5 * other.wants_from(self)
    }

    pub(super) fn wants_from(&self, other: &Self) -> f64 {
        self.wanted(|theme| other.offers.contains(theme))
    }

    /// How much it wants that none of these offers.
    pub(super) fn unmet_by(&self, others: &[&Self]) -> f64 {
        self.wanted(|theme| others.iter().all(|other| !other.offers.contains(theme)))
    }

    fn wanted(&self, counts: impl Fn(&Theme) -> bool) -> f64 {
        self.wants.iter().filter(|(theme, _)| counts(theme)).map(|(_, weight)| weight).sum()
    }
}

fn wants(card: &Card) -> Vec<Theme> {
    let mut themes = Vec::new();
    card.walk(&mut |node| {
        themes.extend(wanted_by(node).filter(|theme| !themes.contains(theme)));
        // What a card excludes, it does not want.
        if matches!(node, Node::Filter(Filter::Not { .. })) { Next::Skip } else { Next::Descend }
    });
    themes
}

fn wanted_by(node: Node<'_>) -> Option<Theme> {
    let in_trash = |range: &Range| matches!(range, Range::Zones { zones } if zones.contains(&Zone::Trash));
    Some(match node {
        Node::Filter(Filter::Tag { tag }) => Theme::Tag(*tag),
        Node::Filter(Filter::Keyword { name }) => Theme::Keyword(*name),
        Node::Filter(Filter::Name { name }) => Theme::Named(*name),
        Node::Filter(Filter::Type { is: is @ (CardType::Gear | CardType::Spell) }) => Theme::Type(*is),
        Node::Filter(Filter::Marked { status }) => Theme::Mark(*status),
        Node::Filter(Filter::Token) => Theme::Tokens,
        Node::Filter(filter) if *filter == Filter::MIGHTY => Theme::Mighty,
        Node::Filter(Filter::Status { status: Status::Stunned }) => Theme::Does(Action::Stun),
        Node::Filter(Filter::Status { status: Status::Empowered }) => Theme::Does(Action::Empower),
        Node::Filter(Filter::Status { status: Status::Equipped }) => Theme::Does(Action::Attach),
        Node::Filter(Filter::Stat { stat, .. }) | Node::Amount(Amount::Of { stat, .. }) => match stat {
            Stat::Buffs => Theme::Does(Action::Buff),
            Stat::Xp => Theme::Xp,
            Stat::Counters { of } => counters(of),
            _ => return None,
        },
        Node::Effect(Effect::Lose { meter: Meter::Xp, .. }) => Theme::Xp,
        Node::Effect(Effect::TakeCounters { of, .. } | Effect::DoubleCounters { of, .. }) => counters(of),
        Node::Choice(choice) if choice.query.among == Range::Buffs => Theme::Does(Action::Buff),
        Node::Choice(choice) if in_trash(&choice.query.among) => Theme::Trash,
        Node::Selector(Selector::All { query }) if in_trash(&query.among) => Theme::Trash,
        Node::EventPattern(event) => Theme::Does(event.action),
        _ => return None,
    })
}

fn counters(kind: &CounterKind) -> Theme {
    match kind {
        CounterKind::Named { name } => Theme::Mark(*name),
        CounterKind::Any | CounterKind::Buff => Theme::Does(Action::Buff),
    }
}

fn offers(card: &Card, set: &Set) -> FxHashSet<Theme> {
    let mut themes: FxHashSet<_> = what_it_is(card).collect();
    card.walk(&mut |node| {
        let Node::Effect(effect) = node else { return Next::Descend };
        match effect {
            // Nearly every activated ability exhausts its own card.
            Effect::Perform { action: Action::Exhaust, .. } => {}
            Effect::Perform { action: action @ (Action::Discard | Action::Burn), .. } => {
                themes.extend([Theme::Does(*action), Theme::Trash]);
            }
            Effect::PlayToken { token, .. } | Effect::Create { token, .. } => {
                themes.insert(Theme::Tokens);
                themes.extend(set.token(token).and_then(|it| it.card()).into_iter().flat_map(what_it_is));
            }
            Effect::Perform { action, .. } => _ = themes.insert(Theme::Does(*action)),
            Effect::Act { verb, .. } => _ = themes.insert(Theme::Does(Action::Own { verb: *verb })),
            Effect::Move { .. } => _ = themes.insert(Theme::Does(Action::Move)),
            Effect::Attach { .. } | Effect::Equip { .. } => _ = themes.insert(Theme::Does(Action::Attach)),
            Effect::Gain { meter: Meter::Xp, .. } => _ = themes.insert(Theme::Xp),
            Effect::PutCounters { of, .. } => _ = themes.insert(counters(of)),
            Effect::Become { status, .. } => _ = themes.insert(Theme::Mark(*status)),
            _ => {}
        }
        Next::Descend
    });
    themes
}

fn what_it_is(card: &Card) -> impl Iterator<Item = Theme> {
    let keywords = card.abilities.iter().filter_map(|ability| match ability {
        rift_ir::Ability::Keyword { name, .. } => Some(Theme::Keyword(*name)),
        _ => None,
    });
    // A legend's tag is on no card that an ability could find.
    let tags = card.tags.iter().filter(|_| !card.types.contains(&CardType::Legend)).map(|&tag| Theme::Tag(tag));
    let mighty = card.might.is_some_and(|might| might >= MIGHTY).then_some(Theme::Mighty);
    card.types
        .iter()
        .map(|&it| Theme::Type(it))
        .chain(tags)
        .chain(keywords)
        .chain(mighty)
        .chain([Theme::Named(card.name)])
}
