package explain.run;

import explain.run.Frames.Frame;
import explain.run.Node.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** One thread's way through the program. All its time goes to the node that is current. */
final class Track {
    /** A node is timed by the coarse clock once its runs are light, and until they are heavy. */
    private static final int JUDGE_EVERY = 4096;
    private static final long LIGHT_NANOS = 1000;
    private static final long HEAVY_NANOS = 10_000;
    /** Recompilation makes new objects without end, so a node forgets its steps past this. */
    private static final int MOST_STEPS = 2048;

    /** The threads of one execution of a parfor. */
    static final class Crew {
        private final Track parent;
        private final Node workers;
        private final AtomicInteger joined = new AtomicInteger();
        private final AtomicInteger busy = new AtomicInteger();

        Crew(Track parent, Node workers) {
            this.parent = parent;
            this.workers = workers;
        }

        Track join() {
            return new Track(parent.run, workers.lane(joined.getAndIncrement()), this);
        }
    }

    private final Thread thread = Thread.currentThread();
    private final Run run;
    private final Crew employer;
    private final Frames frames;
    private Node current;
    private long since = System.nanoTime();
    /** The variable of the latest createvar, which the next operation fills. */
    private String declared;
    /** The present instruction waited for something, so data may have come into memory. */
    private boolean loaded;

    Track(Run run, Node root, Crew employer) {
        this.run = run;
        this.employer = employer;
        frames = new Frames(root);
        current = root;
        root.runs++;
        run.add(this);
    }

    boolean belongsTo(Thread other) {
        return thread == other;
    }

    boolean isWorker() {
        return employer != null;
    }

    /** What a thread that is made now would work for. */
    Crew crew() {
        return frames.top().crew;
    }

    private void switchTo(Node node) {
        long now = System.nanoTime();
        current.nanos += now - since;
        since = now;
        current = node;
    }

    private void start(Node node) {
        node.countRun();
        if (node.runs % JUDGE_EVERY == 0) {
            long limit = node.light ? HEAVY_NANOS : LIGHT_NANOS;
            node.light = node.nanos - node.judgedNanos < JUDGE_EVERY * limit;
            node.judgedNanos = node.nanos;
        }
        if (!node.light || !current.light) {
            switchTo(node);
        }
    }

    /** Among light nodes, the one that has just run gets the time up to the latest tick. */
    private void finish(Node node) {
        if (!node.light || !current.light) {
            if (current != node) {
                switchTo(node);
            }
        } else if (Clock.coarse() > since) {
            current = node;
            switchTo(node);
        }
    }

    /** The node that a call or a wait that starts now belongs to. */
    private Node owner() {
        Frame frame = frames.top();
        return frame.busy && frame.last().node != null ? frame.last().node : frame.node;
    }

    void enterBlock(Object block, Object context) {
        Frame outer = frames.top();
        /* A parfor of one trip runs as a for, and the recompiler runs blocks to fold constants. */
        if (block == outer.subject && !outer.busy || outer.node.waits) {
            outer.nested++;
            return;
        }
        Node node = outer.busy ? callee(block) : follow(outer, block, true).node;
        if (outer.node.repeats && !outer.busy) {
            countTrip(outer, block);
        }
        if (node.kind == Kind.BLOCK || node.kind == Kind.IF) {
            node.runs++;
        } else {
            start(node);
        }
        Frame frame = frames.push(node);
        if (frame.subject != block) {
            frame.subject = block;
        }
        if (frames.base(frame).context != context) {
            frames.base(frame).context = context;
        }
    }

    private static void countTrip(Frame loop, Object block) {
        if (loop.trips == 0 && loop.opener != block) {
            loop.opener = block;
        }
        if (block == loop.opener) {
            loop.trips++;
            loop.node.trips++;
        }
    }

