//! Searching and shuffling, as instructions and as events.

use crate::prelude::*;

impl Lowerer<'_> {
    /// "Search your Main Deck for a unit": what is found is a choice on resolution, which may be of nothing.
    pub fn search(&mut self, clause: &mut Clause) -> Lowered<Effect> {
        let Some((place, sought)) = take_object!(clause, TermKind::Searched { place, sought } => (place, sought))
        else {
            return Err(clause.lacks("what it is for, as in \"search your Main Deck for a unit\""));
        };
        let among = match &place.kind {
            TermKind::Zones(zones) => self.contents(zones)?,
            _ => self.things(place.noun()?, Need::OBJECT)?,
        };
        let is_pile =
            |zone: &Zone| matches!(zone, Zone::Deck | Zone::RuneDeck | Zone::Trash | Zone::Hand | Zone::Banishment);
        if !self.discourse.zones_of(&among).is_some_and(|zones| zones.iter().all(is_pile)) {
            return fail(
                ProblemKind::WrongObject,
                place.span,
                "only a deck, a hand, a trash or a banishment can be searched",
            );
        }
        let var = self.var_like(place.span, &again(&among))?;
        // "The rest" are the other cards that were seen.
        if matches!(among, Selector::Top { .. }) {
            self.mention(place.span, bound(var), Number::Many, Salience::Pool);
        }
        let nouns = match &sought.kind {
            NounKind::List(list) if list.junction == Junction::And => &list.items[..],
            _ => std::slice::from_ref(&sought),
        };
        let mut found = Vec::new();
        for noun in nouns {
            let others = found.iter().map(|it| except(again(it))).collect();
            found.push(self.sought(noun, var, others)?);
        }
        let what = union(found);
        if nouns.len() > 1 {
            self.mention(sought.span, again(&what), Number::Many, Salience::Fresh);
        }
        self.discourse.searched = Some(again(&among));
        let find = self.record(clause, Effect::Choose { what })?;
        Ok(Effect::Search { among: among.sorted()?, var, find: Box::new(find) })
    }

    fn sought(&mut self, noun: &Noun, pile: Var, others: Vec<Filter>) -> Lowered<Selector> {
        let is_placed = |it: &Restriction| {
            matches!(it.kind, RestrictionKind::At(_) | RestrictionKind::From(_) | RestrictionKind::FromAmong(_))
        };
        let kinds = Need::new(Kinds::CARD | Kinds::RUNE, "be searched for");
        let mut extent = match &noun.kind {
            NounKind::List(_) => self.in_stance(Stance::Plain, |this| this.extent(noun, kinds))?,
            _ => self.in_stance(Stance::Test, |this| this.extent(noun, kinds))?,
        };
        let Selector::All { query } = &mut extent.things else { return unsupported(noun.span) };
        if matches!(query.among, Range::Within { .. })
            || noun.phrase().is_some_and(|it| it.restrictions.iter().any(is_placed))
        {
            return unsupported(noun.span);
        }
        // The words only describe the card. Where such things usually are has no bearing.
        fn unplace(filters: &mut Vec<Filter>) {
            filters.retain(|it| !matches!(it, Filter::Card | Filter::In { .. }));
            for filter in filters {
                if let Filter::And { filters } | Filter::Or { filters } = filter {
                    unplace(filters);
                }
            }
        }
        unplace(&mut query.filters);
        if query.filters.contains(&Filter::Token) {
            return fail(ProblemKind::WrongObject, noun.span, "a token is never in a hand, a trash or a deck");
        }
        query.among = within(bound(pile));
        query.filters.extend(others);
        extent.quantifier = match extent.quantifier {
            Quantifier::Some => Quantifier::Counted(Some(Relation::AtMost), 1.into()),
            Quantifier::Counted(None | Some(Relation::AtMost), most) => {
                Quantifier::Counted(Some(Relation::AtMost), most)
            }
            Quantifier::AnyNumber | Quantifier::Every => Quantifier::AnyNumber,
            _ => return unsupported(noun.span),
        };
        let found = self.in_stance(Stance::Plain, |this| this.select(noun.span, extent))?;
        self.demand(noun.span, &found, kinds).map(|()| found)
    }

    /// "Shuffle your Main Deck", "then shuffle", "shuffle it into its owner's Main Deck".
    pub fn shuffle(&mut self, clause: &mut Clause) -> Lowered<Effect> {
        if has!(clause, AdjunctKind::To(_)) {
            return self.shuffle_in(clause);
        }
        let (deck, of) = match clause.object.take() {
            Some(Term { kind: TermKind::Zones(ast::Zones { is_outside: false, ref zones }), .. })
                if let [zone] = &zones[..] =>
            {
                self.deck(zone)?
            }
            Some(other) => {
                return fail(ProblemKind::WrongObject, other.span, "only a Main Deck or a Rune Deck can be shuffled");
            }
            None if self.has_searched_elsewhere() => return Err(clause.lacks("which deck")),
            None => (Zone::Deck, Selector::Performer),
        };
        let of = self.as_performer(of).sorted()?;
        self.record(clause, Effect::Shuffle { deck, of })
    }

    /// "On top" is of the Main Deck that was searched.
    pub fn name_searched_deck(&self, clause: &mut Clause) -> Lowered<()> {
        let is_searched = self
            .discourse
            .searched
            .as_ref()
            .and_then(|pile| self.discourse.zones_of(pile))
            .is_some_and(|zones| zones.iter().all(|zone| *zone == Zone::Deck));
        for adjunct in &mut clause.adjuncts {
            if let AdjunctKind::At(Term { span, kind: kind @ TermKind::SearchedTop })
            | AdjunctKind::To(Term { span, kind: kind @ TermKind::SearchedTop }) = &mut adjunct.kind
            {
                if !is_searched {
                    return fail(ProblemKind::Unfinished, *span, "this does not say on top of which deck");
                }
                let deck =
                    ast::ZoneName { span: *span, owner: None, determiner: None, zone: Zone::Deck, number: Number::One };
                *kind = TermKind::DeckEnd(ast::DeckEnd { top: true, bottom: false, deck: Box::new(deck) });
            }
        }
        Ok(())
    }

    fn as_performer(&self, player: Selector) -> Selector {
        if player == Selector::You && self.context.performer == Performer::You { Selector::Performer } else { player }
    }

    /// Whether the last search was of anything but the Main Deck that a bare "shuffle" would mean.
    fn has_searched_elsewhere(&self) -> bool {
        let is_own = |pile: &Selector| {
            let is_others = |node| {
                matches!(
                    node,
                    Node::Selector(Selector::Bound { .. } | Selector::Of { .. }) | Node::Filter(Filter::Enemy)
                )
            };
            self.discourse.zones_of(pile).is_some_and(|zones| zones.contains(&Zone::Deck))
                && !pile.contains_node(is_others)
        };
        self.context.performer == Performer::You && self.discourse.searched.as_ref().is_some_and(|pile| !is_own(pile))
    }

    /// The cards are put into the deck, which is no recycling, and then it is shuffled.
    fn shuffle_in(&mut self, clause: &mut Clause) -> Lowered<Effect> {
        let mut is_yours = false;
        for adjunct in &mut clause.adjuncts {
            if let AdjunctKind::To(to) = &mut adjunct.kind {
                let TermKind::Zones(ast::Zones { is_outside: false, zones }) = &to.kind else {
                    return unsupported(to.span);
                };
                let [deck @ ast::ZoneName { zone: Zone::Deck, .. }] = &zones[..] else { return unsupported(to.span) };
                is_yours = deck.owner.as_ref().is_some_and(|it| it.kind == NounKind::You);
                to.kind = TermKind::DeckEnd(ast::DeckEnd { top: false, bottom: true, deck: Box::new(deck.clone()) });
            }
        }
        let put = self.put(clause)?;
        let cards = crate::instruction::objects_of(&put).map(again);
        let put = self.record(clause, put)?;
        let of = match cards {
            _ if is_yours => self.as_performer(Selector::You),
            Some(Selector::All { ref query })
                if let [Filter::Has { link: Link::Owner, one_of }] = &query.filters[..] =>
            {
                one_of.clone()
            }
            Some(cards @ (Selector::This | Selector::Bound { .. })) => Link::Owner.of(cards),
            _ => Link::Owner.of(self.done_to(clause.span.onwards(), Verb::Shuffle, Number::One)?),
        };
        Ok(sequence(vec![put, Effect::Shuffle { deck: Zone::Deck, of: of.sorted()? }]))
    }

    /// Which zone an event searches or shuffles, if it says.
    pub fn pile_in_event(&mut self, event: &mut EventPattern, clause: &mut Clause) -> Lowered<()> {
        let Some(zones) = take_object!(clause, TermKind::Zones(zones) => zones) else { return Ok(()) };
        let ([zone], false) = (&zones.zones[..], zones.is_outside) else { return unsupported(clause.span) };
        // With no owner, "a deck" is either kind.
        let is_any = zone.owner.is_none() && zone.zone == Zone::Deck && event.action == Action::Shuffle;
        event.from = (!is_any).then_some(Filter::In { zone: zone.zone });
        event.subject = self.zone_owner(zone)?;
        Ok(())
    }
}
