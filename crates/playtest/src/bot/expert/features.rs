//! A position at the start of a Main Phase as numbers, from what one player can see of it.
//!
//! The *mover* is the side whose turn it is, and the *waiter* the other.

use rift_engine::{CardId, Entity, Flags, Game, Location, PlayerId};
use rift_ir::{CardType, Zone};

use super::counts::bounded;
use super::forces::{Forces, Mights, UNDEFENDED, conquests};
use super::income::Income;
use super::text::{Texts, Trait, Traits};

counts! {
    /// What is public about one side. `Within2` is 1 or 0, and `RunesTo6` counts no further than 6.
    enum Fact in Side {
        PointsToGo, Within1, Within2, Within3, Within4, Within5,
        Held, HeldTwo,
        Runes, RunesTo6, RunesTo9, ReadyRunes, ReadyRunesTo1, ReadyRunesTo3,
        Hand, HandTo2, Champion, Facedown,
        Units, UnitsTo3, Might, MightTo10, GreatestMight, FleetingMight,
        Attackers, AttackersTo2, Attack,
        Defenders, Defence, LeastDefence,
        /// Battlefields that nobody defends.
        Open,
        Conquests,
        /// Its attackers against the enemy's weakest garrison.
        NearlyMatches,
        Matches, Beats, BeatsBy3, BeatsAlone,
        /// Battlefields that the enemy's attackers could not take.
        Safe,
        /// Those that they could not take with 3 more Might.
        Firm,
        WinsByConquest, WinsByHolding, WinsBySafeHolding,
    }
}

counts! {
    /// What else a side has. Only the difference between the sides counts.
    enum Asset in Assets {
        Xp, DeckIsLow, Tokens, Buffs, Empowered,
        /// Counters and statuses that seem good, less those that seem bad.
        Marks,
        Gear, GearTokens, LooseBonus, WornGear, DeployedGear,
        /// The Energy that the abilities of gear would bring in, if used once for every two points that are to go.
        UseIncome,
        /// The same, of all triggers.
        TriggerIncome,
    }
}

counts! {
    /// What the viewer's cards allow, if they are the mover or if they are the waiter.
    enum Chance in Chances {
        IsViewer,
        /// The most Might that their runes can put on the board in their coming turn.
        MightSoon,
        MightLater, NoUnitSoon,
        /// Spells that harm, and that they can pay for in their coming turn.
        Answers,
        /// Cards for a showdown that their ready runes pay for.
        Tricks,
        Swing, FacedownSwing, Counters, OtherReactions,
        /// Whether the swing would turn an attack on their weakest garrison.
        Rescue,
    }
}

counts! {
    /// The viewer's cards that are yet to be played.
    enum Holding in Holdings {
        Units, Gear, Spells, Might, Energy, SpellEnergy, Power,
        /// Energy beyond what their coming turn has.
        Beyond,
        FarBeyond, EarlyUnits, EarlySpells,
    }
}

/// How many features the hidden layer reads. They come first.
pub const DEEP: usize = 2 * (Fact::COUNT + Chance::COUNT);
/// How many features there are.
pub const WIDTH: usize = DEEP + Asset::COUNT + Holding::COUNT + 2 * Trait::COUNT;

/// With no more runes than this, a game is in its opening.
const EARLY_RUNES: i32 = 5;
const MOST_RUNES: usize = 14;
const MOST_MARKS: i32 = 10;
/// How many times as much these are worth in a deck that was built to use them.
const IN_A_BUILT_DECK: [(Asset, i32); 3] = [(Asset::Gear, 4), (Asset::UseIncome, 2), (Asset::TriggerIncome, 2)];
/// With this many runes, the next turn has them all.
const ENOUGH_RUNES: i32 = 10;

/// A position as numbers.
#[derive(Clone, Copy, Debug)]
pub struct Features(pub [i8; WIDTH]);

/// A player, who is weighing themselves against the side of one opponent.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub viewer: PlayerId,
    pub rival: PlayerId,
}

