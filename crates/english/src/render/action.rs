//! Game actions as verb phrases: "deal 2 to a unit", "play a Gold gear token exhausted".

use rift_ir::{
    Action, Amount, Aspect, Comparison, Effect, Filter, Link, Meter, Order, Query, Range, Relation, Selector, Timing,
    Zone,
};

use super::amount::{is_countable, is_simple};
use super::description::Determiner;
use super::effect::{Mood, next_sentence, own_choice};
use super::english::{Number, Tense, indefinite, list, ordinal, words};
use super::reference::{Referent, Sort, number_of};
use super::words as word;
use super::writer::Writer;

impl Writer<'_> {
    pub(super) fn action(&mut self, effect: &Effect, mood: Mood) -> String {
        self.is_after_subject &= matches!(effect, Effect::Give { .. } | Effect::Become { .. } | Effect::Cease { .. });
        match effect {
            _ if effect.holders().is_some() => self.marking(effect, mood),
            Effect::Deal { source: Some(source), amount: Amount::Bound { .. }, to }
                if matches!(**source, Selector::Bound { .. })
                    && !self.chooses_targets
                    && self.naturally("redirect") =>
            {
                format!("that damage is dealt to {}", self.object(to).text)
            }
            Effect::Redirect { to } => format!("that damage is dealt to {}", self.object(to).text),
            Effect::Deal { source: Some(source), amount, to } => {
                let deals = self.object(source).does("deal", Tense::Present);
                words([deals, self.damage(amount, "to", to)])
            }
            Effect::Split { source: Some(source), amount, among } => {
                let deals = self.object(source).does("deal", Tense::Present);
                words([deals, self.damage(amount, "split among", among)])
            }
            Effect::Give { to, each, changes, duration } => self.gift(to, *each, changes, duration, mood),
            Effect::Vote { players, options } => {
                let chooses = self.noun(players, &Determiner::Each).does("choose", Tense::Present);
                for ballot in options {
                    self.referents.bind_ballot(ballot.var, ballot.word);
                }
                words([chooses, list(&options.iter().map(|ballot| ballot.word).collect::<Vec<_>>(), "or")])
            }
            Effect::WinGame | Effect::LoseGame if mood == Mood::Imperative => self
                .performer
                .does(if *effect == Effect::WinGame { "win the game" } else { "lose the game" }, Tense::Present),
            Effect::Choose { what } if mood == Mood::Imperative && self.is_picked(what) => {
                format!("pick {}", self.any(what).text)
            }
            _ if mood == Mood::Imperative && self.is_forced(effect) => {
                format!("{} must {}", self.performer.subject().to_owned(), self.verb_phrase(effect))
            }
            Effect::Act { .. } => self.own_action(effect, mood),
            _ => mood.inflect(&self.verb_phrase(effect)),
        }
    }

    /// Whether "choose" would make a target of a choice that is none (355.7).
    fn is_picked(&mut self, what: &Selector) -> bool {
        let Selector::Chosen { choice } = what else { return false };
        let is_public = match &choice.query.among {
            Range::Zones { zones } => zones.iter().all(|zone| zone.is_public()),
            range => matches!(range, Range::Players | Range::Locations),
        };
        choice.timing == Timing::Plain
            && !choice.is_random
            && is_public
            && self.chooses_targets
            && self.performer.text == "you"
            && self.naturally("pick")
    }

    /// Whether a choice that would be a target has to be marked as none (355.10.f).
    fn is_forced(&mut self, effect: &Effect) -> bool {
        let Some((_, Selector::Chosen { choice })) = object_of(effect) else { return false };
        let is_public =
            matches!(&choice.query.among, Range::Zones { zones } if zones.iter().all(|zone| zone.is_public()));
        choice.timing == Timing::Plain
            && !choice.is_random
            && !super::noun::is_own_legend(choice)
            && is_public
            && self.chooses_targets
            && self.performer.text == "you"
            && self.naturally("must")
    }

    fn verb_phrase(&mut self, effect: &Effect) -> String {
        match effect {
            _ if let Some(text) = self.house_action(effect) => text,
            Effect::Choose { what } if let Some(things) = self.in_order(what) => format!("choose {things}"),
            Effect::Rechoose { item, keeps_modes: true } => {
                format!("choose new targets for {}", self.object(item).text)
            }
            Effect::Perform { action, objects } => {
                let text = self.performance(*action, objects);
                own_choice(effect).into_iter().for_each(|var| self.referents.undergo(var, *action));
                text
            }
            Effect::Act { .. } => self.own_action(effect, Mood::Imperative),
            Effect::Name { aspect, options, of_type, var } => {
                self.referents.bind(*var, Referent::new(Sort::Word(*aspect), word::aspect(*aspect), Number::Singular));
                match (options.is_empty(), aspect) {
                    (true, Aspect::Name) => format!("name a {}", of_type.map_or("card", |is| is.word()).to_lowercase()),
                    (true, _) => format!("name {}", indefinite(word::aspect(*aspect))),
                    (false, _) => format!("choose {}", list(options, "or")),
                }
            }

            Effect::Put { cards, order: Some(Order::Last), .. } => {
                format!("put {} on the bottom of {}", self.object(cards).text, self.owners_zone(cards, Zone::Deck))
            }
            Effect::Put { cards, zone, .. } => {
                let text = self.put(cards, *zone);
                own_choice(effect).into_iter().for_each(|var| self.referents.undergo(var, Action::Put));
                text
            }
            Effect::Bury { card, under } => {
                let (what, deck) = (self.taken(card), self.owners_zone(card, Zone::Deck));
                own_choice(effect).into_iter().for_each(|var| self.referents.undergo(var, Action::Put));
                format!("put {what} into {deck} {} from the top", ordinal(under.saturating_add(1)))
            }
            Effect::Predict { count } if !is_simple(count) && !is_countable(count) => {
                format!("predict {}", self.amount(count))
            }
            Effect::Predict { count } => self.cards("predict", count),
            Effect::Channel { count, status } => {
                format!("channel {}", self.counted(count, "rune", status.map_or("", word::status)))
            }
            Effect::Hide { cards, at } => format!("hide {} {}", self.object(cards).text, self.at(at)),
            Effect::Deal { amount, to, .. } => format!("deal {}", self.damage(amount, "to", to)),
            Effect::Split { amount, among, .. } => format!("deal {}", self.damage(amount, "split among", among)),
            Effect::Move { units, to } => words(["move", &self.taken_from(units), &self.destination(units, to)]),
            Effect::Attach { cards, to } => format!("attach {} to {}", self.object(cards).text, self.object(to).text),
            Effect::Equip { equipment, less, to } => {
                let discount = if *less == Default::default() {
                    String::new()
                } else {
                    format!(", reducing its cost by {}", word::symbols(less))
                };
                format!("equip {} to {}{discount}", self.object(equipment).text, self.object(to).text)
            }
            Effect::Counter { items, to: Some(zone) } => {
                let counter = format!("counter {}", self.object(items).text);
                let sent = match zone {
                    Zone::Banishment => "banish it".to_owned(),
                    Zone::Deck => "recycle it".to_owned(),
                    _ => format!("return it to {}", word::zone_of("its owner's", *zone)),
                };
                next_sentence(&counter, &format!("{sent} instead of putting it in their trash"))
            }
            Effect::Play { cards, arrival, terms } => {
                let play = words([
                    "play",
                    &self.taken(cards),
                    &self.arrival(arrival),
                    arrival.status.map_or("", word::status),
                ]);
                let number = self.referent(cards).number;
                let its = match *cards == Selector::This && self.me.text == "me" {
                    true => self.either("whose cost", &["my", "its"]),
                    false => self.either("whose cost", &number.pick(["its", "their"], ["their", "its"])),
                };
                self.on_terms(&play, terms, its)
            }
            Effect::PlayToken { count, token, gains, arrival } => self.play_token(count, *token, gains, arrival),
            Effect::Create { token, at } => {
                let place = at.as_ref().map_or("to the board".to_owned(), |at| self.place("to", at, &Determiner::Any));
                format!("add the {} {place}", self.token(*token, Number::Singular))
            }
            Effect::Replace { objects, token: Some(token) } => {
                format!(
                    "replace {} with {}",
                    self.object(objects).text,
                    indefinite(&self.token(*token, Number::Singular))
                )
            }
            Effect::Replace { objects, token: None } => format!("swap {} back", self.object(objects).text),
            Effect::Swap { units, duration } => {
                words(["swap the Might of", &self.object(units).text, &self.duration(duration)])
            }
            Effect::Trigger { effects, of } => {
                let (owner, kind) =
                    (self.plural(of), if *effects == Action::Kill { "[Deathknell]" } else { word::verb(*effects) });
                format!("activate {}", self.owned(&owner, &format!("{kind} effects")))
            }
            Effect::Add { price, only } => {
                let add = format!("[Add] {}", self.price(price, ""));
                only.as_ref().map_or(add.clone(), |only| next_sentence(&add, &self.spending(only)))
            }
            Effect::Pay { price } => format!("pay {}", self.price(price, "")),
            Effect::Gain { meter: Meter::Points, amount } => format!("score {}", self.counted(amount, "point", "")),
            Effect::Lose { meter: Meter::Points, amount } => format!("lose {}", self.counted(amount, "point", "")),
            Effect::Gain { meter: Meter::Xp, amount } => format!("gain {}", self.counted(amount, "XP", "")),

            Effect::Lose { meter: Meter::Xp, amount } => format!("spend {}", self.counted(amount, "XP", "")),
            Effect::AddLegend { duration } => {
                let lasting = self.duration(duration).replacen("for as long as", "while", 1);
                words(["choose one of those legends and add it to your Legend Zone", &lasting])
            }
            Effect::ExtraTurn => "take a turn after this one".to_owned(),
            Effect::WinGame => "win the game".to_owned(),
            Effect::LoseGame => "lose the game".to_owned(),
            _ => object_of(effect).map(|(verb, object)| words([verb, &self.taken(object)])).unwrap_or_default(),
        }
    }

    /// A plain action: its verb and its object, unless cards have a shorter way to say it.
    fn performance(&mut self, action: Action, objects: &Selector) -> String {
        let verb = word::verb(action);
        match (action, objects) {
            (Action::Draw | Action::Burn, Selector::Top { count, deck: Zone::Deck, of }) if self.is_performer(of) => {
                self.cards(verb, count)
            }
            (Action::Discard, Selector::Chosen { choice })
                if let Amount::Difference { from, minus } = &choice.quantity.amount
                    && let (Amount::Count { of }, Amount::Number { value }) = (&**from, &**minus)
                    && matches!(&**of, Selector::All { query } if *query == choice.query)
                    && self.is_own_hand(&choice.query) =>
            {
                self.referents.bind(choice.var, Referent::new(Sort::Object, "card", Number::Plural).after(verb));
                format!("discard down to {value} {}", Number::of(*value).inflect("card"))
            }
            (Action::Discard, Selector::Chosen { choice })
                if !choice.is_random
                    && self.is_own_hand(&choice.query)
                    && let Comparison { relation: Relation::Exactly, amount: count } = &choice.quantity =>
            {
                let cards = Referent::new(Sort::Object, "card", number_of(choice));
                self.referents.bind(choice.var, cards.after(verb));
                self.cards(verb, count)
            }
            (Action::Discard, Selector::Chosen { choice }) if choice.is_random && self.is_own_hand(&choice.query) => {
                self.referents.bind(choice.var, Referent::new(Sort::Object, "card", number_of(choice)).after(verb));
                format!("{} at random", self.cards(verb, &choice.quantity.amount))
            }
            (Action::Discard | Action::Reveal, Selector::All { query }) if self.is_own_hand(query) => {
                format!("{verb} {} hand", self.performer.possessive())
            }
            (Action::Look | Action::Reveal, Selector::All { query })
                if let (Range::Zones { zones }, [Filter::Has { link: Link::Owner, one_of: player }]) =
                    (&query.among, query.filters.as_slice())
                    && *zones == [Zone::Hand] =>
            {
                words([verb, &self.zone(player, Zone::Hand)])
            }
            (Action::Detach, _) => words([verb, &self.taken_from(objects)]),
            _ => words([verb, &self.taken(objects)]),
        }
    }

    /// What an action takes. This card says which zone it is taken from, if that is not the board.
    pub(super) fn taken(&mut self, cards: &Selector) -> String {
        let from =
            self.home.take_if(|_| *cards == Selector::This).map(|zone| format!("from {}", word::zone_of("your", zone)));
        words([self.object(cards).text, from.unwrap_or_default()])
    }

    /// What is moved or detached, with where it is as "from ...".
    fn taken_from(&mut self, things: &Selector) -> String {
        let mut bare = things.clone();
        let query = match &mut bare {
            Selector::Chosen { choice } if choice.group.is_empty() => &mut choice.query,
            Selector::All { query } if matches!(query.among, Range::Within { .. }) => query,
            _ => return self.taken(things),
        };
        let origin = query.filters.pop_if(|last| {
            matches!(last, Filter::Has { link: Link::Location, .. } | Filter::Has { link: Link::Host, .. })
        });
        let (
            Some(
                Filter::Has { link: Link::Location, one_of: origin } | Filter::Has { link: Link::Host, one_of: origin },
            ),
            true,
        ) = (origin, self.naturally("from"))
        else {
            return self.taken(things);
        };
        if let (Range::Within { of }, []) = (&query.among, query.filters.as_slice()) {
            bare = (**of).clone();
        }
        let text = words([self.object(&bare).text, self.place("from", &origin, &Determiner::Any)]);
        self.noted(things, text)
    }

    fn is_performer(&mut self, player: &Selector) -> bool {
        *player == Selector::Performer
            || (*player == Selector::You && self.performer.text == "you" && !self.naturally("your deck"))
    }

    fn is_own_hand(&mut self, query: &Query) -> bool {
        let ([Filter::Has { link: Link::Owner, one_of: player }], Range::Zones { zones }) =
            (query.filters.as_slice(), &query.among)
        else {
            return false;
        };
        *zones == [Zone::Hand]
            && (*player == Selector::Performer || (*player == Selector::You && self.performer.text == "you"))
            && self.naturally("own hand")
    }

    /// A verb that takes a bare number of cards: "draw 2".
    fn cards(&mut self, verb: &str, count: &Amount) -> String {
        let cards = self.measured(count, |_, number| {
            if number.is_empty() { "cards".to_owned() } else { number.replace("that much", "that many") }
        });
        format!("{verb} {cards}")
    }

    fn damage(&mut self, amount: &Amount, preposition: &str, units: &Selector) -> String {
        let is_split = preposition != "to";
        // An amount that reads each unit has to follow them.
        let is_own = matches!(amount, Amount::Of { of, .. } if **of == *units && self.referent(of).is_each);
        let is_best_first =
            is_split || !is_own && matches!(amount, Amount::Of { .. } | Amount::Highest { .. } | Amount::Lowest { .. });
        if !is_simple(amount) && is_best_first == self.naturally("equal first") {
            return format!("damage equal to {} {preposition} {}", self.amount(amount), self.object(units).text);
        }
        self.measured(amount, |this, number| {
            let unit = if number.parse::<i32>().is_err() && number != "X" || is_split { "damage" } else { "" };
            let units = this.object(units).text;
            let plain = units.strip_prefix("any number of ").filter(|_| is_split && !this.naturally("any number"));
            words([number, unit, preposition, plain.unwrap_or(&units)])
        })
    }

    fn put(&mut self, cards: &Selector, zone: Zone) -> String {
        let is_from_home = *cards == Selector::This && self.home.is_some();
        let what = self.taken(cards);
        let to = if is_from_home && self.naturally("your zone") {
            word::zone_of("your", zone)
        } else {
            self.owners_zone(cards, zone)
        };
        let is_in_play = |query: &Query| !matches!(query.among, Range::Within { .. });
        match (zone, cards) {
            (Zone::Deck | Zone::RuneDeck, _) => format!("put {what} on top of {to}"),
            (Zone::Hand | Zone::ChampionZone, Selector::Chosen { choice }) if !is_in_play(&choice.query) => {
                format!("put {what} into {to}")
            }
            (Zone::Hand, Selector::Bound { var })
                if matches!(self.referents.get(*var).deed, Some("reveal" | "look at")) =>
            {
                format!("put {what} into {to}")
            }
            (Zone::Hand | Zone::ChampionZone, _) => format!("return {what} to {to}"),
            _ => format!("put {what} into {to}"),
        }
    }

    /// The zone of the cards' owners: "its owner's hand".
    fn owners_zone(&mut self, cards: &Selector, zone: Zone) -> String {
        let Referent { number, is_yours, .. } = self.referent(cards);
        match number {
            _ if is_yours && self.naturally("your zone") => word::zone_of("your", zone),
            _ if *cards == Selector::This && self.me.text == "me" => word::zone_of("my owner's", zone),
            Number::Singular => word::zone_of("its owner's", zone),
            Number::Plural => Number::Plural.inflect(&word::zone_of("their owners'", zone)),
        }
    }

    /// Where a move goes. A free choice of destination goes unsaid.
    fn destination(&mut self, units: &Selector, to: &Selector) -> String {
        let is_moved = |of: &Selector| {
            of == units
                || matches!((of, units), (Selector::Bound { var }, Selector::Chosen { choice }) if choice.var == *var)
        };
        let is_to_or_from = |filter: &Filter| matches!(filter, Filter::Or { filters } if matches!(filters.first(), Some(Filter::Is { one_of: Selector::Of { link: Link::Base, .. } })));
        let its = if *units == Selector::This && self.me.text == "me" {
            "my"
        } else {
            self.referent(units).number.pick("its", "their")
        };
        match to {
            Selector::Of { link: Link::Base, of }
                if is_moved(of)
                    || matches!(units, Selector::All { .. } | Selector::Union { .. }) && **of != Selector::You =>
            {
                self.either("home", &[format!("to {its} base"), "to base".to_owned()])
            }
            Selector::Chosen { choice } if choice.query.filters.iter().any(is_to_or_from) => {
                "to or from its base".to_owned()
            }
            Selector::Chosen { choice }
                if matches!(choice.query.filters.as_slice(), [Filter::Destination { .. }])
                    && !choice.is_random
                    && self.naturally("anywhere") =>
            {
                self.referents.bind(choice.var, Referent::new(Sort::Location, "location", Number::Singular));
                String::new()
            }
            _ => {
                let place = self.place("to", to, &Determiner::Any);
                if place.contains(' ') || self.naturally("to here") { place } else { format!("to {place}") }
            }
        }
    }

    /// What later words call the things that an instruction acted on or made.
    pub(super) fn acted_on(&self, effect: &Effect) -> Referent {
        let number = |count: &Amount| if *count == Amount::from(1) { Number::Singular } else { Number::Plural };
        match effect {
            Effect::May { effect } | Effect::Costed { effect, .. } | Effect::Record { effect, .. } => {
                self.acted_on(effect)
            }
            Effect::By { players, effect, .. }
                if matches!(**players, Selector::All { .. } | Selector::Union { .. }) =>
            {
                self.acted_on(effect).numbered(Number::Plural)
            }
            Effect::By { effect, .. } => self.acted_on(effect),
            Effect::PlayToken { count, .. } => Referent::new(Sort::Object, "token", number(count)).after("play"),
            Effect::Channel { count, .. } => Referent::new(Sort::Object, "rune", number(count)).after("channel"),
            Effect::Create { .. } => Referent::new(Sort::Location, "battlefield", Number::Singular),
            Effect::Perform { action, objects } => {
                self.referent(objects).changed_by(*action).after(word::verb(*action))
            }
            _ => match object_of(effect) {
                Some((verb, object)) => self.referent(object).after(verb),
                None => Referent::new(Sort::Player, "player", Number::Singular).after("do"),
            },
        }
    }
}

