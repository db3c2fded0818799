//! Writes IR as English in official wording, from the IR alone.
//!
//! The renderer mirrors the IR: each kind of node is worded in one place, whatever it stands in. Invariant: a text is
//! called exact only if the compiler has turned it back into the same IR (see `search`).

mod ability;
mod action;
mod amount;
mod argument;
mod change;
mod comparison;
mod condition;
mod cost;
mod description;
mod distribution;
mod effect;
mod english;
mod event;
mod filter;
mod history;
mod house;
mod idiom;
mod keyword;
mod limit;
mod mark;
mod noun;
mod occasion;
mod option;
mod ordered;
mod own_action;
mod passage;
mod performer;
mod phrases;
mod play;
mod played;
mod presence;
mod prohibition;
mod reads_as;
mod reference;
mod replacement;
mod route;
mod rule;
mod search;
mod sentence;
mod show_off;
mod subset;
mod transcript;
pub(crate) mod words;
mod writer;

pub(crate) use action::object_of;
pub(crate) use english::capitalized;
pub use mark::{MarkWording, render_mark};
pub use passage::Passage;
pub(crate) use passage::filled;
pub use phrases::Phrases;
pub(crate) use phrases::meaning;
pub use reads_as::ReadsAs;
use rift_ir::{Ability, Card, CardType, Document, Instances, KeywordDefinition, Name, Next, Walk};
use rift_syntax::{Key, Kind, write_block};
pub use transcript::Performer;

use self::search::{Distance, Forks, search};
use self::writer::Writer;
use rift_compiler::set::{Set, vocabulary_of};
use rift_compiler::text::{
    CardText, Field, KeywordText, Problem, Vocabulary, compile_card, compile_keyword, modernise,
};

/// A document as a `.rift` file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rendering {
    pub source: String,
    /// The cards, tokens and keywords for which no wording was found that compiles to their IR. They are in `source`
    /// too, worded as closely as possible.
    pub inexact: Vec<Name>,
}

/// One text of a card, with its lines separated by `\n`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wording {
    pub text: String,
    /// Whether it compiles to the IR that it was written from.
    pub is_exact: bool,
}

/// Writes a document's cards, and those of its keywords and tokens that are not the prelude's.
pub fn render(document: &Document) -> Rendering {
    let mut document = document.clone();
    modernise(&mut document);
    let document = &document;
    let (prelude, vocabulary) = (Set::new(&[]).library(), &vocabulary_of(document));
    let keywords = document.keywords.iter().filter(|keyword| !prelude.keywords.contains(keyword));
    let tokens = document.tokens.iter().filter(|token| !prelude.tokens.contains(token));
    let keywords = keywords.map(|keyword| (keyword.name, keyword_block(keyword, vocabulary)));
    let actions = document.actions.iter().map(|action| (action.name(), own_action::block(action, vocabulary)));
    let mut backs = Vec::new();
    let fronts = tokens.map(|token| (Kind::Token, token)).chain(document.cards.iter().map(|card| (Kind::Card, card)));
    let faces = fronts.flat_map(|(kind, front)| {
        // Several cards may share a back.
        let back =
            front.back.as_deref().filter(|back| !backs.contains(&back.name)).inspect(|back| backs.push(back.name));
        let own = back.map(|back| (back.name, card_block(Kind::Face, back, Some(front), vocabulary)));
        std::iter::once((front.name, card_block(kind, front, None, vocabulary))).chain(own)
    });
    let (mut blocks, mut inexact) = (Vec::new(), Vec::new());
    let marks = document.marks.iter().map(|mark| (mark.name, mark::mark_block(mark, vocabulary)));
    for (name, block) in marks.chain(keywords).chain(actions).chain(faces) {
        inexact.extend((!block.is_exact).then_some(name));
        blocks.push(block.text);
    }
    Rendering { source: blocks.join("\n"), inexact }
}

/// One of a set's own mechanics, said back.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Definition {
    pub name: Name,
    /// The word that begins its block.
    pub kind: &'static str,
    pub ok: bool,
    /// Its block in official wording, if it compiles and a wording says exactly what it does.
    pub reads_as: Option<String>,
}

/// The keywords, actions, counters and statuses that are `wanted`, by their name and role.
pub fn definitions(set: &Set, wanted: impl Fn(Name, rift_syntax::Role) -> bool) -> Vec<Definition> {
    let vocabulary = set.vocabulary();
    let said = |name, kind: Kind, block: Option<Wording>| Definition {
        name,
        kind: kind.word(),
        ok: block.is_some(),
        reads_as: block.filter(|it| it.is_exact).map(|it| it.text),
    };
    let keywords = set.keywords().iter().filter(|it| wanted(it.name, it.role));
    let keywords =
        keywords.map(|it| said(it.name, Kind::Keyword, it.compiled.as_ref().map(|it| keyword_block(it, vocabulary))));
    let actions = set.actions().iter().filter(|it| wanted(it.name, it.role));
    let actions =
        actions.map(|it| said(it.name, Kind::Action, it.compiled.as_ref().map(|it| own_action::block(it, vocabulary))));
    let marks = set.marks().iter().filter(|it| wanted(it.name, it.role));
    let marks = marks
        .map(|it| said(it.name, it.definition.kind, it.compiled.as_ref().map(|it| mark::mark_block(it, vocabulary))));
    keywords.chain(actions).chain(marks).collect()
}

/// Words a card's rules text or its effect text.
pub fn render_text(card: &Card, field: Field, vocabulary: &Vocabulary) -> Wording {
    card_wording(phrases::field_of(card, field), card, field, vocabulary).0
}

