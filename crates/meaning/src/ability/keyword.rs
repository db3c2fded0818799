//! Keywords, and what they are short for.

use ast::{Argument, Keyword, KeywordUse};

use crate::amount::{figure, paying};
use crate::prelude::*;

/// What a keyword does to the ability after its arrow (135.2.e.7).
pub(super) enum Gate<'a> {
    Speed(Speed),
    Dependent(Condition),
    /// The ability is the keyword's effect.
    Effect(&'a KeywordDefinition),
}

fn wrong_parameter<T>(span: Span, message: String, example: &str) -> Lowered<T> {
    Err(Box::new(Problem::new(ProblemKind::KeywordParameter, span, message).help(format!("for example: {example}"))))
}

pub(super) fn misplaced_speed<T>(span: Span) -> Lowered<T> {
    fail(
        ProblemKind::KeywordParameter,
        span,
        format!("with an arrow, {} goes before an ability that has a cost and a colon", quote(span)),
    )
}

fn stated(keyword: &KeywordDefinition, value: Option<Amount>, expansion: Vec<Ability>) -> Ability {
    keyword.stated(value, expansion)
}

impl<'a> Lowerer<'a> {
    /// The definition of a keyword, if it can be on such an object with such a value.
    fn definition(
        &self,
        span: Span,
        Keyword { span: _, name, value }: Keyword,
        on: Kinds,
    ) -> Lowered<&'a KeywordDefinition> {
        let Some(keyword) = self.setting.vocabulary.keyword(name) else { return unsupported(span) };
        let allowed = Kinds::of_types(&keyword.on);
        let fits = keyword.on.is_empty()
            || allowed.intersects(on)
            || allowed.contains(Kinds::SPELL) && on.contains(Kinds::ABILITY);
        if !fits {
            let problem = Problem::new(
                ProblemKind::KeywordOnWrongType,
                span,
                format!("only {} can have [{name}]", allowed.describe()),
            );
            return Err(Box::new(problem.labelled(format!("this is on {}", on.describe()))));
        }
        if value.is_some() && keyword.parameter != Some(ParameterType::Number) {
            let cost = if keyword.parameter == Some(ParameterType::Cost) { " [2]" } else { "" };
            return wrong_parameter(span, format!("[{name}] takes no number"), &format!("[{name}]{cost}"));
        }
        Ok(keyword)
    }

    /// A keyword that stands by itself, once for each of its costs. `riders` are the sentences that go with it.
    pub fn keyword_use(
        &mut self,
        KeywordUse { span, keyword: words, costs, objects }: &KeywordUse,
        riders: &[Sentence],
    ) -> Lowered<Vec<Ability>> {
        let keyword = self.definition(
            *span,
            *words,
            self.this() | if self.discourse.may_be_unit { Kinds::UNIT } else { Kinds::empty() },
        )?;
        let is_unit = is(Selector::This, vec![of_type(CardType::Unit)]);
        self.discourse.may_be_unit |=
            keyword.expansion.contains_node(|it| matches!(it, Node::Condition(it) if *it == is_unit));
        self.discourse.is_hidden |= self.setting.vocabulary.rule_of(keyword.name) == Some(KeywordRule::Hidden);
        if costs.is_empty() {
            let ability = match objects {
                Some(objects) => self.with_objects(*span, keyword, self.setting.host, objects)?,
                None => self.plain_keyword(*span, keyword, words.value.map(figure))?,
            };
            self.note_showable(&ability);
            return riders.first().map_or(Ok(vec![ability]), |rider| unsupported(rider.span));
        }
        costs
            .iter()
            .map(|cost| self.with_cost(*span, keyword, self.setting.host, riders, |inner| inner.cost(cost)))
            .collect()
    }

    fn plain_keyword(&mut self, span: Span, keyword: &KeywordDefinition, value: Option<Amount>) -> Lowered<Ability> {
        let (name, is_dependent) =
            (keyword.name, self.setting.vocabulary.rule_of(keyword.name).is_some_and(KeywordRule::is_dependent));
        match keyword.parameter {
            Some(ParameterType::Cost) => {
                wrong_parameter(span, format!("[{name}] needs a cost"), &format!("[{name}] [1]"))
            }
            Some(ParameterType::Objects) => {
                wrong_parameter(span, format!("[{name}] needs to say what"), &format!("[{name}] a unit"))
            }
            parameter if is_dependent || parameter == Some(ParameterType::Effect) => {
                let number = if parameter == Some(ParameterType::Number) { " 3" } else { "" };
                wrong_parameter(span, format!("[{name}] needs text after it"), &format!("[{name}{number}][>] ..."))
            }
            Some(_) => Ok(stated(keyword, Some(value.unwrap_or(1.into())), keyword.expansion.clone())),
            None => Ok(stated(keyword, None, keyword.expansion.clone())),
        }
    }

    /// A keyword that something is given.
    pub fn keyword_gift(
        &mut self,
        span: Span,
        words: Keyword,
        argument: Option<&Argument>,
        clause: &mut Clause,
        to: Kinds,
    ) -> Lowered<Ability> {
        // The recipient's own words are checked against the keyword's types, so any will do here.
        let keyword = self.definition(span, words, Kinds::all())?;
        let host = Host::Card(if keyword.on.is_empty() { to } else { Kinds::of_types(&keyword.on) });
        let value = match (keyword.parameter, argument, words.value) {
            (Some(ParameterType::Number), Some(Argument::EqualTo(amount)), None) => Some(self.amount(amount)?),
            (Some(ParameterType::Number), None, None) if has!(clause, AdjunctKind::EqualTo(_)) => None,
            (Some(ParameterType::Number), None, value) => Some(value.map_or(1.into(), figure)),
            (Some(ParameterType::Cost), Some(Argument::Cost(cost)), _) => {
                return self.with_cost(span, keyword, host, &[], |inner| inner.cost(cost));
            }
            (Some(ParameterType::Cost), Some(Argument::EqualTo(cost)), _) => {
                return self.with_cost(span, keyword, host, &[], |inner| {
                    inner.focus(cost.span, words.span, Selector::This, Number::Either);
                    inner.cost_as_price(cost).map(paying)
                });
            }
            (Some(ParameterType::Effect), Some(Argument::Quote(lines)), _)
                if let [ast::Line { gates, body: ast::Body::Prose(sentences), .. }] = &lines[..]
                    && gates.is_empty() =>
            {
                return self.with_effect(span, keyword, host, sentences.clone());
            }
            (Some(ParameterType::Objects), Some(Argument::Objects(objects)), _) => {
                return self.with_objects(span, keyword, host, objects);
            }
            (_, None, _) => return self.plain_keyword(span, keyword, None),
            (_, Some(_), _) => return unsupported(span),
        };
        let value = self.scaled(value, clause)?;
        self.plain_keyword(span, keyword, Some(value))
    }

    /// Makes room for the variables of an expansion, and lets the words that go with the keyword speak of its choices.
    fn adopt(&mut self, span: Span, expansion: &Vec<Ability>) -> Lowered<()> {
        for _ in 0..scope::writes(expansion).iter().map(|var| var.0 + 1).max().unwrap_or(0) {
            self.var(span, Kinds::all())?;
        }
        scope::each(expansion, &mut |node| {
            if let Node::Choice(choice) = node {
                self.discourse.set_range(choice.var, &Selector::Chosen { choice: Box::new(choice.clone()) });
                self.mention(
                    Span { start: span.start, end: span.start + 1 },
                    bound(choice.var),
                    Number::One,
                    Salience::Weak,
                );
            }
        });
        Ok(())
    }

    fn with_cost(
        &mut self,
        span: Span,
        keyword: &KeywordDefinition,
        host: Host,
        riders: &[Sentence],
        cost: impl FnOnce(&mut Self) -> Lowered<Cost>,
    ) -> Lowered<Ability> {
        if keyword.parameter != Some(ParameterType::Cost) {
            return wrong_parameter(span, format!("[{}] takes no cost", keyword.name), &format!("[{}]", keyword.name));
        }
        let expansion = self.apart(span, host, |inner| {
            let mut expansion = keyword.expansion.clone();
            inner.adopt(span, &expansion)?;
            fill_cost(&mut expansion, &cost(inner)?);
            for rider in riders {
                let [Ability::Activated { activation }] = &mut expansion[..] else { return unsupported(rider.span) };
                inner.rider(rider.clone(), activation)?;
            }
            Ok(expansion)
        })?;
        Ok(stated(keyword, None, expansion))
    }

    fn with_objects(
        &mut self,
        span: Span,
        keyword: &KeywordDefinition,
        host: Host,
        objects: &Noun,
    ) -> Lowered<Ability> {
        let expansion = self.apart(span, host, |inner| {
            let mut expansion = keyword.expansion.clone();
            inner.adopt(span, &expansion)?;
            let choice = inner.showable(objects)?;
            scope::each_mut(&mut expansion, &mut |node| {
                if let NodeMut::Rule(Rule::ShowOff { what: what @ None }) = node {
                    *what = Some(Box::new(choice.clone()));
                }
            });
            Ok(expansion)
        })?;
        Ok(stated(keyword, None, expansion))
    }

    pub(super) fn keyword_with_effect(
        &mut self,
        span: Span,
        keyword: &KeywordDefinition,
        sentences: Vec<Sentence>,
    ) -> Lowered<Ability> {
        self.with_effect(span, keyword, self.setting.host, sentences)
    }

    /// A keyword with its effect written in. As the whole effect of a trigger, that fills the trigger's slots (383.3).
    fn with_effect(
        &mut self,
        span: Span,
        keyword: &KeywordDefinition,
        host: Host,
        sentences: Vec<Sentence>,
    ) -> Lowered<Ability> {
        let expansion = self.apart(span, host, |inner| {
            let mut expansion = keyword.expansion.clone();
            inner.adopt(span, &expansion)?;
            if let [Ability::Triggered { trigger }] = &mut expansion[..]
                && trigger.effect == Effect::Parameter
                && trigger.may.is_none()
                && trigger.cost.is_none()
            {
                inner.discourse.awaited.clone_from(&trigger.events);
                inner.fill_trigger(trigger, sentences)?;
                return Ok(expansion);
            }
            let filling = inner.in_stance(Stance::Target, |inner| inner.script(sentences))?;
            scope::each_mut(&mut expansion, &mut |node| {
                if let NodeMut::Effect(effect @ Effect::Parameter) = node {
                    **effect = Effect::Sequence { effects: vec![filling.clone()] };
                }
            });
            Ok(expansion)
        })?;
        Ok(stated(keyword, None, expansion))
    }

    pub(super) fn gate(&mut self, words: Keyword) -> Lowered<Gate<'a>> {
        let Keyword { span, name, value } = words;
        let rule = self.setting.vocabulary.rule_of(name);
        let keyword = self.definition(
            span,
            words,
            if matches!(rule, Some(KeywordRule::Action | KeywordRule::Reaction)) { Kinds::all() } else { self.this() },
        )?;
        let (value, means) = match (rule, value) {
            _ if keyword.parameter == Some(ParameterType::Effect) => return Ok(Gate::Effect(keyword)),
            (Some(KeywordRule::Action), _) => return Ok(Gate::Speed(Speed::Action)),
            (Some(KeywordRule::Reaction), _) => return Ok(Gate::Speed(Speed::Reaction)),
            // 812.1.c
            (Some(KeywordRule::Legion), _) => {
                let another = all(Range::Anywhere, vec![Filter::Card, except(Selector::This)]);
                (None, happened(EventPattern { by: Some(Players::YOU), ..event_on(Action::Play, another) }))
            }
            // 824.1.c
            (Some(KeywordRule::Level), Some(Figure::Literal(level))) => {
                (Some(level), is(Selector::You, vec![Filter::Stat { stat: Stat::Xp, is: Comparison::at_least(level) }]))
            }
            (Some(KeywordRule::Level), _) => {
                return wrong_parameter(span, format!("[{name}] needs a number of XP"), &format!("[{name} 3][>] ..."));
            }
            // 828.1.c
            (Some(KeywordRule::Empowered), _) => (None, is(Selector::This, vec![status(Status::Empowered)])),
            _ => {
                return wrong_parameter(
                    span,
                    format!("[{name}] takes no text after it"),
                    &format!("[{name}] on a line of its own"),
                );
            }
        };
        Ok(Gate::Dependent(Condition::Keyword { name, value, means: Box::new(means) }))
    }
}

