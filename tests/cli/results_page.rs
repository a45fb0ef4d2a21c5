//! results.docx and results.tex, and what a report makes of two agents, thin games and clean sweeps.

use std::fs;
use std::io::Read;

use roxmltree::Document;
use serde_json::Value;

use crate::lab::{Lab, Ran};
use crate::report_numbers::csv;

/// A tournament of two agents on all seven sizes, with its report and its standings.
fn duel() -> (Lab, Value) {
    let lab = Lab::new();
    let command = "tournament corner-weighted greedy-flip --sizes 4,6,8,10,12,14,16 --games 20 --seed 1 --out cup --json";
    let standings = serde_json::from_str(&lab.reversi(command).ok()).unwrap();
    lab.reversi("report cup").ok();
    (lab, standings)
}

/// The rows that the table by board size must have, without their intervals.
fn expected_rows(standings: &Value) -> Vec<[String; 7]> {
    let tables = standings["sizes"].as_array().unwrap().iter().chain([standings]);
    let row = |table: &Value| {
        let row = table["standings"]
            .as_array()
            .unwrap()
            .iter()
            .find(|row| row["agent"] == "corner-weighted")
            .unwrap();
        let [games, wins, draws, losses] =
            ["games", "wins", "draws", "losses"].map(|key| row[key].to_string());
        let board = table["size"].as_u64().map_or("All".into(), |size| format!("{size}x{size}"));
        let score = format!("{:.1}%", 100.0 * row["score"].as_f64().unwrap());
        [
            board,
            games,
            wins,
            draws,
            losses,
            score,
            format!("{:+.1}", row["margin"].as_f64().unwrap()).replace('-', "−"),
        ]
    };
    tables.map(row).collect()
}

fn word_part(lab: &Lab, name: &str) -> String {
    let mut archive = zip::ZipArchive::new(fs::File::open(lab.path("report/results.docx")).unwrap()).unwrap();
    let mut text = String::new();
    archive.by_name(name).unwrap().read_to_string(&mut text).unwrap();
    text
}

fn text_of(node: roxmltree::Node) -> String {
    node.descendants().filter(|node| node.has_tag_name("t")).filter_map(|node| node.text()).collect()
}

