//! Small cards that make things happen, for a probed card to react to. They are written in the card language, so a
//! probe that uses one stands alone as a test.

use rift_compiler::text::Vocabulary;
use rift_ir::{Action, CardType, MarkDefinition, MarkForm, ObjectType, Period};

/// The text of a spell that brings an enemy to a friendly unit.
pub(super) const SUMMON: &str = "Move an enemy unit to a battlefield where you have units.";

/// The text of spells that bring an action about.
pub(super) fn spells(action: Action, vocabulary: &Vocabulary) -> Vec<String> {
    let Action::Own { verb } = action else {
        return standard_spells(action).iter().map(|it| (*it).to_owned()).collect();
    };
    let Some(definition) = vocabulary.action(verb) else { return Vec::new() };
    let (name, takes) = (verb.name, definition.takes());
    let objects: &[&str] = match verb.object {
        None => &[""],
        Some(ObjectType::Unit) => &[" a unit"],
        Some(ObjectType::Gear) => &[" a gear"],
        Some(ObjectType::Permanent) => &[" a unit", " a gear"],
        Some(ObjectType::Battlefield) => &[" a battlefield"],
        Some(ObjectType::Card) => &[" a card from your trash", " a card from your hand", " a unit"],
        Some(ObjectType::Player) => &[" a player"],
    };
    let numbers: &[&str] = if takes.number { &["", " 3"] } else { &[""] };
    let (cost, end) = (if takes.cost { " [1]" } else { "" }, if takes.effect { "[>] Draw 1." } else { "." });
    let uses = objects
        .iter()
        .flat_map(|object| numbers.iter().map(move |number| format!("[{name}{number}]{cost}{object}{end}")));
    uses.filter(|_| definition.on.is_empty() || definition.on.contains(&CardType::Spell)).collect()
}

fn standard_spells(action: Action) -> &'static [&'static str] {
    const RETURN: [&str; 2] = ["Return a unit to its owner's hand.", "Return a gear to its owner's hand."];
    match action {
        Action::Play | Action::Enter => &[
            "Draw 1.",
            "Play a 1 [M] Recruit unit token.",
            "Play a Gold gear token.",
            "Play a unit from your trash, ignoring its cost.",
            "Play a spell from your trash, ignoring its cost.",
        ],
        Action::Put | Action::Leave => &RETURN,
        Action::Kill => &["Kill a unit.", "Kill a gear.", "Deal 9 to a unit."],
        Action::Banish => &["Banish a unit.", "Banish a gear.", "Banish a card from your trash."],
        Action::Recycle => &["Recycle a card from your trash.", "Recycle one of your runes.", "Recycle a unit."],
        Action::Discard => &["Discard 1.", "Discard your hand."],
        Action::Draw | Action::BurnOut => &["Draw 1.", "Draw 3."],
        Action::Burn => &["Burn 2."],
        Action::Channel => &["Channel 1 rune."],
        Action::Reveal => &["Reveal the top card of your Main Deck."],
        Action::Look => &["Look at the top 2 cards of your Main Deck."],
        Action::Predict => &["[Predict]."],
        Action::Move => &["Move a unit."],
        Action::Recall => &["Recall a unit."],
        Action::Ready => &["Ready a unit.", "Ready a gear.", "Ready your runes."],
        Action::Exhaust => &["Exhaust a unit.", "Exhaust a gear."],
        Action::Stun => &["Stun a unit."],
        Action::Buff => &["Buff a unit."],
        Action::SpendBuff => &["Spend a buff to draw 1."],
        Action::Empower => &["Empower a unit.", "Empower a gear.", "Empower a legend."],
        Action::Disempower => &["Disempower a unit.", "Disempower a gear."],
        Action::Deal => &["Deal 1 to a unit.", "Deal 4 to a unit."],
        Action::Prevent => &["Prevent all spell and ability damage this turn. Deal 1 to a unit."],
        Action::Heal => &["Heal a unit."],
        Action::Attach => &["Attach an Equipment you control to a unit you control."],
        Action::Detach => &["Detach an Equipment."],
        Action::Choose => &["Give a unit +1 [M] this turn.", "Deal 1 to a unit.", "Exhaust a gear."],
        Action::Counter => &["Counter a spell.", "Draw 1."],
        Action::Give => &["Give a unit +2 [M] this turn.", "Give a unit -1 [M] this turn."],
        Action::Control => &["Take control of an enemy unit and recall it."],
        Action::Reach => &["Give a unit +5 [M] this turn."],
        Action::GAIN_POINTS | Action::WinGame => &["Gain 1 point."],
        Action::LOSE_POINTS => &["Lose 1 point."],
        Action::Transform => &["Transform a unit.", "Transform a gear."],
        Action::Flip => &["Flip a coin. If it's heads, draw 1."],
        Action::Roll => &["Roll a die and gain XP equal to the result.", "Roll a d20 and gain XP equal to the result."],
        Action::Search => &["Search your Main Deck for a card and draw it."],
        Action::Shuffle => &["Shuffle your Main Deck."],
        Action::Copy => &["Copy a spell.", "Draw 1."],
        Action::GAIN_XP => &["Gain 2 XP."],
        Action::SPEND_XP => &["Spend 1 XP to draw 1."],
        _ => &[],
    }
}

