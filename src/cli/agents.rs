//! How both programs list their agents.

use anstyle::Style;
use reversi_config::{AgentConfig, Source};
use reversi_engine::{AgentInfo, Options, Size};

use super::{Result, say, shown};
use crate::Registry;

const BOLD: Style = Style::new().bold();

/// Lists some tables of the configuration, if there are any.
pub(super) fn list_tables(registry: &Registry, tables: &[&AgentConfig]) -> Result {
    let Some(path) = registry.config_path().filter(|_| !tables.is_empty()) else { return Ok(()) };
    say!("In {}:", shown(path))?;
    for table in tables {
        say!("{BOLD}{}{BOLD:#}: {}", table.name.text(), definition(table))?;
    }
    say!()
}

pub(super) fn describe(name: &str, info: &AgentInfo, options: &Options) -> Result {
    say!("{BOLD}{name}{BOLD:#}: {}", info.summary())?;
    if info.sizes() != Size::ALL {
        let sizes: Vec<String> = info.sizes().iter().map(|size| size.get().to_string()).collect();
        say!("  It plays only on size {}.", sizes.join(", "))?;
    }
    for option in info.options() {
        let value = options.text(option.name()).map(|value| format!(" = {value}")).unwrap_or_default();
        say!(
            "  {:<22} {}\n  {:<22} Takes {}.",
            format!("{}{value}", option.name()),
            option.help(),
            "",
            option.kind()
        )?;
    }
    say!()
}

/// What a table says, without loading anything that it names.
fn definition(table: &AgentConfig) -> String {
    let source = match &table.source {
        Source::BuiltIn(kind) => kind.text().to_owned(),
        Source::Plugin(plugin) => format!("the plugin {}", plugin.path.path().display()),
        Source::Command(command) => format!("the program {}", command.program.text()),
        _ => String::new(),
    };
    table
        .options
        .iter()
        .fold(source, |text, (key, value)| format!("{text}, {} = {}", key.text(), value.text()))
}
