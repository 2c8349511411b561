package explain.run;

import explain.Reflect;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Properties;

/** The entry of {@code -javaagent:explain-probe.jar=FILE}, which measures a run into FILE. */
public final class Agent implements ClassFileTransformer {
    private static final List<String> KNOWN_RELEASES = List.of("3.3.", "3.4.");
    private static final String COORDINATES =
        "META-INF/maven/org.apache.systemds/systemds/pom.properties";

    private final Patcher patcher;
    private final Path file;
    private Boolean known;

    private Agent(Patcher patcher, Path file) {
        this.patcher = patcher;
        this.file = file;
    }

    /** Whatever goes wrong here, the job runs. */
    public static void premain(String argument, Instrumentation instrumentation) {
        try {
            Path file = Path.of(argument == null || argument.isEmpty() ? "run.record" : argument);
            instrumentation.addTransformer(
                new Agent(new Patcher(instrumentation), file.toAbsolutePath()));
        } catch (ReflectiveOperationException | RuntimeException problem) {
            decline("it cannot attach to Java " + Runtime.version() + " (" + problem + ")");
        }
    }

    static void decline(String reason) {
        System.err.println("explain: the probe does not measure this run: " + reason);
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined,
                            ProtectionDomain domain, byte[] bytes) {
        if (name == null || loader == null || !name.startsWith("org/apache/")) {
            return null;
        }
        boolean ours = name.startsWith("org/apache/sysds/") || name.startsWith("org/apache/sysml/");
        try {
            boolean wanted = ours ? knows(loader) : Boolean.TRUE.equals(known);
            return wanted ? patcher.patch(name, bytes) : null;
        } catch (IOException | ReflectiveOperationException | RuntimeException problem) {
            Hooks.abandon(problem);
            return null;
        }
    }

    private synchronized boolean knows(ClassLoader loader) throws IOException {
        if (known == null) {
            known = false;
            String release = release(loader);
            if (KNOWN_RELEASES.stream().anyMatch(release::startsWith)) {
                Reflect.useLoader(loader);
                Hooks.record(new Recorder(file));
                known = true;
            } else {
                decline("it knows SystemDS 3.3 and 3.4, and this is " + release);
            }
        }
        return known;
    }

    private static String release(ClassLoader loader) throws IOException {
        Properties properties = new Properties();
        try (InputStream stream = loader.getResourceAsStream(COORDINATES)) {
            if (stream != null) {
                properties.load(stream);
            }
        }
        return properties.getProperty("version", "another release");
    }
}
