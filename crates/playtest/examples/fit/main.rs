//! Fits the weights of the `expert` bot, and measures bots. `docs/bots.md` has the commands.
#![allow(clippy::disallowed_methods, reason = "a program that reads its arguments and files")]

mod decks;
mod duel;
mod guess;
mod learn;
mod measure;
mod self_play;

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

use decks::{Dealer, Part};
use fastrand::Rng;
use measure::{Contender, Pairing};
use rift_compiler::set::Set;
use rift_deck::Catalog;
use rift_engine::{Deck, Library};
use rift_playtest::fitting::Network;
use rift_playtest::{Bot, Kit};
use rift_syntax::Source;

type Fallible<T> = Result<T, Box<dyn Error>>;

const USAGE: &str = "fit CARDS SEED weights
fit CARDS SEED mirrors  GAMES BOT BOT DECK…
fit CARDS SEED held-out GAMES BOT BOT
fit CARDS SEED groups   GAMES BOT BOT DECK… against DECK…
A BOT is NAME[:BUDGET[:WEIGHTS]]. Decks that are not legal are left out.";

fn main() -> Fallible<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let [cards, seed, ref command @ ..] = arguments[..] else { return usage() };
    let set = Set::new(&rift_disk::load(&[], &[PathBuf::from(cards)])?);
    let (library, seed) = (Library::new(set.library())?, seed.parse()?);
    if command == ["weights"] {
        println!("# Written by examples/fit. Each feature's own weight, then those into the hidden layer.");
        print!("{}", self_play::fit(&library, seed));
        return Ok(());
    }
    let [kind, games, first, second, ref paths @ ..] = *command else { return usage() };
    let pairs = games.parse::<usize>()? / 2;
    let groups = paths.split(|path| *path == "against").map(|paths| read_decks(&set, &library, paths));
    let groups = groups.collect::<Fallible<Vec<_>>>()?;
    let pairing = |(label, own): &(String, Deck), other: &Deck| Pairing {
        label: label.clone(),
        decks: [own.clone(), other.clone()],
    };
    let pairings: Vec<_> = match (kind, &groups[..]) {
        ("mirrors", [decks]) => decks.iter().cycle().take(pairs).map(|deck| pairing(deck, &deck.1)).collect(),
        ("groups", [own, others]) => {
            let all = others.iter().flat_map(|other| own.iter().map(move |own| (own, &other.1)));
            all.cycle().take(pairs).map(|(own, other)| pairing(own, other)).collect()
        }
        ("held-out", _) => {
            let (dealer, mut rng) = (Dealer::new(&library, Part::HeldOut), Rng::with_seed(!seed));
            let decks = (0..pairs).map(|_| ("held out".to_owned(), dealer.deck(&mut rng)));
            decks.map(|deck| pairing(&deck, &deck.1)).collect()
        }
        _ => return usage(),
    };
    measure::report(&library, &pairings, &[contender(first)?, contender(second)?], seed);
    Ok(())
}

fn usage() -> Fallible<()> {
    eprintln!("{USAGE}");
    Err("these arguments are none of those".into())
}

fn contender(text: &str) -> Fallible<Contender> {
    let mut parts = text.splitn(3, ':');
    let name = parts.next();
    let bot = Bot::ALL.into_iter().find(|bot| Some(bot.word()) == name).ok_or(format!("no bot is called {text}"))?;
    let bot = parts.next().map(str::parse).transpose()?.map_or(bot, |budget| bot.with_budget(budget));
    let Some(path) = parts.next() else { return Ok((bot, None)) };
    let network = Network::read(&std::fs::read_to_string(path)?).ok_or(format!("{path} has other features"))?;
    Ok((bot, Some(Arc::new(network))))
}

fn read_decks(set: &Set, library: &Library, paths: &[&str]) -> Fallible<Vec<(String, Deck)>> {
    let (catalog, mut decks) = (Catalog::new(set), Vec::new());
    for &path in paths {
        let reading = rift_deck::read(&Source::new(path, rift_disk::read_text(path.as_ref())?.0.as_str()), &catalog);
        if reading.is_legal() {
            decks.push((path.to_owned(), Kit::new(&reading.deck, library)?.deck));
        }
    }
    Ok(decks)
}
