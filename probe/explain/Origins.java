package explain;

import static explain.Reflect.call;
import static explain.Reflect.is;
import static explain.Reflect.list;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * A hop that a rewrite makes copies the name and line of one of its inputs, which may be far away.
 * This notes the hops before the rewrites, and gives each new one the place of what it replaced.
 */
public final class Origins {
    /** What a hop keeps when a function is copied or inlined; its id is not among that. */
    private static final class Origin {
        private final String file;
        private final String name;
        private final int first;
        private final int last;
        private final boolean computes;
        private final Object type;
        private final String key;

        Origin(Object hop) {
            file = call(hop, "getFilename");
            name = call(hop, "getName");
            first = call(hop, "getBeginLine");
            last = call(hop, "getEndLine");
            type = call(hop, "getDataType");
            String operator = call(hop, "getOpString");
            computes = !is(hop, "hops.LiteralOp") && !operator.startsWith("TRead ");
            key = operator + ' ' + position(hop) + ' ' + file;
        }
    }

    private final Map<String, List<Origin>> inputsByKey = new HashMap<>();
    private final Map<String, String> files = new HashMap<>();
    private final Map<Object, Origin> origins = new IdentityHashMap<>();
    private final Set<String> taken = new HashSet<>();
    private final Set<String> named = new HashSet<>();
    private final Map<String, Set<String>> survivors = new HashMap<>();

    /** For a DMLProgram whose hops have just been constructed. */
    public Origins(Object syntax) {
        eachRoot(syntax, (block, root) -> {
            if (is(root, "hops.FunctionOp") && Reflect.number(root, "getBeginLine") <= 0) {
                placeCall(root, block);
            }
            note(root);
        });
    }

    /** SystemDS gives no place to a call with several results. */
    private static void placeCall(Object hop, Object block) {
        List<String> results = Arrays.asList(Reflect.<String[]>call(hop, "getOutputVariableNames"));
        for (Object statement : list(block, "getStatements")) {
            if (is(statement, "parser.MultiAssignmentStatement")
                    && results.contains(call(list(statement, "getTargetList").get(0), "getName"))) {
                call(hop, "setParseInfo", statement);
            }
        }
    }

    private static String position(Object hop) {
        return Reflect.number(hop, "getBeginLine") + " " + Reflect.number(hop, "getBeginColumn")
                + " " + Reflect.number(hop, "getEndColumn");
    }

    private Origin note(Object hop) {
        Origin origin = origins.get(hop);
        if (origin == null) {
            origin = new Origin(hop);
            origins.put(hop, origin);
            if (origin.file != null) {
                if (is(hop, "hops.BinaryOp")) {
                    files.merge(String.valueOf(origin.first), origin.file,
                            (one, other) -> one.equals(other) ? one : "");
                }
                files.putIfAbsent(position(hop), origin.file);
                files.putIfAbsent(origin.name + ' ' + position(hop), origin.file);
            }
            List<Origin> inputs = new ArrayList<>();
            list(hop, "getInput").forEach(input -> inputs.add(note(input)));
            inputsByKey.putIfAbsent(origin.key, inputs);
        }
        return origin;
    }

