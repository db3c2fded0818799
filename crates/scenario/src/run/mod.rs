//! Runs a test, strictly.

mod act;
mod answer;
mod both_ways;
mod check;
mod plan;
mod readings;
mod refusal;

use plan::{Plan, Taken};
pub(crate) use readings::Reading;
use rift_engine::{Flags, Game, Library, PlayerId, Slot};

use crate::script::{Description, Line, Place, Script, Statement, Wait};
use crate::table::Table;
use crate::{Failure, blank};

/// A test in progress.
#[derive(Clone, Debug)]
pub(crate) struct Runner<'l> {
    pub table: Table<'l>,
    /// For each line that has run, the length of the log when it began.
    pub starts: Vec<usize>,
    /// How many of the parts used had taken effect by the last `expect`.
    pub checked: usize,
    taken: Vec<Taken<'l>>,
    /// The length of the log when the latest action began.
    acted_at: Option<usize>,
    /// A wait that a decision interrupted, and the length of the log when it began.
    advancing: Option<(Wait, usize)>,
}

impl<'l> Runner<'l> {
    /// Runs every line. The game is left as it stands, with or without a decision open.
    pub(crate) fn play(library: &'l Library, script: &Script) -> Result<Self, Failure> {
        Self::search(Table::set_up(library, script, |_| ())?, script, |_| Ok(()))
    }

    /// The same, in a game that is observed.
    pub(crate) fn observe(library: &'l Library, script: &Script) -> Result<Self, Failure> {
        Self::search(Table::set_up(library, script, Game::start_observing)?, script, |_| Ok(()))
    }

    /// Runs every line, and requires that no decision is left open.
    pub(crate) fn complete(library: &'l Library, script: &Script) -> Result<Self, Failure> {
        Self::search(Table::set_up(library, script, |_| ())?, script, Self::require_answered)
    }

    /// Requires that the game which it has played goes the same way with the engine's short cuts.
    pub(crate) fn confirm_with_short_cuts(&self, library: &'l Library, script: &Script) -> Result<(), Failure> {
        let (game, ..) = Table::lay_out(library, script)?;
        let outcome = both_ways::compare(game, &self.table.answers, &self.table.aliases);
        outcome.map_err(|message| Failure { line: None, message, state: None })
    }

    fn search(
        table: Table<'l>,
        script: &Script,
        finish: impl Fn(&Self) -> Result<(), String>,
    ) -> Result<Self, Failure> {
        let attempt = |reading: &mut Reading| {
            let mut runner = Self {
                table: table.clone(),
                starts: vec![],
                checked: 0,
                taken: vec![],
                acted_at: None,
                advancing: None,
            };
            match runner.run(&script.lines, reading).and_then(|()| finish(&runner)) {
                Ok(()) => Ok(runner),
                Err(message) => Err((Box::new(runner), message)),
            }
        };
        Reading::search(attempt, |(runner, _)| runner.starts.len()).map_err(|(runner, message)| Failure {
            line: runner.starts.len().min(script.lines.len()).checked_sub(1),
            message,
            state: Some(runner.table.view().report()),
        })
    }

    fn run(&mut self, lines: &[Line], reading: &mut Reading) -> Result<(), String> {
        let first = lines.iter().position(Line::is_play).unwrap_or(lines.len());
        self.starts.resize(first, 0);
        self.follow(&mut Plan::default(), &lines[first..], reading)?;
        for (index, line) in lines.iter().enumerate().skip(first) {
            self.starts.push(self.table.log.len());
            let next = &lines[index + 1..];
            match &line.statement {
                Statement::Given(_) | Statement::Proves(_) => {}
                Statement::Move(player, written) => self.make(*player, written, next, reading)?,
                Statement::Wait(wait) => self.wait(*wait, next, reading)?,
                Statement::Call { whose, what, place, aliases } => self.call(*whose, what, place.as_ref(), aliases)?,
                Statement::Expect(check) => {
                    let verdict = self.judge(check)?;
                    self.table.collect();
                    self.checked = self.table.used.len();
                    if verdict.holds != check.wanted {
                        let claim = line.text.split_once(char::is_whitespace).map_or("", |(_, claim)| claim);
                        let open = self.require_answered().err().map_or(String::new(), |open| format!("; {open}"));
                        let open = if verdict.actual.starts_with("the options are") { "" } else { &open };
                        return Err(format!("expected that {claim}, but {}{open}", verdict.actual));
                    }
                }
            }
        }
        self.starts.push(self.table.log.len());
        Ok(())
    }

    fn call(
        &mut self,
        whose: Option<PlayerId>,
        what: &Description,
        place: Option<&Place>,
        aliases: &[String],
    ) -> Result<(), String> {
        let view = self.table.view();
        view.vouch_for(what)?;
        let mut found = Vec::new();
        for object in view.cards().filter(|it| view.aliases.of(it.id.slot).is_none() && view.answers_to(it, what)) {
            let is_placed = place.map_or(Ok(!object.has(Flags::GONE)), |place| view.lies(object, place))?;
            if is_placed && whose.is_none_or(|player| object.controller == player) {
                found.push(object.id.slot);
            }
        }
        // "A card" fits every card, but means a blank one where there are enough of those.
        let is_blank = |slot: &Slot| view.game.card(view.game.at(*slot).card).name == blank::name(what);
        if found.iter().filter(|slot| is_blank(slot)).count() >= aliases.len() {
            found.retain(is_blank);
        }
        let Some(surplus) = found.len().checked_sub(aliases.len()) else {
            return Err(format!(
                "this needs {} such objects with no alias, and there are {}",
                aliases.len(),
                found.len()
            ));
        };
        aliases.iter().zip(&found[surplus..]).try_for_each(|(alias, &slot)| self.table.aliases.bind(alias, slot))
    }
}
