//! What every job that owns a folder must bear. A new job needs only a row in `jobs.rs`.

#[cfg(target_os = "linux")]
mod failing_machine;
mod jobs;
mod old_releases;
mod replacing;

use jobs::{MINE, for_each_job};

#[test]
fn a_foreign_file_in_the_way_is_refused_and_nothing_is_touched() {
    for_each_job(|job| {
        for name in job.files {
            let lab = job.inputs();
            lab.write(&format!("out/{name}"), MINE);
            let before = jobs::snapshot(&lab);
            job.run(&lab, job.first).fails(1, &["another folder"]);
            assert!(jobs::snapshot(&lab) == before, "{name}");
        }
    });
}

#[test]
fn the_users_files_and_edits_outlive_the_next_run() {
    for_each_job(|job| job.assert_finishes(&job.used_folder()));
}

#[test]
fn a_second_writer_is_refused_and_nothing_is_touched() {
    for_each_job(|job| {
        let lab = job.used_folder();
        let writer = reversi_jobs::Folder::claim(&lab.path("out"), "test").unwrap();
        let before = jobs::snapshot(&lab);
        job.run(&lab, job.second).fails(1, &["another process is writing to out"]);
        assert!(jobs::snapshot(&lab) == before);
        drop(writer);
    });
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_in_the_middle_of_a_file_costs_nothing() {
    for_each_job(|job| {
        let lab = job.used_folder();
        // Every job has a file of more than this one block.
        let mut limited = lab.program("sh");
        let command = job.command(&lab, job.second);
        limited
            .args(["-c", "ulimit -f 1; exec \"$@\"", "sh"])
            .arg(command.get_program())
            .args(command.get_args());
        crate::lab::Ran::from(limited.output().unwrap()).fails(1, &["cannot write out", "free some space"]);
        job.assert_finishes(&lab);
    });
}
