//! Reads set-up lines.

use rift_engine::{Mode, PlayerId};
use rift_ir::{Action, CardType};

use super::cursor::{Cursor, Token};
use super::statement::{Description, Given, Mark, Name, Place, State};
use crate::words;

impl Cursor<'_> {
    pub(super) fn given(&mut self) -> Option<Given> {
        self.first(&[
            &|c| c.after("the mode is", |c| c.one_of(&words::MODES)).map(Given::Mode),
            &|c| c.after("the seed is", Self::number).map(Given::Seed),
            &|c| {
                let side = |c: &mut Self| c.one_of(&[("heads", rift_ir::HEADS), ("tails", rift_ir::TAILS)]);
                Some(Given::Results(Action::Flip, c.after("the coins|coin are|is", |c| c.list(side))?))
            },
            &|c| Some(Given::Results(Action::Roll, c.after("the dice|die are|is", |c| c.list(Self::number))?)),
            &|c| c.after("it is", Self::moment),
            &|c| c.before(Self::player, "goes|go first").map(Given::Turn),
            &|c| {
                let player = c.before(Self::player, "have|has")?;
                c.holding(player)
            },
            &|c| {
                let player = Some(c.before(Self::player, "control|controls")?);
                Some(Given::Control { battlefield: c.name()?, player })
            },
            &|c| Some(Given::Control { battlefield: c.before(Self::name, "is uncontrolled")?, player: None }),
            &|c| c.holds().filter(|_| c.end().is_some()),
            &Self::battlefield,
        ])
    }

    pub(super) fn mode_line(&mut self) -> Option<Mode> {
        self.after("given the mode is", |c| c.one_of(&words::MODES))
    }

    fn moment(&mut self) -> Option<Given> {
        let ordinals = [("first", 1), ("second", 2), ("third", 3), ("fourth", 4)];
        self.first(&[
            &|c| c.words("the start of the game").map(|()| Given::StartOfGame),
            &|c| c.words("the mulligan").map(|()| Given::Mulligan),
            &|c| c.after("the start of", |c| c.before(Self::whose, "turn")).map(Given::StartOfTurn),
            &|c| c.before(Self::whose, "turn").map(Given::Turn),
            &|c| Some(Given::NthTurn(c.whose()?, c.before(|c| c.one_of(&ordinals), "turn")?)),
        ])
    }

    fn battlefield(&mut self) -> Option<Given> {
        let mut what = Description::of_type(CardType::Battlefield);
        if self.eat("there is a third battlefield") {
            return Some(Given::Battlefield { index: 2, what, alias: None, owner: words::YOU });
        }
        let index = (0..).zip(words::BATTLEFIELDS).find(|(_, word)| self.eat(word))?.0;
        self.words("is")?;
        self.eat("a|an");
        what = self.description()?;
        let alias = self.after("as", Self::alias);
        what.states.extend(
            self.attempt(|c| c.mark(Token::Comma).and_then(|()| c.words("transformed"))).map(|()| State::Transformed),
        );
        let owner = self.attempt(|c| c.mark(Token::Comma).and_then(|()| c.after("owned by", Self::player)));
        Some(Given::Battlefield { index, what, alias, owner: owner.unwrap_or(words::YOU) })
    }

    /// What follows `you have`.
    fn holding(&mut self, player: PlayerId) -> Option<Given> {
        self.first_to_end(&[
            &|c| c.before(Self::number, "point|points").map(|points| Given::Points(player, points)),
            &|c| c.before(Self::number, "xp").map(|xp| Given::Xp(player, xp)),
            &|c| c.before(Self::resources, "in pool").map(|resources| Given::Pool(player, resources)),
            &|c| c.words("bottomless resources").map(|()| Given::Bottomless(player)),
            &|c| c.after("an empty", Self::deck).map(|deck| Given::DeckSize(player, deck, 0)),
            &|c| {
                let count = c.before(Self::quantity, "card|cards|rune|runes in")?;
                Some(Given::DeckSize(player, c.deck()?, count))
            },
            &|c| c.before(|c| c.scored(player), "this turn"),
            &|c| c.before(|c| c.earlier(player), "this turn"),
            &|c| c.cards(player),
        ])
    }

    fn scored(&mut self, player: PlayerId) -> Option<Given> {
        let action = self.one_of(&[("conquered", Action::Conquer), ("held", Action::Hold)])?;
        Some(Given::Scored { player, action, battlefield: self.name()? })
    }

    fn earlier(&mut self, player: PlayerId) -> Option<Given> {
        if let Some(count) = self.after("gained", Self::quantity) {
            let action = self.one_of(&[("xp", Action::GAIN_XP), ("point|points", Action::GAIN_POINTS)])?;
            return Some(Given::Earlier { player, action, count, what: None });
        }
        let action =
            self.one_of(&[("played", Action::Play), ("discarded", Action::Discard), ("drawn", Action::Draw)])?;
        let (count, what) = self.several()?;
        Some(Given::Earlier { player, action, count, what: Some(what) })
    }

    fn quantity(&mut self) -> Option<u32> {
        self.one_of(&[("a|an", 1), ("no", 0)]).or_else(|| self.number::<u8>().map(u32::from))
    }

    fn several(&mut self) -> Option<(u32, Description)> {
        self.first(&[&|c| Some((c.quantity()?, c.description()?)), &|c| Some((1, c.description()?))])
    }

    fn cards(&mut self, player: PlayerId) -> Option<Given> {
        let (count, mut what) = self.several()?;
        let is_last = |c: &mut Self| c.end().or_else(|| c.mark(Token::Comma)).is_some();
        // "as legend" is a place unless another place follows it.
        let only_legend = self.clone().attempt(|c| c.words("as legend").filter(|()| is_last(c))).is_some();
        let aliases = if only_legend { None } else { self.after("as", |c| c.aliases(count)) };
        let is_rune = what.card_type == Some(CardType::Rune);
        let place = self.place().or_else(|| is_rune.then_some(Place::At(Name::Base(None))))?;
        let mut marks = Vec::new();
        what.states.retain(|state| {
            marks.extend(mark_of(*state));
            mark_of(*state).is_none() && *state != State::Ready
        });
        while self.mark(Token::Comma).is_some() {
            if !self.eat("ready") {
                marks.push(self.state_mark()?);
            }
        }
        what.states.extend((what.name.is_none() && marks.contains(&Mark::Transformed)).then_some(State::Transformed));
        Some(Given::Cards { player, count, what, aliases: aliases.unwrap_or_default(), place, marks })
    }

    /// At most one alias for each card.
    fn aliases(&mut self, count: u32) -> Option<Vec<String>> {
        let mut aliases = vec![self.alias()?];
        while aliases.len() < count as usize && self.mark(Token::Comma).is_some() {
            aliases.push(self.alias()?);
        }
        Some(aliases)
    }

    fn state_mark(&mut self) -> Option<Mark> {
        let plain = [
            ("exhausted", Mark::Exhausted),
            ("stunned", Mark::Stunned),
            ("buffed", Mark::Buffs(1)),
            ("empowered", Mark::Empowered),
            ("transformed", Mark::Transformed),
            ("chosen champion", Mark::ChosenChampion),
            ("hidden this turn", Mark::JustHidden),
        ];
        self.first(&[
            &|c| c.one_of(&plain),
            &|c| c.after("with", |c| c.before(Self::number, "damage")).map(Mark::Damage),
            &|c| c.after("with", |c| c.before(Self::number, "buff|buffs")).map(Mark::Buffs),
            &|c| c.after("with", Self::counters).map(Mark::Holds),
            &|c| c.after("owned by", Self::player).map(Mark::Owner),
            &|c| c.status().map(Mark::Holds),
        ])
    }
}

fn mark_of(state: State) -> Option<Mark> {
    match state {
        State::Exhausted => Some(Mark::Exhausted),
        State::Stunned => Some(Mark::Stunned),
        State::Empowered => Some(Mark::Empowered),
        State::Transformed => Some(Mark::Transformed),
        State::Buffed => Some(Mark::Buffs(1)),
        _ => None,
    }
}
