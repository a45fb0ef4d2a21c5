//! One pass over the games, which keeps sums, a sample, and nothing that grows with their moves.

mod rows;
mod sample;

use std::collections::BTreeMap;
use std::io::Write;

use reversi_arena::{Forfeit, Manifest, PlayedGame, Standings, Stored, Tally};
use reversi_engine::words::printable;
use reversi_engine::{Side, Size};
use reversi_formats::games::{Ending, Format, Game};
use rows::GameRows;
pub(crate) use sample::{Listed, Sample};

use crate::profile::{self, Profile};
use crate::{Report, ReportError};

/// Losses, draws and wins.
pub(crate) type Results = [u64; 3];

/// A file or a tournament that games came from.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) name: String,
    /// `None` for a tournament.
    pub(crate) format: Option<Format>,
    /// As Black sees them.
    pub(crate) results: Results,
    pub(crate) unfinished: u64,
    pub(crate) unreadable: u64,
}

/// What a report needs beyond the standings.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    pub(crate) agents: Vec<String>,
    pub(crate) sources: Vec<Source>,
    pub(crate) manifest: Option<Manifest>,
    /// For each agent, as Black and as White.
    pub(crate) by_colour: Vec<[Results; 2]>,
    /// By board size and agent.
    pub(crate) profiles: BTreeMap<(Size, usize), Profile>,
    pub(crate) sample: Sample,
}

impl Findings {
    /// The number of an agent that the standings name.
    pub(crate) fn seat(&self, agent: &str) -> usize {
        self.agents.iter().position(|known| known == agent).expect("the standings have the same agents")
    }

    fn enter(&mut self, agent: &str) {
        self.agents.push(agent.to_owned());
        self.by_colour.push(Default::default());
    }

    fn begin(&mut self, name: &str, format: Option<Format>) {
        let name = name.replace(char::is_control, " ");
        self.sources.push(Source { name, format, results: [0; 3], unfinished: 0, unreadable: 0 });
    }

    /// Counts a game of the latest source that has a result.
    fn count(&mut self, played: &PlayedGame) {
        let outcome = |side| played.winner().map_or(1, |winner| 2 * usize::from(winner == side));
        let (record, source) = (&played.record, self.sources.len() - 1);
        self.sources[source].results[outcome(Side::Black)] += 1;
        let leads = record.is_over().then(|| profile::leads(record));
        for (side, agent) in Side::BOTH.into_iter().zip(played.seats) {
            self.by_colour[agent][side.index()][outcome(side)] += 1;
            if let Some(leads) = &leads {
                let profile = self.profiles.entry((record.size(), agent));
                profile.or_insert_with(|| Profile::new(record.size())).add(
                    record,
                    leads,
                    side,
                    played.opening,
                );
            }
        }
        self.sample.offer(source, played);
    }
}

/// Collects the games of files for a [`Report`], and writes a CSV row for each as it goes.
///
/// ```
/// use reversi_formats::games::Reader;
///
/// let games = Reader::new(&b"d3c3b3d2e1d6d7e3f4\n"[..], None)?;
/// let mut rows = Vec::new();
/// let mut survey = reversi_report::Survey::new(&mut rows)?;
/// survey.begin("short.txt", games.format());
/// for game in games {
///     survey.add(game?, ["quick", "careless"])?;
/// }
/// let report = survey.finish()?;
/// assert!(report.verdict().starts_with("These games cannot tell whether quick or careless is stronger"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Survey<W: Write> {
    findings: Findings,
    tally: Tally,
    rows: GameRows<W>,
}

impl<W: Write> Survey<W> {
    /// Games that each stand alone say little about more agents than this.
    const MOST_AGENTS: usize = 40;

    /// Starts with no games. `rows` receives `games.csv`.
    ///
    /// # Errors
    /// If `rows` cannot be written.
    pub fn new(rows: W) -> Result<Survey<W>, ReportError> {
        Ok(Survey {
            findings: Findings::default(),
            tally: Tally::unpaired(Vec::new()),
            rows: GameRows::new(rows)?,
        })
    }

