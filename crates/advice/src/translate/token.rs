//! A text as the tables see it: one token for a word, a name or a symbol, however it was typed.

use rift_ir::{Name, Parameters, Power};
use rift_syntax::text::lexicon::{self, Symbol};
use rift_syntax::text::{NameClass, Names, is_known_word};
use rift_text::Span;

use crate::teach::words::{Word, at_sentence_start, extent};

/// A line break, and what stands before and after the whole text.
pub const BREAK: &str = "¶";
/// The card itself, until its place in a sentence is known.
pub const SELF: &str = "~";
/// The key of a name that a set declares. No table can spell it, so none can replace it.
const DECLARED: &str = " ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// What a table calls it.
    pub key: Name,
    /// How it is written, without brackets if it has [`Brackets`].
    pub text: Name,
    pub kind: Kind,
    pub brackets: Brackets,
    /// The words of the original that it accounts for.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Or a mark.
    Word,
    Number,
    Energy,
    Power,
    Keyword(Parameters),
    /// A tag or a token's name.
    Noun {
        name: Name,
        plural: bool,
    },
    /// Any other word of the set's own.
    Declared,
    /// A whole line that needs no change.
    Line,
    /// The break before the text.
    Start,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brackets {
    None,
    Alone,
    /// They also hold the number that follows.
    WithNumber,
}

impl Token {
    pub fn new(key: &str, text: &str, kind: Kind, span: Span) -> Self {
        Self { key: key.into(), text: text.into(), kind, brackets: Brackets::None, span }
    }

    pub fn mark(mark: &str, span: Span) -> Self {
        Self::new(mark, mark, Kind::Word, span)
    }

    pub fn line(text: &str, span: Span) -> Self {
        Self::new(DECLARED, text, Kind::Line, span)
    }

    pub fn noun(name: Name, text: &str, span: Span) -> Self {
        Self::new(DECLARED, text, Kind::Noun { name, plural: name != text }, span)
    }

    /// One word as a table writes it.
    pub fn of_table(word: &str, span: Span, names: &dyn Names) -> Self {
        match word.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(inside) => bracketed(inside, span, names),
            None => Self { text: word.into(), ..plain_word(&word.to_lowercase(), span) },
        }
    }

    /// Makes it a word that no row can spell.
    pub fn protect(&mut self) {
        (self.key, self.kind) = (DECLARED.into(), Kind::Declared);
    }

    pub fn is(&self, key: &str) -> bool {
        self.key == key
    }

    pub fn is_alphabetic(&self) -> bool {
        self.kind == Kind::Word && self.key.starts_with(char::is_alphabetic)
    }

    /// Whether it is a word that cards do not use.
    pub fn is_unknown(&self) -> bool {
        self.is_alphabetic() && !lexicon::contains(&self.key)
    }
}

/// The key of a word in a table.
pub fn key_of(word: &str) -> Name {
    plain_word(&word.to_lowercase(), 0..0).key
}

fn plain_word(key: &str, span: Span) -> Token {
    match lexicon::cardinal(key) {
        Some(value) => Token::new(&value.to_string(), key, Kind::Number, span),
        None if key.starts_with(|first: char| first.is_ascii_digit()) => Token::new(key, key, Kind::Number, span),
        None => Token::new(key, lexicon::in_mid_sentence(key), Kind::Word, span),
    }
}

fn symbol(symbol: Symbol<'_>, span: Span) -> Token {
    let (inside, kind) = match symbol {
        Symbol::Energy(amount) => (amount.to_owned(), Kind::Energy),
        Symbol::Power(Power::Domain { domain }) => (domain.letter().to_string(), Kind::Power),
        Symbol::Power(Power::Any) => ("A".to_owned(), Kind::Power),
        Symbol::Power(Power::Own) => ("C".to_owned(), Kind::Power),
        Symbol::Might => ("M".to_owned(), Kind::Word),
        Symbol::Exhaust => ("E".to_owned(), Kind::Word),
        Symbol::Arrow => (">".to_owned(), Kind::Word),
        Symbol::DoubleArrow => (">>".to_owned(), Kind::Word),
    };
    Token::new(&format!("[{}]", inside.to_lowercase()), &format!("[{inside}]"), kind, span)
}

fn keyword(name: Name, class: Parameters, span: Span) -> Token {
    let brackets = if class.number { Brackets::WithNumber } else { Brackets::Alone };
    Token { brackets, ..Token::new(&format!("[{}]", name.to_lowercase()), &name, Kind::Keyword(class), span) }
}