/// What is taken for granted about the viewer's cards.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Supposition<'a> {
    /// They hold these in place of their hand.
    pub hand: Option<&'a [CardId]>,
    /// As the waiter, they will add the best trick that their ready runes pay for to their weakest garrison.
    pub defends_with_tricks: bool,
    /// The decks were built to use their cards, unlike the random ones that the weights were fitted on.
    pub decks_are_built: bool,
    /// None of their runes is ready for a trick.
    pub is_spent: bool,
}

impl View {
    /// A third party's turn counts as the rival's.
    pub fn is_movers(self, world: &Game<'_>) -> bool {
        world.mode().allied(self.viewer, world.turn_player())
    }
}

impl Features {
    /// In the order of the features.
    pub fn names() -> impl Iterator<Item = String> {
        let groups = [
            ("mover", Fact::NAMES),
            ("waiter", Fact::NAMES),
            ("mover", Chance::NAMES),
            ("waiter", Chance::NAMES),
            ("lead", Asset::NAMES),
            ("holding", Holding::NAMES),
            ("once", Trait::NAMES),
            ("lasting", Trait::NAMES),
        ];
        groups.into_iter().flat_map(|(group, names)| names.iter().map(move |name| format!("{group}.{name}")))
    }

    pub fn of(world: &Game<'_>, view: View, texts: &mut Texts) -> Self {
        Self::supposing(world, view, Supposition::default(), texts)
    }

    pub(super) fn supposing(world: &Game<'_>, view: View, supposed: Supposition<'_>, texts: &mut Texts) -> Self {
        let (leaders, own) =
            if view.is_movers(world) { ([view.viewer, view.rival], 0) } else { ([view.rival, view.viewer], 1) };
        let side_of = |player| leaders.iter().position(|&leader| world.mode().allied(leader, player));
        // What is on the board counts twice as much as it does in a hand.
        let mut lasting = Traits::default();
        let (mut assets, mut sources) = ([Assets::default(); 2], [0; 2]);
        let forces = Forces::of(world, texts, |controller, traits, income| {
            let Some(side) = side_of(controller) else { return };
            lasting.add(traits, [2, -2][side]);
            sources[side] += i32::from(traits[Trait::Activated] > 0 && traits[Trait::Add] > 0);
            assets[side][Asset::UseIncome] += income.activated;
            assets[side][Asset::TriggerIncome] += income.triggered;
        });
        let mut sides = [0, 1].map(|side| possessions(world, leaders[side], &mut assets[side]));
        sides[1][Fact::Runes] = sides[1][Fact::Runes].min(ENOUGH_RUNES);
        // What adds resources every turn is as good as a rune.
        sides.iter_mut().zip(sources).for_each(|(side, sources)| side[Fact::Runes] += sources);
        let mut lead = Assets(std::array::from_fn(|asset| assets[0].0[asset] - assets[1].0[asset]));
        let to_go = sides[0][Fact::PointsToGo].min(sides[1][Fact::PointsToGo]);
        // Incomes come in halves.
        for income in [Asset::UseIncome, Asset::TriggerIncome] {
            lead[income] = lead[income] * to_go / 4;
        }
        if supposed.decks_are_built {
            IN_A_BUILT_DECK.into_iter().for_each(|(asset, times)| lead[asset] *= times);
        }

        let mut hands = Hands::new(world, view.viewer, own == 0);
        if supposed.is_spent {
            hands.ready_runes = 0;
        }
        match supposed.hand {
            Some(hand) => {
                sides[own][Fact::Hand] += hand.len() as i32 - world.zone(view.viewer, Zone::Hand).count() as i32;
                hand.iter().for_each(|&card| hands.hold(world, card, texts));
            }
            None => world.zone(view.viewer, Zone::Hand).for_each(|card| hands.hold(world, card.card, texts)),
        }
        world.zone(view.viewer, Zone::ChampionZone).for_each(|card| hands.hold(world, card.card, texts));
        world.zone(view.viewer, Zone::Facedown).for_each(|card| hands.keep_facedown(world, card.card, texts));
        let relief = if own == 1 && supposed.defends_with_tricks { hands.chances[Chance::Swing] } else { 0 };
        weigh_forces(world, &forces, &side_of, relief, &mut sides);
        let mut chances = [Chances::default(); 2];
        chances[own] = hands.chances(&sides[own], &sides[1 - own]);
        let sign = [1, -1][own];
        lasting.add(&hands.lasting, sign);

        let rows: [(&[i32], i32); 8] = [
            (&sides[0].0, 1),
            (&sides[1].0, 1),
            (&chances[0].0, 1),
            (&chances[1].0, 1),
            (&lead.0, 1),
            (&hands.holdings.0, sign),
            (&hands.once.0, sign),
            (&lasting.0, 1),
        ];
        let (mut features, mut start) = ([0; WIDTH], 0);
        for (row, sign) in rows {
            for (feature, count) in features[start..start + row.len()].iter_mut().zip(row) {
                *feature = (count * sign).clamp(i8::MIN.into(), i8::MAX.into()) as i8;
            }
            start += row.len();
        }
        Self(features)
    }
}

