//! A game as text: its squares joined in playing order, such as `f5d6c3`.

use std::{error::Error, fmt};

use crate::{GameRecord, Size, Square};

impl GameRecord {
    /// The moves in lower case, without passes or spaces.
    pub fn transcript(&self) -> String {
        let mut text = String::with_capacity(3 * self.moves().len());
        self.moves().iter().for_each(|played| played.square.push_algebraic(&mut text));
        text
    }

    /// The game that a transcript describes, from the standard start.
    ///
    /// ```
    /// use reversi_engine::{GameRecord, Side, Size};
    ///
    /// let game = GameRecord::from_transcript(Size::STANDARD, "d3c3b3d2e1d6d7e3f4")?;
    /// assert_eq!((game.winner(), game.count(Side::Black)), (Some(Side::Black), 13));
    /// # Ok::<(), reversi_engine::TranscriptError>(())
    /// ```
    ///
    /// # Errors
    /// As [`play_transcript`](GameRecord::play_transcript).
    pub fn from_transcript(size: Size, text: &str) -> Result<GameRecord, TranscriptError> {
        let mut game = GameRecord::new(size);
        game.play_transcript(text)?;
        Ok(game)
    }

    /// Plays on by a transcript. Case is ignored, and so are white space and commas between moves. A forced
    /// pass may be left out, or written `pass`, `pa` or `--`.
    ///
    /// # Errors
    /// At the first text that is not a legal move. The moves before it stay played.
    pub fn play_transcript(&mut self, mut text: &str) -> Result<(), TranscriptError> {
        let mut passed = false;
        loop {
            text = text.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
            let number = self.moves().len() + 1;
            let fail = |reason: String| TranscriptError { number, reason };
            if text.is_empty() {
                return Ok(());
            } else if let Some(rest) = strip_pass(text) {
                if !self.is_over() && (passed || !self.follows_pass()) {
                    return Err(fail(format!("{} passes but has a move", self.position().to_move())));
                }
                (text, passed) = (rest, true);
            } else {
                let (name, rest) = split_square(text);
                let square = name.parse::<Square>().map_err(|error| fail(error.to_string()))?;
                self.play(square).map_err(|error| fail(error.to_string()))?;
                (text, passed) = (rest, false);
            }
        }
    }

    /// Whether the side to move has its turn because the other could not move.
    pub fn follows_pass(&self) -> bool {
        let due = self.moves().last().map_or(self.start().to_move(), |last| last.side.opponent());
        due != self.position().to_move()
    }
}

fn strip_pass(text: &str) -> Option<&str> {
    ["pass", "pa", "--"].iter().find_map(|word| {
        let (head, rest) = text.split_at_checked(word.len())?;
        head.eq_ignore_ascii_case(word).then_some(rest)
    })
}

/// Splits after the first run of digits, or the second in `r2c3`. A word with no digits is kept whole.
fn split_square(text: &str) -> (&str, &str) {
    let mut rest = text;
    for _ in 0..if text.starts_with(['r', 'R']) { 2 } else { 1 } {
        rest = rest.trim_start_matches(|c: char| !c.is_ascii_digit() && !c.is_whitespace());
        rest = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    }
    text.split_at(text.len() - rest.len())
}

/// The first wrong move of a transcript.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TranscriptError {
    number: usize,
    reason: String,
}

impl TranscriptError {
    /// The wrong move's number in the game, from 1.
    pub const fn move_number(&self) -> usize {
        self.number
    }
}

impl fmt::Display for TranscriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move {}: {}", self.number, self.reason)
    }
}

impl Error for TranscriptError {}