/// The text of spells that give or take a counter or a status, one for each kind of holder.
pub(super) fn marking(action: Action, mark: &MarkDefinition, count: i32) -> Vec<String> {
    let holders = mark.on.iter().map(|it| it.word()).chain(mark.players.as_ref().map(|_| "player"));
    let (name, holders) = (mark.name, holders.map(str::to_lowercase));
    let counters = rift_engine::Held::Counters(name, count);
    let text = |holder: String| match (&mark.form, action) {
        (MarkForm::Derived, _) => None,
        (MarkForm::Given { .. }, Action::Mark) => Some(format!("A {holder} becomes {name}.")),
        (MarkForm::Given { .. }, _) => Some(format!("A {holder} is no longer {name}.")),
        (_, Action::Mark) => Some(format!("Put {counters} on a {holder}.")),
        (_, Action::UNMARK) => Some(format!("Remove {counters} from a {holder}.")),
        _ if holder == "player" => Some(format!("Spend {counters} to draw 1.")),
        _ => Some(format!("Spend {counters} from a friendly {holder} to draw 1.")),
    };
    holders.filter_map(text).collect()
}

/// Other cards that bring an action about, each as a description and a place.
pub(super) fn others(action: Action) -> &'static [(&'static str, &'static str)] {
    match action {
        Action::Use => &[
            ("a gear with \"[E]: Give a unit +1 [M] this turn.\"", "at base"),
            ("a 2 [M] unit with \"[2], [E]: Give a unit +1 [M] this turn.\"", "at left"),
            ("a legend with \"[1], [E]: Draw 1.\"", "as legend"),
            ("a +1 equipment with [Equip] [1] [A]", "at base"),
        ],
        Action::Choose | Action::Deal => &[("a 2 [M] unit with \"[E]: Deal 1 to a unit.\"", "at base")],
        // Temporary gives priority, and a death, in a phase that otherwise has neither.
        Action::Start { period: Period::BeginningPhase } => &[("a 1 [M] unit with [Temporary]", "at base")],
        Action::Trigger => &[("a 2 [M] unit with \"When you play me, draw 1.\"", "in hand")],
        Action::Hide => &[("a spell with [Hidden]", "in hand"), ("a 2 [M] unit with [Hidden]", "in hand")],
        Action::Reveal => &[("a spell with [Hidden]", "facedown at left")],
        Action::Transform => &[("a 2 [M] unit", "at base, transformed")],
        Action::Attach => &[("a +1 equipment", "at base")],
        Action::Add => &[("a gear with \"[E]: [Reaction] — [Add] [1].\"", "at base"), ("\"Gold\"", "at base")],
        Action::PAY_ENERGY | Action::PAY_POWER => &[("a spell costing [6][A][A][A]", "in hand")],
        _ => &[],
    }
}

/// The text of a unit whose ability triggers on an action.
pub(super) fn trigger(action: Action) -> &'static str {
    match action {
        Action::Play => "When you play me, draw 1.",
        Action::Hold => "When I hold, draw 1.",
        Action::Conquer | Action::Score => "When I conquer, draw 1.",
        Action::Attack => "When I attack, draw 1.",
        Action::Defend => "When I defend, draw 1.",
        Action::Move => "When I move, draw 1.",
        _ => "[Deathknell] — Draw 1.",
    }
}
