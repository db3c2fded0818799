//! A list of abilities, flattened and classified.

use bitflags::bitflags;
use rift_ir::{
    Ability, Action, Activation, Amount, Change, Condition, Effect, EventPattern, Instances, Next, Node, Replacement,
    Rule, Selector, Trigger, Walk, Zone,
};

use super::zones::Zones;
use super::{Actions, CostPlan, Index, Planned, Reads, plan};
use crate::KeywordId;
use crate::fast_path::hints::{self, Hints};
use crate::fast_path::{BoardQuery, locality};
use crate::keywords::CostedKeyword;
use crate::keywords::Keywords;

#[derive(Debug, Default)]
pub(crate) struct Program<'l> {
    pub leaves: Vec<Leaf<'l>>,
    /// The keywords that are always characteristics of it, active or not (722.1).
    pub keywords: Keywords,
    /// The classes of its abilities that are about playing the card itself, keyword expansions included.
    pub own: Class,
    /// The actions that its triggers and replacements watch for happening to the card itself.
    pub watches_self: Actions,
    /// Whether one of those is a replacement that is not about playing it.
    pub replaces_self: bool,
    /// Whether an ability works from a zone off the board.
    pub zoned: bool,
    /// Whether it stays out of the first two layers, but for having keywords.
    pub grants_nothing: bool,
    /// Whether, as a spell, it has a passive that applies while it is on the chain.
    pub active_on_chain: bool,
    /// The least Energy that its own text lets it be played for from an unusual zone.
    pub least_energy_elsewhere: i32,
    /// Whether its own text can keep it from being played for its cost.
    pub may_hinder: bool,
    /// Whether its own text can let it be played from a hand for less than its cost.
    pub may_cheapen: bool,
}

/// Tells the abilities of a library apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LeafId(pub(super) u32);

/// One ability, with the conditions that it was nested in.
#[derive(Debug)]
pub(crate) struct Leaf<'l> {
    pub id: LeafId,
    pub kind: Kind<'l>,
    /// The keyword and conditions around it, then the ability.
    pub nodes: Vec<&'l Ability>,
    /// It is active while each condition has the given truth.
    pub gates: Vec<(&'l Condition, bool)>,
    /// The keyword that it is a part of.
    pub keyword: Option<KeywordId>,
    /// The keywords around it that have a cost. `Condition::Paid` means that of the last.
    pub paid_with: Vec<CostedKeyword>,
    pub class: Class,
    pub hints: Hints,
    pub actions: Actions,
    /// Whether it is about playing the card that has it, and so applies wherever that card is played from (366).
    pub own: bool,
    /// Where it works, if not just on the board.
    pub zones: Zones,
    pub reads: Reads,
    /// What a passive modifies, if that is found on the board.
    pub subjects: Option<BoardQuery<'l>>,
    pub round: super::Round,
    /// Whether it changes a cost by something that is chosen while playing.
    pub reads_picks: bool,
    /// Whether it gives its own card a keyword about being played, and so applies off the board too (806.4).
    pub grants_own_play: bool,
    /// Whether it is an additional cost that gives the card abilities.
    pub grants_if_paid: bool,
    /// The modes and targets that are chosen at finalization.
    pub plan: Vec<Planned<'l>>,
    pub cost: CostPlan<'l>,
    pub riders: Vec<Leaf<'l>>,
}

