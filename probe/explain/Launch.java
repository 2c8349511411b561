package explain;

import static explain.Entries.word;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * What explain asks of a JVM that it starts, in system properties. With the hooks here, a run of
 * analyze takes a script as compile does. A JVM that the user starts is left as it is.
 */
public final class Launch {
    private static final String COMMAND = System.getProperty("explain.command", "");
    private static final String ARGUMENT = "explain.argument.";
    private static final String SETTING = "explain.setting.";

    private static Path record;

    private Launch() {
    }

    public static boolean isCompile() {
        return COMMAND.equals("compile");
    }

    public static boolean isAnalyze() {
        return COMMAND.equals("analyze");
    }

    public static void recordIn(Path file) {
        record = file;
    }

    /** Ends the JVM before the script has any effect, with the reason in place of a record. */
    public static void refuse(String reason) {
        Entries records = new Entries()
                .add("file", word("script"), System.getProperty("explain.script"))
                .add("mistake", 0, 0, reason);
        try {
            Files.writeString(record, PlanText.TITLE + records + "end\n");
        } catch (IOException problem) {
            System.err.println("explain: " + reason);
        }
        Runtime.getRuntime().halt(1);
    }

    /** Before SystemDS reads its configuration, of which it would only say that it is wrong. */
    public static void configure(Object path) {
        try {
            Settings.configure((String) path);
        } catch (Mistake unusable) {
            refuse(unusable.getMessage());
        }
    }

    /** Before SystemDS draws its conclusions from a configuration. */
    public static void override(Object config) {
        for (String key : System.getProperties().stringPropertyNames()) {
            if (key.startsWith(SETTING)) {
                Reflect.call(config, "setTextValue", key.substring(SETTING.length()),
                        System.getProperty(key));
            }
        }
    }

    /** SystemDS's command line takes either names or positions, and no value with a "=". */
    @SuppressWarnings("unchecked")
    public static void parse(Object parser, Object name, Object text, Object values) {
        for (String key : System.getProperties().stringPropertyNames()) {
            if (key.startsWith(ARGUMENT)) {
                ((Map<String, String>) values).put("$" + key.substring(ARGUMENT.length()),
                        System.getProperty(key));
            }
        }
        new Sources(System.getProperty("explain.script"), (String) text).serveParser(false);
        if (Long.getLong("explain.executors") != null) {
            Settings.stateCluster(Long.getLong("explain.executors"),
                    Long.getLong("explain.executor-memory"),
                    Long.getLong("explain.executor-cores"));
        }
    }
}
