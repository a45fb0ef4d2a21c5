//! Makes one result of all that a file claims about how a game ended.

use reversi_engine::Side;

use super::field::Field;
use super::game::Game;
use super::outcome::{Ending, Outcome};
use crate::text::{folded, quote};

/// The words that say why a game ended.
const ENDINGS: [(Ending, &[&str]); 4] = [
    (Ending::Resignation, &["resign", "resigns", "resigned", "resignation", "surrendered"]),
    (Ending::Time, &["time", "timed", "timeout", "timeup", "outoftime"]),
    (Ending::Agreement, &["agreed", "agreement"]),
    (
        Ending::Forfeit,
        &[
            "forfeit",
            "forfeits",
            "forfeited",
            "abandoned",
            "disconnect",
            "disconnected",
            "infraction",
            "illegal",
        ],
    ),
];
const WINS: [&str; 4] = ["win", "wins", "won", "winner"];
const LOSSES: [&str; 3] = ["lose", "loses", "lost"];
/// What a result's field holds when there is none.
const BLANKS: [&str; 9] = ["none", "null", "na", "n/a", "nan", "unknown", "unfinished", "ongoing", "void"];

/// `game` with the first result that `claims` give, to which those that agree may add the margin and the reason.
/// A claim that is lost gets a warning. The game must have its line and its names.
pub(super) fn settle(game: Game, claims: &[(Field, String)]) -> Game {
    let results = claims.iter().filter_map(|(field, text)| Some((text, read(*field, text, &game)?)));
    let results: Vec<(&String, Outcome)> = results.collect();
    let line = game.line();
    let Some(&(first, stated)) = results.first() else {
        // The discs tell who won a finished game.
        let unclear =
            claims.iter().find(|(field, text)| !game.record().is_over() && claims_result(*field, text));
        let Some((_, text)) = unclear else { return game };
        let advice = "does not tell which side won, and is skipped; write black, white or draw";
        return game.with_doubt(line, format!("the result {} {advice}", quote(text)));
    };
    let agreeing = || results.iter().map(|&(_, other)| other).filter(|&other| !stated.contradicts(other));
    let reasons =
        claims.iter().filter(|(field, _)| *field == Field::Status).map(|(_, text)| ending(&words(text)));
    let reason = reasons.chain(agreeing().map(Outcome::ending)).find(|&ending| ending != Ending::Normal);
    let fullest = agreeing().find(|other| other.margin().is_some()).unwrap_or(stated);
    let game = game.with_outcome(fullest.with_ending(reason.unwrap_or_default()));
    let Some((other, _)) = results.iter().find(|(_, other)| stated.contradicts(*other)) else { return game };
    let (first, other) = (quote(first), quote(other));
    let doubt = format!(
        "the result is given as both {first} and {other}; {first} is taken, so correct the wrong one"
    );
    game.with_doubt(line, doubt)
}

fn claims_result(field: Field, text: &str) -> bool {
    match field {
        Field::Status | Field::MoverStatus => ending(&words(text)) != Ending::Normal,
        _ => {
            text.contains(char::is_alphanumeric)
                && !BLANKS.iter().any(|blank| text.eq_ignore_ascii_case(blank))
        }
    }
}

/// A player's name, a result as [`Outcome::read`] has it, or a phrase.
fn read(field: Field, text: &str, game: &Game) -> Option<Outcome> {
    let record = game.record();
    if field == Field::MoverStatus {
        let phrase = format!("{} {text}", record.position().to_move());
        return read_phrase(&words(&phrase), game).filter(|_| !record.is_over());
    }
    let is_named = |side: Side| {
        let is_text = |name: &str| folded(name).to_lowercase() == folded(text).to_lowercase();
        is_text(side.label()) || game.name(side).is_some_and(is_text)
    };
    match Side::BOTH.map(is_named) {
        [true, false] => Some(Outcome::win(Side::Black)),
        [false, true] => Some(Outcome::win(Side::White)),
        _ => Outcome::read(text, record.size()).or_else(|| read_phrase(&words(text), game)),
    }
}

/// `White timed out`, `Ann wins by resignation` or `draw agreed`: the first side that is named, by its colour or
/// its player, and the first verb after it, or else before it.
fn read_phrase(phrase: &[String], game: &Game) -> Option<Outcome> {
    if phrase.iter().any(|word| ["draw", "drawn", "tie"].contains(&word.as_str())) {
        return Some(Outcome::by_margin(0).with_ending(ending(phrase)));
    }
    let names = Side::BOTH.map(|side| [words(&side.to_string()), words(game.name_or_label(side))]);
    // One player's name may begin with the other's, so the longer counts.
    let (at, side) = (0..phrase.len()).find_map(|at| {
        let matched = |name: &Vec<String>| if phrase[at..].starts_with(name) { name.len() } else { 0 };
        let [black, white] = names.each_ref().map(|[colour, player]| matched(colour).max(matched(player)));
        (black != white)
            .then_some((at + black.max(white), if black > white { Side::Black } else { Side::White }))
    })?;
    let winner = phrase[at..].iter().chain(&phrase[..at]).find_map(|word| {
        match ending(std::slice::from_ref(word)) {
            _ if WINS.contains(&word.as_str()) => Some(side),
            Ending::Resignation | Ending::Time | Ending::Forfeit => Some(side.opponent()),
            _ => LOSSES.contains(&word.as_str()).then_some(side.opponent()),
        }
    })?;
    Some(Outcome::win(winner).with_ending(ending(phrase)))
}

fn ending(phrase: &[String]) -> Ending {
    let named = ENDINGS.iter().find(|(_, names)| phrase.iter().any(|word| names.contains(&word.as_str())));
    named.map_or(Ending::Normal, |&(ending, _)| ending)
}

fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}
