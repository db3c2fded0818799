//! What can be given to an object: Might, keywords, quoted abilities.

use crate::amount::figure;
use crate::prelude::*;

impl Lowerer<'_> {
    /// What has to be true of something for it to take these gifts.
    pub(super) fn recipient(&self, gifts: &List<Gift>) -> Need {
        if gifts.items.iter().any(|gift| matches!(gift.kind, GiftKind::Might { .. })) {
            return Need::MIGHT;
        }
        let keywords = gifts.items.iter().filter_map(|it| {
            if let GiftKind::Keyword { keyword, .. } = &it.kind {
                self.setting.vocabulary.keyword(keyword.name)
            } else {
                None
            }
        });
        let kinds = keywords
            .filter(|it| !it.on.is_empty())
            .fold(Need::OBJECT.kinds, |kinds, it| kinds & Kinds::of_types(&it.on));
        Need::new(if kinds.contains(Kinds::SPELL) { kinds | Kinds::ABILITY } else { kinds }, "have this keyword")
    }

    /// The changes that a list of gifts makes. The clause's "for each" and limits belong to the one that has a number.
    pub(super) fn gifts(&mut self, list: &List<Gift>, clause: &mut Clause, to: Kinds) -> Lowered<Vec<Change>> {
        if list.junction == Junction::Or {
            return unsupported(list.span);
        }
        let is_numbered = |it: &&Gift| match &it.kind {
            GiftKind::Keyword { keyword, .. } => {
                self.setting.vocabulary.keyword(keyword.name).is_some_and(|it| it.takes().number)
            }
            kind => matches!(kind, GiftKind::Might { .. }),
        };
        let numbered: Vec<_> = list.items.iter().filter(is_numbered).map(|it| it.span).collect();
        if let (Some(each), [first, .., last]) =
            (clause.adjuncts.iter().find(|it| matches!(it.kind, AdjunctKind::ForEach(_))), &numbered[..])
        {
            let (first, last, phrase) = (quote(*first), quote(*last), quote(each.span));
            return ambiguous(
                each.span,
                &[format!("{last} {phrase} and {first}"), format!("{first} {phrase} and {last} {phrase}")],
            );
        }
        let might = list.items.iter().rfind(|it| matches!(it.kind, GiftKind::Might { .. })).map(|it| it.span);
        let (scaled, mut changes) = (might.or(numbered.last().copied()), Vec::new());
        for gift in &list.items {
            let mut bare = Clause { adjuncts: Vec::new(), ..clause.clone() };
            add_change(&mut changes, self.gift(gift, if Some(gift.span) == scaled { clause } else { &mut bare }, to)?);
        }
        Ok(changes)
    }

    pub(super) fn gift(&mut self, Gift { span, kind }: &Gift, clause: &mut Clause, to: Kinds) -> Lowered<Change> {
        Ok(match kind {
            // Whatever else gives Might, this is added to it.
            GiftKind::Might { is_additional: _, sign, amount } => {
                let stated = amount.as_ref().map(|amount| self.amount(amount)).transpose()?;
                let mut by = self.scaled(stated, clause)?;
                if let Some(limit) = take!(clause, AdjunctKind::Maximum(ast::Bound::Change(limit)) => limit) {
                    by = difference(by.clone(), difference(by, figure(limit)));
                }
                stat_change(*sign, Stat::Might, by, clause)
            }
            GiftKind::Keyword { keyword, argument } => {
                Change::Gain { abilities: vec![self.keyword_gift(*span, *keyword, argument.as_ref(), clause, to)?] }
            }
            GiftKind::Quote(lines) => Change::Gain { abilities: self.quoted(*span, lines, to)? },
            // A passive is about all that fit, and cannot pick some.
            GiftKind::Borrowed { what, from } if self.context.stance == Stance::Test => {
                let Extent { things, quantifier, .. } = self.quantified(from, Need::OBJECT)?;
                if !matches!(quantifier, Quantifier::Every | Quantifier::Bare | Quantifier::Definite) {
                    return unsupported(from.span);
                }
                Change::Borrow { what: *what, from: things.sorted()? }
            }
            GiftKind::Borrowed { what, from } => {
                Change::Borrow { what: *what, from: self.things(from, Need::OBJECT)?.sorted()? }
            }
            GiftKind::NoAbilities => Change::Lose { keyword: None },
            GiftKind::Named(word) => Change::Named { word: self.named_word(*span, word.aspect)? },
            GiftKind::Tag(tag) => Change::Tag { tag: *tag },
            GiftKind::Domain(domain) => Change::Domain { domain: *domain },
            GiftKind::AllAbilities => return unsupported(*span),
        })
    }

    /// Abilities in quotation marks, in which "I" is whatever has them.
    pub fn quoted(&mut self, span: Span, lines: &[ast::Line], on: Kinds) -> Lowered<Vec<Ability>> {
        self.apart(span, Host::Card(on), |inner| {
            let abilities = inner.lines(lines.to_vec()).map_err(|mut problems| problems.swap_remove(0))?;
            Ok(abilities.into_iter().map(|(ability, _)| ability).collect())
        })
    }

    /// "Choose one to give me this turn", before a list of gifts.
    pub fn gift_modes(
        &mut self,
        count: u32,
        to: &Noun,
        duration: Option<&ast::Duration>,
        modes: &[List<Gift>],
    ) -> Lowered<Effect> {
        let kinds = modes.iter().map(|gifts| self.recipient(gifts).kinds).fold(Kinds::all(), Kinds::intersection);
        let what = self.things(to, Need::new(kinds, "be given these"))?;
        let duration = duration.map_or(Ok(Duration::Indefinite), |duration| self.duration(duration))?;
        let mode = |gifts: &List<Gift>| {
            let changes = self.gifts(gifts, &mut bare_clause(gifts.span), self.kinds(&what))?;
            Ok(Effect::Give { to: again(&what).sorted()?, each: None, changes, duration: duration.clone() })
        };
        let modes =
            Effect::Modes { count, fewest: None, fresh: None, modes: modes.iter().map(mode).collect::<Lowered<_>>()? };
        Ok(if chooses(&what) { sequence(vec![Effect::Choose { what }, modes]) } else { modes })
    }
}

/// The clause that a gift stands in when it stands alone.
fn bare_clause(span: Span) -> Clause {
    let verb = VerbWord { span, verb: Verb::Have, form: Form::Base, state: None, is_inflected: false, is_get: false };
    let (more_verbs, adjuncts) = (Vec::new(), Vec::new());
    Clause {
        span,
        shape: Shape::Full,
        subject: None,
        mood: Mood::default(),
        verb,
        more_verbs,
        junction: Junction::And,
        object: None,
        adjuncts,
    }
}

/// An increase or a reduction, with the limit that the clause puts on the result.
pub(super) fn stat_change(sign: Operator, stat: Stat, by: Amount, clause: &mut Clause) -> Change {
    match sign {
        Operator::Plus => Change::Increase {
            stat,
            by,
            maximum: take!(clause, AdjunctKind::Maximum(ast::Bound::Value(limit)) => figure(limit)),
        },
        Operator::Minus => Change::Decrease {
            stat,
            by,
            minimum: take!(clause, AdjunctKind::Minimum(ast::Bound::Value(limit)) => figure(limit)),
        },
    }
}

/// Adds a change to a list, in which all that is gained together is one change.
pub fn add_change(changes: &mut Vec<Change>, change: Change) {
    match (changes.last_mut(), change) {
        (Some(Change::Gain { abilities }), Change::Gain { abilities: more }) => abilities.extend(more),
        (_, change) => changes.push(change),
    }
}