/// Words abilities as one text of a card, and gives the ways that it took.
fn card_wording(abilities: &[Ability], card: &Card, field: Field, vocabulary: &Vocabulary) -> (Wording, Forks) {
    let header = CardText {
        name: &card.name,
        types: &card.types,
        domains: &card.domains,
        tags: &card.tags,
        text: "",
        effect: "",
    };
    let writer = || Writer::for_card(card, field, vocabulary);
    match field {
        Field::Text => {
            wording(abilities, writer, |text| Ok(compile_card(&CardText { text, ..header }, vocabulary)?.abilities))
        }
        Field::Effect => {
            wording(abilities, writer, |effect| Ok(compile_card(&CardText { effect, ..header }, vocabulary)?.effect))
        }
    }
}

fn wording<'a>(
    abilities: &[Ability],
    writer: impl Fn() -> Writer<'a>,
    compile: impl Fn(&str) -> Result<Vec<Ability>, Vec<Problem>>,
) -> (Wording, Forks) {
    if abilities.is_empty() {
        return (Wording { text: String::new(), is_exact: true }, Forks::default());
    }
    let write = |forks: &mut Forks| {
        let mut writer = Writer { forks: std::mem::take(forks), ..writer() };
        let text = writer.text(abilities);
        *forks = writer.forks;
        text
    };
    let distance = |text: &String| match compile(text) {
        Ok(compiled) if compiled == abilities => Distance::Exact,
        Ok(compiled) => Distance::Differs(differences(&compiled, abilities)),
        Err(problems) => {
            let first = problems.first().map_or(0, |problem| problem.label.span.start);
            Distance::Refused(problems.len(), text.len().saturating_sub(first))
        }
    };
    match search(write, distance) {
        Ok((text, forks)) => (Wording { text, is_exact: true }, forks),
        Err(text) => (Wording { text, is_exact: false }, Forks::default()),
    }
}

/// How many nodes are in one of the two and not in the other. A wrong node makes those above it wrong too.
fn differences(left: &[Ability], right: &[Ability]) -> usize {
    let nodes = |abilities: &[Ability]| {
        let mut nodes = Vec::new();
        for ability in abilities {
            ability.walk(&mut |node| {
                nodes.push(format!("{node:?}"));
                Next::Descend
            });
        }
        nodes
    };
    let (left, right) = (nodes(left), nodes(right));
    left.iter().filter(|node| !right.contains(node)).count() + right.iter().filter(|node| !left.contains(node)).count()
}

/// A back face leaves out what it has from its `front`.
fn card_block(kind: Kind, card: &Card, front: Option<&Card>, vocabulary: &Vocabulary) -> Wording {
    let [text, effect] = [Field::Text, Field::Effect].map(|field| render_text(card, field, vocabulary));
    let supertype = card.supertype.map(words::supertype);
    let fields = [
        (Key::Type, english::words(supertype.into_iter().chain(card.types.iter().map(|own| own.word())))),
        (Key::Cost, card.cost.as_ref().map(words::symbols).unwrap_or_default()),
        (
            Key::Domain,
            match front {
                Some(_) if card.domains.is_empty() => rift_compiler::set::NO_DOMAIN.to_owned(),
                _ => commas(card.domains.iter().map(|domain| domain.word())),
            },
        ),
        (Key::Might, card.might.map(|might| might.to_string()).unwrap_or_default()),
        (Key::Tags, commas(card.tags.iter().map(Name::as_str))),
        (Key::Bonus, card.bonus.map(|bonus| format!("{bonus:+}")).unwrap_or_default()),
        (Key::Back, card.back.as_ref().map(|back| back.name.to_string()).unwrap_or_default()),
        (Key::Text, text.text),
        (Key::Effect, effect.text),
    ];
    let is_inherited = |key| {
        front.is_some_and(|front| {
            key == Key::Cost && front.cost == card.cost || key == Key::Domain && front.domains == card.domains
        })
    };
    let block = write_block(
        kind,
        &card.name,
        fields.iter().filter(|(key, _)| !is_inherited(*key)).map(|(key, value)| (*key, value.as_str())),
    );
    Wording { text: block, is_exact: text.is_exact && effect.is_exact }
}

fn keyword_block(keyword: &KeywordDefinition, vocabulary: &Vocabulary) -> Wording {
    let KeywordDefinition { name, ref on, instances, rule, ref expansion, .. } = *keyword;
    let parameters = keyword.takes();
    let writer = || Writer { parameters, ..Writer::new(on.first().copied().unwrap_or(CardType::Unit), vocabulary) };
    let compile = |text: &str| {
        Ok(compile_keyword(&KeywordText { name, parameters, on, instances, rule, text }, vocabulary)?.expansion)
    };
    let (text, _) = wording(expansion, writer, compile);
    let instances = match instances {
        Instances::Add => "add",
        Instances::Separate => "separate",
        Instances::Redundant => "redundant",
    };
    let on = commas(on.iter().map(|own| own.word()));
    let fields = [
        (Key::On, on.as_str()),
        (Key::Instances, instances),
        (Key::Rule, rule.map_or("", rift_ir::KeywordRule::word)),
        (Key::Text, &text.text),
    ];
    Wording {
        text: write_block(
            Kind::Keyword,
            &english::words(std::iter::once(name.as_str()).chain(parameters.words())),
            fields,
        ),
        ..text
    }
}

fn commas<'a>(items: impl Iterator<Item = &'a str>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
