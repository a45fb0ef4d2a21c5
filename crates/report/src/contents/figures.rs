use reversi_arena::{Row, Table};
use reversi_engine::Size;

use super::duel::Duel;
use super::prose::extent;
use super::tables::score;
use super::{board, is_thin, labels};
use crate::charts::{self, Axis, Interval, Panel, Series, Words};
use crate::figure::Paper;
use crate::words::{self, counted};
use crate::{Figure, FigureError, Report};

/// More panels than this do not fit a page, and go on in another figure.
const MOST_PANELS: usize = 20;

pub(crate) struct Chart {
    /// The stem of its files.
    pub(crate) name: String,
    pub(crate) figure: Figure,
    pub(crate) is_on_page: bool,
}

impl Chart {
    pub(crate) fn new(name: &str, figure: Figure) -> Chart {
        Chart { name: name.to_owned(), figure, is_on_page: true }
    }

    /// A chart that does not help on the page is still written to its files.
    fn shown_if(self, helps: bool) -> Chart {
        Chart { is_on_page: self.is_on_page && helps, ..self }
    }
}

/// The agents that the charts show, strongest first.
pub(super) struct Field<'a> {
    report: &'a Report,
    pub(super) rows: Vec<&'a Row>,
    names: Vec<String>,
    /// The names, numbered unless they are two short ones, so that they stay distinct however they are cut.
    pub(super) labels: Vec<String>,
    /// A sentence on which of the agents these are, after a space; or nothing if they are all.
    pub(super) rest: String,
    paper: Paper,
}

pub(crate) fn all(report: &Report, paper: Paper) -> Result<Vec<Chart>, FigureError> {
    let (field, duel) = (Field::of(report, paper), Duel::of(report));
    let has_sizes = report.standings.sizes.len() > 1;
    let score = |field: &Field<'_>| Ok(vec![field.score_by_size()?.shown_if(!is_thin(report))]);
    let mut charts = if has_sizes { field.in_parts(score) } else { score(&field) }?;
    if let Some(duel) = duel.as_ref().filter(|_| has_sizes) {
        charts.push(Chart::new("margin-by-size", duel.margin_by_size(&field)?));
    }
    charts.extend(super::sweeps::charts(&field)?);
    let is_timed = report.findings.manifest.is_some();
    let has_elos = duel.is_none() && field.rows.iter().any(|row| row.rating.is_known());
    if is_timed || field.rows.len() > 2 {
        charts.push(field.elo()?.shown_if(has_elos));
        charts.push(Chart::new("cross-table", field.cross_table()?).shown_if(duel.is_none()));
    }
    if is_timed && field.rows.iter().any(|row| row.moves > 0) {
        charts.push(Chart::new("strength-against-time", field.against_time()?).shown_if(has_elos));
    }
    if let Some(analysis) = &report.analysis {
        charts.extend(field.in_parts(|part| Ok(vec![analysis.chart(report, part)?]))?);
    }
    let sizes = field.sizes();
    if field.rows.len() == 2 || sizes.len() == 1 {
        charts.extend(field.in_parts(|part| part.profiles(&sizes))?);
        return Ok(charts);
    }
    // Many agents need a figure for each size, and the page has one size.
    let main = field.main_size();
    for size in sizes {
        let for_size = |chart: Chart| Chart {
            name: format!("{}-{}", chart.name, words::board(size)),
            is_on_page: chart.is_on_page && Some(size) == main,
            ..chart
        };
        // Only the page has a use for the phone's layout.
        if paper == Paper::Print || Some(size) == main {
            charts.extend(
                field.in_parts(|part| Ok(part.profiles(&[size])?.into_iter().map(for_size).collect()))?,
            );
        }
    }
    Ok(charts)
}

