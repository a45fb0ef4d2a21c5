//! What `report` says, and what it does to its folder.

use std::fs;

use crate::lab::{Lab, Ran};
use crate::report_numbers::csv;

fn played(sizes: &str) -> Lab {
    let lab = Lab::new();
    lab.reversi(&format!("--sizes {sizes} --alg1 random --alg2 greedy-flip --seed 1")).ok();
    lab
}

/// The paths in the report's two subfolders that end in `extension`.
fn files(lab: &Lab, extension: &str) -> Vec<String> {
    let list = |folder| {
        fs::read_dir(lab.path(folder)).unwrap().map(move |entry| (folder, entry.unwrap().file_name()))
    };
    let names = ["report/figures", "report/tables"].into_iter().flat_map(list);
    names
        .map(|(folder, name)| format!("{folder}/{}", name.display()))
        .filter(|path| path.ends_with(extension))
        .collect()
}

#[test]
fn thin_and_repeated_data_is_called_so() {
    let lab = played("4");
    lab.write("results.txt", vec![lab.read("results.txt"); 400].join("\n"));
    assert!(lab.reversi("report").ok().starts_with("These games cannot tell"));
    let page = lab.read("report/index.html");
    for words in ["1 of the 400 games", "alg1 always moves first", "a random sample of 200 of the 400 games"]
    {
        assert!(page.contains(words), "{words}");
    }
    assert_eq!(page.matches("<button type=\"button\">Game ").count(), 200);
    assert_eq!(csv(&lab, "games").len(), 400);
    for stem in ["score-by-size", "margins", "disc-lead", "squares"] {
        for (extension, start) in [("svg", &b"<svg"[..]), ("png", b"\x89PNG"), ("pdf", b"%PDF")] {
            assert!(
                fs::read(lab.path(&format!("report/figures/{stem}.{extension}"))).unwrap().starts_with(start)
            );
        }
    }
}

const AWKWARD_NAMES: [&str; 4] = ["<script>", "=1+1", "a_b&c%", "[\\x]{~^|#$\"`--*é中</script><!--"];

fn report_with_awkward_names() -> Lab {
    let lab = played("4");
    let mut command = lab.command("report results.txt results.txt results.txt");
    for pair in [[0, 1], [2, 3], [1, 2]] {
        command.arg("--names").arg(pair.map(|index| AWKWARD_NAMES[index]).join(","));
    }
    let ran = Ran::from(command.output().unwrap());
    assert!(ran.stderr.contains("pdfLaTeX prints 中 (U+4E2D)"), "{}", ran.stderr);
    ran.ok();
    lab
}

#[test]
fn names_stay_text_in_every_output() {
    let (lab, names) = (report_with_awkward_names(), AWKWARD_NAMES);
    let page = lab.read("report/index.html");
    assert_eq!([page.matches("<script").count(), page.matches("</script").count()], [2, 2]);
    assert!(page.contains("This rests on only 3 games"));
    for path in files(&lab, ".svg") {
        let text = lab.read(&path);
        let svg = roxmltree::Document::parse(&text).unwrap();
        for name in &names[..3] {
            assert!(
                svg.descendants().any(|node| node.text().is_some_and(|text| text.contains(name))),
                "{path}"
            );
        }
    }
    let mut agents: Vec<String> = csv(&lab, "standings").iter().map(|row| row["agent"].clone()).collect();
    agents.sort();
    assert_eq!(agents, ["'=1+1", names[0], names[3], names[2]]);
    for path in files(&lab, ".csv") {
        assert!(!lab.read(&path).split([',', '\n']).any(|field| field.starts_with('=')), "{path}");
    }
    let markdown = lab.read("report/tables/standings.md");
    assert!(markdown.contains("| &lt;script&gt; ") && markdown.contains("| a\\_b&amp;c% "), "{markdown}");
    assert!(markdown.lines().skip(2).all(|line| line.replace("\\|", "").matches('|').count() == 10));
}

#[test]
#[ignore = "needs pdflatex"]
fn tables_compile_and_keep_to_their_columns() {
    let lab = report_with_awkward_names();
    lab.reversi("report --names 山田太郎山田太郎,b --out wide").ok();
    let inputs: String = files(&lab, ".tex").iter().map(|path| format!("\\input{{{path}}}\n")).collect();
    let figure = "\\noindent\\includegraphics[width=\\linewidth]{report/figures/elo.pdf}";
    lab.write("all.tex", format!("\\documentclass{{article}}\\usepackage{{graphicx}}\\begin{{document}}\n{inputs}\\input{{wide/tables/standings.tex}}{figure}\\end{{document}}"));
    let output =
        lab.program("pdflatex").args(["-interaction=nonstopmode", "-halt-on-error", "all.tex"]).output();
    let log = Ran::from(output.unwrap()).ok();
    assert!(!log.contains("Overfull \\hbox"), "{log}");
}

