use std::path::Path;

use reversi_jobs::AtomicFile;
use reversi_report::{Figure, Trace};

use super::TunedOption;
use super::folder::FIGURE;
use crate::{Error, Result};

/// Puts the figure of each option over time into a search's folder, as SVG and as PNG.
pub(super) fn draw(options: &[TunedOption], agent: &str, folder: &Path) -> Result {
    let traces =
        options.iter().map(|option| Trace::new(&option.name, option.range, &option.history, option.value));
    let figure = Figure::tuning(agent, &Vec::from_iter(traces)).map_err(Error::unsuitable)?;
    let path = folder.join(FIGURE);
    AtomicFile::save(&path.with_extension("svg"), figure.svg().as_bytes())?;
    Ok(AtomicFile::save(&path.with_extension("png"), &figure.png().map_err(Error::unsuitable)?)?)
}
