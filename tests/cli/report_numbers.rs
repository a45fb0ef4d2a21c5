//! A report's tables and figures against `standings`, and against counts made here from the text of results.txt.

use std::collections::HashMap;

use roxmltree::{Document, Node};
use serde_json::Value;

use crate::lab::Lab;

pub(crate) fn csv(lab: &Lab, name: &str) -> Vec<HashMap<String, String>> {
    let mut reader = csv::Reader::from_path(lab.path(&format!("report/tables/{name}.csv"))).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

fn number(node: Node, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

fn elements<'a>(svg: &'a Document, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    svg.descendants().filter(move |node| node.has_tag_name(tag))
}

fn texts<'a>(svg: &'a Document) -> impl Iterator<Item = &'a str> {
    elements(svg, "text").map(|node| node.text().unwrap().trim())
}

/// Reads positions along `x` or `y` as values, by the numbers printed beside that axis.
fn scale(svg: &Document, along: &str) -> impl Fn(f64) -> f64 + use<> {
    let anchor = if along == "x" { "middle" } else { "end" };
    let labels = elements(svg, "text").filter(|node| node.attribute("text-anchor") == Some(anchor));
    let value = |node: Node| node.text()?.trim().trim_end_matches('%').replace('−', "-").parse::<f64>().ok();
    let ticks: Vec<(f64, f64)> =
        labels.filter_map(|node| Some((number(node, along), value(node)?))).collect();
    let (first, last) = (ticks[0], ticks[ticks.len() - 1]);
    move |at| first.1 + (at - first.0) * (last.1 - first.1) / (last.0 - first.0)
}

fn points(line: Node) -> Vec<(f64, f64)> {
    let pairs =
        line.attribute("points").unwrap().split_whitespace().map(|pair| pair.split_once(',').unwrap());
    pairs.map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).collect()
}

#[track_caller]
fn assert_near(
    found: impl IntoIterator<Item = f64>,
    expected: impl IntoIterator<Item = f64>,
    tolerance: f64,
) {
    let (found, expected): (Vec<f64>, Vec<f64>) =
        (found.into_iter().collect(), expected.into_iter().collect());
    let is_near = found.iter().zip(&expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_near && found.len() == expected.len() && !found.is_empty(), "{found:?} is not {expected:?}");
}

#[test]
fn a_report_on_results_agrees_with_their_text() {
    let lab = Lab::new();
    lab.reversi(&format!("--sizes {} --alg1 random --alg2 greedy-flip --seed 3", ["6"; 50].join(","))).ok();
    lab.reversi("report").ok();

    let (mut leads, mut placed, mut margins) = ([0.0; 33], HashMap::<String, f64>::new(), Vec::new());
    let results = lab.read("results.txt");
    for game in results.split("\n\n") {
        let (mut lead, mut moves) = (0.0, game.lines().filter_map(|line| line.split_once(", ")));
        for sum in &mut leads[1..] {
            if let Some((played, flips)) = moves.next() {
                let gain = 2.0 * flips.split(' ').count() as f64 + 1.0;
                lead += if played.ends_with("alg1") { gain } else { -gain };
                *placed.entry(played.into()).or_default() += 2.0;
            }
            *sum += lead / 50.0;
        }
        margins.push(lead);
    }
    let count = |outcome: &str| results.matches(&format!("win = {outcome}")).count() as f64;
    let standings = csv(&lab, "standings");
    let (first, second) = (&*standings[0]["agent"], &*standings[1]["agent"]);
    let sign = if first == "alg1" { 1.0 } else { -1.0 };
    let score = (count(first) + count("draw") / 2.0) / 50.0;
    for table in [&standings, &csv(&lab, "by-size")] {
        let found = ["wins", "draws", "losses", "score", "margin"].map(|key| table[0][key].parse().unwrap());
        assert_near(found, [count(first), count("draw"), count(second), score, sign * leads[32]], 1e-6);
    }
    assert_near(csv(&lab, "games").iter().map(|game| game["margin"].parse().unwrap()), margins, 0.0);

    let text = lab.read("report/figures/score-by-size.svg");
    let svg = Document::parse(&text).unwrap();
    let dots = elements(&svg, "circle").map(|dot| number(dot, "cx")).map(scale(&svg, "x"));
    assert_near(dots, [100.0 - 100.0 * score, 100.0 * score], 0.2);

    let text = lab.read("report/figures/disc-lead.svg");
    let svg = Document::parse(&text).unwrap();
    let line = points(elements(&svg, "polyline").last().unwrap());
    assert_near(line.iter().map(|point| point.1).map(scale(&svg, "y")), leads.map(|lead| sign * lead), 0.15);

    let text = lab.read("report/figures/margins.svg");
    let svg = Document::parse(&text).unwrap();
    let games = scale(&svg, "y");
    // The first rectangle of each colour is the legend's.
    let bars = |fill| elements(&svg, "rect").filter(move |bar| bar.attribute("fill") == Some(fill)).skip(1);
    let totals = ["#005A96", "#FFFFFF", "#F0B03C"]
        .map(|fill| bars(fill).map(|bar| games(number(bar, "y")).round()).sum());
    assert_near(totals, [count(first), count("draw"), count(second)], 0.0);

    let text = lab.read("report/figures/squares.svg");
    let svg = Document::parse(&text).unwrap();
    for agent in [first, second] {
        let shown =
            texts(&svg).skip_while(|text| text != &agent).skip(1).take(32).map(|text| text.parse().unwrap());
        let squares = (0..36).filter(|square| ![14, 15, 20, 21].contains(square));
        let share =
            |square| placed.get(&format!("r{}c{} {agent}", square / 6, square % 6)).copied().unwrap_or(0.0);
        assert_near(shown, squares.map(share), 0.0);
    }
}

