package mastermindlab;

import java.util.Arrays;

/** A secret or a guess: its digits (0 to 9) or colours (1 to 10), from left to right. */
public final class Code {
    private static final int SYMBOLS = 11;
    private final int[] symbols;

    public Code(int... symbols) {
        boolean isValid = symbols.length >= 1 && symbols.length <= 9;
        for (int symbol : symbols) {
            isValid &= symbol >= 0 && symbol < SYMBOLS;
        }
        if (!isValid) {
            throw new IllegalArgumentException(Arrays.toString(symbols) + " is not 1 to 9 digits or colours");
        }
        this.symbols = symbols.clone();
    }

    public int length() {
        return symbols.length;
    }

    /** The symbol at a place, from 0. */
    public int get(int place) {
        return symbols[place];
    }

    /** The hint that this secret gives for a guess. Swapping the two never changes it. */
    public Hint score(Code guess) {
        int[] unmatched = new int[SYMBOLS];
        for (int symbol : symbols) {
            unmatched[symbol]++;
        }
        int exact = 0;
        int common = 0;
        for (int place = 0; place < symbols.length; place++) {
            exact += symbols[place] == guess.symbols[place] ? 1 : 0;
            common += unmatched[guess.symbols[place]]-- > 0 ? 1 : 0;
        }
        return new Hint(exact, common - exact);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Code that && Arrays.equals(symbols, that.symbols);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(symbols);
    }

    @Override
    public String toString() {
        return Arrays.toString(symbols);
    }
}