/// A symbol, a keyword or any other word that stood in brackets.
fn bracketed(inside: &str, span: Span, names: &dyn Names) -> Token {
    match (Symbol::written(inside), longest_name(inside, names)) {
        (Some(found), _) => symbol(found, span),
        (_, Some((length, name, NameClass::Keyword(class)))) if length == inside.len() => keyword(name, class, span),
        _ => {
            let key = inside.to_lowercase();
            let is_own = !lexicon::contains(&key) && is_known_word(&format!("[{inside}]"), names);
            let token = match key.len() {
                _ if is_own => Token::new(DECLARED, inside, Kind::Declared, span),
                1 => Token::new(&format!("[{key}]"), inside, Kind::Word, span),
                _ => Token::new(&key, inside, Kind::Word, span),
            };
            Token { brackets: Brackets::Alone, ..token }
        }
    }
}

/// The longest declared name that the text starts with, and how many bytes spell it.
fn longest_name(text: &str, names: &dyn Names) -> Option<(usize, Name, NameClass)> {
    let found = names.starting_with(text.chars().next()?).into_iter().filter_map(|(name, class)| {
        let (length, plural) = lexicon::spells(text, &name)?;
        let fits = match class {
            NameClass::Own => !plural && text.starts_with(char::is_uppercase),
            NameClass::Keyword(_) => !plural,
            _ => true,
        };
        fits.then_some((length, name, class))
    });
    found.max_by_key(|(length, _, class)| (*length, *class != NameClass::Own))
}

/// Reads some words of `text`.
pub struct Reader<'a> {
    pub text: &'a str,
    pub names: &'a dyn Names,
    /// Whether a word in capitals may be a parameter, as it may in a definition.
    pub has_parameters: bool,
}

