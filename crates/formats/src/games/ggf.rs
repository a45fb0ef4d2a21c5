//! The Generic Game Format: `(;GM[Othello]PB[ann]PW[bob]TY[8]BO[8 ... *]B[f5]W[d6];)`.

use std::borrow::Cow;
use std::time::Duration;

use reversi_engine::{MoveReport, Position, Side, Size, Thought};

use super::draft::{Draft, Parsed};
use super::field::Field;
use super::game::Game;
use super::moves::Step;
use super::outcome::{Ending, Outcome};
use super::tree::{self, Dialect, Token};
use crate::text::quote;

/// NBoard fails on an item that it does not know, so the number of opening moves goes into the place, after this.
const OPENING: &str = "opening moves: ";

pub(super) fn parse(text: &str) -> Parsed {
    tree::parse(text, Dialect::Ggf, draft)
}

fn draft(tokens: &[Token<'_>]) -> Result<Draft, String> {
    let mut draft = Draft { moves: Vec::with_capacity(2 * tokens.len()), ..Draft::default() };
    let (mut board, mut result, mut squares) = (None, None, 0);
    for token in tokens {
        let &Token::Item(name, written) = token else { continue };
        // Most items are a move and nothing more.
        if let ([side @ (b'B' | b'W')], 2) = (name.as_bytes(), written.len())
            && let Ok(square) = written.parse()
        {
            draft.moves.push(Step::Turn(if *side == b'B' { Side::Black } else { Side::White }));
            draft.moves.push(Step::Square(square));
            squares += 1;
            continue;
        }
        let value = unwrapped(written);
        let side = match name {
            "B" | "b" => Side::Black,
            "W" | "w" => Side::White,
            _ => {
                match (&*unwrapped(name).to_ascii_uppercase(), value.strip_prefix(OPENING)) {
                    ("GM", _) if !["othello", "reversi"].contains(&&*value.to_lowercase()) => {
                        return Err(format!("this is a game of {}, not of Othello", quote(&value)));
                    }
                    ("TY", _) => check_type(&value)?,
                    ("BO", _) => board = Some(value),
                    ("RE", _) => result = Some(value),
                    ("PB", _) => draft.set(Field::Name(Side::Black), name, written),
                    ("PW", _) => draft.set(Field::Name(Side::White), name, written),
                    ("PC", Some(moves)) => draft.set(Field::Opening, name, moves),
                    ("PC", None) => draft.set(Field::Site, name, &value),
                    _ => {}
                }
                continue;
            }
        };
        let (square, report) =
            value.split_at(value.bytes().position(|byte| byte == b'/').unwrap_or(value.len()));
        let step = Step::read(square.trim_end());
        if step.square().is_some() {
            draft.reports.extend((!report.is_empty()).then(|| read_report(squares, report)).flatten());
            squares += 1;
        }
        draft.moves.extend([Step::Turn(side), step]);
    }
    let start = read_board(&board.ok_or("the game has no board, BO[...]")?)?;
    draft.outcome = result.and_then(|result| read_result(&result, start.size()));
    draft.start = Some(start);
    Ok(draft)
}

/// A mail program may wrap a line anywhere.
fn unwrapped(text: &str) -> Cow<'_, str> {
    if text.bytes().any(|byte| byte == b'\n') { text.replace('\n', "").into() } else { text.into() }
}

/// Black's margin, and after a colon the reason if the game was not played out.
fn read_result(value: &str, size: Size) -> Option<Outcome> {
    let (margin, reason) = value.split_once(':').unwrap_or((value, ""));
    let ending = match reason.trim().chars().next().map(|letter| letter.to_ascii_lowercase()) {
        Some('r') => Ending::Resignation,
        Some('t') => Ending::Time,
        Some('s') => Ending::Agreement,
        // An adjourned game has no result yet.
        Some('l') => return None,
        _ => Ending::Normal,
    };
    let Ok(margin) = margin.trim().parse::<f64>() else { return Outcome::read(value, size) };
    let (outcome, cells) = (Outcome::by_margin(margin.round() as i32), size.cells() as f64);
    // With a reason, the widest margin only says who won. Edax gives an unfinished game a wider one still.
    let winner = outcome.winner().filter(|_| ending != Ending::Normal && margin.abs() == cells);
    (margin.abs() <= cells).then(|| winner.map_or(outcome, Outcome::win).with_ending(ending))
}

