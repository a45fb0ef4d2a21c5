//! Tournaments that grow, and agents that change.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use reversi_agents::Random;
use reversi_arena::TournamentErrorKind::{AgentChanged, Grown, Mismatch};
use reversi_arena::{Plan, PlayedGame, Settings, Shard, Standings, Stored, TournamentError};
use reversi_engine::{Agent, AgentInfo, AgentSource, Options, Player, PlayerError, PlayerFactory};

use crate::store::{frozen, read};
use crate::{on_threads, open, plan, play, run, settings, stored_games, two_agents};

/// Agents that play at random, each named by a letter. A capital is a later revision.
fn agents(letters: &str) -> Vec<Agent> {
    let agent = |letter: char| {
        let info = AgentInfo::new(letter.to_lowercase().to_string(), "");
        Agent::new(Filed { info: info.with_revision(1 + u32::from(letter.is_uppercase())), folder: None })
    };
    letters.chars().map(agent).collect()
}

/// Plays at random, and is made of `code` and whatever else is in its folder.
struct Filed {
    info: AgentInfo,
    folder: Option<PathBuf>,
}

impl PlayerFactory for Filed {
    fn info(&self) -> &AgentInfo {
        &self.info
    }

    fn create(&self, _: &Options) -> Result<Box<dyn Player>, PlayerError> {
        Agent::new(Random::factory()).create()
    }

    fn source(&self) -> Option<&dyn AgentSource> {
        Some(self)
    }
}

impl AgentSource for Filed {
    fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    fn code(&self) -> Vec<PathBuf> {
        self.folder.iter().map(|folder| folder.join("code")).collect()
    }

    fn data(&self) -> Vec<PathBuf> {
        let entries = self.folder.iter().flat_map(|folder| fs::read_dir(folder).unwrap());
        entries.map(|entry| entry.unwrap().path()).filter(|path| !path.ends_with("code")).collect()
    }
}

fn extending(agents: Vec<Agent>, settings: Settings, folder: &Path) -> Plan {
    Plan { may_extend: true, ..plan(agents, settings, Some(folder)) }
}

fn extend(agents: Vec<Agent>, settings: Settings, folder: &Path) -> Result<Standings, TournamentError> {
    run(extending(agents, settings, folder))
}

fn submit(plan: Plan, count: u32, launched: Result<(), ()>) -> Result<Result<(), ()>, TournamentError> {
    plan.shards(count)?.submit("", drop, |_| launched)
}

fn lines(folder: &Path) -> BTreeSet<String> {
    fs::read_to_string(folder.join("games.jsonl")).unwrap().lines().map(String::from).collect()
}

/// Every two agents have played each opening once with each colour.
#[track_caller]
fn assert_complete(folder: &Path, pairings: usize, openings: usize) {
    let opening = |game: &PlayedGame| game.record.transcript()[..2 * game.opening].to_owned();
    let games = stored_games(folder);
    let fixtures: HashSet<_> = games.iter().map(|game| (game.seats, opening(game))).collect();
    assert_eq!([games.len(), fixtures.len()], [2 * pairings * openings; 2]);
    assert_eq!(games.iter().map(opening).collect::<HashSet<_>>().len(), openings);
}

#[test]
fn more_games_give_the_tournament_that_had_them_from_the_start() {
    let folder = tempfile::tempdir().unwrap();
    play(agents("abc"), settings(4, &[4, 6]), Some(folder.path())).unwrap();
    let more = settings(40, &[4, 6]);
    assert_eq!(play(agents("abc"), more.clone(), Some(folder.path())).unwrap_err().kind(), Grown);
    assert_eq!(extend(agents("abc"), more.clone(), folder.path()), play(agents("abc"), more, None));
}

#[test]
fn late_entrants_catch_up_and_no_stored_game_is_touched() {
    for gauntlet in [false, true] {
        let (folder, mut before) = (tempfile::tempdir().unwrap(), BTreeSet::new());
        for (letters, games) in [("ab", 4), ("acb", 4), ("acb", 6), ("adecb", 10), ("afdecb", 10)] {
            let mut settings = settings(games, &[6, 8]);
            settings.gauntlet = gauntlet;
            let table = extend(agents(letters), settings.clone(), folder.path()).unwrap();
            let count = letters.len();
            assert_complete(
                folder.path(),
                if gauntlet { count - 1 } else { count * (count - 1) / 2 },
                games as usize,
            );
            assert!(lines(folder.path()).is_superset(&before));
            before = lines(folder.path());
            assert_eq!(play(agents(letters), settings, Some(folder.path())).unwrap(), table);
            assert_eq!(read(&[folder.path()]).unwrap(), table);
        }
    }
}