    /// Says which file the next games come from.
    pub fn begin(&mut self, name: &str, format: Format) {
        self.findings.begin(name, Some(format));
    }

    /// Adds a game, and credits it to `agents`: Black's, then White's. A recorded win that the discs do not
    /// show counts as the loser's forfeit. Any other unfinished game gets only its row.
    ///
    /// # Errors
    /// If its row cannot be written, or it brings the 41st agent.
    ///
    /// # Panics
    /// Before the first [`begin`](Survey::begin).
    pub fn add(&mut self, game: Game, agents: [&str; 2]) -> Result<(), ReportError> {
        let agents = agents.map(printable);
        let agents = [&*agents[0], &*agents[1]];
        let names =
            Side::BOTH.map(|side| printable(game.name(side).unwrap_or(agents[side.index()])).into_owned());
        let forfeit = forfeit(&game);
        let mut played = PlayedGame::new(game.number().saturating_sub(1), [0, 1], game.into_record());
        played.forfeit = forfeit;
        let source = self.findings.sources.last_mut().expect("a file has begun");
        self.rows.write(&source.name, &played, [&names[0], &names[1]], false)?;
        if !played.record.is_over() && played.forfeit.is_none() {
            source.unfinished += 1;
            return Ok(());
        }
        for side in Side::BOTH {
            played.seats[side.index()] = match agents {
                [black, white] if black == white => self.seat(&format!("{black} ({side})"))?,
                _ => self.seat(agents[side.index()])?,
            };
        }
        self.tally.add(&played);
        self.findings.count(&played);
        Ok(())
    }

    /// Notes that so many games of the current file could not be read.
    pub fn leave_out(&mut self, games: u64) {
        self.findings.sources.last_mut().into_iter().for_each(|source| source.unreadable += games);
    }

    fn seat(&mut self, agent: &str) -> Result<usize, ReportError> {
        match self.findings.agents.iter().position(|known| known == agent) {
            Some(seat) => Ok(seat),
            None if self.findings.agents.len() == Self::MOST_AGENTS => {
                Err(ReportError::TooManyAgents(Self::MOST_AGENTS))
            }
            None => {
                self.findings.enter(agent);
                Ok(self.tally.enter(agent))
            }
        }
    }

    /// The report on the games so far.
    ///
    /// # Errors
    /// If no game is finished, or the rows cannot be written.
    pub fn finish(self) -> Result<Report, ReportError> {
        conclude(self.findings, self.tally.standings(), self.rows)
    }
}

/// The loss of a game whose recorded winner did not win on the board.
fn forfeit(game: &Game) -> Option<Forfeit> {
    let outcome = game.outcome_off_board()?;
    let winner = outcome.winner().filter(|&winner| game.record().winner() != Some(winner))?;
    let kind = match outcome.ending() {
        Ending::Time => "timeout",
        Ending::Resignation => "resignation",
        _ => "recorded",
    };
    Some(Forfeit::new(winner.opponent(), kind, outcome))
}

pub(crate) fn tournament(name: &str, stored: &Stored, rows: impl Write) -> Result<Report, ReportError> {
    let (mut findings, mut rows, mut written) = (Findings::default(), GameRows::new(rows)?, Ok(()));
    stored.manifest().names().iter().for_each(|agent| findings.enter(agent));
    findings.begin(name, None);
    findings.manifest = Some(stored.manifest().clone());
    let standings = stored.standings(|played| {
        if written.is_ok() {
            written = rows.write(name, &played, played.seats.map(|seat| &*findings.agents[seat]), true);
            findings.count(&played);
        }
    });
    written?;
    conclude(findings, standings.map_err(ReportError::Tournament)?, rows)
}

fn conclude(
    findings: Findings,
    standings: Standings,
    rows: GameRows<impl Write>,
) -> Result<Report, ReportError> {
    rows.finish()?;
    if standings.overall.games == 0 {
        return Err(ReportError::NoGames);
    }
    Ok(Report::new(findings, standings))
}
