//! Mastermind solvers as plugins.

use reversi_host::{Host, Language, Plugin};
use reversi_mastermind::{Conditions, Knowledge, Rules, try_play_many};

use super::Lab;

#[test]
#[ignore = "needs make, a C and a C++ compiler, and Python"]
fn needs_tools_each_scaffold_breaks_every_classic_code_alike() {
    let host = Host::new().with_worker([env!("CARGO_BIN_EXE_reversi"), "plugin", "worker"]);
    let games = [Language::Rust, Language::C, Language::Cpp, Language::Python].map(|language| {
        let (lab, start) = (Lab::new(), Knowledge::new(Rules::classic(4, 6).unwrap()));
        language
            .scaffold_solver("mine")
            .unwrap()
            .iter()
            .for_each(|(path, text)| _ = lab.write(path, &**text));
        lab.shell(language.build_command().unwrap_or_default()).ok();
        let solver = Plugin::new(lab.path("")).load_solvers(&host).unwrap().remove(0);
        let results = try_play_many(&solver, &start, start.codes(), &Conditions::new(0)).unwrap();
        assert_eq!((results.tally().games(), results.losses()), (1296, &[][..]));
        lab.play("move .").fails(1, &["it is a Mastermind solver, not a Reversi agent"]);
        results.tally().clone()
    });
    assert!(games.iter().all(|tally| *tally == games[0]), "{games:?}");
}
