//! One suite for every language. Each has a probe, which plays at random and reports what it sees of the rules.

use std::path::Path;

use reversi_lab::arena::Stored;
use reversi_lab::host::Language;
use reversi_lab::{PlayedGame, Square};

use super::{FIXTURES, Lab};

/// The games of a seeded tournament between an agent and `random`, in their order.
fn games(lab: &Lab, agent: &str, folder: &str) -> Vec<PlayedGame> {
    lab.quickly(&format!("tournament {agent} random --sizes 4,6,10,16 --games 4 --seed 1 --out {folder}"))
        .ok();
    let mut games = Vec::new();
    Stored::open(&[lab.path(folder)]).unwrap().standings(|game| games.push(game)).unwrap();
    games.sort_by_key(|game| game.number);
    games
}

fn conforms(language: Language) {
    let (lab, file) = (Lab::new(), Path::new(language.source_file()));
    lab.reversi(&format!("plugin new probe --lang {}", language.words()[0])).ok();
    let probe = std::fs::read(Path::new(FIXTURES).join("probe").join(file.file_name().unwrap())).unwrap();
    lab.write(&format!("probe/{}", file.display()), probe);

    let (probed, built_in) = (games(&lab, "./probe:salt=7", "probed"), games(&lab, "random", "built-in"));
    assert_eq!(probed.len(), 16);
    let mut passes = 0;
    for (game, expected) in probed.iter().zip(&built_in) {
        assert_eq!(
            game.record.transcript(),
            expected.record.transcript(),
            "{language:?} has other random numbers"
        );
        let plies = Vec::from_iter(game.record.replay());
        passes += game.record.moves().windows(2).filter(|pair| pair[0].side == pair[1].side).count();
        assert!(!game.reports.is_empty());
        for report in game.reports.iter().filter(|report| report.thought().nodes.is_some()) {
            let (thought, ply) = (report.thought(), &plies[report.index()]);
            let flips = ply.before.legal_moves().iter().flat_map(|square| ply.before.flips(square));
            let replies = ply.before.after(ply.square).legal_moves().len();
            let nodes = 7 + 10 * replies + 1000 * flips.map(Square::index).sum::<usize>();
            let margin = f64::from(ply.before.margin(ply.before.to_move()));
            assert_eq!((thought.score, thought.nodes), (Some(margin), Some(nodes as u64)), "{}", ply.before);
            assert_eq!(thought.depth, Some(report.index() as u32));
        }
        assert!(game.reports.iter().any(|report| report.thought().nodes.is_some()));
    }
    assert!(passes > 0);
    lab.assert_no_processes();
}

#[test]
#[cfg_attr(not(all(unix, target_arch = "x86_64")), ignore = "Cargo does not run under an emulator")]
fn rust_conforms() {
    conforms(Language::Rust);
}

#[test]
#[ignore = "needs C and C++ compilers, make, a JDK and Python"]
fn every_other_language_conforms() {
    Language::ALL.into_iter().filter(|&language| language != Language::Rust).for_each(conforms);
}
