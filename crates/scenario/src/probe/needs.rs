//! What an ability mentions, and so what a board for it might need.

use rift_engine::Part;
use rift_ir::{
    Ability, Action, Amount, Card, Condition, Effect, EventPattern, Filter, KeywordRule, Link, MarkPattern, Meter,
    Name, Next, Node, Query, Range, Rule, Selector, Stat, Status, Walk, WhichCounters, Zone,
};

use crate::Catalog;
use crate::coverage::{self, NodeSet};
use crate::script::State;

#[derive(Clone, Debug, Default)]
pub(super) struct Needs {
    /// The kinds of object that it speaks of.
    pub queries: Vec<Query>,
    /// The kinds of card that it wants to see played.
    pub played: Vec<Query>,
    /// The things that it wants to see happen.
    pub actions: Vec<Action>,
    pub states: Vec<State>,
    pub stats: Vec<Stat>,
    pub zones: Vec<Zone>,
    pub keywords: Vec<Name>,
    /// The rules of the game that its keywords carry.
    pub rules: Vec<KeywordRule>,
    /// The triggers of other cards that it speaks of.
    pub triggers: Vec<Action>,
    pub tags: Vec<Name>,
    pub numbers: Vec<i32>,
    pub marks: Vec<rift_ir::MarkDefinition>,
    pub speaks_of_players: bool,
    pub speaks_of_names: bool,
    /// Whether it is on the card's back face.
    pub is_of_back: bool,
    /// Whether it speaks of enemies at the location of something else, where none stay between combats.
    pub wants_enemies_near: bool,
    /// Whether it matters that channeling can fail.
    pub counts_channeling: bool,
    /// Whether what it does is left to chance.
    pub gambles: bool,
}

impl Needs {
    /// The needs of the whole card, and twice those of each ability that has a node left.
    pub(super) fn of_nodes(card: &Card, catalog: &Catalog, left: &NodeSet) -> Vec<Self> {
        let nodes = coverage::nodes(card, catalog);
        let is_left = |node: Node| {
            left.iter().any(|&index| match (nodes[index], node) {
                (Part::Effect(wanted), Node::Effect(effect)) => std::ptr::eq(wanted, effect),
                (Part::Ability(wanted), Node::Ability(ability)) => std::ptr::eq(wanted, ability),
                _ => false,
            })
        };
        let of_face = |(index, face): (usize, &Card)| -> Vec<_> {
            let unfinished = face.abilities.iter().chain(&face.effect).filter(|ability| ability.contains_node(is_left));
            unfinished
                .flat_map(|ability| vec![Self { is_of_back: index > 0, ..Self::of(ability, catalog) }; 2])
                .collect()
        };
        card.faces().enumerate().flat_map(of_face).chain([Self::of(card, catalog)]).collect()
    }

    fn of(part: &impl Walk, catalog: &Catalog) -> Self {
        let marks = catalog.marks_behind(part);
        let mut needs = Self { marks: marks.iter().copied().cloned().collect(), ..Self::default() };
        needs.gather(part);
        marks.iter().flat_map(|mark| mark.texts()).for_each(|text| needs.gather(&text.condition));
        needs
    }

    fn gather(&mut self, part: &impl Walk) {
        part.walk(&mut |node| {
            self.note(node);
            // A state is arranged as a whole, whatever it is spelled out of.
            if matches!(node, Node::Filter(filter) if state_of(filter).is_some()) { Next::Skip } else { Next::Descend }
        });
    }

