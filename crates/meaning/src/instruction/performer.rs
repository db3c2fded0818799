//! Who carries a clause out.

use crate::discourse::Shared;
use crate::prelude::*;
use crate::statement::{is_deed, is_statement};

impl Lowerer<'_> {
    /// In a sentence that is read for each player, "they" stays that player while someone else acts.
    pub(super) fn name_current_player(&mut self, steps: &[Step]) -> Lowered<Option<Var>> {
        let (lead, words) = (&steps[0].clause, steps[0].clause.span.to(steps[steps.len() - 1].clause.span));
        let is_yours = lead.subject_noun().is_none_or(|it| it.kind == NounKind::You);
        if self.context.performer != Performer::Recalled || !is_yours {
            return Ok(None);
        }
        let var = self.var(words, Kinds::PLAYER)?;
        self.focus(words, words, bound(var), Number::One);
        Ok(Some(var))
    }

    /// In a sentence that is read for each player, an imperative is still yours to carry out.
    pub(super) fn as_you(
        &mut self,
        is_imperative: bool,
        lower: impl FnOnce(&mut Self) -> Lowered<Effect>,
    ) -> Lowered<Effect> {
        if !is_imperative || self.context.performer != Performer::Recalled {
            return lower(self);
        }
        let effect = lower(self)?;
        self.handed_to(Players::YOU, None, effect)
    }

    /// An effect that other players carry out. What was the current player's own is named before they take over.
    pub(super) fn handed_to(
        &mut self,
        players: Players,
        first: Option<FirstPlayer>,
        mut effect: Effect,
    ) -> Lowered<Effect> {
        let mut owns = Vec::new();
        if self.context.performer == Performer::Recalled {
            if effect.contains_node(|node| matches!(node, Node::Amount(Amount::Share { .. }))) {
                return fail(
                    ProblemKind::Unsupported,
                    Span::default(),
                    "one player's amount cannot be handed to another",
                );
            }
            scope::each(&effect, &mut |node| {
                if let Node::Selector(own @ Selector::Share { .. }) = node
                    && !owns.contains(own)
                {
                    owns.push(own.clone())
                }
            });
        }
        let mut named = Vec::new();
        for own in owns {
            let var = self.var_like(Span::default(), &own)?;
            scope::each_mut(&mut effect, &mut |node| {
                if let NodeMut::Selector(it) = node
                    && **it == own
                {
                    **it = bound(var)
                }
            });
            named.push(naming(own, var));
        }
        Ok(sequence(named.into_iter().chain([Effect::By { players, first, effect: Box::new(effect) }]).collect()))
    }

    /// Clauses with a player as their subject.
    pub(super) fn performed(&mut self, steps: &mut [Step], first: Option<FirstPlayer>) -> Lowered<Effect> {
        let words = steps[0].clause.span.to(steps[steps.len() - 1].clause.span);
        let lead = &mut steps[0].clause;
        let Some(Term { kind: TermKind::Noun(subject), .. }) = lead.subject.take() else { return unsupported(words) };
        let modal = lead.mood.modal.take();
        lead.take_adverb(Adverb::Each);
        let (players, number) =
            self.within(|context| context.clause = words.start, |this| this.counted_things(&subject, Need::PLAYER))?;
        let (outer, attempts) = (self.context.performer, self.discourse.attempts.len());
        let is_current = players == Selector::Performer || players == Selector::You && outer == Performer::You;
        let is_many = number == Number::Many && !is_current;
        let keeps_targets = is_current && outer == Performer::You && modal != Some(Modal::Must)
            || self.context.controller == Some(subject.span.start);
        if players != Selector::You && !is_current {
            self.focus(subject.span.then(words), subject.span, Selector::Performer, Number::One);
        }
        // In "their owners play them", each plays only their own.
        if let (Selector::Of { link, of }, true) = (&players, is_many) {
            self.focus(
                subject.span.then(words),
                subject.span,
                restrict(again(of), vec![link.is(Selector::Performer)]),
                Number::Many,
            );
        }
        let performer = match (is_current, is_many) {
            _ if players == Selector::You && outer == Performer::Recalled => outer,
            _ if players == Selector::You => Performer::You,
            (true, _) if outer == Performer::Recalled => Performer::Each,
            (true, _) => outer,
            (false, true) => Performer::Each,
            (false, false) => Performer::Subject,
        };
        let stance = if keeps_targets { self.context.stance } else { Stance::Plain };
        let acting = std::mem::replace(&mut self.discourse.acting, is_many.then(|| again(&players)));
        let effect = self
            .within(|context| (context.performer, context.stance) = (performer, stance), |this| this.costed(steps))?;
        self.discourse.acting = acting;
        let effect = match modal {
            Some(Modal::May) => {
                self.join_offered(attempts, &effect);
                Effect::May { effect: Box::new(effect) }
            }
            None | Some(Modal::Must) => effect,
            Some(Modal::Can | Modal::Would) => return unsupported(subject.span),
        };
        if is_current {
            return Ok(effect);
        }
        self.leave_performer(words, &players, number, attempts, &effect);
        match unrecorded(&effect) {
            Effect::Vote { options, .. } => Ok(Effect::Vote { players: players.sorted()?, options: options.clone() }),
            _ => self.handed_to(players.sorted()?, first, effect),
        }
    }

    /// Notes whose instructions these words were, and that several players each have their own results.
    pub(super) fn leave_performer(
        &mut self,
        words: Span,
        players: &Selector,
        number: Number,
        attempts: usize,
        effect: &Effect,
    ) {
        let players = again(players);
        self.discourse.attempts[attempts..]
            .iter_mut()
            .filter(|it| it.item.by == Selector::You)
            .for_each(|it| it.item.by = players.clone());
        // "Their hand" meant the performer's, and there is no performer now.
        let speaks_of_performer =
            |things: &Selector| things.contains_node(|node| matches!(node, Node::Selector(Selector::Performer)));
        for referent in self
            .discourse
            .referents
            .iter_mut()
            .filter(|it| it.reach.start >= words.start && speaks_of_performer(&it.item.things))
        {
            referent.reach.end = referent.reach.end.min(words.end);
        }
        if players != Selector::You {
            self.focus(
                words.onwards(),
                Span { start: words.start, end: words.start }.to(self.subject_words(words)),
                players.clone(),
                if number == Number::Many { number } else { Number::One },
            );
        }
        if number == Number::Many {
            self.discourse.share(words, &Shared { players, vars: scope::writes(effect) });
        }
    }

    pub(super) fn subject_words(&self, clause: Span) -> Span {
        self.discourse
            .referents
            .iter()
            .rfind(|it| it.item.things == Selector::Performer && it.words.start == clause.start)
            .map_or(clause, |it| it.words)
    }

    /// After "you may A and B", "if you do" asks about both, unless B only goes on with what A found.
    pub(super) fn join_offered(&mut self, attempts: usize, effect: &Effect) {
        let Effect::Sequence { effects } = effect else { return };
        let is_chain = effects
            .windows(2)
            .all(|pair| scope::reads(&pair[1]).iter().any(|var| scope::writes(&pair[0]).contains(var)));
        if !is_chain && effects.iter().all(|it| matches!(it, Effect::Record { .. })) {
            self.join_attempts(attempts, Junction::And);
        }
    }
}

/// Whether a player carries the clause out.
pub(super) fn is_players(clause: &Clause) -> bool {
    let is_they = |subject: &Noun| {
        let is_active = clause.object.is_some() && !is_statement(clause) && !clause.is_passive()
            || matches!(clause.main_verb(), Verb::Predict | Verb::Shuffle | Verb::Give | Verb::Discard | Verb::Draw)
            || matches!(clause.main_verb(), Verb::Defined(verb) if verb.object.is_none());
        subject.pronoun() == Some(Pronoun::They)
            && clause.unit() != Some(Unit::Damage)
            && clause.main_verb() != Verb::Deal
            && !crate::mark::is_about_holder(clause)
            && is_active
    };
    clause.subject_noun().is_some_and(|subject| subject.names_players() || is_they(subject))
        && is_deed(clause)
        && clause.main_verb() != Verb::Take
        || clause.subject_noun().is_some_and(|it| it.names_players() || is_they(it))
            && object_is!(clause, TermKind::Time(_) | TermKind::ControlOf(_))
            && is_deed(clause)
}
