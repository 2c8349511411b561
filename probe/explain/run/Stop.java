package explain.run;

import explain.Reflect;
import explain.run.Frames.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Where a thread stood when it failed or was interrupted. */
final class Stop {
    /** A loop around it, or a call on the way to it. */
    static final class Context {
        final Node node;
        /** Of a loop, from 1; 0 under a parfor, whose trips have no order. */
        final long trip;
        /** A for loop's variable and its value, else null. */
        final String variable;
        final Object value;

        Context(Node node, long trip, String variable, Object value) {
            this.node = node;
            this.trip = trip;
            this.variable = variable;
            this.value = value;
        }
    }

    private static final int MOST_CONTEXTS = 64;
    private static final int LONGEST_MESSAGE = 2000;

    final Node node;
    final String message;
    /** The message is the script's own, from stop(). */
    final boolean byScript;
    final List<Context> contexts = new ArrayList<>();
    final List<Map.Entry<String, Size>> operands = new ArrayList<>();

    /** `thrown` is null for a thread that is still running. */
    Stop(Track track, Throwable thrown) {
        List<Frame> frames = track.ownFrames();
        frames.removeIf(frame -> frame.node.waits);
        Frame last = frames.get(frames.size() - 1);
        Step step = last.last();
        boolean inOperation = last.busy && step != null && step.node != null;
        node = inOperation ? step.node : last.node;
        if (inOperation) {
            SystemDs.inputs(step, track.context(last))
                .forEach((name, data) -> operands.add(Map.entry(name, SystemDs.sizeOf(data))));
        }
        message = thrown == null ? "" : describe(thrown);
        byScript = Reflect.is(thrown, "runtime.DMLScriptException");
        addContexts(track, null);
    }

    /** From the innermost. A parfor's variable is in the context of the `worker`. */
    private void addContexts(Track track, Object worker) {
        List<Frame> frames = track.ownFrames();
        Object parallel = worker;
        for (int at = frames.size() - 1; at >= 0 && contexts.size() < MOST_CONTEXTS; at--) {
            Frame frame = frames.get(at);
            Step step = frame.last();
            boolean calls =
                at + 1 < frames.size() && frames.get(at + 1).node.kind == Node.Kind.FUNCTION;
            if (calls && step != null && step.node != null) {
                contexts.add(new Context(step.node, 0, null, null));
            }
            if (frame.node.kind == Node.Kind.WHILE) {
                contexts.add(new Context(frame.node, frame.trips, null, null));
            } else if (frame.node.kind.isLoop()) {
                String variable = SystemDs.loopVariable(frame.subject);
                Object context = parallel != null ? parallel : track.context(frame);
                contexts.add(new Context(frame.node, frame.trips, variable,
                    SystemDs.integer(context, variable)));
                parallel = null;
            }
        }
        if (track.parent() != null) {
            addContexts(track.parent(), frames.get(0).context);
        }
    }

    private static String describe(Throwable thrown) {
        Throwable cause = thrown;
        for (int depth = 0; cause.getCause() != null && depth < MOST_CONTEXTS; depth++) {
            cause = cause.getCause();
        }
        String text = cause.getMessage() == null ? "" : cause.getMessage().strip();
        if (text.isEmpty() || !cause.getClass().getName().startsWith("org.apache.sysds.")) {
            text = cause.getClass().getSimpleName() + (text.isEmpty() ? "" : ": ") + text;
        }
        return text.substring(0, Math.min(text.length(), LONGEST_MESSAGE));
    }
}
