//! The state of a game.

use rift_ir::{Effect, Zone};

use crate::context::{Bound, Context};
use crate::events::{EarlierTurns, RecentDamage, Record};
use crate::layers::{Awaiting, DelayedAbility, Key, Layers, Modification};
use crate::library::{Actions, Definition, Index};
use crate::machine::Frame;
use crate::play::{Item, Pool, Reserve};
use crate::trace::Trace;
use crate::turn::{Fighter, Priority, Showdown, Turn};
use crate::{
    Answer, CardId, Decision, Fault, Library, Mode, Object, ObjectId, Pace, PlayerId, Players, Question, Slot,
};

/// A list of objects. One of a usual length is copied without allocating.
pub(crate) type Pile = tinyvec::TinyVec<[Slot; 40]>;

/// A game of Riftbound. It borrows its cards from a [`Library`], and is cheap to clone at any decision.
#[derive(Clone)]
pub struct Game<'l> {
    pub(crate) library: &'l Index<'l>,
    pub(crate) mode: Mode,
    pub(crate) seed: u64,
    pub(crate) rng: fastrand::Rng,
    pub(crate) pace: Pace,
    pub(crate) fast_paths: crate::FastPaths,
    pub(crate) default_payment: crate::DefaultPayment,
    /// The players who are asked what the engine would otherwise decide for them.
    pub(crate) by_hand: Players,

    pub(crate) objects: Vec<Object>,
    /// The slots of tokens and abilities that have ceased to exist.
    pub(crate) free: Pile,
    /// What has left the board or the chain this turn, as it last was.
    pub(crate) past: Vec<Object>,
    /// What those spells and abilities had chosen, if a card in this game asks.
    pub(crate) past_targets: Vec<(ObjectId, crate::Entity)>,
    pub(crate) keeps_targets: bool,
    /// The cards that were attached to those objects as they left, each with its host.
    pub(crate) left_behind: Vec<(ObjectId, ObjectId)>,
    pub(crate) players: Vec<Player>,
    pub(crate) seated: Players,
    /// Everything on the board but runes, in the order of entering, which is the order of timestamps (482).
    pub(crate) board: Pile,
    pub(crate) facedown: Pile,
    pub(crate) on_chain: Pile,
    /// The cards with an ability that works off the board.
    pub(crate) zoned: Pile,
    pub(crate) battlefields: Vec<Battlefield>,
    /// Tokens, each with the card that it replaced (439.7).
    pub(crate) replaced: Vec<(ObjectId, ObjectId)>,
    pub(crate) reserves: Vec<Reserve<'l>>,
    /// Whether a payment that seemed affordable has fallen short, which a soak reports.
    pub(crate) was_underpaid: bool,

    pub(crate) turn: Turn,
    pub(crate) priority: Priority,
    pub(crate) showdown: Option<Showdown>,
    /// How many combats have come to their damage.
    pub(crate) combats: u16,
    pub(crate) fighters: Vec<Fighter>,
    pub(crate) shares: Vec<crate::turn::Share>,
    pub(crate) chain: Vec<Item<'l>>,
    pub(crate) cleanup_due: bool,
    /// Whether a cleanup left something undone until the chain is empty.
    pub(crate) cleanup_deferred: bool,
    pub(crate) recent_damage: Vec<RecentDamage>,
    pub(crate) over: bool,
    pub(crate) winners: Players,

    pub(crate) modifications: Vec<Modification<'l>>,
    pub(crate) awaiting: Vec<Awaiting<'l>>,
    pub(crate) delayed: Vec<DelayedAbility<'l>>,
    /// Present once a counter or a status can matter in this game.
    pub(crate) marks: Option<Box<crate::marks::Marks<'l>>>,
    pub(crate) layers: Layers<'l>,
    /// The changes of state that the layers found, which triggers have yet to see (370.1.a).
    pub(crate) changes: Vec<crate::Event>,
    /// The changes of state that a replacement may step into, once nothing else is waiting for an answer.
    pub(crate) unsettled: Vec<crate::Event>,
    /// Whether a card in this game lets cards be played from unusual zones.
    pub(crate) opens_zones: bool,
    /// Whether a card in this game waits for some Might other than that of being Mighty.
    pub(crate) names_mights: bool,
    pub(crate) unusual_runes: bool,
    pub(crate) last_survey: crate::turn::Survey,
    /// Whether some card has been shown to a player during the current resolution.
    pub(crate) showing: bool,
    /// Numbers delayed abilities, and groups of simultaneous events or triggers.
    pub(crate) serial: u32,
    /// What linked abilities have stored on their cards (394).
    pub(crate) memory: Vec<(ObjectId, Bound)>,
    pub(crate) showings: Vec<crate::play::Showing>,
    /// The legends that effects have added, each for a duration (440.3.b).
    pub(crate) added_legends: Vec<ObjectId>,
    pub(crate) house: Option<Box<crate::house::House<'l>>>,
    /// One entry for each use this turn of an ability that has a limit.
    pub(crate) uses: Vec<Key>,
    /// The modes that may not be chosen again, and the turn that they were chosen in.
    pub(crate) spent_modes: Vec<(crate::layers::Key, &'l Effect, u32)>,
    pub(crate) history: Vec<Record>,
    pub(crate) earlier_turns: Option<Box<EarlierTurns>>,
    /// The actions that some card in this game looks back at.
    pub(crate) remembered: Actions,
    /// The actions that some card in this game watches for happening to itself.
    pub(crate) self_watched: Actions,

    pub(crate) stack: Vec<Frame<'l>>,
    pub(crate) contexts: Vec<Context<'l>>,
    pub(crate) decision: Decision<'l>,
    pub(crate) asking: bool,
    /// The answer that the frame on top of the stack is about to read.
    pub(crate) reply: Option<Answer>,
    /// Steps since a player last had a real choice.
    pub(crate) steps: u32,
    pub(crate) fault: Option<Box<Fault>>,
    pub(crate) trace: Trace<'l>,
    pub(crate) tally: Option<Vec<crate::Tally<'l>>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Player {
    pub hand: Pile,
    pub deck: Pile,
    pub rune_deck: Pile,
    pub trash: Pile,
    pub banishment: Pile,
    pub champion_zone: Pile,
    /// The runes on the board that the player controls.
    pub runes: Pile,
    pub rune_count: crate::play::RuneCount,
    pub pool: Pool,
    pub points: i32,
    pub xp: i32,
    pub marks: crate::marks::MarkSet,
    pub turns: u32,
    pub excess_damage: i32,
    pub champion: Option<CardId>,
    /// The legends of their deck besides its starting one (103.1).
    pub legends: Vec<CardId>,
}

