//! The syntax tree of one ability.

use std::ops::Range;

use pest::iterators::Pairs;
use rift_grammar::Rule;

use super::{MAX_DEPTH, Span, Token};

/// The nodes of one ability, in pre-order.
#[derive(Debug)]
pub struct Tree<'s> {
    source: &'s str,
    tokens: Vec<Token>,
    nodes: Vec<Entry>,
}

#[derive(Debug)]
struct Entry {
    rule: Rule,
    tokens: Range<usize>,
    /// The index after this node's last descendant.
    end: usize,
}

impl<'s> Tree<'s> {
    /// `None` if the tree is deeper than [`MAX_DEPTH`].
    pub(super) fn new(source: &'s str, tokens: Vec<Token>, offsets: &[usize], pairs: Pairs<'_, Rule>) -> Option<Self> {
        let token_at = |position: pest::Position<'_>| offsets.partition_point(|offset| *offset < position.pos());
        let mut nodes: Vec<Entry> = Vec::with_capacity(tokens.len() * 3);
        let mut open = Vec::new();
        for event in pairs.tokens() {
            match event {
                pest::Token::Start { rule: Rule::EOI, .. } | pest::Token::End { rule: Rule::EOI, .. } => {}
                pest::Token::Start { .. } if open.len() == MAX_DEPTH => return None,
                pest::Token::Start { rule, pos } => {
                    open.push(nodes.len());
                    nodes.push(Entry { rule, tokens: token_at(pos)..0, end: 0 });
                }
                pest::Token::End { pos, .. } => {
                    let end = nodes.len();
                    let entry = &mut nodes[open.pop()?];
                    entry.tokens.end = token_at(pos);
                    entry.end = end;
                }
            }
        }
        Some(Self { source, tokens, nodes })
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
    fn entry(self) -> &'t Entry {
        &self.tree.nodes[self.index]
    }

    pub fn rule(self) -> Rule {
        self.entry().rule
    }

    pub fn is(self, rule: Rule) -> bool {
        self.rule() == rule
    }

    pub fn tokens(self) -> &'t [Token] {
        &self.tree.tokens[self.entry().tokens.clone()]
    }

    pub fn token(self) -> &'t Token {
        &self.tree.tokens[self.entry().tokens.start]
    }

    pub fn last_token(self) -> &'t Token {
        &self.tree.tokens[self.entry().tokens.end - 1]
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
        let inside_child = |index: usize| self.children().any(|child| child.entry().tokens.contains(&index));
        self.entry().tokens.clone().any(|index| self.tree.tokens[index].word == word && !inside_child(index))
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
