package reversilab;

/** A Reversi agent. Each player is a new object of a newly loaded class, so no static field is shared. */
public interface Player extends Plugin {
    /** One of {@link Turn#legalMoves}. */
    Square choose(Turn turn) throws Exception;

    /** Called before each game. */
    default void newGame(int size, Side side, long seed) throws Exception {}

    /** The board sizes that it plays. */
    default int[] sizes() {
        return new int[] {4, 6, 8, 10, 12, 14, 16};
    }
}
