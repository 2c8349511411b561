package explain;

import static explain.Reflect.call;
import static explain.Reflect.is;
import static explain.Reflect.list;
import static explain.Reflect.type;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * The built-in functions that SystemDS compiles only when eval() first asks for them. Which name
 * reaches an eval() is for explain to find out, so this loads all that the program passes around.
 */
final class Evals {
    private static final String BUILTINS = ".builtinNS";
    private static final String EVAL = "m(eval";

    private final Object program;
    private final Set<String> names = new TreeSet<>();
    private boolean hasEval;

    private Evals(Object program) {
        this.program = program;
    }

    /** Adds them to a Program, as its run would. Returns their keys. */
    static Set<String> load(Object program) {
        Evals evals = new Evals(program);
        Set<String> before = Set.copyOf(evals.functions().keySet());
        Set<String> tried = new TreeSet<>();
        evals.search(list(program, "getProgramBlocks"));
        do {
            evals.search(List.copyOf(evals.functions().values()));
            evals.names.removeAll(tried);
            if (evals.hasEval) {
                evals.names.forEach(evals::loadFunction);
            }
        } while (evals.hasEval && tried.addAll(evals.names));
        Set<String> loaded = new TreeSet<>(evals.functions().keySet());
        loaded.removeAll(before);
        return loaded;
    }

    /** Such a function stands for its own unoptimized copy, and is printed once, as that. */
    static String printOnce(Object program, Set<String> loaded, Supplier<String> printer) {
        if (loaded.isEmpty()) {
            return printer.get();
        }
        Map<String, Object> copies = call(
            Reflect.<Map<String, Object>>get(program, "_namespaces").get(BUILTINS),
            "getFunctions", false);
        Map<String, Object> all = new HashMap<>(copies);
        copies.keySet().removeIf(name -> loaded.contains(BUILTINS + "::" + name));
        try {
            String text = printer.get();
            for (String key : loaded) {
                String head = "\n----FUNCTION " + key;
                text = text.replace(head + " [", head + " (unoptimized) [");
            }
            return text;
        } finally {
            copies.putAll(all);
        }
    }

    private Map<String, Object> functions() {
        return call(program, "getFunctionProgramBlocks");
    }

    private void search(List<Object> blocks) {
        for (Object block : blocks) {
            Origins.hopsOf(block).forEach(this::searchHop);
            search(list(block, "getChildBlocks"));
        }
    }

    /** A string that is only printed or compared names no function. */
    private void searchHop(Object hop) {
        boolean isEval = Origins.isOperator(hop, EVAL);
        hasEval |= isEval;
        if (isEval || is(hop, "hops.FunctionOp") || Origins.isOperator(hop, "TWrite ")
                || Origins.isOperator(hop, "t(ifelse)")
                || Reflect.<Boolean>call(call(hop, "getDataType"), "isList")) {
            list(hop, "getInput").stream().filter(input -> is(input, "hops.LiteralOp"))
                .forEach(literal -> names.add(call(literal, "getStringValue")));
        }
    }

    private void loadFunction(String name) {
        Map<String, Object> known = functions();
        if (!Reflect.<Boolean>call(type("common.Builtins"), "contains", name, true, false)
                || known.containsKey(".defaultNS::" + name)
                || known.containsKey(BUILTINS + "::m_" + name)
                || known.containsKey(BUILTINS + "::s_" + name)) {
            return;
        }
        try {
            call(type("runtime.instructions.cp.EvalNaryCPInstruction"),
                 "compileFunctionProgramBlock", name,
                 Reflect.constant("common.Types$DataType", "MATRIX"), program);
            Rewrites.rewritten(null, call(program, "getDMLProg"));
        } catch (RuntimeException failure) {
            // The name may never reach an eval(). If it does, the call counts as not followed.
            System.err.println("explain: cannot load " + name + " for eval(): " + failure);
        }
    }
}
