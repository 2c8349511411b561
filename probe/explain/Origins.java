package explain;

import static explain.Reflect.call;
import static explain.Reflect.is;
import static explain.Reflect.list;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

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
        private final String key;

        Origin(Object hop) {
            file = call(hop, "getFilename");
            name = call(hop, "getName");
            first = call(hop, "getBeginLine");
            last = call(hop, "getEndLine");
            String operator = call(hop, "getOpString");
            computes = !is(hop, "hops.LiteralOp") && !operator.startsWith("TRead ");
            key = operator + ' ' + first + ' ' + call(hop, "getBeginColumn") + ' '
                    + call(hop, "getEndColumn") + ' ' + file;
        }
    }

    private final Map<String, List<Origin>> inputsByKey = new HashMap<>();
    private final Map<Object, Origin> origins = new IdentityHashMap<>();
    private final Set<String> taken = new HashSet<>();

    /** For a DMLProgram whose hops have just been constructed. */
    public Origins(Object syntax) {
        eachRoot(syntax, this::note);
    }

    private Origin note(Object hop) {
        Origin origin = origins.get(hop);
        if (origin == null) {
            origin = new Origin(hop);
            origins.put(hop, origin);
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
        eachRoot(syntax, root -> collect(root, hops));
        Collections.reverse(hops);
        hops.forEach(hop -> taken.add(origins.get(hop).key));
        // First where an old hop tells what stood there, then below those, readers before inputs.
        Set<Object> placed = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Object hop : hops) {
            if (inputsByKey.containsKey(origins.get(hop).key) && !placed.contains(hop)) {
                placeInputs(hop, true, placed);
            }
        }
        for (Object hop : hops) {
            if (placed.contains(hop)) {
                placeInputs(hop, false, placed);
            }
        }
    }

    private void collect(Object hop, List<Object> hops) {
        if (!origins.containsKey(hop)) {
            origins.put(hop, new Origin(hop));
            list(hop, "getInput").forEach(input -> collect(input, hops));
            hops.add(hop);
        }
    }

    private void placeInputs(Object hop, boolean isOld, Set<Object> placed) {
        Origin reader = origins.get(hop);
        List<Origin> gone = new ArrayList<>(inputsByKey.get(reader.key));
        gone.removeIf(old -> !old.computes || taken.contains(old.key));
        for (Object input : list(hop, "getInput")) {
            Origin own = origins.get(input);
            if (own.computes && !inputsByKey.containsKey(own.key) && !is(input, "hops.DataOp")) {
                Origin replaced = isOld && gone.size() == 1 ? gone.get(0) : reader;
                move(input, replaced, gone);
                call(input, "setName", replaced == reader ? "parsertemp0" : replaced.name);
                origins.put(input, replaced);
                taken.add(replaced.key);
                placed.add(input);
            }
        }
    }

    /** Where it may stand for any of several, it gets the range of their lines. */
    private static void move(Object hop, Origin origin, List<Origin> candidates) {
        int first = origin.first;
        for (Origin candidate : candidates) {
            if (Objects.equals(candidate.file, origin.file) && candidate.first > 0) {
                first = Math.min(first, candidate.first);
            }
        }
        call(hop, "setFilename", origin.file);
        call(hop, "setBeginLine", first);
        call(hop, "setEndLine", origin.last);
    }

    private static void eachRoot(Object syntax, Consumer<Object> visit) {
        eachRoot(list(syntax, "getFunctionStatementBlocks"), visit);
        eachRoot(list(syntax, "getStatementBlocks"), visit);
    }

    private static void eachRoot(List<Object> blocks, Consumer<Object> visit) {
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
                list(block, "getHops").forEach(visit);
                continue;
            }
            predicates.stream().map(getter -> call(block, getter)).filter(Objects::nonNull)
                    .forEach(visit);
            for (String body : bodies) {
                eachRoot(list(call(block, "getStatement", 0), body), visit);
            }
        }
    }
}
