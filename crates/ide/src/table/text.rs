//! Words for a player, in which each card that is named can be pointed at and read.

use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[ts(rename = "Words")]
pub(super) struct Text(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[ts(rename = "WordsPart")]
struct Part {
    text: String,
    /// The card that these words name.
    card: Option<String>,
}

/// Joins strings and texts.
macro_rules! text {
    ($($part:expr),* $(,)?) => { $crate::table::text::Text::default()$(.then($part))* };
}
pub(super) use text;

impl Text {
    pub fn card(label: String, card: &str) -> Self {
        Self(vec![Part { text: label, card: Some(card.to_owned()) }])
    }

    pub fn then(mut self, more: impl Into<Self>) -> Self {
        for part in more.into().0 {
            match self.0.last_mut() {
                Some(last) if last.card.is_none() && part.card.is_none() => last.text += &part.text,
                _ => self.0.push(part),
            }
        }
        self
    }

    pub fn capitalized(mut self) -> Self {
        self.0.iter_mut().take(1).for_each(|first| first.text = capitalized(&first.text));
        self
    }

    /// With a capital, and with a full stop unless it has ended already.
    pub fn sentence(self) -> Self {
        let has_ended = self.0.last().is_some_and(|it| it.text.trim_end_matches('”').ends_with(['.', '?', ':']));
        self.then(if has_ended { "" } else { "." }).capitalized()
    }

    /// "A, B and C".
    pub fn list(items: Vec<Self>) -> Self {
        let last = items.len().saturating_sub(1);
        items.into_iter().enumerate().fold(Self::default(), |list, (place, item)| match place {
            0 => item,
            _ => list.then(if place == last { " and " } else { ", " }).then(item),
        })
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self((!text.is_empty()).then_some(Part { text, card: None }).into_iter().collect())
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl<T: Into<Self>> From<Option<T>> for Text {
    fn from(text: Option<T>) -> Self {
        text.map(T::into).unwrap_or_default()
    }
}

pub(super) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(super) fn quoted(words: &str) -> String {
    format!("“{words}”")
}

pub(super) fn counted(count: impl TryInto<i64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(i64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
