package reversiworker;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import reversilab.Move;
import reversilab.Player;
import reversilab.Position;
import reversilab.Side;
import reversilab.Square;
import reversilab.Thought;
import reversilab.Turn;

/** Answers the host's questions to a Reversi agent. */
final class ReversiSeat {
    private final Channel channel;
    private volatile Thought report;

    ReversiSeat(Channel channel) {
        this.channel = channel;
    }

    void newGame(Player player, ByteBuffer fields) throws Exception {
        player.newGame(fields.get(), Side.values()[fields.get()], fields.getLong());
        channel.send('D', reply -> {});
    }

    void choose(Player player, ByteBuffer fields) throws Exception {
        Position position = position(fields);
        Position start = position(fields);
        byte[] sides = Channel.bytes(fields);
        byte[] squares = Channel.bytes(fields);
        List<Move> history = new ArrayList<>();
        for (int index = 0; index < sides.length; index++) {
            Square square = new Square(squares[index] >> 4 & 15, squares[index] & 15);
            history.add(new Move(Side.values()[sides[index]], square));
        }
        long seed = fields.getLong();
        boolean isTimed = fields.getInt() != 0;
        // The limit and the increment come first, and the budget follows from them.
        Duration budget = Duration.ofNanos(fields.position(fields.position() + 16).getLong());
        boolean isObserved = fields.get() != 0;
        report = null;
        Square move = player.choose(new Turn(position, seed, start, history, isTimed ? budget : null, thought -> {
            report = thought;
            if (isObserved) {
                channel.send('R', reply -> put(reply, thought, thought.line()));
            }
        }));
        if (move == null || (move.row() | move.column()) >>> 4 != 0) {
            throw new Refusal(Refusal.ILLEGAL_MOVE, "choose returned " + move + "; return one of turn.legalMoves()");
        }
        Thought last = report;
        channel.send('M', reply -> {
            reply.put(index(move)).put(Channel.flag(last != null));
            if (last != null) {
                put(reply, last, last.line().isEmpty() ? List.of(move) : last.line());
            }
        });
    }

    /** Each side's discs come as 16 rows of 16 bits. */
    private static Position position(ByteBuffer fields) {
        int size = fields.get();
        char[] board = "-".repeat(size * size + 1).toCharArray();
        board[size * size] = fields.get() == 0 ? 'X' : 'O';
        for (int row = 0; row < 32; row++) {
            for (int bits = fields.getChar(); bits != 0; bits &= bits - 1) {
                board[row % 16 * size + Integer.numberOfTrailingZeros(bits)] = row < 16 ? 'X' : 'O';
            }
        }
        return Position.parse(new String(board));
    }

    private static void put(ByteBuffer reply, Thought thought, List<Square> line) {
        Double score = thought.score();
        Integer depth = thought.depth();
        Long nodes = thought.nodes();
        reply.putInt((score == null ? 0 : 1) | (depth == null ? 0 : 2) | (nodes == null ? 0 : 4)
                | (thought.exact() ? 8 : 0));
        reply.putDouble(score == null ? 0 : score).putLong(nodes == null ? 0 : nodes);
        reply.putInt(depth == null ? 0 : depth).putInt(line.size());
        line.forEach(square -> reply.put(index(square)));
    }

    private static byte index(Square square) {
        return (byte) (16 * square.row() + square.column());
    }
}