/// All that a side has but its units' Might. Of a team, the runes and cards are those of one player.
fn possessions(world: &Game<'_>, leader: PlayerId, assets: &mut Assets) -> Side {
    let (mut side, mut players) = (Side::default(), 0);
    for player in world.players().filter(|&player| world.mode().allied(leader, player)) {
        players += 1;
        for object in world.zone(player, Zone::Board) {
            if object.is(CardType::Rune) {
                side[Fact::Runes] += 1;
                side[Fact::ReadyRunes] += i32::from(!object.has(Flags::EXHAUSTED));
                continue;
            }
            assets[Asset::Buffs] += i32::from(object.buffs);
            assets[Asset::Empowered] += i32::from(object.empowered.min(2));
            assets[Asset::Marks] += world.boons(Entity::Object(object.id), MOST_MARKS);
            if object.is(CardType::Unit) {
                assets[Asset::Tokens] += i32::from(object.has(Flags::TOKEN));
            } else if object.is(CardType::Gear) {
                assets[if object.has(Flags::TOKEN) { Asset::GearTokens } else { Asset::Gear }] += 1;
                if object.host().is_some() {
                    assets[Asset::WornGear] += 1;
                } else {
                    let card = world.card(object.card);
                    assets[Asset::LooseBonus] += bounded(card.bonus.unwrap_or(0));
                    // Half of what it will bring in once it is worn.
                    assets[Asset::TriggerIncome] +=
                        card.effect.iter().map(|it| Income::of(world, it).triggered / 2).sum::<i32>();
                    assets[Asset::DeployedGear] += i32::from(matches!(object.location, Some(Location::Battlefield(_))));
                }
            }
        }
        let count = |zone, most| world.zone(player, zone).take(most).count() as i32;
        side[Fact::Hand] += count(Zone::Hand, 12);
        side[Fact::Champion] += count(Zone::ChampionZone, 1);
        side[Fact::Facedown] += count(Zone::Facedown, 3);
        assets[Asset::DeckIsLow] += 3 - count(Zone::Deck, 3);
        assets[Asset::Xp] += world.xp(player).clamp(0, 12);
        assets[Asset::Marks] += world.boons(Entity::Player(player), MOST_MARKS);
    }
    for shared in [Fact::Runes, Fact::ReadyRunes, Fact::Hand] {
        side[shared] /= players.max(1);
    }
    let to_go = world.victory_score().saturating_sub(world.points(leader)).clamp(1, 11);
    side[Fact::PointsToGo] = to_go;
    for (within, points) in
        [Fact::Within1, Fact::Within2, Fact::Within3, Fact::Within4, Fact::Within5].into_iter().zip(1..)
    {
        side[within] = i32::from(to_go <= points);
    }
    side
}