fn figures_on(page: &str) -> Vec<&str> {
    page.split("<figure id=\"figure-").skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

#[test]
fn the_word_table_is_a_real_one_with_the_numbers_of_standings() {
    let (lab, standings) = duel();
    let text = word_part(&lab, "word/document.xml");
    let document = Document::parse(&text).unwrap();
    let rows = document.descendants().filter(|node| node.has_tag_name("tr")).skip(1).map(|row| {
        let cells = Vec::from_iter(row.children().filter(|node| node.has_tag_name("tc")).map(text_of));
        [0, 1, 2, 3, 4, 5, 7].map(|column| cells[column].clone())
    });
    assert_eq!(Vec::from_iter(rows), expected_rows(&standings));
    let words = text_of(document.root());
    for piece in
        [standings["verdict"].as_str().unwrap(), "The seed is 1.", "Table 1. ", "Figure 1. ", "Figure 2. "]
    {
        assert!(words.contains(piece), "{piece} is not in {words}");
    }

    let page = lab.read("report/index.html");
    assert_eq!(figures_on(&page), ["score-by-size", "margin-by-size", "margins", "disc-lead", "squares"]);
    assert!(page.contains("table-head-to-head") && !page.contains("table-by-size"));
    assert_eq!(csv(&lab, "by-size").len(), 14);
    // One point for each size and one for all, and none for the other agent.
    assert_eq!(lab.read("report/figures/elo.svg").matches("<circle").count(), 8);
    assert!(lab.path("report/figures/cross-table.pdf").exists());
}

/// Makes a PDF of each form, demands one A4 page, and returns their text.
fn printed(lab: &Lab) -> [String; 2] {
    let run = |program: &str, arguments: &str| {
        let mut command = lab.program(program);
        command.current_dir(lab.path("report")).env("HOME", lab.path("home")).args(arguments.split(' '));
        Ran::from(command.output().unwrap()).ok()
    };
    run("soffice", "--headless --convert-to pdf --outdir word results.docx");
    assert!(!run("pdflatex", "-interaction=nonstopmode -halt-on-error results.tex").contains("Overfull"));
    ["word/results.pdf", "results.pdf"].map(|pdf| {
        let facts = Vec::from_iter(run("pdfinfo", pdf).split_whitespace()).join(" ");
        assert!(facts.contains("Pages: 1 ") && facts.contains("(A4)"), "{pdf}: {facts}");
        run("pdftotext", &format!("-layout {pdf} -"))
    })
}

#[test]
#[ignore = "needs LibreOffice, pdflatex and poppler"]
fn each_form_prints_on_one_page() {
    let (lab, standings) = duel();
    for text in printed(&lab) {
        for expected in expected_rows(&standings) {
            let is_the_row = |line: &str| {
                let cells = Vec::from_iter(line.split_whitespace());
                cells.len() == 8 && [0, 1, 2, 3, 4, 5, 7].map(|column| cells[column]) == expected
            };
            assert!(text.lines().any(is_the_row), "{expected:?} is not in\n{text}");
        }
    }

    // One game a size has the most to explain.
    lab.reversi("--sizes 4,6,8,10,12,14,16 --alg1 random --alg2 random --seed 1").ok();
    lab.reversi("report --names Dvořák_&_Wąs-minimax:depth=6,<b>corner-weighted:edge=5").ok();
    let [word, latex] = printed(&lab);
    assert!(word.contains("Dvořák_&_Wąs") && word.contains("<b>corner") && !latex.contains("[U+"));

    let mut compare = lab.program(env!("CARGO_BIN_EXE_mastermind"));
    fs::remove_dir_all(lab.path("report")).unwrap();
    compare.args("compare knuth random --pegs 4 --colors 6 --games 200 --seed 1 --out report".split(' '));
    Ran::from(compare.output().unwrap()).ok();
    assert!(printed(&lab).iter().all(|text| text.contains("Figure 2")));
    assert!(lab.read("report/index.html").contains("data-heading=\"2 guesses:\""));
}

#[test]
fn the_default_path_says_who_won_where_and_what_to_run() {
    let lab = Lab::new();
    lab.write("config.toml", "alg1 = \"corner-weighted\"\nalg2 = \"random\"\nseed = 1\n");
    lab.write("input.txt", "4,6,8").write("cup/notes.txt", "mine");
    lab.reversi("").ok();
    let printed = lab.reversi("report").ok();
    let page = lab.read("report/index.html");
    assert_eq!(figures_on(&page), ["margin-by-size", "disc-lead"]);
    for (game, size) in lab.read("results.txt").split("\n\n").zip(["4x4", "6x6", "8x8"]) {
        let winner = game.trim_end().rsplit("win = ").next().unwrap();
        let clause =
            printed.split(&format!("{winner} won on ")).nth(1).unwrap().split([';', '.']).next().unwrap();
        assert!(clause.contains(size), "{printed}");
    }

    let command = printed.lines().last().unwrap().trim();
    assert_eq!(command, "reversi tournament alg1 alg2 --sizes 4,6,8 --out cup-2");
    assert!(page.contains(command));
    lab.reversi(command.trim_start_matches("reversi")).ok();
    let settled = lab.reversi("report cup-2").ok();
    assert!(settled.starts_with("corner-weighted is stronger than random") && !settled.contains("To settle"));
    assert!(
        lab.reversi("report --names mcts,minimax:depth=2")
            .ok()
            .contains("tournament mcts minimax:depth=2 --")
    );
}

#[test]
fn an_elo_that_is_unknown_or_only_a_bound_has_no_point() {
    for (flags, is_bound) in [("--games 4 --seed 3", false), ("--games 10 --seed 1", true)] {
        let lab = Lab::new();
        lab.reversi(&format!("tournament minimax greedy-flip corner-weighted random {flags} --out cup")).ok();
        lab.reversi("report cup").ok();
        let rows = csv(&lab, "standings");
        assert_eq!([&rows[0]["agent"], &rows[0]["elo"], &rows[0]["elo_high"]], ["minimax", "", ""]);
        assert_eq!(rows[0]["elo_low"].is_empty(), !is_bound);
        let (chart, estimates) =
            (lab.read("report/figures/elo.svg"), rows.iter().filter(|row| !row["elo"].is_empty()));
        assert_eq!(chart.matches("<circle").count(), estimates.count());
        assert_eq!([chart.contains("only a bound"), chart.contains("too few games")], [is_bound, !is_bound]);
        assert!(lab.read("report/index.html").contains("the average agent without minimax"));
    }
}

#[test]
fn names_stay_text_in_word_and_keep_their_accents_in_excel_and_latex() {
    let lab = Lab::new();
    lab.reversi("--sizes 4,6 --seed 1").ok();
    let names = ["Dvořák</w:t>&amp;\"", "山田]]>שלום"];
    lab.reversi(&format!("report --names {}", names.join(","))).ok();
    let text = word_part(&lab, "word/document.xml");
    let words = text_of(Document::parse(&text).unwrap().root());
    assert!(names.iter().all(|name| words.contains(name)), "{words}");
    assert!(lab.read("report/results.tex").contains("Dvořák\\textless{}"));
    for table in ["standings", "games"] {
        assert!(lab.read(&format!("report/tables/{table}.csv")).starts_with('\u{feff}'), "{table}");
    }
    assert!(lab.read("report/tables/head-to-head.csv").starts_with("board,"));
}
