//! Lays out the position that a test's `given` lines describe.

use rift_engine::{CardId, Entity, Flags, Library, Location, ObjectId, PlayerId, Position, Spot};
use rift_ir::{CardType, Zone};

use super::{Aliases, Table, View};
use crate::script::{Description, Given, Held, Holder, Mark, Place, Script, State};
use crate::{blank, words};

const DECK_SIZES: [(Zone, u32); 2] = [(Zone::Deck, 20), (Zone::RuneDeck, 12)];
/// Far more than a real game has, and far fewer than the engine can hold.
const MOST_OBJECTS: usize = 2000;

impl<'l> Table<'l> {
    /// `prepare` is given the game before it runs. An error has the index of its line.
    pub(crate) fn set_up(
        library: &'l Library,
        script: &Script,
        prepare: fn(&mut rift_engine::Game<'l>),
    ) -> Result<Self, (usize, String)> {
        let (mut game, aliases, bottomless) = Self::lay_out(library, script)?;
        prepare(&mut game);
        let last = script.givens().last().map_or(0, |(index, _)| index);
        Self::start(game, aliases, bottomless).map_err(|problem| (last, problem))
    }

    /// A script's game before it has run, with its aliases and the players who have a bottomless pool.
    pub(crate) fn lay_out(
        library: &'l Library,
        script: &Script,
    ) -> Result<(rift_engine::Game<'l>, Aliases, Vec<PlayerId>), (usize, String)> {
        let seed =
            script.givens().find_map(|(_, given)| if let Given::Seed(seed) = given { Some(*seed) } else { None });
        let position = Position::new(library, script.mode, seed.unwrap_or(0));
        let mut layout = Layout { library, position, aliases: Aliases::default(), bottomless: Vec::new() };
        let mut givens: Vec<_> = script.givens().collect();
        givens.sort_by_key(|(_, given)| Stage::of(given));
        let (early, late) = givens.split_at(givens.partition_point(|(_, given)| Stage::of(given) < Stage::Cards));

        layout.battlefields(script)?;
        early.iter().try_for_each(|&(index, given)| layout.apply(given).map_err(|problem| (index, problem)))?;
        layout.decks_and_pools(script).map_err(|problem| (0, problem))?;
        late.iter().try_for_each(|&(index, given)| layout.apply(given).map_err(|problem| (index, problem)))?;
        Ok((layout.position.finish(), layout.aliases, layout.bottomless))
    }
}

/// When a line is applied, whatever its place among the others.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    /// Decks are built from the bottom up.
    UnderDecks,
    Cards,
    Turn,
    Moment,
}

impl Stage {
    fn of(given: &Given) -> Self {
        match given {
            Given::Cards { place: Place::Bottom(_), .. } => Self::UnderDecks,
            Given::Turn(_) | Given::NthTurn(..) => Self::Turn,
            Given::StartOfTurn(_) | Given::StartOfGame | Given::Mulligan | Given::Control { .. } => Self::Moment,
            _ => Self::Cards,
        }
    }
}

struct Layout<'l> {
    library: &'l Library,
    position: Position<'l>,
    aliases: Aliases,
    bottomless: Vec<PlayerId>,
}

impl<'l> Layout<'l> {
    fn view(&self) -> View<'_, 'l> {
        View { game: self.position.game(), aliases: &self.aliases }
    }

    fn find(&self, what: &Description) -> Result<CardId, String> {
        let name = what.name.clone().unwrap_or_else(|| blank::name(what));
        let document = self.library.document();
        let token = document.tokens.iter().find(|token| words::same(&token.name, &name));
        let token = token.and_then(|token| self.library.find_token(&token.name));
        if what.states.contains(&State::Token) {
            return token.ok_or_else(|| format!("\"{name}\" is not a token"));
        }
        let card = self.library.index().cards().find(|(_, card)| words::same(&card.name, &name));
        card.map(|(id, _)| id).or(token).ok_or_else(|| format!("no card is named \"{name}\""))
    }

    fn battlefields(&mut self, script: &Script) -> Result<(), (usize, String)> {
        let blank = Description::of_type(CardType::Battlefield);
        for number in 0..3 {
            let given = script.givens().filter_map(|(line, given)| match given {
                Given::Battlefield { index, what, alias, owner } if *index == number => {
                    Some((line, what, alias, *owner))
                }
                _ => None,
            });
            let given = given.last();
            if given.is_some() || number < script.mode.battlefields() {
                let (line, what, alias, owner) = given.unwrap_or((0, &blank, &None, words::YOU));
                self.battlefield(what, alias.as_deref(), owner).map_err(|problem| (line, problem))?;
            }
        }
        Ok(())
    }

