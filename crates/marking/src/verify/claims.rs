//! What a results.txt says, read without judging it. A diagnosis must see past the first wrong line.

use std::path::Path;

use reversi_engine::{Side, Size, Square};
use reversi_formats::results::{is_tie, name};

use super::slips::Slip;
use super::text;

/// A row and a column as they are written, which may be off the board.
pub(super) type Place = (i32, i32);

/// The line of a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub(super) side: Side,
    pub(super) place: Place,
    pub(super) flips: Vec<Place>,
}

/// What one line says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    Size(Option<Size>),
    Move(Move),
    Count(Side, usize),
    /// `None` is a tie.
    Winner(Option<Side>),
    Pass,
    Empty,
    Unreadable,
}

/// What a file says of one game.
#[derive(Debug, Default)]
pub(super) struct Game {
    pub(super) size: Option<Size>,
    /// The lines after the size, but for passes and empty ones.
    pub(super) claims: Vec<Claim>,
    /// The slips in how it is written, which show without a replay.
    pub(super) spelling: Vec<Slip>,
}

impl Game {
    pub(super) fn moves(&self) -> impl Iterator<Item = &Move> {
        self.claims
            .iter()
            .filter_map(|claim| if let Claim::Move(played) = claim { Some(played) } else { None })
    }

    fn note(&mut self, slip: Slip) {
        if !self.spelling.contains(&slip) {
            self.spelling.push(slip);
        }
    }
}

/// The games that begin in a file's first `lines` lines, and whether they are all that it has.
pub(super) fn games(file: &Path, lines: u64) -> (Vec<Game>, bool) {
    let (mut games, mut follows_gap) = (Vec::<Game>::new(), true);
    for line in text::lines(file) {
        let (claim, slips) = read(&line.text);
        if claim == Claim::Empty {
            follows_gap = true;
            continue;
        }
        // No game has a thousand lines.
        if line.number > lines && matches!(claim, Claim::Size(_)) || line.number > lines + 1000 {
            return (games, false);
        }
        if games.is_empty() || matches!(claim, Claim::Size(_)) {
            games.push(Game::default());
        }
        let Some(game) = games.last_mut() else { continue };
        slips.into_iter().for_each(|slip| game.note(slip));
        match (&claim, std::mem::take(&mut follows_gap)) {
            (Claim::Size(_), false) => game.note(Slip::NoEmptyLine),
            (Claim::Size(_), true) | (_, false) => {}
            (_, true) => game.note(Slip::StrayEmptyLine),
        }
        match claim {
            Claim::Size(size) => game.size = size,
            Claim::Pass => game.note(Slip::WritesPasses),
            Claim::Count(Side::Black, _)
                if matches!(game.claims.last(), Some(Claim::Count(Side::White, _))) =>
            {
                game.note(Slip::SecondCountFirst);
                game.claims.push(claim);
            }
            _ => game.claims.push(claim),
        }
    }
    (games, true)
}

/// What a line says, whatever its case, spaces and punctuation, and the slips in how it says so.
pub(super) fn read(line: &str) -> (Claim, Vec<Slip>) {
    let lower = line.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|word| !word.is_empty());
    let (words, mut slips) = (Vec::from_iter(words), Vec::new());
    let side = |word: &str| Side::BOTH.into_iter().find(|&side| name(side) == word);
    let is_pass = |word: &&str| ["pass", "passes", "passed", "skip", "skips", "skipped"].contains(word);
    let read = match words[..] {
        _ if line.trim().is_empty() => return (Claim::Empty, slips),
        _ if words.iter().any(is_pass) => return (Claim::Pass, slips),
        _ if is_tie(line) => return (Claim::Winner(None), slips),
        ["size", size] => Some((Claim::Size(size.parse().ok()), format!("size = {size}"))),
        ["win" | "winner", winner] => {
            side(winner).map(|side| (Claim::Winner(Some(side)), format!("win = {winner}")))
        }
        [owner, count] if side(owner).is_some() => side(owner)
            .zip(count.parse().ok())
            .map(|(side, n)| (Claim::Count(side, n), format!("{owner} = {n}"))),
        [square, mover, ref flips @ ..] => side(mover).and_then(|side| {
            let played = read_move(side, square, flips, &mut slips)?;
            let listed = String::from_iter(flips.iter().flat_map(|flip| [" ", flip]));
            Some((Claim::Move(played), format!("{square} {mover},{listed}")))
        }),
        _ => None,
    };
    let Some((claim, exact)) = read else { return (Claim::Unreadable, Vec::new()) };
    slips.extend((line.trim_end() != exact).then_some(Slip::Spacing));
    (claim, slips)
}

fn read_move(side: Side, square: &str, flips: &[&str], slips: &mut Vec<Slip>) -> Option<Move> {
    let mut read_place = |word: &str| {
        let column_first = numbers(word, ['c', 'r']).map(|(column, row)| (row, column));
        slips.extend(column_first.map(|_| Slip::ColumnFirst));
        column_first.or_else(|| numbers(word, ['r', 'c']))
    };
    let place = read_place(square)?;
    let mut flips: Vec<Place> = flips.iter().map(|flip| read_place(flip)).collect::<Option<_>>()?;
    let listed = flips.len();
    flips.retain(|&flip| flip != place);
    slips.extend((flips.len() < listed).then_some(Slip::ListsTheMove));
    Some(Move { side, place, flips })
}

/// The two numbers of a word such as `r2c3`, as they stand.
fn numbers(word: &str, [first, second]: [char; 2]) -> Option<Place> {
    let (one, other) = word.strip_prefix(first)?.split_once(second)?;
    Some((one.parse::<i16>().ok()?.into(), other.parse::<i16>().ok()?.into()))
}

/// The square at `place`, if a board of that size has one.
pub(super) fn square((row, column): Place, size: Size) -> Option<Square> {
    Square::new(row.try_into().ok()?, column.try_into().ok()?)
        .filter(|&square| size.squares().contains(square))
}
