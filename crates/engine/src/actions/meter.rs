//! Gaining and losing points and XP.

use rift_ir::Meter;

use crate::library::Reads;
use crate::{Game, PlayerId};

impl Game<'_> {
    pub(crate) fn meter(&self, player: PlayerId, meter: Meter) -> i32 {
        match meter {
            Meter::Points => self.points(player),
            Meter::Xp => self.xp(player),
        }
    }

    pub(crate) fn change_meter(&mut self, player: PlayerId, meter: Meter, by: i32) {
        let value = self.meter(player, meter).saturating_add(by);
        match meter {
            Meter::Points => self.set_points(player, value),
            Meter::Xp => {
                self.players[player.index()].xp = value;
                self.touch(Reads::SCORE);
            }
        }
    }
}
