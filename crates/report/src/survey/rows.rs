//! `games.csv`. A column that `games.jsonl` also has bears the same name and meaning.

use std::io::{self, Write};

use reversi_arena::PlayedGame;
use reversi_engine::{Position, Side};

use crate::spreadsheet::inert;

const COLUMNS: &str = "source,game,size,black,white,result,winner,black_discs,white_discs,margin,length,passes,\
                       black_seconds,white_seconds,forfeit,opening,start,moves";

#[derive(Debug)]
pub(super) struct GameRows<W: Write>(csv::Writer<W>);

impl<W: Write> GameRows<W> {
    pub(super) fn new(out: W) -> io::Result<GameRows<W>> {
        let mut writer =
            csv::WriterBuilder::new().has_headers(false).buffer_capacity(1 << 16).from_writer(out);
        writer.write_record(COLUMNS.split(','))?;
        Ok(GameRows(writer))
    }

    pub(super) fn write(
        &mut self,
        source: &str,
        game: &PlayedGame,
        names: [&str; 2],
        is_timed: bool,
    ) -> io::Result<()> {
        let (record, moves) = (&game.record, game.record.moves());
        let result = match game.winner() {
            Some(side) => ["1", "0"][side.index()],
            None if record.is_over() => "0.5",
            None => "",
        };
        let due =
            std::iter::once(record.start().to_move()).chain(moves.iter().map(|made| made.side.opponent()));
        let passes = due.zip(moves).filter(|(due, made)| *due != made.side).count();
        let [black_seconds, white_seconds] = game.thinking.map(|time| is_timed.then_some(time.as_secs_f64()));
        let start = Some(record.start()).filter(|&&start| start != Position::start(record.size()));
        Ok(self.0.serialize((
            (inert(source), game.number + 1, record.size().get(), names.map(inert)),
            (result, game.winner().map(|side| inert(names[side.index()]))),
            (
                Side::BOTH.map(|side| record.count(side)),
                record.position().margin(Side::Black),
                moves.len(),
                passes,
            ),
            (
                black_seconds,
                white_seconds,
                game.forfeit.as_ref().map(|forfeit| inert(&forfeit.kind)),
                game.opening,
            ),
            // With dots for its empty squares, a board string does not start like a formula.
            (start.map(|start| start.to_string().replace('-', ".")), record.transcript()),
        ))?)
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}
