//! Grades for a terminal.

use anstyle::Style;
use reversi_core::grading::Story;
use reversi_engine::{MoveReport, Side};
use reversi_formats::games::{Game, opening_name};
use reversi_report::Notation;

use super::again::AskAgain;
use super::findings::{Findings, MISJUDGED};
use crate::cli::{Result, columns, say};
use crate::{Grade, Losses, Phase, misjudged_moves};

const BOLD: Style = Style::new().bold();

pub(super) fn print(findings: &Findings<'_>, notation: Notation, again: &AskAgain) -> Result {
    for (game, grades) in &findings.games {
        let (record, size) = (game.record(), game.record().size().get());
        let [black, white] = Side::BOTH.map(|side| game.name_or_label(side));
        let score = format!("{}-{}", record.count(Side::Black), record.count(Side::White));
        let state = match game.outcome_off_board() {
            Some(outcome) => format!(", recorded result: {outcome}"),
            None if record.is_over() => String::new(),
            None => ", unfinished".into(),
        };
        let opening =
            opening_name(record, usize::MAX).map_or(String::new(), |name| format!(", {name} opening"));
        say!(
            "{BOLD}Game {}{BOLD:#} ({size}x{size}{opening}{state}): {black} {score} {white}",
            game.number()
        )?;
        if findings.games.len() == 1 && !grades.is_empty() {
            say!("{}", moves(game, grades, notation))?;
        }
        let story = Story::of(game, grades, |square| notation.name(square));
        say!("{}", story.text)?;
        if let Some(index) = story.blamed {
            say!("To ask again: {}", again.command(game, index))?;
        }
        say!()?;
    }
    if findings.agents.is_empty() {
        return Ok(());
    }
    misjudgements(findings)?;
    say!("{BOLD}Discs lost a move{BOLD:#}, where there was a choice")?;
    let header = ["Agent", "Opening", "Middle", "Endgame", "All", "Moves"];
    say!("{}", columns(header, findings.agents.iter().map(|(name, losses)| summary(name, losses))))?;
    let more = if findings.games.len() > 1 { " --game K shows each move." } else { "" };
    say!("A score is the mover's final lead in discs, with empty squares given to the winner.{more}")
}

/// A row for each move, with the agents' reports beside the expert's values if the game has any.
fn moves(game: &Game, grades: &[Grade], notation: Notation) -> String {
    let rows = (1..).zip(grades).map(|(number, grade)| row(number, grade, game, notation));
    let graded = columns(["Move", "Player", "Played", "Score", "Lost", "Better", "Basis"], rows);
    if game.reports().is_empty() {
        return graded;
    }
    let rows = (0..grades.len())
        .map(|index| game.report(index).map(|report| reported(report, notation)).unwrap_or_default());
    let (numbers, lines): (Vec<_>, Vec<_>) = rows.unzip();
    let numbers = columns(
        ["|", "Reported", "Depth", "Nodes", "Time"],
        numbers
            .into_iter()
            .map(|[score, depth, nodes, time]: [String; 4]| ["|".into(), score, depth, nodes, time]),
    );
    let parts = graded.lines().zip(numbers.lines()).zip(["Line".into()].into_iter().chain(lines));
    parts
        .map(|((graded, numbers), line)| format!("{graded}  {numbers}  {line}").trim_end().to_owned() + "\n")
        .collect()
}

/// An agent's own score, which can be of any size.
fn own_score(score: f64) -> String {
    match score.abs() {
        0.0 | 1.0..1e7 => format!("{:+.1}", score + 0.0),
        0.01..1.0 => format!("{score:+.2}"),
        _ => format!("{score:+.1e}"),
    }
}

/// A report's numbers, and the start of its line.
fn reported(report: &MoveReport, notation: Notation) -> ([String; 4], String) {
    const SHOWN: usize = 5;
    let thought = report.thought();
    let numbers = [
        thought.score.map(own_score),
        thought.depth.map(|depth| depth.to_string()),
        thought.nodes.map(|nodes| nodes.to_string()),
        report.time().map(|time| format!("{time:.1?}")),
    ];
    let line = Vec::from_iter(thought.line.iter().take(SHOWN).map(|&square| notation.name(square)));
    (
        numbers.map(Option::unwrap_or_default),
        line.join(" ") + if thought.line.len() > SHOWN { " ..." } else { "" },
    )
}

/// For each agent that reported scores, the moves at which it was most wrong about its position.
fn misjudgements(findings: &Findings<'_>) -> Result {
    let mut all = Vec::new();
    for (game, grades) in &findings.games {
        all.extend(
            misjudged_moves(game, grades)
                .into_iter()
                .map(|(index, error)| (*game, index, &grades[index], error)),
        );
    }
    if all.is_empty() {
        return Ok(());
    }
    let name = |game: &'_ Game, grade: &Grade| game.name_or_label(grade.side).to_owned();
    all.sort_by(|a, b| b.3.total_cmp(&a.3).then((a.0.number(), a.1).cmp(&(b.0.number(), b.1))));
    let worst = findings.agents.keys().flat_map(|&agent| {
        all.iter().filter(move |(game, _, grade, _)| game.name_or_label(grade.side) == agent).take(MISJUDGED)
    });
    let row = |&(game, index, grade, _): &(&Game, usize, &Grade, f64)| {
        let score = game.report(index).and_then(|report| report.thought().score).unwrap_or_default();
        [
            name(game, grade),
            game.number().to_string(),
            (index + 1).to_string(),
            own_score(score),
            grade.written(grade.best_score),
        ]
    };
    say!("{BOLD}Most wrong about its position{BOLD:#}")?;
    say!("{}", columns(["Agent", "Game", "Move", "Reported", "Expert"], worst.map(row)))
}

fn row(number: usize, grade: &Grade, game: &Game, notation: Notation) -> [String; 7] {
    let if_lost = |text: String| if grade.loss() >= 0.05 { text } else { String::new() };
    [
        number.to_string(),
        if number > game.opening() { game.name_or_label(grade.side) } else { "(opening)" }.to_owned(),
        notation.name(grade.played),
        grade.written(grade.score),
        if_lost(grade.written(grade.loss()).replace('+', "")),
        if_lost(notation.name(grade.best)),
        if grade.exact { "exact" } else { "estimate" }.to_owned(),
    ]
}

fn summary(name: &str, losses: &Losses) -> [String; 6] {
    let mean = |phases: &[Phase]| losses.mean(phases).map_or("-".into(), |mean| format!("{mean:.2}"));
    let [opening, middle, endgame] = Phase::ALL.map(|phase| mean(&[phase]));
    [name.to_owned(), opening, middle, endgame, mean(&Phase::ALL), losses.moves(&Phase::ALL).to_string()]
}