/// GGF has no plain win without a margin. Only after a reason is its number not a count of discs.
pub(super) fn becomes_resignation(outcome: Outcome) -> bool {
    outcome.margin().is_none() && outcome.ending() == Ending::Normal
}

fn write_result(game: &Game) -> String {
    let Some(outcome) = game.outcome() else { return "?".into() };
    let cells = game.record().size().cells() as i32;
    let margin =
        outcome.margin().unwrap_or(if outcome.winner() == Some(Side::Black) { cells } else { -cells });
    let reason = match outcome.ending() {
        Ending::Resignation | Ending::Forfeit => ":r",
        Ending::Time => ":t",
        Ending::Agreement => ":s",
        Ending::Normal if becomes_resignation(outcome) => ":r",
        Ending::Normal => "",
    };
    format!("{margin:+}.000{reason}")
}

fn check_type(kind: &str) -> Result<(), String> {
    let lower = kind.to_ascii_lowercase();
    let refusal = match lower.trim_start_matches('s') {
        size if size.starts_with("88") => "is played on an octagonal board",
        options if options.contains('a') => "is anti-Othello, in which fewer discs win",
        options if options.contains('k') => "has a komi, so its discs do not decide the result",
        _ => return Ok(()),
    };
    Err(format!("a game of type {} {refusal}; only games by the standard rules are read", quote(kind)))
}

fn read_board(value: &str) -> Result<Position, String> {
    let cells = value.trim_start_matches(|c: char| c.is_ascii_digit());
    let size: Size = value[..value.len() - cells.len()].parse().map_err(|error| format!("in BO, {error}"))?;
    let start: Position = cells.parse().map_err(|error| format!("in BO, {error}"))?;
    if start.size() != size {
        return Err(format!("BO gives the size as {size} but has {} cells", start.size().cells()));
    }
    Ok(start)
}

/// What follows the square in `F5/1.5/0.25`: the mover's score in discs, and seconds. What is no number is unknown.
fn read_report(index: usize, value: &str) -> Option<MoveReport> {
    let mut numbers =
        value.split('/').skip(1).map(|text| text.trim().parse().ok().filter(|n: &f64| n.is_finite()));
    let mut thought = Thought::default();
    thought.score = numbers.next()?;
    let time = numbers.next().flatten().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    (thought.score.is_some() || time.is_some()).then(|| MoveReport::new(index, thought, time))
}

fn write_report(report: &MoveReport) -> String {
    // No score comes near this limit, which keeps the number short enough to read back.
    let score =
        report.thought().score.map(|score| format!("{:.2}", score.clamp(-1e15, 1e15))).unwrap_or_default();
    let seconds = report.time().map(|time| format!("{:.6}", time.as_secs_f64())).unwrap_or_default();
    format!("/{score}/{seconds}").trim_end_matches('/').to_owned()
}

pub(super) fn write(game: &Game, out: &mut Vec<u8>) {
    let record = game.record();
    // A value has no escapes, and some readers look for the marks around a game even inside one.
    let name = |side| {
        let name = game.name(side).unwrap_or_default().replace('[', "(").replace(']', ")");
        name.replace(";)", "; )").replace("(;", "( ;")
    };
    let result = write_result(game);
    let (size, board) = (record.size(), record.start().to_string().replace('X', "*"));
    let (black, white) = (name(Side::Black), name(Side::White));
    let place = if game.opening() > 0 { format!("{OPENING}{}", game.opening()) } else { String::new() };
    let mut text = format!(
        "(;GM[Othello]PC[{place}]PB[{black}]PW[{white}]RE[{result}]TI[0]TY[{size}]BO[{size} {board}]"
    );
    let item = |side| if side == Side::Black { "B[" } else { "W[" };
    let mut due = record.start().to_move();
    for (index, played) in record.moves().iter().enumerate() {
        if played.side != due {
            text.extend([item(due), "PA]"]);
        }
        let report = game.report(index).map(write_report).unwrap_or_default();
        text.extend([item(played.side), &played.square.algebraic().to_uppercase(), &report, "]"]);
        due = played.side.opponent();
    }
    out.extend_from_slice(text.as_bytes());
    out.extend_from_slice(b";)\n");
}