#[derive(Debug)]
pub(crate) enum Kind<'l> {
    Keyword { id: KeywordId, value: Option<&'l Amount>, instances: Instances, expansion: Vec<Leaf<'l>> },
    Instructions(&'l Effect),
    Trigger(&'l Trigger),
    Activation(&'l Activation),
    Replacement(&'l Replacement),
    Rule(&'l Rule),
}

bitflags! {
    /// When an ability matters.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Class: u32 {
        const KEYWORD = 1;
        const INSTRUCTIONS = 1 << 1;
        const TRIGGER = 1 << 2;
        const ACTIVATION = 1 << 3;
        /// An ability that adds resources, and so resolves at once (430.2).
        const ADDS = 1 << 4;
        const REPLACEMENT = 1 << 5;
        /// A `Modify` in the first two layers.
        const GRANTS = 1 << 6;
        /// A `Modify` in the arithmetic layer.
        const ARITHMETIC = 1 << 7;
        /// A `Modify` that can give abilities to a card being played.
        const GRANTS_IN_PLAY = 1 << 8;
        const FORBID = 1 << 9;
        const PERMIT = 1 << 10;
        const APPLIED_COST = 1 << 11;
        const COST = 1 << 12;
        /// An additional cost, or Repeat.
        const EXTRA = 1 << 13;
        const BONUS = 1 << 14;
        const ALSO_TRIGGERS = 1 << 16;
        const ASSIGN = 1 << 17;
        const LETHAL = 1 << 18;
        const RAISE = 1 << 19;
        const IGNORE = 1 << 20;
        /// Beside `GRANTS`: it is tried in the round of traits, or among the dependent ones.
        const TRAITS = 1 << 21;
        const DEPENDENT = 1 << 22;
        /// Beside another class: it can let a card be played at more times.
        const TIMING = 1 << 23;
        /// Beside another class: with it, whether a play is legal can depend on that play's choices.
        const HEEDS_CHOICES = 1 << 24;
        /// Beside `GRANTS`: what it grants to one object may depend on others.
        const ENTANGLED = 1 << 25;
        /// Beside `ARITHMETIC`: what it does to one object may depend on others.
        const COUNTING = 1 << 26;
    }
}

impl<'l> Program<'l> {
    pub(super) fn new(abilities: &'l [Ability], index: &mut Index<'l>) -> Self {
        let mut program = Self { leaves: flatten(abilities, &Nesting::default(), index), ..Self::default() };
        (program.least_energy_elsewhere, program.grants_nothing) = (i32::MAX, locality::grants_nothing(abilities));
        for leaf in &program.leaves {
            program.keywords |= leaf.keywords();
            leaf.each(&mut |leaf| {
                program.own |= if leaf.own { leaf.class } else { Class::empty() };
                program.watches_self |= Actions::of_patterns(leaf.events().iter().filter(|event| names_this(event)));
                program.replaces_self |=
                    leaf.class.contains(Class::REPLACEMENT) && !leaf.own && leaf.events().iter().any(names_this);
                let contains = |test: fn(Node) -> bool| leaf.nodes.last().is_some_and(|it| it.contains_node(test));
                let is_gated_keyword = !leaf.gates.is_empty() && leaf.class.contains(Class::KEYWORD);
                if leaf.grants_own_play || (is_gated_keyword && contains(is_about_playing)) {
                    program.own |= Class::GRANTS_IN_PLAY;
                    program.own |= if contains(hints::is_timing) { Class::TIMING } else { Class::empty() };
                }
                program.least_energy_elsewhere = program.least_energy_elsewhere.min(leaf.least_energy());
                program.may_hinder |= (leaf.own || leaf.grants_own_play) && contains(hints::hinders);
                program.zoned |= !leaf.zones.is_empty();
                program.may_cheapen |= leaf.hints.cheapens;
                program.active_on_chain |= !leaf.own && matches!(leaf.kind, Kind::Rule(_) | Kind::Replacement(_));
            });
        }
        if program.own.intersects(Class::COST | Class::GRANTS_IN_PLAY) {
            program.least_energy_elsewhere = 0;
        }
        for ability in abilities {
            ability.walk(&mut |node| match node {
                Node::Condition(Condition::Keyword { name, .. }) => {
                    program.keywords |= index.keyword(*name).into_iter().collect();
                    Next::Skip
                }
                Node::Change(_) => Next::Skip,
                _ => Next::Descend,
            });
        }
        program
    }

    pub fn instructions(&self) -> Option<&Leaf<'l>> {
        self.leaves.iter().find(|leaf| leaf.class.contains(Class::INSTRUCTIONS))
    }
}

/// What an ability is nested in.
#[derive(Clone, Default)]
struct Nesting<'l> {
    nodes: Vec<&'l Ability>,
    gates: Vec<(&'l Condition, bool)>,
    keyword: Option<KeywordId>,
    paid_with: Vec<CostedKeyword>,
}

fn flatten<'l>(abilities: &'l [Ability], outer: &Nesting<'l>, index: &mut Index<'l>) -> Vec<Leaf<'l>> {
    let mut leaves = Vec::new();
    for ability in abilities {
        let mut nesting = outer.clone();
        nesting.nodes.push(ability);
        let kind = match ability {
            Ability::While { condition, abilities, otherwise } => {
                for (branch, truth) in [(abilities, true), (otherwise, false)] {
                    let mut inner = nesting.clone();
                    inner.gates.push((condition, truth));
                    leaves.extend(flatten(branch, &inner, index));
                }
                continue;
            }
            Ability::Keyword { name, value, instances, rule: _, expansion } => {
                let Some(id) = index.keyword(*name) else { continue };
                let own = expansion
                    .contains_node(offers_a_cost)
                    .then(|| CostedKeyword { keyword: id, written: index.next_leaf() });
                let paid_with = outer.paid_with.iter().copied().chain(own).collect();
                let inner = Nesting { nodes: nesting.nodes.clone(), gates: Vec::new(), keyword: Some(id), paid_with };
                let expansion = flatten(expansion, &inner, index);
                Kind::Keyword { id, value: value.as_ref(), instances: *instances, expansion }
            }
            Ability::Instructions { effect } => Kind::Instructions(effect),
            Ability::Triggered { trigger } => Kind::Trigger(trigger),
            Ability::Activated { activation } => Kind::Activation(activation),
            Ability::Replacement { replacement } => Kind::Replacement(replacement),
            Ability::Passive { rule } => Kind::Rule(rule),
        };
        leaves.push(Leaf::new(kind, nesting, index));
    }
    leaves
}