/// The two figures that tell most.
pub(super) fn for_document(report: &Report) -> Result<Vec<Chart>, FigureError> {
    let field = Field::of(report, Paper::Document);
    let Some(duel) = Duel::of(report) else {
        let first =
            if field.rows.iter().any(|row| row.rating.is_known()) { Some(field.elo()?) } else { None };
        let scores = field.in_parts(|part| Ok(vec![part.score_by_size()?]))?;
        return Ok(first.into_iter().chain(scores).collect());
    };
    let mut charts = Vec::new();
    let (has_sizes, is_thin) = (report.standings.sizes.len() > 1, is_thin(report));
    if has_sizes && !is_thin {
        charts.push(field.score_by_size()?);
    }
    if has_sizes || is_thin {
        charts.push(Chart::new("margin-by-size", duel.margin_by_size(&field)?));
    }
    if charts.len() < 2 {
        let profiles = field.profiles(field.main_size().as_slice())?;
        charts.extend(profiles.into_iter().filter(|chart| chart.is_on_page));
    }
    charts.truncate(2);
    Ok(charts)
}

pub(super) fn score_interval(row: &Row) -> Interval {
    Interval { value: row.score, low: Some(row.score_low), high: Some(row.score_high) }
}

pub(super) fn elo_interval(row: &Row) -> Interval {
    Interval::of_rating(row.rating)
}

