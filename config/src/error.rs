use std::ops::Range;
use std::path::PathBuf;
use std::{fmt, sync::Arc};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use reversi_engine::words::printable;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct File {
    pub(crate) path: PathBuf,
    pub(crate) text: String,
}

/// A stretch of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) file: Arc<File>,
    pub(crate) span: Range<usize>,
}

/// A fault in a setting, with the line that it stands on and the way out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConfigError {
    title: String,
    help: String,
    place: Option<Place>,
}

impl ConfigError {
    pub(crate) fn new(
        place: Option<Place>,
        title: impl fmt::Display,
        help: impl fmt::Display,
    ) -> ConfigError {
        ConfigError { title: shortened(title.to_string()), help: help.to_string(), place }
    }

    /// Whether the fault is in a file, and not in a [typed](crate::Setting::typed) value.
    pub fn is_in_file(&self) -> bool {
        self.place.is_some()
    }

    /// The same text as `Display` gives, in a terminal's colours.
    pub fn styled(&self) -> String {
        self.render(Level::ERROR, &Renderer::styled())
    }

    /// The same text as `Display` gives, without the `error:` before it.
    pub fn message(&self) -> String {
        self.render(Level::ERROR.no_name(), &Renderer::plain())
    }

    fn render(&self, level: Level<'_>, renderer: &Renderer) -> String {
        let title = level.primary_title(&self.title);
        let help = Some(self.help.as_str()).filter(|help| !help.is_empty());
        let group = match &self.place {
            Some(Place { file, span }) => {
                let mark = AnnotationKind::Primary.span(span.clone()).label(help);
                title.element(
                    Snippet::source(&file.text)
                        .path(printable(&file.path.to_string_lossy()).into_owned())
                        .annotation(mark),
                )
            }
            None => title.elements(help.map(|help| Level::HELP.message(help))),
        };
        renderer.render(&[group])
    }
}

/// Titles quote users' values, which can be of any length.
fn shortened(title: String) -> String {
    match title.char_indices().nth(2000) {
        Some((end, _)) => format!("{}...", &title[..end]),
        None => title,
    }
}

/// Several lines, of which the first starts with `error:`.
impl fmt::Display for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(Level::ERROR, &Renderer::plain()))
    }
}

impl std::error::Error for ConfigError {}
