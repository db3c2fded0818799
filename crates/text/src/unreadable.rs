//! Says in a designer's terms why a line has no syntax tree.

use rift_ir::cite;
use rift_syntax::text::ast::Unread;
use rift_syntax::text::{Fault, MAX_NUMBER, MAX_TEXT_BYTES, MAX_TOKENS, SyntaxError};

use super::{Problem, ProblemKind, Vocabulary};

pub fn problems(unread: Unread, source: &str, vocabulary: &Vocabulary) -> Vec<Problem> {
    match unread {
        Unread::Syntax(errors) => errors.into_iter().map(|error| problem(error, source, vocabulary)).collect(),
        Unread::Words(span) => {
            let message = format!("\"{}\" is not understood here", &source[span.start..span.end]);
            vec![Problem::new(ProblemKind::Unsupported, span, message)]
        }
        Unread::MixedList(span) => {
            let problem = Problem::new(
                ProblemKind::Ambiguous,
                span,
                "a list that mixes \"and\" with \"or\" can be read in two ways",
            );
            vec![problem.help("use one of the two, or make a sentence of each part")]
        }
    }
}

fn problem(SyntaxError { fault, span }: SyntaxError, source: &str, vocabulary: &Vocabulary) -> Problem {
    let words = &source[span.clone()];
    let new = |kind, message: String| Problem::new(kind, span.clone(), message);
    let or_else = |name: &str, is_counter: bool| {
        let names = vocabulary.marks().iter().filter(|it| it.is_counter() == is_counter).map(|it| it.name.as_str());
        rift_syntax::nearest(name, names).map(|near| format!("write \"{near}\", or ")).unwrap_or_default()
    };
    match fault {
        Fault::UnknownWord => new(ProblemKind::UnknownWord, format!("card text does not use the word \"{words}\"")),
        Fault::UnknownName => new(ProblemKind::UnknownName, format!("\"{words}\" is not a known tag or token"))
            .help("give a card this tag, or define the token in a `token` block"),
        Fault::UnknownCounter => {
            let written = words.split_whitespace().next().unwrap_or_default();
            let name: String =
                written.chars().take(1).flat_map(char::to_uppercase).chain(written.chars().skip(1)).collect();
            new(ProblemKind::UnknownMark, format!("there is no {name} counter"))
                .help(format!(
                    "{}define it with a block of its own:\n\ncounter {name}\n  on: Unit",
                    or_else(&name, true)
                ))
                .rule(cite::COUNTERS)
        }
        Fault::UnknownStatus => {
            new(ProblemKind::UnknownMark, format!("\"{words}\" is not a known status")).help(format!(
                "{}define it with a block of its own:\n\nstatus {words}\n  on: Unit\n  lasts: this turn",
                or_else(words, false)
            ))
        }
        Fault::UnknownKeyword => new(ProblemKind::UnknownKeyword, format!("{words} is not a known keyword"))
            .help("a set defines its own keywords in `keyword` blocks"),
        Fault::UnknownSymbol => {
            new(ProblemKind::UnknownSymbol, format!("card text does not use \"{words}\"")).rule(cite::SYMBOLS)
        }
        Fault::Unbalanced => new(ProblemKind::Unbalanced, format!("\"{words}\" has no partner")),
        Fault::NumberTooLarge => new(ProblemKind::Limit, format!("a number on a card can be at most {MAX_NUMBER}")),
        Fault::TooLong => new(ProblemKind::Limit, "this text is too long".into())
            .help(format!("a text can have {MAX_TEXT_BYTES} characters, and one ability {MAX_TOKENS} words")),
        Fault::TooDeep => new(ProblemKind::Limit, "this ability has too many phrases inside one another".into()),
        Fault::Unexpected { expected } => {
            Problem { expected, ..new(ProblemKind::NotUnderstood, format!("\"{words}\" is not understood here")) }
        }
        Fault::Unfinished { expected } => {
            Problem { expected, ..new(ProblemKind::Unfinished, "this sentence is not finished".into()) }
        }
    }
}
