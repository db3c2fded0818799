//! The further legends that a card lets its deck have (103.1), and adding one of them to the Legend Zone (440.3).

use crate::prelude::*;

impl Lowerer<'_> {
    /// "If this is in your deck, choose up to 3 different legends in addition to your starting legend."
    pub(super) fn more_legends(&mut self, sentence: Sentence) -> Lowered<Ability> {
        let Sentence { span, is_sequel: false, leads, steps: _, block: Some(block), instead: None, names_card: _ } =
            sentence
        else {
            return unsupported(sentence.span);
        };
        let (BlockKind::MoreLegends { quantity, are_different }, [lead]) = (&block.kind, &leads[..]) else {
            return fail(ProblemKind::Unfinished, span, "this has to begin \"If this is in your deck,\"");
        };
        let is_of_deck = |it: &Filter| *it == Filter::In { zone: Zone::Deck } || *it == Link::Owner.is(Selector::You);
        if !matches!(self.circumstantial(lead)?, Condition::Is { subject: Selector::This, filters }
            if filters.contains(&Filter::In { zone: Zone::Deck }) && filters.iter().all(is_of_deck))
        {
            return unsupported(lead.span);
        }
        let (fewest, most) = match self.quantifier(quantity)? {
            Quantifier::Counted(None, Amount::Number { value }) => (value, value),
            Quantifier::Counted(Some(Relation::AtMost), Amount::Number { value }) => (0, value),
            _ => return unsupported(quantity.span),
        };
        if most > 1 && !are_different {
            return fail(
                ProblemKind::Unsupported,
                block.span,
                "a deck's legends are all different: write \"different legends\"",
            );
        }
        self.discourse.has_legends = true;
        Ok(passive(Rule::Legends { fewest: fewest.unsigned_abs(), most: most.unsigned_abs() }))
    }

    /// "Add one of those legends to your Legend Zone while I'm on the board."
    pub fn add_legend(&mut self, span: Span, lasting: Option<&Adjunct>) -> Lowered<Effect> {
        if !self.discourse.has_legends {
            let problem = Problem::new(ProblemKind::NoReferent, span, "no legends come before this");
            let help = "begin the card \"If this is in your deck, choose up to 3 different legends in addition to your starting legend.\"";
            return Err(Box::new(problem.help(help)));
        }
        let duration = match lasting {
            None => Duration::Indefinite,
            Some(Adjunct { kind: AdjunctKind::Duration(duration), .. }) => self.duration(duration)?,
            Some(meanwhile) => Duration::While { condition: Box::new(self.circumstantial(meanwhile)?) },
        };
        Ok(Effect::AddLegend { duration })
    }
}
