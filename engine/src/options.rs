use std::{error::Error, fmt, ops::RangeInclusive, str::FromStr, time::Duration};

use crate::words::same_name;
use crate::{AgentInfo, PlayerError, parse_duration};

/// The values that an option takes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum OptionKind {
    /// A whole number in a range.
    Integer(RangeInclusive<i64>),
    /// A number in a range.
    Number(RangeInclusive<f64>),
    /// `true` or `false`.
    Boolean,
    /// One of a few words.
    Choice(Vec<String>),
    /// A length of time, as [`parse_duration`] reads it.
    Duration,
    /// A file or a folder. In config.toml it is relative to that file.
    Path,
    /// Any text.
    Text,
}

impl OptionKind {
    /// The one spelling of `text` that players see, if it is a valid value.
    fn canonical(&self, text: &str) -> Option<String> {
        let word = text.trim();
        match self {
            OptionKind::Integer(range) => {
                word.parse().ok().filter(|n| range.contains(n)).map(|n| n.to_string())
            }
            OptionKind::Number(range) => {
                word.parse().ok().filter(|n| range.contains(n)).map(|n| n.to_string())
            }
            OptionKind::Boolean => word.to_lowercase().parse::<bool>().ok().map(|value| value.to_string()),
            OptionKind::Choice(choices) => choices.iter().find(|choice| same_name(choice, word)).cloned(),
            OptionKind::Duration => parse_duration(word).ok().map(|_| word.to_owned()),
            OptionKind::Path => (!text.is_empty()).then(|| text.to_owned()),
            OptionKind::Text => Some(text.to_owned()),
        }
    }
}

/// Says what a valid value is, such as "a whole number from 1 to 60".
impl fmt::Display for OptionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            OptionKind::Integer(range) => {
                write!(f, "a whole number from {} to {}", range.start(), range.end())
            }
            OptionKind::Number(range) => write!(f, "a number from {} to {}", range.start(), range.end()),
            OptionKind::Boolean => f.write_str("true or false"),
            OptionKind::Choice(choices) => write!(f, "one of {}", choices.join(", ")),
            OptionKind::Duration => f.write_str("a time such as 100ms or 2s"),
            OptionKind::Path => f.write_str("a path"),
            OptionKind::Text => f.write_str("any text"),
        }
    }
}

/// One option that an agent declares.
#[derive(Clone, Debug, PartialEq)]
pub struct OptionSpec {
    name: String,
    kind: OptionKind,
    help: String,
    default: Option<String>,
}

impl OptionSpec {
    /// An option that has no value unless one is given.
    pub fn new(name: impl Into<String>, kind: OptionKind, help: impl Into<String>) -> OptionSpec {
        OptionSpec { name: name.into(), kind, help: help.into(), default: None }
    }

    /// An option that takes a whole number in `range`.
    pub fn integer(
        name: impl Into<String>,
        range: RangeInclusive<i64>,
        help: impl Into<String>,
    ) -> OptionSpec {
        OptionSpec::new(name, OptionKind::Integer(range), help)
    }

    /// An option that takes one of `choices`.
    pub fn choice(name: impl Into<String>, choices: &[&str], help: impl Into<String>) -> OptionSpec {
        OptionSpec::new(name, OptionKind::Choice(choices.iter().map(|&choice| choice.into()).collect()), help)
    }

    /// Sets the value that the option has when none is given.
    #[must_use]
    pub fn with_default(self, default: impl fmt::Display) -> OptionSpec {
        OptionSpec { default: Some(default.to_string()), ..self }
    }

    /// The option's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The values that it takes.
    pub fn kind(&self) -> &OptionKind {
        &self.kind
    }

    /// One line on what it does.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// Its value when none is given.
    pub fn default(&self) -> Option<&str> {
        self.default.as_deref()
    }
}

/// Checked values for an agent's options. Names match whatever their case, with `_` for `-`.
#[derive(Clone, Debug, PartialEq)]
pub struct Options(Vec<(OptionSpec, Option<String>)>);

impl Options {
    /// The agent's options, each at its default.
    pub fn new(info: &AgentInfo) -> Options {
        Options(info.options().iter().map(|spec| (spec.clone(), None)).collect())
    }

    /// Gives an option a value, written as on the command line.
    ///
    /// # Errors
    /// If the agent declares no such option, or the value is not one that it takes.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let Some((spec, given)) = self.0.iter_mut().find(|(spec, _)| same_name(&spec.name, name)) else {
            return Err(OptionError::Unknown { name: name.to_owned() });
        };
        let invalid = || OptionError::Invalid {
            name: spec.name.clone(),
            value: value.to_owned(),
            kind: spec.kind.clone(),
        };
        *given = Some(spec.kind.canonical(value).ok_or_else(invalid)?);
        Ok(())
    }

    fn entry(&self, name: &str) -> Option<&(OptionSpec, Option<String>)> {
        self.0.iter().find(|(spec, _)| same_name(&spec.name, name))
    }

    /// The declaration of an option.
    pub fn spec(&self, name: &str) -> Option<&OptionSpec> {
        self.entry(name).map(|(spec, _)| spec)
    }

    /// Whether the user gave the option a value.
    pub fn is_given(&self, name: &str) -> bool {
        self.entry(name).is_some_and(|(_, given)| given.is_some())
    }

    /// The names and values that the user gave, in the order declared.
    pub fn given(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().filter_map(|(spec, given)| Some((spec.name(), given.as_deref()?)))
    }

    /// An option's value, given or default, as text.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.entry(name).and_then(|(spec, given)| given.as_deref().or(spec.default()))
    }

    /// An option's value, given or default, as a number, a `bool`, a `String` or a `PathBuf`.
    ///
    /// # Errors
    /// If the option has no value, or one that is not a `T`.
    pub fn get<T: FromStr>(&self, name: &str) -> Result<T, PlayerError> {
        let text = self.text(name).ok_or_else(|| format!("the option {name:?} has no value"))?;
        text.parse().map_err(|_| format!("{name} = {text:?} is not a {}", std::any::type_name::<T>()).into())
    }

    /// The value of an option of the kind [`OptionKind::Duration`], if it has one.
    pub fn duration(&self, name: &str) -> Option<Duration> {
        parse_duration(self.text(name)?).ok()
    }
}

/// Why [`Options::set`] refused.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum OptionError {
    /// The agent declares no such option.
    #[non_exhaustive]
    Unknown {
        /// The name that was given.
        name: String,
    },
    /// The option does not take that value.
    #[non_exhaustive]
    Invalid {
        /// The option.
        name: String,
        /// The value that was given.
        value: String,
        /// What the option takes.
        kind: OptionKind,
    },
}

impl fmt::Display for OptionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            OptionError::Unknown { name } => write!(f, "unknown option {name:?}"),
            OptionError::Invalid { name, value, kind } => {
                write!(f, "{name} cannot be {value:?}: it takes {kind}")
            }
        }
    }
}

impl Error for OptionError {}
