package explain;

import static explain.Reflect.call;

import java.util.Arrays;
import java.util.Map;

/** What SystemDS's compiler looked at last, for failures that name no place. The agent calls it. */
public final class Trail {
    /** Some expressions and operations have no line, so a few are kept. A power of two. */
    private static final Object[] SEEN = new Object[16];

    private static int next;
    private static Object parfor;
    private static Map<String, String> arguments = Map.of();

    private Trail() {
    }

    @SuppressWarnings("unchecked")
    public static void parse(Object parser, Object name, Object text, Object values) {
        Arrays.fill(SEEN, null);
        arguments = values == null ? Map.of() : (Map<String, String>) values;
    }

    public static void see(Object node) {
        SEEN[next++ & SEEN.length - 1] = node;
    }

    public static void checkLoop(Object block) {
        parfor = block;
    }

    /** The parser gives the call in "[a, b] = f()" no place, so no message about it has one. */
    public static void placeCall(Object validator, Object targets, Object source, Object context) {
        if (Reflect.number(source, "getBeginLine") <= 0) {
            call(source, "setCtxValuesAndFilename", context, Reflect.get(validator, "currentFile"));
        }
    }

    static Map<String, String> arguments() {
        return arguments;
    }

    /** The range of the parfor whose iterations were last checked for dependencies. */
    static Object lastParfor() {
        return call(Reflect.<Object>call(parfor, "getStatement", 0), "getIterablePredicate");
    }

    /** A statement, expression or hop with a line, or null. */
    static Object last() {
        for (int back = 1; back <= SEEN.length; back++) {
            Object node = SEEN[next - back & SEEN.length - 1];
            if (node != null && Reflect.number(node, "getBeginLine") > 0) {
                return node;
            }
        }
        return null;
    }
}
