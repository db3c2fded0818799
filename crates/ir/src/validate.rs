//! Checks what the types cannot: the sorts and scopes of variables, and that actions are used as their table promises.
//!
//! A variable that is bound in a branch may be read after it, and is empty if the branch was not taken. What a
//! pattern, a `Where`, a loop, a passive or a delayed ability binds for itself is not visible outside it.

use std::fmt;

use crate::{
    Ability, Action, ActionDefinition, Activation, Amount, Binding, Card, CardType, Change, Choice, Cost, Duration,
    Effect, EventPattern, Filter, Holds, KeywordDefinition, Kinds, Next, Node, Outcome, Replacement, Role, Rule,
    Selector, Sorts, Timing, Trigger, Unsupported, Use, Var, Walk, WrongSort,
};

/// Why some IR cannot be run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Invalid {
    Sort(WrongSort),
    /// It is read before it is bound, or outside the scope of what binds it.
    Unbound(Var),
    /// It is not below [`Var::LIMIT`].
    TooManyVariables(Var),
    /// The choice of this variable stands where no player is ever asked to make it.
    StrayChoice(Var),
    /// `Effect::Perform` of an action that needs more than its objects.
    NotPlain(Action),
    Unsupported {
        action: Action,
        use_: Use,
        part: Unsupported,
    },
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sort(wrong) => wrong.fmt(f),
            Self::Unbound(var) => write!(f, "variable {} is read where nothing has bound it", var.0),
            Self::TooManyVariables(var) => write!(f, "variable {} is not below the limit of {}", var.0, Var::LIMIT),
            Self::StrayChoice(var) => write!(f, "nobody is ever asked to choose variable {}", var.0),
            Self::NotPlain(action) => write!(f, "{action:?} is not a plain action"),
            Self::Unsupported { action, use_, part } => {
                write!(f, "{action:?} used as {use_:?} does not support {part:?}")
            }
        }
    }
}

impl std::error::Error for Invalid {}

/// Checks both texts of each face of a card.
pub fn validate(card: &Card) -> Result<(), Invalid> {
    card.faces().try_for_each(|face| {
        validate_abilities(&face.abilities, Kinds::of_types(&face.types))?;
        validate_abilities(&face.effect, Kinds::UNIT)
    })
}

/// Checks what a keyword is short for.
pub fn validate_keyword(keyword: &KeywordDefinition) -> Result<(), Invalid> {
    let types = if keyword.on.is_empty() { &CardType::ALL[..] } else { &keyword.on };
    validate_abilities(&keyword.expansion, Kinds::of_types(types))
}

/// Checks what a counter or a status gives, and its condition or its duration.
pub fn validate_mark(mark: &crate::MarkDefinition) -> Result<(), Invalid> {
    let mut scope = Scope::new(mark.holders() | ANY_OBJECT);
    if let crate::MarkForm::Given { lasts } = &mark.form {
        scope.duration(lasts);
    }
    for text in mark.texts() {
        scope.part(&text.condition);
        scope.fresh(&text.abilities, ANY_OBJECT);
    }
    scope.fault.map_or(Ok(()), Err)
}

/// Checks what a set's action does.
pub fn validate_action(action: &ActionDefinition) -> Result<(), Invalid> {
    validate_abilities(&[action.text.clone().as_ability(action.verb)], Kinds::of_types(&CardType::ALL))
}

/// Checks the abilities of one text, in which `This` is of these kinds.
pub fn validate_abilities(abilities: &[Ability], this: Kinds) -> Result<(), Invalid> {
    let mut scope = Scope::new(this);
    scope.text(abilities);
    scope.fault.map_or(Ok(()), Err)
}

/// What `This` can be in an ability that is given to something.
const ANY_OBJECT: Kinds = Kinds::OBJECT.union(Kinds::BATTLEFIELD);

/// The variables that can be read at some point of a text, and the first fault up to there.
struct Scope {
    sorts: Sorts,
    visible: Vec<Var>,
    /// What the card's additional costs bind, and what its instructions target.
    costs: Vec<Var>,
    targets: Vec<Var>,
    fault: Option<Invalid>,
}

impl Scope {
    fn new(this: Kinds) -> Self {
        let sorts = Sorts { this, ranges: vec![Holds::Kinds(Kinds::empty()); Var::LIMIT.into()] };
        Self { sorts, visible: Vec::new(), costs: Vec::new(), targets: Vec::new(), fault: None }
    }

    fn fail(&mut self, fault: Invalid) {
        self.fault.get_or_insert(fault);
    }

