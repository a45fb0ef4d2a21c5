use anstyle::Style;
use reversi_config::{AgentConfig, Source};
use reversi_engine::{Agent, Size};

use crate::cli::{ConfigFlag, Result, say};

/// List the agents, with their options and defaults
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  reversi agents\n  reversi agents ./mine      Load a plugin and describe it"
)]
pub(super) struct Agents {
    /// Describe only these
    #[arg(value_name = "AGENT")]
    agents: Vec<String>,
    #[command(flatten)]
    config: ConfigFlag,
}

const BOLD: Style = Style::new().bold();

impl Agents {
    pub(super) fn run(self) -> Result {
        let registry = self.config.registry(false)?;
        if !self.agents.is_empty() {
            return self.agents.iter().try_for_each(|name| describe(&registry.agent(name)?));
        }
        registry.built_in().iter().try_for_each(describe)?;
        let config = registry.config();
        if let Some(path) = registry.config_path().filter(|_| !config.agents().is_empty()) {
            say!("In {}:", path.display())?;
            for table in config.agents() {
                say!("{BOLD}{}{BOLD:#}: {}", table.name.text(), definition(table))?;
            }
            say!()?;
        }
        say!("alg1 is {}, and alg2 is {}.", config.alg1().text(), config.alg2().text())
    }
}

fn describe(agent: &Agent) -> Result {
    let info = agent.info();
    say!("{BOLD}{}{BOLD:#}: {}", agent.name(), info.summary())?;
    if info.sizes() != Size::ALL {
        let sizes: Vec<String> = info.sizes().iter().map(|size| size.get().to_string()).collect();
        say!("  It plays only on size {}.", sizes.join(", "))?;
    }
    for option in info.options() {
        let value =
            agent.options().text(option.name()).map(|value| format!(" = {value}")).unwrap_or_default();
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
