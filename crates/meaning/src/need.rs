//! What a verb or a preposition asks of its noun, and the check that it gets it.

use rift_ir::cite;

use crate::prelude::*;

#[derive(Clone, Copy, Debug)]
pub struct Need {
    pub kinds: Kinds,
    /// The zone that the thing has to be in.
    pub zone: Option<Zone>,
    /// Where to look if the text does not say: the performer's own zone.
    pub default_zone: Option<Zone>,
    /// The action that is about to be done to it.
    pub action: Option<Action>,
    /// Completes "only a unit can ...".
    pub purpose: &'static str,
}

impl Need {
    pub const ANY: Self = Self::new(Kinds::all(), "stand here");
    pub const OBJECT: Self = Self::new(Kinds::OBJECT.union(Kinds::BATTLEFIELD), "stand here");
    pub const PLAYER: Self = Self::new(Kinds::PLAYER, "do this");
    pub const LOCATION: Self = Self::new(Kinds::LOCATION, "be a location");
    pub const MIGHT: Self = Self::new(Kinds::UNIT, "have Might");
    pub const HOST: Self = Self::on_board(Kinds::UNIT, "have a card attached");
    pub const DAMAGED: Self = Self::of(Action::Deal);

    pub const fn new(kinds: Kinds, purpose: &'static str) -> Self {
        Self { kinds, zone: None, default_zone: None, action: None, purpose }
    }

    pub const fn on_board(kinds: Kinds, purpose: &'static str) -> Self {
        Self { zone: Some(Zone::Board), ..Self::new(kinds, purpose) }
    }

    /// What the table of actions asks of an action's object.
    pub const fn of(action: Action) -> Self {
        let facts = action.facts();
        Self {
            kinds: facts.acts_on,
            zone: facts.zone,
            default_zone: facts.default_zone,
            action: Some(action),
            purpose: facts.purpose,
        }
    }

    /// The same kinds, of something that is only spoken of.
    pub const fn anywhere(self) -> Self {
        Self::new(self.kinds, self.purpose)
    }

    /// What can have a stat. `None` is a card's whole cost.
    pub fn bearer(stat: Option<Stat>) -> Self {
        match stat {
            Some(Stat::Might | Stat::BaseMight) => Self::MIGHT,
            Some(Stat::Points | Stat::Xp) => Self::new(Kinds::PLAYER, "have points or XP"),
            Some(Stat::Damage) => Self::new(Kinds::UNIT, "have damage"),
            Some(Stat::Counters { .. }) => Self::new(Holders::KINDS, "have counters"),
            Some(Stat::Bonus) => Self::new(Kinds::GEAR, "have a Might bonus"),
            Some(Stat::Keyword { .. }) => Self::OBJECT,
            _ => Self::new(Kinds::CARD.union(Kinds::ABILITY), "have a cost"),
        }
    }
}