    fn bind(&mut self, var: Var, kinds: Kinds) {
        let is_visible = self.visible.contains(&var);
        match self.sorts.ranges.get_mut(usize::from(var.0)) {
            Some(Holds::Kinds(held)) => *held = if is_visible { *held | kinds } else { kinds },
            _ => self.fail(Invalid::TooManyVariables(var)),
        }
        self.visible.push(var);
    }

    /// Checks something whose variables are its own, and returns them.
    fn inner(&mut self, check: impl FnOnce(&mut Self)) -> Vec<Var> {
        let outer = self.visible.len();
        check(self);
        self.visible.split_off(outer)
    }

    /// Checks abilities whose variables are numbered afresh.
    fn fresh(&mut self, abilities: &[Ability], this: Kinds) {
        validate_abilities(abilities, this).err().into_iter().for_each(|fault| self.fail(fault));
    }

    fn text(&mut self, abilities: &[Ability]) {
        self.note_play(abilities);
        self.abilities(abilities);
    }

    /// Finds what is bound while the card is played, which its other abilities may read wherever they stand.
    fn note_play(&mut self, abilities: &[Ability]) {
        for ability in abilities {
            match ability {
                Ability::Passive { rule: Rule::AdditionalCost { of, cost, .. } } if *of == Selector::This => {
                    let bound = self.inner(|scope| scope.part(cost));
                    self.costs.extend(bound);
                }
                Ability::Instructions { effect } => self.targets = self.inner(|scope| scope.bind_targets(effect)),
                Ability::While { abilities, otherwise, .. } => {
                    self.note_play(abilities);
                    self.note_play(otherwise);
                }
                _ => {}
            }
        }
    }

    fn abilities(&mut self, abilities: &[Ability]) {
        for ability in abilities {
            self.inner(|scope| {
                scope.visible.extend(scope.costs.iter().copied());
                if ability.contains_node(|node| matches!(node, Node::Rule(Rule::Cost { .. }))) {
                    scope.visible.extend(scope.targets.iter().copied());
                }
                scope.ability(ability);
            });
        }
    }

    fn ability(&mut self, ability: &Ability) {
        match ability {
            Ability::Keyword { value, expansion, .. } => {
                self.part(value);
                self.fresh(expansion, self.sorts.this);
            }
            Ability::Instructions { effect } => self.cost_and_effect(&None::<Cost>, effect),
            Ability::Triggered { trigger } => self.trigger(trigger),
            Ability::Activated { activation } => self.activation(activation),
            Ability::Replacement { replacement } => self.replacement(replacement),
            Ability::Passive { rule } => self.rule(rule),
            Ability::While { condition, abilities, otherwise } => {
                self.part(condition);
                self.abilities(abilities);
                self.abilities(otherwise);
            }
        }
    }

    /// A keyword's value is read where it is given, and all else by whatever gains it.
    fn given(&mut self, abilities: &[Ability]) {
        for ability in abilities {
            match ability {
                Ability::Keyword { value, expansion, .. } => {
                    self.part(value);
                    self.fresh(expansion, ANY_OBJECT);
                }
                _ => self.fresh(std::slice::from_ref(ability), ANY_OBJECT),
            }
        }
    }

    fn trigger(&mut self, trigger: &Trigger) {
        let Trigger { events, found, condition, may, controller, cost, effect, per_turn: _, zone: _ } = trigger;
        events.iter().for_each(|event| self.pattern(event, Use::Trigger));
        for finding in found {
            self.part(&finding.what);
            self.bind(finding.var, self.sorts.of(&finding.what).kinds);
        }
        self.part(condition);
        self.part(may);
        self.part(controller);
        self.cost_and_effect(cost, effect);
    }

    fn activation(&mut self, activation: &Activation) {
        let Activation { speed: _, cost, effect, condition, per_turn: _, riders, zone: _, users } = activation;
        self.part(users);
        self.part(condition);
        self.cost_and_effect(cost, effect);
        self.abilities(riders);
    }

    /// Targets are chosen at finalization (355), so the cost and every instruction may read them.
    fn cost_and_effect(&mut self, cost: &impl Walk, effect: &Effect) {
        self.bind_targets(effect);
        self.part(cost);
        self.part(effect);
    }

    fn replacement(&mut self, replacement: &Replacement) {
        let Replacement { events, condition, may, cost, outcome, per_turn: _, zone: _ } = replacement;
        let only = match outcome {
            Outcome::Prevent { .. } => Some(Action::Deal),
            Outcome::Enter { .. } => Some(Action::Enter),
            _ => None,
        };
        for event in events {
            self.pattern(event, outcome.use_());
            self.only_for(event, outcome.use_(), only.is_none_or(|only| only == event.action));
        }
        self.part(condition);
        self.part(may);
        self.part(cost);
        self.part(outcome);
    }

