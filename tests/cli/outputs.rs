//! Nothing is lost, and nothing is falsely done.

use std::fs::File;
use std::process::Stdio;

use crate::lab::{Lab, Ran};

const CUP: &str = "tournament random greedy-flip --sizes 4 --games 6 --seed 1 --out cup";

/// Runs a command whose output nobody reads.
fn unheard(lab: &Lab, arguments: &str) -> Ran {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    lab.command(arguments).stdout(writer).output().unwrap().into()
}

#[test]
fn training_goes_on_when_nobody_reads_its_progress() {
    let lab = Lab::new();
    let train = "train --size 4 --games 200 --depth 1 --seed 1 -o";
    lab.reversi(&format!("{train} heard.bin")).ok();
    unheard(&lab, &format!("{train} unheard.bin")).ok();
    assert!(std::fs::read(lab.path("heard.bin")).unwrap() == std::fs::read(lab.path("unheard.bin")).unwrap());
    lab.reversi("--sizes 4 --alg1 expert:weights=heard.bin -o ./heard.bin")
        .fails(2, &["is read by this run"]);
}

#[test]
fn a_closed_output_hides_no_failure_and_cuts_no_job_short() {
    let lab = Lab::new();
    lab.write("wrong.obf", "-----OX--XO----- X; A2:+16;\n");
    unheard(&lab, "solve wrong.obf").fails(1, &["wrong.obf:1"]);
    unheard(&lab, "init").ok();
    assert_eq!(lab.files(), ["config.toml", "input.txt", "wrong.obf"]);
}

#[test]
fn no_output_replaces_a_tournament_or_grows_its_own_input() {
    let lab = Lab::new();
    lab.reversi(CUP).ok();
    lab.reversi("--sizes 4 -o r.txt").ok();
    let snapshot = || ["cup/manifest.json", "cup/games.jsonl", "r.txt"].map(|name| lab.read(name));
    let before = snapshot();
    lab.reversi("convert cup/games.jsonl --to ggf -o cup/manifest.json").fails(2, &["is the input"]);
    lab.reversi("--sizes 4 -o cup/games.jsonl").fails(2, &["belongs to a tournament"]);
    for (arguments, file) in [("r.txt", "r.txt"), ("r.txt -o -", "r.txt"), ("cup", "cup/games.jsonl")] {
        let appended = File::options().append(true).open(lab.path(file)).unwrap();
        let mut convert = lab.command(&format!("convert --to results {arguments}"));
        Ran::from(convert.stdout(appended).output().unwrap()).fails(2, &["the standard output is the input"]);
    }
    assert_eq!(snapshot(), before);
}

#[test]
fn a_file_that_is_cut_short_is_not_appended_to() {
    let lab = Lab::new();
    lab.reversi("--sizes 4").ok();
    let whole = lab.read("results.txt");
    for end in [12, whole.find("alg1 =").unwrap(), whole.len() - 2] {
        lab.write("results.txt", &whole[..end]).reversi("--sizes 4 --append").fails(1, &["cut short"]);
        assert_eq!(lab.read("results.txt"), whole[..end]);
    }
}

#[test]
fn runs_that_append_at_once_all_get_in() {
    let lab = Lab::new();
    let runs = [(); 6].map(|()| lab.command("--sizes 4 --append").stdout(Stdio::null()).spawn().unwrap());
    runs.into_iter().for_each(|run| drop(Ran::from(run.wait_with_output().unwrap()).ok()));
    assert_eq!((lab.read("results.txt").matches("size").count(), lab.files().len()), (6, 1));
}

#[test]
fn convert_keeps_a_tournaments_numbers_in_whatever_order_its_games_ended() {
    let lab = Lab::new();
    lab.reversi(&format!("{CUP} --threads 1")).ok();
    let (in_order, lines) = (lab.reversi("convert cup --to transcript").ok(), lab.read("cup/games.jsonl"));
    lab.write("cup/games.jsonl", Vec::from_iter(lines.lines().rev()).join("\n"));
    let ran = lab.reversi("convert cup --to transcript");
    assert_eq!((ran.stdout, &*ran.stderr), (in_order, ""));
    lab.write("cup/games.jsonl", lines.split_once('\n').unwrap().1);
    lab.reversi("convert cup --to transcript").fails(0, &["get other numbers"]);
}

#[test]
fn a_report_clears_the_drafts_that_a_kill_left() {
    let lab = Lab::new();
    lab.reversi("--sizes 4").ok();
    lab.write("out/.reversi-scratch/.reversi-abc123.tmp", "").reversi("report results.txt --out out").ok();
    assert!(!lab.path("out/.reversi-scratch").exists());
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_even_to_a_file_that_is_not_there_yet() {
    let lab = Lab::new();
    lab.write("elsewhere/keep", "");
    for (link, to) in [("results.txt", "elsewhere/next"), ("elsewhere/next", "r.txt"), ("circle", "circle")] {
        std::os::unix::fs::symlink(to, lab.path(link)).unwrap();
    }
    lab.reversi("--sizes 4").ok();
    assert!(lab.path("results.txt").is_symlink() && lab.read("elsewhere/r.txt").starts_with("size = 4"));
    lab.reversi("--sizes 4 -o circle").fails(1, &["in a circle"]);
}

#[cfg(unix)]
#[test]
fn escape_codes_in_file_names_stay_text() {
    let (lab, name) = (Lab::new(), "a\x1b[31mb\x1b]0;c\x07.txt");
    lab.reversi(&format!("--sizes 4 -o {name}")).ok();
    lab.reversi("--sizes 6 -o other.txt").ok();
    for arguments in ["verify NAME", "verify no-NAME", "--config NAME", "report NAME other.txt --out NAME.d"]
    {
        let mut command = lab.command(&arguments.replace("NAME", name));
        let ran = Ran::from(command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output().unwrap());
        let shown = ran.stdout + &ran.stderr;
        assert!(
            shown.contains("0;c") && !shown.contains("\x1b[31mb") && !shown.contains("\x1b]"),
            "{shown:?}"
        );
    }
    for file in ["index.html", "tables/games.csv"] {
        assert!(!lab.read(&format!("{name}.d/{file}")).contains(['\x1b', '\x07']));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_wait_for_a_fifo() {
    use std::io::{Read, Write};
    let lab = Lab::new();
    lab.write("input.txt", "16,".repeat(200));
    assert!(lab.program("mkfifo").args(["out", "in"]).status().unwrap().success());
    let writer = lab.command("--alg1 random --alg2 random -o out").spawn().unwrap();
    let mut out = File::open(lab.path("out")).unwrap();
    out.read_exact(&mut [0]).unwrap();

    let reader = lab.command("convert in --to ggf -o games.ggf").spawn().unwrap();
    let mut input = File::create(lab.path("in")).unwrap();
    // This is more than a pipe holds, so the command is at work once it has been written.
    input.write_all("f5d6\n".repeat(100_000).as_bytes()).unwrap();
    let children = [writer, reader];
    children.iter().for_each(crate::lab::interrupt);
    for child in children {
        Ran::from(child.wait_with_output().unwrap()).fails(130, &["interrupted"]);
    }
    assert!(!lab.path("games.ggf").exists());
}
