package explain;

import static explain.Reflect.call;
import static explain.Reflect.is;
import static explain.Reflect.list;
import static explain.Reflect.number;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Collectors;

/**
 * Gives each hop its {@link Origin} as SystemDS builds it. The agent calls the public methods, from
 * inside the compiler. {@link Rewrites} keeps the origins true from then on.
 */
public final class Origins {
    /** The parser inlines a function by copying its statements. */
    private static final Map<Object, Statement> COPIES =
        Collections.synchronizedMap(new WeakHashMap<>());
    /** Those among them that only pass an argument in. */
    private static final Set<Object> BINDINGS =
        Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
    /** While a block's hops are built: the last hop's id when each statement was taken. */
    private static final ThreadLocal<Map<Object, Long>> MARKS = new ThreadLocal<>();
    private static final Map<Integer, String> FILES = Collections.synchronizedMap(new HashMap<>());

    /** The hop that each statement assigns, which a rewrite may since have made needless. */
    private static final Map<Statement, Object> RESULTS =
        Collections.synchronizedMap(new HashMap<>());

    private static volatile boolean hasFailed;

    private Origins() {
    }

    /** A fault of the probe costs the origins, never the user's job. */
    static void guard(Runnable hook) {
        try {
            if (!hasFailed) {
                hook.run();
            }
        } catch (RuntimeException | LinkageError problem) {
            hasFailed = true;
            System.err.println("explain: the probe no longer follows statements: " + problem);
        }
    }

    /** The one file with a binary operator on that line, for a mistake that names no file. */
    static String fileAt(int line) {
        return FILES.getOrDefault(line, "");
    }

    /** Null for a statement that assigns no matrix. */
    static Object resultOf(Statement statement) {
        return RESULTS.get(statement);
    }

    /** Once a program is printed, or before another is compiled. */
    static void forget() {
        FILES.clear();
        RESULTS.clear();
    }

    /** The new statements end with the arguments, the function's body and its results. */
    public static void inlined(Object call, Object prefix, Object function, Object statements) {
        guard(() -> {
            List<?> added = (List<?>) statements;
            List<Object> body = list(list(function, "getBody").get(0), "getStatements");
            int end = added.size() - list(function, "getOutputParams").size();
            int start = end - body.size();
            Statement caller = statementOf(call);
            for (int at = start - list(function,
                "getInputParams").size(); at < added.size(); at++) {
                Object original = at >= start && at < end ? body.get(at - start) : null;
                COPIES.put(added.get(at),
                           original == null ? caller : statementOf(original).under(caller));
                if (at < start || BINDINGS.contains(original)) {
                    BINDINGS.add(added.get(at));
                }
            }
        });
    }

    /** A call that the parser took out of an expression is a statement without lines. */
    private static Statement statementOf(Object parsed) {
        Statement copy = COPIES.get(parsed);
        if (copy != null) {
            return copy;
        }
        Object placed = isAssignment(parsed) && number(parsed, "getBeginLine") <= 0
            ? call(parsed, "getSource") : parsed;
        return new Statement(call(placed, "getFilename"), call(placed, "getBeginLine"),
                             call(placed, "getEndLine"), null);
    }

    private static boolean isAssignment(Object parsed) {
        return is(parsed, "parser.AssignmentStatement")
            || is(parsed, "parser.MultiAssignmentStatement");
    }

    public static void blockStarts() {
        MARKS.set(new IdentityHashMap<>());
    }

    public static void statementTaken(Object parsed) {
        Map<Object, Long> marks = MARKS.get();
        if (marks != null) {
            guard(() -> marks.put(parsed, number(
                Reflect.get(Reflect.type("hops.Hop"), "_seqHopID"), "getCurrentID")));
        }
    }

    public static void blockEnds(Object translator, Object block) {
        Map<Object, Long> marks = MARKS.get();
        MARKS.remove();
        guard(() -> {
            if (!predicatesOf(block).isEmpty()) {
                markPredicates(block);
            } else if (marks != null && !is(block, "parser.FunctionStatementBlock")) {
                markStatements(block, marks);
            }
        });
    }

    static List<Object> predicatesOf(Object block) {
        List<String> getters = is(block, "parser.ForStatementBlock")
            ? List.of("getFromHops", "getToHops", "getIncrementHops")
            : is(block, "parser.WhileStatementBlock") || is(block, "parser.IfStatementBlock")
            ? List.of("getPredicateHops") : List.of();
        return getters.stream().map(getter -> Reflect.<Object>call(block, getter))
            .filter(Objects::nonNull).collect(Collectors.toList());
    }