#[test]
fn a_report_on_a_tournament_agrees_with_standings() {
    let lab = Lab::new();
    for shard in 1..=2 {
        let agents = "random greedy-flip minimax:depth=1";
        lab.reversi(&format!(
            "tournament {agents} --sizes 6 --games 20 --seed 2 --shard {shard}/2 --out s{shard}"
        ))
        .ok();
    }
    let printed = lab.reversi("report s1 s2").ok();
    let json: Value = serde_json::from_str(&lab.reversi("standings s1 s2 --json").ok()).unwrap();
    assert_eq!(printed.lines().next(), json["verdict"].as_str());
    assert_eq!(csv(&lab, "games").len(), 60);

    let (rows, pairings) = (json["standings"].as_array().unwrap(), json["pairings"].as_array().unwrap());
    for (name, expected, keys) in [
        ("standings", rows, "games wins draws losses score score_low score_high margin elo elo_low elo_high"),
        ("agents", rows, "seconds moves forfeits distinct_games"),
        ("pairings", pairings, "wins draws losses"),
    ] {
        let table = csv(&lab, name);
        assert!(
            table
                .iter()
                .map(|row| &row["agent"])
                .eq(expected.iter().map(|row| row["agent"].as_str().unwrap()))
        );
        for key in keys.split(' ') {
            let found = table.iter().map(|row| row[key].parse().unwrap());
            assert_near(found, expected.iter().map(|row| row[key].as_f64().unwrap()), 1e-6);
        }
    }

    let text = lab.read("report/figures/elo.svg");
    let svg = Document::parse(&text).unwrap();
    let values = |key: &'static str| rows.iter().rev().map(move |row| row[key].as_f64().unwrap());
    assert_near(
        elements(&svg, "circle").map(|dot| number(dot, "cx")).map(scale(&svg, "x")),
        values("elo"),
        1.5,
    );
    let bars = elements(&svg, "polyline").filter(|line| line.attribute("stroke") == Some("#005A96"));
    let ends =
        bars.map(points).filter(|points| points.len() == 2).flatten().map(|end| end.0).map(scale(&svg, "x"));
    assert_near(ends, values("elo_low").zip(values("elo_high")).flat_map(<[f64; 2]>::from), 1.5);

    let text = lab.read("report/figures/cross-table.svg");
    let svg = Document::parse(&text).unwrap();
    for (rank, row) in (1..).zip(rows) {
        let label = format!("{rank}. {}", row["agent"].as_str().unwrap());
        let shown =
            texts(&svg).skip_while(|text| *text != label).skip(2).take(2).map(|text| text.parse().unwrap());
        let against = |other: &Value| {
            let find = |a: &Value, b: &Value| {
                pairings.iter().find(|one| one["agent"] == a["agent"] && one["opponent"] == b["agent"])
            };
            let score = |pairing: &Value| 100.0 * pairing["estimate"]["score"].as_f64().unwrap();
            find(row, other).map(score).or(find(other, row).map(|pairing| 100.0 - score(pairing)))
        };
        assert_near(shown, rows.iter().filter_map(against), 0.51);
    }
}

#[test]
fn losses_agree_with_analyze() {
    let lab = Lab::new();
    lab.reversi("tournament random greedy-flip --sizes 6 --games 4 --seed 1 --out t").ok();
    lab.reversi("report t --analyze --depth 2 --exact 6").ok();
    let json: Value =
        serde_json::from_str(&lab.reversi("analyze t --depth 2 --exact 6 --json").ok()).unwrap();
    let mut means = Vec::new();
    for row in csv(&lab, "loss-by-phase") {
        let agent =
            json["agents"].as_array().unwrap().iter().find(|agent| agent["agent"] == *row["agent"]).unwrap();
        let keys = ["opening", "middle", "endgame", "loss", "moves"];
        let expected = keys.map(|key| agent[key].as_f64().unwrap());
        assert_near(keys.map(|key| row[key].parse().unwrap()), expected, 1e-6);
        means.extend_from_slice(&expected[..3]);
    }
    let text = lab.read("report/figures/loss-by-phase.svg");
    let svg = Document::parse(&text).unwrap();
    let stems = elements(&svg, "polyline").filter(|line| line.attribute("stroke-width") == Some("6"));
    assert_near(stems.map(|stem| points(stem)[1].1).map(scale(&svg, "y")), means, 0.05);
}
