//! Compiles the definitions of many files together.
//!
//! Headers, keywords and tokens come first, since they make the vocabulary. A card's text is compiled only when the
//! card is first asked about, and a fault in one card touches no other.

mod actions;
mod difference;
mod document;
mod downloads;
mod entry;
mod export;
mod faces;
mod glossary;
mod header;
mod keywords;
mod marks;
mod mechanic;
mod merge;
mod tags;
mod unreachable;
mod wording;

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

pub use actions::Action;
pub use difference::{Change, Difference, FieldChange};
pub use document::{tokens_made, vocabulary_of};
pub use entry::Entry;
use entry::{Broken, Scope};
pub use export::NO_DOMAIN;
use glossary::Glossary;
pub use header::{Header, cost_symbols};
pub use keywords::Keyword;
pub use marks::Mark;
use mechanic::AnyDraft;
pub use mechanic::{Mechanic, split_name};
use merge::Candidate;
use rift_ir::Domain;
use rift_syntax::{Diagnostic, File, Key, Kind, Role, Source, Test, codes, name_key, write_block};
use rustc_hash::{FxHashMap, FxHashSet};
use tags::Tags;

use crate::teach::{Corpus, Sample};
use crate::text::{CardText, TokenFacts, Vocabulary, compile_card};

/// The standard tokens and keywords, and the basic runes, which every deck needs and which have no text (164.2).
static PRELUDE: LazyLock<File> = LazyLock::new(|| {
    let rune = |domain: Domain| {
        write_block(Kind::Card, &format!("{} Rune", domain.word()), [(Key::Type, "Rune"), (Key::Domain, domain.word())])
    };
    rift_syntax::parse(&Source::new("prelude", [rift_grammar::PRELUDE, &Domain::ALL.map(rune).concat()].join("\n")))
});

/// What is wrong with a file outside its cards, tokens and keywords.
fn loose_faults(file: &File) -> impl Iterator<Item = Diagnostic> {
    let tags = file.definitions.iter().filter(|block| block.kind == Kind::Tag);
    file.diagnostics.iter().chain(tags.flat_map(|block| &block.diagnostics)).cloned()
}

/// The cards, tokens, keywords and tests of some files, with the prelude's.
#[derive(Debug)]
pub struct Set {
    cards: Vec<Entry>,
    tokens: Vec<Entry>,
    faces: Vec<Entry>,
    keywords: Vec<Keyword>,
    marks: Vec<Mark>,
    actions: Vec<Action>,
    tests: Vec<Test>,
    /// Faults of checked files that belong to no definition.
    loose: Vec<Diagnostic>,
    partial_downloads: Vec<Diagnostic>,
    /// By [`name_key`]. A name that is defined twice leads to the entry with the error.
    card_index: Arc<FxHashMap<String, usize>>,
    vocabulary: Arc<Vocabulary>,
    corpus: Arc<Corpus>,
    glossary: Glossary,
}

impl Set {
    pub fn new(files: &[(Role, File)]) -> Self {
        Self::build(files, None)
    }

    /// The same as [`Self::new`], but quicker: text that has not changed since `self` is not compiled again.
    pub fn updated(&self, files: &[(Role, File)]) -> Self {
        Self::build(files, Some(self))
    }

