//! Codes and hints in the terminal. A peg bears its letter, so that nothing is told by colour alone.

use anstyle::{Ansi256Color, Style};
use reversi_mastermind::{Clue, Code, Color, Hint, Rules};

use crate::cli::{Result, columns, say};

/// For each of `Rules::colors`, its shade among the terminal's 256, and that of a letter on it.
const SHADES: [(u8, u8); 10] = [
    (160, 231),
    (34, 16),
    (27, 231),
    (226, 16),
    (208, 16),
    (93, 231),
    (51, 16),
    (255, 16),
    (236, 231),
    (205, 16),
];

fn peg(rules: Rules, index: usize) -> String {
    let (shade, ink) = SHADES[index];
    let style =
        Style::new().bg_color(Some(Ansi256Color(shade).into())).fg_color(Some(Ansi256Color(ink).into()));
    format!("{style} {} {style:#}", rules.colors()[index].letter)
}

/// The code's pegs; nothing in a game of digits.
fn row(rules: Rules, code: Code) -> String {
    code.symbols()
        .filter(|_| rules.allows_repeats())
        .map(|color| peg(rules, usize::from(color) - 1))
        .collect()
}

/// The code in digits, and then its pegs.
pub(super) fn beside(rules: Rules, code: Code) -> String {
    if rules.allows_repeats() { format!("{code} {}", row(rules, code)) } else { code.to_string() }
}

/// The answer to a guess, after its pegs and key pegs in the classic game.
pub(super) fn answer(rules: Rules, Clue { guess, hint: Hint { exact, misplaced } }: Clue) -> String {
    let words = format!("{exact} exact, {misplaced} misplaced");
    let keys = "●".repeat(exact.into()) + &"○".repeat(misplaced.into());
    if rules.allows_repeats() {
        format!("{}  {keys:·<width$}  {words}", row(rules, guess), width = rules.length())
    } else {
        words
    }
}

/// Each colour with its letter and digit, on lines of their own; nothing in a game of digits.
pub(super) fn legend(rules: Rules) -> String {
    let entry = |(index, color): (usize, &Color)| {
        format!(
            "{}{} {} {}",
            if index % 6 == 0 { "\n" } else { "  " },
            peg(rules, index),
            (index + 1) % 10,
            color.name
        )
    };
    rules.colors().iter().enumerate().map(entry).collect()
}

pub(super) fn explanation(rules: Rules) -> &'static str {
    if rules.allows_repeats() {
        "Exact (●) is a right colour in the right place. Misplaced (○) is a colour of the\n\
         secret in another place. Each peg of the secret counts once."
    } else {
        "Exact is a right digit in the right place. Misplaced is a digit of the secret in\nanother place."
    }
}

pub(super) fn print_history(rules: Rules, clues: &[Clue]) -> Result {
    let cells = |(turn, Clue { guess, hint }): (usize, &Clue)| {
        [turn.to_string(), guess.to_string(), hint.exact.to_string(), hint.misplaced.to_string()]
    };
    print_with_pegs(
        rules,
        clues,
        &columns(["Turn", "Guess", "Exact", "Misplaced"], (1..).zip(clues).map(cells)),
    )
}

/// Prints a table that has a heading and a line for each clue, with the pegs at the end of each.
pub(super) fn print_with_pegs(rules: Rules, clues: &[Clue], table: &str) -> Result {
    let pegs = [String::new()].into_iter().chain(clues.iter().map(|clue| row(rules, clue.guess)));
    table.lines().zip(pegs).try_for_each(|(line, pegs)| say!("{}", format!("{line}  {pegs}").trim_end()))
}