    /** Those of a program block itself, or of its predicates. */
    static List<Object> hopsOf(Object block) {
        Object parsed = call(block, "getStatementBlock");
        List<Object> roots = new ArrayList<>(predicatesOf(parsed));
        roots.addAll(parsed == null ? List.of() : list(parsed, "getHops"));
        return hopsBelow(roots);
    }

    /** Without literals, in the order in which they were made. */
    static List<Object> hopsBelow(List<?> roots) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Deque<Object> open = new ArrayDeque<>(roots); !open.isEmpty();) {
            Object hop = open.remove();
            if (!is(hop, "hops.LiteralOp") && seen.add(hop)) {
                open.addAll(list(hop, "getInput"));
            }
        }
        List<Object> hops = new ArrayList<>(seen);
        hops.sort(Comparator.comparingLong(hop -> number(hop, "getHopID")));
        return hops;
    }

    static boolean isOperator(Object hop, String start) {
        return Reflect.<String>call(hop, "getOpString").startsWith(start);
    }

    private static void mark(Object hop, Statement statement) {
        if (is(hop, "hops.BinaryOp") && statement.file != null) {
            FILES.merge(call(hop, "getBeginLine"), statement.file,
                        (one, other) -> one.equals(other) ? one : "");
        }
        if (statement.first > 0 && Origin.of(hop) == null && !isOperator(hop, "u(assert)")) {
            new Origin(statement, Map.of(), call(hop, "getEndColumn"), false).giveTo(hop);
        }
    }

    private static void markPredicates(Object block) {
        Object head = list(block, "getStatements").get(0);
        // A for loop's statement has no place, but its predicate has the whole loop's.
        Object placed = is(head, "parser.ForStatement") ? call(head, "getIterablePredicate") : head;
        int line = call(placed, "getBeginLine");
        Statement statement = new Statement(call(placed, "getFilename"), line, line, null);
        hopsBelow(predicatesOf(block)).forEach(hop -> mark(hop, statement));
    }

    /** Hops are numbered as they are made, and an expression's own comes after its inputs. */
    private static void markStatements(Object block, Map<Object, Long> marks) {
        List<Object> statements = list(block, "getStatements");
        Deque<Object> hops = new ArrayDeque<>(hopsBelow(list(block, "getHops")));
        Map<String, Object> variables = new HashMap<>();
        for (int at = -1; at < statements.size(); at++) {
            long end = at + 1 < statements.size() ? marks.get(statements.get(at + 1))
                : Long.MAX_VALUE;
            List<Object> own = new ArrayList<>();
            while (!hops.isEmpty() && number(hops.peek(), "getHopID") <= end) {
                own.add(hops.remove());
            }
            if (at < 0) {
                own.forEach(read -> variables.put(call(read, "getName"), read));
            } else {
                markStatement(statements.get(at), own, variables);
            }
        }
    }

    private static void markStatement(Object parsed, List<Object> own,
                                      Map<String, Object> variables) {
        Statement statement = statementOf(parsed);
        Object result = null;
        Object store = null;
        for (Object hop : own) {
            mark(hop, statement);
            list(hop, "getInput").stream().filter(input -> isOperator(input, "TRead "))
                .forEach(read -> mark(read, statement));
            store = isOperator(hop, "TWrite ") ? hop : store;
            result = hop == store ? result : hop;
        }
        if (!isAssignment(parsed)) {
            return;
        }
        Object source = call(parsed, "getSource");
        if (result == null && source.getClass() == Reflect.type("parser.DataIdentifier")) {
            result = variables.get(Reflect.<String>call(source, "getName"));
        }
        List<String> names = list(parsed, "getTargetList").stream().filter(Objects::nonNull)
            .map(target -> Reflect.<String>call(target, "getName")).collect(Collectors.toList());
        for (String name : names) {
            variables.put(name, result);
        }
        if (!names.isEmpty() && !BINDINGS.contains(parsed)) {
            assign(result, statement, String.join(",", names));
            assign(store, statement, names.get(0));
        }
    }

    static void assign(Object hop, Statement statement, String name) {
        Origin origin = hop == null ? null : Origin.of(hop);
        // The parser keeps the result of a call inside an expression in a variable of its own.
        if (origin != null && statement.first > 0 && !name.matches("(\\d+_)*TMP\\d+")) {
            origin.assigning(Map.of(statement, name)).giveTo(hop);
            if (Reflect.<Boolean>call(hop, "isMatrix") && !isOperator(hop, "TWrite ")) {
                RESULTS.put(statement, hop);
            }
        }
    }
}