/// A plain action and what it is performed on.
pub(super) fn performed(effect: &Effect) -> Option<(Action, &Selector)> {
    if let Effect::Perform { action, objects } = effect { Some((*action, objects)) } else { None }
}

/// An action's verb and its direct object.
pub(crate) fn object_of(effect: &Effect) -> Option<(&'static str, &Selector)> {
    Some(match effect {
        Effect::Choose { what } => ("choose", what),
        Effect::BanishUntil { objects, .. } => ("banish", objects),
        Effect::Rechoose { item, .. } => ("make new choices for", item),
        Effect::Perform { action, objects } => (word::verb(*action), objects),
        Effect::Act { verb, objects, .. } => (verb.word(), objects.as_ref()?),
        Effect::Put { cards, .. } | Effect::Bury { card: cards, .. } => ("return", cards),
        Effect::Hide { cards, .. } => ("hide", cards),
        Effect::Deal { to: units, .. } | Effect::Redirect { to: units } | Effect::Split { among: units, .. } => {
            ("damage", units)
        }
        Effect::Move { units, .. } => ("move", units),
        Effect::Attach { cards, .. } => ("attach", cards),
        Effect::Counter { items, .. } => ("counter", items),
        Effect::Play { cards, .. } => ("play", cards),
        _ if let Some(holders) = effect.holders() => ("affect", holders),
        Effect::Release { objects } => ("lose control of", objects),
        _ => return None,
    })
}
