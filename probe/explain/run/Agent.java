package explain.run;

import explain.Computes;
import explain.Launch;
import explain.Redirect;
import explain.Reflect;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Properties;
import java.util.function.BiFunction;

/** The entry of {@code -javaagent:explain-probe.jar=FILE}, which measures a run into FILE. */
public final class Agent implements ClassFileTransformer {
    private static final List<String> KNOWN_RELEASES = List.of("3.3.", "3.4.");
    private static final String COORDINATES =
        "META-INF/maven/org.apache.systemds/systemds/pom.properties";

    private final BiFunction<String, byte[], byte[]> patcher;
    private final Path file;
    private Boolean known;

    private Agent(Path file) throws IOException, ReflectiveOperationException {
        this.patcher = loadPatcher();
        this.file = file;
    }

    /** Whatever goes wrong here, a job that the user started runs. */
    public static void premain(String argument, Instrumentation instrumentation) {
        try {
            Path file = Path.of(argument == null || argument.isEmpty() ? "run.record" : argument);
            Launch.recordIn(file);
            Agent agent = new Agent(file.toAbsolutePath());
            if (Launch.isAnalyze()) {
                agent.knows(ClassLoader.getSystemClassLoader());
            }
            if (Computes.ARE_WATCHED) {
                Computes.endWithPython();
            }
            instrumentation.addTransformer(agent);
        } catch (IOException | ReflectiveOperationException | RuntimeException problem) {
            giveUp("it cannot attach to Java " + Runtime.version() + " (" + problem + ")");
        }
    }

    /** ASM lies in a folder of the jar, where it cannot clash with a copy on the class path. */
    @SuppressWarnings("unchecked")
    private static BiFunction<String, byte[], byte[]> loadPatcher()
        throws IOException, ReflectiveOperationException {
        URL jar = Agent.class.getProtectionDomain().getCodeSource().getLocation();
        ClassLoader loader = new URLClassLoader(new URL[] {jar, new URL("jar:" + jar + "!/asm/")},
            ClassLoader.getPlatformClassLoader());
        return (BiFunction<String, byte[], byte[]>) loader.loadClass("explain.run.Patcher")
            .getConstructor(boolean.class, boolean.class, boolean.class, boolean.class)
            .newInstance(Launch.isCompile(), Launch.isAnalyze(), Redirect.isOn(),
                Computes.ARE_WATCHED);
    }

    /** What explain started is of no use without the agent, and unsafe. */
    private static void giveUp(String reason) {
        if (Launch.isAnalyze()) {
            Launch.refuse("the script was not run, since the probe cannot measure it: " + reason);
        } else if (Launch.isCompile()) {
            System.err.println("probe: " + reason);
            Runtime.getRuntime().halt(1);
        }
        decline(reason);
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
            boolean wanted =
                Launch.isCompile() || (ours ? knows(loader) : Boolean.TRUE.equals(known));
            return wanted ? patcher.apply(name, bytes) : null;
        } catch (IOException | RuntimeException | LinkageError problem) {
            if (Launch.isCompile() || Redirect.isOn()) {
                giveUp("this is not SystemDS 3.3 or 3.4: " + problem.getMessage());
            }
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
                giveUp("it knows SystemDS 3.3 and 3.4, and this is " + release);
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
