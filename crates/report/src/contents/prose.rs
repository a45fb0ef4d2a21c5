//! The report's own sentences. Only the numbers decide them.

use reversi_arena::{Hypothesis, Manifest, Table};
use reversi_engine::{Side, TimeControl};
use reversi_formats::games::Format;

use super::board;
use super::duel::Duel;
use crate::Report;
use crate::survey::Source;
use crate::words::{counted, grouped, listed, percent, signed};

/// With fewer distinct games than this, even a clear gap in strength often goes unseen.
const FEW_GAMES: u64 = 30;

pub(crate) fn title(report: &Report) -> String {
    match &report.findings.agents[..] {
        [first, second] => format!("{first} against {second}"),
        agents => format!("{} compared", counted(agents.len() as u64, "agent")),
    }
}

/// `1,000 games on 4x4 and 8x8`.
pub(crate) fn extent(report: &Report) -> String {
    let standings = &report.standings;
    format!("{} on {}", counted(standings.overall.games, "game"), listed(standings.sizes.iter().map(board)))
}

/// Which games the sample is.
pub(crate) fn sample(report: &Report) -> String {
    match (report.findings.sample.games().len() as u64, report.standings.overall.games) {
        (1, 1) => "the one game".to_owned(),
        (kept, all) if kept == all => format!("all {all} games"),
        (kept, all) => format!("a random sample of {kept} of the {} games", grouped(all)),
    }
}

/// The numbers behind the verdict.
pub(crate) fn evidence(report: &Report) -> String {
    let (overall, first) = (&report.standings.overall, &report.standings.overall.rows[0]);
    let (wins, draws, losses) = (grouped(first.wins), grouped(first.draws), grouped(first.losses));
    let mut text = format!(
        "In {}, {} won {wins}, drew {draws} and lost {losses}",
        counted(first.games, "game"),
        first.agent
    );
    text.extend(first.margin.map(|margin| format!(", with a mean margin of {} discs", signed(margin, 1))));
    text += ".";
    // Otherwise the verdict has the interval.
    if overall.rows.len() > 2 || (first.score == 1.0 && overall.strongest.is_some()) {
        let (low, high) = (percent(first.score_low), percent(first.score_high));
        let against = if overall.rows.len() > 2 { " against these opponents" } else { "" };
        text += &format!(
            " With 95% confidence, its score{against} in the long run lies between {low} and {high}."
        );
    }
    text.extend(Duel::of(report).and_then(|duel| duel.winners()).map(|winners| format!(" {winners}")));
    text
}

/// How the games were played, and what a reader must know to weigh them, in one paragraph.
pub(crate) fn summary(report: &Report) -> String {
    let overall = &report.standings.overall;
    let mut sentences = vec![format!("The results rest on {}.", extent(report))];
    sentences.extend(report.findings.manifest.as_ref().map(schedule));
    sentences.extend(report.standings.sprt.map(|_| "A sequential test decided when to stop.".to_owned()));
    sentences.extend(first_move(report));
    if overall.distinct_games < overall.games {
        let repeats = counted(overall.games - overall.distinct_games, "repeat");
        sentences.push(format!("The intervals allow for {repeats} of earlier games."));
    }
    for row in overall.rows.iter().filter(|row| row.forfeits > 0) {
        sentences.push(format!("{} forfeited {}.", row.agent, counted(row.forfeits, "game")));
    }
    sentences.extend(left_out(report));
    sentences.push("The score counts a win as 1 and a draw as a half.".to_owned());
    sentences.join(" ")
}

/// What makes the data thin or lopsided.
pub(crate) fn cautions(report: &Report) -> Vec<String> {
    let (findings, standings) = (&report.findings, &report.standings);
    let mut cautions = Vec::new();
    let thin: Vec<_> = standings.sizes.iter().filter(|table| table.games < FEW_GAMES).map(board).collect();
    if standings.overall.games < FEW_GAMES {
        let games = counted(standings.overall.games, "game");
        cautions.push(format!(
            "This rests on only {games}, so chance plays a large part. Play more to narrow the intervals."
        ));
    } else if !thin.is_empty() {
        let sizes = listed(thin);
        cautions.push(format!(
            "There are fewer than {FEW_GAMES} games on {sizes}: too few for firm conclusions there."
        ));
    }
    let remedy = "A tournament (reversi tournament) plays each opening with both colours.";
    let is_colours = findings.agents == Side::BOTH.map(|side| side.to_string());
    cautions
        .extend(first_move(report).map(|fact| if is_colours { fact } else { format!("{fact} {remedy}") }));
    let counts = || standings.sizes.iter().map(|table| table.games);
    if let Some(most) = standings.sizes.iter().max_by_key(|table| table.games)
        && counts().any(|games| 3 * games < most.games)
    {
        let (size, share) = (board(most), percent(most.games as f64 / standings.overall.games as f64));
        cautions.push(format!("The sizes are not equally represented: {share} of the games are on {size}."));
    }
    cautions.extend(standings.notes.iter().cloned());
    let is_repetitive = |table: &&Table| table.distinct_games * 10 < table.games * 9;
    for table in standings.sizes.iter().filter(is_repetitive).filter(|_| standings.sizes.len() > 1) {
        let (games, distinct) = (grouped(table.games), counted(table.distinct_games, "distinct game"));
        cautions.push(format!("The {games} games on {} are repeats of {distinct}.", board(table)));
    }
    cautions.extend(left_out(report));
    cautions
}

