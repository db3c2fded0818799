//! Tables of wordings, and what Riftbound says in their place. `docs/extending.md` has their notation.

use std::ops::Range;

use rift_ir::{Name, cite};
use rift_syntax::text::lexicon;
use rift_syntax::{Code, codes};
use rustc_hash::FxHashMap;

use super::pattern::{Classes, Need, Part, Tests, class_name, items};

#[derive(Default)]
pub struct Table {
    pub classes: Classes,
    pub rows: Vec<Row>,
    /// Every word that a pattern spells out.
    words: FxHashMap<&'static str, Name>,
    /// The rows that could not be read. A test sees that there are none.
    pub faults: Vec<String>,
}

pub struct Row {
    pub parts: Vec<Part>,
    /// The parts that are replaced. The others only have to be there.
    pub body: Range<usize>,
    /// The likeliest first. There are none if Riftbound has no such thing.
    pub wordings: Vec<Wording>,
    pub claim: Claim,
    /// Whether the parts of the body may stand in any order.
    pub is_unordered: bool,
    /// What every text that it matches has.
    needs: Vec<Need>,
    pub heading: Option<Heading>,
    pub rule: Option<&'static str>,
    pub note: Option<&'static str>,
}

/// What a row says of its first wording.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    /// The words can mean nothing else.
    Certain,
    Likely,
    /// It is the more usual way to say nearly the same. A text that needs only certain changes keeps its own.
    Usual,
}

/// A row with the last of these has no wording.
const ARROWS: [(&str, Claim); 4] =
    [(" =>", Claim::Certain), (" ~>", Claim::Likely), (" +>", Claim::Usual), (" !>", Claim::Likely)];

/// What is said about the rows under a heading.
#[derive(Clone, Copy)]
pub enum Heading {
    Game(&'static str),
    /// `{}` stands for the words.
    Message(&'static Code, &'static str),
}

pub enum Wording {
    /// The words stay as they are.
    Unchanged,
    Pieces(Vec<Piece>),
}

pub enum Piece {
    Word(String),
    /// What the part at this index matched.
    Copy(usize, Form),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    AsWritten,
    /// A verb's.
    Base,
    ThirdPerson,
    /// A noun's, which is the last word.
    Singular,
    Plural,
    /// A number's.
    Digits,
    Energy,
    Less,
    More,
    /// A token's "1 [M]", and its type.
    Might,
    Type,
}

const FORMS: [(&str, Form); 11] = [
    ("", Form::AsWritten),
    ("base", Form::Base),
    ("s", Form::ThirdPerson),
    ("one", Form::Singular),
    ("many", Form::Plural),
    ("digits", Form::Digits),
    ("energy", Form::Energy),
    ("less", Form::Less),
    ("more", Form::More),
    ("might", Form::Might),
    ("type", Form::Type),
];

pub fn form_named(name: &str) -> Option<Form> {
    FORMS.iter().find(|(known, _)| *known == name).map(|(_, form)| *form)
}

impl Table {
    pub fn new(files: &[&'static str]) -> Self {
        let mut table = Self::default();
        for file in files {
            let mut heading = None;
            for line in file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
                if let Err(fault) = table.read(line, &mut heading) {
                    table.faults.push(format!("{fault}: {line}"));
                }
            }
        }
        let parts = table.rows.iter().flat_map(|row| &row.parts).chain(table.classes.parts());
        table.words = parts.flat_map(Part::words).map(|word| (word.as_str(), word)).collect();
        table
    }

    /// Whether some pattern has this word.
    pub fn knows(&self, key: &str) -> bool {
        self.words.contains_key(key)
    }

    /// Whether a text with these lower-case words has all that some row needs.
    pub fn may_match<'w>(&self, words: impl Iterator<Item = &'w str>) -> bool {
        let present: Vec<_> = words.filter_map(|word| self.words.get(word).copied()).collect();
        self.rows.iter().any(|row| row.may_match(|word| present.contains(word), Tests::MAX))
    }

