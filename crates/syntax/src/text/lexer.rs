//! Reads the pieces of card text as lines of tokens, dropping reminder text and evening out spellings.

mod marks;
mod own_verb;

use logos::Lexer;
use rift_ir::{Domain, Name, Parameters};

use super::lexicon::{self, NameClass, Names, Symbol};
use super::pieces::{Piece, icon, in_brackets, in_parentheses, pieces};
use super::{Fault, Figure, MAX_NUMBER, Span, SyntaxError, Token, Value};

/// The tokens of one ability. A list of modes belongs to the line before it.
#[derive(Default)]
pub(super) struct Line {
    pub tokens: Vec<Token>,
    pub errors: Vec<SyntaxError>,
}

/// Words of the house rules, which a set may still give to a token or a tag: "a Coin gear token".
const HOUSE_WORDS: [&str; 14] = [
    "coin",
    "come",
    "dice",
    "flip",
    "heads",
    "land",
    "odd",
    "random",
    "result",
    "roll",
    "search",
    "shuffle",
    "tails",
    "transform",
];

pub(super) fn lex(source: &str, part: Span, names: &dyn Names) -> Vec<Line> {
    // What is in quotation marks is another object's text.
    let field = if part.start == 0 { names.field() } else { Default::default() };
    let has_counters = source[part.clone()].contains("ounter");
    let raw = pieces(source, part);
    let mut scanner = Scanner {
        raw,
        names,
        lines: Vec::new(),
        line: Line::default(),
        after_newline: false,
        field,
        has_counters,
        effect_mark: None,
    };
    while let Some(raw) = scanner.raw.next() {
        scanner.read(raw);
    }
    scanner.end_line();
    scanner.lines
}

struct Scanner<'s> {
    raw: Lexer<'s, Piece>,
    names: &'s dyn Names,
    lines: Vec<Line>,
    line: Line,
    after_newline: bool,
    field: lexicon::MarkField,
    /// Whether the word "counter" is anywhere in the text.
    has_counters: bool,
    /// The token that the next arrow is, while an action or a keyword waits for its effect.
    effect_mark: Option<&'static str>,
}

