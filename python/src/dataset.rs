use std::num::NonZeroUsize;
use std::path::PathBuf;

use pyo3::prelude::*;
use reversi_lab::{Dataset, Example, Size, Square, Stop, write_legal, write_observation};

use crate::arrays::{copied, written};
use crate::errors::{bad_input, warn};
use crate::game::GameRecord;
use crate::vocabulary::read_size;
use crate::{given, wait};

#[derive(FromPyObject)]
pub(crate) enum Source<'py> {
    SelfPlay(u64),
    Path(PathBuf),
    Games(Vec<Bound<'py, GameRecord>>),
}

/// The size, the observations, the masks, and six numbers for each position.
#[pyfunction]
pub(crate) fn dataset<'py>(
    py: Python<'py>,
    source: Source<'py>,
    size: Option<&Bound<'py, PyAny>>,
    numbers: (Option<u32>, Option<u32>, Option<u64>, Option<NonZeroUsize>),
    distinct: bool,
) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
    let (wanted, (depth, exact, seed, threads)) = (size.map(read_size).transpose()?, numbers);
    let mut dataset = match source {
        Source::SelfPlay(games) => Dataset::self_play(wanted.unwrap_or(Size::STANDARD), games),
        Source::Path(path) => Dataset::from_path(path, wanted),
        Source::Games(games) => {
            let games = games.iter().map(|game| (game.get().0.number(), game.get().0.record().clone()));
            Dataset::from_numbered(games.collect()).with_size(wanted)
        }
    };
    dataset = given(dataset, depth, Dataset::with_depth);
    dataset = given(dataset, exact, Dataset::with_exact);
    dataset = given(dataset, seed, Dataset::with_seed);
    dataset = given(dataset, threads, Dataset::with_threads);
    let (examples, summary) = wait::run(py, Stop::new(), move |stop, _| {
        let mut examples = Vec::new();
        let summary = dataset.with_distinct(distinct).with_stop(stop.clone()).for_each(|example| {
            examples.push(*example);
            Ok(())
        })?;
        Ok((examples, summary))
    })?;
    warn(py, summary.warnings)?;

    let size = wanted.or(examples.first().map(|first| first.position.size())).unwrap_or(Size::STANDARD);
    if let Some(other) = examples.iter().map(|example| example.position.size()).find(|&other| other != size) {
        return Err(bad_input(format_args!(
            "the games have sizes {size} and {other}; choose one with size="
        )));
    }
    let action = |square: Square| square.row() * size.get() + square.column();
    let observations = written(py, examples.len() * 2 * size.cells(), |out| {
        let outs = out.chunks_exact_mut(2 * size.cells());
        examples.iter().zip(outs).for_each(|(example, out)| write_observation(&example.position, out));
    })?;
    let masks = written(py, examples.len() * size.cells(), |out| {
        let outs = out.chunks_exact_mut(size.cells());
        examples.iter().zip(outs).for_each(|(example, out)| write_legal(&example.position, out));
    })?;
    let labels = |&Example { best, score, exact, played, game, final_margin, .. }: &Example| {
        let margin = final_margin.map_or(f64::NAN, f64::from);
        [action(best) as f64, score, exact.into(), action(played) as f64, game as f64, margin]
    };
    let labels = copied(py, &Vec::from_iter(examples.iter().flat_map(labels)), |label| label.to_ne_bytes())?;
    Ok((size.get(), observations, masks, labels))
}
