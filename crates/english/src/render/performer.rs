//! Instructions that other players carry out: "each opponent discards 1", "if they do, they draw 1".

use rift_ir::{Condition, Effect, Filter, FirstPlayer, Node, Query, Selector, Walk};

use super::action::object_of;
use super::description::Determiner;
use super::effect::{Mood, next_sentence, them_or_you, unrecorded};
use super::english::{Number, Person, Tense, capitalized, full_stop, words};
use super::writer::{Writer, them};

impl Writer<'_> {
    pub(super) fn by(&mut self, players: &Selector, first: Option<FirstPlayer>, effect: &Effect) -> String {
        if let (Some((others, spared, condition)), Some((verb, _))) =
            (exemption(players), object_of(unrecorded(effect)))
        {
            let (usual, condition) = (self.by(&others, first, effect), self.condition(condition));
            return next_sentence(
                &usual,
                &format!("if {condition}, {} this way", self.any(spared).does(verb, Tense::PresentNot)),
            );
        }
        if let Effect::If { condition, then, otherwise } = effect
            && first.is_none()
            && condition.contains_node(|node| matches!(node, Node::Selector(Selector::Share { .. })))
            && self.naturally("if they")
        {
            return self.performed_by(them(), |this| {
                let they = |this: &mut Self, effect| {
                    let subject = if matches!(unrecorded(effect), Effect::By { .. }) { "" } else { "they" };
                    words([subject, &this.clause(effect, Mood::Stated(Person::They))])
                };
                let text = format!("if {}, {}", this.condition(condition), they(this, then));
                otherwise
                    .iter()
                    .fold(text, |text, usual| next_sentence(&text, &format!("otherwise, {}", they(this, usual))))
            });
        }
        let order = match first {
            None => "",
            Some(FirstPlayer::You) => "starting with you,",
            Some(FirstPlayer::Next) => "starting with the next player,",
        };
        let subject = self.noun(players, &Determiner::Each);
        if let Effect::Either { options } = effect
            && (options.iter().any(|option| matches!(option, Effect::By { .. } | Effect::Sequence { .. }))
                || !self.naturally("or"))
        {
            let stated = |this: &mut Self| {
                options
                    .iter()
                    .map(|option| {
                        let performer = this.performer.clone();
                        let text = match option {
                            Effect::By { .. } | Effect::Sequence { .. } => this.sentences(option),
                            _ => words([performer.subject(), &this.clause(option, Mood::Stated(performer.person))]),
                        };
                        format!("\n- {}", full_stop(&capitalized(&text)))
                    })
                    .collect::<String>()
            };
            let options = self.performed_by(them_or_you(&subject), stated);
            return words([order, &subject.does("choose one —", Tense::Present)]) + &options;
        }
        let each = if subject.number() == Number::Plural
            && matches!(players, Selector::Union { .. } | Selector::Of { .. })
            && !matches!(unrecorded(effect), Effect::May { .. })
        {
            "each"
        } else {
            ""
        };
        let does = self.performed_by(them_or_you(&subject), |this| this.clause(effect, Mood::Stated(subject.person)));
        words([order, subject.subject(), each, &does])
    }
}

/// Players without one who is left out under a condition, that player, and the condition.
fn exemption(players: &Selector) -> Option<(Selector, &Selector, &Condition)> {
    let Selector::All { query } = players else { return None };
    let (Filter::Not { filter }, others) = query.filters.split_last()? else { return None };
    let Filter::And { filters } = &**filter else { return None };
    let [Filter::Is { one_of }, Filter::Where { condition, .. }] = filters.as_slice() else { return None };
    Some((Selector::All { query: Query { among: query.among.clone(), filters: others.to_vec() } }, one_of, condition))
}
