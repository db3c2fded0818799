//! What gathers the points about one ability.

use std::hash::Hash;

use rift_ir::{Card, Condition, Cost, Node, Players, Selector, Walk, Zone, cite};

use super::{Point, Topic};
use crate::render::{Performer, Phrases, capitalized, meaning, words};
use rift_compiler::text::{Field, Vocabulary};

pub(super) struct Reader<'a> {
    pub card: &'a Card,
    pub field: Field,
    pub vocabulary: &'a Vocabulary,
    pub setting: Setting<'a>,
    pub points: Vec<Point>,
    phrases: &'a Phrases,
}

/// What stands around the part that is being read.
#[derive(Clone, Copy, Default)]
pub(super) struct Setting<'a> {
    pub moment: Moment,
    pub performer: Performer,
    /// What the card calls the performer, if that is another player and the words are no pronoun.
    name: Option<&'a str>,
    pub proviso: Option<Proviso>,
}

/// When an ability's targets and modes are chosen (355.5, 403.2).
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Moment {
    #[default]
    Played,
    Used,
    Triggered,
    /// A delayed or reflexive ability, which chooses for itself (355.5.b).
    Later,
    /// A replacement, which has no targets and never resolves.
    Replacing,
}

/// Why a part may not be there at all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Proviso {
    Mode,
    /// It depends on an optional cost or a dependent keyword, which is known as targets are chosen.
    Branch,
    /// It is an ability that is active only under a condition.
    While,
}

impl Moment {
    pub fn words(self) -> &'static str {
        match self {
            Self::Played => "as the card is played",
            Self::Used => "as the ability is used",
            Self::Triggered => "as the ability goes on the chain",
            Self::Later => "as that later ability goes on the chain",
            Self::Replacing => "as the replacement is applied",
        }
    }

    /// When its instructions are carried out.
    pub fn carried_out(self) -> &'static str {
        if self == Self::Replacing { self.words() } else { "on resolution" }
    }
}

impl Setting<'_> {
    pub fn at(moment: Moment) -> Self {
        Self { moment, ..Self::default() }
    }

    pub fn under(self, proviso: Proviso) -> Self {
        Self { proviso: Some(proviso), ..self }
    }

    /// The performer with a regular verb: "You decide", "Its controller decides".
    pub fn performer_does(self, verb: &str) -> String {
        match self.performer {
            Performer::You => format!("You {verb}"),
            Performer::Another => format!("{} {verb}s", capitalized(self.player())),
        }
    }

    /// Who the performer is, if not you.
    pub fn player(&self) -> &str {
        self.name.unwrap_or("that player")
    }
}

impl<'a> Reader<'a> {
    pub fn new(card: &'a Card, field: Field, vocabulary: &'a Vocabulary, phrases: &'a Phrases) -> Self {
        Self { card, field, vocabulary, setting: Setting::default(), points: Vec::new(), phrases }
    }

    pub fn say(&mut self, topic: Topic, text: impl Into<String>, rules: &[&'static str]) {
        let point = Point { topic, text: text.into(), rules: rules.to_vec() };
        if !self.points.contains(&point) {
            self.points.push(point);
        }
    }

    pub fn within(&mut self, setting: Setting<'a>, read: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.setting, setting);
        read(self);
        self.setting = outer;
    }

    /// The setting in which these players are the performer.
    pub fn by(&self, setting: Setting<'a>, players: &Players) -> Setting<'a> {
        let name = match players.selector() {
            Selector::Performer => return setting,
            Selector::You => return Setting { performer: Performer::You, name: None, ..setting },
            Selector::Union { .. } | Selector::All { .. } => Some("each of those players"),
            Selector::Of { .. } => self.words(players.selector()),
            _ => None,
        };
        Setting { performer: Performer::Another, name, ..setting }
    }

    /// The card's words for a part, if it has any that can be trusted.
    pub fn words<Part: Hash + ?Sized + 'static>(&self, part: &Part) -> Option<&'a str> {
        self.phrases.by(part, self.setting.performer).filter(|_| self.phrases.whole.is_exact)
    }

    /// A part in quotation marks, or else what to call it.
    pub fn quoted<Part: Hash + ?Sized + 'static>(&self, part: &Part, otherwise: &str) -> String {
        self.words(part).map_or(otherwise.to_owned(), |words| format!("\"{words}\""))
    }

    /// A condition as the subject of a sentence: `"If I'm buffed"`.
    pub fn quoted_condition(&self, condition: &Condition) -> String {
        match (self.words(condition), condition) {
            (Some(words), _) => format!("\"If {words}\""),
            (None, Condition::Not { condition }) if let Some(words) = self.words(&**condition) => {
                format!("\"Unless {words}\"")
            }
            (None, _) => "The condition".to_owned(),
        }
    }

    pub fn meaning(&self, condition: &Condition) -> String {
        meaning(condition, self.card, self.field, self.vocabulary)
    }

    pub fn cost(&mut self, cost: &Cost, when: &str, rules: &[&'static str]) {
        let opening = self.words(cost).map_or("It has a cost".to_owned(), |words| format!("\"{words}\" is a cost"));
        self.say(Topic::Cost, format!("{opening}. {when}"), rules);
        if cost.contains_node(|node| matches!(node, Node::Choice(_))) {
            self.say(Topic::Cost, "What is chosen to pay a cost is not a target.", &[cite::COSTS_HAVE_NO_TARGETS]);
        }
    }

    pub fn limit(&mut self, per_turn: Option<u32>, rule: &'static str) {
        let times = match per_turn {
            None => return,
            Some(1) => "once".to_owned(),
            Some(times) => format!("{times} times"),
        };
        self.say(Topic::Condition, format!("It works at most {times} each turn."), &[rule]);
    }

    pub fn zone(&mut self, zone: Option<Zone>, rule: &'static str) {
        let place = match zone {
            None => return,
            Some(Zone::Facedown) => "facedown".to_owned(),
            Some(zone @ (Zone::Board | Zone::Chain)) => format!("on {}", words::zone_of("", zone)),
            Some(zone) => format!("in {}", words::zone_of("your", zone)),
        };
        self.say(Topic::Timing, format!("It works only while this card is {place}."), &[rule]);
    }
}