#[test]
fn nothing_can_be_taken_away_or_swapped() {
    let folder = tempfile::tempdir().unwrap();
    let mut gauntlet = settings(4, &[6]);
    gauntlet.gauntlet = true;
    play(agents("abc"), gauntlet.clone(), Some(folder.path())).unwrap();
    let (before, mut fewer) = (lines(folder.path()), gauntlet.clone());
    fewer.games = 2;
    for (letters, settings) in [
        ("ab", &gauntlet),
        ("abd", &gauntlet),
        ("bac", &gauntlet),
        ("Abc", &fewer),
        ("abc", &settings(4, &[6])),
    ] {
        assert_eq!(extend(agents(letters), settings.clone(), folder.path()).unwrap_err().kind(), Mismatch);
    }
    assert_eq!(lines(folder.path()), before);
}

#[test]
fn only_a_changed_agents_games_are_set_aside_wherever_a_kill_falls() {
    let (folder, cup) = (tempfile::tempdir().unwrap(), settings(4, &[6]));
    let (path, manifest) = (folder.path(), folder.path().join("manifest.json"));
    play(agents("abc"), cup.clone(), Some(path)).unwrap();
    let (all, old_manifest) = (lines(path), fs::read(&manifest).unwrap());
    let (own, others): (BTreeSet<_>, _) = all.into_iter().partition(|line| line.contains("\"b\""));
    assert_eq!(play(agents("aBc"), cup.clone(), Some(path)).unwrap_err().kind(), AgentChanged);

    // The games go first, so a kill can leave them gone under the old manifest.
    for expected in [&["b has changed, so its games are played again"][..], &[]] {
        let (counts, warnings) = open(extending(agents("aBcd"), cup.clone(), path));
        assert_eq!(Vec::from_iter(warnings.iter().filter_map(|text| text.split(';').next())), expected);
        assert_eq!((counts, &lines(path)), ([4, 24], &others));
        fs::write(&manifest, &old_manifest).unwrap();
        assert_eq!(read(&[path]).unwrap().overall.games, 4);
    }
    extend(agents("aBcd"), cup, path).unwrap();
    assert_complete(path, 6, 2);
    assert!(lines(path).is_superset(&others));
    let aside = path.join("set-aside/1");
    assert_eq!((lines(&aside), read(&[&aside]).unwrap().overall.games), (own, 8));
    assert_eq!(fs::read(aside.join("manifest.json")).unwrap(), old_manifest);
}

#[test]
fn frozen_folders_of_each_version_extend() {
    let three = || [two_agents(), agents("c")].concat();
    let [first, second] = [1, 2].map(|version| frozen(version, str::to_owned));
    let before = lines(first.path());
    let table = extend(three(), settings(6, &[4, 6]), first.path()).unwrap();
    assert!(lines(first.path()).is_superset(&before));
    assert_eq!(read(&[second.path()]).unwrap(), table);
    assert_eq!(play(three(), settings(6, &[4, 6]), Some(second.path())).unwrap(), table);
    assert_eq!(
        extend([three(), agents("d")].concat(), settings(6, &[4, 6]), second.path()).unwrap().overall.games,
        72
    );
}

#[test]
fn shards_grow_with_their_folder_even_if_some_never_ran() {
    let (whole, split) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let play_shard = |letters, games, index| {
        let mut settings = settings(games, &[6]);
        settings.shard = Shard::new(index, 3).unwrap();
        let folder = split.path().join(format!("shard-{index}"));
        let planned = open(extending(agents(letters), settings.clone(), &folder)).0[1];
        assert_eq!(play(agents(letters), settings, Some(&folder)).unwrap().overall.games, planned);
    };
    submit(extending(agents("ab"), settings(8, &[6]), split.path()), 3, Ok(())).unwrap().unwrap();
    play_shard("ab", 8, 2);
    submit(extending(agents("cAb"), settings(14, &[6]), split.path()), 3, Ok(())).unwrap().unwrap();
    assert!(read(&[split.path()]).unwrap().notes[0].starts_with("These are 0 of the 42 games"));
    (1..=3).for_each(|index| play_shard("cAb", 14, index));

    play(agents("ab"), settings(8, &[6]), Some(whole.path())).unwrap();
    assert_eq!(
        read(&[split.path()]).unwrap(),
        extend(agents("cAb"), settings(14, &[6]), whole.path()).unwrap()
    );
}

