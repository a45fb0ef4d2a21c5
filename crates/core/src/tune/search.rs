//! The games of the search, on many threads.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use reversi_arena::{FirstFault, GameRunner, Players, random_opening};
use reversi_engine::{Agent, Fault, Position, Referee, Side, Size, Stop, TimeControl};
use reversi_jobs::Job;

use super::range::Range;
use super::spsa::Spsa;
use crate::registry::extended_name;

/// What a win by the widest margin is worth. Results are whole numbers, so that a file holds them exactly.
const WIN: i64 = 1000;

/// Who plays the games of a search, and how.
#[derive(Clone, Debug)]
pub(super) struct Contest {
    pub(super) agent: Agent,
    pub(super) ranges: Vec<Range>,
    pub(super) opponent: Option<Agent>,
    pub(super) sizes: Vec<Size>,
    pub(super) time: TimeControl,
}

impl Contest {
    pub(super) fn games_a_step(&self) -> u64 {
        if self.opponent.is_some() { 4 } else { 2 }
    }

    /// The agents of a step: its two rivals, and then the opponent if there is one.
    pub(super) fn agents_with(&self, rivals: [Vec<f64>; 2]) -> Vec<Agent> {
        rivals.iter().map(|values| self.agent_with(values)).chain(self.opponent.clone()).collect()
    }

    /// The agent with these values for the tuned options, under a name that says so.
    pub(super) fn agent_with(&self, values: &[f64]) -> Agent {
        let (mut agent, mut given) = (self.agent.clone(), Vec::new());
        for (Range { name, .. }, value) in self.ranges.iter().zip(values) {
            agent
                .options_mut()
                .set(name, &value.to_string())
                .expect("an option takes all between two of its values");
            given.push(format!("{name}={value}"));
        }
        agent.named(extended_name(self.agent.name(), &given))
    }
}

/// A step that is done.
pub(super) struct Step {
    /// From 0.
    pub(super) number: u64,
    /// What the first agent gained over the second.
    pub(super) lead: i64,
    /// Where the search stands after it.
    pub(super) values: Vec<f64>,
    pub(super) faults: Vec<FirstFault>,
}

/// An item is one game: the next that nobody has begun, so that no thread sits on a game that others wait for.
#[derive(Clone)]
pub(super) struct Search(Arc<Shared>);

struct Shared {
    contest: Contest,
    runner: Arc<GameRunner>,
    state: Mutex<State>,
    advanced: Condvar,
}

struct State {
    spsa: Spsa,
    next_game: u64,
    /// The results and faults of the games of steps that are not done, by the game's number.
    played: BTreeMap<u64, (i64, Option<FirstFault>)>,
    done: Vec<Step>,
}

/// One thread's players, and the step whose options they have.
#[derive(Default)]
pub(super) struct Worker {
    players: Players,
    step: Option<u64>,
}

impl Search {
    pub(super) fn new(contest: Contest, spsa: Spsa, runner: Arc<GameRunner>) -> Search {
        let next_game = spsa.done() * contest.games_a_step();
        let state = Mutex::new(State { spsa, next_game, played: BTreeMap::new(), done: Vec::new() });
        Search(Arc::new(Shared { contest, runner, state, advanced: Condvar::new() }))
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The steps that were finished since the last call, in order.
    pub(super) fn take_steps(&self) -> Vec<Step> {
        std::mem::take(&mut self.lock().done)
    }

    /// The steps that were not taken yet, and where the search stands after them.
    pub(super) fn end(self) -> (Vec<Step>, Spsa) {
        let mut state = self.lock();
        (std::mem::take(&mut state.done), state.spsa.clone())
    }

    /// The next game's number, and its step's seed and options, as soon as those are known.
    fn claim(&self, stop: &Stop) -> Option<(u64, u64, [Vec<f64>; 2])> {
        let mut state = self.lock();
        while !stop.is_requested() {
            let (game, step) = (state.next_game, state.next_game / self.0.contest.games_a_step());
            if let Some(rivals) = state.spsa.rivals(step) {
                state.next_game += 1;
                return Some((game, state.spsa.seed_of(step), rivals));
            }
            let woken = self.0.advanced.wait_timeout(state, Duration::from_millis(50));
            state = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        None
    }

    fn finish(&self, game: u64, result: i64, fault: Option<FirstFault>) {
        let (mut state, games) = (self.lock(), self.0.contest.games_a_step());
        let State { spsa, played, done, .. } = &mut *state;
        played.insert(game, (result, fault));
        while played.range(..(spsa.done() + 1) * games).count() as u64 == games {
            let (results, faults): (Vec<_>, Vec<_>) =
                (0..games).filter_map(|_| played.pop_first()).map(|(_, game)| game).unzip();
            let (number, lead) = (spsa.done(), results.iter().sum());
            spsa.advance(lead as f64);
            done.push(Step {
                number,
                lead,
                values: spsa.current(),
                faults: faults.into_iter().flatten().collect(),
            });
            self.0.advanced.notify_all();
        }
    }
}

impl Job for Search {
    type Worker = Worker;
    type Batch = ();

    fn work(&self, _: u64, worker: &mut Worker, _: &mut (), stop: &Stop) -> ControlFlow<()> {
        let contest = &self.0.contest;
        let Some((game, seed, rivals)) = self.claim(stop) else { return ControlFlow::Break(()) };
        let (step, place) = (game / contest.games_a_step(), (game % contest.games_a_step()) as usize);
        let agents = contest.agents_with(rivals);
        if worker.step.replace(step) != Some(step) {
            (0..2).for_each(|rival| worker.players.change_options(rival, agents[rival].options()));
        }
        // The two rivals meet with both colours, or each meets the opponent with both.
        let seats =
            if agents.len() == 2 { [[0, 1], [1, 0]][place] } else { [[0, 2], [2, 0], [1, 2], [2, 1]][place] };
        let size = contest.sizes[(step % contest.sizes.len() as u64) as usize];
        let referee = || Referee::new(random_opening(size, seed), seed).with_number(game + 1);
        let Some((referee, fault)) = self.0.runner.play(&mut worker.players, &agents, seats, stop, referee)
        else {
            // Other threads may be waiting for this game.
            stop.request();
            return ControlFlow::Break(());
        };
        // What is good for the first rival is bad for the second.
        let side = if seats[0] == 0 || seats[1] == 1 { Side::Black } else { Side::White };
        let result = result(referee.record().position(), fault.as_ref(), side);
        let fault =
            fault.map(|fault| FirstFault { game, agent: agents[seats[fault.side().index()]].clone(), fault });
        self.finish(game, result, fault);
        ControlFlow::Continue(())
    }
}

/// What a game is worth to `side`. Half is for winning and half for the margin, which is less noisy, and still
/// shows progress against an opponent that wins every game.
fn result(end: &Position, fault: Option<&Fault>, side: Side) -> i64 {
    let (margin, wide) = (i64::from(end.official_margin(side)), end.size().cells() as i64 / 2);
    match fault {
        Some(fault) if fault.side() == side => -WIN,
        Some(_) => WIN,
        None => WIN / 2 * margin.signum() + WIN / 2 * margin.clamp(-wide, wide) / wide,
    }
}
