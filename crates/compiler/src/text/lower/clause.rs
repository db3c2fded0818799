//! A clause taken apart, from which a verb helps itself.

use rift_syntax::text::{Node, Rule};

use super::{Junction, Lowered, Lowerer, Verb, fail, items, junction, sole};
use crate::text::{Problem, ProblemKind};
use rift_syntax::text::Form;

#[derive(Clone, Debug)]
pub(super) struct Clause<'t> {
    pub node: Node<'t>,
    pub subject: Option<Node<'t>>,
    pub mood: Mood,
    /// The main verb, and its words. Adjectives after "is" count as forms of `Be`.
    pub verb: Verb,
    pub word: Node<'t>,
    /// Every verb or adjective of a list such as "attack or defend".
    pub verbs: Vec<Node<'t>>,
    pub junction: Junction,
    pub object: Option<Node<'t>>,
    /// The complements that nothing has taken yet.
    pub rest: Vec<Node<'t>>,
}

/// What the helping verbs say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Mood {
    pub modal: Option<Modal>,
    pub negated: bool,
    /// With "is": a passive, or a state.
    pub is: bool,
    pub becomes: bool,
    pub past: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Modal {
    May,
    Can,
    Must,
    Would,
}

const OBJECTS: &[Rule] = &[
    Rule::piles,
    Rule::restated,
    Rule::zone_pair,
    Rule::cost_change,
    Rule::control_of,
    Rule::tag_set,
    Rule::within,
    Rule::measure,
    Rule::property,
    Rule::cost_part,
    Rule::amount,
    Rule::copy_of,
    Rule::text_of,
    Rule::named_aspect,
    Rule::ballot,
    Rule::the_game,
    Rule::zone,
    Rule::time,
    Rule::objects,
    Rule::bound,
    Rule::price,
    Rule::exhaust_symbol,
    Rule::cost_parameter,
    Rule::gifts_held,
    Rule::chosen_alone,
    Rule::causative,
    Rule::phrase,
    Rule::partitive,
    Rule::likeness,
    Rule::subset,
];
const NOUNS: [Rule; 6] = [Rule::you, Rule::me, Rule::pronoun, Rule::portion, Rule::top, Rule::rest];

impl<'t> Clause<'t> {
    /// Takes apart any node that holds a predicate, or the parts of one.
    pub fn new(node: Node<'t>) -> Lowered<Self> {
        let predicate = node.child(Rule::predicate).unwrap_or(node);
        let mut clause = Self {
            node,
            subject: None,
            mood: Mood::default(),
            verb: Verb::Be,
            word: predicate,
            verbs: Vec::new(),
            junction: junction(predicate)?,
            object: None,
            rest: Vec::new(),
        };
        for child in node.children().filter(|child| predicate != node && *child != predicate) {
            match child.rule() {
                Rule::instead | Rule::duration | Rule::each_turn | Rule::purpose => clause.rest.push(child),
                _ => clause.subject = Some(sole(child)),
            }
        }
        let mut helpers = Vec::new();
        for child in predicate.children() {
            match child.rule() {
                Rule::helper => helpers.push(child),
                Rule::verb => clause.verbs.push(child),
                Rule::conjunction => {}
                Rule::gap_subject | Rule::subjects => clause.subject = Some(sole(child)),
                rule if clause.object.is_none() && (OBJECTS.contains(&rule) || NOUNS.contains(&rule)) => {
                    clause.object = Some(sole(child))
                }
                _ => clause.rest.push(child),
            }
        }
        clause.read_helpers(&helpers);
        Ok(clause)
    }

    /// The clauses of a list of facts. One with no subject goes on from the one before it, and shares its "this turn".
    pub fn all(facts: Node<'t>) -> Lowered<Vec<Self>> {
        let mut clauses: Vec<Self> = Vec::new();
        for fact in items(facts) {
            let mut clause = Self::new(fact)?;
            if let (true, Some(before)) = (fact.is(Rule::continued), clauses.last()) {
                clause.subject = before.subject;
                if !fact.first().has(Rule::helper) {
                    let is_participle = matches!(Verb::of(clause.word.word()), Some((_, Form::Past)));
                    clause.mood = Mood {
                        is: before.mood.is && is_participle,
                        becomes: before.mood.becomes && is_participle,
                        ..before.mood
                    };
                }
            }
            clauses.push(clause);
        }
        for index in (1..clauses.len()).rev() {
            let turn = clauses[index].peek(Rule::duration).filter(|_| clauses[index].node.is(Rule::continued));
            let before = &mut clauses[index - 1];
            let shared = turn.filter(|_| before.mood.past && !before.has(Rule::duration));
            before.rest.extend(shared);
        }
        Ok(clauses)
    }

