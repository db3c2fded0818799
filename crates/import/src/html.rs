//! Card text as the card databases mark it up.

use html5gum::{DefaultEmitter, Error, Token, Tokenizer};
use rift_ir::Domain;

const NO_TEXT: &str = "[NO TEXT]";

/// What an element does to the text.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Element {
    Paragraph,
    Mode,
    /// It only changes how its text looks.
    Inline,
    /// A browser does not show what it holds.
    Unseen,
}

impl Element {
    fn named(name: &[u8]) -> Option<Self> {
        Some(match name {
            b"li" => Self::Mode,
            b"p" | b"br" | b"ul" | b"ol" | b"div" | b"blockquote" | [b'h', b'1'..=b'6'] => Self::Paragraph,
            b"b" | b"i" | b"u" | b"em" | b"strong" | b"span" | b"a" | b"font" | b"small" | b"mark" | b"nobr" => {
                Self::Inline
            }
            b"html" | b"head" | b"body" | b"meta" | b"o:p" => Self::Inline,
            b"script" | b"style" | b"title" => Self::Unseen,
            _ => return None,
        })
    }
}

/// Whether a text that may or may not be HTML has a comment or an element that we know.
pub(crate) fn is_marked_up(text: &str) -> bool {
    let is_markup = |token| match token {
        Token::StartTag(tag) => Element::named(&tag.name).is_some(),
        Token::EndTag(tag) => Element::named(&tag.name).is_some(),
        _ => false,
    };
    text.contains('<') && (text.contains("<!--") || tokens(text).any(is_markup))
}

/// Plain text with the rules' own symbols: a line for each paragraph, and `- ` before each mode.
pub(crate) fn to_text(html: &str) -> String {
    let (mut text, mut is_seen, mut read, mut is_cut_short) = (String::new(), true, 0, false);
    for token in tokens(html) {
        let (name, span, opens) = match token {
            Token::StartTag(tag) => (tag.name, tag.span, true),
            Token::EndTag(tag) => (tag.name, tag.span, false),
            Token::String(words) => {
                text.extend(is_seen.then(|| String::from_utf8_lossy(&words.value)));
                read = words.span.end;
                continue;
            }
            Token::Error(error) => {
                is_cut_short |= error.value == Error::EofInTag;
                continue;
            }
            Token::Comment(_) | Token::Doctype(_) | Token::ProcessingInstruction(_) => continue,
        };
        read = span.end;
        match Element::named(&name) {
            Some(Element::Mode) if opens => text += "\n- ",
            Some(Element::Paragraph) if text.ends_with("\n- ") => {}
            Some(Element::Paragraph | Element::Mode) => text += "\n",
            Some(Element::Unseen) => is_seen = !opens,
            Some(Element::Inline) => {}
            // Anything else, such as a picture, may carry meaning. It stays, for the compiler to point at.
            None => text.extend(html.get(span.start..span.end)),
        }
    }
    // So do the words after a "<" that nothing closes.
    text.extend(html.get(read..).filter(|_| is_cut_short));
    let text = symbols(&text);
    if text.trim() == NO_TEXT { String::new() } else { text.trim().to_owned() }
}

fn tokens(html: &str) -> impl Iterator<Item = Token<usize>> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten()
}

/// The same from text that has no tags, in which a mode starts with a bullet.
pub(crate) fn plain_to_text(text: &str) -> String {
    let line = |line: &str| line.strip_prefix('•').map_or_else(|| line.to_owned(), |mode| format!("- {}", mode.trim()));
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| *line != NO_TEXT).map(line).collect();
    symbols(&html_escape::decode_html_entities(&lines.join("\n")))
}

fn symbols(text: &str) -> String {
    let mut pieces = text.split(":rb_");
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once(':').and_then(|(name, rest)| Some((symbol(name)?, rest))) {
            Some((symbol, rest)) => result.extend(["[", &symbol, "]", rest]),
            None => result.extend([":rb_", piece]),
        }
    }
    result
}

fn symbol(name: &str) -> Option<String> {
    let letter = match name.split_once('_') {
        None if name == "might" => 'M',
        None if name == "exhaust" => 'E',
        Some(("energy", amount)) => return Some(amount.to_owned()),
        Some(("rune", "rainbow")) => 'A',
        Some(("rune", word)) => {
            Domain::ALL.into_iter().find(|domain| domain.word().eq_ignore_ascii_case(word))?.letter()
        }
        _ => return None,
    };
    Some(letter.to_string())
}
