//! What can be told about an ability before any game, so that the engine can rule it out without reading it.
//!
//! Invariant: a hint only ever saves work. Where a wording is not recognised, the hint is the one that rules out nothing.

use bitflags::bitflags;
use rift_ir::{
    Ability, Action, Amount, Component, Condition, CostChange, Effect, EventPattern, Filter, Link, Next, Node, Price,
    Pricing, Rule, Selector, Status, Walk, Zone,
};

use crate::Flags;
use crate::library::{Actions, Ask, Class, Guard, Kind, Leaf, Reads};
use crate::object::type_bit;

/// The classes by which active abilities are found. Each goes on the first shelf that takes all of its own.
pub(crate) const SHELVES: [Class; 8] = [
    Class::KEYWORD,
    Class::TRIGGER,
    Class::ACTIVATION,
    Class::ACTIVATION.union(Class::ADDS),
    Class::ARITHMETIC.union(Class::COUNTING),
    Class::GRANTS.union(Class::TRAITS).union(Class::DEPENDENT).union(Class::ENTANGLED),
    Class::REPLACEMENT,
    Class::all(),
];

#[derive(Debug, Default)]
pub(crate) struct Hints {
    /// Which of [`SHELVES`] it goes on.
    pub shelf: u8,
    pub works_on_board: bool,
    /// A keyword's value, unless that has to be worked out. It is 0 for whatever has none.
    pub value: Option<i32>,
    /// What it adds to the index while it is active.
    pub summary: Summary,
    /// The types that a card must have for this passive to bear on playing it.
    pub subject_types: u8,
    /// The flags that its source must have for it to be active.
    pub source_flags: Flags,
    /// Whether it is a local increase of Might that is active whenever its source has those flags.
    pub is_plain_increase: bool,
    /// Whether all of its events are ones that happen to its source.
    pub is_about_source: bool,
    /// Whether it is a keyword with no other inside it.
    pub is_flat_keyword: bool,
    /// The most Energy that it can add.
    pub most_energy: i32,
    /// Whether its targets and modes depend on nothing that a cost picks off the board.
    pub plan_ignores_cost: bool,
    /// Whether paying an optional cost can change what it chooses.
    pub plans_by_payment: bool,
    /// Whether it, or a part of it, can let its own card be played from a hand for less.
    pub cheapens: bool,
    /// Whether it is an additional cost whose payment can make a play possible.
    pub helps_if_paid: bool,
}

/// What some abilities care about.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Summary {
    pub triggers: Actions,
    pub forbids: Actions,
    /// The actions that a prohibition, an applied cost or a replacement may step into.
    pub intercepts: Actions,
    pub permits: Actions,
    /// What the first two layers read.
    pub grants_read: Reads,
    pub arithmetic_reads: Reads,
    pub on_playing: Bearing,
}

bitflags! {
    /// How other cards' passives can bear on playing a card.
    #[derive(Clone, Copy, Debug, Default)]
    pub(crate) struct Bearing: u32 {
        /// One can make a card in a hand cheaper, or give another way to play it.
        const HELPS = 1;
        /// One can keep a card in a hand from being played for its cost.
        const HINDERS = 1 << 1;
        /// One can give a card a permission of its own.
        const OPENS_ZONES = 1 << 2;
        /// An activated ability has a timing, so it may be an option in a showdown or on a chain.
        const IS_QUICK = 1 << 3;
    }
}

impl std::ops::BitOrAssign<&Self> for Summary {
    #[inline]
    fn bitor_assign(&mut self, other: &Self) {
        self.triggers |= other.triggers;
        self.forbids |= other.forbids;
        self.intercepts |= other.intercepts;
        self.permits |= other.permits;
        self.grants_read |= other.grants_read;
        self.arithmetic_reads |= other.arithmetic_reads;
        self.on_playing |= other.on_playing;
    }
}