#[test]
fn damaged_results_get_the_message_of_verify_and_no_report() {
    let lab = played("4,4,6");
    let good = lab.read("results.txt");
    for damaged in [
        good.replacen("size = 6", "size = 7", 1),
        good.replacen("size", "Size", 1),
        good[..good.len() - 30].to_owned(),
        good.replace("alg2, ", "alg2,"),
        good.replace("size = 6", "oops"),
    ] {
        lab.write("results.txt", damaged);
        let message = lab.reversi("verify").fails(1, &["results.txt:"]).stderr;
        lab.reversi("report --out new/report").fails(1, &[message.lines().next().unwrap()]);
        assert_eq!(lab.files(), ["results.txt"]);
    }
}

#[test]
fn only_an_earlier_reports_files_are_replaced() {
    let lab = played("4");
    lab.write("site/index.html", "mine");
    lab.reversi("report --out site")
        .fails(1, &["index.html exists and is not from an earlier report", "--out"]);
    lab.reversi("report --out results.txt").fails(1, &["is not a folder"]);
    assert_eq!(lab.read("site/index.html"), "mine");

    lab.write("report/figures/photo.png", "mine");
    lab.reversi("report results.txt results.txt --names a,b --names b,a").ok();
    assert_eq!(csv(&lab, "by-colour")[0]["games_as_white"], "1");
    assert!(!lab.read("report/index.html").contains("moving first"));
    let list = lab.read("report/.reversi-report");
    lab.write("report/.reversi-report", format!("{list}- ../results.txt\n- tables/../../results.txt\n"));
    lab.reversi("report").ok();
    assert_eq!(files(&lab, ".md").len(), 3, "the tables by colour and by file are gone");
    assert_eq!(
        (lab.read("report/figures/photo.png"), lab.path("results.txt").exists()),
        ("mine".into(), true)
    );

    let page = lab.read("report/index.html");
    lab.write("report/tables/by-file.csv", "mine");
    lab.reversi("report results.txt results.txt").fails(1, &["by-file.csv exists"]);
    assert_eq!((lab.read("report/tables/by-file.csv"), lab.read("report/index.html")), ("mine".into(), page));
}

#[test]
fn a_database_of_many_players_compares_the_colours_and_names_its_bad_games() {
    let lab = Lab::new();
    let game = |number, moves| format!("[Black \"b{number}\"]\n[White \"w{number}\"]\n1. {moves}\n");
    let finished: String = (0..30).map(|number| game(number, "d3c3b3d2e1d6d7e3f4")).collect();
    lab.write("club.pgn", game(98, "a1") + &game(99, "f5") + &finished);
    let ran = lab.reversi("report club.pgn").fails(1, &["compares Black with White", "leaves out 1 game"]);
    assert_eq!(ran.stderr.matches("club.pgn:1:").count(), 1);
    assert_eq!([&csv(&lab, "standings")[0]["agent"], &csv(&lab, "standings")[0]["wins"]], ["Black", "30"]);
    let games = csv(&lab, "games");
    assert_eq!((games.len(), &*games[0]["result"], &*games[30]["winner"]), (31, "", "b29"));
    assert!(lab.read("report/index.html").contains("1 unfinished game is left out"));
}

#[test]
fn calls_that_make_no_sense_are_refused() {
    let lab = played("4");
    lab.reversi("tournament random greedy-flip --sizes 4 --games 2 --out t").ok();
    lab.write("openings.txt", "f5d6\n");
    lab.reversi("report t results.txt").fails(2, &["cannot be pooled"]);
    lab.reversi("report t --names a,b").fails(2, &["leave out --names"]);
    lab.reversi("report --names a").fails(2, &["two names"]);
    lab.reversi("report --names a,b --names c,d").fails(2, &["2 times for 1 file"]);
    lab.reversi("report openings.txt").fails(1, &["no finished game"]);
    lab.reversi("report t missing").fails(1, &["missing: there is no such file"]);
    assert_eq!(lab.files(), ["openings.txt", "results.txt", "t"]);
}

#[test]
fn a_forfeit_counts_as_a_loss_with_no_margin() {
    let lab = Lab::new();
    lab.reversi("tournament random greedy-flip --sizes 4 --games 2 --seed 1 --out t").ok();
    // The tournament is cut down to its first game, which Black forfeits at once.
    let lines = lab.read("t/games.jsonl");
    let mut games = lines.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let mut game = games.find(|game| game["game"] == 1).unwrap();
    let changes = serde_json::json!({"moves": "", "opening": 0, "black_discs": 2, "white_discs": 2, "result": 0.0,
        "winner": game["white"], "forfeit": "crash", "reason": "<b>boom"});
    game.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    lab.write("t/games.jsonl", format!("{game}\n"));

    lab.reversi("report t").ok();
    let (loser, row) = (&csv(&lab, "standings")[1], &csv(&lab, "games")[0]);
    assert_eq!(
        [&loser["losses"], &loser["margin"], &row["forfeit"], &row["result"]],
        ["1", "", "crash", "0"]
    );
    let page = lab.read("report/index.html");
    assert!(page.contains("Black forfeits (crash)") && page.contains("1 of the 2 games"));
    assert!(!page.contains("<b>boom") && !page.contains("NaN"));
    assert!(lab.reversi("show t").ok().contains("recorded as a win for"));
    assert!(lab.reversi("convert t --to ggf").ok().contains("RE[-16.000:r]"));
}
