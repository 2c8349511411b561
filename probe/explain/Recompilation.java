package explain;

import static explain.Reflect.call;
import static explain.Reflect.create;
import static explain.Reflect.is;
import static explain.Reflect.list;
import static explain.Reflect.number;
import static explain.Reflect.type;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Asks SystemDS's recompiler what it leaves on Spark for good. It recompiles a function with a loop
 * once for each call. Where that loop resizes a parameter, it may conclude that no block needs a
 * second look, and then plan them all without sizes.
 */
final class Recompilation {
    /** Of a stand-in argument. Whether a size is known matters here, and not what it is. */
    private static final long SIDE = 8;

    private Recompilation() {
    }

    /** The last columns, which stand for origins, of such instructions of a function. */
    static Set<Integer> leftOnSpark(Object function) {
        Set<Integer> columns = new HashSet<>();
        try {
            List<Object> hops = hopsIn(list(function, "getChildBlocks"));
            if (!Reflect.<Boolean>call(function, "isRecompileOnce") || !mayResize(function, hops)
                    || !Reflect.<Boolean>call(type("hops.OptimizerUtils"),
                                              "isHybridExecutionMode")) {
                return columns;
            }
            List<Object> copies = list(call(function, "cloneFunctionBlock"), "getChildBlocks");
            // Some settings make SystemDS share the hops, and the user's must stay as they are.
            if (Collections.disjoint(new HashSet<>(hops), hopsIn(copies))) {
                call(type("hops.recompile.Recompiler"), "recompileProgramBlockHierarchy", copies,
                     standIns(function, hops), 0L, false,
                     Reflect.constant("hops.recompile.Recompiler$ResetType", "RESET"));
                return addSparkWork(copies, columns) ? columns : Set.of();
            }
        } catch (RuntimeException misfit) {
            // The stand-ins need not suit the function.
            columns.clear();
        }
        return columns;
    }

    private static List<Object> hopsIn(List<Object> blocks) {
        List<Object> hops = new ArrayList<>();
        for (Object block : blocks) {
            hops.addAll(Origins.hopsOf(block));
            hops.addAll(hopsIn(list(block, "getChildBlocks")));
        }
        return hops;
    }

    /** It spares most functions the time of a recompilation. */
    private static boolean mayResize(Object function, List<Object> hops) {
        List<Object> names = list(function, "getInputParamNames");
        return hops.stream().anyMatch(hop -> Origins.isOperator(hop, "TWrite ")
            && Reflect.<Boolean>call(hop, "isMatrix") && !Reflect.<Boolean>call(hop, "dimsKnown")
            && names.contains(call(hop, "getName")));
    }

    private static Object standIns(Object function, List<Object> hops) {
        Object variables = create(type("runtime.controlprogram.LocalVariableMap"));
        for (Object parameter : list(function, "getInputParams")) {
            String name = call(parameter, "getName");
            Object dataType = call(parameter, "getDataType");
            Object valueType = call(parameter, "getValueType");
            if (Reflect.<Boolean>call(dataType, "isMatrix")) {
                Object read = hops.stream().filter(hop -> Origins.isOperator(hop, "TRead ")
                    && name.equals(call(hop, "getName"))).findFirst().orElse(null);
                call(variables, "put", name,
                     call(type("hops.recompile.Recompiler"), "createOutputMatrix",
                          side(read, "getDim1"), side(read, "getDim2"), -1L));
            } else if (Reflect.<Boolean>call(dataType, "isScalar")) {
                call(variables, "put", name,
                     call(type("runtime.instructions.cp.ScalarObjectFactory"),
                          "createScalarObject", valueType, Long.toString(SIDE / 2)));
            }
        }
        return variables;
    }

    private static long side(Object read, String getter) {
        return read != null && number(read, getter) > 0 ? number(read, getter) : SIDE;
    }

    /** False if SystemDS will look at some block again. */
    private static boolean addSparkWork(List<Object> blocks, Set<Integer> columns) {
        for (Object block : blocks) {
            Object parsed = call(block, "getStatementBlock");
            List<String> getters = is(parsed, "parser.ForStatementBlock")
                ? List.of("getFromInstructions", "getToInstructions", "getIncrementInstructions")
                : List.of(Origins.predicatesOf(parsed).isEmpty() ? "getInstructions"
                          : "getPredicate");
            if (Origins.hopsOf(block).stream().anyMatch(hop -> call(hop, "requiresRecompile"))
                    || is(parsed, "parser.ParForStatementBlock")
                    || !addSparkWork(list(block, "getChildBlocks"), columns)) {
                return false;
            }
            getters.stream().flatMap(getter -> list(block, getter).stream())
                .filter(instruction -> is(instruction, "runtime.instructions.spark.SPInstruction"))
                .forEach(instruction -> columns.add(call(instruction, "getEndColumn")));
        }
        return true;
    }
}