/// Gives a timing to keywords that stand for activated abilities (818.1.c.5, 827.1.c.4).
pub(super) fn hasten(mut keywords: Vec<Ability>, speed: Option<(Speed, Span)>) -> Lowered<Vec<Ability>> {
    let Some((speed, span)) = speed else { return Ok(keywords) };
    for keyword in &mut keywords {
        let Ability::Keyword { expansion, .. } = keyword else { return misplaced_speed(span) };
        let [Ability::Activated { activation }] = &mut expansion[..] else { return misplaced_speed(span) };
        activation.speed = Some(speed);
    }
    Ok(keywords)
}

/// Puts a cost's steps wherever a cost has the parameter among its own.
fn fill_cost(expansion: &mut Vec<Ability>, filling: &Cost) {
    use rift_ir::{Pricing, Rule};
    let fill = |cost: &mut Cost| {
        let steps = std::mem::take(&mut cost.steps).into_iter();
        cost.steps =
            steps.flat_map(|step| if step == Effect::Parameter { filling.steps.clone() } else { vec![step] }).collect();
    };
    let fill_terms = |terms: &mut Terms| {
        if let Some(Pricing::For { cost }) = &mut terms.pricing {
            fill(cost);
        }
    };
    scope::each_mut(expansion, &mut |node| match node {
        NodeMut::Ability(Ability::Activated { activation }) => fill(&mut activation.cost),
        NodeMut::Ability(Ability::Triggered { trigger }) | NodeMut::Effect(Effect::Reflexive { trigger }) => {
            trigger.cost.iter_mut().for_each(fill)
        }
        NodeMut::Ability(Ability::Replacement { replacement }) => replacement.cost.iter_mut().for_each(fill),
        NodeMut::Rule(Rule::Toll { cost, .. } | Rule::AdditionalCost { cost, .. } | Rule::Repeat { cost })
        | NodeMut::Effect(Effect::Costed { cost, .. } | Effect::Unless { cost, .. }) => fill(cost),
        NodeMut::Rule(Rule::Permit { terms, .. }) | NodeMut::Effect(Effect::Play { terms, .. }) => fill_terms(terms),
        NodeMut::Effect(effect @ Effect::Parameter) => **effect = Effect::Sequence { effects: filling.steps.clone() },
        _ => {}
    });
}
