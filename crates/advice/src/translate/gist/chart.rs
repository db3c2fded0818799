//! Finds the cheapest way for a class to account for each run of words, and remembers it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::grammar::{ClassId, GRAMMAR, Grammar, Phrase, Presence, Rule, Slot};
use super::word::{Endings, S, Word};
use crate::translate::Host;
use crate::translate::pattern::{Tests, passed};
use crate::translate::token::Kind;

/// What a part costs for standing after one that its rule lists later.
const DISORDER_COST: u32 = 2;
/// The most that may be passed over between two words that count.
const MAX_NOISE: u32 = 14;
/// The most steps that are taken for one text.
const MAX_STEPS: usize = 400_000;

/// One way for a class to account for some words.
#[derive(Clone, Copy)]
pub struct Item {
    pub start: usize,
    pub end: usize,
    cost: u32,
    /// Those of the words that its rule cannot do without.
    endings: Endings,
    pub origin: Origin,
}

#[derive(Clone, Copy)]
pub enum Origin {
    Token,
    Phrase(&'static Phrase),
    /// With the index of its last link.
    Rule(&'static Rule, Option<usize>),
}

/// An item in a slot, and the index of the link before it.
struct Link {
    slot: usize,
    item: usize,
    previous: Option<usize>,
}

/// A rule that is partly matched.
#[derive(Clone, Copy)]
struct Progress {
    end: usize,
    /// One bit for each slot that is filled or passed.
    used: u32,
    cost: u32,
    endings: Endings,
    link: Option<usize>,
}

pub struct Chart<'a> {
    grammar: &'static Grammar,
    pub words: &'a [Word],
    host: Host<'a>,
    /// For each word: the tests that it passes, the phrases that start at it, and where passing over noise leads from it.
    tests: Vec<Tests>,
    phrases: Vec<Vec<(ClassId, Item)>>,
    onward: Vec<Vec<(usize, u32)>>,
    pub items: Vec<Item>,
    links: Vec<Link>,
    /// The items of each class from each word.
    known: FxHashMap<(ClassId, usize), Range<usize>>,
    /// For each class and each rule, a word that none of its items starts at or after.
    class_limits: Vec<Option<usize>>,
    rule_limits: Vec<Option<usize>>,
    steps: usize,
}

impl<'a> Chart<'a> {
    pub fn new(words: &'a [Word], host: Host<'a>) -> Self {
        let grammar = &*GRAMMAR;
        Self {
            grammar,
            words,
            host,
            tests: words.iter().map(|word| passed(&word.token, host.vocabulary)).collect(),
            phrases: (0..words.len()).map(|start| phrases_at(words, start)).collect(),
            onward: vec![Vec::new(); words.len() + 1],
            items: Vec::new(),
            links: Vec::new(),
            known: FxHashMap::default(),
            class_limits: vec![None; grammar.classes.len()],
            rule_limits: vec![None; grammar.rule_count],
            steps: 0,
        }
    }

    /// The index and the cost of the item that accounts for the whole text.
    pub fn whole(&mut self) -> Option<(usize, u32)> {
        let noise = self.grammar.noise();
        for start in (0..self.words.len()).rev() {
            let mut onward = vec![(start, 0)];
            for skipped in self.found(noise, start).map(|index| self.items[index]) {
                onward.extend(self.onward[skipped.end].iter().map(|(end, cost)| (*end, cost + skipped.cost)));
            }
            onward.retain(|(_, cost)| *cost <= MAX_NOISE);
            onward.sort_unstable();
            onward.dedup_by_key(|(end, _)| *end);
            self.onward[start] = onward;
        }
        let whole = self.found(self.grammar.text(), 0).find(|index| self.items[*index].end == self.words.len())?;
        (self.steps <= MAX_STEPS).then_some((whole, self.items[whole].cost))
    }

    /// The items in one slot of a rule, in their order.
    pub fn filling(&self, last: Option<usize>, slot: usize) -> Vec<usize> {
        let links = std::iter::successors(last.map(|it| &self.links[it]), |link| Some(&self.links[link.previous?]));
        let mut items: Vec<_> = links.filter(|link| link.slot == slot).map(|link| link.item).collect();
        items.reverse();
        items
    }

    fn class_limit(&mut self, id: ClassId) -> usize {
        if let Some(limit) = self.class_limits[id] {
            return limit;
        }
        self.class_limits[id] = Some(self.words.len());
        let class = &self.grammar.classes[id];
        let starts = |at: &usize| self.tests[*at] & class.tests != 0 || self.phrases[*at].iter().any(|it| it.0 == id);
        let of_words = (0..self.words.len()).rfind(starts).map_or(0, |last| last + 1);
        let limit = class.rules.iter().map(|rule| self.rule_limit(rule)).fold(of_words, usize::max);
        self.class_limits[id] = Some(limit);
        limit
    }

    fn rule_limit(&mut self, rule: &Rule) -> usize {
        if let Some(limit) = self.rule_limits[rule.index] {
            return limit;
        }
        let suits = rule.hosts.is_none_or(|hosts| hosts.split('/').any(|word| self.host.is(word)));
        let mut limit = if suits { self.words.len() } else { 0 };
        for slot in rule.slots.iter().filter(|slot| slot.presence == Presence::Once) {
            limit = if limit == 0 { 0 } else { limit.min(self.class_limit(slot.class)) };
        }
        self.rule_limits[rule.index] = Some(limit);
        limit
    }