/// A battlefield and who holds it (190).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Battlefield {
    pub object: ObjectId,
    pub controller: Option<PlayerId>,
    /// The player who applied the Contested status.
    pub contested: Option<PlayerId>,
    /// The players who have scored it this turn (472).
    pub scored: Players,
    /// The player of the turn player's team who controlled it in this turn's Scoring Step (491.8.b.1).
    pub(crate) held_by: Option<PlayerId>,
}

impl<'l> Game<'l> {
    pub(crate) fn empty(library: &'l Library, mode: Mode, seed: u64) -> Self {
        let library = library.index();
        let mut game = Self {
            library,
            mode,
            seed,
            rng: fastrand::Rng::with_seed(seed),
            pace: Pace::default(),
            fast_paths: Default::default(),
            default_payment: Default::default(),
            by_hand: Players::default(),
            objects: Vec::new(),
            free: Pile::new(),
            past: Vec::new(),
            past_targets: Vec::new(),
            keeps_targets: false,
            left_behind: Vec::new(),
            players: vec![Player::default(); mode.players().into()],
            seated: Players((1 << mode.players()) - 1),
            board: Pile::new(),
            facedown: Pile::new(),
            on_chain: Pile::new(),
            zoned: Pile::new(),
            battlefields: Vec::new(),
            replaced: Vec::new(),
            reserves: Vec::new(),
            was_underpaid: false,
            turn: Turn::default(),
            priority: Priority::default(),
            showdown: None,
            combats: 0,
            fighters: Vec::new(),
            shares: Vec::new(),
            chain: Vec::new(),
            cleanup_due: false,
            cleanup_deferred: false,
            recent_damage: Vec::new(),
            over: false,
            winners: Players::default(),
            modifications: Vec::new(),
            awaiting: Vec::new(),
            delayed: Vec::new(),
            marks: None,
            layers: Layers::default(),
            changes: Vec::new(),
            unsettled: Vec::new(),
            opens_zones: false,
            names_mights: false,
            unusual_runes: false,
            last_survey: Default::default(),
            showing: false,
            serial: 0,
            memory: Vec::new(),
            showings: Vec::new(),
            added_legends: Vec::new(),
            house: None,
            uses: Vec::new(),
            spent_modes: Vec::new(),
            history: Vec::new(),
            earlier_turns: EarlierTurns::of(library.token_history_of_game),
            remembered: library.token_history,
            self_watched: Actions::default(),
            stack: Vec::new(),
            contexts: Vec::new(),
            decision: Decision {
                player: PlayerId(0),
                question: Question::Priority,
                source: None,
                options: Vec::new(),
                settled: false,
            },
            asking: false,
            reply: None,
            steps: 0,
            fault: None,
            trace: None,
            tally: None,
        };
        game.wake_ever_present();
        game
    }

