//! Game actions (414-445), as instructions.

use super::objects_of;
use crate::amount::{figure, resources};
use crate::prelude::*;

impl Lowerer<'_> {
    /// One clause in the imperative. The caller finishes the clause.
    pub fn action(&mut self, clause: &mut Clause) -> Lowered<Effect> {
        let start = if clause.shape == Shape::Gapped { self.context.clause } else { clause.span.start };
        self.within(|context| context.clause = start, |this| this.verbs(clause))
    }

    fn verbs(&mut self, clause: &mut Clause) -> Lowered<Effect> {
        if clause.shape != Shape::Gapped {
            self.require_earlier(clause)?;
        }
        if let Some(caused) = take_object!(clause, TermKind::Caused(caused) => *caused) {
            return self.caused(caused);
        }
        if let Some(modes) = take_object!(clause, TermKind::Modes(modes) => *modes) {
            return self.block(modes);
        }
        if !clause.more_verbs.is_empty() {
            return self.several_verbs(clause);
        }
        if clause.main_verb() == Verb::Play
            && let Some(effect) = self.played_with_marks(clause)?
        {
            return Ok(effect);
        }
        crate::house::attach_at_random(clause)?;
        let effect = match clause.main_verb() {
            Verb::Search => self.search(clause)?,
            Verb::Shuffle => self.shuffle(clause)?,
            _ => {
                let effect = self.bare_action(clause)?;
                self.record(clause, effect)?
            }
        };
        self.repeated(clause, effect)
    }

    /// "Ready or exhaust a legend", "predict and draw 1".
    fn several_verbs(&mut self, clause: &mut Clause) -> Lowered<Effect> {
        let (verbs, attempts, mut effects) = (clause.verbs(), self.discourse.attempts.len(), Vec::<Effect>::new());
        clause.more_verbs.clear();
        for (index, verb) in verbs.iter().enumerate() {
            clause.verb = *verb;
            let effect = match (effects.last().map(unrecorded).and_then(objects_of).map(again), verb.verb.action()) {
                (Some(things), Some(action)) if action.facts().is_plain => {
                    self.demand(clause.span, &things, Need::of(action))?;
                    self.record(clause, perform(action, things)?)?
                }
                (Some(things), Some(Action::Own { verb })) if verb.object.is_some() => {
                    self.demand(clause.span, &things, Need::of(verb.action()))?;
                    let effect = self.own_action(clause, verb, Some(things))?;
                    self.record(clause, effect)?
                }
                (Some(_), _) => return unsupported(verb.span),
                // What follows the last verb is that verb's alone.
                (None, Some(Action::Own { verb: own })) if own.object.is_none() && index + 1 < verbs.len() => {
                    let adjuncts = clause.adjuncts.extract_if(.., |it| it.span == verb.span).collect();
                    self.verbs(&mut Clause { object: None, adjuncts, ..clause.clone() })?
                }
                (None, _) if verb.verb == Verb::Predict && index + 1 < verbs.len() => {
                    Effect::Predict { count: 1.into() }
                }
                (None, _) => self.verbs(clause)?,
            };
            effects.push(effect);
        }
        self.join_attempts(attempts, clause.junction);
        Ok(if clause.junction == Junction::Or { either(effects) } else { sequence(effects) })
    }

    fn bare_action(&mut self, clause: &mut Clause) -> Lowered<Effect> {
        if let Some(effect) =
            self.counter_action(clause, None)?.map_or_else(|| self.status_action(clause, None), |it| Ok(Some(it)))?
        {
            return Ok(effect);
        }
        let (verb, unit) = (clause.main_verb(), clause.unit());
        let meter = |unit| if unit == Some(Unit::Xp) { Meter::Xp } else { Meter::Points };
        Ok(match (verb, unit) {
            (Verb::Draw, _)
                if let Some(until) = take!(clause, AdjunctKind::Duration(ast::Duration { kind: DurationKind::Until(fact), .. }) => fact) =>
            {
                perform(
                    Action::Draw,
                    top(difference(self.hand_size(clause, *until, Relation::AtLeast)?, count(own_hand()))),
                )?
            }
            (Verb::Discard, _)
                if let Some(until) = take!(clause, AdjunctKind::Duration(ast::Duration { kind: DurationKind::Until(fact), .. }) => fact) =>
            {
                let limit = self.hand_size(clause, *until, Relation::AtMost)?;
                self.discard_down_to(clause.span, limit)?
            }
            (Verb::Discard, _) if let Some(limit) = take!(clause, AdjunctKind::DownTo(limit) => limit) => {
                self.discard_down_to(clause.span, figure(limit))?
            }
            (Verb::Draw, _) => perform(Action::Draw, self.off_the_top(clause)?)?,
            (Verb::Burn, _) => perform(Action::Burn, self.off_the_top(clause)?)?,
            (Verb::Predict, None)
                if let Some(equal) = clause.object.take_if(|it| matches!(it.kind, TermKind::Limits(_))) =>
            {
                match <[_; 1]>::try_from(self.term_limits(Some(Stat::Might), &equal)?) {
                    Ok([(_, Comparison { relation: Relation::Exactly, amount })]) => Effect::Predict { count: amount },
                    _ => return unsupported(equal.span),
                }
            }
            (Verb::Predict, None) if clause.object.is_none() => Effect::Predict { count: 1.into() },
            (Verb::Predict, None) => Effect::Predict { count: self.stated_amount(clause)? },
            (Verb::Channel, None) => Effect::Channel {
                count: self.how_many(clause, Kind::Rune)?,
                status: match super::play::arrival_status(clause)? {
                    Some(Status::Transformed) => return unsupported(clause.span),
                    status => status,
                },
            },
            (Verb::Defined(verb), _) => self.own_action(clause, verb, None)?,
            (Verb::Deal | Verb::Split, _) => self.deal(clause, None)?,
            (Verb::Move, _) => self.movement(clause)?,
            (Verb::Put, _) => self.put(clause)?,
            (Verb::Play, _) => self.play(clause)?,
            (Verb::Choose | Verb::Name, _) => self.choose(clause)?,
            // 355.7
            (Verb::Pick, _) => self.in_stance(Stance::Plain, |this| this.choose(clause))?,
            (Verb::Gain | Verb::Score, Some(Unit::Points)) | (Verb::Gain, Some(Unit::Xp)) => {
                Effect::Gain { meter: meter(unit), amount: self.stated_amount(clause)? }
            }
            (Verb::Lose, Some(Unit::Points)) | (Verb::Spend | Verb::Pay | Verb::Lose, Some(Unit::Xp)) => {
                Effect::Lose { meter: meter(unit), amount: self.stated_amount(clause)? }
            }
            (Verb::Pay, _) if take_object!(clause, TermKind::CostParameter => ()).is_some() => Effect::Parameter,
            (Verb::Spend, _) if object_is!(clause, TermKind::Noun(_)) => self.spend_buffs(clause)?,
            (Verb::Pay | Verb::Spend, _) => Effect::Pay { price: self.stated_price(clause)? },
            (Verb::Add | Verb::Create, _) if object_is!(clause, TermKind::Noun(_)) => self.create(clause)?,
            (Verb::Add, _) => Effect::Add { price: self.stated_price(clause)?, only: None },
            (Verb::Win, _) if take_object!(clause, TermKind::TheGame => ()).is_some() => Effect::WinGame,
            (Verb::Lose, _) if take_object!(clause, TermKind::TheGame => ()).is_some() => Effect::LoseGame,
            (Verb::Gain | Verb::Take | Verb::Lose | Verb::Give, _)
                if let Some(things) = take_object!(clause, TermKind::ControlOf(things) => things) =>
            {
                self.control(clause, &things)?
            }
            (Verb::Swap, _) if let Some(things) = take_object!(clause, TermKind::ControlOf(things) => things) => {
                self.swap_control(clause, &things)?
            }
            (Verb::Take, _) if take_object!(clause, TermKind::Time(turn) if is_one_more_turn(turn) => ()).is_some() => {
                take!(clause, AdjunctKind::AfterThisTurn);
                Effect::ExtraTurn
            }
            (Verb::Attach | Verb::Equip, _) => self.attach(clause)?,
            (Verb::Hide, _) => {
                let hung = clause.claim(|it| matches!(it, RestrictionKind::At(place) if !place.is_zones()));
                clause.adjuncts.extend(hung);
                let at = take!(clause, AdjunctKind::At(at) => at).ok_or_else(|| clause.lacks("where"))?;
                // An effect that hides a card never asks for the cost of hiding.
                take!(clause, AdjunctKind::Ignoring(CostPart::Base));
                let cards = self.acted_on(clause)?.sorted()?;
                Effect::Hide { cards, at: self.in_stance(Stance::Plain, |this| this.place(&at))?.sorted()? }
            }
            (Verb::Rechoose, _) => self.rechoose(clause)?,
            (Verb::Flip | Verb::Roll, _) => self.toss(clause)?,
            (Verb::Banish, _) if let Some(effect) = self.banish_until(clause)? => effect,
            (Verb::Swap, _) if let Some(effect) = self.swap_places(clause)? => effect,
            (Verb::Swap, _) if object_is!(clause, TermKind::Amount(_)) => self.swap_might(clause)?,
            (Verb::Swap, _) if let Some(zones) = take_object!(clause, TermKind::Zones(zones) => zones) => {
                self.swap_zones(clause.span, &zones)?
            }
            (Verb::Replace | Verb::Swap, _) => self.replace(clause)?,
            (Verb::Activate | Verb::Repeat | Verb::Trigger, _) => self.activate(clause)?,
            (Verb::Copy, _) if object_is!(clause, TermKind::Noun(_)) => self.copy_item(clause)?,
            (Verb::Copy, _) => self.copy_text(clause)?,
            (Verb::Counter, _) => Effect::Counter { items: self.acted_on(clause)?.sorted()?, to: None },
            (Verb::Recall, _) if take!(clause, AdjunctKind::State(State::Exhausted)).is_some() => {
                let things = self.acted_on(clause)?;
                sequence(vec![perform(Action::Exhaust, things.clone())?, perform(Action::Recall, again(&things))?])
            }
            _ if let Some(action) = verb.action().filter(|action| action.facts().is_plain) => {
                if action == Action::Transform {
                    clause.take_adverb(Adverb::Again);
                }
                let things = self.acted_on(clause)?;
                // Discarding a permanent is a cost that is paid from the hand, or slang for killing it.
                if things == Selector::This
                    && action == Action::Discard
                    && self.discourse.own_zone.is_none()
                    && !self.discourse.costs.contains(&clause.span)
                    && self.this().intersects(Kinds::PERMANENT)
                {
                    return ambiguous(clause.span, &["kill this".into(), "discard this from your hand".into()]);
                }
                if things == Selector::This && action.facts().zone.is_some_and(|zone| zone != Zone::Board) {
                    self.discourse.own_zone = action.facts().zone;
                }
                perform(action, things)?
            }
            _ => return unsupported(clause.verb.span),
        })
    }

    fn discard_down_to(&mut self, span: Span, limit: Amount) -> Lowered<Effect> {
        let excess = Quantifier::Counted(None, difference(count(own_hand()), limit));
        perform(Action::Discard, self.select(span, Extent::new(own_hand(), excess, Number::Many))?)
    }

    /// A player can spend only their own buffs (702.2.b).
    fn spend_buffs(&mut self, clause: &mut Clause) -> Lowered<Effect> {
        let buffs = self.things(&clause.need_noun()?, Need::new(Kinds::BUFF, "be spent"))?;
        let is_owned = buffs.contains_node(|node| {
            matches!(node, Node::Filter(Filter::Has { link: Link::Host | Link::Controller, .. }))
        });
        perform(
            Action::SpendBuff,
            restrict(buffs, (!is_owned).then_some(Link::Controller.is(Selector::Performer)).into_iter().collect()),
        )
    }

    fn control(&mut self, clause: &mut Clause, things: &Noun) -> Lowered<Effect> {
        let objects = self.things(things, Need::new(Kinds::OBJECT | Kinds::BATTLEFIELD, "be controlled"))?.sorted()?;
        let player = match clause.main_verb() {
            Verb::Lose => return Ok(Effect::Release { objects }),
            Verb::Give => self
                .things(
                    take!(clause, AdjunctKind::To(to) => to).ok_or_else(|| clause.lacks("to whom"))?.noun()?,
                    Need::PLAYER,
                )?
                .sorted()?,
            _ if self.context.performer == Performer::You => Players::YOU,
            _ => Players::PERFORMER,
        };
        Ok(Effect::Give {
            to: objects,
            each: None,
            changes: vec![Change::Control { player }],
            duration: self.immediate_duration(clause)?,
        })
    }

    /// Each of two things goes to the player who controlled the other.
    fn swap_control(&mut self, clause: &mut Clause, things: &Noun) -> Lowered<Effect> {
        let pair = self.two(things, Need::on_board(Kinds::PERMANENT, "change hands"))?;
        let ([first, second], both) = (&pair.each_ref().map(again), union(pair.into()));
        let (duration, var) = (self.immediate_duration(clause)?, self.var(clause.span, Kinds::PLAYER)?);
        let give = |to: &Selector, player: Selector| {
            Lowered::Ok(Effect::Give {
                to: to.clone().sorted()?,
                each: None,
                changes: vec![Change::Control { player: player.sorted()? }],
                duration: duration.clone(),
            })
        };
        let swap = sequence(vec![
            naming(Link::Controller.of(first.clone()), var),
            give(first, Link::Controller.of(second.clone()))?,
            give(second, bound(var))?,
        ]);
        // With one of them gone, there is nothing to exchange.
        let swap = when(every(vec![exists(first.clone()), exists(second.clone())]), swap, None);
        Ok(if chooses(&both) { sequence(vec![Effect::Choose { what: both }, swap]) } else { swap })
    }

    fn attach(&mut self, clause: &mut Clause) -> Lowered<Effect> {
        let host = take!(clause, AdjunctKind::To(host) => host).ok_or_else(|| clause.lacks("to what"))?;
        let (cards, to) = (self.acted_on(clause)?.sorted()?, self.things(host.noun()?, Need::HOST)?.sorted()?);
        if clause.main_verb() == Verb::Attach {
            return Ok(Effect::Attach { cards, to });
        }
        let less = take!(clause, AdjunctKind::Reducing { part: CostPart::Base, by: Term { kind: TermKind::Price(less), .. }, for_each: None } => less);
        Ok(Effect::Equip { equipment: cards, less: less.as_ref().map(resources).transpose()?.unwrap_or_default(), to })
    }

    fn swap_might(&mut self, clause: &mut Clause) -> Lowered<Effect> {
        let mut units = Vec::new();
        for term in clause.object.take().into_iter().chain(take!(clause, AdjunctKind::With(other) => other)) {
            units.push(match &term.kind {
                TermKind::Amount(ast::Amount {
                    kind: AmountKind::Stat { bearer, is_total: false, stat: StatName { kind: StatKind::Might, .. } },
                    ..
                }) => self.things(bearer, Need::MIGHT)?,
                _ => self.things(term.noun()?, Need::MIGHT)?,
            });
        }
        Ok(Effect::Swap { units: union(units).sorted()?, duration: self.immediate_duration(clause)? })
    }

    /// "Activate the conquer effects of units here", "repeat this gear's play effect".
    fn activate(&mut self, clause: &mut Clause) -> Lowered<Effect> {
        let object = clause.need_noun()?;
        let Some(NounPhrase {
            owner,
            determiner: None | Some(Determiner::The | Determiner::All | Determiner::Each),
            adjectives,
            head: Head::Things { kinds, alternatives, .. },
            number: _,
            restrictions,
        }) = object.phrase()
        else {
            return unsupported(object.span);
        };
        let effects = match &adjectives[..] {
            _ if *kinds != [Kind::Ability] || !alternatives.is_empty() => None,
            [Adjective { kind: AdjectiveKind::EffectOf(action), .. }] => Some(*action),
            [Adjective { kind: AdjectiveKind::Keyword(keyword), .. }] => {
                self.setting.vocabulary.triggering_action(keyword.name)
            }
            _ => None,
        };
        // "As though it had died" only says what activating such an effect is (383.4.g).
        let restates = |facts: &Facts| {
            facts.sole().is_some_and(|it| {
                let done = if it.main_verb() == Verb::Die {
                    Some(Action::Kill)
                } else {
                    crate::event::contest(it).or(it.main_verb().action())
                };
                done == effects
                    && it.subject_noun().and_then(Noun::pronoun).is_some()
                    && it.object.is_none()
                    && it.adjuncts.is_empty()
                    && !it.mood.is_negated
            })
        };
        take!(clause, AdjunctKind::AsThough(facts) if restates(facts));
        match (effects, owner, &restrictions[..]) {
            (Some(effects), Some(of), [])
            | (Some(effects), None, [Restriction { kind: RestrictionKind::Of(of), .. }]) => {
                Ok(Effect::Trigger { effects, of: self.things(of, Need::OBJECT)?.sorted()? })
            }
            _ => unsupported(object.span),
        }
    }

    /// Text that is copied to an Equipment's effect text is the wearer's (136.2.c).
    fn copy_text(&mut self, clause: &mut Clause) -> Lowered<Effect> {
        let from = take_object!(clause, TermKind::TextOf { owner, is_effect_text: false } => owner);
        let to = take!(clause, AdjunctKind::To(Term { kind: TermKind::TextOf { owner, is_effect_text: true }, .. }) => owner);
        let Some((from, to)) = from.zip(to) else { return unsupported(clause.span) };
        let changes = vec![Change::Borrow { what: Borrowed::Text, from: self.things(&from, Need::OBJECT)?.sorted()? }];
        let wearer = Link::Host.of(self.things(&to, Need::new(Kinds::GEAR, "have effect text"))?);
        Ok(Effect::Give { to: wearer.sorted()?, each: None, changes, duration: self.immediate_duration(clause)? })
    }
}

fn is_one_more_turn(time: &ast::Time) -> bool {
    time.period == Period::Turn
        && time.determiner == Some(Determiner::A)
        && matches!(time.which, None | Some(ast::WhichTime::Extra))
}

pub(super) fn own_hand() -> Selector {
    all(in_zone(Zone::Hand), vec![Link::Owner.is(Selector::Performer)])
}

/// Options of which one is picked on resolution. A choice that later options share is made before them.
pub fn either(mut options: Vec<Effect>) -> Effect {
    let first = options.first().map(unrecorded).and_then(objects_of).filter(|things| chooses(things)).cloned();
    let is_shared =
        |things: &Selector| scope::reads(&options[1..].to_vec()).iter().any(|var| bound(*var) == again(things));
    let Some(what) = first.filter(is_shared) else { return Effect::Either { options } };
    scope::each_mut(&mut options[0], &mut |node| {
        if let NodeMut::Selector(selector) = node
            && **selector == what
        {
            **selector = again(&what);
        }
    });
    sequence(vec![Effect::Choose { what }, Effect::Either { options }])
}