#[test]
fn shards_that_could_not_be_started_leave_a_new_folder_free() {
    let folder = tempfile::tempdir().unwrap();
    let split = |count, launch: Result<(), ()>| {
        submit(plan(agents("ab"), settings(4, &[4]), Some(folder.path())), count, launch)
            .map_err(|error| error.kind())
    };
    assert_eq!(
        [split(2, Err(())), split(3, Err(())), split(4, Ok(()))],
        [Ok(Err(())), Ok(Err(())), Ok(Ok(()))]
    );
    assert_eq!([split(4, Err(())), split(5, Ok(()))], [Ok(Err(())), Err(Mismatch)]);
}

fn with_files(folder: &Path, files: &[(&str, &str)]) -> Vec<Agent> {
    files.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    [vec![Agent::new(Filed { info: AgentInfo::new("net", ""), folder: Some(folder.into()) })], agents("b")]
        .concat()
}

#[test]
fn a_file_beside_an_agent_is_part_of_it_unless_it_is_ignored() {
    let (home, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let resume = |files: &[(&str, &str)], ignore: &[&str]| {
        let mut settings = settings(2, &[4]);
        settings.ignore = ignore.iter().map(|&file| file.into()).collect();
        play(with_files(home.path(), files), settings, Some(folder.path())).map_err(|error| error.to_string())
    };
    resume(&[("code", ""), ("model.bin", "1")], &[]).unwrap();
    assert!(
        resume(&[("model.bin", "2")], &[]).unwrap_err().contains("the file model.bin of net has changed")
    );
    assert!(
        resume(&[("model.bin", "1"), ("trace.csv", "")], &[]).unwrap_err().contains("--ignore trace.csv")
    );
    resume(&[], &["*.csv"]).unwrap();
    resume(&[("trace.csv", "remembered")], &[]).unwrap();

    // A manifest that says nothing of those files learns them when it resumes.
    let path = folder.path().join("manifest.json");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("data_files", "unknown")).unwrap();
    resume(&[("model.bin", "3")], &[]).unwrap();
    assert!(resume(&[("model.bin", "4")], &[]).is_err());
}

#[test]
fn a_change_during_the_run_stops_it_and_a_touch_does_not() {
    for (file, text, is_change) in [("code", "22", true), ("model.bin", "22", true), ("code", "1", false)] {
        let (home, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let agents = with_files(home.path(), &[("code", "1"), ("model.bin", "1")]);
        let plan = on_threads(1, plan(agents, settings(400, &[4]), Some(folder.path())));
        let edit = |done, _| _ = (done == 1).then(|| fs::write(home.path().join(file), text).unwrap());
        let outcome = plan.play(edit, drop);
        let stored = Stored::open(&[folder.path()]).unwrap().standings(drop).unwrap().overall.games;
        assert_eq!((outcome.is_err(), stored), if is_change { (true, 1) } else { (false, 400) });
        assert!(outcome.err().is_none_or(|error| error.to_string().contains(&format!("{file} of net"))));
    }
}

#[test]
fn games_by_name_do_not_depend_on_who_else_plays_and_can_be_reused() {
    let [at_once, grown, reused] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let league = |letters: &str, games: u64, folder: &Path| {
        let mut settings = settings(games, &[6]);
        settings.by_name = true;
        let mut plan = plan(agents(letters), settings, Some(folder));
        plan.may_extend = true;
        plan
    };
    let moves = |folder: &Path| {
        BTreeSet::from_iter(stored_games(folder).iter().map(|game| (game.seed, game.record.transcript())))
    };
    run(league("abc", 4, at_once.path())).unwrap();
    run(league("cd", 2, grown.path())).unwrap();
    run(league("cdba", 6, grown.path())).unwrap();
    assert!(moves(at_once.path()).len() == 12 && moves(at_once.path()).is_subset(&moves(grown.path())));
    let openings =
        stored_games(at_once.path()).into_iter().map(|game| game.record.transcript()[..12].to_owned());
    assert_eq!(HashSet::<String>::from_iter(openings).len(), 6);
    // Stored leagues rely on these seeds.
    assert_eq!(stored_games(at_once.path())[0].seed, 4_364_669_368_802_904);

    // Only the games of a and b fit, since c has changed.
    let reusing = || Plan { reuses: vec![grown.path().into()], ..league("abC", 4, reused.path()) };
    assert_eq!(open(reusing()).0, [4, 12]);
    run(reusing()).unwrap();
    assert_eq!(moves(reused.path()), moves(at_once.path()));
}
