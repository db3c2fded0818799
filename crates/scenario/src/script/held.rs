//! Counters and statuses, in set-ups and in checks.

use super::cursor::Cursor;
use super::phrase::STATES;
use super::statement::{Given, Held, Holder};

impl Cursor<'_> {
    /// `2 Mist counters`, `no counters`.
    pub(super) fn counters(&mut self) -> Option<Held> {
        let (count, mut name) = (self.count()?, Vec::from_iter(self.quoted()));
        while !self.eat("counter|counters") {
            name.push(self.word("a counter")?);
        }
        Some(Held::Counters(count, (!name.is_empty()).then(|| name.join(" "))))
    }

    /// `Rooted`. A word in lower case that is nearly a state of the rules is more likely a slip.
    pub(super) fn status(&mut self) -> Option<Held> {
        let is_name = |word: &&str| {
            let is_slip = || rift_syntax::nearest(word, STATES.iter().map(|(state, _)| *state)).is_some();
            word.starts_with(char::is_uppercase) || word.ends_with("ed") && !is_slip()
        };
        let name: Vec<_> = std::iter::from_fn(|| self.attempt(|c| c.word("a status").filter(is_name))).collect();
        (!name.is_empty()).then(|| Held::Status(name.join(" ")))
    }

    /// `you are Cursed`, `left has 2 Mist counters`.
    pub(super) fn holds(&mut self) -> Option<Given> {
        let holder = self.first(&[&|c| c.player().map(Holder::Player), &|c| c.name().map(Holder::Object)])?;
        let held = self.first(&[&|c| c.after("has|have", Self::counters), &|c| c.after("is|are", Self::status)])?;
        Some(Given::Holds(holder, held))
    }
}
