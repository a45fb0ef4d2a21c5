//! A tournament's settings from text: the keys of `[tournament]`, and the flags of the same names.

use reversi_arena::{EloModel, Openings, Sprt};
use reversi_config::{Config, Setting, same_name};
use reversi_engine::{Size, TimeControl, parse_duration};
use reversi_formats::parse_sizes;
use reversi_jobs::parse_threads;

use super::Tournament;
use crate::reading::Reading;
use crate::{Error, GameSource, Result};

const KEYS: [&str; 13] = [
    "sizes",
    "games",
    "gauntlet",
    "openings",
    "move-time",
    "clock",
    "sprt",
    "sprt-model",
    "ignore",
    "reports",
    "seed",
    "threads",
    "out",
];
const MOST_LISTED_OPENINGS: usize = 500_000;

impl Tournament {
    /// A tournament with no entrant yet, as `[tournament]` of `config` sets it up. `options` are keys of that
    /// table with their values as text, and take the place of the table's.
    ///
    /// ```
    /// use reversi_lab::{Registry, Tournament};
    ///
    /// let tournament = Tournament::configured(Registry::new().config(), &[("sizes", "6,8"), ("sprt", "0,20")])?;
    /// assert_eq!(tournament.settings().sizes.len(), 2);
    /// # Ok::<(), reversi_lab::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a key is unknown, a value is wrong, or a file of openings cannot be read.
    pub fn configured(config: &Config, options: &[(&str, &str)]) -> Result<Tournament> {
        for (key, _) in options {
            Setting::typed(*key).one_of("tournament option", &KEYS)?;
        }
        let given = |name| {
            options.iter().find(|(key, _)| same_name(key, name)).map(|(_, text)| Setting::typed(*text))
        };
        // A list reads as its items joined by commas.
        let setting = |name| {
            let items = config.tournament(name);
            let joined = || Vec::from_iter(items.iter().map(Setting::text)).join(",");
            given(name).or_else(|| Some(items.first()?.with_text(joined())))
        };

        let seed = setting("seed").map(|seed| seed.parse(Config::parse_seed)).transpose()?;
        let mut tournament =
            seed.or(config.seed()).into_iter().fold(Tournament::default(), Tournament::with_seed);
        let settings = &mut tournament.settings;
        if let Some(sizes) = setting("sizes") {
            settings.sizes =
                sizes.parse(|text| parse_sizes(text).map_err(|error| error.message().to_owned()))?;
        }
        settings.sprt = read_sprt(setting("sprt"), setting("sprt-model"))?;
        let usual_games = if settings.sprt.is_some() { 20_000 } else { settings.games };
        settings.games = setting("games").map_or(Ok(usual_games), |games| games.parse(parse_games))?;
        tournament.are_games_given = setting("games").is_some();
        // Files to ignore add up.
        let ignored = config.tournament("ignore").iter().map(Setting::text);
        let ignored =
            ignored.chain(options.iter().filter(|(key, _)| *key == "ignore").map(|&(_, file)| file));
        settings.ignore = ignored.map(|file| file.replace(std::path::MAIN_SEPARATOR, "/")).collect();
        let gauntlet =
            setting("gauntlet").map(|flag| flag.one_of("value", &["true", "false"])).transpose()?;
        settings.gauntlet = gauntlet == Some("true");
        // Either kind of time among the options overrides both in the table.
        settings.time = match (given("move-time"), given("clock")) {
            (None, None) => read_time(setting("move-time"), setting("clock"))?,
            (move_time, clock) => read_time(move_time, clock)?,
        };
        if let Some(file) = setting("openings") {
            tournament.openings = read_openings(&file, &settings.sizes, &mut tournament.doubts)?;
        }
        if let Some(whose) = setting("reports") {
            let whose = whose.one_of("choice of reports", &["plugins", "all", "off", "none"])?;
            tournament.keeps_reports = (whose != "plugins").then_some(whose == "all");
        }
        tournament.threads = setting("threads").map(|threads| threads.parse(parse_threads)).transpose()?;
        tournament.folder = setting("out").map(|out| out.path());
        Ok(tournament)
    }
}

fn parse_games(text: &str) -> Result<u64, String> {
    let games = text.trim().parse::<u64>().ok().filter(|&games| games > 0 && games % 2 == 0);
    games.ok_or_else(|| {
        format!("games cannot be {text:?}: each opening is played with both colours, so write an even number such as 100")
    })
}

fn read_sprt(bounds: Option<Setting>, model: Option<Setting>) -> Result<Option<Sprt>> {
    let name =
        model.as_ref().map(|model| model.one_of("SPRT model", &["logistic", "normalized"])).transpose()?;
    let model = if name == Some("normalized") { EloModel::Normalized } else { EloModel::Logistic };
    let parse = |text: &str| {
        let numbers =
            text.split_once(',').and_then(|(a, b)| a.trim().parse().ok().zip(b.trim().parse().ok()));
        let (elo0, elo1) =
            numbers.ok_or(format!("sprt cannot be {text:?}; write two Elo leads such as 0,10"))?;
        Sprt::new(elo0, elo1, model).map_err(|error| error.to_string())
    };
    Ok(bounds.map(|bounds| bounds.parse(parse)).transpose()?)
}

/// The time control that a time for each move or a clock states.
pub fn read_time(move_time: Option<Setting>, clock: Option<Setting>) -> Result<TimeControl> {
    let some_time = |setting: &Setting| match setting.parse(parse_duration)? {
        time if time.is_zero() => {
            Err(setting.error("a time of zero leaves no time to move", "give more, such as 100ms"))
        }
        time => Ok(time),
    };
    Ok(match (move_time, clock) {
        (Some(_), Some(clock)) => {
            return Err(clock.error("move-time and clock are both set", "keep one").into());
        }
        (Some(limit), None) => TimeControl::PerMove(some_time(&limit)?),
        (None, Some(clock)) => {
            let (start, increment) = clock.text().split_once('+').unwrap_or((clock.text(), "0s"));
            let wrong = |_| {
                clock.error(
                    format_args!("{:?} is not a clock", clock.text()),
                    "write each time with its unit, like 10s+0.1s",
                )
            };
            let increment = parse_duration(start).and(parse_duration(increment)).map_err(wrong)?;
            TimeControl::Clock { remaining: some_time(&clock.with_text(start))?, increment }
        }
        (None, None) => TimeControl::Unlimited,
    })
}

fn read_openings(setting: &Setting, sizes: &[Size], doubts: &mut Vec<String>) -> Result<Openings> {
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
    let mut reading = Reading::new(&path, None, |warning| doubts.push(warning.to_string()));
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