    fn build(files: &[(Role, File)], previous: Option<&Self>) -> Self {
        let mut files: Vec<_> = files.iter().map(|(role, file)| (*role, file)).collect();
        files.push((Role::Prelude, &PRELUDE));
        files.sort_by_key(|(role, _)| *role);

        let mut vocabulary = Vocabulary::new();
        let mut tags = Tags::of_blocks(&files, &mut vocabulary);
        let earlier = |index: usize, card: &Candidate| {
            let in_place = previous?.cards.get(index).filter(|earlier| earlier.name() == card.name());
            in_place.or_else(|| previous?.card(&card.name()))
        };
        let mut headed = |kind| -> Vec<_> {
            let read = |(index, mut candidate): (usize, Candidate)| {
                let kept = earlier(index, &candidate).and_then(|earlier| earlier.header_for(&candidate.definition));
                let mut header = kept.unwrap_or_else(|| Header::read(&candidate.definition, &mut candidate.faults));
                header.tags.iter_mut().for_each(|tag| *tag = tags.declare(*tag, &mut vocabulary));
                (candidate, header)
            };
            merge::definitions(&files, kind).into_iter().enumerate().map(read).collect()
        };
        let (mut tokens, mut cards) = (headed(Kind::Token), headed(Kind::Card));
        let fronts = tokens.iter_mut().chain(&mut cards).collect();
        let faces = faces::pair(&merge::definitions(&files, Kind::Face), fronts, |header| {
            header.tags.iter_mut().for_each(|tag| *tag = tags.declare(*tag, &mut vocabulary));
        });
        for (token, header) in tokens.iter().filter(|(_, header)| !header.types.is_empty()) {
            let (types, tags) = (header.types.clone(), header.tags.clone());
            vocabulary.add_token(TokenFacts {
                name: token.name(),
                types,
                might: header.might,
                tags,
                abilities: Vec::new(),
            });
        }
        let marks = [Kind::Counter, Kind::Status].into_iter().flat_map(|kind| merge::definitions(&files, kind));
        let marks = marks::declare(marks.collect(), &mut vocabulary);
        let blocks = |kind| merge::definitions(&files, kind).into_iter();
        let mut keywords: Vec<_> = blocks(Kind::Keyword).map(keywords::read).collect();
        let mut actions: Vec<_> = blocks(Kind::Action).map(|block| actions::read(block, &mut vocabulary)).collect();
        let defined =
            keywords.iter_mut().map(|it| &*it.candidate()).chain(actions.iter_mut().map(|it| &*it.candidate()));
        let defined = defined.chain(tokens.iter().map(|(token, _)| token)).map(|it| Arc::clone(&it.definition));
        let glossary = Glossary { declared: vocabulary.clone(), blocks: defined.collect() };
        let twin = previous.filter(|previous| previous.glossary.is_same(&glossary));
        if let Some(twin) = twin {
            keywords.iter_mut().zip(&twin.keywords).for_each(|(draft, compiled)| draft.keep(compiled));
            actions.iter_mut().zip(&twin.actions).for_each(|(draft, compiled)| draft.keep(compiled));
        }
        let mut drafts: Vec<&mut dyn AnyDraft> = keywords.iter_mut().map(|it| it as _).collect();
        drafts.extend(actions.iter_mut().map(|it| it as &mut dyn AnyDraft));
        mechanic::compile(&mut drafts, &mut vocabulary);
        let keywords: Vec<_> = keywords.into_iter().map(|draft| draft.finish(&vocabulary)).collect();
        let actions: Vec<_> = actions.into_iter().map(|draft| draft.finish(&vocabulary)).collect();

        for (token, header) in &tokens {
            let (name, text) = (token.name(), token.definition.text(Key::Text));
            let card =
                CardText { name: &name, types: &header.types, domains: &[], tags: &header.tags, text, effect: "" };
            if let Some(facts) = twin.and_then(|twin| twin.vocabulary.token(name)) {
                vocabulary.add_token(facts.clone());
            } else if let (Some(facts), Ok(compiled)) =
                (vocabulary.token(name).cloned(), compile_card(&card, &vocabulary))
            {
                vocabulary.add_token(TokenFacts { abilities: compiled.abilities, ..facts });
            }
        }

        let mut marks = marks::compile(marks, &mut vocabulary);
        let vocabulary = Arc::new(vocabulary);
        let changed = previous.map(|previous| previous.vocabulary.differences(&vocabulary)).unwrap_or_default();
        let work = |(index, (card, header)): (usize, &(Candidate, Header))| {
            earlier(index, card)?.work_for(card, header, &changed)
        };
        let work: Vec<_> = cards.iter().enumerate().map(work).map(Option::unwrap_or_default).collect();
        let broken = keywords.iter().filter_map(Broken::of).chain(actions.iter().filter_map(Broken::of)).collect();
        let samples = cards.iter().zip(&work).map(|((card, header), work)| Sample {
            name: card.name(),
            types: header.types.clone(),
            definition: Arc::clone(&card.definition),
            lines: Arc::clone(&work.lines),
        });
        let corpus = Arc::new(Corpus::new(samples));
        let scope = Scope { vocabulary: Arc::clone(&vocabulary), broken, corpus: Arc::clone(&corpus) };
        let token_work = |(index, (token, header)): (usize, &(Candidate, Header))| {
            twin?.tokens.get(index)?.work_for(token, header, &changed)
        };
        let token_work: Vec<_> = tokens.iter().enumerate().map(token_work).map(Option::unwrap_or_default).collect();
        let (tokens, scope) = entry::tokens(tokens.into_iter().zip(token_work).collect(), &mut marks, scope);
        let entry = |((candidate, header), work)| Entry::new(candidate, header, Arc::clone(&scope), work);
        let cards: Vec<_> = cards.into_iter().zip(work).map(entry).collect();
        let faces = faces.into_iter().map(|face| entry((face, Default::default()))).collect();

        let checked = || files.iter().filter(|(role, _)| *role == Role::Checked).map(|(_, file)| *file);
        let card_index: Arc<FxHashMap<_, _>> = match previous {
            Some(previous) if previous.cards.iter().map(Entry::name).eq(cards.iter().map(Entry::name)) => {
                Arc::clone(&previous.card_index)
            }
            _ => Arc::new(cards.iter().enumerate().map(|(index, card)| (name_key(&card.name()), index)).collect()),
        };
        let all: Vec<_> = files.iter().map(|(_, file)| *file).collect();
        let mut loose: Vec<_> = checked().flat_map(loose_faults).collect();
        // Every page of a download says what its database lacks.
        let mut said = FxHashSet::default();
        loose.retain(|fault| fault.code.id != codes::SOURCE_LACKS.id || said.insert(fault.message.clone()));
        Self {
            partial_downloads: downloads::partial(&all, |name| card_index.contains_key(&name_key(name))),
            card_index,
            cards,
            tokens,
            faces,
            keywords,
            marks,
            actions,
            tests: checked().flat_map(|file| file.tests.iter().cloned()).collect(),
            loose,
            vocabulary,
            glossary,
            corpus,
        }
    }

