//! "Choose", "pick" and "name".

use crate::prelude::*;

impl Lowerer<'_> {
    pub(super) fn choose(&mut self, clause: &mut Clause) -> Lowered<Effect> {
        let Term { span, kind } = clause.need_object()?;
        let (aspect, options, of_type) = match &kind {
            TermKind::Piles(piles) => return self.choose_pile(span, piles),
            TermKind::Ballot(words) => {
                let options: Vec<_> = words
                    .iter()
                    .map(|word| Ok(Ballot { word: *word, var: self.var(span, Kinds::PLAYER)? }))
                    .collect::<Lowered<_>>()?;
                self.discourse.ballots.extend(options.iter().map(|ballot| (ballot.word, ballot.var)));
                return Ok(Effect::Vote { players: Players::PERFORMER, options });
            }
            TermKind::Domains(domains) => {
                (Aspect::Domain, domains.iter().map(|domain| domain.word().into()).collect(), None)
            }
            TermKind::Aspect(aspect) if !matches!(aspect, Aspect::Location | Aspect::Controller) => {
                (*aspect, Vec::new(), None)
            }
            TermKind::Aspect(Aspect::Location) if clause.main_verb() != Verb::Name => {
                return Ok(Effect::Choose {
                    what: self
                        .select(span, Extent::new(all(Range::Locations, Vec::new()), Quantifier::Some, Number::One))?,
                });
            }
            TermKind::Noun(noun) if let Some(tags) = tag_list(noun) => (Aspect::Tag, tags, None),
            TermKind::Noun(card) if clause.main_verb() == Verb::Name => match (card.determiner(), card.bare_kinds()) {
                (Some(Determiner::A), Some([Kind::Card])) => (Aspect::Name, Vec::new(), None),
                (Some(Determiner::A), Some([Kind::Spell] | [Kind::Spell, Kind::Card])) => {
                    (Aspect::Name, Vec::new(), Some(CardType::Spell))
                }
                (Some(Determiner::A), Some([Kind::Unit] | [Kind::Unit, Kind::Card])) => {
                    (Aspect::Name, Vec::new(), Some(CardType::Unit))
                }
                (Some(Determiner::A), Some([Kind::Gear] | [Kind::Gear, Kind::Card])) => {
                    (Aspect::Name, Vec::new(), Some(CardType::Gear))
                }
                _ => return unsupported(span),
            },
            TermKind::Noun(noun)
                if self.context.is_ordered
                    && let Some(each) =
                        self.one_by_one(noun, Need { action: Some(Action::Choose), ..Need::ANY })? =>
            {
                return Ok(Effect::Choose { what: union(each) });
            }
            TermKind::Noun(noun) => {
                let what = self.counted_object(clause, noun, Need { action: Some(Action::Choose), ..Need::ANY })?;
                return if chooses(&what) {
                    Ok(Effect::Choose { what })
                } else {
                    fail(ProblemKind::Unsupported, span, "there is nothing to choose among here")
                };
            }
            _ => return unsupported(span),
        };
        let var = self.var(span, Kinds::WORD)?;
        self.discourse.named.push((var, aspect));
        Ok(Effect::Name { aspect, options, of_type, var })
    }

    /// "Either those two cards or the other three".
    fn choose_pile(&mut self, span: Span, piles: &[Noun]) -> Lowered<Effect> {
        let var = self.var(span, Kinds::CARD)?;
        let binds = || vec![Binding { role: Role::Subject, var }];
        let option = |pile| {
            Ok(Effect::Record {
                effect: Box::new(Effect::Choose { what: self.things(pile, Need::OBJECT)? }),
                binds: binds(),
            })
        };
        let options = piles.iter().map(option).collect::<Lowered<_>>()?;
        self.mention(span, bound(var), Number::Many, Salience::Pile);
        Ok(Effect::Either { options })
    }
}

/// "Bird, Cat, or Dog".
fn tag_list(noun: &Noun) -> Option<Vec<Name>> {
    let NounPhrase {
        owner: None,
        determiner: None,
        adjectives,
        head: Head::Things { kinds, junction: Junction::Or, alternatives },
        number: _,
        restrictions,
    } = noun.phrase()?
    else {
        return None;
    };
    let tag = |adjectives: &[Adjective], kinds: &[Kind]| {
        if let ([], [Kind::Name(tag)], []) = (adjectives, kinds, &restrictions[..]) { Some(*tag) } else { None }
    };
    std::iter::once(tag(adjectives, kinds))
        .chain(alternatives.iter().map(|it| tag(&it.adjectives, &it.kinds)))
        .collect()
}
