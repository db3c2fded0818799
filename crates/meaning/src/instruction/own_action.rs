//! The actions that a set defines, as instructions.

use super::{changes_of, objects_of};
use crate::action_text::choose_on_resolution;
use crate::amount::figure;
use crate::parameter::Arguments;
use crate::prelude::*;

impl<'a> Lowerer<'a> {
    /// "[Haunt 2] an enemy unit", "scry 2". `known` is the object, if other words than the clause's own have named it.
    pub(super) fn own_action(
        &mut self,
        clause: &mut Clause,
        verb: OwnAction,
        known: Option<Selector>,
    ) -> Lowered<Effect> {
        let (definition, words) = (self.usable(clause.verb.span, verb)?, clause.verb.span);
        let takes = definition.takes();
        let is_own = |adjunct: &Adjunct| adjunct.span == words && matches!(adjunct.kind, AdjunctKind::Number(_));
        let stated = clause.adjuncts.extract_if(.., |it| is_own(it)).next();
        let stated =
            stated.and_then(|it| if let AdjunctKind::Number(number) = it.kind { Some(figure(number)) } else { None });
        if stated.is_some() && !takes.number {
            return wrong_use(words, definition, "takes no number");
        }
        let arguments = take!(clause, AdjunctKind::CostArgument(cost) => cost);
        let cost = arguments.map(|cost| self.argument(cost.span, |this| this.cost(&cost))).transpose()?;
        let objects = match (verb.object, known) {
            (None, _) => None,
            (Some(_), Some(known)) => Some(known),
            (Some(_), None) if clause.object.is_none() => {
                return wrong_use(clause.span, definition, "needs to say what");
            }
            (Some(_), None) => Some(self.own_object(clause, takes.number, stated.is_some())?),
        };
        let amount = takes.number.then(|| self.own_number(clause, definition, stated)).transpose()?;
        if let Some(object) = &clause.object {
            return wrong_use(object.span, definition, "is not done to anything");
        }
        let effect = match take!(clause, AdjunctKind::EffectArgument(_)) {
            Some(Adjunct { span, kind: AdjunctKind::EffectArgument(sentences) }) => Some((span, sentences)),
            _ => None,
        };
        if takes.cost != cost.is_some() || takes.effect != effect.is_some() {
            let lack = if takes.cost && cost.is_none() { "needs a cost" } else { "needs text after it" };
            return wrong_use(clause.span, definition, lack);
        }
        let mut text = self.own_variables(words, definition.text.clone())?;
        let effect = effect.map(|(span, sentences)| self.effect_argument(span, sentences, objects.as_ref(), &text));
        Arguments { cost, effect: effect.transpose()? }.fill(&mut text.effect);
        Ok(Effect::Act { verb, objects, amount, text: Box::new(text) })
    }

    /// "It explores" is "explore it", and "I fight an enemy unit" is "fight an enemy unit".
    pub(super) fn own_action_of(&mut self, clause: &mut Clause, verb: OwnAction, subject: &Noun) -> Lowered<Effect> {
        let effect = match (verb.object, &clause.object) {
            _ if clause.mood.voice != Voice::Active => return unsupported(clause.span),
            (Some(_), None) => {
                let (things, number) = self.counted_things(subject, Need::of(verb.action()))?;
                self.focus_measures(clause, subject.span, &again(&things), number);
                self.own_action(clause, verb, Some(things))?
            }
            _ if self.things(subject, Need::OBJECT)? == Selector::This => self.own_action(clause, verb, None)?,
            _ => {
                let message = format!("only a player, or the card that has this text, can {}", verb.word());
                return fail(ProblemKind::WrongObject, subject.span, message);
            }
        };
        let effect = self.record(clause, effect)?;
        self.repeated(clause, effect)
    }

