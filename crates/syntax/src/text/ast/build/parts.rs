//! The words and phrases inside one node of the parse, each of which has to be taken.

use super::{Built, Text, Unread};
use crate::text::ast::{Junction, List, Span, Spanned};
use crate::text::{Node, Rule, Token};

pub struct Parts<'t> {
    pub node: Node<'t>,
    pub text: Text<'t>,
    /// The node's own words: those in none of its children.
    words: Vec<&'t Token>,
    children: Vec<Node<'t>>,
}

impl<'t> Parts<'t> {
    /// Builds something from a node, and fails if any part of it is left over.
    pub fn read<T>(node: Node<'t>, text: Text<'t>, build: impl FnOnce(&mut Self) -> Built<T>) -> Built<T> {
        let children: Vec<_> = node.children().collect();
        let (mut words, mut rest) = (Vec::new(), node.tokens());
        for child in &children {
            let before = rest.iter().position(|token| std::ptr::eq(token, child.token())).unwrap_or(0);
            words.extend(&rest[..before]);
            rest = rest.get(before + child.tokens().len()..).unwrap_or_default();
        }
        words.extend(rest);
        let mut parts = Self { node, text, words, children };
        let built = build(&mut parts)?;
        let left = parts.words.first().map(|word| word.span.clone()).or_else(|| Some(parts.children.first()?.span()));
        left.map_or(Ok(built), |span| Err(Unread::Words(span.into())))
    }

    pub fn rule(&self) -> Rule {
        self.node.rule()
    }

    pub fn span(&self) -> Span {
        self.node.span().into()
    }

    pub fn spanned<T>(&self, kind: T) -> Built<Spanned<T>> {
        Ok(Spanned { span: self.span(), kind })
    }

    pub fn unread<T>(&self) -> Built<T> {
        Err(Unread::Words(self.span()))
    }

    /// Takes a word, if it is there.
    pub fn says(&mut self, word: &str) -> bool {
        self.words.iter().position(|token| token.word == word).map(|index| self.words.remove(index)).is_some()
    }

    /// Takes the first word that is left.
    pub fn token(&mut self) -> Option<&'t Token> {
        (!self.words.is_empty()).then(|| self.words.remove(0))
    }

    pub fn word(&mut self) -> &'static str {
        self.token().map_or("", |token| token.word)
    }

    /// Takes words that only mark which phrase this is, or that change nothing in it.
    pub fn marks(&mut self, marks: &[&str]) {
        self.words.retain(|token| !marks.contains(&token.word));
    }

    /// Takes all the words of a set phrase, which the grammar spells out.
    pub fn idiom<T>(&mut self, meaning: T) -> T {
        self.words.clear();
        meaning
    }

    /// The rule of the first child that is left.
    pub fn peek(&self) -> Option<Rule> {
        self.children.first().map(|child| child.rule())
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.children.iter().any(|child| child.is(rule))
    }

    /// Takes a child that is a set phrase, and says where it stands.
    pub fn flag(&mut self, rule: Rule) -> Option<Span> {
        let index = self.children.iter().position(|child| child.is(rule))?;
        Some(self.children.remove(index).span().into())
    }

    pub fn optional<T>(&mut self, rule: Rule, build: impl FnOnce(&mut Self) -> Built<T>) -> Built<Option<T>> {
        let index = self.children.iter().position(|child| child.is(rule));
        index.map(|index| Self::read(self.children.remove(index), self.text, build)).transpose()
    }

    pub fn one<T>(&mut self, rule: Rule, build: impl FnOnce(&mut Self) -> Built<T>) -> Built<T> {
        self.optional(rule, build)?.map_or_else(|| self.unread(), Ok)
    }

    pub fn all<T>(&mut self, rule: Rule, build: impl Fn(&mut Self) -> Built<T>) -> Built<Vec<T>> {
        std::iter::from_fn(|| self.optional(rule, &build).transpose()).collect()
    }

    /// Takes the first child that is left, if there is one.
    pub fn next_if_any<T>(&mut self, build: impl FnOnce(&mut Self) -> Built<T>) -> Built<Option<T>> {
        self.peek().map_or(Ok(None), |rule| self.optional(rule, build))
    }

    pub fn next<T>(&mut self, build: impl FnOnce(&mut Self) -> Built<T>) -> Built<T> {
        self.next_if_any(build)?.map_or_else(|| self.unread(), Ok)
    }

    /// Takes every child that is left.
    pub fn rest<T>(&mut self, build: impl Fn(&mut Self) -> Built<T>) -> Built<Vec<T>> {
        std::iter::from_fn(|| self.next_if_any(&build).transpose()).collect()
    }

    /// Takes the commas and conjunctions of a list.
    pub fn junction(&mut self) -> Built<Junction> {
        self.marks(&[","]);
        let junction =
            |parts: &mut Self| Ok((parts.span(), if parts.word() == "and" { Junction::And } else { Junction::Or }));
        let found = self.all(Rule::conjunction, junction)?;
        let first = found.first().map_or(Junction::And, |(_, junction)| *junction);
        found
            .iter()
            .find(|(_, junction)| *junction != first)
            .map_or(Ok(first), |(span, _)| Err(Unread::MixedList(*span)))
    }

    pub fn list<T>(&mut self, build: impl Fn(&mut Self) -> Built<T>) -> Built<List<T>> {
        Ok(List { span: self.span(), junction: self.junction()?, items: self.rest(build)? })
    }
}
