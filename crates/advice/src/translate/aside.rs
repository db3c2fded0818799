//! Tells parentheses that hold a rule from those that hold a reminder.
//!
//! Nearly every card has some, so this looks only at their letters, and reads tokens only to be sure of a rule.

use rift_syntax::text::{in_parentheses, lexicon};
use rift_text::Span;

use super::Source;
use super::token::{Brackets, Kind, Token};
use crate::teach::words::{is_listed, line_at, words};

/// Openings that add to the card, whatever stands before them.
const ADDING: &str =
    "also|plus|and|then|but|additionally|afterwards|after that|action speed|reaction speed|instant speed";
/// Openings that limit or qualify what stands before them.
const LIMITING: &str = "min|minimum|max|maximum|only|once|twice|except|excluding|excl|unless|optional|optionally|limit|\
    instead|requires|costs|cost|enters|enter|up to|at most|at least|no more than|to a minimum|to a maximum|this turn|\
    until|til|eot|to play this|to play me|as an additional cost|can be played as|playable|usable|works only|\
    activate only|triggers only|other than";
/// Limits that may stand anywhere.
const RATIONING: &str = "per turn|only once|once each turn|once a turn|/turn|per game|per round";
/// What an instruction opens with, if no printed reminder does.
const ORDERING: &str = "draw|discard|gain|deal|stun|channel|ready|buff|score|exhaust|destroy|summon|create";
/// Other openings of a rule, which a reminder may share.
const RULING: &str = "kill|give|play|return|move|banish|recycle|pay|spend|heal|use only|you may|you can only|has|gets|\
    must|can|can't|cannot|it gets|it gains|it costs|it enters|they enter|this costs|this can|this can't|this only|\
    i cost|i have|i get|i can't|i enter ready|at the start|at the end|tokens don't|doesn't|does not|not";
/// Openings of an explanation, however it is written.
const EXPLAINING: &str = "including|even|i.e|e.g|ie|eg|that is|that means|meaning|such as|like|see|because|as usual|aka|\
    for example|yes|remember|reminder|note";
/// What the rules say already, in the words that reminders use.
const RESTATING: &str = "if unattached|this is attached|get the effect|before scoring|played another card|still pay";
/// Words without brackets that a reminder may explain.
const TERMS: &str = "buff|stun|recall|burn|predict|token|mighty|bonus damage|alone|copy|scry|mill|surveil|fight|resurrect|\
    taunt|charge|rush|haste|ward|hexproof|flash|freeze|stealth|ephemeral|obliterate|discover|toss";

#[derive(Clone, Debug)]
pub struct Aside {
    /// With its parentheses.
    pub span: Span,
    pub holds: Holds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holds {
    /// What a keyword before it means, or nothing about the game.
    Reminder,
    /// A remark on a sentence, which may or may not add to it.
    Remark,
    /// A rule, if it can be worded as one.
    LikelyRule,
    Rule,
}

impl Holds {
    pub fn is_rule(self) -> bool {
        self >= Self::LikelyRule
    }
}

impl Source<'_> {
    pub fn asides(&self) -> Vec<Aside> {
        let (mut asides, mut from) = (Vec::new(), 0);
        while let Some(open) = self.text[from..].find('(').map(|at| from + at) {
            let Some(inside) = in_parentheses(&self.text[open + 1..]) else { break };
            let span = open..open + inside.len() + 2;
            let before = line_at(self.text, open).start.max(from)..open;
            from = span.end;
            asides.push(Aside { holds: self.holds(before, open + 1..span.end - 1), span });
        }
        asides
    }

    fn holds(&self, before: Span, inside: Span) -> Holds {
        let (lead, written) = (self.text[before.clone()].trim_end(), self.text[inside.clone()].trim());
        let is_sentence = written.ends_with(['.', '"', '”', '!', '?']) && !written.starts_with(char::is_lowercase)
            || written.starts_with(char::is_uppercase) && written.split(' ').count() > 8;
        let said = written.to_ascii_lowercase().replace('’', "'");
        if opens(&said, ADDING) {
            Holds::Rule
        } else if is_sentence && lead.ends_with(']') && !lead.ends_with("[M]") {
            Holds::Reminder
        } else if opens(&said, EXPLAINING) || has(&said, RESTATING) {
            Holds::Remark
        } else if is_sentence {
            self.sentence_holds(before, &said)
        } else {
            self.fragment_holds(before, inside, &said)
        }
    }

