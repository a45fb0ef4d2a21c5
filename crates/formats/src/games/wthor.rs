//! WTHOR databases: a 16-byte header, then a record of fixed length for each game.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs::WINDOWS_1252;
use reversi_engine::{Position, Side, Size, Square};

use super::draft::Draft;
use super::error::GameError;
use super::field::Field;
use super::game::Game;
use super::moves::Step;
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
pub(super) struct Parser<R> {
    input: R,
    size: Size,
    promised: u64,
    /// How many of those are still to come.
    left: u64,
    players: Vec<String>,
}

impl<R: Read> Parser<R> {
    /// With the `path` of the database, its players get their names.
    pub(super) fn new(mut input: R, path: Option<&Path>) -> Result<Parser<R>, ReadError> {
        let mut header = [0; HEADER];
        input.read_exact(&mut header)?;
        let promised = u32::from_le_bytes([header[4], header[5], header[6], header[7]]).into();
        if header[13] == 1 || (promised == 0 && header[8..10] != [0, 0]) {
            let what = if header[13] == 1 { "puzzles" } else { "names" };
            return Err(ReadError::Unsuitable(format!(
                "this WTHOR file holds {what}, not games; give a .wtb file"
            )));
        }
        let size = Size::new(header[12].into()).unwrap_or(Size::STANDARD);
        Ok(Parser {
            input,
            size,
            promised,
            left: promised,
            players: path.and_then(players).unwrap_or_default(),
        })
    }

    pub(super) fn next_game(&mut self, number: u64) -> Result<Option<Result<Game, GameError>>, ReadError> {
        let (length, mut bytes) = (PREFIX + self.size.cells() - 4, Vec::new());
        self.input.by_ref().take(length as u64).read_to_end(&mut bytes)?;
        let damaged = |fault| format!("the header promises {} games, but the file {fault}", self.promised);
        match self.left {
            0 if bytes.is_empty() => Ok(None),
            0 => Err(ReadError::Unsuitable(damaged("goes on after them"))),
            _ if bytes.len() < length => {
                let error = GameError::new(None, damaged("ends here"));
                Ok(Some(Err(error.costing(Some(std::mem::take(&mut self.left))))))
            }
            _ => {
                self.left -= 1;
                Ok(Some(self.draft(&bytes).into_game(number, None)))
            }
        }
    }

    fn draft(&self, bytes: &[u8]) -> Draft {
        let is_padding = |code| code == 0 || (code == EDAX_NO_MOVE && self.size == Size::STANDARD);
        let used = bytes[PREFIX..].iter().rposition(|&code| !is_padding(code)).map_or(0, |last| last + 1);
        let step = |&code: &u8| {
            let (code, stride) = (usize::from(code), self.size.get() + 2);
            let square = Square::new((code / stride).wrapping_sub(1), (code % stride).wrapping_sub(1));
            square.map_or_else(|| Step::Wrong(format!("byte {code} is not a square")), Step::Square)
        };
        let (score, cells) = (i32::from(bytes[6]), self.size.cells() as i32);
        let mut draft = Draft { start: Some(Position::start(self.size)), ..Draft::default() };
        draft.moves.extend(bytes[PREFIX..][..used].iter().map(step));
        draft.outcome = (score <= cells).then(|| Outcome::by_margin(2 * score - cells));
        for (side, at) in [(Side::Black, 2), (Side::White, 4)] {
            // Player 0 stands for an unknown player.
            let index = usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]));
            let name = self.players.get(index).filter(|_| index > 0);
            draft.set(Field::Name(side), "", name.map_or("", String::as_str));
        }
        draft
    }
}

/// The names in the `WTHOR.JOU` beside `database`, or else in another `.jou` file there.
fn players(database: &Path) -> Option<Vec<String>> {
    let folder = database.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let paths = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
    let is_list = |path: &PathBuf| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("jou"));
    let is_other = |path: &Path| path.file_stem().is_none_or(|stem| !stem.eq_ignore_ascii_case("WTHOR"));
    let lists = paths.filter(|path| is_list(path) && path.is_file());
    let (path, mut bytes) = (lists.min_by_key(|path| (is_other(path), path.clone()))?, Vec::new());
    File::open(path).ok()?.take((HEADER + (NAME << 16)) as u64).read_to_end(&mut bytes).ok()?;
    let name = |bytes| WINDOWS_1252.decode(bytes).0.split('\0').take(1).collect();
    is_header(&bytes).then(|| bytes[HEADER..].chunks_exact(NAME).map(name).collect())
}
