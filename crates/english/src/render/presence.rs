//! Conditions on what there is: "you control a Poro", "there are no units here", "if you do".

use rift_ir::{Condition, Filter, Link, Query, Range, Selector, Status, Var, Zone};

use super::description::{Determiner, is_named_place};
use super::english::{Noun, Number, Tense, list, words};
use super::idiom::{such_that, without};
use super::writer::{Writer, them, you};

impl Writer<'_> {
    /// That there is something, or that an earlier instruction was performed.
    pub(super) fn existence(&mut self, what: &Selector, is_denied: bool) -> String {
        let past = if is_denied { Tense::PastNot } else { Tense::Past };
        match what {
            Selector::Bound { var } | Selector::Share { var } if self.naturally("you do") => {
                let doer = self.referents.doer(*var).unwrap_or_else(you);
                let verb = match (is_denied, self.has_offered) {
                    (false, _) => "do",
                    (true, true) => "don't",
                    (true, false) => "can't",
                };
                format!("{} {verb}", doer.subject())
            }
            _ if let Some(deed) = self.deed_done(what, &Determiner::Any, past) => deed,
            _ if !is_denied => self.presence(what, &Determiner::Any),
            Selector::All { query: Query { among: Range::Players, filters } }
                if matches!(filters.as_slice(), [Filter::Is { one_of: Selector::Bound { .. } }])
                    && self.naturally("no one") =>
            {
                "no one does".to_owned()
            }
            Selector::All { query } if is_named_place(query) => "it's not there already".to_owned(),
            Selector::All { query }
                if matches!(query.filters.as_slice(), [Filter::Has { link: Link::Owner, .. }])
                    && !self.naturally("no cards") =>
            {
                "it's empty".to_owned()
            }
            Selector::All { query: Query { among: Range::Players, .. } } => {
                self.presence(what, &Determiner::word("no", Number::Singular))
            }
            _ => self.presence(what, &Determiner::word("no", Number::Plural)),
        }
    }

    /// That there are so many of these: "you control a Poro", "there are no units here".
    pub(super) fn presence(&mut self, what: &Selector, how_many: &Determiner) -> String {
        let Selector::All { query } = what else {
            let noun = self.noun(what, how_many);
            return format!("there {} {}", noun.number().pick("is", "are"), noun.text);
        };
        let is_in_play = matches!(&query.among, Range::Zones { zones } if zones.iter().all(|zone| matches!(zone, Zone::Board | Zone::Facedown | Zone::Chain)));
        let holder = query.filters.iter().find_map(|filter| match filter {
            Filter::Has { link: Link::Controller, one_of: player } => Some((filter, player)),
            Filter::Has { link: Link::Owner, one_of: player }
                if !is_in_play && !matches!(player, Selector::All { .. }) =>
            {
                Some((filter, player))
            }
            _ => None,
        });
        if let Range::Within { of } = &query.among
            && *how_many == Determiner::Any
            && self.naturally("one of them")
        {
            let some = Noun::third(format!("at least one of {}", self.plural(of).text), Number::Singular);
            return self.is(&some, &query.filters, Tense::Present);
        }
        if let Some((things, var, condition)) = such_that(query)
            && self.naturally("subject")
        {
            return self.said_of(&things, how_many, var, condition);
        }
        let alone = Filter::Status { status: Status::Alone };
        if query.filters.contains(&alone) && self.naturally("alone") {
            let is_said_after =
                |filter: &Filter| *filter == alone || matches!(filter, Filter::Has { link: Link::Location, .. });
            let (after, before): (Vec<_>, Vec<_>) = query.filters.iter().cloned().partition(is_said_after);
            let subject = self.described(&Query { among: query.among.clone(), filters: before }, how_many);
            return self.is(&subject, &after, Tense::Present);
        }
        if query.among == Range::Players && *how_many == Determiner::Any {
            let (role, said): (Vec<_>, Vec<_>) = query
                .filters
                .iter()
                .cloned()
                .partition(|f| matches!(f, Filter::Enemy | Filter::Friendly | Filter::Not { .. }));
            if let (Some((Filter::Not { filter }, side)), []) = (role.split_last(), said.as_slice())
                && let Filter::Is { one_of: Selector::Bound { var } } = **filter
                && self.referents.doer(var).is_some()
            {
                let any = Determiner::word("any", Number::Singular);
                let player = self.described(&Query { among: Range::Players, filters: side.to_vec() }, &any);
                return words([player.subject(), if self.has_offered { "doesn't" } else { "can't" }]);
            }
            if let [Filter::Is { one_of: Selector::Bound { var } }] = said[..]
                && self.referents.doer(var).is_some()
            {
                return self
                    .described(&Query { among: Range::Players, filters: role }, how_many)
                    .does("do", Tense::Present);
            }
            if !said.is_empty() {
                let player = self.described(&Query { among: Range::Players, filters: role }, how_many);
                return self.is(&player, &said, Tense::Present);
            }
        }
        match holder.filter(|_| self.naturally("you control")) {
            Some((said @ Filter::Has { link: Link::Controller, .. }, player)) => {
                let player = self.any(player);
                let filters: Vec<_> = query.filters.iter().filter(|filter| *filter != said).cloned().collect();
                let verb = if filters.iter().any(|filter| matches!(filter, Filter::Has { link: Link::Location, .. })) {
                    "have"
                } else {
                    "control"
                };
                let things = self.described(&Query { among: query.among.clone(), filters }, how_many);
                words([player.does(verb, Tense::Present), things.text])
            }
            Some((_, player @ (Selector::You | Selector::Performer))) => {
                words([self.any(player).does("have", Tense::Present), self.described(query, how_many).text])
            }
            Some((said, player)) => {
                let (player, filters) = (self.any(player), query.filters.iter().filter(|filter| *filter != said));
                let things = Query { among: query.among.clone(), filters: filters.cloned().collect() };
                words([player.does("have", Tense::Present), self.held_by_them(things, how_many)])
            }
            None => {
                let noun = self.described(query, how_many);
                format!("there {} {}", noun.number().pick("is", "are"), noun.text)
            }
        }
    }

    /// Several things that you control: "you don't control a Poro or a Mech".
    pub(super) fn holdings(&mut self, whole: &Condition, parts: &[Condition], tense: Tense) -> Option<String> {
        let yours = [Link::Controller.is(Selector::You)];
        let held = |part: &Condition| match part.as_exists()? {
            Selector::All { query } => without(query, &yours),
            _ => None,
        };
        let queries: Vec<_> = parts.iter().map(held).collect::<Option<_>>()?;
        // A reader could take "you don't control a unit and a gear" for neither.
        let is_clear = tense == Tense::Present || matches!(whole, Condition::Or { .. });
        (is_clear && self.naturally("one holder")).then(|| {
            let things: Vec<_> = queries.iter().map(|query| self.described(query, &Determiner::Any).text).collect();
            let conjunction = if matches!(whole, Condition::And { .. }) { "and" } else { "or" };
            words([you().does("control", tense), list(&things, conjunction)])
        })
    }

    /// A condition with a description where it first mentions `var`: "an opponent controls a battlefield".
    pub(super) fn said_of(&mut self, things: &Query, how_many: &Determiner, var: Var, condition: &Condition) -> String {
        let subject = self.described(things, how_many);
        let referent = self.referent_among(things).numbered(subject.number());
        let (parts, conjunction) = match condition {
            Condition::And { conditions } if self.naturally("one subject") => (conditions.as_slice(), " and "),
            Condition::Or { conditions } if self.naturally("one subject") => (conditions.as_slice(), " or "),
            _ => (std::slice::from_ref(condition), ""),
        };
        let opening = format!("{} ", subject.subject());
        let predicates = parts.iter().enumerate().map(|(index, part)| {
            self.referents.bind_topic(var, referent.clone(), subject.clone());
            let clause = self.condition(part);
            clause.strip_prefix(&opening).filter(|_| index > 0).unwrap_or(&clause).to_owned()
        });
        predicates.collect::<Vec<_>>().join(conjunction)
    }

    /// Cards in a zone of the player who has just been mentioned: "no cards in hand".
    pub(super) fn held_by_them(&mut self, mut things: Query, how_many: &Determiner) -> String {
        things.filters.push(Link::Owner.is(Selector::Performer));
        let things = self.performed_by(them(), |this| this.described(&things, how_many)).text;
        if self.naturally("in hand") { things.replace(" their hand", " hand") } else { things }
    }

    /// That an earlier instruction acted on so many of these: "you revealed a gear this way".
    pub(super) fn deed_done(&mut self, what: &Selector, how_many: &Determiner, tense: Tense) -> Option<String> {
        let (done, mut filters) = match what {
            Selector::All { query: Query { among: Range::Within { of }, filters } } => (&**of, filters.clone()),
            _ => (what, Vec::new()),
        };
        let (Selector::Bound { var } | Selector::Share { var }) = *done else { return None };
        let mut doer = self.referents.doer(var)?;
        // Of what every player did, your own cards are what you did it to.
        let yours = Link::Owner.is(Selector::You);
        if doer.text != "you" && filters.contains(&yours) && self.naturally("your share") {
            self.sought = Some(filters.clone());
            filters.retain(|filter| *filter != yours);
            doer = you();
        }
        let verb = self.referents.get(var).deed.filter(|_| self.naturally("deed"))?;
        let things = match filters.as_slice() {
            [Filter::Is { one_of }] => self.any(one_of),
            _ => self.described_in_any_zone(&Query { among: Range::Anywhere, filters }, how_many),
        };
        Some(words([&doer.does(verb, tense), &things.text, "this way"]))
    }
}
