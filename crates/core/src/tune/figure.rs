use reversi_jobs::{Folder, SetAside};
use reversi_report::{Figure, Trace};

use super::folder::FIGURES;
use super::outcome::TunedOption;
use crate::{Error, Result};

/// Puts the figure of each option over time into a search's folder, as SVG and as PNG.
pub(super) fn draw(options: &[TunedOption], agent: &str, folder: &Folder) -> Result<Option<SetAside>> {
    let traces =
        options.iter().map(|option| Trace::new(&option.name, option.range, &option.history, option.value));
    let figure = Figure::tuning(agent, &Vec::from_iter(traces)).map_err(Error::unsuitable)?;
    let (svg, png) = (figure.svg(), figure.png().map_err(Error::unsuitable)?);
    Ok(folder.publish(FIGURES.into_iter().zip([svg.as_bytes(), &png]), |_| false)?)
}
