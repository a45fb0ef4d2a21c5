import reversilab.Option;
import reversilab.Player;
import reversilab.Position;
import reversilab.Side;
import reversilab.Square;
import reversilab.Turn;

/** A Reversi agent that looks a few moves ahead. To make it yours, start with evaluate. */
public class Agent implements Player {
    private static final int CORNER = 25;
    private static final int WIN = 10_000;

    @Option(help = "Moves to look ahead", low = 1, high = 8)
    private int depth = 2;

    @Override
    public String summary() {
        return "Looks ahead for corners and mobility";
    }

    @Override
    public Square choose(Turn turn) {
        return turn.bestBy(move -> -search(turn.position().after(move), depth - 1));
    }

    /** The value of a position for the side to move, if both sides play their best for so many moves. */
    private static int search(Position position, int depth) {
        if (position.isOver()) {
            return WIN * position.margin(position.toMove());
        }
        if (depth == 0) {
            return evaluate(position);
        }
        if (position.mobility() == 0) {
            return -search(position.pass(), depth);
        }
        int best = Integer.MIN_VALUE;
        for (Square move : position.legalMoves()) {
            best = Math.max(best, -search(position.after(move), depth - 1));
        }
        return best;
    }

    /** A guess at its value for the side to move: corners, which never flip, and moves to choose from. */
    private static int evaluate(Position position) {
        Side own = position.toMove();
        int mobility = position.mobility() - position.pass().mobility();
        return CORNER * (corners(position, own) - corners(position, own.opponent())) + mobility;
    }

    private static int corners(Position position, Side side) {
        int[] ends = {0, position.size() - 1};
        int count = 0;
        for (int row : ends) {
            for (int column : ends) {
                count += position.at(row, column) == side ? 1 : 0;
            }
        }
        return count;
    }
}
