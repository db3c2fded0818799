//! "For as long as it stays there": the place is the one where the thing is as the effect begins (359.3.f.2).

use crate::prelude::*;

/// The place in a test of whether a thing is where that same thing is, which as it stands cannot fail.
fn own_place(condition: &Condition) -> Option<&Selector> {
    let Condition::Is { subject, filters } = condition else { return None };
    let mut found = None;
    scope::each(filters, &mut |node| {
        if let Node::Filter(Filter::Has { link: Link::Location, one_of: place }) = node
            && matches!(place, Selector::Of { link: Link::Location | Link::Battlefield, of } if **of == *subject)
        {
            found = Some(place);
        }
    });
    found
}

fn own_place_in(part: &impl Walk) -> Option<Selector> {
    let mut found = None;
    scope::each(part, &mut |node| {
        if let Node::Condition(condition) = node {
            found = found.take().or_else(|| own_place(condition).cloned());
        }
    });
    found
}

impl Lowerer<'_> {
    /// Has each gift that lasts while something stays note first where that is.
    pub(super) fn fix_places(&mut self, ability: &mut Ability, words: Span) -> Lowered<()> {
        let mut outcome = Ok(());
        scope::each_mut(ability, &mut |node| {
            let NodeMut::Effect(effect) = node else { return };
            match self.with_place_fixed(effect, words) {
                Ok(Some(fixed)) => **effect = fixed,
                Ok(None) => {}
                Err(problem) => outcome = Err(problem),
            }
        });
        outcome?;
        let is_left = |node: Node<'_>| matches!(node, Node::Effect(later @ Effect::Establish { .. }) if own_place_in(later).is_some());
        if !ability.contains_node(is_left) {
            return Ok(());
        }
        let problem = Problem::new(ProblemKind::Unsupported, words, "a thing is always where it is")
            .labelled("this would be true wherever it has gone")
            .help("name the place first, as in \"Choose a battlefield.\", and then write \"at that battlefield\"");
        Err(Box::new(problem))
    }

    fn with_place_fixed(&mut self, effect: &Effect, words: Span) -> Lowered<Option<Effect>> {
        let Effect::Give { to, each, changes, duration } = effect else { return Ok(None) };
        let Some(place) = own_place_in(duration) else { return Ok(None) };
        let var = self.var_like(words, &place)?;
        let mut duration = duration.clone();
        scope::each_mut(&mut duration, &mut |node| {
            if let NodeMut::Selector(selector) = node
                && **selector == place
            {
                **selector = bound(var);
            }
        });
        let changes = changes.clone();
        Ok(Some(match each.filter(|each| scope::reads(&place).contains(each)) {
            Some(one) => {
                let give = Effect::Give { to: Objects::bound(one), each: None, changes, duration };
                let effect = Box::new(sequence(vec![naming(place, var), give]));
                Effect::ForEach { each: to.selector().clone(), var: one, effect }
            }
            None => {
                let choice = chooses(to.selector()).then(|| Effect::Choose { what: to.selector().clone() });
                let give = Effect::Give { to: again(to.selector()).sorted()?, each: *each, changes, duration };
                sequence(choice.into_iter().chain([naming(place, var), give]).collect())
            }
        }))
    }
}