    /// The indices of the items of a class that start at this word.
    fn found(&mut self, id: ClassId, start: usize) -> Range<usize> {
        if start >= self.class_limit(id) {
            return 0..0;
        }
        if let Some(known) = self.known.get(&(id, start)) {
            return known.clone();
        }
        // A class that leads back to itself at the same word finds nothing there.
        self.known.insert((id, start), 0..0);
        let (class, mut best) = (&self.grammar.classes[id], Vec::new());
        for (_, item) in self.phrases[start].iter().filter(|(class, _)| *class == id) {
            keep(&mut best, Item { endings: item.endings & class.endings, ..*item });
        }
        if self.tests[start] & class.tests != 0 {
            let endings = if matches!(self.words[start].token.kind, Kind::Noun { plural: true, .. }) {
                S & class.endings
            } else {
                0
            };
            keep(&mut best, Item { start, end: start + 1, cost: 0, endings, origin: Origin::Token });
        }
        for rule in &class.rules {
            if start < self.rule_limit(rule) {
                self.apply(rule, class.endings, start, &mut best);
            }
        }
        let range = self.items.len()..self.items.len() + best.len();
        self.items.extend(best);
        self.known.insert((id, start), range.clone());
        range
    }

    fn apply(&mut self, rule: &'static Rule, telling: Endings, start: usize, best: &mut Vec<Item>) {
        let mut open = Vec::new();
        self.extend(
            rule,
            Progress { end: start, used: 0, cost: rule.cost, endings: 0, link: None },
            telling,
            start,
            &mut open,
        );
        while let Some(first) = (0..open.len()).min_by_key(|index| open[*index].end).filter(|_| self.steps <= MAX_STEPS)
        {
            let progress = open.swap_remove(first);
            let Progress { end, used, cost, endings, link } = progress;
            let mut left = rule.slots.iter().enumerate().filter(|(index, _)| used & 1 << index == 0);
            if let Some(cost) = left.try_fold(cost, |cost, (_, slot)| Some(cost + self.absence(slot, end)?)) {
                keep(best, Item { start, end, cost, endings, origin: Origin::Rule(rule, link) });
            }
            for index in 0..self.onward[end].len() {
                let (next, noise) = self.onward[end][index];
                self.extend(rule, Progress { cost: cost + noise, ..progress }, telling, next, &mut open);
            }
        }
    }

    /// Fills one more slot, in each way that the words from `start` allow.
    fn extend(&mut self, rule: &Rule, progress: Progress, telling: Endings, start: usize, open: &mut Vec<Progress>) {
        let mut passing = progress.cost;
        for (index, slot) in rule.slots.iter().enumerate() {
            let (is_used, is_late) = (progress.used & 1 << index != 0, progress.used >> index > 1);
            let is_free = match slot.presence {
                Presence::Once | Presence::Optional(_) => !is_used,
                Presence::Repeated => rule.is_unordered || !is_late,
                Presence::Ahead | Presence::NotAhead => false,
            };
            self.steps += usize::from(is_free);
            for found in if is_free { self.found(slot.class, start) } else { 0..0 } {
                let item = self.items[found];
                let used = progress.used | if rule.is_unordered { 1 << index } else { (2 << index) - 1 };
                let cost = passing + item.cost + if is_late { DISORDER_COST } else { 0 };
                let endings =
                    progress.endings | if slot.presence == Presence::Once { item.endings & telling } else { 0 };
                let rival = open.iter().position(|it| (it.end, it.used, it.endings) == (item.end, used, endings));
                if slot.takes(item.endings) && rival.is_none_or(|rival| cost < open[rival].cost) {
                    if let Some(rival) = rival {
                        open.swap_remove(rival);
                    }
                    open.push(Progress { end: item.end, used, cost, endings, link: Some(self.links.len()) });
                    self.links.push(Link { slot: index, item: found, previous: progress.link });
                }
            }
            if !rule.is_unordered && !is_used {
                let Some(cost) = self.absence(slot, start) else { return };
                passing += cost;
            }
        }
    }

    /// What it costs to leave a slot empty before this word, if it may be.
    fn absence(&mut self, slot: &Slot, at: usize) -> Option<u32> {
        let follows = |chart: &mut Self, at| chart.found(slot.class, at).any(|it| slot.takes(chart.items[it].endings));
        match slot.presence {
            Presence::Once => None,
            Presence::Optional(cost) => Some(cost),
            Presence::Repeated => Some(0),
            Presence::Ahead => self.onward[at].clone().into_iter().any(|(next, _)| follows(self, next)).then_some(0),
            Presence::NotAhead => (!follows(self, at)).then_some(0),
        }
    }
}

impl Slot {
    fn takes(&self, endings: Endings) -> bool {
        endings & self.with == self.with && endings & self.without == 0
    }
}

/// Of items with the same words and endings, only the first of the cheapest is kept.
fn keep(best: &mut Vec<Item>, item: Item) {
    match best.iter_mut().find(|rival| (rival.end, rival.endings) == (item.end, item.endings)) {
        Some(rival) if item.cost < rival.cost => *rival = item,
        Some(_) => {}
        None => best.push(item),
    }
}

/// The phrases that start at a word, each with its class.
pub fn phrases_at(words: &[Word], start: usize) -> Vec<(ClassId, Item)> {
    let mut found = Vec::new();
    for first in &words[start].stems {
        for phrase in GRAMMAR.phrases.get(&first.key).into_iter().flatten() {
            let (cost, origin) = (phrase.cost + first.cost, Origin::Phrase(phrase));
            let begun = Item { start, end: start + 1, cost, endings: first.endings, origin };
            let whole = phrase.rest.iter().try_fold(begun, |item, key| {
                let stem = words.get(item.end)?.stems.iter().find(|stem| stem.key == *key)?;
                Some(Item {
                    end: item.end + 1,
                    cost: item.cost + stem.cost,
                    endings: item.endings | stem.endings,
                    ..item
                })
            });
            found.extend(whole.map(|item| (phrase.class, item)));
        }
    }
    found
}
