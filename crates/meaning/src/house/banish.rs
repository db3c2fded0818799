//! "Banish a unit until this leaves the board".

use crate::prelude::*;

impl Lowerer<'_> {
    /// A banishing with its duration, or `None` if the clause states none.
    pub fn banish_until(&mut self, clause: &mut Clause) -> Lowered<Option<Effect>> {
        // "Until you banish a unit" says how many cards, and a bare "this turn" may belong to the object.
        let is_end = |it: &DurationKind| match it {
            DurationKind::Until(fact) => fact.main_verb() != Verb::Banish,
            DurationKind::UntilEdge(_) | DurationKind::UntilTime(_) | DurationKind::While(_) => true,
            DurationKind::This(_) | DurationKind::ThisGame | DurationKind::RestOfGame => false,
        };
        let Some(mut stated) = take!(clause, AdjunctKind::Duration(it) if is_end(&it.kind) => it) else {
            return Ok(None);
        };
        if let DurationKind::UntilEdge(edge) = &mut stated.kind {
            edge.is_clipped = false;
        }
        let things = self.acted_on(clause)?;
        self.demand(clause.span, &things, Need::on_board(Kinds::PERMANENT, "be banished for a time"))?;
        // The duration is not about what is banished, which is then another object (124).
        let duration = self.duration(&stated)?;
        let own = scope::writes(&things);
        if scope::reads(&duration).iter().any(|var| own.contains(var)) {
            return ambiguous(stated.span, &["until this leaves the board".into(), "until I leave the board".into()]);
        }
        Ok(Some(Effect::BanishUntil { objects: things.sorted()?, duration }))
    }
}
