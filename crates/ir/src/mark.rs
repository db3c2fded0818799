//! Marks: the counters (741) and statuses that a set defines.

use macro_rules_attribute::apply;

use crate::{
    Ability, Action, CardType, Change, Condition, Duration, Effect, Filter, Holders, Kinds, Name, Next, Node, Stat,
    Walk,
};

/// A counter or a status. Cards name it, and the engine looks it up here.
#[apply(part!)]
pub struct MarkDefinition {
    #[schemars(with = "String")]
    pub name: Name,
    pub form: MarkForm,
    /// The types of object that can hold it, on the board.
    pub on: Vec<CardType>,
    /// What it means for an object, which is `This`.
    pub objects: MarkText,
    /// What it means for a player, who is `You`. Without this, no player can hold it.
    pub players: Option<MarkText>,
}

#[apply(part!)]
pub enum MarkForm {
    /// Those that would go beyond the most are lost.
    Counter { most: Option<u32> },
    /// A status that is given. In its duration `This` is the holder, and `You` the giver.
    Given { lasts: Duration },
    /// A status that follows from the `condition` of its text.
    Derived,
}

#[apply(part!)]
#[derive(Default)]
pub struct MarkText {
    pub condition: Option<Condition>,
    /// What the holder has: once for each counter, or once for a status.
    pub abilities: Vec<Ability>,
}

#[apply(part!)]
#[derive(Copy)]
pub enum CounterKind {
    /// Any counter, and so a buff too (702).
    Any,
    Buff,
    Named {
        #[schemars(with = "String")]
        name: Name,
    },
}

/// How a number of counters is shared between several holders.
#[apply(part!)]
#[derive(Copy)]
pub enum Spread {
    /// So many for each.
    Each,
    /// So many in all. The performer divides them on resolution (742.1).
    Among,
}

/// What becomes of counters that are taken off their holder.
#[apply(part!)]
pub enum Fate {
    Removed,
    /// All of them or none, and only from what the performer controls (745).
    Spent,
    /// They are removed and put on the other holder at once (746). From an object that has just left the board, as
    /// many are put there as it last had.
    Moved {
        to: Holders,
    },
}

/// Spending is one way of removing, so a pattern of `Removed` matches both.
#[apply(part!)]
#[derive(Copy)]
pub enum Removal {
    Removed,
    Spent,
}

/// What a pattern of `Action::Mark` or `Action::Unmark` is about.
#[apply(part!)]
#[derive(Copy)]
pub enum MarkPattern {
    Counters {
        of: CounterKind,
        which: WhichCounters,
    },
    Status {
        #[schemars(with = "String")]
        name: Name,
    },
}

/// The counters of one kind that come to, or leave, one holder at once are one event.
#[apply(part!)]
#[derive(Copy)]
pub enum WhichCounters {
    /// "One or more counters".
    Together,
    /// "A counter": an ability triggers once for each.
    Each,
    /// Their holder had fewer than this, and now has at least this many.
    Nth { n: u32 },
    /// Their holder has none left.
    Last,
}

impl MarkDefinition {
    /// The kinds of thing that can hold it.
    pub fn holders(&self) -> Kinds {
        Kinds::of_types(&self.on) | if self.players.is_some() { Kinds::PLAYER } else { Kinds::empty() }
    }

    pub fn is_counter(&self) -> bool {
        matches!(self.form, MarkForm::Counter { .. })
    }

    /// Its text for objects, and its text for players if it has one.
    pub fn texts(&self) -> impl Iterator<Item = &MarkText> {
        std::iter::once(&self.objects).chain(&self.players)
    }
}

impl CounterKind {
    pub fn name(self) -> Option<Name> {
        if let Self::Named { name } = self { Some(name) } else { None }
    }

    /// How many of them a holder has.
    pub fn stat(self) -> Stat {
        if self == Self::Buff { Stat::Buffs } else { Stat::Counters { of: self } }
    }
}

impl MarkPattern {
    pub fn name(self) -> Option<Name> {
        match self {
            Self::Counters { of, .. } => of.name(),
            Self::Status { name } => Some(name),
        }
    }
}

impl Action {
    pub const UNMARK: Self = Self::Unmark { removal: Removal::Removed };
    pub const SPEND_COUNTERS: Self = Self::Unmark { removal: Removal::Spent };

    #[inline]
    pub fn is_of_marks(self) -> bool {
        matches!(self, Self::Mark | Self::Unmark { .. })
    }
}

impl Effect {
    /// Whose counters or statuses it changes. Of a move, it is where they come from.
    pub fn holders(&self) -> Option<&Holders> {
        match self {
            Self::PutCounters { on: holders, .. }
            | Self::DoubleCounters { on: holders, .. }
            | Self::TakeCounters { from: holders, .. }
            | Self::Become { subject: holders, .. }
            | Self::Cease { subject: holders, .. } => Some(holders),
            _ => None,
        }
    }
}

impl Node<'_> {
    /// The counter or status that it names itself.
    pub fn mark(self) -> Option<Name> {
        use crate::Amount::{Highest, Lowest, Of};
        let counted = |stat: &Stat| if let Stat::Counters { of } = stat { of.name() } else { None };
        match self {
            Self::Effect(
                Effect::PutCounters { of, .. } | Effect::DoubleCounters { of, .. } | Effect::TakeCounters { of, .. },
            ) => of.name(),
            Self::Effect(Effect::Become { status, .. } | Effect::Cease { status, .. })
            | Self::Change(Change::Status { status })
            | Self::Filter(Filter::Marked { status }) => Some(*status),
            Self::Filter(Filter::Stat { stat, .. })
            | Self::Amount(Of { stat, .. } | Highest { stat, .. } | Lowest { stat, .. }) => counted(stat),
            Self::EventPattern(event) => event.mark?.name(),
            _ => None,
        }
    }
}

/// The counters and statuses that a part of the IR names, each once.
pub fn marks_named(part: &impl Walk) -> Vec<Name> {
    let mut names = Vec::new();
    part.walk(&mut |node| {
        names.extend(node.mark().filter(|name| !names.contains(name)));
        Next::Descend
    });
    names
}

/// The statuses whose condition asks, at any remove, about that very status.
pub fn circular_statuses(marks: &[MarkDefinition]) -> Vec<Name> {
    let asked_about = |mark: &MarkDefinition| {
        let mut names = Vec::new();
        for text in mark.texts() {
            text.condition.walk(&mut |node| {
                names.extend(if let Node::Filter(Filter::Marked { status }) = node { Some(*status) } else { None });
                Next::Descend
            });
        }
        (mark.name, names)
    };
    let asked: ustr::UstrMap<Vec<Name>> = marks.iter().map(asked_about).collect();
    let is_circular = |name: &Name| {
        let (mut reached, mut waiting) = (ustr::UstrSet::default(), vec![*name]);
        while let Some(next) = waiting.pop() {
            waiting.extend(asked.get(&next).into_iter().flatten().filter(|other| reached.insert(**other)));
        }
        reached.contains(name)
    };
    marks.iter().map(|mark| mark.name).filter(is_circular).collect()
}
