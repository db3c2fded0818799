//! Picking which of several simultaneous events an ability that triggers "the Nth time" has triggered on (383.1.b).

use super::Triggered;
use crate::context::Head;
use crate::machine::Frame;
use crate::{Answer, Entity, Game, ObjectId, Question};

impl<'l> Triggered<'l> {
    /// The first of the ways that an ability could trigger, holding the others that would make a difference.
    pub(super) fn one_of(mut ways: impl Iterator<Item = Self>) -> Option<Self> {
        let mut first = ways.next()?;
        let differs = |it: &Self| it.head.controller == first.head.controller && it.bindings != first.bindings;
        let others: Box<[_]> = ways.filter(differs).collect();
        first.others = (!others.is_empty()).then_some(others);
        Some(first)
    }
}

impl Game<'_> {
    /// Asks the controller of a pending trigger, or takes their answer.
    pub(crate) fn pick_instance(&mut self, id: ObjectId) {
        let answer = self.reply();
        let Some(item) = self.chain.iter_mut().find(|item| item.id == id) else { return };
        let Some(others) = item.other_instances.take() else { return };
        // Each is known by what it has in the first place where they differ.
        let ways: Vec<Vec<Entity>> = std::iter::once(&item.bindings)
            .chain(others.iter().map(|it| &it.bindings))
            .map(|bindings| bindings.things.iter().map(|bound| bound.thing.entity).collect())
            .collect();
        let differs = |&place: &usize| ways.iter().any(|way| way.get(place) != ways[0].get(place));
        let Some(place) = (0..ways[0].len()).find(differs) else { return };
        let marks: Vec<_> = ways.iter().map(|way| way.get(place).copied().map(Answer::Pick)).collect();
        if answer.is_none() {
            let mut options = Vec::new();
            for mark in marks.into_iter().flatten() {
                options.extend((!options.contains(&mark)).then_some(mark));
            }
            let (player, question) = (item.head.controller, Question::Instance { usual: ways[0][place] });
            item.other_instances = Some(others);
            self.stack.push(Frame::PickInstance { item: id });
            return self.ask(player, question, Some(id), options);
        }
        if let Some(picked) =
            marks.iter().position(|&mark| mark == answer).and_then(|nth| others.get(nth.checked_sub(1)?))
        {
            (item.head, item.bindings) = (Head { item: Some(id), ..picked.head }, picked.bindings.clone());
            item.at = picked.at;
        }
    }
}