impl<'l> Leaf<'l> {
    pub(super) fn reflexive(trigger: &'l Trigger, index: &mut Index<'l>) -> Self {
        Self::new(Kind::Trigger(trigger), Nesting::default(), index)
    }

    fn new(kind: Kind<'l>, nesting: Nesting<'l>, index: &mut Index<'l>) -> Self {
        let mut leaf = Self {
            id: index.next_leaf(),
            kind,
            reads: nesting.gates.iter().fold(Reads::empty(), |reads, (gate, _)| reads | Reads::of_gate(gate)),
            nodes: nesting.nodes,
            gates: nesting.gates,
            keyword: nesting.keyword,
            paid_with: nesting.paid_with,
            class: Class::empty(),
            hints: Hints::default(),
            actions: Actions::default(),
            own: false,
            subjects: None,
            round: super::Round::Abilities,
            reads_picks: false,
            grants_own_play: false,
            grants_if_paid: false,
            zones: Zones::default(),
            plan: Vec::new(),
            cost: CostPlan::default(),
            riders: Vec::new(),
        };
        leaf.actions = Actions::of_patterns(leaf.events());
        match leaf.kind {
            Kind::Keyword { value, .. } => {
                leaf.class = Class::KEYWORD;
                leaf.reads |= value.map(Reads::of).unwrap_or_default();
            }
            Kind::Instructions(_) => leaf.class = Class::INSTRUCTIONS,
            Kind::Trigger(trigger) => {
                (leaf.class, leaf.zones) = (Class::TRIGGER | adds(&trigger.effect), trigger.zone.into());
                leaf.cost = trigger.cost.as_ref().map(CostPlan::new).unwrap_or_default();
            }
            Kind::Activation(activation) => {
                (leaf.class, leaf.zones) = (Class::ACTIVATION | adds(&activation.effect), activation.zone.into());
                leaf.cost = CostPlan::new(&activation.cost);
                leaf.riders = flatten(&activation.riders, &Nesting::default(), index);
            }
            Kind::Replacement(replacement) => {
                (leaf.class, leaf.zones) = (Class::REPLACEMENT, replacement.zone.into());
                leaf.own = replacement.events.iter().all(is_own_play);
            }
            Kind::Rule(rule) => leaf.classify(rule),
        }
        if leaf.zones.is_empty() && !leaf.own {
            leaf.zones = Zones::described_by(&leaf.gates);
        }
        leaf.round = super::round::round_of(&leaf);
        leaf.plan = leaf.effect().map(plan::of).unwrap_or_default();
        let is_read =
            |var| leaf.plan.iter().any(|it| it.contains_node(|node| matches!(node, Node::Var(read) if *read == var)));
        leaf.cost.choose_amount_early(|var| leaf.class.contains(Class::EXTRA) || is_read(var));
        // An Add ability has its cost paid in the middle of another payment, outside these steps.
        if leaf.class.intersects(Class::ACTIVATION | Class::EXTRA) && !leaf.class.contains(Class::ADDS) {
            leaf.cost.choose_option_early();
        }
        leaf.class |= hints::bearing(&leaf);
        if leaf.class.contains(Class::GRANTS) {
            leaf.class |= leaf.round.class();
            leaf.class |= if locality::is_local(&leaf) { Class::empty() } else { Class::ENTANGLED };
        }
        if leaf.class.contains(Class::ARITHMETIC) && !locality::is_local_arithmetic(&leaf) {
            leaf.class |= Class::COUNTING;
        }
        leaf.hints = Hints::of(&leaf);
        leaf
    }

