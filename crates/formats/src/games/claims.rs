//! Makes one result of all that a file claims about how a game ended.

use reversi_engine::Side;

use super::draft::Draft;
use super::field::Field;
use super::game::Game;
use super::outcome::{Ending, Outcome};
use crate::text::{folded, quote};

/// The words that say why a game ended.
const ENDINGS: [(Ending, &str); 4] = [
    (Ending::Resignation, "resign resigns resigned resignation surrendered"),
    (Ending::Time, "time timed timeout timeup outoftime"),
    (Ending::Agreement, "agreed agreement"),
    (Ending::Forfeit, "forfeit forfeits forfeited abandoned disconnect disconnected infraction illegal"),
];
/// What a result's field holds when there is none.
const BLANKS: &str = "none null na n/a nan unknown unfinished ongoing void";

/// Gives `game` the first result that the fields of its draft claim, with the margin and the reason of any that
/// agree. A claim that is lost gets a warning. The game must have its names.
pub(super) fn settle(game: &mut Game, draft: &Draft) {
    let (discs, is_over) = (final_discs(game, draft), game.record().is_over());
    let status = draft.get(Field::Status);
    let of_mover = draft.get(Field::MoverStatus).filter(|_| !is_over);
    let of_mover = of_mover.map(|status| format!("{} {status}", game.record().position().to_move()));
    let [result, winner, closing] =
        [Field::Result, Field::Winner, Field::Closing].map(|field| draft.get(field));
    let claims =
        [result, winner, closing, status, of_mover.as_deref(), discs.as_deref()].into_iter().flatten();
    let results = Vec::from_iter(claims.filter_map(|text| Some((text, read(text, game)?))));
    let reason = Some(ending(&words(status.unwrap_or_default()))).filter(|&reason| reason != Ending::Normal);
    if let Some(&(first, stated)) = results.first() {
        let agreeing = || results.iter().map(|&(_, other)| other).filter(|&other| !stated.contradicts(other));
        let reason = reason.or(agreeing().map(Outcome::ending).find(|&reason| reason != Ending::Normal));
        let fullest = agreeing().find(|other| other.margin().is_some()).unwrap_or(stated);
        game.stated = Some(fullest.with_ending(reason.unwrap_or_default()));
        if let Some((other, _)) = results.iter().find(|(_, other)| stated.contradicts(*other)) {
            let (first, other) = (quote(first), quote(other));
            game.doubt(format!(
                "the result is given as both {first} and {other}; {first} is taken, so correct the wrong one"
            ));
        }
    }
    let says_something = |text: &&str| !words(text).is_empty() && !is_among(BLANKS, &text.to_lowercase());
    let unclear = [result, winner, closing, reason.and(status)].into_iter().flatten().find(says_something);
    // The discs tell who won a finished game.
    if let Some(text) = unclear.filter(|_| results.is_empty() && !is_over) {
        let advice = "does not tell which side won, and is skipped; write black, white or draw";
        game.doubt(format!("the result {} {advice}", quote(text)));
    }
    if draft.get(Field::Site).is_some_and(|site| site.eq_ignore_ascii_case("edax")) {
        game.stated = game.stated.map(|stated| stated.as_edax_means_it(game.record()));
    }
}

/// The two counts of discs, unless they only describe the board of an unfinished game.
fn final_discs(game: &Game, draft: &Draft) -> Option<String> {
    let count = |side| Some(draft.get(Field::Discs(side))?.parse::<f64>().ok()? as usize);
    let ([black, white], record) = ([count(Side::Black)?, count(Side::White)?], game.record());
    let is_final = record.is_over() || [black, white] != Side::BOTH.map(|side| record.count(side));
    is_final.then(|| format!("{black}-{white}"))
}

/// A player's name, a result as [`Outcome::read`] has it, or a phrase.
fn read(text: &str, game: &Game) -> Option<Outcome> {
    let is_text = |name: &str| folded(name).to_lowercase() == folded(text).to_lowercase();
    match Side::BOTH.map(|side| is_text(side.label()) || game.name(side).is_some_and(is_text)) {
        [true, false] => Some(Outcome::win(Side::Black)),
        [false, true] => Some(Outcome::win(Side::White)),
        _ => Outcome::read(text, game.record().size()).or_else(|| read_phrase(&words(text), game)),
    }
}

/// `White timed out`, `Ann wins by resignation` or `draw agreed`: the first side that is named, by its colour or
/// its player, and the first verb after it, or else before it.
fn read_phrase(phrase: &[String], game: &Game) -> Option<Outcome> {
    if phrase.iter().any(|word| is_among("draw drawn tie", word)) {
        return Some(Outcome::by_margin(0).with_ending(ending(phrase)));
    }
    let names = Side::BOTH.map(|side| [words(&side.to_string()), words(game.name_or_label(side))]);
    // One player's name may begin with the other's, so the longer counts.
    let (at, side) = (0..phrase.len()).find_map(|at| {
        let matched = |name: &Vec<String>| if phrase[at..].starts_with(name) { name.len() } else { 0 };
        let [black, white] = names.each_ref().map(|[colour, player]| matched(colour).max(matched(player)));
        (black != white).then_some((at + black.max(white), Side::BOTH[usize::from(white > black)]))
    })?;
    let wins = |word: &str| is_among("win wins won winner", word);
    let loses = |word: &str| is_among("lose loses lost", word) || ending(&[word.into()]) != Ending::Normal;
    let verb = phrase[at..].iter().chain(&phrase[..at]).find(|word| wins(word) || loses(word))?;
    let winner = if wins(verb) { side } else { side.opponent() };
    Some(Outcome::win(winner).with_ending(ending(phrase)))
}

fn ending(phrase: &[String]) -> Ending {
    let named = ENDINGS.iter().find(|(_, names)| phrase.iter().any(|word| is_among(names, word)));
    named.map_or(Ending::Normal, |&(ending, _)| ending)
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
