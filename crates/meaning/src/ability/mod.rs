//! The lines of a card, as abilities.

mod activated;
mod additional;
mod delayed;
mod keyword;
mod legends;
mod opening;
mod option;
mod outcome;
mod per_player;
mod prose;
mod qualifier;
mod recount;
mod run_on;
mod show_off;
mod trigger;

use ast::{Body, Line};
use keyword::Gate;
pub use opening::{opens_delayed, opens_replacement};
pub use prose::topic_noun;

use crate::instruction::Script;
use crate::prelude::*;

/// What the lines so far have come to.
#[derive(Default)]
struct Sheet {
    abilities: Vec<(Ability, Span)>,
    /// A spell's instructions, which are one ability however many lines they take.
    script: Script,
    /// Where that ability stands among the others, and its words.
    instructions: Option<(usize, Span)>,
    /// The current line holds instructions, or a cost that they can speak of.
    is_line_open: bool,
}

impl Lowerer<'_> {
    /// The abilities of some lines, or what is wrong with each line that gave none.
    pub fn lines(&mut self, lines: Vec<Line>) -> Result<Vec<(Ability, Span)>, Vec<Problem>> {
        let (mut sheet, mut problems) = (Sheet::default(), Vec::new());
        let remainders: Vec<_> = lines.iter().filter_map(|line| line.remainder).collect();
        let is_ordered_spell = self.this() == Kinds::SPELL && lines.iter().any(|line| line.is_ordered);
        for line in lines {
            self.context.is_ordered = line.is_ordered || is_ordered_spell;
            let span = line.span;
            self.context.line = Some(span.start);
            (self.discourse.own_zone, self.discourse.loose_duration, sheet.is_line_open) = (None, None, false);
            self.discourse.awaited.clear();
            let later = remainders.iter().find(|rest| rest.start >= span.start).filter(|_| self.this() == Kinds::SPELL);
            self.context.remainder = line.remainder.or(later.copied());
            match self.ability(line, &mut sheet) {
                Ok(abilities) => sheet.abilities.extend(abilities.into_iter().map(|ability| (ability, span))),
                // After a line that has no meaning, a missing referent may well have been in that line.
                Err(problem)
                    if !problems.is_empty()
                        && matches!(problem.kind, ProblemKind::NoReferent | ProblemKind::NothingBefore) => {}
                Err(mut problem) => {
                    if problem.label.span.is_empty() {
                        problem.label.span = span.into();
                    }
                    problems.push(*problem);
                }
            }
            if !sheet.is_line_open {
                self.discourse.close(span);
            }
        }
        if let Some((index, words)) = sheet.instructions {
            // A later line with "instead" may have taken an earlier ability into itself.
            sheet.abilities.insert(
                index.min(sheet.abilities.len()),
                (Ability::Instructions { effect: sequence(sheet.script.effects) }, words),
            );
        }
        if problems.is_empty() { Ok(sheet.abilities) } else { Err(problems) }
    }

    /// An ability, under the keywords whose arrows stand before it.
    fn ability(
        &mut self,
        Line { span, gates, body, remainder: _, is_ordered: _ }: Line,
        sheet: &mut Sheet,
    ) -> Lowered<Vec<Ability>> {
        let (mut speed, mut conditions, mut wrapper) = (None, Vec::new(), None);
        for words in gates {
            match (self.gate(words)?, &body) {
                (Gate::Speed(stated), Body::Activated { .. } | Body::Keywords { .. }) if speed.is_none() => {
                    speed = Some((stated, words.span))
                }
                (Gate::Speed(_), _) => return keyword::misplaced_speed(words.span),
                (Gate::Dependent(condition), _) => conditions.push(condition),
                (Gate::Effect(keyword), Body::Prose(_)) if wrapper.is_none() => wrapper = Some((words, keyword)),
                (Gate::Effect(_), _) => return unsupported(words.span),
            }
        }
        let gate = provided(conditions);
        let abilities = match (body, wrapper) {
            (Body::Prose(sentences), Some((words, keyword))) => {
                vec![self.keyword_with_effect(words, keyword, sentences)?]
            }
            (Body::Prose(sentences), None) => return self.prose(span, sentences.into(), gate, sheet),
            (Body::Condition(facts), _) => vec![self.lone_condition(span, &facts)?],
            (Body::Duration(duration), _) => vec![self.lone_duration(&duration)?],
            (Body::Activated { cost, sentences }, _) => {
                vec![self.activated(&cost, sentences, speed.map(|(speed, _)| speed))?]
            }
            (Body::Keywords { uses, riders }, _) => {
                let each = uses
                    .iter()
                    .enumerate()
                    .map(|(index, it)| self.keyword_use(it, if index + 1 == uses.len() { &riders } else { &[] }));
                keyword::hasten(each.collect::<Lowered<Vec<_>>>()?.concat(), speed)?
            }
        };
        for keyword in &abilities {
            let Some(effect) = self.instructions_of(span, keyword)? else { continue };
            if self.this() != Kinds::SPELL || gate.is_some() {
                return unsupported(span);
            }
            sheet.script.effects.push(effect);
            sheet.instructions.get_or_insert((sheet.abilities.len(), span)).1.end = span.end;
        }
        Ok(under(gate, abilities))
    }
}
