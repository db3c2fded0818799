//! The lines of a card, as abilities.

use std::collections::VecDeque;

use rift_ir1::{Ability, Activation, Condition, Selector, Speed, Zone};
use rift_syntax::text::{Node, Rule};

use super::clause::Clause;
use super::keyword::Gate;
use super::script::Script;
use super::sentence::{Joiner, Sentence};
use super::statement::is_statement;
use super::{Lowered, Lowerer, Stance, Verb, fail, unsupported};
use crate::text::build::*;
use crate::text::discourse::Number;
use crate::text::sort::Kinds;
use crate::text::{Problem, ProblemKind, Span, unreadable};

/// What the lines so far have come to.
#[derive(Default)]
struct Sheet {
    abilities: Vec<(Ability, Span)>,
    /// A spell's instructions, which are one ability however many lines they take.
    script: Script,
    /// Where that ability stands among the others, and its words.
    instructions: Option<(usize, Span)>,
}

impl Lowerer<'_> {
    /// The abilities in a part of the source, and what is wrong with the lines that gave none.
    pub(super) fn lines(&mut self, part: Span) -> (Vec<(Ability, Span)>, Vec<Problem>) {
        let (mut sheet, mut problems) = (Sheet::default(), Vec::new());
        for line in rift_syntax::text::parse(self.source, part, &self.names) {
            let tree = match line {
                Ok(tree) => tree,
                Err(errors) => {
                    problems.extend(errors.into_iter().map(|error| unreadable::problem(error, self.source)));
                    continue;
                }
            };
            let (line, instructed) = (tree.root(), sheet.script.effects.len());
            (self.zone, self.ambient, self.performer, self.stance) = (None, None, None, Stance::Test);
            match self.ability(line.first(), Vec::new(), &mut sheet) {
                Ok(abilities) => sheet.abilities.extend(abilities.into_iter().map(|ability| (ability, line.span()))),
                Err(problem) => {
                    self.discourse.anaphors.retain(|anaphor| !line.span().contains(&anaphor.words.start));
                    problems.push(*problem);
                }
            }
            if sheet.script.effects.len() > instructed
                || sheet.instructions.is_some() && line.mentions("instead") && !line.mentions("cost")
            {
                sheet.instructions.get_or_insert((sheet.abilities.len(), line.span())).1.end = line.span().end;
            } else if self.this() != Kinds::SPELL || line.find(Rule::extra_cost).is_none() {
                self.discourse.close(&line.span());
            }
        }
        if let Some((index, words)) = sheet.instructions {
            sheet.abilities.insert(index, (Ability::Instructions { effect: sequence(sheet.script.effects) }, words));
        }
        (sheet.abilities, problems)
    }

    /// An ability, under the keywords whose arrows stand before it.
    fn ability<'t>(&mut self, node: Node<'t>, mut gates: Vec<Node<'t>>, sheet: &mut Sheet) -> Lowered<Vec<Ability>> {
        gates.extend(node.all(Rule::gate).flat_map(Node::children));
        if node.is(Rule::gated) {
            return self.ability(node.last(), gates, sheet);
        }
        let (mut speed, mut conditions, mut wrapper) = (None, Vec::new(), None);
        for words in gates {
            match self.gate(words)? {
                Gate::Speed(stated) if node.is(Rule::activated) || node.is(Rule::keywords) => {
                    speed = Some((stated, words))
                }
                Gate::Dependent(condition) => conditions.push(condition),
                Gate::Effect(keyword) if node.is(Rule::sentences) && wrapper.is_none() => {
                    wrapper = Some((words, keyword))
                }
                Gate::Speed(_) => return misplaced_speed(words),
                Gate::Effect(_) => return unsupported(words),
            }
        }
        let gate = provided(conditions);
        let abilities = match (node.rule(), wrapper) {
            (_, Some((words, keyword))) => vec![self.keyword_with_effect(words, keyword, node)?],
            (Rule::keywords, _) => hasten(self.keywords(node)?, speed)?,
            (Rule::activated, _) => vec![self.activated(node, speed.map(|(speed, _)| speed))?],
            _ => return self.prose(Sentence::all(node)?.into(), gate, sheet),
        };
        Ok(under(gate, abilities))
    }

    fn keywords(&mut self, node: Node<'_>) -> Lowered<Vec<Ability>> {
        let last = node.all(Rule::keyword_use).last();
        let mut abilities = Vec::new();
        for words in node.all(Rule::keyword_use) {
            abilities.extend(self.keyword_use(words, node.child(Rule::sentences).filter(|_| Some(words) == last))?);
        }
        Ok(abilities)
    }

    fn activated(&mut self, node: Node<'_>, speed: Option<Speed>) -> Lowered<Ability> {
        let cost = self.cost(node.first())?;
        let (riders, sentences): (Vec<_>, Vec<_>) = Sentence::all(node.last())?.into_iter().partition(is_rider);
        if sentences.is_empty() {
            return fail(ProblemKind::Unfinished, node, "this ability has a cost and no effect");
        }
        let effect = self.in_stance(Stance::Target, |this| this.script(sentences))?;
        let mut activation =
            Activation { speed, cost, effect, condition: None, per_turn: None, riders: Vec::new(), zone: None };
        riders.into_iter().try_for_each(|rider| self.rider(rider, &mut activation))?;
        activation.zone = self.zone.take();
        if self.this() == Kinds::SPELL && activation.zone.is_none() {
            return fail(
                ProblemKind::WrongCardType,
                node.first(),
                "a spell is never on the board, so it cannot use an ability there",
            );
        }
        Ok(Ability::Activated { activation: Box::new(activation) })
    }

    /// A sentence about an activated ability: when it can be used, or what it costs.
    pub(super) fn rider(&mut self, mut sentence: Sentence<'_>, activation: &mut Activation) -> Lowered<()> {
        let Some(usage) = sentence.block.filter(|block| block.is(Rule::usage)) else {
            if !is_rider(&sentence) {
                return unsupported(sentence.node);
            }
            activation.riders.extend(self.in_stance(Stance::Test, |this| this.conditional(&mut sentence))?);
            return Ok(());
        };
        let mut conditions: Vec<_> = activation.condition.take().into_iter().collect();
        for limit in usage.children() {
            match limit.rule() {
                Rule::frequency => activation.per_turn = Some(self.per_turn(limit)?),
                _ => conditions.push(self.limit(limit)?),
            }
        }
        activation.condition = provided(conditions);
        Ok(())
    }

    /// Sentences with no cost before them.
    fn prose(
        &mut self,
        mut sentences: VecDeque<Sentence<'_>>,
        gate: Option<Condition>,
        sheet: &mut Sheet,
    ) -> Lowered<Vec<Ability>> {
        let mut abilities = Vec::new();
        let mut displaces = None;
        while let Some(mut sentence) = sentences.pop_front() {
            if sentence.node.find(Rule::extra_cost).is_some() {
                abilities.extend(self.additional_cost(sentence, &mut sentences)?);
            } else if self.is_instruction(&sentence, sheet) {
                sentences.push_front(sentence);
                let gate = gate.clone();
                self.in_stance(Stance::Target, |this| {
                    this.extend(&mut sheet.script, std::mem::take(&mut sentences), gate)
                })?;
            } else if let Some(event) = sentence.leads.iter().position(|lead| is_event(*lead)) {
                let outer: Vec<_> = sentence.leads.extract_if(..event, |lead| !lead.is(Rule::frequency)).collect();
                let conditions = outer.into_iter().map(|lead| self.standing_condition(lead)).collect::<Lowered<_>>()?;
                sentences.push_front(sentence);
                // What a card chose as it arrived can be spoken of by its other abilities, on this line or a later one.
                let is_arrival = sentences[0].leads[0].mentions("play")
                    && sentences[0].leads[0].last_token().span.end
                        == sentences[0].leads[0].find(Rule::me).map_or(0, |me| me.span().end);
                let is_lasting = sentences[0].opens_with(Rule::as_clause);
                let own = 1 + sentences.iter().skip(1).take_while(|next| !is_about_choice(next)).count();
                let words = sentences[0].node.span().start..sentences[own - 1].node.span().end;
                let start = self.discourse.deeds.len();
                abilities.extend(under(provided(conditions), vec![self.reactive(sentences.drain(..own).collect())?]));
                self.discourse.deeds[start..].iter_mut().for_each(|deed| {
                    deed.item.lasting =
                        is_lasting || deed.item.verb == Verb::Name || is_arrival && deed.item.verb == Verb::Choose
                });
                if !sentences.is_empty() {
                    self.discourse.close(&words);
                }
            } else if let Some(instead) = sentence.instead.take() {
                displaces = Some(instead);
                let usual = abilities.pop().or_else(|| sheet.abilities.pop().map(|(ability, _)| ability));
                abilities.push(self.displacing(sentence, usual, gate.clone(), instead)?);
            } else {
                let mut stated = self.conditional(&mut sentence)?;
                if let Some(next) = sentences.pop_front_if(|next| afterwards(next).is_some()) {
                    self.permit_then(&mut stated, &next)?;
                }
                abilities.extend(stated);
            }
            self.end_sentence()?;
        }
        Ok(if displaces.is_some() || abilities.is_empty() { abilities } else { under(gate, abilities) })
    }

    /// On a spell, whatever is not about playing the card, nor a trigger that works from another zone.
    fn is_instruction(&self, sentence: &Sentence<'_>, sheet: &Sheet) -> bool {
        if self.this() != Kinds::SPELL {
            return false;
        }
        let is_me = |noun: Node<'_>| matches!(noun.word(), "this" | "i" | "me" | "my") && !noun.is(Rule::duration);
        if let Some(lead) = sentence.leads.iter().find(|lead| is_event(**lead)) {
            let is_timed =
                sentence.leads.iter().any(|lead| lead.find(Rule::duration).is_some() || lead.mentions("next"))
                    || lead.first().is(Rule::moment) && lead.mentions("end") && !lead.mentions("your");
            let is_about_me = sentence.node.find(Rule::me).is_some()
                || sentence.node.mentions("this") && sentence.node.find(Rule::duration).is_none();
            return is_timed || !is_about_me;
        }
        let Some(clause) = sentence.steps.first().map(|step| &step.clause) else {
            return !sentence.block_is(Rule::copies);
        };
        let is_first = sheet.script.effects.is_empty()
            || sentence.follows_deed().is_none()
                && sentence.node.span().start
                    == self.source[..sentence.node.span().start].rfind('\n').map_or(0, |newline| newline + 1);
        let about_me = clause.subject.is_some_and(is_me)
            || clause.object.is_some_and(is_me) && clause.subject.is_none_or(|subject| subject.is(Rule::you));
        let pays_to = sentence.steps.last().is_some_and(|last| {
            last.joiner == Joiner::To
                && matches!(last.clause.verb, Verb::Repeat | Verb::Play)
                && last.clause.object.is_some_and(is_me)
        });
        let is_static = match clause.verb {
            Verb::Ignore if clause.has(Rule::while_doing) => {
                clause.node.mentions("this") && !clause.has(Rule::duration)
            }
            Verb::Cost | Verb::Reduce | Verb::Increase | Verb::Ignore => about_me,
            Verb::Play => about_me && is_first,
            Verb::Have | Verb::Gain | Verb::Counter | Verb::Choose => clause.subject.is_some_and(is_me),
            Verb::Deal => about_me && is_statement(clause) && sentence.follows_deed().is_none(),
            _ => pays_to,
        };
        !is_static
    }

    /// A sentence in which "it" is the card that is being given the sentence.
    pub(super) fn about_itself(&mut self, mut sentence: Sentence<'_>) -> Lowered<Vec<Ability>> {
        let words = sentence.node.span();
        let itself = self.var_like(sentence.node, &Selector::This)?;
        self.mention_in(words.clone(), words, bound(itself), Number::One);
        let abilities = if sentence.leads.iter().any(|lead| is_event(*lead)) {
            vec![self.reaction(vec![sentence])?.0]
        } else {
            self.conditional(&mut sentence)?
        };
        self.discourse.aliases.push((itself, Selector::This));
        Ok(abilities)
    }
}