    /// Every card, whatever its role and whether or not it compiles.
    pub fn cards(&self) -> &[Entry] {
        &self.cards
    }

    /// The cards of the checked files.
    pub fn checked(&self) -> impl Iterator<Item = &Entry> {
        self.cards.iter().filter(|card| card.role() == Role::Checked)
    }

    /// The card with this name, in any letter case.
    pub fn card(&self, name: &str) -> Option<&Entry> {
        self.card_index.get(&name_key(name)).map(|index| &self.cards[*index])
    }

    pub fn tokens(&self) -> &[Entry] {
        &self.tokens
    }

    /// The token with this name, in any letter case.
    pub fn token(&self, name: &str) -> Option<&Entry> {
        let key = name_key(name);
        self.tokens.iter().rfind(|token| name_key(&token.name()) == key)
    }

    /// The back faces, each as the back of the first card that names it.
    pub fn faces(&self) -> &[Entry] {
        &self.faces
    }

    /// The back face with this name, in any letter case.
    pub fn face(&self, name: &str) -> Option<&Entry> {
        let key = name_key(name);
        self.faces.iter().rfind(|face| name_key(&face.name()) == key)
    }

    /// Every card, token and back face.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.cards.iter().chain(&self.tokens).chain(&self.faces)
    }

    /// The card with this name, or else the token, or else the back face.
    pub fn entry(&self, name: &str) -> Option<&Entry> {
        self.card(name).or_else(|| self.token(name)).or_else(|| self.face(name))
    }

    pub fn keywords(&self) -> &[Keyword] {
        &self.keywords
    }

    /// The counters, and then the statuses.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The tests of the checked files.
    pub fn tests(&self) -> &[Test] {
        &self.tests
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    pub(crate) fn corpus(&self) -> &Corpus {
        &self.corpus
    }

    /// A warning for each download, checked or not, of which a part is missing.
    pub fn partial_downloads(&self) -> &[Diagnostic] {
        &self.partial_downloads
    }

    /// Everything wrong with the checked files, in the order of the files' names and lines, with any name that the
    /// other files define twice and any download that is partial.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.diagnostics_with(|entry| entry.diagnostics().into())
    }

    /// What an editor can show while [`Self::diagnostics`] searches for repairs, or `None` if no card needs the search.
    pub fn diagnostics_before_repairs(&self) -> Option<Vec<Diagnostic>> {
        self.checked().any(|card| card.unrepaired().is_some()).then(|| {
            self.diagnostics_with(|entry| entry.unrepaired().map_or_else(|| entry.diagnostics().into(), Cow::Owned))
        })
    }

    fn diagnostics_with(&self, of_checked: fn(&Entry) -> Cow<'_, [Diagnostic]>) -> Vec<Diagnostic> {
        let mut found = [&self.loose[..], &self.partial_downloads].concat();
        let entries = self.tokens.iter().chain(&self.cards).chain(&self.faces);
        let faults = entries.map(|entry| match entry.role() {
            Role::Checked => (Role::Checked, of_checked(entry)),
            role => (role, entry.header_diagnostics().into()),
        });
        let faults = self.marks.iter().map(|mark| (mark.role, Cow::from(&mark.diagnostics))).chain(faults);
        let keywords = self.keywords.iter().map(|keyword| (keyword.role, Cow::from(&keyword.diagnostics)));
        let actions = self.actions.iter().map(|action| (action.role, Cow::from(&action.diagnostics)));
        for (role, faults) in keywords.chain(actions).chain(faults) {
            let shown = |fault: &&Diagnostic| role == Role::Checked || fault.code.id == codes::DEFINED_TWICE.id;
            found.extend(faults.iter().filter(shown).cloned());
        }
        found.sort_by_cached_key(|fault| (Arc::clone(fault.label.span.source().name()), fault.label.span.order()));
        found
    }
}
