package explain;

import static explain.Reflect.call;
import static explain.Reflect.create;
import static explain.Reflect.type;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Sends what a trial run writes into a private folder, and gives it samples of its inputs. The
 * other end is src/session/runner.c.
 */
public final class Redirect {
    private static final String OUTPUTS = System.getProperty("explain.outputs");
    private static final String SAMPLE = "explain.sample.";
    private static final int LONGEST_NAME = 100;
    private static final Set<String> WRITTEN = ConcurrentHashMap.newKeySet();

    private Redirect() {
    }

    public static boolean isOn() {
        return OUTPUTS != null;
    }

    /** One name in the folder, the same in every run, whatever file system the path is on. */
    public static String output(String path) {
        WRITTEN.add(path);
        String name = path.substring(Math.max(0, path.length() - LONGEST_NAME));
        return OUTPUTS + "/"
            + UUID.nameUUIDFromBytes(path.getBytes(StandardCharsets.UTF_8)) + "-"
            + name.replaceAll("[^A-Za-z0-9.]", "_");
    }

    /** A script may read back what it wrote. */
    public static String input(String path) {
        return WRITTEN.contains(path) ? output(path) : path;
    }

    /** Before SystemDS looks for the metadata of a read(). */
    public static void read(Object data, Object variables, Object constants) {
        if (!call(data, "getOpCode").toString().equals("READ")) {
            return;
        }
        Map<String, Object> parameters = call(data, "getVarParams");
        parameters.values()
            .forEach(value -> call(value, "validateExpression", variables, constants, true));
        call(data, "performConstantPropagationReadWrite", constants);
        String path = call(data, "getInputFileName", constants, true);
        for (int at = 0; path != null && System.getProperty(SAMPLE + at) != null; at++) {
            if (path.equals(System.getProperty(SAMPLE + at))) {
                parameters.put("iofilename", create(type("parser.StringIdentifier"),
                    System.getProperty(SAMPLE + at + ".file"), data));
                parameters.replace("rows", create(type("parser.IntIdentifier"),
                    Long.getLong(SAMPLE + at + ".rows"), data));
                parameters.remove("nnz");
            }
        }
    }
}
