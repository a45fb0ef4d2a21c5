use reversi_mastermind::{Clue, Hint, Knowledge, Rules, likely_slips};

use super::flags::{RuleFlags, SolverFlags};
use super::pegs;
use crate::cli::{Error, Result, ask, counted, say};

/// Hold a secret in your head, and type the hints for a solver's guesses
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mastermind assist --pegs 4 --colors 6")]
pub(super) struct Assist {
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    solver: SolverFlags,
}

const HELP: &str = "Type the exact and the misplaced count, such as 1 2 or 1A2B, or: undo, fix TURN EXACT MISPLACED, history, quit.";

impl Assist {
    pub(super) fn run(self) -> Result {
        let rules = self.rules.rules(None)?;
        let mut session = self.solver.session(rules)?;
        let start = Knowledge::new(rules);
        let (mut clues, mut known) = (Vec::<Clue>::new(), Some(start.clone()));
        say!("Think of a code with {rules}.{}\n{}\n{HELP}", pegs::legend(rules), pegs::explanation(rules))?;
        loop {
            let guess = match &known {
                Some(known) => Some((session.guess_or_explain(known)?, known.candidates().len() as u64)),
                None => None,
            };
            let prompt = match guess {
                Some((code, left)) => {
                    let code = pegs::beside(rules, code);
                    format!("Guess {}: {code} ({} left). Your hint:", clues.len() + 1, counted(left, "code"))
                }
                None => "Type undo, fix or quit:".into(),
            };
            loop {
                let Some(line) = ask(format_args!("{prompt}"))?.map(|line| line.to_lowercase()) else {
                    return Err(Error::failed("the input ended before the code was found"));
                };
                let (word, rest) = line.split_once(' ').unwrap_or((&line, ""));
                let change = match (word, guess) {
                    ("quit" | "q" | "exit", _) => return Ok(()),
                    ("history", _) => {
                        pegs::print_history(rules, &clues)?;
                        continue;
                    }
                    ("undo" | "u", _) => clues.pop().map(drop).ok_or("There is nothing to undo.".into()),
                    ("fix", _) => fix(rules, rest, &mut clues),
                    (_, Some((guess, _))) => {
                        read_hint(rules, &line).map(|hint| clues.push(Clue { guess, hint }))
                    }
                    (_, None) => {
                        Err("No guess is open until the hints agree. Type undo, or fix TURN EXACT MISPLACED."
                            .into())
                    }
                };
                match change {
                    Ok(()) => break,
                    Err(reason) => say!("{reason}")?,
                }
            }
            known = clues.iter().try_fold(start.clone(), |known, &clue| known.after(clue));
            match (&known, clues.iter().position(|clue| clue.wins())) {
                (None, _) => explain_contradiction(rules, &clues)?,
                (Some(_), Some(index)) => {
                    return say!("Found {} in {}.", clues[index].guess, counted(index as u64 + 1, "turn"));
                }
                (Some(_), None) => {}
            }
        }
    }
}

fn read_hint(rules: Rules, text: &str) -> std::result::Result<Hint, String> {
    let hint = Hint::read(text).ok_or(HELP)?;
    rules
        .hints()
        .find(|&possible| possible == hint)
        .ok_or_else(|| format!("No code with {rules} can give {hint}. Count again."))
}

fn fix(rules: Rules, text: &str, clues: &mut [Clue]) -> std::result::Result<(), String> {
    let (turn, hint) = text.trim().split_once(' ').ok_or(HELP)?;
    let clue = turn.parse::<usize>().ok().and_then(|turn| clues.get_mut(turn.checked_sub(1)?));
    clue.ok_or("That turn has no hint to fix. Type history to see them.")?.hint = read_hint(rules, hint)?;
    Ok(())
}

fn explain_contradiction(rules: Rules, clues: &[Clue]) -> Result {
    say!("These hints contradict each other: no code fits them all.")?;
    pegs::print_history(rules, clues)?;
    let slips = likely_slips(rules, clues);
    let Some(slip) = slips.first() else {
        return say!("More than one hint is wrong. Check each against your code.");
    };
    let (turn, Clue { guess, hint }) = (slip.index + 1, clues[slip.index]);
    say!(
        "The likely slip is turn {turn}, where {guess} got {hint}. If so, type: fix {turn} {}",
        slip.correction
    )?;
    let others: Vec<String> = slips[1..].iter().map(|slip| (slip.index + 1).to_string()).collect();
    if others.is_empty() { Ok(()) } else { say!("It could also be turn {}.", others.join(" or ")) }
}
