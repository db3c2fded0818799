//! Showing off (832): the offer, and the words that look back at it.

use crate::discourse::Deed;
use crate::instruction::lone_clause;
use crate::prelude::*;

pub(super) fn offers_showing(sentence: &Sentence) -> bool {
    sentence.steps.first().is_some_and(|step| step.clause.main_verb() == Verb::ShowOff)
}

impl Lowerer<'_> {
    /// "As you play me, you may show off a unit."
    pub(super) fn showing_offer(&mut self, mut sentence: Sentence) -> Lowered<Ability> {
        let own_play = EventPattern { by: Some(Players::YOU), ..event_on(Action::Play, Selector::This) };
        let is_own_play = match &std::mem::take(&mut sentence.leads)[..] {
            [Adjunct { kind: AdjunctKind::As(facts), .. }] if let Some(play) = facts.sole() => {
                self.plain_events(play.clone())? == [own_play]
            }
            _ => false,
        };
        let is_offer = |clause: &&Clause| {
            clause.mood == Mood { modal: Some(Modal::May), ..Mood::default() }
                && clause.more_verbs.is_empty()
                && clause.subject_noun().is_some_and(|it| it.kind == NounKind::You)
        };
        let Some(mut clause) = lone_clause(&sentence).filter(is_offer).filter(|_| is_own_play).cloned() else {
            let problem =
                Problem::new(ProblemKind::Unsupported, sentence.span, "a player shows off only as they play a card");
            return Err(Box::new(problem.help("write \"As you play me, you may show off ...\"")));
        };
        let what = match take_object!(clause, TermKind::ObjectsParameter => ()) {
            Some(()) => None,
            None => Some(Box::new(self.showable(&clause.need_noun()?)?)),
        };
        clause.finish()?;
        self.discourse.unbind(&scope::writes(&what));
        let offer = passive(Rule::ShowOff { what });
        self.note_showable(&offer);
        Ok(offer)
    }

    /// The choice of what a noun describes, from your hand and the board together (832.1.c.3).
    pub(super) fn showable(&mut self, noun: &Noun) -> Lowered<Choice> {
        let mut extent = self.in_stance(Stance::Test, |this| this.extent(noun, Need::of(Action::ShowOff)))?;
        let names_zone = |it: &Restriction| matches!(&it.kind, RestrictionKind::At(place) | RestrictionKind::From(place) if place.is_zones());
        let whole = if let NounKind::Partitive { share: _, whole } = &noun.kind { whole } else { noun };
        let is_anywhere = whole.phrase().is_some_and(|it| !it.restrictions.iter().any(names_zone));
        let Selector::All { query } = &mut extent.things else { return unsupported(noun.span) };
        let is_usual = [Range::Anywhere, in_zone(Zone::Board), in_zone(Zone::Chain)].contains(&query.among);
        if !is_anywhere || !is_usual || query.filters.contains(&Filter::Enemy) {
            return fail(
                ProblemKind::WrongObject,
                noun.span,
                "what is shown off can be in your hand or friendly on the board, so say only what it is",
            );
        }
        let showable = Rule::showable();
        query.among = showable.among;
        query.filters.extend(showable.filters);
        // To show off nothing is not to show off.
        if extent.quantifier == Quantifier::AnyNumber {
            extent.quantifier = Quantifier::Counted(Some(Relation::AtLeast), 1.into());
        }
        let chosen = self.in_stance(Stance::Plain, |this| this.select(noun.span, extent))?;
        self.demand(noun.span, &chosen, Need::of(Action::ShowOff))?;
        if let Selector::Chosen { choice } = chosen { Ok(*choice) } else { unsupported(noun.span) }
    }

    pub(super) fn note_showable(&mut self, ability: &Ability) {
        ability.walk(&mut |node| match node {
            Node::Rule(Rule::ShowOff { what }) => {
                self.discourse.showable.push(what.as_deref().cloned());
                Next::Skip
            }
            Node::Change(_) | Node::Effect(_) => Next::Skip,
            _ => Next::Descend,
        });
    }

    /// The showing off that words look back at: that of the card whose play set the ability off, or else this card's.
    pub fn showing_off(&self, at: Span) -> Lowered<Deed> {
        let is_others_play = |event: &EventPattern| {
            event.action == Action::Play && event.by == Some(Players::YOU) && event.subject != Some(Selector::This)
        };
        let played = self.context.event.filter(|_| self.discourse.awaited.iter().any(is_others_play));
        // An ability in quotation marks is linked to whatever its card has (832.2.a).
        let with = match (played, self.discourse.showable.is_empty()) {
            (Some(event), true) => bound(event.subject),
            (Some(_), false) => {
                return fail(ProblemKind::AmbiguousReferent, at, "this could be about either card's play");
            }
            (None, true) if self.context.nesting == 0 => {
                let problem = Problem::new(ProblemKind::NothingBefore, at, "this card does not let you show off");
                return Err(Box::new(problem.help("say first what may be shown off: \"[Show Off] a unit.\"")));
            }
            (None, _) => Selector::This,
        };
        Ok(Deed {
            verb: Verb::ShowOff,
            objects: Selector::ShownOff { with: Box::new(with) },
            doers: Selector::You,
            acted_on: None,
            result: None,
            changes: Changes::empty(),
            left: None,
            is_card_played: false,
            is_lasting: true,
        })
    }

    /// "You showed off", "you showed off a Mech". Later words can then speak of what was shown.
    pub fn showed_off(&mut self, clause: &mut Clause, party: &Party) -> Lowered<Condition> {
        if party.things != Selector::You {
            return unsupported(clause.span);
        }
        let shown = self.showing_off(clause.span)?.objects;
        let only = if let [Some(only)] = &self.discourse.showable[..] { Some(only.clone()) } else { None };
        let is_one = only.as_ref().map_or(self.discourse.showable.len() < 2, Choice::is_single);
        let (asked, enough) = match clause.object.take() {
            None => (None, Comparison::at_least(1)),
            Some(object) => match self.quantified(object.noun()?, Need::of(Action::ShowOff))? {
                Extent { things: Selector::All { query }, quantifier, .. }
                    if [Range::Anywhere, in_zone(Zone::Board), in_zone(Zone::Chain)].contains(&query.among)
                        && let Some(enough) = quantifier.threshold() =>
                {
                    (Some(query.filters), enough)
                }
                _ => return unsupported(object.span),
            },
        };
        if !clause.mood.is_negated {
            let offered = only.into_iter().flat_map(|choice| choice.query.filters);
            let offered = offered.filter(|it| matches!(it, Filter::Type { .. } | Filter::Tag { .. })).collect();
            let mut known: Vec<_> = asked.clone().unwrap_or(offered);
            known.retain(|it| *it != Filter::Card);
            let number = if is_one { Number::One } else { Number::Many };
            // A bare "if you showed off" names nothing, so "it" goes on meaning what it did.
            let salience = if asked.is_some() { Salience::Fresh } else { Salience::Weak };
            self.mention(clause.span, restrict(shown.clone(), known), number, salience);
        }
        Ok(Condition::compare(count(restrict(shown, asked.unwrap_or_default())), enough))
    }
}
