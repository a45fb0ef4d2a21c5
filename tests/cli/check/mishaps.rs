//! Programs that do not build or do not end. Every run of the command also shows that it leaves no file behind.

use super::{CPP, PYTHON, assert_found, check};

#[test]
#[ignore = "needs a C++ compiler and Python"]
fn a_failed_build_shows_the_compilers_words() {
    assert_found(
        &check(&CPP.with(&[("return count;", "return cuont;")]), "hw"),
        "build-failed",
        &["main.cpp:25:", "cuont"],
    );
    assert_found(
        &check(&PYTHON.with(&[("def main() ->", "def main( ->")]), "hw"),
        "build-failed",
        &["SyntaxError"],
    );
    let lab = CPP.with(&[("/* more */", "#include \"more.h\"")]);
    assert_found(&check(lab.write("hw/more.h", ""), "hw/main.cpp"), "build-failed", &["name their folder"]);
}

#[test]
#[ignore = "needs a C++ compiler and Python"]
fn a_crash_and_a_flood_are_named() {
    for (last_words, piece) in [
        ("*(volatile int *)0 = 1;", "it died of"),
        ("for (;;) fputs(\"r0c1 alg1, r1c1\\n\", out);", "after writing more than 16 MiB"),
        ("for (;;) puts(\"Your move?\");", "after printing more than 16 MiB"),
    ] {
        assert_found(&check(&CPP.with(&[("return 0;", last_words)]), "hw"), "crashed", &[piece]);
    }
    let raises = check(&PYTHON.with(&[("0 <= r < n and ", "")]), "hw");
    assert_found(&raises, "crashed", &["IndexError", r#"File \"game.py\", line"#, r#""broken_rules":[]"#]);
    #[cfg(target_os = "linux")]
    assert_found(
        &check(&PYTHON.with(&[("    main()", "    bytearray(3 << 30)")]), "hw"),
        "crashed",
        &["MemoryError"],
    );
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a C++ compiler"]
fn an_endless_loop_ends_with_all_that_it_started() {
    use crate::lab::{Lab, Ran, interrupt, wait_until};

    let outside = Lab::new();
    let ids = outside.path("ids");
    let endless = format!(
        "fork(); FILE *ids = fopen({ids:?}, \"a\"); fprintf(ids, \"%d\\n\", getpid()); fclose(ids); for (;;) pause();"
    );
    let lab = CPP.with(&[("/* more */", "#include <unistd.h>"), ("return 0;", &endless)]);
    assert_found(&check(&lab, "hw --time-limit 300ms"), "timed-out", &["after 300ms", "endless loop"]);

    let started = || std::fs::read_to_string(&ids).unwrap_or_default();
    let before = started().lines().count();
    std::fs::create_dir(outside.path("tmp")).unwrap();
    let child = lab.command("check hw --time-limit 300s").env("TMPDIR", outside.path("tmp")).spawn().unwrap();
    wait_until(|| started().lines().count() == before + 2);
    interrupt(&child);
    Ran::from(child.wait_with_output().unwrap()).fails(130, &["not checked"]);
    assert_eq!(std::fs::read_dir(outside.path("tmp")).unwrap().count(), 0);
    // A process that is dead, but that nobody has waited for yet, has no command line.
    let is_gone = |id: &str| std::fs::read(format!("/proc/{id}/cmdline")).unwrap_or_default().is_empty();
    wait_until(|| started().lines().all(is_gone));
}
