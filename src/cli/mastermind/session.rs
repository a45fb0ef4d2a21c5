//! A solver at work for a command: its progress shows, and what it prints stays out of the output.

use std::sync::{Mutex, PoisonError};

use reversi_mastermind::{
    Code, Conditions, Event, Guesser, Knowledge, Loss, PlayError, Results, Rules, SolverAgent, Turn,
    try_guess, try_play, try_play_many,
};

use crate::Registry;
use crate::cli::{Error, InTerminal, Progress, Result, counted, note};

/// What a solver gave, or how it failed.
pub(super) type Outcome<T> = std::result::Result<T, PlayError>;

pub(super) struct Session {
    registry: Registry,
    solver: SolverAgent,
    conditions: Conditions,
    /// Made at the first need, and again after a failure.
    guesser: Option<Box<dyn Guesser>>,
}

impl Session {
    pub(super) fn new(registry: Registry, solver: SolverAgent, conditions: Conditions) -> Session {
        Session { registry, solver, conditions, guesser: None }
    }

    pub(super) fn with_opening(mut self, opening: Option<Code>) -> Session {
        self.conditions = crate::cli::given(self.conditions.clone(), opening, Conditions::with_opening);
        self
    }

    pub(super) fn with_shared_guesses(mut self, are_shared: bool) -> Session {
        self.conditions = self.conditions.clone().with_shared_guesses(are_shared);
        self
    }

    pub(super) fn name(&self) -> &str {
        self.solver.name()
    }

    pub(super) fn guess(&mut self, knowledge: &Knowledge) -> Result<Outcome<Code>> {
        self.with_guesser(|guesser, conditions| Ok(try_guess(guesser, knowledge, conditions)?.code))
    }

    /// As [`guess`](Session::guess), for a game that cannot go on without it.
    pub(super) fn guess_or_explain(&mut self, knowledge: &Knowledge) -> Result<Code> {
        // Any candidate leads to the same hints.
        let loss = |error| Loss::new(knowledge.candidates()[0], knowledge.clues().len() + 1, error);
        self.guess(knowledge)?.map_err(|error| self.explain(&loss(error), knowledge.rules()))
    }

    pub(super) fn play(
        &mut self,
        start: &Knowledge,
        secret: Code,
        turns: &mut Vec<Turn>,
    ) -> Result<Outcome<()>> {
        self.with_guesser(|guesser, conditions| try_play(guesser, start, secret, conditions, turns))
    }

    pub(super) fn play_many(&self, start: &Knowledge, secrets: &[Code]) -> Result<Results> {
        let play = |conditions: &Conditions| try_play_many(&self.solver, start, secrets, conditions);
        watch(&self.registry, &self.conditions, secrets.len() as u64, play)?.map_err(Error::failed)
    }

    pub(super) fn explain(&self, loss: &Loss, rules: Rules) -> Error {
        self.registry.explain_loss(loss, self.name(), rules, &self.conditions).into()
    }

    fn with_guesser<T>(
        &mut self,
        work: impl FnOnce(&mut dyn Guesser, &Conditions) -> Outcome<T>,
    ) -> Result<Outcome<T>> {
        watch(&self.registry, &self.conditions, 0, |conditions| {
            let mut guesser = self.guesser.take().map_or_else(|| self.solver.create(), Ok)?;
            let answer = work(&mut *guesser, conditions)?;
            self.guesser = Some(guesser);
            Ok(answer)
        })
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // A plugin in this process may print as it is destroyed.
        let _quiet = self.registry.silence_plugins();
        self.guesser = None;
    }
}

/// Runs `work`, which plays `games` games, and shows its progress.
pub(super) fn watch<T>(
    registry: &Registry,
    conditions: &Conditions,
    games: u64,
    work: impl FnOnce(&Conditions) -> T,
) -> Result<T> {
    let _quiet = registry.silence_plugins()?;
    // A search may come before any game, so it has a counter of its own, and each takes the other's place.
    let shown = Mutex::new(Shown { bar: None, is_search: false, ended: 0 });
    let observer = move |event| shown.lock().unwrap_or_else(PoisonError::into_inner).update(event, games);
    Ok(work(&conditions.clone().with_observer(observer)))
}

struct Shown {
    bar: Option<Progress>,
    is_search: bool,
    ended: u64,
}

impl Shown {
    fn update(&mut self, event: Event, games: u64) {
        let is_search = matches!(event, Event::Searched(_));
        if std::mem::replace(&mut self.is_search, is_search) != is_search {
            self.bar = None;
        }
        match event {
            Event::GamesEnded(count) => {
                self.bar.get_or_insert_with(|| Progress::new(self.ended, games, "games")).advance(count);
                self.ended += count;
            }
            Event::Searched(sets) => {
                self.bar
                    .get_or_insert_with(|| Progress::counter("sets of candidates searched"))
                    .advance(sets);
            }
            _ => {}
        }
    }
}

/// Tells on stderr of a solver's first lost game, and of how many more there were.
pub(super) fn report_losses(solver: &str, results: &Results, explain: impl FnOnce(&Loss) -> Error) {
    if let Some(loss) = results.losses().first() {
        explain(loss).report();
    }
    if results.failures() > 1 {
        note!("{solver} lost {} too.", counted(results.failures() - 1, "other game"));
    }
}