/// Abilities that are active only under a condition, if there is one.
pub(super) fn under(condition: Option<Condition>, abilities: Vec<Ability>) -> Vec<Ability> {
    match condition {
        Some(condition) => vec![provided_that(condition, abilities)],
        None => abilities,
    }
}

/// Whether an opening phrase names an event to trigger on or to replace.
fn is_event(lead: Node<'_>) -> bool {
    matches!(lead.rule(), Rule::occasions | Rule::moment | Rule::as_clause)
        || lead.is(Rule::if_clause) && (lead.mentions("would") || lead.find(Rule::stretch).is_some())
}

/// Whether a sentence says what is so, with no end, of the things that fit an earlier choice: "Cards with that name
/// cost [1] more".
fn is_about_choice(sentence: &Sentence<'_>) -> bool {
    let Some(clause) = sentence.steps.first().map(|step| &step.clause) else { return false };
    let looks_back = sentence.node.find(Rule::named_word).is_some() || sentence.node.mentions("chosen");
    let is_general = clause.subject.is_some_and(|subject| {
        subject
            .children()
            .any(|head| matches!(head.rule(), Rule::kind | Rule::player_word) && head.last_token().inflected)
    });
    looks_back
        && is_general
        && is_statement(clause)
        && sentence.leads.is_empty()
        && sentence.node.find(Rule::duration).is_none()
        && sentence.node.find(Rule::past_turn).is_none()
}

