//! The options of a tournament. Each is declared once, here, and is then a flag of `reversi tournament`, a key of
//! `[tournament]` in config.toml, and a keyword of `tournament` in Python.

use reversi_arena::{EloModel, Sprt};
use reversi_config::{Config, ConfigError, Setting, same_name};
use reversi_engine::TimeControl;
use reversi_formats::parse_sizes;
use reversi_jobs::parse_threads;

use super::Tournament;
use super::values::{parse_games, parse_sprt, read_clock, read_openings, read_time};
use crate::Result;

/// One option of a tournament.
#[doc(hidden)]
pub struct TournamentOption {
    /// The flag without its hyphens, and the key.
    pub name: &'static str,
    /// Other names for the flag. A single letter makes a short one.
    pub aliases: &'static [&'static str],
    /// What it takes.
    pub takes: Takes,
    /// Its line in `--help`.
    pub help: &'static str,
    /// An option that says the same thing in another way. As a flag, either overrides both keys.
    pub excludes: Option<&'static str>,
    set: Set,
}

type Set = fn(&mut Tournament, &Setting) -> Result;

/// What an option takes, with what `--help` calls that.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Takes {
    /// Nothing as a flag, and else `true` or `false`.
    Switch,
    /// One value.
    One(&'static str),
    /// A list, or its items with commas between.
    List(&'static str),
    /// Any number of values, which may hold commas. Those of the flags add to those of the key.
    Many(&'static str),
}

const fn option(name: &'static str, takes: Takes, help: &'static str, set: Set) -> TournamentOption {
    TournamentOption { name, aliases: &[], takes, help, excludes: None, set }
}

impl TournamentOption {
    const fn or(self, aliases: &'static [&'static str]) -> TournamentOption {
        TournamentOption { aliases, ..self }
    }

    const fn excluding(self, other: &'static str) -> TournamentOption {
        TournamentOption { excludes: Some(other), ..self }
    }
}

/// They are set in this order, so one may look at those above it.
#[doc(hidden)]
pub const OPTIONS: &[TournamentOption] = &[
    option("sizes", Takes::List("N,..."), "The board sizes [default: 8]", |cup, sizes| {
        cup.plan.settings.sizes =
            sizes.parse(|text| parse_sizes(text).map_err(|error| error.message().to_owned()))?;
        Ok(())
    })
    .or(&["size"]),
    option(
        "games",
        Takes::One("N"),
        "Games for each pairing and size, an even number [default: 100; with --sprt, at most 20000]",
        |cup, games| {
            (cup.plan.settings.games, cup.plan.are_games_chosen) = (games.parse(parse_games)?, true);
            Ok(())
        },
    ),
    option(
        "gauntlet",
        Takes::Switch,
        "Play only the first agent against each of the others",
        |cup, switch| {
            cup.plan.settings.gauntlet = switch.one_of("value", &["true", "false"])? == "true";
            Ok(())
        },
    ),
    option(
        "openings",
        Takes::One("FILE"),
        "Where games start: seeded, none, or a file of openings such as an XOT list [default: seeded]",
        |cup, file| {
            cup.plan.openings = read_openings(file, &cup.plan.settings.sizes, &mut cup.doubts)?;
            Ok(())
        },
    ),
    option("move-time", Takes::One("TIME"), "The time for each move, such as 100ms", |cup, time| {
        cup.plan.settings.time = TimeControl::PerMove(read_time(time)?);
        Ok(())
    })
    .excluding("clock"),
    option(
        "clock",
        Takes::One("TIME[+TIME]"),
        "Each side's time for a game, and what it gains with each move, such as 10s+0.1s",
        |cup, clock| {
            cup.plan.settings.time = read_clock(clock)?;
            Ok(())
        },
    )
    .excluding("move-time"),
    option(
        "sprt",
        Takes::List("ELO0,ELO1"),
        "Stop once it is clear whether the first of two agents leads by ELO1, or only by ELO0",
        |cup, bounds| {
            cup.plan.settings.sprt = Some(bounds.parse(parse_sprt)?);
            if !cup.plan.are_games_chosen {
                cup.plan.settings.games = 20_000;
            }
            Ok(())
        },
    ),
    option(
        "sprt-model",
        Takes::One("MODEL"),
        "The kind of Elo in --sprt: logistic, as in the table, or normalized [default: logistic]",
        |cup, model| {
            let is_normalized = model.one_of("SPRT model", &["logistic", "normalized"])? == "normalized";
            if is_normalized && let Some(test) = &mut cup.plan.settings.sprt {
                *test = model.parse(|_| Sprt::new(test.elo0, test.elo1, EloModel::Normalized))?;
            }
            Ok(())
        },
    ),
    option(
        "ignore",
        Takes::Many("FILE"),
        "A file or folder beside an agent that may change, such as trace.txt or '*.csv'",
        |cup, file| {
            cup.plan.settings.ignore.push(file.text().replace(std::path::MAIN_SEPARATOR, "/"));
            Ok(())
        },
    ),
    option(
        "reports",
        Takes::One("WHOSE"),
        "Whose score, depth, nodes, line and time to keep for each move: plugins (with engines), all, or off \
         [default: plugins]",
        |cup, whose| {
            let whose = whose.one_of("choice of reports", &["plugins", "all", "off", "none"])?;
            cup.plan.keeps_reports = (whose != "plugins").then_some(whose == "all");
            Ok(())
        },
    ),
    option("seed", Takes::One("N"), "Makes every random choice repeatable", |cup, seed| {
        cup.plan.context.seed = Some(seed.parse(Config::parse_seed)?);
        Ok(())
    }),
    option(
        "threads",
        Takes::One("N"),
        "How many threads to use [default: one for each core]",
        |cup, threads| {
            cup.plan.context.threads = Some(threads.parse(parse_threads)?);
            Ok(())
        },
    ),
    option(
        "out",
        Takes::One("DIR"),
        "Keep the games in this folder. Running the same command again resumes",
        |cup, folder| {
            cup.plan.folder = Some(folder.path());
            Ok(())
        },
    )
    .or(&["o", "output"]),
];

/// Checks that `[tournament]` has only keys that mean something there.
pub(crate) fn check_keys(config: &Config) -> Result<(), ConfigError> {
    let keys = Vec::from_iter(["agents"].into_iter().chain(OPTIONS.iter().map(|option| option.name)));
    config.tournament_keys().try_for_each(|key| key.one_of("key", &keys).map(drop))
}

impl Tournament {
    /// A tournament with no entrant yet, as `[tournament]` of `config` sets it up. `options` are keys of that
    /// table with their values as text, and take the place of the table's. A list may come item by item.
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
        check_keys(config)?;
        let names = Vec::from_iter(OPTIONS.iter().map(|option| option.name));
        for (key, _) in options {
            Setting::typed(*key).one_of("tournament option", &names)?;
        }
        let given = |name| {
            let values = options.iter().filter(|(key, _)| same_name(key, name));
            Vec::from_iter(values.map(|(_, text)| Setting::typed(*text)))
        };
        let mut tournament = Tournament::default();
        tournament.plan.context.seed = config.seed();
        for &TournamentOption { name, takes, excludes, set, .. } in OPTIONS {
            let (mut values, mut rivals) = (given(name), excludes.map_or(Vec::new(), given));
            if matches!(takes, Takes::Many(_)) || values.is_empty() && rivals.is_empty() {
                values.extend_from_slice(config.tournament(name));
                rivals.extend_from_slice(excludes.map_or(&[], |other| config.tournament(other)));
            }
            match (takes, &values[..], rivals.first().zip(excludes)) {
                (_, [], _) => {}
                (_, _, Some((rival, other))) => {
                    return Err(rival
                        .error(format_args!("{name} and {other} are both set"), "keep one")
                        .into());
                }
                (Takes::List(_), [first, ..], _) => {
                    let items = Vec::from_iter(values.iter().map(Setting::text));
                    set(&mut tournament, &first.with_text(items.join(",")))?;
                }
                (Takes::Switch | Takes::One(_), [_, second, ..], _) => {
                    return Err(second
                        .error(format_args!("{name:?} must be a single value"), "keep one")
                        .into());
                }
                _ => values.iter().try_for_each(|value| set(&mut tournament, value))?,
            }
        }
        Ok(tournament)
    }
}