    fn read_helpers(&mut self, helpers: &[Node<'t>]) {
        let main =
            self.verbs.first().copied().or_else(|| helpers.iter().rev().find(|helper| helper.word() != "not").copied());
        for helper in helpers {
            match helper.word() {
                "may" => self.mood.modal = Some(Modal::May),
                "can" | "could" => self.mood.modal = Some(Modal::Can),
                "must" => self.mood.modal = Some(Modal::Must),
                "would" => self.mood.modal = Some(Modal::Would),
                "not" => self.mood.negated = true,
                "is" | "be" | "was" | "been" | "being" => self.mood.is = true,
                "become" | "became" => self.mood.becomes = true,
                _ => {}
            }
            let is_perfect = helper.word() == "have" && Some(*helper) != main;
            self.mood.past |= is_perfect || matches!(helper.word(), "was" | "did" | "had" | "could" | "became");
        }
        if let Some(main) = main {
            self.focus(main);
            let is_past_tense = matches!(Verb::of(main.word()), Some((_, Form::Past)));
            self.mood.past |= is_past_tense && !self.mood.is && !self.mood.becomes;
        }
    }

    /// Makes one verb of a list the main verb.
    pub fn focus(&mut self, verb: Node<'t>) {
        self.word = verb;
        self.verb = Verb::of(verb.word()).map_or(Verb::Be, |(verb, _)| verb);
    }

    /// A clause that has no verb of its own, with the verb of the one before it.
    pub fn gapped(node: Node<'t>, before: &Self) -> Lowered<Self> {
        let mut clause = Self::new(node)?;
        (clause.mood, clause.verb, clause.word, clause.verbs) =
            (before.mood, before.verb, before.word, before.verbs.clone());
        Ok(clause)
    }

    /// Whether the subject is what the verb is done to.
    pub fn is_passive(&self) -> bool {
        (self.mood.is || self.mood.becomes) && !matches!(self.verb, Verb::Be | Verb::Become)
    }

    pub fn peek(&self, rule: Rule) -> Option<Node<'t>> {
        self.rest.iter().copied().find(|node| node.is(rule))
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.peek(rule).is_some()
    }

    pub fn take(&mut self, rule: Rule) -> Option<Node<'t>> {
        self.take_where(|node| node.is(rule))
    }

    pub fn take_where(&mut self, test: impl Fn(Node<'t>) -> bool) -> Option<Node<'t>> {
        self.rest.iter().position(|node| test(*node)).map(|index| self.rest.remove(index))
    }

    /// Takes an adverb.
    pub fn take_word(&mut self, word: &str) -> Option<Node<'t>> {
        self.take_where(|node| node.is(Rule::modifier) && node.word() == word)
    }

    pub fn object_is(&self, rule: Rule) -> bool {
        self.object.is_some_and(|object| object.is(rule))
    }

    pub fn take_object(&mut self, rule: Rule) -> Option<Node<'t>> {
        self.object.take_if(|object| object.is(rule))
    }

    /// The unit of the object, if that is a measure: "damage", "xp", "point".
    pub fn unit(&self) -> Option<&'static str> {
        self.object.filter(|object| object.is(Rule::measure))?.child(Rule::unit_of_measure).map(Node::word)
    }

    /// The object, which the verb cannot do without.
    pub fn need_object(&mut self) -> Lowered<Node<'t>> {
        self.object.take().ok_or_else(|| self.lacks("what"))
    }

    pub fn need(&mut self, rule: Rule, what: &str) -> Lowered<Node<'t>> {
        self.take(rule).ok_or_else(|| self.lacks(what))
    }

    pub fn lacks(&self, what: &str) -> Box<Problem> {
        let message = format!("\"{}\" does not say {what}", self.node.text());
        Box::new(Problem::new(ProblemKind::Unfinished, self.node.span(), message))
    }

    /// Refuses whatever the verb had no use for.
    pub fn finish(&self) -> Lowered<()> {
        let Some(left) = self.object.or(self.rest.first().copied()) else { return Ok(()) };
        if left.is(Rule::instead) {
            return nothing_replaced(left);
        }
        let words = left.text().trim_start_matches([',', ' ']);
        fail(ProblemKind::Unsupported, left, format!("\"{words}\" is not understood with \"{}\"", self.word.text()))
    }
}

pub(super) fn nothing_replaced<T>(instead: Node<'_>) -> Lowered<T> {
    let problem = Problem::new(ProblemKind::NothingBefore, instead.span(), "\"instead\" has nothing to replace")
        .labelled("instead of what?")
        .help("put the usual effect before it, or begin with \"If ... would ...\"")
        .rule("369.1");
    Err(Box::new(problem))
}

impl Lowerer<'_> {
    /// Takes a complement, even if the grammar has hung it on the noun before it: "play a unit here".
    pub(super) fn pull<'t>(&mut self, clause: &mut Clause<'t>, noun: Option<Node<'t>>, rule: Rule) -> Option<Node<'t>> {
        clause.take(rule).or_else(|| self.claim(noun?, rule))
    }

    /// Takes the last restriction of a kind away from a noun.
    pub(super) fn claim<'t>(&mut self, noun: Node<'t>, rule: Rule) -> Option<Node<'t>> {
        let phrase = match noun.rule() {
            Rule::phrase | Rule::portion => noun,
            Rule::partitive | Rule::objects | Rule::targets => return self.claim(noun.last(), rule),
            _ => return None,
        };
        let found = phrase.all(rule).last()?;
        self.claimed.push(found.span().start);
        Some(found)
    }
}
