//! The house rules that an ability relies on. The Core Rules have none of these, so no number is cited.

use rift_ir::{Ability, Action, Effect, Filter, Next, Node, Outcome, Status, Walk};

use super::{Reader, Topic};

const CHANCE: &str = "every side of a coin or a die is as likely as any other. The results come from the game's seed, \
                      and each coin or die is one event.";
const RANDOM: &str = "what is picked at random comes from the game's seed, and no player chooses it.";
const SEARCH: &str = "the player who searches sees all the cards there, and may find nothing. A search does not \
                      shuffle unless the text says so.";
const SHUFFLE: &str = "a shuffle puts the deck in a random order. A card that is shuffled in is not recycled.";
const COPY: &str = "a copy goes on the chain with the same choices, under the player who made it. It is not played, \
                    and it ceases to exist when it leaves the chain.";
const FACES: &str = "a transformed card shows its back and is the same object, with its damage, buffs and readiness. \
                     Transforming again restores the front. A card with one face does not transform.";
const BANISH: &str = "when the time is up, what was banished enters its owner's base as a new object, exhausted if it \
                      is a unit. It is not played. If the time is up already, nothing is banished.";
const THIS_GAME: &str = "\"this game\" looks back over every turn, even those before this card was played.";

impl Reader<'_> {
    pub(super) fn house_rules(&mut self, ability: &Ability) {
        ability.walk(&mut |node| {
            if let Some(rule) = house_rule(node) {
                self.say(Topic::Meaning, format!("This is a house rule: {rule}"), &[]);
            }
            Next::Descend
        });
    }
}

fn house_rule(node: Node<'_>) -> Option<&'static str> {
    use rift_ir::{Amount, Condition};
    let of_action = |action| match action {
        Action::Flip | Action::Roll => Some(CHANCE),
        Action::Search => Some(SEARCH),
        Action::Shuffle => Some(SHUFFLE),
        Action::Copy => Some(COPY),
        Action::Transform => Some(FACES),
        _ => None,
    };
    let of_status = |status| (status == Some(Status::Transformed)).then_some(FACES);
    match node {
        Node::Effect(Effect::Flip { .. } | Effect::FlipUntilTails | Effect::Roll { .. }) => Some(CHANCE),
        Node::Effect(Effect::AtRandom { .. }) => Some(RANDOM),
        Node::Choice(choice) => choice.is_random.then_some(RANDOM),
        Node::Effect(Effect::Search { .. }) => Some(SEARCH),
        Node::Effect(Effect::Shuffle { .. }) => Some(SHUFFLE),
        Node::Effect(Effect::BanishUntil { .. }) => Some(BANISH),
        Node::Effect(Effect::Perform { action, .. }) => of_action(*action),
        Node::EventPattern(event) => of_action(event.action),
        Node::Filter(Filter::Status { status }) => of_status(Some(*status)),
        Node::Effect(Effect::Play { arrival, .. } | Effect::PlayToken { arrival, .. }) => of_status(arrival.status),
        Node::Ability(Ability::Replacement { replacement })
            if let Outcome::Enter { status, .. } = replacement.outcome =>
        {
            of_status(status)
        }
        Node::Amount(Amount::Times { event } | Amount::Tally { event } | Amount::Distinct { event, .. })
        | Node::Condition(Condition::Happened { event }) => {
            (event.occurrence == Some(rift_ir::Occurrence::THIS_GAME)).then_some(THIS_GAME)
        }
        _ => None,
    }
}
