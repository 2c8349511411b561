package explain.run;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The sums of one function, block, operation or wait, in one context of calls. One thread counts
 * into it; the recorder may copy it at any time.
 */
final class Node {
    enum Kind {
        MAIN, FUNCTION, BLOCK, IF, WHILE, FOR, PARFOR, WORKERS, OP, ASSIGN,
        READ, SPARK, SPARK_START, RECOMPILE, EVICT, RESTORE, SETUP, MERGE;

        boolean isLoop() {
            return this == WHILE || this == FOR || this == PARFOR;
        }

        boolean isWait() {
            return compareTo(READ) >= 0;
        }
    }

    private static final int MOST_CAUSES = 8;

    final Kind kind;
    final Location place;
    final String name;
    /** What else tells it from its siblings: where an operation ran, which part a block is. */
    final String variant;
    final boolean waits;
    final boolean repeats;
    /** How its thread finds the children, the callee and the frame without describing them anew. */
    Step[] steps = new Step[0];
    Step called;
    int frame;

    long runs;
    long nanos;
    long trips;
    long reused;
    long jobs;
    long bytes;
    /** PARFOR: as many as the optimizer chose. WORKERS: those that had a task. */
    int workers;
    String mode;
    /** Its place among its siblings when it first ran. */
    int order;
    Size largest;
    Size smallest;
    /** It takes so little time that the coarse clock will do; and its time when that was judged. */
    boolean light;
    long judgedNanos;
    /** Its time before the latest two runs whose numbers are powers of two. */
    private long olderNanos;
    private long newerNanos;
    /** In a copy of the sums: what all runs would have taken at the pace of the later ones. */
    long warmNanos;

    private final Map<List<Object>, Node> children = new LinkedHashMap<>(2);
    private final Set<Location> causes = new LinkedHashSet<>(2);
    /** WORKERS: a tree for each thread, so that no two count into the same node. */
    private final List<Node> lanes = new ArrayList<>(0);

    Node(Kind kind, Location place, String name, String variant) {
        this.kind = kind;
        this.place = place;
        this.name = name;
        this.variant = variant;
        waits = kind.isWait();
        repeats = kind.isLoop() || kind == Kind.WORKERS;
    }

    synchronized Node child(Kind childKind, Location at, String childName, String childVariant) {
        List<Object> key = List.of(childKind, at, childName, childVariant);
        Node child = children.get(key);
        if (child == null) {
            child = new Node(childKind, at, childName, childVariant);
            children.put(key, child);
        }
        return child;
    }

    synchronized List<Node> children() {
        return new ArrayList<>(children.values());
    }

    synchronized Node lane(int index) {
        while (lanes.size() <= index) {
            lanes.add(new Node(Kind.WORKERS, place, "", ""));
        }
        return lanes.get(index);
    }

    synchronized List<Node> lanes() {
        return new ArrayList<>(lanes);
    }

    synchronized void addCause(Location cause) {
        if (causes.size() < MOST_CAUSES) {
            causes.add(cause);
        }
    }

    synchronized List<Location> causes() {
        return new ArrayList<>(causes);
    }

    void countRun() {
        runs++;
        if ((runs & runs - 1) == 0) {
            olderNanos = newerNanos;
            newerNanos = nanos;
        }
    }

    /** By the last half to three quarters of its runs. */
    private long atLaterPace() {
        long earlier = Math.max(0, Long.highestOneBit(runs) / 2 - 1);
        return runs < 2 ? nanos : runs < 4 ? (nanos - newerNanos) * runs / (runs - 1)
            : (long) ((double) (nanos - olderNanos) * runs / (runs - earlier));
    }

    void saw(Size size) {
        if (largest == null || size.exceeds(largest)) {
            largest = size;
        }
        if (smallest == null || smallest.exceeds(size)) {
            smallest = size;
        }
    }

    /** Adds the sums of a node, and of all below it. {@code open} has time not yet counted. */
    void add(Node other, Map<Node, Long> open) {
        order = runs == 0 ? other.order : order;
        runs += other.runs;
        nanos += other.nanos + open.getOrDefault(other, 0L);
        warmNanos += other.atLaterPace();
        trips += other.trips;
        reused += other.reused;
        jobs += other.jobs;
        bytes += other.bytes;
        workers = Math.max(workers, other.workers);
        mode = Objects.toString(other.mode, mode);
        for (Size size : new Size[] {other.largest, other.smallest}) {
            if (size != null) {
                saw(size);
            }
        }
        other.causes().forEach(this::addCause);
        addChildren(other, open);
        for (Node lane : other.lanes()) {
            trips += lane.trips;
            addChildren(lane, open);
        }
    }

    private void addChildren(Node other, Map<Node, Long> open) {
        for (Node node : other.children()) {
            child(node.kind, node.place, node.name, node.variant).add(node, open);
        }
    }
}
