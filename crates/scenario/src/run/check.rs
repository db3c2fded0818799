//! Decides whether an `expect` line is true.

use rift_engine::{Answer, Decision, Entry, Flags, Location, Object, Part, PlayerId, Question};
use rift_ir::{Ability, CardType, Choice, Node, Period, Power, Resources, Walk, Zone};

use super::{Reading, Runner};
use crate::script::{Claim, Count, Description, Item, Move, Place, Standing, State, Trait};
use crate::table::View;
use crate::words;

/// Whether a claim is true, and how things really stand.
pub(super) struct Verdict {
    pub holds: bool,
    pub actual: String,
}

fn verdict(holds: bool, actual: String) -> Result<Verdict, String> {
    Ok(Verdict { holds, actual })
}

impl<'l> Runner<'l> {
    /// An error means that the claim makes no sense, so that its negation is not true either. `wanted` is what the
    /// test hopes for, since `cannot choose a, b` denies each of them.
    pub(super) fn judge(&mut self, check: &crate::script::Check) -> Result<Verdict, String> {
        let view = self.table.view();
        let game = view.game;
        match &check.claim {
            Claim::Object(name, wanted) => {
                let objects = view.objects(name)?;
                let verdicts = objects.iter().map(|object| view.has_trait(object, wanted));
                let verdicts = verdicts.collect::<Result<Vec<_>, _>>()?;
                let best = verdicts.into_iter().rev().max_by_key(|verdict| verdict.holds);
                best.map_or_else(|| verdict(false, format!("there is no {name}")), Ok)
            }
            Claim::Player(player, Standing::Can(written)) => self.attempt(*player, written),
            Claim::Player(player, Standing::Options(items)) if check.wanted => self.offers_exactly(*player, items),
            Claim::Player(player, Standing::Options(items)) => self.offers_any(*player, items),
            Claim::Player(player, standing) => self.stands(*player, standing),
            Claim::ChainSize(count) => {
                verdict(admits(*count, game.chain_len()), format!("the chain is {}", view.chain_label()))
            }
            Claim::Turn(player, period) => {
                let holds = game.turn_player() == *player && [Period::Turn, game.phase()].contains(period);
                verdict(holds, format!("it is {}", view.moment()))
            }
            Claim::Showdown { period, at } => {
                let at = at.as_ref().map(|name| view.battlefield(name)).transpose()?;
                let holds = game.showdown().is_some_and(|showdown| {
                    (*period == Period::Showdown || showdown.combat.is_some())
                        && at.is_none_or(|at| at == showdown.battlefield)
                });
                verdict(holds, format!("it is {}", view.moment()))
            }
            Claim::Over => verdict(game.is_over(), self.outcome()),
            Claim::VictoryScore(count) => {
                verdict(count.admits(game.victory_score()), format!("it is {}", game.victory_score()))
            }
            Claim::Battlefields(count) => {
                verdict(admits(*count, game.battlefields().len()), format!("there are {}", game.battlefields().len()))
            }
        }
    }