    #[inline]
    pub(crate) fn at_mut(&mut self, slot: Slot) -> &mut Object {
        &mut self.objects[slot.index()]
    }

    #[inline]
    pub(crate) fn definition(&self, object: &Object) -> &'l Definition<'l> {
        self.library.definition(object.card)
    }

    /// The object, if it is still on the board.
    #[inline]
    pub(crate) fn on_board(&self, id: ObjectId) -> Option<&Object> {
        self.object(id).filter(|object| object.zone == Zone::Board)
    }

    /// The object as it is, or as it last was on the board or the chain.
    pub(crate) fn last_known(&self, id: ObjectId) -> Option<&Object> {
        self.object(id).or_else(|| self.past.iter().rev().find(|object| object.id == id))
    }

    #[inline]
    pub(crate) fn board(&self) -> impl Iterator<Item = &Object> {
        self.board.iter().map(|&slot| self.at(slot))
    }

    pub(crate) fn units_at(&self, location: crate::Location) -> impl Iterator<Item = &Object> {
        self.board().filter(move |object| object.location == Some(location) && object.is_unit())
    }

    /// The players who have units at a battlefield.
    pub(crate) fn present(&self, battlefield: u8) -> Players {
        let mut players = Players::default();
        self.units_at(crate::Location::Battlefield(battlefield)).for_each(|unit| players.add(unit.controller));
        players
    }

    /// Whether there are opponents among some players.
    #[inline]
    pub(crate) fn are_opposed(&self, players: Players) -> bool {
        players.count() > 1 && players.iter().any(|a| players.iter().any(|b| !self.mode.allied(a, b)))
    }

    /// The next player in turn order who is still in the game.
    #[inline]
    pub(crate) fn after(&self, player: PlayerId) -> PlayerId {
        let later = self.seated.0 >> (player.0 + 1) << (player.0 + 1);
        PlayerId(if later == 0 { self.seated.0 } else { later }.trailing_zeros() as u8)
    }

    /// How many turns away from `first` a player sits.
    pub(crate) fn distance(&self, first: PlayerId, player: PlayerId) -> u8 {
        (player.0 + self.mode.players() - first.0) % self.mode.players()
    }

    pub(crate) fn next_serial(&mut self) -> u32 {
        self.serial += 1;
        self.serial
    }
}

impl Player {
    /// One of the zones that each player has their own of. The shared ones are empty here.
    pub fn pile(&self, zone: Zone) -> &[Slot] {
        match zone {
            Zone::Hand => &self.hand,
            Zone::Deck => &self.deck,
            Zone::RuneDeck => &self.rune_deck,
            Zone::Trash => &self.trash,
            Zone::Banishment => &self.banishment,
            Zone::ChampionZone => &self.champion_zone,
            Zone::Board | Zone::Facedown | Zone::Chain => &[],
        }
    }
}

impl std::fmt::Debug for Game<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut game = f.debug_struct("Game");
        game.field("seed", &self.seed).field("turn", &self.turn).field("decision", &self.decision());
        game.finish_non_exhaustive()
    }
}
