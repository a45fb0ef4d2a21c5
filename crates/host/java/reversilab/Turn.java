package reversilab;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;

/** What an agent knows when it must move. */
public final class Turn {
    private final long began = System.nanoTime();
    private final Position position;
    private final Position start;
    private final List<Move> history;
    private final Duration budget;
    private final Consumer<Thought> listener;
    private final Rng rng;

    /** A turn to test an agent with. */
    public Turn(Position position, long seed) {
        this(position, seed, position, List.of(), null, thought -> {});
    }

    public Turn(
            Position position, long seed, Position start, List<Move> history, Duration budget,
            Consumer<Thought> listener) {
        this.position = position;
        this.start = start;
        this.history = history;
        this.budget = budget;
        this.listener = listener;
        rng = Rng.derived(seed, position.empties());
    }

    public Position position() {
        return position;
    }

    /** In a game there is always at least one: the referee passes for a side that has none. */
    public List<Square> legalMoves() {
        return position.legalMoves();
    }

    /** The position that the game began in. */
    public Position start() {
        return start;
    }

    /** The moves that led from {@link #start} to the position. */
    public List<Move> history() {
        return history;
    }

    /** This move's random numbers. They follow from the game's seed and the number of empty squares. */
    public Rng rng() {
        return rng;
    }

    /** The time to spend on this move, if time is limited. */
    public Optional<Duration> budget() {
        return Optional.ofNullable(budget);
    }

    /** Whether the budget is spent. */
    public boolean shouldStop() {
        return budget != null && System.nanoTime() - began >= budget.toNanos();
    }

    /** The legal move with the greatest key. A tie is broken at random, as a built-in agent would break it. */
    public Square bestBy(ToDoubleFunction<Square> key) {
        List<Square> best = new ArrayList<>();
        double greatest = 0;
        for (Square move : legalMoves()) {
            double value = key.applyAsDouble(move);
            if (best.isEmpty() || value > greatest) {
                best.clear();
                greatest = value;
                best.add(move);
            } else if (value == greatest) {
                best.add(move);
            }
        }
        return best.get(rng.below(best.size()));
    }

    /** Tells onlookers what the search has found, as after each depth. The last report is kept with the move. */
    public void report(double score, int depth, long nodes) {
        report(new Thought(score, depth, nodes, false, List.of()));
    }

    /** The same, with all that a report can hold. */
    public void report(Thought thought) {
        listener.accept(thought);
    }
}
