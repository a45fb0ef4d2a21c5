use std::collections::HashSet;
use std::time::Duration;

use reversi_agents::{CornerWeighted, GreedyFlip, Minimax, Random};
use reversi_arena::{EloModel, Hypothesis, Openings, Plan, PlayedGame, Sprt, Stored, Tally};
use reversi_engine::{
    Agent, AgentInfo, Factory, GameRecord, Player, PlayerError, Size, Square, TimeControl, Turn,
};

use crate::{on_threads, plan, play, run, settings, stored_games, timeless, two_agents};

fn with_option(factory: Factory, name: &str, value: &str) -> Agent {
    let mut agent = Agent::new(factory);
    agent.options_mut().set(name, value).unwrap();
    agent
}

#[test]
fn each_opening_is_distinct_scaled_and_played_with_both_colours() {
    let folder = tempfile::tempdir().unwrap();
    play(two_agents(), settings(400, &[4, 6, 8, 16]), Some(folder.path())).unwrap();
    let mut openings = HashSet::new();
    for pair in stored_games(folder.path()).chunks(2) {
        let opening = |game: &PlayedGame| game.record.replay().nth(game.opening - 1).unwrap().after;
        assert_eq!((opening(&pair[0]), pair[0].seats, pair[1].seats), (opening(&pair[1]), [0, 1], [1, 0]));
        match pair[0].record.size().get() {
            4 => assert_eq!(pair[0].opening, 3),
            size => {
                assert!(openings.insert(opening(&pair[0])) && (size..size + 3).contains(&pair[0].opening))
            }
        }
    }
    assert_eq!(openings.len(), 600);
}

#[test]
fn listed_openings_are_each_used_before_any_returns() {
    let folder = tempfile::tempdir().unwrap();
    let list = ["f5d6", "f5f6", "f5f4", "f5d6"]
        .map(|moves| GameRecord::from_transcript(Size::STANDARD, moves).unwrap());
    let openings = Openings::List(list.into());
    run(Plan { openings, ..plan(two_agents(), settings(6, &[8]), Some(folder.path())) }).unwrap();
    let used: HashSet<String> =
        stored_games(folder.path()).iter().map(|game| game.record.transcript()[..4].into()).collect();
    assert_eq!(used, ["f5d6", "f5f6", "f5f4"].map(String::from).into());
}

#[test]
fn a_gauntlet_plays_only_the_first_agents_pairings() {
    let mut settings = settings(2, &[4]);
    settings.gauntlet = true;
    let table = play([two_agents(), two_agents()].concat(), settings, None).unwrap().overall;
    let pairings: Vec<_> =
        table.pairings.iter().map(|pairing| (&*pairing.agent, &*pairing.opponent)).collect();
    assert_eq!(
        pairings,
        [("greedy-flip", "random"), ("greedy-flip", "greedy-flip #2"), ("greedy-flip", "random #2")]
    );
}

#[test]
fn repeats_of_a_deterministic_pairing_narrow_nothing() {
    let result = |games| {
        let agents = vec![
            with_option(Minimax::factory(), "ties", "first"),
            with_option(GreedyFlip::factory(), "ties", "first"),
        ];
        run(Plan { openings: Openings::None, ..plan(agents, settings(games, &[6]), None) }).unwrap()
    };
    let (once, often) = (result(2), result(100));
    assert_eq!((often.overall.games, often.overall.distinct_games), (100, 2));
    assert_eq!(often.overall.rows[0].rating, once.overall.rows[0].rating);
    assert!(often.overall.verdict.contains("cannot tell") && often.notes[0].starts_with("Only 2 of the 100"));
}

#[test]
fn a_clear_order_is_found_and_equals_are_not_told_apart() {
    let agents = [two_agents(), vec![with_option(Minimax::factory(), "depth", "2")]].concat();
    let table = play(agents, settings(100, &[6]), None).unwrap().overall;
    assert_eq!((table.strongest.as_deref(), &*table.rows[0].agent), (Some("minimax"), "minimax"));
    assert!(table.rows.iter().map(|row| row.rating.elo).sum::<f64>().abs() < 1e-3);
    let twins = play(vec![Agent::new(Random::factory()); 2], settings(100, &[6]), None).unwrap();
    assert!(twins.overall.strongest.is_none() && twins.overall.verdict.contains("cannot tell"));
}