impl<'a> Field<'a> {
    fn of(report: &'a Report, paper: Paper) -> Field<'a> {
        let rows: Vec<&Row> = report.standings.overall.rows.iter().filter(|row| row.games > 0).collect();
        let names = labels::shortened(&rows.iter().map(|row| &*row.agent).collect::<Vec<_>>());
        let numbered = (1..).zip(&names).map(|(rank, name)| format!("{rank}. {name}"));
        let is_plain = rows.len() == 2 && !names.iter().any(|name| labels::is_long(name));
        let labels = if is_plain { names.clone() } else { numbered.collect() };
        Field { report, rows, names, labels, rest: String::new(), paper }
    }

    /// The charts that `draw` makes with a panel for each agent, once for each page of agents.
    fn in_parts(
        &self,
        draw: impl Fn(&Field<'a>) -> Result<Vec<Chart>, FigureError>,
    ) -> Result<Vec<Chart>, FigureError> {
        let (count, mut charts) = (self.rows.len(), Vec::new());
        let parts = count.div_ceil(MOST_PANELS);
        if parts == 1 {
            return draw(self);
        }
        for part in 0..parts {
            let (from, to) = (part * count / parts, (part + 1) * count / parts);
            let field = Field {
                rows: self.rows[from..to].to_vec(),
                names: self.names[from..to].to_vec(),
                labels: self.labels[from..to].to_vec(),
                rest: format!(" These are agents {} to {to} of {count}.", from + 1),
                ..*self
            };
            let suffix = if part == 0 { String::new() } else { format!("-part-{}", part + 1) };
            charts
                .extend(draw(&field)?.into_iter().map(|chart| Chart { name: chart.name + &suffix, ..chart }));
        }
        Ok(charts)
    }

    pub(super) const fn words<'w>(&self, title: &'w str, note: &'w str, x: &'w str, y: &'w str) -> Words<'w> {
        Words { title, note, x, y, paper: self.paper }
    }

    pub(super) fn note(&self, how_to_read: &str) -> String {
        match self.paper {
            // The text above it says which games these are.
            Paper::Document => format!("{how_to_read}{}", self.rest),
            _ => format!("{}. {how_to_read}{}", extent(self.report), self.rest),
        }
    }

    /// The boards on which some game was played to its end.
    fn sizes(&self) -> Vec<Size> {
        let mut sizes: Vec<Size> = self.report.findings.profiles.keys().map(|&(size, _)| size).collect();
        sizes.dedup();
        sizes
    }

    /// The commonest of those, or among equals the nearest to 8x8.
    fn main_size(&self) -> Option<Size> {
        let games = |size: Size| {
            let mut tables = self.report.standings.sizes.iter();
            tables.find(|table| table.size == Some(size.get())).map(|table| table.games)
        };
        self.sizes().into_iter().max_by_key(|&size| (games(size), -(size.get().abs_diff(8) as i32)))
    }

    /// The labels of an axis of board sizes.
    pub(super) fn boards(&self) -> Vec<String> {
        let is_crowded = self.rows.len() > 4 || self.paper == Paper::Phone;
        let label = |table: &Table| {
            if is_crowded { table.size.unwrap_or_default().to_string() } else { board(table) }
        };
        self.report.standings.sizes.iter().map(label).collect()
    }

    fn labelled(&self, interval: fn(&Row) -> Interval) -> Vec<(String, Interval)> {
        self.labels.iter().cloned().zip(self.rows.iter().map(|row| interval(row))).collect()
    }

    fn score_by_size(&self) -> Result<Chart, FigureError> {
        let figure = match Duel::of(self.report).filter(|_| self.report.standings.sizes.len() > 1) {
            Some(duel) => duel.score_by_size(self),
            None => self.every_score(),
        };
        Ok(Chart::new("score-by-size", figure?))
    }

    fn every_score(&self) -> Result<Figure, FigureError> {
        const SCORE: &str = "Score (a draw counts half)";
        let sizes = &self.report.standings.sizes;
        let note = &self.note("Bars are 95% intervals; the dashed line is an even score.");
        if let [only] = &sizes[..] {
            let title = format!("Score on {}", board(only));
            let words = self.words(&title, note, SCORE, "Agent");
            return charts::ranking(words, &self.labelled(score_interval), Some(Axis::shares()), 0.5);
        }
        let series = self.rows.iter().zip(&self.labels).map(|(overall, name)| {
            let on = |table: &Table| {
                table.rows.iter().find(|row| row.agent == overall.agent && row.games > 0).map(score_interval)
            };
            Series { name: name.clone(), values: sizes.iter().map(on).collect() }
        });
        let y = if self.paper == Paper::Document { "Score" } else { SCORE };
        let words = self.words("Score by board size", note, "Board size", y);
        charts::by_category(words, &self.boards(), &Vec::from_iter(series), &Axis::shares(), Some(0.5))
    }

    /// How to read the bars of these Elos, and where their zero is.
    pub(super) fn elo_note(&self, mut intervals: impl Iterator<Item = Interval>) -> String {
        let mut note = "Bars are 95% intervals.".to_owned();
        if intervals.any(|interval| interval.is_known() && !interval.is_estimate()) {
            note += " To win or lose every game gives only a bound, from which an arrow starts.";
        }
        if self.rows.len() > 2 {
            note += &format!(" Elo is the lead over {}.", self.report.standings.overall.elo_basis());
        }
        self.note(&note)
    }

    fn elo(&self) -> Result<Chart, FigureError> {
        let figure = match Duel::of(self.report) {
            Some(duel) => duel.elo(self),
            None => {
                let note = self.elo_note(self.rows.iter().map(|row| elo_interval(row)));
                let words = self.words("Strength in Elo", &note, "Elo", "Agent");
                charts::ranking(words, &self.labelled(elo_interval), None, 0.0)
            }
        };
        Ok(Chart::new("elo", figure?))
    }

    fn against_time(&self) -> Result<Figure, FigureError> {
        let seconds = |row: &Row| (row.moves > 0).then(|| row.seconds / row.moves as f64);
        let agents = self.rows.iter().zip(&self.names);
        let mut agents =
            Vec::from_iter(agents.map(|(row, name)| (name.clone(), elo_interval(row), seconds(row))));
        let mut y = "Elo";
        // Each of two has its lead over the other, so drawing both would double the gap.
        if let [_, second] = &mut agents[..] {
            (second.1, y) = (Interval::exactly(0.0), "Elo (agent 2 has 0)");
        }
        let note = self.elo_note(agents.iter().map(|agent| agent.1));
        let x = "Mean thinking time a move (logarithmic)";
        charts::against_time(self.words("Strength against thinking time", &note, x, y), &agents)
    }

    fn cross_table(&self) -> Result<Figure, FigureError> {
        let mut scores = vec![vec![None; self.rows.len()]; self.rows.len()];
        let place = |agent: &str| self.rows.iter().position(|row| row.agent == agent);
        for pairing in &self.report.standings.overall.pairings {
            if let (Some(first), Some(second)) = (place(&pairing.agent), place(&pairing.opponent)) {
                scores[first][second] = score([pairing.losses, pairing.draws, pairing.wins]);
                scores[second][first] = score([pairing.wins, pairing.draws, pairing.losses]);
            }
        }
        let names: Vec<String> =
            (1..).zip(&self.names).map(|(rank, name)| format!("{rank}. {name}")).collect();
        let note = &self.note("Each cell is the score of its row's agent against its column's, in percent.");
        charts::cross_table(
            self.words("Cross-table", note, "Opponent, by its number", "Agent"),
            &names,
            &scores,
        )
    }

    /// A panel for each of the first `agents` on each of `sizes`.
    fn panels(&self, sizes: &[Size], agents: usize) -> Vec<Panel<'a>> {
        let findings = &self.report.findings;
        let each = sizes.iter().flat_map(|&size| (0..agents).map(move |place| (size, place)));
        let panel = |(size, place): (Size, usize)| {
            let profile = findings.profiles.get(&(size, findings.seat(&self.rows[place].agent)))?;
            let heading = match (agents, sizes.len()) {
                (1, _) => format!("{}, {}", words::board(size), counted(profile.games, "game")),
                (_, 1) => self.labels[place].clone(),
                _ => format!("{}: {}", words::board(size), self.labels[place]),
            };
            Some(Panel { heading, profile })
        };
        each.filter_map(panel).collect()
    }

    /// The margins, the lead and the squares on `sizes`.
    fn profiles(&self, sizes: &[Size]) -> Result<Vec<Chart>, FigureError> {
        let everyone = self.panels(sizes, self.rows.len());
        if everyone.is_empty() {
            return Ok(Vec::new());
        }
        let on = if let [size] = sizes { format!(" on {}", words::board(*size)) } else { String::new() };
        // Between two agents, one's numbers are the other's with the sign changed.
        let (panels, whose, outcomes) = match &self.labels[..] {
            [first, second] => (
                self.panels(sizes, 1),
                format!("The discs of {first} less those of {second}"),
                [format!("Won by {second}"), format!("Won by {first}")],
            ),
            _ => (
                self.panels(sizes, self.rows.len()),
                "Each agent's discs less its opponents'".to_owned(),
                ["Lost", "Won"].map(String::from),
            ),
        };
        let forfeits =
            if self.rows.iter().any(|row| row.forfeits > 0) { " Forfeited games are left out." } else { "" };
        let end = format!("{forfeits}{}", self.rest);

        let (title, note) =
            (&format!("Final disc margins{on}"), &format!("{whose}, when the game ends.{end}"));
        let margins =
            charts::margins(self.words(title, note, "Final margin (discs)", "Games"), &panels, outcomes)?;
        let title = &format!("Disc lead through the game{on}");
        let note = &format!("{whose}, after each move. A game that ends early keeps its last lead.{end}");
        let lead = charts::lead(self.words(title, note, "Move", "Lead (discs)"), &panels)?;
        let is_rich = !is_thin(self.report);
        let mut charts =
            vec![Chart::new("margins", margins).shown_if(is_rich), Chart::new("disc-lead", lead)];
        if self.paper == Paper::Document {
            return Ok(charts);
        }
        let title = &format!("Squares that each agent takes{on}");
        let chosen = if self.report.findings.manifest.is_some() {
            ", among those whose opening left that square empty"
        } else {
            ""
        };
        let note = &format!(
            "The percentage of its games in which the agent placed a disc on each square{chosen}.{end}"
        );
        let squares =
            charts::squares(self.words(title, note, "Column", "Row"), &everyone, self.report.notation())?;
        charts.push(Chart::new("squares", squares).shown_if(is_rich));
        Ok(charts)
    }
}
