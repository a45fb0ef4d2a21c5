use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use reversi_engine::{AgentInfo, FaultKind, Options, PlayerError};
use reversi_mastermind::{
    Check, Choice, Comparison, Conditions, Guesser, GuesserFactory, Knowledge, PlayError, Results,
    SolverAgent, try_play, try_play_many,
};

use crate::{classic, solver};

/// Guesses what `rule` makes of the knowledge and of the number of questions so far.
#[derive(Clone)]
struct Scripted {
    info: AgentInfo,
    asked: Arc<AtomicUsize>,
    rule: fn(&Knowledge, usize) -> Option<usize>,
}

fn scripted(rule: fn(&Knowledge, usize) -> Option<usize>) -> SolverAgent {
    SolverAgent::new(Scripted { info: AgentInfo::new("scripted", ""), asked: Arc::default(), rule })
}

impl GuesserFactory for Scripted {
    fn info(&self) -> &AgentInfo {
        &self.info
    }

    fn create(&self, _: &Options) -> Result<Box<dyn Guesser>, PlayerError> {
        Ok(Box::new(self.clone()))
    }
}

impl Guesser for Scripted {
    fn guess(&mut self, known: &Knowledge, _: &Conditions) -> Result<Choice, PlayerError> {
        let place = (self.rule)(known, self.asked.fetch_add(1, Ordering::Relaxed)).ok_or("no idea")?;
        if place == usize::MAX {
            return Err(PlayerError::with_kind(FaultKind::Host, "too many open files"));
        }
        Ok(Choice::exact(known.candidates()[place % known.candidates().len()]))
    }
}

fn play_all(solver: &SolverAgent, seed: u64, threads: usize) -> Results {
    let start = Knowledge::new(classic(4, 6));
    try_play_many(
        solver,
        &start,
        start.codes(),
        &Conditions::new(seed).with_threads(threads.try_into().unwrap()),
    )
    .unwrap()
}

#[test]
fn a_failure_costs_one_game_even_where_all_share_the_guess() {
    let (start, flaky) =
        (Knowledge::new(classic(4, 6)), scripted(|_, asked| (asked != 0 && asked != 50).then_some(0)));
    let results =
        try_play_many(&flaky, &start, start.codes(), &Conditions::new(0).with_shared_guesses(true)).unwrap();
    assert_eq!((results.games(), results.failures(), results.tally().games()), (1296, 2, 1294));
    let first = &results.losses()[0];
    assert_eq!((first.game, first.turn, &first.error), (0, 1, &PlayError::Failed("no idea".into())));
    assert_eq!(results.guesses().filter(Option::is_none).count(), 2);
}

#[test]
fn a_failure_that_repeats_costs_the_games_that_reach_it() {
    // Only the 625 codes without a 1 leave so many candidates.
    let stuck = scripted(|known, _| (known.candidates().len() != 625).then_some(0));
    let [alone, together] = [1, 3].map(|threads| play_all(&stuck, 0, threads));
    assert_eq!((alone.failures(), alone.losses()[0].secret.to_string()), (625, "2222".to_owned()));
    assert_eq!(alone.losses(), together.losses());
}

#[test]
fn a_shortage_of_the_machine_ends_the_run_and_loses_no_game() {
    let starved = scripted(|_, asked| Some(if asked == 9 { usize::MAX } else { 0 }));
    let error = Comparison::play(&[starved], classic(4, 6), None, &Conditions::new(0)).unwrap_err();
    assert_eq!(error.to_string(), "the solver could not be run: too many open files");
}

#[test]
fn giving_up_on_long_games_does_not_win_a_comparison() {
    let quitter = scripted(|known, _| (known.clues().len() < 3).then_some(0));
    let comparison =
        Comparison::play(&[quitter, solver("knuth")], classic(4, 6), None, &Conditions::new(0)).unwrap();
    let [best, other] = comparison.ranking()[..] else { panic!() };
    assert!(best.name == "knuth" && other.results.tally().mean() < best.results.tally().mean());
}

#[test]
fn random_follows_its_seed_and_has_the_known_mean() {
    let tallies = Vec::from_iter((0..40).map(|seed| play_all(&solver("random"), seed, 1).tally().clone()));
    assert_eq!(&tallies[0], play_all(&solver("random"), 0, 3).tally());
    assert_ne!(tallies[0], tallies[1]);
    let mean = tallies.iter().map(|tally| tally.mean()).sum::<f64>() / 40.0;
    assert!((mean - 4.64).abs() < 0.06, "{mean}");
}

#[test]
fn the_check_notices_state_that_changes_a_guess() {
    let repeats = |solver| Check::run(&solver, classic(4, 6), 20, &Conditions::new(1)).unwrap().repeats;
    assert!(repeats(solver("random")) && !repeats(scripted(|_, asked| Some(asked))));
}

/// Guesses by how often it has been asked, which it never forgets.
struct Counting(AgentInfo, usize);

impl GuesserFactory for Counting {
    fn info(&self) -> &AgentInfo {
        &self.0
    }

    fn create(&self, _: &Options) -> Result<Box<dyn Guesser>, PlayerError> {
        Ok(Box::new(Counting(self.0.clone(), 0)))
    }
}

impl Guesser for Counting {
    fn guess(&mut self, known: &Knowledge, _: &Conditions) -> Result<Choice, PlayerError> {
        self.1 += 7;
        Ok(Choice::exact(known.candidates()[self.1 % known.candidates().len()]))
    }
}

#[test]
fn a_solver_with_state_has_the_totals_of_playing_each_secret_alone() {
    let (counting, start) =
        (SolverAgent::new(Counting(AgentInfo::new("counting", ""), 0)), Knowledge::new(classic(4, 6)));
    let alone = start.codes().iter().map(|&secret| {
        let mut turns = Vec::new();
        try_play(&mut *counting.create().unwrap(), &start, secret, &Conditions::new(0), &mut turns).unwrap();
        Some(turns.len())
    });
    let alone = Vec::from_iter(alone);
    for threads in [1, 3] {
        assert_eq!(Vec::from_iter(play_all(&counting, 0, threads).guesses()), alone);
    }
}
