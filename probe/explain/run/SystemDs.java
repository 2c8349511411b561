package explain.run;

import static explain.Reflect.call;

import explain.Reflect;
import explain.run.Node.Kind;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the probe reads from SystemDS's objects. Nothing here loads, pins or computes data. */
final class SystemDs {
    private static final String CONTROL = "runtime.controlprogram.";
    private static final String FIELD = "\u00b0";
    private static final char TYPE = '\u00b7';

    private static final Class<?> TABLE = Reflect.type(CONTROL + "caching.CacheableData");
    private static final Class<?> MATRIX = Reflect.type(CONTROL + "caching.MatrixObject");
    private static final Class<?> MATRIX_BLOCK = Reflect.type("runtime.matrix.data.MatrixBlock");
    private static final Class<?> LIST = Reflect.type("runtime.instructions.cp.ListObject");

    // These run for every matrix, or for every recompiled instruction, so they are found once.
    private static final Field PINNED = Reflect.field(TABLE, "_data");
    private static final Field CACHED = Reflect.field(TABLE, "_cache");
    private static final Method VARIABLE =
        method(CONTROL + "context.ExecutionContext", "getVariable", String.class);
    private static final Method SHAPE =
        method(CONTROL + "caching.CacheableData", "getDataCharacteristics");
    private static final Method ROWS = method("runtime.meta.DataCharacteristics", "getRows");
    private static final Method COLS = method("runtime.meta.DataCharacteristics", "getCols");
    private static final Method NONZEROS =
        method("runtime.meta.DataCharacteristics", "getNonZeros");
    private static final Method BYTES = method(CONTROL + "caching.CacheBlock", "getInMemorySize");

    private SystemDs() {
    }

    private static Method method(String type, String name, Class<?>... parameters) {
        try {
            return Reflect.type(type).getMethod(name, parameters);
        } catch (NoSuchMethodException missing) {
            throw new IllegalStateException(missing);
        }
    }

    private static Object invoke(Method method, Object target, Object... arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (ReflectiveOperationException refused) {
            throw new IllegalStateException(refused);
        }
    }

    static Kind blockKind(Object block) {
        switch (block.getClass().getSimpleName()) {
        case "IfProgramBlock":
            return Kind.IF;
        case "WhileProgramBlock":
            return Kind.WHILE;
        case "ForProgramBlock":
            return Kind.FOR;
        case "ParForProgramBlock":
            return Kind.PARFOR;
        default:
            return Kind.BLOCK;
        }
    }

    /** A worker's copy of a block has its place only in the statements behind it. */
    static Location blockPlace(Object block) {
        Object statements = call(block, "getStatementBlock");
        Object placed = statements == null ? block : statements;
        if (statements != null && Reflect.<Boolean>call(block, "isNested")
                && !Reflect.list(statements, "getStatements").isEmpty()) {
            placed = call(statements, "getStatement", 0);
        }
        if (Reflect.is(placed, "parser.ForStatement")) {
            placed = call(placed, "getIterablePredicate"); // the statement itself has no lines
        }
        return new Location(call(placed, "getFilename"), call(placed, "getBeginLine"),
            call(placed, "getEndLine"), 0, 0);
    }

    /** Of an instruction or a hop. */
    static Location placeOf(Object placed) {
        return new Location(call(placed, "getFilename"), call(placed, "getBeginLine"),
            call(placed, "getEndLine"), call(placed, "getBeginColumn"),
            call(placed, "getEndColumn"));
    }

    static void copyPlace(Object from, Object to) {
        call(to, "setLocation", from);
    }

    /** Its key, without the suffixes of workers' copies. */
    static String functionName(Object function) {
        String name = Reflect.get(function, "_functionName");
        String namespace = Reflect.get(function, "_namespace");
        return (namespace == null ? ".defaultNS" : namespace) + "::"
            + String.valueOf(name).replaceAll("(_t\\d+)+$", "");
    }

    static String[] fields(Object instruction) {
        return instruction.toString().split(FIELD);
    }

    static String opcode(String[] fields) {
        return fields[1].equals("FCall") ? "fcall" : fields[1];
    }

    static String nameIn(String field) {
        int end = field.indexOf(TYPE);
        return end < 0 ? field : field.substring(0, end);
    }

    /** Fills in the step. Takes and returns the variable that a createvar has left to be filled. */
    static String describe(Step step, Object block, Node parent, String declared) {
        Object instruction = step.subject;
        String[] fields = fields(instruction);
        String opcode = opcode(fields);
        switch (opcode) {
        case "rmvar":
            return declared;
        case "createvar":
            if (!fields[2].startsWith("pREAD")) {
                return declared == null ? fields[2] : declared;
            }
            step.variable = fields[2];
            step.node = parent.child(Kind.ASSIGN, placeOf(instruction), "read", "");
            return declared;
        case "mvvar":
        case "cpvar":
        case "assignvar":
            step.node = parent.child(Kind.ASSIGN, placeOf(instruction), "", "");
            return null;
        default:
            step.computes = true;
            step.results = opcode.equals("fcall")
                    ? Reflect.list(instruction, "getBoundOutputParamNames") : List.of();
                step.variable = step.results.isEmpty() ? declared : (String) step.results.get(0);
            Location place = opcode.equals("write") ? placeOfWrite(instruction, block)
                : placeOf(instruction);
            step.node = parent.child(Kind.OP, place, opcode, fields[0]);
            return null;
        }
    }

