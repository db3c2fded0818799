//! Where, how and when an event happens: "from your trash", "to a battlefield", "during combat".

use rift_ir::{Action, EventPattern, Filter, Link, Manner, Players, Query, Range, Selector, Zone};

use super::description::Determiner;
use super::english::words;
use super::words as word;
use super::writer::Writer;

impl Writer<'_> {
    /// An event without "you own" in its subject, if its zones can say that: "a card is put into your trash".
    pub(super) fn with_owner_apart(&mut self, event: &EventPattern) -> (EventPattern, Option<&'static str>) {
        let (mut event, yours) = (event.clone(), Link::Owner.is(Selector::You));
        let has_owner = |place: &Option<Filter>| matches!(place, Some(Filter::In { zone }) if !matches!(zone, Zone::Board | Zone::Chain | Zone::Facedown));
        match &mut event.subject {
            Some(Selector::All { query })
                if (has_owner(&event.from) || has_owner(&event.to))
                    && query.filters.contains(&yours)
                    && self.naturally("your zones") =>
            {
                query.filters.retain(|filter| *filter != yours);
                (event, Some("your"))
            }
            _ => (event, None),
        }
    }

    /// Where from, where to and where.
    pub(super) fn route(&mut self, event: &EventPattern) -> String {
        self.route_of(event, None)
    }

    pub(super) fn route_of(&mut self, event: &EventPattern, owner: Option<&'static str>) -> String {
        let is_mine = event.subject == Some(Selector::This) && !matches!(event.action, Action::Put | Action::Leave);
        let owner = owner.unwrap_or(if event.by == Some(Players::YOU) || is_mine { "your" } else { "a player's" });
        let from = event.from.as_ref().filter(|_| !event.is_leaving()).map(|place| match (event.action, place) {
            (Action::Leave, Filter::Is { one_of }) => self.any(one_of).text,
            (Action::Leave, _) => self.end("", place, owner).trim_start().to_owned(),
            _ => self.end("from", place, owner),
        });
        let to = event
            .to
            .as_ref()
            .map(|place| self.end(if event.action == Action::Enter { "at" } else { "to" }, place, owner));
        let takes_battlefield =
            matches!(event.action, Action::Attack | Action::Defend | Action::Conquer | Action::Hold | Action::Score);
        let at = event.at.as_ref().map(|at| {
            let is_any = matches!(at.selector(), Selector::All { query } if query.filters.len() == 1);
            if takes_battlefield && is_any != self.naturally("at") {
                self.place("", at, &Determiner::Any).trim_start().to_owned()
            } else {
                self.at(at)
            }
        });
        let is_adverb = to.as_ref().is_some_and(|to| !to.contains(' '));
        words(if is_adverb { [to, from, at] } else { [from, to, at] }.into_iter().flatten())
    }

    fn end(&mut self, preposition: &str, place: &Filter, owner: &'static str) -> String {
        match place {
            Filter::Is { one_of: Selector::All { query } }
                if query.filters == [Filter::Base] && preposition == "to" =>
            {
                "to base".to_owned()
            }
            Filter::Is { one_of: location } => self.place(preposition, location, &Determiner::Any),
            Filter::In { zone } => format!(
                "{preposition} {}",
                word::zone_of(self.either("whose zone", &[owner, "a", "its owner's"]), *zone)
            ),
            Filter::Not { filter } if let Filter::In { zone } = **filter => {
                format!("{preposition} anywhere other than {}", word::zone_of(owner, zone))
            }
            _ => {
                let query = Query { among: Range::Locations, filters: vec![place.clone()] };
                self.place(preposition, &Selector::All { query }, &Determiner::Any)
            }
        }
    }

    /// How and when.
    pub(super) fn circumstances(&mut self, event: &EventPattern) -> String {
        let manner = match event.manner {
            None => "",
            Some(Manner::InCombat | Manner::ByEffect) if matches!(event.action, Action::Deal | Action::Prevent) => "",
            Some(Manner::InCombat) => "during combat",

            Some(Manner::ByEffect) => "with a spell or ability",
            Some(Manner::StandardMove) => "with a standard move",
            Some(Manner::Attack) => "after an attack",
            Some(Manner::Uncontrolled) if event.at.is_some() => "that was uncontrolled",
            Some(Manner::Uncontrolled) => "a battlefield that was uncontrolled",
            Some(Manner::Conquer) => "from conquering",
            Some(Manner::Hold) => "from holding",
            Some(Manner::Cleanup) => "in cleanups",
        };
        words([manner.to_owned(), event.during.as_ref().map(|time| self.during(time)).unwrap_or_default()])
    }
}
