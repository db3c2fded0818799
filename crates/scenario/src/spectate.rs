//! A session in words, for someone who watches it or clicks through it.

use std::collections::BTreeSet;

use rift_engine::{Answer, Decision, Entity, Flags, Held, Location, Object, PlayerId, Slot};
use rift_ir::{CardType, Resources, Zone};

use crate::table::View;
use crate::{Session, words};

impl<'l> Session<'l> {
    /// Answers the pending decision without writing it down, for a game that will not become a test.
    pub fn give(&mut self, answer: Answer) -> Result<(), String> {
        self.table.give(answer)
    }

    pub fn player(&self, player: PlayerId) -> &'static str {
        self.table.view().player(player)
    }

    pub fn alias(&self, slot: Slot) -> Option<&str> {
        self.table.aliases.of(slot)
    }

    /// "your Main Phase, with a combat at left".
    pub fn moment(&self) -> String {
        self.table.view().moment()
    }

    pub fn question(&self, decision: &Decision<'l>) -> String {
        self.table.view().asking(decision)
    }

    pub fn option(&self, answer: Answer) -> String {
        self.table.view().option_label(answer)
    }

    /// The symbols in a player's rune pool, unless it is empty.
    pub fn pool(&self, player: PlayerId) -> Option<String> {
        Some(self.game().pool(player)).filter(|pool| *pool != Resources::default()).as_ref().map(words::symbols)
    }

    /// The chain's items from the top down.
    pub fn chain(&self) -> Vec<String> {
        let items = self.table.view().chain_label();
        items.split(", on top of ").take(self.game().chain_len()).map(str::to_owned).collect()
    }

    /// `expect` lines for what has changed since `start`, or for how things stand if nothing has.
    pub fn expectations(&self, start: &Self) -> Vec<String> {
        let before = start.facts(start);
        let (old, new): (Vec<_>, _) = self.facts(start).into_iter().partition(|fact| before.contains(fact));
        if new.is_empty() { old } else { new }
    }

    fn facts(&self, start: &Self) -> Vec<String> {
        let (view, game) = (self.table.view(), self.game());
        let is_named = |object: &&Object| !view.label(object.id.slot).starts_with("a ");
        let cards = view.cards().filter(is_named).filter(|object| !object.is(CardType::Battlefield));
        let mut facts: Vec<_> = cards.flat_map(|object| facts_of(view, object, start.game())).collect();
        for (index, battlefield) in (0..).zip(game.battlefields()) {
            let place = view.location_label(Location::Battlefield(index));
            facts.push(match battlefield.controller {
                Some(player) => format!("{} {place}", view.does(player, "control")),
                None => format!("{place} is uncontrolled"),
            });
        }
        for player in game.players() {
            let count = |zone, kind: Option<_>| {
                game.zone(player, zone).filter(|it| kind.is_none_or(|kind| it.is(kind))).count()
            };
            let counted = |count: usize, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
            let holdings = [
                counted(game.points(player).unsigned_abs() as usize, "point"),
                format!("{} XP", game.xp(player)),
                format!("{} in hand", counted(count(Zone::Hand, None), "card")),
                format!("{} in deck", counted(count(Zone::Deck, None), "card")),
                counted(count(Zone::Board, Some(CardType::Unit)), "unit"),
                counted(count(Zone::Board, Some(CardType::Rune)), "rune"),
            ];
            let pool = self.pool(player).map(|pool| format!("{pool} in pool"));
            facts.extend(holdings.into_iter().chain(pool).map(|it| format!("{} {it}", view.does(player, "have"))));
            let holder = Entity::Player(player);
            let marks = marks(game.marks(holder), start.game().marks(holder));
            facts.extend(marks.into_iter().map(|(is_status, what)| match (is_status, view.player(player)) {
                (true, "you") => format!("you are {what}"),
                (true, who) => format!("{who} is {what}"),
                (false, _) => format!("{} {what}", view.does(player, "have")),
            }));
            let paid = Some(self.table.latest_payment(player)).filter(|paid| *paid != Resources::default());
            facts.extend(paid.map(|paid| format!("{} paid {}", view.player(player), words::symbols(&paid))));
        }
        let mut said = BTreeSet::new();
        facts.into_iter().filter(|fact| said.insert(fact.clone())).map(|fact| format!("expect {fact}")).collect()
    }
}

/// What follows "is" (if true) or "has", for each counter and status that a holder has or has lost.
fn marks(now: Vec<Held>, earlier: Vec<Held>) -> Vec<(bool, String)> {
    let lost = |held: Held| match held {
        Held::Status(name) => (!now.contains(&held)).then(|| (true, format!("not {name}"))),
        Held::Counters(name, _) => {
            let remains = now.iter().any(|it| matches!(it, Held::Counters(other, _) if *other == name));
            (!remains).then(|| (false, format!("no {name} counters")))
        }
    };
    let kept = now.iter().map(|held| (matches!(held, Held::Status(_)), held.to_string()));
    kept.chain(earlier.into_iter().filter_map(lost)).collect()
}

/// What a unit lacks is only worth saying if it had it at the `start`.
fn facts_of(view: View<'_, '_>, object: &Object, start: &rift_engine::Game<'_>) -> Vec<String> {
    let (earlier, holder) = (start.object(object.id), Entity::Object(object.id));
    let mut facts = vec![format!("is {}", view.whereabouts(object))];
    if object.zone == Zone::Board && !object.has(Flags::GONE) {
        let matters = |has: fn(&Object) -> bool| has(object) || earlier.is_some_and(has);
        let state = |word: &str, has: fn(&Object) -> bool| {
            matters(has).then(|| format!("is {}{word}", if has(object) { "" } else { "not " }))
        };
        facts.push(if object.has(Flags::EXHAUSTED) { "is exhausted" } else { "is ready" }.to_owned());
        facts.extend(object.host().map(|host| format!("is attached to {}", view.label(host.slot))));
        facts.extend(state("empowered", |it| it.empowered > 0));
        facts.extend(state("transformed", |it| it.is_transformed));
        if object.is(CardType::Unit) {
            facts.push(format!("has {} [M]", object.might));
            facts.extend(matters(|it| it.damage > 0).then(|| format!("has {} damage", object.damage)));
            facts.extend(state("stunned", |it| it.has(Flags::STUNNED)));
            facts.extend(state("buffed", |it| it.buffs > 0));
        }
        let marks = marks(view.game.marks(holder), start.marks(holder)).into_iter();
        facts.extend(marks.map(|(is_status, what)| format!("{} {what}", if is_status { "is" } else { "has" })));
        let keywords = view.game.keywords(object).into_iter();
        facts.extend(keywords.map(|(name, value)| format!("has {}", words::keyword(&name, value))));
    }
    let label = view.label(object.id.slot);
    facts.into_iter().map(|fact| format!("{label} {fact}")).collect()
}
