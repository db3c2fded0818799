//! A condition or a description that can never hold.

use rift_ir::{
    Ability, Action, Amount, CardType, Comparison, Condition, EventPattern, Filter, Link, Next, Node, Period, Relation,
    Selector, Stat, Status, Trigger, Walk,
};

use super::{Lint, Site, Warning};

pub(super) fn check(site: &Site<'_>) -> Vec<Warning> {
    let mut warnings = Vec::new();
    site.ability.walk(&mut |node| {
        let description = match node {
            Node::Selector(Selector::All { query } | Selector::Next { query, .. }) => clash(&query.filters),
            Node::Choice(choice) => clash(&choice.query.filters),
            _ => None,
        };
        if let Some(clash) = description {
            let message = format!("nothing fits this description: {}", clash.reason);
            warnings.push(site.warn(Lint::NeverTrue, site.words(&clash.words), message, "can never be true"));
        }
        let condition = match node {
            Node::Condition(condition) => never(&conjuncts(condition)),
            Node::Ability(Ability::Triggered { trigger }) => ruled_out_by_event(trigger),
            _ => None,
        };
        if let Some(reason) = condition {
            let message = format!("this condition can never hold: {reason}");
            warnings.push(site.warn(Lint::NeverTrue, site.clause(&["if", "while"]), message, "can never be true"));
        }
        Next::Descend
    });
    warnings.into_iter().map(|warning| warning.help("as written, this part of the card does nothing")).collect()
}

struct Clash {
    reason: String,
    /// Words that may spell one of the two sides.
    words: Vec<&'static str>,
}

/// Why no one thing passes all these filters.
fn clash(filters: &[Filter]) -> Option<Clash> {
    let pairs = filters.iter().flat_map(|a| filters.iter().map(move |b| (a, b)));
    let opposed = pairs.into_iter().find_map(|pair| {
        let (reason, words): (_, &[_]) = match pair {
            (Filter::Friendly | Filter::Has { link: Link::Controller, one_of: Selector::You }, Filter::Enemy) => {
                ("what is on your side is never an enemy", &["enemy"])
            }
            (Filter::Token, Filter::Card) => ("a token is not a card", &["token"]),
            (Filter::Status { status: a }, Filter::Status { status: b }) => match (a, b) {
                (Status::Ready, Status::Exhausted) => ("nothing is both ready and exhausted", &["exhausted"]),
                (Status::Attacking, Status::Defending) => ("nothing attacks and defends at once", &["defending"]),
                _ => return None,
            },
            (Filter::Status { status }, Filter::Has { link: Link::Location, one_of: location })
                if is_fighting(*status) && is_base(location) =>
            {
                ("combat happens only at battlefields", &["base"])
            }
            (Filter::Has { link: Link::Location, one_of: a }, Filter::Has { link: Link::Location, one_of: b })
                if is_base(a) && is_battlefield(b) =>
            {
                ("nothing is both in a base and at a battlefield", &["base"])
            }
            (a, Filter::Not { filter }) if a == &**filter && *a == Filter::Occupied => {
                ("an open battlefield is unoccupied", &["occupied"])
            }
            (a, Filter::Not { filter }) if a == &**filter => ("it asks for a thing and its opposite", &["without"]),
            _ => return None,
        };
        Some(Clash { reason: reason.to_owned(), words: words.to_vec() })
    });
    opposed.or_else(|| {
        let bounds = filters.iter().filter_map(|filter| match filter {
            Filter::Stat { stat, is } => Some((*stat, Bounds::of(is)?)),
            _ => None,
        });
        let bounds: Vec<_> = bounds.collect();
        let (stat, _) = bounds.iter().find(|(stat, _)| {
            let own = bounds.iter().filter(|(other, _)| other == stat).map(|(_, bounds)| *bounds);
            own.fold(Bounds::natural(*stat), Bounds::and).is_empty()
        })?;
        let mighty = *stat == Stat::Might && filters.contains(&Filter::MIGHTY);
        let reason = if mighty { "a Mighty unit has at least 5 Might" } else { "no number is within its limits" };
        Some(Clash { reason: reason.to_owned(), words: vec!["or less", "less than", "no more than"] })
    })
}

fn is_fighting(status: Status) -> bool {
    matches!(status, Status::Attacking | Status::Defending | Status::InCombat | Status::OneOnOne)
}

fn is_base(location: &Selector) -> bool {
    match location {
        Selector::Of { link: Link::Base, .. } => true,
        Selector::All { query } => query.filters.contains(&Filter::Base),
        _ => false,
    }
}

fn is_battlefield(location: &Selector) -> bool {
    match location {
        Selector::Of { link: Link::Battlefield, .. } => true,
        Selector::All { query } => query.filters.contains(&Filter::Type { is: CardType::Battlefield }),
        _ => false,
    }
}

