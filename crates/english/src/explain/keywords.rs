//! What the standard keywords do.

use rift_ir::{Ability, Amount, Instances, KeywordRule, Name, cite};

use super::{Reader, Topic};
use crate::render::{Phrases, filled};

impl Reader<'_> {
    pub(super) fn keyword(&mut self, name: Name, value: Option<&Amount>, instances: Instances, expansion: &[Ability]) {
        let rule = cite::keyword(&name);
        if let Some(meaning) =
            self.vocabulary.rule_of(name).filter(|_| expansion.is_empty()).and_then(|rule| meaning_of(rule, value))
        {
            self.say(Topic::Meaning, meaning, rule.as_slice());
        } else if !expansion.is_empty() {
            let expansion = with_parameter(expansion, value);
            let phrases = Phrases::of_abilities(&expansion, self.card, self.field, self.vocabulary);
            let mut inner = Reader::new(self.card, self.field, self.vocabulary, &phrases);
            inner.setting = self.setting;
            if phrases.whole.is_exact {
                let text = format!("[{name}] is short for: {}", phrases.whole.text.replace('\n', " "));
                inner.say(Topic::Meaning, text, &[rule.unwrap_or(cite::KEYWORDS)]);
            }
            let unconditional = expansion.iter().filter(|ability| !matches!(ability, Ability::While { .. }));
            unconditional.for_each(|ability| inner.ability(ability));
            inner.points.into_iter().for_each(|point| self.say(point.topic, point.text, &point.rules));
        }
        if instances == Instances::Add {
            self.say(Topic::Meaning, format!("Several instances of [{name}] add up their numbers."), &[]);
        }
    }
}

/// A keyword's expansion with its number written in.
pub(super) fn with_parameter(expansion: &[Ability], value: Option<&Amount>) -> Vec<Ability> {
    expansion.iter().map(|ability| filled(ability, value)).collect()
}

/// The rules that card text cannot spell out.
fn meaning_of(rule: KeywordRule, value: Option<&Amount>) -> Option<String> {
    let meaning = match rule {
        KeywordRule::Action => {
            "It can also be played during showdowns, on any player's turn, while the chain is empty."
        }
        KeywordRule::Reaction => {
            "It can also be played during showdowns and in answer to a spell or ability, on any player's turn."
        }
        KeywordRule::Hidden => {
            "On your turn you may pay [A] to put it facedown at a battlefield you control. From the next turn on it \
             can be played from there as a Reaction, without its base cost. Its targets must then be at that \
             battlefield, unless their description rules that out."
        }
        KeywordRule::Ganking => "Its standard move can also go from one battlefield to another.",
        KeywordRule::Unique => "A deck may hold only one copy. It does nothing during a game.",
        KeywordRule::Deflect => {
            let value = match value {
                None => "1".to_owned(),
                Some(Amount::Number { value }) => value.to_string(),
                Some(_) => "that much".to_owned(),
            };
            return Some(format!(
                "An opponent pays {value} more Power, of any domain, for each time their spell or ability targets it."
            ));
        }
        _ => return None,
    };
    Some(meaning.to_owned())
}
