//! A stored job notices every change to an agent, and no other.

use std::fs;

use super::building::native_agent;
use super::{FIXTURES, Lab};

const CUP: &str = "random --sizes 4,6 --games 2 --seed 1 --out cup";

impl Lab {
    /// Plays a tournament, and demands that it notices when `file` is changed, and plays on when that is undone.
    #[track_caller]
    fn notices(&self, agent: &str, file: &str, key: &str) -> String {
        let _ = fs::remove_dir_all(self.path("cup"));
        let (cup, text) = (format!("tournament {agent} {CUP}"), self.read(file));
        self.play(&cup).ok();
        let ran = self
            .write(file, format!("{text}\n"))
            .play(&cup)
            .fails(1, &[&format!("the file {key} of"), "has changed"]);
        self.write(file, &text).play(&cup).ok();
        self.write(file, format!("{text}\n"))
            .play(&format!("{cup} --extend"))
            .fails(0, &["its games are played again"]);
        ran.stderr
    }
}

#[test]
#[ignore = "needs Python"]
fn what_a_python_agent_opens_is_part_of_it() {
    let source = "import sys; sys.path.append('../lib')
import early
def choose(turn):
    import late
    open(f'weights_{turn.position.size}.bin').close(), open('../common/w.bin').close()
    try: open('optional.bin')
    except OSError: pass
    open('trace.txt', 'a').write('.')
    return turn.legal_moves[0]";
    let lab = Lab::new();
    for file in
        "mine/weights_4.bin mine/weights_6.bin mine/log_probs.bin common/w.bin lib/early.py lib/late.py"
            .split(' ')
    {
        lab.write(file, "");
    }
    lab.write("mine/agent.py", source).write("mine/lone.py", source);
    assert!(lab.notices("./mine", "mine/log_probs.bin", "log_probs.bin").contains("--ignore log_probs.bin"));
    lab.notices("./mine", "common/w.bin", "../common/w.bin");
    lab.notices("mine/lone.py", "mine/weights_6.bin", "weights_6.bin");
    for (file, key) in
        [("mine/lone.py", "lone.py"), ("lib/early.py", "../lib/early.py"), ("lib/late.py", "../lib/late.py")]
    {
        assert!(!lab.notices("mine/lone.py", file, key).contains("--ignore"), "{file}");
    }
    let cup = format!("tournament mine/lone.py {CUP}");
    lab.write("mine/log_probs.bin", "not read").play(&cup).ok();
    lab.write("mine/optional.bin", "").play(&cup).fails(1, &["optional.bin of mine/lone.py is new"]);
    lab.write("mine/lone.py", format!("{source}#"))
        .play(&format!("{cup} --ignore *"))
        .fails(1, &["lone.py has changed"]);
}

#[test]
#[ignore = "needs Python"]
fn a_cache_that_an_agent_makes_is_no_change_and_tuning_notices_the_rest() {
    let source = "import os
def choose(turn, a=1):
    try: open('cache.bin')
    except OSError: open('cache.bin', 'w').write(str(os.getpid()))
    open('../w.bin')
    return turn.legal_moves[0]";
    let (lab, tune) = (Lab::new(), "tune ./mine:a=0..2 --sizes 4 --games 4 --match-games 2 --out t");
    lab.write("mine/agent.py", source).write("w.bin", "first").play(tune).ok();
    lab.write("mine/cache.bin", "other").play(tune).ok();
    fs::remove_dir_all(lab.path("t/match")).unwrap();
    lab.write("w.bin", "second").play(tune).fails(1, &["the file ../w.bin of ./mine has changed"]);
}

#[test]
#[ignore = "needs a C compiler"]
fn a_compiled_plugin_is_its_source_and_its_folder() {
    let lab = Lab::new();
    let logging = native_agent("#include <stdio.h>", "fputs(\".\", fopen(\"moves.log\", \"a\")) * 0");
    lab.write("x/agent.c", logging).write("x/log_probs.bin", "");
    assert!(!lab.notices("./x", "x/agent.c", "agent.c").contains("--ignore"));
    lab.notices("./x", "x/log_probs.bin", "log_probs.bin");
    // Another build of the same source is the same agent, unless it has other flags.
    let cup = format!("tournament ./x {CUP}");
    lab.shell("rm -r x/.reversi x/libx.so; mv x y; mkdir deeper; mv y cup deeper; cd deeper; mv y x").ok();
    lab.shell(&format!("unset CFLAGS CXXFLAGS; cd deeper; reversi {cup}")).ok();
    lab.shell(&format!("cd deeper; CFLAGS=-DX reversi plugin build x; reversi {cup}"))
        .fails(1, &["flags of ./x is new"]);
}

#[test]
fn a_book_that_is_a_folder_is_part_of_its_agent() {
    let lab = Lab::new();
    let book = "tournament random greedy-flip --seed 1 --out book --games";
    lab.reversi(&format!("{book} 2")).ok();
    let cup = "tournament random:book=book random --games 2 --seed 1 --out cup";
    lab.reversi(cup).ok();
    lab.reversi(cup).ok();
    lab.reversi(&format!("{book} 4 --extend")).ok();
    lab.reversi(cup).fails(1, &["the file book/games.jsonl of", "has changed"]);
}

/// The folders in `first-fingerprints` were stored by the release that hashed a plugin's library.
#[test]
#[ignore = "needs a C compiler and Python"]
fn jobs_with_the_first_kind_of_fingerprint_resume_and_extend() {
    let cup = "tournament ./c ./py lone.py --sizes 4 --seed 1 --out cup";
    let tune = "tune ./py:a=0..2 --against ./c --sizes 4 --games 8 --match-games 2 --seed 1 --out tuned";
    let stored = || {
        let lab = Lab::new();
        lab.shell(&format!("cp -r {FIXTURES}/first-fingerprints/* .")).ok();
        // A library's bytes depend on the machine, so the stored hash is made that of this one.
        lab.write("c/agent.c", native_agent("", "0"))
            .write("c/libc.so", "the library of that time")
            .write("c/w.bin", "1");
        lab.shell(&format!(
            "sed -i s/LIBRARY/{}/ cup/*.json tuned/*.json tuned/*/*.json",
            reversi_jobs::sha256("the library of that time")
        ))
        .ok();
        lab
    };
    let lab = stored();
    let games = lab.read("cup/games.jsonl");
    lab.play(&format!("{cup} --games 2")).ok();
    lab.play(tune).ok();
    assert_eq!(
        lab.play(&format!("{cup} --games 4 --extend")).fails(0, &[]).stderr.matches("played again").count(),
        0
    );
    assert!(
        lab.read("cup/games.jsonl").starts_with(&games) && lab.read("cup/games.jsonl").lines().count() == 12
    );
    lab.write("model.bin", "2")
        .play(&format!("{cup} --games 4"))
        .fails(1, &["model.bin of lone.py has changed"]);

    for (file, key) in [("c/agent.c", "libc.so"), ("c/w.bin", "w.bin"), ("py/agent.py", "agent.py")] {
        let lab = stored();
        lab.write(file, lab.read(file) + "\n")
            .play(&format!("{cup} --games 2"))
            .fails(1, &[&format!("the file {key} of")]);
    }
}