fn left_out(report: &Report) -> impl Iterator<Item = String> {
    let sum = |count: fn(&Source) -> u64| report.findings.sources.iter().map(count).sum();
    let counts =
        [(sum(|source| source.unfinished), "unfinished"), (sum(|source| source.unreadable), "unreadable")];
    counts.into_iter().filter(|&(count, _)| count > 0).map(|(count, fault)| {
        let verb = if count == 1 { "is" } else { "are" };
        format!("{} {verb} left out.", counted(count, &format!("{fault} game")))
    })
}

/// A warning if an agent had one colour in at least two games of three.
fn first_move(report: &Report) -> Option<String> {
    let findings = &report.findings;
    let as_black = |agent: usize| {
        let [black, white] = findings.by_colour[agent].map(|results| results.iter().sum::<u64>() as f64);
        black / (black + white)
    };
    let (agent, share) =
        (0..findings.agents.len()).map(|agent| (agent, as_black(agent))).find(|one| one.1 > 2.0 / 3.0)?;
    let name = &findings.agents[agent];
    if findings.agents == Side::BOTH.map(|side| side.to_string()) {
        return Some("This report compares the two colours, whoever played them.".to_owned());
    }
    let fact = match (report.is_of_results() && share == 1.0, name == Side::Black.label()) {
        (true, true) => "In results.txt, alg1 always moves first".to_owned(),
        (true, false) => format!("In results.txt, alg1 (here {name}) always moves first"),
        (false, _) => format!("{name} had Black in {} of its games", percent(share)),
    };
    Some(format!("{fact}, so a difference in strength cannot be told from the effect of moving first."))
}

/// How the games were played and counted, a paragraph at a time.
pub(crate) fn method(report: &Report) -> Vec<String> {
    let (findings, overall) = (&report.findings, &report.standings.overall);
    let describe = |source: &Source| match source.format {
        Some(format) if format != Format::Results => format!("{} ({format})", source.name),
        _ => source.name.clone(),
    };
    let sources = match findings.sources.len() {
        ..=4 => listed(findings.sources.iter().map(describe)),
        count => counted(count as u64, "file"),
    };
    let repeats = match overall.games - overall.distinct_games {
        0 if overall.games == 1 => String::new(),
        0 => ", all distinct".to_owned(),
        repeats => format!(", with {} of earlier games", counted(repeats, "repeat")),
    };
    let mut paragraphs = vec![format!(
        "The data is {} from {sources}{repeats}. Every move was replayed and checked against the rules.",
        extent(report)
    )];
    paragraphs.extend(findings.manifest.as_ref().map(schedule));
    paragraphs.extend(report.standings.sprt.map(|state| {
        let outcome = match state.accepted {
            Some(Hypothesis::H1) => "accepted its upper hypothesis",
            Some(_) => "accepted its lower hypothesis",
            None => "reached no answer",
        };
        format!(
            "A sequential test decided when to stop. It {outcome}, at a log-likelihood ratio of {}. \
             The intervals here allow for that.",
            signed(state.llr, 2)
        )
    }));
    let unit = match (overall.rows.len() > 2, findings.manifest.is_some()) {
        (true, _) => "opening, with all the games that start from it,",
        (false, true) => "pair of games",
        (false, false) => "game",
    };
    let fit = if overall.rows.len() > 2 { "fitted to all pairings at once, as " } else { "" };
    let elo = format!("Elo is {fit}the lead over {}", overall.elo_basis());
    paragraphs.push(format!(
        "A win scores 1, a draw a half and a loss 0. The margin is an agent's discs less its opponent's when the \
         game ends; empty squares go to nobody. {elo}; a lead of 100 Elo means a score of 64%. Intervals are at \
         95% and take each {unit} as one observation. Repeats count in the score, but do not narrow its \
         interval."
    ));
    paragraphs.extend(report.analysis.as_ref().map(|analysis| analysis.method(report)));
    paragraphs
}

fn schedule(manifest: &Manifest) -> String {
    let settings = manifest.settings();
    let who = match manifest.agents() {
        [_, _] => "The two agents".to_owned(),
        [first, ..] if settings.gauntlet => format!("{} and each other agent", first.name),
        _ => "Each two agents".to_owned(),
    };
    let openings = match manifest.openings() {
        "none" => "from the standard start",
        "seeded" => "from random openings",
        _ => "from a list of openings",
    };
    let time = match settings.time {
        TimeControl::PerMove(limit) => format!("Each move had {limit:?}"),
        TimeControl::Clock { remaining, increment } => {
            format!("Each side had {remaining:?}, and {increment:?} more a move")
        }
        _ => "There was no clock".to_owned(),
    };
    format!(
        "{who} were to play {} on each board size, {openings}, in pairs with the colours swapped. {time}. \
         A crash, a time-out or an illegal move forfeits the game. The seed is {}.",
        counted(settings.games, "game"),
        settings.seed
    )
}
