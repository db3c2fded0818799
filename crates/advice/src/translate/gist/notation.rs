//! Reads the files of the grammar.

use std::iter::Peekable;

use rift_ir::Name;

use super::grammar::{Class, ClassId, Grammar, Phrase, Piece, Presence, Rule, Slot};
use super::word::{ED, Endings, ING, S, uncontracted};
use crate::translate::pattern::{class_name, test_named};
use crate::translate::table::{Form, form_named};
use crate::translate::token::key_of;

/// What each tier of a list of words costs more than the one before.
const TIER_COST: u32 = 2;

type Items = Peekable<std::vec::IntoIter<&'static str>>;

/// What the indented lines below it add to.
#[derive(Clone, Copy)]
enum Heading {
    Words { class: ClassId, wording: &'static str, cost: u32 },
    Rules(ClassId),
}

impl Grammar {
    pub(super) fn new(files: &[&'static str]) -> Self {
        let (mut grammar, mut heading) = (Self::default(), None);
        let lines = files.iter().flat_map(|file| file.lines());
        for line in lines.filter(|line| !line.is_empty() && !line.trim_start().starts_with("# ")) {
            if let Err(fault) = grammar.read(line, &mut heading) {
                grammar.faults.push(format!("{fault}: {line}"));
            }
        }
        let slots = grammar.classes.iter().flat_map(|class| &class.rules).flat_map(|rule| &rule.slots);
        for (class, endings) in slots.map(|slot| (slot.class, slot.with | slot.without)).collect::<Vec<_>>() {
            grammar.ask(class, endings);
        }
        let is_empty = |class: &Class| class.rules.is_empty() && class.tests == 0 && !class.has_phrases;
        let undefined = grammar.named.iter().filter(|(_, class)| is_empty(&grammar.classes[**class]));
        grammar.faults.extend(undefined.map(|(name, _)| format!("there is no class <{name}>")));
        grammar
    }

    fn ask(&mut self, id: ClassId, endings: Endings) {
        let class = &mut self.classes[id];
        if endings & !class.endings != 0 {
            class.endings |= endings;
            let chief = class.rules.iter().flat_map(|rule| &rule.slots).filter(|slot| slot.presence == Presence::Once);
            chief.map(|slot| slot.class).collect::<Vec<_>>().into_iter().for_each(|part| self.ask(part, endings));
        }
    }

    fn read(&mut self, line: &'static str, heading: &mut Option<Heading>) -> Result<(), String> {
        let mut body = line.trim();
        if !line.starts_with(' ') {
            let (head, words) = line.split_once(" :=").map_or((line, None), |(head, words)| (head, Some(words.trim())));
            let (name, wording) = head.split_once(' ').map_or((head, None), |(name, wording)| (name, Some(wording)));
            let name = class_name(name).ok_or("a class is named in angle brackets")?;
            let (class, wording) = (self.class(name), wording.unwrap_or(name));
            *heading = Some(words.map_or(Heading::Rules(class), |_| Heading::Words { class, wording, cost: 0 }));
            body = words.unwrap_or_default();
        }
        match heading.as_mut().ok_or("it belongs to no class")? {
            Heading::Words { class, wording, cost } => {
                for (tier, phrases) in body.split(';').enumerate() {
                    *cost += if tier == 0 { 0 } else { TIER_COST };
                    phrases.split(',').for_each(|phrase| self.add_phrases(*class, phrase, *cost, wording));
                }
            }
            Heading::Rules(class) if !body.is_empty() => self.add_rule(*class, body)?,
            Heading::Rules(_) => {}
        }
        Ok(())
    }

    fn class(&mut self, name: &'static str) -> ClassId {
        *self.named.entry(name).or_insert_with(|| {
            self.classes.push(Class { tests: test_named(name).unwrap_or(0), ..Class::default() });
            self.classes.len() - 1
        })
    }

    /// Each of the phrases that `turn/flip it? over` stands for.
    fn add_phrases(&mut self, class: ClassId, written: &str, cost: u32, wording: &'static str) {
        let mut phrases = vec![Vec::<Name>::new()];
        for item in written.split_whitespace() {
            let (item, mut longer) = match item.strip_suffix('?').filter(|item| !item.is_empty()) {
                Some(item) => (item, phrases.clone()),
                None => (item, Vec::new()),
            };
            for word in alternatives(item) {
                let keys: Vec<_> = uncontracted(word).map(key_of).collect();
                self.words.extend(&keys);
                longer.extend(phrases.iter().map(|phrase| [&phrase[..], &keys].concat()));
            }
            phrases = longer;
        }
        for (first, rest) in phrases.iter().filter_map(|phrase| phrase.split_first()) {
            self.phrases.entry(*first).or_default().push(Phrase { class, rest: rest.to_vec(), cost, wording });
            self.classes[class].has_phrases = true;
        }
    }

    fn add_rule(&mut self, class: ClassId, line: &'static str) -> Result<(), String> {
        let (pattern, wording) = line.split_once(" =>").map_or((line, None), |(pattern, it)| (pattern, Some(it)));
        let mut items = items(pattern);
        let (mut rule, labels) = self.rule(&mut items)?;
        if items.next().is_some() {
            return Err("a brace is not opened".into());
        }
        if let Some(wording) = wording {
            rule.wording = wording.split_whitespace().map(|word| piece(word, &labels)).collect::<Result<_, _>>()?;
        }
        self.classes[class].rules.push(rule);
        Ok(())
    }

    /// The rule that ends before the next bar or closing brace, and what a wording calls each of its slots. Its own
    /// wording is that of its slots.
    fn rule(&mut self, items: &mut Items) -> Result<(Rule, Vec<String>), String> {
        let (mut rule, mut labels, mut braces) = (Rule::default(), Vec::new(), 0);
        while let Some(item) = items.next_if(|item| *item != "|" && !item.starts_with('}')) {
            match item {
                "⟨" | "⟩" => rule.is_unordered = true,
                _ if item.len() > 1 && item.starts_with('@') => rule.hosts = item.get(1..),
                _ if let Some(cost) = item.strip_prefix('+').and_then(|it| it.parse().ok()) => rule.cost = cost,
                _ => {
                    let (slot, label) = self.slot(item, items)?;
                    braces += usize::from(label == "{");
                    labels.push(if label == "{" { format!("${braces}") } else { label.to_owned() });
                    rule.wording.push(Piece::Slot(rule.slots.len(), Form::AsWritten, None));
                    rule.slots.push(slot);
                }
            }
        }
        rule.index = self.rule_count;
        self.rule_count += 1;
        if (1..32).contains(&rule.slots.len()) { Ok((rule, labels)) } else { Err("a rule is empty or too long".into()) }
    }

    fn slot(&mut self, item: &'static str, items: &mut Items) -> Result<(Slot, &'static str), String> {
        let (item, ahead) = match item.split_at_checked(1) {
            Some(("&", rest)) if rest.starts_with(['<', '{']) => (rest, Some(Presence::Ahead)),
            Some(("!", rest)) if !rest.is_empty() => (rest, Some(Presence::NotAhead)),
            _ => (item, None),
        };
        let (bare, mut presence) = counted(item);
        let (label, ending) = class_name(bare).map_or((bare, ""), |name| name.split_once(':').unwrap_or((name, "")));
        let class = if item == "{" {
            let (class, closer) = self.choice(items)?;
            presence = counted(closer).1;
            class
        } else if class_name(bare).is_some() {
            self.class(label.trim_end_matches(|last: char| last.is_ascii_digit()))
        } else {
            let class = self.unnamed();
            alternatives(bare).for_each(|word| self.add_phrases(class, word, 0, word));
            class
        };
        let (with, without) = match ending {
            "" => (0, 0),
            "one" => (0, S),
            "many" => (S, 0),
            "now" => (0, ED),
            "ed" => (ED, 0),
            "ing" => (ING, 0),
            _ => return Err(format!("there is no ending \"{ending}\"")),
        };
        let label = if item == "{" || class_name(bare).is_some() { label } else { "" };
        Ok((Slot { class, presence: ahead.unwrap_or(presence), with, without }, label))
    }

    /// The class of what follows an opening brace, and the item that closes it.
    fn choice(&mut self, items: &mut Items) -> Result<(ClassId, &'static str), String> {
        let class = self.unnamed();
        loop {
            let (rule, _) = self.rule(items)?;
            self.classes[class].rules.push(rule);
            match items.next().ok_or("a brace is not closed")? {
                "|" => {}
                closer => return Ok((class, closer)),
            }
        }
    }

    fn unnamed(&mut self) -> ClassId {
        self.classes.push(Class::default());
        self.classes.len() - 1
    }
}

fn alternatives(item: &str) -> impl Iterator<Item = &str> {
    item.split(if item == "/" { ' ' } else { '/' })
}

/// A pattern's words, bars and braces. A brace keeps the marks that stand outside it.
fn items(pattern: &'static str) -> Items {
    let mut items = Vec::new();
    for mut rest in pattern.split_whitespace() {
        while !rest.is_empty() {
            let end = match rest.trim_start_matches(['!', '&']) {
                bare if bare.starts_with('{') => rest.len() - bare.len() + 1,
                _ if rest.starts_with('|') => 1,
                _ => rest.match_indices(['|', '}']).map(|(at, _)| at).find(|at| *at > 0).unwrap_or(rest.len()),
            };
            items.push(&rest[..end]);
            rest = &rest[end..];
        }
    }
    items.into_iter().peekable()
}

/// An item without its `*`, `?` or `?3`, and what that says.
fn counted(item: &str) -> (&str, Presence) {
    match (item.strip_suffix('*'), item.rsplit_once('?')) {
        (Some(bare), _) if !bare.is_empty() => (bare, Presence::Repeated),
        (_, Some((bare, cost))) if !bare.is_empty() => (bare, Presence::Optional(cost.parse().unwrap_or(0))),
        _ => (item, Presence::Once),
    }
}

fn piece(word: &'static str, labels: &[String]) -> Result<Piece, String> {
    if let Some(verb) = word.strip_suffix('^') {
        return Ok(Piece::Agreeing(piece(verb, labels)?.into()));
    }
    let Some(label) = class_name(word).or(word.starts_with('$').then_some(word)) else { return Ok(Piece::Word(word)) };
    let (label, default) = label.split_once('|').map_or((label, None), |(label, default)| (label, Some(default)));
    let (label, form) = label.split_once(':').unwrap_or((label, ""));
    let found = labels.iter().position(|known| known == label).zip(form_named(form));
    found.map(|(slot, form)| Piece::Slot(slot, form, default)).ok_or_else(|| format!("there is no {word}"))
}