    /** After the rewrites, and before lops copy the places. */
    public void restore(Object syntax) {
        origins.clear();
        List<Object> hops = new ArrayList<>();
        eachRoot(syntax, (block, root) -> collect(root, hops));
        Collections.reverse(hops);
        hops.forEach(hop -> taken.add(origins.get(hop).key));
        Set<Object> made = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Object hop : hops) {
            if (inputsByKey.containsKey(origins.get(hop).key) && !made.contains(hop)) {
                placeSuccessor(hop, made);
            }
        }
        // Readers come before their inputs, so each new hop's reader has its place by now.
        for (Object hop : hops) {
            for (Object input : list(hop, "getInput")) {
                if (isNew(input) && inputsByKey.containsKey(origins.get(hop).key)) {
                    place(input, likeliest(input, origins.get(hop)));
                }
            }
        }
    }

    /** The one file with a binary operator on that line, for a mistake that names no file. */
    String fileAt(int line) {
        return files.getOrDefault(String.valueOf(line), "");
    }

    private void collect(Object hop, List<Object> hops) {
        if (!origins.containsKey(hop)) {
            if (call(hop, "getFilename") == null) { // a copy keeps only its lines and columns
                String position = position(hop);
                call(hop, "setFilename", files.getOrDefault(call(hop, "getName") + " " + position,
                        files.get(position)));
            }
            origins.put(hop, new Origin(hop));
            list(hop, "getInput").forEach(input -> collect(input, hops));
            hops.add(hop);
        }
    }

    private boolean isNew(Object hop) {
        Origin origin = origins.get(hop);
        return origin.computes && !inputsByKey.containsKey(origin.key) && !is(hop, "hops.DataOp");
    }

    private List<Origin> goneInputs(Origin reader) {
        List<Origin> gone = new ArrayList<>(inputsByKey.get(reader.key));
        gone.removeIf(old -> !old.computes || taken.contains(old.key));
        return gone;
    }

    /** Where an old hop lost one input and gained one, the new stands for the lost. */
    private void placeSuccessor(Object reader, Set<Object> made) {
        List<Object> gained = new ArrayList<>(list(reader, "getInput"));
        gained.removeIf(input -> !isNew(input));
        List<Origin> lost = gained.size() == 1 ? goneInputs(origins.get(reader)) : List.of();
        if (lost.size() == 1) {
            place(gained.get(0), lost.get(0));
            taken.add(lost.get(0).key);
            made.add(gained.get(0));
        }
    }

    /** The deepest hop that is gone, gave the same type, and drew on all that this one does. */
    private Origin likeliest(Object hop, Origin reader) {
        Set<String> needed = new HashSet<>();
        addSurvivors(hop, needed, Collections.newSetFromMap(new IdentityHashMap<>()));
        Origin best = reader;
        Set<String> visited = new HashSet<>();
        for (Origin at = reader; at != null && !needed.isEmpty() && visited.add(at.key);) {
            at = goneInputs(at).stream().filter(gone -> survivorsBelow(gone).containsAll(needed))
                    .findFirst().orElse(null);
            best = at != null && at.type == origins.get(hop).type ? at : best;
        }
        return best;
    }

    private void addSurvivors(Object hop, Set<String> keys, Set<Object> seen) {
        for (Object input : list(hop, "getInput")) {
            if (!isNew(input) && !is(input, "hops.LiteralOp")) {
                keys.add(origins.get(input).key);
            } else if (seen.add(input)) {
                addSurvivors(input, keys, seen);
            }
        }
    }

    private Set<String> survivorsBelow(Origin gone) {
        Set<String> keys = survivors.get(gone.key);
        if (keys == null) {
            keys = new HashSet<>();
            survivors.put(gone.key, keys);
            for (Origin input : inputsByKey.get(gone.key)) {
                keys.addAll(taken.contains(input.key) ? Set.of(input.key)
                        : new HashSet<>(survivorsBelow(input)));
            }
        }
        return keys;
    }

    /** Only the first hop that stands for an old one gets its variable's name. */
    private void place(Object hop, Origin origin) {
        boolean inherits = !taken.contains(origin.key) && named.add(origin.key);
        call(hop, "setName", inherits ? origin.name : "parsertemp0");
        call(hop, "setFilename", origin.file);
        call(hop, "setBeginLine", origin.first);
        call(hop, "setEndLine", origin.last);
        origins.put(hop, origin);
    }

    private static void eachRoot(Object syntax, BiConsumer<Object, Object> visit) {
        eachRoot(list(syntax, "getFunctionStatementBlocks"), visit);
        eachRoot(list(syntax, "getStatementBlocks"), visit);
    }

    private static void eachRoot(List<Object> blocks, BiConsumer<Object, Object> visit) {
        for (Object block : blocks) {
            List<String> predicates = List.of();
            List<String> bodies = List.of("getBody");
            if (is(block, "parser.ForStatementBlock")) {
                predicates = List.of("getFromHops", "getToHops", "getIncrementHops");
            } else if (is(block, "parser.WhileStatementBlock")) {
                predicates = List.of("getPredicateHops");
            } else if (is(block, "parser.IfStatementBlock")) {
                predicates = List.of("getPredicateHops");
                bodies = List.of("getIfBody", "getElseBody");
            } else if (!is(block, "parser.FunctionStatementBlock")) {
                list(block, "getHops").forEach(root -> visit.accept(block, root));
                continue;
            }
            predicates.stream().map(getter -> call(block, getter)).filter(Objects::nonNull)
                    .forEach(root -> visit.accept(block, root));
            for (String body : bodies) {
                eachRoot(list(call(block, "getStatement", 0), body), visit);
            }
        }
    }
}