impl Lowerer<'_> {
    /// Refuses a noun that is of the wrong kind, or in the wrong zone, for its place in the sentence.
    pub fn demand(&self, span: Span, selector: &Selector, need: Need) -> Lowered<()> {
        if let Selector::Union { of } = selector {
            return of.iter().try_for_each(|part| self.demand(span, part, need));
        }
        let kinds = self.kinds(selector);
        if kinds.is_empty() {
            return wrong(span, format!("nothing can be \"{}\"", quote(span)), "these words rule each other out");
        }
        let query = query_of(selector);
        // In "a unit or gear", each of the two has to do.
        let options = query.into_iter().flat_map(|query| &query.filters).filter(|_| need.action.is_some());
        let options = options.flat_map(|filter| if let Filter::Or { filters } = filter { &filters[..] } else { &[] });
        let misfit =
            std::iter::once(kinds).chain(options.map(kinds_passing)).find(|kinds| !kinds.intersects(need.kinds));
        if let Some(kinds) = misfit {
            let message = format!("only {} can {}", need.kinds.describe(), need.purpose);
            return wrong(span, message, &format!("this is {}", kinds.describe()));
        }
        self.demand_zone(span, selector, need)?;
        let Some(Query { among: Range::Zones { zones }, filters }) = query else { return Ok(()) };
        let is_in_a_pile = zones.iter().all(|zone| matches!(zone, Zone::Hand | Zone::Trash | Zone::Deck));
        if is_in_a_pile && filters.contains(&Filter::Token) {
            let problem = Problem::new(ProblemKind::WrongObject, span, "a token is never in a hand, a trash or a deck");
            let help = "to make a token, say which: \"Play a 1 [M] Recruit unit token.\"";
            return Err(Box::new(problem.labelled("this looks there").help(help).rule(cite::TOKENS_CEASE_TO_EXIST)));
        }
        if need.zone == Some(Zone::Hand) && is_in_a_pile && filters.contains(&Filter::Enemy) {
            return wrong(
                span,
                format!("only a card in the player's own hand can {}", need.purpose),
                "this is an enemy's",
            );
        }
        Ok(())
    }

    fn demand_zone(&self, span: Span, selector: &Selector, need: Need) -> Lowered<()> {
        if need.zone == Some(Zone::Board) || need.kinds == Kinds::UNIT {
            self.demand_arrived(span, selector, need.action.is_some())?;
        }
        if (need.action.is_some() || need.kinds == Kinds::UNIT)
            && let Amount::Times { event } = crate::amount::how_many(selector.clone(), self.setting.vocabulary)
            && matches!(event.action, Action::Kill | Action::Leave | Action::Banish | Action::Own { .. })
        {
            return wrong(span, format!("\"{}\" can only be counted", quote(span)), "these have left the board");
        }
        let Some(zones) = self.discourse.zones_of(selector) else { return Ok(()) };
        if zones == [Zone::Board]
            && matches!(need.action, Some(Action::Reveal | Action::Look | Action::Draw | Action::Burn | Action::Play))
        {
            return wrong(span, format!("something on the board cannot {}", need.purpose), "this is on the board");
        }
        let Some(zone) = need.zone else { return Ok(()) };
        // A facedown card can be killed.
        if zones.contains(&zone) || need.action == Some(Action::Kill) && zones.contains(&Zone::Facedown) {
            return Ok(());
        }
        let place = match zone {
            Zone::Board => "on the board",
            Zone::Chain => "on the chain",
            _ => "in a hand",
        };
        wrong(span, format!("only something {place} can {}", need.purpose), &format!("this is not {place}"))
    }

    /// A card that an effect plays waits on the chain until that effect has resolved (354.3).
    pub fn demand_arrived(&self, span: Span, selector: &Selector, is_acted_on: bool) -> Lowered<()> {
        let deeds = self.discourse.deeds.iter().filter(|deed| deed.reach.contains(span.start));

        let mut plays = deeds.filter(|deed| deed.item.is_card_played && deed.words.start >= self.context.resolution);
        // A token waits too (185.2.a), but keeps what it is given meanwhile.
        if !plays.any(|deed| {
            deed.item.acted_on.as_ref().is_some_and(|it| it == selector || whole_of(it) == selector)
                || is_acted_on && deed.item.objects == *whole_of(selector)
        }) {
            return Ok(());
        }
        let problem = Problem::new(
            ProblemKind::WrongObject,
            span,
            "a card is not on the board until the effect that plays it has ended",
        );
        Err(Box::new(
            problem
                .labelled("this is still on the chain")
                .help("put \"Then do this:\" before the instruction")
                .rule(ARRIVAL),
        ))
    }
}

/// The rule by which a card that an effect plays waits on the chain.
pub const ARRIVAL: &str = cite::PLAY_WAITS_FOR_RESOLUTION;

/// The things that these are picked from, or else these.
fn whole_of(things: &Selector) -> &Selector {
    if let Some(Range::Within { of }) = query_of(things).map(|query| &query.among) { of } else { things }
}

fn wrong(span: Span, message: String, label: &str) -> Lowered<()> {
    Err(Box::new(Problem::new(ProblemKind::WrongObject, span, message).labelled(label)))
}
