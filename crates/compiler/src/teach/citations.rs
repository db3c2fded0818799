//! The Core Rules that say where a keyword can stand and what a game action applies to.

use rift_syntax::text::lexicon;

use super::search::Scene;
use crate::text::ProblemKind;

const KEYWORDS: &str = "accelerate:805 action:806 assault:807 deathknell:808 deflect:809 ganking:810 hidden:811 \
    legion:812 reaction:813 shield:814 tank:815 temporary:816 vision:817 equip:818 quick:819 repeat:820 \
    weaponmaster:821 ambush:822 hunt:823 level:824 unique:825 backline:826 empower:827 empowered:828 flow:829";

const ACTIONS: &str = "draw:414 exhaust:415 ready:416 recycle:417 deal:418 heal:419 play:420 move:421 hide:422 \
    discard:423 stun:424 reveal:425 counter:426 buff:427 banish:428 kill:429 channel:431 attach:435 detach:436 \
    empower:442 disempower:443";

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