    fn battlefield(&mut self, what: &Description, alias: Option<&str>, owner: PlayerId) -> Result<(), String> {
        let id = self.find(what)?;
        let card = self.library.index().card(id);
        if !card.types.contains(&CardType::Battlefield) {
            return Err(format!("\"{}\" is not a battlefield", card.name));
        }
        let index = self.position.add_battlefield(id, owner).ok_or("there is no room for another battlefield")?;
        let object = self.position.game().battlefields()[usize::from(index)].object;
        if what.states.contains(&State::Transformed) {
            self.transform(object)?;
        }
        alias.map_or(Ok(()), |alias| self.aliases.bind(alias, object.slot))
    }

    fn decks_and_pools(&mut self, script: &Script) -> Result<(), String> {
        let givens = || script.givens().map(|(_, given)| given);
        for seat in (0..script.mode.players()).map(PlayerId) {
            for (deck, usual) in DECK_SIZES {
                let size = givens().find_map(|given| match *given {
                    Given::DeckSize(player, zone, size) if (player, zone) == (seat, deck) => Some(size),
                    _ => None,
                });
                let what =
                    if deck == Zone::Deck { Description::default() } else { Description::of_type(CardType::Rune) };
                let card = self.find(&what)?;
                for _ in 0..size.unwrap_or(usual) {
                    self.position.add(card, seat, Spot::In(deck));
                }
            }
            let pays_for_real = givens().any(|given| match given {
                Given::Cards { player, what, place: Place::At(_), .. } => {
                    let is_rune = |id| self.library.index().card(id).types == [CardType::Rune];
                    *player == seat && self.find(what).is_ok_and(is_rune)
                }
                Given::Pool(player, _) => *player == seat,
                _ => false,
            });
            if !pays_for_real {
                self.make_bottomless(seat);
            }
        }
        Ok(())
    }

    fn apply(&mut self, given: &Given) -> Result<(), String> {
        match *given {
            Given::Mode(_) | Given::Seed(_) | Given::Battlefield { .. } | Given::DeckSize(..) => {}
            Given::Cards { player, count: 1, ref what, ref aliases, place: Place::AdditionalLegend, ref marks }
                if aliases.is_empty() && marks.is_empty() =>
            {
                let card = self.find(what)?;
                self.admit(card, Spot::Legend)?;
                self.position.add_further_legend(player, card);
            }
            Given::Cards { player, count, ref what, ref aliases, ref place, ref marks } => {
                let card = self.find(what)?;
                let mut ids =
                    (0..count).map(|_| self.add(card, player, place, marks)).collect::<Result<Vec<_>, _>>()?;
                if matches!(place, Place::Top(_)) {
                    ids.reverse();
                }
                aliases.iter().zip(ids).try_for_each(|(alias, id)| self.aliases.bind(alias, id.slot))?;
            }
            Given::Control { ref battlefield, player } => {
                let index = self.view().battlefield(battlefield)?;
                self.position.set_control(index, player);
            }
            Given::Pool(player, ref resources) => self.position.add_resources(player, resources),
            Given::Bottomless(player) => self.make_bottomless(player),
            Given::Results(action, ref results) => self.position.list_results(action, results),
            Given::Points(player, points) => self.position.set_points(player, points),
            Given::Xp(player, xp) => self.position.set_xp(player, xp),
            Given::Holds(Holder::Player(player), ref held) => self.hold(Entity::Player(player), held)?,
            Given::Holds(Holder::Object(ref name), ref held) => {
                let ids: Vec<_> = self.view().objects(name)?.iter().map(|object| object.id).collect();
                ids.into_iter().try_for_each(|id| self.hold(Entity::Object(id), held))?;
            }
            Given::Turn(player) => self.position.set_turn_player(player),
            Given::NthTurn(player, nth) => {
                self.position.set_turn_player(player);
                for seat in self.position.game().players() {
                    self.position.set_turns(seat, if seat <= player { nth } else { nth - 1 });
                }
            }
            Given::StartOfTurn(player) => {
                self.position.set_turn_player(player);
                self.position.start_before_turn();
            }
            Given::StartOfGame => self.position.start_before_game(),
            Given::Mulligan => self.position.start_with_mulligans(),
            Given::Earlier { player, action, count, what: None } => {
                self.position.remember(action, player, None, count.cast_signed());
            }
            Given::Earlier { player, action, count, what: Some(ref what) } => {
                let card = self.find(what)?;
                self.make_room(count as usize)?;
                (0..count).for_each(|_| self.position.remember(action, player, Some(card), 1));
            }
            Given::Scored { player, action, ref battlefield } => {
                let index = self.view().battlefield(battlefield)?;
                self.position.remember_scoring(action, index, player);
            }
        }
        Ok(())
    }

    fn make_bottomless(&mut self, player: PlayerId) {
        self.position.make_bottomless(player);
        self.bottomless.push(player);
    }

