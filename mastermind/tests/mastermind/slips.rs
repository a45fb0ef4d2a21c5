use reversi_mastermind::{Clue, Hint, Knowledge, Solver, Strategy, likely_slips, play};

use crate::{classic, numbers};

fn clues(rows: &[(&str, u8, u8)]) -> Vec<Clue> {
    let clue = |&(guess, exact, misplaced): &(&str, u8, u8)| Clue {
        guess: classic(4, 6).parse(guess).unwrap(),
        hint: Hint::new(exact, misplaced),
    };
    rows.iter().map(clue).collect()
}

#[test]
fn the_one_hint_that_disagrees_with_the_rest_is_named() {
    let clues = clues(&[("1111", 0, 0), ("2222", 0, 0), ("1122", 1, 0), ("2211", 0, 0), ("1212", 0, 0)]);
    assert!(clues.iter().try_fold(Knowledge::new(classic(4, 6)), |known, &clue| known.after(clue)).is_none());
    let slips = likely_slips(classic(4, 6), &clues);
    assert_eq!(slips.len(), 1);
    assert_eq!((slips[0].index, slips[0].correction, slips[0].chance), (2, Hint::new(0, 0), 1.0));
}

#[test]
fn two_wrong_hints_leave_no_single_suspect() {
    assert_eq!(likely_slips(classic(4, 6), &clues(&[("1111", 0, 1), ("2222", 0, 1)])), []);
}

#[test]
fn a_small_slip_in_a_real_game_is_usually_ranked_first() {
    let start = Knowledge::new(numbers(4));
    let (mut contradictions, mut ranked_first) = (0, 0);
    for (game, secret) in start.rules().random_codes(1).take(100).enumerate() {
        let turns = play(&Solver::new(Strategy::Knuth), &start, secret).unwrap();
        let mut clues: Vec<_> =
            turns.iter().map(|turn| Clue { guess: turn.guess, hint: turn.hint }).collect();
        clues.pop();
        let index = game % clues.len();
        clues[index].hint.misplaced ^= 1;
        if start.codes().iter().all(|&code| clues.iter().any(|clue| !clue.fits(code))) {
            let slips = likely_slips(start.rules(), &clues);
            assert!(slips.iter().any(|slip| slip.index == index));
            contradictions += 1;
            ranked_first += usize::from(slips[0].index == index);
        }
    }
    assert!(contradictions > 30 && 2 * ranked_first > contradictions, "{ranked_first} of {contradictions}");
}
