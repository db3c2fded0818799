//! What a session has brought about, as `expect` lines.

use std::collections::BTreeSet;

use rift_engine::{Entity, Flags, Game, Held, Location, Object, PlayerId, Slot};
use rift_ir::{CardType, Domain, Resources, Zone};

use crate::table::View;
use crate::{Session, words};

/// What is counted for each player, with the words for one of it and for its place.
const HOLDINGS: [(Zone, Option<CardType>, &str, &str); 9] = [
    (Zone::Hand, None, "card", " in hand"),
    (Zone::Deck, None, "card", " in deck"),
    (Zone::Trash, None, "card", " in trash"),
    (Zone::Banishment, None, "card", " in banishment"),
    (Zone::RuneDeck, None, "card", " in rune deck"),
    (Zone::Facedown, None, "facedown card", ""),
    (Zone::Board, Some(CardType::Unit), "unit", ""),
    (Zone::Board, Some(CardType::Gear), "gear", ""),
    (Zone::Board, Some(CardType::Rune), "rune", ""),
];

impl Session<'_> {
    /// What is true of this game and not of `other`, which has the same set-up. A card that has no name of its own is
    /// only counted: see [`Self::name`].
    pub fn differences_from(&self, other: &Session<'_>) -> Vec<String> {
        let theirs: BTreeSet<_> = other.facts().into_iter().collect();
        self.facts_beside(other.game()).into_iter().filter(|fact| !theirs.contains(fact)).collect()
    }

    /// How things stand.
    pub fn facts(&self) -> Vec<String> {
        self.facts_beside(self.game())
    }

    /// The cards and tokens of which something is true that is not so in `other`.
    pub fn differing_from(&self, other: &Session<'_>) -> Vec<Slot> {
        let (view, theirs) = (self.table.view(), other.table.view());
        let differs = |object: &&Object| {
            let earlier = other.game().objects().get(object.id.slot.index());
            earlier.is_none_or(|it| facts_of(theirs, it, other.game()) != facts_of(view, object, other.game()))
        };
        view.cards().filter(differs).map(|object| object.id.slot).collect()
    }

    /// Writes `call` lines for those of the objects that a check could not otherwise single out.
    pub fn name(&mut self, slots: &[Slot]) {
        for slot in slots {
            let view = self.table.view();
            let Some(object) = view.game.objects().get(slot.index()) else { continue };
            let name = view.game.card(object.card).name;
            let is_counted = name == "blank card" || object.is(CardType::Rune) || object.is(CardType::Battlefield);
            let has_twin = view.cards().any(|other| other.card == object.card && other.id != object.id);
            let needs_alias = !is_counted && (has_twin || name.starts_with("blank "));
            if needs_alias && view.aliases.of(*slot).is_none() && !object.has(Flags::GONE) {
                self.call(*slot);
            }
        }
    }

    /// What is lacking is only worth saying if `other` has it.
    fn facts_beside(&self, other: &Game<'_>) -> Vec<String> {
        let (view, game) = (self.table.view(), self.game());
        let mut facts = Vec::new();
        for object in view.cards() {
            let label = view.label(object.id.slot);
            if !label.starts_with("a ") {
                facts.extend(facts_of(view, object, other).into_iter().map(|fact| format!("{label} {fact}")));
            }
        }
        for (index, battlefield) in (0..).zip(game.battlefields()) {
            let place = view.location_label(Location::Battlefield(index));
            facts.push(match battlefield.controller {
                Some(player) => format!("{} {place}", view.does(player, "control")),
                None => format!("{place} is uncontrolled"),
            });
        }
        facts.extend((0..game.mode().players()).flat_map(|seat| self.facts_of_player(PlayerId(seat), other)));
        facts.push(format!("it is {} turn", view.whose(game.turn_player())));
        facts.push(format!("the victory score is {}", game.victory_score()));
        facts.push(format!("there are {} battlefields", game.battlefields().len()));
        facts.push(format!("the chain has {}", counted(game.chain_len(), "item")));
        facts.push(match game.showdown() {
            Some(showdown) => {
                let kind = if showdown.combat.is_some() { "combat" } else { "showdown" };
                format!("there is a {kind} at {}", view.location_label(Location::Battlefield(showdown.battlefield)))
            }
            None => "there is no showdown".to_owned(),
        });
        let mut said = BTreeSet::new();
        facts.into_iter().filter(|fact| said.insert(fact.clone())).map(|fact| format!("expect {fact}")).collect()
    }

    fn facts_of_player(&self, player: PlayerId, other: &Game<'_>) -> Vec<String> {
        let (view, game) = (self.table.view(), self.game());
        let mut has =
            vec![counted(game.points(player).unsigned_abs() as usize, "point"), format!("{} XP", game.xp(player))];
        has.extend(HOLDINGS.map(|(zone, kind, noun, place)| {
            counted(game.zone(player, zone).filter(|it| kind.is_none_or(|kind| it.is(kind))).count(), noun) + place
        }));
        let ready = game.zone(player, Zone::Board).filter(|it| it.is(CardType::Rune) && !it.has(Flags::EXHAUSTED));
        has.push(counted(ready.count(), "ready rune"));
        has.push(match game.pool(player) {
            pool if pool == Resources::default() => "an empty pool".to_owned(),
            pool => format!("{} in pool", words::symbols(&pool)),
        });
        has.extend(game.winners().has(player).then(|| "won".to_owned()));
        let mut facts: Vec<_> = has.iter().map(|it| format!("{} {it}", view.does(player, "have"))).collect();
        let (holder, who) = (Entity::Player(player), view.player(player));
        facts.extend(marks(game.marks(holder), other.marks(holder)).into_iter().map(|mark| match mark {
            (true, what) if player == words::YOU => format!("you are {what}"),
            (true, what) => format!("{who} is {what}"),
            (false, what) => format!("{} {what}", view.does(player, "have")),
        }));
        facts.push(match self.table.latest_payment(player) {
            paid if paid == Resources::default() => format!("{who} paid nothing"),
            paid => format!("{who} paid {}", words::symbols(&paid)),
        });
        facts
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 || noun == "gear" { "" } else { "s" })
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

