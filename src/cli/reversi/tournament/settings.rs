//! A tournament's settings, from its flags or else from `[tournament]`.

use std::path::PathBuf;

use reversi_arena::{EloModel, Manifest, Openings, Settings, Sprt};
use reversi_config::{Config, Setting};
use reversi_engine::{Size, TimeControl, parse_duration};
use reversi_formats::parse_sizes;

use crate::cli::{Error, Result, SeedFlag, ThreadsFlag};
use crate::games::GameSource;

#[derive(clap::Args)]
pub(super) struct Flags {
    /// The board sizes [default: 8]
    #[arg(long, alias = "size", value_name = "N,...", allow_negative_numbers = true)]
    sizes: Option<String>,
    /// Games for each pairing and size, an even number [default: 100; with --sprt, at most 20000]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    games: Option<String>,
    /// Play only the first agent against each of the others
    #[arg(long)]
    gauntlet: bool,
    /// Where games start: seeded, none, or a file of openings such as an XOT list [default: seeded]
    #[arg(long, value_name = "FILE")]
    openings: Option<String>,
    /// The time for each move, such as 100ms
    #[arg(long, value_name = "TIME", conflicts_with = "clock")]
    move_time: Option<String>,
    /// Each side's time for a game, and what it gains with each move, such as 10s+0.1s
    #[arg(long, value_name = "TIME[+TIME]")]
    clock: Option<String>,
    /// Stop once it is clear whether the first of two agents leads by ELO1, or only by ELO0
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<String>,
    /// The kind of Elo in --sprt: logistic, as in the table, or normalized [default: logistic]
    #[arg(long, value_name = "MODEL")]
    sprt_model: Option<String>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
    /// Keep the games in this folder. Running the same command again resumes
    #[arg(long, short, alias = "output", value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(super) struct Plan {
    pub(super) settings: Settings,
    pub(super) openings: Openings,
    pub(super) out: Option<PathBuf>,
    pub(super) threads: ThreadsFlag,
    pub(super) is_seed_fresh: bool,
}

const MOST_LISTED_OPENINGS: usize = 500_000;

impl Flags {
    /// The flags that are plain text, by name.
    pub(super) fn given(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let flags = [
            ("sizes", &self.sizes),
            ("games", &self.games),
            ("openings", &self.openings),
            ("move-time", &self.move_time),
            ("clock", &self.clock),
            ("sprt", &self.sprt),
            ("sprt-model", &self.sprt_model),
        ];
        flags.into_iter().filter_map(|(name, value)| Some((name, value.as_deref()?)))
    }

    pub(super) fn is_gauntlet(&self) -> bool {
        self.gauntlet
    }

    /// The flag, else the key of the same name. A list reads as its items joined by commas.
    fn setting(&self, name: &str, config: &Config) -> Option<Setting> {
        let flag = self.given().find(|(flag, _)| *flag == name).map(|(_, text)| Setting::typed(text));
        let items = config.tournament(name);
        flag.or_else(|| {
            Some(items.first()?.with_text(Vec::from_iter(items.iter().map(Setting::text)).join(",")))
        })
    }

    pub(super) fn plan(&self, config: &Config) -> Result<Plan> {
        let setting = |name| self.setting(name, config);
        let out = self.out.clone().or_else(|| setting("out").map(|out| out.path()));
        let stored = out.as_deref().map(Manifest::read).transpose().map_err(Error::failed)?.flatten();
        let known_seed = setting("seed").map(|seed| seed.parse(Config::parse_seed)).transpose()?;
        let known_seed = known_seed.or(config.seed()).or(stored.map(|manifest| manifest.settings().seed));

        let mut settings = Settings::new(self.seed.or(known_seed)?);
        if let Some(sizes) = setting("sizes") {
            settings.sizes =
                sizes.parse(|text| parse_sizes(text).map_err(|error| error.message().to_owned()))?;
        }
        settings.sprt = read_sprt(setting("sprt"), setting("sprt-model"))?;
        let usual_games = if settings.sprt.is_some() { 20_000 } else { settings.games };
        settings.games = setting("games").map_or(Ok(usual_games), |games| games.parse(parse_games))?;
        let gauntlet =
            setting("gauntlet").map(|flag| flag.one_of("value", &["true", "false"])).transpose()?;
        settings.gauntlet = self.gauntlet || gauntlet == Some("true");
        settings.time = read_time(
            setting("move-time").filter(|_| self.clock.is_none()),
            setting("clock").filter(|_| self.move_time.is_none()),
        )?;

        let threads = setting("threads").map(|threads| threads.parse(ThreadsFlag::parse)).transpose()?;
        Ok(Plan {
            openings: setting("openings")
                .map_or(Ok(Openings::Seeded), |file| read_openings(&file, &settings.sizes))?,
            threads: ThreadsFlag { threads: self.threads.threads.or(threads) },
            is_seed_fresh: self.seed.seed.or(known_seed).is_none(),
            settings,
            out,
        })
    }
}

fn parse_games(text: &str) -> std::result::Result<u64, String> {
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

fn read_time(move_time: Option<Setting>, clock: Option<Setting>) -> Result<TimeControl> {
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

fn read_openings(setting: &Setting, sizes: &[Size]) -> Result<Openings> {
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
    GameSource::open(&path, None)?.for_each(|game| {
        let record = game?.into_record();
        if list.len() == MOST_LISTED_OPENINGS {
            let path = path.display();
            return Err(Error::failed(format_args!(
                "{path} has more than {MOST_LISTED_OPENINGS} openings; shorten it"
            )));
        }
        if record.is_over() {
            let (path, number) = (path.display(), list.len() + 1);
            return Err(Error::failed(format_args!(
                "game {number} of {path} is finished; an opening is only a game's first moves"
            )));
        }
        list.push(record);
        Ok(())
    })?;
    match sizes.iter().find(|&&size| list.iter().all(|opening| opening.size() != size)) {
        Some(size) => Err(Error::failed(format_args!(
            "{} has no opening for size {}; add some, or leave that size out of --sizes",
            path.display(),
            size.get()
        ))),
        None => Ok(Openings::List(list)),
    }
}
