package explain;

import static explain.Entries.word;
import static explain.Reflect.call;
import static explain.Reflect.is;
import static explain.Reflect.list;
import static explain.Reflect.number;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The hops of one block or predicate, and the hop behind each of its instructions. */
final class HopText {
    private final Sources sources;
    private final Entries out;
    private final List<Object> roots;
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    // An instruction knows no hop, but names the result of its lop, and a hop knows its lops.
    private final Map<String, Object> byResult = new HashMap<>();
    private final Map<String, Object> byVariable = new HashMap<>();
    private final List<Object> withoutResult = new ArrayList<>();

    HopText(Sources sources, Entries out, List<Object> roots) {
        this.sources = sources;
        this.out = out;
        this.roots = roots;
    }

    /** `leftOnSpark` as {@link Recompilation} tells it. */
    void print(List<Object> instructions, Set<Integer> leftOnSpark) {
        roots.forEach(this::printHop);
        for (Object instruction : instructions) {
            String[] fields = instruction.toString().split("\u00b0");
            Object hop = hopBehind(fields);
            int statement = statementOf(Origin.numbered(call(instruction, "getEndColumn")));
            out.add("instruction", fields[1], hop == null ? -1 : number(hop, "getHopID"),
                    sources.number(call(instruction, "getFilename")),
                    number(instruction, "getBeginLine"), number(instruction, "getEndLine"),
                    statement);
            if (statement >= 0 && fields[0].equals("SPARK")
                    && leftOnSpark.contains(call(instruction, "getEndColumn"))) {
                out.add("unsized");
            }
        }
    }

    private int statementOf(Origin origin) {
        return origin == null ? -1 : sources.statements().number(origin.statement, out);
    }

    private void printHop(Object hop) {
        if (is(hop, "hops.LiteralOp") || !seen.add(hop)) {
            return;
        }
        List<Object> inputs = list(hop, "getInput");
        inputs.forEach(this::printHop);
        String operator = call(hop, "getOpString");
        Origin origin = Origin.of(hop);
        int statement = statementOf(origin);
        out.add("hop", number(hop, "getHopID"), operator, call(hop, "getName"),
                word(call(hop, "getDataType")), sources.number(call(hop, "getFilename")),
                number(hop, "getBeginLine"), number(hop, "getEndLine"), number(hop, "getDim1"),
                number(hop, "getDim2"), number(hop, "getNnz"),
                number(hop, "getOutputMemEstimate"), Reflect.get(hop, "_memEstimate"), statement,
                number(hop, "getBeginColumn") + 1);
        printInputs(hop, inputs);
        if (origin != null) {
            origin.assigns.forEach(this::printAssigned);
        }
        boolean reads = operator.startsWith("PRead ");
        boolean writes = operator.startsWith("PWrite ");
        if (reads || writes) {
            out.add(reads ? "reads" : "writes", pathOf(hop), call(hop, "getFileFormat"));
        }
        if (operator.startsWith("TWrite ")) {
            byVariable.put(call(hop, "getName"), hop);
        } else if (writes || is(hop, "hops.FunctionOp")) {
            withoutResult.add(hop);
        }
        claim(call(hop, "getLops"), hop);
    }

    private void printAssigned(Statement statement, String names) {
        for (String name : names.split(",")) {
            out.add("assigns", sources.statements().number(statement, out), name);
        }
    }

    /** Null for a path that is computed as the script runs. */
    private static String pathOf(Object hop) {
        Integer at = Reflect.<Map<String, Integer>>get(hop, "_paramIndexMap").get("iofilename");
        Object path = at == null ? null : list(hop, "getInput").get(at);
        return is(path, "hops.LiteralOp") ? call(path, "getStringValue") : call(hop, "getFileName");
    }

    private void printInputs(Object hop, List<Object> inputs) {
        String[] keys = new String[inputs.size()];
        if (is(hop, "hops.DataOp") || is(hop, "hops.DataGenOp")
                || is(hop, "hops.ParameterizedBuiltinOp")) {
            Reflect.<Map<String, Integer>>get(hop, "_paramIndexMap").forEach((key, at) -> {
                if (at < keys.length) {
                    keys[at] = key;
                }
            });
        }
        for (int at = 0; at < keys.length; at++) {
            Object input = inputs.get(at);
            if (is(input, "hops.LiteralOp")) {
                out.add("literal", keys[at], call(input, "getStringValue"),
                        word(call(input, "getValueType")));
            } else {
                out.add("input", keys[at], number(input, "getHopID"));
            }
        }
    }

    /** Its inputs have claimed their lops already, so what is left below is the hop's own. */
    private void claim(Object lop, Object hop) {
        if (lop == null || !seen.add(lop)) {
            return;
        }
        String label = call(call(lop, "getOutputParameters"), "getLabel");
        if (label != null && (label.startsWith("pREAD")
                || !Reflect.<Boolean>call(lop, "isDataExecLocation"))) {
            byResult.putIfAbsent(label, hop);
        }
        for (Object input : list(lop, "getInputs")) {
            claim(input, hop);
        }
    }

    private Object hopBehind(String[] fields) {
        switch (fields[1]) {
        case "rmvar":
            return null;
        case "mvvar":
        case "cpvar":
        case "assignvar":
            return byVariable.get(nameIn(fields[3]));
        case "createvar":
            return byResult.get(fields[2]);
        case "write":
            return takeWrite(nameIn(fields[3]));
        case "fcall":
        case "FCall":
            return takeCall(fields[3]);
        default:
            Object hop = takeResult(fields);
            return hop != null ? hop : takeCall(fields[1]);
        }
    }

    /** A temporary is first named by its createvar and by the instruction that computes it. */
    private Object takeResult(String[] fields) {
        for (int at = fields.length - 1; at > 1; at--) {
            String name = nameIn(fields[at]);
            if (!name.startsWith("pREAD") && byResult.containsKey(name)) {
                return byResult.remove(name);
            }
        }
        return null;
    }

    /** Its instruction has the line of what it writes, so the path has to tell. */
    private Object takeWrite(String path) {
        List<Object> writes = new ArrayList<>(withoutResult);
        writes.removeIf(hop -> !is(hop, "hops.DataOp"));
        Object write = writes.stream().filter(hop -> path.equals(pathOf(hop))).findFirst()
                .orElse(writes.stream().filter(hop -> pathOf(hop) == null).findFirst()
                        .orElse(null));
        withoutResult.removeIf(hop -> hop == write);
        return write;
    }

    /** Likewise for a call, of a function or of a built-in with several results. */
    private Object takeCall(String name) {
        for (int at = 0; at < withoutResult.size(); at++) {
            Object hop = withoutResult.get(at);
            if (is(hop, "hops.FunctionOp") && name.equalsIgnoreCase(call(hop, "getFunctionName"))) {
                return withoutResult.remove(at);
            }
        }
        return null;
    }

    private static String nameIn(String operand) {
        int end = operand.indexOf('\u00b7');
        return end < 0 ? operand : operand.substring(0, end);
    }
}
