//! Tests that call `reversi_lab` as its users' programs do. They need no feature.

mod batch;
mod manual;

use std::fs;

use reversi_lab::arena::{EloModel, Sprt};
use reversi_lab::{
    Agent, ErrorKind, Fault, GameSource, Grader, Outcome, Registry, Run, Settings, Size, Stop, Tournament,
    Warning, deciding_move,
};

fn agent(name: &str) -> Agent {
    Registry::new().agent(name).unwrap()
}

fn transcripts(outcome: &Outcome) -> Vec<(u64, String)> {
    outcome.games.iter().map(|game| (game.number, game.record.transcript())).collect()
}

#[test]
fn a_run_writes_the_bytes_of_the_first_release() {
    let folder = tempfile::tempdir().unwrap();
    let [config, input, results] =
        ["config.toml", "input.txt", "results.txt"].map(|name| folder.path().join(name));
    fs::write(
        &config,
        "seed = 7\nalg1 = 'mine'\nalg2 = 'random'\n[agents.mine]\nkind = 'minimax'\ndepth = 2",
    )
    .unwrap();
    fs::write(&input, "4,6,4").unwrap();
    let (registry, mut heard) = (Registry::open(&config).unwrap(), Vec::new());
    let run = || Run::configured(&registry, &input).unwrap();
    run().write_with(&results, |done, total| heard.push((done, total))).unwrap();
    assert_eq!(fs::read_to_string(&results).unwrap(), include_str!("results-of-seed-7.txt"));
    assert_eq!((heard[0], heard[heard.len() - 1]), ((0, 3), (3, 3)));
    assert_eq!(run().write(&input).unwrap_err().kind(), ErrorKind::Invalid);

    let game = GameSource::open(&results, None).unwrap().games().unwrap().remove(0);
    let grades = Grader::new().grade(game.record()).unwrap();
    assert!(grades.len() == game.record().moves().len() && grades.iter().all(|grade| grade.exact));
    assert_eq!(deciding_move(&grades).is_some(), game.record().winner() != Some(reversi_lab::Side::White));
}

#[test]
fn a_tournament_returns_the_same_games_with_and_without_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let first = Agent::from_fn("first", |turn| turn.legal_moves().iter().next().unwrap());
    let tournament = Tournament::new([first, agent("random")]).with_games(6).with_sizes([Size::ALL[1]]);
    let stored = tournament.clone().with_folder(folder.path()).play().unwrap();
    let seed = stored.standings.seed.unwrap();
    assert_eq!(Vec::from_iter(stored.games.iter().map(|game| game.number)), [0, 1, 2, 3, 4, 5]);
    assert_eq!(transcripts(&tournament.clone().with_seed(seed).play().unwrap()), transcripts(&stored));

    // With no seed given, the folder's own applies, and nothing is left to play.
    let again = Tournament::configured(Registry::new().config(), &[("games", "6"), ("sizes", "6")]).unwrap();
    let again = again.with_entrants([Agent::from_fn("first", |_| unreachable!()), agent("random")]);
    assert_eq!(transcripts(&again.with_folder(folder.path()).play().unwrap()), transcripts(&stored));

    let text = stored.standings.to_string();
    assert!(text.starts_with("6x6: 6 games") && text.contains("first") && !text.contains('\x1b'), "{text}");
    assert!(tournament.without_games().play().unwrap().games.is_empty());
}

#[test]
fn a_sequential_test_returns_only_the_games_that_count() {
    let mut settings = Settings::new(1);
    (settings.games, settings.sprt) = (2000, Sprt::new(0.0, 50.0, EloModel::Logistic).ok());
    let outcome =
        Tournament::new([agent("minimax:depth=2"), agent("random")]).with_settings(settings).play().unwrap();
    assert!(outcome.games.len() < 2000 && outcome.games.len() as u64 == outcome.standings.overall.games);
}

#[test]
fn a_fault_forfeits_in_a_tournament_and_ends_a_run() {
    let folder = tempfile::tempdir().unwrap();
    let agents = [Agent::from_fn("cheat", |_| "a1".parse().unwrap()), agent("random")];
    let outcome = Tournament::new(agents.clone()).with_games(4).with_seed(1).play().unwrap();
    assert_eq!(
        Vec::from_iter(outcome.faults.iter().map(|first| (first.agent.name(), first.game))),
        [("cheat", 0)]
    );

    let (registry, results) = (Registry::new(), folder.path().join("results.txt"));
    let error = Run::new(&registry, agents, vec![Size::STANDARD]).unwrap().write(&results).unwrap_err();
    assert_eq!((error.kind(), error.cause().map(Fault::move_number)), (ErrorKind::Fault, Some(1)));
    assert!(!results.exists());
}

#[test]
fn errors_have_kinds() {
    let folder = tempfile::tempdir().unwrap();
    let (registry, absent) = (Registry::new(), folder.path().join("absent/file"));
    let pair = || [agent("random"), agent("random")];
    let run = || Run::new(&registry, pair(), vec![Size::STANDARD]).unwrap();
    let stop = Stop::new();
    stop.request();
    let game = Tournament::new(pair()).with_games(2).play().unwrap().games.remove(0);
    let errors = [
        (registry.agent("minmax").unwrap_err(), ErrorKind::Setting, "unknown agent \"minmax\""),
        (
            Tournament::configured(registry.config(), &[("gmes", "2")]).unwrap_err(),
            ErrorKind::Setting,
            "unknown",
        ),
        (Tournament::new([agent("random")]).play().unwrap_err(), ErrorKind::Invalid, ""),
        (registry.agent("./absent").unwrap_err(), ErrorKind::Load, "there is no plugin"),
        (Registry::open(&absent).unwrap_err(), ErrorKind::Read, ""),
        (run().write(&absent).unwrap_err(), ErrorKind::Write, "cannot write"),
        (Grader::new().with_stop(stop).grade(&game.record).unwrap_err(), ErrorKind::Stopped, ""),
    ];
    for (error, kind, start) in errors {
        assert!(error.kind() == kind && error.to_string().starts_with(start), "{:?}: {error}", error.kind());
    }
}

#[test]
fn warnings_come_back_once() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes.txt"), "").unwrap();
    fs::write(folder.path().join("ada").with_extension(std::env::consts::DLL_EXTENSION), "").unwrap();
    let registry = Registry::new();
    let error = registry.entrants(folder.path().to_str().unwrap()).unwrap_err();
    assert!(error.to_string().ends_with("mend or move out ada"), "{error}");
    let warnings = registry.warnings();
    let [Warning::NotPlugins(_, names), Warning::LeftOut(why)] = &warnings[..] else {
        panic!("{warnings:?}")
    };
    assert!(names == &["notes.txt"] && why.to_string().ends_with("Registry::with_worker"), "{why}");
    assert!(registry.warnings().is_empty());
}
