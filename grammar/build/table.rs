//! Flattens pest's rules into numbered expressions, and finds the words that each can start with.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use pest_meta::ast::RuleType;
use pest_meta::optimizer::{OptimizedExpr, OptimizedRule};

/// How the end of the line is spelled among the words.
const END: &str = "";

/// The `Step` of `src/table.rs`, before its words are numbered.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Step<'g> {
    Words(BTreeSet<&'g str>),
    End,
    Rule(&'g str),
    Sequence(Vec<usize>),
    Choice(Vec<usize>),
    Optional(usize),
    Repeat(usize),
    Ahead(usize),
    NotAhead(usize),
}

/// What an expression does with its first word.
#[derive(Clone, Default)]
struct Start<'g> {
    /// The words that it tests for.
    words: BTreeSet<&'g str>,
    /// Whether it succeeds, reading nothing, before any other word.
    passes: bool,
}

#[derive(Default)]
pub struct Table<'g> {
    rules: BTreeMap<&'g str, &'g OptimizedRule>,
    steps: Vec<Step<'g>>,
    numbers: BTreeMap<Step<'g>, usize>,
    /// The expression inside each rule that makes a node.
    bodies: BTreeMap<&'g str, usize>,
    starts: BTreeMap<usize, Start<'g>>,
}

impl<'g> Table<'g> {
    pub fn of(rules: &'g [OptimizedRule]) -> Result<Self, String> {
        let mut table = Self { rules: rules.iter().map(|rule| (&*rule.name, rule)).collect(), ..Self::default() };
        for rule in rules.iter().filter(|rule| rule.ty != RuleType::Silent) {
            let body = table.add(&rule.expr, &[]).map_err(|fault| format!("in {}: {fault}", rule.name))?;
            table.bodies.insert(&rule.name, body);
        }
        (0..table.steps.len()).for_each(|number| drop(table.start(number)));
        match table.bodies.iter().find(|(_, body)| table.starts[body].passes) {
            Some((name, _)) => Err(format!("{name} makes a node, so it must read a word")),
            None => Ok(table),
        }
    }