    fn stands(&self, player: PlayerId, standing: &Standing) -> Result<Verdict, String> {
        let view = self.table.view();
        let game = view.game;
        let has = |what: String| format!("{} {what}", view.does(player, "have"));
        let pending = || game.decision().map_or_else(|| self.outcome(), |decision| view.asking(decision));
        match standing {
            Standing::Points(count) => verdict(count.admits(game.points(player)), has(game.points(player).to_string())),
            Standing::Xp(count) => verdict(count.admits(game.xp(player)), has(format!("{} XP", game.xp(player)))),
            Standing::Holds(held) => {
                view.holds(rift_engine::Entity::Player(player), held).and_then(|(is, has)| verdict(is, has))
            }
            Standing::Has { count, what, place } => {
                let found = view.holdings(player, what, place.as_ref())?;
                verdict(admits(*count, found), has(found.to_string()))
            }
            Standing::Pool(wanted) => {
                verdict(are_same(wanted, &game.pool(player)), has(words::symbols(&game.pool(player))))
            }
            Standing::Paid(wanted) => {
                let paid = self.table.latest_payment(player);
                verdict(are_same(wanted, &paid), format!("{} paid {}", view.player(player), words::symbols(&paid)))
            }
            Standing::Controls(name) => {
                let present = view.objects(name)?.into_iter().filter(|it| is_in_play(it));
                let controllers: Vec<_> = present.filter_map(|object| game.controller_of(object)).collect();
                let actual = controllers.first().map_or("nobody controls".to_owned(), |&it| view.does(it, "control"));
                verdict(controllers.contains(&player), format!("{actual} {name}"))
            }
            Standing::Priority => verdict(self.table.priority() == Some(player), pending()),
            Standing::Focus => match game.showdown() {
                Some(showdown) => {
                    verdict(showdown.focus == player, format!("{} focus", view.does(showdown.focus, "have")))
                }
                None => verdict(false, "there is no showdown".to_owned()),
            },
            Standing::Won => verdict(game.winners().has(player), self.outcome()),
            Standing::Lost => {
                let is_out = game.is_over() || game.players().all(|other| other != player);
                verdict(is_out && !game.winners().has(player), self.outcome())
            }
            Standing::Sees(name) => {
                let sees = view.objects(name)?.iter().any(|object| game.sees(player, object));
                verdict(sees, format!("{} {} see it", view.player(player), if sees { "can" } else { "cannot" }))
            }
            Standing::Options(_) | Standing::Can(_) => Err("this is not a standing".to_owned()),
        }
    }

    fn outcome(&self) -> String {
        let view = self.table.view();
        let winners: Vec<_> = view.game.winners().iter().map(|winner| view.player(winner).to_owned()).collect();
        if winners.is_empty() { "nobody has won".to_owned() } else { format!("{} won", words::series(&winners, "and")) }
    }

    /// Tries a move on a copy of the game.
    fn attempt(&mut self, player: PlayerId, written: &Move) -> Result<Verdict, String> {
        for name in written.names() {
            let is_absent = matches!(name, crate::script::Name::Described { what, .. } if what.name.is_some());
            if self.table.view().objects(name)?.is_empty() && is_absent {
                return Err(format!("there is no {name} in this game"));
            }
        }
        let mut used = Vec::new();
        let try_once = |reading: &mut Reading| {
            let mut copy = self.clone();
            let outcome = copy.make(player, written, &[], reading);
            // A passive that rules a move in or out has taken effect, though the move is only tried.
            let is_passive =
                |part: &Part| matches!(part, Part::Ability(Ability::Passive { .. } | Ability::Keyword { .. }));
            used.extend(copy.table.used.drain(self.table.used.len()..).filter(is_passive));
            outcome
        };
        let outcome = Reading::search(try_once, |_| 0);
        self.table.used.extend(used);
        verdict(outcome.is_ok(), outcome.err().unwrap_or_else(|| "that is legal".to_owned()))
    }

    /// A player's pending choice, then those just taken by themselves, latest first.
    fn choices(&self, player: PlayerId) -> impl Iterator<Item = (View<'_, 'l>, &Decision<'l>)> {
        let games = [&self.table.game].into_iter().chain(self.taken.iter().rev().map(|taken| &taken.game));
        let asked = games.filter_map(|game| Some((View { game, aliases: &self.table.aliases }, game.decision()?)));
        asked.filter(move |(_, decision)| {
            let is_choice = !matches!(
                decision.question,
                Question::Priority
                    | Question::May
                    | Question::AddedCost
                    | Question::OptionalCost { .. }
                    | Question::Way
            );
            decision.player == player && is_choice
        })
    }

    fn offered(&self, player: PlayerId) -> String {
        let pending = || self.table.game.decision().map_or_else(|| self.outcome(), |it| self.table.view().asking(it));
        let latest = self.choices(player).next();
        latest.map_or_else(pending, |(view, decision)| format!("the options are: {}", view.options(decision)))
    }

