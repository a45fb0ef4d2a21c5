//! A flag for each of a tournament's options.

use clap::{Arg, ArgAction, ArgMatches, Command};
use reversi_core::tournament::{OPTIONS, Takes, TournamentOption};

/// Each flag that was given, with its text. A switch has none.
pub(super) struct Flags(pub(super) Vec<(&'static str, Option<String>)>);

impl Flags {
    /// As [`Tournament::configured`](crate::Tournament::configured) takes them.
    pub(super) fn options(&self) -> Vec<(&str, &str)> {
        self.0.iter().map(|(name, text)| (*name, text.as_deref().unwrap_or("true"))).collect()
    }
}

fn flag(option: &TournamentOption) -> Arg {
    let mut flag =
        Arg::new(option.name).long(option.name).help(option.help).conflicts_with_all(option.excludes);
    for &alias in option.aliases {
        flag = if let Ok(letter) = alias.parse::<char>() { flag.short(letter) } else { flag.alias(alias) };
    }
    match option.takes {
        Takes::Switch => flag.action(ArgAction::SetTrue),
        Takes::One(value) => flag.value_name(value).allow_negative_numbers(true),
        Takes::List(value) => flag.value_name(value).allow_hyphen_values(true),
        Takes::Many(value) => flag.value_name(value).action(ArgAction::Append),
    }
}

impl clap::Args for Flags {
    fn augment_args(command: Command) -> Command {
        command.args(OPTIONS.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Flags::augment_args(command)
    }
}

impl clap::FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Flags, clap::Error> {
        let mut given = Vec::new();
        for &TournamentOption { name, takes, .. } in OPTIONS {
            match takes {
                Takes::Switch => given.extend(matches.get_flag(name).then_some((name, None))),
                _ => given.extend(
                    matches.get_many(name).into_iter().flatten().cloned().map(|text| (name, Some(text))),
                ),
            }
        }
        Ok(Flags(given))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Flags::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