    /** A function that calls itself counts into its outermost call, so the tree stays finite. */
    private Node callee(Object function) {
        Node call = owner();
        if (call.called == null || call.called.subject != function) {
            String name = SystemDs.functionName(function);
            List<Frame> outers = frames.all();
            Step step = new Step(function);
            step.node = outers.stream().map(frame -> frame.node)
                .filter(node -> node.kind == Kind.FUNCTION && node.name.equals(name)).findFirst()
                .orElseGet(() -> (run.hasRoomForContext(call, name) ? call : outers.get(0).node)
                    .child(Kind.FUNCTION, SystemDs.blockPlace(function), name, ""));
            call.called = step;
        }
        return call.called.node;
    }

    private Step follow(Frame frame, Object subject, boolean isBlock) {
        Step[] steps = frame.steps;
        int next = frame.position + 1;
        if (next < steps.length && steps[next] != null && steps[next].subject == subject) {
            frame.position = next;
            return steps[next];
        }
        int end = 0;
        if (frame.node.kind == Kind.BLOCK) {
            end = next; // its instructions run in a row, so these are new ones
        } else {
            for (; end < steps.length && steps[end] != null; end++) {
                if (steps[end].subject == subject) {
                    frame.position = end;
                    return steps[end];
                }
            }
            end %= MOST_STEPS;
        }
        return learn(frame, describe(frame, subject, isBlock), end);
    }

    /** An outer call of a recursive function may still use the old steps, so none is replaced. */
    private static Step learn(Frame frame, Step step, int at) {
        Step[] steps = frame.steps;
        if (at >= steps.length || steps[at] != null) {
            steps = Arrays.copyOf(Arrays.copyOf(steps, at), Math.max(16, 2 * at));
            frame.steps = steps;
            frame.node.steps = steps;
        }
        steps[at] = step;
        frame.position = at;
        if (step.node != null && step.node.runs == 0 && frame.node.kind == Kind.BLOCK) {
            step.node.order = at;
        }
        return step;
    }

    private Step describe(Frame frame, Object subject, boolean isBlock) {
        Step step = new Step(subject);
        if (!isBlock) {
            declared = SystemDs.describe(step, frame.subject, frame.node, declared);
            return step;
        }
        Location place = SystemDs.blockPlace(subject);
        Node before = frame.last() == null ? null : frame.last().node;
        /* The parts of a block that the compiler has split all have its lines. */
        boolean isPart = before != null && before.kind == Kind.BLOCK && before.place.equals(place);
        step.node = frame.node.child(SystemDs.blockKind(subject), place, "",
            isPart ? before.variant + "+" : "");
        return step;
    }

    void enterInstruction(Object instruction) {
        Frame frame = frames.top();
        if (frame.waits) {
            return;
        }
        Step step = follow(frame, instruction, false);
        frame.busy = true;
        frame.reports = step.computes || step.variable != null;
        if (step.computes) {
            start(step.node);
        } else if (step.node != null) {
            step.node.runs++;
        }
    }

    void leaveInstruction() {
        Frame frame = frames.top();
        frame.busy = false;
        if (frame.waits || !frame.reports && !loaded) {
            return;
        }
        Step step = frame.steps[frame.position];
        if (step.computes) {
            finish(step.node);
        }
        if (step.variable != null || loaded) {
            measure(frame, step);
        }
    }

    private void measure(Frame frame, Step step) {
        Object context = frames.base(frame).context;
        Object data = SystemDs.result(step, context);
        long grown = loaded ? Long.MAX_VALUE : 0;
        loaded = false;
        if (data != null) {
            Size size = SystemDs.sizeOf(data);
            step.node.saw(size);
            run.causes.note(data, step);
            grown = Math.max(grown, LiveData.growth(size.bytes, since));
        }
        if (grown > 0) {
            run.live.grew(grown, step.node == null ? frame.node.place : step.node.place);
        }
    }

    void countReuse() {
        owner().reused++;
    }

