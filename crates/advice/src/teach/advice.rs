//! What to say about a problem that no edit mends.

use rift_ir::cite;
use rift_syntax::{Code, codes};

use super::search::{Scene, is_garbled};
use super::words::{Word, extent, quoted_list};
use super::{Lesson, citations, next};
use rift_text::{Label, ProblemKind, Span};

/// An underline longer than this hides the point.
const MAX_UNDERLINED: usize = 30;
const MAX_NEXT_WORDS: usize = 5;

pub fn advise(scene: &Scene<'_>) -> Lesson {
    let problem = scene.problem;
    let lesson = Lesson::of(problem, code(problem.kind));
    if problem.kind == ProblemKind::UnknownKeyword
        && let Some(lesson) = super::undefined::action(scene)
    {
        return lesson;
    }
    if scene.marked.is_empty() {
        return lesson;
    }
    let mut lesson = match problem.kind {
        ProblemKind::UnknownName => unknown_name(scene, lesson),
        ProblemKind::UnknownWord if could_be_tag(scene) => unknown_name(scene, lesson),
        ProblemKind::UnknownWord => with_examples(scene, lesson.labelled("not a word of card text")),
        ProblemKind::WrongCardType => dangling_outcome(scene).unwrap_or(lesson),
        _ if is_garbled(problem) => keyword_cost(scene).unwrap_or_else(|| garbled(scene, lesson)),
        _ => lesson,
    };
    lesson.rule = lesson.rule.or_else(|| citations::rule(scene));
    let is_long = lesson.label.span.len() > MAX_UNDERLINED && lesson.label.span == problem.label.span;
    if is_long && problem.kind != ProblemKind::NothingBefore {
        lesson.label.span = head(&scene.words[scene.marked.clone()]);
    }
    lesson
}

fn code(kind: ProblemKind) -> &'static Code {
    match kind {
        ProblemKind::NotUnderstood => &codes::NOT_UNDERSTOOD,
        ProblemKind::Unsupported => &codes::UNSUPPORTED,
        ProblemKind::Unfinished => &codes::UNFINISHED,
        ProblemKind::UnknownWord => &codes::UNKNOWN_WORD,
        ProblemKind::UnknownName => &codes::UNKNOWN_NAME,
        ProblemKind::UnknownMark => &codes::UNKNOWN_MARK,
        ProblemKind::UnknownKeyword => &codes::UNKNOWN_KEYWORD,
        ProblemKind::UnknownSymbol => &codes::UNKNOWN_SYMBOL,
        ProblemKind::Unbalanced => &codes::UNBALANCED,
        ProblemKind::Limit => &codes::TEXT_LIMIT,
        ProblemKind::KeywordOnWrongType => &codes::KEYWORD_ON_WRONG_TYPE,
        ProblemKind::KeywordParameter => &codes::KEYWORD_PARAMETER,
        ProblemKind::TokenMismatch => &codes::TOKEN_MISMATCH,
        ProblemKind::NoReferent => &codes::NO_REFERENT,
        ProblemKind::AmbiguousReferent => &codes::AMBIGUOUS_REFERENT,
        ProblemKind::Ambiguous => &codes::AMBIGUOUS,
        ProblemKind::NothingBefore => &codes::NOTHING_BEFORE,
        ProblemKind::WrongObject => &codes::WRONG_OBJECT,
        ProblemKind::NoLocation => &codes::NO_LOCATION,
        ProblemKind::BrokenAction => &codes::BROKEN_DEPENDENCY,
        ProblemKind::WrongCardType => &codes::WRONG_CARD_TYPE,
    }
}

/// A problem as the compiler words it.
pub fn plain(problem: &rift_text::Problem) -> Lesson {
    Lesson::of(problem, code(problem.kind))
}

/// Whether the parser stopped at one word.
fn is_stumble(scene: &Scene<'_>) -> bool {
    scene.problem.kind == ProblemKind::NotUnderstood && !scene.problem.expected.is_empty()
}

