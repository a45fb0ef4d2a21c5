package reversilab;

/** A square, by row and column from 0 at the top left. */
public record Square(int row, int column) {
    @Override
    public String toString() {
        return "r" + row + "c" + column;
    }
}
