package reversilab;

/** Black moves first, and is alg1 in results.txt. */
public enum Side {
    BLACK,
    WHITE;

    public Side opponent() {
        return this == BLACK ? WHITE : BLACK;
    }
}
