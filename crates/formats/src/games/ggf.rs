//! The Generic Game Format: `(;GM[Othello]PB[ann]PW[bob]TY[8]BO[8 ... *]B[f5]W[d6];)`.

use std::io::BufRead;
use std::time::Duration;

use reversi_engine::{GameRecord, MoveReport, Position, Side, Size, Square, Thought};

use super::error::GameError;
use super::game::Game;
use super::limits::{LONGEST_GAME, too_long};
use super::outcome::{Ending, Outcome};
use super::replay::play_as;
use super::transcript::is_pass;
use super::tree;
use crate::ReadError;
use crate::text::{Cursor, position, quote};

pub(super) fn next_game(
    cursor: &mut Cursor<impl BufRead>,
) -> Result<Option<Result<Game, GameError>>, ReadError> {
    tree::next_game(cursor, |cursor| Ok(read_body(cursor)?.and_then(|body| parse(&body))))
}

/// The text up to the `;)` that is outside any value.
fn read_body(cursor: &mut Cursor<impl BufRead>) -> Result<Result<String, String>, ReadError> {
    let cut_short = || Ok(Err("the game is cut short: it has no closing \";)\"".to_owned()));
    let (mut body, mut in_value) = (String::new(), false);
    loop {
        let rest = cursor.rest();
        let end = find_end(rest.as_bytes(), &mut in_value);
        if body.len() <= LONGEST_GAME {
            body.push_str(&rest[..end.unwrap_or(rest.len())]);
        }
        match end {
            Some(end) if rest[end..].starts_with(';') => {
                cursor.skip(end + ";)".len());
                return Ok(if body.len() > LONGEST_GAME { Err(too_long()) } else { Ok(body) });
            }
            Some(end) => {
                cursor.skip(end);
                return cut_short();
            }
            // A mail program may wrap a line anywhere. Only in a name does the break stand for a space.
            None if cursor.advance()? => {
                let item = body
                    .as_bytes()
                    .rsplit(|&byte| byte == b']')
                    .next()
                    .filter(|_| in_value && body.len() < 1 << 10);
                body.extend(
                    item.is_some_and(|item| item.trim_ascii_start().starts_with(b"P")).then_some(' '),
                );
            }
            None => return cut_short(),
        }
    }
}

/// Where the game closes or the next one opens. `in_value` follows the brackets up to there.
fn find_end(text: &[u8], in_value: &mut bool) -> Option<usize> {
    let mut from = 0;
    loop {
        // Marks are rare, so only the last bracket before each is looked at.
        let mark = position(&text[from..], |byte| byte == b';' || byte == b'(').map(|at| from + at);
        let bracket = text[from..mark.unwrap_or(text.len())].iter().rfind(|byte| matches!(byte, b'[' | b']'));
        *in_value = bracket.map_or(*in_value, |&bracket| bracket == b'[');
        let ends: &[&[u8]] = if *in_value { &[b"(;GM["] } else { &[b";)", b"(;"] };
        from = mark?;
        if ends.iter().any(|end| text[from..].starts_with(end)) {
            return mark;
        }
        from += 1;
    }
}

/// The name and the value of the item at the start of `text`, and the rest. Items are too short for a search
/// by `str`'s own methods to pay for its start.
fn split_item(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = text.split_at(text.bytes().position(|byte| !byte.is_ascii_alphanumeric())?);
    let inside = rest.strip_prefix('[').or_else(|| rest.trim_start().strip_prefix('['))?;
    let end = inside.bytes().position(|byte| byte == b']')?;
    Some((name, inside[..end].trim(), inside[end + 1..].trim_start()))
}

fn parse(body: &str) -> Result<Game, String> {
    let mut items = Vec::with_capacity(body.len() / "B[F5]".len());
    let mut rest = body.trim();
    while !rest.is_empty() {
        let (name, value, after) =
            split_item(rest).ok_or_else(|| format!("expected NAME[value], found {}", quote(rest)))?;
        items.push((name, value));
        rest = after;
    }
    let find = |wanted| items.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|item| item.1);
    if let Some(other) = find("GM").filter(|game| !["othello", "reversi"].contains(&&*game.to_lowercase())) {
        return Err(format!("this is a game of {}, not of Othello", quote(other)));
    }
    find("TY").map_or(Ok(()), check_type)?;
    let mut record =
        GameRecord::from_position(read_board(find("BO").ok_or("the game has no board, BO[...]")?)?);
    let mut reports = Vec::new();
    for &(name, value) in &items {
        let index = record.moves().len();
        match name {
            "B" | "b" => play(&mut record, Side::Black, value)?,
            "W" | "w" => play(&mut record, Side::White, value)?,
            _ => {}
        }
        reports.extend(
            (record.moves().len() > index && value.len() > "F5/".len())
                .then(|| read_report(index, value))
                .flatten(),
        );
    }
    let mut outcome = find("RE").and_then(|result| read_result(result, record.size()));
    if find("PC") == Some("Edax") {
        outcome = outcome.map(|outcome| outcome.as_edax_means_it(&record));
    }
    Ok(Game::new(record)
        .with_reports(reports)
        .with_name(Side::Black, find("PB").unwrap_or_default())
        .with_name(Side::White, find("PW").unwrap_or_default())
        .with_outcome(outcome))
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
    // Edax gives an unfinished game a margin that no board has.
    (margin.abs() <= size.cells() as f64)
        .then(|| Outcome::by_margin(margin.round() as i32).with_ending(ending))
}

/// GGF has no win without a margin. Its server gives the widest to a game that was given up, and so do we.
fn write_result(game: &Game) -> String {
    let Some(outcome) = game.outcome() else { return "?".into() };
    let cells = game.record().size().cells() as i32;
    let margin =
        outcome.margin().unwrap_or(if outcome.winner() == Some(Side::Black) { cells } else { -cells });
    let reason = match outcome.ending() {
        Ending::Resignation | Ending::Forfeit => ":r",
        Ending::Time => ":t",
        Ending::Agreement => ":s",
        Ending::Normal if outcome.margin().is_none() && !game.record().is_over() => ":r",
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

fn play(record: &mut GameRecord, side: Side, value: &str) -> Result<(), String> {
    let name = value[..value.bytes().position(|byte| byte == b'/').unwrap_or(value.len())].trim_end();
    let square = (!is_pass(name)).then(|| name.parse::<Square>()).transpose();
    let square = square.map_err(|error| format!("move {}: {error}", record.moves().len() + 1))?;
    play_as(record, side, square)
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
    let mut text =
        format!("(;GM[Othello]PC[]PB[{black}]PW[{white}]RE[{result}]TI[0]TY[{size}]BO[{size} {board}]");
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
