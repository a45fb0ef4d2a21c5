package mastermindlab;

import java.util.List;
import reversilab.Rng;

/**
 * What a solver knows when it must guess. Its two lists of codes are fetched as far as they are read.
 *
 * @param clues the guesses so far with their hints, oldest first
 * @param candidates the codes that fit every clue, lowest first; there is at least one
 * @param codes every valid code, lowest first
 * @param rng this turn's random numbers, which follow from the run's seed and the clues
 */
public record Turn(Rules rules, List<Clue> clues, List<Code> candidates, List<Code> codes, Rng rng) {
    /** Which codes are valid. Symbols run from {@code lowest} to {@code highest}. */
    public record Rules(int length, int lowest, int highest, boolean allowsRepeats, boolean forbidsLeadingZero) {}

    /** A guess with the hint that it got. */
    public record Clue(Code guess, Hint hint) {}
}
