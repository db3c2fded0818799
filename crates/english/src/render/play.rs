//! Playing cards and tokens, and what resources may be spent on.

use super::description::Determiner;
use super::effect::next_sentence;
use super::english::{Number, indefinite, list, words};
use super::words as word;
use super::writer::Writer;
use rift_ir::{
    Ability, Amount, Arrival, CardType, CostPart, Filter, Link, Name, ParameterType, Pricing, Query, Range, Selector,
    Spending, Status, Terms, Zone,
};

impl Writer<'_> {
    pub(super) fn arrival(&mut self, arrival: &Arrival) -> String {
        let to = arrival.to.as_deref().map(|to| match (to, self.place("to", to, &Determiner::Any)) {
            (Selector::Chosen { .. }, place) => {
                format!("to a single {}", place.trim_start_matches("to an ").trim_start_matches("to a "))
            }
            (_, place) => place,
        });
        let also = arrival.also_to.as_ref().map(|to| format!("or {}", self.place("to", to, &Determiner::Any)));
        words([to, also].into_iter().flatten())
    }

    /// A play, then the terms that it is made on. `its` is the card's possessive.
    pub(super) fn on_terms(&mut self, play: &str, terms: &Terms, its: &str) -> String {
        let pricing = match &terms.pricing {
            None => String::new(),
            Some(Pricing::For { cost }) => format!("for {}", self.cost_line(cost)),
            Some(Pricing::Ignoring { part: CostPart::Total }) => ", ignoring any and all costs".to_owned(),
            Some(Pricing::Ignoring { part }) => format!(", ignoring {its} {}", word::cost_part(*part)),
            Some(Pricing::Decrease { price }) => {
                let (part, by) = self.price_change(price);
                format!(", reducing {its} {part} by {by}")
            }
        };
        let play = words([play, &pricing]);
        let it = if its == "my" {
            "me"
        } else if terms.afterwards.is_some() {
            self.either("afterwards", &["it", "this"])
        } else {
            "it"
        };
        match terms.afterwards {
            None => play,
            Some(Zone::Deck) => next_sentence(&play, &format!("then recycle {it}")),
            Some(Zone::Banishment) => next_sentence(&play, &format!("then banish {it}")),
            Some(zone) => next_sentence(&play, &format!("then return {it} to {}", word::zone_of("its owner's", zone))),
        }
    }

    pub(super) fn play_token(&mut self, count: &Amount, token: Name, gains: &[Ability], arrival: &Arrival) -> String {
        let own = self.vocabulary.token(token).map_or(&[][..], |token| &token.abilities);
        let is_short =
            |name| self.vocabulary.keyword(name).is_none_or(|it| it.parameter != Some(ParameterType::Effect));
        let reminded = own.iter().filter(|ability| matches!(ability, Ability::Keyword { name, .. } if is_short(*name)));
        let gains = &reminded.chain(gains).cloned().collect::<Vec<_>>();
        let tokens = self.measured(count, |this, number| {
            let ready = if arrival.status == Some(Status::Ready) { "ready" } else { "" };
            let name =
                words([ready, &this.token(token, if number == "1" { Number::Singular } else { Number::Plural })]);
            let counted = match number.parse() {
                Ok(1) => indefinite(&name),
                Ok(count) => words([this.spelled(&Amount::Number { value: count }), name]),
                Err(_) => words([number.replace("that much", "that many"), name]),
            };
            let gains =
                if gains.is_empty() { String::new() } else { format!("with {}", list(&this.granted(gains), "and")) };
            let exhausted = if arrival.status == Some(Status::Exhausted) { "exhausted" } else { "" };
            words([&counted, &gains, &this.arrival(arrival), exhausted])
        });
        format!("play {tokens}")
    }

    /// "1 [M] Recruit unit token".
    pub(super) fn token(&self, name: Name, number: Number) -> String {
        let facts = self.vocabulary.token(name);
        let might = facts.and_then(|token| token.might).filter(|might| *might > 0).map(|might| format!("{might} [M]"));
        let card_type = facts.and_then(|token| token.types.first().copied()).unwrap_or(CardType::Unit);
        words([might.unwrap_or_default(), name.to_string(), word::card_type(card_type), number.inflect("token")])
    }

    pub(super) fn spending(&mut self, only: &Spending) -> String {
        let on = only.on.as_deref().map(|on| {
            // A restriction to some sources' abilities applies to the abilities alone.
            if let Selector::All { query } = on
                && let [kinds, Filter::Or { filters }] = query.filters.as_slice()
                && let [Filter::Has { link: Link::Source, one_of: source }, Filter::Not { .. }] = filters.as_slice()
            {
                let kinds = self.described_in_any_zone(
                    &Query { among: Range::Anywhere, filters: vec![kinds.clone()] },
                    &Determiner::Plural,
                );
                return format!("to play {} of {}", kinds.text.replace(" and ", " or "), self.plural(source).text);
            }
            if let Selector::All { query } = on
                && let [kind @ .., owner @ Filter::Has { link: Link::Owner, .. }, Filter::PlayedFrom { zone }] =
                    query.filters.as_slice()
                && self.naturally("from a zone")
            {
                let query = Query {
                    among: Range::Zones { zones: vec![*zone] },
                    filters: [kind, std::slice::from_ref(owner)].concat(),
                };
                return format!("to play {}", self.described(&query, &Determiner::word("", Number::Plural)).text);
            }
            let parts = if let Selector::Union { of } = on { of.as_slice() } else { std::slice::from_ref(on) };
            let purposes = parts.iter().map(|part| match part {
                Selector::All { query } => {
                    let verb = if query.filters.contains(&Filter::Ability) { "use" } else { "play" };
                    format!("to {verb} {}", self.described_in_passing(query, &Determiner::Plural).text)
                }
                _ => format!("to play {}", self.plural(part).text),
            });
            purposes.collect::<Vec<_>>().join(" or ")
        });
        let during = only.during.as_ref().map(|time| self.during(time));
        let opening = if on.is_some() { "use only" } else { "spend this Energy only" };
        format!("{opening} {}", [on, during].into_iter().flatten().collect::<Vec<_>>().join(" and only "))
    }
}
