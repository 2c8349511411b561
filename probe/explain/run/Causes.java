package explain.run;

import explain.Reflect;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/** SystemDS reads a file, and runs Spark work, at the first use. This says whose it was. */
final class Causes {
    private static final int MOST_VISITS = 1000;

    /** Neither kind of key overrides equals(). */
    private final Map<Object, Location> reads = new WeakHashMap<>();
    private final Map<Object, Location> pending = new WeakHashMap<>();
    /** Checkpoints that a job has filled: what lies behind them does not run again. */
    private final Set<Object> filled = Collections.newSetFromMap(new WeakHashMap<>());

    /** After the step has declared or computed the data. */
    void note(Object data, Step step) {
        if (!step.computes) {
            synchronized (this) {
                reads.put(data, step.node.place);
            }
        } else if (step.node.variant.equals("SPARK")) {
            noteLazy(Reflect.call(data, "getRDDHandle"), step.node.place);
        }
    }

    private synchronized void noteLazy(Object handle, Location place) {
        if (handle != null && place.line > 0) {
            pending.putIfAbsent(handle, place);
        }
    }

    synchronized Location readOf(Object data) {
        return reads.getOrDefault(data, Location.NOWHERE);
    }

    /** Gives a wait the lines of the lazy operations behind these inputs, nearest first. */
    synchronized void blame(Node wait, Collection<Object> inputs) {
        Deque<Object> queue = new ArrayDeque<>();
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Object data : inputs) {
            Object handle = Reflect.call(data, "getRDDHandle");
            if (handle != null) {
                queue.add(handle);
            }
        }
        while (!queue.isEmpty() && seen.size() < MOST_VISITS) {
            Object handle = queue.remove();
            if (!seen.add(handle) || filled.contains(handle)
                    || !Reflect.is(handle, "runtime.instructions.spark.data.RDDObject")) {
                continue;
            }
            if (pending.containsKey(handle)) {
                wait.addCause(pending.get(handle));
            }
            if (Reflect.<Boolean>call(handle, "isCheckpointRDD")) {
                filled.add(handle);
            }
            queue.addAll(Reflect.list(handle, "getLineageChilds"));
        }
    }
}