/// `relief` is the Might that the waiter can add to their weakest garrison.
fn weigh_forces(
    world: &Game<'_>,
    forces: &Forces,
    side_of: &impl Fn(PlayerId) -> Option<usize>,
    relief: i32,
    sides: &mut [Side; 2],
) {
    for unit in &forces.units {
        let Some(side) = side_of(unit.controller).map(|side| &mut sides[side]) else { continue };
        side[Fact::Units] += 1;
        side[if unit.is_fleeting { Fact::FleetingMight } else { Fact::Might }] += unit.might;
        side[Fact::GreatestMight] = side[Fact::GreatestMight].max(unit.might);
        side[Fact::Defenders] += i32::from(unit.battlefield.is_some());
    }
    // The waiter's units will be readied, or else be gone, before they can attack.
    let attackers = [
        forces.attackers(|unit| side_of(unit.controller) == Some(0) && unit.is_ready),
        forces.attackers(|unit| side_of(unit.controller) == Some(1) && !unit.is_fleeting),
    ];
    let (mut defences, mut open) = ([Mights::new(), Mights::new()], 0);
    for index in (0..).take(world.battlefields().len()) {
        open += i32::from(forces.garrison(index, |_| true).is_none());
        for (nth, side) in sides.iter_mut().enumerate() {
            let Some(garrison) = forces.garrison(index, |player| side_of(player) == Some(nth)) else { continue };
            defences[nth].push(garrison.defence);
            side[Fact::Held] += i32::from(garrison.is_lasting);
            side[Fact::Defence] += garrison.defence;
        }
    }
    defences.iter_mut().for_each(|defences| defences.sort_unstable());
    for (side, defences) in sides.iter_mut().zip(&defences) {
        side[Fact::LeastDefence] = defences.first().copied().unwrap_or(0);
    }
    defences[1].first_mut().into_iter().for_each(|weakest| *weakest += relief);
    defences[1].sort_unstable();
    for (nth, side) in sides.iter_mut().enumerate() {
        let (own, enemies) = (&attackers[nth], &attackers[1 - nth]);
        let attack: i32 = own.iter().sum();
        (side[Fact::Attackers], side[Fact::Attack]) = (own.len() as i32, attack);
        side[Fact::Open] = open.min(own.len() as i32);
        let targets: Mights = (0..open).map(|_| UNDEFENDED).chain(defences[1 - nth].iter().copied()).collect();
        side[Fact::Conquests] = conquests(own, &targets);
        if let Some((&weakest, &greatest)) = defences[1 - nth].first().zip(own.last()) {
            for (fact, margin) in [(Fact::NearlyMatches, -2), (Fact::Matches, 0), (Fact::Beats, 1), (Fact::BeatsBy3, 3)]
            {
                side[fact] = i32::from(attack - weakest >= margin);
            }
            side[Fact::BeatsAlone] = i32::from(greatest > weakest);
        }
        let held = side[Fact::Held];
        let mut helped = enemies.clone();
        helped.last_mut().into_iter().for_each(|might| *might += 3);
        side[Fact::Safe] = (held - conquests(enemies, &defences[nth])).max(0);
        side[Fact::Firm] = (held - conquests(&helped, &defences[nth])).max(0);

        // The mover has scored what they hold. The last point by conquest takes every battlefield (473.1.b).
        let (to_go, safe, taken) = (side[Fact::PointsToGo], side[Fact::Safe], side[Fact::Conquests]);
        let (scored, gained) = if nth == 0 { (defences[0].len() as i32, taken) } else { (safe, safe + taken) };
        side[Fact::WinsByConquest] = i32::from(gained >= to_go && scored + taken >= world.battlefields().len() as i32);
        let before_holding = if nth == 0 { taken } else { 0 };
        side[Fact::WinsByHolding] = i32::from(held + 2 * before_holding >= to_go);
        side[Fact::WinsBySafeHolding] = i32::from(safe >= to_go);
        side[Fact::HeldTwo] = i32::from(held >= 2);
        for (capped, whole, most) in CAPS {
            side[capped] = side[whole].min(most);
        }
    }
}

const CAPS: [(Fact, Fact, i32); 8] = [
    (Fact::RunesTo6, Fact::Runes, 6),
    (Fact::RunesTo9, Fact::Runes, 9),
    (Fact::ReadyRunesTo1, Fact::ReadyRunes, 1),
    (Fact::ReadyRunesTo3, Fact::ReadyRunes, 3),
    (Fact::HandTo2, Fact::Hand, 2),
    (Fact::UnitsTo3, Fact::Units, 3),
    (Fact::MightTo10, Fact::Might, 10),
    (Fact::AttackersTo2, Fact::Attackers, 2),
];