    pub fn words(&self) -> impl Iterator<Item = &'static str> {
        self.words.keys().copied()
    }

    fn read(&mut self, line: &'static str, heading: &mut Option<Heading>) -> Result<(), String> {
        if let Some(title) = line.strip_prefix("==").map(str::trim) {
            let coded = title.split_once(' ').and_then(|(id, message)| Some((codes::find(id)?, message)));
            let game = || (!title.is_empty()).then_some(Heading::Game(title));
            *heading = coded.map(|(code, message)| Heading::Message(code, message)).or_else(game);
            return Ok(());
        }
        if let Some((name, pattern)) = line.split_once(" := ") {
            return self.classes.define(class_name(name).ok_or("a class is named in angle brackets")?, pattern);
        }
        let (row, remark) = line.split_once(" # ").unwrap_or((line, ""));
        let (first, rest) = remark.split_once(' ').unwrap_or((remark, ""));
        let is_cited = first.len() > 1 && !first.contains(|it: char| !it.is_ascii_uppercase() && it != '_');
        let rule = is_cited.then(|| cite::named(first).ok_or("there is no such rule")).transpose()?;
        let note = Some(if is_cited { rest } else { remark }).filter(|note| !note.is_empty());
        let has = |mark| row.split([' ', '|', '{', '}', '/']).any(|word| is_marked(word, mark));
        for form in 0..if has('~') { 4 } else { 1 + usize::from(has('^')) } {
            let row = self.row(&inflected(row, form))?;
            if row.wordings.is_empty() && note.is_none() {
                return Err("a row with no wording has to say why".into());
            }
            self.rows.push(Row { heading: *heading, rule, note, ..row });
        }
        Ok(())
    }

    fn row(&self, row: &str) -> Result<Row, String> {
        let split = |(arrow, claim)| row.split_once(arrow).map(|(pattern, wordings)| (pattern, arrow, claim, wordings));
        let (pattern, arrow, claim, wordings) = ARROWS.into_iter().find_map(split).ok_or("it has no arrow")?;
        let (mut parts, mut labels, mut body) = (Vec::new(), Vec::new(), 0..usize::MAX);
        let (mut rest, mut choices) = (items(pattern).into_iter(), 0);
        while let Some(item) = rest.next() {
            match item {
                "«" | "⟨" => body.start = parts.len(),
                "»" | "⟩" => body.end = parts.len(),
                _ => {
                    parts.push(self.classes.part(item, &mut rest)?);
                    let bare = item.trim_end_matches(['?', '*']);
                    let is_numbered = item == "{" || bare.starts_with("..");
                    choices += usize::from(is_numbered);
                    labels.push(if is_numbered { choices.to_string() } else { class_name(bare).unwrap_or("").into() });
                }
            }
        }
        body.end = body.end.min(parts.len());
        let wordings = wordings.split(" | ").filter(|_| arrow != " !>").map(|it| wording(it, &labels));
        let wordings: Vec<_> = wordings.collect::<Result<_, _>>()?;
        // Every word of the original is accounted for: what a row does not spell out, it keeps.
        let is_open = |part: &Part| matches!(part, Part::Until(_));
        let drops = |wording: &Wording| body.clone().any(|part| is_open(&parts[part]) && !wording.keeps(part));
        if wordings.iter().any(drops) {
            return Err("a wording drops words that the pattern does not name".into());
        }
        let mut needs: Vec<_> = parts.iter().filter_map(|part| part.need(&self.classes)).collect();
        needs.sort_by_key(|need| need.words.len());
        Ok(Row {
            parts,
            body,
            wordings,
            claim,
            is_unordered: pattern.contains('⟨'),
            needs,
            heading: None,
            rule: None,
            note: None,
        })
    }
}

impl Row {
    /// Whether a text has all that the row needs, given which words it has and which tests its tokens pass.
    pub fn may_match(&self, has: impl Fn(&Name) -> bool, tests: Tests) -> bool {
        self.needs.iter().all(|need| need.tests & tests != 0 || need.words.iter().any(&has))
    }
}

impl Wording {
    fn keeps(&self, part: usize) -> bool {
        match self {
            Self::Unchanged => true,
            Self::Pieces(pieces) => pieces.iter().any(|piece| matches!(piece, Piece::Copy(index, _) if *index == part)),
        }
    }
}

fn wording(written: &str, labels: &[String]) -> Result<Wording, String> {
    let piece = |word: &str| {
        let Some(label) = class_name(word).or(word.strip_prefix('$')) else { return Ok(Piece::Word(word.to_owned())) };
        let (label, form) = label.split_once(':').unwrap_or((label, ""));
        let form = form_named(form);
        let part = labels.iter().position(|known| known == label);
        part.zip(form).map(|(part, form)| Piece::Copy(part, form)).ok_or_else(|| format!("there is no {word}"))
    };
    match written.trim() {
        "=" => Ok(Wording::Unchanged),
        written => written.split_whitespace().map(piece).collect::<Result<_, _>>().map(Wording::Pieces),
    }
}

fn is_marked(word: &str, mark: char) -> bool {
    word.strip_suffix(mark).is_some_and(|stem| stem.ends_with(char::is_alphabetic))
}

/// A row with the plain, -s, -ed or -ing form of its marked words.
fn inflected(row: &str, form: usize) -> String {
    const BETWEEN: [char; 5] = [' ', '|', '{', '}', '/'];
    let inflect = |piece: &str| {
        let word = piece.trim_end_matches(BETWEEN);
        if !is_marked(word, '~') && !is_marked(word, '^') {
            return piece.to_owned();
        }
        let stem = &word[..word.len() - 1];
        let written = match form {
            0 => stem.to_owned(),
            1 => lexicon::with_s(stem),
            2 => lexicon::participle(stem),
            _ => lexicon::with_ing(stem),
        };
        written + &piece[word.len()..]
    };
    row.split_inclusive(BETWEEN).map(inflect).collect()
}
