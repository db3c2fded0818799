//! Keywords, and what they are short for.

use rift_ir1::{
    Ability, Action, Amount, Condition, Cost, Effect, EventPattern, Filter, KeywordDefinition, NodeMut, ParameterType,
    Range, Relation, Selector, Speed, Stat, Status, Terms,
};
use rift_syntax::text::{Figure, Node, Rule, Value};

use super::amount::amount_of;
use super::clause::Clause;
use super::cost::{paying, symbols};
use super::description::name_of;
use super::sentence::Sentence;
use super::{Host, Lowered, Lowerer, Rank, Stance, part, unsupported};
use crate::text::build::*;
use crate::text::discourse::Number;
use crate::text::sort::{Holds, Kinds};
use crate::text::{Problem, ProblemKind, scope};

/// What a keyword does to the ability after its arrow (135.2.e.7).
pub(super) enum Gate<'a> {
    Speed(Speed),
    Dependent(Condition),
    /// The ability is the keyword's effect.
    Effect(&'a KeywordDefinition),
}

fn written_value(keyword: Node<'_>) -> Option<Figure> {
    if let Value::Keyword(_, value) = keyword.token().value { value } else { None }
}

fn wrong_parameter<T>(words: Node<'_>, message: String, example: String) -> Lowered<T> {
    Err(Box::new(
        Problem::new(ProblemKind::KeywordParameter, words.span(), message).help(format!("for example: {example}")),
    ))
}

fn is_dependent(keyword: &KeywordDefinition) -> bool {
    keyword.expansion.is_empty() && matches!(keyword.name.as_str(), "Legion" | "Level" | "Empowered")
}

fn stated(keyword: &KeywordDefinition, value: Option<Amount>, expansion: Vec<Ability>) -> Ability {
    Ability::Keyword { name: keyword.name, value, instances: keyword.instances, expansion }
}

