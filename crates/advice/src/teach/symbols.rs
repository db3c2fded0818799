//! Symbols and brackets (135.2.e): the wrong ones, missing ones, and those of other games.

use rift_ir::{Domain, Name, ParameterType, cite};
use rift_syntax::codes;

use super::edit::{Edit, Evidence, Reason, cost};
use super::search::{Scene, is_garbled, is_lexical};
use super::words::{Word, extent};
use rift_text::{ProblemKind, Span, Vocabulary};

const OPENERS: &str = "[ { ( <";
const CLOSERS: &str = "] } ) >";

type Form = fn(&Scene<'_>, usize) -> Vec<Edit>;

pub fn edits(scene: &Scene<'_>) -> Vec<Edit> {
    const FORMS: [Form; 8] = [bracketed, unpaired, might, energy, exhaust, arrow, keyword_value, mark];
    let mut suspects = scene.suspects();
    // A cost can read as the start of a sentence for many words, and a symbol in parentheses is not read at all.
    let starts_line = (0..3.min(suspects.start)).filter(|_| is_garbled(scene.problem));
    if scene.problem.kind == ProblemKind::KeywordParameter {
        suspects.end = (suspects.end + 2).min(scene.words.len());
    }
    let mut edits = Vec::new();
    for index in starts_line.chain(suspects) {
        for mut edit in FORMS.iter().flat_map(|form| form(scene, index)) {
            let is_at_fault = super::words::overlap(&edit.reason.blame, &scene.problem.label.span);
            if is_lexical(scene.problem) && !is_at_fault {
                continue;
            }
            edit.cost += scene.distance(index).min(5);
            edits.push(edit);
        }
    }
    edits
}

fn rewrite(blame: Span, message: impl Into<String>, meant: String, rule: &'static str) -> Edit {
    let reason = Reason::new(&codes::MISWRITTEN_SYMBOL, blame, message, format!("write \"{}\"", meant.trim()));
    reason.rule(rule).rewrite(meant, cost::SYMBOL, Evidence::Certain)
}

/// An edit that only the text compiling after it speaks for.
fn guess(edit: Edit) -> Edit {
    Edit { cost: edit.cost + 8, evidence: Evidence::None, ..edit }
}

/// The symbols that these words spell: `2R` is `[2][R]`, and `Might` is `[M]`.
fn spelt(inside: &[Word<'_>]) -> Option<String> {
    let letter = |letter: char| match letter.to_ascii_uppercase() {
        'T' => Some("[E]".to_owned()),
        known @ ('R' | 'G' | 'B' | 'O' | 'P' | 'Y' | 'A' | 'C' | 'M' | 'E' | '>') => Some(format!("[{known}]")),
        _ => None,
    };
    let symbol = |word: &Word<'_>| match word.key.as_str() {
        "," | "+" | "energy" | "power" | "rune" if inside.len() > 1 => Some(String::new()),
        "might" => Some("[M]".to_owned()),
        "exhaust" | "tap" => Some("[E]".to_owned()),
        "any" | "rainbow" | "power" => Some("[A]".to_owned()),
        _ if word.symbol().is_some() => Some(word.text.to_owned()),
        key => match (word.number(), Domain::ALL.iter().find(|domain| domain.word().eq_ignore_ascii_case(key))) {
            (Some(number), _) => Some(format!("[{number}]")),
            (_, Some(domain)) => Some(format!("[{}]", domain.letter())),
            _ if word.text.len() == 1 || word.text.chars().all(|it| "RGBOPYAC".contains(it)) => {
                key.chars().map(letter).collect()
            }
            _ => None,
        },
    };
    inside.iter().map(symbol).collect::<Option<String>>().filter(|symbols| !symbols.is_empty())
}

/// A keyword in a text, with its number if it has one.
pub struct Mention {
    pub name: Name,
    /// As it is written in brackets.
    pub bracketed: String,
    /// How many words it takes.
    pub words: usize,
}

/// The keyword that these words start with.
pub fn keyword_at(vocabulary: &Vocabulary, text: &str, words: &[Word<'_>]) -> Option<Mention> {
    let start = words.first()?.span.start;
    let (keyword, length) = vocabulary.keywords().iter().find_map(|keyword| {
        let end = start + keyword.name.len();
        text.get(start..end).filter(|written| written.eq_ignore_ascii_case(&keyword.name))?;
        Some((keyword, words.iter().take(5).position(|word| word.span.end == end)? + 1))
    })?;
    let value = words.get(length).filter(|next| next.is_digits() && keyword.parameter == Some(ParameterType::Number));
    let (name, number) = (keyword.name, value.map(|value| format!(" {}", value.text)).unwrap_or_default());
    Some(Mention { name, bracketed: format!("[{name}{number}]"), words: length + usize::from(value.is_some()) })
}

/// `{1}`, `(R)`, `<Tank>`, `[2R]`, `[Exhaust]`, `[[Tank]]`, `[+2 M]`.
pub fn regrouped(vocabulary: &Vocabulary, text: &str, words: &[Word<'_>]) -> Option<Edit> {
    let opened = words.iter().take_while(|word| word.among(OPENERS)).count();
    let inner = words[opened..].iter().take(5).position(|word| word.among(CLOSERS)).filter(|_| opened > 0)?;
    let closed = words[opened + inner..].iter().take_while(|word| word.among(CLOSERS)).count();
    let (inside, span) = (&words[opened..opened + inner], extent(&words[..opened + inner + closed]));
    let meant = match (inside, keyword_at(vocabulary, text, inside)) {
        (_, Some(keyword)) if keyword.words == inner => keyword.bracketed,
        (_, Some(keyword)) => format!("{} {}", keyword.bracketed, spelt(&inside[keyword.words..])?),
        ([sign, number, ..], _) if sign.among("+ -") && number.is_digits() => {
            let has_might = inner == 2 && words.get(opened + inner + closed).is_some_and(|next| next.is("[m]"));
            format!("{}{}{}", sign.text, number.text, if has_might { "" } else { " [M]" })
        }
        ([number, might], _) if number.is_digits() && might.among("m might") => format!("{} [M]", number.text),
        ([action, ..], _) if action.among("stun buff add predict mighty") && !words[0].is("[") => {
            format!("[{}]", &text[extent(inside)])
        }
        _ => spelt(inside)?,
    };
    let written = &text[span.clone()];
    let message = match words[0].text {
        "(" => format!("\"{written}\" is in parentheses, so it is reminder text and does nothing"),
        "[" => format!("\"{written}\" is written \"{meant}\""),
        _ => format!("\"{written}\" needs square brackets"),
    };
    let rule = if words[0].is("(") { cite::REMINDER_TEXT } else { cite::SYMBOLS };
    (meant != written).then(|| rewrite(span, message, meant, rule))
}

fn bracketed(scene: &Scene<'_>, index: usize) -> Vec<Edit> {
    let is_inner = index > 0 && scene.words[index - 1].among(OPENERS);
    let edit = regrouped(scene.subject.vocabulary, scene.text, &scene.words[index..]);
    edit.filter(|_| !is_inner).into_iter().collect()
}

/// `[Tank`, `Assault 2]`, `[1`, and an open parenthesis or quotation.
fn unpaired(scene: &Scene<'_>, index: usize) -> Vec<Edit> {
    let (words, word) = (&scene.words, &scene.words[index]);
    if scene.problem.kind != ProblemKind::Unbalanced || index != scene.marked.start {
        return Vec::new();
    }
    let edit = |blame: Span, partner: &str, at: usize, price: usize| {
        let verb = if at > word.span.start { "closed" } else { "opened" };
        let message = format!("this \"{}\" is never {verb}", word.text);
        let reason = Reason::new(&codes::UNBALANCED, blame, message, format!("it needs a \"{partner}\""));
        let evidence = if word.among("[ ]") { Evidence::Certain } else { Evidence::Likely };
        reason.rewrite(partner, cost::SYMBOL + 1 + price as u32, evidence).at(at..at)
    };
    let is_inside = |word: &&Word<'_>| word.is_alphabetic() || word.is_digits() || word.among("> -");
    let line_end = extent(words).end;
    let mut edits: Vec<_> = match word.key.as_str() {
        "[" => {
            let ends = words[index + 1..].iter().take(3).take_while(is_inside).enumerate();
            ends.map(|(count, last)| edit(word.span.start..last.span.end, "]", last.span.end, count)).collect()
        }
        "]" => {
            let starts = words[..index].iter().rev().take(3).take_while(is_inside).enumerate();
            starts.map(|(count, first)| edit(first.span.start..word.span.end, "[", first.span.start, count)).collect()
        }
        "(" => vec![edit(extent(&words[index..words.len().min(index + 3)]), ")", line_end, 1)],
        "\"" if word.span.end < line_end => {
            vec![edit(extent(&words[index..words.len().min(index + 3)]), "\"", line_end, 1)]
        }
        _ => Vec::new(),
    };
    let blame = words[index.saturating_sub(1)].span.start..word.span.end;
    let reason = Reason::new(&codes::UNBALANCED, blame, format!("this \"{}\" has no partner", word.text), "remove it?");
    edits.push(guess(reason.rewrite("", cost::SYMBOL, Evidence::None).at(word.span.clone())));
    edits
}

/// `+3`, `+3 Might`, `+3 [E]`, `+[3] [M]`, `[M] +3` and `3 [M]` for `+3 [M]`.
fn might(scene: &Scene<'_>, index: usize) -> Vec<Edit> {
    const RULE: &str = cite::MIGHT_SYMBOL;
    let (word, later) = (&scene.words[index], &scene.words[index + 1..]);
    let previous = index.checked_sub(1).map(|previous| &scene.words[previous]);
    let is_signed = previous.is_some_and(|sign| sign.among("+ -") && sign.span.end == word.span.start);
    let start = previous.filter(|_| is_signed).unwrap_or(word).span.start;
    let figure = &scene.text[start..word.span.end];
    let is_stand_in = |next: &Word<'_>| next.symbol().is_some() || next.among("m might s");
    match later {
        [sign, number, ..] if word.is("[m]") && sign.among("+ -") && number.is_digits() => {
            let meant = format!("{}{} [M]", sign.text, number.text);
            vec![rewrite(start..number.span.end, "the number goes before [M]", meant, RULE)]
        }
        _ if !word.is_digits() => Vec::new(),
        [next, ..] if next.is("[m]") && is_signed => Vec::new(),
        [next, ..] if next.is("[m]") => {
            let message = "a change of Might needs a + or a -";
            vec![guess(rewrite(start..next.span.end, message, format!("+{figure} [M]"), RULE))]
        }
        [next, ..] if is_stand_in(next) => {
            let message = format!("Might is written [M], not \"{}\"", next.text);
            let edit = rewrite(start..next.span.end, message, format!("{figure} [M]"), RULE);
            vec![if is_signed || next.is_alphabetic() { edit } else { guess(edit) }]
        }
        _ => {
            let message = format!("\"{figure}\" does not say of what");
            let edit = rewrite(start..word.span.end, message, format!("{figure} [M]"), RULE);
            let is_might = later.first().is_some_and(|next| next.is_capitalised() || next.is("or"));
            if is_signed { vec![edit] } else { is_might.then(|| guess(edit)).into_iter().collect() }
        }
    }
}

/// `2` for `[2]`, `2R` for `[2][R]`, and `[2]` for `2`.
fn energy(scene: &Scene<'_>, index: usize) -> Vec<Edit> {
    let (word, previous) = (&scene.words[index], index.checked_sub(1).map(|previous| &scene.words[previous]));
    if let Some(number) = word.symbol().filter(|inside| inside.parse::<u32>().is_ok()) {
        let message = format!("{} is an amount of Energy, and a plain number is needed here", word.text);
        let edit = rewrite(word.span.clone(), message, number.to_owned(), cite::SYMBOLS);
        let is_counted = previous.is_some_and(|verb| verb.among("deal draw discard channel gain spend score top + -"));
        return vec![if is_counted { edit } else { guess(edit) }];
    }
    let next = scene.words.get(index + 1);
    let is_cost =
        previous.is_none_or(|it| it.among("pay pays cost costs add ] , by than for of") || it.symbol().is_some());
    if !is_cost || word.symbol().is_some() || word.among(", + a any power") {
        return Vec::new();
    }
    let run = |length: usize| {
        let words = scene.words.get(index..index + length)?;
        let meant = match words {
            // "1 Fury" is one Power.
            [count, domain, ..] if domain.text.len() > 3 && !domain.is("energy") => {
                spelt(&words[1..]).filter(|power| power.len() == 3)?.repeat(count.number().filter(|n| *n < 5)?)
            }
            _ => spelt(words).filter(|_| !words.iter().any(|word| word.among(", + [e]")))?,
        };
        let message = format!("a cost is written in symbols, not as \"{}\"", &scene.text[extent(words)]);
        let edit = rewrite(extent(words), message, meant, cite::SYMBOLS);
        let is_plain =
            next.is_some_and(|next| next.among("less more , : to")) || length > 1 || is_lexical(scene.problem);
        Some(if is_plain || previous.is_some_and(|it| it.among("pay ]")) { edit } else { guess(edit) })
    };
    (1..=3).rev().filter_map(run).collect()
}

/// Another symbol where only `[E]` or `[M]` can stand.
fn exhaust(scene: &Scene<'_>, index: usize) -> Vec<Edit> {
    let word = &scene.words[index];
    let is_unknown = scene.problem.kind == ProblemKind::UnknownSymbol && scene.marked.contains(&index);
    let is_picture = is_unknown && word.text.len() > 2 && word.text.chars().count() == 1;
    let before_colon = scene.words.get(index + 1).is_some_and(|next| next.among(": ,"));
    let meant = match word.key.as_str() {
        "[m]" | "[s]" | "[>]" if before_colon => "[E]",
        _ if is_picture && before_colon => "[E]",
        "[e]" | "[t]" => "[M]",
        _ if is_picture => "[M]",
        _ => return Vec::new(),
    };
    let (name, rule) = if meant == "[E]" { ("exhaust", cite::EXHAUST_SYMBOL) } else { ("Might", cite::MIGHT_SYMBOL) };
    vec![guess(rewrite(word.span.clone(), format!("the {name} symbol is {meant}"), meant.to_owned(), rule))]
}

/// `[Deathknell]: ...`, `[Level 3] -> ...` and `[Legion] ...` for `[Legion][>] ...`.
fn arrow(scene: &Scene<'_>, index: usize) -> Vec<Edit> {
    let (words, close) = (&scene.words, &scene.words[index]);
    let Some(open) = words[..index].iter().rposition(|word| word.is("[")).filter(|_| close.is("]")) else {
        return Vec::new();
    };
    let marks = words[index + 1..].iter().take_while(|word| word.among(": , ; - = > < { } ( ) → ⇒ »")).count();
    let (Some(_), Some(Mention { bracketed: keyword, .. })) =
        (words.get(index + 1 + marks), keyword_at(scene.subject.vocabulary, scene.text, &words[open + 1..]))
    else {
        return Vec::new();
    };
    let message = format!("{keyword} is joined to its text by the [>] symbol");
    let edit = rewrite(extent(&words[open..=index + marks]), message, format!("{keyword}[>]"), cite::ARROW_SYMBOL);
    vec![Edit { cost: edit.cost + 2, ..edit }]
}

/// `[Assault] 2`, `[Assault] [2]` and `[Assault2]` for `[Assault 2]`, and `[Equip 1]` for `[Equip] [1]`.
fn keyword_value(scene: &Scene<'_>, index: usize) -> Vec<Edit> {
    let (name, value, last) = match &scene.words[index..] {
        [open, name, close, sign, value, ..] if open.is("[") && close.is("]") && sign.is("+") => (name, value, value),
        [open, name, close, value, ..] if open.is("[") && close.is("]") => (name, value, value),
        [open, name, mark, value, close, ..] if open.is("[") && mark.among("+ :") => (name, value, close),
        [open, name, value, close, ..] if open.is("[") && close.is("]") => (name, value, close),
        _ => return Vec::new(),
    };
    let keywords = scene.subject.vocabulary.keywords();
    let keyword = keywords.iter().find(|keyword| keyword.name.eq_ignore_ascii_case(name.text));
    let number = value.symbol().and_then(|inside| inside.parse().ok()).or(value.number());
    let (Some(keyword), Some(number)) = (keyword, number) else { return Vec::new() };
    let (name, span) = (keyword.name, scene.words[index].span.start..last.span.end);
    let (meant, message) = match keyword.parameter {
        Some(ParameterType::Number) => (format!("[{name} {number}]"), "number goes inside its brackets, after a space"),
        Some(ParameterType::Cost) => (format!("[{name}] [{number}]"), "cost goes after its brackets, in symbols"),
        _ => return Vec::new(),
    };
    vec![rewrite(span, format!("this keyword's {message}"), meant, cite::SYMBOLS)]
}

/// Punctuation that cards do not use, and the colon of an activated ability.
fn mark(scene: &Scene<'_>, index: usize) -> Vec<Edit> {
    let word = &scene.words[index];
    let previous = index.checked_sub(1).map(|previous| &scene.words[previous]);
    if let Some(cost) = previous.filter(|cost| cost.symbol().is_some() && word.among(", ; - . [>] > = →")) {
        let end = scene.words.get(index + 1).filter(|head| head.is(">")).unwrap_or(word).span.end;
        let message = "a colon separates an ability's cost from its effect";
        let edit = rewrite(cost.span.start..end, message, format!("{}:", cost.text), cite::ACTIVATION_COLON);
        return vec![Edit { cost: edit.cost + 6, evidence: Evidence::Likely, ..edit }];
    }
    let meanings: &[&str] = match word.key.as_str() {
        "&" => &["and"],
        ";" => &[".", ","],
        "!" | "?" | "…" => &["."],
        "*" | "_" | "`" => &[""],
        ":" => &[","],
        _ => &[],
    };
    let edit = |(rank, meant): (u32, &&str)| {
        let label = if meant.is_empty() { "remove it".to_owned() } else { format!("write \"{meant}\"") };
        let blame = previous.unwrap_or(word).span.start..word.span.end;
        let reason = Reason::new(&codes::UNKNOWN_SYMBOL, blame, format!("\"{}\" cannot stand here", word.text), label);
        let edit = reason.rewrite(*meant, cost::SYMBOL + 6 + rank, Evidence::Likely).at(word.span.clone());
        if word.is(":") { guess(edit) } else { edit }
    };
    (0..).zip(meanings).map(edit).collect()
}