    fn classify(&mut self, rule: &'l Rule) {
        self.own = match rule {
            Rule::Cost { of, .. } | Rule::AdditionalCost { of, .. } => *of == Selector::This,
            Rule::Repeat { .. } | Rule::ShowOff { .. } => true,
            Rule::Ignore { event, .. } => event.action == Action::Choose && event.with == Some(rift_ir::Objects::THIS),
            _ => self.events().first().is_some_and(is_own_play),
        };
        self.class = match rule {
            Rule::Modify { subject, changes, .. } => {
                self.reads |= Reads::of(rule);
                self.subjects = BoardQuery::of_selector(subject);
                self.grants_own_play = *subject == Selector::This && changes.contains_node(is_about_playing);
                changes.iter().fold(Class::empty(), |class, change| class | layer(change, subject))
            }
            Rule::Forbid { .. } => Class::FORBID,
            Rule::Permit { terms, .. } => {
                if let Some(rift_ir::Pricing::For { cost }) = &terms.pricing {
                    self.cost = CostPlan::new(cost);
                }
                Class::PERMIT
            }
            Rule::Toll { cost, .. } => {
                self.cost = CostPlan::new(cost);
                Class::APPLIED_COST
            }
            Rule::Cost { .. } => {
                let picked = hints::is_picked;
                self.reads_picks =
                    rule.contains_node(picked) || self.gates.iter().any(|(gate, _)| gate.contains_node(picked));
                Class::COST
            }
            Rule::AdditionalCost { cost, .. } | Rule::Repeat { cost } => {
                self.cost = CostPlan::new(cost);
                self.grants_if_paid = matches!(rule, Rule::AdditionalCost { then, .. } if !then.is_empty());
                Class::EXTRA
            }
            Rule::Bonus { .. } => Class::BONUS,
            Rule::AlsoTriggers { .. } => Class::ALSO_TRIGGERS,
            Rule::Assign { .. } => Class::ASSIGN,
            Rule::Lethal { .. } => Class::LETHAL,
            Rule::Raise { .. } => Class::RAISE,
            Rule::Ignore { .. } => Class::IGNORE,
            Rule::ShowOff { what } => {
                self.cost = CostPlan::showing(what.as_deref());
                Class::EXTRA
            }
            Rule::Copies { .. } | Rule::Legends { .. } => Class::empty(),
        };
    }

