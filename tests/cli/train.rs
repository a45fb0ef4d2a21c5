use crate::lab::Lab;

#[test]
fn trained_weights_repeat_load_and_can_be_improved() {
    let lab = Lab::new();
    let report = lab.reversi("train --size 4 --games 600 --seed 3 --threads 1 -o a.bin").ok();
    assert!(report.contains("held out") && report.contains("expert:weights=a.bin"), "{report}");
    lab.reversi("train --size 4 --games 600 --seed 3 --threads 2 -o b.bin").ok();
    lab.reversi("train --from a.bin --games 200 --seed 4 -o c.bin").ok();
    let [a, b, c] = ["a.bin", "b.bin", "c.bin"].map(|name| std::fs::read(lab.path(name)).unwrap());
    assert!(a == b && a != c);
    assert_eq!(lab.files(), ["a.bin", "b.bin", "c.bin"]);
    lab.reversi("--sizes 4,6 --alg1 expert:weights=c.bin,depth=2 --alg2 random").ok();
    lab.reversi("train --from a.bin --size 6").fails(2, &["a.bin is for size 4, not 6"]);
}

#[test]
fn a_large_board_starts_from_the_weights_of_another() {
    let lab = Lab::new();
    std::fs::write(lab.path("10.bin"), include_bytes!("../../agents/expert/tests/expert/version-1/10.bin"))
        .unwrap();
    let report = lab.reversi("train --from 10.bin --size 12 --games 100 --depth 1 --seed 1 -o 12.bin").ok();
    assert!(report.contains("Training for 12x12"), "{report}");
    lab.reversi("train --from 12.bin --size 8").fails(2, &["12.bin is for size 12, not 8"]);
}

#[test]
fn a_tournament_does_not_resume_with_other_weights() {
    let lab = Lab::new();
    let cup = "tournament expert:weights=a.bin,depth=1 random --sizes 4 --games 2 --out cup";
    lab.reversi("train --size 4 --games 200 --seed 1 -o a.bin").ok();
    lab.reversi(cup).ok();
    lab.reversi("train --size 4 --games 200 --seed 2 -o a.bin").ok();
    lab.reversi(cup).fails(1, &["a.bin"]);
}

#[test]
fn bad_files_are_refused_before_any_work() {
    let lab = Lab::new();
    lab.write("notes.txt", "hello");
    lab.reversi("train --from notes.txt").fails(1, &["notes.txt: this is not a weights file"]);
    lab.reversi("--sizes 8 --alg1 expert:weights=notes.txt")
        .fails(1, &["notes.txt: this is not a weights file"]);
    lab.reversi("train -o nowhere/a.bin").fails(1, &["cannot write nowhere/a.bin"]);
}

#[test]
fn a_network_is_added_to_tables_and_then_goes_on_learning() {
    let lab = Lab::new();
    let length = |name| lab.path(name).metadata().unwrap().len();
    lab.reversi("train --size 10 --games 100 --depth 1 --seed 1 -o tables.bin").ok();
    lab.reversi("train --from tables.bin --network --games 100 --depth 1 --seed 2 -o a.bin").ok();
    lab.reversi("train --from a.bin --games 100 --depth 1 --seed 3 -o b.bin").ok();
    // A network is most of a file.
    assert!(length("a.bin").min(length("b.bin")) > 2 * length("tables.bin"));
    lab.reversi("--sizes 10 --alg1 expert:weights=b.bin,depth=2 --alg2 random").ok();
    lab.reversi("train --network").fails(2, &["--from"]);
    lab.reversi("train --size 4 --games 100 -o small.bin").ok();
    lab.reversi("train --from small.bin --network").fails(2, &["from 8x8 up, not 4x4"]);
}

#[test]
fn a_tournament_of_the_first_expert_opens_and_does_not_resume() {
    let lab = Lab::new();
    lab.write("cup/manifest.json", include_str!("first-expert/manifest.json"));
    lab.write("cup/games.jsonl", include_str!("first-expert/games.jsonl"));
    assert!(lab.reversi("standings cup").ok().contains("expert:depth=1"));
    lab.reversi("tournament expert:depth=1 random --games 4 --seed 1 --out cup").fails(1, &["revision"]);
}
