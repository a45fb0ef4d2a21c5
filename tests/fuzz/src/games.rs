//! Game files and boards.

use std::collections::BTreeSet;

use reversi_engine::{GameRecord, Side};
use reversi_formats::games::{Format, Game, Outcome, Reader, Writer};
use reversi_formats::{obf, parse_position, results, text};

/// Reads a file if it is of `format`, which keeps each target's corpus to its own parser.
pub(crate) fn file(format: Format, bytes: &[u8]) {
    if let Some(reader) = Reader::new(bytes, None).ok().filter(|reader| reader.format() == format) {
        round_trip(&reader.flatten().collect::<Vec<_>>());
    }
}

/// Writes the games in each format, and reads them back.
pub(crate) fn round_trip(games: &[Game]) {
    for (mut writer, holds_all, holds_variations) in [
        (Writer::results(), false, false),
        (Writer::transcript(), false, false),
        (Writer::ggf(), true, false),
        (Writer::pgn(), true, true),
    ] {
        let mut text = Vec::new();
        let written: Vec<&Game> = games.iter().filter(|game| writer.write(game, &mut text).is_ok()).collect();
        let read: Vec<Game> =
            Reader::new(&text[..], None).into_iter().flatten().map(Result::unwrap).collect();
        assert_eq!(read.len(), written.len());
        for (read, game) in read.iter().zip(written) {
            assert_eq!(read.record(), game.record());
            if holds_variations {
                let lines =
                    |game: &Game| BTreeSet::from_iter(game.variations().iter().map(GameRecord::transcript));
                assert_eq!(lines(read), lines(game));
            }
            if holds_all {
                assert_eq!(read.opening(), game.opening());
                assert_eq!(read.outcome().map(Outcome::winner), game.outcome().map(Outcome::winner));
                // GGF has to change a name's brackets, and the spaces that it adds may push letters past the limit.
                for side in Side::BOTH {
                    let [read, name] = [read, game].map(|game| game.name(side).unwrap_or_default());
                    let letters = |name: &str| String::from_iter(name.matches(char::is_alphanumeric));
                    assert!(
                        name.chars().count() > 100 || letters(read) == letters(name),
                        "{read} is not {name}"
                    );
                }
            }
            game.warnings();
        }
    }
}

pub(crate) fn results(bytes: &[u8]) {
    file(Format::Results, bytes);
    // The strict reader takes only what the writer writes.
    if let Ok(games) = results::Reader::strict(bytes).unwrap().collect::<Result<Vec<GameRecord>, _>>() {
        let (mut writer, mut written) = (Writer::results(), Vec::new());
        games.into_iter().for_each(|game| writer.write(&Game::new(game), &mut written).unwrap());
        assert_eq!(written, bytes);
    }
}

pub(crate) fn board(bytes: &[u8]) {
    let Ok(text) = text::decode(bytes) else { return };
    if let Ok(game) = parse_position(&text) {
        assert_eq!(parse_position(&game.start().to_string()).unwrap().start(), game.start());
    }
    for problem in obf::parse(&text).unwrap_or_default() {
        let answer = |answer: &obf::Answer| {
            format!(
                " {}{:+};",
                answer.square.map(|square| square.algebraic() + ":").unwrap_or_default(),
                answer.score
            )
        };
        let line = format!("{};{}", problem.position, problem.answers.iter().map(answer).collect::<String>());
        let again = obf::parse(&line).unwrap().remove(0);
        assert_eq!((again.position, again.answers), (problem.position, problem.answers));
    }
}
