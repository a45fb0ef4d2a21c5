//! A TOML table whose keys and values keep their places.

use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{File, Place};
use crate::{ConfigError, Setting, same_name};

pub(crate) struct TomlTable(Vec<Entry>);

pub(crate) struct Entry {
    pub(crate) key: Setting,
    value: Value,
}

enum Value {
    Single(Setting),
    List(Vec<Value>),
    Table(TomlTable),
}

impl TomlTable {
    pub(crate) fn parse(file: &Arc<File>) -> Result<TomlTable, ConfigError> {
        match DeTable::parse(&file.text) {
            Ok(table) => TomlTable::convert(file, table.get_ref()),
            Err(error) => {
                let place = Place { file: file.clone(), span: error.span().unwrap_or(0..0) };
                let help = syntax_help(&place, error.message());
                Err(ConfigError::new(
                    Some(place),
                    format_args!("this is not valid TOML: {}", error.message()),
                    help,
                ))
            }
        }
    }

    fn convert(file: &Arc<File>, table: &DeTable<'_>) -> Result<TomlTable, ConfigError> {
        let mut pairs: Vec<_> = table.iter().collect();
        pairs.sort_by_key(|(key, _)| key.span().start);
        let mut seen = std::collections::HashSet::new();
        let mut entries = Vec::new();
        for (key, value) in pairs {
            let key = Setting::at(Place { file: file.clone(), span: key.span() }, key.get_ref().as_ref());
            if !seen.insert(reversi_engine::words::plain_name(key.text())) {
                let help = "names match whatever their case, with _ for -; remove or rename one";
                return Err(key.error(format_args!("{:?} is given twice", key.text()), help));
            }
            entries.push(Entry { key, value: Value::convert(file, value)? });
        }
        Ok(TomlTable(entries))
    }

    /// Removes and returns the entry with this key.
    pub(crate) fn take(&mut self, key: &str) -> Option<Entry> {
        let index = self.0.iter().position(|entry| same_name(entry.key.text(), key))?;
        Some(self.0.remove(index))
    }

    pub(crate) fn take_single(&mut self, key: &str) -> Result<Option<Setting>, ConfigError> {
        self.take(key).map(Entry::single).transpose()
    }

    /// An absent table reads as an empty one.
    pub(crate) fn take_table(&mut self, key: &str) -> Result<TomlTable, ConfigError> {
        self.take(key).map_or(Ok(TomlTable(Vec::new())), Entry::table)
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &Setting> {
        self.0.iter().map(|entry| &entry.key)
    }

    pub(crate) fn allow_only(&self, keys: &[&str]) -> Result<(), ConfigError> {
        self.keys().try_for_each(|key| key.one_of("key", keys).map(drop))
    }

    /// A key that is written below a table header belongs to that table, which surprises people.
    pub(crate) fn refuse_top_level(&self, keys: &[&str]) -> Result<(), ConfigError> {
        match self.keys().find(|key| keys.iter().any(|top| same_name(top, key.text()))) {
            Some(key) => Err(key.error(
                format_args!("{:?} is inside a table", key.text()),
                "move this line above the first [table] header",
            )),
            None => Ok(()),
        }
    }

    pub(crate) fn into_entries(self) -> impl Iterator<Item = Entry> {
        self.0.into_iter()
    }
}

impl Value {
    fn convert(file: &Arc<File>, value: &Spanned<DeValue<'_>>) -> Result<Value, ConfigError> {
        let text = match value.get_ref() {
            DeValue::String(text) => text.to_string(),
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                .map_or_else(|_| number.to_string(), |number| number.to_string()),
            DeValue::Float(number) => number.to_string(),
            DeValue::Boolean(flag) => flag.to_string(),
            DeValue::Datetime(time) => time.to_string(),
            DeValue::Array(items) => {
                return items
                    .iter()
                    .map(|item| Value::convert(file, item))
                    .collect::<Result<_, _>>()
                    .map(Value::List);
            }
            DeValue::Table(table) => return TomlTable::convert(file, table).map(Value::Table),
        };
        Ok(Value::Single(Setting::at(Place { file: file.clone(), span: value.span() }, text)))
    }
}

impl Entry {
    pub(crate) fn single(self) -> Result<Setting, ConfigError> {
        match self.value {
            Value::Single(setting) => Ok(setting),
            _ => {
                Err(wrong_shape(&self.key, "a single value", format_args!("write {} = ...", self.key.text())))
            }
        }
    }

    /// A single value reads as a list of one.
    pub(crate) fn list(self) -> Result<Vec<Setting>, ConfigError> {
        let items = match self.value {
            Value::List(items) => items,
            other => vec![other],
        };
        let single = |item| match item {
            Value::Single(setting) => Ok(setting),
            _ => Err(wrong_shape(&self.key, "a list of plain values", "write it like [\"a\", \"b\"]")),
        };
        items.into_iter().map(single).collect()
    }

    pub(crate) fn table(self) -> Result<TomlTable, ConfigError> {
        match self.value {
            Value::Table(table) => Ok(table),
            _ => Err(wrong_shape(
                &self.key,
                "a table",
                "put its keys below a header like [agents.NAME] or [tournament]",
            )),
        }
    }
}

fn wrong_shape(key: &Setting, shape: &str, help: impl std::fmt::Display) -> ConfigError {
    key.error(format_args!("{:?} must be {shape}", key.text()), help)
}

/// The way out of the slips that word processors and Windows paths cause.
fn syntax_help(place: &Place, message: &str) -> &'static str {
    let text = &place.file.text;
    let start = text.get(..place.span.start).and_then(|before| before.rfind('\n')).map_or(0, |at| at + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    if line.contains(['\u{201c}', '\u{201d}', '\u{2018}', '\u{2019}']) {
        "use straight quotes: \""
    } else if line.contains('\\') {
        "write paths with / or put them in 'single quotes'"
    } else if line.contains('\u{a0}') {
        "this line has a non-breaking space; type its spaces again"
    } else if message.contains("duplicate") {
        "remove or rename one"
    } else {
        "a line is [table], key = 12 or key = \"text\""
    }
}