    fn only_for(&mut self, event: &EventPattern, use_: Use, is_allowed: bool) {
        if !is_allowed {
            self.fail(Invalid::Unsupported { action: event.action, use_, part: Unsupported::Action });
        }
    }

    fn rule(&mut self, rule: &Rule) {
        match rule {
            Rule::Modify { subject, each, changes } => self.with_each(subject, *each, |scope| scope.part(changes)),
            Rule::Cost { of, each, change, component: _ } => self.with_each(of, *each, |scope| scope.part(change)),
            Rule::Forbid { event } => self.pattern(event, Use::Forbid),
            Rule::Permit { event, terms } => {
                self.pattern(event, Use::Permit);
                self.part(terms);
            }
            Rule::Toll { event, cost } => {
                self.pattern(event, Use::Tax);
                // A cost on playing, using or choosing is part of a total cost (356), which is made of resources.
                let is_in_total = matches!(event.action, Action::Play | Action::Use | Action::Choose);
                self.only_for(
                    event,
                    Use::Tax,
                    !is_in_total || cost.steps.iter().all(|it| matches!(it, Effect::Pay { .. })),
                );
                self.part(cost);
            }
            Rule::Bonus { event, amount } => {
                self.only_for(event, Use::Resize, matches!(event.action, Action::Deal | Action::Trigger));
                self.pattern_parts(event);
                self.part(amount);
            }
            Rule::Ignore { event, keyword: _ } => {
                self.only_for(event, Use::Permit, matches!(event.action, Action::Choose | Action::Deal));
                self.pattern_parts(event);
            }
            Rule::ShowOff { what } => {
                what.iter().for_each(|choice| self.bind_choice(choice));
                self.part(what);
            }
            _ => self.inside(rule),
        }
    }

    fn with_each(&mut self, things: &crate::Objects, each: Option<Var>, check: impl FnOnce(&mut Self)) {
        self.part(things);
        self.inner(|scope| {
            each.into_iter().for_each(|var| scope.bind(var, scope.sorts.of(things).kinds));
            check(scope);
        });
    }

    /// Checks a pattern, and leaves what it binds visible.
    fn pattern(&mut self, pattern: &EventPattern, use_: Use) {
        if let Some(part) = pattern.unsupported(use_) {
            self.fail(Invalid::Unsupported { action: pattern.action, use_, part });
        }
        self.pattern_parts(pattern);
    }

    /// One part of a pattern may refer to another: "when a player moves a unit they control".
    fn pattern_parts(&mut self, pattern: &EventPattern) {
        self.bind_roles(&pattern.binds, pattern.action.facts().acts_on | Kinds::PLAYER);
        self.inside(pattern);
    }

    fn bind_roles(&mut self, binds: &[Binding], subject: Kinds) {
        for &Binding { role, var } in binds {
            let kinds = match role {
                Role::Subject => subject,
                Role::Performer => Kinds::PLAYER,
                Role::Source => ANY_OBJECT,
                Role::Origin => Kinds::LOCATION | Kinds::ON_BOARD,
                Role::Destination => Kinds::LOCATION | Kinds::OBJECT,
                Role::Location => Kinds::LOCATION,
                Role::Amount => Kinds::all(),
            };
            self.bind(var, kinds);
        }
    }

    fn bind_choice(&mut self, choice: &Choice) {
        self.bind(choice.var, self.sorts.of_query(&choice.query).kinds);
    }

    fn bind_targets(&mut self, effect: &Effect) {
        effect.walk(&mut |node| {
            match node {
                Node::Effect(Effect::Reflexive { .. }) | Node::Ability(_) => return Next::Skip,
                Node::Choice(choice) if choice.timing != Timing::Plain => self.bind_choice(choice),
                _ => {}
            }
            Next::Descend
        });
    }