/// Whether a sentence is about its activated ability, rather than part of the effect.
fn is_rider(sentence: &Sentence<'_>) -> bool {
    let is_this_ability = |noun: Node<'_>| noun.word() == "this" && noun.mentions("ability");
    let about_cost = |clause: &Clause<'_>| {
        matches!(clause.verb, Verb::Cost | Verb::Reduce | Verb::Increase | Verb::Have)
            && clause.subject.or(clause.object).is_some_and(is_this_ability)
    };
    sentence
        .block
        .is_some_and(|block| block.is(Rule::usage) && !block.has(Rule::spent_on) && !block.has(Rule::used_resource))
        || sentence.steps.first().is_some_and(|step| about_cost(&step.clause))
}

/// Where "Then banish it" or "Then recycle it" sends a spell that a permission let be played.
pub(super) fn afterwards(sentence: &Sentence<'_>) -> Option<Zone> {
    let clause = sentence.lone_clause().filter(|clause| sentence.node.word() == "then" && clause.rest.is_empty())?;
    clause.object.filter(|object| matches!(object.rule(), Rule::me | Rule::pronoun))?;
    match clause.verb {
        Verb::Banish => Some(Zone::Banishment),
        Verb::Recycle => Some(Zone::Deck),
        _ => None,
    }
}

/// Gives a timing to keywords that stand for activated abilities (818.1.c.5, 827.1.c.4).
fn hasten(mut keywords: Vec<Ability>, speed: Option<(Speed, Node<'_>)>) -> Lowered<Vec<Ability>> {
    let Some((speed, words)) = speed else { return Ok(keywords) };
    for keyword in &mut keywords {
        let Ability::Keyword { expansion, .. } = keyword else { return misplaced_speed(words) };
        let [Ability::Activated { activation }] = &mut expansion[..] else { return misplaced_speed(words) };
        activation.speed = Some(speed);
    }
    Ok(keywords)
}

fn misplaced_speed<T>(words: Node<'_>) -> Lowered<T> {
    let message = format!("with an arrow, {} goes before an ability that has a cost and a colon", words.text());
    fail(ProblemKind::KeywordParameter, words, message)
}
