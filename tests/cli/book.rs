use crate::lab::Lab;

const ROSE: &str = "f5d6c5f4e3c6d3f6e6d7";

/// The names of the openings in results.txt, as `analyze` gives them.
fn openings(lab: &Lab) -> Vec<String> {
    let json = lab.reversi("analyze --depth 1 --exact 0 --json").ok();
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    json["games"]
        .as_array()
        .unwrap()
        .iter()
        .map(|game| game["opening_name"].as_str().unwrap().into())
        .collect()
}

#[test]
fn agents_follow_a_book_by_the_seed_and_the_opening_is_named() {
    let lab = Lab::new();
    lab.write("lines.txt", format!("{ROSE}\nc4c3d3c5f6f5\n"));
    lab.write(
        "config.toml",
        "alg1 = \"booked\"\n[agents.booked]\nkind = \"minimax\"\nbook = \"lines.txt\"\ndepth = 1\n",
    );
    let run = "--sizes 8,8,8,8,8,8,8,8 --alg2 random:book=lines.txt --seed 1";
    lab.reversi(&format!("{run} --threads 1")).ok();
    let (first, names) = (lab.read("results.txt"), openings(&lab));
    let is_rose = |name: &String| ["Rose", "Flat", "Greenberg"].contains(&name.as_str());
    assert!(names.iter().all(|name| is_rose(name) || name == "Hokuriku Buffalo"), "{names:?}");
    assert!(names.iter().any(is_rose) && !names.iter().all(is_rose), "{names:?}");
    lab.reversi(&format!("{run} --threads 2")).ok();
    assert_eq!(lab.read("results.txt"), first);
    assert!(lab.reversi("show lines.txt").ok().contains("Opening: Rose."));
    assert!(lab.reversi("analyze lines.txt --game 1 --depth 1").ok().contains("(8x8, Rose opening, "));
}

#[test]
fn out_of_book_an_agent_plays_as_it_would_without_one() {
    let lab = Lab::new();
    lab.write("lines.txt", ROSE);
    let games = |options: &str| {
        lab.reversi(&format!("--sizes 6,8 --alg1 minimax:depth=2{options} --alg2 random --seed 2")).ok();
        lab.read("results.txt")
    };
    assert_eq!(games(",book=lines.txt,book-moves=0"), games(""));
}

#[test]
fn a_tournament_does_not_resume_with_another_book() {
    let lab = Lab::new();
    let cup = "tournament random:book=lines.txt greedy-flip --games 2 --out cup";
    lab.write("lines.txt", ROSE).reversi(cup).ok();
    lab.write("lines.txt", "f5f6").reversi(cup).fails(1, &["lines.txt"]);
}

#[test]
fn a_bad_book_is_refused_before_any_game() {
    let lab = Lab::new();
    lab.write("bad.txt", "f5d6\nf5d6a1\n");
    lab.reversi("--sizes 8 --alg1 random:book=bad.txt").fails(1, &["bad.txt", "a1"]);
    lab.reversi("tournament random:book=none.txt random --out cup").fails(1, &["none.txt"]);
    lab.reversi("--sizes 8 --alg1 random:book-moves=5").fails(1, &["book-moves needs a book"]);
    assert_eq!(lab.files(), ["bad.txt"]);
}
