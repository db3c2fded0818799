//! Sets of keywords, of any size, that are as cheap to copy as the objects that have them.

use std::ops::{BitOr, BitOrAssign};

use internment::Intern;

use crate::layers::Instance;
use crate::library::LeafId;
use crate::{KeywordId, ObjectId};

/// The keywords that carry the rules which the engine implements take the first ids, whatever they are called.
pub(crate) mod keyword {
    use rift_ir::KeywordRule;

    use crate::KeywordId;

    pub const RULES: [KeywordRule; 5] =
        [KeywordRule::Action, KeywordRule::Reaction, KeywordRule::Hidden, KeywordRule::Ganking, KeywordRule::Deflect];
    pub const ACTION: KeywordId = KeywordId(0);
    pub const REACTION: KeywordId = KeywordId(1);
    pub const HIDDEN: KeywordId = KeywordId(2);
    pub const GANKING: KeywordId = KeywordId(3);
    pub const DEFLECT: KeywordId = KeywordId(4);
}

/// A library's first keywords are a bit each. Few libraries have more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keywords {
    first: u64,
    rest: KeywordList,
}

/// A set that is nearly always empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct KeywordList(Option<Intern<Vec<KeywordId>>>);

/// One instance of a keyword that has a cost. A card with two of the same keyword may pay for either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CostedKeyword {
    pub keyword: KeywordId,
    pub written: LeafId,
}

/// The keywords whose costs were paid to play an object, each with the other object that gave it, if one did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PaidKeywords(Option<Intern<Vec<PaidKeyword>>>);

type PaidKeyword = (CostedKeyword, Option<ObjectId>);

impl PaidKeywords {
    pub fn of<'a, 'l: 'a>(paid: impl Iterator<Item = &'a Instance<'l>>) -> Self {
        let all: Vec<_> = paid.flat_map(|it| it.leaf.paid_with.iter().map(|keyword| (*keyword, giver(it)))).collect();
        Self((!all.is_empty()).then(|| Intern::new(all)))
    }

    pub fn has(self, keyword: KeywordId) -> bool {
        self.0.is_some_and(|all| all.iter().any(|(it, _)| it.keyword == keyword))
    }

    /// Whether the cost of the very keyword that an ability is a part of is among them.
    pub fn has_that_of(self, ability: &Instance) -> bool {
        self.0.zip(ability.leaf.paid_with.last()).is_some_and(|(all, own)| all.contains(&(*own, giver(ability))))
    }
}

fn giver(ability: &Instance) -> Option<ObjectId> {
    ability.grantor.filter(|grantor| *grantor != ability.source)
}

impl Keywords {
    #[inline]
    pub fn has(self, keyword: KeywordId) -> bool {
        match 1u64.checked_shl(keyword.0) {
            Some(bit) => self.first & bit != 0,
            None => self.rest.has(keyword),
        }
    }

    #[inline]
    pub fn add(&mut self, keyword: KeywordId) {
        match 1u64.checked_shl(keyword.0) {
            Some(bit) => self.first |= bit,
            None => self.rest = self.rest.with([keyword]),
        }
    }

    pub fn remove(&mut self, keyword: KeywordId) {
        self.first &= !1u64.checked_shl(keyword.0).unwrap_or(0);
        self.rest = KeywordList::default().with(self.rest.iter().filter(|&other| other != keyword));
    }
}

impl KeywordList {
    pub fn has(self, keyword: KeywordId) -> bool {
        self.iter().any(|other| other == keyword)
    }

    #[cold]
    pub fn with(self, more: impl IntoIterator<Item = KeywordId>) -> Self {
        let mut all: Vec<_> = self.iter().chain(more).collect();
        all.sort_unstable();
        all.dedup();
        Self((!all.is_empty()).then(|| Intern::new(all)))
    }

    fn iter(self) -> impl Iterator<Item = KeywordId> {
        self.0.into_iter().flat_map(Intern::as_ref).copied()
    }
}

impl FromIterator<KeywordId> for Keywords {
    #[inline]
    fn from_iter<I: IntoIterator<Item = KeywordId>>(keywords: I) -> Self {
        let mut set = Self::default();
        keywords.into_iter().for_each(|keyword| set.add(keyword));
        set
    }
}

impl From<KeywordId> for Keywords {
    #[inline]
    fn from(keyword: KeywordId) -> Self {
        std::iter::once(keyword).collect()
    }
}

impl BitOr for Keywords {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        let rest = if other.rest.0.is_none() { self.rest } else { self.rest.with(other.rest.iter()) };
        Self { first: self.first | other.first, rest }
    }
}

impl BitOrAssign for Keywords {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
