//! The text of an `action` block.

use ast::{Body, Line};

use crate::Setting;
use crate::instruction::Script;
use crate::prelude::*;

/// The most ways to pick among the modes of an action's text.
const MAX_PICKS: usize = 32;

/// Gives the text of an action its meaning. Whatever card uses it, it is instructions.
pub fn lower_action(lines: Vec<Line>, verb: OwnAction, setting: Setting<'_>) -> Result<ActionText, Vec<Problem>> {
    let whole = lines.first().zip(lines.last()).map_or_else(Span::default, |(first, last)| first.span.to(last.span));
    Lowerer::new(setting).action_text(whole, lines, verb).map_err(|mut problem| {
        if problem.label.span.is_empty() {
            problem.label.span = whole.into();
        }
        vec![*problem]
    })
}

impl Lowerer<'_> {
    fn action_text(mut self, whole: Span, lines: Vec<Line>, verb: OwnAction) -> Lowered<ActionText> {
        let mut binds = Vec::new();
        if let Some(object) = verb.object {
            let var = self.var(whole, object.kinds())?;
            // It is as if the text had chosen it, so that "another" is other than it.
            let (timing, quantity, query) = (Timing::Plain, Comparison::exactly(1), any_of(object));
            let choice = Box::new(Choice { is_random: false, var, timing, quantity, query, group: Vec::new() });
            self.discourse.set_range(var, &Selector::Chosen { choice });
            self.discourse.given = Some(var);
            binds.push(Binding { role: Role::Subject, var });
        }
        let (mut script, remainder) = (Script::default(), lines.iter().rev().find_map(|line| line.remainder));
        for Line { span, gates, body, remainder: own, is_ordered } in lines {
            self.context.is_ordered |= is_ordered;
            let (Body::Prose(sentences), []) = (body, &gates[..]) else {
                let problem = Problem::new(ProblemKind::WrongCardType, span, "the text of an action is instructions");
                return Err(Box::new(problem.labelled("this is an ability").help("define a keyword for an ability")));
            };
            self.context.remainder = own.or(remainder);
            self.in_stance(Stance::Plain, |this| this.extend(&mut script, sentences.into()))?;
        }
        let mut effect = sequence(script.effects);
        choose_on_resolution(whole, &mut effect)?;
        let (abilities, this) = (vec![ActionText { binds, effect }.as_ability(verb)], self.this());
        crate::parameter::require_reachable_number(&abilities, &[whole])?;
        match crate::finish::validated(self.finish(abilities, vec![whole])?, this)?.abilities.pop() {
            Some(Ability::Instructions { effect: Effect::Act { text, .. } }) => Ok(*text),
            _ => unsupported(whole),
        }
    }
}

fn any_of(object: ObjectType) -> Query {
    let (unit, gear) = (of_type(CardType::Unit), of_type(CardType::Gear));
    let (among, filters) = match object {
        ObjectType::Unit => (in_zone(Zone::Board), vec![unit]),
        ObjectType::Gear => (in_zone(Zone::Board), vec![gear]),
        ObjectType::Permanent => (in_zone(Zone::Board), vec![any_filter(vec![unit, gear])]),
        ObjectType::Battlefield => (Range::Locations, vec![of_type(CardType::Battlefield)]),
        ObjectType::Card => (Range::Anywhere, vec![Filter::Card]),
        ObjectType::Player => (Range::Players, Vec::new()),
    };
    Query { among, filters }
}

/// Nothing inside an action is chosen as its card is played, not even a destination or a mode.
pub fn choose_on_resolution(words: Span, effect: &mut Effect) -> Lowered<()> {
    let mut is_possible = true;
    effect.walk_mut(&mut |node| {
        match node {
            NodeMut::Ability(Ability::Passive { .. }) => {}
            NodeMut::Ability(_) | NodeMut::Effect(Effect::Reflexive { .. }) => return Next::Skip,
            NodeMut::Choice(choice) => choice.timing = Timing::Plain,
            NodeMut::Effect(modes @ Effect::Modes { .. }) => match as_options(modes) {
                Some(options) => *modes = options,
                None => is_possible = false,
            },
            _ => {}
        }
        Next::Descend
    });
    if is_possible {
        return Ok(());
    }
    fail(
        ProblemKind::Unsupported,
        words,
        "an action cannot keep track of its modes, or offer so many ways to pick them",
    )
}

/// A list of modes as one option for each way to pick among them.
fn as_options(modes: &Effect) -> Option<Effect> {
    let Effect::Modes { count, fewest, fresh: None, modes } = modes else { return None };
    let fewest = fewest.unwrap_or(*count);
    let picks = 1u32..1 << Some(modes.len()).filter(|count| *count <= 8)?;
    let mut picks: Vec<_> = picks.filter(|pick| (fewest..=*count).contains(&pick.count_ones())).collect();
    picks.sort_by_key(|pick| pick.count_ones());
    let option = |pick: &u32| {
        sequence(modes.iter().zip(0..).filter(|(_, nth)| pick >> nth & 1 != 0).map(|(mode, _)| mode.clone()).collect())
    };
    let options =
        Effect::Either { options: Some(picks).filter(|it| it.len() <= MAX_PICKS)?.iter().map(option).collect() };
    Some(if fewest == 0 { Effect::May { effect: Box::new(options) } } else { options })
}
