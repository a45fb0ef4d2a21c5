package mastermindlab;

/** The answer to a guess: symbols in the right place, and symbols of the secret in a wrong place. */
public record Hint(int exact, int misplaced) {}
