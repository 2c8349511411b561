package explain;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The scripts of a JVM that python/explain_plan started. It ends each script that it wants measured
 * with a comment that numbers it. Their plans are not printed, since a program may have thousands.
 */
public final class Computes {
    public static final boolean ARE_WATCHED =
        "python".equals(System.getProperty("explain.command"));

    private static final Pattern TAG = Pattern.compile("\n# compute (\\d+)\n$");
    private static final long PAUSE_MILLIS = 200;
    private static final ThreadLocal<String> PARSED = new ThreadLocal<>();
    /** By syntax tree: Py4J may compile a script in one thread and run it in another. */
    private static final Map<Object, String> TEXTS =
        Collections.synchronizedMap(new WeakHashMap<>());

    private final Sources sources;
    private final Entries entries = new Entries();

    public Computes(Sources sources, String text) {
        this.sources = sources;
        Matcher tag = TAG.matcher(text);
        entries.add("compute", tag.find() ? Long.parseLong(tag.group(1)) : 0);
    }

    /** The API leaves its JVM running if Python is killed, or forgets to close it. */
    public static void endWithPython() {
        ProcessHandle python = ProcessHandle.current().parent().orElseThrow();
        Thread watcher = new Thread(() -> {
            while (python.equals(ProcessHandle.current().parent().orElse(null))) {
                java.util.concurrent.locks.LockSupport.parkNanos(PAUSE_MILLIS * 1_000_000);
            }
            Runtime.getRuntime().halt(1);
        }, "explain-python");
        watcher.setDaemon(true);
        watcher.start();
    }

    public static void parse(Object parser, Object name, Object text) {
        Origins.forget();
        PARSED.set((String) text);
    }

    public static void rewrite(Object translator, Object syntax) {
        if (PARSED.get() != null && TAG.matcher(PARSED.get()).find()) {
            TEXTS.put(syntax, PARSED.get());
        }
        PARSED.remove();
    }

    /** Its name and its text; null for a program that is not to be measured. */
    public static String[] scriptOf(Object program) {
        String text = TEXTS.get(Reflect.<Object>call(program, "getDMLProg"));
        return text == null ? null : new String[] {null, text};
    }

    /** Numbers the statements of an instruction with that last column. */
    public void declare(int lastColumn) {
        Origin origin = Origin.numbered(lastColumn);
        if (origin != null) {
            sources.statements().number(origin.statement, entries);
            origin.assigns.keySet().forEach(own -> sources.statements().number(own, entries));
        }
    }

    /** What the measurements refer to: files, without their lines, and statements. */
    public String outline() {
        return PlanText.section(sources, entries.toString()).lines()
            .filter(line -> !line.startsWith("line ")).collect(Collectors.joining("\n", "", "\n"));
    }
}