struct Faulty(fn(&mut Turn<'_>) -> Result<Square, PlayerError>);

impl Player for Faulty {
    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        self.0(turn)
    }
}

#[test]
fn an_agent_that_loses_every_game_blurs_nobody_elses_rating() {
    let loser = Agent::new(Factory::new(AgentInfo::new("loser", ""), |_| Ok(Faulty(|_| Err("no".into())))));
    let rows = play([two_agents(), vec![loser]].concat(), settings(400, &[8]), None).unwrap().overall.rows;
    assert!(rows[0].rating.is_positive() && rows[1].rating.high < Some(0.0), "{rows:?}");
    assert_eq!((&*rows[2].agent, rows[2].rating.low), ("loser", None));
}

#[test]
fn each_fault_forfeits_its_game_with_its_reason() {
    let slow: fn(&mut Turn<'_>) -> _ = |turn| {
        std::thread::sleep(Duration::from_millis(1150));
        Ok(turn.random_move())
    };
    let faults = [
        (slow, "timeout"),
        (|_| panic!("oh"), "crash"),
        (|_| Ok(Square::new(15, 15).unwrap()), "illegal-move"),
        (|_| Err("no idea".into()), "error"),
    ];
    for (choose, kind) in faults {
        let folder = tempfile::tempdir().unwrap();
        let faulty = Agent::new(Factory::new(AgentInfo::new("faulty", ""), move |_| Ok(Faulty(choose))));
        let mut settings = settings(2, &[8]);
        settings.time = TimeControl::PerMove(Duration::from_secs(1));
        let standings =
            play(vec![faulty, Agent::new(Random::factory())], settings, Some(folder.path())).unwrap();
        let loser = &standings.overall.rows[1];
        assert_eq!((&*loser.agent, loser.losses, loser.forfeits, loser.margin), ("faulty", 2, 2, None));
        assert!(
            standings
                .notes
                .iter()
                .any(|note| note.starts_with(&format!("faulty forfeited 2 games by {kind}")))
        );
        assert_eq!(timeless(Stored::open(&[folder.path()]).unwrap().standings(drop).unwrap()), standings);
    }
}

#[test]
fn a_sequential_test_stops_at_the_same_game_however_it_runs() {
    let mut settings = settings(20_000, &[6]);
    settings.sprt = Some(Sprt::new(0.0, 30.0, EloModel::Logistic).unwrap());
    let folder = tempfile::tempdir().unwrap();
    let first = play(two_agents(), settings.clone(), Some(folder.path())).unwrap();
    assert_eq!(first.sprt.unwrap().accepted, Some(Hypothesis::H1));
    assert!(first.overall.games < 5000 && stored_games(folder.path()).len() as u64 == first.overall.games);
    assert_eq!(play(two_agents(), settings.clone(), Some(folder.path())).unwrap(), first);
    assert_eq!(run(on_threads(5, plan(two_agents(), settings, None))).unwrap(), first);
}

#[test]
fn an_opening_may_start_from_any_position() {
    let folder = tempfile::tempdir().unwrap();
    let start = "X--- -XO- -OXO ---- O".parse().unwrap();
    let list = Openings::List(vec![GameRecord::from_position(start)]);
    run(Plan { openings: list, ..plan(two_agents(), settings(2, &[4]), Some(folder.path())) }).unwrap();
    assert_eq!(
        Vec::from_iter(stored_games(folder.path()).iter().map(|game| *game.record.start())),
        [start; 2]
    );
}

#[test]
fn similar_agents_on_two_openings_tell_nothing() {
    let mut first = with_option(Minimax::factory(), "ties", "first");
    first.options_mut().set("depth", "1").unwrap();
    let sweep = (90..110).map(|corner: u32| {
        let mut agent = with_option(CornerWeighted::factory(), "ties", "first");
        agent.options_mut().set("corner", &corner.to_string()).unwrap();
        agent
    });
    let agents: Vec<Agent> = [first].into_iter().chain(sweep).collect();
    for seed in 1..=3 {
        let mut settings = settings(4, &[8]);
        settings.seed = seed;
        let standings = play(agents.clone(), settings, None).unwrap();
        let table = &standings.overall;
        assert!(table.games == 840 && table.distinct_games < 20 && table.strongest.is_none(), "{standings}");
        let rating = table.rows.iter().find(|row| row.agent == "minimax").unwrap().rating;
        assert!(rating.low < Some(81.0) && rating.high.is_none_or(|high| high > 81.0), "{standings}");
        assert!(standings.notes[1].contains("the same 2 openings"));
    }
}

#[test]
fn agents_with_chance_of_their_own_need_no_openings() {
    let agents = [two_agents(), vec![with_option(Minimax::factory(), "depth", "2")]].concat();
    let table =
        run(Plan { openings: Openings::None, ..plan(agents, settings(100, &[6]), None) }).unwrap().overall;
    assert!(table.strongest.is_some() && table.rows.iter().all(|row| row.score_high - row.score_low < 0.2));
}

#[test]
fn score_and_elo_come_from_the_same_games_when_pairs_are_broken() {
    let folder = tempfile::tempdir().unwrap();
    play(two_agents(), settings(60, &[6]), Some(folder.path())).unwrap();
    let mut tally = Tally::paired(vec!["a".into(), "b".into()]);
    stored_games(folder.path()).iter().filter(|game| game.number % 5 < 3).for_each(|game| tally.add(game));
    for row in tally.standings().overall.rows {
        assert!((crate::simulation::expected_score(row.rating.elo) - row.score).abs() < 1e-9, "{row:?}");
    }
}

#[test]
fn the_table_fits_a_terminal_with_every_name_whole() {
    for name in ["a".to_owned(), "b".repeat(21), "c".repeat(70)] {
        let agents = [two_agents(), vec![Agent::new(CornerWeighted::factory()).named(&name)]].concat();
        let text = play(agents, settings(20, &[6]), None).unwrap().to_string();
        let table = text.split("\n\n").next().unwrap();
        assert!(table.contains(&name) && table.lines().all(|line| line.chars().count() <= 80), "{table}");
    }
}