/// The viewer's cards, summed up.
struct Hands {
    runes: i32,
    ready_runes: i32,
    /// The Energy of their coming turn.
    funds: i32,
    /// For each amount of Energy, the most Might that it buys.
    might_for: [i32; MOST_RUNES + 1],
    chances: Chances,
    holdings: Holdings,
    once: Traits,
    lasting: Traits,
}

impl Hands {
    fn new(world: &Game<'_>, viewer: PlayerId, is_mover: bool) -> Self {
        let runes = || world.zone(viewer, Zone::Board).filter(|it| it.is(CardType::Rune)).take(MOST_RUNES - 2);
        let (runes, ready_runes) =
            (runes().count() as i32, runes().filter(|it| !it.has(Flags::EXHAUSTED)).count() as i32);
        Self {
            runes,
            ready_runes,
            funds: if is_mover { ready_runes } else { (runes + 2).min(MOST_RUNES as i32 - 2) },
            might_for: Default::default(),
            chances: Chances::default(),
            holdings: Holdings::default(),
            once: Traits::default(),
            lasting: Traits::default(),
        }
    }

    fn hold(&mut self, world: &Game<'_>, card: CardId, texts: &mut Texts) {
        let card = texts.card(world, card);
        let (chances, holdings, is_early) =
            (&mut self.chances, &mut self.holdings, i32::from(self.funds <= EARLY_RUNES));
        self.once.add(&card.once, 1);
        self.lasting.add(&card.lasting, 1);
        holdings[if card.is_permanent { Holding::Energy } else { Holding::SpellEnergy }] += card.energy;
        holdings[Holding::Might] += card.might;
        holdings[Holding::Power] += card.power;
        holdings[Holding::Beyond] += (card.energy - self.funds).clamp(0, 2);
        holdings[Holding::FarBeyond] += (card.energy - self.funds - 2).clamp(0, 6);
        if card.is_unit {
            holdings[Holding::Units] += 1;
            holdings[Holding::EarlyUnits] += is_early * i32::from(card.energy <= self.funds);
            let price = card.energy as usize;
            for funds in (price..=MOST_RUNES).rev() {
                self.might_for[funds] = self.might_for[funds].max(self.might_for[funds - price] + card.might + 1);
            }
        } else if card.is_permanent {
            holdings[Holding::Gear] += 1;
        } else {
            holdings[Holding::Spells] += 1;
            holdings[Holding::EarlySpells] += is_early;
            chances[Chance::Answers] += i32::from(card.energy <= self.funds && card.once.harm() > 0);
        }
        if card.is_quick() && card.energy <= self.ready_runes && card.power <= self.runes {
            let kind = match card.swing() {
                _ if card.once[Trait::Counter] > 0 => Chance::Counters,
                0 => Chance::OtherReactions,
                swing => {
                    chances[Chance::Swing] = chances[Chance::Swing].max(swing);
                    Chance::Tricks
                }
            };
            chances[kind] = (chances[kind] + 1).min(2);
        }
    }

    fn keep_facedown(&mut self, world: &Game<'_>, card: CardId, texts: &mut Texts) {
        let card = texts.card(world, card);
        self.once.add(&card.once, 1);
        self.lasting.add(&card.lasting, 1);
        self.chances[Chance::FacedownSwing] += card.swing();
    }

    fn chances(&self, own: &Side, enemy: &Side) -> Chances {
        let mut chances = self.chances;
        chances[Chance::IsViewer] = 1;
        chances[Chance::MightSoon] = self.might_for[self.funds as usize];
        chances[Chance::MightLater] = self.might_for[self.funds as usize + 2];
        chances[Chance::NoUnitSoon] = i32::from(chances[Chance::MightSoon] == 0);
        let shortfall = enemy[Fact::Attack] - own[Fact::LeastDefence];
        let swing = chances[Chance::Swing] + chances[Chance::FacedownSwing];
        chances[Chance::Rescue] = i32::from(own[Fact::Held] > 0 && (0..swing).contains(&shortfall));
        chances
    }
}
