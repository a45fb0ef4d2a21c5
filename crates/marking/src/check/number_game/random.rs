//! `-r N`, whose secret we do not know. Our solver breaks it, which proves that the hints fit one valid secret.

use std::time::Duration;

use reversi_core::Result;
use reversi_engine::words::counted;
use reversi_host::Running;
use reversi_mastermind::{Clue, Code, Codebreaker, Knowledge, MAX_TURNS, Rules, Solver, Strategy};

use super::{Case, Session, judged, not_run, type_line};

/// A program may draw an invalid secret only now and then.
const GAMES: u64 = 3;

impl Session<'_> {
    /// Plays a few games, and returns the first that fails or else the last.
    pub(super) fn break_secrets(&mut self, rules: Rules) -> Result<Case> {
        let (digits, start) = (rules.length(), Knowledge::new(rules));
        let name = format!("-r with {}", counted(digits, "digit"));
        let blank = Case { name, call: format!("-r {digits}"), ..Case::default() };
        let mut case = blank.clone();
        for seed in 0..GAMES {
            let Some(running) = self.start(&blank)? else { return Ok(not_run(blank)) };
            case = self.break_secret(running, blank.clone(), start.clone(), seed)?;
            if !case.passed {
                break;
            }
        }
        Ok(case)
    }

    fn break_secret(
        &mut self,
        mut running: Running,
        mut case: Case,
        mut known: Knowledge,
        seed: u64,
    ) -> Result<Case> {
        let (rules, solver) = (known.rules(), Solver::new(Strategy::Random).with_seed(seed));
        let patience =
            if self.answers_at_once { 4 * self.slowest + Duration::from_millis(500) } else { Duration::ZERO };
        let (mut guesses, mut has_failed) = (Vec::<Code>::new(), false);
        for turn in 1..=MAX_TURNS {
            if guesses.len() < turn {
                guesses.push(solver.guess(&known).code);
                type_line(&mut running, &guesses[turn - 1].to_string())?;
            }
            if guesses.len() < MAX_TURNS && running.line(turn - 1, patience).is_none() && !running.is_over() {
                // Its answers may sit in a buffer until it exits. A hundred guesses end any game, and their hints
                // must fit one secret all the same.
                self.answers_at_once = false;
                for guess in blind_guesses(&known, &guesses) {
                    type_line(&mut running, &guess.to_string())?;
                    guesses.push(guess);
                }
                running.stop_typing();
            }
            let (guess, line) =
                (guesses[turn - 1], running.line(turn - 1, Duration::MAX).unwrap_or_default());
            let hint = rules.hints().find(|hint| hint.to_string() == line).map(|hint| Clue { guess, hint });
            case.typed.push(guess.to_string());
            if let Some(more) = hint.filter(|clue| !clue.wins()).and_then(|clue| known.after(clue)) {
                known = more;
                case.expected.push(line);
                case.expected.extend((turn == MAX_TURNS).then(|| "FAILED".into()));
                continue;
            }
            let is_found = line == format!("FOUND {turn}") && known.candidates().contains(&guess);
            let is_lost = line == "FAILED" && turn == MAX_TURNS && known.candidates() != [guess];
            has_failed = !is_found && !is_lost;
            case.expected.push(if has_failed { possible_answers(&known, guess, turn) } else { line });
            break;
        }
        if has_failed {
            // These end the game, so that the program never meets the end of its input.
            for guess in blind_guesses(&known, &guesses) {
                type_line(&mut running, &guess.to_string())?;
            }
        }
        let mut case = self.end(case, running.finish())?;
        if has_failed {
            case.got.truncate(case.expected.len());
        }
        Ok(judged(case))
    }
}

/// Guesses for all the turns that are left, spread evenly over the secrets that are still possible.
fn blind_guesses(known: &Knowledge, made: &[Code]) -> Vec<Code> {
    let (candidates, turns) = (known.candidates(), MAX_TURNS - made.len());
    candidates.iter().copied().step_by((candidates.len() / turns.max(1)).max(1)).cycle().take(turns).collect()
}

/// What a valid secret that fits the earlier hints could answer.
fn possible_answers(known: &Knowledge, guess: Code, turn: usize) -> String {
    let answer =
        |(hint, _)| if (Clue { guess, hint }).wins() { format!("FOUND {turn}") } else { hint.to_string() };
    match &Vec::from_iter(known.partition(guess).into_iter().map(answer))[..] {
        answers if answers.len() <= 4 => answers.join(" or "),
        _ => "a hint that fits the earlier ones".into(),
    }
}
