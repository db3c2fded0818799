//! A game that is laid out by hand, and played by the names of its cards.

use std::collections::VecDeque;

use rift_engine::{Answer, Entity, Entry, Game, Library, Location, Mode, Object, PlayerId, Position, Question, Spot};
use rift_ir::{Card, CardType, Document, FORMAT, MarkDefinition, MarkForm, MarkText, Zone};

use crate::build::{card, unit};

const MOST_PASSES: usize = 60;

pub const YOU: PlayerId = PlayerId(0);
pub const FOE: PlayerId = PlayerId(1);
pub const LEFT: Location = Location::Battlefield(0);
pub const RIGHT: Location = Location::Battlefield(1);
pub const HOME: Location = Location::Base(YOU);
pub const BASE: Spot = Spot::At(HOME);
pub const FOES_BASE: Spot = Spot::At(Location::Base(FOE));
pub const HAND: Spot = Spot::In(Zone::Hand);

/// Where each card starts. Each deck also has three "Filler" cards. There is a 1 Might unit token, "Token", and a
/// counter, "Tally".
#[derive(Clone)]
pub struct Layout {
    pub mode: Mode,
    pub left: Card,
    pub cards: Vec<(PlayerId, Spot, Card)>,
    pub prepare: fn(&mut Position),
}

pub struct Table {
    pub game: Game<'static>,
    pub log: Vec<Entry<'static>>,
    /// The next answers, each given at the first decision that offers it.
    answers: VecDeque<Answer>,
}

impl Layout {
    pub fn of(cards: impl Into<Vec<(PlayerId, Spot, Card)>>) -> Self {
        Self { mode: Mode::Duel, left: card("Left", CardType::Battlefield, []), cards: cards.into(), prepare: |_| {} }
    }

    pub fn start(&self) -> Table {
        let fixed = [self.left.clone(), card("Right", CardType::Battlefield, []), unit("Filler", 1, [])];
        let cards: Vec<_> = fixed.into_iter().chain(self.cards.iter().map(|(.., card)| card.clone())).collect();
        cards.iter().for_each(|card| assert_eq!(rift_ir::validate(card), Ok(()), "{card:?}"));
        let document = Document {
            actions: Vec::new(),
            format: FORMAT,
            rules: rift_ir::RULES_VERSION.into(),
            cards,
            tokens: vec![unit("Token", 1, [])],
            keywords: Vec::new(),
            marks: vec![MarkDefinition {
                name: "Tally".into(),
                form: MarkForm::Counter { most: None },
                on: vec![CardType::Unit],
                objects: MarkText::default(),
                players: None,
            }],
        };
        let library = &*Box::leak(Box::new(Library::new(document).unwrap()));
        let id = |name: &str| library.find(name).unwrap();
        let mut position = Position::new(library, self.mode, 1);
        position.add_battlefield(id("Left"), YOU);
        position.add_battlefield(id("Right"), FOE);
        for player in position.game().players() {
            position.make_bottomless(player);
            (0..3).for_each(|_| _ = position.add(id("Filler"), player, Spot::In(Zone::Deck)));
        }
        self.cards.iter().for_each(|(player, spot, card)| _ = position.add(id(&card.name), *player, *spot));
        (self.prepare)(&mut position);
        let mut game = position.finish();
        game.start_trace();
        rift_interpreter::start(&mut game).unwrap();
        Table { game, log: Vec::new(), answers: VecDeque::new() }
    }
}

pub fn find(game: &Game, name: &str) -> Object {
    *game.objects().iter().find(|object| game.card(object.printed).name == name).expect("it is in the game")
}

impl Table {
    pub fn get(&self, name: &str) -> Object {
        find(&self.game, name)
    }

    pub fn answering(&mut self, answers: impl IntoIterator<Item = Answer>) -> &mut Self {
        self.answers.extend(answers);
        self
    }

    pub fn choosing(&mut self, name: &str) -> &mut Self {
        self.answering([Answer::Pick(Entity::Object(self.get(name).id))])
    }

    pub fn offers(&self, answer: Answer) -> bool {
        self.game.decision().is_some_and(|decision| decision.options.contains(&answer))
            || self.game.resource_options().contains(&answer)
    }

    /// Takes an action if it is offered, and answers all that follows up to the next priority.
    pub fn take(&mut self, action: Answer) -> &mut Self {
        if !self.offers(action) {
            return self;
        }
        let mut next = Some(action);
        while let Some(answer) = next {
            rift_interpreter::answer(&mut self.game, answer).unwrap();
            self.log.extend(self.game.take_trace());
            let asked = self.game.decision().filter(|decision| !matches!(decision.question, Question::Priority));
            next = asked
                .map(|it| self.answers.pop_front_if(|answer| it.options.contains(answer)).unwrap_or(it.options[0]));
        }
        assert_eq!(self.game.broken_invariant(), None);
        self
    }

    /// Everyone passes until the turn is open. It never is after a tie that recalls nobody, so they give up in time.
    pub fn resolve(&mut self) -> &mut Self {
        for _ in 0..MOST_PASSES {
            self.take(Answer::Pass);
        }
        self
    }

    pub fn begin(&mut self, name: &str) -> &mut Self {
        self.take(Answer::Play { card: self.get(name).id })
    }

    pub fn play(&mut self, name: &str) -> &mut Self {
        self.begin(name).resolve()
    }

    pub fn activate(&mut self, name: &str) -> &mut Self {
        self.take(Answer::Activate { source: self.get(name).id, nth: 0 }).resolve()
    }

    /// Makes a standard move.
    pub fn march(&mut self, units: &[&str], to: Location) -> &mut Self {
        units.iter().for_each(|unit| _ = self.choosing(unit));
        self.answering([Answer::Done]).take(Answer::Move { to }).resolve();
        self.answers.clear();
        self
    }

    /// Goes on to your next turn.
    pub fn next_round(&mut self) -> &mut Self {
        self.game.players().for_each(|_| _ = self.take(Answer::EndTurn).resolve());
        self
    }

    pub fn xp(&self) -> i32 {
        self.game.xp(YOU)
    }
}