impl<'a> Lowerer<'a> {
    /// The definition of the keyword that starts these words, if it can be on such an object with such a value.
    fn definition(&self, words: Node<'_>, on: Kinds) -> Lowered<&'a KeywordDefinition> {
        let name = name_of(words)?;
        let Some(keyword) = self.names.vocabulary.old_keyword(name) else { return unsupported(words) };
        let allowed = Kinds::of_types(&keyword.on);
        let fits = keyword.on.is_empty()
            || allowed.intersects(on)
            || allowed.contains(Kinds::SPELL) && on.contains(Kinds::ABILITY);
        if !fits {
            let problem = Problem::new(
                ProblemKind::KeywordOnWrongType,
                words.span(),
                format!("only {} can have [{name}]", allowed.describe()),
            );
            return Err(Box::new(problem.labelled(format!("this is on {}", on.describe()))));
        }
        if written_value(words).is_some() && keyword.parameter != Some(ParameterType::Number) {
            let example = if keyword.parameter == Some(ParameterType::Cost) {
                format!("[{name}] [2]")
            } else {
                format!("[{name}]")
            };
            return wrong_parameter(words, format!("[{name}] takes no number"), example);
        }
        Ok(keyword)
    }

    /// A keyword that stands by itself, once for each of its costs. `riders` are the sentences that go with it.
    pub(super) fn keyword_use(&mut self, words: Node<'_>, riders: Option<Node<'_>>) -> Lowered<Vec<Ability>> {
        let keyword = self.definition(words, self.this())?;
        self.is_hidden |= keyword.name.as_str() == "Hidden";
        if !words.has(Rule::cost) {
            let ability = self.plain_keyword(words, keyword, written_value(words).map(amount_of))?;
            return riders.map_or(Ok(vec![ability]), unsupported);
        }
        let host = self.host;
        words.all(Rule::cost).map(|cost| self.costed(words, keyword, host, riders, |inner| inner.cost(cost))).collect()
    }

    fn plain_keyword(
        &mut self,
        words: Node<'_>,
        keyword: &KeywordDefinition,
        value: Option<Amount>,
    ) -> Lowered<Ability> {
        let name = keyword.name;
        match keyword.parameter {
            Some(ParameterType::Cost) => {
                wrong_parameter(words, format!("[{name}] needs a cost"), format!("[{name}] [1]"))
            }
            _ if is_dependent(keyword) || keyword.parameter == Some(ParameterType::Effect) => {
                let number = if keyword.parameter == Some(ParameterType::Number) { " 3" } else { "" };
                wrong_parameter(words, format!("[{name}] needs text after it"), format!("[{name}{number}][>] ..."))
            }
            Some(_) => Ok(stated(keyword, Some(value.unwrap_or(1.into())), keyword.expansion.clone())),
            None => Ok(stated(keyword, None, keyword.expansion.clone())),
        }
    }

    /// A keyword that something is given.
    pub(super) fn keyword_gift(&mut self, gift: Node<'_>, clause: &mut Clause<'_>, to: Kinds) -> Lowered<Ability> {
        // The recipient's own words are checked against the keyword's types, so any will do here.
        let keyword = self.definition(gift, Kinds::all())?;
        let host = Host::Card(if keyword.on.is_empty() { to } else { Kinds::of_types(&keyword.on) });
        let equal_to = gift.child(Rule::equal_to);
        match (keyword.parameter, gift.children().nth(1)) {
            (Some(ParameterType::Number), _)
                if !gift.has(Rule::quote) && (equal_to.is_none() || written_value(gift).is_none()) =>
            {
                let value = match equal_to {
                    Some(amount) => Some(self.amount(amount)?),
                    None if clause.has(Rule::equal_to) && written_value(gift).is_none() => None,
                    None => Some(written_value(gift).map_or(1.into(), amount_of)),
                };
                let value = self.scaled(value, clause)?;
                self.plain_keyword(gift, keyword, Some(value))
            }
            (Some(ParameterType::Cost), Some(cost)) if gift.children().count() == 2 => {
                self.costed(gift, keyword, host, None, |inner| match cost.rule() {
                    Rule::price => Ok(paying(symbols(cost)?)),
                    Rule::cost => inner.cost(cost),
                    _ => {
                        inner.mention_in(cost.span(), gift.first().span(), Selector::This, Number::Either);
                        Ok(paying(inner.cost_as_price(part(cost.first(), Rule::stat_of)?)?))
                    }
                })
            }
            (_, None) => self.plain_keyword(gift, keyword, None),
            (_, Some(extra)) => unsupported(extra),
        }
    }

    /// Makes room for the variables of an expansion, and lets the words that go with the keyword speak of its choices.
    fn adopt(&mut self, words: Node<'_>, expansion: &Vec<Ability>) -> Lowered<()> {
        for _ in 0..scope::writes(expansion).iter().map(|var| var.0 + 1).max().unwrap_or(0) {
            self.var(words, Holds::Kinds(Kinds::all()))?;
        }
        scope::each(expansion, &mut |node| {
            if let rift_ir1::Node::Choice(choice) = node {
                self.discourse.sorts.ranges[usize::from(choice.var.0)] =
                    Holds::Like(Selector::All { query: choice.query.clone() });
                self.mention(words.token().span.clone(), bound(choice.var), Number::One, Rank::Weak);
            }
        });
        Ok(())
    }

    fn costed(
        &mut self,
        words: Node<'_>,
        keyword: &KeywordDefinition,
        host: Host,
        riders: Option<Node<'_>>,
        cost: impl FnOnce(&mut Self) -> Lowered<Cost>,
    ) -> Lowered<Ability> {
        let expansion = self.apart(words, host, |inner| {
            let mut expansion = keyword.expansion.clone();
            inner.adopt(words, &expansion)?;
            let cost = cost(inner)?;
            fill_cost(&mut expansion, &cost);
            if let Some(riders) = riders {
                let [Ability::Activated { activation }] = &mut expansion[..] else { return unsupported(riders) };
                Sentence::all(riders)?.into_iter().try_for_each(|rider| inner.rider(rider, activation))?;
            }
            Ok(expansion)
        })?;
        Ok(stated(keyword, None, expansion))
    }

    /// A keyword with its effect written in. As the whole effect of a trigger, that fills the trigger's slots (383.3).
    pub(super) fn keyword_with_effect(
        &mut self,
        words: Node<'_>,
        keyword: &KeywordDefinition,
        effect: Node<'_>,
    ) -> Lowered<Ability> {
        let expansion = self.apart(words, self.host, |inner| {
            let mut expansion = keyword.expansion.clone();
            inner.adopt(words, &expansion)?;
            let sentences = Sentence::all(effect)?;
            if let [Ability::Triggered { trigger }] = &mut expansion[..]
                && trigger.effect == Effect::Parameter
                && trigger.may.is_none()
                && trigger.cost.is_none()
            {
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

    pub(super) fn gate(&mut self, words: Node<'_>) -> Lowered<Gate<'a>> {
        let name = name_of(words)?;
        let keyword = self.definition(
            words,
            if matches!(name.as_str(), "Action" | "Reaction") { Kinds::all() } else { self.this() },
        )?;
        let mut value = None;
        let means = match (name.as_str(), written_value(words)) {
            _ if keyword.parameter == Some(ParameterType::Effect) => return Ok(Gate::Effect(keyword)),
            ("Action", _) => return Ok(Gate::Speed(Speed::Action)),
            ("Reaction", _) => return Ok(Gate::Speed(Speed::Reaction)),
            // 812.1.c
            ("Legion", _) => {
                let another = all(Range::Anywhere, vec![Filter::Card, except(Selector::This)]);
                happened(EventPattern { by: Some(Selector::You), ..event_on(Action::Play, another) })
            }
            // 824.1.c
            ("Level", Some(Figure::Literal(level))) => {
                value = Some(level);
                is(Selector::You, vec![Filter::Stat { stat: Stat::Xp, is: comparison(Relation::AtLeast, level) }])
            }
            ("Level", _) => {
                return wrong_parameter(words, "[Level] needs a number of XP".into(), "[Level 3][>] ...".into());
            }
            // 828.1.c
            ("Empowered", _) => is(Selector::This, vec![status(Status::Empowered)]),
            _ => {
                return wrong_parameter(
                    words,
                    format!("[{name}] takes no text after it"),
                    format!("[{name}] on a line of its own"),
                );
            }
        };
        Ok(Gate::Dependent(Condition::Keyword { name, value, means: Box::new(means) }))
    }
}

/// Puts a cost's steps wherever a cost has the parameter among its own.
fn fill_cost(expansion: &mut Vec<Ability>, filling: &Cost) {
    use rift_ir1::{Pricing, Rule};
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
        | NodeMut::Effect(Effect::Bargain { cost, .. }) => fill(cost),
        NodeMut::Rule(Rule::Permit { terms, .. }) | NodeMut::Effect(Effect::Play { terms, .. }) => fill_terms(terms),
        NodeMut::Effect(effect @ Effect::Parameter) => **effect = Effect::Sequence { effects: filling.steps.clone() },
        _ => {}
    });
}