    /// Numbers an expression. Silent rules are written out in place, and `inside` holds those under way.
    fn add(&mut self, expr: &'g OptimizedExpr, inside: &[&'g str]) -> Result<usize, String> {
        let step = match expr {
            OptimizedExpr::Str(text) => match text.split_once(' ') {
                Some((word, "")) if word != END => Step::Words([word].into()),
                _ => return Err(format!("{text:?} is not one word and a space")),
            },
            OptimizedExpr::Ident(name) => match self.rules.get(&**name).map(|rule| (rule.ty, &rule.expr)) {
                Some((RuleType::Normal, _)) => Step::Rule(name),
                Some((RuleType::Silent, body)) if !inside.contains(&&**name) => {
                    return self.add(body, &[inside, &[name]].concat());
                }
                None if name == "EOI" => Step::End,
                _ => return Err(format!("{name} is built in, atomic, or silent and inside itself")),
            },
            OptimizedExpr::Seq(first, rest) => {
                let parts = [self.add(first, inside)?, self.add(rest, inside)?];
                let flat = |part: usize| match &self.steps[part] {
                    Step::Sequence(parts) => parts.clone(),
                    _ => vec![part],
                };
                Step::Sequence(parts.into_iter().flat_map(flat).collect())
            }
            OptimizedExpr::Choice(first, rest) => {
                let parts = [self.add(first, inside)?, self.add(rest, inside)?];
                self.choice(parts)
            }
            OptimizedExpr::Opt(part) => Step::Optional(self.add(part, inside)?),
            OptimizedExpr::Rep(part) => Step::Repeat(self.add(part, inside)?),
            OptimizedExpr::PosPred(part) => Step::Ahead(self.add(part, inside)?),
            OptimizedExpr::NegPred(part) => Step::NotAhead(self.add(part, inside)?),
            OptimizedExpr::RestoreOnErr(part) => return self.add(part, inside),
            other => return Err(format!("{other} reads characters or the stack, not words")),
        };
        Ok(self.number(step))
    }

    /// One list of alternatives, in which neighbouring words are tested together.
    fn choice(&mut self, parts: [usize; 2]) -> Step<'g> {
        let flat = |part: usize| match &self.steps[part] {
            Step::Choice(parts) => parts.iter().map(|part| self.steps[*part].clone()).collect(),
            step => vec![step.clone()],
        };
        let mut alternatives = Vec::new();
        for step in parts.into_iter().flat_map(flat) {
            match (alternatives.last_mut(), step) {
                (Some(Step::Words(words)), Step::Words(more)) => words.extend(more),
                (_, step) => alternatives.push(step),
            }
        }
        match <[_; 1]>::try_from(alternatives) {
            Ok([only]) => only,
            Err(alternatives) => Step::Choice(alternatives.into_iter().map(|step| self.number(step)).collect()),
        }
    }

    fn number(&mut self, step: Step<'g>) -> usize {
        *self.numbers.entry(step).or_insert_with_key(|step| {
            self.steps.push(step.clone());
            self.steps.len() - 1
        })
    }

    /// This ends because pest refuses a grammar that is left-recursive.
    fn start(&mut self, number: usize) -> Start<'g> {
        if let Some(start) = self.starts.get(&number) {
            return start.clone();
        }
        let start = match self.steps[number].clone() {
            Step::Words(words) => Start { words, passes: false },
            Step::End => Start { words: [END].into(), passes: false },
            Step::Rule(name) => self.start(self.bodies[name]),
            Step::Sequence(parts) => self.start_of_list(&parts, false),
            Step::Choice(parts) => self.start_of_list(&parts, true),
            Step::Optional(part) | Step::Repeat(part) => Start { passes: true, ..self.start(part) },
            Step::Ahead(part) => self.start(part),
            Step::NotAhead(part) => {
                let Start { words, passes } = self.start(part);
                Start { words, passes: !passes }
            }
        };
        self.starts.insert(number, start.clone());
        start
    }

    /// The parts are tried in order, until one has the outcome that `settles` the whole.
    fn start_of_list(&mut self, parts: &[usize], settles: bool) -> Start<'g> {
        let mut whole = Start::default();
        for part in parts {
            let Start { words, passes } = self.start(*part);
            whole.words.extend(words);
            whole.passes = passes;
            if passes == settles {
                break;
            }
        }
        whole
    }
}

impl fmt::Display for Table<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: BTreeSet<_> = self.starts.values().flat_map(|start| start.words.iter().copied()).collect();
        let words = Vec::from_iter(words);
        writeln!(out, "/// The rules of the grammar that make a node of the tree.")?;
        writeln!(out, "#[allow(non_camel_case_types)]\n#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]")?;
        writeln!(out, "pub enum Rule {{ {} }}", Vec::from_iter(self.bodies.keys().copied()).join(", "))?;
        writeln!(out, "pub const WORD_COUNT: usize = {};", words.len())?;
        writeln!(out, "pub static WORDS: [&str; WORD_COUNT] = {words:?};")?;
        writeln!(out, "pub const LINE: Id = {};", self.bodies["line"])?;
        writeln!(out, "pub static EXPRESSIONS: [Expression; {}] = [", self.steps.len())?;
        for (step, start) in self.steps.iter().zip(self.starts.values()) {
            let step = match step {
                Step::Words(_) => "Word".to_owned(),
                Step::End => "End".to_owned(),
                Step::Rule(name) => format!("Rule(Rule::{name}, {})", self.bodies[name]),
                Step::Sequence(parts) => format!("Sequence(&{parts:?})"),
                Step::Choice(parts) => format!("Choice(&{parts:?})"),
                Step::Optional(part) => format!("Optional({part})"),
                Step::Repeat(part) => format!("Repeat({part})"),
                Step::Ahead(part) => format!("Ahead({part})"),
                Step::NotAhead(part) => format!("NotAhead({part})"),
            };
            let mut set = vec![0_u64; words.len() / 64 + 1];
            for index in start.words.iter().filter_map(|word| words.binary_search(word).ok()) {
                set[index / 64] |= 1 << (index % 64);
            }
            writeln!(out, "Expression {{ step: Step::{step}, starts: WordSet({set:?}), passes: {} }},", start.passes)?;
        }
        writeln!(out, "];")
    }
}
