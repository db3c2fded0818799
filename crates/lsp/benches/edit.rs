//! How long the server takes from an edit to its diagnostics, in one file of 1,000 cards: `cargo bench -p rift-lsp`.
//!
//! The cards are copies of the project's own. Sentences are typed into a new card a key at a time, so that nearly every
//! edit leaves a mistake to explain, and completion is asked for after each.

use std::error::Error;
use std::io::{self, BufReader, PipeReader, PipeWriter};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use lsp_server::{Message, Notification, Request};
use rift_syntax::Kind;
use serde_json::{Value, json};

const CARDS: usize = 1_000;
const TARGET: Duration = Duration::from_millis(20);
const URI: &str = "untitled:set";
const NEW_CARD: &str = "card Newcomer\n  type: Unit\n  cost: [2]\n  might: 2\n  text: ";
const TYPED: [&str; 3] = [
    "When I conquer, you may pay [1] to deal 2 to an enemy unit at a battlefield. If it dies this turn, draw 1.",
    "Whenever I attack, destroy target creature with 2 [M] or less.",
    "When I hold, give a a freindly unit here +2 this turn and ready it it.",
];

type Outcome<T> = Result<T, Box<dyn Error>>;

struct Editor {
    input: BufReader<PipeReader>,
    output: PipeWriter,
}

fn main() -> Outcome<ExitCode> {
    let ((input, server_output), (server_input, output)) = (io::pipe()?, io::pipe()?);
    std::thread::spawn(|| rift_lsp::serve(BufReader::new(server_input), server_output, Vec::new()));
    let mut editor = Editor { input: BufReader::new(input), output };
    editor.ask("initialize", json!({}))?;

    let text = set()? + NEW_CARD;
    let (line, margin) = (text.lines().count() - 1, NEW_CARD.lines().last().map_or(0, str::len));
    let (opening, _) = editor.tell("textDocument/didOpen", json!({ "textDocument": { "uri": URI, "text": text } }))?;
    let at = |typed: usize| json!({ "line": line, "character": margin + typed });
    let change = |start: usize, end: usize, text: &str| {
        let change = json!({ "range": { "start": at(start), "end": at(end) }, "text": text });
        json!({ "textDocument": { "uri": URI }, "contentChanges": [change] })
    };
    let (mut edits, mut completions) = (Vec::new(), Vec::new());
    for sentence in TYPED {
        for typed in 0..sentence.len() {
            edits.push(editor.tell("textDocument/didChange", change(typed, typed, &sentence[typed..=typed]))?);
            let place = json!({ "textDocument": { "uri": URI }, "position": at(typed + 1) });
            completions.push(editor.ask("textDocument/completion", place)?);
        }
        editor.tell("textDocument/didChange", change(0, sentence.len(), ""))?;
    }
    println!("opening {CARDS} cards: {opening:.1?}");
    let (edits, repairs) = edits.into_iter().unzip();
    report("repairs", repairs);
    let slowest = report("edit", edits).max(report("completion", completions));
    Ok(if slowest <= TARGET { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The project's tokens and keywords, and copies of its cards under new names.
fn set() -> Outcome<String> {
    let files = rift_disk::load(&[concat!(env!("CARGO_MANIFEST_DIR"), "/../../cards").into()], &[])?;
    let definitions = files.iter().flat_map(|(_, file)| &file.definitions);
    let (cards, words): (Vec<_>, Vec<_>) = definitions.partition(|definition| definition.kind == Kind::Card);
    let copies = (0..CARDS).zip(cards.iter().cycle()).map(|(number, card)| {
        card.span.text().replacen(card.name.text(), &format!("{} {number}", card.name.text()), 1)
    });
    Ok(words.iter().map(|word| word.span.text().to_owned()).chain(copies).map(|block| block + "\n\n").collect())
}

/// Prints the spread of some times, and returns their 95th percentile.
fn report(what: &str, mut times: Vec<Duration>) -> Duration {
    times.sort();
    let [median, high, most] = [50, 95, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!("{what}, {} times: median {median:.1?}, 95th percentile {high:.1?}, slowest {most:.1?}", times.len());
    high
}

impl Editor {
    /// How long the answer takes.
    fn ask(&mut self, method: &str, params: Value) -> Outcome<Duration> {
        let start = Instant::now();
        Message::from(Request::new(0.into(), method.into(), params)).write(&mut self.output)?;
        match Message::read(&mut self.input)? {
            Some(Message::Response(response)) if response.response_result.is_ok() => Ok(start.elapsed()),
            other => Err(format!("the server answered {other:?}").into()),
        }
    }

    /// How long the first diagnostics take, and how long until the server is idle, having searched for repairs.
    fn tell(&mut self, method: &str, params: Value) -> Outcome<(Duration, Duration)> {
        let (start, mut first) = (Instant::now(), None);
        Message::from(Notification::new(method.into(), params)).write(&mut self.output)?;
        Message::from(Request::new(0.into(), "$/idle".into(), json!({}))).write(&mut self.output)?;
        loop {
            match (Message::read(&mut self.input)?, first) {
                (Some(Message::Notification(notice)), _) if notice.method.ends_with("Diagnostics") => {
                    first.get_or_insert(start.elapsed());
                }
                (Some(Message::Response(_)), Some(first)) => return Ok((first, start.elapsed())),
                (other, _) => return Err(format!("the server answered {other:?}").into()),
            }
        }
    }
}
