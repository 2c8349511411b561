package explain.run;

import explain.Computes;

/**
 * What the patched methods call. A hook never throws into SystemDS: after a fault of its own the
 * probe stops measuring, and the job goes on.
 */
public final class Hooks {
    private static final ThreadLocal<Track> TRACKS = new ThreadLocal<>();
    private static final ThreadLocal<String[]> SCRIPT = new ThreadLocal<>();
    /** Tells a parfor's thread, when it is made, whom it works for. */
    private static final InheritableThreadLocal<Track.Crew> CREW = new InheritableThreadLocal<>() {
        @Override
        protected Track.Crew childValue(Track.Crew inherited) {
            Track parent = track();
            return parent == null ? null : parent.crew();
        }
    };

    private static Recorder recorder;
    /** The track of the program's own thread, which is found faster than in TRACKS. */
    private static Track main;
    private static boolean abandoned;

    private Hooks() {
    }

    private interface Action {
        void on(Track track);
    }

    static void record(Recorder into) {
        recorder = into;
    }

    static synchronized void abandon(Throwable problem) {
        if (abandoned) {
            return;
        }
        abandoned = true;
        main = null;
        System.err.println("explain: the probe stops measuring, and the job goes on: " + problem);
        recorder.abandon();
    }

    private static Track track() {
        Track track = main;
        if (track != null && track.belongsTo(Thread.currentThread())) {
            return track;
        }
        return abandoned ? null : TRACKS.get();
    }

    private static void guard(Action action) {
        Track track = track();
        try {
            if (track != null) {
                action.on(track);
            }
        } catch (RuntimeException | LinkageError | VirtualMachineError problem) {
            abandon(problem);
        }
    }

    private static void attempt(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException | LinkageError | VirtualMachineError problem) {
            abandon(problem);
        }
    }

    private static void begin(Track track) {
        TRACKS.set(track);
        CREW.set(null);
    }

    /** Around compiling and running, so that {@link #fail} hears of a mistake in the script. */
    public static void nothing() {
        guard(Track::enterNothing);
    }

    /** The script may have come as a string, as it does from the Python API. */
    public static void parse(Object parser, Object name, Object text) {
        attempt(PrivateFiles::moveDefault);
        if (track() == null && !Computes.ARE_WATCHED) {
            SCRIPT.set(new String[] {(String) name, (String) text});
        }
        guard(Track::enterNothing);
    }

    /** By now SystemDS has made its folders. */
    public static void rewrite() {
        attempt(PrivateFiles::close);
        guard(Track::enterNothing);
    }

    public static void program(Object program) {
        if (abandoned || track() != null) {
            guard(Track::enterNothing);
            return;
        }
        try {
            String[] script = Computes.ARE_WATCHED ? Computes.scriptOf(program) : SCRIPT.get();
            Track track =
                Computes.ARE_WATCHED && script == null ? null : recorder.start(program, script);
            if (track != null) {
                begin(track);
                main = track;
            }
        } catch (RuntimeException | LinkageError | VirtualMachineError problem) {
            abandon(problem);
        }
    }

    public static void worker() {
        Track.Crew crew = CREW.get();
        if (crew != null && !abandoned) {
            begin(crew.join());
        }
    }

    /** The hooks that run for every block and instruction make no lambda. */
    public static void block(Object block, Object context) {
        Track track = track();
        try {
            if (track != null) {
                track.enterBlock(block, context);
            }
        } catch (RuntimeException | LinkageError | VirtualMachineError problem) {
            abandon(problem);
        }
    }

    public static void instruction(Object block, Object instruction) {
        Track track = track();
        try {
            if (track != null) {
                track.enterInstruction(instruction);
            }
        } catch (RuntimeException | LinkageError | VirtualMachineError problem) {
            abandon(problem);
        }
    }

    public static void instructionEnds() {
        Track track = track();
        try {
            if (track != null) {
                track.leaveInstruction();
            }
        } catch (RuntimeException | LinkageError | VirtualMachineError problem) {
            abandon(problem);
        }
    }

    public static void leave() {
        Track track = track();
        try {
            if (track != null && track.leave()) {
                TRACKS.remove();
                main = main == track ? null : main;
                track.end();
            }
        } catch (RuntimeException | LinkageError | VirtualMachineError problem) {
            abandon(problem);
        }
    }

    public static void instructionFails(Throwable thrown) {
        guard(track -> track.failInstruction(thrown));
    }

    public static void fail(Throwable thrown) {
        try {
            if (!abandoned && track() == null && SCRIPT.get() != null) {
                recorder.mistake(thrown, SCRIPT.get());
            }
        } catch (RuntimeException | LinkageError | VirtualMachineError problem) {
            abandon(problem);
        }
        guard(track -> track.fail(thrown));
        leave();
    }

    public static void reused(boolean hit) {
        if (hit) {
            guard(Track::countReuse);
        }
    }

    /** A parfor worker's copy of an instruction would have no line. */
    public static void cloned(Object copy, Object original) {
        guard(track -> SystemDs.copyPlace(original, copy));
    }

    public static void read(Object data) {
        guard(track -> track.enterRead(data));
    }

    public static void readEnds(Object block) {
        guard(track -> track.finishRead(block));
        leave();
    }

    public static void collect(Object data) {
        guard(track -> track.enterSparkWait(data));
    }

    public static void sparkJob() {
        guard(Track::enterSparkJob);
    }

    public static void sparkStart() {
        guard(track -> track.enterWait(Node.Kind.SPARK_START));
    }

    public static void recompile() {
        guard(track -> track.enterWait(Node.Kind.RECOMPILE));
    }

    public static void evictBuffer(Object buffer) {
        guard(track -> track.enterEviction(SystemDs.bufferSize(buffer)));
    }

    public static void evictBlock(Object path, Object block) {
        guard(track -> track.enterEviction(SystemDs.blockSize(block)));
    }

    public static void restore() {
        guard(track -> track.enterWait(Node.Kind.RESTORE));
    }

    public static void workers() {
        guard(Track::enterWorkers);
    }

    public static void parforSetup() {
        guard(track -> track.enterWait(Node.Kind.SETUP));
    }

    public static void merge() {
        guard(track -> track.enterWait(Node.Kind.MERGE));
    }
}