impl Hints {
    pub(crate) fn of(leaf: &Leaf) -> Self {
        let subject = match leaf.rule() {
            Some(Rule::Cost { of, .. } | Rule::AdditionalCost { of, .. } | Rule::Modify { subject: of, .. }) => {
                Some(of.selector())
            }
            Some(_) => leaf.events().first().filter(|it| it.action == Action::Play).and_then(|it| it.subject.as_ref()),
            None => None,
        };
        let is_keyword = |leaf: &Leaf| leaf.class.contains(Class::KEYWORD);
        let reads_cost = |node: Node| is_picked(node) || Reads::of_node(node).intersects(Reads::CARDS);
        // A keyword under a condition waits as a passive that grants it.
        let classes =
            leaf.class | if is_keyword(leaf) && !leaf.gates.is_empty() { Class::GRANTS } else { Class::empty() };
        let mut cheapens = false;
        leaf.each(&mut |it| {
            cheapens |= it.grants_own_play || (it.own && it.rule().is_some_and(crate::library::cheapens))
        });
        Self {
            cheapens,
            shelf: SHELVES.iter().take_while(|shelf| !shelf.contains(classes)).count() as u8,
            works_on_board: !leaf.own && (leaf.zones.is_empty() || leaf.zones.has(Zone::Board)),
            value: match leaf.kind {
                Kind::Keyword { value: Some(Amount::Number { value }), .. } => Some(*value),
                Kind::Keyword { value: Some(_), .. } => None,
                _ => Some(0),
            },
            summary: Summary::of(leaf),
            subject_types: if let Some(Selector::All { query }) = subject { required_types(&query.filters) } else { 0 },
            source_flags: leaf.gates.iter().filter(|gate| gate.1).map(|gate| source_flags(gate.0)).collect(),
            is_plain_increase: leaf.class.contains(Class::ARITHMETIC)
                && !leaf.class.contains(Class::COUNTING)
                && leaf.gates.iter().all(|gate| gate.1),
            is_about_source: leaf.events().iter().all(|event| event.subject == Some(Selector::This)),
            is_flat_keyword: matches!(&leaf.kind, Kind::Keyword { expansion, .. } if !expansion.iter().any(is_keyword)),
            most_energy: leaf.effect().filter(|_| leaf.class.contains(Class::ADDS)).map_or(0, most_energy),
            plan_ignores_cost: !leaf.plan.iter().any(|planned| planned.contains_node(reads_cost)),
            plans_by_payment: leaf.plan.iter().any(|planned| planned.contains_node(is_paid)),
            helps_if_paid: matches!(leaf.rule(), Some(Rule::AdditionalCost { then, .. }) if then.contains_node(helps)),
        }
    }
}

impl Summary {
    fn of(leaf: &Leaf) -> Self {
        let actions = |class| if leaf.class.intersects(class) { leaf.actions } else { Actions::default() };
        let reads = |class| if leaf.class.intersects(class) { leaf.reads } else { Reads::empty() };
        let also =
            if let Some(Rule::AlsoTriggers { also, .. }) = leaf.rule() { Some(Actions::of(*also)) } else { None };
        let mut on_playing = Bearing::empty();
        if let Some(rule) = leaf.rule().filter(|_| leaf.events().iter().all(is_play_from_hand)) {
            let permits = |node| matches!(node, Node::Rule(Rule::Permit { .. }));
            on_playing.set(Bearing::HELPS, rule.contains_node(helps));
            on_playing.set(Bearing::HINDERS, rule.contains_node(hinders));
            on_playing
                .set(Bearing::OPENS_ZONES, leaf.class.contains(Class::GRANTS_IN_PLAY) && rule.contains_node(permits));
        }
        on_playing.set(
            Bearing::IS_QUICK,
            matches!(leaf.kind, Kind::Activation(it) if it.speed.is_some()) && !leaf.adds_while_paying(),
        );
        Self {
            triggers: also.unwrap_or(actions(Class::TRIGGER)) | granted_triggers(leaf),
            forbids: actions(Class::FORBID),
            intercepts: actions(Class::FORBID | Class::APPLIED_COST | Class::REPLACEMENT),
            permits: actions(Class::PERMIT),
            grants_read: reads(Class::GRANTS | Class::KEYWORD),
            arithmetic_reads: reads(Class::ARITHMETIC),
            on_playing,
        }
    }
}

