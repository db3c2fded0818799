//! The syntax tree of one ability.

use rift_grammar::{Phrase, Rule};

use super::{Span, Token};

/// The nodes of one ability, in pre-order.
#[derive(Debug)]
pub struct Tree<'s> {
    source: &'s str,
    tokens: Vec<Token>,
    nodes: Vec<Phrase>,
}

impl<'s> Tree<'s> {
    pub(super) fn new(source: &'s str, tokens: Vec<Token>, nodes: Vec<Phrase>) -> Self {
        Self { source, tokens, nodes }
    }

    /// The node that covers the whole line.
    pub fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }
}

/// A phrase of an ability. Every node covers at least one token.
#[derive(Clone, Copy)]
pub struct Node<'t> {
    tree: &'t Tree<'t>,
    index: usize,
}

impl<'t> Node<'t> {
    fn entry(self) -> &'t Phrase {
        &self.tree.nodes[self.index]
    }

    pub fn rule(self) -> Rule {
        self.entry().rule
    }

    pub fn is(self, rule: Rule) -> bool {
        self.rule() == rule
    }

    pub fn tokens(self) -> &'t [Token] {
        &self.tree.tokens[self.entry().words.clone()]
    }

    pub fn token(self) -> &'t Token {
        &self.tree.tokens[self.entry().words.start]
    }

    pub fn last_token(self) -> &'t Token {
        &self.tree.tokens[self.entry().words.end - 1]
    }

    /// The canonical spelling of the first token.
    pub fn word(self) -> &'static str {
        self.token().word
    }

    /// Whether the word is anywhere in this node.
    pub fn mentions(self, word: &str) -> bool {
        self.tokens().iter().any(|token| token.word == word)
    }

    /// Whether the word is in this node and in none of its children.
    pub fn says(self, word: &str) -> bool {
        let inside_child = |index: usize| self.children().any(|child| child.entry().words.contains(&index));
        self.entry().words.clone().any(|index| self.tree.tokens[index].word == word && !inside_child(index))
    }

    pub fn span(self) -> Span {
        self.token().span.start..self.last_token().span.end
    }

    /// The words as the card has them.
    pub fn text(self) -> &'t str {
        &self.tree.source[self.span()]
    }

    pub fn children(self) -> impl Iterator<Item = Node<'t>> + Clone {
        let inside = move |index: usize| (index < self.entry().end).then_some(Node { tree: self.tree, index });
        std::iter::successors(inside(self.index + 1), move |node| inside(node.entry().end))
    }

    pub fn child(self, rule: Rule) -> Option<Node<'t>> {
        self.children().find(|child| child.is(rule))
    }

    pub fn has(self, rule: Rule) -> bool {
        self.child(rule).is_some()
    }

    pub fn all(self, rule: Rule) -> impl Iterator<Item = Node<'t>> + Clone {
        self.children().filter(move |child| child.is(rule))
    }

    /// The first child, or this node if it has none.
    pub fn first(self) -> Node<'t> {
        self.children().next().unwrap_or(self)
    }

    /// The last child, or this node if it has none.
    pub fn last(self) -> Node<'t> {
        self.children().last().unwrap_or(self)
    }

    /// This node and everything below it, in the order of the text.
    pub fn descendants(self) -> impl Iterator<Item = Node<'t>> {
        (self.index..self.entry().end).map(move |index| Node { tree: self.tree, index })
    }

    pub fn find(self, rule: Rule) -> Option<Node<'t>> {
        self.descendants().find(|node| node.is(rule))
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && std::ptr::eq(self.tree, other.tree)
    }
}

impl std::fmt::Debug for Node<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.children().next().is_none() {
            return write!(out, "{:?} {:?}", self.rule(), self.text());
        }
        write!(out, "{:?}", self.rule())?;
        out.debug_list().entries(self.children()).finish()
    }
}
