package reversiworker;

import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import mastermindlab.Code;
import mastermindlab.Hint;
import mastermindlab.Solver;
import mastermindlab.Turn;
import reversilab.Rng;

/** Answers the host's questions to a Mastermind solver. */
final class MastermindSeat {
    private static final int PAGE_LENGTH = 1024;

    private final Channel channel;
    private final Map<Turn.Rules, Codes> allCodes = new HashMap<>();

    MastermindSeat(Channel channel) {
        this.channel = channel;
    }

    void guess(Solver solver, ByteBuffer fields) throws Exception {
        int length = fields.get();
        int symbols = fields.get();
        // Colours, which may repeat, count from 1, and digits from 0.
        int lowest = fields.get();
        Turn.Rules rules = new Turn.Rules(length, lowest, lowest + symbols - 1, lowest == 1, fields.get() != 0);
        fields.getLong();
        List<Turn.Clue> clues = new ArrayList<>();
        for (int count = fields.getInt(); count > 0; count--) {
            byte[] guess = Channel.bytes(fields);
            clues.add(new Turn.Clue(code(guess, 0, guess.length), new Hint(fields.get(), fields.get())));
        }
        Rng rng = new Rng(fields.getLong());
        Codes candidates = new Codes(length, fields.getInt(), true);
        allCodes.putIfAbsent(rules, new Codes(length, fields.getInt(), false));
        Code guess = solver.guess(new Turn(rules, clues, candidates, allCodes.get(rules), rng));
        candidates.isOutdated = true;
        if (guess == null) {
            throw new Refusal(Refusal.ILLEGAL_MOVE, "guess returned null; return a code, such as a candidate");
        }
        channel.send('G', reply -> {
            reply.putInt(guess.length());
            for (int place = 0; place < guess.length(); place++) {
                reply.put((byte) guess.get(place));
            }
        });
    }

    private static Code code(byte[] bytes, int first, int length) {
        int[] symbols = new int[length];
        for (int place = 0; place < length; place++) {
            symbols[place] = bytes[first + place];
        }
        return new Code(symbols);
    }

    /** One of the host's lists of codes. It may have millions, so a page is fetched only when it is read. */
    private final class Codes extends AbstractList<Code> implements RandomAccess {
        private final int length;
        private final int count;
        private final boolean isOfCandidates;
        private final byte[][] pages;
        private volatile boolean isOutdated;

        Codes(int length, int count, boolean isOfCandidates) {
            this.length = length;
            this.count = count;
            this.isOfCandidates = isOfCandidates;
            pages = new byte[count / PAGE_LENGTH + 1][];
        }

        @Override
        public int size() {
            return count;
        }

        @Override
        public Code get(int index) {
            // A page begins with its frame's tag.
            return code(page(Objects.checkIndex(index, count) / PAGE_LENGTH), 1 + index % PAGE_LENGTH * length, length);
        }

        private byte[] page(int number) {
            synchronized (channel) {
                if (pages[number] == null) {
                    if (isOutdated) {
                        throw new IllegalStateException("these candidates are of an earlier turn; keep a copy instead");
                    }
                    channel.send('P', reply -> reply.put(Channel.flag(isOfCandidates)).putInt(number));
                    pages[number] = channel.receive().array();
                }
                return pages[number];
            }
        }
    }
}