    fn offers_exactly(&self, player: PlayerId, items: &[Item]) -> Result<Verdict, String> {
        let is_exact = |(view, decision): (View<'_, 'l>, &Decision<'l>)| {
            let is_meant = |item, option| view.is_option(item, decision, option);
            let picks = || decision.options.iter().copied().filter(|&option| option != Answer::Done);
            let all_offered = items.iter().all(|item| decision.options.iter().any(|&option| is_meant(item, option)));
            all_offered
                && (items == [Item::Nothing] || picks().all(|option| items.iter().any(|item| is_meant(item, option))))
        };
        verdict(self.choices(player).any(is_exact), self.offered(player))
    }

    fn offers_any(&self, player: PlayerId, items: &[Item]) -> Result<Verdict, String> {
        let is_pending = self.table.question().is_some_and(|decision| decision.player == player);
        let choices: Vec<_> = self.choices(player).take(if is_pending { 1 } else { usize::MAX }).collect();
        if !choices.iter().any(|(_, decision)| matches!(decision.question, Question::Word | Question::Mode { .. })) {
            items.iter().filter_map(Item::name).try_for_each(|name| self.table.view().vouch(name))?;
        }
        if choices.is_empty() && items.iter().all(|item| item.name().is_some()) {
            self.require_choice_could_come()?;
        }
        let offers = |&(view, decision): &(View<'_, 'l>, &Decision<'l>)| {
            items.iter().any(|item| decision.options.iter().any(|&option| view.is_option(item, decision, option)))
        };
        verdict(choices.iter().any(offers), self.offered(player))
    }

    /// With no choice open, `cannot choose` says that one was not asked. That proves something only after an action, and
    /// only if the cards have a choice that has not just been answered.
    fn require_choice_could_come(&self) -> Result<(), String> {
        let Some(start) = self.acted_at.or((!self.table.answers.is_empty()).then_some(0)) else {
            return Err("this expectation cannot fail: nothing has been played yet, so there is no choice".to_owned());
        };
        let is_answered = |choice: &Choice| {
            self.table.log[start..].iter().any(|entry| {
                matches!(entry, Entry::Answered { question: Question::Choose { choice: it }, .. } if std::ptr::eq(*it, choice))
            })
        };
        let is_unasked = |node: Node<'_>| matches!(node, Node::Choice(choice) if !is_answered(choice));
        let library = self.table.game.library();
        let mut cards = library.cards().chain(library.tokens());
        if self.table.question().is_some() || cards.any(|(_, card)| card.contains_node(is_unasked)) {
            return Ok(());
        }
        Err("this expectation cannot fail: no choice is open; put it before the answer".to_owned())
    }
}

