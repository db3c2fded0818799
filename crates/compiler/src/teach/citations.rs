//! The Core Rules that say where a keyword can stand and what a game action applies to.

use rift_syntax::text::lexicon;

use super::search::Scene;
use crate::text::ProblemKind;

const KEYWORDS: &str = "accelerate:805 action:806 assault:807 deathknell:808 deflect:809 ganking:810 hidden:811 \
    legion:812 reaction:813 shield:814 tank:815 temporary:816 vision:817 equip:818 quick:819 repeat:820 \
    weaponmaster:821 ambush:822 hunt:823 level:824 unique:825 backline:826 empower:827 empowered:828 flow:829";

const ACTIONS: &str = "draw:413 exhaust:414 ready:415 recycle:416 deal:417 heal:418 play:419 move:420 hide:421 \
    discard:422 stun:423 reveal:424 counter:425 buff:426 banish:427 kill:428 channel:430 attach:434 detach:435 \
    empower:441 disempower:442";

/// The rule that a problem breaks.
pub fn rule(scene: &Scene<'_>) -> Option<&'static str> {
    let look_up = |table: &'static str, key: &str| {
        table.split(' ').filter_map(|pair| pair.split_once(':')).find(|(word, _)| *word == key).map(|(_, rule)| rule)
    };
    match scene.problem.kind {
        ProblemKind::KeywordOnWrongType | ProblemKind::KeywordParameter => {
            scene.words[scene.marked.clone()].iter().find_map(|word| look_up(KEYWORDS, &word.key))
        }
        ProblemKind::WrongObject => {
            let clause = scene.words[..scene.marked.start].iter().rev().take_while(|word| !word.among(". , : and"));
            clause.into_iter().find_map(|word| look_up(ACTIONS, lexicon::stem(&word.key).unwrap_or(&word.key)))
        }
        ProblemKind::NoLocation => Some("198.1"),
        ProblemKind::TokenMismatch => Some("187"),
        _ => None,
    }
}