    fn note(&mut self, node: Node<'_>) {
        self.states.extend(takes_buffs(node).then_some(State::Buffed));
        match node {
            Node::Selector(Selector::All { query }) => self.note_query(query),
            Node::Choice(choice) => {
                self.gambles |= choice.is_random;
                self.note_query(&choice.query);
            }
            Node::Selector(Selector::Next { query, .. }) => self.played.push(query.clone()),
            Node::Selector(Selector::TopUntil { filters, .. }) => self.queries.push(query(Zone::Deck, filters)),
            Node::Selector(Selector::Top { deck, .. }) => self.zones.push(*deck),
            Node::Condition(Condition::Is { filters, .. }) => {
                self.queries.push(Query { among: Range::Anywhere, filters: filters.clone() });
            }
            // A board with one of them shows the difference.
            Node::Condition(Condition::Exists { .. } | Condition::Happened { .. }) => self.numbers.push(1),
            Node::Condition(Condition::During { time }) => self.actions.push(Action::Start { period: time.period }),
            Node::EventPattern(pattern) => self.note_pattern(pattern),
            Node::Filter(filter) => self.note_filter(filter),
            Node::Amount(amount) => self.note_amount(amount),
            Node::Rule(rule) => self.note_rule(rule),
            Node::Effect(effect) => self.note_effect(effect),
            Node::Ability(Ability::Keyword { name, rule, .. }) => {
                self.keywords.push(*name);
                self.rules.extend(rule);
            }
            Node::Ability(Ability::Triggered { trigger }) => self.zones.extend(trigger.zone),
            Node::Ability(Ability::Activated { activation }) => self.zones.extend(activation.zone),
            Node::Ability(Ability::Replacement { replacement }) => self.zones.extend(replacement.zone),
            _ => {}
        }
    }

    fn note_query(&mut self, found: &Query) {
        let is_near = |filter: &Filter| {
            matches!(filter, Filter::Has { link: Link::Location, one_of: Selector::Of { .. } | Selector::Bound { .. } })
        };
        self.wants_enemies_near |= found.filters.contains(&Filter::Enemy) && found.filters.iter().any(is_near);
        match &found.among {
            Range::Players => self.speaks_of_players = true,
            Range::Locations => {}
            Range::Buffs => self.states.push(State::Buffed),
            _ => self.queries.push(found.clone()),
        }
    }

    fn note_pattern(&mut self, pattern: &EventPattern) {
        self.actions.push(pattern.action);
        self.actions.extend(pattern.during.as_ref().map(|time| Action::Start { period: time.period }));
        if let Some(rift_ir::Occurrence::Nth { n, .. }) = pattern.occurrence {
            self.numbers.push(n.cast_signed());
        }
        if let Some(Filter::Not { .. }) = pattern.from {
            self.zones.extend([Zone::Trash, Zone::ChampionZone]);
        }
        match pattern.action {
            Action::Play | Action::Enter | Action::Hide => self.note_played(pattern.subject.as_ref()),
            Action::Discard => self.zones.push(Zone::Hand),
            Action::Draw | Action::Burn | Action::Reveal | Action::Look => self.zones.push(Zone::Deck),
            Action::Recycle | Action::Banish => self.zones.push(Zone::Trash),
            Action::Flip | Action::Roll => self.gambles = true,
            Action::Tie => self.states.push(State::Stunned),
            Action::Mark | Action::Unmark { .. } if pattern.mark.is_some_and(|it| it.name().is_some()) => {
                if let Some(MarkPattern::Counters { which: WhichCounters::Nth { n }, .. }) = pattern.mark {
                    self.numbers.push(n.cast_signed() - 1);
                }
            }
            Action::Mark => self.actions.push(Action::Buff),
            Action::Unmark { .. } => {
                self.actions.push(Action::SpendBuff);
                self.states.push(State::Buffed);
            }
            Action::SpendBuff => self.states.push(State::Buffed),
            Action::SPEND_XP => self.stats.push(Stat::Xp),
            Action::LOSE_POINTS | Action::WinGame => self.stats.push(Stat::Points),
            action => self.states.extend(state_changed_by(action)),
        }
    }

