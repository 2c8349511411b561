package explain.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * The blocks and waits that one thread is in. Storing a reference costs as much as a scalar
 * instruction under the G1 collector, so each node keeps its frame, and frames link by number.
 */
final class Frames {
    static final class Frame {
        final Node node;
        /** As its node does; every instruction asks. */
        final boolean waits;
        /** SystemDS's block. */
        Object subject;
        /** The node's steps as this frame knows them, and the latest one taken, or -1. */
        Step[] steps;
        int position;
        /** That step is an instruction that still runs. */
        boolean busy;
        /** Its end has a time or a size to note. */
        boolean reports;
        /** Hooks that have nothing to count and are still to be left. */
        int nested;
        /** A loop: the block with which each trip starts, and the trips since it was entered. */
        Object opener;
        long trips;
        /** A function or a thread: its variables. */
        Object context;
        /** A wait: where time went before it. */
        Node interrupted;
        Track.Crew crew;

        private int outer;
        private int base;
        private boolean active;
        /** The frame for the same node one recursion further in, or 0. */
        private int again;

        Frame(Node node) {
            this.node = node;
            waits = node.waits;
        }

        /** Null before the first. */
        Step last() {
            Step[] known = steps;
            int at = position;
            return at >= 0 && at < known.length ? known[at] : null;
        }
    }

    private Frame[] pool = new Frame[16];
    private int count;
    private int top;

    Frames(Node root) {
        add(root);
        pool[0].steps = root.steps;
        pool[0].position = -1;
        pool[0].active = true;
    }

    Frame top() {
        return pool[top];
    }

    boolean atRoot() {
        return top == 0;
    }

    Frame outer(Frame frame) {
        return pool[frame.outer];
    }

    /** The function or thread whose variables the frame sees. */
    Frame base(Frame frame) {
        return pool[frame.base];
    }

    Frame push(Node node) {
        int at = node.frame;
        if (at >= count || pool[at].node != node) {
            at = add(node);
            node.frame = at;
        }
        while (pool[at].active) {
            Frame taken = pool[at];
            taken.again = taken.again == 0 ? add(node) : taken.again;
            at = taken.again;
        }
        Frame frame = pool[at];
        if (frame.steps != node.steps) {
            frame.steps = node.steps;
        }
        frame.position = -1;
        frame.busy = false;
        frame.trips = 0;
        frame.outer = top;
        frame.base = node.kind == Node.Kind.FUNCTION ? at : pool[top].base;
        frame.active = true;
        top = at;
        return frame;
    }

    void pop() {
        Frame frame = pool[top];
        frame.active = false;
        frame.context = null;
        top = frame.outer;
    }

    private int add(Node node) {
        if (count == pool.length) {
            pool = Arrays.copyOf(pool, 2 * count);
        }
        pool[count] = new Frame(node);
        return count++;
    }

    /** From the outermost. Another thread may ask, and sees them as they were a moment ago. */
    List<Frame> all() {
        Frame[] seen = pool;
        List<Frame> all = new ArrayList<>();
        for (int at = top; at != 0 && at < seen.length && seen[at] != null
                && all.size() < seen.length; at = seen[at].outer) {
            all.add(seen[at]);
        }
        all.add(seen[0]);
        Collections.reverse(all);
        return all;
    }
}
