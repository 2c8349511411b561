package explain.run;

import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The peak of the data that the variables of all frames and threads hold in the driver. */
final class LiveData {
    /** The peak is exact to one part in this many. */
    private static final long PRECISION = 1000;
    /** No machine fills memory faster, so a quick operation cannot have made a large result. */
    private static final long MOST_BYTES_PER_NANO = 200;
    private static final long SMALL_BYTES = 4096;
    private static final int MOST_NAMED = 5;

    /** The peak, the line that reached it, and the largest values then. */
    static final class Peak {
        final long bytes;
        final Location place;
        final List<Map.Entry<String, Long>> values;

        Peak(long bytes, Location place, List<Map.Entry<String, Long>> values) {
            this.bytes = bytes;
            this.place = place;
            this.values = values;
        }
    }

    private final List<Track> tracks;
    private volatile Peak peak = new Peak(0, Location.NOWHERE, List.of());
    /** The latest sum, plus all that was made since: while it is below the peak, skip summing. */
    private long bound;

    LiveData(List<Track> tracks) {
        this.tracks = tracks;
    }

    Peak peak() {
        return peak;
    }

    /** What an operation that started then can have added, given the size of its result. */
    static long growth(long bytes, long started) {
        return bytes < SMALL_BYTES ? bytes
            : Math.min(bytes, (System.nanoTime() - started) * MOST_BYTES_PER_NANO);
    }

    synchronized void grew(long bytes, Location place) {
        bound += Math.min(bytes, Long.MAX_VALUE - bound);
        if (bound <= peak.bytes + peak.bytes / PRECISION) {
            return;
        }
        Map<Object, Map.Entry<String, Long>> values = values();
        bound = 0;
        for (Map.Entry<String, Long> value : values.values()) {
            bound += value.getValue();
        }
        if (bound > peak.bytes) {
            List<Map.Entry<String, Long>> largest = new ArrayList<>(values.values());
            largest.sort(Map.Entry.<String, Long>comparingByValue().reversed()
                .thenComparing(Map.Entry.comparingByKey()));
            peak = new Peak(bound, place,
                List.copyOf(largest.subList(0, Math.min(MOST_NAMED, largest.size()))));
        }
    }

    /** Each block once, under the name that the outermost frame has for it. */
    private Map<Object, Map.Entry<String, Long>> values() {
        Map<Object, Map.Entry<String, Long>> values = new IdentityHashMap<>();
        for (Track track : tracks) {
            for (Frames.Frame frame : track.ownFrames()) {
                Object context = frame.context;
                if (context != null) {
                    SystemDs.variables(context)
                        .forEach(variable -> add(values, variable.getKey(), variable.getValue()));
                }
            }
        }
        return values;
    }

    private static void add(Map<Object, Map.Entry<String, Long>> values, String name, Object data) {
        if (SystemDs.isList(data)) {
            try {
                SystemDs.items(data).forEach(item -> add(values, name, item));
            } catch (ConcurrentModificationException changing) {
                return; // another worker's list; its own next operation sums it
            }
        } else if (SystemDs.isTable(data)) {
            Object block = SystemDs.blockOf(data);
            long bytes = block != null ? SystemDs.blockSize(block) : SystemDs.evictedSize(data);
            Map.Entry<String, Long> named = values.get(block != null ? block : data);
            if (bytes > 0 && (named == null || named.getKey().startsWith("_"))) {
                values.put(block != null ? block : data, Map.entry(name, bytes));
            }
        }
    }
}