fn conjuncts(condition: &Condition) -> Vec<&Condition> {
    match condition {
        Condition::And { conditions } => conditions.iter().flat_map(conjuncts).collect(),
        Condition::Keyword { means, .. } => conjuncts(means),
        _ => vec![condition],
    }
}

/// Why these conditions cannot all hold.
fn never(conditions: &[&Condition]) -> Option<String> {
    conditions.iter().find_map(|condition| match condition {
        Condition::Not { condition } if conditions.contains(&&**condition) => {
            Some("it asks for a thing and its opposite".to_owned())
        }
        Condition::Is { subject, .. } => Some(clash(&said_of(subject, conditions))?.reason),
        Condition::Compare { amount, .. } => {
            let natural = match amount {
                Amount::Of { stat, .. } | Amount::Highest { stat, .. } | Amount::Lowest { stat, .. } => {
                    Bounds::natural(*stat)
                }
                Amount::Variety { only, .. } if !only.is_empty() => Bounds { low: 0, high: only.len() as i64 },
                _ => Bounds::NOT_NEGATIVE,
            };
            let stated = conditions.iter().filter_map(|other| match other {
                Condition::Compare { amount: same, is } if same == amount => Bounds::of(is),
                _ => None,
            });
            stated.fold(natural, Bounds::and).is_empty().then(|| "no number is within its limits".to_owned())
        }
        _ => None,
    })
}

/// All that the conditions say of one subject.
fn said_of(subject: &Selector, conditions: &[&Condition]) -> Vec<Filter> {
    let said = conditions.iter().filter_map(|condition| match condition {
        Condition::Is { subject: same, filters } if same == subject => Some(filters.iter().cloned()),
        _ => None,
    });
    said.flatten().collect()
}

/// Why a trigger's condition is false whenever it is checked (383.2.a.1).
fn ruled_out_by_event(trigger: &Trigger) -> Option<String> {
    let conditions = conjuncts(trigger.condition.as_ref()?);
    let mut reasons = trigger.events.iter().map(|event| contradicts(event, &conditions));
    let first = reasons.next()??;
    reasons.all(|reason| reason.is_some()).then_some(first)
}

fn contradicts(event: &EventPattern, conditions: &[&Condition]) -> Option<String> {
    let during = |test: &dyn Fn(Period) -> bool| {
        conditions.iter().any(|condition| matches!(condition, Condition::During { time } if test(time.period)))
    };
    let is_other_phase =
        |own: Period| move |period| ![own, Period::Turn, Period::Showdown, Period::Combat].contains(&period);
    if let Action::Start { period } = event.action
        && !matches!(period, Period::Turn | Period::Showdown | Period::Combat)
        && during(&is_other_phase(period))
    {
        return Some("it is checked in another phase".to_owned());
    }
    if event.subject != Some(Selector::This) {
        return None;
    }
    let said = said_of(&Selector::This, conditions);
    let is = |status| said.contains(&Filter::Status { status });
    let in_base = said
        .iter()
        .any(|filter| matches!(filter, Filter::Has { link: Link::Location, one_of: location } if is_base(location)));
    let reason = match event.action {
        Action::Attack if is(Status::Defending) => "a unit that attacks is not defending",
        Action::Defend if is(Status::Attacking) => "a unit that defends is not attacking",
        Action::Attack | Action::Defend | Action::Conquer | Action::Hold if in_base => {
            "the unit is at a battlefield when this triggers"
        }
        Action::Ready if is(Status::Exhausted) => "it has just been readied",
        Action::Exhaust if is(Status::Ready) => "it has just been exhausted",
        _ => return None,
    };
    Some(reason.to_owned())
}

/// The numbers from `low` to `high`.
#[derive(Clone, Copy)]
struct Bounds {
    low: i64,
    high: i64,
}

impl Bounds {
    const NOT_NEGATIVE: Self = Self { low: 0, high: i64::MAX };

    fn natural(stat: Stat) -> Self {
        match stat {
            Stat::Might | Stat::BaseMight | Stat::Bonus => Self { low: i64::MIN, high: i64::MAX },
            _ => Self::NOT_NEGATIVE,
        }
    }

    fn of(comparison: &Comparison) -> Option<Self> {
        let Amount::Number { value } = comparison.amount else { return None };
        let value = i64::from(value);
        let (low, high) = match comparison.relation {
            Relation::Less => (i64::MIN, value - 1),
            Relation::AtMost => (i64::MIN, value),
            Relation::Exactly => (value, value),
            Relation::AtLeast => (value, i64::MAX),
            Relation::Greater => (value + 1, i64::MAX),
        };
        Some(Self { low, high })
    }

    fn and(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    fn is_empty(self) -> bool {
        self.low > self.high
    }
}
