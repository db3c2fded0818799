//! Card text as the card databases mark it up.

use rift_ir::Domain;

const NO_TEXT: &str = "[NO TEXT]";

/// Plain text with the rules' own symbols: a line for each paragraph, and `- ` before each mode.
pub(crate) fn to_text(html: &str) -> String {
    let mut text = String::with_capacity(html.len());
    let mut rest = html;
    while let Some((before, (tag, after))) = rest.split_once('<').and_then(|(a, b)| Some((a, b.split_once('>')?))) {
        text += before;
        match &*tag.split([' ', '/']).find(|name| !name.is_empty()).unwrap_or_default().to_ascii_lowercase() {
            "li" if !tag.starts_with('/') => text += "\n- ",
            "p" if text.ends_with("\n- ") => {}
            "p" | "br" | "li" | "ul" | "ol" | "div" => text += "\n",
            "b" | "i" | "u" | "em" | "strong" | "span" => {}
            // Anything else, such as a picture, may carry meaning. It stays, for the compiler to point at.
            _ => text.extend(["<", tag, ">"]),
        }
        rest = after;
    }
    text += rest;
    let text = symbols(&html_escape::decode_html_entities(&text));
    if text.trim() == NO_TEXT { String::new() } else { text.trim().to_owned() }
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
