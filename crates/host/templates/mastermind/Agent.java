import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import mastermindlab.Code;
import mastermindlab.Solver;
import mastermindlab.Turn;
import reversilab.Option;

/** A Mastermind solver. To make it yours, change guess. */
public class Agent implements Solver {
    @Option(help = "Candidates to look at", low = 1, high = 2000)
    private int sample = 100;

    @Override
    public String summary() {
        return "Guesses the candidate that can get the most different hints";
    }

    @Override
    public Code guess(Turn turn) {
        // There may be millions of candidates, so look at a few that are evenly spread.
        List<Code> few = new ArrayList<>();
        int count = turn.candidates().size();
        for (int index = 0; index < count; index += (count + sample - 1) / sample) {
            few.add(turn.candidates().get(index));
        }
        return Collections.max(few, Comparator.comparingLong(code -> few.stream().map(code::score).distinct().count()));
    }
}