impl<'l> View<'_, 'l> {
    /// In a list of options, a unit stands for every amount that it could be assigned.
    fn is_option(self, item: &Item, decision: &Decision<'l>, option: Answer) -> bool {
        match (item, option) {
            (Item::Pick(name), Answer::Assign { unit, .. }) => self.object_fit(name, self.game.at(unit.slot)).is_some(),
            (Item::Pick(name), _) => self.meaning_among(&Item::Next(name.clone()), decision, &[option]).is_some(),
            _ => self.meaning_among(item, decision, &[option]).is_some(),
        }
    }

    fn has_trait(self, object: &Object, wanted: &Trait) -> Result<Verdict, String> {
        let label = self.label(object.id.slot);
        let has = |what: String| format!("{label} has {what}");
        let state = || {
            let details: Vec<_> = [self.whereabouts(object)].into_iter().chain(self.details(object)).collect();
            format!("{label} is {}", details.join(", "))
        };
        match wanted {
            Trait::Damage(count) if !is_in_play(object) => verdict(count.admits(0), state()),
            Trait::Damage(count) => verdict(count.admits(object.damage), has(format!("{} damage", object.damage))),
            // Might below 0 counts as 0, but is still there to be added to (143.2.c).
            Trait::Might(count) => verdict(count.admits(object.might) || count.admits(object.might.max(0)), state()),
            Trait::Buffs(count) => verdict(count.admits(object.buffs.into()), has(object.buffs.to_string())),
            Trait::Holds(held) => {
                self.holds(rift_engine::Entity::Object(object.id), held).and_then(|(is, has)| verdict(is, has))
            }
            Trait::Attachments(count) => {
                let attached = self.attachments(object).count();
                verdict(admits(*count, attached), has(attached.to_string()))
            }
            Trait::Keyword(keyword, wanted) => {
                let found = self.game.keywords(object).into_iter().find(|(name, _)| words::same(name, keyword));
                verdict(
                    found.is_some_and(|(_, value)| wanted.is_none_or(|wanted| value.unwrap_or(1) == wanted)),
                    state(),
                )
            }
            Trait::Matches(what) => self.vouch_for(what).and_then(|()| verdict(self.is(object, what), state())),
            Trait::Lies(place) => verdict(self.lies(object, place)?, state()),
            Trait::ControlledBy(player) => {
                let controller = self.game.controller_of(object);
                let actual = controller.map_or("nobody controls".to_owned(), |it| self.does(it, "control"));
                verdict(controller == Some(*player), format!("{actual} {label}"))
            }
            Trait::OwnedBy(player) => {
                verdict(object.owner == *player, format!("{} {label}", self.does(object.owner, "own")))
            }
            Trait::Costs(wanted) => {
                let cost = self.game.cost_of(object.id).ok_or_else(|| format!("{label} has no cost to pay"))?;
                verdict(are_same(wanted, &cost), format!("{label} costs {}", words::symbols(&cost)))
            }
        }
    }

    /// How many such cards a player has in a place, or on the board.
    fn holdings(self, player: PlayerId, what: &Description, place: Option<&Place>) -> Result<usize, String> {
        self.vouch_for(what)?;
        let is_facedown = what.states.contains(&State::Facedown);
        let facedown =
            place.and_then(|place| if let Place::At(at) = place { Some(Place::Facedown(at.clone())) } else { None });
        let anywhere = Place::In(None, if is_facedown { Zone::Facedown } else { Zone::Board });
        let place = facedown.as_ref().filter(|_| is_facedown).or(place).unwrap_or(&anywhere);
        if let Place::At(name) | Place::Facedown(name) = place {
            let _: Location = self.location(name, player)?;
        }
        let mut count = 0;
        for object in self.cards().filter(|object| self.game.controller_of(object) == Some(player)) {
            let is_fixture = [CardType::Rune, CardType::Legend, CardType::Battlefield].iter().any(|&it| object.is(it));
            let is_counted =
                !is_fixture || object.zone != Zone::Board || what.card_type.is_some() || what.name.is_some();
            count += usize::from(is_counted && self.is(object, what) && self.lies(object, place)?);
        }
        Ok(count)
    }
}

fn is_in_play(object: &Object) -> bool {
    matches!(object.zone, Zone::Board | Zone::Facedown | Zone::Chain) && !object.has(Flags::GONE)
}

fn admits(count: Count, actual: usize) -> bool {
    actual.try_into().is_ok_and(|actual| count.admits(actual))
}

/// Symbols may come in any order, and `[C]` may be written as the domain that it stands for.
pub(super) fn are_same(written: &Resources, actual: &Resources) -> bool {
    let mut left = actual.power.clone();
    let mut unmatched = written.power.clone();
    unmatched.retain(|power| left.iter().position(|other| other == power).map(|index| left.remove(index)).is_none());
    let own = unmatched.iter().chain(&left).filter(|&&power| power == Power::Own).count();
    written.energy == actual.energy && unmatched.len() == left.len() && own >= left.len()
}
