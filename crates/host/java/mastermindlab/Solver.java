package mastermindlab;

import reversilab.Plugin;

/** A Mastermind solver. It may have fields marked {@link reversilab.Option}. */
public interface Solver extends Plugin {
    /** A valid code, which need not be a candidate. */
    Code guess(Turn turn) throws Exception;
}