    fn note_played(&mut self, cards: Option<&Selector>) {
        let Some(cards) = cards else { return self.played.push(query(Zone::Hand, &[])) };
        cards.walk(&mut |node| {
            let Node::Selector(Selector::All { query }) = node else { return Next::Descend };
            self.played.push(query.clone());
            Next::Skip
        });
    }

    fn note_filter(&mut self, filter: &Filter) {
        match filter {
            _ if let Some(state) = state_of(filter) => self.states.push(state),
            Filter::Status { status: Status::InCombat | Status::InShowdown | Status::OneOnOne } => {
                self.states.push(State::Attacking)
            }
            Filter::Occupied => self.queries.push(query(Zone::Board, &[Filter::Type { is: rift_ir::CardType::Unit }])),
            Filter::Stat { stat, .. } => self.stats.push(*stat),
            Filter::In { zone } => self.zones.push(*zone),
            // It may be negated.
            Filter::PlayedFrom { zone } => self.zones.extend([*zone, Zone::Trash, Zone::ChampionZone]),
            Filter::Triggered { action, .. } => self.note_trigger(*action),
            Filter::Keyword { name } => self.keywords.push(*name),
            Filter::Name { .. } | Filter::Same { aspect: rift_ir::Aspect::Name, .. } => self.speaks_of_names = true,
            Filter::Tag { tag } => self.tags.push(*tag),
            Filter::Ability | Filter::Activated => self.actions.push(Action::Use),
            Filter::Has { link: Link::Target, .. } => self.actions.push(Action::Choose),
            Filter::Has { link: Link::Host, .. } => self.states.push(State::Equipped),
            _ => {}
        }
    }

    fn note_trigger(&mut self, action: Action) {
        self.triggers.push(action);
        self.actions.push(action);
    }

    fn note_amount(&mut self, amount: &Amount) {
        match amount {
            Amount::Number { value } => self.numbers.push(*value),
            Amount::Of { stat, .. } | Amount::Highest { stat, .. } | Amount::Lowest { stat, .. } => {
                self.stats.push(*stat)
            }
            Amount::Variety { only, .. } => self.tags.extend(only),
            Amount::VictoryScore => self.stats.push(Stat::Points),
            _ => {}
        }
    }

    fn note_rule(&mut self, rule: &Rule) {
        match rule {
            Rule::Cost { of, component, .. } => {
                self.note_played(Some(of));
                match component {
                    Some(rift_ir::Component::Keyword { name }) => self.keywords.push(*name),
                    Some(rift_ir::Component::OptionalCosts) => self.keywords.push("Accelerate".into()),
                    None => {}
                }
            }
            Rule::AdditionalCost { of, .. } => self.note_played(Some(of)),
            Rule::Modify { subject, .. } => self.note_played(Some(subject)),
            Rule::AlsoTriggers { effects, also, .. } => {
                [*effects, *also].into_iter().for_each(|it| self.note_trigger(it))
            }
            Rule::Bonus { event, .. } if event.action == Action::Trigger => self.note_trigger(Action::Kill),
            Rule::Assign { .. } => self.actions.push(Action::Attack),
            Rule::Lethal { .. } => self.actions.push(Action::Deal),
            Rule::Ignore { keyword, .. } => self.keywords.push(*keyword),
            Rule::Raise { limit, .. } => self.actions.push(match limit {
                rift_ir::Limit::VictoryScore => Action::WinGame,
                rift_ir::Limit::Facedown => Action::Hide,
                rift_ir::Limit::Buffs => Action::Buff,
                rift_ir::Limit::Empowered => Action::Empower,
            }),
            _ => {}
        }
    }

