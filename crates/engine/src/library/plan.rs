//! The choices that are made while a card or ability is finalized (355), in the order of its text.

use crate::running::cost::{fixed_price, steps_of};
use rift_ir::{
    Ability, Action, Amount, Choice, Condition, Cost, Effect, Next, Node, Objects, Power, Price, Query, Range, Role,
    Selector, Timing, Var, Walk,
};

use crate::fast_path::hints::{is_chosen, is_paid, is_targets};
use crate::play::ResourceCost;

/// One thing to decide, if its guards hold.
#[derive(Debug)]
pub(crate) struct Planned<'l> {
    pub ask: Ask<'l>,
    pub guards: Vec<Guard<'l>>,
    /// Whether it is a choice in which no pick limits another, or any later decision.
    pub is_free: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Ask<'l> {
    /// `split` is the damage to be divided among the targets, which limits their number (355.14.c).
    Choice { choice: &'l Choice, split: Option<Split<'l>> },
    /// An `Effect::Modes`.
    Modes(&'l Effect),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Split<'l> {
    pub amount: &'l Amount,
    pub source: Option<&'l Selector>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Guard<'l> {
    /// This mode was chosen.
    Mode(&'l Effect),
    /// A condition that is already settled at finalization has this truth.
    Condition(&'l Condition, bool),
    /// "If it's equipped, ... one of its Equipment": a target that an earlier one may lack is needed only if the
    /// condition holds of that one, or if it has a candidate anyway.
    Lacking(&'l Condition),
}

/// A cost, taken apart.
#[derive(Debug, Default)]
pub(crate) struct CostPlan<'l> {
    /// The resources, which are added to the total cost.
    pub prices: Vec<&'l Price>,
    /// What those come to, if that is known to be always the same.
    pub fixed_sum: Option<ResourceCost>,
    /// Whether it takes resources, fixed or not.
    pub has_price: bool,
    /// The other steps.
    pub steps: Vec<&'l Effect>,
    /// Whether it has `[E]`.
    pub exhausts_source: bool,
    /// The choices in those steps, each with the action that it is for.
    pub choices: Vec<(&'l Choice, &'l Effect)>,
    /// The variables that will record what a choice picks, which a discount may read before the cost is paid.
    pub records: Vec<(Var, Var)>,
    /// Whether it can depend on what is chosen while playing.
    pub heeds_choices: bool,
    /// Its "any amount", if that is chosen before the targets and not as it is paid.
    pub early_amount: Option<(Var, Spent)>,
    /// The options of its "this or that", if one of them takes resources. It is then not among the steps.
    pub options: &'l [Effect],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spent {
    Resources,
    Xp,
    Counters,
}

impl<'l> CostPlan<'l> {
    pub fn new(cost: &'l Cost) -> Self {
        let mut plan = Self { heeds_choices: cost.contains_node(is_chosen), ..Self::default() };
        plan.has_price = cost.steps.iter().any(crate::play::begins_by_paying);
        for step in &cost.steps {
            match step {
                Effect::Pay { price }
                    if !price.contains_node(|node| matches!(node, Node::Amount(Amount::Any { .. }))) =>
                {
                    plan.prices.push(price);
                }
                _ => {
                    plan.exhausts_source |=
                        matches!(step, Effect::Perform { action: Action::Exhaust, objects: Objects::THIS });
                    plan.steps.push(step);
                    plan.add_choices(step);
                }
            }
        }
        plan.fixed_sum = plan.prices.iter().try_fold(ResourceCost::default(), |mut sum, price| {
            sum.add(ResourceCost::of(price.as_fixed().filter(|it| !it.power.contains(&Power::Own))?, 0));
            Some(sum)
        });
        // The steps may be paid in any order (357.2), and what has been killed can no longer be exhausted.
        plan.steps.sort_by_key(|step| !matches!(step, Effect::Perform { action: Action::Exhaust, .. }));
        plan
    }

    /// Has its "any amount" chosen with the play's other choices, if `is_needed` says so of its variable. Resources
    /// are then a part of the total cost (356.2).
    pub fn choose_amount_early(&mut self, is_needed: impl Fn(Var) -> bool) {
        for (index, &step) in self.steps.iter().enumerate() {
            match step {
                Effect::Pay { price: price @ Price::Times { times: Amount::Any { var }, .. } } if is_needed(*var) => {
                    self.early_amount = Some((*var, Spent::Resources));
                    self.prices.push(price);
                    self.fixed_sum = None;
                    self.steps.remove(index);
                    return;
                }
                Effect::TakeCounters { amount: Some(Amount::Any { var }), .. } if is_needed(*var) => {
                    self.early_amount = Some((*var, Spent::Counters));
                    return;
                }
                Effect::Lose { meter: rift_ir::Meter::Xp, amount: Amount::Any { var } } if is_needed(*var) => {
                    self.early_amount = Some((*var, Spent::Xp));
                    return;
                }
                _ => {}
            }
        }
    }

    /// Has the option of its "this or that" picked before the total cost is worked out, which its resources are a part
    /// of (204.1.b).
    pub fn choose_option_early(&mut self) {
        let has_price = |option| steps_of(option).iter().any(|step| fixed_price(step).is_some());
        let is_priced =
            |step: &&'l Effect| matches!(*step, Effect::Either { options } if options.iter().any(has_price));
        if let Some(Effect::Either { options }) =
            self.steps.iter().position(is_priced).map(|index| self.steps.remove(index))
        {
            (self.options, self.heeds_choices) = (options, true);
        }
    }

    /// Showing off is decided and picked where an optional cost is (355.1), and there is nothing to pay.
    pub fn showing(what: Option<&'l Choice>) -> Self {
        static NO_STEP: Effect = Effect::NOTHING;
        Self { choices: what.map(|choice| (choice, &NO_STEP)).into_iter().collect(), ..Self::default() }
    }

    fn add_choices(&mut self, step: &'l Effect) {
        match step {
            Effect::Record { effect, binds } => {
                let earlier = self.choices.len();
                self.add_choices(effect);
                for binding in binds.iter().filter(|binding| matches!(binding.role, Role::Subject | Role::Amount)) {
                    self.records.extend(self.choices[earlier..].iter().map(|(choice, _)| (choice.var, binding.var)));
                }
            }
            Effect::Sequence { effects } => effects.iter().for_each(|effect| self.add_choices(effect)),
            // Which of these is paid, and by whom, is settled as it is paid.
            Effect::Either { .. } | Effect::By { .. } => {}
            // Chance picks as the cost is paid.
            _ => step.own_choices(&mut |choice| self.choices.extend((!choice.is_random).then_some((choice, step)))),
        }
    }
}

pub(super) fn of(effect: &Effect) -> Vec<Planned<'_>> {
    let mut plan = Vec::new();
    collect(effect, &[], &mut plan);
    for index in 0..plan.len() {
        let Ask::Choice { choice, .. } = plan[index].ask else { continue };
        let reads_it = |node: Node| match node {
            Node::Var(var) => *var == choice.var,
            node => is_paid(node) || is_targets(node),
        };
        plan[index].is_free = choice.group.is_empty() && !plan[index..].iter().any(|it| it.contains_node(reads_it));
    }
    plan
}

fn collect<'l>(effect: &'l Effect, guards: &[Guard<'l>], plan: &mut Vec<Planned<'l>>) {
    let guarded = |guard| [guards, &[guard]].concat();
    match effect {
        Effect::Modes { modes, .. } => {
            plan.push(Planned { ask: Ask::Modes(effect), guards: guards.to_vec(), is_free: false });
            modes.iter().for_each(|mode| collect(mode, &guarded(Guard::Mode(mode)), plan));
        }
        Effect::If { condition, then, otherwise } if is_settled(condition) => {
            collect(then, &guarded(Guard::Condition(condition, true)), plan);
            if let Some(otherwise) = otherwise {
                collect(otherwise, &guarded(Guard::Condition(condition, false)), plan);
            }
        }
        Effect::If {
            condition: condition @ Condition::Is { subject: Selector::Bound { var }, .. },
            then,
            otherwise,
        } if plan.iter().any(|it| matches!(it.ask, Ask::Choice { choice, .. } if choice.var == *var)) => {
            let earlier = plan.len();
            collect(then, guards, plan);
            for planned in &mut plan[earlier..] {
                if planned.contains_node(|node| matches!(node, Node::Var(read) if read == var)) {
                    planned.guards.push(Guard::Lacking(condition));
                }
            }
            otherwise.iter().for_each(|otherwise| collect(otherwise, guards, plan));
        }
        // Their choices are made when they go on the chain (355.5.b).
        Effect::Reflexive { .. } => {}
        _ => {
            effect.walk_inside(&mut |node| {
                match node {
                    Node::Effect(inner) => collect(inner, guards, plan),
                    Node::Choice(choice) => choice.with_inner_first(&mut |choice| {
                        if choice.timing != Timing::Plain {
                            let ask = Ask::Choice { choice, split: split(effect, choice) };
                            plan.push(Planned { ask, guards: guards.to_vec(), is_free: false });
                        }
                    }),
                    Node::Ability(ability) if !matches!(ability, Ability::Passive { .. }) => {}
                    _ => return Next::Descend,
                }
                Next::Skip
            });
        }
    }
}

fn split<'l>(effect: &'l Effect, choice: &Choice) -> Option<Split<'l>> {
    match effect {
        Effect::Split { source, amount, among } if matches!(&**among, Selector::Chosen { choice: among } if among.var == choice.var) => {
            Some(Split { amount, source: source.as_deref() })
        }
        _ => None,
    }
}

fn is_settled(condition: &Condition) -> bool {
    match condition {
        Condition::Paid { .. } | Condition::Keyword { .. } => true,
        Condition::Exists { what } => {
            let whole = if let Selector::All { query: Query { among: Range::Within { of }, .. } } = what {
                &**of
            } else {
                what
            };
            matches!(whole, Selector::ShownOff { .. })
        }
        Condition::Not { condition } => is_settled(condition),
        Condition::And { conditions } | Condition::Or { conditions } => conditions.iter().all(is_settled),
        _ => false,
    }
}
