package reversilab;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** The discs and the side to move. It never changes, and can be a key of a map. */
public final class Position {
    /** The letter of each side in a board string. */
    private static final String LETTERS = "XO";
    private static final byte EMPTY = '-';

    private final int size;
    /** The letters, row by row, in a frame of zeros that ends every run of discs. */
    private final byte[] cells;
    private final Side toMove;

    private Position(int size, byte[] cells, Side toMove) {
        this.size = size;
        this.cells = cells;
        this.toMove = toMove;
    }

    /** The standard start. */
    public static Position start(int size) {
        String before = "-".repeat(Math.max(0, (size + 1) * (size / 2 - 1)));
        return parse(before + "OX" + "-".repeat(Math.max(0, size - 2)) + "XO" + before + " X");
    }

    /** Reads a board string: X, O or - for each cell, row by row, and then X or O for the side to move. */
    public static Position parse(String board) {
        char[] text = board.replace(" ", "").strip().toCharArray();
        int size = (int) Math.sqrt(text.length);
        boolean isValid = size % 2 == 0 && size >= 4 && size <= 16 && text.length == size * size + 1;
        byte[] cells = new byte[(size + 2) * (size + 2)];
        for (int index = 0; isValid && index < size * size; index++) {
            isValid = text[index] == EMPTY || LETTERS.indexOf(text[index]) >= 0;
            cells[(index / size + 1) * (size + 2) + index % size + 1] = (byte) text[index];
        }
        if (!isValid || LETTERS.indexOf(text[size * size]) < 0) {
            throw new IllegalArgumentException(board + " is not a board string of size 4, 6, 8, 10, 12, 14 or 16");
        }
        return new Position(size, cells, Side.values()[LETTERS.indexOf(text[size * size])]);
    }

    /** The number of rows, and of columns. */
    public int size() {
        return size;
    }

    public Side toMove() {
        return toMove;
    }

    /** Whose disc is on a square: null if it is empty or off the board. */
    public Side at(int row, int column) {
        byte letter = cells[cell(row, column)];
        return letter == letter(Side.BLACK) ? Side.BLACK : letter == letter(Side.WHITE) ? Side.WHITE : null;
    }

    /** The number of discs that a side has. */
    public int count(Side side) {
        return count(letter(side));
    }

    /** A side's discs less its opponent's. */
    public int margin(Side side) {
        return count(side) - count(side.opponent());
    }

    /** The number of empty squares. */
    public int empties() {
        return count(EMPTY);
    }

    /** Where the side to move may play, in row-major order: nowhere if it must pass or the game is over. */
    public List<Square> legalMoves() {
        List<Square> moves = new ArrayList<>();
        int[] steps = steps();
        for (int cell = 0; cell < cells.length; cell++) {
            for (int direction = 0; cells[cell] == EMPTY && direction < steps.length; direction++) {
                if (run(cell, steps[direction]) > 0) {
                    moves.add(square(cell));
                    break;
                }
            }
        }
        return moves;
    }

    /** The number of legal moves. */
    public int mobility() {
        return legalMoves().size();
    }

    /** The discs that a move would flip, in row-major order: none if it is not legal. */
    public List<Square> flips(Square move) {
        List<Square> flips = flipsInAnyOrder(move);
        flips.sort(Comparator.comparingInt(Square::row).thenComparingInt(Square::column));
        return flips;
    }

    /** The position after a legal move, with the opponent to move even if it must pass. */
    public Position after(Square move) {
        List<Square> changed = flipsInAnyOrder(move);
        if (changed.isEmpty()) {
            throw new IllegalArgumentException(move + " is not a legal move in " + this);
        }
        changed.add(move);
        byte[] next = cells.clone();
        for (Square square : changed) {
            next[cell(square.row(), square.column())] = letter(toMove);
        }
        return new Position(size, next, toMove.opponent());
    }

    /** The same discs with the other side to move. */
    public Position pass() {
        return new Position(size, cells, toMove.opponent());
    }

    /** Whether neither side can move. */
    public boolean isOver() {
        return mobility() == 0 && pass().mobility() == 0;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Position that && toMove == that.toMove && Arrays.equals(cells, that.cells);
    }

    @Override
    public int hashCode() {
        return 2 * Arrays.hashCode(cells) + toMove.ordinal();
    }

    /** Its board string. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (byte letter : cells) {
            if (letter != 0) {
                text.append((char) letter);
            }
        }
        return text.append(' ').append((char) letter(toMove)).toString();
    }

    private List<Square> flipsInAnyOrder(Square move) {
        List<Square> flips = new ArrayList<>();
        int cell = cell(move.row(), move.column());
        if (cells[cell] == EMPTY) {
            for (int step : steps()) {
                for (int distance = run(cell, step); distance > 0; distance--) {
                    flips.add(square(cell + distance * step));
                }
            }
        }
        return flips;
    }

    /** How many discs a move on a cell flips in one direction. */
    private int run(int cell, int step) {
        byte other = letter(toMove.opponent());
        int length = 0;
        while (cells[cell + (length + 1) * step] == other) {
            length++;
        }
        return cells[cell + (length + 1) * step] == letter(toMove) ? length : 0;
    }

    /** From a cell to each of its eight neighbours. */
    private int[] steps() {
        int row = size + 2;
        return new int[] {-row - 1, -row, -row + 1, -1, 1, row - 1, row, row + 1};
    }

    /** A square off the board gets a cell of the frame. */
    private int cell(int row, int column) {
        boolean isOnBoard = row >= 0 && row < size && column >= 0 && column < size;
        return isOnBoard ? (row + 1) * (size + 2) + column + 1 : 0;
    }

    private Square square(int cell) {
        return new Square(cell / (size + 2) - 1, cell % (size + 2) - 1);
    }

    private int count(byte letter) {
        int count = 0;
        for (byte cell : cells) {
            count += cell == letter ? 1 : 0;
        }
        return count;
    }

    private static byte letter(Side side) {
        return (byte) LETTERS.charAt(side.ordinal());
    }
}
