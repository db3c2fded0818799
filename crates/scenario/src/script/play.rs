//! Reads actions, answers and the passing of time.

use rift_engine::Deciding;
use rift_ir::Zone;

use super::cursor::Cursor;
use super::statement::{Act, Item, Move, Name, Payment, Wait, Which};

impl Cursor<'_> {
    /// What follows the player in an action or an answer.
    pub(super) fn player_move(&mut self) -> Option<Move> {
        let mut written = match self.act() {
            Some(act) => Move { act: Some(act), ..Move::default() },
            None => Move { items: self.answers()?, ..Move::default() },
        };
        while self.clause(&mut written).is_some() {}
        Some(written)
    }

    fn act(&mut self) -> Option<Act> {
        self.first(&[
            &|c| c.after("play|plays", Self::name).map(|card| Act::Play { card, from: None }),
            &|c| {
                let source = c.after("activate|activates", Self::name)?;
                Some(match source {
                    Name::Ability { source, which, .. } => Act::Activate { source: *source, which },
                    source => Act::Activate { source, which: c.which().unwrap_or(Which::Any) },
                })
            },
            &|c| Some(Act::Hide { card: c.after("hide|hides", Self::name)?, at: c.after("at", Self::name)? }),
            &|c| {
                let units = c.after("move|moves", |c| c.list(Self::name))?;
                Some(Act::Move { units, to: c.after("to", Self::name)? })
            },
            &|c| c.after("exhaust|exhausts", Self::runes).map(|(count, rune)| Act::Exhaust { count, rune }),
            &|c| c.after("recycle|recycles", Self::runes).map(|(count, rune)| Act::Recycle { count, rune }),
            &|c| c.words("pass|passes").map(|()| Act::Pass),
            &|c| c.words("end|ends the|your|their turn").map(|()| Act::EndTurn),
            &|c| c.after("invite|invites", Self::player).map(|_| Act::Invite),
            &|c| {
                let manners = [("by hand", Deciding::ByHand), ("by default", Deciding::ByDefault)];
                c.after("decide|decides", |c| c.one_of(&manners)).map(Act::Decide)
            },
            &|c| c.words("concede|concedes").map(|()| Act::Concede),
        ])
    }

    fn runes(&mut self) -> Option<(u32, Name)> {
        self.first(&[
            &|c| Some((c.number()?, Name::Described { whose: None, what: Box::new(c.description()?) })),
            &|c| Some((1, c.name()?)),
        ])
    }

    fn answers(&mut self) -> Option<Vec<Item>> {
        let assignment = |c: &mut Self| Some(Item::Assign(c.number()?, c.after("to", Self::name)?));
        self.first(&[
            &|c| c.after("choose|chooses", Self::items),
            &|c| c.words("accept|accepts").map(|()| vec![Item::Accept]),
            &|c| c.words("decline|declines").map(|()| vec![Item::Decline]),
            &|c| c.words("pay|pays").map(|()| vec![Item::Pay(c.attempt(Self::resources))]),
            &|c| c.after("order|orders", |c| c.list(|c| c.name().map(Item::Next))),
            &|c| c.after("assign|assigns", |c| c.list(assignment)),
        ])
    }

    pub(super) fn items(&mut self) -> Option<Vec<Item>> {
        self.list(|c| {
            c.first(&[
                &|c| c.one_of(&[("nothing", Item::Nothing), ("done", Item::Done)]),
                &|c| c.after("mode|option", Self::ordinal).map(Item::Mode),
                &|c| c.number().map(Item::Number),
                &|c| c.name().map(Item::Pick),
            ])
        })
    }

    fn clause(&mut self, written: &mut Move) -> Option<()> {
        if let Some(items) = self.after("choosing", Self::items) {
            written.items.extend(items);
        } else if let Some(paying) = self.after("paying", |c| c.list(Self::payment)) {
            written.paying.extend(paying);
        } else if let Some(Act::Play { from: from @ None, .. }) = &mut written.act
            && let Some(zone) = self.after("from", Self::origin)
        {
            *from = Some(zone);
        } else if written.to.is_none() {
            written.to = Some(self.after("to", Self::name)?);
        } else {
            return None;
        }
        Some(())
    }

    fn origin(&mut self) -> Option<Zone> {
        self.determiner();
        self.one_of(&[("facedown|hidden", Zone::Facedown), ("face down", Zone::Facedown)]).or_else(|| self.zone())
    }

    fn payment(&mut self) -> Option<Payment> {
        if self.eat("alternative") {
            return Some(Payment::Alternative(self.ordinal().unwrap_or(0)));
        }
        if let Some(total) = self.attempt(Self::resources) {
            return Some(Payment::Total(total));
        }
        let keyword = if self.eat("additional") { None } else { Some(self.keyword()?) };
        Some(Payment::Optional { keyword, nth: self.ordinal() })
    }

    pub(super) fn wait(&mut self) -> Option<Wait> {
        let plain = [("resolve one", Wait::One), ("resolve the chain", Wait::Chain), ("resolve", Wait::Resolve)];
        self.one_of(&plain).or_else(|| {
            let player = self.after("advance to", Self::whose)?;
            self.eat("next");
            Some(Wait::Until(player, self.period()?))
        })
    }
}
