package explain.run;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** One program's measurements, over all its threads and all its executions in a row. */
final class Run {
    /** Past this many, a function has one node for all its further callers. */
    private static final int MOST_CONTEXTS = 2000;

    final Object program;
    final Causes causes = new Causes();
    final LiveData live;

    private final Recorder recorder;
    private final Node root = new Node(Node.Kind.MAIN, Location.NOWHERE, "", "");
    private final List<Track> tracks = new CopyOnWriteArrayList<>();
    private final Set<List<Object>> contexts = new HashSet<>();
    private volatile Stop failure;
    private boolean failureIsFinal;
    private long collectingMillis;
    private long cpuNanos;

    Run(Recorder recorder, Object program) {
        this.recorder = recorder;
        this.program = program;
        live = new LiveData(tracks);
    }

    Track execute() {
        failure = null;
        failureIsFinal = false;
        collectingMillis -= millisOfCollectors();
        cpuNanos -= nanosOfProcess();
        return new Track(this, root, null);
    }

    void add(Track track) {
        tracks.add(track);
    }

    void remove(Track track, boolean isMain) {
        tracks.remove(track);
        if (isMain) {
            collectingMillis += millisOfCollectors();
            cpuNanos += nanosOfProcess();
            recorder.finish();
        }
    }

    boolean isRunning() {
        return !tracks.isEmpty();
    }

    synchronized boolean hasRoomForContext(Node call, String function) {
        List<Object> context = List.of(call, function);
        return contexts.contains(context)
            || contexts.size() < MOST_CONTEXTS && contexts.add(context);
    }

    /** The first failure is the cause; the others are it, on its way up. */
    synchronized void fail(Track track, Throwable thrown) {
        if (failure == null) {
            failure = new Stop(track, thrown);
        }
        failureIsFinal |= !track.isWorker();
    }

    /** A parfor tries a failed task again, so it may end well after all. */
    synchronized void parforEnded(Track track) {
        if (!track.isWorker() && !failureIsFinal) {
            failure = null;
        }
    }

    /** Where it failed, or where it is now; null after a good end. */
    Stop stop() {
        Stop stop = failure;
        Object[] running = tracks.toArray();
        return stop != null || running.length == 0 ? stop
            : new Stop((Track) running[running.length - 1], null);
    }

    boolean hasFailed() {
        return failure != null;
    }

    long collectingNanos() {
        return (collectingMillis + (isRunning() ? millisOfCollectors() : 0)) * 1_000_000;
    }

    long cpuNanos() {
        return Math.max(0, cpuNanos + (isRunning() ? nanosOfProcess() : 0));
    }

    /** A copy of the sums so far, with the trees of a parfor's threads merged. */
    Node snapshot() {
        Map<Node, Long> open = new IdentityHashMap<>();
        long now = System.nanoTime();
        tracks.forEach(track -> track.addOpenTime(open, now));
        Node copy = new Node(root.kind, root.place, "", "");
        copy.add(root, open);
        return copy;
    }

    /** Unlike ProcessHandle, this reads no file: a prepared script may run very often. */
    private static long nanosOfProcess() {
        return ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
            .getProcessCpuTime();
    }

    private static long millisOfCollectors() {
        long millis = 0;
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            millis += Math.max(0, collector.getCollectionTime());
        }
        return millis;
    }
}