/// As many of the first words as can be underlined.
fn head(words: &[Word<'_>]) -> Span {
    let fitting = (1..=words.len()).take_while(|count| extent(&words[..*count]).len() <= MAX_UNDERLINED);
    extent(&words[..fitting.last().unwrap_or(words.len().min(1))])
}

/// As many of the last words as can be underlined.
fn tail(words: &[Word<'_>]) -> Span {
    let first = (0..words.len()).find(|first| extent(&words[*first..]).len() <= MAX_UNDERLINED);
    extent(&words[first.unwrap_or(words.len().saturating_sub(1))..])
}

/// Whether an unknown word stands where a tag or a token's name would.
fn could_be_tag(scene: &Scene<'_>) -> bool {
    let (Span { start, end }, word) = (scene.problem.label.span.clone(), &scene.words[scene.marked.start]);
    let stand_in = if word.key.ends_with('s') { "Recruits" } else { "Recruit" };
    let names_token = scene.words[scene.marked.end..].iter().take(2).any(|word| word.among("token tokens"));
    let text = [&scene.text[..start], stand_in, &scene.text[end..]].concat();
    names_token || word.is_capitalised() && scene.subject.attempt(&text).is_some_and(|result| result.is_ok())
}

fn unknown_name(scene: &Scene<'_>, lesson: Lesson) -> Lesson {
    let more = scene.words[scene.marked.end..].iter().take_while(|word| word.is_capitalised() && !word.is("i")).count();
    let span = extent(&scene.words[scene.marked.start..scene.marked.end + more]);
    let (name, later) = (&scene.text[span.clone()], &scene.words[scene.marked.end + more..]);
    let label = |message: &str| Label { span: span.clone(), message: message.to_owned() };
    if !later.iter().take(2).any(|word| word.among("token tokens")) {
        return Lesson {
            code: &codes::UNKNOWN_NAME,
            message: format!("no card has the tag \"{name}\""),
            label: label("an unknown tag"),
            help: Some("list it under `tags:` on the cards that it describes, or load them with --with".into()),
            rule: Some(cite::NAMING_A_TAG),
            ..lesson
        };
    }
    let is_same_type =
        |types: &[rift_ir::CardType]| types.iter().any(|it| it.word().eq_ignore_ascii_case(later[0].text));
    let tokens = scene.subject.vocabulary.tokens().iter();
    let known: Vec<_> = tokens.filter(|it| later[0].key.starts_with("token") || is_same_type(&it.types)).collect();
    let known: Vec<_> = known.iter().take(12).map(|token| token.name.as_str()).collect();
    Lesson {
        code: &codes::UNKNOWN_NAME,
        message: format!("there is no token called \"{name}\""),
        label: label("an unknown token"),
        help: Some(format!("define it in a block that begins `token {name}`, with its type, Might and text")),
        notes: (!known.is_empty())
            .then(|| format!("you can already play {}", quoted_list(&known)))
            .into_iter()
            .collect(),
        rule: Some(cite::STANDARD_TOKENS),
        ..lesson
    }
}

/// "I enter ready. If you do, draw 1": the instruction is astray because "if you do" has nothing to hang on.
fn dangling_outcome(scene: &Scene<'_>) -> Option<Lesson> {
    let [.., opening, player, verb, comma] = &scene.words[..scene.marked.start] else { return None };
    (opening.is("if") && player.among("you they") && verb.among("do don't did didn't") && comma.is(","))
        .then_some(())?;
    let span = opening.span.start..verb.span.end;
    Some(Lesson {
        message: format!("\"{}\" has nothing to refer to", &scene.text[span.clone()]),
        label: Label { span, message: "nobody is told to do anything before this".into() },
        help: Some("put an instruction first: \"When you play me, you may discard 1. If you do, ...\"".into()),
        rule: None,
        ..Lesson::of(scene.problem, &codes::NOTHING_BEFORE)
    })
}

/// "[Accelerate] [2]": a cost after a keyword that takes none.
fn keyword_cost(scene: &Scene<'_>) -> Option<Lesson> {
    let [open, name, close, cost @ ..] = &scene.words[..] else { return None };
    let keywords = scene.subject.vocabulary.keywords();
    let keyword = keywords.iter().find(|keyword| keyword.name.eq_ignore_ascii_case(name.text))?;
    let is_cost = !cost.is_empty() && cost.iter().all(|word| word.symbol().is_some() && !word.is("[>]"));
    (open.is("[") && close.is("]") && is_cost && !keyword.takes().cost).then(|| Lesson {
        message: format!("[{}] takes no cost", keyword.name),
        label: Label { span: extent(&scene.words), message: "the keyword says all that is paid".into() },
        help: Some(format!("write [{}] by itself", keyword.name)),
        ..Lesson::of(scene.problem, &codes::KEYWORD_PARAMETER)
    })
}

fn garbled(scene: &Scene<'_>, mut lesson: Lesson) -> Lesson {
    let (problem, marked) = (scene.problem, &scene.words[scene.marked.clone()]);
    if problem.expected.is_empty() {
        return if problem.kind == ProblemKind::Unfinished { lesson } else { with_examples(scene, lesson) };
    }
    let before = &scene.words[..if is_stumble(scene) { scene.marked.start } else { scene.marked.end }];
    let likeliest = next::ranked(&problem.expected, before, scene.subject.vocabulary, scene.subject.corpus);
    let likeliest: Vec<_> = likeliest.into_iter().take(MAX_NEXT_WORDS).map(|next| next.text).collect();
    let last = before
        .last()
        .filter(|last| !last.among("[ ] ."))
        .map_or_else(String::new, |it| format!(" after \"{}\"", it.text));
    lesson.help = (!likeliest.is_empty()).then(|| format!("the likeliest words{last} are {}", quoted_list(&likeliest)));
    if !is_stumble(scene) {
        lesson.label = Label { span: tail(marked), message: lack(marked).to_owned() };
        return lesson;
    }
    lesson.message = format!(
        "\"{}\" is not understood{}",
        &scene.text[extent(marked)],
        if last.is_empty() { " here" } else { &last }
    );
    let from = if last.is_empty() { scene.marked.start } else { scene.marked.start - 1 };
    lesson.label = Label {
        span: extent(&scene.words[from..scene.marked.end]),
        message: "the wording may be fine, but rift cannot follow it from here".into(),
    };
    with_examples(scene, lesson)
}

/// What an unfinished sentence still needs.
fn lack(sentence: &[Word<'_>]) -> &'static str {
    let (Some(first), Some(last)) = (sentence.first(), sentence.last()) else { return "more must follow" };
    let is_lead = first.among("when if while at as");
    match last.key.as_str() {
        ":" => "the cost has no effect after it",
        "[>]" => "the keyword has no text after it",
        "-" => "the modes are missing: one a line, each beginning with \"- \"",
        "each" => "each what?",
        "to" => "to what?",
        "than" => "than what?",
        "and" | "or" | "then" => "and what else?",
        "," if is_lead => "what happens then?",
        _ if is_lead && !sentence.iter().any(|word| word.is(",")) => "what happens then?",
        _ => "more must follow",
    }
}

fn with_examples(scene: &Scene<'_>, mut lesson: Lesson) -> Lesson {
    let examples = scene.subject.corpus.closest(&scene.words, scene.subject.vocabulary);
    lesson.notes.extend(examples.iter().map(|example| format!("this compiles, on {}: {}", example.card, example.line)));
    lesson
}
