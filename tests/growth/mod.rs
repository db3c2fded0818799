//! Sets that once took time or memory out of all proportion to their size. The tests see that their results are right,
//! and `benches/growth.rs` what they cost.

/// A unit that sets itself off without end, in place of one card of an example deck.
pub fn endless() -> (&'static str, String) {
    let echo = "card Echo\n type: Unit\n cost: 1\n domain: Fury\n might: 1\n \
                text: When you play a unit, play a 1 [M] Recruit unit token.\n";
    (echo, include_str!("../../cards/decks/brannoch.txt").replace("Tar-Pot Runner", "Echo"))
}

/// So many tokens die at once, and each sets off a trigger.
pub fn swarm(tokens: usize) -> String {
    format!(
        "card Lord\n type: Unit\n cost: 1\n might: 1\n text:\n  Other friendly units have +1 [M].\n  \
         When a friendly unit dies, gain 1 XP.\n\
         card Wipe\n type: Spell\n cost: 1\n text: Kill all unit tokens.\n\
         test Wipe\n given you have \"Lord\" at base\n{} given you have \"Wipe\" in hand\n you play \"Wipe\"\n resolve\n \
         expect you have {tokens} XP\n",
        " given you have 90 \"Recruit\" tokens at base\n".repeat(tokens / 90)
    )
}

/// Half of so many units are to be chosen, and the total is just out of reach, or just within it.
pub fn subsets(units: usize, is_playable: bool) -> String {
    let half = units / 2;
    let given = |index| format!(" given opponent has a {} [M] unit at base\n", if index + 1 < half { 1 } else { 2 });
    format!(
        "card Cull\n type: Spell\n cost: 1\n text: Kill {half} enemy units with total Might {} or less.\n\
         test Cull\n given you have \"Cull\" in hand\n{} expect you {} play \"Cull\"\n",
        half + usize::from(is_playable),
        (0..units).map(given).collect::<String>(),
        if is_playable { "can" } else { "cannot" },
    )
}

/// So many cards, with a test each.
pub fn cards(count: usize) -> String {
    let card = |number| {
        format!(
            "card Study {number}\n type: Spell\n cost: 1\n text: Draw 1.\ntest Study {number}\n \
             given you have \"Study {number}\" in hand\n you play \"Study {number}\"\n resolve\n \
             expect you have 1 card in hand\n"
        )
    };
    (0..count).map(card).collect()
}