/// What the triggers wait for that a passive gives, if an action could be the very thing that makes it give them.
fn granted_triggers(leaf: &Leaf) -> Actions {
    let mut actions = Actions::default();
    let states = Reads::READINESS
        | Reads::POSITION
        | Reads::STATUS
        | Reads::RUNES
        | Reads::CARDS
        | Reads::SCORE
        | Reads::HISTORY;
    if let Some(rule @ Rule::Modify { .. }) = leaf.rule().filter(|_| leaf.reads.intersects(states)) {
        rule.walk(&mut |node| {
            if let Node::Ability(Ability::Triggered { trigger }) = node {
                trigger.events.iter().for_each(|event| actions |= Actions::of(event.action));
            }
            Next::Descend
        });
    }
    actions
}

/// The classes that say how an ability can bear on a play: [`Class::TIMING`] and [`Class::HEEDS_CHOICES`].
pub(crate) fn bearing(leaf: &Leaf) -> Class {
    let reads_choices =
        |rule: &Rule| rule.contains_node(is_chosen) || leaf.gates.iter().any(|it| it.0.contains_node(is_chosen));
    let is_on_play = |event: &EventPattern| matches!(event.action, Action::Play | Action::Use | Action::Choose);
    let heeds = match leaf.rule() {
        Some(Rule::Toll { event, .. }) => is_on_play(event),
        Some(rule @ Rule::Forbid { event }) => is_on_play(event) && reads_choices(rule),
        // Where a unit is played to can give it a timing (822.1.b).
        Some(rule @ Rule::Cost { .. }) => reads_choices(rule) || rule.contains_node(asks_timing),
        Some(rule @ Rule::Modify { .. }) => {
            rule.contains_node(is_timing)
                && (rule.contains_node(is_targets) || leaf.gates.iter().any(|it| it.0.contains_node(is_targets)))
        }
        Some(rule @ Rule::Permit { .. }) => {
            rule.contains_node(is_paid) || leaf.gates.iter().any(|gate| gate.0.contains_node(is_paid))
        }
        Some(_) => false,
        None if leaf.class.contains(Class::ADDS) => {
            leaf.effect().is_some_and(|it| Reads::of(it).contains(Reads::POSITION))
        }
        None => false,
    };
    let gives_timing = leaf.class.intersects(Class::PERMIT | Class::GRANTS_IN_PLAY)
        && leaf.rule().is_some_and(|rule| rule.contains_node(is_timing));
    let mut class = Class::empty();
    class.set(Class::HEEDS_CHOICES, heeds);
    class.set(Class::TIMING, gives_timing);
    class
}

impl Leaf<'_> {
    /// Whether it is a passive that could change the cost of something with these types.
    #[inline]
    pub fn may_change_cost(&self, types: u8, has_extras: bool) -> bool {
        types & self.hints.subject_types == self.hints.subject_types
            && matches!(self.rule(), Some(Rule::Cost { component, .. })
                if has_extras || *component != Some(Component::OptionalCosts))
    }

    /// Whether it is an ability that payments use by themselves, so that it need not be listed.
    #[inline]
    pub fn adds_while_paying(&self) -> bool {
        self.class.contains(Class::ADDS)
            && matches!(self.kind, Kind::Activation(it) if it.speed == Some(rift_ir::Speed::Reaction))
            && self.plan.is_empty()
            && self.cost.choices.is_empty()
    }

    /// The least Energy that this permission lets its card be played for, before any discount.
    pub(crate) fn least_energy(&self) -> i32 {
        let Some(Rule::Permit { terms, .. }) = self.rule() else { return i32::MAX };
        let fixed = |price: &&Price| price.as_fixed().map_or(0, |resources| resources.energy as i32);
        if matches!(terms.pricing, Some(Pricing::For { .. })) { self.cost.prices.iter().map(fixed).sum() } else { 0 }
    }
}

impl crate::library::Planned<'_> {
    /// Whether a node is among those that are read to make this decision.
    pub(crate) fn contains_node(&self, test: impl Fn(Node) -> bool + Copy) -> bool {
        let is_guarded =
            |guard: &Guard| matches!(guard, Guard::Condition(it, _) | Guard::Lacking(it) if it.contains_node(test));
        self.guards.iter().any(is_guarded)
            || match self.ask {
                Ask::Choice { choice, split } => {
                    choice.query.contains_node(test)
                        || choice.quantity.contains_node(test)
                        || choice.group.contains_node(test)
                        || split.is_some_and(|it| {
                            it.amount.contains_node(test) || it.source.is_some_and(|it| it.contains_node(test))
                        })
                }
                Ask::Modes(_) => false,
            }
    }
}