    fn effect(&mut self, effect: &Effect) {
        // An instruction's choices are made before any of it is carried out.
        effect.own_choices(&mut |choice| self.bind_choice(choice));
        match effect {
            Effect::Together { effects } => {
                effects.iter().for_each(|effect| effect.own_choices(&mut |choice| self.bind_choice(choice)));
                self.part(effects);
            }
            Effect::ForEach { each, var, effect } => {
                self.part(each);
                let mut gathered = self.inner(|scope| {
                    scope.bind(*var, scope.sorts.of(each).kinds);
                    scope.part(effect);
                });
                self.visible.extend(gathered.split_off(1));
            }
            Effect::Record { effect, binds } => {
                self.part(effect);
                self.bind_roles(binds, Kinds::all());
            }
            Effect::Remember { var } => self.read(*var),
            Effect::Reflexive { trigger } => _ = self.inner(|scope| scope.trigger(trigger)),
            Effect::Establish { abilities, duration, uses: _ } => {
                self.abilities(abilities);
                self.duration(duration);
            }
            Effect::Name { var, .. } => self.bind(*var, Kinds::WORD),
            Effect::Vote { players, options } => {
                self.part(players);
                options.iter().for_each(|ballot| self.bind(ballot.var, Kinds::PLAYER));
            }
            Effect::Perform { action, objects } => {
                if !action.facts().is_plain {
                    self.fail(Invalid::NotPlain(*action));
                }
                self.part(objects);
                self.sort(objects, action.facts().acts_on);
            }
            Effect::Act { verb, objects, amount, text } => {
                let acts_on = verb.action().facts().acts_on;
                if objects.is_some() != verb.object.is_some() {
                    self.fail(Invalid::NotPlain(verb.action()));
                }
                self.part(objects);
                objects.iter().for_each(|objects| self.sort(objects, acts_on));
                self.part(amount);
                self.inner(|scope| {
                    scope.bind_roles(&text.binds, acts_on);
                    scope.part(&text.effect);
                });
            }
            Effect::PlayToken { count, token: _, gains, arrival } => {
                self.part(count);
                self.given(gains);
                self.part(arrival);
            }
            Effect::Give { to, each, changes, duration } => self.with_each(to, *each, |scope| {
                scope.part(changes);
                scope.duration(duration);
            }),
            Effect::Swap { units, duration } => {
                self.part(units);
                self.duration(duration);
            }
            Effect::Become { subject, status: _, duration } => {
                self.part(subject);
                duration.iter().for_each(|duration| self.duration(duration));
            }
            Effect::AddLegend { duration } => self.duration(duration),
            Effect::BanishUntil { objects, duration } => {
                self.part(objects);
                self.sort(objects, Kinds::PERMANENT);
                self.duration(duration);
            }
            Effect::Search { among, var, find } => {
                self.part(among);
                self.bind(*var, self.sorts.of(among).kinds);
                self.part(find);
            }
            _ => self.inside(effect),
        }
    }

    fn duration(&mut self, duration: &Duration) {
        match duration {
            Duration::Until { event } => _ = self.inner(|scope| scope.pattern(event, Use::Trigger)),
            _ => self.part(duration),
        }
    }

    fn read(&mut self, var: Var) {
        if !self.visible.contains(&var) {
            self.fail(Invalid::Unbound(var));
        }
    }

    fn sort(&mut self, selector: &Selector, wanted: Kinds) {
        self.sorts.check(selector, wanted).err().into_iter().for_each(|wrong| self.fail(Invalid::Sort(wrong)));
    }

    fn part(&mut self, part: &impl Walk) {
        part.walk(&mut |node| self.node(node));
        part.sorted(&mut |selector, wanted| self.sort(selector, wanted));
    }

    /// Checks the fields of a node that binds nothing for them.
    fn inside(&mut self, node: &impl Walk) {
        node.walk_inside(&mut |node| self.node(node));
        node.sorted_inside(&mut |selector, wanted| self.sort(selector, wanted));
    }

    fn node(&mut self, node: Node<'_>) -> Next {
        match node {
            Node::Ability(ability) => self.abilities(std::slice::from_ref(ability)),
            Node::Rule(rule) => self.rule(rule),
            Node::Effect(effect) => self.effect(effect),
            Node::Change(Change::Gain { abilities } | Change::Confer { abilities }) => self.given(abilities),
            // The patterns that have other uses are checked by the nodes that hold them.
            Node::EventPattern(pattern) => _ = self.inner(|scope| scope.pattern(pattern, Use::History)),
            Node::Choice(choice) => {
                if !self.visible.contains(&choice.var) {
                    self.fail(Invalid::StrayChoice(choice.var));
                }
                self.inside(choice);
            }
            Node::Selector(Selector::Bound { var } | Selector::Share { var })
            | Node::Amount(Amount::Bound { var } | Amount::Share { var }) => self.read(*var),
            Node::Amount(Amount::Any { var }) => self.bind(*var, Kinds::all()),
            // What another ability stored is of no known sort here.
            Node::Selector(Selector::Linked { var }) if !self.visible.contains(var) => {
                self.inner(|scope| scope.bind(*var, Kinds::all()));
            }
            Node::Filter(Filter::Where { var, condition }) => {
                self.inner(|scope| {
                    scope.bind(*var, Kinds::all());
                    scope.part(condition);
                });
            }
            Node::Amount(amount) => self.inside(amount),
            Node::Change(change) => self.inside(change),
            Node::Condition(condition) => self.inside(condition),
            Node::Filter(filter) => self.inside(filter),
            Node::Selector(selector) => self.inside(selector),
            Node::Var(_) => {}
        }
        Next::Skip
    }
}
