//! Kills and full disks at exact moments, and a file system without locks.

use std::process::Command;

use super::jobs::for_each_job;
use crate::lab::{Lab, Ran};

/// `disturb.c`, built.
struct Machine(Lab);

impl Machine {
    fn new() -> Machine {
        let lab = Lab::new();
        let mut cc = lab.write("disturb.c", include_str!("disturb.c")).program("cc");
        Ran::from(cc.args(["-shared", "-fPIC", "disturb.c", "-o", "disturb.so"]).output().unwrap()).ok();
        Machine(lab)
    }

    fn run(&self, mut command: Command, disturbance: &str) -> Ran {
        command
            .env("LD_PRELOAD", self.0.path("disturb.so"))
            .env("DISTURB", disturbance)
            .output()
            .unwrap()
            .into()
    }
}

/// Disturbs each job at up to `most` moments, spread over all that it writes. A run that fails ends with `code`.
fn disturb(how: &str, code: Option<i32>, most: usize) {
    let machine = Machine::new();
    for_each_job(|job| {
        let lab = job.used_folder();
        let log = machine.run(job.command(&lab, job.second), "log").stderr;
        let synced = Vec::from_iter(log.lines().filter(|line| line.starts_with('/')));
        // A full disk shows when a file is synced, and not when its folder is.
        let last = synced.iter().rposition(|line| code.is_none() || line.contains(".tmp ")).unwrap() + 1;
        for moment in (1..=last).rev().step_by(last.div_ceil(most)) {
            let lab = job.used_folder();
            let ran = machine.run(job.command(&lab, job.second), &format!("{how} {moment}"));
            assert_eq!(ran.code, code, "{moment}: {}", ran.stderr);
            assert!(code.is_none() || ran.stderr.contains("free some space"), "{moment}: {}", ran.stderr);
            job.assert_finishes(&lab);
        }
    });
}

#[test]
#[ignore = "needs a C compiler"]
fn a_kill_at_any_moment_costs_nothing() {
    disturb("kill", None, 12);
}

#[test]
#[ignore = "needs a C compiler"]
fn a_full_disk_at_any_moment_costs_nothing() {
    disturb("full", Some(1), 4);
}

#[test]
#[ignore = "needs a C compiler"]
fn a_second_writer_is_noticed_without_file_locks() {
    let machine = Machine::new();
    for_each_job(|job| {
        let lab = job.used_folder();
        let writer = reversi_jobs::Folder::claim(&lab.path("out"), "test").unwrap();
        machine
            .run(job.command(&lab, job.second), "nolocks")
            .fails(1, &["another process is writing to out"]);
        drop(writer);
        machine.run(job.command(&lab, job.second), "nolocks").ok();
    });
}

#[test]
#[ignore = "needs a C compiler"]
fn a_file_is_on_the_disk_before_its_name_and_its_name_before_the_end() {
    let lab = Lab::new();
    let log = Machine::new().run(lab.command("--sizes 4"), "log").stderr;
    let [file, folder] = log.lines().collect::<Vec<_>>()[..] else { panic!("{log}") };
    assert!(file.ends_with(&format!(".tmp {}", lab.read("results.txt").len())), "{log}");
    assert!(file.starts_with(&format!("{}/.reversi-", folder.rsplit_once(' ').unwrap().0)), "{log}");
}
