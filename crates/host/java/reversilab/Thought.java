package reversilab;

import java.util.List;

/**
 * What a search has found. A number that is not known is null.
 *
 * @param score for the mover, in discs if possible
 * @param exact whether the score is proven
 * @param line the moves that it expects, its own first
 */
public record Thought(Double score, Integer depth, Long nodes, boolean exact, List<Square> line) {
    public Thought {
        line = List.copyOf(line);
    }
}
