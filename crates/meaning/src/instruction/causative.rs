//! "Have them discard 1", "have my Might become 4": somebody else's doing, at the performer's word.

use crate::prelude::*;

impl Lowerer<'_> {
    pub(super) fn caused(&mut self, mut caused: Clause) -> Lowered<Effect> {
        let Some(subject) = caused.subject_noun().cloned().filter(|it| self.is_players_deed(it, &caused)) else {
            let effect = self.step(&mut caused, &mut None)?;
            return caused.finish().map(|()| effect);
        };
        caused.subject = None;
        caused.take_adverb(Adverb::Each);
        let (players, number) = self.counted_things(&subject, Need::PLAYER)?;
        let attempts = self.discourse.attempts.len();
        let performer = if players == Selector::You { Performer::You } else { Performer::Subject };
        if players != Selector::You {
            self.focus(subject.span.then(caused.span), subject.span, Selector::Performer, Number::One);
        }
        let words = caused.span;
        let effect = self.within(|context| context.performer = performer, |this| this.cost_step(caused))?;
        // "If you do" asks about whoever had it done, and "they" goes on to mean those who did it.
        if players != Selector::You && self.context.stance == Stance::Target {
            let given: Vec<_> = self.discourse.attempts[attempts..].to_vec();
            self.leave_performer(words, &players, number, attempts, &effect);
            self.discourse.attempts.splice(attempts.., given);
        }
        Ok(Effect::By { players: players.sorted()?, first: None, effect: Box::new(effect) })
    }

    /// Whether the subject of a clause is a player. "They" is, if the last group that was spoken of is players.
    pub(super) fn is_players_deed(&mut self, subject: &Noun, clause: &Clause) -> bool {
        let is_player = |this: &mut Self| {
            this.them(subject.span, Need::new(Kinds::PLAYER | Kinds::UNIT, "do this"))
                .is_ok_and(|(it, _)| this.kinds(&it) == Kinds::PLAYER)
        };
        let is_damage = matches!(
            clause.main_verb(),
            Verb::Deal | Verb::Take | Verb::Enter | Verb::Have | Verb::Gain | Verb::Become
        ) || clause.object.is_none();
        subject.names_players()
            || subject.pronoun() == Some(Pronoun::They)
                && !clause.is_passive()
                && (!is_damage || self.trying(is_player))
    }
}

/// In "have them discard 1 and draw 1", either of two players could be the one to draw.
pub(super) fn require_one_doer(steps: &[Step]) -> Lowered<()> {
    for pair in steps.windows(2) {
        let (first, next) = (&pair[0].clause, &pair[1].clause);
        if let Some(TermKind::Caused(caused)) = first.object.as_ref().map(|it| &it.kind)
            && let Some(doer) =
                caused.subject_noun().filter(|it| it.names_players() || it.pronoun() == Some(Pronoun::They))
            && pair[1].joiner == Joiner::And
            && !pair[1].is_set_off
            && next.subject.is_none()
            && !next.verb.is_inflected
            && !object_is!(next, TermKind::Caused(_))
        {
            let (words, doer) = (quote(next.span), quote(doer.span));
            return ambiguous(next.span, &[format!("have {doer} {words}"), format!("then {words}")]);
        }
    }
    Ok(())
}
