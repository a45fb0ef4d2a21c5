package reversilab;

import java.util.random.RandomGenerator;

/** SplitMix64, the generator that agents in every language get. */
public final class Rng implements RandomGenerator {
    private static final long GAMMA = 0x9E3779B97F4A7C15L;
    private long state;

    public Rng(long seed) {
        state = seed;
    }

    /** One of the many generators that a seed stands for. */
    static Rng derived(long seed, int stream) {
        return new Rng(mix(mix(seed) + (stream + 1) * GAMMA));
    }

    @Override
    public long nextLong() {
        state += GAMMA;
        return mix(state);
    }

    /** A number from 0 to {@code bound - 1}. */
    public int below(int bound) {
        long bits = nextLong();
        // The high half of the product, with the bits read as having no sign.
        return (int) (Math.multiplyHigh(bits, bound) + (bits < 0 ? bound : 0));
    }

    private static long mix(long bits) {
        bits = (bits ^ bits >>> 30) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ bits >>> 27) * 0x94D049BB133111EBL;
        return bits ^ bits >>> 31;
    }
}
