//! WTHOR databases: a 16-byte header, then a record of fixed length for each game.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use encoding_rs::WINDOWS_1252;
use reversi_engine::{GameRecord, Side, Size, Square};

use super::error::GameError;
use super::game::Game;
use super::outcome::Outcome;
use crate::ReadError;

const HEADER: usize = 16;
/// The bytes of a record before its moves: three indices and two scores.
const PREFIX: usize = 8;
const NAME: usize = 20;
/// What Edax pads a short game with, where the format has zeros.
const EDAX_NO_MOVE: u8 = 92;

/// The format has no magic number, but it starts with a century, which is a byte that no text has.
pub(super) fn is_header(head: &[u8]) -> bool {
    head.len() >= HEADER
        && matches!(head[..4], [19..=21, 0..=99, 0..=12, 0..=31])
        && matches!(head[12], 0 | 8 | 10)
}

#[derive(Debug)]
pub(super) struct Parser {
    size: Size,
    promised: u32,
    read: u32,
    players: Vec<String>,
}

impl Parser {
    pub(super) fn new(input: &mut impl Read) -> Result<Parser, ReadError> {
        let mut header = [0; HEADER];
        input.read_exact(&mut header)?;
        let promised = u32::from_le_bytes([header[4], header[5], header[6], header[7]]);
        let refuse =
            |what| Err(ReadError::Unsuitable(format!("this WTHOR file holds {what}; give a .wtb file")));
        if header[13] == 1 {
            return refuse("puzzles, not games");
        }
        if promised == 0 && header[8..10] != [0, 0] {
            return refuse("names, not games");
        }
        let size = Size::new(header[12].into()).unwrap_or(Size::STANDARD);
        Ok(Parser { size, promised, read: 0, players: Vec::new() })
    }

    /// Takes the players' names from the `WTHOR.JOU` beside `database`, or else from another `.jou` file there.
    pub(super) fn find_players(&mut self, database: &Path) {
        let folder = database.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let lists = paths.filter(|path| {
            path.extension().is_some_and(|end| end.eq_ignore_ascii_case("jou")) && path.is_file()
        });
        let is_other = |path: &Path| path.file_stem().is_none_or(|stem| !stem.eq_ignore_ascii_case("WTHOR"));
        let Some(path) = lists.min_by_key(|path| (is_other(path), path.clone())) else { return };
        let (mut bytes, most) = (Vec::new(), (HEADER + (NAME << 16)) as u64);
        if File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)).is_ok()
            && is_header(&bytes)
        {
            let name = |bytes: &[u8]| {
                WINDOWS_1252.decode(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).0.into_owned()
            };
            self.players = bytes[HEADER..].chunks_exact(NAME).map(name).collect();
        }
    }

    pub(super) fn next_game(
        &mut self,
        input: &mut impl Read,
    ) -> Result<Option<Result<Game, GameError>>, ReadError> {
        let length = PREFIX + self.size.cells() - 4;
        let mut bytes = Vec::with_capacity(length);
        input.take(length as u64).read_to_end(&mut bytes)?;
        let promised = self.promised;
        let damaged = |fault| format!("the header promises {promised} games, but the file {fault}");
        if self.read == promised {
            return if bytes.is_empty() {
                Ok(None)
            } else {
                Err(ReadError::Unsuitable(damaged("goes on after them")))
            };
        }
        if bytes.len() < length {
            let mut error = GameError::new(None, damaged("ends here"));
            (error.games, self.read) = (Some((promised - self.read).into()), promised);
            return Ok(Some(Err(error)));
        }
        self.read += 1;
        Ok(Some(self.parse(&bytes).map_err(|reason| GameError::new(None, reason))))
    }

    fn parse(&self, bytes: &[u8]) -> Result<Game, String> {
        let mut record = GameRecord::new(self.size);
        let stride = self.size.get() + 2;
        let is_padding = |code| code == 0 || (code == EDAX_NO_MOVE && self.size == Size::STANDARD);
        let used = bytes[PREFIX..].iter().rposition(|&code| !is_padding(code)).map_or(0, |last| last + 1);
        for (number, &code) in (1..).zip(&bytes[PREFIX..][..used]) {
            let (row, column) = (usize::from(code) / stride, usize::from(code) % stride);
            let square = Square::new(row.wrapping_sub(1), column.wrapping_sub(1));
            let square = square.ok_or_else(|| format!("move {number}: byte {code} is not a square"))?;
            record.play(square).map_err(|error| format!("move {number}: {error}"))?;
        }
        let mut game = Game::new(record);
        for (side, at) in [(Side::Black, 2), (Side::White, 4)] {
            // Player 0 stands for an unknown player.
            let index = usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]));
            if let Some(name) = self.players.get(index).filter(|_| index > 0) {
                game = game.with_name(side, name);
            }
        }
        let (score, cells) = (i32::from(bytes[6]), self.size.cells() as i32);
        Ok(game.with_outcome((score <= cells).then(|| Outcome::by_margin(2 * score - cells))))
    }
}
