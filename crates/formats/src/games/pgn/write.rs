use reversi_engine::{GameRecord, Side, Square};

use crate::board::fen;
use crate::games::game::Game;
use crate::games::outcome::{Ending, Outcome};
use crate::games::rules::moves_tell_start;

/// The squares of a line of play, with `None` for a pass.
type Plies = Vec<Option<Square>>;

pub(crate) fn write(game: &Game, out: &mut Vec<u8>) {
    /// PGN's own limit for a line.
    const WIDTH: usize = 79;
    let (record, result) = (game.record(), write_result(game));
    let mut text = String::new();
    let mut header = |name: &str, value: &str| {
        text += &format!("[{name} \"{}\"]\n", value.replace('\\', "\\\\").replace('"', "\\\""));
    };
    for (name, unknown) in [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?")] {
        header(name, unknown);
    }
    for side in Side::BOTH {
        header(&side.to_string(), game.name(side).unwrap_or("?"));
    }
    header("Result", &result);
    match game.outcome().map(Outcome::ending).unwrap_or_default() {
        Ending::Normal => {}
        Ending::Resignation => header("Termination", "resignation"),
        Ending::Time => header("Termination", "time forfeit"),
        Ending::Agreement => header("Termination", "agreement"),
        Ending::Forfeit => header("Termination", "forfeit"),
    }
    if game.opening() > 0 {
        header("OpeningMoves", &game.opening().to_string());
    }
    if !moves_tell_start(record) {
        header("FEN", &fen::write(record.start()));
    }
    let lines: Vec<Plies> = [record].into_iter().chain(game.variations()).map(plies).collect();
    let mut pairs = Vec::new();
    write_tree(&lines[0], lines[1..].iter().collect(), 0, &mut pairs);
    let mut width = WIDTH;
    for pair in pairs.into_iter().chain([result]) {
        let fits = width + 1 + pair.len() <= WIDTH;
        width = pair.len() + if fits { width + 1 } else { 0 };
        text.extend([if fits { " " } else { "\n" }, &pair]);
    }
    out.extend_from_slice(text.as_bytes());
    out.extend_from_slice(b"\n\n");
}

fn plies(line: &GameRecord) -> Plies {
    line.replay()
        .flat_map(|ply| ply.after_pass.then_some(None).into_iter().chain([Some(ply.square)]))
        .collect()
}

/// Appends the plies of `line` from `start` on, in numbered pairs. Each is followed, in brackets, by the `others`
/// that leave the line there. One that goes on past the line's end leaves it at its last move, and repeats that.
fn write_tree(line: &Plies, mut others: Vec<&Plies>, start: usize, pairs: &mut Vec<String>) {
    let mut is_pair_open = false;
    // A game without moves may still have variations.
    for at in start..line.len().max(1) {
        if let Some(ply) = line.get(at) {
            let name = ply.map_or_else(|| "pass".to_owned(), Square::algebraic);
            match pairs.last_mut().filter(|_| is_pair_open) {
                Some(pair) => pair.extend([" ", &name]),
                None => pairs.push(format!("{}{} {name}", at / 2 + 1, if at % 2 == 0 { "." } else { "..." })),
            }
        }
        let leaves = |other: &mut &Plies| other.get(at) != line.get(at) || at + 1 == line.len();
        let mut leaving: Vec<&Plies> = others.extract_if(.., leaves).collect();
        is_pair_open = at % 2 == 0 && leaving.is_empty();
        while !leaving.is_empty() {
            let (first, opening) = (leaving.remove(0), pairs.len());
            write_tree(first, leaving.extract_if(.., |other| other[at] == first[at]).collect(), at, pairs);
            pairs[opening].insert(0, '(');
            pairs.last_mut().into_iter().for_each(|pair| pair.push(')'));
        }
    }
}

/// The discs of each side if the margin tells them, and else the points.
fn write_result(game: &Game) -> String {
    let Some(outcome) = game.outcome() else { return "*".into() };
    let cells = game.record().size().cells() as i32;
    match (outcome.margin(), outcome.winner()) {
        (_, None) if !game.record().is_over() => "1/2-1/2".into(),
        (Some(margin), _) if margin % 2 == 0 && (-cells..=cells).contains(&margin) => {
            format!("{}-{}", (cells + margin) / 2, (cells - margin) / 2)
        }
        (_, Some(Side::Black)) => "1-0".into(),
        _ => "0-1".into(),
    }
}
