//! Things that are chosen together and then told apart: "Choose two units. Heal the first and stun the second."

use rift_ir::{Choice, Comparison, Effect, Filter, Link, Query, Selector, Var};

use super::english::ordinal;
use super::writer::Writer;

impl Writer<'_> {
    /// "Two units", for choices that differ only in leaving out the earlier ones.
    pub(super) fn in_order(&mut self, what: &Selector) -> Option<String> {
        let Selector::Union { of } = what else { return None };
        let choices = of.iter().map(|it| if let Selector::Chosen { choice } = it { Some(&**choice) } else { None });
        let choices: Vec<_> = choices.collect::<Option<_>>()?;
        let (first, vars) = (*choices.first()?, choices.iter().map(|it| it.var).collect::<Vec<_>>());
        let is_further = |it: &&Filter| matches!(it, Filter::Not { filter } if matches!(**filter, Filter::Is { one_of: Selector::Bound { var } } if vars.contains(&var)));
        let is_alike = |it: &&Choice| it.query.filters.iter().filter(|it| !is_further(it)).eq(&first.query.filters);
        if !choices.iter().all(is_alike) || self.naturally("chosen apart") {
            return None;
        }
        let quantity = Comparison::exactly(i32::try_from(vars.len()).ok()?);
        let text = self.any(&Selector::Chosen { choice: Box::new(Choice { quantity, ..first.clone() }) }).text;
        for choice in choices {
            let referent = self.referent_among(&choice.query).after("choose");
            self.referents.bind(choice.var, referent);
        }
        self.referents.ordered = vars;
        Some(text)
    }

    /// "The second".
    pub(super) fn by_order(&self, var: Var) -> Option<String> {
        let (_, nth) = self.referents.ordered.iter().zip(1..).find(|(it, _)| **it == var)?;
        Some(format!("the {}", ordinal(nth)))
    }

    /// "Your units at each of them to the other", for two moves between locations that were chosen in order.
    pub(super) fn exchange(&mut self, moves: &[Effect]) -> Option<String> {
        let [Effect::Move { units, .. }, Effect::Move { to, .. }] = moves else { return None };
        let (Selector::All { query }, Selector::Bound { var }) = (units.selector(), to.selector()) else { return None };
        let there = Link::Location.is(to.selector().clone());
        let filters: Vec<_> = query.filters.iter().filter(|it| **it != there).cloned().collect();
        if filters.len() == query.filters.len() || !self.referents.ordered.contains(var) {
            return None;
        }
        let units = self.object(&Selector::All { query: Query { among: query.among.clone(), filters } });
        Some(format!("{} at each of them to the other", units.text))
    }
}
