//! CodinGame's format: the program reads a board and its legal moves, and prints one of them.

use std::{io::Write, time::Duration};

use reversi_engine::{FaultKind, GameInfo, Options, PlayerError, Square, Turn};

use crate::lines::{excerpt, expect_line};
use crate::process::Link;
use crate::remote::{Choice, Dialect};

/// What a message says of a program that may speak this format, and was taken for something else.
pub(crate) const HINT: &str = "a program that reads a board and prints a move needs a table in config.toml with \
     command = [\"./bot\"] and protocol = \"codingame\"; see docs/engines.md";

#[derive(Clone, Debug, Default)]
pub(crate) struct CodinGameClient {
    /// How many moves the game had after the program's last one, if it has made any.
    known_moves: Option<usize>,
    /// Whether it has asked, with `EXPERT`, for the opponent's moves.
    is_expert: bool,
}

impl CodinGameClient {
    /// The lines that the program reads before its move.
    fn question(&self, turn: &Turn<'_>) -> Vec<String> {
        let position = turn.position();
        let (size, mut lines) = (position.size().get(), Vec::new());
        if self.known_moves.is_none() {
            lines.extend([position.to_move().index().to_string(), size.to_string()]);
        }
        let cell = |row, column| {
            let disc = Square::new(row, column).and_then(|square| position.at(square));
            disc.map_or('.', |side| ['0', '1'][side.index()])
        };
        lines.extend((0..size).map(|row| (0..size).map(|column| cell(row, column)).collect()));
        if let Some(known) = self.known_moves.filter(|_| self.is_expert) {
            let moves = turn.history().iter().skip(known).map(|made| made.square.algebraic() + ";");
            lines.push(if known < turn.history().len() { moves.collect() } else { "pass;".to_owned() });
        }
        lines.push(turn.legal_moves().len().to_string());
        lines.extend(turn.legal_moves().iter().map(Square::algebraic));
        lines
    }

    /// Reads `d3`, with `EXPERT` anywhere beside it and `MSG text` after it.
    fn read_answer(&mut self, line: &str) -> Result<Square, PlayerError> {
        let answer = line.split("MSG").next().unwrap_or_default();
        self.is_expert |= answer.contains("EXPERT");
        let word = answer.replace("EXPERT", "").replace(char::is_whitespace, "");
        word.parse().map_err(|_| {
            let message = format!(
                "it answered {:?}, which is not a square; print only the move on standard output, and all else on \
                 standard error",
                excerpt(line, 40)
            );
            PlayerError::with_kind(FaultKind::IllegalMove, message)
        })
    }
}

impl Dialect for CodinGameClient {
    const FAREWELL: &[u8] = b"";
    /// The format has no end of a game, and many programs spin when their input ends.
    const GRACE: Duration = Duration::ZERO;
    const PLAYS_ONE_GAME: bool = true;
    const IF_SILENT: &str = "; it must print its move on a line, and flush its output";

    fn greet(&mut self, _link: &mut Link<'_>, _options: &Options) -> Result<(), PlayerError> {
        Ok(())
    }

    fn new_game(&mut self, _link: &mut Link<'_>, _game: &GameInfo) -> Result<(), PlayerError> {
        Ok(())
    }

    fn choose(&mut self, link: &mut Link<'_>, turn: &Turn<'_>) -> Result<Choice, PlayerError> {
        link.write_all((self.question(turn).join("\n") + "\n").as_bytes())?;
        let mut line = String::new();
        while line.is_empty() {
            line = expect_line(link)?;
        }
        if let Some((_, message)) = line.split_once("MSG") {
            link.overhear(message.trim());
        }
        self.known_moves = Some(turn.history().len() + 1);
        Ok(Choice { square: self.read_answer(&line)?, thought: None })
    }
}

#[cfg(test)]
mod tests {
    use reversi_engine::{GameRecord, Size};

    use super::*;

    #[test]
    fn an_answer_is_read_as_the_site_reads_it() {
        for (line, is_expert) in [
            ("d3", false),
            ("D 3", false),
            ("d3 MSG hello MSG", false),
            ("d3MSG an EXPERT move", false),
            ("EXPERT d3", true),
            ("d3 EXPERT MSG c4", true),
        ] {
            let mut client = CodinGameClient::default();
            assert_eq!(client.read_answer(line).unwrap().algebraic(), "d3", "{line}");
            assert_eq!(client.is_expert, is_expert, "{line}");
        }
        for line in ["MSG d3", "thinking...", "pass", "d3 or c4", "EXPERT", "3 4"] {
            let error = CodinGameClient::default().read_answer(line).unwrap_err();
            assert_eq!(error.kind(), FaultKind::IllegalMove, "{line}");
        }
    }

    #[test]
    fn the_first_question_has_the_id_and_the_size() {
        let game = GameRecord::from_transcript(Size::ALL[0], "b1").unwrap();
        let question = CodinGameClient::default().question(&Turn::new(game.position(), 0).unwrap());
        assert_eq!(question.join(" "), "1 4 .0.. .00. .01. .... 3 a1 c1 a3");
    }
}
