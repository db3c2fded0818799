//! The lines of a log. What happens alike to several things is one line, which lists them by name: the order in which
//! cards go into a deck is secret.

use rift_engine::PlayerId;
use serde::Serialize;
use ts_rs::TS;

use crate::table::memory::Mention;
use crate::table::text::{Text, counted, text};

#[derive(Serialize, TS)]
pub(in crate::table) struct LogLine {
    level: Level,
    text: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "LogLevel")]
pub(super) enum Level {
    Turn,
    Score,
    /// Something that a player or the rules begin.
    Action,
    /// What came of the line above.
    Detail,
}

/// What later lines need to know of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    Other,
    Showdown,
    Designation,
    /// Might or a keyword.
    Trait,
    Control,
    /// It ends with the points that the player then has.
    Points(PlayerId, i32),
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub level: Level,
    pub topic: Topic,
    opening: Text,
    things: Vec<Mention>,
    /// For one thing, and for several.
    closings: [Text; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Lines {
    lines: Vec<Line>,
    /// How often something has been told, in a line of its own or not.
    pub told: usize,
}

impl Line {
    pub fn plain(level: Level, text: impl Into<Text>) -> Self {
        Self { level, topic: Topic::Other, opening: text.into(), things: Vec::new(), closings: Default::default() }
    }

    /// "You draw" A and B.
    pub fn after(level: Level, opening: impl Into<Text>, thing: Mention) -> Self {
        Self { things: vec![thing], ..Self::plain(level, text![opening, " "]) }
    }

    /// A "dies", or A and B "die".
    pub fn before(level: Level, thing: Mention, verbs: [&str; 2]) -> Self {
        Self { things: vec![thing], closings: verbs.map(|verb| text![" ", verb]), ..Self::plain(level, "") }
    }

    pub fn then(mut self, more: impl Into<Text>) -> Self {
        let more = more.into();
        self.closings = self.closings.map(|closing| closing.then(more.clone()));
        self
    }

    pub fn about(self, topic: Topic) -> Self {
        Self { topic, ..self }
    }

    fn takes(&self, other: &Self) -> bool {
        let form = |it: &'_ Self| (it.level, it.things.is_empty(), it.opening.clone(), it.closings.clone());
        !self.things.is_empty() && form(self) == form(other)
    }

    pub fn written(&self) -> LogLine {
        let mut things = self.things.clone();
        things.sort();
        let mut owner = None;
        let listed = things.chunk_by(|a, b| a == b).map(|run| match &run[0] {
            Mention::Hidden if run.len() == 1 => "a card".into(),
            Mention::Hidden => counted(run.len(), "card").into(),
            Mention::Named { whose, name } => {
                let is_new_owner = std::mem::replace(&mut owner, whose.clone()) != *whose;
                let named = Mention::Named { whose: whose.clone().filter(|_| is_new_owner), name: name.clone() };
                text![named, (run.len() > 1).then(|| format!(" ×{}", run.len()))]
            }
        });
        let closing = self.closings[usize::from(things.len() > 1)].clone();
        let text = text![self.opening.clone(), Text::list(listed.collect()), closing];
        LogLine {
            level: self.level,
            text: if self.level == Level::Turn { text.capitalized() } else { text.sentence() },
        }
    }
}

impl Lines {
    pub fn push(&mut self, line: Line) {
        self.told += 1;
        // The layers see attackers and defenders before the events are told.
        let is_designation = line.topic == Topic::Designation;
        let consequences = self.lines.iter().rev().take_while(|it| is_designation && it.topic == Topic::Trait).count();
        let end = self.lines.len() - consequences;
        let mut earlier = self.lines[..end].iter_mut().rev().take(if is_designation { 2 } else { 1 });
        match earlier.find(|it| it.takes(&line)) {
            Some(same) => same.things.extend(line.things),
            None => self.lines.insert(end, line),
        }
    }

    /// Takes back the last line if the next one says it too.
    pub fn supersede(&mut self, topic: Topic) {
        self.lines.pop_if(|last| last.topic == topic);
    }

    /// Simultaneous points have one total, which only the last of them gives.
    pub fn drop_total(&mut self, topic: Topic) {
        self.lines
            .last_mut()
            .filter(|last| last.topic == topic)
            .into_iter()
            .for_each(|it| it.closings = Default::default());
    }

    pub fn iter(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter()
    }
}
