//! The options that are worth a look, with a standard move and its units as one.

use rift_engine::{Answer, Decision, Entity, Flags, Game, Location, Object, ObjectId, Question};
use rift_ir::{CardType, Zone};

/// Of more options than this, such as all the names of cards, the rest are not looked at.
const MOST_OPTIONS: usize = 24;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Plan {
    pub option: usize,
    /// The units, if the option begins a standard move.
    pub movers: Vec<ObjectId>,
}

/// Doing nothing comes first, so that it wins ties.
pub(super) fn plans(world: &Game<'_>, decision: &Decision<'_>) -> Vec<Plan> {
    let mut plans = Vec::with_capacity(decision.options.len());
    for (option, &answer) in decision.options.iter().enumerate().take(MOST_OPTIONS) {
        match answer {
            Answer::Move { to } => {
                plans.extend(groups(world, decision, to).into_iter().map(|movers| Plan { option, movers }));
            }
            _ if decision.options[..option].iter().any(|&earlier| are_alike(world, earlier, answer)) => {}
            _ => plans.push(Plan { option, movers: Vec::new() }),
        }
    }
    plans
}

/// Carries out a plan, and says whether the game could go on. `steps` counts the answers given.
pub(super) fn follow(world: &mut Game<'_>, plan: &Plan, steps: &mut u32) -> bool {
    let mut option = plan.option;
    while take(world, option, steps) {
        match world.decision() {
            Some(next) if matches!(next.question, Question::Movers { .. }) => option = next_mover(next, &plan.movers),
            _ => return true,
        }
    }
    false
}

/// Gives one answer, and says whether the game could go on.
pub(super) fn take(world: &mut Game<'_>, option: usize, steps: &mut u32) -> bool {
    *steps += 1;
    let answer = world.decision().and_then(|decision| decision.options.get(option).copied());
    answer.is_some_and(|answer| rift_interpreter::answer(world, answer).is_ok())
}

pub(super) fn next_mover(decision: &Decision<'_>, movers: &[ObjectId]) -> usize {
    let find = |wanted: &dyn Fn(&Answer) -> bool| decision.options.iter().position(wanted);
    find(&|answer| matches!(answer, Answer::Pick(Entity::Object(unit)) if movers.contains(unit)))
        .or_else(|| find(&|answer| *answer == Answer::Done))
        .unwrap_or(0)
}

pub(super) fn are_alike(world: &Game<'_>, a: Answer, b: Answer) -> bool {
    let looks = |id: ObjectId| {
        let it = world.at(id.slot);
        let marks = world.marks_digest(Entity::Object(id));
        (it.card, it.controller, it.zone, it.location, it.flags, it.might, it.damage, it.buffs, it.host(), marks)
    };
    match (a, b) {
        (Answer::Play { card: a }, Answer::Play { card: b })
        | (Answer::Pick(Entity::Object(a)), Answer::Pick(Entity::Object(b))) => looks(a) == looks(b),
        (Answer::Hide { card: a, at: here }, Answer::Hide { card: b, at: there }) => {
            here == there && looks(a) == looks(b)
        }
        _ => false,
    }
}

/// A few of the groups of units that could be sent somewhere. Those that turn out unable to go stay behind.
fn groups(world: &Game<'_>, decision: &Decision<'_>, to: Location) -> Vec<Vec<ObjectId>> {
    let units = |player| world.zone(player, Zone::Board).filter(|it| it.is(CardType::Unit));
    let is_free = |unit: &&Object| !unit.has(Flags::EXHAUSTED) && unit.location != Some(to);
    let mut ready: Vec<_> = units(decision.player).filter(is_free).collect();
    ready.sort_by_key(|unit| std::cmp::Reverse(unit.might));
    let (home, away): (Vec<&Object>, Vec<_>) =
        ready.iter().partition(|it| matches!(it.location, Some(Location::Base(_))));
    // Each of these leaves a weaker unit behind to hold its battlefield.
    let is_spare = |unit: &&Object| {
        let mut garrison = units(decision.player).filter(|other| other.location == unit.location);
        garrison.any(|other| (other.might, other.id) < (unit.might, unit.id))
    };
    let spare: Vec<_> = away.iter().copied().filter(is_spare).collect();
    let rivals = world.players().filter(|&other| other != decision.player);
    let defenders = rivals.flat_map(units).filter(|it| it.location == Some(to));
    let defence = defenders.map(|it| i64::from(it.might.max(0))).reduce(|a, b| a + b);
    let can_gank = |unit: &&Object| world.has_keyword_for(unit, rift_ir::KeywordRule::Ganking);
    let with_gankers = || home.iter().copied().chain(away.iter().copied().filter(can_gank)).collect();

    let mut groups: Vec<Vec<&Object>> = match (to, defence) {
        (Location::Base(_), _) => vec![spare],
        (_, None) => {
            let alone = |unit: Option<&&'_ Object>| unit.map(|unit| world.at(unit.id.slot)).into_iter().collect();
            vec![alone(home.last()), alone(home.first()), home.clone(), with_gankers()]
        }
        (_, Some(defence)) => {
            let mut might = 0;
            let is_needed = |unit: &&Object| {
                might += i64::from(unit.might);
                might - i64::from(unit.might) <= defence
            };
            vec![home.iter().copied().take_while(is_needed).collect(), home.clone(), with_gankers()]
        }
    };
    groups.retain(|group| !group.is_empty());
    groups.dedup_by(|a, b| a.iter().map(|it| it.id).eq(b.iter().map(|it| it.id)));
    groups.into_iter().map(|group| group.iter().map(|unit| unit.id).collect()).collect()
}
