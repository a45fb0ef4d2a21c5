//! The usual slips in a student's own program. Each is undone in turn, to see whether the game then makes sense.

use reversi_formats::ReadError;
use reversi_formats::results::Reader;

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    FromOne,
    ColumnFirst,
    /// Only in the flips. If the moves are swapped too, the game is its own reflection, and as legal.
    FlipsSwapped,
    AllSwapped,
    Mirrored,
    NamesSwapped,
    /// The names are swapped, and so the start is mirrored for whoever moves first.
    SecondFirst,
}

/// One of each row may be present.
const KINDS: [&[Slip]; 3] = [
    &[Slip::FromOne],
    &[Slip::ColumnFirst, Slip::FlipsSwapped, Slip::AllSwapped],
    &[Slip::Mirrored, Slip::NamesSwapped, Slip::SecondFirst],
];

/// So many right moves in a row are no accident.
const CONVINCING: u64 = 8;

impl Slip {
    fn advice(self) -> &'static str {
        match self {
            Slip::FromOne => "It counts rows and columns from 1. Count from 0, so that the top left is r0c0.",
            Slip::ColumnFirst => "It has row and column swapped. Write the row first, as in r2c3.",
            Slip::FlipsSwapped => {
                "It has row and column swapped between a move and its flips. In both, r is the row from the top."
            }
            Slip::AllSwapped => {
                "It has row and column swapped, as the order of its flips shows. r is the row from the top."
            }
            Slip::Mirrored => {
                "It begins from a mirrored start. Of the four middle squares, alg2 has the top left and the bottom right."
            }
            Slip::NamesSwapped | Slip::SecondFirst => {
                "It has the wrong first player. alg1 moves first, and starts with the top right and bottom left of the four middle squares."
            }
        }
    }
}

/// Advice on the fewest slips that explain an error at `line`. `lines` are the first game's, up to its last move.
pub(super) fn explain(lines: &[String], line: u64, is_strict: bool) -> Vec<String> {
    // Undoing a mirror changes the order of the flips, so that order is looked at only if nothing else is wrong.
    let is_strict = is_strict && first_error(&(lines.join("\n") + "\n"), false) > lines.len() as u64;
    let size = lines.iter().find_map(|line| line.strip_prefix("size = ")?.trim().parse::<i32>().ok());
    let Some(size) = size.filter(|_| line <= lines.len() as u64) else { return Vec::new() };
    let mut sets: Vec<Vec<Slip>> = vec![Vec::new()];
    for kind in KINDS {
        let with = |slip| sets.iter().map(move |set| [set, &[slip][..]].concat());
        sets.extend(Vec::from_iter(kind.iter().copied().flat_map(with)));
    }
    sets.sort_by_key(|set| std::cmp::Reverse(set.len()));
    let reach = |set: &Vec<Slip>| {
        first_error(&String::from_iter(lines.iter().map(|line| undo(line, size, set) + "\n")), is_strict)
    };
    let enough = (line + CONVINCING).min(lines.len() as u64 + 1);
    // Of equals, the last is taken, which is the shortest.
    let best = sets.iter().max_by_key(|set| reach(set)).filter(|set| reach(set) >= enough);
    best.into_iter().flatten().map(|slip| slip.advice().to_owned()).collect()
}

/// The line of the first error, which at best is the one after the last: the game has no score.
fn first_error(text: &str, is_strict: bool) -> u64 {
    let reader = if is_strict { Reader::strict(text.as_bytes()) } else { Reader::new(text.as_bytes()) };
    match reader.ok().and_then(|mut games| games.next()) {
        Some(Err(ReadError::Parse(error))) => error.line(),
        _ => 0,
    }
}

/// A line as it would be without these slips.
fn undo(line: &str, size: i32, slips: &[Slip]) -> String {
    let has = |slip| slips.contains(&slip);
    let swaps_names = has(Slip::NamesSwapped) || has(Slip::SecondFirst);
    let word = |(place, word): (usize, &str)| {
        let letters = if has(Slip::ColumnFirst) { ['c', 'r'] } else { ['r', 'c'] };
        let Some([mut row, mut column]) = numbers(word, letters) else {
            return match word {
                "alg1," if swaps_names => "alg2,".to_owned(),
                "alg2," if swaps_names => "alg1,".to_owned(),
                _ => word.to_owned(),
            };
        };
        if has(Slip::ColumnFirst) || has(Slip::AllSwapped) || has(Slip::FlipsSwapped) && place > 0 {
            (row, column) = (column, row);
        }
        if has(Slip::FromOne) {
            (row, column) = (row - 1, column - 1);
        }
        if has(Slip::Mirrored) || has(Slip::SecondFirst) {
            column = size.saturating_sub(1).saturating_sub(column);
        }
        format!("r{row}c{column}")
    };
    Vec::from_iter(line.split(' ').enumerate().map(word)).join(" ")
}

/// The two numbers of a word such as `r2c3`, as they stand.
fn numbers(word: &str, [first, second]: [char; 2]) -> Option<[i32; 2]> {
    let (one, other) = word.strip_prefix(first)?.split_once(second)?;
    Some([one.parse::<u8>().ok()?.into(), other.parse::<u8>().ok()?.into()])
}