/// What can be said of an object, without its name.
fn facts_of(view: View<'_, '_>, object: &Object, other: &Game<'_>) -> Vec<String> {
    let game = view.game;
    let is_at = |end: Option<&Object>| end.is_some_and(|it| it.id == object.id);
    let mut facts = Vec::new();
    match object.zone {
        _ if object.has(Flags::GONE) => return vec!["is gone".to_owned()],
        _ if object.is(CardType::Battlefield) => {}
        Zone::Facedown => facts.push(format!("is facedown {}", view.whereabouts(object))),
        Zone::Deck if is_at(game.zone(object.owner, Zone::Deck).next_back()) => facts.push("is on top of deck".into()),
        Zone::Deck if is_at(game.zone(object.owner, Zone::Deck).next()) => facts.push("is on bottom of deck".into()),
        _ => facts.push(format!("is {}", view.whereabouts(object))),
    }
    if object.zone == Zone::Hand && game.card(object.card).cost.is_some() {
        facts.extend(game.cost_of(object.id).map(|cost| format!("costs {}", words::symbols(&cost))));
    }
    if object.zone == Zone::Board {
        let earlier = other.objects().get(object.id.slot.index());
        let earlier = earlier.filter(|it| it.zone == Zone::Board && !it.has(Flags::GONE));
        facts.extend(states_of(view, object, earlier));
        facts.extend(traits_of(game, object, earlier.map(|it| (other, it))));
    }
    facts
}

fn states_of(view: View<'_, '_>, object: &Object, earlier: Option<&Object>) -> Vec<String> {
    let matters = |has: &dyn Fn(&Object) -> bool| has(object) || earlier.is_some_and(has);
    let state = |word: &str, has: fn(&Object) -> bool| {
        matters(&has).then(|| format!("is {}{word}", if has(object) { "" } else { "not " }))
    };
    let mut facts = Vec::new();
    if !object.is(CardType::Battlefield) {
        facts.push(if object.has(Flags::EXHAUSTED) { "is exhausted" } else { "is ready" }.to_owned());
        let is_taken = matters(&|it| it.controller != it.owner);
        facts.extend(is_taken.then(|| format!("is controlled by {}", view.player(object.controller))));
    }
    match object.host() {
        Some(host) => facts.push(format!("is attached to {}", view.label(host.slot))),
        None => facts.extend(state("attached", |it| it.host().is_some())),
    }
    facts.extend(state("empowered", |it| it.empowered > 0));
    facts.extend(state("transformed", |it| it.is_transformed));
    if object.is(CardType::Unit) {
        facts.push(format!("has {} [M]", object.might));
        facts.extend(matters(&|it| it.damage > 0).then(|| format!("has {} damage", object.damage)));
        facts.extend(state("stunned", |it| it.has(Flags::STUNNED)));
        facts.extend(state("buffed", |it| it.buffs > 0));
        facts.extend(matters(&|it| it.buffs > 1).then(|| format!("has {}", counted(object.buffs.into(), "buff"))));
    }
    facts
}

fn traits_of(game: &Game<'_>, object: &Object, earlier: Option<(&Game<'_>, &Object)>) -> Vec<String> {
    let held = earlier.map(|(other, it)| other.marks(Entity::Object(it.id))).unwrap_or_default();
    let marks = marks(game.marks(Entity::Object(object.id)), held).into_iter();
    let mut facts: Vec<_> =
        marks.map(|(is_status, what)| format!("{} {what}", if is_status { "is" } else { "has" })).collect();
    let (card, keywords) = (game.card(object.card), game.keywords(object));
    facts.extend(keywords.iter().map(|(name, value)| format!("has {}", words::keyword(name, *value))));
    let had = earlier.into_iter().flat_map(|(other, it)| other.keywords(it));
    let lost = had.filter(|(name, _)| keywords.iter().all(|(kept, _)| kept != name));
    facts.extend(lost.map(|(name, _)| format!("does not have [{name}]")));
    facts.extend(game.tags(object).filter(|tag| !card.tags.contains(tag)).map(|tag| format!("has tag \"{tag}\"")));
    let gained = Domain::ALL.into_iter().filter(|&it| object.has_domain(it) && !card.domains.contains(&it));
    facts.extend(gained.map(|domain| format!("has domain {}", domain.word())));
    let gained = CardType::ALL.into_iter().filter(|&it| object.is(it) && !card.types.contains(&it));
    facts.extend(gained.map(|card_type| format!("is a {}", card_type.word().to_lowercase())));
    let was_another = earlier.is_some_and(|(other, it)| other.card(it.card).name != card.name);
    let is_another = (object.card != object.printed || was_another) && !card.name.starts_with("blank ");
    facts.extend(is_another.then(|| format!("is named \"{}\"", card.name)));
    facts
}