    /// What it does when it resolves.
    pub fn effect(&self) -> Option<&'l Effect> {
        match self.kind {
            Kind::Instructions(effect) => Some(effect),
            Kind::Trigger(trigger) => Some(&trigger.effect),
            Kind::Activation(activation) => Some(&activation.effect),
            _ => None,
        }
    }

    /// The events that it is about.
    #[inline]
    pub fn events(&self) -> &'l [EventPattern] {
        match self.kind {
            Kind::Trigger(trigger) => &trigger.events,
            Kind::Replacement(replacement) => &replacement.events,
            Kind::Rule(
                Rule::Forbid { event }
                | Rule::Permit { event, .. }
                | Rule::Toll { event, .. }
                | Rule::Bonus { event, .. }
                | Rule::Ignore { event, .. },
            ) => std::slice::from_ref(event),
            _ => &[],
        }
    }

    #[inline]
    pub fn rule(&self) -> Option<&'l Rule> {
        if let Kind::Rule(rule) = self.kind { Some(rule) } else { None }
    }

    #[inline]
    pub fn shows_off(&self) -> bool {
        matches!(self.kind, Kind::Rule(Rule::ShowOff { .. }))
    }

    /// How many times each turn it may be performed.
    pub fn per_turn(&self) -> Option<u32> {
        match self.kind {
            Kind::Trigger(trigger) => trigger.per_turn,
            Kind::Activation(activation) => activation.per_turn,
            Kind::Replacement(replacement) => replacement.per_turn,
            Kind::Rule(Rule::AdditionalCost { per_turn, .. }) => *per_turn,
            Kind::Rule(Rule::Permit { terms, .. }) => terms.per_turn,
            _ => None,
        }
    }

    /// The keyword that this is and those inside it, unless a condition governs it.
    fn keywords(&self) -> Keywords {
        match &self.kind {
            Kind::Keyword { id, expansion, .. } if self.gates.is_empty() => {
                expansion.iter().fold((*id).into(), |set, leaf| set | leaf.keywords())
            }
            _ => Keywords::default(),
        }
    }

    /// Visits this leaf and, if it is a keyword, those of its expansion.
    pub fn each<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        visit(self);
        if let Kind::Keyword { expansion, .. } = &self.kind {
            expansion.iter().for_each(|leaf| leaf.each(visit));
        }
    }
}

fn offers_a_cost(node: Node) -> bool {
    match node {
        Node::Rule(Rule::Permit { terms, .. }) => terms.pricing.is_some(),
        node => matches!(node, Node::Rule(Rule::AdditionalCost { .. } | Rule::Repeat { .. } | Rule::ShowOff { .. })),
    }
}

fn is_about_playing(node: Node) -> bool {
    match node {
        Node::Ability(Ability::Keyword { rule, .. }) => rule.is_some_and(rift_ir::KeywordRule::gives_timing),
        node => matches!(
            node,
            Node::Rule(Rule::Permit { .. } | Rule::AdditionalCost { .. } | Rule::Repeat { .. } | Rule::ShowOff { .. })
        ),
    }
}

pub(crate) fn cheapens(rule: &Rule) -> bool {
    rule.contains_node(|node| match node {
        Node::Rule(Rule::Permit { event, terms }) => terms.pricing.is_some() && hints::is_play_from_hand(event),
        node => matches!(node, Node::Rule(Rule::Cost { .. })),
    })
}

fn adds(effect: &Effect) -> Class {
    let mut class = Class::empty();
    effect.walk(&mut |node| match node {
        Node::Effect(Effect::Establish { .. } | Effect::Reflexive { .. }) | Node::Change(_) => Next::Skip,
        Node::Effect(Effect::Add { .. }) => {
            class = Class::ADDS;
            Next::Skip
        }
        _ => Next::Descend,
    });
    class
}

fn layer(change: &Change, subject: &Selector) -> Class {
    let off_board = || match subject {
        Selector::All { query } => match &query.among {
            rift_ir::Range::Zones { zones } => zones != &[Zone::Board],
            range => *range == rift_ir::Range::Anywhere,
        },
        _ => false,
    };
    match change {
        Change::Increase { .. } | Change::Decrease { .. } | Change::RaiseTo { .. } => Class::ARITHMETIC,
        Change::Gain { .. } if off_board() => Class::GRANTS | Class::GRANTS_IN_PLAY,
        _ => Class::GRANTS,
    }
}

/// Whether a pattern's subject is, or includes, the object that has the ability.
pub(crate) fn names_this(pattern: &EventPattern) -> bool {
    match &pattern.subject {
        Some(Selector::Union { of }) => of.contains(&Selector::This),
        subject => *subject == Some(Selector::This),
    }
}

fn is_own_play(pattern: &EventPattern) -> bool {
    matches!(pattern.action, Action::Play | Action::Enter | Action::Hide) && pattern.subject == Some(Selector::This)
}