impl Scanner<'_> {
    fn read(&mut self, raw: Result<Piece, ()>) {
        let starts_line = self.after_newline;
        if !matches!(raw, Ok(Piece::Newline | Piece::Parenthesis)) && std::mem::take(&mut self.after_newline) {
            let is_mode = matches!(raw, Ok(Piece::Dash | Piece::Bullet));
            if !is_mode && !self.continues_sentence() {
                self.end_line();
            }
        }
        if !matches!(raw, Ok(Piece::Newline | Piece::Parenthesis)) && self.mark_words() {
            return;
        }
        match raw {
            Ok(Piece::Newline) => self.after_newline = true,
            Ok(Piece::Word) => self.word(),
            Ok(Piece::Digits) => self.digits(),
            Ok(Piece::Apostrophe) => self.contraction(),
            Ok(Piece::Bracket) => self.bracket(),
            Ok(Piece::Parenthesis) => self.reminder(),
            Ok(Piece::Closer) => self.fail(Fault::Unbalanced),
            Ok(Piece::Quote) => self.quote(),
            Ok(Piece::Dash) if starts_line => self.push("•", Value::None),
            Ok(Piece::Dash) => self.dash(),
            Ok(Piece::Bullet) => self.push("•", Value::None),
            Ok(Piece::Colon) => self.colon(),
            Ok(Piece::Plus) => self.push("+", Value::None),
            Ok(Piece::Stop) => self.push(".", Value::None),
            Ok(Piece::Comma) => self.push(",", Value::None),
            Ok(Piece::Slash) => self.push("/", Value::None),
            Err(()) => self.stray(),
        }
    }

    /// Whether the line break just passed only wraps a long sentence.
    fn continues_sentence(&self) -> bool {
        let open = |token: &Token| {
            token.word == "," || token.value == Value::None && token.word.starts_with(char::is_lowercase)
        };
        self.raw.slice().starts_with(char::is_lowercase) && self.line.tokens.last().is_some_and(open)
    }

    fn end_line(&mut self) {
        self.effect_mark = None;
        if !self.line.tokens.is_empty() || !self.line.errors.is_empty() {
            self.lines.push(std::mem::take(&mut self.line));
        }
    }

    fn push(&mut self, word: &'static str, value: Value) {
        let word = self.before_effect(word);
        self.line.tokens.push(Token { word, value, inflected: false, span: self.raw.span() });
    }

    fn push_inflected(&mut self, (word, inflected): (&'static str, bool), value: Value) {
        self.line.tokens.push(Token { word, value, inflected, span: self.raw.span() });
    }

    fn fail(&mut self, fault: Fault) {
        self.line.errors.push(SyntaxError { fault, span: self.raw.span() });
        self.push("?", Value::None);
    }

    fn previous(&self, back: usize) -> &'static str {
        self.line.tokens.iter().rev().nth(back).map_or("", |token| token.word)
    }

    fn starts_sentence(&self) -> bool {
        matches!(self.previous(0), "" | "." | ":" | "—" | "•" | "[>]" | "LEADS" | "YIELDS")
    }

    /// A run of characters that card text does not use, such as `{1}`.
    fn stray(&mut self) {
        let rest = self.raw.remainder();
        self.raw.bump(rest.find(|letter: char| letter.is_whitespace() || ".,:".contains(letter)).unwrap_or(rest.len()));
        self.fail(Fault::UnknownSymbol);
    }

    fn word(&mut self) {
        let written = self.raw.slice();
        let lower = written.to_lowercase();
        let known = lexicon::canonical(&lower);
        let capital = written.starts_with(char::is_uppercase);
        let may_be_name = |word| capital && !self.starts_sentence() && HOUSE_WORDS.contains(&word);
        let reserved = known.filter(|(word, _)| !may_be_name(*word));
        if self.parameter()
            || self.own_verb()
            || (capital || reserved.is_none()) && self.name(reserved)
            || self.house_word(&lower)
        {
            return;
        }
        if capital && self.previous(0) == "named" {
            return self.card_name();
        }
        if capital && self.is_vote_option(&lower) {
            return self.push("OPTION", Value::Name(Name::from(written)));
        }
        if let Some(verb) = lexicon::negated(&lower).filter(|_| self.eat_any(&["'t", "’t"])) {
            if self.ends_ellipsis((verb, false)) {
                self.push("ELLIPSIS", Value::None);
            }
            self.push(verb, Value::None);
            return self.push("not", Value::None);
        }
        match (lower.as_str(), lexicon::cardinal(&lower), lexicon::ordinal(&lower), known) {
            ("cannot", ..) => ["can", "not"].into_iter().for_each(|word| self.push(word, Value::None)),
            ("and", ..) if self.eat_any(&["/or"]) => self.push("and/or", Value::None),
            (_, Some(value), ..) => {
                self.push(if value == 1 { "one" } else { "NUMBER" }, Value::Number(Figure::Literal(value)));
            }
            (_, _, Some(value), _) => {
                self.push(if value == 1 { "first" } else { "ORDINAL" }, Value::Number(Figure::Literal(value)));
            }
            (.., Some(known)) => {
                if self.ends_ellipsis(known) {
                    self.push("ELLIPSIS", Value::None);
                }
                self.push_inflected(known, Value::None);
            }
            _ if capital && self.awaits_status(&lower) => self.fail(Fault::UnknownStatus),
            _ if capital && !self.starts_sentence() => self.fail(Fault::UnknownName),
            _ => self.fail(Fault::UnknownWord),
        }
    }

    /// "D20", and the one place where a card may say "target".
    fn house_word(&mut self, lower: &str) -> bool {
        let digits = self.raw.remainder().bytes().take_while(u8::is_ascii_digit).count();
        if lower == "d" && digits > 0 {
            self.raw.bump(digits);
            match self.figure(&self.raw.slice()[1..]) {
                Ok(sides) => self.push("NUMBER", Value::Number(sides)),
                Err(fault) => self.fail(fault),
            }
            self.eat_any(&["s"]);
            ["sided", "die"].into_iter().for_each(|word| self.push(word, Value::None));
        } else if matches!(lower, "target" | "targets") && self.previous(0) == "new" {
            self.push("TARGET", Value::None);
        } else {
            return false;
        }
        true
    }

    /// In "each player who didn't discards 1", only the final -s shows that "didn't" stands by itself.
    fn ends_ellipsis(&self, (word, is_inflected): (&str, bool)) -> bool {
        let skip = usize::from(self.previous(0) == "not");
        let is_bare = matches!(self.previous(skip), "do" | "did" | "can" | "could")
            && matches!(self.previous(skip + 1), "who" | "that");
        is_bare && (is_inflected || matches!(word, "do" | "can" | "may" | "must"))
    }

    fn eat_any(&mut self, endings: &[&str]) -> bool {
        let found = endings.iter().find(|ending| self.raw.remainder().starts_with(**ending));
        found.map(|ending| self.raw.bump(ending.len())).is_some()
    }

    fn parameter(&mut self) -> bool {
        let Parameters { number, cost, effect, objects, object } = self.names.parameters();
        match (self.raw.slice(), object) {
            ("X", _) if number => self.push("NUMBER", Value::Number(Figure::Parameter)),
            ("COST", _) if cost => self.push("COST", Value::None),
            ("EFFECT", _) if effect => self.push("EFFECT", Value::None),
            ("OBJECTS", _) if objects => self.push("OBJECTS", Value::None),
            (word, Some(object)) if word == object.word() => {
                ["GIVEN", object.noun()].into_iter().for_each(|word| self.push(word, Value::None));
            }
            _ => return false,
        }
        true
    }

    /// Reads the longest declared name that starts here. Only a status, with its capital, can hide a word of the
    /// language.
    fn name(&mut self, known: Option<(&'static str, bool)>) -> bool {
        let span = self.raw.span();
        let text = &self.raw.source()[span.start..];
        let candidates = text.chars().next().map(|letter| self.names.starting_with(letter)).unwrap_or_default();
        let found = candidates
            .into_iter()
            .filter_map(|(name, class)| Some((lexicon::spells(text, &name)?, name, class)))
            .filter(|((length, _), name, class)| {
                let exact = || text.split(' ').zip(name.split(' ')).all(|(a, b)| a.get(..1) == b.get(..1));
                (*length > span.len() || known.is_none() || *class == NameClass::Status)
                    && (*class != NameClass::Own && known.is_none() || exact())
            })
            .filter(|((_, plural), _, class)| !(*plural && *class == NameClass::Status))
            .max_by_key(|((length, plural), _, class)| {
                (*length, !plural, *class != NameClass::Counter, *class != NameClass::Own)
            });
        let Some(((length, plural), name, class)) = found else { return false };
        self.raw.bump(length.saturating_sub(span.len()));
        match class {
            NameClass::Noun => self.push_inflected(("NAME", plural), Value::Name(name)),
            // "Gain 2 Echo" leaves out the word "counters".
            NameClass::Counter => self.push_inflected(("COUNTER", true), Value::Name(name)),
            NameClass::Status => self.push("STATUS", Value::Name(name)),
            NameClass::Own => self.push("this", Value::None),
            NameClass::Keyword(class) => {
                let rest = self.raw.remainder().strip_prefix(' ').filter(|_| class.number);
                let digits = rest.map_or("", |rest| &rest[..rest.bytes().take_while(u8::is_ascii_digit).count()]);
                if !digits.is_empty() {
                    self.raw.bump(1 + digits.len());
                }
                self.keyword(name, class, digits);
            }
        }
        true
    }

    /// The capitalised words after "named".
    fn card_name(&mut self) {
        let rest = self.raw.remainder();
        let mut length = 0;
        for word in rest.split_inclusive(' ') {
            let letters = word.trim_end_matches([' ', '.', ',']);
            if length > 0 && !letters.starts_with(char::is_uppercase) {
                break;
            }
            if letters.len() + 1 < word.len() || !word.ends_with(' ') {
                length += letters.len();
                break;
            }
            length += word.len();
        }
        self.raw.bump(rest[..length].trim_end().len());
        self.push("NAME", Value::Name(Name::from(self.raw.slice())));
    }

    /// "Chooses Cards or Runes": the capital marks a word to vote for.
    fn is_vote_option(&self, lower: &str) -> bool {
        let listed = matches!(self.previous(0), "or" | ",") && (1..3).any(|back| self.previous(back) == "OPTION");
        let voted = matches!(self.previous(0), "choose" | "chose")
            && matches!(self.previous(1), "player" | "opponent" | "that" | "who");
        (listed || voted) && Domain::ALL.iter().all(|domain| !domain.word().eq_ignore_ascii_case(lower))
    }

    fn keyword(&mut self, name: Name, takes: Parameters, value: &str) {
        // In "when you [Show Off] a unit", its words are a verb.
        if takes.objects && matches!(self.previous(0), "you" | "may" | "player" | "opponent") {
            let words: Option<Vec<_>> = name.to_lowercase().split(' ').map(lexicon::canonical).collect();
            if let Some(words) = words.filter(|_| value.is_empty()) {
                return words.into_iter().for_each(|word| self.push_inflected(word, Value::None));
            }
        }
        let value = match value {
            "" => None,
            _ => match self.figure(value) {
                Ok(figure) => Some(figure),
                Err(fault) => return self.fail(fault),
            },
        };
        let spelled = ["ambush", "empowered", "hidden", "equip", "empower", "repeat"];
        let generic = match takes {
            Parameters { cost: true, .. } => "COST_KEYWORD",
            Parameters { objects: true, .. } => "OBJECT_KEYWORD",
            _ => "KEYWORD",
        };
        if takes.cost && takes.effect && matches!(self.previous(0), "" | "," | "[>]") {
            self.effect_mark = Some("YIELDS");
        }
        let word = spelled.into_iter().find(|word| word.eq_ignore_ascii_case(&name)).unwrap_or(generic);
        self.push(word, Value::Keyword(name, value));
    }

    fn figure(&self, text: &str) -> Result<Figure, Fault> {
        if text == "X" && self.names.parameters().number {
            return Ok(Figure::Parameter);
        }
        if !lexicon::is_digits(text) {
            return Err(Fault::UnknownSymbol);
        }
        text.parse().ok().filter(|value| *value <= MAX_NUMBER).map(Figure::Literal).ok_or(Fault::NumberTooLarge)
    }

    fn digits(&mut self) {
        match self.figure(self.raw.slice()) {
            Ok(figure) => self.push("NUMBER", Value::Number(figure)),
            Err(fault) => self.fail(fault),
        }
        if self.eat_any(&["+"]) {
            self.push("or", Value::None);
            self.push("more", Value::None);
        }
    }

    fn contraction(&mut self) {
        let word = match self.raw.slice().trim_start_matches(['\'', '’', '‘']) {
            "s" if matches!(self.previous(0), "it" | "that" | "there" | "who") => {
                if self.raw.remainder().starts_with(" been") { "have" } else { "is" }
            }
            "s" | "" => "'s",
            "m" | "re" => "is",
            "ve" => "have",
            _ => return self.fail(Fault::UnknownWord),
        };
        self.push(word, Value::None);
    }

    fn dash(&mut self) {
        let before = &self.raw.source()[..self.raw.span().start];
        let after = self.raw.remainder();
        let is_long = self.raw.slice().contains(['—', '―']);
        if !is_long && before.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic) {
            return;
        }
        let signs = after.starts_with(|next: char| next.is_ascii_digit() || next == 'X')
            || ["[M]", "[m]", "[S]", ":rb_might:"].iter().any(|might| after.starts_with(might));
        self.push(if signs { "-" } else { "—" }, Value::None);
    }

    /// A colon, or a symbol as the card gallery spells it: `:rb_might:`.
    fn colon(&mut self) {
        let Some((icon, length)) = icon(self.raw.remainder()) else { return self.push(":", Value::None) };
        self.raw.bump(length);
        self.symbol(Symbol::of_icon(icon));
    }

    fn bracket(&mut self) {
        let rest = self.raw.remainder();
        let Some(inside) = in_brackets(rest) else {
            self.raw.bump(rest.find(|letter: char| !letter.is_alphanumeric()).unwrap_or(rest.len()));
            return self.fail(Fault::Unbalanced);
        };
        self.raw.bump(inside.len() + 1);
        let inside = inside.trim();
        if inside.chars().take(3).filter(|letter| letter.is_alphabetic()).count() < 2 {
            return self.symbol(Symbol::written(inside));
        }
        let (word, value) = match inside.rsplit_once([' ', '\u{a0}']) {
            Some((word, value)) if value == "X" || value.starts_with(|first: char| first.is_ascii_digit()) => {
                (word, value)
            }
            _ => (inside, ""),
        };
        let declared = word.chars().next().map(|letter| self.names.starting_with(letter)).unwrap_or_default();
        let keyword = declared.into_iter().find_map(|(name, class)| match class {
            NameClass::Keyword(class) if lexicon::spells(word, &name) == Some((word.len(), false)) => {
                Some((name, class))
            }
            _ => None,
        });
        if self.bracketed_verb(word, value, keyword.is_some()) {
            return;
        }
        if let Some((name, class)) = keyword {
            return self.keyword(name, class, value);
        }
        if let Some(status) = self.status_named(inside) {
            return self.push("STATUS", Value::Name(status));
        }
        // Cards also print game actions and states in brackets: [Stun], [Predict 2], [Mighty].
        let Some(known) = lexicon::canonical(&word.to_lowercase()) else { return self.fail(Fault::UnknownKeyword) };
        self.push_inflected(known, Value::None);
        if !value.is_empty() {
            match self.figure(value) {
                Ok(figure) => self.push("NUMBER", Value::Number(figure)),
                Err(fault) => self.fail(fault),
            }
        }
    }

    fn symbol(&mut self, symbol: Option<Symbol<'_>>) {
        match symbol {
            Some(Symbol::Might) => self.push("[m]", Value::None),
            Some(Symbol::Exhaust) => self.push("[e]", Value::None),
            Some(Symbol::Arrow) => self.push("[>]", Value::None),
            Some(Symbol::DoubleArrow) => self.push("[>>]", Value::None),
            Some(Symbol::Power(power)) => self.push("POWER", Value::Power(power)),
            Some(Symbol::Energy(amount)) => match self.figure(amount) {
                Ok(figure) => self.push("ENERGY", Value::Energy(figure)),
                Err(fault) => self.fail(fault),
            },
            None => self.fail(Fault::UnknownSymbol),
        }
    }

    /// Reminder text has no effect (135.2.d.3).
    fn reminder(&mut self) {
        match in_parentheses(self.raw.remainder()) {
            Some(reminder) => self.raw.bump(reminder.len() + 1),
            None => {
                self.fail(Fault::Unbalanced);
                self.raw.bump(self.raw.remainder().find('\n').unwrap_or(self.raw.remainder().len()));
            }
        }
    }

    /// A quoted ability is one token, and is parsed by itself.
    fn quote(&mut self) {
        let rest = self.raw.remainder();
        // Reminder text inside it can have quotation marks of its own.
        let mut reminder_end = 0;
        let closing = rest.char_indices().take_while(|(_, letter)| *letter != '\n').find(|&(at, letter)| {
            if letter == '(' && at >= reminder_end {
                reminder_end = in_parentheses(&rest[at + 1..]).map_or(at, |reminder| at + 1 + reminder.len());
            }
            at >= reminder_end && "\"“”".contains(letter)
        });
        let Some((close, mark)) = closing else { return self.fail(Fault::Unbalanced) };
        let start = self.raw.span().end;
        self.raw.bump(close + mark.len_utf8());
        let inside = rest[..close].trim_end_matches([' ', ',']);
        self.push("QUOTE", Value::Quote(start..start + inside.len()));
        if rest[..close].ends_with(',') {
            self.push(",", Value::None);
        } else if inside.ends_with('.') && self.raw.remainder().trim_start_matches(' ').starts_with(char::is_uppercase)
        {
            self.push(".", Value::None);
        }
    }
}