    /// Reminders are printed as sentences, so one is a rule only if it shows it.
    fn sentence_holds(&self, before: Span, said: &str) -> Holds {
        let is_limit = opens(said, LIMITING) || has(said, RATIONING) && !has(said, "\"|“");
        let result = said.split_once(", ").filter(|_| opens(said, "if|when|whenever|while")).map(|(_, result)| result);
        let is_order = opens(result.unwrap_or(said), ORDERING);
        let lead = &self.text[before.clone()];
        let has_bracketed_word = lead.split('[').skip(1).any(|rest| rest.find(']').is_some_and(|length| length > 2));
        if !(is_limit || is_order || !has_bracketed_word && opens(result.unwrap_or(said), RULING)) {
            let is_about_play = said.split(|it: char| !it.is_alphabetic()).any(lexicon::contains);
            return if is_about_play { Holds::Remark } else { Holds::Reminder };
        }
        let (lead, tokens) = (lead.to_ascii_lowercase(), self.tokens_of(before));
        let is_own =
            |token: &Token| token.kind == Kind::Declared || token.brackets != Brackets::None && token.is_unknown();
        let is_keyword = |token: &Token| matches!(token.kind, Kind::Keyword(_));
        let ends_in_keyword = tokens.iter().rfind(|token| !is_value(token)).is_some_and(is_keyword);
        let mut terms = TERMS.split('|').filter(|term| lead.contains(term)).peekable();
        let has_term = terms.peek().is_some() || tokens.iter().any(is_keyword);
        let takes_object = |token: &Token| matches!(token.kind, Kind::Keyword(takes) if takes.objects);
        let has_own_word = tokens.iter().any(|token| is_own(token) || takes_object(token));
        if ends_in_keyword && !lead.trim_end().ends_with('.') {
            Holds::Reminder
        } else if terms.any(|term| said.contains(term)) || !is_limit && (has_own_word || has_term && !is_order) {
            Holds::Remark
        } else if is_limit && !has_own_word {
            Holds::Rule
        } else {
            Holds::LikelyRule
        }
    }

    /// A few words inside a sentence nearly always belong to it.
    fn fragment_holds(&self, before: Span, inside: Span, said: &str) -> Holds {
        let (before, tokens) = (self.tokens_of(before), self.tokens_of(inside));
        let is_term = |token: &Token| {
            let is_foreign = token.is_unknown() && TERMS.split('|').any(|term| token.is(term));
            matches!(token.kind, Kind::Keyword(_)) || is_foreign || is_listed(&token.key, "action hidden burn predict")
        };
        let lacks_argument = |token: &Token| matches!(token.kind, Kind::Keyword(takes) if takes.cost || takes.objects);
        if before.last().is_some_and(lacks_argument) && tokens.len() <= 8 {
            return Holds::Rule;
        }
        let follows_keyword = before.iter().rfind(|token| !is_value(token)).is_some_and(is_term);
        let is_short_rule = tokens.len() <= 6 && (opens(said, ORDERING) || opens(said, "if|while"));
        let is_own_rule = opens(said, LIMITING) || has(said, RATIONING) || is_short_rule;
        let follows = |words: &str| before.iter().any(|token| words.split(' ').any(|word| token.is(word)));
        // "Calm ([G])" shows a symbol, and what is played from face down acts where it was hidden (811.1.d).
        let is_spelt_out = matches!(&tokens[..], [only] if only.kind == Kind::Power)
            && follows("fury calm mind body chaos order")
            || said == "here" && follows("face facedown");
        if follows_keyword && !is_own_rule && tokens.len() > 2 {
            return Holds::Reminder;
        }
        if is_spelt_out {
            return Holds::Remark;
        }
        let strange = tokens.iter().filter(|it| it.is_unknown() && !super::is_loose_word(&it.key)).count();
        if is_own_rule || 3 * strange <= tokens.len() && !tokens.is_empty() {
            Holds::Rule
        } else if strange < tokens.len() {
            Holds::LikelyRule
        } else {
            Holds::Reminder
        }
    }

    pub(super) fn tokens_of(&self, part: Span) -> Vec<Token> {
        let mut tokens = Vec::new();
        self.reader().read(&words(self.text, part), &mut tokens);
        tokens
    }
}

fn is_value(token: &Token) -> bool {
    matches!(token.kind, Kind::Number | Kind::Energy | Kind::Power) || token.is(".")
}

/// Whether a text begins with the whole words of one of these phrases.
fn opens(said: &str, phrases: &str) -> bool {
    let is_inside_word = |letter: &u8| letter.is_ascii_alphabetic() || *letter == b'\'';
    let mut rests = phrases.as_bytes().split(|it| *it == b'|').filter_map(|it| said.as_bytes().strip_prefix(it));
    rests.any(|rest| !rest.first().is_some_and(is_inside_word))
}

fn has(said: &str, phrases: &str) -> bool {
    phrases.split('|').any(|phrase| said.contains(phrase))
}