/// The types that whatever passes some filters has.
pub(crate) fn required_types(filters: &[Filter]) -> u8 {
    filters.iter().fold(0, |types, filter| if let Filter::Type { is } = filter { types | type_bit(*is) } else { types })
}

/// Whether a node reads something that is chosen while playing.
pub(crate) fn is_picked(node: Node) -> bool {
    matches!(
        node,
        Node::Selector(Selector::Bound { .. } | Selector::ShownOff { .. }) | Node::Amount(Amount::Bound { .. })
    ) || is_targets(node)
}

/// Whether a node reads what a spell or ability chooses.
pub(crate) fn is_targets(node: Node) -> bool {
    matches!(
        node,
        Node::Filter(Filter::Has { link: Link::Target, .. }) | Node::Selector(Selector::Of { link: Link::Target, .. })
    )
}

pub(crate) fn is_paid(node: Node) -> bool {
    matches!(node, Node::Condition(Condition::Paid { .. }) | Node::Selector(Selector::ShownOff { .. }))
}

/// Whether a node reads a pick, the payment of an optional cost, or a location, which may be that of the play.
pub(crate) fn is_chosen(node: Node) -> bool {
    is_picked(node) || is_paid(node) || Reads::of_node(node).contains(Reads::POSITION)
}

/// Whether a node can let a card be played during a showdown or on a chain.
pub(crate) fn is_timing(node: Node) -> bool {
    match node {
        Node::Ability(Ability::Keyword { rule, .. }) => rule.is_some_and(rift_ir::KeywordRule::gives_timing),
        Node::Rule(Rule::Permit { terms, .. }) => terms.speed.is_some(),
        Node::Change(rift_ir::Change::Borrow { .. } | rift_ir::Change::Copy { .. }) => true,
        _ => false,
    }
}

/// Whether a node can make a play possible. The offer of an optional cost cannot.
fn helps(node: Node) -> bool {
    match node {
        Node::Rule(Rule::Cost { component, .. }) => *component != Some(Component::OptionalCosts) && !hinders(node),
        node => is_timing(node) || matches!(node, Node::Rule(Rule::Permit { .. } | Rule::Ignore { .. })),
    }
}

/// Whether a node can make a play impossible.
pub(crate) fn hinders(node: Node) -> bool {
    match node {
        Node::Rule(Rule::Cost { change, .. }) => matches!(**change, CostChange::Increase { .. }),
        Node::Rule(Rule::AdditionalCost { optional, .. }) => !optional,
        Node::Change(rift_ir::Change::Borrow { .. } | rift_ir::Change::Copy { .. }) => true,
        node => matches!(node, Node::Rule(Rule::Forbid { .. } | Rule::Toll { .. })),
    }
}

pub(crate) fn is_play_from_hand(event: &EventPattern) -> bool {
    matches!(event.action, Action::Play | Action::Choose)
        && !matches!(event.from, Some(Filter::In { zone }) if !matches!(zone, Zone::Hand | Zone::ChampionZone))
}

fn source_flags(gate: &Condition) -> Flags {
    let Condition::Is { subject: Selector::This, filters } = gate else { return Flags::empty() };
    let flag = |filter: &Filter| match filter {
        Filter::Status { status: Status::Attacking } => Flags::ATTACKING,
        Filter::Status { status: Status::Defending } => Flags::DEFENDING,
        _ => Flags::empty(),
    };
    filters.iter().map(flag).collect()
}

fn most_energy(effect: &Effect) -> i32 {
    let mut most = 0i32;
    effect.walk(&mut |node| {
        if let Node::Effect(Effect::Add { price, .. }) = node {
            let fixed = price.as_fixed().and_then(|resources| resources.energy.try_into().ok());
            most = most.saturating_add(fixed.unwrap_or(i32::MAX));
        }
        Next::Descend
    });
    most
}

/// Any keyword that is asked about may be one that gives a timing.
fn asks_timing(node: Node) -> bool {
    matches!(node, Node::Filter(Filter::Keyword { .. }))
}