impl Reader<'_> {
    pub fn read(&self, mut words: &[Word<'_>], tokens: &mut Vec<Token>) {
        while !words.is_empty() {
            let count = self
                .in_brackets(words, tokens)
                .or_else(|| self.name(words, tokens))
                .unwrap_or_else(|| self.word_or_mark(words, tokens));
            words = &words[count..];
        }
    }

    /// `[Assault 2]`, `{T}` or `<Tank>`.
    fn in_brackets(&self, words: &[Word<'_>], tokens: &mut Vec<Token>) -> Option<usize> {
        let closer = [("[", "]"), ("{", "}"), ("<", ">")].into_iter().find(|(opener, _)| words[0].is(opener))?.1;
        let close = words.iter().take(6).position(|word| word.is(closer))?;
        let (name, number) = match &words[1..close] {
            [name @ .., number] if !name.is_empty() && number.is_digits() => (name, Some(number)),
            name => (name, None),
        };
        let is_name = name.first()?.is_alphabetic() && name.iter().all(|word| word.is_alphabetic() || word.is("-"));
        let (inside, span) = (&self.text[extent(name)], extent(&words[..=close]));
        let mut token = bracketed(inside, span.clone(), self.names);
        let is_one_word = name.len() == 1 && (is_name || token.kind == Kind::Energy);
        if !(is_one_word || is_name && token.kind != Kind::Word) {
            return None;
        }
        let takes_cost = matches!(token.kind, Kind::Keyword(takes) if takes.cost);
        if number.is_some() && token.brackets == Brackets::Alone && !takes_cost {
            token.brackets = Brackets::WithNumber;
        }
        tokens.push(token);
        tokens.extend(number.map(|number| plain_word(&number.key, span)));
        Some(close + 1)
    }

    /// A declared name. As in the lexer, it never hides a word of the language.
    fn name(&self, words: &[Word<'_>], tokens: &mut Vec<Token>) -> Option<usize> {
        let first = words.first().filter(|word| word.is_alphabetic())?;
        let is_ordinary = lexicon::contains(&first.key);
        if is_ordinary && !first.is_capitalised() {
            return None;
        }
        let start = first.span.start;
        let (length, name, class) = longest_name(&self.text[start..], self.names)?;
        let (span, count) =
            (start..start + length, words.iter().take_while(|it| it.span.start < start + length).count());
        let ending = &self.text[span.end.min(words[count - 1].span.end)..words[count - 1].span.end];
        let is_possessive = matches!(ending, "'s" | "’s" | "'" | "’");
        if is_ordinary && count == 1 || !ending.is_empty() && !is_possessive {
            return None;
        }
        let written = &self.text[span.clone()];
        tokens.push(match class {
            NameClass::Own => Token::mark(SELF, span.clone()),
            NameClass::Keyword(class) => keyword(name, class, span.clone()),
            NameClass::Noun if lexicon::spells(written, &name).is_some_and(|(_, plural)| plural) => {
                Token::noun(name, &lexicon::with_s(&name), span.clone())
            }
            _ if class == NameClass::Noun => Token::noun(name, &name, span.clone()),
            _ => Token::new(DECLARED, written, Kind::Declared, span.clone()),
        });
        tokens.extend(is_possessive.then(|| Token::mark("'s", span.end..span.end + ending.len())));
        Some(count)
    }

    fn word_or_mark(&self, words: &[Word<'_>], tokens: &mut Vec<Token>) -> usize {
        let (word, span) = (&words[0], words[0].span.clone());
        let icon = word.text.strip_prefix(":rb_").and_then(|rest| Symbol::of_icon(rest.strip_suffix(':')?));
        if let Some(found) = icon {
            tokens.push(symbol(found, span));
        } else if let Some(inside) = word.symbol() {
            tokens.push(bracketed(inside, span, self.names));
        } else if word.is_alphabetic() || word.is_digits() {
            self.word(words, tokens);
        } else {
            let (marks, count) = self.marks(words, tokens.last());
            tokens.extend(marks.iter().map(|mark| Token::of_table(mark, extent(&words[..count]), self.names)));
            return count;
        }
        1
    }

    fn word(&self, words: &[Word<'_>], tokens: &mut Vec<Token>) {
        let (word, span) = (&words[0], words[0].span.clone());
        let is_ordinary = lexicon::contains(&word.key) || word.is_digits();
        // The name of a kind of counter is the designer's, whether or not it is declared yet.
        let names_counter = words.get(1).is_some_and(|next| next.among("counter counters")) && word.text.len() > 2;
        let is_shouted = !word.text.contains(char::is_lowercase);
        let is_parameter = is_shouted && self.has_parameters && (word.text.len() > 2 || word.is("x"));
        let is_slip = || lexicon::canonical(&word.key).is_some();
        if is_parameter && word.is("x") {
            tokens.push(Token::new("x", word.text, Kind::Number, span));
        } else if is_parameter || !is_ordinary && !is_slip() && (names_counter || is_known_word(word.text, self.names))
        {
            tokens.push(Token::new(DECLARED, word.text, Kind::Declared, span));
        } else if is_ordinary || is_slip() {
            tokens.push(plain_word(&word.key, span));
        } else {
            let text = if at_sentence_start(&self.text[..span.start]) { &word.key } else { word.text };
            tokens.push(Token::new(&word.key, text, Kind::Word, span));
        }
    }

    /// What the marks at the start of these words stand for, and how many there are.
    fn marks<'w>(&self, words: &'w [Word<'_>], previous: Option<&Token>) -> (Vec<&'w str>, usize) {
        let (word, next) = (&words[0], words.get(1));
        let (before, after) = (&self.text[..word.span.start], &self.text[word.span.end..]);
        let follows_word = before.ends_with(|last: char| last.is_alphanumeric() || last == ']');
        let is_sign = !follows_word && after.starts_with(|first: char| first.is_ascii_digit() || "X[".contains(first));
        let starts_line = previous.is_none_or(|token| token.is(BREAK));
        let is_dash = word.key.bytes().all(|byte| byte == b'-');
        let then = |mark: &str| next.is_some_and(|next| next.is(mark) && next.span.start == word.span.end);
        let mark = match word.key.as_str() {
            _ if (is_dash || word.is("=")) && then(">") => return (vec!["[>]"], 2),
            "<" if then("=") => return (vec!["≤"], 2),
            ">" if then("=") => return (vec!["≥"], 2),
            "+" if before.ends_with(|last: char| last.is_ascii_digit())
                && !after.starts_with(char::is_alphanumeric) =>
            {
                return (vec!["or", "more"], 1);
            }
            ">" if before.ends_with(' ') && after.starts_with(' ') && !next.is_some_and(Word::is_digits) => "[>]",
            "\n" if starts_line => return (Vec::new(), 1),
            "\n" => BREAK,
            "→" | "⇒" | "»" | "►" | "▶" | "➔" => "[>]",
            "+" if !is_sign => "&",
            "-" if is_sign && word.text != "—" => "-",
            "*" if starts_line && after.starts_with(' ') => "•",
            "●" | "·" | "◦" | "▪" | "•" => "•",
            _ if is_dash && (starts_line || previous.is_some_and(|token| token.is(";") || token.is(":"))) => "•",
            "-" if follows_word && after.starts_with(char::is_alphanumeric) && word.text != "—" => {
                return (Vec::new(), 1);
            }
            _ if is_dash => "—",
            "{" | "【" | "〔" | "［" | "《" | "〈" | "「" => "[",
            "}" | "】" | "〕" | "］" | "》" | "〉" | "」" => "]",
            "，" | "、" => ",",
            "。" => ".",
            "：" => ":",
            "|" => "/",
            "×" => "x",
            key => key,
        };
        (vec![mark], 1)
    }
}
