package reversiworker;

import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import mastermindlab.Solver;
import reversilab.Player;
import reversilab.Plugin;

/** Runs one Java agent for the host. The arguments are its jar and its name. */
public final class Worker {
    /** The host keeps the last 20 lines that are printed, and the top of a stack trace must be among them. */
    private static final int KEPT_FRAMES = 8;

    private final Channel channel = new Channel();
    private final Path jar;
    private Loader loader;
    private String agentClass;
    private Plugin agent;
    private boolean isFresh = true;

    private Worker(Path jar) {
        this.jar = jar;
    }

    public static void main(String[] arguments) {
        // A sandbox has a temporary folder of its own.
        if (System.getenv("TMPDIR") != null) {
            System.setProperty("java.io.tmpdir", System.getenv("TMPDIR"));
        }
        Worker worker = new Worker(Path.of(arguments[0]));
        try {
            worker.serve(arguments[1]);
        } catch (Throwable error) {
            // Whatever has filled the memory goes with the agent.
            worker.agent = null;
            worker.loader = null;
            worker.fail(error);
        }
        // The agent's own threads must not keep the process alive.
        System.exit(0);
    }

    private void serve(String name) throws Exception {
        loader = new Loader(jar);
        agentClass = loader.agentClass();
        agent = loader.create(agentClass);
        describe(name);
        ReversiSeat reversi = new ReversiSeat(channel);
        MastermindSeat mastermind = new MastermindSeat(channel);
        for (ByteBuffer fields = channel.receive(); fields.hasRemaining(); fields = channel.receive()) {
            switch (fields.get()) {
                case 'c' -> create(fields);
                case 'n' -> reversi.newGame((Player) agent, fields);
                case 'm' -> reversi.choose((Player) agent, fields);
                default -> mastermind.guess((Solver) agent, fields);
            }
        }
    }

    private void describe(String name) {
        Map<String, Setting> settings = Setting.of(agent.getClass());
        int[] sizes = agent instanceof Player player ? player.sizes() : new int[] {8};
        if (sizes.length == 0 || Arrays.stream(sizes).anyMatch(size -> size < 4 || size > 16 || size % 2 == 1)) {
            throw new Refusal(Refusal.ERROR,
                    "sizes() gives " + Arrays.toString(sizes) + "; choose from 4, 6, 8, 10, 12, 14 and 16");
        }
        String summary = agent.summary();
        channel.send('A', reply -> {
            Channel.putTexts(reply.putInt(1).put(Channel.flag(!(agent instanceof Player))), name, summary);
            reply.putInt(Arrays.stream(sizes).distinct().map(size -> 1 << size).sum()).putInt(settings.size());
            settings.values().forEach(setting -> setting.declare(reply, agent));
        });
    }

    /** Makes a new player, which remembers nothing of the one before. */
    private void create(ByteBuffer fields) throws Exception {
        if (!isFresh) {
            agent = null;
            loader.close();
            loader = new Loader(jar);
            agent = loader.create(agentClass);
        }
        isFresh = false;
        Map<String, Setting> settings = Setting.of(agent.getClass());
        Channel.text(fields);
        for (int count = fields.getInt(); count > 0; count--) {
            settings.get(Channel.text(fields)).set(agent, Channel.text(fields));
        }
        agent.prepare();
        channel.send('D', reply -> {});
    }

    /** Prints the agent's own part of the stack trace, and tells the host. */
    private void fail(Throwable thrown) {
        boolean isWrapped = thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError;
        Throwable error = isWrapped && thrown.getCause() != null ? thrown.getCause() : thrown;
        if (error instanceof Refusal refusal) {
            channel.send('F', reply -> Channel.putTexts(reply.put(refusal.kind), refusal.getMessage()));
            return;
        }
        Throwable cause = error;
        for (int depth = 0; depth < 2 && cause != null; depth++, cause = cause.getCause()) {
            System.err.println(depth == 0 ? cause : "Caused by: " + cause);
            Arrays.stream(cause.getStackTrace())
                    .takeWhile(frame -> !frame.getClassName().startsWith("reversiworker."))
                    .limit(KEPT_FRAMES)
                    .forEach(frame -> System.err.println("    at " + frame));
        }
        channel.send('F', reply -> Channel.putTexts(reply.put(Refusal.CRASH), "it threw %.1000s".formatted(error)));
    }
}
