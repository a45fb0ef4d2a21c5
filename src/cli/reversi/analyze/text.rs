//! Grades for a terminal.

use anstyle::Style;
use reversi_engine::Side;
use reversi_formats::games::{Game, opening_name};
use reversi_report::Notation;

use super::findings::Findings;
use crate::cli::{Result, columns, say};
use crate::{Grade, Losses, Phase, deciding_move};

const BOLD: Style = Style::new().bold();

pub(super) fn print(findings: &Findings<'_>, notation: Notation) -> Result {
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
            let header = ["Move", "Player", "Played", "Score", "Lost", "Better", "Basis"];
            say!(
                "{}",
                columns(header, (1..).zip(grades).map(|(number, grade)| row(number, grade, game, notation)))
            )?;
        }
        say!("{}\n", story(game, grades, notation))?;
    }
    if findings.agents.is_empty() {
        return Ok(());
    }
    say!("{BOLD}Discs lost a move{BOLD:#}, where there was a choice")?;
    let header = ["Agent", "Opening", "Middle", "Endgame", "All", "Moves"];
    say!("{}", columns(header, findings.agents.iter().map(|(name, losses)| summary(name, losses))))?;
    let more = if findings.games.len() > 1 { " --game K shows each move." } else { "" };
    say!("A score is the mover's final lead in discs, with empty squares given to the winner.{more}")
}

/// Exact scores are whole, and estimates have a decimal.
fn lead(score: f64, grade: &Grade) -> String {
    format!("{score:+.*}", usize::from(!grade.exact))
}

fn row(number: usize, grade: &Grade, game: &Game, notation: Notation) -> [String; 7] {
    let if_lost = |text: String| if grade.loss() >= 0.05 { text } else { String::new() };
    [
        number.to_string(),
        if number > game.opening() { game.name_or_label(grade.side) } else { "(opening)" }.to_owned(),
        notation.name(grade.played),
        lead(grade.score, grade),
        if_lost(lead(grade.loss(), grade).replace('+', "")),
        if_lost(notation.name(grade.best)),
        if grade.exact { "exact" } else { "estimate" }.to_owned(),
    ]
}

/// A sentence on the move that decided the game.
pub(crate) fn story(game: &Game, grades: &[Grade], notation: Notation) -> String {
    let Some(first) = grades.first() else { return "There is no move to grade.".into() };
    let Some(index) = deciding_move(grades) else {
        if !game.record().is_over() {
            return "No move so far has decided the game.".into();
        }
        let basis = if first.exact { "exact" } else { "an estimate" };
        let leader = game.name_or_label(if first.score > 0.0 { first.side } else { first.side.opponent() });
        let course = if first.score == 0.0 {
            "it was level throughout".into()
        } else {
            format!("{leader} was ahead throughout")
        };
        return format!("No move turned this game: {course} ({basis}).");
    };
    if index < game.opening() {
        return format!(
            "The opening turned this game at move {}, and no later move turned it back.",
            index + 1
        );
    }
    let grade = &grades[index];
    format!(
        "Move {} {}: {} played {} for {}, where {} gives {} ({}).",
        index + 1,
        if game.record().is_over() { "decided the game" } else { "was the last to turn the game" },
        game.name_or_label(grade.side),
        notation.name(grade.played),
        lead(grade.score, grade),
        notation.name(grade.best),
        lead(grade.best_score, grade),
        if grade.exact { "exact" } else { "an estimate" },
    )
}

fn summary(name: &str, losses: &Losses) -> [String; 6] {
    let mean = |phases: &[Phase]| losses.mean(phases).map_or("-".into(), |mean| format!("{mean:.2}"));
    let [opening, middle, endgame] = Phase::ALL.map(|phase| mean(&[phase]));
    [name.to_owned(), opening, middle, endgame, mean(&Phase::ALL), losses.moves(&Phase::ALL).to_string()]
}
