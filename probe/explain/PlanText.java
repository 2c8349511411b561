package explain;

import static explain.Entries.word;
import static explain.Reflect.call;
import static explain.Reflect.is;
import static explain.Reflect.list;
import static explain.Reflect.number;
import static explain.Reflect.type;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A compiled program as text: SystemDS's two plans, and then what they leave out. */
public final class PlanText {
    static final String TITLE = "# SCRIPT (version 1):\n";
    private static final String BLOCKS = "runtime.controlprogram.";

    private final Sources sources;
    private final List<Object> instructions = new ArrayList<>();
    private final Entries out = new Entries();
    private Set<Integer> leftOnSpark = Set.of();

    private PlanText(Sources sources) {
        this.sources = sources;
    }

    /** For a DMLProgram and its Program. It adds to them only what eval() would. */
    public static String of(Object syntax, Object program, Sources sources, Entries settings) {
        return of(syntax, program, sources, settings, false);
    }

    /** With `escapes`, no string of the script breaks a line, so none can pass for a plan's. */
    static String of(Object syntax, Object program, Sources sources, Entries settings,
            boolean escapes) {
        String hops = display(syntax, program, "HOPS");
        PlanText text = new PlanText(sources);
        String runtime = Evals.printOnce(program, Evals.load(program), () -> {
            String plan = display(syntax, program, "RUNTIME");
            text.printProgram(program);
            return plan;
        });
        Origins.forget();
        for (Object instruction : escapes ? text.instructions : List.of()) {
            String printed = call(type("utils.Explain"), "explain", instruction);
            String plain = printed.replace("\n", "\\n").replaceAll("\\p{Cntrl}", " ");
            runtime = plain.equals(printed) ? runtime : runtime.replace(printed, plain);
        }
        return hops + runtime + section(sources, settings.toString() + text.out);
    }

    /** For a script that did not compile. */
    public static String ofMistake(Throwable failure, Sources sources) {
        Entries mistakes = new Entries();
        Mistakes.print(failure, sources, mistakes);
        return section(sources, mistakes.toString());
    }

    static String section(Sources sources, String records) {
        Entries head = new Entries();
        head.add("systemds", type("api.DMLScript").getPackage().getImplementationVersion());
        Class<?> machine = type("utils.stats.InfrastructureAnalyzer");
        head.add("machine", word(call(type("api.DMLScript"), "getGlobalExecMode")),
                number(machine, "getLocalMaxMemory"), number(machine, "getLocalParallelism"));
        sources.print(head);
        Settings.print(head);
        return TITLE + head + records + "end\n\n";
    }

    private static String display(Object syntax, Object program, String mode) {
        return call(type("utils.Explain"), "display", syntax, program,
                Reflect.constant("utils.Explain$ExplainType", mode), null) + "\n";
    }

    /** In the order of the runtime plan, by which blocks and instructions are told apart. */
    private void printProgram(Object program) {
        Map<String, Object> functions = call(program, "getFunctionProgramBlocks");
        for (Map.Entry<String, Object> entry : functions.entrySet()) {
            String key = entry.getKey();
            printFunction(key, entry.getValue());
            if (Reflect.<Boolean>call(program, "containsFunctionProgramBlock", key, false)) {
                printFunction(key, call(program, "getFunctionProgramBlock", key, false));
            }
        }
        out.add("function", "MAIN", 0, 0, 0);
        printBlocks(list(program, "getProgramBlocks"));
    }

    private void printFunction(String key, Object function) {
        Object block = call(function, "getStatementBlock");
        Object statement = block == null ? function : call(block, "getStatement", 0);
        printPlaced(statement, "function", key);
        List<Object> defaults = block == null ? List.of() : list(statement, "getInputDefaults");
        List<Object> parameters = list(function, "getInputParams");
        for (int at = 0; at < parameters.size(); at++) {
            Object value = at < defaults.size() ? defaults.get(at) : null;
            printParameter("parameter", parameters.get(at), value);
        }
        for (Object result : list(function, "getOutputParams")) {
            printParameter("result", result, null);
        }
        leftOnSpark = Recompilation.leftOnSpark(function);
        printBlocks(list(function, "getChildBlocks"));
        leftOnSpark = Set.of();
    }

    private void printParameter(String keyword, Object parameter, Object value) {
        out.add(keyword, call(parameter, "getName"), word(call(parameter, "getDataType")),
                word(call(parameter, "getValueType")),
                value == null ? null : Reflect.<String>call(value, "getText"));
    }

    private void printPlaced(Object parsed, String keyword, Object name, Object... more) {
        List<Object> fields = new ArrayList<>(List.of(name,
            sources.number(call(parsed, "getFilename")), number(parsed, "getBeginLine"),
            number(parsed, "getEndLine")));
        fields.addAll(List.of(more));
        out.add(keyword, fields.toArray());
    }

    private void printBlocks(List<Object> blocks) {
        for (Object block : blocks) {
            Object parsed = call(block, "getStatementBlock");
            if (is(block, BLOCKS + "BasicProgramBlock")) {
                printPlaced(block, "block", word("GENERIC"));
                printHops(parsed == null ? List.of() : list(parsed, "getHops"),
                        list(block, "getInstructions"));
            } else {
                printControl(block, parsed);
            }
        }
    }

    private void printControl(Object block, Object parsed) {
        String kind = block.getClass().getSimpleName().replace("ProgramBlock", "");
        Object statement = call(parsed, "getStatement", 0);
        Object name = word(kind.toUpperCase(java.util.Locale.ROOT));
        if (is(block, BLOCKS + "ForProgramBlock")) {
            // A for loop's statement has no place, but its predicate has the whole loop's.
            printPlaced(call(statement, "getIterablePredicate"), "block", name,
                        Reflect.<String>call(block, "getIterVar"));
            for (String part : List.of("From", "To", "Increment")) {
                printPredicate(part, call(parsed, "get" + part + "Hops"),
                        list(block, "get" + part + "Instructions"));
            }
        } else {
            printPlaced(statement, "block", name);
            printPredicate("Condition", call(parsed, "getPredicateHops"),
                    list(block, "getPredicate"));
        }
        if (is(block, BLOCKS + "IfProgramBlock")) {
            printBlocks(list(block, "getChildBlocksIfBody"));
            printBlocks(list(block, "getChildBlocksElseBody"));
        } else {
            printBlocks(list(block, "getChildBlocks"));
        }
    }

    private void printPredicate(String part, Object root, List<Object> compiled) {
        if (root != null) {
            out.add("predicate", word(part.toLowerCase(java.util.Locale.ROOT)),
                    number(root, "getHopID"));
        }
        printHops(root == null ? List.of() : List.of(root), compiled);
    }

    private void printHops(List<Object> roots, List<Object> compiled) {
        new HopText(sources, out, roots).print(compiled, leftOnSpark);
        instructions.addAll(compiled);
    }
}
