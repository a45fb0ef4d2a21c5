use reversi_engine::Side;

use crate::board::fen;
use crate::games::game::Game;
use crate::games::outcome::{Ending, Outcome};
use crate::games::replay::moves_tell_start;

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
    if !moves_tell_start(record) {
        header("FEN", &fen::write(record.start()));
    }
    let plies = record.replay().flat_map(|ply| {
        ply.after_pass.then(|| "pass".to_owned()).into_iter().chain([ply.square.algebraic()])
    });
    let plies: Vec<String> = plies.collect();
    let pairs = (1..).zip(plies.chunks(2)).map(|(number, pair)| format!("{number}. {}", pair.join(" ")));
    let mut width = WIDTH;
    for pair in pairs.chain([result]) {
        let fits = width + 1 + pair.len() <= WIDTH;
        width = pair.len() + if fits { width + 1 } else { 0 };
        text.extend([if fits { " " } else { "\n" }, &pair]);
    }
    out.extend_from_slice(text.as_bytes());
    out.extend_from_slice(b"\n\n");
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
