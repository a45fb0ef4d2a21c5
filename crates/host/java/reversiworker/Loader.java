package reversiworker;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import mastermindlab.Solver;
import reversilab.Player;
import reversilab.Plugin;

/** Loads the author's classes afresh, so that a new player inherits no static field from the one before. */
final class Loader extends URLClassLoader {
    private final Path jar;

    Loader(Path jar) throws IOException {
        super(new URL[] {jar.toUri().toURL()}, getPlatformClassLoader());
        this.jar = jar;
    }

    /** The SDK is in the jar too, and must stay the worker's own. */
    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        boolean isSdk = name.startsWith("reversilab.") || name.startsWith("mastermindlab.");
        return isSdk ? Class.forName(name) : super.findClass(name);
    }

    /** The name of the class Agent if that is an agent, or else of the only class that is. */
    String agentClass() throws IOException, ClassNotFoundException {
        List<String> agents = new ArrayList<>();
        try (JarFile file = new JarFile(jar.toFile())) {
            for (JarEntry entry : Collections.list(file.entries())) {
                String name = entry.getName().replace('/', '.');
                if (name.endsWith(".class") && !name.contains("$") && !name.startsWith("reversiworker.")) {
                    Class<?> type = loadClass(name.substring(0, name.lastIndexOf('.')));
                    boolean isAgent = Player.class.isAssignableFrom(type) || Solver.class.isAssignableFrom(type);
                    if (isAgent && !Modifier.isAbstract(type.getModifiers())) {
                        if (type.getSimpleName().equals("Agent")) {
                            return type.getName();
                        }
                        agents.add(type.getName());
                    }
                }
            }
        }
        if (agents.size() != 1) {
            throw new Refusal(Refusal.ERROR, agents.isEmpty()
                    ? "it has no class that implements reversilab.Player or mastermindlab.Solver"
                    : "it has the agents " + String.join(" and ", agents) + "; rename the one that plays to Agent");
        }
        return agents.get(0);
    }

    Plugin create(String name) throws ReflectiveOperationException {
        try {
            Constructor<?> constructor = loadClass(name).getDeclaredConstructor();
            constructor.setAccessible(true);
            return (Plugin) constructor.newInstance();
        } catch (NoSuchMethodException error) {
            throw new Refusal(Refusal.ERROR, "the class " + name + " needs a constructor that takes nothing");
        }
    }
}