    /** The instruction has the place of what it writes; the hop has that of the statement. */
    private static Location placeOfWrite(Object instruction, Object block) {
        Object statements = call(block, "getStatementBlock");
        Location place = placeOf(instruction);
        Location found = place;
        for (Object root : statements == null ? List.of() : Reflect.list(statements, "getHops")) {
            if (!Reflect.<String>call(root, "getOpString").startsWith("PWrite ")) {
                continue;
            }
            String file = call(root, "getFileName");
            if (nameIn(fields(instruction)[3]).equals(file)) {
                return placeOf(root);
            }
            found = placeOf(Reflect.list(root, "getInput").get(0)).equals(place) ? placeOf(root)
                : found;
        }
        return found;
    }

    /** The largest of what the step has written, if that is a matrix or a frame; else null. */
    static Object result(Step step, Object context) {
        Object largest = step.variable == null ? null : data(context, step.variable);
        for (int at = 1; at < step.results.size(); at++) {
            Object other = data(context, (String) step.results.get(at));
            if (other != null && (largest == null || sizeOf(other).exceeds(sizeOf(largest)))) {
                largest = other;
            }
        }
        return largest;
    }

    /** The matrices and frames that an instruction names, but for its result. */
    static Map<String, Object> inputs(Step step, Object context) {
        Map<String, Object> inputs = new LinkedHashMap<>();
        String[] fields = fields(step.subject);
        for (int at = 2; at < fields.length; at++) {
            String name = nameIn(fields[at].substring(fields[at].indexOf('=') + 1));
            Object data = data(context, name);
            if (data != null && !name.equals(step.variable)) {
                inputs.put(name, data);
            }
        }
        return inputs;
    }

    /** The matrix or frame of that name, or null. */
    static Object data(Object context, String name) {
        Object data = invoke(VARIABLE, context, name);
        return isTable(data) && call(data, "getMetaData") != null ? data : null;
    }

    static Long integer(Object context, String name) {
        Object value = invoke(VARIABLE, context, name);
        return Reflect.is(value, "runtime.instructions.cp.IntObject")
            ? Long.valueOf(Reflect.number(value, "getLongValue")) : null;
    }

    static String loopVariable(Object loop) {
        return call(loop, "getIterVar");
    }

    static Set<Map.Entry<String, Object>> variables(Object context) {
        return call(call(context, "getVariables"), "entrySet");
    }

    static boolean isTable(Object data) {
        return TABLE.isInstance(data);
    }

    static boolean isList(Object data) {
        return LIST.isInstance(data);
    }

    static List<Object> items(Object list) {
        return Reflect.list(list, "getData");
    }

    /** The cells that the driver has in memory, or null. */
    static Object blockOf(Object data) {
        try {
            Object block = PINNED.get(data);
            Reference<?> cached = block == null ? (Reference<?>) CACHED.get(data) : null;
            return cached == null ? block : cached.get();
        } catch (IllegalAccessException refused) {
            throw new IllegalStateException(refused);
        }
    }

    static long blockSize(Object block) {
        return (Long) invoke(BYTES, block);
    }

    static long bufferSize(Object buffer) {
        return Reflect.number(buffer, "getSize");
    }

    /** Of a matrix that the driver has had and has let go of for now; else 0. */
    static long evictedSize(Object data) {
        if (!MATRIX.isInstance(data) || !Reflect.<Boolean>call(data, "isCached", true)) {
            return 0;
        }
        return call(Reflect.type("hops.OptimizerUtils"), "estimateSizeExactSparsity",
            invoke(SHAPE, data));
    }

    static Size sizeOf(Object data) {
        Object shape = invoke(SHAPE, data);
        Object block = blockOf(data);
        boolean matrix = MATRIX.isInstance(data);
        return new Size((Long) invoke(ROWS, shape), (Long) invoke(COLS, shape),
            matrix ? (Long) invoke(NONZEROS, shape) : -1, block == null ? -1 : blockSize(block),
            !matrix);
    }

    static Size sizeOfBlock(Object block) {
        boolean matrix = MATRIX_BLOCK.isInstance(block);
        return new Size(Reflect.number(block, "getNumRows"), Reflect.number(block, "getNumColumns"),
            matrix ? Reflect.number(block, "getNonZeros") : -1, blockSize(block), !matrix);
    }

    /** What the optimizer chose. The trips of a parfor on Spark are not seen one by one. */
    static void describeParfor(Object parfor, Node node, boolean ended) {
        long trips = Reflect.number(parfor, "getNumIterations");
        if (trips > 1) {
            node.mode = String.valueOf((Object) call(parfor, "getExecMode"));
            node.workers = Math.max(node.workers, call(parfor, "getDegreeOfParallelism"));
            node.trips += ended && !node.mode.equals("LOCAL") ? trips : 0;
        }
    }
}
