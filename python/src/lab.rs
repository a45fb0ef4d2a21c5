//! The library's long jobs. Each returns plain values, of which `_lab.py` makes its classes.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::mpsc;

use pyo3::prelude::*;
use reversi_core::solving::Solver;
use reversi_jobs::Context;
use reversi_lab::{Analysis, Entrant, FirstFault, Grader, Report, Stop, Tournament, deciding_move};

use crate::agent::registry;
use crate::errors::{bad_input, raise, warn};
use crate::game::GameRecord;
use crate::position::Position;
use crate::vocabulary::Vocabulary;
use crate::{function, given, wait};

type Object = Py<PyAny>;

/// The score, a best move and the nodes.
#[pyfunction]
pub(crate) fn solve(
    py: Python<'_>,
    position: &Position,
    threads: NonZeroUsize,
) -> PyResult<(i32, Option<Object>, u64)> {
    let position = *position.inner()?;
    let solution = wait::run(py, Stop::new(), move |stop, _| {
        let context = Context { threads: Some(threads), stop: stop.clone(), seed: None };
        Solver::new(&context, Solver::table_for(position.empties())).solve(&position, &[], false, &drop)
    })?;
    let words = Vocabulary::find(py)?;
    let best = solution.best.map(|square| words.get().square(square).clone_ref(py));
    Ok((solution.score, best, solution.nodes))
}

/// The fields of each grade, and the place of the deciding move.
#[pyfunction]
pub(crate) fn analyze(
    py: Python<'_>,
    game: &GameRecord,
    depth: Option<u32>,
    exact: Option<u32>,
) -> PyResult<(Vec<Object>, Option<usize>)> {
    let grader = given(given(Grader::new(), depth, Grader::with_depth), exact, Grader::with_exact);
    let record = game.0.record().clone();
    let grades = wait::run(py, Stop::new(), move |stop, _| grader.with_stop(stop.clone()).grade(&record))?;
    let words = Vocabulary::find(py)?;
    let fields = grades.iter().map(|grade| {
        let [played, best] = [grade.played, grade.best].map(|square| words.get().square(square));
        let (side, loss) = (words.get().side(grade.side), grade.loss());
        let fields = (side, played, grade.score, best, grade.best_score, loss, grade.exact, grade.forced);
        Ok(fields.into_pyobject(py)?.into_any().unbind())
    });
    Ok((fields.collect::<PyResult<_>>()?, deciding_move(&grades)))
}

/// The page and the verdict.
#[pyfunction]
pub(crate) fn report(
    py: Python<'_>,
    inputs: Vec<PathBuf>,
    out: PathBuf,
    names: Option<[String; 2]>,
    analyze: bool,
) -> PyResult<(PathBuf, String)> {
    let written = wait::run(py, Stop::new(), move |stop, _| {
        let report = given(Report::new(inputs), names, Report::with_names).with_stop(stop.clone());
        let analysis = Analysis { stop: stop.clone(), ..Analysis::default() };
        if analyze { report.with_analysis(analysis) } else { report }.write(out)
    })?;
    warn(py, written.warnings)?;
    Ok((written.page, written.verdict))
}

/// A name for the registry, or what `function::agent` asks.
#[derive(FromPyObject)]
pub(crate) enum Choice {
    Name(String),
    Function(Object),
}

/// The standings as JSON and as text, and the games.
#[pyfunction]
pub(crate) fn tournament(
    py: Python<'_>,
    field: Vec<(Option<String>, Choice)>,
    options: Vec<(String, String)>,
    extend: bool,
) -> PyResult<(String, String, Vec<GameRecord>)> {
    let registry = registry(py)?;
    let options = Vec::from_iter(options.iter().map(|(key, text)| (key.as_str(), text.as_str())));
    let mut tournament = Tournament::configured(registry.config(), &options).map_err(raise)?;
    if extend {
        tournament = tournament.extending();
    }
    let (listener, heard) = mpsc::channel();
    tournament = tournament.on_warning(move |warning| drop(listener.send(warning)));
    let has_function = field.iter().any(|(_, choice)| matches!(choice, Choice::Function(_)));
    // Functions take turns on Python's thread, and with more games at once their wait would count as thinking.
    if has_function && tournament.threads().is_none() {
        tournament = tournament.with_threads(NonZeroUsize::MIN);
    }
    let (outcome, warnings) = wait::run(py, registry.stop().clone(), move |stop, events| {
        let mut functions = Vec::new();
        for (label, choice) in field {
            let mut entrants = match choice {
                Choice::Name(name) => registry.entrants(name.as_str())?,
                Choice::Function(ask) => {
                    let name = label.clone().unwrap_or_default();
                    functions.push(name.clone());
                    vec![Entrant::new(function::agent(name, ask, events.clone()))]
                }
            };
            if let (Some(label), [only]) = (label, &mut entrants[..]) {
                only.name = label;
            }
            tournament = tournament.with_entrants(entrants);
        }
        let (time, mut stored) = (tournament.settings().time, None);
        let outcome =
            tournament.with_stop(stop.clone()).play_with(|done, _| stored = stored.or(Some(done)))?;
        let mut warnings = Vec::from_iter(
            registry.warnings().into_iter().chain(heard.try_iter()).map(|one| one.to_string()),
        );
        if let Some(games @ 1..) = stored.filter(|_| has_function) {
            warnings.push(format!(
                "{games} games were in the folder already; if a function has changed, use a new one"
            ));
        }
        for FirstFault { game, agent, fault, .. } in &outcome.faults {
            let (name, game) = (agent.name(), format!("game {}", game + 1));
            // No command could repeat a function's move.
            warnings.push(match functions.iter().any(|function| function == name) {
                true => format!("{name} forfeits {game}: {fault}\n  position: {}", fault.position()),
                false => registry.explain(fault, agent, &game, time).to_string(),
            });
        }
        Ok((outcome, warnings))
    })?;
    warn(py, warnings)?;
    let json = serde_json::to_string(&outcome.standings).map_err(bad_input)?;
    Ok((json, outcome.standings.to_string(), outcome.into_games().into_iter().map(GameRecord).collect()))
}