    /// An instruction does nothing unless its object is in a state that it can change.
    fn note_effect(&mut self, effect: &Effect) {
        match effect {
            Effect::Perform { action, .. } => self.states.extend(state_changed_by(*action)),
            Effect::Record { effect, .. } if matches!(**effect, Effect::Channel { .. }) => {
                self.counts_channeling = true
            }
            Effect::Lose { meter: Meter::Xp, .. } => self.stats.push(Stat::Xp),
            Effect::Lose { meter: Meter::Points, .. } => self.stats.push(Stat::Points),
            Effect::Flip { .. } | Effect::FlipUntilTails | Effect::Roll { .. } | Effect::AtRandom { .. } => {
                self.gambles = true
            }
            Effect::BanishUntil { .. } => self.actions.push(Action::Kill),
            Effect::Search { among, find, .. } if let Selector::All { query: searched } = &**among => {
                _ = find.contains_node(|node| {
                    let Node::Choice(choice) = node else { return false };
                    self.queries.push(Query {
                        among: searched.among.clone(),
                        filters: [&searched.filters[..], &choice.query.filters].concat(),
                    });
                    true
                });
            }
            Effect::Trigger { effects, .. } => self.triggers.push(*effects),
            Effect::Name { options, .. } => self.tags.extend(options),
            _ => {}
        }
    }

    pub(super) fn has_keyword(&self, rule: KeywordRule) -> bool {
        self.rules.contains(&rule)
    }

    /// Whether it waits for a turn or a phase to begin or end.
    pub(super) fn waits(&self) -> bool {
        self.actions.iter().any(|action| {
            matches!(action, Action::Start { .. } | Action::End { .. } | Action::Hold | Action::Score | Action::Channel)
        })
    }

    /// Whether it has to do with showdowns, combat or movement.
    pub(super) fn fights(&self) -> bool {
        use Action::*;
        let is_fight =
            |action: &Action| matches!(action, Attack | Defend | Conquer | Score | WinCombat | LoseCombat | Tie | Move);
        let is_fighting = |state: &State| matches!(state, State::Attacking | State::Defending);
        self.actions.iter().any(is_fight)
            || self.states.iter().any(is_fighting)
            || self.has_keyword(KeywordRule::Action)
            || self.has_keyword(KeywordRule::Ganking)
    }
}

/// Whether it speaks of counters in a way that a buff would answer to.
fn takes_buffs(node: Node<'_>) -> bool {
    match node {
        Node::Effect(Effect::TakeCounters { of, .. } | Effect::DoubleCounters { of, .. })
        | Node::Filter(Filter::Stat { stat: Stat::Counters { of }, .. })
        | Node::Amount(Amount::Of { stat: Stat::Counters { of }, .. }) => of.name().is_none(),
        _ => false,
    }
}

/// The state that an object must be in for an action to change it.
fn state_changed_by(action: Action) -> Option<State> {
    Some(match action {
        Action::Ready => State::Exhausted,
        Action::Heal => State::Damaged,
        Action::Disempower => State::Empowered,
        Action::Detach => State::Equipped,
        _ => return None,
    })
}

/// The state that a filter tests, if tests have a word for it.
pub(super) fn state_of(filter: &Filter) -> Option<State> {
    Some(match filter {
        Filter::Status { status: Status::Ready } => State::Ready,
        Filter::Status { status: Status::Exhausted } => State::Exhausted,
        Filter::Status { status: Status::Stunned } => State::Stunned,
        Filter::Status { status: Status::Empowered } => State::Empowered,
        Filter::Status { status: Status::Transformed } => State::Transformed,
        Filter::Status { status: Status::Attacking } => State::Attacking,
        Filter::Status { status: Status::Defending } => State::Defending,
        Filter::Status { status: Status::Equipped } => State::Equipped,
        _ if *filter == Filter::MIGHTY => State::Mighty,
        _ if *filter == Filter::BUFFED => State::Buffed,
        _ if *filter == Filter::DAMAGED => State::Damaged,
        Filter::Attached => State::Attached,
        _ => return None,
    })
}

fn query(zone: Zone, filters: &[Filter]) -> Query {
    Query { among: Range::Zones { zones: vec![zone] }, filters: filters.to_vec() }
}