    fn make_room(&self, count: usize) -> Result<(), String> {
        if self.position.game().objects().len() + count > MOST_OBJECTS {
            return Err(format!("a test can set up at most {MOST_OBJECTS} cards"));
        }
        Ok(())
    }

    fn add(&mut self, card: CardId, player: PlayerId, place: &Place, marks: &[Mark]) -> Result<ObjectId, String> {
        self.make_room(1)?;
        let mut host = None;
        let spot =
            match place {
                Place::At(name) => Spot::At(self.view().location(name, player)?),
                Place::AdditionalLegend => return Err(
                    "an additional legend does not exist yet, so it has no alias or state; name it later with \"call\""
                        .to_owned(),
                ),
                Place::Legend => Spot::Legend,
                Place::AttachedTo(name) => {
                    let on_board = self.view().objects(name)?.into_iter().find(|unit| unit.zone == Zone::Board);
                    let unit = on_board.ok_or_else(|| format!("{name} is not on the board"))?;
                    host = Some(unit.id);
                    Spot::At(unit.location.unwrap_or(Location::Base(player)))
                }
                Place::Facedown(name) => Spot::Facedown(self.view().battlefield(name)?),
                Place::In(_, Zone::Board) => Spot::At(Location::Base(player)),
                Place::In(_, Zone::Chain) | Place::Top(Zone::Chain) => {
                    return Err("nothing can be set up on the chain; play it instead".to_owned());
                }
                Place::In(_, zone) | Place::Top(zone) | Place::Bottom(zone) => Spot::In(*zone),
            };
        self.admit(card, spot)?;
        let id = self.position.add(card, player, spot);
        if let Some(host) = host {
            self.position.attach(id, host);
        }
        if matches!(spot, Spot::In(_)) && marks.iter().any(|mark| *mark != Mark::ChosenChampion) {
            return Err("only a card on the board can be in that state".to_owned());
        }
        marks.iter().try_for_each(|mark| self.mark(id, mark))?;
        Ok(id)
    }

    /// Refuses a card in a place where the rules never let it be.
    fn admit(&self, id: CardId, spot: Spot) -> Result<(), String> {
        let card = self.library.index().card(id);
        let is = |card_type| card.types.contains(&card_type);
        let is_token = self.library.find_token(&card.name) == Some(id);
        let is_main = is(CardType::Unit) || is(CardType::Gear) || is(CardType::Spell);
        let fits = match spot {
            Spot::At(Location::Base(_)) if is(CardType::Rune) => true,
            Spot::At(_) => is(CardType::Unit) || is(CardType::Gear),
            Spot::Legend => is(CardType::Legend),
            Spot::In(Zone::RuneDeck) => is(CardType::Rune),
            Spot::In(Zone::Banishment) => !is_token,
            Spot::In(_) | Spot::Facedown(_) => is_main && !is_token,
        };
        let kind = if is_token { "token" } else { card.types.first().map_or("card", |card_type| card_type.word()) };
        fits.then_some(()).ok_or_else(|| format!("\"{}\" is a {}, and cannot be there", card.name, kind.to_lowercase()))
    }

    fn hold(&mut self, holder: Entity, held: &Held) -> Result<(), String> {
        let stated = super::held::stated(self.view(), held)?;
        super::held::give(&mut self.position, holder, stated)
    }

    fn mark(&mut self, id: ObjectId, mark: &Mark) -> Result<(), String> {
        let object = self.position.object_mut(id);
        match *mark {
            Mark::Holds(ref held) => return self.hold(Entity::Object(id), held),
            Mark::Exhausted => object.flags.insert(Flags::EXHAUSTED),
            Mark::Stunned => object.flags.insert(Flags::STUNNED),
            Mark::JustHidden => object.flags.insert(Flags::JUST_HIDDEN),
            Mark::Empowered => object.empowered = object.empowered.saturating_add(1),
            Mark::Buffs(count) => object.buffs = count,
            Mark::Damage(amount) => {
                // Seats of unlike parity are opponents in every mode.
                let opponent = PlayerId((object.controller.0 + 1) % 2);
                self.position.damage(id, amount, opponent);
            }
            Mark::Transformed => self.transform(id)?,
            Mark::Owner(owner) => self.position.set_owner(id, owner),
            Mark::ChosenChampion => {
                let (owner, card) = (object.owner, object.printed);
                self.position.set_chosen_champion(owner, card);
            }
        }
        Ok(())
    }

    fn transform(&mut self, id: ObjectId) -> Result<(), String> {
        let name = self.library.index().card(self.position.object_mut(id).printed).name;
        self.position
            .transform(id)
            .then_some(())
            .ok_or_else(|| format!("\"{name}\" has no back, so it cannot be transformed"))
    }
}
