//! Points, with the reason for each and the score that it makes.

use rift_engine::{Event, How};
use rift_ir::Action;

use super::Teller;
use super::lines::{Level, Line, Topic};
use crate::table::text::{Text, counted, text};

impl Teller<'_, '_> {
    pub(super) fn points(&mut self, event: &Event) {
        let Some(player) = event.by else { return };
        let (seating, (points, victory)) = (&self.memory.seating, self.log.score);
        let amount = counted(event.amount, "point");
        let verb = if event.action == Action::GAIN_POINTS { "gain" } else { "lose" };
        let plain = format!("{} {amount}", seating.does(player, verb));
        let is_for_burn_out = event.with.is_none() && std::mem::take(&mut self.log.is_burning_out);
        let told = match (self.untold_scoring(event), event.with) {
            (Some(scoring), _) => text![scoring, " for ", amount],
            (None, Some(source)) => text![plain, " from ", self.memory.object(source)],
            (None, None) => text![plain, is_for_burn_out.then_some(" for the burn out")],
        };
        let topic = Topic::Points(player, points);
        self.log.lines.drop_total(topic);
        self.say(Line::plain(Level::Score, told).then(format!(": now {points} of {victory} to win")).about(topic));
    }

    /// Tells the conquer or hold that an event is, or is the point of, unless that has been told.
    pub(super) fn scoring(&mut self, event: &Event) {
        if let Some(scoring) = self.untold_scoring(event) {
            self.say(Line::plain(Level::Score, scoring));
        }
    }

    pub(super) fn no_final_point(&mut self, event: &Event) {
        self.scoring(event);
        let Some(player) = event.by else { return };
        let draws = self.memory.seating.does(player, "draw a card instead");
        self.detail(format!(
            "a conquer gives the final point only once every battlefield is scored this turn, so {draws}"
        ));
    }

    fn untold_scoring(&mut self, event: &Event) -> Option<Text> {
        let verb = match event.action {
            _ if event.how.contains(How::REPLACED) => return None,
            Action::Conquer => "conquer ",
            Action::Hold => "hold ",
            Action::GAIN_POINTS if event.how.contains(How::CONQUER) => "conquer ",
            Action::GAIN_POINTS if event.how.contains(How::HOLD) => "hold ",
            _ => return None,
        };
        let (player, at) = event.by.zip(event.at).filter(|scoring| !self.log.scored.contains(scoring))?;
        self.log.scored.push((player, at));
        self.log.lines.supersede(Topic::Control);
        Some(text![self.memory.seating.does(player, verb), self.memory.location(at)])
    }
}
