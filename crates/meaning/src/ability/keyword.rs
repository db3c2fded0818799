//! Keywords, and what they are short for.

use ast::{Argument, Keyword, KeywordUse};

use crate::amount::{figure, paying};
use crate::parameter::Arguments;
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

/// What a card writes after a keyword.
#[derive(Default)]
struct Written<'w> {
    value: Option<Amount>,
    cost: Option<WrittenCost<'w>>,
    effect: Option<Vec<Sentence>>,
    /// The sentences about its ability.
    riders: &'w [Sentence],
}

#[derive(Clone, Copy)]
enum WrittenCost<'w> {
    Steps(&'w ast::Cost),
    /// "Equal to its cost", and the keyword's own words.
    EqualTo(&'w ast::Amount, Span),
}

/// How a card has to write a keyword.
fn example(keyword: &KeywordDefinition) -> String {
    let (name, takes) = (keyword.name, keyword.takes());
    let has_text = takes.effect || keyword.rule.is_some_and(KeywordRule::is_dependent);
    let parts =
        [(takes.number, " 3"), (true, "]"), (takes.cost, " [1]"), (takes.objects, " a unit"), (has_text, "[>] ...")];
    parts.into_iter().filter(|(is_had, _)| *is_had).fold(format!("[{name}"), |text, (_, part)| text + part)
}

impl<'a> Lowerer<'a> {
    /// The definition of a keyword, if it can be on such an object with such a value.
    fn definition(
        &self,
        span: Span,
        Keyword { span: _, name, value }: Keyword,
        on: Kinds,
    ) -> Lowered<&'a KeywordDefinition> {
        let Some(keyword) = self.setting.vocabulary.keyword(name) else {
            return fail(ProblemKind::UnknownKeyword, span, format!("[{name}] is not defined yet"));
        };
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
        if value.is_some() && !keyword.takes().number {
            return wrong_parameter(span, format!("[{name}] takes no number"), &example(keyword));
        }
        Ok(keyword)
    }

    /// A keyword that stands by itself, once for each of its costs. `riders` are the sentences that go with it.
    pub fn keyword_use(
        &mut self,
        KeywordUse { span, keyword: words, costs, objects, effect }: &KeywordUse,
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
        let (host, value) = (self.setting.host, words.value.map(figure));
        if costs.is_empty() {
            let ability = match objects {
                Some(objects) => self.with_objects(*span, keyword, host, objects)?,
                None => self.written(*span, keyword, host, Written { value, ..Written::default() })?,
            };
            self.note_showable(&ability);
            return riders.first().map_or(Ok(vec![ability]), |rider| unsupported(rider.span));
        }
        let written = |cost| Written {
            value: value.clone(),
            cost: Some(WrittenCost::Steps(cost)),
            effect: effect.clone(),
            riders,
        };
        costs.iter().map(|cost| self.written(*span, keyword, host, written(cost))).collect()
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
        if keyword.stated(None, keyword.expansion.clone()).instructs() {
            let message = format!("[{}] is part of a spell's instructions, so it cannot be given", keyword.name);
            return fail(ProblemKind::Unsupported, span, message);
        }
        let host = Host::Card(if keyword.on.is_empty() { to } else { Kinds::of_types(&keyword.on) });
        let (takes, mut written) = (keyword.takes(), Written { value: words.value.map(figure), ..Written::default() });
        match argument {
            Some(Argument::Cost(cost)) if takes.cost => written.cost = Some(WrittenCost::Steps(cost)),
            Some(Argument::EqualTo(cost)) if takes.cost => written.cost = Some(WrittenCost::EqualTo(cost, words.span)),
            Some(Argument::EqualTo(amount)) if takes.number && words.value.is_none() => {
                written.value = Some(self.amount(amount)?)
            }
            Some(Argument::Quote(lines))
                if takes.effect
                    && let [ast::Line { gates, body: ast::Body::Prose(sentences), .. }] = &lines[..]
                    && gates.is_empty() =>
            {
                written.effect = Some(sentences.clone())
            }
            Some(Argument::Objects(objects)) if takes.objects => {
                return self.with_objects(span, keyword, host, objects);
            }
            Some(_) => return unsupported(span),
            None => {}
        }
        if takes.number {
            let is_later = argument.is_none() && has!(clause, AdjunctKind::EqualTo(_));
            written.value = Some(self.scaled(written.value.or((!is_later).then(|| 1.into())), clause)?);
        }
        self.written(span, keyword, host, written)
    }

    /// A keyword with its cost and its effect written in.
    fn written(
        &mut self,
        span: Span,
        keyword: &KeywordDefinition,
        host: Host,
        written: Written<'_>,
    ) -> Lowered<Ability> {
        let (Written { value, cost, effect, riders }, takes) = (written, keyword.takes());
        let fault = match (takes.cost, cost) {
            (true, None) => Some("needs a cost"),
            (false, Some(_)) => Some("takes no cost"),
            _ if takes.objects => Some("needs to say what"),
            _ if takes.effect && effect.is_none() || keyword.rule.is_some_and(KeywordRule::is_dependent) => {
                Some("needs text after it")
            }
            _ => None,
        };
        if let Some(fault) = fault {
            return wrong_parameter(span, format!("[{}] {fault}", keyword.name), &example(keyword));
        }
        let value = takes.number.then(|| value.unwrap_or(1.into()));
        if cost.is_none() && effect.is_none() {
            return Ok(keyword.stated(value, keyword.expansion.clone()));
        }
        let mut reads_number = false;
        let expansion = self.apart(span, host, |inner| {
            let mut expansion = keyword.expansion.clone();
            inner.adopt(span, &expansion)?;
            let target = sole_target(&expansion).filter(|_| !inner.this().intersects(Kinds::UNIT));
            let written = |inner: &mut Self| cost.map(|cost| inner.written_cost(cost)).transpose();
            let mut cost = match (inner.trying(written), target) {
                (Err(problem), Some(target)) if problem.kind == ProblemKind::NoReferent => {
                    inner.within(|context| context.compared = Some(target), written)?
                }
                _ => written(inner)?,
            };
            cost.iter_mut().zip(target).for_each(|(cost, target)| spare_target(cost, target));
            reads_number = inner.fill(&mut expansion, takes, cost, effect)?;
            for rider in riders {
                let [Ability::Activated { activation }] = &mut expansion[..] else { return unsupported(rider.span) };
                inner.rider(rider.clone(), activation)?;
            }
            Ok(expansion)
        })?;
        // Inside this keyword, X is its own number, so it takes that of the definition which it stands in.
        match (reads_number, value) {
            (false, value) => Ok(keyword.stated(value, expansion)),
            (true, None | Some(Amount::Parameter)) => Ok(keyword.stated(Some(Amount::Parameter), expansion)),
            (true, Some(_)) => {
                fail(ProblemKind::Unsupported, span, "X cannot follow a keyword that has another number")
            }
        }
    }

    fn written_cost(&mut self, cost: WrittenCost<'_>) -> Lowered<Cost> {
        match cost {
            WrittenCost::Steps(cost) => self.cost(cost),
            WrittenCost::EqualTo(cost, words) => {
                self.focus(cost.span, words, Selector::This, Number::Either);
                self.cost_as_price(cost).map(paying)
            }
        }
    }

    /// As the whole effect of a trigger, an effect fills the trigger's slots (383.3). Returns whether either has an X.
    fn fill(
        &mut self,
        expansion: &mut Vec<Ability>,
        takes: Parameters,
        cost: Option<Cost>,
        effect: Option<Vec<Sentence>>,
    ) -> Lowered<bool> {
        let is_open = |it: &Trigger| it.effect == takes.effect_placeholder() && it.may.is_none() && it.cost.is_none();
        let mut arguments = Arguments { cost, effect: None };
        match (effect, &mut expansion[..]) {
            (Some(sentences), [Ability::Triggered { trigger }]) if is_open(trigger) => {
                self.discourse.awaited.clone_from(&trigger.events);
                self.fill_trigger(trigger, sentences)?;
                return Ok(self.setting.parameters.number && crate::parameter::reads_number(expansion));
            }
            (Some(sentences), _) => {
                arguments.effect = Some(self.in_stance(Stance::Target, |this| this.script(sentences))?)
            }
            (None, _) => {}
        }
        arguments.fill(expansion);
        Ok(arguments.read_number())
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
        Ok(keyword.stated(None, expansion))
    }

    pub(super) fn keyword_with_effect(
        &mut self,
        words: Keyword,
        keyword: &KeywordDefinition,
        sentences: Vec<Sentence>,
    ) -> Lowered<Ability> {
        let written = Written { value: words.value.map(figure), effect: Some(sentences), ..Written::default() };
        self.written(words.span, keyword, self.setting.host, written)
    }

    /// The instructions that a spell's keyword stands for, as some of the spell's own.
    pub(super) fn instructions_of(&mut self, span: Span, keyword: &Ability) -> Lowered<Option<Effect>> {
        let Ability::Keyword { name, value, expansion, .. } = keyword else { return Ok(None) };
        let own =
            expansion.iter().find_map(|it| if let Ability::Instructions { effect } = it { Some(effect) } else { None });
        let Some(mut effect) = own.cloned() else { return Ok(None) };
        let count = scope::writes(expansion).iter().map(|var| var.0 + 1).max().unwrap_or(0);
        let places = (0..count).map(|_| self.var(span, Kinds::all())).collect::<Lowered<Vec<_>>>()?;
        scope::each_mut(&mut effect, &mut |node| match (node, value) {
            (NodeMut::Var(var), _) => **var = places[usize::from(var.0)],
            (NodeMut::Amount(amount @ Amount::Parameter), Some(value)) => **amount = value.clone(),
            (NodeMut::Condition(Condition::Paid { keyword: keyword @ None }), _) => *keyword = Some(*name),
            _ => {}
        });
        Ok(Some(Effect::OfKeyword { name: *name, effect: Box::new(effect) }))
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
            _ if keyword.takes().effect => return Ok(Gate::Effect(keyword)),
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

/// The one thing that a keyword's ability chooses, which "another" in its cost is other than.
fn sole_target(expansion: &[Ability]) -> Option<Var> {
    let [Ability::Activated { activation }] = expansion else { return None };
    let mut choices = Vec::new();
    scope::each(&activation.effect, &mut |node| {
        if let Node::Choice(choice) = node {
            choices.push((choice.var, choice.timing));
        }
    });
    if let [(var, Timing::Target)] = choices[..] { Some(var) } else { None }
}

/// What a cost takes off the board cannot be the target (355.16), so there "another" holds by itself.
fn spare_target(cost: &mut Cost, target: Var) {
    scope::each_mut(cost, &mut |node| {
        if let NodeMut::Effect(Effect::Perform { action, objects }) = node
            && action.facts().changes.contains(Changes::ZONE)
            && let Selector::Chosen { mut choice } = objects.selector().clone()
        {
            choice.query.filters.retain(|filter| *filter != except(bound(target)));
            if let Ok(spared) = (Selector::Chosen { choice }).sorted() {
                *objects = spared;
            }
        }
    });
}
