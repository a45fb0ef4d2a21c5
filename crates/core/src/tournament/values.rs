//! The values of a tournament's options, from text.

use std::time::Duration;

use reversi_arena::{EloModel, Openings, Sprt};
use reversi_config::Setting;
use reversi_engine::{Size, TimeControl, parse_duration};

use crate::reading::Reading;
use crate::{Error, GameSource, Result};

const MOST_LISTED_OPENINGS: usize = 500_000;

pub(super) fn parse_games(text: &str) -> Result<u64, String> {
    let games = text.trim().parse::<u64>().ok().filter(|&games| games > 0 && games % 2 == 0);
    games.ok_or_else(|| {
        format!("games cannot be {text:?}: each opening is played with both colours, so write an even number such as 100")
    })
}

pub(super) fn parse_sprt(text: &str) -> Result<Sprt, String> {
    let numbers = text.split_once(',').and_then(|(a, b)| a.trim().parse().ok().zip(b.trim().parse().ok()));
    let (elo0, elo1) = numbers.ok_or(format!("sprt cannot be {text:?}; write two Elo leads such as 0,10"))?;
    Sprt::new(elo0, elo1, EloModel::Logistic).map_err(|error| error.to_string())
}

pub(super) fn read_time(setting: &Setting) -> Result<Duration> {
    let time = setting.parse(parse_duration)?;
    if time.is_zero() {
        return Err(setting
            .error("a time of zero leaves no time to move", "give more, such as 100ms")
            .into());
    }
    Ok(time)
}

/// Reads a clock such as `10s+0.1s`.
#[doc(hidden)]
pub fn read_clock(clock: &Setting) -> Result<TimeControl> {
    let (start, increment) = clock.text().split_once('+').unwrap_or((clock.text(), "0s"));
    let wrong = |_| {
        clock.error(
            format_args!("{:?} is not a clock", clock.text()),
            "write each time with its unit, like 10s+0.1s",
        )
    };
    let increment = parse_duration(start).and(parse_duration(increment)).map_err(wrong)?;
    Ok(TimeControl::Clock { remaining: read_time(&clock.with_text(start))?, increment })
}

pub(super) fn read_openings(setting: &Setting, sizes: &[Size], doubts: &mut Vec<String>) -> Result<Openings> {
    match setting.one_of("openings", &["seeded", "none", "off", "false"]) {
        Ok("seeded") => return Ok(Openings::Seeded),
        Ok(_) => return Ok(Openings::None),
        Err(_) => {}
    }
    let path = setting.path();
    if !path.exists() {
        let title = format_args!("there is no openings file {}", path.display());
        return Err(setting.error(title, "name a file of openings, or write seeded or none").into());
    }
    let mut list = Vec::new();
    let mut reading = Reading::new(&path, |warning| doubts.push(warning.to_string()));
    GameSource::open(&path, None)?.for_each(|game| {
        let game = game?;
        game.warnings().iter().for_each(|doubt| reading.doubt(doubt));
        let record = game.into_record();
        if list.len() == MOST_LISTED_OPENINGS {
            let path = path.display();
            return Err(Error::unsuitable(format_args!(
                "{path} has more than {MOST_LISTED_OPENINGS} openings; shorten it"
            )));
        }
        if record.is_over() {
            let (path, number) = (path.display(), list.len() + 1);
            return Err(Error::unsuitable(format_args!(
                "game {number} of {path} is finished; an opening is only a game's first moves"
            )));
        }
        list.push(record);
        Ok(())
    })?;
    reading.finish();
    match sizes.iter().find(|&&size| list.iter().all(|opening| opening.size() != size)) {
        Some(size) => Err(Error::unsuitable(format_args!(
            "{} has no opening for size {}; add some, or leave that size out of --sizes",
            path.display(),
            size.get()
        ))),
        None => Ok(Openings::List(list)),
    }
}
