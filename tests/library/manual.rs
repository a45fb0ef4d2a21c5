//! Each row of the table in docs/library.md, word for word.

#[cfg(feature = "class")]
use reversi_lab::host::Host;
use reversi_lab::*;

/// It only has to compile. The other tests run these jobs.
#[rustfmt::skip]
#[expect(dead_code)]
fn rows(agents: [Agent; 2], agent: Agent, mut referee: Referee, record: GameRecord) -> Result<(), Box<dyn std::error::Error>> {
    struct First;
    impl Player for First {
        fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
            Ok(turn.best_by_key(|square| square))
        }
    }
    let (name, closure, make_player) = ("name", |turn: &mut Turn<'_>| turn.random_move(), || First);
    let (path, size, seed, games, game, number, actions) = ("cup", Size::STANDARD, 1, 2, 3, 4, [0_u8]);
    let (registry, source) = (Registry::new(), GameSource::open(path, None)?);
    let _ = Registry::new().agent("minimax:depth=3")?;
    let _ = Registry::open("config.toml")?.agent("mine")?;
    let _ = (Agent::from_fn(name, closure), Agent::from_player(name, make_player));
    Run::configured(&registry, "input.txt")?.write("results.txt")?;
    let Outcome { standings: _, games: _, .. } = { let agents = agents.clone(); Tournament::new(agents).play()? };
    let _ = Suite::open("blunders.obf")?.score(&agents)?;
    let _ = Tournament::new(agents).with_folder("cup").extending().play()?;
    let _ = { let agent = agent.clone(); Rater::new(agent).rate()? };
    let _ = { let agent = agent.clone(); Seat::new(agent).play(&mut referee)? };
    let _ = Batch::new(1024, Size::STANDARD, seed)?.step(&actions)?;
    let _ = GameSource::open(path, None)?.games()?;
    let _ = Grader::new().grade(&record)?;
    let _ = Seat::new(agent).play(&mut source.moment(game, Some(number), seed)?.referee())?;
    let Tuned { best: _, gain: _, .. } = registry.tuner("./mine:corner=0..50")?.tune()?;
    let _ = Dataset::self_play(size, games).write("positions.csv")?;
    let _ = Dataset::self_play(size, games).for_each(|_| Ok(()))?;
    #[cfg(feature = "class")]
    let _ = (
        Verifier::new().verify(["submissions"])?,
        Checker::new(Host::new()).check("ada.zip")?,
        Class::new("submissions").mark(&registry, "marks")?,
    );
    #[cfg(feature = "report")]
    let _ = Report::new(["results.txt"]).write("report")?;
    Ok(())
}

#[test]
fn every_row_of_the_manual_compiles() {
    let rows = include_str!("../../docs/library.md").lines().filter(|line| line.starts_with('|'));
    let calls = rows
        .flat_map(|row| row.split('`').skip(1).step_by(2))
        .filter(|code| code.contains('(') && !code.contains("(..)"));
    let missing = Vec::from_iter(calls.clone().filter(|call| !include_str!("manual.rs").contains(call)));
    assert!(missing.is_empty() && calls.count() > 15, "{missing:?}");
}