    /** For a hook that has nothing to count, since each ends in {@link #leave}. */
    void enterNothing() {
        frames.top().nested++;
    }

    /** The wait's frame, or null inside a wait of the same kind, which counts once. */
    private Frame enterWait(Kind kind, Location place) {
        Frame outer = frames.top();
        if (outer.node.kind == kind) {
            enterNothing();
            return null;
        }
        /* What a parfor does beside waiting for its workers is no part of their time. */
        Node parent = outer.crew != null ? frames.outer(outer).node : owner();
        Node wait = parent.child(kind, place, "", "");
        Frame frame = frames.push(wait);
        frame.interrupted = current;
        wait.countRun();
        switchTo(wait);
        return frame;
    }

    void enterWait(Kind kind) {
        enterWait(kind, Location.NOWHERE);
    }

    void enterRead(Object data) {
        enterWait(Kind.READ, run.causes.readOf(data));
    }

    void finishRead(Object block) {
        Size size = SystemDs.sizeOfBlock(block);
        frames.top().node.bytes += size.bytes;
        frames.top().node.saw(size);
    }

    void enterEviction(long bytes) {
        Frame wait = enterWait(Kind.EVICT, Location.NOWHERE);
        if (wait != null) {
            wait.node.bytes += bytes;
        }
    }

    void enterSparkWait(Object data) {
        Frame wait = enterWait(Kind.SPARK, Location.NOWHERE);
        if (wait != null) {
            run.causes.blame(wait.node, List.of(data));
        }
    }

    void enterSparkJob() {
        Frame outer = frames.top();
        Frame wait = enterWait(Kind.SPARK, Location.NOWHERE);
        frames.top().node.jobs++;
        if (wait != null && outer.busy) {
            run.causes.blame(wait.node, SystemDs.inputs(outer.last(), context(outer)).values());
        }
    }

    void enterWorkers() {
        Frame parfor = frames.top();
        Frame wait = enterWait(Kind.WORKERS, Location.NOWHERE);
        wait.crew = new Crew(this, wait.node);
        SystemDs.describeParfor(parfor.subject, parfor.node, false);
    }

    /** Whether that was the thread's last frame. */
    boolean leave() {
        Frame frame = frames.top();
        if (frame.nested > 0) {
            frame.nested--;
            return false;
        }
        if (frames.atRoot()) {
            switchTo(frame.node);
            return true;
        }
        if (frame.interrupted != null) {
            leaveWait(frame);
        } else if (frame.node.kind == Kind.PARFOR) {
            SystemDs.describeParfor(frame.subject, frame.node, true);
            run.parforEnded(this);
        }
        frames.pop();
        return false;
    }

    private void leaveWait(Frame frame) {
        if (frame.crew != null) {
            frame.node.workers = Math.max(frame.node.workers, frame.crew.busy.get());
            frame.crew = null;
        }
        switchTo(frame.interrupted);
        frame.interrupted = null;
        loaded |= frame.node.kind != Kind.RECOMPILE;
    }

    void end() {
        if (employer != null && frames.top().trips > 0) {
            employer.busy.incrementAndGet();
        }
        run.remove(this, employer == null);
    }

    void failInstruction(Throwable thrown) {
        fail(thrown);
        frames.top().busy = false;
    }

    /** SystemDS survives some failures inside a wait, and reports the others from its caller. */
    void fail(Throwable thrown) {
        if (!frames.top().node.waits) {
            run.fail(this, thrown);
        }
    }

    /** The variables that one of this thread's frames sees. */
    Object context(Frame frame) {
        return frames.base(frame).context;
    }

    List<Frame> ownFrames() {
        return frames.all();
    }

    /** The thread that waits for this one, or null. */
    Track parent() {
        return employer == null ? null : employer.parent;
    }

    /** Adds the time that has passed since the current node was entered. */
    void addOpenTime(Map<Node, Long> open, long now) {
        open.put(current, Math.max(0, now - since));
    }
}
