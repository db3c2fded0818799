//! The cards that tests can name, and the small library that each test is played with.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use rift_compiler::set::Set;
use rift_compiler::text::{CardText, Vocabulary, compile_card};
use rift_engine::Library;
use rift_ir::{Ability, Card, CardType, Document, Domain, Effect, KeywordDefinition, Name, Next, Node, Walk};
use rift_syntax::name_key;

use crate::script::{Description, Script, State};
use crate::{Failure, blank, words};

/// Every card, token and keyword of a run.
#[derive(Debug)]
pub struct Catalog<'a> {
    set: &'a Set,
    /// The text of blank cards, which many tests share.
    compiled: Mutex<HashMap<Wording, Result<Vec<Ability>, String>>>,
}

/// A text, with the parts of a card that its meaning depends on.
type Wording = (String, Vec<CardType>, Vec<Domain>);

impl<'a> Catalog<'a> {
    pub fn new(set: &'a Set) -> Self {
        Self { set, compiled: Mutex::default() }
    }

    pub(crate) fn card(&self, name: &str) -> Option<&'a Card> {
        self.set.card(name)?.card()
    }

    pub(crate) fn token(&self, name: &str) -> Option<&'a Card> {
        self.set.token(name)?.card()
    }

    pub(crate) fn vocabulary(&self) -> &'a Vocabulary {
        self.set.vocabulary()
    }

    pub(crate) fn keyword(&self, name: &str) -> Option<&'a KeywordDefinition> {
        self.set.vocabulary().keywords().iter().find(|keyword| words::same(&keyword.name, name))
    }

    /// The counters and statuses that a part of the IR names, at any remove.
    pub(crate) fn marks_behind(&self, part: &impl Walk) -> Vec<&'a rift_ir::MarkDefinition> {
        self.set.marks_behind(part).into_iter().filter_map(|mark| mark.compiled.as_ref()).collect()
    }

    /// Whether a card's text has this name in it.
    pub(crate) fn mentions(&self, card: &str, name: &str) -> bool {
        let mut fields = self.set.card(card).into_iter().flat_map(|entry| &entry.definition().fields);
        fields.any(|field| name_key(field.value.text()).contains(&name_key(name)))
    }

    /// Says why no card has this name.
    pub(crate) fn missing(&self, name: &str) -> String {
        if let Some(broken) = self.set.card(name).or_else(|| self.set.token(name)) {
            let cause = broken.diagnostics().first().map_or(String::new(), |fault| format!(": {}", fault.message));
            return format!("\"{name}\" does not compile{cause}");
        }
        if self.set.face(name).is_some() {
            return format!("\"{name}\" is a back face; set up its front, and add \", transformed\"");
        }
        let names = self.set.cards().iter().chain(self.set.tokens()).map(|entry| entry.name().as_str());
        match rift_syntax::nearest(name, names) {
            Some(nearest) => format!("no card is named \"{name}\"; did you mean \"{nearest}\"?"),
            None => format!("no card is named \"{name}\"; add its file to the command, or give it with --with"),
        }
    }

    /// A library of just what a script needs, so that no other card can affect it.
    pub fn library(&self, script: &Script) -> Result<Library, Failure> {
        let mut document = Document {
            format: rift_ir::FORMAT,
            rules: rift_ir::RULES_VERSION.into(),
            cards: vec![],
            tokens: vec![],
            actions: vec![],
            keywords: self.set.vocabulary().keywords().iter().filter(|it| it.rule.is_some()).cloned().collect(),
            marks: self.set.compiled_marks(),
        };
        for name in script.quoted() {
            add(&mut document.cards, self.card(name).cloned());
            add(&mut document.tokens, self.token(name).cloned());
        }
        let described = script.givens().filter_map(|(index, given)| Some((index, given.description()?)));
        let standard = blank::standard();
        for (index, what) in described.chain(standard.iter().map(|what| (0, what))) {
            match &what.name {
                Some(name) if self.card(name).or_else(|| self.token(name)).is_some() => {}
                Some(name) if blank::is_rune_name(name) => {}
                Some(name) => return Err((index, self.missing(name)).into()),
                None => {
                    let is_token = what.states.contains(&State::Token);
                    let pile = if is_token { &mut document.tokens } else { &mut document.cards };
                    add(pile, Some(self.blank(what).map_err(|problem| (index, problem))?));
                }
            }
        }
        self.add_tokens(&mut document);
        self.add_tags(&mut document, script);
        Library::new(document).map_err(|error| Failure::of_test(&error.to_string()))
    }

    pub(crate) fn blank(&self, what: &Description) -> Result<Card, String> {
        let mut card = blank::card(what);
        for tag in &mut card.tags {
            *tag = self.set.vocabulary().tags().iter().copied().find(|known| words::same(known, tag)).unwrap_or(*tag);
        }
        let text = blank::text(what);
        if !text.is_empty() {
            let lock = || self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
            let wording = (text, card.types.clone(), card.domains.clone());
            let known = lock().get(&wording).cloned();
            let compiled = known.unwrap_or_else(|| self.compile(&card, &wording.0));
            lock().entry(wording).or_insert_with(|| compiled.clone());
            card.abilities = compiled?;
        }
        // A blank that is set up transformed has two faces that are alike.
        card.back = what.states.contains(&State::Transformed).then(|| Box::new(card.clone()));
        Ok(card)
    }

    fn compile(&self, card: &Card, text: &str) -> Result<Vec<Ability>, String> {
        let Card { types, domains, tags, .. } = card;
        let compiled =
            compile_card(&CardText { name: "Blank", types, domains, tags, text, effect: "" }, self.set.vocabulary());
        compiled.map(|compiled| compiled.abilities).map_err(|problems| {
            let messages: Vec<_> = problems.into_iter().map(|problem| problem.message).collect();
            format!("the text of this card does not compile: {}", messages.join("; "))
        })
    }

    /// Adds the tokens that the document's cards make, and those that they make in turn.
    fn add_tokens(&self, document: &mut Document) {
        let mut wanted: Vec<_> = tokens_made(document);
        while let Some(name) = wanted.pop() {
            if let Some(token) = self.token(&name).filter(|_| document.tokens.iter().all(|token| token.name != name)) {
                wanted.extend(tokens_made(token));
                document.tokens.push(token.clone());
            }
        }
    }

    /// A player may name any tag (763), but the engine knows only those on its cards. This adds a token with those
    /// that the script mentions, and two more so that there is always a choice.
    fn add_tags(&self, document: &mut Document, script: &Script) {
        if document.contains_node(|node| matches!(node, Node::Effect(Effect::Name { .. }))) {
            let text: String = script.lines.iter().map(|line| name_key(&line.text)).collect();
            let (first, rest) = self.set.vocabulary().tags().split_at(self.set.vocabulary().tags().len().min(2));
            let tags = first.iter().chain(rest.iter().filter(|tag| text.contains(&name_key(tag)))).copied().collect();
            let glossary = blank::card(&Description::of_type(CardType::Gear));
            document.tokens.push(Card { name: "blank glossary".into(), tags, ..glossary });
        }
    }
}

fn add(pile: &mut Vec<Card>, card: Option<Card>) {
    if let Some(card) = card.filter(|card| pile.iter().all(|other| other.name != card.name)) {
        pile.push(card);
    }
}

fn tokens_made(part: &impl Walk) -> Vec<Name> {
    let mut names = Vec::new();
    part.walk(&mut |node| {
        if let Node::Effect(
            Effect::PlayToken { token, .. } | Effect::Create { token, .. } | Effect::Replace { token: Some(token), .. },
        ) = node
        {
            names.push(*token);
        }
        Next::Descend
    });
    names
}