    fn usable(&self, span: Span, verb: OwnAction) -> Lowered<&'a ActionDefinition> {
        let Some(definition) = self.setting.vocabulary.action(verb) else {
            let message = format!("the action {} has errors of its own", verb.name);
            return Err(Box::new(
                Problem::new(ProblemKind::BrokenAction, span, message).help("mend its definition first"),
            ));
        };
        let users = Kinds::of_types(&definition.on);
        if definition.on.is_empty() || users.intersects(self.this()) {
            return Ok(definition);
        }
        let message =
            format!("only {} can {}, since its text speaks of the card that does", users.describe(), verb.word());
        Err(Box::new(
            Problem::new(ProblemKind::WrongCardType, span, message)
                .labelled(format!("this is on {}", self.this().describe())),
        ))
    }

    /// A "for each" or an "equal to" counts the objects, as it does for any verb, unless it goes with the number.
    fn own_object(&mut self, clause: &mut Clause, is_counted: bool, is_stated: bool) -> Lowered<Selector> {
        let determiner =
            clause.object_noun().and_then(Noun::phrase).filter(|it| it.owner.is_none()).map(|it| &it.determiner);
        let is_uncounted = matches!(determiner, Some(None | Some(Determiner::ANumberOf)));
        let is_indefinite =
            matches!(determiner, Some(Some(Determiner::A | Determiner::Another | Determiner::Quantity(_))));
        if let Some(each) = take!(clause, AdjunctKind::ForEach(_) if is_stated && is_indefinite) {
            let (start, phrase) =
                (quote(Span { start: clause.span.start, end: each.span.start - 1 }), quote(each.span));
            return ambiguous(
                each.span,
                &[format!("{phrase}, do this: {start}"), "... equal to the number of ...".to_owned()],
            );
        }
        let number = take!(clause, AdjunctKind::EqualTo(_) if is_counted && !is_uncounted);
        let objects = self.acted_on(clause)?;
        clause.adjuncts.extend(number);
        Ok(objects)
    }

    /// A number that is left out is 1, and a "for each" then repeats the action.
    fn own_number(
        &mut self,
        clause: &mut Clause,
        definition: &ActionDefinition,
        stated: Option<Amount>,
    ) -> Lowered<Amount> {
        let counts_cards =
            |node| matches!(node, Node::Selector(Selector::Top { count, .. }) if **count == Amount::Parameter);
        match clause.object.as_ref().filter(|_| stated.is_none()).map(|object| &object.kind) {
            None if stated.is_none() && !has!(clause, AdjunctKind::EqualTo(_)) => Ok(1.into()),
            None => self.scaled(stated, clause).map(|amount| crate::amount::bounded(amount, clause)),
            Some(TermKind::Limits(_)) => {
                let equal = clause.need_object()?;
                match <[_; 1]>::try_from(self.term_limits(Some(Stat::Might), &equal)?) {
                    Ok([(_, Comparison { relation: Relation::Exactly, amount })]) => Ok(amount),
                    _ => unsupported(equal.span),
                }
            }
            Some(TermKind::Noun(noun))
                if noun.bare_kinds() == Some(&[Kind::Card]) && definition.text.contains_node(counts_cards) =>
            {
                self.how_many(clause, Kind::Card)
            }
            Some(TermKind::Amount(_) | TermKind::Noun(Noun { kind: NounKind::Portion { .. }, .. })) => {
                self.stated_amount(clause)
            }
            Some(_) => Ok(1.into()),
        }
    }

    /// Gives the variables of an action's text places among the card's. Its `X` becomes the amount of the event.
    fn own_variables(&mut self, span: Span, mut text: ActionText) -> Lowered<ActionText> {
        let count = scope::writes(&text).iter().map(|var| var.0 + 1).max().unwrap_or(0);
        let places = (0..count).map(|_| self.var(span, Kinds::all())).collect::<Lowered<Vec<_>>>()?;
        scope::each_mut(&mut text, &mut |node| {
            if let NodeMut::Var(var) = node {
                **var = places[usize::from(var.0)];
            }
        });
        if crate::parameter::reads_number(&text) {
            let var = self.var(span, Kinds::all())?;
            text.binds.push(Binding { role: Role::Amount, var });
            scope::each_mut(&mut text, &mut |node| {
                if let NodeMut::Amount(amount @ Amount::Parameter) = node {
                    **amount = Amount::Bound { var };
                }
            });
        }
        Ok(text)
    }

    /// In the effect, "it" is first of all the one object that the text is being carried out for.
    fn effect_argument(
        &mut self,
        span: Span,
        sentences: Vec<Sentence>,
        objects: Option<&Selector>,
        text: &ActionText,
    ) -> Lowered<Effect> {
        let object = text.var(Role::Subject).zip(objects);
        if let Some((var, objects)) = object {
            self.discourse.set_range(var, &again(objects));
            self.focus(span, span, bound(var), Number::One);
        }
        let mut effect = self.argument(span, |this| this.script(sentences))?;
        choose_on_resolution(span, &mut effect)?;
        Ok(effect)
    }

    /// Words that are carried out inside the action's text. No later word can speak of them.
    fn argument<T: Walk>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        let change = |context: &mut crate::context::Context| {
            (context.stance, context.performer) = (Stance::Plain, Performer::You)
        };
        let lowered = self.within(change, lower)?;
        self.discourse.close(span);
        let takes_sides =
            |node| matches!(node, Node::Selector(Selector::You) | Node::Filter(Filter::Friendly | Filter::Enemy));
        if self.context.performer != Performer::You && lowered.contains_node(takes_sides) {
            return fail(
                ProblemKind::Ambiguous,
                span,
                "another player does this, so it is not clear whose side is meant",
            );
        }
        Ok(lowered)
    }
}

fn wrong_use<T>(span: Span, definition: &ActionDefinition, fault: &str) -> Lowered<T> {
    let (name, takes) = (definition.name(), definition.takes());
    let parts = [
        takes.number.then(|| " 2".to_owned()),
        Some("]".to_owned()),
        takes.cost.then(|| " [1]".to_owned()),
        takes.object.map(|object| format!(" a {}", object.noun())),
        takes.effect.then(|| "[>] Draw 1.".to_owned()),
    ];
    let example: String = parts.into_iter().flatten().collect();
    let problem = Problem::new(ProblemKind::KeywordParameter, span, format!("[{name}] {fault}"));
    Err(Box::new(problem.help(format!("for example: [{name}{example}"))))
}

/// Whether an action's text can send its object to another zone.
pub fn removes_its_object(text: &ActionText) -> bool {
    let object = text.var(Role::Subject).map(bound);
    let removes = |effect: &Effect| objects_of(effect) == object.as_ref() && changes_of(effect).contains(Changes::ZONE);
    object.is_some() && text.contains_node(|node| matches!(node, Node::Effect(effect) if removes(effect)))
}
