package explain;

import static explain.Origins.guard;
import static explain.Reflect.call;
import static explain.Reflect.is;
import static explain.Reflect.list;
import static explain.Reflect.number;

import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Keeps each hop's {@link Origin} true while SystemDS rewrites and inlines, also when it
 * recompiles. By itself, a hop that a rewrite makes copies the line of one of its inputs, which
 * may be far away. The agent calls the public methods.
 */
public final class Rewrites {
    private static final Field FILE = Reflect.field(Reflect.type("hops.Hop"), "_filename");
    private static final ThreadLocal<Rewrites> OWN = ThreadLocal.withInitial(Rewrites::new);

    /** The input that was last taken from a hop. */
    private Object reader;
    private Object removed;
    /** The call that is about to be inlined; and the one that just was, with its new roots. */
    private Object next;
    private Origin inlined;
    private List<?> roots = List.of();

    private Rewrites() {
    }

    /** A copy keeps its lines and columns, but not its file. */
    public static void copied(Object copy, Object original) {
        try {
            FILE.set(copy, FILE.get(original));
        } catch (IllegalAccessException refused) {
            throw new IllegalStateException(refused);
        }
    }

    public static void placed(Object hop, Object model) {
        guard(() -> {
            Origin origin = Origin.of(hop);
            if (origin != null && hop != model) {
                origin.step(true).giveTo(hop);
            }
        });
    }

    public static void removing(Object parent, Object input) {
        Rewrites own = OWN.get();
        own.reader = parent;
        own.removed = input;
    }

    public static void adding(Object parent, Object input) {
        Rewrites own = OWN.get();
        Object old = own.reader == parent ? own.removed : null;
        own.reader = null;
        own.removed = null;
        if (old != null && old != input) {
            guard(() -> replace(old, input));
        }
    }

    private static boolean isNew(Object hop) {
        Origin origin = Origin.of(hop);
        return (origin == null || origin.isBorrowed) && !is(hop, "hops.LiteralOp");
    }

    /** A value of another shape is no stand-in: then the reader has changed too. */
    private static void replace(Object old, Object successor) {
        Origin origin = Origin.of(old);
        if (origin == null || origin.isBorrowed) {
            return;
        }
        if (isNew(successor)) {
            adopt(successor, origin);
        }
        boolean isSame = Origins.isOperator(old, "TRead ")
            || number(old, "getDim1") == number(successor, "getDim1")
            && number(old, "getDim2") == number(successor, "getDim2");
        if (isSame && Origin.of(successor) != null && !origin.assigns.isEmpty()) {
            Origin.of(successor).assigning(origin.assigns).giveTo(successor);
        }
    }

    /** With the new hops below it. */
    private static void adopt(Object hop, Origin origin) {
        for (Deque<Object> open = new ArrayDeque<>(List.of(hop)); !open.isEmpty();) {
            Object fresh = open.remove();
            if (isNew(fresh) && !Origins.isOperator(fresh, "u(assert)")) {
                origin.step(false).giveTo(fresh);
                call(fresh, "setFilename", origin.statement.file);
                call(fresh, "setBeginLine", origin.statement.first);
                call(fresh, "setBeginColumn", -1);
                call(fresh, "setEndLine", origin.statement.last);
                open.addAll(list(fresh, "getInput"));
            }
        }
    }

    /** The inliner asks a call this just before it copies the function. */
    public static void considering(Object call) {
        inliningEnds();
        OWN.get().next = call;
    }

    public static void inlining(Object copies) {
        Rewrites own = OWN.get();
        guard(() -> {
            own.inlined = Origin.of(own.next);
            own.roots = own.inlined == null ? List.of() : (List<?>) copies;
            for (Object hop : Origins.hopsBelow(own.roots)) {
                if (Origin.of(hop) != null) {
                    Origin.of(hop).under(own.inlined.statement).giveTo(hop);
                }
            }
        });
    }

    /** By now the copy's stores have the names of the call's results. */
    public static void inliningEnds() {
        Rewrites own = OWN.get();
        List<?> stores = own.roots;
        own.roots = List.of();
        guard(() -> stores.stream().filter(root -> Origins.isOperator(root, "TWrite "))
            .forEach(store -> {
                String name = call(store, "getName");
                Origins.assign(store, own.inlined.statement, name);
                Origins.assign(list(store, "getInput").get(0), own.inlined.statement, name);
            }));
    }

    /** What was linked in by other means belongs to its reader. */
    public static void rewritten(Object translator, Object program) {
        guard(() -> {
            adoptAll(list(program, "getFunctionStatementBlocks"));
            adoptAll(list(program, "getStatementBlocks"));
        });
    }

    private static void adoptAll(List<Object> blocks) {
        for (Object block : blocks) {
            List<Object> tops = new ArrayList<>(Origins.predicatesOf(block));
            boolean isNested = !tops.isEmpty() || is(block, "parser.FunctionStatementBlock");
            tops.addAll(list(block, "getHops"));
            adoptBelow(tops);
            Object head = isNested ? list(block, "getStatements").get(0) : null;
            if (is(head, "parser.IfStatement")) {
                adoptAll(list(head, "getIfBody"));
                adoptAll(list(head, "getElseBody"));
            } else if (isNested) {
                adoptAll(list(head, "getBody"));
            }
        }
    }

    private static void adoptBelow(List<Object> tops) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Deque<Object> open = new ArrayDeque<>(tops); !open.isEmpty();) {
            Object hop = open.remove();
            for (Object input : list(hop, "getInput")) {
                if (!isNew(hop) && Origin.of(hop) != null) {
                    adopt(input, Origin.of(hop));
                }
                if (seen.add(input)) {
                    open.add(input);
                }
            }
        }
    }
}
