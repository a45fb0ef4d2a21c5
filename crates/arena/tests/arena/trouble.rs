//! A machine that runs short, with agents that stand in for processes.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use reversi_arena::{EloModel, Settings, Sprt, Standings, TournamentError, TournamentErrorKind};
use reversi_engine::{Agent, AgentInfo, Factory, FaultKind, Player, PlayerError, Square, Turn};

use crate::{on_threads, plan, run, settings};

#[derive(Default)]
struct Machine {
    alive: AtomicUsize,
    starts: AtomicUsize,
}

struct Process(Arc<Machine>);

impl Player for Process {
    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        Ok(turn.random_move())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.alive.fetch_sub(1, SeqCst);
    }
}

/// The standings, and how many players were started, on a machine with `room` for so many.
fn play_in(
    room: usize,
    agents: usize,
    settings: Settings,
    count: usize,
) -> Result<(Standings, usize), TournamentError> {
    let machine = Arc::new(Machine::default());
    let agent = |_| {
        let machine = machine.clone();
        Agent::new(Factory::new(AgentInfo::new("p", ""), move |_| {
            let (process, alive) = (Process(machine.clone()), machine.alive.fetch_add(1, SeqCst));
            machine.starts.fetch_add(1, SeqCst);
            if alive < room { Ok(process) } else { Err(PlayerError::with_kind(FaultKind::Host, "no room")) }
        }))
    };
    let plan = on_threads(count, plan((0..agents).map(agent).collect(), settings, None));
    Ok((run(plan)?, machine.starts.load(SeqCst)))
}

#[test]
fn a_small_machine_gives_the_same_table_with_few_restarts() {
    let (whole, starts) = play_in(usize::MAX, 20, settings(40, &[4]), 2).unwrap();
    assert!(starts <= 2 * 20, "{starts}");
    // By number, the 7,600 games would start a player for nearly every pair.
    for (room, count, most_starts) in [(24, 2, 300), (12, 16, 1200), (2, 3, 400)] {
        let (table, starts) = play_in(room, 20, settings(40, &[4]), count).unwrap();
        assert!(table == whole && starts < most_starts, "{room}: {starts}");
    }
    let [small, large] = [3, 99].map(|room| play_in(room, 4, settings(222, &[4, 6]), 2).unwrap().0);
    assert_eq!(small, large);
}

#[test]
fn a_sequential_test_ends_at_the_same_game_on_a_small_machine() {
    let mut settings = settings(2000, &[6]);
    settings.sprt = Some(Sprt::new(0.0, 50.0, EloModel::Logistic).unwrap());
    let [small, large] = [3, 99].map(|room| play_in(room, 2, settings.clone(), 8).unwrap().0);
    assert!(small == large && small.sprt.unwrap().accepted.is_some());
}

#[test]
fn a_machine_with_no_room_for_a_game_stops_the_tournament() {
    let error = play_in(1, 3, settings(2, &[4]), 4).unwrap_err();
    assert!(
        error.kind() == TournamentErrorKind::Shortage && error.to_string().contains("no room"),
        "{error}"
    );
}

#[test]
fn a_killed_agent_plays_again_unless_it_always_is() {
    let forfeits = |kills: usize| {
        let starts = AtomicUsize::new(0);
        let victim = Factory::new(AgentInfo::new("victim", ""), move |_| match starts.fetch_add(1, SeqCst) {
            count if count < kills => Err(PlayerError::with_kind(FaultKind::Killed, "SIGKILL")),
            _ => Agent::new(reversi_agents::Random::factory()).create(),
        });
        let agents = vec![Agent::new(victim), crate::two_agents().remove(0)];
        let rows = run(on_threads(1, plan(agents, settings(2, &[6]), None))).unwrap().overall.rows;
        rows.iter().map(|row| row.forfeits).sum::<u64>()
    };
    assert_eq!([2, usize::MAX].map(forfeits), [0, 2]);
}
